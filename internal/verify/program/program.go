// Package program decides whether a draft deserves belief: whether it prints what the user's brute force does.
//
// A Checker (program.go) compares the two on cases that the fit never saw: the smallest, cases of every size that
// the brute force reaches, unusual ones, and those at which the draft changes its answer (borders.go). It steers
// cases to every way through the user's file (ways.go). A draft that survives must still have been tested enough,
// and far enough (verdict.go, depth.go).
package program

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// draftUnits is far more than a law takes on a case that a brute force can answer.
	draftUnits = 100 * work.Millisecond
	// unitsPerCase is the least that a check reckons for one case. It ends the check of a quick brute force.
	unitsPerCase = work.Millisecond / 6
)

// A Report is the verdict on a draft.
type Report struct {
	Grade    verify.Grade
	Evidence []story.Phrase // what held; or, for a draft that was neither refuted nor accepted, what is lacking
	Refuted  []draft.Sample
	Scant    bool // all that it lacks is more cases like those that it has passed

	reach  string // how far along each axis it held
	depths []depth
}

// ByText grades a solution without running it, which only the file itself can pass: what that prints is the answer.
func ByText(file *script.File, source string) Report {
	if source != file.Spec().Text {
		return Report{Grade: verify.None}
	}
	return Report{Grade: verify.Proved, Evidence: []story.Phrase{story.Say("the program is the file's own search")}}
}

// A Checker checks the drafts of one proposer. It keeps its own cases from that proposer, but for counterexamples.
type Checker struct {
	rules    *script.File // nil where the answers come from another program
	fitted   *draft.Table
	explorer *draft.Explorer
	seed     uint64
	random   *rand.Rand
	explored map[int]int64 // the greatest budget that each stage has had
	ways     *coverage
}

// New returns a checker of drafts that were fitted to a table.
func New(fitted *draft.Table, seed uint64) *Checker {
	seed = ^seed // the fit has drawn with the seed itself
	rules, _ := fitted.Problem.(*script.File)
	return &Checker{
		rules: rules, fitted: fitted, explorer: draft.NewExplorer(draft.NewTable(fitted.Problem), seed),
		seed: seed, random: rand.New(rand.NewPCG(seed, 3)), explored: map[int]int64{},
	}
}

// A trial is the check of one draft.
type trial struct {
	*Checker
	draft.Draft
	program  problem.Problem
	budget   *work.Budget    // for running the draft, which no check cuts short
	seen     map[string]bool // the keys of the cases that the fit was given
	compared int             // how many of the explorer's samples
	wrong    *draft.Sample
}

// A stage is one source of cases, with its share of a check in sixteenths.
type stage struct {
	share   int64
	steered bool // its cases depend on the draft, so each draft needs its own
	run     func(t *trial, b *work.Budget, count int)
}

// Most false drafts fail early, so the stages start small.
var stages = []stage{
	{1, false, (*trial).spread},
	{1, true, (*trial).roam},
	{3, false, (*trial).list},
	{4, false, (*trial).spread},
	{5, true, (*trial).roam},
	{2, true, (*trial).walkBorders},
}

func (t *trial) list(b *work.Budget, count int)   { t.explorer.List(b, 2*count) }
func (t *trial) spread(b *work.Budget, count int) { t.explorer.Spread(b, count/2) }
func (t *trial) roam(b *work.Budget, count int)   { t.explorer.Roam(b, count, t.Quantities) }

// Check compares a draft, loaded as program, with the brute force, on which it spends about so many units.
// The error is a mistake in the rules, or the end of the context.
func (c *Checker) Check(b *work.Budget, units int64, d draft.Draft, program problem.Problem) (Report, error) {
	t := &trial{Checker: c, Draft: d, program: program, budget: b}
	t.takeOver()
	t.explore(units)
	var report Report
	if t.compareNew() {
		report = t.verdict(b.Share(units))
	}
	if !t.compareNew() {
		report = Report{Grade: verify.None, Refuted: t.counterexamples(b.Share(units / 8))}
	}
	return report, cmp.Or(b.Context().Err(), c.explorer.Err)
}

// Hunt looks further for counterexamples to a draft that has passed, with a quicker way to the same answers. How far
// that gets depends on the processor, so it can only refute, and the checker learns nothing from it.
// The result means nothing once ctx has ended.
func (c *Checker) Hunt(ctx context.Context, units int64, d draft.Draft, program, quick problem.Problem) []draft.Sample {
	known := c.explorer.Table
	hunter := New(known, c.seed+uint64(len(known.Samples)))
	hunter.explorer = draft.NewExplorer(draft.NewTable(quick), hunter.seed)
	t := &trial{Checker: hunter, Draft: d, program: program, budget: work.New(ctx, work.Unlimited)}
	t.takeOver()
	t.compared = len(t.explorer.Samples)
	if t.explore(units); t.compareNew() {
		return nil
	}
	return t.counterexamples(t.budget.Share(units / 8))
}

// explore goes through the stages, until a case refutes the draft.
func (t *trial) explore(units int64) {
	for i, s := range stages {
		share := units * s.share / 16
		if t.compareNew() && (s.steered || share > t.explored[i]*3/2) {
			s.run(t, t.budget.Share(share), int(share/unitsPerCase))
			t.explored[i] = share
		}
	}
}

// takeOver adds the fit's samples to the checker's own, so that no case is asked twice, and notes which it was given.
func (t *trial) takeOver() {
	t.seen = map[string]bool{}
	for _, s := range t.fitted.Samples {
		t.seen[s.Key()] = true
		t.explorer.Add(s)
	}
	for _, s := range t.Unseen {
		delete(t.seen, s.Key())
		t.explorer.Add(s)
	}
}

func (t *trial) predict(c problem.Case) (string, bool) {
	answer, err := t.program.Answer(t.budget.Share(draftUnits), c)
	return answer.String(), err == nil
}

func (t *trial) agrees(s draft.Sample) bool {
	got, ok := t.predict(s.Case)
	return ok && got == s.Answer.String()
}

// compareNew holds the draft against the samples that it has not met, and reports whether it still stands.
func (t *trial) compareNew() bool {
	for ; t.compared < len(t.explorer.Samples) && t.wrong == nil; t.compared++ {
		if s := t.explorer.Samples[t.compared]; !t.agrees(s) {
			t.wrong = &s
		}
	}
	return t.wrong == nil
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
