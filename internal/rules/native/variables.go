package native

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// A local is a variable that only its own function reads. The others lie in memory, each after a word that says
// whether it is bound.
type local struct {
	value
	bound  value // if that is unsure
	scopes int   // those open where it was declared
}

func (c *compiler) placeVariables() {
	bytes := func(v *typed.Var) int64 { return 8 * int64(1+shapeOf(v.Type()).words) }
	for _, v := range c.Globals {
		c.places[v] = c.reserve(bytes(v))
	}
	for _, f := range c.parent {
		c.envBytes[f] = 8 // the first word leads to the function around
	}
	for v := range c.captured {
		c.places[v] = c.envBytes[c.home[v]]
		c.envBytes[c.home[v]] += bytes(v)
	}
}

// cell returns where a variable lies that is no local.
func (r *routine) cell(v *typed.Var) (place *ir.Expr, load ir.Op, store ir.Verb) {
	if r.global[v] {
		return ir.Int(r.places[v]), ir.Load, ir.Store
	}
	return displaced(r.envs[r.home[v]], r.places[v]), ir.Peek, ir.Poke
}

func (r *routine) isLocal(v *typed.Var) bool { return !r.global[v] && !r.captured[v] }

func (r *routine) isBound(v *typed.Var) *ir.Expr {
	switch {
	case !r.unsure[v]:
		return ir.Int(1)
	case r.locals[v] != nil:
		return r.locals[v].bound.word()
	}
	place, load, _ := r.cell(v)
	return r.load(load, boolShape, place).word()
}

func (r *routine) unbind(vars []*typed.Var) {
	for _, v := range vars {
		place, _, store := r.cell(v)
		r.store(store, place, tuple(known(false), shapeOf(v.Type()).zero()))
	}
}

func (r *routine) get(v *typed.Var) value {
	switch {
	case v == r.Number:
		return r.read(number(0), "number")
	case v.Value != nil:
		return r.literal(v.Value)
	case r.modulusOf(v) != nil:
		return r.arithmetic("%", r.held(v).word(), r.expr(r.modulusOf(v)).word())
	}
	if r.check(r.isBound(v)); r.closureIn(v) != nil {
		return r.expr(r.closureIn(v))
	}
	return r.limited(v, r.held(v))
}

// held returns what a variable holds, which is its zero if it is not bound.
func (r *routine) held(v *typed.Var) value {
	if l := r.locals[v]; l != nil {
		return l.value
	}
	place, load, _ := r.cell(v)
	return r.load(load, shapeOf(v.Type()), displaced(place, 8))
}

// hold only puts a value into a variable.
func (r *routine) hold(v *typed.Var, x value) {
	if r.isLocal(v) {
		r.assign(r.locals[v].value, x)
		return
	}
	place, _, store := r.cell(v)
	r.store(store, displaced(place, 8), x)
}

// declare begins a variable that has no value yet.
func (r *routine) declare(v *typed.Var) {
	if !r.isLocal(v) {
		r.unbind([]*typed.Var{v})
		return
	}
	first := shapeOf(v.Type()).zero()
	if op := r.extremeOf(v); op != "" {
		first = number(map[string]int64{"max": math.MinInt64, "min": math.MaxInt64}[op])
	}
	r.locals[v] = &local{r.variable(first), r.variable(known(false)), len(r.scopes)}
}

// extremeOf returns "max" or "min" for an integer that holds the best item so far.
func (r *routine) extremeOf(v *typed.Var) string {
	if len(r.values[v]) == 0 || r.values[v][0] == nil || v.Type().Kind != typed.Int {
		return ""
	}
	return map[string]string{"keep_max": "max", "keep_min": "min"}[r.values[v][0].Op]
}

// begin declares a variable with its first value.
func (r *routine) begin(v *typed.Var, first value) {
	switch {
	case !r.isLocal(v):
		r.set(v, func() value { return first })
	case len(r.values[v]) == 1:
		r.locals[v] = &local{r.fixed(first), known(true), len(r.scopes)}
	default:
		r.locals[v] = &local{r.variable(first), known(true), len(r.scopes)}
	}
}

func (r *routine) set(v *typed.Var, compute func() value) {
	if r.isLocal(v) {
		l := r.locals[v]
		if r.update(l.value, compute); l.bound.word().Op == ir.Ref {
			r.assign(l.bound, known(true))
		}
		r.outlive(l.scopes, l.value)
		return
	}
	x := r.atoms(compute())
	place, _, store := r.cell(v)
	if r.hold(v, x); r.unsure[v] {
		r.store(store, place, known(true))
	}
	if r.captured[v] {
		r.use("touch", integer(r.envs[r.home[v]]))
		return
	}
	for _, t := range r.tables {
		if t.reads[v] {
			r.check(ir.Not(r.read(t.value(), "sealed").word()))
		}
	}
	if r.Cases != nil && !r.setup.assigns[v] {
		r.outlive(1, x) // the next case begins without it
	} else {
		r.outlive(0, x)
	}
}

// findEnvs finds the variables around a function.
func (r *routine) findEnvs(f *typed.Func, around *ir.Expr) {
	for outer, env := r.parent[f], around; outer != nil; outer = r.parent[outer] {
		r.envs[outer], env = env, r.load(ir.Peek, intShape, env).word()
	}
}

// enclose does that, and makes room for those of its own that others read.
func (r *routine) enclose(f *typed.Func, around *ir.Expr) {
	r.findEnvs(f, around)
	if bytes := r.envBytes[f]; bytes > 0 {
		r.envs[f] = r.fixed(r.use("allocate", number(bytes))).word()
		for at := int64(8); at < bytes; at += 8 { // a variable may be frozen before it is declared
			r.store(ir.Poke, displaced(r.envs[f], at), number(0))
		}
		if around != nil {
			r.store(ir.Poke, r.envs[f], integer(around))
		}
	}
}

// inOrder returns some of the top-level variables.
func (c *compiler) inOrder(chosen func(*typed.Var) bool) []*typed.Var {
	return slices.DeleteFunc(slices.Clone(c.Globals), func(v *typed.Var) bool { return !chosen(v) })
}
