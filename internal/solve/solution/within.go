package solution

import (
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/solve/inner"
	"github.com/dabiao/dabiao/internal/solve/whole"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/verify/program"
	"github.com/dabiao/dabiao/internal/work"
)

// within returns how to search a function that was taken from a file and posed as a problem: in a lane of its own.
func within(seed uint64) func(*script.File) inner.Search {
	return func(file *script.File) inner.Search {
		l := newLane(file, Options{Seed: seed}, func(own *script.File, t *draft.Table) draft.Proposer {
			return whole.New(own.Header(), t, seed)
		})
		return func(b *work.Budget, round int) (*draft.Draft, error) {
			// A lane measures out its own work, by the round.
			result, err := l.run(work.New(b.Context(), work.Unlimited), round)
			if result == nil {
				return nil, err
			}
			report := &verify.Report{Grade: result.Grade, Evidence: result.Evidence, Local: true} // its lane has stepped
			return &draft.Draft{Source: result.Source, Law: result.Law, Steps: result.Steps, Inner: report}, nil
		}
	}
}

// stepOnce holds a law that the brute force has confirmed against one step of the rules, at sizes beyond its reach.
// It adds what it finds to the report, and reports whether the law still stands.
func (l *lane) stepOnce(b *work.Budget, units int64, candidate problem.Problem, report *program.Report) bool {
	verdict := l.recurrence.Check(b, units/2, candidate)
	report.Evidence, report.Refuted = append(report.Evidence, verdict.Held...), verdict.Refuted
	return !verdict.Contradicted
}
