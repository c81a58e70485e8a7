package inputs

import (
	"iter"
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// cornerFields is how many fields go to their ends independently. Later ones follow the last of those.
	cornerFields = 4

	// A corner is held in memory, so one with more items is not reached: a board then has sides of cornerSide.
	cornerItems, cornerSide = 4_000_000, 2000
)

// Corners yields the valid cases in which each field is at one end of its limits, the largest first.
// It ends with the first error.
func (s *Source) Corners(b *work.Budget) iter.Seq2[problem.Case, error] {
	return func(yield func(problem.Case, error) bool) {
		if err := s.findLengths(b); err != nil {
			yield(problem.Case{}, err)
			return
		}
		var seen []problem.Case
		for lows := range 1 << min(len(s.spec.Fields), cornerFields) {
			c, err := s.corner(b, lows, cornerItems)
			if problem.IsInvalid(err) {
				c, err = s.corner(b, lows, cornerSide)
			}
			isSame := func(other problem.Case) bool { return compareValues(c, other) == 0 }
			if problem.IsInvalid(err) || err == nil && slices.ContainsFunc(seen, isSame) {
				continue
			}
			if seen = append(seen, c); !yield(c, err) || err != nil {
				return
			}
		}
	}
}

// corner builds the case whose fields are low where lows has a bit, and high elsewhere.
func (s *Source) corner(b *work.Budget, lows int, length int64) (problem.Case, error) {
	p := s.newPen(0)
	return s.build(b, func(field int, t problem.Type) (problem.Value, error) {
		if v := s.given(Size{}, field, t); v != nil {
			return v, nil
		} else if leastItems(t) > cornerItems {
			return nil, &problem.Invalid{Field: field, Reason: "too many items"}
		}
		if t = narrow(t, length, Limit); s.isLength[field] && t.Kind == problem.Int {
			t.Max = clampInt(t, problem.Number(length))
		}
		return p.fit(t, end(t, lows>>min(field, cornerFields-1)&1 == 0)), nil
	})
}

// end returns the value of t that is lowest or highest in every way, whatever its form.
func end(t problem.Type, high bool) problem.Value {
	bound, word := t.Min, 0
	if high {
		bound, word = t.Max, len(t.Words)-1
	}
	switch t.Kind {
	case problem.Int:
		return bound
	case problem.Choice:
		return starlark.String(t.Words[word])
	case problem.List:
		return t.Make(slices.Repeat([]problem.Value{end(t.Of[0], high)}, int(problem.Clamp(bound))))
	}
	var items []problem.Value
	for _, column := range t.Of {
		items = append(items, end(column, high))
	}
	return t.Make(items)
}
