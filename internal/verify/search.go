package verify

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	searchWork      = 1_000_000 // moves of exact search, beside the local check
	searchWorkAlone = 8_000_000 // where it is all that there is

	spareDraws, workPerSpareDraw = 3000, 3000
)

// checkBySearch compares the law with exact search on positions of all proportions, as large as its work allows.
func (t *trial) checkBySearch(ctx context.Context) error {
	const draws, shares, patience = 60, 12, 3
	work, partsOfTime := int64(searchWork), time.Duration(8)
	if t.local.total() == 0 {
		work, partsOfTime = searchWorkAlone, 3
	}
	if t.Dense {
		return nil
	}
	if deadline, ok := ctx.Deadline(); ok { // the verdict weighs whatever there was time for
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/partsOfTime)
		defer cancel()
	}
	next, until := t.draws(^t.seed), t.search.Work()+work
	for item := t.searchedBound(0); t.search.Work() < until; item = t.searchedBound(item) {
		failures := 0
		for draw := 0; draw < draws && failures < patience && t.search.Work() < until; draw++ {
			p, ok := next(item, draw)
			if !ok || !t.isNew(p) {
				continue
			}
			settled, err := t.compareWithSearch(ctx, p, work/shares/patience)
			if err != nil {
				return unlessLimit(err)
			} else if !settled {
				failures++
			}
		}
		if failures == 0 && t.search.Work() < until && item <= 2*max(t.frontier, t.leastBound()) {
			t.frontier = item
		}
		if len(t.refuted) > 0 || item >= t.topBound() {
			break
		}
	}
	if t.local.total() > 0 || t.spec.Shape.Kind != game.Numbers {
		return nil
	}
	// Search is all that there is, so the work that is left goes to many more positions that it settles quickly.
	anyScale := t.drawsAtAnyScale(^t.seed<<8, rand.New(rand.NewPCG(t.seed, 5)))
	for draw := 0; draw < spareDraws && t.search.Work() < until && len(t.refuted) == 0; draw++ {
		if p, ok := anyScale(draw); ok && t.isNew(p) {
			if _, err := t.compareWithSearch(ctx, p, workPerSpareDraw); err != nil {
				return unlessLimit(err)
			}
		}
	}
	return nil
}

func (t *trial) compareWithSearch(ctx context.Context, p game.Position, work int64) (settled bool, err error) {
	call, cancel := context.WithTimeout(ctx, slowCall)
	defer cancel()
	actual, err := t.search.ValueWithin(call, p, work)
	if err != nil || actual == game.Unknown {
		return false, err
	}
	t.compare(p, actual)
	return true, nil
}
