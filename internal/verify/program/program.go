// Package program decides whether a draft deserves belief: whether it prints what the user's brute force does.
//
// A Checker (program.go) compares the two on cases that the fit never saw: the smallest, cases of every size that
// the brute force reaches, and those at which the draft changes its answer. A draft that survives must still have
// been tested enough, and far enough (verdict.go).
package program

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// drawn is how many cases a check draws across the sizes, and half as many again are found at borders.
	drawn = 2000
	// draftUnits is far more than a law takes on a case that a brute force can answer.
	draftUnits = 100 * work.Millisecond
)

// A Report is the verdict on a draft.
type Report struct {
	Grade    verify.Grade
	Evidence []story.Phrase // what held; or, for a draft that was neither refuted nor accepted, what is lacking
	Refuted  []draft.Sample
	Reach    string // how far along each axis it held
}

// A Checker checks the drafts of one proposer. It keeps its own cases from that proposer, but for counterexamples.
type Checker struct {
	fitted   *draft.Table
	explorer *draft.Explorer
	random   *rand.Rand
	explored int64 // the greatest budget that has gone into the explorer's table
}

// New returns a checker of drafts that were fitted to a table.
func New(fitted *draft.Table, seed uint64) *Checker {
	seed = ^seed // the fit has drawn with the seed itself
	return &Checker{
		fitted: fitted, explorer: draft.NewExplorer(draft.NewTable(fitted.Problem), seed),
		random: rand.New(rand.NewPCG(seed, 3)),
	}
}

// A trial is the check of one draft.
type trial struct {
	*Checker
	budget   *work.Budget // for running the draft, which no check cuts short
	draft    problem.Problem
	compared int // how many of the explorer's samples
	wrong    *draft.Sample
}

// Check compares a draft with the brute force, on which it spends so many units. Where inner is not nil, it is the
// report on the law within the draft. The error is a mistake in the rules, or the end of the context.
func (c *Checker) Check(b *work.Budget, units int64, candidate problem.Problem, inner *verify.Report) (Report, error) {
	const stages = 8
	t, e := &trial{Checker: c, budget: b, draft: candidate}, c.explorer
	t.compareAll(c.fitted.Samples)
	// Most false drafts fail early, so the cases come in stages that grow.
	for _, share := range []int64{1, stages - 1} {
		if t.compareNew() && units > c.explored {
			stage, count := b.Share(units*share/stages), drawn*int(share)/stages
			if e.OnlyNumbers(stage) {
				t.listBeyond(stage.Share(stage.Left()/2), count)
			}
			e.Spread(stage.Share(stage.Left()*2/3), count)
		}
	}
	if t.compareNew() {
		c.explored = max(c.explored, units)
		t.walkBorders(b.Share(units/3), drawn/4)
	}
	var report Report
	if t.compareNew() {
		report = t.verdict(b.Share(units), inner)
	}
	if !t.compareNew() {
		report = Report{Grade: verify.None, Refuted: t.counterexamples(b.Share(units / 8))}
	}
	return report, errors.Join(b.Context().Err(), e.Err)
}

// listBeyond goes on with the listing where the fit left off.
func (t *trial) listBeyond(b *work.Budget, count int) {
	for _, s := range t.fitted.Samples {
		t.explorer.Add(s)
	}
	t.explorer.List(b, count)
}

func (t *trial) predict(c problem.Case) (string, bool) {
	answer, err := t.draft.Answer(t.budget.Share(draftUnits), c)
	return answer.String(), err == nil
}

func (t *trial) agrees(s draft.Sample) bool {
	got, ok := t.predict(s.Case)
	return ok && got == s.Answer.String()
}

func (t *trial) compareAll(samples []draft.Sample) {
	for i := 0; i < len(samples) && t.wrong == nil; i++ {
		if !t.agrees(samples[i]) {
			t.wrong = &samples[i]
		}
	}
}

// compareNew holds the draft against the samples that it has not met, and reports whether it still stands.
func (t *trial) compareNew() bool {
	t.compareAll(t.explorer.Samples[t.compared:])
	t.compared = len(t.explorer.Samples)
	return t.wrong == nil
}

// walkBorders changes cases step by step until the draft changes its answer, and asks the brute force on both sides.
// It starts from each answer equally often, so that a rare one is confirmed as far out as a common one.
func (t *trial) walkBorders(b *work.Budget, walks int) {
	const longest, unitsPerStep = 8, 500
	e, classes := t.explorer, byAnswer(slices.Concat(t.fitted.Samples, t.explorer.Samples))
	each := 16 * b.Left() / int64(walks)
	for walk := 0; walk < walks && b.Err() == nil && len(classes) > 0; walk++ {
		class := classes[t.random.IntN(len(classes))]
		start := class[max(t.random.IntN(len(class)), t.random.IntN(len(class)))]
		at := start.Case
		for range longest {
			next, err := e.Source.Mutate(b, at)
			if next.Number = at.Number; err != nil || b.Spend(unitsPerStep) != nil {
				break
			}
			if answer, _ := t.predict(next); answer != start.Answer.String() {
				e.Try(b, next, each)
				break
			}
			at = next
		}
		e.Try(b, at, each)
	}
}

// byAnswer sorts samples into classes, each from small to large.
func byAnswer(samples []draft.Sample) (classes [][]draft.Sample) {
	places := map[string]int{}
	for _, s := range samples {
		answer := s.Answer.String()
		if _, met := places[answer]; !met {
			places[answer], classes = len(classes), append(classes, nil)
		}
		classes[places[answer]] = append(classes[places[answer]], s)
	}
	for _, class := range classes {
		slices.SortStableFunc(class, func(a, b draft.Sample) int { return inputs.Compare(a.Case, b.Case) })
	}
	return classes
}

// counterexamples returns the case that the draft got wrong, after the smallest such case that it shrinks to.
func (t *trial) counterexamples(b *work.Budget) []draft.Sample {
	smallest := *t.wrong
	t.explorer.Source.Shrink(b, smallest.Case, func(c problem.Case) (bool, error) {
		s, ok := t.explorer.Try(b, c, b.Left()/2)
		if ok && !t.agrees(s) {
			smallest = s
			return true, nil
		}
		return false, b.Err()
	})
	return []draft.Sample{smallest, *t.wrong}
}
