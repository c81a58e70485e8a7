package compile

import (
	"math"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// flow stages e and hands its value to next. Where e branches, next is staged in each branch, so the values need
// not have one type and lazy ones stay lazy.
func (c *stager) flow(expr syntax.Expr, next func(value)) {
	switch e := expr.(type) {
	case *syntax.ParenExpr:
		c.flow(e.X, next)
	case *syntax.CondExpr:
		c.branch(c.condition(e.Cond), func() { c.flow(e.True, next) }, func() { c.flow(e.False, next) })
	case *syntax.CallExpr:
		c.call(e, next)
	case *syntax.BinaryExpr:
		if e.Op != syntax.OR {
			next(c.eval(e))
			return
		}
		first := c.pin(c.eval(e.X))
		c.branch(c.truth(first), func() { next(first) }, func() { c.flow(e.Y, next) })
	default:
		next(c.eval(e))
	}
}

func (c *stager) eval(expr syntax.Expr) value {
	switch e := expr.(type) {
	case *syntax.Ident:
		return c.read(e)
	case *syntax.Literal:
		c.moveTo(e.TokenPos)
		return c.literal(e)
	case *syntax.ParenExpr:
		return c.eval(e.X)
	case *syntax.TupleExpr:
		return tuple(c.evalAll(e.List))
	case *syntax.ListExpr:
		return c.newSequence(e, kindList, c.evalAll(e.List))
	case *syntax.DictExpr:
		return c.newDict(e, c.evalAll(e.List))
	case *syntax.DictEntry:
		return tuple(c.evalAll([]syntax.Expr{e.Key, e.Value}))
	case *syntax.Comprehension:
		return c.comprehension(e)
	case *syntax.CondExpr:
		return c.choose(c.condition(e.Cond),
			func() value { return c.eval(e.True) }, func() value { return c.eval(e.False) })
	case *syntax.UnaryExpr:
		return c.unary(e)
	case *syntax.BinaryExpr:
		return c.evalBinary(e)
	case *syntax.IndexExpr:
		return c.index(c.container(e.X), c.eval(e.Y))
	case *syntax.SliceExpr:
		return c.slice(e)
	case *syntax.LambdaExpr:
		return c.newClosure(e.Function.(*resolve.Function), nil)
	case *syntax.CallExpr:
		at := c.siteOf(resultKey{e})
		if at.lists && c.mode == sweeping && c.unrolled > 1 && !c.mustBuild(c.siteOf(lateCall{e})) {
			return c.callLate(e)
		}
		return c.gather(at, func(next func(value)) { c.call(e, next) })
	}
	c.unsupported("a method that is not called at once")
	return nil
}

type resultKey struct{ of any }

// gather returns the one value that a flow comes to.
func (c *stager) gather(at *site, flow func(next func(value))) (result value) {
	if at.varies {
		k := c.newCell(at)
		flow(func(v value) { c.put(k, v) })
		return c.get(k)
	}
	flow(func(v value) {
		if result != nil {
			at.varies, at.lists = true, isList(result) && isList(v)
			c.restart()
		}
		result = v
	})
	if result == nil || c.block.ended {
		c.mistake()
	}
	return result
}

func (c *stager) evalAll(list []syntax.Expr) fixed {
	items := make(fixed, len(list))
	for i, e := range list {
		items[i] = c.pin(c.eval(e))
	}
	return items
}

func (c *stager) literal(e *syntax.Literal) value {
	switch e.Token {
	case syntax.STRING:
		return c.constantString(e.Value.(string))
	case syntax.FLOAT, syntax.BYTES:
		c.unsupported("the %s %s", e.Token, e.Raw)
	}
	n, fits := e.Value.(int64)
	if !fits {
		panic(deadEnd(c.fault(Overflow)))
	}
	return integer(ir.Int(n))
}

// condition returns the truth of e, whose operands need not have one type.
func (c *stager) condition(expr syntax.Expr) *ir.Expr {
	switch e := expr.(type) {
	case *syntax.ParenExpr:
		return c.condition(e.X)
	case *syntax.BinaryExpr:
		if e.Op == syntax.AND {
			return c.both(c.condition(e.X), func() *ir.Expr { return c.condition(e.Y) })
		} else if e.Op == syntax.OR {
			return ir.Not(c.both(ir.Not(c.condition(e.X)), func() *ir.Expr { return ir.Not(c.condition(e.Y)) }))
		}
	}
	return c.truth(c.eval(expr))
}

// provided stages body for where a condition holds. Each operand of an and gets a branch, from which later ones learn.
func (c *stager) provided(condition syntax.Expr, body func()) {
	if e, ok := condition.(*syntax.BinaryExpr); ok && e.Op == syntax.AND && c.mode == sweeping {
		c.provided(e.X, func() { c.provided(e.Y, body) })
	} else {
		c.when(c.condition(condition), body)
	}
}

// jumpUnless is provided, for a jump where the condition fails.
func (c *stager) jumpUnless(condition syntax.Expr, to *label) {
	if e, ok := condition.(*syntax.BinaryExpr); ok && e.Op == syntax.AND && c.mode == sweeping {
		c.jumpUnless(e.X, to)
		c.jumpUnless(e.Y, to)
	} else if !c.block.ended {
		c.jumpIf(ir.Not(c.condition(condition)), to)
	}
}

// both returns whether two truths hold, and stages the second only for where the first does.
func (c *stager) both(first *ir.Expr, second func() *ir.Expr) *ir.Expr {
	result := c.choose(first, func() value { return boolean(second()) }, func() value { return boolean(zero) })
	if e := result.(scalar).word; e.Op == ir.Select && e.Args[0] == first {
		return first.And(e.Args[1])
	}
	return result.(scalar).word
}

func (c *stager) unary(e *syntax.UnaryExpr) value {
	if e.Op == syntax.NOT {
		return boolean(ir.Not(c.condition(e.X)))
	}
	x := c.asInt(c.eval(e.X))
	switch e.Op {
	case syntax.MINUS:
		x = c.arithmetic(ir.Sub, zero, x)
	case syntax.TILDE:
		x = ir.Int(-1).Minus(x)
	}
	return integer(x)
}

func (c *stager) evalBinary(e *syntax.BinaryExpr) value {
	if e.Op != syntax.AND && e.Op != syntax.OR {
		x, y := c.operands(e)
		c.moveTo(e.OpPos)
		return c.binary(e, e.Op, x, y)
	}
	x := c.pin(c.eval(e.X))
	first, second := func() value { return x }, func() value { return c.eval(e.Y) }
	if e.Op == syntax.AND {
		first, second = second, first
	}
	return c.choose(c.truth(x), first, second)
}

// iterable returns the items that a loop over v sees.
func (c *stager) iterable(v value) form {
	s, ok := v.(*sequence)
	if !ok || s.kind == kindString || s.kind == kindSplit {
		c.mistake()
	} else if s.kind == kindDict {
		return c.column(s, 0)
	}
	return s.form
}

// settled returns the items that a loop over v sees now, whatever happens to v later.
func (c *stager) settled(v value) form {
	f := c.iterable(v)
	if list, ok := f.(mutable); ok {
		return list.snapshot(c)
	}
	return f
}

// copied is settled for an operator, which takes strings too.
func (c *stager) copied(s *sequence) form {
	if s.kind == kindString {
		return s.form
	}
	return c.settled(s)
}

// position returns the index that i means among n items, where a negative one counts from the end.
func (c *stager) position(i, n *ir.Expr) *ir.Expr {
	i, n = c.let(i), c.let(n)
	return c.below(ir.Choose(i.Less(zero), i.Plus(n), i), n)
}

// below returns i, which must be one of 0 to n-1.
func (c *stager) below(i, n *ir.Expr) *ir.Expr {
	i = c.let(i)
	c.require(ir.Binary(ir.Below, i, n), Mistake)
	return i.Within(0, n.High-1)
}

func (c *stager) index(container, key value) value {
	s := c.asSequence(container)
	if s.kind == kindDict {
		return c.entry(s, key, func() value { c.mistake(); return nil })
	} else if !s.kind.isIndexed() {
		c.mistake()
	}
	item := s.at(c, c.position(c.asInt(key), s.length(c)))
	if s.kind == kindString {
		return c.letter(item)
	}
	return item
}

func (c *stager) slice(e *syntax.SliceExpr) value {
	s := c.asSequence(c.eval(e.X))
	low, high, step := c.optional(e.Lo), c.optional(e.Hi), c.optional(e.Step)
	if step == nil {
		step = one
	}
	if !s.kind.isIndexed() || step.Is(0) {
		c.mistake()
	} else if step.Low < 0 && step.High >= 0 {
		c.unsupported("a slice whose step may have either sign")
	}
	items := c.copied(s)
	n := c.let(items.length(c))
	var f form
	if step.Low >= 0 {
		low, high = c.clamp(low, zero, zero, n, n), c.clamp(high, n, zero, n, n)
	} else {
		before, last := ir.Int(-1), n.Minus(one)
		low, high = c.clamp(low, last, before, last, n), c.clamp(high, before, before, last, n)
	}
	if indexes := c.newSpan(low, high, step); step.Is(1) {
		f = c.stretch(items, low, indexes.n)
	} else {
		f = c.newView(indexes.n, func(i *ir.Expr) value {
			return items.at(c, c.let(c.asInt(indexes.at(c, i)).Within(0, math.MaxInt64)))
		})
	}
	return c.like(e, s, f)
}

// like returns the items f in a new sequence of the same kind as model.
func (c *stager) like(node syntax.Node, model *sequence, f form) value {
	if model.kind == kindRange || model.kind == kindMixed {
		return &sequence{kind: kindMixed, form: f}
	}
	return c.newSequence(node, model.kind, f)
}

// optional returns an integer, or nil if it is left out or None.
func (c *stager) optional(e syntax.Expr) *ir.Expr {
	if e == nil {
		return nil
	}
	v := c.eval(e)
	if v == value(none) {
		return nil
	}
	return c.let(c.asInt(v))
}

// clamp returns a bound of a slice of n items, between least and most.
func (c *stager) clamp(i, missing, least, most, n *ir.Expr) *ir.Expr {
	if i == nil {
		return missing
	}
	return c.let(ir.Choose(i.Less(zero), i.Plus(n).Max(least), i.Min(most)).Within(least.Low, most.High))
}
