package verify

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

// unitsPerMove is what it costs to visit a move, beside its items and its value.
const unitsPerMove = 3

// eachMove visits the moves from s, for up to about so many units, among which it counts those that visit adds
// to t.spent. It reports whether that was all of the moves.
func (t *trial) eachMove(s game.State, units int64, visit func([]game.State) bool) (game.Ending, bool) {
	const perCall, overdraft = 20, 1 << 20 // rules that see a long loop coming are charged for it without running it
	rationed, isRationed := t.game.(game.Rationed)
	if isRationed {
		rationed.Ration(units)
	}
	t.unpaid += int64(perCall + len(s)) // which no allowance counts
	complete, until := true, t.spent+units
	ending, err := t.game.Moves(t.budget.Context(), s, func(parts []game.State) bool {
		t.spend(unitsPerMove)
		complete = visit(parts) && t.spent < until && !t.over()
		return complete
	})
	t.fail(err)
	if isRationed {
		t.spend(min(max(units-rationed.Ration(work.Unlimited), 0), units+overdraft))
	}
	return ending, complete && err == nil
}

// A look is what the moves from one state say, when a law values where they lead.
type look struct {
	implied game.Value // Unknown where the moves were too many, or some had no value
	refutes bool
}

// look tests the value that a law claims for s with one call of moves.
func (t *trial) look(s game.State, claimed game.Value, by valuer, value func(game.State) game.Value, units int64) look {
	l := look{implied: game.Unknown}
	var anyMove, anyDraw, anyUnknown bool
	t.seen = t.seen[:0]
	ending, complete := t.eachMove(s, units, func(parts []game.State) bool {
		anyMove = true
		switch left := t.sum(parts, by, value); {
		case left == game.Unknown:
			anyUnknown = true
		case left == game.SuddenLose && by.grundy:
			l.implied = game.SuddenWin
		case by.grundy:
			t.see(left, units)
			l.refutes = l.refutes || left == claimed
		case left.Outcome() == game.Lose:
			l.implied = game.Win
		case left == game.Draw:
			anyDraw = true
		}
		return l.implied == game.Unknown
	})
	switch {
	case ending != game.PlayOn:
		l.implied = [...]game.Value{game.EndWin: game.SuddenWin, game.EndLose: game.SuddenLose, game.EndDraw: game.Draw}[ending]
	case !complete || anyUnknown:
	case by.grundy:
		l.implied = game.Value(slices.Index(append(t.seen, false), false))
	case anyDraw:
		l.implied = game.Draw
	case !anyMove && t.spec.Misere:
		l.implied = game.Win
	default:
		l.implied = game.Lose
	}
	l.refutes = l.refutes || claimed == game.Unknown || l.implied != game.Unknown && !by.agrees(claimed, l.implied)
	return l
}

// see notes a successor's Grundy value. One above the count of moves cannot affect their mex.
func (t *trial) see(value game.Value, units int64) {
	if value.IsGrundy() && int64(value) <= units/unitsPerMove {
		if missing := int(value) + 1 - len(t.seen); missing > 0 {
			t.seen = append(t.seen, make([]bool, missing)...)
		}
		t.seen[value] = true
	}
}

// sum returns the value of what a move leaves. Outcomes do not add, so without Grundy values a split has none.
func (t *trial) sum(parts []game.State, by valuer, value func(game.State) game.Value) (sum game.Value) {
	switch {
	case len(parts) == 1:
		return value(parts[0])
	case len(parts) == 0 && t.spec.Misere:
		return game.Win
	case len(parts) > 0 && !by.grundy:
		return game.Unknown
	}
	for _, part := range parts {
		sum = sum.Plus(value(part))
	}
	return sum
}

// holdsLocally reports whether the law's value for p follows from its values for the successors.
func (t *trial) holdsLocally(p game.Position, units int64) bool {
	start, err := t.game.Start(p)
	if t.fail(err); err != nil {
		return false
	} else if t.states != nil {
		return t.holdsByStates(p, start, units)
	}
	claimed := t.claimed(p)
	l := t.look(start[0], claimed, t.law, t.successors(t.outside), units)
	if l.refutes && t.outside != bySearchOnly {
		// The fault may lie with a successor that the law need not cover. Only search can clear the law of it.
		strict := t.look(start[0], claimed, t.law, t.successors(bySearchOnly), units)
		if !strict.refutes && strict.implied != game.Unknown {
			l, t.outside = strict, bySearchOnly
		}
	}
	if l.refutes {
		t.refute(p, l.implied)
	}
	return !l.refutes && l.implied != game.Unknown
}

// refute records a local failure, with the exact value of its position if that is within reach and is the fault.
func (t *trial) refute(p game.Position, implied game.Value) {
	if actual := t.exactValue(p, searchUnits); actual != game.Unknown && !t.law.agrees(t.claimed(p), actual) {
		t.refuted = append(t.refuted, Counterexample{clone(p), actual, true})
	} else {
		t.refuted = append(t.refuted, Counterexample{clone(p), implied, false})
	}
}
