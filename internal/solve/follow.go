package solve

import (
	"context"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// A law of one number may change at 10^9, where no table reaches. The rules can still show the place.

const (
	// farOut is how many times the table a failure must lie at, lest the next table simply show it.
	farOut = 8
	// followShare is the part of the remaining time for which ranges are followed.
	followShare = 0.4
)

func (h *hunter) canFollow() bool {
	return len(h.spec.Shape.Names) == 1 && h.whole == nil && !h.survey.cyclic()
}

// number returns a value as the finders of this hunter see it.
func (h *hunter) number(value game.Value) int64 {
	if h.grundy {
		return grundyNumber(value)
	}
	return losesUnlessDrawn(value)
}

// startOver tries a law that failed far out again, as one round of a period that ends where it first fails.
func (h *hunter) startOver(ctx context.Context, broken *finding, src *find.Source, level int) (*finding, error) {
	refuted := broken.report.Refuted
	if !h.canFollow() || broken.draw != nil || len(refuted) == 0 || refuted[0].Items[0] < farOut*src.End() {
		return nil, nil
	}
	change, ok, err := h.checker.NextFailure(ctx, h.claim(broken, src), src.End()-1)
	if !ok || err != nil || h.number(change.Value) == find.Missing {
		return nil, err
	}
	repair := find.StartingOver(src, broken.Formula, change.Items[0], h.number(change.Value))
	return h.firstToPass(ctx, []find.Formula{repair}, src, level)
}

// followRanges follows values that stay the same over long ranges, from one change to the next.
func (h *hunter) followRanges(ctx context.Context, level int) (*finding, error) {
	if !h.canFollow() || level > 1 {
		return nil, ctx.Err()
	}
	src := h.source(level, h.number)
	ranges, ok := find.RangesOf(src)
	if !ok {
		return nil, ctx.Err()
	}
	following, cancel := share(ctx, followShare)
	defer cancel()
	last := src.End() - 1
	for {
		soFar := &finding{Formula: ranges.Formula(), grundy: h.grundy}
		change, ok, err := h.checker.NextFailure(following, h.claim(soFar, src), last)
		if following.Err() != nil && ctx.Err() == nil { // there may be more changes, so only a rule of growth will do
			formulas := ranges.Formulas(work.New(ctx, work.Unlimited))
			return h.firstToPass(ctx, formulas[:len(formulas)-1], src, level)
		}
		if err != nil || !ok && last < src.End() {
			return nil, err
		}
		if !ok {
			return h.firstToPass(ctx, ranges.Formulas(work.New(ctx, work.Unlimited)), src, level)
		}
		if last = change.Items[0]; h.number(change.Value) == find.Missing || !ranges.Add(last, h.number(change.Value)) {
			return nil, nil
		}
	}
}

func (h *hunter) firstToPass(ctx context.Context, formulas []find.Formula, src *find.Source, level int) (*finding, error) {
	for _, formula := range formulas {
		candidate := &finding{Formula: formula, grundy: h.grundy}
		if err := h.check(ctx, candidate, src, level); err != nil {
			return nil, err
		}
		if candidate.report.Grade != verify.None {
			return candidate, nil
		}
	}
	return nil, nil
}
