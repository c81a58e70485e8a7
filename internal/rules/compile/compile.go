// Package compile turns the functions of a rule file into machine code that never builds the list of moves.
//
// The method is staging. A pass (stage.go) runs the rules on values that stand for what they will be at run time
// (values.go, types.go), and writes what is left to do as an ir.Func, which package wasm makes into machine code.
// Calls are inlined (calls.go), sequences are views (views.go), and comprehensions and runs of appends make their
// items within the loop that uses them (lazy.go, builder.go, tails.go). So
//
//	return [(n - k, k) for k in range(1, n + 1) if k != last]
//
// becomes one loop that hands two words to its target. A pass assumes the best: that no variable changes in a loop,
// and that no list is changed or must be built. Where it learns otherwise it takes a note, and another pass begins.
//
// Strings (strings.go), sets and dicts (sets.go, hashing.go) are sequences too. Built-ins that need no help from the
// compiler are written in library.star.
//
// Compiled code is free to give up. It does so on overflow, on any mistake, and on reaching what the compiler does
// not take. Its caller then asks the interpreter, which alone defines what the rules mean.
//
// There are four targets: a stream of moves to Go (stream.go, run.go); an outline of the moves, in which package runs
// looks for structure (outline.go); the loop over a table (sweep.go, prepare.go); and a search for the positions of a
// table (explore.go, packing.go). The last two, and sieve.go, share lane.go, tally.go and numbering.go, and go
// through package optimise to package amd64 where they can (machine.go).
package compile

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/backend/wasm"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/compile/runs"
)

// A Source is a rule file whose top level has run.
type Source struct {
	Tree              *syntax.File // resolved
	Globals, Builtins starlark.StringDict
	Spec              *game.Spec
	Limits            builtin.Limits

	Moves, Flips, Start, Valid *starlark.Function // nil where the file has none
	MaySplit                   bool
}

func (s *Source) lookUp(id *syntax.Ident) starlark.Value {
	switch id.Binding.(*resolve.Binding).Scope {
	case resolve.Global:
		return s.Globals[id.Name]
	case resolve.Predeclared:
		return s.Builtins[id.Name]
	}
	return starlark.Universe[id.Name]
}

// A Cause is a reason for compiled code to give up.
type Cause int8

// The causes.
const (
	Mistake     Cause = iota // the rules seem to be wrong
	Overflow                 // an integer does not fit 64 bits
	Unsupported              // the compiler does not take something
	Connected                // flips returns the result of connected, which is best left unlisted
	OutOfSteps
	OutOfMemory

	stopped // the host said to stop
	noRoom  // there may be more memory for another try
)

// A Fault is the error with which compiled code gives up.
type Fault struct {
	Cause Cause
	Line  int    // 0 if no line is to blame
	What  string // what is Unsupported
}

func (f Fault) Error() string {
	switch f.Cause {
	case Overflow:
		return "an integer here passes 64 bits"
	case Unsupported:
		return fmt.Sprintf("the compiler does not take %s", f.What)
	}
	return "the compiler does not take this"
}

// A Program is the compiled form of a Source. Each function is compiled when it is first needed.
// Any number of goroutines may share it.
type Program struct {
	source                     *Source
	moves, seeks, start, valid func() (*entry, error)
	outlined                   func() *runs.Outline
}

// An entry is one function of the rules, compiled to stream its result.
type entry struct {
	*staged
	code  *wasm.Code
	input *typ // of its arguments as a tuple, unless it takes a state
	state *typ // of the states of a game with start, as far as it knows of them

	takesState bool
}

// New returns the program for source.
func New(source *Source) *Program {
	p := &Program{source: source}
	p.start = sync.OnceValues(func() (*entry, error) { return p.compile(source.Start, streaming) })
	p.valid = sync.OnceValues(func() (*entry, error) { return p.compile(source.Valid, streaming) })
	mover := source.Moves
	if mover == nil {
		mover = source.Flips
	}
	p.moves = sync.OnceValues(func() (*entry, error) { return p.compile(mover, streaming) })
	p.seeks = sync.OnceValues(func() (*entry, error) { return p.compile(mover, seeking) })
	p.outlined = sync.OnceValue(p.outline)
	return p
}

func (p *Program) compile(fn *starlark.Function, mode mode) (*entry, error) {
	e := &entry{input: inputType(p.source, fn)}
	var names []string
	if fn == p.source.Moves && p.source.Start != nil {
		start, err := p.start()
		if err != nil {
			return nil, err
		}
		e.takesState, e.state, names = true, start.state, slices.Sorted(maps.Keys(start.names))
	}
	u := &unit{Source: p.source, mode: mode, dataAt: streamHeaderBytes}
	var err error
	if e.staged, err = u.stage(func(c *stager) { c.stream(fn, e, names) }); err != nil {
		return nil, err
	}
	if e.code, err = wasm.Compile(e.main); err != nil {
		return nil, Fault{Cause: Unsupported, What: fmt.Sprintf("these rules on this machine (%v)", err)}
	}
	return e, nil
}
