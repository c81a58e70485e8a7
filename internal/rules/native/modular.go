package native

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// Package typed takes a remainder at each step of a sum or a product. Here one at the end serves, unless a step overflows.
var modularOps = map[string]ir.Op{"add_mod": ir.Add, "sub_mod": ir.Sub, "mul_mod": ir.Mul}

// overflow is caught by the nearest block that names it.
const overflow ir.Fault = math.MaxInt32

// A term is a sum, a difference or a product of two terms, or else a number.
type term struct {
	op     string
	x, y   *term
	number *ir.Expr
}

func (r *routine) termOf(e, modulus *typed.Expr) *term {
	if modularOps[e.Op] != 0 && isSame(e.Args[2], modulus) {
		return &term{op: e.Op, x: r.termOf(e.Args[0], modulus), y: r.termOf(e.Args[1], modulus)}
	} else if e.Op == "variable" && r.modulusOf(e.Var) != nil && isSame(r.modulusOf(e.Var), modulus) {
		return &term{number: r.held(e.Var).word()}
	}
	return &term{number: r.atom(r.expr(e).word())}
}

func isSame(a, b *typed.Expr) bool {
	return a == b || a.Op == b.Op && (a.Op == "variable" && a.Var == b.Var || a.Op == "number" && a.Number.Cmp(b.Number) == 0)
}

// modulusOf returns that of the total of sum(…) % m, whose remainder is taken only when it is read; or nil.
func (r *routine) modulusOf(v *typed.Var) *typed.Expr {
	if values := r.values[v]; v.Origin == nil && len(values) > 1 && values[1].Op == "add_mod" && values[1].Args[0].Var == v {
		return values[1].Args[2]
	}
	return nil
}

func (r *routine) modular(e *typed.Expr) value {
	t, m := r.termOf(e, e.Args[2]), r.atoms(r.expr(e.Args[2]))
	congruent := r.gather(func(give func(value)) {
		r.block(func(block *ir.Stmt) {
			block.Fault = overflow
			give(integer(r.exactly(t)))
		})
		r.seldom(func() { give(r.stepwise(t, m)) })
	})
	if e.Args[0].Op == "variable" && r.modulusOf(e.Args[0].Var) == e.Args[2] {
		return congruent
	}
	return r.modulo(e, congruent, m)
}

// modulo takes the remainder of x, which is the value of e. Unless that subtracts, x is expected not to be negative.
func (r *routine) modulo(e *typed.Expr, x, m value) value {
	subtracts := false
	walk([]*typed.Stmt{{Value: e}}, func(*typed.Stmt) {}, func(e *typed.Expr) {
		isSum := e.Op == "+" || modularOps[e.Op] != 0 || e.Op == "%"
		hasDifference := slices.ContainsFunc(e.Args, func(arg *typed.Expr) bool { return arg.Op == "-" })
		subtracts = subtracts || e.Op == "sub_mod" || isSum && hasDifference
	})
	if subtracts {
		return r.arithmetic("%", x.word(), m.word())
	}
	return r.remainder(x.word(), m.word())
}

func (r *routine) exactly(t *term) *ir.Expr {
	if t.number != nil {
		return t.number
	}
	return r.atom(ir.Checked(modularOps[t.op], r.exactly(t.x), r.exactly(t.y), overflow))
}

func (r *routine) stepwise(t *term, m value) value {
	if t.number != nil {
		return integer(t.number)
	}
	return r.use("wide_"+t.op, r.stepwise(t.x, m), r.stepwise(t.y, m), m)
}
