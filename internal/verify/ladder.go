package verify

import (
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

// The checks climb a ladder of sizes, so that the first failure is a small one and every scale has its share.
const (
	rungRatio    = 4
	drawsPerRung = 160
	leastPerRung = 6 // positions that a rung tries whatever they cost

	unitsPerRung   = 25 * work.Millisecond
	unitsPerLook   = 12 * work.Millisecond
	unitsPerGlance = work.Millisecond / 2 // for a position on a rung so high that most have too many moves
	// unitsPerPursuit is spent only on a position without which the law would be withheld.
	unitsPerPursuit = 600 * work.Millisecond

	// pastConstant is how far past a constant the checks must go, since its effect may take a few multiples to show.
	pastConstant = 4
	// mostAffordablePiles is the longest list whose moves can all be valued.
	mostAffordablePiles = 2000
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

// countFor returns the most piles or coins for a draw: mostly few, and now and then many.
func (t *trial) countFor(draw int) int {
	counts := []int{2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 48}
	if t.spec.Shape.IsBoard() {
		counts = []int{18, 0, 30, 0, 64, 0} // few enough to search, or any number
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

// aimed returns the position that a call of the aimer makes, and pays for it.
func (t *trial) aimed(call func() game.Position) game.Position {
	const perDraw = 200
	before := t.aimer.Evaluations()
	p := call()
	items := int64(len(p.Items))
	t.spend(perDraw + items + (t.aimer.Evaluations()-before)*(t.law.price+items))
	return p
}

// draw returns a position within a bound: a valid one that the fit never saw, if a few tries find one.
func (t *trial) draw(bound aim.Bound) (p game.Position) {
	const tries = 12
	for range tries {
		if p = t.aimed(func() game.Position { return t.aimer.Next(bound) }); t.covers(p) && !t.Fitted(p) {
			break
		}
	}
	return p
}

// drawAtAnyScale is draw, with a bound on items whose bit length is random.
func (t *trial) drawAtAnyScale(draw int) game.Position {
	item := t.topBound() >> t.random.IntN(max(1, bits.Len64(uint64(t.topBound()))))
	return t.draw(aim.Bound{Item: max(t.leastBound(), item), Count: t.countFor(draw)})
}

// climb runs the local check from small items up to the limits.
func (t *trial) climb() {
	if !t.asksRules() {
		return
	}
	constant, scale := t.largestConstant(t.topBound()), int64(1)
	if t.spec.Shape.IsBoard() {
		scale = 4 // there are few rungs, and each move costs all of the coins
	}
	overloaded := 0 // rungs in a row on which most positions had too many moves
	for item, last := t.leastBound(), int64(0); last < t.topBound() && !t.over(); {
		units := unitsPerLook
		if overloaded >= 2 && item/(rungRatio*pastConstant) >= constant {
			units = unitsPerGlance
		}
		settled, tooLong, within := 0, 0, t.allowance(scale*min(unitsPerRung, 16*units))
		for draw := 0; draw < drawsPerRung*int(scale) && (within() || settled+tooLong < leastPerRung); draw++ {
			if held, isNew := t.try(t.draw(aim.Bound{Item: item, Count: t.countFor(draw)}), scale*units); held && isNew {
				settled++
			} else if isNew {
				tooLong++
			}
		}
		if overloaded++; tooLong <= settled/8 && units > unitsPerGlance {
			overloaded = 0
		}
		last, item = item, min(item, t.topBound()/rungRatio+1)*rungRatio
	}
}

// mix climbs the other axis, the count of piles or coins, with items so small that each of them matters.
func (t *trial) mix() {
	const draws, everyCount, units = 800, 64, 150 * work.Millisecond
	shape := t.spec.Shape
	if shape.Kind == game.Numbers {
		return
	}
	unitsEach := unitsPerLook / 4
	if !t.asksRules() {
		unitsEach = unitsPerGlance
	}
	for draw, within := 0, t.allowance(units); draw < draws && within(); draw++ {
		bound := aim.Bound{Count: smallPosition + draw%everyCount}
		if shape.Kind == game.Piles {
			bound = aim.Bound{Item: max(shape.Min[0], 0) + 1 + int64(draw%5), Count: 4 + draw/8%everyCount}
		}
		t.try(t.draw(bound), unitsEach)
	}
	if shape.Kind != game.Piles {
		return
	}
	// A law that first fails at some count tends to fail there on piles that are all alike, or all but one.
	const sizes = 3
	for i := range int64(sizes * sizes) {
		pile := max(1, shape.Min[0]) + i/sizes
		odd, within := pile+[sizes]int64{0, -1, 1}[i%sizes], t.allowance(units/(sizes*sizes))
		for count := 1; count <= min(shape.Count, mostAffordablePiles) && within(); count += 1 + count/everyCount*count/4 {
			t.try(game.At(append(slices.Repeat([]int64{pile}, count-1), odd)...), unitsEach)
		}
	}
}

// playOut checks where games that start large come to their end. A wrong law can agree with the rules wherever there
// are many moves: if one coin can never be turned, a law that counts it fails only when no other is left.
func (t *trial) playOut() {
	const games, units, unitsPerPly, lastPlies = 60, 100 * work.Millisecond, 300, 4
	if t.spec.HasStart || t.spec.Shape.Kind == game.Numbers {
		return
	}
	for round, within := 0, t.allowance(units); round < games && within(); round++ {
		bound := aim.Bound{Item: t.leastBound(), Count: t.countFor(round)}
		if t.spec.Shape.IsBoard() {
			bound = aim.Bound{Count: 16 << (round % 9)}
		}
		line := t.firstStates(t.draw(bound))
		for playing := t.allowance(units / 8); len(line) > 0 && playing(); {
			next, ok := t.someMove(line[len(line)-1], unitsPerPly, nil)
			if !ok {
				break
			}
			line = append(line[max(0, len(line)-lastPlies):], next)
		}
		for _, s := range line {
			if p, ok := t.game.Position(s); ok {
				t.try(p, unitsPerGlance)
			}
		}
	}
}

// addLosses checks the sums of two losses, where those are rare. Such a sum tends to be a win with just one winning
// move, so it tests the law at a move that a win drawn by chance never needs.
func (t *trial) addLosses() {
	const rare, heaviest, units = 8, 12, 100 * work.Millisecond
	if t.spec.Shape.Kind != game.Numbers || t.local.counts[losing]*rare > t.local.counts[winning] {
		return
	}
	losses := slices.SortedFunc(slices.Values(t.losses.kept), lighter)
	losses = losses[max(0, len(losses)-heaviest):]
	for i, within := 0, t.allowance(units); i < len(losses); i++ {
		for j := 0; j <= i && within(); j++ {
			sum := clone(losses[i])
			for axis, x := range losses[j].Items {
				t.shift(sum, axis, float64(x))
			}
			t.try(sum, unitsPerLook)
		}
	}
}

// sweep checks tens of thousands of positions of numbers, where each has few moves. That meets what no condition
// of the rules points to, but holds for one large number in some thousands.
func (t *trial) sweep() {
	const starts, neighbours, units, unitsEach = 800, 48, 80 * work.Millisecond, 3000
	if t.spec.Shape.Kind != game.Numbers || !t.asksRules() || t.isCyclic() {
		return
	}
	// Steering tells only a few members of a long list apart, so each number that the rules name gets a turn.
	for i, within := 0, t.allowance(units/2); i < len(t.spec.Constants) && len(t.spec.Shape.Names) == 1 && within(); i++ {
		for near := range int64(3) {
			t.try(game.At(t.spec.Constants[i]+near), unitsEach)
		}
	}
	for draw, within := 0, t.allowance(units); draw < starts && within(); draw++ {
		p := t.drawAtAnyScale(draw)
		axis := t.random.IntN(len(p.Items))
		for range neighbours {
			if held, isNew := t.try(p, unitsEach); isNew && !held {
				break
			}
			p = clone(p)
			p.Items[axis]--
		}
	}
}
