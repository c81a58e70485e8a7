package inputs

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/work"
)

// mostMutations bounds the attempts of one call of Mutate.
const mostMutations = 200

// Mutate returns a valid case that differs a little from c, but not in the fields to keep. It may fail with ErrNoCase.
func (s *Source) Mutate(b *work.Budget, c problem.Case, keep ...int) (problem.Case, error) {
	var free []int
	for field := range c.Values {
		if !slices.Contains(keep, field) && !s.countsCases(field) {
			free = append(free, field)
		}
	}
	for attempt := 0; attempt < mostMutations && len(free) > 0; attempt++ {
		// A promise may tie fields together, so later attempts change several.
		changed := []int{pick(s.random, free)}
		for range s.random.IntN(min(attempt/4, 2) + 1) {
			changed = append(changed, pick(s.random, free))
		}
		p := s.newPen(s.random.Uint64())
		p.at = s.random.IntN(int(longest(starlark.Tuple(c.Values))) + 1)
		next, err := s.build(b, func(field int, t problem.Type) (problem.Value, error) {
			if !slices.Contains(free, field) {
				return c.Values[field], nil
			}
			v := p.fit(t, c.Values[field])
			if slices.Contains(changed, field) {
				v = p.fit(t, p.mutate(t, v))
			}
			if peers := peersOf(c, field, t); peers != nil && p.chance.IntN(3) == 0 {
				v = p.fit(t, p.borrow(t, v, pick(p.chance, peers)))
			}
			return v, nil
		})
		if err == nil && compareValues(next, c) != 0 || unlessInvalid(err) != nil {
			return next, err
		}
	}
	return problem.Case{}, ErrNoCase
}

// peersOf returns the items of each other list of a case that holds the same kind of thing as a field.
func peersOf(c problem.Case, field int, t problem.Type) (peers [][]problem.Value) {
	own, _ := c.Values[field].(starlark.Tuple)
	if len(own) == 0 || t.Kind != problem.List || t.Has(problem.Graph) || own[0].Type() == "tuple" {
		return nil
	}
	for i, v := range c.Values {
		if other, _ := v.(starlark.Tuple); i != field && len(other) > 0 && other[0].Type() == own[0].Type() {
			peers = append(peers, other)
		}
	}
	return peers
}

// borrow puts some items of another list in place of those of v. By chance, two lists hardly ever share several.
func (p *pen) borrow(t problem.Type, v problem.Value, other []problem.Value) problem.Value {
	items := slices.Clone(problem.Items(v))
	for _, i := range p.chance.Perm(min(len(items), len(other))) {
		if !slices.ContainsFunc(items, func(item problem.Value) bool { return problem.Compare(item, other[i]) == 0 }) {
			items[i] = other[i]
			if p.chance.IntN(2) == 0 {
				break
			}
		}
	}
	return t.Make(items)
}

// Fit returns a valid case that is much like those values, whose lengths and limits need not agree.
func (s *Source) Fit(b *work.Budget, values []problem.Value) (problem.Case, error) {
	p := s.newPen(s.random.Uint64())
	return s.build(b, func(field int, t problem.Type) (problem.Value, error) { return p.fit(t, values[field]), nil })
}

func compareValues(a, b problem.Case) int {
	return problem.Compare(starlark.Tuple(a.Values), starlark.Tuple(b.Values))
}

// mutate changes a value of t a little. The result may break t.
func (p *pen) mutate(t problem.Type, v problem.Value) problem.Value {
	switch t.Kind {
	case problem.Int:
		return v.(starlark.Int).Add(problem.Number(pick(p.chance, []int64{-1, 1, -1, 1, -1, 1, -2, 2, -3, 3})))
	case problem.Choice:
		return p.anyValue(t)
	}
	items := slices.Clone(problem.Items(v))
	if t.Kind == problem.List && problem.Compare(t.Min, t.Max) < 0 && (len(items) == 0 || p.chance.IntN(3) == 0) {
		return t.Make(p.resize(t.Of[0], items, max(len(items)+pick(p.chance, []int{-1, 1, -1, 1, -2, 2}), 0)))
	} else if len(items) == 0 {
		return v
	}
	i, j := p.chance.IntN(len(items)), p.chance.IntN(len(items))
	switch kind := p.chance.IntN(8); {
	case t.Kind == problem.Tuple || t.Has(problem.Graph) || kind > 3:
		items[i] = p.fit(t.Item(i), p.mutate(t.Item(i), items[i]))
	case kind == 0:
		items[i], items[j] = items[j], items[i]
	case kind == 1:
		items[i] = items[j]
	case kind == 2 && t.Of[0].Kind == problem.Int: // the sum stays
		items[i] = items[i].(starlark.Int).Add(problem.Number(1))
		items[j] = items[j].(starlark.Int).Sub(problem.Number(1))
	default: // a palindrome stays one
		items[i] = p.mutate(t.Of[0], items[i])
		items[len(items)-1-i] = items[i]
	}
	return t.Make(items)
}
