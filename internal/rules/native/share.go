package native

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// A total is a variable into which a loop gathers integers, in an order that does not matter.
type total struct {
	*typed.Var
	op      string      // "+", "^", "max" or "min"
	modulus *typed.Expr // of a sum, or nil
	found   *typed.Var  // is set with a max or a min, or nil
}

// wantsHelp returns whether a loop may be long enough for threads to share: an outermost one of the top level, an
// enumeration there, or the first in a recursion that the top level has begun.
func (r *routine) wantsHelp(s *typed.Stmt, does *effects) *ir.Expr {
	switch {
	case r.callee == nil:
		return ir.Bool(r.loops == 0 || enumerations[s.Value.Op])
	case r.loops == 0 && r.serves == nil && slices.Contains(does.enters, r.callee.of):
		return r.read(number(0), "outermost").word()
	}
	return ir.Int(0)
}

// totalsOf reports whether threads can share a loop, and returns all that it leaves behind.
func (r *routine) totalsOf(s *typed.Stmt, does *effects) (totals []total, ok bool) {
	if r.split || does.prints || does.remembers || does.meddles || !s.Declares || !r.isLocal(s.Var) {
		return nil, false
	}
	ok, uses := true, map[*typed.Var]int{}
	walk(s.Body, func(stmt *typed.Stmt) {
		if stmt.Var == nil || does.declares[stmt.Var] || stmt.Var == s.Var {
			return
		}
		t := r.totalOf(stmt)
		if uses[t.Var]--; t.modulus != nil {
			ok = ok && (t.modulus.Op == "number" || t.modulus.Op == "variable" && t.modulus.Var != s.Var && !does.assigns[t.modulus.Var])
		}
		if i := slices.IndexFunc(totals, func(other total) bool { return other.Var == t.Var }); i < 0 {
			totals = append(totals, t)
		} else {
			ok = ok && totals[i] == t
		}
	}, func(e *typed.Expr) { uses[e.Var]++ })
	return totals, ok && !slices.ContainsFunc(totals, func(t total) bool { return t.op == "" || uses[t.Var] != 0 })
}

// totalOf returns what a statement does to its variable. The op is "" unless it only gathers.
func (r *routine) totalOf(s *typed.Stmt) total {
	t, e := total{Var: s.Var}, s.Value
	if s.Kind != typed.Assign || !r.isLocal(s.Var) || r.unsure[s.Var] || s.Var.Type().Kind != typed.Int {
		return t
	}
	op, args := e.Op, e.Args
	switch op {
	case "%":
		t.modulus, op, args = args[1], map[string]string{"+": "+"}[args[0].Op], args[0].Args
	case "add_mod":
		t.modulus, op, args = args[2], "+", args[:2]
	case "keep_max", "keep_min":
		t.found, op, args = args[0].Var, r.extremeOf(s.Var), args[1:]
	}
	if len(args) > 0 && args[0].Op == "variable" && args[0].Var == s.Var {
		t.op = map[string]string{"+": "+", "+=": "+", "^": "^", "^=": "^", "max": "max", "min": "min"}[op]
	}
	return t
}

// share writes a loop into which helpers may come, each as a copy of this thread as it stands before the loop.
func (r *routine) share(totals []total, loop func()) {
	r.write(number(0), "outermost", ir.Int(0))
	var vars []value
	for _, t := range totals {
		first := r.held(t.Var)
		if vars = append(vars, first); t.modulus != nil { // to add a helper's 0 must change nothing
			r.check(ir.Not(first.word()).Or(ir.Binary(ir.Below, first.word(), r.expr(t.modulus).word().Max(ir.Int(0)))))
		}
	}
	r.when(r.host((*thread).fork).word(), func() {
		for i, t := range totals {
			if t.op == "+" || t.op == "^" {
				r.assign(vars[i], number(0))
			}
		}
	})
	r.split = true
	loop()
	r.split = false
	for _, t := range totals {
		if t.found != nil {
			vars = append(vars, r.held(t.found))
		}
	}
	own := r.fixed(r.use("boxed", tuple(vars...)))
	r.block(func(end *ir.Stmt) {
		r.repeat(func() {
			theirs := r.host((*thread).join, own).word()
			r.when(ir.Not(theirs), func() { r.leave(end) })
			for i, part := range r.load(ir.Peek, tuple(vars...).shape, theirs).items() {
				r.assign(vars[i], r.merged(totals[min(i, len(totals)):], vars[i], part))
			}
		})
	})
}

// merged joins two parts of the first of some totals. Where there is none, they say whether an item was found.
func (r *routine) merged(totals []total, a, b value) value {
	switch {
	case len(totals) == 0:
		return truth(a.word().Or(b.word()))
	case totals[0].modulus != nil:
		return r.use("wide_add_mod", a, b, r.expr(totals[0].modulus))
	case integerOps[totals[0].op] != 0:
		return r.arithmetic(totals[0].op, a.word(), b.word())
	}
	return r.use(totals[0].op, a, b)
}
