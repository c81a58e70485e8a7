package compile

import (
	"cmp"
	"slices"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// Sets and dicts are arrays in the order of insertion, as Starlark's are. Those of rules are nearly always small,
// and are searched from the start; hashing.go is for the others.

// fewItems is the length up to which work on an array is done in place, since a call of the host would cost more.
const fewItems = 24

func (c *stager) hashable(v value) value {
	var holdsList func(t *typ) bool
	holdsList = func(t *typ) bool {
		return t != nil && (t.kind > kindTuple && t.kind != kindSplit || holdsList(t.elem) ||
			slices.ContainsFunc(t.fields, holdsList))
	}
	if holdsList(c.typeOf(v)) {
		c.mistake()
	}
	return v
}

func (c *stager) newSet(node syntax.Node, f form) value {
	return c.newSequence(node, kindSet, &lazy{repeats: true, produce: func(final bool, yield func(value)) {
		c.walk(f, final, func(item value) { yield(c.hashable(item)) })
	}})
}

// setOperators are the methods of a set that do what an operator does.
var setOperators = map[string]syntax.Token{
	"union": syntax.PIPE, "intersection": syntax.AMP, "difference": syntax.MINUS,
	"symmetric_difference": syntax.CIRCUMFLEX,
}

// combineSets returns a set whose items are in the order that Starlark gives them.
func (c *stager) combineSets(node syntax.Node, op syntax.Token, a, b form) value {
	return c.newSequence(node, kindSet, &lazy{produce: func(_ bool, yield func(value)) {
		those := func(f, other form, within bool) {
			c.each(f, func(item value) {
				c.when(c.contains(other, item).Equals(ir.Bool(within)), func() { yield(item) })
			})
		}
		if op == syntax.PIPE {
			c.each(a, yield)
		} else if op != syntax.AMP {
			those(a, b, false)
		}
		if op != syntax.MINUS {
			those(b, a, op == syntax.AMP)
		}
	}})
}

// setMethod stages a method that makes a new set from s and any other sequence.
func (c *stager) setMethod(s *sequence, op syntax.Token, args arguments) value {
	other := c.settled(c.only(args, ""))
	if op == syntax.CIRCUMFLEX && c.asSequence(c.only(args, "")).kind != kindSet {
		c.unsupported("symmetric_difference with anything but a set") // where Starlark lets repeats cancel
	}
	return c.combineSets(args.node, op, c.settled(s), c.iterable(c.newSet(innerCall{args.node}, other)))
}

// dropRepeats moves the first of each run of equal items to the front of a, and returns how many there are.
func (c *stager) dropRepeats(a array) *ir.Expr {
	kept := c.newRegister(zero)
	many := ir.Bool(a.elem.isFlat()).And(ir.Int(fewItems).Less(a.n))
	c.branch(many, func() {
		c.spend(a.n)
		kept.set(c.host(hostDistinct, a.address, a.n, ir.Int(a.elem.width())))
	}, func() {
		c.count(zero, a.n, func(i *ir.Expr) {
			before := array{address: a.address, n: kept.get().Within(0, maxItems), elem: a.elem}
			c.when(ir.Not(c.contains(before, a.at(c, i))), func() { a.put(c, kept.next(), a.words(c, i)) })
		})
	})
	return kept.get().Within(0, maxItems)
}

// newDict makes a dict of pairs. A literal must not repeat a key.
func (c *stager) newDict(node syntax.Node, pairs form) value {
	dict := c.newSequence(node, kindDict, fixed{})
	_, isLiteral := node.(*syntax.DictExpr)
	c.setEntries(dict, pairs, isLiteral)
	return dict
}

func (c *stager) setEntries(dict *sequence, pairs form, areNew bool) {
	c.each(pairs, func(pair value) {
		entry := c.exactly(c.iterable(pair), 2)
		if areNew {
			c.require(ir.Not(c.has(dict, entry[0])), Mistake)
		}
		c.setEntry(dict, entry[0], entry[1])
	})
}

// keys returns the keys of a dict, or the items of anything else, until it next changes.
func (c *stager) keys(s *sequence) form {
	if s.kind != kindDict {
		return s.form
	}
	return c.part(s.form, 0)
}

// column returns the keys or the values of a dict, as they are now.
func (c *stager) column(dict *sequence, which int) form { return c.part(c.entries(dict), which) }

func (c *stager) entries(dict *sequence) form {
	return c.settled(&sequence{kind: kindList, form: dict.form})
}

func (c *stager) part(pairs form, which int) form {
	return mapped{pairs, func(_ *ir.Expr, pair value) value { return c.asSequence(pair).at(c, ir.Int(which)) }}
}

// entry returns the value for key, or else what missing stages.
func (c *stager) entry(dict *sequence, key value, missing func() value) value {
	i, found := c.placeOf(dict, c.hashable(key))
	return c.choose(found, func() value { return c.part(dict.form, 1).at(c, i) }, missing)
}

func (c *stager) setEntry(dict *sequence, key, item value) {
	pair := tuple(fixed{c.pin(c.hashable(key)), c.pin(item)})
	c.changing(dict, pair)
	i, found := c.placeOf(dict, key)
	c.branch(found, func() { c.overwrite(dict, i, pair) }, func() { c.pushNew(dict, pair) })
}

func (c *stager) dictMethod(dict *sequence, name string, args arguments) value {
	switch name {
	case "get":
		given := c.bind(args, 1, "", "")
		return c.entry(dict, given[0], func() value { return cmp.Or(given[1], value(none)) })
	case "pop":
		given := c.bind(args, 1, "", "")
		c.changing(dict)
		i, found := c.placeOf(dict, c.hashable(given[0]))
		return c.choose(found, func() value { return c.asSequence(c.removeAt(dict, i)).at(c, one) }, func() value {
			if given[1] == nil {
				c.mistake()
			}
			return given[1]
		})
	case "update":
		c.changing(dict)
		c.setEntries(dict, c.pairs(c.only(args, "")), false)
		return none
	case "keys", "values":
		c.bind(args, 0)
		return c.newSequence(args.node, kindList, c.column(dict, slices.Index([]string{"keys", "values"}, name)))
	case "items":
		c.bind(args, 0)
		return c.newSequence(args.node, kindList, c.entries(dict))
	}
	return c.libraryMethod("dict", dict, name, args)
}

// pairs returns the entries of a dict, and the items of anything else.
func (c *stager) pairs(v value) form {
	if s, ok := v.(*sequence); ok && s.kind == kindDict {
		return c.entries(s)
	}
	return c.settled(v)
}

// updateSet stages |= or -=, which change the set in place.
func (c *stager) updateSet(s *sequence, op syntax.Token, operand value) value {
	other, ok := operand.(*sequence)
	if !ok || other.kind != kindSet || op != syntax.PIPE_EQ && op != syntax.MINUS_EQ {
		c.unsupported("%s on sets", op)
	}
	change := c.include
	if op == syntax.MINUS_EQ {
		change = c.discard
	}
	c.each(c.settled(other), func(item value) { change(s, c.pin(item)) })
	return s
}

func (c *stager) include(set *sequence, item value) {
	c.changing(set, item)
	c.when(ir.Not(c.has(set, item)), func() { c.pushNew(set, item) })
}

func (c *stager) discard(set *sequence, item value) {
	c.changing(set)
	i, found := c.placeOf(set, item)
	c.when(found, func() { c.removeAt(set, i) })
}
