// Package stress makes test cases for a game, and tries a user's solution on them.
//
// A Source values positions, by search where it can and otherwise by a law. It offers every small position
// (small.go), and large ones drawn by package aim. Check (check.go) runs a solution on both kinds and shrinks
// a failure (shrink.go). Files (files.go) picks a problem setter's tests from them.
package stress

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table"
)

// Searches are bounded by work and not by time, so that the same seed gives the same cases on any machine.
const (
	smallWork   = 5_000_000  // for all the small positions together
	lawlessWork = 20_000_000 // for all the large ones, where there is no law: some seconds
	caseWork    = 1_000_000  // for one of those
	secondLook  = 2_000_000  // for a failing case that only the law has valued

	// drawsPerCase is how often a position is drawn in the hope of one that is valid and can be valued.
	drawsPerCase = 200
)

// A Case is a position with its outcome.
type Case struct {
	game.Position
	Want  game.Value // Win, Lose or Draw
	ByLaw bool       // no search has reached it
}

// A Source makes the cases of one game. The same calls give the same cases for the same seed.
type Source struct {
	game   game.Game
	shape  game.Shape
	search *table.Search
	law    *law.Evaluator // nil without a law
	aimer  *aim.Aimer

	unreached  []size // the sizes of positions that were too much for the search
	shrinkTime time.Duration
}

// NewSource returns the cases of g. The law may be nil, and then they reach only as far as a search does.
func NewSource(g game.Game, l *law.Law, seed uint64, options table.Options) (*Source, error) {
	options.OutcomesOnly = true
	s := &Source{
		game: g, shape: g.Spec().Shape, search: table.NewSearch(g, options), aimer: aim.New(g.Spec(), l, seed),
		shrinkTime: shrinkTime,
	}
	var err error
	if l != nil {
		s.law, err = law.Compile(l)
	}
	return s, err
}

// value returns p as a case, after a search of at most that much work. Want is Unknown where p is not valid,
// or neither the search nor the law can value it.
func (s *Source) value(ctx context.Context, p game.Position, work int64) (Case, error) {
	c := Case{Position: p, Want: game.Unknown}
	if !s.shape.Contains(p) {
		return c, nil
	}
	if valid, err := s.game.Valid(p); !valid || err != nil {
		return c, err
	}
	if work > 0 && !s.isHopeless(p) {
		found, err := s.search.ValueWithin(ctx, p, work)
		if _, limited := errors.AsType[*game.LimitError](err); err != nil && !limited {
			return c, err
		} else if err == nil {
			c.Want = found.Outcome()
		}
		if c.Want == game.Unknown && s.law == nil {
			s.unreached = append(s.unreached, sizeOf(p))
		}
	}
	if c.Want == game.Unknown && s.law != nil {
		c.Want, c.ByLaw = s.law.Outcome(p), true
	}
	return c, ctx.Err()
}

// isHopeless reports whether p is as large as a position that the search gave up on. Even to list its moves
// may take seconds, which no bound on work would cut short.
func (s *Source) isHopeless(p game.Position) bool {
	own := sizeOf(p)
	return slices.ContainsFunc(s.unreached, func(other size) bool {
		return own.count >= other.count && own.sum >= other.sum
	})
}

// largeWork returns the work that one large position may take.
func (s *Source) largeWork() int64 {
	if s.law != nil {
		return 0
	}
	// Once the budget is spent, a position that the search already knows still costs next to nothing.
	return max(1000, min(caseWork, lawlessWork-s.search.Work()))
}

// drawn yields up to count aimed cases within a bound.
func (s *Source) drawn(ctx context.Context, bound aim.Bound, count int) iter.Seq2[Case, error] {
	return func(yield func(Case, error) bool) {
		// Long positions are slow to draw and to test, so only so many items may be drawn in vain.
		for misses, wasted := 0, 0; count > 0 && misses < drawsPerCase && wasted < 2*stageItems; {
			c, err := s.value(ctx, s.aimer.Next(bound), s.largeWork())
			if err == nil && c.Want == game.Unknown {
				misses, wasted = misses+1, wasted+len(c.Items)
				continue
			}
			if misses, count = 0, count-1; !yield(c, err) || err != nil {
				return
			}
		}
	}
}

// boundAt returns the bound that lies some part of the way, on a scale of logarithms, from small to the limits.
func (s *Source) boundAt(part float64) aim.Bound {
	if part >= 1 {
		return aim.Bound{}
	}
	between := func(small, limit float64) float64 { return small * math.Pow(max(limit, small)/small, part) }
	var limit float64
	for i := range s.shape.Max {
		limit = max(limit, float64(s.shape.Max[i]), -float64(s.shape.Min[i]))
	}
	if s.shape.IsBoard() {
		return aim.Bound{Item: int64(between(4, limit))}
	}
	return aim.Bound{Item: int64(between(20, limit)), Count: int(between(4, float64(s.shape.Count)))}
}

// A size orders positions: first by their count of items, then by the sum of those.
type size struct {
	count int
	sum   float64
}

func sizeOf(p game.Position) size {
	s := size{count: len(p.Items)}
	for _, x := range p.Items {
		s.sum += math.Abs(float64(x))
	}
	return s
}

func compareSizes(p, q game.Position) int {
	a, b := sizeOf(p), sizeOf(q)
	return cmp.Or(cmp.Compare(a.count, b.count), cmp.Compare(a.sum, b.sum))
}
