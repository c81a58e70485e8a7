package solve

import (
	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/work"
)

// A law of one number may change at 10^9, where no table reaches. The rules can still show the place.
const (
	// farOut is how many times the table a failure must lie at, lest the next table simply show it.
	farOut = 8
	// mostFollowed is how many changes are followed one by one. More call for a rule of growth.
	mostFollowed = 48
)

func (f *fitter) canFollow() bool {
	return len(f.spec.Shape.Names) == 1 && f.whole == nil && f.judge == nil && !f.table.sawCycle()
}

// startOver tries a law that failed far out again, as one round of a period that ends where it first fails.
func (f *fitter) startOver(budget *work.Budget, broken *finding, level int) (*finding, error) {
	refuted := broken.report.Refuted
	if !f.canFollow() || broken.draw != nil || len(refuted) == 0 {
		return nil, nil
	}
	src := f.source(level, f.target())
	if refuted[0].Items[0] < farOut*src.End() {
		return nil, nil
	}
	change, ok, err := f.checker.NextFailure(budget, f.claim(broken, level), src.End()-1)
	value := f.target().of(change.Value)
	if !ok || err != nil || value == find.Missing {
		return nil, err
	}
	again := find.StartingOver(src, broken.Formula, change.Items[0], value)
	return f.firstToPass(budget, level, &finding{Formula: again, grundy: f.grundy})
}

// followRanges follows values that stay the same over long ranges, from one change to the next.
func (f *fitter) followRanges(budget *work.Budget, level int) (*finding, error) {
	if !f.canFollow() || level >= quickLevels {
		return nil, nil
	}
	src := f.source(level, f.target())
	ranges, ok := find.RangesOf(src)
	if !ok {
		return nil, nil
	}
	last, followed := src.End()-1, 0
	for ; followed < mostFollowed; followed++ {
		soFar := &finding{Formula: ranges.Formula(), grundy: f.grundy}
		change, ok, err := f.checker.NextFailure(budget, f.claim(soFar, level), last)
		if err != nil || !ok && followed == 0 {
			return nil, err
		} else if !ok {
			break
		}
		last = change.Items[0]
		if value := f.target().of(change.Value); value == find.Missing || !ranges.Add(last, value) {
			return nil, nil
		}
	}
	var candidates []*finding
	for _, formula := range ranges.Formulas(budget) {
		candidates = append(candidates, &finding{Formula: formula, grundy: f.grundy})
	}
	if followed == mostFollowed {
		candidates = candidates[:len(candidates)-1] // the last is the ranges as they stand
	}
	return f.firstToPass(budget, level, candidates...)
}
