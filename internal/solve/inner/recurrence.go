package inner

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/verify/program"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// trialCases are enough to see whether the output tells all that a step needs, such as a loss from a draw.
	trialCases = 80
	trialUnits = 2 * work.Millisecond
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

// Check spends so many units on cases of all sizes. It returns what held, or else the cases at which the claim
// contradicts the rules, from small to large: it is wrong there, or one step further on.
func (r *Recurrence) Check(b *work.Budget, units int64, claim problem.Problem) (held []story.Phrase, wrong []problem.Case) {
	if !r.prepared {
		r.prepared = true
		r.prepare(b)
	}
	if r.subject == nil {
		return nil, nil
	}
	table := draft.NewTable(&stepper{r.file, r, claim})
	report, _ := program.New(table, r.seed).Check(b, units, draft.Draft{}, claim) // the caller sees the end of the context itself
	if report.Refuted != nil {
		return nil, mapped(report.Refuted, func(s draft.Sample) problem.Case { return s.Case })
	}
	if report.Reach == "" {
		return nil, nil
	}
	return []story.Phrase{story.Say("It also held against the rules, one step deep, out to %s.", report.Reach)}, nil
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
