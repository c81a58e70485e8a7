package proof

import (
	"math/big"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/verify/proof/bdd"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
	"github.com/dabiao/dabiao/internal/verify/proof/words"
)

// refute stops with a Refutation if a certificate that has failed shows one. Its domain must have been checked.
//
// Of the states whose value does not follow from the moves, take one with the lowest ranks. All that play can reach
// from there is valued rightly, so what its moves imply is its true value.
func (s *system) refute(c certificate, implied valuation[words.Set]) {
	if c.decisive || s.ranksLeave(c) != bdd.False {
		return
	}
	wrong := s.And(c.domain, s.differences(implied, exactly(c.values)))
	switch {
	case wrong == bdd.False && s.spec.HasStart:
		wrong, implied = s.misjudged(c.values), s.opened(c.values)
	case wrong == bdd.False:
		wrong = s.misjudged(c.values)
	case s.spec.HasStart:
		return
	default:
		for _, r := range c.ranks {
			wrong = s.lowest(wrong, r.of(valuesOf(s.state)))
		}
	}
	wrong = s.And(wrong, s.asked)
	if least := s.pick(wrong, s.position, func(int) bool { return false }); least != nil {
		if value := s.valueAt(s.point(s.position, least), implied); value != game.Unknown {
			logic.Stop("%w", &Refutation{game.At(least...), value})
		}
	}
}

// lowest returns those of some states in which a term is least, or none where that cannot be told.
func (s *system) lowest(states bdd.Node, t term) bdd.Node {
	for lo, hi := t.Lo, t.Hi; lo.Cmp(hi) < 0; {
		middle := new(big.Int).Add(lo, hi)
		low := s.Both(words.Exactly(states), s.Where(s.pool.Le(t, s.pool.Big(middle.Rsh(middle, 1)))))
		switch {
		case low.Sure != low.May:
			return bdd.False
		case low.May == bdd.False:
			lo = new(big.Int).Add(middle, big.NewInt(1))
		default:
			states, hi = low.May, middle
		}
	}
	return states
}

// valueAt returns game.Unknown unless a valuation is sure of one point.
func (s *system) valueAt(point bdd.Node, v valuation[words.Set]) game.Value {
	if s.And(point, s.differences(v, v)) != bdd.False {
		return game.Unknown
	}
	values := []game.Value{lost: game.Lose, drawn: game.Draw, numbered: game.Win}
	if s.ofValues() {
		values = []game.Value{lost: game.SuddenLose, suddenlyWon: game.SuddenWin, numbered: game.Unknown}
	}
	for i := range numbered {
		if s.within(point, v[i].Sure) {
			return values[i]
		}
	}
	if s.ofValues() {
		if n, fits := s.Least(s.And(point, v[numbered].Sure), s.grundy[:1])[0].Int64(); fits {
			return game.Value(n)
		}
	}
	return values[numbered]
}
