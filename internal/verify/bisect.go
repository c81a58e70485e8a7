package verify

import (
	"context"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// NextFailure looks for the least number past holds at which a law of one number fails. It climbs in small steps
// and then bisects, so it finds a change that lasts for a while, and may miss a lone exception.
// It gives up where positions become too much work.
func (c *Checker) NextFailure(ctx context.Context, claim Claim, holds int64) (Counterexample, bool, error) {
	const stepsPerDoubling = 4
	t, err := c.newTrial(claim)
	if err != nil {
		return Counterexample{}, false, err
	}
	var failure Counterexample
	for top := t.topBound(); ctx.Err() == nil; {
		n := holds + min(max(1, holds/stepsPerDoubling), top-holds)
		if failure.Items != nil {
			n = holds + (failure.Items[0]-holds)/2
		}
		for _, constant := range t.spec.Constants { // a change tends to come just past one, which saves a bisection
			if holds <= constant && constant < n {
				n = max(constant, holds+1)
			}
		}
		if n == holds {
			break
		}
		value, err := t.judge(ctx, game.At(n))
		switch {
		case value == game.Unknown:
			return Counterexample{}, false, unlessLimit(err)
		case t.agrees(t.claimed(game.At(n)), value):
			holds = n
		default:
			failure = Counterexample{Position: game.At(n), Value: value}
		}
	}
	return failure, failure.Items != nil, ctx.Err()
}

// judge returns the value of p if the law is right about all smaller positions, or Unknown.
func (t *trial) judge(ctx context.Context, p game.Position) (game.Value, error) {
	if !t.covers(p) {
		return game.Unknown, nil
	}
	if t.spec.HasStart {
		return t.search.ValueWithin(ctx, p, searchWork)
	}
	l, err := t.look(ctx, p, maxWorkPerLook/4)
	return l.implied, err
}
