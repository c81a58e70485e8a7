package verify

import (
	"context"
	"time"

	"github.com/dabiao/dabiao/internal/game"
)

const (
	searchWork      = 1_000_000 // moves of exact search, beside the local check
	searchWorkAlone = 8_000_000 // where it is all that there is
)

// checkBySearch compares the law with exact search on positions of all proportions, as large as its work allows.
func (t *trial) checkBySearch(ctx context.Context) error {
	const draws, shares, patience = 60, 12, 3
	work := int64(searchWork)
	if t.local.total() == 0 {
		work = searchWorkAlone
	}
	if t.Dense {
		return nil
	}
	if deadline, ok := ctx.Deadline(); ok { // the verdict weighs whatever there was time for
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/3)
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
			call, cancel := context.WithTimeout(ctx, slowCall)
			actual, err := t.search.ValueWithin(call, p, work/shares/patience)
			cancel()
			switch {
			case unlessLimit(err) != nil:
				return err
			case err != nil:
				return nil
			case actual == game.Unknown:
				failures++
			default:
				t.compare(p, actual)
			}
		}
		if failures == 0 && t.search.Work() < until && item <= 2*max(t.frontier, t.leastBound()) {
			t.frontier = item
		}
		if len(t.refuted) > 0 || item >= t.topBound() {
			break
		}
	}
	return nil
}
