package answer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// smallWork is for a position that a move took out of the limits. It is often at the end of play, or near it.
const smallWork = 2000

// ofStates returns the worth of parts that play has reached, which the law need not cover.
func (a *asker) ofStates(ctx context.Context, parts []game.State, needGrundy bool) worth {
	var covered []game.Position
	var others []game.State
	known := cmp.Or(a.states, &a.oracle)
	for _, part := range parts {
		if p, ok := a.positionOf(part); ok && (a.states != nil || a.covers(ctx, p)) {
			covered = append(covered, p)
		} else {
			others = append(others, part)
		}
	}
	if len(others) == 0 && len(covered) > 0 {
		return known.ofSum(covered, needGrundy)
	}
	// An error leaves the value unknown. If the move is needed, the full search will meet that error again.
	value, _ := a.small.SumWithin(ctx, others, smallWork)
	if len(covered) == 0 {
		return worthOf(value, true)
	}
	if w := known.ofSum(covered, true); w.grundy != nil && value.IsGrundy() {
		return grundyWorth(w.grundy.Xor(w.grundy, big.NewInt(int64(value))))
	}
	return unknown
}

// positionOf returns a state as the law of states reads it, if there is one, and otherwise as a position.
func (a *asker) positionOf(state game.State) (game.Position, bool) {
	if a.states != nil {
		numbers, ok := a.game.(game.Numbered).Numbers(state)
		return game.At(numbers...), ok
	}
	return a.game.Position(state)
}

// covers reports whether the oracle may be asked about p.
func (a *asker) covers(ctx context.Context, p game.Position) bool {
	if valid, err := a.isValid(p); !valid || err != nil {
		return false
	}
	if a.spec.Shape.Contains(p) {
		return true
	}
	return a.law != nil && !a.spec.Shape.IsBoard() && a.lawExtendsTo(ctx, p)
}

func (a *asker) isValid(p game.Position) (bool, error) {
	if a.spec.AllValid {
		return true, nil
	}
	return a.game.Valid(p)
}

// The law is tried on this many small positions, with items up to spread above the least, and up to so many piles.
const extensionTrials, extensionSpread, extensionPiles = 100, 6, 3

// lawExtendsTo reports whether p is outside the limits only by items just below them, such as an emptied pile, and the
// law agrees with a search on small positions that have those items.
func (a *asker) lawExtendsTo(ctx context.Context, p game.Position) bool {
	shape := a.spec.Shape
	raised := game.At(slices.Clone(p.Items)...)
	if len(p.Items) == 0 || shape.Kind == game.Numbers && len(p.Items) != len(shape.Names) {
		return false
	}
	below := map[int]int64{}
	for i, item := range p.Items {
		if low, _ := shape.Range(i); item < low && item >= low-extensionSpread {
			below[i], raised.Items[i] = item, low
		}
	}
	if !shape.Contains(raised) || len(below) > extensionPiles {
		return false
	}
	key := fmt.Sprint(below)
	if _, tried := a.extends[key]; !tried {
		holds := a.lawHoldsWith(ctx, below)
		if ctx.Err() != nil {
			return false
		}
		a.extends[key] = holds
	}
	return a.extends[key]
}

// lawHoldsWith tries the law on small positions that have the given items at the given indexes, or as near as fits.
func (a *asker) lawHoldsWith(ctx context.Context, fixed map[int]int64) bool {
	const trialWork = 100_000
	shape, random := a.spec.Shape, rand.New(rand.NewPCG(1, 1))
	for range extensionTrials {
		p := game.At(make([]int64, len(shape.Names))...)
		if shape.Kind == game.Piles {
			p.Items = make([]int64, len(fixed)+1+random.IntN(extensionPiles))
		}
		for i := range p.Items {
			low, _ := shape.Range(i)
			p.Items[i] = low + random.Int64N(extensionSpread)
		}
		for _, i := range slices.Sorted(maps.Keys(fixed)) {
			p.Items[i%len(p.Items)] = fixed[i]
		}
		if shape.Kind == game.Piles && !shape.Ordered {
			slices.Sort(p.Items)
		}
		if valid, err := a.isValid(p); !valid && err == nil {
			continue
		}
		value, _ := a.small.ValueWithin(ctx, p, trialWork)
		claimed, hasGrundy := a.evaluator.Value(p)
		if value == game.Unknown || a.evaluator.Outcome(p) != value.Outcome() || hasGrundy && claimed != int64(value) {
			return false
		}
	}
	return true
}
