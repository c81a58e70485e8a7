// Package stress makes test cases for a problem or a game, and tries a user's solution on them.
//
// A Source (source.go) answers cases, by search where it can and otherwise by a law. It offers the smallest ones, and
// draws larger ones (draw.go). A game is a problem like any other, but for its aimed draws (game.go).
// Check (check.go) runs a solution on those cases, and shrinks a failure (shrink.go). Files (files.go) picks a problem
// setter's tests from them. steps.go tells what both did.
package stress

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/work"
)

// Searches are bounded by work and not by time, so that the same seed gives the same cases however fast the
// machine is.
const (
	smallWork  = work.Second            // for all the small cases together
	stageWork  = 500 * work.Millisecond // for one stage of larger ones
	fitWork    = 4 * work.Second        // the same, where the search is known to fit a judge
	lawWork    = 10 * work.Second       // for a law on one case
	secondLook = 400 * work.Millisecond // for a failing case that only the law has answered
)

// A Case is a case with its text and its right answer.
type Case struct {
	problem.Case
	Text  judge.Text
	Want  problem.Answer
	ByLaw bool // no search has reached it
}

// A Source makes the cases of one problem. The same calls give the same cases for the same seed.
type Source struct {
	rules  problem.Problem
	law    problem.Problem // nil where there is none
	inputs *inputs.Source
	axes   []inputs.Axis

	aim     func(inputs.Size) []problem.Value // draws better cases than inputs does; nil for a problem file
	squeeze func(output string) string        // drops what a comparison passes over

	stageWork  int64
	unreached  []problem.Case // the least cases that were too much for the search, or for the law if there is one
	shrinkTime time.Duration
}

// Options adjust NewSource.
type Options struct {
	Law  problem.Problem // a fast way to the same answers. Without one, the cases reach only as far as a search does
	Fits bool            // the search itself is fast enough for a judge, so it is worth waiting for
	Seed uint64
}

// NewSource returns the cases of a problem.
func NewSource(ctx context.Context, rules problem.Problem, options Options) (s *Source, err error) {
	s = &Source{
		rules: rules, law: options.Law, inputs: inputs.New(rules, options.Seed), squeeze: byWords,
		stageWork: stageWork, shrinkTime: shrinkTime,
	}
	if options.Fits && options.Law == nil {
		s.stageWork = fitWork
	}
	s.axes, err = s.inputs.Axes(work.New(ctx, work.Unlimited))
	return s, err
}

// FallsShort reports whether some cases within the limits were left out, since nothing could answer them.
func (s *Source) FallsShort() bool { return len(s.unreached) > 0 }

// value answers c: by a search within the budget, if there is one, and failing that by the law.
func (s *Source) value(ctx context.Context, c problem.Case, search *work.Budget) (valued Case, ok bool, err error) {
	valued.Case = c
	if search != nil && search.Err() == nil {
		valued.Want, ok, err = answer(search, s.rules, c)
	}
	if !ok && err == nil && s.law != nil {
		valued.ByLaw = true
		valued.Want, ok, err = answer(work.New(ctx, lawWork), s.law, c)
	}
	return s.written(ctx, valued, ok, err)
}

// valueLarge answers c by the law, or where there is none by a search. It pays for either from the budget.
func (s *Source) valueLarge(b *work.Budget, c problem.Case) (Case, bool, error) {
	// Even to list the moves of a hopeless case may take seconds, which no bound on work would cut short.
	if slices.ContainsFunc(s.unreached, func(least problem.Case) bool { return inputs.Covers(s.axes, c, least) }) {
		return Case{}, false, nil
	}
	p, own := s.rules, work.New(b.Context(), s.stageWork/2)
	if s.law != nil {
		p, own = s.law, work.New(b.Context(), lawWork)
	}
	want, ok, err := answer(own, p, c)
	if _ = b.Spend(own.Spent()); !ok && err == nil {
		s.unreached = append(s.unreached, c)
	}
	return s.written(b.Context(), Case{Case: c, Want: want, ByLaw: s.law != nil}, ok, err)
}

// written gives a case that has been answered its text. It fails one that no judge could give.
func (s *Source) written(ctx context.Context, c Case, ok bool, err error) (Case, bool, error) {
	if ok {
		c.Text, err = judge.NewText(work.New(ctx, work.Unlimited), s.rules, c.Case)
	}
	if errors.Is(err, judge.ErrUnwritable) {
		return c, false, nil
	}
	return c, ok && err == nil, err
}

// answer is Answer, where a case that is out of reach is no error.
func answer(b *work.Budget, p problem.Problem, c problem.Case) (problem.Answer, bool, error) {
	want, err := p.Answer(b, c)
	if err == nil {
		return want, true, nil
	} else if stopped := b.Context().Err(); stopped != nil || isOutOfReach(err) {
		return nil, false, stopped
	}
	return nil, false, fmt.Errorf("on the case %.200s: %w", c.Key(), err)
}

func isOutOfReach(err error) bool {
	_, limited := errors.AsType[*game.LimitError](err)
	return limited || errors.Is(err, work.ErrSpent) || errors.Is(err, inputs.ErrNoCase)
}

// inOrder returns cases as one input. Where an answer depends on a case's place in that, all are worked out anew.
func (s *Source) inOrder(ctx context.Context, cases []Case) (File, error) {
	file, layout := File(slices.Clone(cases)), s.rules.Spec().Cases
	if !layout.Named && !layout.Linked {
		return file, nil
	}
	p, byLaw := s.rules, slices.ContainsFunc(cases, func(c Case) bool { return c.ByLaw })
	if byLaw {
		p = s.law
	}
	numbered := make([]problem.Case, len(cases))
	for i, c := range cases {
		numbered[i] = c.Case
		numbered[i].Number = i + 1
	}
	i := 0
	for want, err := range problem.Answers(work.New(ctx, work.Unlimited), p, slices.Values(numbered)) {
		if err != nil {
			return nil, err
		}
		file[i].Want, file[i].ByLaw = want, byLaw
		i++
	}
	return file, nil
}
