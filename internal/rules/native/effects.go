package native

import (
	"maps"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/rules/typed"
)

// effects are what some code may do.
type effects struct {
	reads, assigns, declares map[*typed.Var]bool // reads has only top-level variables
	changes                  map[string]bool     // the shapes of the lists and dicts that it changes in place
	resizes                  map[string]bool     // and of those whose length may change
	assigned                 []*typed.Var        // assigns, in order
	enters                   []*typed.Func

	allocates, prints, remembers, plays bool
	links                               bool // it may make something older point to something newer
	stores                              bool // it may put an address into a list, a dict or a captured variable
	meddles                             bool // it may change what it has not made
}

func newEffects() *effects {
	return &effects{
		reads: map[*typed.Var]bool{}, assigns: map[*typed.Var]bool{}, declares: map[*typed.Var]bool{}, changes: map[string]bool{},
		resizes: map[string]bool{},
	}
}

// entered returns the functions that an expression names, or may call.
func (s *survey) entered(e *typed.Expr) (funcs []*typed.Func) {
	switch {
	case e.Op == "function" || e.Op == "closure":
		return []*typed.Func{e.Func}
	case questions[e.Op]:
		return []*typed.Func{s.Moves}
	case e.Op == "call" && s.closureIn(e.Args[0].Var) != nil:
		return []*typed.Func{s.closureIn(e.Args[0].Var).Func}
	case e.Op == "cache" || s.callsAny(e):
		for _, passed := range s.passed {
			if passed.Func != nil {
				funcs = append(funcs, passed.Func)
			}
		}
	}
	return funcs
}

// closureIn returns the def within a function that is all that a variable ever holds, or nil.
func (s *survey) closureIn(v *typed.Var) *typed.Expr {
	if values := s.values[v]; len(values) == 1 && values[0] != nil && values[0].Op == "closure" && !s.global[v] {
		return values[0]
	}
	return nil
}

// callsAny reports whether e calls a function that is known only as the file runs.
func (s *survey) callsAny(e *typed.Expr) bool {
	return e.Op == "call" && e.Args[0].Op != "function" && s.closureIn(e.Args[0].Var) == nil
}

var (
	questions = setOf("wins outcome grundy")
	changers  = setOf("store append extend insert add discard remove clear pop popitem setdefault update += -= &= |= ^=")
	borrowers = setOf("variable number string constant item index if block call function and or max min keep_max keep_min " +
		"chosen sequence tuple max_of min_of lookup pop")
	makers = setOf("list dict to_list to_set to_dict sorted reversed + *")
)

func (s *survey) ownEffects(block []*typed.Stmt) *effects {
	e, streamed := newEffects(), map[*typed.Expr]bool{}
	walk(block, func(stmt *typed.Stmt) {
		if stmt.Declares {
			e.declares[stmt.Var] = true
		}
		if stmt.Kind == typed.Assign || stmt.Kind == typed.For {
			if !e.assigns[stmt.Var] {
				e.assigns[stmt.Var], e.assigned = true, append(e.assigned, stmt.Var)
			}
			if s.captured[stmt.Var] {
				e.links, e.stores, e.meddles = true, true, true
			}
		}
		streamed[stmt.Value] = stmt.Kind == typed.For && (stmt.Value.Op == "range" || stmt.Value.Op == "elems" || s.unrolls(stmt))
	}, func(x *typed.Expr) {
		if s.global[x.Var] && x.Var.Value == nil {
			e.reads[x.Var] = true
		}
		if made := shapeOf(x.As); made.points() && !streamed[x] && !isStrPart(x) {
			e.allocates = e.allocates || !borrowers[x.Op] || !typed.Equal(x.Made, x.As)
		}
		if changers[x.Op] && shapeOf(x.Args[0].As).points() && x.Args[0].As.Kind != typed.Str {
			s.noteChange(e, x)
		}
		e.enters = append(e.enters, s.entered(x)...)
		e.prints, e.plays = e.prints || x.Op == "print", e.plays || questions[x.Op]
		e.allocates = e.allocates || x.Op == "print" || interpretedOps[x.Op] != ""
		e.remembers = e.remembers || e.plays || x.Op == "cache" || x.Op == "function" && x.Func.Cached || s.callsAny(x)
	})
	return e
}

// collects reports whether e appends to the list of a comprehension, which nothing else holds as yet.
func (s *survey) collects(e *typed.Expr) bool {
	if e.Op != "append" || e.Args[0].Op != "variable" || e.Args[0].Var.Origin != nil || e.Args[0].As.Kind != typed.List {
		return false
	}
	values := s.values[e.Args[0].Var]
	return len(values) == 1 && values[0] != nil && values[0].Op == "list" && len(values[0].Args) == 0
}

func isStrPart(e *typed.Expr) bool {
	return e.Op == "slice" && e.Args[3].Op == "omitted" && e.As.Kind == typed.Str && e.Made.Kind == typed.Str
}

func (s *survey) noteChange(e *effects, change *typed.Expr) {
	target := change.Args[0]
	changed := shapeOf(target.As)
	if changed.is(typed.Any) {
		changed = newShape(typed.List, anyShape)
	}
	e.changes[changed.name], e.stores = true, e.stores || changed.item().points()
	e.links = e.links || change.Op != "store" || !changed.is(typed.List) || changed.item().points()
	s.hoards = s.hoards || changed.is(typed.Dict, typed.Set) && changed.item().points()
	if change.Op != "store" && !s.collects(change) {
		e.resizes[changed.name] = true
	}
	e.meddles = e.meddles || target.Op != "variable" || !e.declares[target.Var] || s.captured[target.Var] ||
		slices.ContainsFunc(s.values[target.Var], func(v *typed.Expr) bool {
			return v == nil || !makers[v.Op] && !(changers[v.Op] && v.Op != "pop" && v.Op != "setdefault" && v.Args[0].Var == target.Var)
		})
}

// effectsOf returns those of a block and of the functions that it may call. Its variables are the block's own.
func (s *survey) effectsOf(block []*typed.Stmt) *effects {
	own := s.ownEffects(block)
	all := s.reachedFrom(own.enters)
	all.add(own)
	all.assigns, all.assigned, all.declares, all.enters = own.assigns, own.assigned, own.declares, own.enters
	return all
}

func (s *survey) reachedFrom(funcs []*typed.Func) *effects {
	all, seen := newEffects(), map[*typed.Func]bool{}
	for pending := slices.Clone(funcs); len(pending) > 0; pending = pending[1:] {
		if f := pending[0]; !seen[f] {
			seen[f], pending = true, append(pending, s.own[f].enters...)
			all.add(s.own[f])
		}
	}
	return all
}

func (e *effects) add(other *effects) {
	maps.Copy(e.reads, other.reads)
	maps.Copy(e.changes, other.changes)
	maps.Copy(e.resizes, other.resizes)
	e.allocates, e.prints, e.plays = e.allocates || other.allocates, e.prints || other.prints, e.plays || other.plays
	e.remembers, e.links = e.remembers || other.remembers, e.links || other.links
	e.stores, e.meddles = e.stores || other.stores, e.meddles || other.meddles
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
