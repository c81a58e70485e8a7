package spines

import (
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// Find looks for a witness. What it returns need not be one.
func (b *Board) Find(claim Claim) (w Witness) {
	const mostTries = 2000
	b.begin(claim)
	coin := claim.Coin
	w.Trunk = b.walk()
	tip := coin
	if len(w.Trunk) > 0 {
		tip = w.Trunk[len(w.Trunk)-1]
	}
	var reached patterns
	all := 1 << min(claim.Bit, lowBits)
	// Near the corner most trunks are alike, so the twigs of one are likely to serve the next.
	known, random := b.twigs[tip], rand.New(rand.NewPCG(uint64(coin.Row), uint64(coin.Col)))
	for try := 0; try < mostTries && reached.count() < all && b.missing == 0; try++ {
		var twig []game.Cell
		if try < len(known) {
			twig = known[try]
		} else {
			twig = b.sprout(tip, random)
		}
		if b.grow(twig...) && b.serves() && reached.with(b.low, b.freeLow()) != reached {
			reached, w.Twigs = reached.with(b.low, b.freeLow()), append(w.Twigs, twig)
		}
		b.prune(1 + len(w.Trunk))
	}
	b.twigs[tip] = b.fewest(w)
	return w
}

// walk goes up and left until all high bits are free, each time by the step that frees the most, or else toward the diagonal.
func (b *Board) walk() (trunk []game.Cell) {
	for at := b.claim.Coin; b.missing > 0 && at != (game.Cell{}); trunk = append(trunk, at) {
		steps := [2]game.Cell{{Row: at.Row - 1, Col: at.Col}, {Row: at.Row, Col: at.Col - 1}}
		if at.Col > at.Row {
			steps[0], steps[1] = steps[1], steps[0]
		}
		missing := [2]int{2 * MostBits, 2 * MostBits}
		for i, step := range steps {
			if b.grow(step) {
				missing[i] = b.missing
				if b.isLost(step) {
					missing[i] += 2
				}
				b.prune(len(b.spine) - 1)
			}
		}
		at = steps[0]
		if missing[1] < missing[0] {
			at = steps[1]
		}
		if !b.grow(at) {
			break
		}
	}
	return trunk
}

// isLost reports whether the value of a cell is a high bit that no neighbour offers.
func (b *Board) isLost(at game.Cell) bool {
	bit := b.cells[at.Row*b.side+at.Col].bit
	return bit >= lowBits && b.offers[bit] == 0
}

// sprout returns a random twig that wanders from the tip, mostly toward the corner, and seldom where that ties a bit.
func (b *Board) sprout(tip game.Cell, random *rand.Rand) (twig []game.Cell) {
	const longest, forks, seldom = 64, 8, 8
	directions := [...]game.Cell{{Row: -1}, {Row: -1}, {Row: -1}, {Col: -1}, {Col: -1}, {Col: -1}, {Row: 1}, {Col: 1}}
	length := len(b.spine)
	for range random.IntN(longest) {
		step, free := directions[random.IntN(len(directions))], b.freeLow()
		next := game.Cell{Row: tip.Row + step.Row, Col: tip.Col + step.Col}
		switch {
		case !b.grow(next):
			if len(twig) > 0 && random.IntN(forks) == 0 {
				tip = twig[random.IntN(len(twig))]
			}
		case b.missing > 0 || free&^b.freeLow() != 0 && random.IntN(seldom) > 0:
			b.prune(len(b.spine) - 1)
		default:
			tip, twig = next, append(twig, next)
		}
	}
	b.prune(length)
	return twig
}

// fewest returns the twigs of a witness with those first that reach the most, so that the next needs fewer.
func (b *Board) fewest(w Witness) [][]game.Cell {
	reach := func(twig []game.Cell) int {
		b.grow(twig...)
		defer b.prune(1 + len(w.Trunk))
		return patterns{}.with(0, b.freeLow()).count()
	}
	type ranked struct {
		twig  []game.Cell
		reach int
	}
	var all []ranked
	for _, twig := range w.Twigs {
		all = append(all, ranked{twig, reach(twig)})
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return b.reach - a.reach })
	twigs := make([][]game.Cell, len(all))
	for i, r := range all {
		twigs[i] = r.twig
	}
	return twigs
}
