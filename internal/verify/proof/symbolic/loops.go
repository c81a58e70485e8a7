package symbolic

import (
	"slices"

	"go.starlark.net/syntax"
)

// A loop is run once for all the turns that an item stands for. That is exact if no turn sees what another did:
// variables that it assigns are unset before each turn and after, and an older list may only be added to, unread.
type loop struct {
	began int
	vars  []term
	standing
	added []addition
}

type addition struct {
	to *sequence
	at int
}

// A turn is one pass through the body of any loop, with the path by which it broke out.
type turn struct{ broke term }

// varsSince returns the variables of the loops in progress that began after some time.
func (r *reader) varsSince(time int) (vars []term) {
	for _, l := range r.loops {
		if l.began > time {
			vars = append(vars, l.vars...)
		}
	}
	return vars
}

func isOrdered(items []item) bool {
	return !slices.ContainsFunc(items, func(it item) bool { return it.standing != inOrder || len(it.vars) > 0 })
}

// eachOnce visits each item on the path on which it is there, as independent turns.
func (r *reader) eachOnce(items []item, visit func(item)) *loop {
	r.clock++
	l := &loop{began: r.clock}
	r.loops = append(r.loops, l)
	r.inTurn(items, func(it item) {
		l.vars, l.standing = it.vars, max(it.standing, anyOrder)
		r.do(it.guard, func() { visit(it) })
	})
	r.loops = r.loops[:len(r.loops)-1]
	return l
}

// each visits the items of a comprehension, which assigns only its own variables.
func (r *reader) each(items []item, visit func(value)) {
	if !isOrdered(items) {
		r.eachOnce(items, func(it item) { visit(it.value) })
		return
	}
	r.inTurn(items, func(it item) { r.do(it.guard, func() { visit(it.value) }) })
}

// inTurn visits some items, which count toward the breadth meanwhile.
func (r *reader) inTurn(items []item, visit func(item)) {
	breadth := r.breadth
	r.breadth = min(breadth*len(items), 1<<20)
	for _, it := range items {
		visit(it)
	}
	r.breadth = breadth
}

// runTurn runs a body on a path, and returns where it broke out of its loop.
func (r *reader) runTurn(path term, body func()) (broke term) {
	outer, t := r.frame.turn, &turn{r.False}
	r.frame.turn = t
	r.along(path, func() value { body(); return none })
	r.frame.turn = outer
	return t.broke
}

// lock makes it a fault to change a list while a loop goes through it, as it is a mistake.
func lock(over value) (unlock func()) {
	switch over := over.(type) {
	case *sequence:
		over.locks++
		return func() { over.locks-- }
	case either:
		yes, no := lock(over.yes), lock(over.no)
		return func() { yes(); no() }
	}
	return func() {}
}

func (r *reader) forLoop(s *syntax.ForStmt) {
	over := r.expr(s.X)
	items := r.items(over)
	defer lock(over)()
	if !isOrdered(items) {
		r.forAll(s, over, items)
		return
	}
	going := r.path
	r.inTurn(items, func(it item) {
		broke := r.runTurn(r.And(going, it.guard), func() { r.assign(s.Vars, it.value); r.block(s.Body) })
		going = r.And(going, r.Not(broke), r.Not(r.frame.returned))
	})
	r.path = r.And(r.path, r.Not(r.frame.returned))
}

func (r *reader) whileLoop(s *syntax.WhileStmt) {
	const mostTurns = 130 // enough to halve or double through 128 bits
	going := r.path
	for turns := 0; going != r.False; turns++ {
		if turns == mostTurns {
			r.fault(going, "a while loop goes on too long")
			break
		}
		again, _ := r.along(going, func() value { return truth{r.test(r.expr(s.Cond))} })
		if again == nil {
			break
		}
		going = r.And(going, again.(truth).Term)
		broke := r.runTurn(going, func() { r.block(s.Body) })
		going = r.And(going, r.Not(broke), r.Not(r.frame.returned))
	}
	r.path = r.And(r.path, r.Not(r.frame.returned))
}

// forAll runs a loop whose turns must be independent, but for a break out of a range.
func (r *reader) forAll(s *syntax.ForStmt, over value, items []item) {
	carried, returned, broke := r.assigned(s), r.frame.returned, r.False
	forget := func() {
		for _, id := range carried {
			r.set(id, unset{})
		}
	}
	l := r.eachOnce(items, func(it item) {
		forget()
		broke = r.Or(broke, r.runTurn(r.path, func() { r.assign(s.Vars, it.value); r.block(s.Body) }))
	})
	forget()
	if r.frame.returned != returned {
		refuse("a long loop returns")
	}
	if broke == r.False {
		return
	}
	whole, isRange := over.(span)
	if !isRange {
		refuse("a loop over a long list breaks")
	}
	stopped := r.brokeBefore(items[0], whole, broke)
	for _, a := range l.added {
		a.to.items[a.at].guard = r.And(a.to.items[a.at].guard, r.Not(stopped))
	}
}

// brokeBefore returns where some earlier turn over a range has broken out.
func (r *reader) brokeBefore(it item, over span, broke term) term {
	var earlier []term
	for _, v := range it.vars {
		earlier = append(earlier, r.Var(v.Lo, v.Hi))
	}
	now := it.value.(number).Term
	ahead := r.Sub(now, r.Substitute(now, it.vars, earlier))
	if over.step.Hi.Sign() < 0 {
		ahead = r.Neg(ahead)
	}
	return r.exists(earlier, r.And(r.Lt(r.False, ahead), r.Substitute(broke, it.vars, earlier)))
}

// assigned returns the variables that a loop gives new values. To add to a list with += gives it none.
func (r *reader) assigned(s *syntax.ForStmt) (ids []*syntax.Ident) {
	var target func(syntax.Expr)
	target = func(e syntax.Expr) {
		if id, ok := e.(*syntax.Ident); ok {
			ids = append(ids, id)
		}
		for _, part := range targetsIn(e) {
			target(part)
		}
	}
	syntax.Walk(s, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.ForStmt:
			target(node.Vars)
		case *syntax.DefStmt:
			target(node.Name)
			return false
		case *syntax.AssignStmt:
			if id, ok := node.LHS.(*syntax.Ident); !ok || node.Op != syntax.PLUS_EQ || !r.holdsList(id) {
				target(node.LHS)
			}
		}
		return true
	})
	return ids
}

func (r *reader) holdsList(id *syntax.Ident) bool {
	var isList func(value) bool
	isList = func(v value) bool {
		if e, ok := v.(either); ok {
			return (r.holds(r.Not(e.test)) || isList(e.yes)) && (r.holds(e.test) || isList(e.no))
		}
		return r.kindOf(v) == list
	}
	return isList(r.frame.vars[variableOf(id)])
}
