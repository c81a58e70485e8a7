// Package symbolic reads what rules do on every position at once, by running their Starlark on terms.
//
// A reader (reader.go) goes down both sides of each condition, and keeps the path that led there. Values (values.go)
// are terms, sequences of them, or either of two values. A long loop runs once, on a new variable, if its turns are
// independent (loops.go), so one item of a sequence (sequences.go) may stand for many. The rest of the language is in
// expressions.go, operators.go, index.go, statements.go, calls.go, methods.go, builtins.go and lists.go. What comes out is
// in moves.go, blocks.go and questions.go. piles.go has the list of piles whose length is not known, and input.go and
// loose.go the top level of a problem file.
//
// Whatever is a mistake, or is not understood, becomes a Fault on its path. A reading is exact wherever no fault holds.
package symbolic

import (
	"fmt"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
)

type term = *logic.Term

// A File is a rule file whose top level has run.
type File struct {
	*dialect.File
	Globals starlark.StringDict
}

// A Fault is where a reading says nothing.
type Fault struct {
	Where term
	Why   string
}

type reader struct {
	*logic.Pool
	file   File
	path   term
	frame  *frame
	faults []Fault

	loops   []*loop // those being run once for all their turns, outermost first
	clock   int     // counts them as they begin
	breadth int     // the product of the lengths of all loops in progress

	definitions map[*starlark.Function]*resolve.Function

	piles     *piles   // in a game of piles
	blockSize term     // in one of connected blocks
	program   *program // in a problem file
}

func newReader(p *logic.Pool, file File) *reader {
	return &reader{
		Pool: p, file: file, path: p.True, frame: newFrame(p, nil, p.True), breadth: 1,
		definitions: map[*starlark.Function]*resolve.Function{},
	}
}

// A refusal abandons the path in hand.
type refusal string

func refuse(format string, args ...any) value { panic(refusal(fmt.Sprintf(format, args...))) }

// refuseAgain abandons a path of which every branch was abandoned, or was seen to be impossible.
func (r *reader) refuseAgain() value {
	if len(r.faults) == 0 {
		return refuse("no way through the rules is left")
	}
	return refuse("%s", r.faults[len(r.faults)-1].Why)
}

// fault notes that the reading fails where a condition holds on this path.
func (r *reader) fault(condition term, why string) {
	if where := r.And(r.path, condition); where != r.False {
		r.faults = append(r.faults, Fault{r.Exists(r.varsSince(0), where), why})
	}
}

// along runs f on a path, and returns the path by which it ended. It gives no value where f refused or never ran.
func (r *reader) along(path term, f func() value) (result value, end term) {
	outer, frame, loops, breadth, turn := r.path, r.frame, len(r.loops), r.breadth, r.frame.turn
	defer func() {
		if caught := recover(); caught != nil {
			why, ok := caught.(refusal)
			if !ok {
				panic(caught)
			}
			r.path, r.frame, r.loops, r.breadth, frame.turn = path, frame, r.loops[:loops], breadth, turn
			r.fault(r.True, string(why))
			result, end = nil, r.False
		}
		r.path = outer
	}()
	r.path = path
	if path == r.False {
		return nil, path
	}
	return f(), r.path
}

// fork returns the value of yes where a condition holds, and that of no elsewhere.
func (r *reader) fork(condition term, yes, no func() value) value {
	if r.holds(condition) {
		return yes()
	} else if r.holds(r.Not(condition)) {
		return no()
	}
	a, _ := r.along(r.And(r.path, condition), yes)
	b, _ := r.along(r.And(r.path, r.Not(condition)), no)
	switch {
	case a == nil && b == nil:
		return r.refuseAgain()
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return r.merge(condition, a, b)
}

// holds reports whether the path plainly implies a condition.
func (r *reader) holds(condition term) bool { return r.Implies(r.path, condition) }

// with applies f to each value that v may be.
func (r *reader) with(v value, f func(value) value) value {
	if e, ok := v.(either); ok {
		return r.fork(e.test, func() value { return r.with(e.yes, f) }, func() value { return r.with(e.no, f) })
	}
	return f(v)
}

// do runs f where a condition holds, for its effects.
func (r *reader) do(condition term, f func()) {
	r.along(r.And(r.path, condition), func() value { f(); return none })
}
