// Package runs reads structure off an outline of the rules: it gives a position's moves as arithmetic progressions.
//
// It evaluates the outline, but takes many turns of an innermost loop at once. Each integer has a value at the first
// of those turns, and a slope from turn to turn (values.go). Each decision narrows the span of turns to those that
// would decide the same, and anything that is not linear narrows it to one. So, for n = 10,
//
//	for a in range(1, n):
//	    if a < n - a:
//	        move (a) (n - a)
//
// takes two spans: turns 1 to 4, which give the run (1) (9) by steps of (1) (-1), and turns 5 to 9, which give none.
// Nothing is assumed of the rules, and a loop with no such structure merely goes turn by turn (loops.go).
// across.go takes many neighbouring positions at once in the same way.
package runs

import (
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// mostSpans ends an endless loop within a tenth of a second. A position that needs so many has no useful runs.
const mostSpans = 1 << 20

// An Outline is the moves of a game of numbers, ready to be read. Any number of goroutines may share it.
type Outline struct {
	params    []ir.Var
	body      []statement
	variables int
	memory    []int64 // the constants, from address 0
}

// A statement is an ir.Stmt with what has been worked out about it.
type statement struct {
	*ir.Stmt
	body, otherwise []statement

	// For a loop:
	innermost bool
	changed   []ir.Var // what its turns set
	carried   []ir.Var // those of them that a turn may read as the last one left them
}

// New prepares an outline, whose loads see the given memory. It returns nil where no loop makes moves.
func New(f *ir.Func, memory []int64) *Outline {
	o, loopMoves := &Outline{params: f.Params, body: prepare(f.Body), memory: memory}, false
	for _, v := range f.Params {
		o.variables = max(o.variables, int(v)+1)
	}
	ir.Walk(f.Body, func(s *ir.Stmt) {
		o.variables = max(o.variables, int(s.Var)+1)
		eachRead(s, func(v ir.Var) { o.variables = max(o.variables, int(v)+1) })
		if isLoop(s) {
			ir.Walk(s.Body, func(inner *ir.Stmt) { loopMoves = loopMoves || inner.Verb == ir.Move })
		}
	})
	if !loopMoves {
		return nil
	}
	return o
}

func prepare(body []*ir.Stmt) []statement {
	prepared := make([]statement, len(body))
	for i, s := range body {
		if prepared[i] = (statement{Stmt: s, body: prepare(s.Body), otherwise: prepare(s.Else)}); isLoop(s) {
			prepared[i].studyLoop()
		}
	}
	return prepared
}

// A Reader reads an Outline for one goroutine.
type Reader struct {
	*Outline
	values []linear
	span   int64 // the turns for which all that has been evaluated holds; 1 outside an innermost loop
	spans  int

	leastSpan int64 // above 0 where the span is of positions (across.go)

	moves   []game.Run // of the span in hand, up to made
	made    int
	inSpan  bool
	visit   func(*game.Run) bool
	failed  bool
	guesses []linear
}

// NewReader returns a reader of o.
func (o *Outline) NewReader() *Reader {
	return &Reader{Outline: o, values: make([]linear, o.variables)}
}

// Runs visits the runs from s until visit returns false. It reports false where it gave up, perhaps after some
// visits: at an ending, a mistake, an overflow, or anything but arithmetic and loads of constants.
func (r *Reader) Runs(s game.State, visit func(*game.Run) bool) (ok bool) {
	if !r.begin(s, visit) {
		return false
	}
	r.run(r.body)
	return !r.failed
}

func (r *Reader) begin(s game.State, visit func(*game.Run) bool) bool {
	if len(s) != len(r.params) {
		return false
	}
	clear(r.values)
	for i, v := range r.params {
		r.values[v].first = s[i]
	}
	r.span, r.spans, r.made, r.inSpan, r.visit, r.failed = 1, 0, 0, false, visit, false
	r.leastSpan = 0
	return true
}

// halt is the target of a jump out of everything.
var halt = new(ir.Stmt)

// run evaluates statements, and returns the target of the jump that left them, or nil.
func (r *Reader) run(body []statement) (jump *ir.Stmt) {
	for i := range body {
		switch s := &body[i]; s.Verb {
		case ir.Set:
			r.values[s.Var] = r.evaluate(s.Args[0])
		case ir.If:
			if r.holds(s.Args[0]) {
				jump = r.run(s.body)
			} else {
				jump = r.run(s.otherwise)
			}
		case ir.Block:
			if jump = r.run(s.body); jump == s.Stmt {
				jump = nil
			}
		case ir.Break:
			jump = s.Target
		case ir.For, ir.Loop:
			jump = r.loop(s)
		case ir.Move:
			if r.record(s.Parts); !r.inSpan && !r.flush() {
				jump = halt
			}
		default:
			r.failed = true
		}
		if r.failed {
			return halt
		} else if jump != nil {
			return jump
		}
	}
	return nil
}

// record keeps a move until the length of its span is known.
func (r *Reader) record(parts [][]*ir.Expr) {
	if r.made == len(r.moves) {
		r.moves = append(r.moves, game.Run{})
	}
	run := &r.moves[r.made]
	r.made++
	if cap(run.First) < len(parts) {
		run.First, run.Step = r.newStates(len(parts)), r.newStates(len(parts))
	}
	run.First, run.Step = run.First[:len(parts)], run.Step[:len(parts)]
	for i, part := range parts {
		first, step := run.First[i], run.Step[i]
		for j, item := range part {
			x := r.evaluate(item)
			first[j], step[j] = x.first, x.slope
			r.failed = r.failed || !isModest(x.first) // the least integer marks a state of another form
		}
	}
}

func (r *Reader) newStates(count int) []game.State {
	states := make([]game.State, count)
	for i := range states {
		states[i] = make(game.State, len(r.params))
	}
	return states
}

// flush visits the moves of a span, and reports whether to go on.
func (r *Reader) flush() bool {
	moves := r.moves[:r.made]
	r.made = 0
	for i := range moves {
		if moves[i].Count = r.span; r.failed || !r.visit(&moves[i]) {
			return false
		}
	}
	return !r.failed
}
