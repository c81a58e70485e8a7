package symbolic

import (
	"math/bits"
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/law"
)

func (r *reader) builtinNamed(name string) value {
	if v, ok := r.file.Names[name]; ok {
		if _, isFunction := v.(*starlark.Builtin); !isFunction {
			return r.lift(v, 0)
		}
		return native(name)
	}
	return r.lift(starlark.Universe[name], 0)
}

// callBuiltin takes the arguments by their places, but for those few functions whose names for them are in use.
func (r *reader) callBuiltin(name string, args arguments) value {
	if r.isLoose() {
		if v := r.programBuiltin(name, args); v != nil {
			return v
		}
	}
	switch name {
	case "subsets":
		return r.subsets(args.bind("xs", "min", "max"))
	case "connected":
		given := args.bind("cells", "containing")
		return blocks{r.newSequence(tuple, r.items(given[0])), given[1]}
	}
	var result value
	switch list := args.list; {
	case len(args.named) > 0:
	case name == "range" || name == "zip" || name == "product" || name == "min" || name == "max" || name == "gcd":
		result = r.ofAny(name, list)
	case len(list) == 0 && (name == "list" || name == "tuple" || name == "set"):
		result = r.ofOne(name, r.sequenceOf(tuple))
	case len(list) == 1:
		result = r.with(list[0], func(x value) value { return r.ofOne(name, x) })
	case len(list) == 2 && name == "pow":
		result = number{r.power(r.number(list[0]), r.number(list[1]))}
	case len(list) == 2 && name == "rectangle":
		r.fault(r.Lt(r.Min(r.number(list[0]), r.number(list[1])), r.False), "a size is negative")
		result = r.product([]value{r.rangeOf(list[:1]), r.rangeOf(list[1:])})
	case len(list) == 2 && name == "without", len(list) == 3 && name == "replace":
		result = r.with(list[0], func(xs value) value { return r.spliced(r.items(xs), list[1], list[2:]) })
	}
	if result == nil {
		return refuse("%s is not understood", name)
	}
	return result
}

func (r *reader) spliced(items []item, index value, by []value) value {
	return r.atIndex(items, index, func(at int) value {
		return r.newSequence(tuple, slices.Concat(items[:at], r.sequenceOf(tuple, by...).items, items[at+1:]))
	})
}

func (r *reader) ofOne(name string, x value) value {
	if v := r.ofPiles(name, x); v != nil {
		return v
	}
	if _, ok := x.(block); ok && name == "len" {
		return number{r.blockSize}
	}
	switch name {
	case "bool":
		return truth{r.test(x)}
	case "int":
		if holds, ok := x.(truth); ok {
			return number{r.If(holds.Term, r.True, r.False)}
		}
		return number{r.number(x)}
	case "str":
		return text{}
	case "abs":
		return number{r.Abs(r.number(x))}
	case "isqrt":
		return number{r.Apply(law.Isqrt, r.natural(x))}
	case "popcount":
		return number{r.Apply(law.Popcount, r.natural(x))}
	case "is_prime":
		n := r.number(x)
		return truth{r.And(r.Lt(r.True, n), r.Eq(r.Apply(law.LeastFactor, n), n))}
	case "divisors":
		n := r.natural(x)
		items := r.listed(span{r.True, r.Plus(n, 1), r.True})
		for i, it := range items {
			items[i].guard = r.And(it.guard, r.Eq(r.Mod(n, it.value.(number).Term), r.False))
		}
		return r.newSequence(list, items)
	}
	return r.ofItems(name, x)
}

func (r *reader) natural(v value) term {
	n := r.number(v)
	r.fault(r.Lt(n, r.False), "a number is negative")
	return n
}

func (r *reader) ofItems(name string, xs value) value {
	switch name {
	case "list":
		return r.newSequence(list, r.items(xs))
	case "tuple":
		return r.newSequence(tuple, r.items(xs))
	case "set":
		return r.newSequence(set, r.items(xs))
	case "sorted":
		return r.sorted(r.items(xs))
	case "reversed":
		items := r.items(xs)
		slices.Reverse(items)
		if !isOrdered(items) {
			items = loosened(items, anyOrder)
		}
		return r.newSequence(list, items)
	case "enumerate":
		return r.zip([]value{span{r.False, r.Int(int64(len(r.values(xs)))), r.True}, xs})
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

func numbersOf(terms []term) (values []value) {
	for _, t := range terms {
		values = append(values, number{t})
	}
	return values
}

func (r *reader) ofAny(name string, args []value) value {
	switch {
	case len(args) == 0:
		return nil
	case name == "range":
		return r.rangeOf(args)
	case name == "zip":
		return r.zip(args)
	case name == "product":
		return r.product(args)
	case len(args) == 1 && name != "gcd":
		return r.with(args[0], func(xs value) value { return r.fold(name, r.values(xs)) })
	case len(args) == 1:
		return nil
	}
	return r.fold(name, args)
}

func (r *reader) fold(name string, values []value) value {
	if len(values) == 0 {
		return refuse("%s of nothing", name)
	}
	result := r.number(values[0])
	for _, v := range values[1:] {
		result = r.Apply(map[string]law.Op{"min": law.Min, "max": law.Max, "gcd": law.Gcd}[name], result, r.number(v))
	}
	return number{result}
}

func (r *reader) rangeOf(args []value) value {
	switch {
	case len(args) == 1:
		return r.rangeOf([]value{number{r.False}, args[0]})
	case len(args) == 2 && args[0] == number{r.False} && args[1] == pileCount{}:
		return pileView{places: true}
	case len(args) == 3 && args[0] == number{r.False} && args[1] == pileCount{} && r.small(args[2]) > 0:
		return pileView{places: true, skip: r.small(args[2]) - 1}
	case len(args) == 2:
		return span{r.number(args[0]), r.number(args[1]), r.True}
	case len(args) == 3:
		return span{r.number(args[0]), r.number(args[1]), r.number(args[2])}
	}
	return nil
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
