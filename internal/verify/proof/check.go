package proof

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dabiao/dabiao/internal/verify/proof/bdd"
	"github.com/dabiao/dabiao/internal/verify/proof/symbolic"
	"github.com/dabiao/dabiao/internal/verify/proof/words"
)

// A certificate is a proof by induction, if check accepts it. How it was found does not matter.
type certificate struct {
	domain bdd.Node // a finite set of states that play never leaves
	values valuation[bdd.Node]
	ranks  []rank // each move lowers one, and keeps those before it

	// decisive says that the ranks speak only of the moves from a loss, and of those to one. The others may cycle.
	decisive bool
}

// A rank is a number that is worked out from a state.
type rank struct {
	name string
	of   func(state []term) term
}

// check accepts only a proof. The step of the values is passed in, since it is the dearest part.
//
// Take a state of the domain whose value is wrong, with the lowest ranks. The moves that settle it lead to states
// of the domain with lower ranks, which are valued rightly; and its value follows from theirs. So there is none.
func (s *system) check(c certificate, step func(valuation[bdd.Node]) valuation[words.Set]) error {
	if err := s.checkDomain(c.domain); err != nil {
		return err
	}
	switch {
	case s.ranksLeave(c) != bdd.False:
		return errors.New("play may not end")
	case s.And(c.domain, s.differences(step(c.values), exactly(c.values))) != bdd.False:
		return errors.New("the values do not follow from the moves")
	case s.Possible(bdd.True, s.stated.faults):
		return errors.New("the law may not end")
	case s.misjudged(c.values) != bdd.False:
		return errors.New("the law does not give those values")
	case s.dropsValue(c):
		return errors.New("a move drops another pile that has a value")
	}
	return nil
}

// checkDomain shows that play from any position stays within some states, where the moves were read exactly.
func (s *system) checkDomain(domain bdd.Node) error {
	if !s.within(s.seeds, domain) || !s.within(domain, s.proper) || !s.within(s.image(domain), domain) {
		return errors.New("play may leave the states in hand")
	}
	if s.spec.HasStart {
		if err := s.checkReading(s.asked, s.opening, s.firstPlay); err != nil {
			return err
		}
	}
	return s.checkReading(domain, s.reading, s.play)
}

func (s *system) checkReading(from bdd.Node, reading symbolic.Reading, moves passage) error {
	for _, fault := range reading.Faults {
		if s.Possible(from, fault.Where) {
			return fmt.Errorf("the rules cannot be read: %s", fault.Why)
		}
	}
	if slices.ContainsFunc(slices.Concat(moves.below, moves.above), func(t term) bool { return s.Possible(from, t) }) {
		return errors.New("a number may grow past its digits")
	}
	return nil
}

// ranksLeave returns the moves that must lower the ranks, and may not.
func (s *system) ranksLeave(c certificate) bdd.Node {
	left := s.And(c.domain, s.play.toParts.May)
	if c.decisive && !s.ofValues() {
		left = s.And(left, s.Or(c.values[lost], s.later(c.values[lost])))
	}
	for _, r := range c.ranks {
		var rises bool
		left, rises = s.lower(left, r)
		if rises {
			return bdd.True
		}
	}
	return left
}

// lower returns those of some moves that may not lower a rank, and whether any may raise it.
func (s *system) lower(moves bdd.Node, r rank) (left bdd.Node, rises bool) {
	before, after := r.of(valuesOf(s.state)), r.of(valuesOf(s.after))
	if s.And(moves, s.Where(s.pool.Lt(before, after)).May) != bdd.False {
		return moves, true
	}
	return s.Minus(moves, s.Where(s.pool.Lt(after, before)).Sure), false
}

// misjudged returns the positions at which the law may say something else than the values of states do.
func (s *system) misjudged(v valuation[bdd.Node]) bdd.Node {
	truth := exactly(v)
	if s.spec.HasStart {
		truth = s.opened(v)
	}
	wrong := s.differences(truth, s.valued(s.stated))
	if s.ofValues() {
		zero := s.pool.Eq(s.stated.value, s.pool.False)
		wrong = s.Or(wrong, s.Where(s.pool.Either(s.stated.lose, s.pool.Not(zero), zero)).May)
	}
	return s.And(s.asked, wrong)
}

// dropsValue reports whether, in a game of piles, a move may do away with another pile whose value is not 0.
func (s *system) dropsValue(c certificate) bool {
	if s.reading.Drops == nil || s.reading.Drops == s.pool.False {
		return false
	}
	p, pile, other := s.pool, s.state[0], s.reading.Other
	worthless := s.Project(c.values[numbered], s.Point(s.grundy[:1], []term{p.False}), s.grundy[0])
	dropped := s.Project(c.domain, s.And(s.Range(other), s.Where(s.reading.Drops).May), pile.Vars...)
	return s.Project(dropped, s.And(s.Minus(c.domain, worthless), s.Where(p.Eq(pile.Value, other)).May), other) != bdd.False
}
