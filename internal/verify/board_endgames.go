package verify

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/law/arith"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// A wrong law can agree with the rules one move deep wherever there are many moves: if one coin can never be turned,
// a law that counts it fails only when no other is left. So large boards are also checked where play runs out.
const (
	// endgameCoins is the work of each kind of endgame, in coins of the boards that are looked at.
	endgameCoins = 3_000_000
	// endgameLook is the work that one endgame is worth. One with more moves is no endgame.
	endgameLook = 40_000
	// endgameTime matters only for rules whose calls cost far more than the moves that they give.
	endgameTime = 500 * time.Millisecond
	// widestEndgame bounds the coins of those boards, unless a constant of the rules lies beyond.
	widestEndgame = 4096
)

func (t *trial) checkEndgames(ctx context.Context) error {
	if !t.spec.Shape.IsBoard() || t.spec.HasStart {
		return nil
	}
	random := rand.New(rand.NewPCG(t.seed, 2))
	kinds := []iter.Seq[game.Position]{t.loneCoins(1, random), t.loneCoins(0, random), t.playouts(ctx, random)}
	for _, boards := range kinds {
		began, coins := time.Now(), int64(0)
		for p := range boards {
			if coins += int64(len(p.Items)); t.covers(p) && !t.Fitted(p) {
				l, err := t.checkLocally(ctx, p, endgameLook+int64(len(p.Items)))
				if err != nil || len(t.refuted) > 0 {
					return err
				}
				coins += l.work
			}
			if coins > endgameCoins || time.Since(began) > endgameTime || ctx.Err() != nil {
				break
			}
		}
	}
	return nil
}

// largeBoard returns a board of one face, as large as the limits and the work allow, or a little less.
func (t *trial) largeBoard(face int64, random *rand.Rand) game.Position {
	side, constant := t.spec.Shape.Max[0], t.largestConstant(t.spec.Shape.Max[0])
	rows, cols := int64(1), min(side, max(widestEndgame, 2*constant))
	if t.spec.Shape.Kind == game.Grid {
		cols = min(side, max(int64(arith.Isqrt(widestEndgame)), constant+2))
		rows = max(1, cols-random.Int64N(3)/2)
	}
	cols = max(1, cols-random.Int64N(3)/2)
	return game.Position{Items: slices.Repeat([]int64{face}, int(rows*cols)), Cols: int(cols)}
}

// loneCoins yields large boards on which one coin shows a face: at the ends, around the constants, and anywhere.
func (t *trial) loneCoins(face int64, random *rand.Rand) iter.Seq[game.Position] {
	const draws = 300
	place := func(length int) int {
		at := random.IntN(length)
		if constants := t.spec.Constants; len(constants) > 0 && random.IntN(2) == 0 {
			at = int(max(0, min(constants[random.IntN(len(constants))]+random.Int64N(3)-1, int64(length-1))))
		}
		return []int{at, at, length - 1 - at}[random.IntN(3)]
	}
	return func(yield func(game.Position) bool) {
		for range draws {
			p := t.largeBoard(1-face, random)
			if p.Items[place(p.Rows())*p.Cols+place(p.Cols)] = face; !yield(p) {
				return
			}
		}
	}
}

// playouts yields the last two boards of games that start large and are played at random to their end.
func (t *trial) playouts(ctx context.Context, random *rand.Rand) iter.Seq[game.Position] {
	const games, glance, coinsPlayed = 16, 4, 8 * endgameCoins
	return func(yield func(game.Position) bool) {
		began, coins := time.Now(), 0
		for range games {
			p := t.largeBoard(0, random)
			for i, density := 0, 1+random.IntN(7); i < len(p.Items); i++ {
				p.Items[i] = int64(random.IntN(8)+density) / 8
			}
			before := p
			for next, ok := t.someMove(ctx, p, glance, random); ok; next, ok = t.someMove(ctx, p, glance, random) {
				coins += glance * (len(p.Items) + blockOverhead)
				if coins > coinsPlayed || time.Since(began) > endgameTime {
					return
				}
				before, p = p, next
			}
			if !yield(before) || !yield(p) {
				return
			}
		}
	}
}
