package closure

import (
	"errors"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/dialect"
)

func (c *compiler) block(stmts []syntax.Stmt) stmt {
	steps := make([]stmt, len(stmts))
	for i, s := range stmts {
		steps[i] = c.statement(s)
	}
	return inOrder(steps...)
}

func inOrder(steps ...stmt) stmt {
	if len(steps) == 1 {
		return steps[0]
	}
	return func(f frame) flow {
		for _, step := range steps {
			if ended := step(f); ended != onward {
				return ended
			}
		}
		return onward
	}
}

func (c *compiler) statement(s syntax.Stmt) stmt {
	defer c.freeFrom(c.inUse)
	m := c.m
	c.ticks++
	switch s := s.(type) {
	case *syntax.ExprStmt:
		return discard(c.expr(s.X))
	case *syntax.AssignStmt:
		if s.Op != syntax.EQ {
			return c.update(s)
		}
		return c.assignment(s.LHS, s.RHS, int(s.OpPos.Line))
	case *syntax.DefStmt:
		return c.store(s.Name, c.function(s.Function.(*resolve.Function)), lineOf(s))
	case *syntax.IfStmt:
		return c.branch(s.Cond, func() stmt { return c.block(s.True) }, func() stmt { return c.block(s.False) })
	case *syntax.ForStmt:
		whole := enumerates(s.X) && !mayLeave(s.Body, true)
		return c.loop(&loop{line: lineOf(s), whole: whole}, s.Vars, s.X, func() stmt { return c.block(s.Body) })
	case *syntax.WhileStmt:
		return c.while(s)
	case *syntax.ReturnStmt:
		return c.returning(s.Result)
	case *syntax.BranchStmt:
		ended := map[syntax.Token]flow{syntax.BREAK: broke, syntax.CONTINUE: continued, syntax.PASS: onward}[s.Token]
		return func(frame) flow { return ended }
	}
	return func(frame) flow {
		m.at(lineOf(s)).fail(errors.New("load not implemented"))
		return onward
	}
}

// mayLeave reports whether a block has a return, or if breaks count, one of those.
func mayLeave(block []syntax.Stmt, breaks bool) bool {
	return slices.ContainsFunc(block, func(s syntax.Stmt) bool {
		switch s := s.(type) {
		case *syntax.BranchStmt:
			return breaks && s.Token == syntax.BREAK
		case *syntax.IfStmt:
			return mayLeave(s.True, breaks) || mayLeave(s.False, breaks)
		case *syntax.ForStmt:
			return mayLeave(s.Body, false)
		case *syntax.WhileStmt:
			return mayLeave(s.Body, false)
		}
		_, returns := s.(*syntax.ReturnStmt)
		return returns
	})
}

func discard(e expr) stmt {
	return func(f frame) flow {
		e(f)
		return onward
	}
}

// arms compiles two alternatives, and prices them at their mean.
func arms[T any](c *compiler, first, second func() T) (T, T) {
	before := c.assigned
	yes, yesTicks := priced(c, first)
	after := c.assigned
	c.assigned = before
	no, noTicks := priced(c, second)
	c.assigned &= after
	c.ticks += (yesTicks + noTicks - 1) / 2
	return yes, no
}

func (c *compiler) branch(cond syntax.Expr, then, otherwise func() stmt) stmt {
	holds := c.test(cond)
	yes, no := arms(c, then, otherwise)
	return either(holds, yes, no)
}

func (c *compiler) while(s *syntax.WhileStmt) stmt {
	m, before, line := c.m, c.assigned, lineOf(s)
	holds, testTicks := priced(c, func() test { return c.test(s.Cond) })
	body, bodyTicks := priced(c, func() stmt { return c.block(s.Body) })
	c.assigned = before
	return func(f frame) flow {
		for m.line = line; holds(f); {
			m.spend(testTicks + bodyTicks)
			if ended := body(f); ended >= broke {
				return afterLoop(ended)
			}
		}
		return onward
	}
}

func afterLoop(ended flow) flow {
	if ended == returned {
		return returned
	}
	return onward
}

func (c *compiler) returning(e syntax.Expr) stmt {
	slot, result := c.result, func(frame) value { return none }
	if c.yields != nil && isList(e) {
		items := c.eachItem(e, sink{take: func(move syntax.Expr) stmt { return c.yields(c.expr(move)) }, stops: true})
		result = func(f frame) value {
			items(f)
			return small(kindTuple, 0)
		}
	} else if e != nil {
		result = c.expr(e)
	}
	return func(f frame) flow {
		*f.at(slot) = result(f)
		return returned
	}
}

// A target takes the value of an assignment. It needs no call if it is a plain variable.
type target struct {
	assign func(f frame, v value)
	slot   int
}

func (t *target) set(f frame, v value) {
	if t.assign != nil {
		t.assign(f, v)
		return
	}
	*f.at(t.slot) = v
}

func (c *compiler) assignment(left, right syntax.Expr, line int) stmt {
	names, items := dialect.Unpacked(left), dialect.Unpacked(right)
	if len(names) == 0 || len(names) != len(items) {
		return c.store(left, c.expr(right), line)
	}
	first := c.temporaries(len(items)) // in place of the tuple
	sources, targets := c.operands(items), c.targets(names, line)
	return func(f frame) flow {
		evaluate(f, sources, frame{f.at(first)})
		for i := range targets {
			targets[i].set(f, *f.at(first + i))
		}
		return onward
	}
}

func (c *compiler) store(left syntax.Expr, source expr, line int) stmt {
	t := c.target(left, line)
	if slot := t.slot; t.assign == nil {
		return func(f frame) flow {
			*f.at(slot) = source(f)
			return onward
		}
	}
	return func(f frame) flow {
		t.set(f, source(f))
		return onward
	}
}

func (c *compiler) targets(list []syntax.Expr, line int) []target {
	targets := make([]target, len(list))
	for i, e := range list {
		targets[i] = c.target(e, line)
	}
	return targets
}

func (c *compiler) target(e syntax.Expr, line int) target {
	m := c.m
	switch e := unparen(e).(type) {
	case *syntax.Ident:
		return c.variableTarget(e)
	case *syntax.IndexExpr:
		c.ticks += 2
		x, i, line := c.operand(e.X), c.operand(e.Y), int(e.Lbrack.Line)
		return target{assign: func(f frame, v value) { m.setIndex(x.get(f), i.get(f), v, line) }}
	case *syntax.DotExpr:
		x := c.expr(e.X)
		return target{assign: func(f frame, v value) { m.at(line).slowChange("x."+e.Name.Name+" = y", x(f), v) }}
	}
	targets := c.targets(dialect.Unpacked(e), line)
	c.ticks += len(targets)
	return target{assign: func(f frame, v value) {
		if !v.is(kindTuple) || v.size() != len(targets) {
			v = m.at(line).unpack(v, len(targets))
		}
		for i, item := range v.tuple() {
			targets[i].set(f, item)
		}
	}}
}

// unpack returns a tuple of the n items of v.
func (m *Machine) unpack(v value, n int) value {
	if v.length() < 0 || v.length() == n {
		if items, ok := m.itemsOf(v); ok && len(items) == n {
			return m.newTuple(items...)
		}
	}
	m.slowChange("["+strings.Repeat("y, ", n)+"] = x", v)
	return m.slow("tuple(x)", v)
}

func (c *compiler) variableTarget(id *syntax.Ident) target {
	m, binding, line := c.m, bindingOf(id), lineOf(id)
	slot := binding.Index
	switch binding.Scope {
	case resolve.Global:
		c.ticks++
		g := &m.globals[slot]
		return target{assign: func(_ frame, v value) { m.assignGlobal(g, v, line) }}
	case resolve.Cell:
		return target{assign: func(f frame, v value) {
			shared := f.at(slot).cell()
			shared.value = v
			m.touch(shared.born)
		}}
	}
	c.assigned |= 1 << slot
	return target{slot: slot}
}

// update compiles an assignment such as x += y.
func (c *compiler) update(s *syntax.AssignStmt) stmt {
	m, line := c.m, int(s.OpPos.Line)
	op := operator{token: s.Op - syntax.PLUS_EQ + syntax.PLUS, line: line, inPlace: true}
	item, isItem := unparen(s.LHS).(*syntax.IndexExpr)
	if !isItem {
		return c.store(s.LHS, c.observed(c.arithmetic(op, c.operand(s.LHS), s.RHS)), line)
	}
	c.ticks += 3
	old := c.temporaries(1)
	container, index, indexLine := c.operand(item.X), c.operand(item.Y), int(item.Lbrack.Line)
	updated := c.observed(c.arithmetic(op, operand{slot: old}, s.RHS))
	return func(f frame) flow {
		x, i := container.get(f), index.get(f)
		*f.at(old) = m.index(x, i, indexLine)
		m.setIndex(x, i, updated(f), indexLine)
		return onward
	}
}
