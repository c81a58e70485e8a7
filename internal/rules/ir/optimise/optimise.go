// Package optimise rewrites an ir.Func so that it does the same in fewer operations.
//
// A first walk (flow.go) runs the function on symbols. Equal values are one node (nodes.go), and sums are kept in
// one form, so that their terms cancel (sums.go). What each branch shows of a node's bounds settles later checks
// (facts.go), and a load of what is known is dropped (memory.go). The walk assumes that loops change nothing, and is
// repeated until it assumes enough. A second walk (emit.go) writes out what is needed, each node outside every loop
// that does not change it. ahead.go moves checks out of loops, divide.go spares divisions by constants, and
// program.go has what only the functions of an amd64.Program need.
package optimise

import "github.com/dabiao/dabiao/internal/rules/ir"

// patientPasses is how many walks widen their assumptions step by step. The next assumes nothing.
const patientPasses = 8

// Func returns f, improved, for a memory of that many bytes. A function that calls another comes back as it is.
func Func(f *ir.Func, bytes int64) *ir.Func {
	u := newUnit(bytes)
	if !u.numberVariables(f) {
		return f
	}
	return u.improve(f)
}

func newUnit(bytes int64) *unit {
	return &unit{bytes: bytes, numbers: map[ir.Var]int{}, loops: map[*ir.Stmt]*loopNotes{}}
}

func (u *unit) improve(f *ir.Func) *ir.Func {
	for pass := 1; ; pass++ {
		w := newWalker(u, pass > patientPasses)
		if steps := w.function(f); !w.stale {
			return emit(f, steps, u.lastVar)
		}
	}
}

// A unit is what lasts from one walk to the next.
type unit struct {
	bytes     int64
	inProgram bool
	lastVar   ir.Var
	variables []ir.Var       // those that are set in several places; any other is only a name for a value
	numbers   map[ir.Var]int // the index of each of those
	loops     map[*ir.Stmt]*loopNotes
}

// numberVariables reports false if f calls a function.
func (u *unit) numberVariables(f *ir.Func) (ok bool) {
	sets := map[ir.Var]int{}
	note := func(v ir.Var) {
		if sets[v]++; sets[v] == 2 {
			u.numbers[v], u.variables = len(u.variables), append(u.variables, v)
		}
		u.lastVar = max(u.lastVar, v)
	}
	for _, v := range f.Params {
		note(v)
	}
	ok = len(f.Results) == 0
	ir.Walk(f.Body, func(s *ir.Stmt) {
		if ok = ok && s.Verb <= ir.Bail; s.Var != 0 {
			note(s.Var)
		}
		for _, v := range s.Results {
			note(v)
		}
	})
	return ok
}

// A step is a statement over nodes. It is one of the function's own, or else it gives a pinned node its value.
type step struct {
	*ir.Stmt
	args            []operand
	body, otherwise []*step
	pinned          *node // what a step without a statement defines, or the counter of a For
	born            int   // of a loop
	reach                 // of a Peek or a Poke
	isResult        bool  // it sets one of the function's

	parent *step
	needed bool
}

// An operand is a node, with its bounds at the place where a step uses it.
type operand struct {
	*node
	within interval
}
