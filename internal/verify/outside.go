package verify

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	// smallPosition is the sum of items, or the count of coins, up to which a position is small.
	smallPosition = 12
	// outsideUnits is the search that one position outside the limits is worth.
	outsideUnits = 20_000
)

// An extension says how a law values the positions that it does not cover, but that moves reach.
// Any one will do for the local check, provided that it is true on the small positions, which are simply searched.
type extension int8

const (
	withoutEmptyPiles extension = iota
	asItStands
	bySearchOnly
)

func (e extension) apply(p game.Position) game.Position {
	if e == withoutEmptyPiles && slices.Contains(p.Items, 0) {
		p.Items = slices.DeleteFunc(slices.Clone(p.Items), func(x int64) bool { return x == 0 })
	}
	return p
}

func isSmall(p game.Position) bool {
	if p.Cols > 0 {
		return len(p.Items) <= smallPosition
	}
	var sum int64
	for _, x := range p.Items {
		if sum += min(max(x, -x), smallPosition+1); sum > smallPosition {
			return false
		}
	}
	return true
}

// successors returns a function that values the states which one list of moves reaches.
func (t *trial) successors(outside extension) func(game.State) game.Value {
	failures := 16 // of searches, after which no more are begun
	return func(s game.State) game.Value {
		p, ok := t.game.Position(s)
		switch {
		case !ok:
			return game.Unknown
		case outside != bySearchOnly && !isSmall(p) || t.covers(p):
			return t.claimed(outside.apply(p))
		case failures == 0:
			return game.Unknown
		}
		value := t.exactSum([]game.State{s}, outsideUnits)
		if value == game.Unknown {
			failures--
		}
		return value
	}
}

// calibrate chooses the first extension that agrees with search on the uncovered successors of modest positions.
func (t *trial) calibrate() {
	const draws, unitsEach, units = 120, 1000, 3_000_000
	if t.spec.HasStart {
		return
	}
	var uncovered []game.Position
	for i := range draws {
		bound := aim.Bound{Item: t.leastBound() + int64(i%4*8), Count: 2 + i%5}
		if t.spec.Shape.IsBoard() {
			bound.Count += 2 * smallPosition
		}
		for _, s := range t.firstStates(t.draw(bound)) {
			t.eachMove(s, unitsEach, func(parts []game.State) bool {
				for _, part := range parts {
					if q, ok := t.game.Position(part); ok && !isSmall(q) && !t.covers(q) {
						uncovered = append(uncovered, clone(q))
					}
				}
				return true
			})
		}
	}
	wrong := [bySearchOnly + 1]bool{withoutEmptyPiles: t.spec.Shape.Kind != game.Piles || t.spec.Shape.Min[0] <= 0}
	for i, within := 0, t.allowance(units); i < len(uncovered) && within(); i++ {
		actual := t.exactValue(uncovered[i], 10*outsideUnits)
		for e := range bySearchOnly {
			wrong[e] = wrong[e] || actual != game.Unknown && !t.law.agrees(t.claimed(e.apply(uncovered[i])), actual)
		}
	}
	t.outside = extension(slices.Index(wrong[:], false))
}

// firstStates returns the states in which play from p begins, or none if the law need not hold there.
func (t *trial) firstStates(p game.Position) []game.State {
	if !t.covers(p) {
		return nil
	}
	start, err := t.game.Start(p)
	t.fail(err)
	for _, s := range start {
		t.spend(int64(len(s))) // it may be as long as the position is large
	}
	return start
}
