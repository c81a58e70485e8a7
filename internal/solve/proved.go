package solve

import (
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// preferProved returns a rival that can be proved in the place of a law that is only checked.
func (f *fitter) preferProved(budget *work.Budget, level int, found *finding, rivals []*finding) *finding {
	if found == nil || found.report.Grade != verify.Checked || f.judge != nil {
		return found
	}
	for _, rival := range rivals {
		rival.states = found.states
		if f.checker.Provable(work.New(budget.Context(), work.Unlimited), rival.law(f.spec.Shape)) {
			if proved, _ := f.firstToPass(budget, level, rival); proved != nil { // an error leaves the checked law standing
				return proved
			}
		}
	}
	return found
}

// reconcile keeps a law of outcomes beside proved Grundy values only if it can be proved too, with their help.
func (s *search) reconcile(found findings) findings {
	if found.grundy == nil || found.outcomes == nil ||
		found.grundy.report.Grade != verify.Proved || found.outcomes.report.Grade == verify.Proved {
		return found
	}
	joined, both := found.grundy.Formula, found.grundy.law(s.spec.Shape)
	both.Lose = joined.Include(found.outcomes.Formula, nil)
	both.Funcs = joined.Funcs
	report := verify.Prove(work.New(s.budget.Context(), work.Unlimited), s.game, both)
	if report.Grade != verify.Proved || found.outcomes.draw != nil {
		return findings{grundy: found.grundy}
	}
	found.outcomes.report = report
	return found
}
