package compile

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// A builder is a run of statements that only adds to a new list or set, as in
//
//	out = []
//	for k in range(n):      ← the builder
//	    out.append(n - k)
//	return out
//
// It becomes a lazy sequence, with each addition as a yield.
type builder struct {
	list       *syntax.Ident // where the variable is first bound
	statements []syntax.Stmt

	// What they do (tails.go):
	adds, addsNew bool  // any item; one that the list lacks
	looks         bool  // at its tail
	back          int64 // at so many items of that
	revises       bool  // its last item

	// While it is staged:
	kind  kind
	final bool
	yield func(value)
}

// findBuilder returns the builder that begins at suite[start], if there is one.
func findBuilder(suite []syntax.Stmt, start int, mayRevise bool) *builder {
	if _, returns := suite[len(suite)-1].(*syntax.ReturnStmt); !returns || start == 0 {
		return nil
	}
	tried := map[*syntax.Ident]bool{}
	for _, id := range locals(suite[start]) {
		b := &builder{list: bindingOf(id)}
		if tried[b.list] || id.Binding.(*resolve.Binding).Scope != resolve.Local {
			continue
		}
		tried[b.list] = true
		if !b.isNewAfter(suite[:start]) {
			continue
		}
		end := len(suite) - 1
		for end > start && !b.addedToBy(suite[end-1]) {
			end--
		}
		b.statements = suite[start:end]
		if end > start && b.standsAlone(suite[end:]) && b.onlyAdds(b.statements, b.isReturnedBy(suite[end]), false) &&
			!(b.addsNew && (b.adds || b.looks)) && (mayRevise || !b.revises) {
			return b
		}
	}
	return nil
}

func (b *builder) is(e syntax.Expr) bool {
	id, ok := e.(*syntax.Ident)
	return ok && bindingOf(id) == b.list
}

func (b *builder) isIn(node syntax.Node) bool {
	return slices.ContainsFunc(locals(node), func(id *syntax.Ident) bool { return b.is(id) })
}

func (b *builder) isReturnedBy(s syntax.Stmt) bool {
	r, ok := s.(*syntax.ReturnStmt)
	return ok && b.is(r.Result)
}

// addition returns what s adds to the list, and how: the name of a method, "+=" or "+". It returns nil for any other s.
func (b *builder) addition(s syntax.Node) (added syntax.Expr, how string) {
	switch s := s.(type) {
	case *syntax.AssignStmt:
		switch sum, ok := s.RHS.(*syntax.BinaryExpr); {
		case !b.is(s.LHS):
		case s.Op == syntax.PLUS_EQ:
			return s.RHS, "+="
		case s.Op == syntax.EQ && ok && sum.Op == syntax.PLUS && b.is(sum.X):
			return sum.Y, "+"
		}
	case *syntax.ExprStmt:
		if call, ok := s.X.(*syntax.CallExpr); ok && len(call.Args) == 1 && isPositional(call.Args[0]) {
			if dot, ok := call.Fn.(*syntax.DotExpr); ok && b.is(dot.X) && additions[dot.Name.Name] != 0 {
				return call.Args[0], dot.Name.Name
			}
		}
	}
	return nil, ""
}

// additions gives the kind of sequence to which each way of adding applies.
var additions = map[string]kind{
	"append": kindList, "extend": kindList, "+=": kindList, "+": kindList, "add": kindSet, "update": kindSet,
}

func (b *builder) addedToBy(s syntax.Stmt) (adds bool) {
	syntax.Walk(s, func(node syntax.Node) bool {
		added, _ := b.addition(node)
		adds = adds || added != nil
		return !adds
	})
	return adds
}

// isNewAfter reports whether the last of the statements to name the list makes it, so that nothing else refers to it.
func (b *builder) isNewAfter(before []syntax.Stmt) bool {
	for _, s := range slices.Backward(before) {
		if !b.isIn(s) {
			continue
		}
		assignment, ok := s.(*syntax.AssignStmt)
		return ok && assignment.Op == syntax.EQ && b.is(assignment.LHS) && makesList(assignment.RHS)
	}
	return false
}

func makesList(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.ParenExpr:
		return makesList(e.X)
	case *syntax.CondExpr:
		return makesList(e.True) && makesList(e.False)
	case *syntax.ListExpr, *syntax.Comprehension:
		return true
	case *syntax.BinaryExpr:
		return e.Op == syntax.PLUS
	case *syntax.CallExpr:
		return isCallOf(e, "list") || isCallOf(e, "set")
	}
	return false
}

// standsAlone reports whether the statements after the builder use no variable that it assigns, but for the list.
func (b *builder) standsAlone(after []syntax.Stmt) bool {
	assigned := map[*syntax.Ident]bool{}
	for _, s := range b.statements {
		syntax.Walk(s, func(node syntax.Node) bool {
			for _, id := range assignedBy(node) {
				assigned[bindingOf(id)] = !b.is(id)
			}
			return true
		})
	}
	return !slices.ContainsFunc(after, func(s syntax.Stmt) bool {
		return slices.ContainsFunc(locals(s), func(id *syntax.Ident) bool { return assigned[bindingOf(id)] })
	})
}

// assignedBy returns the variables that a statement assigns, and perhaps some more.
func assignedBy(node syntax.Node) []*syntax.Ident {
	switch s := node.(type) {
	case *syntax.AssignStmt:
		if _, isItem := s.LHS.(*syntax.IndexExpr); !isItem {
			return locals(s.LHS)
		}
	case *syntax.ForStmt:
		return locals(s.Vars)
	case *syntax.DefStmt:
		return locals(s.Name)
	}
	return nil
}

// onlyAdds reports whether suite does nothing to the list but add to it and read its tail, and is left only at its
// end or, with mayReturn, by returning the list.
func (b *builder) onlyAdds(suite []syntax.Stmt, mayReturn, inLoop bool) bool {
	return !slices.ContainsFunc(suite, func(s syntax.Stmt) bool {
		switch s := s.(type) {
		case *syntax.IfStmt:
			if before, ok := b.addsIfNew(s); ok {
				b.addsNew = true
				return before != nil && b.isIn(before)
			}
			return b.testNeedsList(s.Cond) ||
				!b.onlyAdds(s.True, mayReturn, inLoop) || !b.onlyAdds(s.False, mayReturn, inLoop)
		case *syntax.ForStmt:
			return b.isIn(s.Vars) || b.needsList(s.X) || !b.onlyAdds(s.Body, mayReturn, true)
		case *syntax.WhileStmt:
			return b.testNeedsList(s.Cond) || !b.onlyAdds(s.Body, mayReturn, true)
		case *syntax.ReturnStmt:
			return !mayReturn || !b.isReturnedBy(s)
		case *syntax.BranchStmt:
			return !inLoop && s.Token != syntax.PASS
		}
		if added, _ := b.addition(s); added != nil {
			b.adds = true
			return b.needsList(added)
		}
		return b.needsList(s)
	})
}

// build stages b as a lazy sequence, and reports false if its variable turns out not to suit that.
func (c *stager) build(b *builder) bool {
	first, ok := c.read(b.list).(*sequence)
	if !ok || first.kind != kindList && (first.kind != kindSet || b.looks) {
		return false
	} else if few, ok := first.form.(fixed); b.addsNew && (!ok || len(few) > 1 || c.mutates) {
		return false // it may begin with repeats, or its items may change after they were compared
	}
	outer, before := c.scope.frame, c.settled(first)
	var seen []*syntax.Ident
	variables := map[*syntax.Ident]variable{}
	for _, s := range b.statements {
		for _, id := range locals(s) {
			name := bindingOf(id)
			if old := outer.variables[name]; !b.is(id) && c.inScope(old) && variables[name].value == nil {
				seen = append(seen, name)
				variables[name] = variable{value: c.read(id), captured: old.captured}
			}
		}
	}
	node := b.statements[0]
	l := &lazy{repeats: first.kind == kindSet || b.addsNew, costly: isCostly(b.statements...)}
	l.produce = func(final bool, yield func(value)) {
		at := outer.site.child(node)
		var kept *tail
		handOn := yield
		if b.looks {
			kept, final = c.newTail(at.child("tail"), b.back), false
			yield = func(item value) {
				if item = c.pin(item); b.revises {
					kept.handOnLast(c, handOn)
				}
				if kept.add(c, item); !b.revises {
					handOn(item)
				}
			}
		}
		c.walk(before, final, yield)
		c.inFrame(newFrame(outer.closure, at, outer), func() {
			c.scope.frame.builder = &builder{list: b.list, kind: first.kind, final: final, yield: yield}
			c.body(b.statements, func() {
				if kept != nil {
					c.scope.frame.variables[b.list] = &variable{tail: kept, scope: c.scope}
				}
				for _, id := range seen {
					c.declare(id, variables[id].value).captured = variables[id].captured
				}
			})
		})
		if b.revises && !c.block.ended {
			kept.handOnLast(c, handOn)
		}
	}
	c.assignName(b.list, node, c.newSequence(node, first.kind, l))
	return true
}

// addToBuilder stages s if it adds to the list that is being built, and reports whether it does.
func (c *stager) addToBuilder(s syntax.Stmt) bool {
	b := c.scope.frame.builder
	if b == nil {
		return false
	}
	if test, isIf := s.(*syntax.IfStmt); isIf {
		before, ok := b.addsIfNew(test)
		if ok && before != nil {
			c.provided(before, func() { c.addToBuilder(test.True[0]) })
		} else if ok {
			c.addToBuilder(test.True[0])
		}
		return ok
	}
	added, how := b.addition(s)
	switch {
	case added == nil:
		return false
	case additions[how] != b.kind:
		c.mistake()
	case how == "append" || how == "add":
		c.flow(added, b.yield)
	default:
		c.flow(added, func(items value) {
			if how == "+" && c.asSequence(items).kind != kindList {
				c.mistake()
			}
			c.walk(c.iterable(items), b.final, b.yield)
		})
	}
	return true
}
