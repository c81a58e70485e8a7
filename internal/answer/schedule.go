package answer

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

// The shares of the time left that each way of searching may take.
const (
	loneShare  = 0.3  // for the compiled search of a lone question, which is far quicker but looks at every move
	evenShare  = 0.2  // for all questions alike: a large one may well be easy
	tableShare = 0.6  // for a dense table, which is far quicker than a search where moves are many
	firstShare = 0.75 // for the smallest open question, so that one too hard leaves time for the rest

	shortestTry = 2 * time.Millisecond
	// cellsPerSecond is about the most that a growing table of several numbers gains.
	cellsPerSecond = 2e7
)

// sizeOf returns the logarithm of the count of positions below a question's, as a guide to how hard it is.
func sizeOf(question Question) (size float64) {
	for _, p := range question {
		for _, item := range p.Items {
			size += math.Log1p(math.Abs(float64(item)))
		}
	}
	return size
}

// schedule shares the time among the open questions, which are sorted by size.
func (a *asker) schedule(ctx context.Context, open []*inquiry) error {
	ctx, cancel := work.WithTimeout(ctx, min(a.Time, max(a.Time/2, 2*a.Time-time.Since(a.began))))
	defer cancel()

	if len(open) == 1 {
		if a.explore(ctx, open[0]); open[0].Complete {
			return nil
		}
	}
	even, cancelEven := within(ctx, evenShare)
	defer cancelEven()
	if err := a.round(even, open, func(left int) float64 { return 1 / float64(left) }); err != nil {
		return err
	}
	if open = stillOpen(open); len(open) > 1 {
		a.startAfresh() // the largest questions have filled it with states that the smallest will not need
	}
	if a.spec.Shape.Kind == game.Numbers {
		if err := a.tabulate(ctx, open); err != nil {
			return err
		}
	}
	return a.round(ctx, stillOpen(open), func(left int) float64 {
		if left == 1 {
			return 1
		}
		return firstShare
	})
}

// explore tries the compiled search, unless a table suits the question better, or our own search must find a move.
func (a *asker) explore(ctx context.Context, q *inquiry) {
	if len(q.Question) > 1 || q.valued || a.Move || a.spec.Shape.Kind == game.Numbers && !a.spec.HasStart {
		return
	}
	ctx, cancel := within(ctx, loneShare)
	defer cancel()
	if value, err := table.Explore(ctx, a.game, q.Question[0], a.Table); err == nil && value != game.Unknown {
		a.settle(q, worthOf(value, true))
	}
}

// within returns a context that ends after a share of the time that ctx has left.
func within(ctx context.Context, share float64) (context.Context, context.CancelFunc) {
	deadline, _ := ctx.Deadline()
	return work.WithTimeout(ctx, max(shortestTry, time.Duration(share*float64(time.Until(deadline)))))
}

// round tries each question once, for a share of the time that depends on how many are left.
func (a *asker) round(ctx context.Context, open []*inquiry, share func(left int) float64) error {
	for i, q := range open {
		if ctx.Err() != nil {
			break
		}
		turn, cancel := within(ctx, share(len(open)-i))
		err := a.attempt(turn, q, math.MaxInt64)
		cancel()
		if limit, ok := errors.AsType[*game.LimitError](err); ok {
			a.Limit(limit)
			a.startAfresh()
		} else if err != nil && !isSpent(err) {
			return err
		}
	}
	return nil
}

// startAfresh drops the search, so that the next question has the memory.
func (a *asker) startAfresh() {
	a.search = table.NewSearch(a.game, a.Table)
	runtime.GC()
}

// tabulate grows a table over the open questions of a game of numbers, the smallest first, until it can no longer.
func (a *asker) tabulate(ctx context.Context, open []*inquiry) error {
	ctx, cancel := within(ctx, tableShare)
	defer cancel()
	options := a.Table
	// Only Grundy values add, and a move may leave a sum.
	hasSum := slices.ContainsFunc(open, func(q *inquiry) bool { return len(q.Question) > 1 })
	options.OutcomesOnly = !a.Grundy && !a.Move && !hasSum

	var err error
	size := table.Size(slices.Clone(a.spec.Shape.Min))
	for rest := open; len(rest) > 0 && err == nil; {
		size = slices.Clone(size)
		// One step takes in every question that is at most twice as large as the first.
		for first := rest[0]; len(rest) > 0 && rest[0].size <= first.size+math.Ln2; rest = rest[1:] {
			cover(size, rest[0].Question)
		}
		// Nothing interrupts the copying of a table as it grows, and only one of a single number is of use unfinished.
		deadline, _ := ctx.Deadline()
		if len(size) > 1 && size.Positions(a.spec.Shape) > cellsPerSecond*time.Until(deadline).Seconds() {
			break
		}
		if a.table == nil {
			a.table, err = table.Fill(ctx, a.game, size, options)
		} else {
			err = a.table.Extend(ctx, size)
		}
	}
	a.exactTable = !options.OutcomesOnly
	if a.consult(open); isSpent(err) {
		return nil
	}
	return err
}

// cover raises size to take in each position of a question.
func cover(size table.Size, question Question) {
	for _, p := range question {
		for i, item := range p.Items {
			size[i] = max(size[i], item)
		}
	}
}
