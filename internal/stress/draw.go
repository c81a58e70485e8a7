package stress

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// stageItems ends a stage of long cases early: each costs milliseconds.
	stageItems = 400_000

	// drawsPerCase is how often a case is drawn in the hope of one that is valid and can be answered.
	drawsPerCase = 200

	// sharers is how many cases in a row get the same shared fields, so that they can stand in one input.
	sharers = 40

	// fewOutputs is the most outputs that count as verdicts, of which each should be well represented.
	fewOutputs = 3

	// rareTries is how many changed cases are tried for each drawn one that has the commonest verdict.
	rareTries = 6
)

// small returns up to that many of the smallest cases. Where there are several lengths, as in a board, some cases
// have one of them long and the others as short as can be.
func (s *Source) small(ctx context.Context, most int) (all []Case, _ error) {
	sizes := []inputs.Size{inputs.Limits()}
	lengths := slices.DeleteFunc(slices.Clone(s.axes), func(axis inputs.Axis) bool { return !axis.IsLength })
	for _, long := range lengths {
		thin := inputs.Size{Length: 1, Magnitude: inputs.Limit, Fields: map[int]inputs.Size{long.Field: inputs.Limits()}}
		if len(lengths) > 1 {
			sizes = append(sizes, thin)
		}
	}
	for _, size := range sizes {
		search, listing := work.New(ctx, smallWork/int64(len(sizes))), work.New(ctx, smallWork)
		value := func(c problem.Case) (Case, bool, error) { return s.value(ctx, c, search.Share(smallWork/8)) }
		cases, err := s.gather(s.inputs.List(listing, size), value, most/len(sizes))
		if err != nil {
			return nil, err
		}
		all = append(all, cases...)
	}
	return s.sorted(all), nil
}

// extremes returns the cases in the corners of the limits.
func (s *Source) extremes(ctx context.Context) (all []Case, _ error) {
	b := work.New(ctx, work.Unlimited)
	for c, err := range s.inputs.Corners(b) {
		if err != nil {
			return nil, err
		}
		valued, ok, err := s.valueLarge(b, c)
		if err != nil {
			return nil, err
		} else if ok {
			all = append(all, valued)
		}
	}
	return all, nil
}

// gather answers the first cases of a stream, and returns the different ones, smallest first.
func (s *Source) gather(
	stream iter.Seq2[problem.Case, error], value func(problem.Case) (Case, bool, error), most int,
) ([]Case, error) {
	var cases []Case
	var items, misses int64
	for c, err := range stream {
		valued, ok := Case{}, false
		if err == nil {
			valued, ok, err = value(c)
		}
		if isOutOfReach(err) {
			break
		} else if err != nil {
			return nil, err
		}
		if misses++; ok {
			cases, misses = append(cases, valued), 0
		}
		if items += inputs.Items(c); len(cases) == most || items > stageItems || misses == drawsPerCase {
			break
		}
	}
	return s.sorted(cases), nil
}

// sorted puts cases in order of size, but those that can share an input together, and drops repeats.
func (s *Source) sorted(cases []Case) []Case {
	shared := s.rules.Spec().Cases.Shared
	slices.SortStableFunc(cases, func(a, b Case) int {
		return cmp.Or(slices.CompareFunc(a.Values[:shared], b.Values[:shared], problem.Compare), compare(a, b))
	})
	return slices.CompactFunc(cases, func(a, b Case) bool { return compare(a, b) == 0 })
}

func compare(a, b Case) int { return inputs.Compare(a.Case, b.Case) }

// sample draws up to count different cases within a size, smallest first.
func (s *Source) sample(ctx context.Context, size inputs.Size, count int) ([]Case, error) {
	d := &drawer{Source: s, budget: work.New(ctx, s.stageWork), byOutput: map[string][]problem.Case{}}
	return s.gather(d.cases(size), d.value, count)
}

// A drawer draws the cases of one sample.
type drawer struct {
	*Source
	budget   *work.Budget // for their answers
	byOutput map[string][]problem.Case
	answered int
}

func (d *drawer) cases(size inputs.Size) iter.Seq2[problem.Case, error] {
	return func(yield func(problem.Case, error) bool) {
		for n := 0; d.budget.Err() == nil; n++ {
			if size.Full = n%2 == 0; n%sharers == 0 {
				size.Fixed = nil
			}
			c, err := d.draw(work.New(d.budget.Context(), lawWork), size)
			if !yield(c, err) {
				return
			}
			size.Fixed = map[int]problem.Value{}
			for field := range d.rules.Spec().Cases.Shared {
				size.Fixed[field] = c.Values[field]
			}
		}
		if err := d.budget.Context().Err(); err != nil {
			yield(problem.Case{}, err)
		}
	}
}

func (s *Source) draw(b *work.Budget, size inputs.Size) (problem.Case, error) {
	if s.aim == nil {
		return s.inputs.Draw(b, size)
	}
	// Long positions are slow to draw and to test, so only so many items may be drawn in vain.
	for misses, wasted := 0, int64(0); misses < drawsPerCase && wasted < 2*stageItems; misses++ {
		values := s.aim(size)
		if c, err := s.rules.Build(b, problem.Given(values)); !problem.IsInvalid(err) {
			return c, err
		}
		wasted += inputs.Items(problem.Case{Values: values})
	}
	return problem.Case{}, inputs.ErrNoCase
}

// value answers c. Most random cases of a game are won, so where c has the verdict of most cases so far, it looks
// for another verdict: near c, and near the cases that had one.
func (d *drawer) value(c problem.Case) (Case, bool, error) {
	valued, ok, err := d.valueLarge(d.budget, c)
	for try := 0; try < rareTries && ok && d.aim == nil && d.isCommon(valued); try++ {
		near, isNear, err := d.neighbour(d.budget, d.seed(c, valued.Want, try))
		if err != nil {
			return valued, false, err
		} else if isNear && !d.isCommon(near) {
			valued = near
		}
	}
	if ok {
		d.byOutput[valued.Want.String()] = append(d.byOutput[valued.Want.String()], valued.Case)
		d.answered++
	}
	return valued, ok, err
}

func (d *drawer) isCommon(c Case) bool {
	return len(d.byOutput) <= fewOutputs && 5*len(d.byOutput[c.Want.String()]) > 3*d.answered
}

// seed returns c, or on every other try an earlier case with another output.
func (d *drawer) seed(c problem.Case, common problem.Answer, try int) problem.Case {
	for _, output := range slices.Sorted(maps.Keys(d.byOutput)) {
		if others := d.byOutput[output]; try%2 == 1 && output != common.String() {
			return others[(d.answered+try)%len(others)]
		}
	}
	return c
}

// neighbour returns a case that differs a little from c, and can stand in the same input.
func (s *Source) neighbour(b *work.Budget, c problem.Case) (Case, bool, error) {
	var shared []int
	for field := range s.rules.Spec().Cases.Shared {
		shared = append(shared, field)
	}
	near, err := s.inputs.Mutate(b, c, shared...)
	if isOutOfReach(err) {
		return Case{}, false, nil
	} else if err != nil {
		return Case{}, false, err
	}
	return s.valueLarge(b, near)
}

// sizeAt returns the size that lies some part of the way, on a scale of logarithms, from small to the limits.
func (s *Source) sizeAt(part float64) inputs.Size {
	if part >= 1 {
		return inputs.Limits()
	}
	between := func(small float64, limit int64) int64 {
		return int64(small * math.Pow(max(float64(limit), small)/small, part))
	}
	limits := s.sizeBy(func(axis inputs.Axis) int64 { return axis.Limit })
	return inputs.Size{Length: between(4, limits.Length), Magnitude: between(20, limits.Magnitude)}
}

// sizeBy returns the least size that goes so far along each axis.
func (s *Source) sizeBy(far func(inputs.Axis) int64) inputs.Size {
	size := inputs.Size{Length: 1, Magnitude: 1}
	for _, axis := range s.axes {
		if axis.IsLength {
			size.Length = max(size.Length, far(axis))
		} else {
			size.Magnitude = max(size.Magnitude, far(axis))
		}
	}
	return size
}
