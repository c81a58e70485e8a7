package verify

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	sweepLength = 48 // neighbours in a row
	sweepStarts = 800
	sweepWork   = 600_000 // moves
	// workPerSweptLook passes over the positions with many moves, of which the ladder has had its fill.
	workPerSweptLook = 300
	// timePerSweep matters only for rules or laws that are slow to work out.
	timePerSweep = 400 * time.Millisecond
)

// sweep checks tens of thousands of positions of numbers, where each has few moves. That meets the conditions which
// no aim leads to, but which hold for one large number in some thousands, such as a certain sum of digits.
func (t *trial) sweep(ctx context.Context) error {
	if t.spec.Shape.Kind != game.Numbers || t.spec.HasStart {
		return nil
	}
	random := rand.New(rand.NewPCG(t.seed, 3))
	anyScale := t.drawsAtAnyScale(t.seed+2<<20, random)
	began, budget := time.Now(), int64(sweepWork)
	for draw := 0; draw < sweepStarts && budget > 0 && time.Since(began) < timePerSweep && ctx.Err() == nil; draw++ {
		from, ok := anyScale(draw)
		if !ok {
			continue
		}
		axis := random.IntN(len(from.Items))
		for back := range int64(sweepLength) {
			p := t.moved(from, axis, from.Items[axis]-back)
			if !t.covers(p) || t.Fitted(p) || !t.isNew(p) {
				continue
			}
			l, err := t.checkLocally(ctx, p, workPerSweptLook)
			if budget -= l.work; err != nil || len(t.refuted) > 0 {
				return err
			}
			if l.implied == game.Unknown || time.Since(began) > timePerSweep {
				break
			}
		}
	}
	return nil
}
