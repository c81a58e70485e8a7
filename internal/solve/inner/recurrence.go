package inner

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/verify/program"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// trialCases are enough to see whether the output tells all that a step needs, such as a loss from a draw.
	trialCases = 80
	trialUnits = 2 * work.Millisecond
	// claimUnits is far more than a law takes on a case that a brute force can answer.
	claimUnits = 10 * work.Millisecond
	// observeUnits are ample for the runs that a subject is observed in.
	observeUnits = 400 * work.Millisecond
)

// A Recurrence holds laws of a file's whole output against one step of the game or the cached function inside.
// It serves files that ask one question, from whose state the case can be told.
type Recurrence struct {
	file  *script.File
	table *draft.Table
	seed  uint64

	prepared bool
	subject  *subject  // nil where the file is not served
	readings []reading // by field; nil where the field is no part of the state
}

// NewRecurrence returns the recurrence of a file whose true answers are in table.
func NewRecurrence(file *script.File, table *draft.Table, seed uint64) *Recurrence {
	return &Recurrence{file: file, table: table, seed: seed}
}

// A Verdict is what one step of the rules says of a claim.
type Verdict struct {
	Held         program.Report
	Contradicted bool
	Refuted      []draft.Sample // true answers that the claim gets wrong, if the brute force reaches any
}

// Check spends about so many units on cases of all sizes.
func (r *Recurrence) Check(b *work.Budget, units int64, claim problem.Problem) Verdict {
	if !r.prepared {
		r.prepared = true
		r.prepare(b)
	}
	if r.subject == nil {
		return Verdict{}
	}
	steps := draft.NewTable(&stepper{r.file, r, claim})
	r.stepFar(b.Share(units/4), steps)
	report, _ := program.New(steps, r.seed).Check(b, units*3/4, draft.Draft{}, claim) // the caller sees the end of the context
	if report.Refuted != nil {
		return r.explain(b.Share(units), claim, report.Refuted[0].Case)
	}
	return Verdict{Held: report}
}

// stepFar adds short cases with numbers of every size. Where moves are few, a step costs no more for large ones.
func (r *Recurrence) stepFar(b *work.Budget, steps *draft.Table) {
	const draws, patience, longest = 200, 8, 6
	source, each := inputs.New(r.file, r.seed), b.Left()/patience
	for i := int64(0); i < draws && b.Err() == nil; i++ {
		size := inputs.Size{Length: 1 + i%longest, Magnitude: 1 << (2 + i*60/draws), Full: i%2 == 0}
		if c, err := source.Draw(b, size); err == nil {
			steps.Ask(b.Share(each), c)
		}
	}
}

// explain looks for the true answer that a claim gets wrong, at a case where it contradicts the rules or one step on.
func (r *Recurrence) explain(b *work.Budget, claim problem.Problem, c problem.Case) (v Verdict) {
	truths := draft.NewTable(r.table.Problem)
	truth, reached := truths.Ask(b.Share(b.Left()/2), c)
	stepped, err := (&stepper{r.file, r, tabled{r.file, truths}}).Answer(b.Share(b.Left()), c)
	if reached && err == nil && stepped.String() != truth.String() {
		r.subject = nil // the true answers would fail too
		return Verdict{}
	}
	for _, s := range truths.Samples {
		if got, err := claim.Answer(work.New(b.Context(), claimUnits), s.Case); err == nil && got.String() != s.Answer.String() {
			v.Refuted = append(v.Refuted, s)
		}
	}
	v.Contradicted = true
	return v
}

// A tabled problem keeps its answers in a table.
type tabled struct {
	problem.Problem
	table *draft.Table
}

func (t tabled) Answer(b *work.Budget, c problem.Case) (problem.Answer, error) {
	if answer, ok := t.table.Ask(b, c); ok {
		return answer, nil
	}
	return nil, errOutOfReach
}

func (r *Recurrence) prepare(b *work.Budget) {
	s := subjectOf(b.Share(observeUnits), r.file, r.seed, nil)
	if s == nil || !s.askedOnce() {
		return
	}
	r.subject, r.readings = s, s.readings()
	if !slices.ContainsFunc(r.readings, func(read reading) bool { return read != nil }) || !r.faithful(b) {
		r.subject = nil
	}
}

// faithful reports whether a step from the true answers gives the true answer.
func (r *Recurrence) faithful(b *work.Budget) bool {
	truth, samples := &stepper{r.file, r, r.table.Problem}, r.table.Samples
	for i := range min(trialCases, len(samples)) {
		s := samples[i*len(samples)/min(trialCases, len(samples))]
		if got, err := truth.Answer(b.Share(trialUnits), s.Case); err == nil && got.String() != s.Answer.String() {
			return false
		}
	}
	return true
}

func (s *subject) askedOnce() bool {
	return all(s.runs, func(r *run) bool { return len(r.questions) == 1 })
}
