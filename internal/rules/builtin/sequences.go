package builtin

import (
	"slices"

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

func product(c call) (starlark.Value, error) {
	if len(c.kwargs) > 0 {
		return nil, c.errorf("it takes no %s; for k copies of xs, write product(*[xs] * k)", c.kwargs[0][0])
	}
	list := []starlark.Value{starlark.Tuple{}}
	for _, xs := range c.args {
		items, err := c.items(xs)
		if err != nil {
			return nil, err
		}
		var longer []starlark.Value
		for _, head := range list {
			head := slices.Clip(head.(starlark.Tuple))
			if err := c.Charge(len(items) * (2 + len(head))); err != nil {
				return nil, err
			}
			for _, x := range items {
				longer = append(longer, append(head, x))
			}
		}
		list = longer
	}
	return starlark.NewList(list), nil
}
