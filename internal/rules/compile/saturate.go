package compile

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// In pow(y, 4) >= x, all that matters of a product past 64 bits is its sign. So a product that is only compared
// saturates: it sticks at ±(2^63 - 1), and the code need not give up. Tables never meet such numbers.

var comparisons = map[syntax.Token]bool{
	syntax.LT: true, syntax.LE: true, syntax.GT: true, syntax.GE: true, syntax.EQL: true, syntax.NEQ: true,
}

var largest = ir.Int(int64(math.MaxInt64))

// operands returns the two sides of e.
func (c *stager) operands(e *syntax.BinaryExpr) (x, y value) {
	if !comparisons[e.Op] {
		return c.eval(e.X), c.eval(e.Y)
	}
	x, xSticks := c.compared(e.X)
	y, ySticks := c.compared(e.Y)
	a, xIsScalar := x.(scalar)
	b, yIsScalar := y.(scalar)
	if (xSticks || ySticks) && xIsScalar && yIsScalar {
		isInside := func(n *ir.Expr) *ir.Expr {
			return ir.Int(-largest.Value).Less(n).And(n.Less(largest))
		}
		c.require(isInside(a.word).Or(isInside(b.word)), Overflow)
	}
	return x, y
}

// compared is saturated, but it also takes a whole float, as in n < 1e9, which compares as its integer does.
func (c *stager) compared(e syntax.Expr) (v value, sticks bool) {
	var constant any
	if literal, ok := e.(*syntax.Literal); ok {
		constant = literal.Value
	} else if name, ok := e.(*syntax.Ident); ok && bindingOf(name) == nil {
		if x, ok := c.lookUp(name).(starlark.Float); ok {
			constant = float64(x)
		}
	}
	if x, ok := constant.(float64); ok && x == math.Trunc(x) && math.Abs(x) < math.MaxInt64 {
		return integer(ir.Int(int64(x))), false
	} else if c.mode == sweeping || c.mode == outlining {
		return c.eval(e), false
	}
	return c.saturated(e)
}

// saturated is eval, but a product or a power may stick, and it reports whether this one may.
func (c *stager) saturated(expr syntax.Expr) (v value, sticks bool) {
	switch e := expr.(type) {
	case *syntax.ParenExpr:
		return c.saturated(e.X)
	case *syntax.BinaryExpr:
		if e.Op == syntax.STAR {
			x, _ := c.saturated(e.X)
			y, _ := c.saturated(e.Y)
			if isInt(x) && isInt(y) {
				return integer(c.saturatedProduct(c.asInt(x), c.asInt(y))), true
			}
			return c.binary(e, e.Op, x, y), true
		}
	case *syntax.CallExpr:
		if name, ok := e.Fn.(*syntax.Ident); ok && len(e.Args) == 2 && c.read(name) == value(primitive("pow")) {
			given := c.bind(c.evalArguments(e), 2, "b", "e")
			return integer(c.power(one, c.let(c.asInt(given[0])), c.natural(given[1]), c.saturatedProduct)), true
		}
	}
	return c.eval(expr), false
}

func isInt(v value) bool {
	s, ok := v.(scalar)
	return ok && s.kind == kindInt
}

func (c *stager) saturatedProduct(a, b *ir.Expr) *ir.Expr {
	a, b = c.let(a), c.let(b)
	if product := ir.Checked(ir.Mul, a, b, c.fault(Overflow)); product.Fault == 0 {
		return c.let(product)
	}
	const halfWord = 1 << 31
	x, y := c.let(c.absolute(a)), c.let(c.absolute(b))
	overflows := c.both(ir.Int(halfWord).AtMost(ir.Binary(ir.Or, x, y)), func() *ir.Expr {
		return c.let(ir.Binary(ir.Div, largest, x.Max(one))).Less(y)
	})
	stuck := ir.Choose(a.Xor(b).Less(zero), ir.Int(-largest.Value), largest)
	return c.let(ir.Choose(overflows, stuck, a.Times(b)))
}
