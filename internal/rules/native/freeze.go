package native

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// freeze forbids any change to what a function has captured. The arena from scratch on is free.
func (r *routine) freeze(fn, scratch value) {
	r.subroutine("freeze"+fn.name, r.line, voidShape, []value{fn, scratch}, func(r *routine, params []value) value {
		fn, scratch, around := params[0], params[1], params[0].words[1]
		for i, e := range r.passed {
			if shapeOf(e.Type).name != fn.name || e.Op == "function" {
				continue
			}
			r.when(fn.word().Equals(ir.Int(i)).And(around.Differs(ir.Int(0))), func() { // it may not be bound yet
				if e.Op == "cache" {
					r.freeze(r.load(ir.Peek, fn.shape, around), scratch)
					return
				}
				r.findEnvs(e.Func, around)
				for _, v := range r.capturedBy(e.Func) {
					r.freezeVariable(v, scratch)
				}
			})
		}
		return nothing
	})
}

// freezeVariable ends where a function leads back to itself: meanwhile the word that says "bound" is marked.
func (r *routine) freezeVariable(v *typed.Var, scratch value) {
	const marked = -1
	place, _, _ := r.cell(v)
	bound := r.load(ir.Peek, intShape, place)
	r.when(bound.word().Differs(ir.Int(marked)), func() {
		r.store(ir.Poke, place, number(marked))
		r.use("sealed", r.held(v), scratch)
		r.store(ir.Poke, place, bound)
	})
}

// capturedBy returns the variables around a closure that it, or one within it, reads and that may lead to a list.
func (s *survey) capturedBy(f *typed.Func) (vars []*typed.Var) {
	typed.Walk(f.Body, func(*typed.Stmt) {}, func(e *typed.Expr) {
		if e.Op != "variable" || !s.captured[e.Var] || !shapeOf(e.Var.Type()).points() || slices.Contains(vars, e.Var) {
			return
		}
		for outer := s.parent[f]; outer != nil; outer = s.parent[outer] {
			if s.home[e.Var] == outer {
				vars = append(vars, e.Var)
			}
		}
	})
	return vars
}

// rebindsCaptured reports whether a variable that a closure reads may change, other than by f = cache(f).
func (s *survey) rebindsCaptured() (rebinds bool) {
	for v := range s.captured {
		values := s.values[v]
		rebinds = rebinds || len(values) > 2 || len(values) == 2 && !isCacheOf(v, values[1])
		walk(s.home[v].Body, func(loop *typed.Stmt) {
			rebinds = rebinds || (loop.Kind == typed.For || loop.Kind == typed.While) && s.ownEffects([]*typed.Stmt{loop}).assigns[v]
		}, func(*typed.Expr) {})
	}
	return rebinds
}

func isCacheOf(v *typed.Var, e *typed.Expr) bool {
	return e != nil && e.Op == "cache" && e.Args[0].Var == v
}
