package proof

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/verify/proof/bdd"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
	"github.com/dabiao/dabiao/internal/verify/proof/words"
)

// errMisread is a bug in the prover that an audit has caught.
var errMisread = errors.New("the prover misread the rules or the law")

// An auditor holds the diagrams of a proof against the rules and the law as they run, since no check of the
// diagrams alone can show that they say what the text does.
type auditor struct {
	*system
	values bdd.Node // of the certificate, in a claim about Grundy values
	random *rand.Rand
}

// audit stops at any difference, on a few positions and states from the smallest to the largest.
func (s *system) audit(c certificate) {
	a := auditor{s, c.values[numbered], rand.New(rand.NewPCG(1, 2))}
	var last []int64
	for _, digits := range []int{0, 2, 3, 4, 6, 12, 30, 128, 128} {
		high := func(place int) bool { return place < digits && a.random.IntN(2) == 0 }
		if state := s.pick(c.domain, s.state, high); state != nil {
			a.checkMoves(state)
		}
		if position := s.pick(s.asked, s.position, high); position != nil {
			a.checkLaw(position)
			if s.spec.HasStart {
				a.checkStart(position)
			} else if s.spec.Shape.Kind == game.Piles && last != nil {
				a.checkSum(position, last)
			}
			last = position
		}
		if skipped := s.pick(a.invalid(), s.position, high); skipped != nil {
			valid, _ := s.game.Valid(game.At(skipped...)) // a mistake there is none of the law's
			expect(!valid)
		}
	}
}

func expect(agrees bool) {
	if !agrees {
		logic.Stop("%w", errMisread)
	}
}

func (a auditor) invalid() bdd.Node {
	return a.Minus(a.And(a.written(a.position), a.Where(a.withinLimits()).Sure), a.asked)
}

// compare holds a set against what was seen of it at one point, which may be all of it.
func (a auditor) compare(here bdd.Node, set words.Set, seen bdd.Node, isAll bool) {
	expect(a.within(a.And(here, seen), set.May) && (!isAll || a.within(a.And(here, set.Sure), seen)))
}

func (a auditor) compareTruth(here bdd.Node, condition term, holds bool) {
	a.compare(here, a.Where(condition), a.Where(a.pool.Bool(holds)).Sure, true)
}

func (a auditor) checkLaw(position []int64) {
	here, evaluator := a.point(a.position, position), compiled(a.law)
	if outcome := evaluator.Outcome(game.At(position...)); outcome != game.Unknown {
		a.compareTruth(here, a.stated.lose, outcome == game.Lose)
		a.compareTruth(here, a.stated.draw, outcome == game.Draw)
	}
	if value, ok := evaluator.Value(game.At(position...)); ok {
		a.compare(here, a.valued(a.stated)[numbered], a.grundyIs(value), true)
	}
}

func compiled(l *law.Law) *law.Evaluator {
	evaluator, err := law.Compile(l)
	if err != nil {
		logic.Stop("%w", err)
	}
	return evaluator
}

func (a auditor) checkStart(position []int64) {
	states, err := a.game.Start(game.At(position...))
	if parts, ok := a.partsOf(states); a.finished(err) && ok {
		here := a.point(a.position, position)
		a.compare(here, a.firstPlay.toParts, a.anyOf(here, a.state, parts), true)
	}
}

func (a auditor) checkMoves(state []int64) {
	here, seen := a.point(a.state, state), a.try(state, a.random)
	for ending, where := range a.reading.Endings {
		if seen.isAll {
			a.compareTruth(here, where, ending == seen.ending)
		}
	}
	a.compare(here, a.play.toParts, a.anyOf(here, a.after, slices.Concat(seen.moves...)), seen.isAll)
	if !a.ofValues() {
		return
	}
	left := bdd.False
	for _, parts := range seen.moves {
		if sum, ok := a.valueOf(parts...); ok {
			left = a.Or(left, a.grundyIs(sum))
		}
	}
	a.compare(here, a.left(a.later(a.values)), left, seen.isAll)
}

// checkSum sees that two rows of piles, side by side, play as the sum of their games, and that the law says so.
func (a auditor) checkSum(first, second []int64) {
	both := slices.Concat(first, second)
	if !a.spec.Shape.Ordered {
		slices.Sort(both)
	}
	sum, _ := a.valueOf(first, second)
	outcome := compiled(a.prover.law).Outcome(game.At(both...))
	expect(outcome == game.Unknown || outcome == game.Value(sum).Outcome())
	for _, parts := range a.try(both, a.random).moves {
		leaves := func(moved, kept []int64) bool {
			rest, ok := a.valueOf(append(parts, kept)...)
			return ok && a.within(a.And(a.point(a.state, moved), a.grundyIs(rest)), a.left(a.later(a.values)).May)
		}
		expect(leaves(first, second) || leaves(second, first))
	}
}

// anyOf returns where some numbers are any of the parts, each of which they must be able to write from here.
func (a auditor) anyOf(here bdd.Node, numbers []logic.Number, parts [][]int64) (all bdd.Node) {
	for _, part := range parts {
		point := a.And(here, a.point(numbers, part))
		expect(point != bdd.False)
		all = a.Or(all, point)
	}
	return all
}

func (a auditor) grundyIs(value int64) bdd.Node {
	return a.Point(a.grundy[:1], []term{a.pool.Int(value)})
}

// valueOf returns the XOR of the Grundy values of some states, if each has one.
func (a auditor) valueOf(states ...[]int64) (sum int64, ok bool) {
	for _, state := range states {
		tied := a.And(a.point(a.state, state), a.values)
		if tied == bdd.False {
			return 0, false
		}
		value, _ := a.Least(tied, a.grundy[:1])[0].Int64()
		sum ^= value
	}
	return sum, true
}
