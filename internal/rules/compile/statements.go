package compile

import (
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// body stages the statements of the current frame, after begin has declared its variables.
func (c *stager) body(suite []syntax.Stmt, begin func()) {
	frame := c.scope.frame
	c.labelled(func(end *label) {
		frame.end = end
		c.inSuite(nil, func() {
			begin()
			c.suite(suite)
		})
		if frame.result != nil && !c.block.ended {
			frame.result(none)
		}
	})
}

func (c *stager) suite(suite []syntax.Stmt) {
	for i := 0; i < len(suite) && !c.block.ended; i++ {
		c.moveTo(startOf(suite[i]))
		if b := findBuilder(suite, i, c.mode == sweeping); b != nil && c.build(b) {
			i += len(b.statements) - 1
		} else if !c.addToBuilder(suite[i]) {
			c.statement(suite[i])
		}
	}
}

func startOf(stmt syntax.Stmt) syntax.Position {
	if s, ok := stmt.(*syntax.IfStmt); ok {
		return s.If // its span would take a walk through all its elifs
	}
	return syntax.Start(stmt)
}

func (c *stager) statement(stmt syntax.Stmt) {
	switch s := stmt.(type) {
	case *syntax.ExprStmt:
		c.flow(s.X, func(value) {})
	case *syntax.AssignStmt:
		if s.Op != syntax.EQ {
			c.update(s)
			return
		}
		c.assign(s.LHS, c.eval(s.RHS))
		if id, ok := s.LHS.(*syntax.Ident); ok && makesList(s.RHS) {
			c.beginDraft(c.scope.frame.variables[bindingOf(id)])
		}
	case *syntax.DefStmt:
		c.assign(s.Name, c.newClosure(s.Function.(*resolve.Function), s.Name))
	case *syntax.IfStmt:
		then := func() { c.inSuite(&s.True, func() { c.suite(s.True) }) }
		if s.False == nil {
			c.provided(s.Cond, then)
		} else {
			c.branch(c.condition(s.Cond), then, func() { c.inSuite(&s.False, func() { c.suite(s.False) }) })
		}
	case *syntax.ForStmt:
		c.loopOver(s.X, func(items form) {
			c.labelled(func(done *label) {
				c.each(items, c.here(func(item value) {
					c.loopBody(s, s.Body, done, func() { c.assign(s.Vars, item) })
				}))
			})
		})
	case *syntax.WhileStmt:
		c.forever(func(done *label) {
			c.loopBody(s, s.Body, done, func() { c.jumpUnless(s.Cond, done) })
		})
	case *syntax.BranchStmt:
		if s.Token == syntax.BREAK {
			c.jump(c.scope.done)
		} else if s.Token == syntax.CONTINUE {
			c.jump(c.scope.next)
		}
	case *syntax.ReturnStmt:
		c.returnFrom(c.scope.frame, s.Result)
	}
}

// loopOver hands a loop the items of e. Where a table has room for it, a helper that returns in several places gets a
// loop at each, so that its lists need not be built.
func (c *stager) loopOver(e syntax.Expr, loop func(items form)) {
	if _, isCall := e.(*syntax.CallExpr); isCall && c.mode == sweeping && c.unrolled > 1 {
		c.flow(e, func(v value) { loop(c.iterable(v)) })
	} else {
		loop(c.iterable(c.eval(e)))
	}
}

func (c *stager) loopBody(loop syntax.Stmt, suite []syntax.Stmt, done *label, begin func()) {
	c.labelled(func(next *label) {
		c.inSuite(loop, func() {
			c.scope.next, c.scope.done = next, done
			begin()
			c.suite(suite)
		})
	})
}

func (c *stager) returnFrom(frame *frame, result syntax.Expr) {
	switch {
	case frame.builder != nil: // it has yielded its result already
	case result == nil:
		frame.result(none)
	default:
		c.flow(result, frame.result)
	}
	c.jump(frame.end)
}

func (c *stager) assign(target syntax.Expr, v value) {
	switch t := target.(type) {
	case *syntax.Ident:
		c.assignName(t, t, v)
	case *syntax.ParenExpr:
		c.assign(t.X, v)
	case *syntax.TupleExpr:
		c.assignAll(t.List, v)
	case *syntax.ListExpr:
		c.assignAll(t.List, v)
	case *syntax.IndexExpr:
		c.assignItem(t.X, c.container(t.X), c.eval(t.Y), v)
	default:
		c.mistake()
	}
}

func (c *stager) assignAll(targets []syntax.Expr, v value) {
	for i, item := range c.exactly(c.iterable(v), len(targets)) {
		c.assign(targets[i], item)
	}
}

// update stages an assignment such as x += 1.
func (c *stager) update(s *syntax.AssignStmt) {
	updated := func(old value) value {
		operand := c.eval(s.RHS)
		if list, ok := old.(*sequence); ok && s.Op == syntax.PLUS_EQ && list.kind == kindList {
			c.extend(list, operand)
			return list
		} else if ok && list.kind == kindSet && s.Op != syntax.PLUS_EQ {
			return c.updateSet(list, s.Op, operand)
		}
		return c.binary(s, s.Op-syntax.PLUS_EQ+syntax.PLUS, old, operand)
	}
	if item, ok := s.LHS.(*syntax.IndexExpr); ok {
		container, key := c.container(item.X), c.pin(c.eval(item.Y))
		c.assignItem(item.X, container, key, updated(c.index(container, key)))
	} else if name, ok := s.LHS.(*syntax.Ident); ok {
		c.assign(name, updated(c.read(name)))
	} else {
		c.unsupported("this assignment")
	}
}
