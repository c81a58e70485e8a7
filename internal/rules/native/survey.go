package native

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/typed"
)

// A survey is what the compiler must know of the whole program before it begins.
type survey struct {
	*typed.Program
	global, captured map[*typed.Var]bool
	home             map[*typed.Var]*typed.Func   // where each is declared
	values           map[*typed.Var][]*typed.Expr // what is assigned to each; nil for a parameter or an item
	unsure           map[*typed.Var]bool          // it may be read before it is bound
	parent           map[*typed.Func]*typed.Func  // of a closure
	mentions         map[*typed.Func]int
	passed           []*typed.Expr // the functions that are values, and the calls of cache
	own              map[*typed.Func]*effects
	hoards           bool     // it fills a dict or a set with what lies in the arena
	unordered        bool     // see ordersSets
	setup            *effects // of what comes before the cases
}

func newSurvey(p *typed.Program) *survey {
	s := &survey{
		Program: p, global: map[*typed.Var]bool{}, captured: map[*typed.Var]bool{}, home: map[*typed.Var]*typed.Func{},
		values: map[*typed.Var][]*typed.Expr{}, unsure: map[*typed.Var]bool{}, parent: map[*typed.Func]*typed.Func{},
		mentions: map[*typed.Func]int{}, own: map[*typed.Func]*effects{},
	}
	for _, v := range p.Globals {
		s.global[v] = true
	}
	for _, f := range append([]*typed.Func{p.Main}, p.Funcs...) {
		s.visit(f)
	}
	for f := range s.own {
		s.own[f] = s.ownEffects(f.Body)
	}
	for f := range s.own {
		s.findUnsure(f)
	}
	s.unordered = !s.ordersSets()
	s.setup = s.effectsOf(slices.DeleteFunc(slices.Clone(p.Main.Body), func(stmt *typed.Stmt) bool { return stmt == p.Cases }))
	return s
}

// walk is typed.Walk, which stays out of closures.
func walk(block []*typed.Stmt, stmt func(*typed.Stmt), expr func(*typed.Expr)) {
	var visit func(e *typed.Expr)
	visit = func(e *typed.Expr) {
		expr(e)
		for _, arg := range e.Args {
			visit(arg)
		}
		walk(e.Body, stmt, expr)
	}
	for _, s := range block {
		if stmt(s); s.Value != nil {
			visit(s.Value)
		}
		walk(s.Body, stmt, expr)
		walk(s.Else, stmt, expr)
	}
}

func (s *survey) visit(f *typed.Func) {
	s.own[f] = nil
	for _, param := range f.Params {
		s.home[param], s.values[param] = f, append(s.values[param], nil)
	}
	var called *typed.Expr
	walk(f.Body, func(stmt *typed.Stmt) {
		if stmt.Declares {
			s.home[stmt.Var] = f
		}
		if stmt.Kind == typed.Assign {
			s.values[stmt.Var] = append(s.values[stmt.Var], stmt.Value)
		} else if stmt.Kind == typed.For {
			s.values[stmt.Var] = append(s.values[stmt.Var], nil)
		}
	}, func(e *typed.Expr) {
		switch e.Op {
		case "variable":
			if home := s.home[e.Var]; home != nil && home != f {
				s.captured[e.Var] = true
			}
		case "keep_max", "keep_min": // which set their first argument
			s.values[e.Args[0].Var] = append(s.values[e.Args[0].Var], e.Args[0])
		case "call":
			called = e.Args[0]
		case "closure":
			s.parent[e.Func], s.passed = f, append(s.passed, e)
			s.visit(e.Func)
		case "cache":
			s.passed = append(s.passed, e)
		case "function":
			if s.mentions[e.Func]++; e != called {
				s.passed = append(s.passed, e)
			}
		}
	})
}
