package native

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/typed"
)

var (
	passesSets  = setOf("variable call block if to_set len truth")
	takesMember = setOf("add discard remove contains")
)

func isIntSet(s *shape) bool { return s.is(typed.Set) && s.parts[0].is(typed.Int) }

// ordersSets reports whether a file may see the order of some set of integers. If it only asks for their members and
// their sizes, the small numbers in each are bits of its head, and have no entries.
func (s *survey) ordersSets() (orders bool) {
	isSet := func(e *typed.Expr) bool { return isIntSet(shapeOf(e.As)) }
	for f := range s.own {
		walk(f.Body, func(stmt *typed.Stmt) {
			orders = orders || stmt.Kind == typed.For && isSet(stmt.Value)
		}, func(e *typed.Expr) {
			for _, t := range []typed.Type{e.Made, e.Type, e.As} { // one that is converted, or lies within another value
				held := shapeOf(t)
				orders = orders || isIntSet(held) != isSet(e) || !isSet(e) && !held.is(typed.Function) && held.has(isIntSet)
			}
			if isSet(e) || slices.ContainsFunc(e.Args, isSet) {
				orders = orders || !passesSets[e.Op] && !(takesMember[e.Op] && e.Args[1].As.Kind == typed.Int)
			}
		})
	}
	return orders
}
