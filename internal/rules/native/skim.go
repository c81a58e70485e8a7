package native

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// canSkim reports whether a loop over a range only offers moves, so that a turn may be begun twice.
func (r *routine) canSkim(s *typed.Stmt, does *effects) bool {
	moves, innermost := false, true
	walk(s.Body, func(inner *typed.Stmt) {
		innermost = innermost && inner.Kind != typed.For && inner.Kind != typed.While
	}, func(e *typed.Expr) {
		moves = moves || e.Op == "move"
	})
	outlasts := func(v *typed.Var) bool { return v == s.Var || !does.declares[v] }
	return moves && innermost && r.serves.key.fitsBox() && s.Value.Op == "range" && s.Declares && !does.links &&
		r.isSlight(s.Body, does) && len(does.changes) == 0 && !slices.ContainsFunc(does.assigned, outlasts)
}

// skim writes such a loop twice. The first calls nothing, so what it needs of the table is read before it. That one
// runs until a move needs more than a glance, and the second then takes one turn.
func (r *routine) skim(s *typed.Stmt, does *effects, ends []value) {
	if len(ends) == 1 {
		ends = []value{number(0), ends[0]}
	}
	start, stop, step := ends[0], ends[1], append(ends, number(1))[2]
	next, items := r.variable(start), itemOfRange(start.word(), stop.word(), step.word())
	r.repeat(func() {
		r.block(func(stalled *ir.Stmt) {
			r.stall = func() {
				r.assign(next, r.held(s.Var))
				r.leave(stalled)
			}
			from := r.fixed(next)
			if step.word().Low > 0 {
				from = limits{start.word().Low, from.word().High}.on(from.word())
			}
			r.turns(s, does, "each_range", []value{number(mayStop), from, stop, step})
			r.stall = nil
			r.jump(r.breaks, nothing)
		})
		r.turn(s, does, func() { r.bind(s, func() value { return items.on(next.word()) }) })
		r.assign(next, r.arithmetic("+", next.word(), step.word()))
	})
}
