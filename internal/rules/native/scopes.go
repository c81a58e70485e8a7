package native

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

func (r *routine) top() value { return r.read(number(0), "top") }

// outlive keeps the scopes from the given one on from taking back a value.
func (r *routine) outlive(first int, v value) {
	for i := first; v.points() && i < len(r.scopes); i++ {
		mark, within := r.scopes[i], ir.Int(0)
		for _, at := range v.pointers {
			within = within.Or(mark.word().AtMost(v.words[at]))
		}
		r.assign(mark, integer(ir.Choose(within, r.top().word(), mark.word())))
	}
}

// scoped writes code, and then takes back what it has laid in the arena.
func (r *routine) scoped(does *effects, write func()) {
	if !does.allocates {
		write()
		return
	}
	mark := r.variable(r.top())
	r.scopes = append(r.scopes, mark)
	if does.links {
		outer := r.fixed(r.use("watch"))
		r.guarded(func() { r.use("unwatch", outer) }, func() {
			write()
			r.use("release", mark)
		})
	} else {
		write()
		r.write(number(0), "top", mark.word())
	}
	r.scopes = r.scopes[:len(r.scopes)-1]
}

// leavesLitter reports whether e joins lists that are made only for that. Where a dict keeps the result, no scope can
// take those back.
func (r *routine) leavesLitter(e *typed.Expr) bool {
	if made := shapeOf(e.Made); !r.hoards || e.Op != "+" || !made.is(typed.List) || made.item().points() {
		return false
	}
	does := r.effectsOf(each(e.Args, func(arg *typed.Expr) *typed.Stmt { return &typed.Stmt{Kind: typed.Do, Value: arg} }))
	return does.allocates && !does.links && !does.remembers && len(does.assigned) == 0
}

// guarded writes code after which undo runs, on every way out.
func (r *routine) guarded(undo, write func()) {
	r.undo = append(r.undo, undo)
	write()
	r.undo = r.undo[:len(r.undo)-1]
	undo()
}

// carried returns the variables by which an address may pass from one turn of a loop to the next.
func (e *effects) carried() []*typed.Var {
	return slices.DeleteFunc(slices.Clone(e.assigned), func(v *typed.Var) bool {
		return e.declares[v] || !shapeOf(v.Type()).points()
	})
}

// compacting writes a loop, which calls tidy before each turn. That takes back what earlier turns have had to leave.
func (r *routine) compacting(does *effects, loop func(tidy func())) {
	carried := does.carried()
	if len(carried) == 0 || !does.allocates || slices.ContainsFunc(carried, func(v *typed.Var) bool {
		return r.captured[v] || v.Type().Holds(typed.Function)
	}) {
		loop(func() {})
		return
	}
	start, live, outer := r.variable(number(0)), r.variable(number(0)), r.fixed(r.use("watch"))
	tidy := func() {
		r.branch(ir.Not(start.word()), true, func() { r.assign(start, r.top()) }, func() {}) // what the loop goes through lies before
		r.branch(r.use("is_crowded", start, live).word(), true, func() {
			for i, survivor := range r.use("compacted", tuple(each(carried, r.held)...), start).items() {
				r.hold(carried[i], survivor)
			}
			r.assign(live, integer(r.top().word().Minus(start.word())))
			for _, mark := range r.scopes {
				r.assign(mark, integer(mark.word().Min(r.top().word())))
			}
		}, func() {})
	}
	r.guarded(func() { r.use("unwatch", outer) }, func() { loop(tidy) })
}
