package compile

import (
	"math"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// The built-ins here list choices from other sequences, which may be astronomically many. Each choice is a view
// through an array of indexes, which the next choice overwrites.

func (c *stager) newChoices(args arguments, produce func(yield func(value))) *sequence {
	l := &lazy{pure: true, produce: func(_ bool, yield func(value)) { produce(yield) }}
	return c.newSequence(args.node, kindList, l)
}

// picked returns the items of f at the first n indexes of picks.
func (c *stager) picked(f form, picks array, n *ir.Expr) value {
	return tuple(view{n, func(j *ir.Expr) value { return f.at(c, c.load(picks.address, j).Within(0, maxItems)) }})
}

func (c *stager) callSubsets(args arguments) value {
	given := c.bind(args, 1, "xs", "min", "max")
	if given[2] == value(none) {
		given[2] = nil
	}
	items, least, most := c.settled(given[0]), c.intOr(given[1], 0), c.intOr(given[2], math.MaxInt64)
	n := c.let(items.length(c))
	return c.newChoices(args, func(yield func(value)) {
		const mostNested = 3
		if least.Op != ir.Const || most.Op != ir.Const || most.Value > mostNested {
			sizes := c.newSpan(least.Max(zero), c.arithmetic(ir.Add, most.Min(n), one), one)
			c.count(sizes.start, sizes.stop, func(size *ir.Expr) { c.eachSubset(items, n, size, yield) })
			return
		}
		for size := max(least.Value, 0); size <= most.Value; size++ {
			c.eachSmallSubset(items, zero, n, make(fixed, 0, size), yield)
		}
	})
}

// eachSmallSubset fills subset to its capacity in every way, by nested loops.
func (c *stager) eachSmallSubset(items form, from, n *ir.Expr, subset fixed, yield func(value)) {
	if len(subset) == cap(subset) {
		yield(tuple(append(fixed{}, subset...)))
		return
	}
	c.count(from, n, func(i *ir.Expr) {
		c.eachSmallSubset(items, i.Plus(one), n, append(subset, items.at(c, i)), yield)
	})
}

func (c *stager) eachSubset(items form, n, size *ir.Expr, yield func(value)) {
	picks := c.newArray(size, intType)
	c.count(zero, size, func(j *ir.Expr) { c.store(picks.address, j, j) })
	c.forever(func(done *label) {
		yield(c.picked(items, picks, size))
		j := c.lastThatCanRise(picks, done, func(j *ir.Expr) *ir.Expr { return n.Minus(size).Plus(j) })
		gap := c.let(c.load(picks.address, j).Plus(one).Minus(j))
		c.count(j, size, func(k *ir.Expr) { c.store(picks.address, k, k.Plus(gap)) })
	})
}

// lastThatCanRise returns the last index whose pick is below its highest, and jumps to done if there is none.
func (c *stager) lastThatCanRise(picks array, done *label, highest func(j *ir.Expr) *ir.Expr) *ir.Expr {
	fromEnd := func(i *ir.Expr) *ir.Expr { return c.let(picks.n.Minus(one).Minus(i).Within(0, maxItems)) }
	i := c.find(picks.n, func(i *ir.Expr) *ir.Expr {
		j := fromEnd(i)
		return c.load(picks.address, j).Less(highest(j))
	})
	c.jumpIf(i.Equals(picks.n), done)
	return fromEnd(i)
}

func (c *stager) callProduct(args arguments) value {
	lists := c.settleAll(args)
	return c.newChoices(args, func(yield func(value)) {
		if few, ok := lists.(fixed); ok {
			c.eachOfProduct(few, nil, yield)
		} else {
			c.eachOfLongProduct(lists, yield)
		}
	})
}

func (c *stager) eachOfProduct(lists, head fixed, yield func(value)) {
	if len(lists) == 0 {
		yield(tuple(head))
		return
	}
	c.each(c.iterable(lists[0]), func(item value) {
		c.eachOfProduct(lists[1:], append(head[:len(head):len(head)], c.pin(item)), yield)
	})
}

// eachOfLongProduct counts like an odometer.
func (c *stager) eachOfLongProduct(lists form, yield func(value)) {
	list := func(j *ir.Expr) form { return c.iterable(lists.at(c, j)) }
	picks := c.newArray(lists.length(c), intType)
	clearFrom := func(j *ir.Expr) { c.count(j, picks.n, func(k *ir.Expr) { c.store(picks.address, k, zero) }) }
	clearFrom(zero)
	c.when(ir.Not(c.any(lists, func(list value) *ir.Expr { return ir.Not(c.truth(list)) })), func() {
		c.forever(func(done *label) {
			yield(tuple(view{picks.n, func(j *ir.Expr) value {
				return list(j).at(c, c.load(picks.address, j).Within(0, math.MaxInt64))
			}}))
			j := c.lastThatCanRise(picks, done, func(j *ir.Expr) *ir.Expr { return list(j).length(c).Minus(one) })
			c.store(picks.address, j, c.load(picks.address, j).Plus(one))
			clearFrom(j.Plus(one))
		})
	})
}

// callConnected has the host walk the subsets.
func (c *stager) callConnected(args arguments) value {
	given := c.bind(args, 2, "cells", "containing")
	if c.inRecursion() {
		c.unsupported("connected within a recursive function")
	}
	cells := c.settled(given[0])
	_, grid := given[1].(*sequence)
	blocks := c.newChoices(args, func(yield func(value)) {
		pairs := c.copyToArray(mapped{concatenate(cells, fixed{given[1]}), func(_ *ir.Expr, v value) value {
			row, col := c.cellOf(v, grid)
			return tuple(fixed{integer(row), integer(col)})
		}}, &typ{kind: kindTuple, fixed: true, fields: []*typ{intType, intType}})
		walk, picks := ir.Int(c.now()), c.newArray(pairs.n, intType)
		c.host(hostConnect, walk, pairs.address, pairs.n)
		c.forever(func(done *label) {
			size := c.host(hostBlock, walk, picks.address).Within(0, maxItems)
			c.jumpIf(ir.Not(size), done)
			yield(c.picked(cells, picks, size))
		})
	})
	if l, ok := blocks.form.(*lazy); ok {
		l.connected = true
	}
	return blocks
}
