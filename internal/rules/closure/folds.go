package closure

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A sink takes the items of a list that is never built.
type sink struct {
	take  func(item expr) stmt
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
		return to.take(c.expr(item))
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
	fill := c.eachItem(e, sink{take: func(item expr) stmt {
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

// inline compiles the calls of built-ins that need no list of arguments, or no list at all. It gives nil for others.
func (c *compiler) inline(call *syntax.CallExpr) expr {
	m, line := c.m, int(call.Lparen.Line)
	switch name, args := plainCall(call); {
	case len(args) == 1 && isList(args[0]):
		return c.fold(name, args[0], line)
	case len(args) == 1 && name == "len":
		x := c.operand(args[0])
		return func(f frame) value {
			v := x.get(f)
			if n := v.length(); n >= 0 {
				return integer(n)
			}
			return m.at(line).slow("len(x)", v)
		}
	case len(args) == 1 && name == "abs":
		x := c.operand(args[0])
		return func(f frame) value {
			v := x.get(f)
			if size := max(v.n, -v.n); v.isInt() && size >= 0 {
				return integer(size)
			}
			return m.at(line).slow("abs(x)", v)
		}
	case len(args) == 2 && extremes[name] != 0:
		x, y, wanted := c.operand(args[0]), c.operand(args[1]), extremes[name]
		return func(f frame) value {
			a, b := x.get(f), y.get(f)
			if m.beats(b, a, wanted, line) {
				return b
			}
			return a
		}
	}
	return nil
}

var extremes = map[string]order{"min": less, "max": greater}

// beats reports whether x takes the place of the best so far, in min or max.
func (m *Machine) beats(x, best value, wanted order, line int) bool {
	if x.isInt() && best.isInt() {
		return orderOf(x.n, best.n) == wanted
	}
	if o := m.at(line).compare(x, best, true, starlark.CompareLimit); o != unsure {
		return o == wanted
	}
	if wanted == less {
		return m.slow("min(y, x) != y", x, best).truth()
	}
	return m.slow("max(y, x) != y", x, best).truth()
}

// fold compiles a built-in of a list that is never built, or returns nil.
func (c *compiler) fold(name string, list syntax.Expr, line int) expr {
	m, slot := c.m, c.temporaries(2)
	birth := slot + 1 // of the result, as if it were a container
	to, first := sink{}, integer(0)
	switch name {
	case "len":
		to.take = func(item expr) stmt {
			return func(f frame) flow {
				item(f)
				f.at(slot).n++
				return onward
			}
		}
	case "sum", "xor":
		to.take = func(item expr) stmt {
			return func(f frame) flow {
				v, total := item(f), f.at(slot)
				*total = m.accumulate(name, *total, v, line)
				return onward
			}
		}
	case "min", "max":
		wanted := extremes[name]
		first, to.take = unbound, func(item expr) stmt {
			return func(f frame) flow {
				if v, best := item(f), f.at(slot); best.missing() || m.beats(v, *best, wanted, line) {
					*best = v
					m.touch(f.at(birth).n)
				}
				return onward
			}
		}
	case "any", "all":
		decides, ended := name == "any", onward
		if c.purity.isPure(list) {
			to.stops, ended = true, returned
		}
		first, to.take = boolean(!decides), func(item expr) stmt {
			return func(f frame) flow {
				if item(f).truth() != decides {
					return onward
				}
				*f.at(slot) = boolean(decides)
				return ended
			}
		}
	default:
		return nil
	}
	fill := c.eachItem(list, to)
	return func(f frame) value {
		*f.at(slot), *f.at(birth) = first, integer(m.clock)
		fill(f)
		if f.at(slot).missing() {
			m.at(line).slow(name+"([])", none)
		}
		return *f.at(slot)
	}
}

// accumulate is a step of sum or xor from 0, whose total is always a number.
func (m *Machine) accumulate(name string, total, v value, line int) value {
	op := syntax.PLUS
	if name == "xor" {
		op = syntax.CIRCUMFLEX
	}
	if n, fits := onWords(op, total.n, v.n); fits && total.isInt() && v.isInt() {
		return integer(n)
	}
	return m.calculate(operator{token: op, line: line}, total, v)
}
