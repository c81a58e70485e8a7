package find

import (
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

// maxCases is the widest range of a coordinate whose values may each have a formula of their own.
const maxCases = 12

// A frame is a source in other coordinates, with the expression for each in the original ones.
type frame struct {
	*Source
	variables map[string]*law.Node
	said      []story.Phrase
}

// restore returns a formula of the frame in the original coordinates. Its steps say that they speak of others.
func (fr frame) restore(f Formula) Formula {
	f.Body, f.Steps = law.Substitute(f.Body, fr.variables), slices.Clone(f.Steps)
	if len(f.Steps) > 0 {
		f.Steps[0].Lines = slices.Concat(fr.said, f.Steps[0].Lines)
	}
	return f
}

// frames returns s itself, and s in terms of the smaller of two numbers and their gap, where their order never matters.
func (s *Source) frames() []frame {
	frames := []frame{{Source: s}}
	for j := range s.arity() {
		for i := range j {
			if samples, ok := s.byGap(i, j); ok {
				shape := s.Shape
				shape.Min = slices.Clone(shape.Min)
				shape.Min[j] = 0
				a, b := s.variable(i), s.variable(j)
				gapped := s.derive(shape, s.Truth, samples)
				gapped.depth = s.depth // nothing was reduced
				frames = append(frames, frame{gapped, map[string]*law.Node{
					a.Name: law.Apply(law.Min, a, b), b.Name: law.Apply(law.Abs, law.Apply(law.Sub, a, b)),
				}, said(story.Say("here %s stands for the smaller of the two numbers, and %s for their gap", a.Name, b.Name))})
			}
		}
	}
	return frames
}

func (s *Source) byGap(i, j int) ([]Sample, bool) {
	return s.merged(func(items []int64) []int64 {
		items[i], items[j] = min(items[i], items[j]), max(items[i]-items[j], items[j]-items[i])
		return items
	})
}

// merged returns the samples at the images of their positions under move, which may change its argument.
// It fails where two positions with one image differ in value.
func (s *Source) merged(move func(items []int64) []int64) ([]Sample, bool) {
	return s.mergedAt(func(p game.Position) []int64 { return move(slices.Clone(p.Items)) })
}

// mergedAt is merged for a function that reads the whole position, and returns a new list.
func (s *Source) mergedAt(imageOf func(game.Position) []int64) ([]Sample, bool) {
	var samples []Sample
	values := map[uint64]int64{}
	for _, sample := range s.All() {
		image := imageOf(sample.Position)
		if value, seen := values[hashOf(image)]; !seen {
			values[hashOf(image)] = sample.Value
			samples = append(samples, Sample{game.At(image...), sample.Value})
		} else if value != sample.Value {
			return nil, false
		}
	}
	return samples, true
}

func withoutAxis(shape game.Shape, axis int) game.Shape {
	shape.Names, shape.Min, shape.Max = without(shape.Names, axis), without(shape.Min, axis), without(shape.Max, axis)
	return shape
}

func without[T any](items []T, i int) []T { return slices.Delete(slices.Clone(items), i, i+1) }

// findFewerCoordinates leaves out a coordinate on which the value does not depend.
func findFewerCoordinates(budget *work.Budget, src *Source, effort int) []Formula {
	for axis := range src.arity() {
		samples, ok := src.merged(func(items []int64) []int64 { return slices.Delete(items, axis, axis+1) })
		if !ok || 2*len(samples) > src.Len() {
			continue
		}
		fewer := src.derive(withoutAxis(src.Shape, axis), src.Truth, samples)
		fewer.depth = src.depth // this always ends, and costs nothing to read
		if f, ok := shortest(budget, fewer, effort); ok {
			f.Period, f.Preperiod = 0, 0
			return []Formula{f}
		}
	}
	return nil
}

// findSorted sorts three coordinates whose order never matters, which spares a formula five cases out of six.
func findSorted(budget *work.Budget, src *Source, effort int) []Formula {
	if src.arity() != 3 || src.depth > 0 {
		return nil
	}
	samples, ok := src.merged(func(items []int64) []int64 { return slices.Sorted(slices.Values(items)) })
	if !ok || 2*len(samples) > src.Len() {
		return nil
	}
	inner, ok := shortest(budget, src.derive(src.Shape, src.Truth, samples), effort)
	if !ok {
		return nil
	}
	f := Formula{Steps: []story.Step{story.Tell(story.Say("Sorted"), story.Say("the order of the numbers does not matter"))}}
	if src.Truth {
		inner.Body = asNumber(inner.Body)
	}
	f.Body = src.fromNumber(f.Function("in_order", src.Shape.Names, inner)(inOrder(Variables(src.Shape.Names))...))
	return []Formula{f}
}

// inOrder returns two or three numbers in rising order.
func inOrder(x []*law.Node) []*law.Node {
	low, high := law.Apply(law.Min, x[0], x[1]), law.Apply(law.Max, x[0], x[1])
	if len(x) == 2 {
		return []*law.Node{low, high}
	}
	middle := law.Apply(law.Max, low, law.Apply(law.Min, high, x[2]))
	return []*law.Node{law.Apply(law.Min, low, x[2]), middle, law.Apply(law.Max, high, x[2])}
}

// findCaseByCase gives each value of a narrow coordinate a formula of its own.
func findCaseByCase(budget *work.Budget, src *Source, effort int) []Formula {
	for axis := range src.arity() {
		low, high := src.Shape.Range(axis)
		if effort == 0 && src.depth == 0 || high >= low+maxCases {
			continue
		}
		said := story.Say("each value of %s has a law of its own", src.Shape.Names[axis])
		f := Formula{Steps: []story.Step{story.Tell(story.Say("Cases"), said)}}
		for value := high; value >= low; value-- {
			slice := src.slice(axis, value)
			if slice.Len() == 0 {
				continue // no valid position has this value
			}
			part, ok := shortest(budget, slice, max(0, effort-2))
			if !ok {
				f.Body = nil
				break
			}
			part.Steps = nil
			if body := f.Include(part, nil); f.Body == nil {
				f.Body = body
			} else {
				f.Body = choose(by(law.Eq, src.variable(axis), value), body, f.Body)
			}
		}
		if f.Body != nil {
			return []Formula{f}
		}
	}
	return nil
}

// slice returns the source of the other coordinates, where one is held at a value.
func (s *Source) slice(axis int, value int64) *Source {
	var samples []Sample
	for _, sample := range s.samples {
		if sample.Items[axis] == value {
			samples = append(samples, Sample{game.At(without(sample.Items, axis)...), sample.Value})
		}
	}
	return s.derive(withoutAxis(s.Shape, axis), s.Truth, samples)
}

// findPowers finds values that are all powers of two, through their exponents.
func findPowers(budget *work.Budget, src *Source, effort int) []Formula {
	const leastTelling = 8 // values up to 4 are as simple as their exponents
	var exponents []Sample
	var largest int64
	for _, sample := range src.All() {
		if bits.OnesCount64(uint64(sample.Value)) != 1 || src.Truth || len(exponents) > maxTestedSamples {
			return nil
		}
		largest = max(largest, sample.Value)
		exponent := int64(bits.TrailingZeros64(uint64(sample.Value)))
		exponents = append(exponents, Sample{game.At(slices.Clone(sample.Items)...), exponent})
	}
	if largest < leastTelling {
		return nil
	}
	logarithms := src.derive(src.Shape, false, exponents)
	logarithms.depth = src.depth // the values shrink so fast that this soon ends
	f, ok := shortest(budget, logarithms, effort)
	if !ok {
		return nil
	}
	f.Body = law.Apply(law.Pow2, f.Body)
	return []Formula{f}
}
