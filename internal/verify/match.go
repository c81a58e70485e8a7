package verify

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// A Match says that a game of one number plays like an octal game: from each of its first positions, its moves leave
// the same Grundy values.
type Match struct {
	Code     string
	Compared int            // the count of those positions, from the least on
	Explodes bool           // its states were too many to compare more
	Evidence []story.Phrase // for the law of the octal game
}

// matchOverReach is how many times any constant of the rules the compared positions must reach.
const matchOverReach = 4

// byMatch returns the evidence for a law that rests on a match, if that is enough. Where the states of a game with
// start explode, few positions can be searched, and the match itself is all the evidence that there can be.
func (t *trial) byMatch() ([]story.Phrase, bool) {
	match := t.Match
	if match == nil || !match.Explodes || !t.spec.HasStart {
		return nil, false
	}
	last := t.spec.Shape.Min[0] + int64(match.Compared) - 1
	unreached := func(constant int64) bool { return constant > last/matchOverReach }
	if _, barred := t.uncovered(); barred || slices.ContainsFunc(t.spec.Constants, unreached) {
		return nil, false
	}
	counted, steady := t.movesGrowSteadily(last)
	return slices.Concat([]story.Phrase{
		story.Say("one short code gave the values after every first move, from %s positions", match.Compared),
		story.Say("the count of moves grows as steadily as it should, out to %s = %s", t.spec.Shape.Names[0], counted),
		story.Say("For %s:", match.Code),
	}, match.Evidence, []story.Phrase{story.Say("That the two games stay alike is not proved.")}), steady
}

// movesGrowSteadily reports whether the count of moves goes on rising along a line from some number on, as that of an
// octal game does, and how far it looked. That needs no search, so it meets the moves that only long strips allow.
func (t *trial) movesGrowSteadily(from int64) (reached int64, steady bool) {
	const everyUpTo, leastReach, farthest = 150, 1000, 4000
	count := func(n int64) (moves int64) {
		for _, s := range t.firstStates(game.At(n)) {
			if _, all := t.eachMove(s, unitsPerPursuit, func([]game.State) bool { moves++; return true }); !all {
				return -1
			}
		}
		return moves
	}
	// Rules that list each split once gain a move only at every other number.
	before := [2]int64{count(from), count(from - 1)}
	rise, high, within := before[0]-count(from-2), t.spec.Shape.Max[0], t.allowance(unitsPerPursuit)
	for reached = from; reached < min(high, farthest) && within(); {
		n := reached + 1
		if n > everyUpTo {
			n = min(n+n/8, high)
		}
		if got := count(n); got < 0 {
			break
		} else if got != before[(n-from)%2]+(n-from+1)/2*rise {
			return n, false
		}
		reached = n
	}
	return reached, reached >= min(high, leastReach)
}
