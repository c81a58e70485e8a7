package verify

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// The checks climb a ladder of sizes, so that the first failure is a small one and every scale has its share.
const (
	rungRatio     = 4
	drawsPerRung  = 160
	leastPerRung  = 6       // positions that a rung tries whatever they cost, while any at its height succeed
	workPerRung   = 250_000 // moves
	workPerLook   = 150_000
	workPerGlance = 5_000 // for a position on a rung so high that most have too many moves
	// maxWorkPerLook is spent only to get past a constant in the rules.
	maxWorkPerLook = 8_000_000
	// pastConstant is how far past a constant the checks must go, since its effect may take a few multiples to show.
	pastConstant = 4
	// timePerRung matters only for rules whose calls cost far more than the moves that they give.
	timePerRung = 150 * time.Millisecond
)

// leastBound returns a bound on items that leaves some room above the least position.
func (t *trial) leastBound() int64 {
	const room = 8
	if t.spec.Shape.Kind == game.Row {
		return smallPosition + room // the shorter rows are all in the table
	}
	return max(0, slices.Max(t.spec.Shape.Min)) + room
}

// topBound returns the greatest size of an item.
func (t *trial) topBound() int64 {
	return max(slices.Max(t.spec.Shape.Max), -slices.Min(t.spec.Shape.Min))
}

// countFor returns the most piles for a draw: mostly few, since some laws first fail at six, and now and then many.
func (t *trial) countFor(draw int) int {
	if t.spec.Shape.IsBoard() {
		return boardCounts[draw%len(boardCounts)]
	}
	counts := []int{2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 48}
	if constant := t.largestConstant(mostAffordablePiles); constant > 24 {
		counts = append(counts, 2*int(constant))
	}
	return counts[draw%len(counts)]
}

func (t *trial) largestConstant(limit int64) (largest int64) {
	for _, constant := range t.spec.Constants {
		if constant <= limit {
			largest = constant
		}
	}
	return largest
}

// draws returns a stream of valid positions that the fit never saw, none twice.
func (t *trial) draws(seed uint64) func(item int64, draw int) (game.Position, bool) {
	const tries = 12
	aimer, random := aim.New(t.spec, t.Law, seed), rand.New(rand.NewPCG(seed, 1))
	return func(item int64, draw int) (game.Position, bool) {
		for range tries {
			p := aimer.Next(aim.Bound{Item: item, Count: t.countFor(draw)})
			if t.spec.Shape.IsBoard() {
				p = t.vary(p, random)
			}
			if !t.Fitted(p) && t.covers(p) && !t.drawn[p.String()] {
				return p, true
			}
		}
		return game.Position{}, false
	}
}

// drawsAtAnyScale is draws, with a bound on items whose bit length is random.
func (t *trial) drawsAtAnyScale(seed uint64, random *rand.Rand) func(draw int) (game.Position, bool) {
	next, scales := t.draws(seed), max(1, bits.Len64(uint64(t.topBound())))
	return func(draw int) (game.Position, bool) {
		return next(max(t.leastBound(), t.topBound()>>random.IntN(scales)), draw)
	}
}

// isNew reports whether p is checked for the first time.
func (t *trial) isNew(p game.Position) bool {
	key := p.String()
	known := t.drawn[key]
	t.drawn[key] = true
	return !known
}

func (t *trial) checkSuspects(ctx context.Context) error {
	for _, p := range t.suspects {
		if t.spec.HasStart || len(t.refuted) > 0 {
			break
		}
		if _, err := t.checkLocally(ctx, p, maxWorkPerLook); err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) checkLocally(ctx context.Context, p game.Position, work int64) (look, error) {
	l, err := t.look(ctx, p, work)
	if extension := t.outside; err == nil && l.refutes && extension != bySearchOnly {
		// The fault may lie with a successor that the law need not cover. Only search can clear the law of it.
		t.outside = bySearchOnly
		if strict, err := t.look(ctx, p, work); err == nil && !strict.refutes && strict.implied != game.Unknown {
			l = strict
		} else {
			t.outside = extension
		}
	}
	switch {
	case err != nil:
	case l.refutes:
		err = t.refute(ctx, p, l.implied)
	case l.implied != game.Unknown && !t.Cyclic && !t.search.SawCycle(): // among cycles, false laws pass too
		t.confirm(&t.local, p, l.implied)
	}
	return l, err
}

// refute records a local failure, with the exact value of its position if that is within reach and is the fault.
func (t *trial) refute(ctx context.Context, p game.Position, implied game.Value) error {
	actual, err := t.search.ValueWithin(ctx, p, searchWork)
	if actual != game.Unknown && !t.agrees(t.claimed(p), actual) {
		t.refuted = append(t.refuted, Counterexample{p, actual, true})
	} else {
		t.refuted = append(t.refuted, Counterexample{p, implied, false})
	}
	return unlessLimit(err)
}

// climb runs the local check from small positions up to the limits.
func (t *trial) climb(ctx context.Context) error {
	if t.spec.HasStart {
		return nil
	}
	next := t.draws(t.seed)
	constant := t.largestConstant(t.topBound())
	overloaded := 0 // rungs in a row on which most positions had too many moves
	for item := t.leastBound(); ; item = min(item, t.topBound()/rungRatio+1) * rungRatio {
		work := int64(workPerLook)
		switch {
		case item/(rungRatio*pastConstant) < constant:
			work = max(work, min(maxWorkPerLook/(2*pastConstant), constant)*2*pastConstant)
		case overloaded >= 2:
			work = workPerGlance
		}
		r, err := t.rung(ctx, next, item, work*t.scale())
		if err != nil || len(t.refuted) > 0 || r.stalled || item >= t.topBound() {
			return err
		}
		if overloaded++; r.tooLong <= r.settled/8 && work > workPerGlance {
			overloaded = 0
		}
	}
}

// A rungResult says how the positions of one size fared.
type rungResult struct {
	settled, tooLong int
	stalled          bool // calls of moves are too slow to go higher
}

func (t *trial) rung(ctx context.Context, next func(int64, int) (game.Position, bool), item, work int64) (
	r rungResult, err error) {
	began, spent := time.Now(), int64(0)
	budget := max(min(workPerRung, 16*work), 2*work)
	for draw := 0; draw < drawsPerRung*int(t.scale()) && len(t.refuted) == 0 && ctx.Err() == nil; draw++ {
		tried, took := r.settled+r.tooLong, time.Since(began)
		if tried >= leastPerRung && (spent > budget || took > timePerRung) || r.settled > 0 && took > 2*timePerRung {
			break
		}
		p, ok := next(item, draw)
		if !ok || !t.isNew(p) {
			continue
		}
		called := time.Now()
		l, err := t.checkLocally(ctx, p, work)
		if err != nil {
			return r, err
		}
		if spent += l.work; l.implied == game.Unknown {
			r.tooLong++
		} else {
			r.settled++
		}
		if r.stalled = time.Since(called) >= slowCall && l.work < work/4; r.stalled {
			break
		}
	}
	return r, nil
}

// searchedBound returns the bound on items that follows another in the search, or for 0 the first.
// Search on a board grows exponentially, so its first steps are short.
func (t *trial) searchedBound(last int64) int64 {
	const shortSide = 24
	switch {
	case t.spec.Shape.IsBoard() && last < shortSide:
		return max(last+1+last/4, smallPosition/2)
	case last == 0:
		return t.leastBound()
	}
	return min(last, t.topBound()/2+1) * 2
}
