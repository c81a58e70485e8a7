package builtin

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

func replace(c call) (starlark.Value, error) {
	var v starlark.Value
	items, i, err := c.itemsAndIndex("v", &v)
	if err != nil {
		return nil, err
	}
	items[i] = v
	return items, nil
}

func without(c call) (starlark.Value, error) {
	items, i, err := c.itemsAndIndex()
	if err != nil {
		return nil, err
	}
	return slices.Delete(items, i, i+1), nil
}

// itemsAndIndex returns the arguments xs and i, where a negative i counts from the end, and unpacks any others.
func (c call) itemsAndIndex(others ...any) (items starlark.Tuple, i int, err error) {
	var xs starlark.Value
	if err := c.unpack(append([]any{"xs", &xs, "i", &i}, others...)...); err != nil {
		return nil, 0, err
	}
	if items, err = c.items(xs); err != nil {
		return nil, 0, err
	}
	if i < -len(items) || i >= len(items) {
		return nil, 0, c.errorf("index %d is out of range for %d items", i, len(items))
	}
	return items, (i + len(items)) % len(items), nil
}

// subsets lists the smaller subsets first, and those of one size in dictionary order of their indexes.
func subsets(c call) (starlark.Value, error) {
	var xs starlark.Value
	least, most := 0, int(^uint(0)>>1)
	if err := c.unpack("xs", &xs, "min?", &least, "max??", &most); err != nil {
		return nil, err
	}
	items, err := c.items(xs)
	var list []starlark.Value
	var extend func(subset starlark.Tuple, from, missing int)
	extend = func(subset starlark.Tuple, from, missing int) {
		if missing == 0 {
			list, err = append(list, slices.Clone(subset)), c.Charge(1+len(subset))
			return
		}
		for i := from; err == nil && i <= len(items)-missing; i++ {
			extend(append(subset, items[i]), i+1, missing-1)
		}
	}
	for size := max(least, 0); err == nil && size <= min(most, len(items)); size++ {
		extend(make(starlark.Tuple, 0, size), 0, size)
	}
	return starlark.NewList(list), err
}

// permutations lists the orders of r of the items, in dictionary order of their indexes.
func permutations(c call) (starlark.Value, error) {
	var xs starlark.Value
	size := starlark.Value(starlark.None)
	if err := c.unpack("xs", &xs, "r?", &size); err != nil {
		return nil, err
	}
	items, err := c.items(xs)
	if err != nil {
		return nil, err
	}
	r := len(items)
	if size != starlark.None && (starlark.AsInt(size, &r) != nil || r < 0) {
		return nil, c.errorf("r is %v, and must be a count of items", size)
	}
	tuples := 1.0
	for i := range min(r, len(items)+1) {
		tuples *= float64(len(items) - i)
	}
	if err := c.chargeTuples(tuples, r); err != nil || r > len(items) {
		return starlark.NewList(nil), err
	}
	list := make([]starlark.Value, 0, int(tuples))
	var extend func(placed int) // the items after those placed stay in their first order
	extend = func(placed int) {
		if placed == r {
			list = append(list, slices.Clone(items[:r]))
			return
		}
		for i := placed; i < len(items); i++ {
			items[placed], items[i] = items[i], items[placed]
			extend(placed + 1)
		}
		last := items[placed]
		copy(items[placed:], items[placed+1:])
		items[len(items)-1] = last
	}
	extend(0)
	return starlark.NewList(list), nil
}

func product(c call) (starlark.Value, error) {
	repeat := 1
	if err := starlark.UnpackArgs(c.name, nil, c.kwargs, "repeat?", &repeat); err != nil {
		return nil, err
	} else if repeat < 0 {
		return nil, c.errorf("repeat is %d, and must not be negative", repeat)
	}
	lists, tuples := make([]starlark.Tuple, len(c.args)), 1.0
	for i, xs := range c.args {
		var err error
		if lists[i], err = c.items(xs); err != nil {
			return nil, err
		}
		tuples *= float64(len(lists[i]))
	}
	tuples = math.Pow(tuples, float64(repeat))
	size := len(lists) * min(repeat, math.MaxInt32)
	if err := c.chargeTuples(tuples, size); err != nil {
		return nil, err
	}
	list := make([]starlark.Value, int(tuples))
	for i := range list {
		tuple := make(starlark.Tuple, size)
		for at, rest := size-1, i; at >= 0; at-- {
			choices := lists[at%len(lists)]
			tuple[at], rest = choices[rest%len(choices)], rest/len(choices)
		}
		list[i] = tuple
	}
	return starlark.NewList(list), nil
}

// chargeTuples accounts for a list of that many tuples of one size, before any is made.
func (c call) chargeTuples(tuples float64, size int) error {
	// An item of a tuple has no room for growth, so it takes half of what one of a list does.
	return c.Charge(int(min(tuples*(2+float64(size)/2), math.MaxInt64/2)))
}

func count(c call) (starlark.Value, error) {
	var xs, x starlark.Value
	if err := c.unpack("xs", &xs, "x", &x); err != nil {
		return nil, err
	}
	if word, ok := xs.(starlark.String); ok {
		part, ok := x.(starlark.String)
		if !ok {
			return nil, c.errorf("a string holds letters, and %v is none", x)
		}
		return starlark.MakeInt(strings.Count(string(word), string(part))), c.Charge(len(word))
	}
	items, err := c.items(xs)
	if len(items) > 0 && MixesBoolWithInt(x, items[0]) {
		return nil, ErrBoolWithInt
	}
	found := 0
	for i := 0; err == nil && i < len(items); i++ {
		var same bool
		if same, err = starlark.Equal(items[i], x); same {
			found++
		}
	}
	return starlark.MakeInt(found), err
}

func mex(c call) (starlark.Value, error) {
	var xs starlark.Value
	if err := c.unpack("xs", &xs); err != nil {
		return nil, err
	}
	items, err := c.items(xs)
	occurs := make([]bool, len(items)+1)
	for _, item := range items {
		n, ok := item.(starlark.Int)
		if !ok {
			return nil, c.errorf("got the %s %v, want integers", item.Type(), item)
		}
		if small, fits := n.Uint64(); fits && small < uint64(len(items)) {
			occurs[small] = true
		}
	}
	return starlark.MakeInt(slices.Index(occurs, false)), err
}

func neighbours(c call) (starlark.Value, error) {
	var n int
	var edges starlark.Value
	directed := starlark.Value(starlark.False)
	if err := c.unpack("n", &n, "edges", &edges, "directed?", &directed); err != nil {
		return nil, err
	} else if n < 0 {
		return nil, c.errorf("%d is negative", n)
	}
	items, err := c.items(edges)
	if err := cmp.Or(err, c.Charge(n)); err != nil {
		return nil, err
	}
	leads := make([]starlark.Tuple, n+1)
	for _, item := range items {
		var u, v int
		edge, ok := item.(starlark.Indexable)
		if !ok || edge.Len() < 2 || starlark.AsInt(edge.Index(0), &u) != nil || starlark.AsInt(edge.Index(1), &v) != nil ||
			min(u, v) < 0 || max(u, v) > n {
			return nil, c.errorf("%v is no edge: want (u, v), both from 0 to %d", item, n)
		}
		if leads[u] = append(leads[u], edge.Index(1)); !directed.Truth() {
			leads[v] = append(leads[v], edge.Index(0))
		}
	}
	all := make(starlark.Tuple, len(leads))
	for u := range all {
		all[u] = leads[u]
	}
	return all, nil
}
