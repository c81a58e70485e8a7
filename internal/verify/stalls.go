package verify

import (
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	// slowCall ends one call of moves that spends its time on moves which it then filters out.
	slowCall = 500 * time.Millisecond
	// quickCall is all that a position gets if a smaller one was too slow. That still catches an early winning move.
	quickCall = 5 * time.Millisecond
)

// stalls are the bulks of the boards or lists of piles whose moves took too long to list. Rules that try every
// subset are slow from some size on, and waiting for each larger position would leave no time for the rest.
type stalls []bulk

// A bulk is the counts of H and of T, or the count of piles and the largest.
type bulk [2]int64

func bulkOf(shape game.Shape, p game.Position) (b bulk) {
	if shape.Kind == game.Piles {
		return bulk{int64(len(p.Items)), slices.Max(p.Items)}
	}
	for _, coin := range p.Items {
		b[coin]++
	}
	return b
}

func (s *stalls) add(shape game.Shape, p game.Position) {
	if shape.Kind != game.Numbers && s.patience(shape, p) > quickCall {
		*s = append(*s, bulkOf(shape, p))
	}
}

// patience returns how long the moves from p may take.
func (s stalls) patience(shape game.Shape, p game.Position) time.Duration {
	if len(s) == 0 {
		return slowCall
	}
	// Each stall shortens the wait, since there are many bulks of which none is larger than another.
	b := bulkOf(shape, p)
	if slices.ContainsFunc(s, func(slow bulk) bool { return slow[0] <= b[0] && slow[1] <= b[1] }) {
		return quickCall
	}
	return max(slowCall>>len(s), 8*quickCall)
}
