package verify

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// pliesOfALine is how many states, from the first, stand for a position of a game with start. Whose turn it is, and
// what the last move was, show only after a move or two.
const pliesOfALine = 3

// states is a law of the states of a game with start, which gives such a game the one-move check.
type states struct {
	valuer
	game.Numbered
	refuted  bool
	broken   []game.Position // where it was refuted by the very first move, if it was
	disputed []game.Position // where the rules confirm this law, and the law of positions says otherwise
}

// takeStates adopts the law of states, if there is one that can speak for the claim. Outcomes cannot vouch for
// Grundy values.
func (t *trial) takeStates() {
	numbered, ok := t.game.(game.Numbered)
	if !ok || !t.spec.HasStart {
		return
	}
	l := t.Law.States
	if t.FitStates != nil {
		l = t.FitStates()
	}
	if l != nil && (l.Value != nil || !t.law.grundy) {
		v, err := newValuer(l)
		t.states = &states{valuer: v, Numbered: numbered}
		t.fail(err)
	}
}

func (t *trial) stateValue(s game.State) game.Value {
	numbers, ok := t.states.Numbers(s)
	if !ok {
		return game.Unknown
	}
	value, units := t.states.at(game.At(numbers...))
	t.spend(units)
	return value
}

// stateHolds is the one-move check at one state.
func (t *trial) stateHolds(s game.State, units int64) bool {
	claimed := t.stateValue(s)
	if claimed == game.Unknown {
		return false
	}
	l := t.look(s, claimed, t.states.valuer, t.stateValue, units)
	t.states.refuted = t.states.refuted || l.refutes
	return !l.refutes && l.implied != game.Unknown
}

// holdsByStates reports whether the law of states holds along the line from p, and gives p the law's own value.
func (t *trial) holdsByStates(p game.Position, start []game.State, units int64) bool {
	for i, s := range t.line(start) {
		if t.stateHolds(s, units) {
			continue
		}
		if t.states.refuted && i < len(start) {
			t.states.broken = append(t.states.broken, clone(p))
		}
		return false
	}
	for _, s := range start {
		t.followPlay(s, units)
	}
	implied, claimed := t.sum(start, t.states.valuer, t.stateValue), t.claimed(p)
	if !t.law.grundy {
		implied = implied.Outcome()
	}
	if implied != game.Unknown && implied != claimed {
		t.states.disputed = append(t.states.disputed, p)
	}
	return implied == claimed
}

// changesBeyondSearch bars a law that only search has confirmed, if a law of states broke at a position out of its reach.
func (t *trial) changesBeyondSearch() (story.Phrase, bool) {
	for _, p := range t.doubted {
		if t.local.total() == 0 && !t.settleBySearch(p, unitsPerPursuit) {
			return story.Say("the game seems to change at %s, which no search could reach", brief(p)), true
		}
	}
	return story.Phrase{}, false
}

// followPlay checks some states further on, which first moves alone would never reach. Play passes through losing
// states where it can, since the law rests on those.
func (t *trial) followPlay(s game.State, units int64) {
	const plies = 4
	within := t.allowance(units)
	for ply := 0; ply < plies && within(); ply++ {
		var ok bool
		loses := func(next game.State) bool { return t.stateValue(next).Outcome() == game.Lose }
		if s, ok = t.someMove(s, units/plies, loses); !ok {
			return
		}
		t.stateHolds(s, units/plies)
	}
}

// line returns the first states of a position, and in a game with start, those that the first move leads to from
// there.
func (t *trial) line(start []game.State) []game.State {
	const units = 100_000
	line := slices.Clone(start[:min(len(start), pliesOfALine)])
	for more := t.spec.HasStart && len(line) > 0; more && len(line) < pliesOfALine; {
		more = false
		t.eachMove(line[len(line)-1], units, func(parts []game.State) bool {
			if more = len(parts) > 0; more {
				line = append(line, slices.Clone(parts[len(parts)-1]))
			}
			return false
		})
	}
	return line
}

// someMove returns a part that a move from s leaves: the first that is wanted, or else any of those that so many
// units reach.
func (t *trial) someMove(s game.State, units int64, wanted func(game.State) bool) (next game.State, ok bool) {
	seen := 0
	t.eachMove(s, units, func(parts []game.State) bool {
		for _, part := range parts {
			t.spent += int64(len(part) / 8)
			found := wanted != nil && wanted(part)
			if seen++; found || t.random.IntN(seen) == 0 {
				next, ok = append(next[:0], part...), true
			}
			if found {
				return false
			}
		}
		return true
	})
	return next, ok
}
