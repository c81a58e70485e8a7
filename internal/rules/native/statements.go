package native

import (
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
		r.branch(r.expr(s.Value).word(), false, func() { r.statements(s.Body) }, func() { r.statements(s.Else) })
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
