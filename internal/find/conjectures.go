package find

import (
	"context"

	"github.com/dabiao/dabiao/internal/work"
)

// Conjectures is Propose for a printed table. It keeps long formulas too: a table may be too small to pay for
// its law, so the caller must judge them by what they predict.
func Conjectures(ctx context.Context, src *Source, effort int) []Formula {
	bold := *src
	bold.bold = true
	return fitting(work.New(ctx, work.Unlimited), &bold, effort)
}

// enough returns how many witnesses a rule needs, given the usual count.
func (s *Source) enough(usual int) int {
	if s.bold {
		return usual * 2 / 3
	}
	return usual
}
