package typed

import (
	"slices"

	"go.starlark.net/syntax"
)

// A freedom says into what a loop over a list may be turned, so that the list is never built.
type freedom int8

const (
	ownLoop     freedom = iota // one loop, since its body may break or continue
	nestedLoops                // loops within loops, around one copy of the body
	anyLoops                   // several loops, each with a copy of the body
)

// loop runs body on each item of a list. Pure says that neither the list nor the body has effects.
func (l *lowerer) loop(list syntax.Expr, free freedom, pure bool, body func(item *Expr)) {
	list = Bare(list)
	items, written := itemsOf(list)
	c, _ := list.(*syntax.Comprehension)
	b, _ := list.(*syntax.BinaryExpr)
	choice, _ := list.(*syntax.CondExpr)
	switch fused, copied := pure && free >= nestedLoops, pure && free == anyLoops; {
	case fused && c != nil && !c.Curly:
		l.clauses(c, c.Clauses, func() { body(l.expr(c.Body)) })
	case copied && written && len(items) <= longestTuple:
		for _, item := range items {
			body(l.expr(item))
		}
	case copied && b != nil && b.Op == syntax.PLUS:
		l.loop(b.X, free, pure, body)
		l.loop(b.Y, free, pure, body)
	case copied && b != nil && b.Op == syntax.OR && worthFusing(b.X):
		empty := l.set(temporary("empty"), l.constant("True"))
		l.loop(b.X, free, pure, func(item *Expr) {
			l.set(empty, l.constant("False"))
			body(item)
		})
		l.when(l.use(empty), func() { l.loop(b.Y, free, pure, body) })
	case copied && choice != nil:
		l.branches(l.cond(choice.Cond),
			func() { l.loop(choice.True, free, pure, body) }, func() { l.loop(choice.False, free, pure, body) })
	case yieldsTuples(list) && (free > ownLoop || among("enumerate zip", BuiltinCalled(list))):
		l.tuples(list.(*syntax.CallExpr), free, pure, body)
	default:
		l.over(l.expr(list), body)
	}
}

// worthFusing reports whether a list is made just where it stands.
func worthFusing(list syntax.Expr) bool {
	switch e := Bare(list).(type) {
	case *syntax.Comprehension:
		return !e.Curly
	case *syntax.BinaryExpr:
		return (e.Op == syntax.PLUS || e.Op == syntax.OR) && (worthFusing(e.X) || worthFusing(e.Y))
	case *syntax.CondExpr:
		return worthFusing(e.True) && worthFusing(e.False)
	}
	return BuiltinCalled(Bare(list)) == "range"
}

// over is a plain loop.
func (l *lowerer) over(list *Expr, body func(item *Expr)) {
	s := &Stmt{Kind: For, Var: temporary("item"), Value: l.spill(list)}
	item := l.use(s.Var)
	s.Body = l.repeated(func() { body(item) })
	if len(s.Body) > 0 && s.Body[0].Kind == Assign && s.Body[0].Value == item && s.Body[0].Var.Origin != nil {
		s.Var, s.Body = s.Body[0].Var, s.Body[1:]
	}
	l.emit(s)
}

// yieldsTuples reports whether e is a call that gives tuples whose items may differ in type.
func yieldsTuples(e syntax.Expr) bool {
	call, _ := e.(*syntax.CallExpr)
	switch name := BuiltinCalled(call); {
	case name == "enumerate" || name == "rectangle":
		return true
	case name == "zip" || name == "product":
		return len(call.Args) >= 2 && len(positional(call)) == len(call.Args) && !hasSpread(call.Args)
	}
	return false
}

func hasSpread(args []syntax.Expr) bool {
	return slices.ContainsFunc(args, func(arg syntax.Expr) bool { return spreadOf(arg) != nil })
}

// tuples loops over a call for which yieldsTuples holds. The call copies its lists, which matters if the body has
// effects.
func (l *lowerer) tuples(call *syntax.CallExpr, free freedom, pure bool, body func(item *Expr)) {
	view := map[bool]string{true: "sequence", false: "to_list"}[pure]
	var lists []func() *Expr
	switch BuiltinCalled(call) {
	case "enumerate":
		args := l.arguments(call, "x start=")
		start := args[1]
		if start == nil {
			start = literal(zero, call.Lparen)
		}
		place := l.set(temporary("place"), l.expr(&syntax.BinaryExpr{X: start, Op: syntax.MINUS, Y: literal(one, call.Lparen)}))
		count := func(item *Expr) {
			l.update(place, "+=", l.number(1))
			body(l.tuple(l.use(place), item))
		}
		if pure {
			l.loop(args[0], min(free, nestedLoops), pure, count)
		} else {
			l.over(l.op(view, l.expr(args[0])), count)
		}
		return
	case "rectangle":
		for _, side := range l.arguments(call, "rows cols") {
			size := l.borrow("size", l.expr(side))
			lists = append(lists, func() *Expr { return l.op("range", size()) })
		}
	default:
		for _, arg := range call.Args {
			lists = append(lists, l.hold("column", l.op(view, l.expr(arg))))
		}
	}
	if BuiltinCalled(call) == "zip" {
		lengths := each(lists, func(list func() *Expr) *Expr { return l.op("len", list()) })
		l.over(l.op("range", l.chain("min", lengths)), func(at *Expr) {
			body(l.tuple(each(lists, func(list func() *Expr) *Expr { return l.op("index", list(), l.use(at.Var)) })...))
		})
		return
	}
	var nest func(chosen ...*Expr)
	nest = func(chosen ...*Expr) {
		if len(chosen) == len(lists) {
			body(l.tuple(chosen...))
		} else {
			l.over(lists[len(chosen)](), func(item *Expr) { nest(append(chosen, item)...) })
		}
	}
	nest()
}

// clauses runs body within the last clauses of a comprehension.
func (l *lowerer) clauses(c *syntax.Comprehension, clauses []syntax.Node, body func()) {
	if len(clauses) == 0 {
		body()
		return
	}
	rest := func() { l.clauses(c, clauses[1:], body) }
	if clause, ok := clauses[0].(*syntax.ForClause); ok {
		l.loop(clause.X, nestedLoops, l.Pure(c), func(item *Expr) {
			l.assign(clause.Vars, item)
			rest()
		})
	} else {
		l.when(l.cond(clauses[0].(*syntax.IfClause).Cond), rest)
	}
}

// collect builds the list or the dict of a comprehension, or the list of a call that yields tuples.
func (l *lowerer) collect(list syntax.Expr) *Expr {
	return l.block(func() *Expr {
		c, _ := list.(*syntax.Comprehension)
		if c != nil && c.Curly {
			made, entry := l.set(temporary("made"), l.op("dict")), c.Body.(*syntax.DictEntry)
			l.clauses(c, c.Clauses, func() { l.do(l.op("store", l.use(made), l.expr(entry.Key), l.expr(entry.Value))) })
			return l.use(made)
		}
		made := l.set(temporary("made"), l.op("list"))
		l.feed(list, func(item *Expr) { l.do(l.op("append", l.use(made), l.spill(item))) })
		return l.use(made)
	})
}

// feed is loop for a body that is short, and has no effects outside variables of its own.
func (l *lowerer) feed(list syntax.Expr, body func(item *Expr)) {
	if c, ok := Bare(list).(*syntax.Comprehension); ok && !c.Curly {
		l.clauses(c, c.Clauses, func() { body(l.expr(c.Body)) })
	} else {
		l.loop(list, anyLoops, l.Pure(list), body)
	}
}

// fold joins the items of a list by an operation.
func (l *lowerer) fold(list syntax.Expr, op string, start *Expr) *Expr {
	return l.block(func() *Expr {
		total := l.set(temporary("total"), start)
		l.feed(list, func(item *Expr) { l.update(total, op, item) })
		return l.use(total)
	})
}

// length counts the items of a list that is pure.
func (l *lowerer) length(list syntax.Expr) *Expr {
	return l.block(func() *Expr {
		total := l.set(temporary("total"), l.number(0))
		l.feed(list, func(*Expr) { l.update(total, "+=", l.number(1)) })
		return l.use(total)
	})
}

// extreme finds the max or the min of a list.
func (l *lowerer) extreme(list syntax.Expr, which string) *Expr {
	return l.block(func() *Expr {
		best, found := temporary("best"), l.set(temporary("found"), l.constant("False"))
		l.emit(&Stmt{Kind: Declare, Var: best})
		l.feed(list, func(item *Expr) { l.set(best, l.op("keep_"+which, l.use(found), l.use(best), l.spill(item))) })
		return l.op("chosen", l.use(found), l.use(best))
	})
}

// search gives verdict if some item passes a test, and otherwise its opposite. It stops early where nothing shows it.
func (l *lowerer) search(list syntax.Expr, verdict bool, test func(item *Expr) *Expr) *Expr {
	words := map[bool]string{true: "True", false: "False"}
	return l.block(func() *Expr {
		body := func(item *Expr) { l.when(test(item), func() { l.yield(l.constant(words[verdict])) }) }
		l.loop(list, anyLoops, l.Pure(list), body)
		return l.constant(words[!verdict])
	})
}
