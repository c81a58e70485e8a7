package solve

import (
	"context"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// theoremShare is the part of the time that a proof may take. The rest is for a law that is only checked.
const theoremShare = 0.9

// prove grows the table of an octal or a subtraction game until a theorem makes its period certain.
// It finds nothing for any other game, and where time runs out first.
func prove(ctx context.Context, g game.Game, options Options) (findings, error) {
	const firstLength = 256
	theorem := verify.TheoremFor(g)
	if theorem == nil {
		return findings{}, nil
	}
	growing, cancel := share(ctx, theoremShare)
	defer cancel()
	line := &lineSurvey{game: g.Fork(), options: options.tuning(1, false)}
	var values []int64
	for length := int64(firstLength); ; length += length / 4 {
		if err := line.extend(growing, length); err != nil {
			return findings{}, err
		}
		level := len(line.lengths) - 1
		for n := int64(len(values)); n < line.lengths[level]; n++ {
			values = append(values, int64(line.table.At(game.At(n))))
		}
		cycle, ok := find.LeastCycle(values)
		if said, proved := theorem(values, cycle.Start, cycle.Period); ok && proved {
			src := find.NewLine(g.Spec().Shape, false, 0, values)
			f := &finding{Formula: find.Periodic(work.New(ctx, work.Unlimited), src, cycle), grundy: true}
			f.report = verify.Report{Grade: verify.Proved, Evidence: []story.Phrase{said}}
			f.told = append(tabulated(line, g.Spec().Shape, level, f.Period), f.Steps...)
			return findings{grundy: f, outcomes: losingHeaps(ctx, line, cycle, f.report)}, nil
		}
		if line.lengths[level] < length {
			return findings{}, nil
		}
	}
}

// losingHeaps returns the law of outcomes that follows from a proved cycle of Grundy values, and is often shorter.
func losingHeaps(ctx context.Context, line *lineSurvey, cycle find.Cycle, proof verify.Report) *finding {
	// Two rounds of the cycle settle every later value, so a divisor of the period that fits them fits for ever.
	losing := make([]int64, cycle.Start+2*cycle.Period)
	for n := range losing {
		within := min(n, cycle.Start+max(0, n-cycle.Start)%cycle.Period)
		losing[n] = is(game.Lose)(line.table.At(game.At(int64(within))))
	}
	for period := 1; period < cycle.Period; period++ {
		if cycle.Period%period == 0 && slices.Equal(losing[cycle.Start:len(losing)-period], losing[cycle.Start+period:]) {
			cycle.Period = period
		}
	}
	src := find.NewLine(line.game.Spec().Shape, true, 0, losing)
	return &finding{Formula: find.Periodic(work.New(ctx, work.Unlimited), src, cycle), report: proof}
}
