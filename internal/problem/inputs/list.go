package inputs

import (
	"errors"
	"iter"
	"slices"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/work"
)

// List yields every valid case within a size once, smallest first, and ends with the first error.
// Of a run of letters such as a-z it takes the first size.Magnitude, and the edges of a graph come in one order only.
func (s *Source) List(b *work.Budget, size Size) iter.Seq2[problem.Case, error] {
	return func(yield func(problem.Case, error) bool) {
		l := &listing{Source: s, budget: b, size: size, yield: yield, before: -1, clipped: true}
		err := s.findLengths(b)
		for ; err == nil && l.clipped; l.before, l.level = l.level, grown(l.level) {
			l.clipped = false
			err = l.extend(nil, l.before < 0)
		}
		if err != nil && !errors.Is(err, errEnough) {
			yield(problem.Case{}, err)
		}
	}
}

// errEnough ends a listing or a Build that has given what was wanted.
var errEnough = errors.New("enough")

// A listing goes through the cases level by level. A level bounds how far each value lies from the least of its type.
type listing struct {
	*Source
	budget *work.Budget
	size   Size
	yield  func(problem.Case, error) bool

	before, level int64
	clipped       bool // this level left some value out
}

// extend lists the cases of this level that begin with those values. isNew says that the level before lacked them.
func (l *listing) extend(values []problem.Value, isNew bool) error {
	field := len(values)
	if field == len(l.spec.Fields) && !isNew {
		return nil
	}
	var t problem.Type
	c, err := l.build(l.budget, func(i int, next problem.Type) (problem.Value, error) {
		if i < field {
			return values[i], nil
		}
		t = next
		return nil, errEnough
	})
	switch {
	case err == nil && !l.yield(c, nil):
		return errEnough
	case !errors.Is(err, errEnough):
		return unlessInvalid(err)
	}
	if v := l.given(l.size, field, t); v != nil {
		return l.extend(append(values, v), isNew)
	}
	size := l.size.of(field)
	if t.Kind == problem.Int && l.isLength[field] {
		t.Max = clampInt(t, problem.Number(size.Length))
	} else {
		t = firstLetters(narrow(t, size.Length, size.Magnitude), size.Magnitude)
	}
	old := clip(t, max(l.before, 0), new(bool))
	for v := range valuesOf(clip(t, l.level, &l.clipped)) {
		if err := l.budget.Spend(unitsPerItem * itemsOf(v)); err != nil {
			return err
		}
		if err := l.extend(append(values, v), isNew || old.Check("", v) != nil); err != nil {
			return err
		}
	}
	return nil
}

// clip returns the part of t within a level, and notes whether that is less than t.
func clip(t problem.Type, level int64, clipped *bool) problem.Type {
	part := t
	switch t.Kind {
	case problem.Choice:
		part = firstLetters(t, level+1)
		*clipped = *clipped || len(part.Words) < len(t.Words)
	case problem.Int, problem.List:
		part = around(t, origin(t), level)
		*clipped = *clipped || problem.Compare(part.Min, t.Min) != 0 || problem.Compare(part.Max, t.Max) != 0
	}
	return mapParts(part, func(item problem.Type) problem.Type { return clip(item, level, clipped) })
}

// firstLetters keeps the first few of each run of consecutive letters, so that "a-z?" keeps its "?".
func firstLetters(t problem.Type, few int64) problem.Type {
	var kept []string
	place, previous := int64(0), rune(-1)
	for _, word := range t.Words {
		letter, size := utf8.DecodeRuneInString(word)
		if place++; size < len(word) || letter != previous+1 {
			place = 1
		}
		if previous = letter; place <= max(few, 1) {
			kept = append(kept, word)
		}
	}
	t.Words = kept
	return mapParts(t, func(item problem.Type) problem.Type { return firstLetters(item, few) })
}

// valuesOf yields the values of t: shorter lists first, and then in the order of a dictionary.
// A graph may still break its form.
func valuesOf(t problem.Type) iter.Seq[problem.Value] {
	return func(yield func(problem.Value) bool) {
		switch t.Kind {
		case problem.Int:
			for n := t.Min; problem.Compare(n, t.Max) <= 0 && yield(n); {
				n = n.Add(problem.Number(1))
			}
		case problem.Choice:
			for _, word := range t.Words {
				if !yield(starlark.String(word)) {
					return
				}
			}
		case problem.Tuple:
			complete(t, nil, len(t.Of), yield)
		case problem.List:
			for length, most := t.Bounds(); length <= most && hasRoom(t, length); length++ {
				if !complete(t, nil, int(length), yield) {
					return
				}
			}
		}
	}
}

// hasRoom spares complete the dead ends of a list that has too few integers to choose from.
func hasRoom(t problem.Type, length int64) bool {
	t.Max = problem.Number(length)
	return !t.Has(problem.Distinct) || t.Of[0].Kind != problem.Int && !t.Has(problem.Matrix) || room(t) >= 0
}

// complete yields the values of that length that begin with items, and reports whether more are wanted.
func complete(t problem.Type, items []problem.Value, length int, yield func(problem.Value) bool) bool {
	if len(items) == length {
		return yield(t.Make(slices.Clone(items)))
	}
	next := t.Item(len(items))
	if t.Has(problem.Sorted|problem.Distinct) && t.Kind == problem.List && next.Kind == problem.Int {
		next.Max = next.Max.Sub(problem.Number(int64(length - len(items) - 1))) // the rest need room above it
	}
	for v := range valuesOf(next) {
		if mayFollow(t, items, v) && !complete(t, append(items, v), length, yield) {
			return false
		}
	}
	return true
}

func mayFollow(t problem.Type, items []problem.Value, v problem.Value) bool {
	if t.Has(problem.Graph) {
		ends := v.(starlark.Tuple)[:2]
		order := problem.Compare(ends[0], ends[1])
		switch {
		case t.Has(problem.Parents):
			return order < 0 && problem.Clamp(ends[1]) == int64(len(items)+2)
		case order > 0 && !t.Has(problem.Directed), order == 0 && t.Has(problem.Simple):
			return false
		case len(items) == 0:
			return true
		case t.Has(problem.Simple):
			return problem.Compare(items[len(items)-1].(starlark.Tuple)[:2], ends) < 0
		}
		return problem.Compare(items[len(items)-1], v) <= 0
	}
	return t.Form&(problem.Sorted|problem.Distinct) == 0 || !slices.ContainsFunc(items, func(item problem.Value) bool {
		if item.Type() != v.Type() {
			return false
		}
		order := problem.Compare(item, v)
		return t.Has(problem.Distinct) && order == 0 || t.Has(problem.Sorted) && v.Type() == "int" && order > 0
	})
}
