package draft

import (
	"errors"
	"fmt"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/work"
)

// A Sample is a case with its right answer.
type Sample struct {
	problem.Case
	Answer problem.Answer
}

const (
	// CaseNumber is the number that cases get where the rules look at it, so that it can be told in the output.
	CaseNumber = 1_000_033
	// LargestItem bounds the integers of a modest case, so that their sums and products have room in 64 bits.
	LargestItem = 1 << 31
	// mostItems bounds its length, so that its features are quickly worked out.
	mostItems = 400
)

// IsModest reports whether a case is small enough to fit to.
func IsModest(c problem.Case) bool {
	items, largest := Measure(c.Values)
	return items <= mostItems && largest <= LargestItem
}

// Measure returns the count of integers and letters in some values, and the size of the largest integer.
func Measure(values []problem.Value) (items int, largest int64) {
	for _, v := range values {
		switch v.Type() {
		case "int":
			n := problem.Clamp(v)
			items, largest = items+1, max(largest, n, -(n+1))
		case "string":
			items += len(problem.Word(v))
		default:
			inner, most := Measure(problem.Items(v))
			items, largest = items+inner, max(largest, most)
		}
	}
	return items, largest
}

// A Table remembers every answer that a search has had from a problem, so that a check can tell which are unseen.
type Table struct {
	Problem problem.Problem
	Samples []Sample // in the order of asking
	Refuted []Sample // those of them that refuted a draft
	Dropped []string // the sources of drafts that no sample refutes, but that are false or too slow all the same
	Err     error    // the first mistake in the rules, which ends the search

	index  map[string]int   // from a case's key to its place in Samples
	failed map[string]int64 // the most units with which a case was not finished
}

// NewTable returns an empty table.
func NewTable(p problem.Problem) *Table {
	return &Table{Problem: p, index: map[string]int{}, failed: map[string]int64{}}
}

// Ask returns the answer to a case, or false where the budget or a limit of memory does not reach it.
func (t *Table) Ask(b *work.Budget, c problem.Case) (problem.Answer, bool) {
	s, ok := t.Sample(b, c)
	return s.Answer, ok
}

// Sample is Ask, and returns the case too, with the number that its answer has.
func (t *Table) Sample(b *work.Budget, c problem.Case) (Sample, bool) {
	key, units := c.Key(), b.Left()
	if i, ok := t.index[key]; ok {
		return t.Samples[i], true
	}
	if t.Err != nil || units <= t.failed[key] {
		return Sample{}, false
	}
	if t.Problem.Spec().Cases.Named {
		c.Number = CaseNumber
	}
	answer, err := t.Problem.Answer(b, c)
	if err != nil {
		if _, limited := errors.AsType[*game.LimitError](err); !limited && b.Err() == nil {
			t.Err = t.onInput(b, c, err)
		}
		t.failed[key] = units
		return Sample{}, false
	}
	t.index[key], t.Samples = len(t.Samples), append(t.Samples, Sample{c, answer})
	return Sample{c, answer}, true
}

// onInput adds to a mistake in the rules the input at which it showed.
func (t *Table) onInput(b *work.Budget, c problem.Case, mistake error) error {
	text, err := judge.NewText(work.New(b.Context(), work.Unlimited), t.Problem, c)
	if _, isFile := t.Problem.(*script.File); err != nil || !isFile { // another program's error names its input itself
		return mistake
	}
	return fmt.Errorf("on the input %q: %w", judge.Join(text), mistake)
}

// Add records an answer that is known from elsewhere.
func (t *Table) Add(s Sample) {
	key := s.Key()
	if _, known := t.index[key]; !known {
		t.index[key], t.Samples = len(t.Samples), append(t.Samples, s)
	}
}

// Has reports whether the answer to a case is in the table.
func (t *Table) Has(c problem.Case) bool {
	_, ok := t.index[c.Key()]
	return ok
}
