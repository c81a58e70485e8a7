package compile

import (
	"math"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/ir"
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
		return boolean(c.isIn(node, x, y))
	case syntax.NOT_IN:
		return boolean(ir.Not(c.isIn(node, x, y)))
	case syntax.SLASH:
		c.unsupported("the floats that / makes")
	}
	if op == syntax.PERCENT && isString(x) {
		return c.format(x, y)
	}
	x, y = c.spelled(x), c.spelled(y)
	_, xIsScalar := x.(scalar)
	_, yIsScalar := y.(scalar)
	switch {
	case xIsScalar && yIsScalar:
		return integer(c.arithmetic(integerOperators[op], c.asInt(x), c.asInt(y)))
	case op == syntax.STAR && xIsScalar:
		return c.repeat(node, c.asSequence(y), c.asInt(x))
	case op == syntax.STAR:
		return c.repeat(node, c.asSequence(x), c.asInt(y))
	}
	return c.combine(node, op, c.asSequence(x), c.asSequence(y))
}

// isIn stages the operator in.
func (c *stager) isIn(node syntax.Node, x, container value) *ir.Expr {
	if isString(container) {
		return c.hasSubstring(node, container, x)
	}
	return c.has(c.asSequence(container), x)
}

// arithmetic returns an operation as Starlark means it, and gives up where it has no result of 64 bits.
func (c *stager) arithmetic(op ir.Op, a, b *ir.Expr) *ir.Expr {
	const widest = 63
	switch op {
	case ir.Div, ir.Mod:
		a, b = c.let(a), c.let(b)
		c.require(b.Differs(zero), Mistake)
		if b.Low == 0 {
			b = b.Within(1, math.MaxInt64)
		} else if b.Low < 0 {
			a = c.notEscape(a, Overflow) // the least integer over -1
		}
		return c.divide(op, a, b)
	case ir.Shr:
		return ir.Binary(op, a, c.below(b, ir.Int(math.MaxInt32)).Min(ir.Int(widest)))
	case ir.Shl:
		b = c.below(b, ir.Int(int64(math.MaxInt64)))
		c.require(b.AtMost(ir.Int(widest)), Overflow)
		b = b.Within(0, widest)
	}
	e := ir.Checked(op, a, b, c.fault(Overflow))
	if e.Fault != 0 {
		return c.let(e)
	}
	return e
}

// divide looks first, in a table, whether its numbers are small and not negative, since that spares most of the work.
func (c *stager) divide(op ir.Op, a, b *ir.Expr) *ir.Expr {
	plain := func(a, b *ir.Expr) value {
		if a.Op == ir.Const && b.Op == ir.Const || b.Low > 0 {
			return integer(ir.Binary(op, a, b))
		}
		return integer(c.let(ir.Binary(op, a, b)))
	}
	first := len(c.block.statements)
	areSmall := ir.Binary(ir.Below, ir.Binary(ir.Or, a, b), ir.Int(int64(math.MaxInt32)+1))
	if c.mode != sweeping || b.Op == ir.Const && b.Value&(b.Value-1) == 0 {
		areSmall = zero
	}
	result := c.choose(ir.Not(areSmall), func() value { return plain(a, b) },
		func() value { return c.pin(plain(a.Within(0, math.MaxInt32), b.Within(1, math.MaxInt32))) })
	c.markRare(first)
	return c.asInt(result)
}

func (c *stager) absolute(x *ir.Expr) *ir.Expr {
	if x.Low >= 0 {
		return x
	}
	x = c.let(x)
	return x.Max(c.arithmetic(ir.Sub, zero, x)).Within(0, math.MaxInt64)
}

func (c *stager) repeat(node syntax.Node, s *sequence, times *ir.Expr) value {
	if s.kind > kindList {
		c.mistake()
	}
	items := c.copied(s)
	n := c.let(items.length(c))
	total := c.arithmetic(ir.Mul, n, times.Max(zero))
	return c.newSequence(node, s.kind, c.newView(total, func(i *ir.Expr) value {
		return items.at(c, c.let(ir.Binary(ir.Mod, i, n.Max(one))))
	}))
}

// combine stages an operator between two sequences.
func (c *stager) combine(node syntax.Node, op syntax.Token, x, y *sequence) value {
	if x.kind == kindMixed || y.kind == kindMixed || x.kind == kindDict {
		c.unsupported("%s on values of these types", op)
	}
	a, b := c.copied(x), c.copied(y)
	switch {
	case x.kind != y.kind:
	case op == syntax.PLUS && x.kind <= kindList:
		return c.newSequence(node, x.kind, concatenate(a, b))
	case x.kind != kindSet:
	case op == syntax.PIPE:
		return c.newSet(node, concatenate(a, b))
	case op == syntax.MINUS, op == syntax.AMP, op == syntax.CIRCUMFLEX:
		return c.combineSets(node, op, a, b)
	}
	c.mistake()
	return nil
}
