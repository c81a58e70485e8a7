package table

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A tactic is a way for threads to share a compiled loop. They take blocks of cells in turn, and finish them in order.
type tactic int

const (
	alone tactic = iota

	// inFronts gives each thread a row of the table, or the like. It follows a little behind the thread with the row
	// before, and waits where it needs a cell that is still to come.
	inFronts

	// preparing is for cells that each need the one before. A thread lists the moves of its block, and tallies the far
	// ones, while earlier blocks are being finished.
	preparing

	tactics
)

const (
	// A round is the work between two choices of a tactic, and a trial is a round of one that is not the best so far.
	roundTime, trialTime = 12 * time.Millisecond, 3 * time.Millisecond

	// blockTime is long beside the passing of a turn, and short enough that few moves stay within a block.
	blockTime = 100 * time.Microsecond

	mostThreads = 16
)

// A crew runs a compiled loop on several threads. Whether that pays depends on the rules and on what else the
// machine is doing, so it times each tactic now and then. The values are the same under all.
type crew struct {
	layout  layout
	sweeps  []game.Sweep
	threads int // that it may come to have

	lastAlone float64 // the rate of the latest round alone, as it was timed

	best    tactic
	rates   [tactics]float64 // the latest
	worked  time.Duration    // since the last trial
	rests   [tactics]backoff
	warm    [tactics]bool // its code has been compiled
	leastIn int64         // the fewest cells in a block
}

// newCrew returns a crew for a loop that took so long to compile. It works alone for longer than that.
func newCrew(l layout, sweep game.Sweep, threads int, compiling time.Duration) *crew {
	const firstBlock = 64
	return &crew{layout: l, sweeps: []game.Sweep{sweep}, threads: threads, leastIn: firstBlock, worked: -2 * compiling}
}

// run is game.Sweep's Run, for about a round. It reports whether the loop gave up at the cell where it stopped.
func (c *crew) run(ctx context.Context, from, to int64) (stop int64, gaveUp bool, err error) {
	chosen, span := c.choose(), roundTime
	if chosen != c.best {
		span = trialTime
	}
	started := time.Now()
	stop, gaveUp, err = c.round(ctx, chosen, from, to, span)
	took := time.Since(started)
	if c.worked += took; gaveUp { // and may do so often, which threads would only make dearer
		c.best = alone
		c.rest(chosen)
	} else if c.warm[chosen] || chosen == alone {
		c.judge(chosen, float64(stop-from)/max(took.Seconds(), 1e-6))
	}
	c.warm[chosen] = true
	return stop, gaveUp, err
}

// judge takes in the rate of a round, in cells a second.
func (c *crew) judge(t tactic, rate float64) {
	// A round in which the system set the thread aside says little, so the rate alone falls a round late.
	// Were it slower to fall, threads would never beat it while the cells grow dearer.
	const margin, slowFall = 1.05, 0.8
	if t == alone && c.best == alone {
		rate, c.lastAlone = max(rate, slowFall*c.lastAlone), rate
	}
	switch c.rates[t] = rate; {
	case t == c.best && rate >= c.rates[alone]:
		c.rests[t] = backoff{}
	case t == c.best:
		c.best = alone
		c.rest(t)
	case rate > margin*c.rates[c.best]:
		c.rest(c.best)
		c.best = t
	default:
		c.rest(t)
	}
	c.leastIn = max(int64(c.rates[alone]*blockTime.Seconds()), 1)
}

// rest puts off the next trial of a tactic, for four times as many rounds as the last time.
func (c *crew) rest(t tactic) {
	const longestRest = 64
	c.rests[t].report(false, longestRest)
	c.rests[t].report(false, longestRest)
}

// choose returns the best tactic, or after each round's worth of that, another that has rested enough.
func (c *crew) choose() tactic {
	if c.threads < 2 || c.worked < roundTime {
		return c.best
	}
	if c.hire(); c.threads == 1 {
		return alone
	}
	for t := range tactics {
		if t != c.best && c.rests[t].left <= 0 {
			if c.warm[t] {
				c.worked = 0
			}
			return t
		}
	}
	c.worked = 0
	for t := range tactics {
		c.rests[t].left--
	}
	return c.best
}

// hire makes the loops for the other threads, as far as it can.
func (c *crew) hire() {
	for len(c.sweeps) < c.threads {
		if other, ok := c.sweeps[0].Fork(); ok {
			c.sweeps = append(c.sweeps, other)
		} else {
			c.threads = len(c.sweeps)
		}
	}
}

// A shift is one round.
type shift struct {
	*crew
	ctx      context.Context
	tactic   tactic
	deadline time.Time

	claiming sync.Mutex
	next, to int64

	finished atomic.Int64 // all cells before this one are
	halted   atomic.Bool  // the loop gave up there
	err      error
}

func (c *crew) round(ctx context.Context, t tactic, from, to int64, span time.Duration) (int64, bool, error) {
	s := &shift{crew: c, ctx: ctx, tactic: t, deadline: time.Now().Add(span), next: from, to: to}
	s.finished.Store(from)
	var others sync.WaitGroup
	if t != alone {
		for _, sweep := range c.sweeps[1:] {
			others.Go(func() { s.work(sweep) })
		}
	}
	s.work(c.sweeps[0])
	others.Wait()
	return s.finished.Load(), s.halted.Load(), s.err
}

// claim returns the next block.
func (s *shift) claim() (from, to int64) {
	s.claiming.Lock()
	defer s.claiming.Unlock()
	from, to = s.next, s.next+s.leastIn
	if s.tactic == inFronts && from < s.to {
		to = s.layout.frontEnd(from, s.leastIn)
	}
	s.next = min(to, s.to)
	return from, s.next
}

func (s *shift) work(sweep game.Sweep) {
	for first := true; first || time.Now().Before(s.deadline); first = false {
		from, to := s.claim()
		if from == to || !s.sweepBlock(sweep, from, to) {
			return
		}
	}
}

// sweepBlock reports whether it finished the block.
func (s *shift) sweepBlock(sweep game.Sweep, from, to int64) bool {
	at := from
	if s.tactic == preparing {
		sweep.Prepare(from, to)
	}
	for patience := blockTime / 16; s.tactic == inFronts && at < to && !s.isTurn(from); patience += patience / 4 {
		at, _ = sweep.Run(s.ctx, at, to) // the last Run has the error too
		s.await(from, patience)
	}
	for !s.isTurn(from) {
		s.await(from, blockTime)
	}
	if s.halted.Load() {
		return false
	}
	at, s.err = sweep.Run(s.ctx, at, to)
	s.halted.Store(at < to)
	s.finished.Store(at)
	return at == to
}

func (s *shift) isTurn(from int64) bool { return s.finished.Load() == from || s.halted.Load() }

// await spins for a while, since a thread that sleeps would take longer to wake than a block takes.
func (s *shift) await(from int64, patience time.Duration) {
	const looks = 64
	for until := time.Now().Add(patience); time.Now().Before(until); {
		for range looks {
			if s.isTurn(from) {
				return
			}
		}
	}
	runtime.Gosched()
}
