package native

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// A jump leaves constructs up to some depth of routine.undo.
type jump struct {
	take  func(value)
	depth int
}

// exits are where the statements in hand may jump to.
type exits struct{ returns, breaks, continues jump }

func (r *routine) jumpTo(take func(value)) jump { return jump{take, len(r.undo)} }

func (r *routine) jumpOutOf(block *ir.Stmt) jump { return r.jumpTo(func(value) { r.leave(block) }) }

func (r *routine) jump(j jump, v value) {
	for i := len(r.undo) - 1; i >= j.depth; i-- {
		r.undo[i]()
	}
	j.take(v)
}

// result returns what the statements of a function or a block return.
func (r *routine) result(s *shape, body []*typed.Stmt) value {
	outer := r.exits
	defer func() { r.exits = outer }()
	return r.gather(func(give func(value)) {
		r.returns = r.jumpTo(give)
		if r.statements(body); !r.ended {
			r.check(ir.Bool(s.is(typed.Void)))
			give(s.zero())
		}
	})
}

func (r *routine) statements(block []*typed.Stmt) {
	for i := 0; i < len(block) && !r.ended; i++ {
		r.statement(block[i])
	}
}

func (r *routine) statement(s *typed.Stmt) {
	switch s.Kind {
	case typed.Do:
		r.operation(s.Value)
	case typed.Declare:
		r.declare(s.Var)
	case typed.Assign:
		r.bind(s, func() value { return r.expr(s.Value) })
	case typed.If:
		r.ifElse(s)
	case typed.While, typed.For:
		r.loop(s)
	case typed.Return:
		v := nothing
		if s.Value != nil {
			v = r.expr(s.Value)
		}
		r.jump(r.returns, v)
	case typed.Break:
		r.jump(r.breaks, nothing)
	case typed.Continue:
		r.jump(r.continues, nothing)
	}
}

func (r *routine) ifElse(s *typed.Stmt) {
	then := func() { r.statements(s.Body) }
	switch {
	case len(s.Else) > 0:
		r.branch(r.expr(s.Value).word(), false, then, func() { r.statements(s.Else) })
	case s.Value.Op == "move": // only the last can win
		r.when(r.expr(s.Value).word(), func() { r.seldom(then) })
	case len(s.Body) == 1 && s.Body[0].Kind == typed.Assign && !s.Body[0].Declares:
		r.when(r.expr(s.Value).word(), then)
		r.dropBranch()
	default:
		r.whenAll(s.Value, then)
	}
}

// whenAll gives each part of an "and" a branch of its own, so that no truth is kept in a variable.
func (r *routine) whenAll(e *typed.Expr, then func()) {
	if e.Op == "and" && e.Made.Kind == typed.Bool {
		r.whenAll(e.Args[0], func() { r.whenAll(e.Args[1], then) })
	} else {
		r.when(r.expr(e).word(), then)
	}
}

// dropBranch does without the last branch if it only skips a cheap assignment. That of a count is seldom foreseen.
func (r *routine) dropBranch() {
	if len(r.out) == 0 {
		return
	}
	last := r.out[len(r.out)-1]
	if last.Verb != ir.If || last.Rare || len(last.Body) != 1 || len(last.Else) > 0 {
		return
	}
	set := last.Body[0]
	if set.Verb != ir.Set || !r.changing[set.Var] || !isCheap(set.Args[0]) {
		return
	}
	if e := set.Args[0]; e.Op == ir.Add && e.Args[0].Var == set.Var && e.Args[1].Is(1) { // one step from turn to turn, not two
		*last = *setting(set.Var, e.Args[0].Plus(last.Args[0].Differs(ir.Int(0))))
	} else {
		*last = *setting(set.Var, ir.Choose(last.Args[0], e, ir.Read(set.Var)))
	}
}

// isCheap reports whether e is quick, and harmless where it is not wanted.
func isCheap(e *ir.Expr) bool {
	cheap := []ir.Op{ir.Const, ir.Ref, ir.Add, ir.Sub, ir.And, ir.Or, ir.Xor}
	return e.Fault == 0 && slices.Contains(cheap, e.Op) && !slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool { return !isCheap(arg) })
}

// bind gives the variable of an assignment or a loop its value.
func (r *routine) bind(s *typed.Stmt, compute func() value) {
	switch {
	case s.Var == r.Number:
	case s.Declares:
		r.begin(s.Var, compute())
	default:
		r.set(s.Var, compute)
	}
}
