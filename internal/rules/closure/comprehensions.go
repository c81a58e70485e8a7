package closure

import (
	"go.starlark.net/syntax"
)

// A sink takes the items of a list that is never built.
type sink struct {
	take  func(item syntax.Expr) stmt
	stops bool // its code may end in returned, for no more items
}

// isList reports whether eachItem can take e apart.
func isList(e syntax.Expr) bool {
	switch e := unparen(e).(type) {
	case *syntax.ListExpr:
		return true
	case *syntax.Comprehension:
		return !e.Curly
	case *syntax.CondExpr:
		return isList(e.True) && isList(e.False)
	case *syntax.BinaryExpr:
		return e.Op == syntax.PLUS && isList(e.X) && isList(e.Y)
	}
	return false
}

// eachItem compiles a list to code that hands its items to a sink.
func (c *compiler) eachItem(e syntax.Expr, to sink) stmt {
	take := func(item syntax.Expr) stmt {
		c.ticks++
		return to.take(item)
	}
	switch e := unparen(e).(type) {
	case *syntax.ListExpr:
		steps := make([]stmt, len(e.List))
		for i, item := range e.List {
			steps[i] = take(item)
		}
		return inOrder(steps...)
	case *syntax.CondExpr:
		return c.branch(e.Cond, func() stmt { return c.eachItem(e.True, to) }, func() stmt { return c.eachItem(e.False, to) })
	case *syntax.BinaryExpr:
		return inOrder(c.eachItem(e.X, to), c.eachItem(e.Y, to))
	}
	comprehension := unparen(e).(*syntax.Comprehension)
	return c.clauses(comprehension.Clauses, !to.stops, func() stmt { return take(comprehension.Body) })
}

func (c *compiler) clauses(clauses []syntax.Node, whole bool, body func() stmt) stmt {
	if len(clauses) == 0 {
		return body()
	}
	rest := func() stmt { return c.clauses(clauses[1:], whole, body) }
	if clause, ok := clauses[0].(*syntax.ForClause); ok {
		return c.loop(&loop{line: lineOf(clause), swept: true, whole: whole}, clause.Vars, clause.X, rest)
	}
	holds := c.test(clauses[0].(*syntax.IfClause).Cond)
	then, _ := arms(c, rest, func() stmt { return nil })
	return func(f frame) flow {
		if holds(f) {
			return then(f)
		}
		return onward
	}
}

func (c *compiler) comprehension(e *syntax.Comprehension) expr {
	m, slot := c.m, c.temporaries(1)
	c.ticks += 2
	if e.Curly {
		pair := e.Body.(*syntax.DictEntry)
		fill := c.clauses(e.Clauses, true, func() stmt {
			key, item, line := c.expr(pair.Key), c.expr(pair.Value), int(pair.Colon.Line)
			return func(f frame) flow {
				m.setIndex(*f.at(slot), key(f), item(f), line)
				return onward
			}
		})
		return folded(slot, func() value { return m.newDict(kindDict) }, fill)
	}
	fill := c.eachItem(e, sink{take: func(e syntax.Expr) stmt {
		item := c.expr(e)
		return func(f frame) flow {
			v, l := item(f), f.at(slot).list()
			if !v.isScalar() {
				m.touch(l.born)
			}
			m.push(l, v)
			return onward
		}
	}})
	return folded(slot, func() value { return m.newList(m.newItems(8)[:0]) }, fill)
}

// folded returns the code that begins a slot, runs fill, and gives what the slot then holds.
func folded(slot int, first func() value, fill stmt) expr {
	return func(f frame) value {
		*f.at(slot) = first()
		fill(f)
		return *f.at(slot)
	}
}
