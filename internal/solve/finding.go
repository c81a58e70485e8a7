package solve

import (
	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/game"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/story"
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

// length is the cost of the longer of the law's formulas, where draws have one of their own.
func (f *finding) length() int {
	if f.draw == nil {
		return f.Cost()
	}
	draws := f.Formula
	draws.Body = f.draw
	return max(f.Cost(), draws.Cost())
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

// doubtIfLong takes the grade from a long law that only exact search has confirmed. Among slow traits, such a law can
// be a coincidence.
func (f *finding) doubtIfLong() {
	const longest = 24 // nodes
	if f.report.Grade == verify.Checked && !f.report.Local && f.length() > longest {
		said := story.Say("it is too long to trust on small positions alone, and the rules cannot be asked on large ones")
		f.report = verify.Report{Grade: verify.None, Evidence: []story.Phrase{said}}
	}
}
