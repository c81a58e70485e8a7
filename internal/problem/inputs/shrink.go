package inputs

import (
	"cmp"
	"iter"
	"math/big"
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/work"
)

// Shrink returns the smallest valid case that it reaches from c by steps that each keep a predicate.
// With an error it still returns the smallest so far.
func (s *Source) Shrink(b *work.Budget, c problem.Case, keeps func(problem.Case) (bool, error)) (problem.Case, error) {
	for shrunk := true; shrunk; {
		shrunk = false
		for smaller, err := range s.Smaller(b, c) {
			if err == nil {
				shrunk, err = keeps(smaller)
			}
			if err != nil {
				return c, err
			} else if shrunk {
				c = smaller
				break
			}
		}
	}
	return c, nil
}

// Compare orders cases by size: by their counts of items, then by the sums of their integers, then as a dictionary does.
func Compare(a, b problem.Case) int {
	if order := cmp.Compare(Items(a), Items(b)); order != 0 {
		return order
	}
	return cmp.Or(weight(starlark.Tuple(a.Values), new(big.Int)).Cmp(weight(starlark.Tuple(b.Values), new(big.Int))),
		compareValues(a, b))
}

// weight adds to sum the integers within v, without their signs.
func weight(v problem.Value, sum *big.Int) *big.Int {
	switch v := v.(type) {
	case starlark.Int:
		n := v.BigInt()
		sum.Add(sum, n.Abs(n))
	case starlark.Tuple:
		for _, item := range v {
			weight(item, sum)
		}
	}
	return sum
}

// Smaller yields valid cases that are like c but smaller, the boldest steps first. It ends with the first error.
func (s *Source) Smaller(b *work.Budget, c problem.Case) iter.Seq2[problem.Case, error] {
	return func(yield func(problem.Case, error) bool) {
		types, err := Types(b, s.problem, c)
		if err = cmp.Or(err, s.findLengths(b)); err != nil {
			yield(c, err)
			return
		}
		seen := map[string]bool{}
		for values, at := range s.edits(types, c.Values) {
			p := s.newPen(0)
			p.at = at
			next, err := s.build(b, func(field int, t problem.Type) (problem.Value, error) {
				return p.fit(t, values[field]), nil
			})
			if unlessInvalid(err) != nil {
				yield(c, err)
				return
			} else if err != nil || Compare(next, c) >= 0 {
				continue
			}
			if Items(next) < longCase {
				if seen[next.Key()] {
					continue
				}
				seen[next.Key()] = true
			}
			if !yield(next, nil) {
				return
			}
		}
	}
}

// Types returns the type that each field has in a case.
func Types(b *work.Budget, p problem.Problem, c problem.Case) (types []problem.Type, err error) {
	_, err = p.Build(b, func(field int, t problem.Type) (problem.Value, error) {
		types = append(types, t)
		return c.Values[field], nil
	})
	return types, err
}

// edits yields changed values, each with the place at which lists lose the items that they then have too many.
func (s *Source) edits(types []problem.Type, values []problem.Value) iter.Seq2[[]problem.Value, int] {
	return func(yield func([]problem.Value, int) bool) {
		with := func(field int, v problem.Value) []problem.Value { return replaced(values, field, v) }
		var integers []int
		for field, t := range types {
			if t.Kind == problem.Int {
				integers = append(integers, field)
			}
			if t.Kind != problem.Int || !s.isLength[field] {
				continue
			}
			length := int(problem.Clamp(values[field]))
			for at, count := range Cuts(length, int(problem.Clamp(t.Min))) {
				if !yield(with(field, starlark.MakeInt(length-count)), at) {
					return
				}
			}
		}
		for field, t := range types {
			for v := range simpler(t, values[field]) {
				if !yield(with(field, v), mostItems) {
					return
				}
			}
		}
		// Two integers may matter only by their difference, or by their sum.
		for i, first := range integers {
			for _, second := range integers[i+1:] {
				for v := range simpler(types[first], values[first]) {
					step := values[first].(starlark.Int).Sub(v.(starlark.Int))
					other := values[second].(starlark.Int)
					if !yield(replaced(with(first, v), second, other.Sub(step)), mostItems) ||
						!yield(replaced(with(first, v), second, other.Add(step)), mostItems) {
						return
					}
				}
			}
		}
	}
}

func replaced(items []problem.Value, i int, v problem.Value) []problem.Value {
	items = slices.Clone(items)
	items[i] = v
	return items
}

// Cuts yields the place and the count of items to take out of a list, the largest counts first.
func Cuts(length, shortest int) iter.Seq2[int, int] {
	return func(yield func(at, count int) bool) {
		for count := length - shortest; count > 0; count = max(count/2, min(count-1, 2)) {
			for at := length - count; at > -count; at -= count {
				if !yield(max(at, 0), count) {
					return
				}
			}
		}
	}
}

// simpler yields values like v that are shorter, or nearer to the least of t. They may break the form of t.
func simpler(t problem.Type, v problem.Value) iter.Seq[problem.Value] {
	return func(yield func(problem.Value) bool) {
		switch t.Kind {
		case problem.Int:
			n, two := v.(starlark.Int), problem.Number(2)
			sign := problem.Number(int64(n.Sign()))
			for step := n.Sub(origin(t)).Mul(sign); step.Sign() > 0 && yield(n.Sub(step.Mul(sign))); step = step.Div(two) {
				if problem.Clamp(step) == 3 && !yield(n.Sub(two.Mul(sign))) { // a step that keeps the parity
					return
				}
			}
		case problem.Choice:
			for word := range valuesOf(t) {
				if problem.Compare(word, v) < 0 && !yield(word) {
					return
				}
			}
		default:
			simplerItems(t, problem.Items(v), yield)
		}
	}
}

func simplerItems(t problem.Type, items []problem.Value, yield func(problem.Value) bool) {
	if t.Kind == problem.List {
		for at, count := range Cuts(len(items), int(problem.Clamp(t.Min))) {
			if !yield(t.Make(slices.Concat(items[:at], items[at+count:]))) {
				return
			}
		}
	}
	if t.Kind == problem.List && t.Of[0].Kind == problem.Int && len(items) > 1 {
		// All items at once: their ranks keep order and ties, and their halves keep the high bits.
		distinct := slices.CompactFunc(slices.SortedFunc(slices.Values(items), problem.Compare),
			func(a, b problem.Value) bool { return problem.Compare(a, b) == 0 })
		ranks, halves := make([]problem.Value, len(items)), make([]problem.Value, len(items))
		for i, item := range items {
			rank, _ := slices.BinarySearchFunc(distinct, item, problem.Compare)
			ranks[i], halves[i] = origin(t.Of[0]).Add(starlark.MakeInt(rank)), item.(starlark.Int).Rsh(1)
		}
		if !yield(t.Make(ranks)) || !yield(t.Make(halves)) {
			return
		}
	}
	for i, item := range items {
		for v := range simpler(t.Item(i), item) {
			if !yield(t.Make(replaced(items, i, v))) {
				return
			}
		}
	}
}
