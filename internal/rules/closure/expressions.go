package closure

import (
	"math/big"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

func (c *compiler) expr(e syntax.Expr) expr {
	defer c.freeFrom(c.inUse)
	c.ticks++
	return c.observed(c.unobserved(unparen(e)))
}

func (c *compiler) observed(e expr) expr {
	m := c.m
	if !m.options.Measure {
		return e
	}
	return func(f frame) value { return m.observe(e(f)) }
}

func (c *compiler) unobserved(e syntax.Expr) expr {
	m := c.m
	switch e := e.(type) {
	case *syntax.Literal:
		return constant(literal(e))
	case *syntax.Ident:
		return c.variable(e)
	case *syntax.UnaryExpr:
		return c.unary(e)
	case *syntax.BinaryExpr:
		return c.binary(e)
	case *syntax.CondExpr:
		holds := c.test(e.Cond)
		yes, no := arms(c, func() expr { return c.expr(e.True) }, func() expr { return c.expr(e.False) })
		return either(holds, yes, no)
	case *syntax.TupleExpr:
		items := c.items(e.List)
		return func(f frame) value { return tuple(items(f)) }
	case *syntax.ListExpr:
		c.ticks += 2
		items := c.items(e.List)
		return func(f frame) value { return m.newList(items(f)) }
	case *syntax.DictExpr:
		return c.dictionary(e)
	case *syntax.Comprehension:
		return c.comprehension(e)
	case *syntax.IndexExpr:
		return c.index(e)
	case *syntax.SliceExpr:
		return c.slice(e)
	case *syntax.CallExpr:
		return c.call(e)
	case *syntax.LambdaExpr:
		return c.function(e.Function.(*resolve.Function))
	}
	return c.attribute(e.(*syntax.DotExpr))
}

func either[T any](holds test, yes, no func(frame) T) func(frame) T {
	return func(f frame) T {
		if holds(f) {
			return yes(f)
		}
		return no(f)
	}
}

func constant(v value) expr { return func(frame) value { return v } }

func literal(e *syntax.Literal) value {
	var foreign starlark.Value
	switch v := e.Value.(type) {
	case int64:
		return integer(v)
	case *big.Int:
		return fromBig(v)
	case float64:
		foreign = starlark.Float(v)
	case string:
		if e.Token == syntax.STRING {
			return text(v)
		}
		foreign = starlark.Bytes(v)
	}
	return boxed(kindForeign, &foreign)
}

// smallLiteral returns the integer that e spells, if it has 32 bits.
func smallLiteral(e syntax.Expr) (int64, bool) {
	if e, ok := unparen(e).(*syntax.Literal); ok {
		n, isInt := e.Value.(int64)
		return n, isInt && n < 1<<31
	}
	return 0, false
}

// A reading is a place where a variable that may be unassigned is read.
type reading struct {
	m      *Machine
	id     *syntax.Ident
	slot   int
	global *value
}

func (r *reading) check(v value) value {
	if v.missing() {
		r.refuse()
	}
	return v
}

func (r *reading) refuse() {
	scope := map[bool]string{false: "local", true: "global"}[r.global != nil]
	r.m.at(lineOf(r.id)).failf("%s variable %s referenced before assignment", scope, r.id.Name)
}

func (c *compiler) variable(id *syntax.Ident) expr {
	binding := bindingOf(id)
	r := &reading{m: c.m, id: id, slot: c.slotOf(binding)}
	switch binding.Scope {
	case resolve.Global:
		r.global = &c.m.globals[r.slot].value
		return func(frame) value { return r.check(*r.global) }
	case resolve.Cell, resolve.Free:
		return func(f frame) value { return r.check(f.at(r.slot).cell().value) }
	case resolve.Local:
		if c.assigned>>r.slot&1 == 0 && r.slot >= c.parameters && !slices.Contains(c.doubted, r.slot) {
			c.doubted = append(c.doubted, r.slot)
		}
		return func(f frame) value { return r.check(*f.at(r.slot)) }
	}
	return constant(c.m.predeclared(id.Name))
}

func (c *compiler) items(list []syntax.Expr) func(frame) []value {
	m, sources := c.m, c.operands(list)
	c.ticks += 1 + len(list)/2
	return func(f frame) []value {
		items := m.newItems(len(sources))
		for i := range sources {
			items[i] = sources[i].get(f)
		}
		return items
	}
}

func (c *compiler) dictionary(e *syntax.DictExpr) expr {
	m := c.m
	var keys, values []expr
	for _, item := range e.List {
		pair := item.(*syntax.DictEntry)
		keys, values = append(keys, c.expr(pair.Key)), append(values, c.expr(pair.Value))
	}
	return func(f frame) value {
		d := m.newDict(kindDict)
		for i := range keys {
			key, line := keys[i](f), lineOf(e.List[i])
			m.setIndex(d, key, values[i](f), line)
			if d.length() <= i {
				m.at(line).failf("duplicate key: %v", m.toHost(key))
			}
		}
		return d
	}
}

func (c *compiler) unary(e *syntax.UnaryExpr) expr {
	if e.Op == syntax.NOT {
		return truthOf(c.test(e))
	}
	if n, ok := smallLiteral(e.X); ok && e.Op == syntax.MINUS {
		return constant(integer(-n))
	}
	m, x, line := c.m, c.operand(e.X), lineOf(e)
	return func(f frame) value {
		v := x.get(f)
		switch {
		case e.Op == syntax.MINUS && v.isInt() && v.n != -v.n:
			return integer(-v.n)
		case e.Op == syntax.MINUS && v.isNumber():
			return m.calculate(operator{token: syntax.MINUS, line: line}, integer(0), v)
		case e.Op == syntax.TILDE && v.isInt():
			return integer(^v.n)
		}
		return m.at(line).slow(e.Op.String()+"x", v)
	}
}

func (c *compiler) binary(e *syntax.BinaryExpr) expr {
	switch {
	case e.Op == syntax.AND || e.Op == syntax.OR:
		x, y, decides := c.expr(e.X), c.expr(e.Y), e.Op == syntax.OR
		return func(f frame) value {
			if v := x(f); v.truth() == decides {
				return v
			}
			return y(f)
		}
	case isComparison(e.Op):
		return truthOf(c.test(e))
	}
	op := operator{token: e.Op, line: int(e.OpPos.Line)}
	if product, ok := unparen(e.X).(*syntax.BinaryExpr); ok && product.Op == syntax.STAR && e.Op == syntax.PERCENT {
		return c.arithmetic(op, operand{eval: c.unobserved(product)}, e.Y)
	}
	return c.arithmetic(op, c.operand(e.X), e.Y)
}

func truthOf(holds test) expr { return func(f frame) value { return boolean(holds(f)) } }

// test compiles an expression of which only the truth is wanted.
func (c *compiler) test(e syntax.Expr) test {
	c.ticks++
	switch e := unparen(e).(type) {
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			holds := c.test(e.X)
			return func(f frame) bool { return !holds(f) }
		}
	case *syntax.BinaryExpr:
		switch {
		case e.Op == syntax.AND:
			x, y := c.test(e.X), c.test(e.Y)
			return func(f frame) bool { return x(f) && y(f) }
		case e.Op == syntax.OR:
			x, y := c.test(e.X), c.test(e.Y)
			return func(f frame) bool { return x(f) || y(f) }
		case isComparison(e.Op):
			return c.comparison(e)
		}
	}
	x := c.operand(e)
	return func(f frame) bool { return x.get(f).truth() }
}
