package compile

import (
	"math"
	"slices"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/compile/ir"
)

var integerOperators = map[syntax.Token]ir.Op{
	syntax.PLUS: ir.Add, syntax.MINUS: ir.Sub, syntax.STAR: ir.Mul, syntax.SLASHSLASH: ir.Div, syntax.PERCENT: ir.Mod,
	syntax.LTLT: ir.Shl, syntax.GTGT: ir.Shr, syntax.AMP: ir.And, syntax.PIPE: ir.Or, syntax.CIRCUMFLEX: ir.Xor,
}

func (c *stager) binary(node syntax.Node, op syntax.Token, x, y value) value {
	switch op {
	case syntax.EQL:
		return boolean(c.equal(x, y))
	case syntax.NEQ:
		return boolean(ir.Not(c.equal(x, y)))
	case syntax.LT:
		return boolean(c.less(x, y))
	case syntax.GT:
		return boolean(c.less(y, x))
	case syntax.LE:
		return boolean(ir.Not(c.less(y, x)))
	case syntax.GE:
		return boolean(ir.Not(c.less(x, y)))
	case syntax.IN:
		return boolean(c.contains(c.iterable(y), x))
	case syntax.NOT_IN:
		return boolean(ir.Not(c.contains(c.iterable(y), x)))
	case syntax.SLASH:
		c.unsupported("the floats that / makes")
	}
	a, xIsScalar := x.(scalar)
	b, yIsScalar := y.(scalar)
	switch {
	case xIsScalar && a.kind == kindString, yIsScalar && b.kind == kindString:
		c.unsupported("work on strings")
	case xIsScalar && yIsScalar:
		return integer(c.arithmetic(integerOperators[op], c.asInt(x), c.asInt(y)))
	case op == syntax.STAR && xIsScalar:
		return c.repeat(node, c.asSequence(y), c.asInt(x))
	case op == syntax.STAR:
		return c.repeat(node, c.asSequence(x), c.asInt(y))
	}
	return c.combine(node, op, c.asSequence(x), c.asSequence(y))
}

// arithmetic returns an operation as Starlark means it, and gives up where it has no result of 64 bits.
func (c *stager) arithmetic(op ir.Op, a, b *ir.Expr) *ir.Expr {
	const widest = 63
	switch op {
	case ir.Div, ir.Mod:
		a, b = c.let(a), c.let(b)
		c.require(ir.Binary(ir.Unequal, b, zero), Mistake)
		if b.Low == 0 {
			b = b.Within(1, math.MaxInt64)
		} else if b.Low < 0 {
			a = c.notEscape(a, Overflow) // the least integer over -1
		}
		if a.Op == ir.Const && b.Op == ir.Const || b.Low > 0 {
			return ir.Binary(op, a, b)
		}
		return c.let(ir.Binary(op, a, b))
	case ir.Shr:
		return ir.Binary(op, a, ir.Binary(ir.Min, c.below(b, ir.Int(math.MaxInt32)), ir.Int(widest)))
	case ir.Shl:
		b = c.below(b, ir.Int(int64(math.MaxInt64)))
		c.require(ir.Binary(ir.AtMost, b, ir.Int(widest)), Overflow)
		b = b.Within(0, widest)
	}
	e := ir.Checked(op, a, b, c.fault(Overflow))
	if e.Fault != 0 {
		return c.let(e)
	}
	return e
}

func (c *stager) absolute(x *ir.Expr) *ir.Expr {
	if x.Low >= 0 {
		return x
	}
	x = c.let(x)
	return ir.Binary(ir.Max, x, c.arithmetic(ir.Sub, zero, x)).Within(0, math.MaxInt64)
}

func (c *stager) repeat(node syntax.Node, s *sequence, times *ir.Expr) value {
	if s.kind != kindTuple && s.kind != kindList {
		c.mistake()
	}
	items := c.settled(s)
	n := c.let(items.length(c))
	total := c.arithmetic(ir.Mul, n, ir.Binary(ir.Max, times, zero))
	return c.newSequence(node, s.kind, c.newView(total, func(i *ir.Expr) value {
		return items.at(c, c.let(ir.Binary(ir.Mod, i, ir.Binary(ir.Max, n, one))))
	}))
}

// combine stages an operator between two sequences.
func (c *stager) combine(node syntax.Node, op syntax.Token, x, y *sequence) value {
	if x.kind == kindMixed || y.kind == kindMixed || x.kind == kindDict {
		c.unsupported("%s on values of these types", op)
	}
	a, b := c.settled(x), c.settled(y)
	switch {
	case x.kind != y.kind:
	case op == syntax.PLUS && (x.kind == kindTuple || x.kind == kindList):
		return c.newSequence(node, x.kind, concatenate(a, b))
	case x.kind != kindSet:
	case op == syntax.PIPE:
		return c.newSet(node, concatenate(a, b))
	case op == syntax.MINUS:
		return c.newSequence(node, kindSet, &lazy{produce: func(_ bool, yield func(value)) {
			c.each(a, func(item value) { c.when(ir.Not(c.contains(b, item)), func() { yield(item) }) })
		}})
	default:
		c.unsupported("%s on sets", op)
	}
	c.mistake()
	return nil
}

func (c *stager) equal(x, y value) *ir.Expr {
	a, xIsScalar := x.(scalar)
	b, yIsScalar := y.(scalar)
	if xIsScalar && yIsScalar {
		return c.equalScalars(a, b)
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
	if xs.kind > kindList || ys.kind > kindList {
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
		return ir.Binary(ir.Equal, c.notEscape(a.word, Overflow), b.word)
	case a.kind != b.kind && (a.kind != kindNone || b.kind != kindMaybe):
		return zero
	}
	return ir.Binary(ir.Equal, a.word, b.word)
}

func (c *stager) equalItems(a, b form) *ir.Expr {
	if _, ok := a.(fixed); ok {
		a, b = b, a
	}
	n := c.let(b.length(c))
	same := ir.Binary(ir.Equal, a.length(c), n)
	if items, ok := b.(fixed); ok && len(items) <= maxUnrolled {
		for i, item := range items {
			same = c.both(same, func() *ir.Expr { return c.equal(a.at(c, ir.Int(i)), item) })
		}
		return same
	}
	return c.both(same, func() *ir.Expr { return ir.Binary(ir.Equal, c.firstDifference(a, b, n), n) })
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
	if a, ok := x.(scalar); ok {
		if b, ok := y.(scalar); ok && a.kind == kindBool && b.kind == kindBool {
			return ir.Binary(ir.Less, a.word, b.word)
		} else if a.kind == kindString {
			c.unsupported("work on strings")
		}
		return ir.Binary(ir.Less, c.asInt(x), c.asInt(y))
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
	shared := c.let(ir.Binary(ir.Min, m, n))
	i := c.firstDifference(a, b, shared)
	return c.choose(ir.Binary(ir.Equal, i, shared),
		func() value { return boolean(ir.Binary(ir.Less, m, n)) },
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
	return ir.Binary(ir.Both,
		ir.Not(c.arithmetic(ir.Mod, distance, s.step)), ir.Binary(ir.Below, c.arithmetic(ir.Div, distance, s.step), s.n))
}

// inConstants stages a binary search for the last of the constants that is at most x.
func (c *stager) inConstants(constants []int64, x *ir.Expr) *ir.Expr {
	sorted, at := ir.Int(c.pool(slices.Sorted(slices.Values(constants)))), zero
	for n := len(constants); n > 1; n -= n / 2 {
		middle := c.let(at.Plus(ir.Int(n / 2)))
		at = c.let(ir.Choose(ir.Binary(ir.AtMost, c.load(sorted, middle), x), middle, at))
	}
	return ir.Binary(ir.Equal, c.load(sorted, at), x)
}
