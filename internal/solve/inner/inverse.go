package inner

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
)

// A reading takes the value of a field from the arguments of a question. It gives nil where they have none.
type reading func(args starlark.Tuple) starlark.Value

// arguments returns a position as one tuple. A split counts as one argument, the list of its parts.
func arguments(position []starlark.Tuple, split bool) starlark.Tuple {
	if !split {
		return position[0]
	}
	return starlark.Tuple{starlark.Tuple(mapped(position, func(part starlark.Tuple) starlark.Value {
		if len(part) == 1 {
			return part[0]
		}
		return part
	}))}
}

// caseOf returns the case that is like that of a run, but asks about another position.
func (r *Recurrence) caseOf(root *run, position []starlark.Tuple) (problem.Case, bool) {
	if !root.split && len(position) != 1 {
		return problem.Case{}, false
	}
	values, args := slices.Clone(root.Values), arguments(position, root.split)
	for field, read := range r.readings {
		if read != nil {
			values[field] = read(args)
		}
	}
	c, err := r.file.Build(root.budget, func(field int, t problem.Type) (problem.Value, error) {
		if !hasType(values[field], t) {
			return nil, errOutOfReach
		}
		return values[field], nil
	})
	c.Number = root.Number
	if err != nil {
		return c, false
	}
	s := r.subject
	other, _ := s.supposing(root.budget, c, nil, 0)
	return c, keyOf(other.roots) == keyOf(position) && s.state(other, nil).String() == s.state(root, nil).String()
}

// hasType reports whether a value is of the kind that Build takes on trust.
func hasType(v starlark.Value, t problem.Type) bool {
	switch v := v.(type) {
	case starlark.Int:
		return t.Kind == problem.Int
	case starlark.String:
		return t.Kind == problem.Choice || t.Has(problem.Text)
	case starlark.Tuple:
		fits := t.Kind == problem.List && !t.Has(problem.Text) || t.Kind == problem.Tuple && len(v) == len(t.Of)
		for i := 0; fits && i < len(v); i++ {
			fits = hasType(v[i], t.Item(i))
		}
		return fits
	}
	return false
}

// readings finds for each field the plainest reading that gave it in every run, but for the order of its lists.
func (s *subject) readings() (found []reading) {
	argsOf := func(r *run) starlark.Tuple { return arguments(r.roots, r.split) }
	first := s.runs[len(s.runs)-1]
	for field := range first.Values {
		candidates := readingsOf(argsOf(first), first.Values[field], func(args starlark.Tuple) starlark.Value { return args }, 0)
		at := slices.IndexFunc(candidates, func(read reading) bool {
			return all(s.runs, func(r *run) bool { return alike(read(argsOf(r)), r.Values[field]) })
		})
		found = append(found, nil)
		if at >= 0 {
			found[field] = candidates[at]
		}
	}
	return found
}

func alike(a, b starlark.Value) bool {
	if a == nil || a.Type() != b.Type() {
		return false
	}
	return orderless(a).String() == orderless(b).String()
}

// orderless sorts a list and those within it, such as the ends of each edge.
func orderless(v starlark.Value) starlark.Value {
	if starlark.Len(v) <= 0 {
		return v
	}
	if v.Type() == "string" {
		return sortedItems(v)
	}
	return sortedItems(starlark.Tuple(mapped(itemsOf(v), orderless)))
}

// readingsOf lists the ways to make a value like want from what read gives, or from an item of that.
func readingsOf(args starlark.Tuple, want starlark.Value, read reading, depth int) (list []reading) {
	const deepest = 2
	then := func(next func(starlark.Value) starlark.Value) reading {
		return func(args starlark.Tuple) starlark.Value {
			if v := read(args); v != nil {
				return next(v)
			}
			return nil
		}
	}
	switch want := want.(type) {
	case starlark.Int:
		for _, size := range []reading{read, then(lengthOf)} {
			if n, ok := size(args).(starlark.Int); ok {
				list = append(list, shifted(size, want.Sub(n)))
			}
		}
	case starlark.String:
		list = append(list, read, then(joined))
	default:
		list = append(list, read)
	}
	items, _ := read(args).(starlark.Tuple)
	for i := 0; i < min(len(items), mostNumbers) && depth < deepest; i++ {
		list = append(list, readingsOf(args, want, then(func(v starlark.Value) starlark.Value {
			if items, ok := v.(starlark.Tuple); ok && i < len(items) {
				return items[i]
			}
			return nil
		}), depth+1)...)
	}
	return list
}

func shifted(read reading, by starlark.Int) reading {
	return func(args starlark.Tuple) starlark.Value {
		if n, ok := read(args).(starlark.Int); ok {
			return n.Add(by)
		}
		return nil
	}
}

func lengthOf(v starlark.Value) starlark.Value {
	if starlark.Len(v) < 0 {
		return nil
	}
	return starlark.MakeInt(starlark.Len(v))
}

// joined returns the word that a tuple of letters or digits spells.
func joined(v starlark.Value) starlark.Value {
	letters, ok := v.(starlark.Tuple)
	if !ok {
		return nil
	}
	texts := mapped(letters, func(letter starlark.Value) string { return strings.Trim(letter.String(), `"`) })
	return starlark.String(strings.Join(texts, ""))
}
