package task

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/native"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/work"
)

// What the file gets for an input before a law is asked: more where that law has yet to be found.
const beforeSearch, beforeKnownLaw = 2 * work.Second, 300 * work.Millisecond

// A Reply is the output for one case.
type Reply struct {
	problem.Answer
	Known bool
}

// Replies are those for the cases of one input.
type Replies struct {
	All   []Reply
	Limit *game.LimitError // the first limit that was reached, if any
}

// Complete reports whether every case has its output.
func (r *Replies) Complete() bool {
	return !slices.ContainsFunc(r.All, func(reply Reply) bool { return !reply.Known })
}

// String returns the judge's output, with the line "unknown" for each case that has none.
func (r *Replies) String() string {
	var output strings.Builder
	for _, reply := range r.All {
		if !reply.Known {
			output.WriteString("unknown\n")
		}
		for _, line := range reply.Answer {
			output.WriteString(line + "\n")
		}
	}
	return output.String()
}

// Search answers the cases of one input by brute force alone, as far as that reaches.
func (t *Task) Search(ctx context.Context, cases []problem.Case) (*Replies, error) {
	s := t.newSitting(cases)
	return &s.Replies, s.run(ctx, t.Quick(), work.Unlimited)
}

// Ask answers the cases of one input: small ones by brute force, and others by the law.
func (t *Task) Ask(ctx context.Context, cases []problem.Case) (*Replies, error) {
	s, units := t.newSitting(cases), beforeSearch
	if result, ok := t.known(); ok && result.Law == nil {
		units = work.Unlimited
	} else if ok && IsSolved(result) {
		units = beforeKnownLaw
	}
	if err := s.run(ctx, t.Quick(), units); err != nil || s.Complete() || units == work.Unlimited {
		return &s.Replies, err
	}
	law, err := t.Law(ctx)
	if err != nil {
		return nil, err
	} else if law != nil {
		return &s.Replies, s.runLaw(ctx, native.New(law, t.Jobs))
	}
	return &s.Replies, s.run(ctx, t.Quick(), work.Unlimited)
}

// Law returns the fast file that prints what the user's does, or nil where there is none but the user's own.
func (t *Task) Law(ctx context.Context) (*script.File, error) {
	result, err := t.Solution(ctx)
	if err != nil || !IsSolved(result) || result.Law == nil {
		return nil, err
	}
	return t.File.Rewritten(result.Source)
}

// A sitting is the answering of one input.
type sitting struct {
	Replies
	cases []problem.Case
	time  time.Duration
}

func (t *Task) newSitting(cases []problem.Case) *sitting {
	return &sitting{Replies: Replies{All: make([]Reply, len(cases))}, cases: cases, time: t.time()}
}

// runLaw is run for a law. A mistake in that is none of the user's, so it only leaves cases open.
func (s *sitting) runLaw(ctx context.Context, law problem.Problem) error {
	s.Limit = nil
	if err := s.run(ctx, law, work.Unlimited); err != nil {
		s.Limit = &game.LimitError{What: "the law fails on this input, which is a bug in dabiao: " + err.Error()}
	}
	return ctx.Err()
}

// run answers the open cases by p, within that many units and the sitting's time.
func (s *sitting) run(ctx context.Context, p problem.Problem, units int64) error {
	timed, cancel := work.WithTimeout(ctx, s.time)
	defer cancel()
	linked := p.Spec().Cases.Linked
	for open := s.open(p.Spec().Cases); len(open) > 0 && units > 0 && timed.Err() == nil; {
		done, spent, err := s.stream(timed, p, open, units)
		if limit, ok := errors.AsType[*game.LimitError](err); ok {
			s.Limit = cmp.Or(s.Limit, limit)
		} else if err != nil && !IsStop(err) && len(s.cases) > 1 {
			return fmt.Errorf("case %d: %w", open[done]+1, err)
		} else if err != nil && !IsStop(err) {
			return err
		}
		if linked || err == nil {
			break
		}
		open, units = open[done+1:], units-spent
	}
	return ctx.Err()
}

// IsStop reports whether an error only says that the units or the time ran out.
func IsStop(err error) bool {
	return errors.Is(err, work.ErrSpent) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// open lists the cases to run. The smallest go first, unless each depends on those before it.
func (s *sitting) open(layout problem.Cases) (open []int) {
	bits := make([]int64, len(s.cases))
	for i, reply := range s.All {
		if layout.Linked || !reply.Known {
			open, bits[i] = append(open, i), inputs.Bits(s.cases[i].Values[layout.Shared:])
		}
	}
	if !layout.Linked {
		slices.SortStableFunc(open, func(i, j int) int { return cmp.Compare(bits[i], bits[j]) })
	}
	return open
}

// stream answers cases until one fails. While others wait, a case may take half of the time that is left.
func (s *sitting) stream(ctx context.Context, p problem.Problem, open []int, units int64) (done int, spent int64, _ error) {
	deadline, _ := ctx.Deadline()
	ctx, giveUp := work.WithCancel(ctx)
	defer giveUp()
	patience := time.AfterFunc(s.time, giveUp)
	defer patience.Stop()
	b := work.New(ctx, units)
	bePatient := func() {
		if patience.Stop(); done < len(open)-1 && !p.Spec().Cases.Linked {
			patience.Reset(time.Until(deadline) / 2)
		}
	}
	cases := func(yield func(problem.Case) bool) {
		for _, i := range open {
			if !yield(s.cases[i]) {
				return
			}
		}
	}
	bePatient()
	for answer, err := range problem.Answers(b, p, cases) {
		if err != nil {
			return done, b.Spent(), cmp.Or(b.Err(), err)
		}
		s.All[open[done]] = Reply{Answer: answer, Known: true}
		done++
		bePatient()
	}
	return done, b.Spent(), nil
}
