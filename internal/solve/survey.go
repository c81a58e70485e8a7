package solve

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// A survey is the exact values known so far. It grows by levels, each several times the last, whose contents
// depend on the rules alone unless time runs short. A law is fitted to one level and first checked on the next.
type survey interface {
	// grow works out a level, and all below it.
	grow(ctx context.Context, level int) error
	// values yields a level, simplest first. A position is valid only until the next.
	values(level int) iter.Seq2[game.Position, game.Value]
	// source returns a level for the finders, with each value changed by as, which may make it find.Missing.
	source(level int, truth bool, as func(game.Value) int64) *find.Source
	// describe says what a level holds.
	describe(level int) story.Phrase
	cyclic() bool
	// obstacle returns the limit of steps or memory that last kept the survey from growing, if one did.
	obstacle() *game.LimitError
}

// A limitKeeper remembers the last limit that was reached.
type limitKeeper struct{ limit *game.LimitError }

func (k *limitKeeper) obstacle() *game.LimitError { return k.limit }

// keep is unlessLimit, but remembers a limit that a user can raise.
func (k *limitKeeper) keep(err error) error {
	if limit, ok := errors.AsType[*game.LimitError](err); ok && limit.Flag != "" {
		k.limit = limit
	}
	return unlessLimit(err)
}

// firstTooSlow explains a deadline that passed while the very first position was being worked out.
func firstTooSlow(err error) error {
	if !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return &game.LimitError{What: "not even the first position was worked out in time (is the game endless?)", Flag: "--time"}
}

// share returns a context that ends after a part of the time that is left.
func share(ctx context.Context, part float64) (context.Context, context.CancelFunc) {
	deadline, ok := ctx.Deadline()
	if !ok {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Duration(part*float64(time.Until(deadline))))
}

// unlessLimit drops an error that only says that some work ran out of time or room.
func unlessLimit(err error) error {
	var limit *game.LimitError
	if errors.As(err, &limit) || errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}

// countMoves returns the count of moves from p, up to most. It is most, too, where the rules take long to say.
func countMoves(ctx context.Context, g game.Game, p game.Position, most int64) int64 {
	const patience = 200 * time.Millisecond
	if valid, err := g.Valid(p); err != nil || !valid {
		return 0
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var count int64
	parts, err := g.Start(p)
	for i := 0; i < len(parts) && err == nil; i++ {
		_, err = g.Moves(ctx, parts[i], func([]game.State) bool {
			count++
			return count < most
		})
	}
	if err != nil {
		return most
	}
	return count
}
