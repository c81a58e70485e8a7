package compile

import (
	"context"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/backend/wasm"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/compile/runs"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

const (
	// fuel is the steps between two looks at the context and the limits: a fraction of a millisecond.
	fuel = 1 << 16

	// The output is emptied early at first, for a visitor that soon stops, and later when it would outgrow the cache.
	firstBatchBytes, lastBatchBytes = 1 << 9, 1 << 14

	// firstRoomBytes is the size of the output, and of the free memory, until a run needs more.
	firstRoomBytes = 2 * lastBatchBytes

	// A move counts as stepsInAMove, and the work of making it is free up to stepsForAMove. So the limit on steps
	// stops an endless list within seconds, but allows a long list of large positions.
	stepsInAMove, stepsForAMove = 4, 1 << 12
)

// A Runner runs a Program for one goroutine. Where the code gives up, its methods return a Fault.
type Runner struct {
	moves, seeks, start, valid run

	outline func() *runs.Outline
	reader  *runs.Reader
}

// NewRunner returns a runner, which takes no memory to speak of until it is used.
func (p *Program) NewRunner() *Runner {
	newRun := func(compile func() (*entry, error)) run { return run{source: p.source, compile: compile} }
	return &Runner{newRun(p.moves), newRun(p.seeks), newRun(p.start), newRun(p.valid), p.outlined, nil}
}

// A Ration bounds the steps of several calls together. They are counted in batches of some 65,000.
type Ration struct{ Left int64 }

// Share makes the calls of moves and flips spend from a ration, and give up with OutOfSteps when it is gone.
func (r *Runner) Share(ration *Ration) { r.moves.ration = ration }

// Moves is that of game.Game. With steer, it visits only the moves of the turns chosen.
func (r *Runner) Moves(
	ctx context.Context, s game.State, steer game.Steer, visit func([]game.State) bool,
) (game.Ending, error) {
	moves := &r.moves
	if steer != nil {
		moves = &r.seeks
	}
	moves.steer = steer
	ending, err := moves.call(ctx, s, visit)
	return game.Ending(ending), err
}

// Flips calls visit with each block, as one part that holds the row and the column of each cell.
// The coin is the arguments of flips.
func (r *Runner) Flips(ctx context.Context, coin game.State, visit func([]game.State) bool) error {
	_, err := r.moves.call(ctx, coin, visit)
	return err
}

// Start returns the first states for the position that s encodes.
func (r *Runner) Start(s game.State) (first []game.State, err error) {
	_, err = r.start.call(context.Background(), s, func(parts []game.State) bool {
		for _, part := range parts {
			first = append(first, slices.Clone(part))
		}
		return true
	})
	return first, err
}

// Valid reports whether the position that s encodes is valid.
func (r *Runner) Valid(s game.State) (bool, error) {
	truth, err := r.valid.call(context.Background(), s, nil)
	return truth != 0, err
}

// A run is the machine for one function, and the host of its calls.
type run struct {
	host
	source  *Source
	compile func() (*entry, error)
	entry   *entry
	machine *wasm.Machine
	input   input
	room    int64
	sorts   bool // the states are piles, to be put in order
	parts   []game.State
	ration  *Ration // or nil

	// For the call in progress:
	ctx            context.Context
	visit          func([]game.State) bool
	steer          game.Steer
	turns          []pulled[int64] // of the loops that are being steered, the outermost first
	output, cursor int64           // where the output begins, and its first move that was not visited
	batch          int64
	moves, skip    int64 // the moves of this try, and how many of them an earlier try visited
	steps          int64
	over           bool
	err            error // why it is over, unless visit said so
}

func (r *run) prepare() (err error) {
	if r.entry, err = r.compile(); err != nil {
		return err
	}
	r.input = input{address: streamHeaderBytes + wordBytes*int64(len(r.entry.data)), names: r.entry.names}
	shape := r.source.Spec.Shape
	r.room, r.sorts = firstRoomBytes, shape.Kind == game.Piles && !shape.Ordered && r.source.Start == nil
	if r.machine, err = r.entry.code.NewMachine(r.input.address); err != nil {
		return Fault{Cause: OutOfMemory}
	}
	copy(r.machine.Words()[streamHeaderBytes/wordBytes:], r.entry.data)
	return nil
}

// call runs the function on s, with more memory for as long as it asks for more, and returns its resultWord.
func (r *run) call(ctx context.Context, s game.State, visit func([]game.State) bool) (int64, error) {
	if r.machine == nil {
		if err := r.prepare(); err != nil {
			return 0, err
		}
	}
	if !r.input.set(r.entry, s) {
		return 0, misfit(s)
	}
	r.ctx, r.visit, r.skip = ctx, visit, 0
	for {
		fault := r.try()
		switch {
		case r.over && r.err == errOutOfSteps:
			return 0, Fault{Cause: OutOfSteps, Line: fault.Line}
		case r.over:
			return 0, r.err
		case fault == nil:
			return r.at(0)[resultWord], nil
		case fault.Cause != noRoom:
			return 0, *fault
		case 4*r.room > r.source.Limits.Memory/2 || 4*r.room > wasm.MaxBytes/2:
			r.machine, r.memory = nil, nil
			return 0, Fault{Cause: OutOfMemory, Line: fault.Line}
		case tooLateToClear(ctx, 4*r.room):
			return 0, context.DeadlineExceeded
		}
		if r.room *= 4; r.steer == nil {
			r.skip = max(r.skip, r.moves)
		}
	}
}

// tooLateToClear reports whether fresh memory, whose clearing nothing can interrupt, may come only after ctx ends.
func tooLateToClear(ctx context.Context, bytes int64) bool {
	const smallBytes, timePerByte = 1 << 22, 8 * time.Nanosecond
	deadline, ok := ctx.Deadline()
	return ok && bytes > smallBytes && time.Until(deadline) < time.Duration(bytes)*timePerByte
}

// try runs the function once, and returns nil if it came to its end.
func (r *run) try() *Fault {
	r.output = r.input.address + wordBytes*int64(len(r.input.words))
	r.cursor, r.batch, r.moves, r.steps, r.over, r.err = r.output, firstBatchBytes, 0, 0, false, nil
	heap := r.output + r.room
	if !r.machine.Grow(heap + r.room) {
		return &Fault{Cause: OutOfMemory}
	}
	r.memory = r.machine.Words()
	header := r.at(0)
	header[doneWord], header[resultWord] = r.output, 0
	copy(r.at(r.input.address), r.input.words)
	code, err := r.machine.Run(r, r.input.address, r.output, r.output+r.batch, heap, heap+r.room, fuel)
	for len(r.turns) > 0 {
		r.endLoop()
	}
	r.endWalks()
	if err != nil {
		return &Fault{Cause: Unsupported, What: "calls nested this deeply"}
	}
	if r.drain(); code == 0 && !r.over {
		return nil
	}
	return &r.entry.faults[code]
}

// Answer implements ir.Answerer.
func (r *run) Answer(args [ir.HostArgs]int64) int64 {
	what := request(args[0])
	if what < hostRefuel {
		return r.host.Answer(args)
	}
	if what == hostRefuel {
		r.steps += min(fuel-args[1], r.source.Limits.Steps+1)
		if r.ration != nil {
			r.ration.Left -= min(fuel-args[1], r.source.Limits.Steps+1)
		}
	}
	if r.drain(); !r.goesOn() {
		return -1
	}
	switch what {
	case hostFlush:
		r.cursor, r.at(0)[doneWord] = r.output, r.output
		r.batch = min(4*r.batch, lastBatchBytes)
		return r.output + r.batch
	case hostSteer:
		r.beginLoop(args[1])
	case hostTurn:
		return r.nextTurn()
	}
	return fuel
}

var errOutOfSteps = Fault{Cause: OutOfSteps}

func (r *run) goesOn() bool {
	limit, starved := r.source.Limits.Steps, r.ration != nil && r.ration.Left < 0
	if !r.over && (starved || r.steps > limit || r.moves > limit/stepsInAMove) {
		r.over, r.err = true, errOutOfSteps
	} else if !r.over && r.ctx.Err() != nil {
		r.over, r.err = true, r.ctx.Err()
	}
	return !r.over
}

// drain visits the whole moves in the output.
func (r *run) drain() {
	words, before := r.memory, r.moves
	at, done := r.cursor/wordBytes, words[doneWord]/wordBytes
	for ; at < done && !r.over; at++ {
		parts := r.parts[:0]
		for words[at] != 0 {
			end := words[at] / wordBytes
			part := words[at+1 : end : end]
			if r.sorts {
				sortPiles(part)
			}
			parts, at = append(parts, part), end
		}
		if cap(parts) > cap(r.parts) {
			r.parts = parts
		}
		r.moves++
		r.over = r.moves > r.skip && !r.visit(parts)
	}
	r.cursor, r.steps = at*wordBytes, max(r.steps-(r.moves-before)*stepsForAMove, 0)
}

// sortPiles is quickest where few piles are out of place, as after most moves.
func sortPiles(piles []int64) {
	budget := 4*len(piles) + 16
	for i := 1; i < len(piles); i++ {
		pile, j := piles[i], i
		if pile >= piles[i-1] {
			continue
		}
		for ; j > 0 && piles[j-1] > pile; j-- {
			piles[j] = piles[j-1]
		}
		piles[j] = pile
		if budget -= i - j; budget < 0 {
			slices.Sort(piles)
			return
		}
	}
}

func (r *run) beginLoop(count int64) {
	r.turns = append(r.turns, pull(func(yield func(int64) bool) {
		if count > 0 {
			r.steer(count, func(turn int64) bool { return !r.over && (turn < 0 || turn >= count || yield(turn)) })
		}
	}))
}

func (r *run) nextTurn() int64 {
	turn, ok := r.turns[len(r.turns)-1].next()
	if !ok {
		r.endLoop()
		return -1
	}
	return turn
}

func (r *run) endLoop() {
	last := len(r.turns) - 1
	r.turns[last].stop()
	r.turns = r.turns[:last]
}

// misfit returns the fault for arguments that are not of the type for which the function was compiled.
func misfit(s game.State) Fault {
	for i := 0; i+1 < len(s); i++ {
		if tag, _ := builtin.ReadHeader(s[i+1]); s[i] == builtin.Escape && tag >= builtin.TagPositive {
			return Fault{Cause: Overflow}
		}
	}
	return Fault{Cause: Unsupported, What: "states whose items differ in type"}
}
