package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// shortPeriod is the longest period that reads best as a plain list, and needs no formula of its own.
	shortPeriod = 4
	// longestPeriodWithHoles bounds the slow search that holes call for.
	longestPeriodWithHoles = 1000
)

// A Cycle says that values repeat every Period places, from place Start on.
type Cycle struct{ Start, Period int }

// LeastCycle returns the cycle that describes values most briefly, among those that cover the later half of them
// and come round at least twice. It takes linear time unless there are holes.
func LeastCycle(values []int64) (best Cycle, ok bool) {
	n := len(values)
	// agree[p] is how far the values, read backward from the end, match themselves p places earlier: a Z-array.
	agree := make([]int32, n/2+1)
	for p, left, right := 1, 0, 0; p <= n/2 && (!ok || p < best.Start+best.Period); p++ {
		length := 0
		if p < right {
			length = min(int(agree[p-left]), right-p)
		}
		for p+length < n && values[n-1-length] == values[n-1-p-length] {
			length++
		}
		if agree[p] = int32(length); p+length > right {
			left, right = p, p+length
		}
		if cycle := (Cycle{n - p - length, p}); cycle.credible(n) && (!ok || cycle.Start+p < best.Start+best.Period) {
			best, ok = cycle, true
		}
	}
	return best, ok
}

func (c Cycle) credible(length int) bool { return c.Start <= length/2 && c.Start+2*c.Period <= length }

// cycleOf is LeastCycle for values in which a hole matches anything.
func cycleOf(values []int64) (Cycle, bool) {
	if !slices.Contains(values, Missing) {
		return LeastCycle(values)
	}
	for p := 1; p <= min(longestPeriodWithHoles, len(values)/3); p++ {
		later := slices.Repeat([]int64{Missing}, p)
		start := len(values)
		for ; start > 0; start-- {
			value, expected := values[start-1], &later[(start-1)%p]
			if *expected == Missing {
				*expected = value
			} else if value != Missing && value != *expected {
				break
			}
		}
		if cycle := (Cycle{start, p}); cycle.credible(len(values)) {
			return cycle, true
		}
	}
	return Cycle{}, false
}

// findPeriod finds values that repeat, or that repeat while they rise by a constant step.
func findPeriod(budget *work.Budget, src *Source, _ int) []Formula {
	if cycle, ok := cycleOf(src.line); ok {
		return []Formula{Periodic(budget, src, cycle)}
	}
	if src.Truth || len(src.line) < 2 || slices.Contains(src.line, Missing) {
		return nil
	}
	rises := make([]int64, len(src.line)-1)
	for i := range rises {
		rises[i] = src.line[i+1] - src.line[i]
	}
	if cycle, ok := LeastCycle(rises); ok {
		return []Formula{rising(budget, src, cycle)}
	}
	return nil
}

// Periodic returns the formula of a source of one number whose line has the given cycle.
func Periodic(budget *work.Budget, src *Source, cycle Cycle) Formula {
	period, from := int64(cycle.Period), src.first+int64(cycle.Start)
	f := Formula{Period: period, Preperiod: from}
	f.Body = f.byResidue(budget, src, src.residues(cycle, func(_, value int64) int64 { return value }))
	f.Body = src.withExceptions(f, from)
	said := story.Say("the values repeat every %s from %s = %s on", period, src.Shape.Names[0], from)
	switch { // of outcomes, "values" would be read as a claim about Grundy values
	case src.Truth && period == 1:
		said = story.Say("there is no further change from %s = %s on", src.Shape.Names[0], from)
	case src.Truth:
		said = story.Say("the pattern repeats every %s from %s = %s on", period, src.Shape.Names[0], from)
	}
	f.Steps = []story.Step{story.Tell(story.Say("Period"), said)}
	return f
}

// rising returns the formula of values whose differences have the given cycle.
func rising(budget *work.Budget, src *Source, cycle Cycle) Formula {
	n, period := src.variable(0), int64(cycle.Period)
	step := src.line[cycle.Start+cycle.Period] - src.line[cycle.Start]
	trend, trendAt := linear(step, by(law.Div, n, period), 0), func(n int64) int64 { return step * floorDiv(n, period) }
	if step%period == 0 {
		trend, trendAt = linear(step/period, n, 0), func(n int64) int64 { return step / period * n }
	}
	var f Formula
	offsets := src.residues(cycle, func(n, value int64) int64 { return value - trendAt(n) })
	f.Body = law.Apply(law.Add, trend, f.byResidue(budget, src, offsets))
	f.Body = src.withExceptions(f, src.first+int64(cycle.Start))
	if period == 1 {
		return f // a straight line needs no telling
	}
	said := story.Say("the values rise by %s every %s from %s = %s on",
		step, period, src.Shape.Names[0], src.first+int64(cycle.Start))
	f.Steps = []story.Step{story.Tell(story.Say("Period"), said)}
	return f
}

// residues returns one round of a cycle, changed by adjust, and indexed by the number modulo the period.
func (s *Source) residues(cycle Cycle, adjust func(n, value int64) int64) []int64 {
	round := slices.Repeat([]int64{Missing}, cycle.Period)
	for i, left := cycle.Start, cycle.Period; i < len(s.line) && left > 0; i++ {
		n := s.first + int64(i)
		if place := &round[floorMod(n, int64(cycle.Period))]; *place == Missing && s.line[i] != Missing {
			*place = adjust(n, s.line[i])
			left--
		}
	}
	return round
}

// byResidue returns the expression for round[n % len(round)]: a list, or the round's own formula if that is shorter.
func (f *Formula) byResidue(budget *work.Budget, src *Source, round []int64) *law.Node {
	period := int64(len(round))
	residue := by(law.Mod, src.variable(0), period)
	listed := src.lookup(residue, round)
	if period <= shortPeriod && (src.Truth || period == 1) {
		return listed
	}
	inner, ok := shortest(budget, src.deriveLine("r", src.Truth, 0, period-1, round), 0)
	if !ok || inner.readsLists() {
		return listed
	}
	with := *f
	with.Body = with.Include(inner, map[string]*law.Node{"r": residue})
	if with.Cost() >= (Formula{Body: listed}).Cost() {
		return listed
	}
	*f = with
	return with.Body
}
