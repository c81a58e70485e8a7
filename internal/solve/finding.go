package solve

import (
	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify"
)

// A finding is a law on its way to a Result.
type finding struct {
	find.Formula           // for the Grundy value, or for losing
	draw         *law.Node // whose functions are among the formula's
	grundy       bool
	report       verify.Report
	told         []story.Step // the table, and then the formula's steps
}

func (f *finding) law(shape game.Shape) *law.Law {
	l := f.Law(shape, !f.grundy)
	l.Draw = f.draw
	return l
}

// doubt takes the grade from a law that only exact search has confirmed, if it could be a coincidence there.
func (f *finding) doubt(spec *game.Spec) {
	const mostStates = 12 // search reaches some twenty bits, which show few of the paths through a larger automaton
	if f.report.Grade != verify.Checked || f.report.Local {
		return
	}
	// A law with steps has a structure that was found on its own, while one without is nothing but cases.
	bare := spec.Shape.IsBoard() || len(f.Steps) == 0 && f.hasSlowTraits(spec.Shape)
	if f.States > mostStates || bare && (f.isLong(f.Body, spec) || f.draw != nil && f.isLong(f.draw, spec)) {
		said := story.Say("it is too long to trust on small positions alone, and the rules cannot be asked on large ones")
		f.report = verify.Report{Grade: verify.None, Evidence: []story.Phrase{said}}
	}
}

// hasSlowTraits reports whether a law reads a list, or the digits or factors of a number. Those take few different
// values on all that search can reach, however many positions that is.
func (f *finding) hasSlowTraits(shape game.Shape) (slow bool) {
	f.law(shape).Walk(func(n *law.Node) {
		_, gives := n.Op.Signature()
		slow = slow || gives == law.List || law.Unary(n.Op) != nil && n.Op != law.Abs && n.Op != law.Isqrt
	})
	return slow || shape.Kind != game.Numbers
}

// isLong measures one of the law's expressions. With a start function the rules cannot even refute it, so it may
// have fewer cases.
func (f *finding) isLong(body *law.Node, spec *game.Spec) bool {
	const mostNodes, mostCases = 24, 3
	part := f.Formula
	part.Body = body
	return part.Cost() > mostNodes || spec.HasStart && cases(body) > mostCases
}

// cases counts the conditions and values that an expression chooses among.
func cases(n *law.Node) (count int) {
	switch n.Op {
	case law.Let:
		return cases(n.Args[1])
	case law.If, law.And, law.Or, law.Not:
		for _, arg := range n.Args {
			count += cases(arg)
		}
		return count
	}
	return 1
}
