package compile

import (
	"math"
	"math/bits"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// An index is a hash table over a large set or dict that grows, or that the top level made. Each slot holds 0, or 1
// more than the place of an item, and at least half are 0.
type index struct {
	slots *ir.Expr
	mask  *ir.Expr // their count less 1; or 0 while there are none, and the items must be searched from the start
}

// An indexed array is a constant one with its index.
type indexed struct {
	array
	index
}

// hash is the same for equal values, and constant for a constant.
func (c *stager) hash(v value) *ir.Expr {
	const golden, dropped, half = 0x9e3779b1, 12, 31
	mix := func(e *ir.Expr) *ir.Expr {
		e = c.let(e)
		low := ir.Binary(ir.And, e.Xor(ir.Binary(ir.Shr, e, ir.Int(half))), ir.Int(math.MaxInt32))
		return c.let(ir.Binary(ir.Shr, low.Times(ir.Int(int64(golden))), ir.Int(dropped)))
	}
	if x, ok := c.spelled(v).(scalar); ok {
		return mix(x.word)
	}
	combine := func(sum *ir.Expr, item value) *ir.Expr { return mix(sum).Xor(c.hash(item)) }
	items, sum := c.asSequence(v).form, one
	few, ok := items.(fixed)
	if !ok {
		return c.fold(items, sum, combine)
	}
	for _, item := range few {
		sum = combine(sum, item)
	}
	return sum
}

// probe returns the first slot for key that is empty, or whose item matches.
func (x index) probe(c *stager, key value, matches func(i *ir.Expr) *ir.Expr) (slot *ir.Expr) {
	at := c.newRegister(ir.Binary(ir.And, c.hash(key), x.mask))
	c.forever(func(done *label) {
		held := c.load(x.slots, at.get().Within(0, maxItems)).Within(0, maxItems)
		c.jumpIf(ir.Not(held), done)
		c.jumpIf(matches(held.Minus(one).Within(0, maxItems)), done)
		at.set(ir.Binary(ir.And, at.peek().Plus(one), x.mask))
	})
	return at.get().Within(0, maxItems)
}

func (c *stager) indexFor(s *sequence) (x index, ok bool) {
	switch f := s.form.(type) {
	case indexed:
		return f.index, true
	case mutable:
		if c.access(f, false); s.kind != kindList && !f.short {
			return index{f.get(c, slotsWord), f.get(c, maskWord).Within(0, maxItems)}, true
		}
	}
	return x, false
}

// placeOf is indexOf, for a key of a set or a dict, or an item of a list.
func (c *stager) placeOf(s *sequence, key value) (i, found *ir.Expr) {
	keys, key := c.keys(s), c.pin(key)
	x, ok := c.indexFor(s)
	if !ok {
		return c.indexOf(keys, key)
	}
	n := c.let(s.length(c))
	i = c.asInt(c.choose(ir.Not(x.mask), func() value {
		i, _ := c.indexOf(keys, key)
		return integer(i)
	}, func() value {
		slot := x.probe(c, c.hashable(key), func(i *ir.Expr) *ir.Expr { return c.equal(keys.at(c, i), key) })
		held := c.load(x.slots, slot)
		return integer(c.let(ir.Choose(ir.Not(held), n, held.Minus(one)).Within(0, n.High)))
	}))
	return i, i.Less(n)
}

// has returns whether a loop over s would see key.
func (c *stager) has(s *sequence, key value) *ir.Expr {
	if _, ok := c.indexFor(s); !ok {
		return c.contains(c.keys(s), key)
	}
	_, found := c.placeOf(s, key)
	return found
}

// pushNew adds an item that a set or a dict lacks, and keeps its index.
func (c *stager) pushNew(s *sequence, item value) {
	c.push(s, item)
	x, ok := c.indexFor(s)
	if !ok {
		return
	}
	b, n := s.form.(mutable), c.let(s.length(c))
	c.when(ir.Int(fewItems).Less(n).Or(x.mask.Differs(zero)), func() {
		isFull := c.let(x.mask.Less(n.Plus(n)))
		c.rarely(isFull, func() {
			size := c.newRegister(one)
			c.forever(func(done *label) {
				c.jumpIf(n.Times(ir.Int(4)).Less(size.peek()), done)
				size.set(size.peek().Plus(size.peek()))
			})
			slots := c.newArray(size.get().Within(1, 8*maxItems), intType)
			b.set(c, slotsWord, slots.address)
			b.set(c, maskWord, slots.n.Minus(one))
		})
		c.reindex(s, ir.Choose(isFull, zero, n.Minus(one).Within(0, maxItems)))
	})
}

// reindex enters the items from the given one on into any index of s. From 0, it begins afresh.
func (c *stager) reindex(s *sequence, first *ir.Expr) {
	x, ok := c.indexFor(s)
	if !ok {
		return
	}
	first = c.let(first)
	c.when(x.mask.Differs(zero), func() {
		c.when(ir.Not(first), func() { c.count(zero, x.mask.Plus(one), func(i *ir.Expr) { c.store(x.slots, i, zero) }) })
		c.count(first, s.length(c), func(i *ir.Expr) {
			c.store(x.slots, x.probe(c, c.keys(s).at(c, i), func(*ir.Expr) *ir.Expr { return zero }), i.Plus(one))
		})
	})
}

// withIndex returns the array of a constant set or dict, whose keys are given, with an index if it can make one.
func (c *stager) withIndex(a array, keys form) form {
	slots := make([]int64, 2<<bits.Len64(uint64(a.n.Value)))
	mask := int64(len(slots) - 1)
	for i := range a.n.Value {
		slot := c.hash(keys.at(c, ir.Int(i)))
		if slot.Op != ir.Const {
			return a
		}
		at := slot.Value & mask
		for slots[at] != 0 {
			at = (at + 1) & mask
		}
		slots[at] = i + 1
	}
	return indexed{a, index{ir.Int(c.pool(slots)), ir.Int(mask)}}
}
