package verify

import (
	"context"
	"math/rand/v2"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// boardCounts are the most coins of the boards that are drawn, in turn: few enough to search, or any number.
var boardCounts = []int{18, 0, 30, 0, 64, 0}

// scale returns how many times the usual work a rung gets. Each move on a board costs all of its coins.
func (t *trial) scale() int64 {
	if t.spec.Shape.IsBoard() {
		return 4
	}
	return 1
}

// vary leaves most boards as they were aimed, and turns the others into kinds that aiming misses.
func (t *trial) vary(p game.Position, random *rand.Rand) game.Position {
	const strollCells = 100 // on a larger board the moves cost too much to wander among
	if Reshape(p, random); random.IntN(5) == 0 && len(p.Items) <= strollCells && !t.spec.HasStart {
		return t.stroll(p, random)
	}
	return p
}

// Reshape changes a board now and then into one of the regular kinds that chance would never give, and on which
// laws have their exceptions: a palindrome, a repeated pattern, or one with whole rows and columns of one face.
func Reshape(p game.Position, random *rand.Rand) {
	n := len(p.Items)
	switch random.IntN(12) {
	case 0:
		for i := range n / 2 {
			p.Items[n-1-i] = p.Items[i]
		}
	case 1:
		for i, period := 0, 2+random.IntN(3); i+period < n; i++ {
			p.Items[i+period] = p.Items[i]
		}
	case 2, 3:
		face, rows, cols := random.Int64N(2), random.Uint64(), random.Uint64()
		for i := range p.Items {
			if rows>>(i/p.Cols%64)&1 == 1 && p.Rows() > 1 || cols>>(i%p.Cols%64)&1 == 1 {
				p.Items[i] = face
			}
		}
	default:
		return
	}
	if random.IntN(3) == 0 {
		p.Items[random.IntN(n)] ^= 1
	}
}

// stroll returns a board that a few moves reach from p, since play makes patterns of its own.
func (t *trial) stroll(p game.Position, random *rand.Rand) game.Position {
	const glance = 40 // moves to choose among
	for range random.IntN(8) {
		p, _ = t.someMove(context.Background(), p, glance, random)
	}
	return p
}

// someMove returns a board that the law covers, and that one of the first few moves from p reaches; or else p.
func (t *trial) someMove(ctx context.Context, p game.Position, among int64, random *rand.Rand) (game.Position, bool) {
	seen, next := 0, game.Position{}
	if !t.covers(p) {
		return p, false
	}
	_, _, err := t.eachMove(ctx, p, among, func(parts []game.State) bool {
		if seen++; len(parts) == 1 && random.IntN(seen) == 0 {
			if q, ok := t.game.Position(parts[0]); ok {
				next = clone(q)
			}
		}
		return true
	})
	if err != nil || !t.covers(next) {
		return p, false
	}
	return next, true
}

func boardExtent(shape game.Shape, rows, cols int64) story.Phrase {
	if shape.Kind == game.Row {
		return story.Say("  on rows of up to %s coins", cols)
	}
	return story.Say("  on boards of up to %s rows, and of up to %s columns", rows, cols)
}
