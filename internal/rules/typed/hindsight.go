package typed

import (
	"slices"

	"go.starlark.net/syntax"
)

// hindsight is what the types of a file say of its effects. It is empty for a file that has no types.
type hindsight struct {
	onScalars map[syntax.Node]bool // assignments such as x += y that only ever meet numbers or strings
	unchanged map[Name]bool        // variables that share no part of their type with anything changed in place
}

func learn(o *Outline) (h hindsight) {
	var refusal error // the translation meets it again, if it needs types
	defer Catch(&refusal)
	p := Check(o)
	h = hindsight{map[syntax.Node]bool{}, map[Name]bool{}}
	changed, vars := map[*cell]bool{}, []*Var{}
	for _, f := range append([]*Func{p.Main}, p.Funcs...) {
		Walk(f.Body, func(s *Stmt) { vars = append(vars, s.Var) }, func(e *Expr) {
			if e.changer == nil {
				return
			}
			target := e.Args[0].Type
			before, seen := h.onScalars[e.changer]
			h.onScalars[e.changer] = (before || !seen) && target.Kind < Tuple
			for _, c := range target.cells {
				changed[c.root()] = true
			}
		})
	}
	var touched func(t Type) bool
	touched = func(t Type) bool {
		return t.Kind == Any || slices.ContainsFunc(t.Parts(), touched) ||
			slices.ContainsFunc(t.cells, func(c *cell) bool { return changed[c.root()] })
	}
	for _, v := range vars {
		if v != nil {
			before, seen := h.unchanged[v.Origin]
			h.unchanged[v.Origin] = (before || !seen) && !touched(v.Type())
		}
	}
	return h
}
