package verify

import (
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

const (
	leastUnseen       = 12 // positions that the fit never saw
	leastOfEach       = 2  // of them that do not win
	leastGrundyValues = 4
)

// bars are the reasons to withhold a law that nothing has refuted. Each may try more positions first.
var bars = []func(*trial) (story.Phrase, bool){
	(*trial).tooFew,
	(*trial).uncovered,
	(*trial).unreached,
	(*trial).changesHabit,
	(*trial).changesBeyondSearch,
	(*trial).tooLong,
}

// report gives the grade that the stages have earned.
func (t *trial) report() (Report, error) {
	report := Report{Grade: None, StatesRefuted: t.statesRefuted}
	if t.states != nil && len(t.states.disputed) > 0 && !t.over() {
		t.refute(t.states.disputed[0], game.Unknown)
	}
	if t.Whole && !t.over() {
		said := story.Say("the table covers all %s positions within the limits", t.tabulated)
		if t.Coins {
			said = story.Say("by the coin-turning theorem, and a table of all %s cells within the limits", t.tabulated)
		}
		return Report{Grade: Proved, Evidence: []story.Phrase{said}}, nil
	}
	for i := 0; i < len(bars) && !t.over(); i++ {
		if said, barred := bars[i](t); barred && !t.over() {
			report.Evidence = []story.Phrase{said}
			evidence, enough := t.byMatch()
			if !enough && t.exact.total()+t.local.total() < leastUnseen {
				evidence, enough = t.byCensus()
			}
			if enough {
				report.Grade, report.Evidence = Checked, evidence
			}
			return report, t.err
		}
	}
	switch {
	case t.err != nil:
		return Report{}, t.err
	case len(t.refuted) > 0:
		t.suspects, report.Refuted = append(t.suspects, t.refuted[0].Position), t.refuted
	case t.over():
		report.Evidence = []story.Phrase{story.Say("the law of its states breaks the rules")}
	default:
		report.Grade, report.Evidence, report.Local = Checked, t.evidence(), t.local.total() > 0
	}
	return report, nil
}

func (t *trial) tooFew() (story.Phrase, bool) {
	if t.exact.total()+t.local.total() < leastUnseen {
		return story.Say("too few new positions were within reach"), true
	}
	// Losing positions are often rare, so a table without them shows nothing. The rules can: each win needs a move.
	// So can Grundy values that keep changing as the law says.
	blind := t.exact.counts[losing]+t.local.counts[losing] < leastOfEach &&
		t.local.counts[winning] < leastUnseen && len(t.grundyValues) < leastGrundyValues
	return story.Say("it says that all large positions win, which no table can show"), blind
}

// unreached asks the law about positions up to the limits, and demands that the checks have gone where it goes.
func (t *trial) unreached() (story.Phrase, bool) {
	const draws, mostItems, smallerBoard = 240, 1_500_000, 64
	var asked tally
	bound, items := aim.Bound{}, 0
	for draw := 0; draw < draws && !t.over(); draw++ {
		bound.Count = t.countFor(draw)
		p := t.draw(bound)
		if !t.covers(p) {
			continue
		}
		if items += len(p.Items); items > mostItems {
			bound.Item = smallerBoard // only boards get here, and the largest have had their turn
		}
		value := t.claimed(p)
		if value == game.Unknown {
			return story.Say("it takes too long to work out at %s", brief(p)), true
		}
		if t.Fitted(p) {
			continue
		}
		if !t.branches.confirmed(p) && !t.settle(p, unitsPerLook) {
			return story.Say("no check reached its case for %s", brief(p)), true
		}
		asked.add(t.spec.Shape, p, value)
	}
	for _, demand := range append(t.constantDemands(asked), t.changeDemands()...) {
		if t.pursue(demand); !t.meets(demand) {
			return demand.unmet, true
		}
	}
	return story.Phrase{}, false
}

// tooLong bars a law that only exact search has confirmed, if it could be a coincidence there.
func (t *trial) tooLong() (story.Phrase, bool) {
	const mostSize, mostCases = 60, 3
	said := story.Say("it is too long to trust on small positions alone, and the rules cannot be asked on large ones")
	if t.local.total() > 0 || t.spec.Shape.Kind == game.Numbers && !hasSlowTraits(t.Law) {
		return said, false
	}
	// With a start function the rules cannot even refute it, so it may have fewer cases.
	manyCases := max(cases(t.Law.Lose), cases(t.Law.Draw), cases(t.Law.Value)) > mostCases
	return said, fittedSize(t.Law) > mostSize || t.spec.HasStart && manyCases
}

// fittedSize returns the size of a law without the definitions of the features that it names, which no fit has bent.
func fittedSize(l *law.Law) int {
	size := l.Size()
	var visit func(n *law.Node)
	visit = func(n *law.Node) {
		for i := 0; n != nil && i < len(n.Args); i++ {
			if n.Op == law.Let && i == 0 {
				size -= n.Args[i].Size()
			} else {
				visit(n.Args[i])
			}
		}
	}
	for _, root := range []*law.Node{l.Lose, l.Draw, l.Value} {
		visit(root)
	}
	return size
}

// hasSlowTraits reports whether a law reads a list, or the digits or factors of a number. Those take few different
// values on all that search can reach, however many positions that is.
func hasSlowTraits(l *law.Law) (slow bool) {
	l.Walk(func(n *law.Node) {
		_, gives := n.Op.Signature()
		slow = slow || gives == law.List || law.Unary(n.Op) != nil && n.Op != law.Abs && n.Op != law.Isqrt
	})
	return slow
}

// cases counts the conditions and values that an expression chooses among.
func cases(n *law.Node) (count int) {
	switch {
	case n == nil:
		return 0
	case n.Op == law.Let:
		return cases(n.Args[1])
	case !isBranching(n):
		return 1
	}
	for _, arg := range n.Args {
		count += cases(arg)
	}
	return count
}
