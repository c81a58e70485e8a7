package solve

import (
	"context"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	largestSieve = 200_000_000 // positions, at one bit each
	sieveUnits   = 4 * work.Second
	largeProbes  = 40 // positions beyond the first table whose moves must agree with the steps
	// largestSieveConstant keeps out rules that may do something else only at a few large positions.
	largestSieveConstant = 12
	mostSteps            = 1 << 20
	mostSieveAxes        = 8 // so that a position packs into one word
	// mostSieved is more losing positions than a source file could list, even if only a sixth of them need listing.
	mostSieved = 400_000
)

// A sieve is the hypothesis that a move subtracts any one of a fixed set of steps, unless that goes below a floor.
// Then each losing position can strike out all those that have a move to it, and the winning ones cost nothing.
type sieve struct {
	floor, top []int64
	steps      [][]int64 // in dictionary order
	misere     bool
}

// newSieve reads the steps off the largest position, and reports whether the moves of some others agree with them.
func newSieve(ctx context.Context, g game.Game, probes [][]int64) (*sieve, bool) {
	spec := g.Spec()
	s := &sieve{floor: slices.Clone(spec.Shape.Min), top: spec.Shape.Max, misere: spec.Misere}
	steps, ok := stepsFrom(ctx, g, s.top)
	if !ok || len(steps) == 0 {
		return nil, false
	}
	s.steps = steps
	probed := make([][][]int64, len(probes))
	for i, p := range probes {
		probed[i], ok = stepsFrom(ctx, g, p)
		if !ok || !s.holdsAll(probed[i]) {
			return nil, false
		}
		for _, step := range probed[i] {
			for axis := range p {
				s.floor[axis] = min(s.floor[axis], p[axis]-step[axis])
			}
		}
	}
	for i, p := range probes {
		if s.countLegal(p) != len(probed[i]) {
			return nil, false
		}
	}
	return s, true
}

func (s *sieve) holdsAll(steps [][]int64) bool {
	return !slices.ContainsFunc(steps, func(step []int64) bool {
		_, held := slices.BinarySearchFunc(s.steps, step, slices.Compare)
		return !held
	})
}

// countLegal counts the steps that p can take without going below the floor.
func (s *sieve) countLegal(p []int64) (count int) {
	for _, step := range s.steps {
		if s.floor[0]+step[0] > p[0] {
			break
		} else if fitsBetween(s.floor, step, p) {
			count++
		}
	}
	return count
}

// stepsFrom returns what the moves from p subtract, unless one of them adds to a number or stands still.
func stepsFrom(ctx context.Context, g game.Game, p []int64) ([][]int64, bool) {
	steps, ok := plainMoves(ctx, g, p, mostSteps)
	for _, step := range steps {
		for axis := range step {
			step[axis] = p[axis] - step[axis]
		}
		ok = ok && slices.Min(step) >= 0 && slices.Max(step) > 0
	}
	ok = ok && len(steps) < mostSteps
	slices.SortFunc(steps, slices.Compare)
	return slices.CompactFunc(steps, slices.Equal), ok
}

func fitsBetween(low, step, high []int64) bool {
	for axis, x := range step {
		if low[axis]+x > high[axis] {
			return false
		}
	}
	return true
}

// losing returns the losing positions in dictionary order, unless they are too many or too much work.
func (s *sieve) losing(budget *work.Budget) (losing [][]int64, ok bool) {
	box := game.Shape{Names: make([]string, len(s.top)), Min: s.floor, Max: s.top}
	place, places, ok := find.Numbering(box, largestSieve)
	if !ok {
		return nil, false
	}
	origin := place(game.At(make([]int64, len(s.top))...))
	strides, packedSteps := make([]int64, len(s.steps)), make([]uint64, len(s.steps))
	for i, step := range s.steps {
		if !fitsBetween(s.floor, step, s.top) {
			return nil, false
		}
		strides[i], packedSteps[i] = place(game.At(step...))-origin, s.pack(step)
	}
	struck, at, guards, top := make([]uint64, places/64+1), int64(-1), s.guards(), s.pack(s.top)
	ok = eachInBox(s.floor, s.top, func(p []int64) bool {
		at++
		if struck[at/64]>>(at%64)&1 == 1 || s.misere && s.countLegal(p) == 0 {
			return true
		}
		room := top - s.pack(p) + guards
		for i, step := range packedSteps {
			if to := uint64(at + strides[i]); (room-step)&guards == guards {
				struck[to/64] |= 1 << (to % 64)
			} else if step > room-guards {
				break // too long along the first axis, and so are the rest
			}
		}
		losing = append(losing, slices.Clone(p))
		return len(losing) <= mostSieved && budget.Spend(int64(len(packedSteps)/8)) == nil
	})
	return losing, ok
}

// pack puts numbers side by side in one word, each with a spare bit above it. One subtraction then compares them all:
// a spare bit that was set is cleared where its number has to borrow.
func (s *sieve) pack(numbers []int64) (word uint64) {
	for axis, x := range numbers {
		word = word<<(s.width(axis)+1) + uint64(x)
	}
	return word
}

// guards returns the spare bits of a packed word.
func (s *sieve) guards() (word uint64) {
	for axis := range s.top {
		word = (word<<1 | 1) << s.width(axis)
	}
	return word
}

func (s *sieve) width(axis int) int { return bits.Len64(uint64(s.top[axis] - s.floor[axis])) }

// bySieve returns the list of all losing positions within the limits as a law, if a sieve gives one that passes.
func (s *search) bySieve() (findings, error) {
	shape, ctx := s.spec.Shape, s.budget.Context()
	plain := shape.Kind == game.Numbers && !s.spec.HasStart && s.spec.NoEndings && s.outcomes != nil &&
		!slices.ContainsFunc(s.spec.Constants, func(constant int64) bool { return constant > largestSieveConstant })
	if !plain || len(shape.Names) > mostSieveAxes || positionsIn(shape) > largestSieve || s.wholeWork() < 4*cheapWhole {
		return findings{}, nil // the table of everything will do if anything does, and that is a proof
	}
	probes := slices.DeleteFunc(anywhere(shape, largeProbes), func(p []int64) bool {
		valid, err := s.game.Valid(game.At(p...))
		return !valid || err != nil
	})
	steps, ok := newSieve(ctx, s.game, append(spread(s.outcomes.table.level(0), firstPositions), probes...))
	if !ok {
		return findings{}, nil
	}
	losing, ok := steps.losing(s.budget.Share(sieveUnits))
	if !ok {
		return findings{}, nil
	}
	losing = slices.DeleteFunc(losing, func(items []int64) bool { return !shape.Contains(game.At(items...)) })
	f := &finding{Formula: find.Listed(shape, losing)}
	f.Steps = []story.Step{story.Tell(story.Say("Sieve"),
		story.Say("no formula fits, but the moves seem to subtract the same steps everywhere"),
		story.Say("so a sieve lists all %s losing positions within the limits", len(losing)))}
	found, err := s.outcomes.firstToPass(s.budget, 0, f)
	return only(found), err
}
