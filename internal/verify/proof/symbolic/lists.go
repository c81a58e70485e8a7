package symbolic

import (
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

func (r *reader) ofItems(name string, xs value) value {
	switch name {
	case "list":
		return r.newSequence(list, r.items(xs))
	case "tuple":
		return r.newSequence(tuple, r.items(xs))
	case "set":
		return r.newSequence(set, r.items(xs))
	case "reversed":
		return r.newSequence(list, reversed(r.items(xs)))
	case "enumerate":
		return r.zip([]value{r.sequenceOf(list, r.places(len(r.values(xs)))...), xs})
	case "any":
		return truth{r.some(xs, r.test)}
	case "all":
		return truth{r.Not(r.some(xs, func(v value) term { return r.Not(r.test(v)) }))}
	case "len":
		return r.total(law.Add, xs, func(value) term { return r.True })
	case "sum":
		return r.total(law.Add, xs, r.number)
	case "xor":
		return r.total(law.BitXor, xs, r.number)
	}
	return refuse("%s is not understood", name)
}

func (r *reader) total(op law.Op, xs value, of func(value) term) value {
	total := r.False
	for _, it := range r.counted(xs) {
		r.do(it.guard, func() { total = r.Apply(op, total, r.If(it.guard, of(it.value), r.False)) })
	}
	return number{total}
}

// sortedBy takes nil for a key or a reverse that is not given. A key is only seen to make no mistake.
func (r *reader) sortedBy(items []item, key, reverse value) value {
	if key != nil {
		r.each(items, func(v value) { r.number(r.call(key, arguments{list: []value{v}})) })
		return r.newSequence(list, loosened(items, anyOrder))
	}
	upward := r.sorted(items)
	if reverse == nil {
		return upward
	}
	return r.fork(r.test(reverse), func() value { return r.newSequence(list, reversed(r.items(upward))) }, func() value { return upward })
}

// sorted works out the order of a few integers, and otherwise forgets it.
func (r *reader) sorted(items []item) value {
	const mostSorted = 5
	var sorted []term
	for _, it := range items {
		n, ok := it.value.(number)
		if !ok || !r.isPlain(it) || len(items) > mostSorted {
			return r.newSequence(list, loosened(items, anyOrder))
		}
		next := n.Term
		for i, earlier := range sorted {
			sorted[i], next = r.Min(earlier, next), r.Max(earlier, next)
		}
		sorted = append(sorted, next)
	}
	return r.sequenceOf(list, numbersOf(sorted)...)
}

func (r *reader) zip(lists []value) value {
	var columns [][]value
	for _, xs := range lists {
		columns = append(columns, r.values(xs))
	}
	var rows []value
	for i := range len(slices.MinFunc(columns, func(a, b []value) int { return len(a) - len(b) })) {
		var row []value
		for _, column := range columns {
			row = append(row, column[i])
		}
		rows = append(rows, r.sequenceOf(tuple, row...))
	}
	return r.sequenceOf(list, rows...)
}

func (r *reader) product(lists []value) value {
	result := r.sequenceOf(list)
	var choose func(chosen []value)
	choose = func(chosen []value) {
		if len(chosen) == len(lists) {
			r.extend(result, []item{{guard: r.True, value: r.sequenceOf(tuple, chosen...)}})
			return
		}
		r.each(r.items(lists[len(chosen)]), func(v value) { choose(append(slices.Clip(chosen), v)) })
	}
	choose(nil)
	return result
}

// subsets takes xs, min and max, and leaves the order of the subsets unknown.
func (r *reader) subsets(args []value) value {
	const mostItems = 8
	items, sizes := r.items(args[0]), []int{0, mostItems}
	if len(items) > mostItems || !isOrdered(items) {
		return refuse("there are too many subsets")
	}
	for i, limit := range args[1:] {
		if limit != nil && (i == 0 || limit != none) {
			sizes[i] = r.small(limit)
		}
	}
	var all []item
	for mask := range uint(1) << len(items) {
		guard, chosen := r.True, []value{}
		for i, it := range items {
			if mask>>i&1 == 1 {
				guard, chosen = r.And(guard, it.guard), append(chosen, it.value)
			}
		}
		if size := bits.OnesCount(mask); sizes[0] <= size && size <= sizes[1] {
			all = append(all, item{guard: guard, value: r.sequenceOf(tuple, chosen...), standing: anyOrder})
		}
	}
	return r.newSequence(list, all)
}
