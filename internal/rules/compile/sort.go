package compile

import "github.com/dabiao/dabiao/internal/rules/ir"

func (c *stager) callSorted(args arguments) value {
	given := c.bind(args, 1, "iterable", "key", "reverse")
	items, key, descending := c.iterable(given[0]), given[1], false
	if given[2] != nil {
		reverse, ok := given[2].(scalar)
		if !ok || reverse.kind != kindBool || reverse.word.Op != ir.Const {
			c.unsupported("a sort whose direction is not fixed")
		}
		descending = reverse.word.Is(1)
	}
	if few, ok := items.(fixed); ok && key == nil && len(few) <= maxUnrolled && c.itemType(few) == intType {
		return c.newSequence(args.node, kindList, c.sortFew(few, descending))
	}
	if key == nil && c.mode == sweeping && !c.mustBuild(c.siteOf(args.node)) && c.itemType(items).isFlat() {
		items = c.settled(given[0]) // a table does not mind the order of moves
		return c.newSequence(args.node, kindList, &lazy{unsorted: items, produce: func(final bool, yield func(value)) {
			c.walk(items, final, yield)
		}})
	} else if key == nil {
		a := c.copyToArray(items, c.itemType(items))
		c.sort(a, a.elem, descending, func(item value) value { return item })
		return c.newSequence(args.node, kindList, a)
	}
	keyed := &lazy{produce: func(_ bool, yield func(value)) {
		c.each(items, func(item value) { yield(tuple(fixed{c.applyTo(args.node, key, item), item})) })
	}}
	a := c.buildNow(keyed)
	if a.elem != nil {
		c.sort(a, a.elem.fields[0], descending, func(pair value) value { return c.asSequence(pair).at(c, zero) })
	}
	return c.newSequence(args.node, kindList, c.part(a, 1))
}

// sortFew sorts integers without memory or branches.
func (c *stager) sortFew(items fixed, descending bool) fixed {
	first, second := ir.Min, ir.Max
	if descending {
		first, second = second, first
	}
	sorted := append(fixed{}, items...)
	for i := range sorted {
		for j := i; j > 0; j-- {
			a, b := c.let(c.asInt(sorted[j-1])), c.let(c.asInt(sorted[j]))
			sorted[j-1], sorted[j] = integer(c.let(ir.Binary(first, a, b))), integer(c.let(ir.Binary(second, a, b)))
		}
	}
	return sorted
}

// sort sorts a in place, and keeps the order of items with equal keys. The words of an item begin with its key.
func (c *stager) sort(a array, keyType *typ, descending bool, keyOf func(item value) value) {
	many := ir.Bool(keyType.isFlat()).And(ir.Int(fewItems).Less(a.n))
	c.branch(many, func() {
		c.spend(a.n)
		keyWidth := keyType.width()
		if descending {
			keyWidth = -keyWidth
		}
		c.host(hostSort, a.address, a.n, ir.Int(a.elem.width()), ir.Int(keyWidth))
	}, func() {
		c.insertionSort(a, func(x, y value) *ir.Expr {
			if descending {
				x, y = y, x
			}
			return c.less(keyOf(x), keyOf(y))
		})
	})
}

func (c *stager) insertionSort(a array, before func(x, y value) *ir.Expr) {
	c.count(one, a.n, func(i *ir.Expr) {
		words, gap := a.words(c, i), c.newRegister(i)
		item := c.unpack(a.elem, words)
		c.labelled(func(placed *label) {
			c.count(zero, i, func(*ir.Expr) {
				at := gap.get().Within(1, maxItems)
				previous := a.words(c, at.Minus(one))
				c.jumpIf(ir.Not(before(item, c.unpack(a.elem, previous))), placed)
				a.put(c, at, previous)
				gap.set(at.Minus(one))
			})
		})
		a.put(c, gap.get().Within(0, maxItems), words)
	})
}
