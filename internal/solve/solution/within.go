package solution

import (
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/solve/inner"
	"github.com/dabiao/dabiao/internal/solve/whole"
	"github.com/dabiao/dabiao/internal/verify"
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
