package native

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/typed"
)

// A tracer follows which variables of a function are surely bound.
type tracer struct {
	*survey
	fn   *typed.Func
	sure map[*typed.Var]bool
}

// findUnsure notes the variables of f that may be read before they are bound. A function needs those of the top level
// where it is named, and those that it captures where it is defined.
func (s *survey) findUnsure(f *typed.Func) {
	t := &tracer{s, f, map[*typed.Var]bool{s.Number: true}}
	t.follow(f.Body, f.Params...)
}

func (t *tracer) need(v *typed.Var) {
	own := t.global[v] && t.fn == t.Main || !t.global[v] && (!t.captured[v] || t.home[v] == t.fn)
	if own && !t.sure[v] && v.Value == nil && v.Origin != nil {
		t.unsure[v] = true
	}
}

func (t *tracer) look(e *typed.Expr) {
	if e.Op == "variable" {
		t.need(e.Var)
	} else if entered := t.entered(e); t.fn == t.Main && len(entered) > 0 {
		for v := range t.reachedFrom(entered).reads {
			t.need(v)
		}
	}
	if e.Op == "closure" {
		typed.Walk(e.Func.Body, func(*typed.Stmt) {}, func(read *typed.Expr) {
			if read.Op == "variable" && t.captured[read.Var] && t.closureIn(read.Var) != e { // its own name is bound at once
				t.need(read.Var)
			}
		})
	}
	for _, arg := range e.Args {
		t.look(arg)
	}
	t.follow(e.Body)
}

// follow returns what a block binds, and whether it never runs past its end. It leaves sure as it was.
func (t *tracer) follow(block []*typed.Stmt, given ...*typed.Var) (bound []*typed.Var, leaves bool) {
	bind := func(vars ...*typed.Var) {
		for _, v := range vars {
			if !t.sure[v] {
				t.sure[v], bound = true, append(bound, v)
			}
		}
	}
	bind(given...)
	for _, s := range block {
		if s.Value != nil {
			t.look(s.Value)
		}
		switch s.Kind {
		case typed.Assign:
			bind(s.Var)
		case typed.For, typed.While:
			t.follow(s.Body, s.Var)
		case typed.If:
			yes, yesLeaves := t.follow(s.Body)
			no, noLeaves := t.follow(s.Else)
			bind(slices.DeleteFunc(slices.Concat(yes, no), func(v *typed.Var) bool {
				return !yesLeaves && !slices.Contains(yes, v) || !noLeaves && !slices.Contains(no, v)
			})...)
			leaves = leaves || yesLeaves && noLeaves
		case typed.Return, typed.Break, typed.Continue:
			leaves = true
		}
	}
	for _, v := range bound {
		delete(t.sure, v)
	}
	return bound, leaves
}
