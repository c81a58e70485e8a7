package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	maxAxisPeriod = 72      // the longest period along an axis; a table of two numbers seldom shows a longer one twice
	maxTile       = 1 << 14 // the most cells in the piece of the table that repeats
)

// findLattice finds a table that repeats along every axis, and lists one tile of it.
func findLattice(_ *work.Budget, src *Source, _ int) []Formula {
	var found []Formula
	for _, frame := range src.frames() {
		if f, ok := tile(frame.Source); ok {
			found = append(found, frame.restore(f))
		}
	}
	return found
}

func tile(src *Source) (Formula, bool) {
	cycles, cells := make([]Cycle, src.arity()), 1
	place := law.Int(0)
	var periods []int64
	for axis := range cycles {
		cycle, ok := src.axisCycle(axis)
		side := cycle.Start + cycle.Period
		if cells *= side; !ok || cells > min(maxTile, src.Len()/4) {
			return Formula{}, false
		}
		cycles[axis], periods = cycle, append(periods, int64(cycle.Period))
		x := law.Plus(src.variable(axis), -src.Shape.Min[axis])
		folded := law.Plus(by(law.Mod, law.Plus(x, -int64(cycle.Start)), int64(cycle.Period)), int64(cycle.Start))
		if cycle.Start > 0 {
			folded = law.Apply(law.If, by(law.Lt, x, int64(cycle.Start)), x, folded)
		}
		place = law.Apply(law.Add, by(law.Mul, place, int64(side)), folded)
	}
	f := Formula{Body: place}
	placeOf := evaluator(f, src.Shape, false)
	values := slices.Repeat([]int64{Missing}, cells)
	for _, sample := range src.samples {
		if i, ok := placeOf(sample.Position); ok && i >= 0 && i < int64(cells) {
			values[i] = sample.Value
		}
	}
	said := story.Say("the table repeats along every axis, with the periods %s", listed(periods))
	f.Body, f.Steps = src.lookup(place, values), []story.Step{story.Tell(story.Say("Period"), said)}
	return f, true
}

// axisCycle returns the shortest cycle that all slices along an axis share, counted from the axis's least value.
func (s *Source) axisCycle(axis int) (Cycle, bool) {
	cut := s.slicesAlong(axis)
next:
	for period := 1; period <= maxAxisPeriod; period++ {
		cycle, reach := Cycle{Period: period}, 0
		for _, slice := range cut {
			from := int(slice.first - s.Shape.Min[axis])
			reach = max(reach, from+len(slice.values))
			for i := len(slice.values) - period - 1; i >= 0 && from+i >= cycle.Start; i-- {
				if slice.values[i] != slice.values[i+period] {
					cycle.Start = from + i + 1
				}
			}
			if cycle.Start > maxAxisPeriod {
				continue next
			}
		}
		if cycle.credible(reach) {
			return cycle, true
		}
	}
	return Cycle{}, false
}
