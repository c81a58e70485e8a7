package inputs

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
)

// fit returns a value of t that is as like v as it can be. It is how a field follows a change in an earlier one.
func (p *pen) fit(t problem.Type, v problem.Value) problem.Value {
	switch {
	case (t.Kind == problem.Int) != (v.Type() == "int"): // the columns of a row may depend on the input
		return least(t)
	case t.Kind == problem.Int:
		return clampInt(t, v.(starlark.Int))
	case t.Kind == problem.Choice && !slices.Contains(t.Words, string(v.(starlark.String))):
		return least(t)
	case t.Kind == problem.Choice:
		return v
	case t.Has(problem.Graph):
		return p.fitGraph(t, problem.Items(v))
	}
	items := slices.Clone(problem.Items(v))
	if t.Kind == problem.List {
		items = p.resize(t.Of[0], items, int(spanOf(t).clamp(int64(len(items)))))
	} else if len(items) != len(t.Of) {
		kept := min(len(items), len(t.Of))
		items = slices.Concat(items[:kept], problem.Items(least(t))[kept:])
	}
	for i, item := range items {
		items[i] = p.fit(t.Item(i), item)
	}
	return t.Make(p.keepForm(t, items))
}

// resize takes items out at p.at, or puts copies of others in.
func (p *pen) resize(item problem.Type, items []problem.Value, length int) []problem.Value {
	at := min(p.at, length, len(items))
	if length <= len(items) {
		return slices.Concat(items[:at], items[at+len(items)-length:])
	}
	added := make([]problem.Value, length-len(items))
	for i := range added {
		if added[i] = least(item); len(items) > 0 {
			added[i] = pick(p.chance, items)
		}
	}
	return slices.Concat(items[:at], added, items[at:])
}

// least returns the value of t with the shortest lists and the integers nearest to 0, whatever its form.
func least(t problem.Type) problem.Value {
	switch t.Kind {
	case problem.Int:
		return origin(t)
	case problem.Choice:
		return starlark.String(t.Words[0])
	case problem.List:
		return t.Make(slices.Repeat([]problem.Value{least(t.Of[0])}, int(problem.Clamp(t.Min))))
	}
	var items []problem.Value
	for _, column := range t.Of {
		items = append(items, least(column))
	}
	return t.Make(items)
}

// keepForm makes items distinct and sorted where t asks for it, in place.
func (p *pen) keepForm(t problem.Type, items []problem.Value) []problem.Value {
	switch {
	case t.Has(problem.Distinct|problem.Matrix) && len(items) > 0:
		var cells []problem.Value
		for _, row := range items {
			cells = append(cells, problem.Items(row)...)
		}
		p.separate(t.Of[0].Of[0], cells)
		width := len(cells) / len(items)
		for i := range items {
			items[i] = starlark.Tuple(cells[i*width:][:width:width])
		}
	case t.Has(problem.Distinct):
		p.separate(t.Of[0], items)
	}
	if t.Has(problem.Sorted) {
		sortIntegers(items)
	}
	return items
}

// sortIntegers sorts the integers among items, and leaves the letters where they are.
func sortIntegers(items []problem.Value) {
	isLetter := func(v problem.Value) bool { return v.Type() != "int" }
	integers := slices.DeleteFunc(slices.Clone(items), isLetter)
	slices.SortFunc(integers, problem.Compare)
	for i, item := range items {
		if !isLetter(item) {
			items[i], integers = integers[0], integers[1:]
		}
	}
}

// A key is what only equal values of one type share.
type key struct {
	number int64
	text   string
}

func keyOf(v problem.Value) key {
	if n, ok := v.(starlark.Int); ok {
		if small, fits := n.Int64(); fits {
			return key{number: small}
		}
	}
	return key{text: v.String()}
}

// separate replaces repeated items by others of their type, as long as there are any.
func (p *pen) separate(item problem.Type, items []problem.Value) {
	seen, repeats := make(map[key]bool, len(items)), []int(nil)
	isNew := func(v problem.Value) bool {
		before := len(seen)
		seen[keyOf(v)] = true
		return len(seen) > before
	}
	for i, v := range items {
		if !isNew(v) {
			repeats = append(repeats, i)
		}
	}
	// Where most values are taken, random ones would mostly miss.
	var spare []problem.Value
	crowded := len(repeats) > 0 && variety(item) < 2*float64(len(items))
	if crowded {
		for v := range valuesOf(item) {
			if spare = append(spare, v); len(spare) > 4*len(items) {
				break
			}
		}
		p.shuffle(spare)
	}
	for len(repeats) > 0 && (!crowded || len(spare) > 0) {
		var v problem.Value
		if crowded {
			v, spare = spare[0], spare[1:]
		} else {
			v = p.anyValue(item)
		}
		if isNew(v) {
			items[repeats[0]], repeats = v, repeats[1:]
		}
	}
}

// anyValue returns a value of t in no style at all.
func (p *pen) anyValue(t problem.Type) problem.Value {
	switch {
	case t.Kind == problem.Choice:
		return starlark.String(pick(p.chance, t.Words))
	case t.Kind == problem.Int && isHuge(t):
		return p.huge(t)
	case t.Kind == problem.Int:
		return problem.Number(spanOf(t).any(p.chance))
	}
	items := make([]problem.Value, len(t.Of))
	if t.Kind == problem.List {
		items = make([]problem.Value, spanOf(t).any(p.chance))
	}
	for i := range items {
		items[i] = p.anyValue(t.Item(i))
	}
	return t.Make(p.keepForm(t, items))
}
