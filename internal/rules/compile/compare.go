package compile

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

func (c *stager) equal(x, y value) *ir.Expr {
	a, xIsScalar := x.(scalar)
	b, yIsScalar := y.(scalar)
	if xIsScalar && yIsScalar {
		return c.equalScalars(a, b)
	} else if isString(x) && isString(y) {
		return c.equalItems(c.bytes(x), c.bytes(y))
	} else if isString(x) || isString(y) {
		return zero
	}
	for _, v := range []value{x, y} {
		if _, isScalar := v.(scalar); !isScalar {
			if s, ok := v.(*sequence); !ok || s.kind == kindSplit {
				c.unsupported("a comparison of moves or functions")
			}
		}
	}
	if xIsScalar || yIsScalar {
		return zero
	}
	xs, ys := x.(*sequence), y.(*sequence)
	if xs.kind == kindSet && ys.kind == kindSet {
		return c.both(xs.length(c).Equals(ys.length(c)), func() *ir.Expr {
			return ir.Not(c.any(xs.form, func(item value) *ir.Expr { return ir.Not(c.contains(ys.form, item)) }))
		})
	} else if xs.kind > kindList || ys.kind > kindList {
		c.unsupported("a comparison of values of these types")
	} else if xs.kind != ys.kind {
		return zero
	}
	return c.equalItems(xs.form, ys.form)
}

func (c *stager) equalScalars(a, b scalar) *ir.Expr {
	if a.kind > b.kind {
		a, b = b, a
	}
	switch {
	case a.kind == kindInt && b.kind == kindBool, a.kind == kindBool && b.kind == kindMaybe:
		c.mistake()
	case a.kind == kindInt && b.kind == kindMaybe:
		return c.notEscape(a.word, Overflow).Equals(b.word)
	case a.kind != b.kind && (a.kind != kindNone || b.kind != kindMaybe):
		return zero
	}
	return a.word.Equals(b.word)
}

func (c *stager) equalItems(a, b form) *ir.Expr {
	if _, ok := a.(fixed); ok {
		a, b = b, a
	}
	n := c.let(b.length(c))
	same := a.length(c).Equals(n)
	if items, ok := b.(fixed); ok && len(items) <= maxUnrolled {
		for i, item := range items {
			same = c.both(same, func() *ir.Expr { return c.equal(a.at(c, ir.Int(i)), item) })
		}
		return same
	}
	return c.both(same, func() *ir.Expr { return c.firstDifference(a, b, n).Equals(n) })
}

// firstDifference returns the first index below n at which a and b differ, or else n.
func (c *stager) firstDifference(a, b form, n *ir.Expr) *ir.Expr {
	return c.find(n, func(i *ir.Expr) *ir.Expr { return ir.Not(c.equal(a.at(c, i), b.at(c, i))) })
}

// find returns the first index below n for which test holds, or else n.
func (c *stager) find(n *ir.Expr, test func(i *ir.Expr) *ir.Expr) *ir.Expr {
	found := c.newRegister(n)
	c.labelled(func(done *label) {
		c.count(zero, n, func(i *ir.Expr) {
			c.when(test(i), func() {
				found.set(i)
				c.jump(done)
			})
		})
	})
	return found.get().Within(0, n.High)
}

func (c *stager) less(x, y value) *ir.Expr {
	if a, ok := x.(scalar); ok && a.kind != kindName {
		if b, ok := y.(scalar); ok && a.kind == kindBool && b.kind == kindBool {
			return a.word.Less(b.word)
		}
		return c.asInt(x).Less(c.asInt(y))
	}
	a, b := c.asSequence(x), c.asSequence(y)
	if a.kind != b.kind || a.kind > kindList {
		c.unsupported("a comparison of values of these types")
	}
	xs, xIsFixed := a.form.(fixed)
	ys, yIsFixed := b.form.(fixed)
	if xIsFixed && yIsFixed {
		return c.lessFixed(xs, ys)
	}
	m, n := c.let(a.length(c)), c.let(b.length(c))
	shared := c.let(m.Min(n))
	i := c.firstDifference(a, b, shared)
	return c.choose(i.Equals(shared),
		func() value { return boolean(m.Less(n)) },
		func() value { return boolean(c.less(a.at(c, i), b.at(c, i))) }).(scalar).word
}

func (c *stager) lessFixed(a, b fixed) *ir.Expr {
	if len(a) == 0 || len(b) == 0 {
		return ir.Bool(len(a) < len(b))
	}
	return c.choose(c.equal(a[0], b[0]),
		func() value { return boolean(c.lessFixed(a[1:], b[1:])) },
		func() value { return boolean(c.less(a[0], b[0])) }).(scalar).word
}

func (c *stager) contains(f form, x value) *ir.Expr {
	x = c.pin(x)
	switch f := f.(type) {
	case span:
		if isInt(x) {
			return c.inSpan(f, c.asInt(x))
		}
	case array:
		if isInt(x) && f.known != nil {
			return c.inConstants(f.known, c.asInt(x))
		}
	case fixed:
		if len(f) <= maxUnrolled {
			missing := one
			for _, item := range f {
				missing = c.both(missing, func() *ir.Expr { return ir.Not(c.equal(x, item)) })
			}
			return ir.Not(missing)
		}
	}
	return c.any(f, func(item value) *ir.Expr { return c.equal(x, item) })
}

func (c *stager) inSpan(s span, x *ir.Expr) *ir.Expr {
	distance := c.let(c.arithmetic(ir.Sub, x, s.start))
	return ir.Not(c.arithmetic(ir.Mod, distance, s.step)).And(
		ir.Binary(ir.Below, c.arithmetic(ir.Div, distance, s.step), s.n))

}

// inConstants stages a binary search for the last of the constants that is at most x.
func (c *stager) inConstants(constants []int64, x *ir.Expr) *ir.Expr {
	sorted, at := ir.Int(c.pool(slices.Sorted(slices.Values(constants)))), zero
	for n := len(constants); n > 1; n -= n / 2 {
		middle := c.let(at.Plus(ir.Int(n / 2)))
		at = c.let(ir.Choose(c.load(sorted, middle).AtMost(x), middle, at))
	}
	return c.load(sorted, at).Equals(x)
}
