package proof

import (
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/verify/proof/bdd"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
	"github.com/dabiao/dabiao/internal/verify/proof/words"
)

// A valuation gives each state a value, by three sets. For outcomes, the states in neither of the first two win.
type valuation[S any] [3]S

const (
	lost     = iota // among Grundy values, that is game.SuddenLose
	drawn           // among Grundy values, there are none, and this place is that of game.SuddenWin
	numbered        // ties a state to its Grundy value, in the first variable for one

	suddenlyWon = drawn
)

func (s *system) ofValues() bool { return s.grundy[0] != nil }

// valued returns what a law says.
func (s *system) valued(by statement) (v valuation[words.Set]) {
	if s.ofValues() {
		v[numbered] = s.Both(words.Exactly(s.Range(s.grundy[0])), s.Where(s.pool.Eq(s.grundy[0], by.value)))
	} else {
		v[lost], v[drawn] = s.Where(by.lose), s.Where(by.draw)
	}
	return v
}

// step returns the value that the rules give each state, if v values those that its moves leave.
func (s *system) step(v valuation[bdd.Node]) (implied valuation[words.Set]) {
	for i := range v {
		v[i] = s.later(v[i])
	}
	ends := func(ending game.Ending) words.Set { return s.Where(s.reading.Endings[ending]) }
	playsOn := s.Outside(s.Either(ends(game.EndWin), s.Either(ends(game.EndLose), ends(game.EndDraw))))
	if s.ofValues() {
		wins := s.Some(s.play.toParts, words.Exactly(v[lost]), s.play.to...)
		implied[lost], implied[suddenlyWon] = ends(game.EndLose), s.Either(ends(game.EndWin), wins)
		implied[numbered] = s.Both(s.Both(playsOn, s.Outside(wins)), s.mex(s.left(v[numbered])))
		return implied
	}
	toLost, toDrawn, moves := s.outcomesLeft(s.play, v)
	if s.spec.Misere {
		playsOn = s.Both(playsOn, moves)
	}
	cannotWin := s.Both(playsOn, s.Outside(toLost))
	implied[lost] = s.Either(ends(game.EndLose), s.Both(cannotWin, s.Outside(toDrawn)))
	implied[drawn] = s.Either(ends(game.EndDraw), s.Both(cannotWin, toDrawn))
	return implied
}

// outcomesLeft returns where some move leaves a loss, where some leaves a draw, and where there is a move at all.
func (s *system) outcomesLeft(moves passage, v valuation[bdd.Node]) (toLost, toDrawn, canMove words.Set) {
	reach := func(f bdd.Node) words.Set { return s.Some(moves.whole, words.Exactly(f), moves.to...) }
	toLost, toDrawn, canMove = reach(v[lost]), reach(v[drawn]), reach(bdd.True)
	for _, m := range moves.splits {
		if len(m.parts) > 0 {
			logic.Stop("a split needs Grundy values")
		}
		emptied := s.Some(m.guard, words.Exactly(bdd.True), m.vars...)
		canMove = s.Either(canMove, emptied)
		if !s.spec.Misere {
			toLost = s.Either(toLost, emptied)
		}
	}
	return toLost, toDrawn, canMove
}

// valuesLeft ties each state to the Grundy values that its moves leave. A move with a part that has none leaves none.
func (s *system) valuesLeft(moves passage, values bdd.Node) words.Set {
	p, u, a, b := s.pool, s.grundy[0], s.grundy[1], s.grundy[2]
	left := s.Some(moves.whole, words.Exactly(values), moves.to...)
	for _, m := range moves.splits {
		zero, adds := words.Exactly(s.Point([]term{u}, []term{p.False})), s.Where(p.Eq(u, p.Apply(law.BitXor, a, b)))
		adds = s.Both(adds, words.Exactly(s.Range(u)))
		sum := s.Both(m.guard, zero)
		for i, part := range m.parts {
			value := s.Both(part.there, s.Some(part.leads, words.Exactly(values), moves.to...))
			value = s.Either(value, s.Both(s.Outside(part.there), zero))
			switch i {
			case 0:
				sum = s.Both(m.guard, value)
			case len(m.parts) - 1:
				sum = s.Some(s.Some(s.heldIn(a, sum), s.heldIn(b, value), m.vars...), adds, a, b)
			default:
				sum = s.Some(s.Both(s.heldIn(a, sum), s.heldIn(b, value)), adds, a, b)
			}
		}
		left = s.Either(left, s.Some(sum, words.Exactly(bdd.True), m.vars...))
	}
	return left
}

// heldIn returns a set with its Grundy value in another variable than the first.
func (s *system) heldIn(v term, set words.Set) words.Set {
	return words.Set{Sure: s.Moved(set.Sure, s.grundy[:1], []term{v}), May: s.Moved(set.May, s.grundy[:1], []term{v})}
}

// mex ties each state to the least value that it is not tied to.
func (s *system) mex(left words.Set) words.Set {
	u, below := s.grundy[0], s.grundy[1]
	missing := s.Both(words.Exactly(s.Range(u)), s.Outside(left))
	return s.Both(missing, s.Outside(s.Some(s.heldIn(below, missing), s.Where(s.pool.Lt(below, u)), below)))
}

// opened returns the values of positions, in a game with a start whose states v values.
func (s *system) opened(v valuation[bdd.Node]) (first valuation[words.Set]) {
	if s.ofValues() {
		first[numbered] = s.valuesLeft(s.firstPlay, v[numbered])
	} else {
		first[lost], first[drawn], _ = s.outcomesLeft(s.firstPlay, v)
	}
	return first
}

// differences returns where two valuations may differ, or the first gives no value.
func (s *system) differences(a, b valuation[words.Set]) bdd.Node {
	differ := bdd.False
	for i := range a {
		differ = s.Or(differ, s.Or(s.Minus(a[i].May, b[i].Sure), s.Minus(b[i].May, a[i].Sure)))
	}
	if !s.ofValues() {
		return differ
	}
	u := s.grundy[0]
	valued := s.Or(s.Project(a[numbered].Sure, s.Range(u), u), s.Or(a[lost].Sure, a[suddenlyWon].Sure))
	return s.Or(s.Project(differ, s.Range(u), u), s.Not(valued))
}

func exactly(v valuation[bdd.Node]) (sets valuation[words.Set]) {
	for i, f := range v {
		sets[i] = words.Exactly(f)
	}
	return sets
}
