package verify

import (
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

// NextFailure looks for the least number past holds at which a law of one number fails. It climbs in small steps
// and then bisects, so it finds a change that lasts for a while, and may miss a lone exception.
// It gives up where positions become too much work.
func (c *Checker) NextFailure(b *work.Budget, claim Claim, holds int64) (Counterexample, bool, error) {
	const stepsPerDoubling = 4
	t, err := c.newTrial(b, claim)
	if err != nil {
		return Counterexample{}, false, err
	}
	defer t.pay()
	var failure Counterexample
	for top := t.topBound(); t.err == nil; {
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
		switch value := t.judge(game.At(n)); {
		case value == game.Unknown:
			return Counterexample{}, false, t.err
		case t.law.agrees(t.claimed(game.At(n)), value):
			holds = n
		default:
			failure = Counterexample{Position: game.At(n), Value: value}
		}
	}
	return failure, failure.Items != nil, t.err
}

// judge returns the value of p if the law is right about all smaller positions, or Unknown.
func (t *trial) judge(p game.Position) game.Value {
	start := t.firstStates(p)
	switch {
	case start == nil:
		return game.Unknown
	case t.spec.HasStart:
		return t.exactValue(p, searchUnits)
	}
	return t.look(start[0], t.claimed(p), t.law, t.successors(t.outside), unitsPerPursuit/2).implied
}
