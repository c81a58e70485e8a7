package solve

import (
	"cmp"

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
	states       *law.Law
	grundy       bool
	match        *verify.Match // where the law is that of an octal game
	level        int           // of the table that it was fitted to
	report       verify.Report
	told         []story.Step // the table, and then the formula's steps
}

func (f *finding) law(shape game.Shape) *law.Law {
	l := f.Law(shape, !f.grundy)
	l.Draw, l.States = f.draw, f.states
	return l
}

// result joins the laws of outcomes and of Grundy values into one.
func (f findings) result(shape game.Shape) *Result {
	const versusZero = 4 // what it costs a reader to go from a Grundy value to an outcome
	if f.grundy != nil && f.outcomes != nil && f.grundy.isLongCases() {
		f.grundy = nil
	}
	chosen := cmp.Or(f.grundy, f.outcomes)
	result := &Result{Law: chosen.law(shape), Grade: chosen.report.Grade, Evidence: chosen.report.Evidence, Steps: chosen.told}
	if f.grundy != nil {
		result.Period, result.Preperiod = f.grundy.Period, f.grundy.Preperiod
	}
	if f.grundy != nil && f.outcomes != nil {
		result.Law.States = cmp.Or(f.grundy.states, f.outcomes.states)
		stronger := f.outcomes.report.Grade == verify.Proved && chosen.report.Grade != verify.Proved
		if stronger || f.outcomes.Cost() < f.grundy.Cost()+versusZero && !f.restated() {
			joined := f.grundy.Formula
			result.Law.Lose = joined.Include(f.outcomes.Formula, nil)
			result.Law.Funcs = joined.Funcs
		}
		// The grade is that of who wins. A weaker one for the Grundy values is said beside it.
		if stronger {
			result.Grade = f.outcomes.report.Grade
			result.Evidence = append(f.outcomes.report.Evidence, story.Say("The Grundy values are only checked:"))
			result.Evidence = append(result.Evidence, chosen.report.Evidence...)
		}
	}
	result.Law = result.Law.Simplified()
	return result
}

// restated reports whether the law of outcomes only says that the Grundy value is 0.
func (f findings) restated() bool {
	const shortEnough = 5 // to say twice
	lose := f.outcomes.Body
	return lose.Op == law.Eq && lose.Args[1].Is(0) && law.Equal(lose.Args[0], f.grundy.Body) && lose.Size() > shortEnough
}

// isLongCases reports a formula that is nothing but many cases. Beside a law of outcomes, it would only be noise.
func (f *finding) isLongCases() bool {
	const longestPlain = 28
	return len(f.Steps) == 0 && f.Cost() > longestPlain
}
