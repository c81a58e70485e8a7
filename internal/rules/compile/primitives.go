package compile

import (
	"cmp"
	"math"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// primitives stage the built-in functions, Starlark's own and ours.
var primitives map[primitive]func(c *stager, args arguments) value

func init() { // since they refer back to the map
	primitives = map[primitive]func(*stager, arguments) value{
		"len": (*stager).callLen, "bool": (*stager).callBool, "int": (*stager).callInt, "fail": (*stager).callFail,
		"range": (*stager).callRange, "enumerate": (*stager).callEnumerate, "zip": (*stager).callZip,
		"reversed": (*stager).callReversed, "sorted": (*stager).callSorted,
		"tuple": converter(kindTuple), "list": converter(kindList), "set": converter(kindSet),
		"dict": (*stager).callDict, "str": (*stager).callStr, "ord": (*stager).callOrd, "chr": (*stager).callChr,
		"any": quantifier(false), "all": quantifier(true), "min": extreme(ir.Min), "max": extreme(ir.Max),
		"replace": (*stager).callReplace, "without": (*stager).callWithout, "split": (*stager).callSplit,

		"abs": (*stager).callAbs, "sum": (*stager).callSum, "xor": (*stager).callXor, "pow": (*stager).callPow,
		"gcd": (*stager).callGcd, "isqrt": (*stager).callIsqrt, "popcount": (*stager).callPopcount,
		"is_prime": (*stager).callIsPrime, "divisors": (*stager).callDivisors, "digits": (*stager).callDigits,
		"count": (*stager).callCount, "lcm": (*stager).callLcm,

		"subsets": (*stager).callSubsets, "product": (*stager).callProduct, "connected": (*stager).callConnected,
		"flip": (*stager).callFlip, "rectangle": (*stager).callRectangle,
	}
}

// only returns the argument of a function that takes one.
func (c *stager) only(args arguments, name string) value { return c.bind(args, 1, name)[0] }

// unnamed returns the arguments of a function that takes any number, and none by name.
func (c *stager) unnamed(args arguments) form {
	if len(args.named) > 0 {
		c.mistake()
	}
	return args.positional
}

func (c *stager) callFail(arguments) value {
	c.mistake()
	return nil
}

func (c *stager) callBool(args arguments) value { return boolean(c.truth(c.only(args, ""))) }

func (c *stager) callInt(args arguments) value {
	given := c.bind(args, 1, "x", "base")
	x := given[0]
	if isString(x) || given[1] != nil {
		return integer(c.parsed(c.bytes(x), c.intOr(given[1], 10)))
	} else if s, ok := x.(scalar); ok && s.kind == kindBool {
		return integer(s.word)
	}
	return integer(c.asInt(x))
}

func (c *stager) callLen(args arguments) value {
	f := c.asSequence(c.only(args, "")).form
	if isSized(f) {
		return integer(f.length(c))
	}
	return integer(c.counted(f, func(value) {}))
}

func (c *stager) callRange(args arguments) value {
	given := c.bind(args, 1, "", "", "")
	start, stop := zero, c.asInt(given[0])
	if given[1] != nil {
		start, stop = stop, c.asInt(given[1])
	}
	return &sequence{kind: kindRange, form: c.newSpan(start, stop, c.intOr(given[2], 1))}
}

func converter(kind kind) func(*stager, arguments) value {
	return func(c *stager, args arguments) value {
		var items form = fixed{}
		if x := c.bind(args, 0, "")[0]; x != nil {
			if items = c.settled(x); kind == kindSet {
				return c.newSet(args.node, items)
			}
		}
		if r, ok := items.(span); ok && r.n.Op == ir.Const && !c.Limits.Holds(r.n.Value) {
			panic(deadEnd(c.fault(OutOfMemory))) // no position is small enough for the interpreter to agree
		}
		return c.newSequence(args.node, kind, items)
	}
}

func (c *stager) callDict(args arguments) value {
	return c.newDict(args.node, c.pairs(cmp.Or(c.bind(args, 0, "")[0], value(tuple(fixed{})))))
}

func (c *stager) callEnumerate(args arguments) value {
	given := c.bind(args, 1, "", "")
	first := c.intOr(given[1], 0)
	return c.newSequence(args.node, kindList, mapped{c.settled(given[0]), func(i *ir.Expr, item value) value {
		return tuple(fixed{integer(c.arithmetic(ir.Add, i, first)), item})
	}})
}

func (c *stager) callReversed(args arguments) value {
	items := c.settled(c.only(args, ""))
	n := c.let(items.length(c))
	return c.newSequence(args.node, kindList, c.newView(n, func(i *ir.Expr) value {
		return items.at(c, c.let(n.Minus(one).Minus(i).Within(0, math.MaxInt64)))
	}))
}

// settleAll returns the arguments of zip or product, with each as it is now.
func (c *stager) settleAll(args arguments) form {
	settle := func(_ *ir.Expr, list value) value {
		if s, ok := list.(*sequence); ok && s.kind == kindRange {
			return s
		}
		return tuple(c.settled(list))
	}
	lists, ok := c.unnamed(args).(fixed)
	if !ok {
		all := mapped{args.positional, settle}
		return c.copyToArray(all, c.itemType(all))
	}
	settled := make(fixed, len(lists))
	for i, list := range lists {
		settled[i] = settle(nil, list)
	}
	return settled
}

func (c *stager) callZip(args arguments) value {
	lists := c.settleAll(args)
	count := c.let(lists.length(c))
	n := ir.Choose(ir.Not(count), zero, ir.Int(int64(math.MaxInt64)))
	n = c.fold(lists, n, func(n *ir.Expr, list value) *ir.Expr { return n.Min(c.iterable(list).length(c)) })
	return c.newSequence(args.node, kindList, c.newView(n.Within(0, math.MaxInt64), func(i *ir.Expr) value {
		return tuple(c.newView(count, func(j *ir.Expr) value { return c.iterable(lists.at(c, j)).at(c, i) }))
	}))
}

// fold combines the items of f into an integer.
func (c *stager) fold(f form, first *ir.Expr, combine func(total *ir.Expr, item value) *ir.Expr) *ir.Expr {
	if items, ok := f.(fixed); ok && len(items) <= maxUnrolled {
		for _, item := range items {
			first = combine(first, item)
		}
		return first
	}
	total := c.newRegister(first)
	c.each(f, func(item value) { total.set(combine(total.get(), item)) })
	return total.get()
}

// quantifier stages any, or all as "not any false".
func quantifier(all bool) func(*stager, arguments) value {
	return func(c *stager, args arguments) value {
		flip := func(truth *ir.Expr) *ir.Expr {
			if all {
				return ir.Not(truth)
			}
			return truth
		}
		return boolean(flip(c.any(c.iterable(c.only(args, "")), func(item value) *ir.Expr {
			return flip(c.truth(item))
		})))
	}
}

// extreme stages min or max.
func extreme(op ir.Op) func(*stager, arguments) value {
	return func(c *stager, args arguments) value {
		key := c.bind(arguments{positional: fixed{}, named: args.named}, 0, "key")[0]
		items := args.positional
		if given, ok := items.(fixed); ok && len(given) == 1 {
			items = c.iterable(given[0])
		} else {
			c.require(one.Less(items.length(c)), Mistake)
		}
		few, ok := items.(fixed)
		if !ok || key != nil || len(few) > maxUnrolled || c.itemType(few) != intType {
			return c.bestOf(args, items, key, op == ir.Max)
		}
		return integer(c.fold(few[1:], c.asInt(few[0]), func(best *ir.Expr, item value) *ir.Expr {
			return ir.Binary(op, best, c.asInt(item))
		}))
	}
}

// bestOf returns the first of the items with the least key, or the greatest.
func (c *stager) bestOf(args arguments, items form, key value, greatest bool) value {
	at, seen := c.siteOf(args.node), c.newRegister(zero)
	best, bestKey := c.newEmptyCell(at.child("item")), c.newEmptyCell(at.child("key"))
	c.each(items, func(item value) {
		rank := item
		if key != nil {
			rank = c.applyTo(args.node, key, item)
		}
		stays := c.both(seen.get().Differs(zero), func() *ir.Expr {
			if greatest {
				return ir.Not(c.less(c.get(bestKey), rank))
			}
			return ir.Not(c.less(rank, c.get(bestKey)))
		})
		c.when(ir.Not(stays), func() {
			seen.set(one)
			c.put(bestKey, rank)
			c.put(best, item)
		})
	})
	c.require(seen.peek().Differs(zero), Mistake)
	return c.get(best)
}

func (c *stager) callReplace(args arguments) value {
	given := c.bind(args, 3, "xs", "i", "v")
	return tuple(c.replaced(c.settled(given[0]), c.asInt(given[1]), given[2]))
}

func (c *stager) callWithout(args arguments) value {
	given := c.bind(args, 2, "xs", "i")
	items := c.settled(given[0])
	n := c.let(items.length(c))
	i := c.position(c.asInt(given[1]), n)
	after := i.Plus(one)
	return tuple(concatenate(c.stretch(items, zero, i), c.stretch(items, after, n.Minus(after).Within(0, n.High))))
}

func (c *stager) callSplit(args arguments) value {
	parts := c.unnamed(args)
	few, ok := parts.(fixed)
	if !ok {
		return &sequence{kind: kindSplit, form: parts} // whoever reads the parts sees to a split among them
	}
	parts = fixed{}
	for _, part := range few {
		if inner, ok := part.(*sequence); ok && inner.kind == kindSplit {
			parts = concatenate(parts, inner.form)
		} else {
			parts = concatenate(parts, fixed{c.pin(part)})
		}
	}
	return &sequence{kind: kindSplit, form: parts}
}

// eachPart stages body for each of the parts that a move leaves.
func (c *stager) eachPart(move value, body func(part value)) {
	if s, ok := move.(*sequence); ok && s.kind == kindSplit {
		c.each(s.form, func(part value) { c.eachPart(part, body) })
	} else {
		body(move)
	}
}
