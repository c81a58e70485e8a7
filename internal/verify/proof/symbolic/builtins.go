package symbolic

import (
	"cmp"
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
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

func (r *reader) callBuiltin(name string, args arguments) value {
	if !r.isLoose() {
		return r.applyBuiltin(name, args)
	} else if v := r.readInput(name, args); v != nil {
		return v
	}
	// Those that fail or ask, or call a function that may, cannot be passed over.
	if name == "fail" || isQuestion(native(name)) || args.named["key"] != nil || name == "sorted" && len(args.list) > 1 {
		return refuse("%s is not understood here", name)
	}
	return r.roughly(func() value {
		if len(args.list) > 0 && len(args.named) == 0 {
			if v := r.ofLongList(name, args.list); v != nil {
				return v
			}
		}
		return r.applyBuiltin(name, args)
	})
}

// applyBuiltin takes the arguments by their places, but for those few functions whose names for them are in use.
func (r *reader) applyBuiltin(name string, args arguments) value {
	switch name {
	case "subsets":
		return r.subsets(args.bind("xs", "min", "max"))
	case "connected":
		given := args.bind("cells", "containing")
		return blocks{r.newSequence(tuple, r.items(given[0])), given[1]}
	case "sorted":
		given := args.bind("iterable", "key", "reverse")
		return r.with(given[0], func(xs value) value { return r.sortedBy(r.items(xs), given[1], given[2]) })
	case "digits":
		given := args.bind("n", "base")
		return r.digits(r.natural(given[0]), r.small(cmp.Or(given[1], value(number{r.Int(10)}))))
	case "product":
		if times := args.named["repeat"]; times != nil && len(args.named) == 1 && len(args.list) > 0 {
			return r.product(slices.Repeat(args.list, max(r.small(times), 0)))
		}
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
	case len(list) == 2 && name == "count":
		result = r.total(law.Add, list[0], func(v value) term { return r.If(r.equal(v, list[1]), r.True, r.False) })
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
		if digit, ok := textOf(x); ok && len(digit) == 1 {
			return r.indexIn("0123456789", x)
		}
		return number{r.number(x)}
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

func (r *reader) digits(n term, base int) value {
	if base < 2 {
		return refuse("a base is below 2")
	}
	items, b := []item{{guard: r.True, value: number{r.Mod(n, r.Int(int64(base)))}}}, r.Int(int64(base))
	for weight := b; r.Le(weight, n) != r.False; weight = r.Mul(weight, b) {
		it := item{guard: r.Le(weight, n), value: number{r.Digit(n, weight, b)}}
		if digit := it.value.(number).Term; digit.Op == logic.Digit { // little is known of it, but it is the same at each use
			v := r.Var(digit.Lo, digit.Hi)
			it = item{vars: []term{v}, guard: r.And(it.guard, r.Eq(v, digit)), value: number{v}}
		}
		items = append(items, it)
	}
	return r.newSequence(list, reversed(items))
}

func (r *reader) natural(v value) term {
	n := r.number(v)
	r.fault(r.Lt(n, r.False), "a number is negative")
	return n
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
	case len(args) == 2 && args[0] == number{r.False} && r.countsPiles(args[1]):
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
