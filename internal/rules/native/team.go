package native

import (
	"context"
	"iter"
	"sync"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// worthATeam is the work of a case from which those after it are handed to other threads.
	worthATeam = work.Millisecond / 10

	// teamBytes is what those threads may hold together, beside their first pages. Each has tables of its own, so larger
	// cases are better answered by one.
	teamBytes = 80 << 20

	// casesAhead is how far a team may get ahead for each of its threads.
	casesAhead = 8
)

// A team answers cases side by side, by machine code alone.
type team struct {
	waiting chan *errand
	working sync.WaitGroup
	cancel  func()
}

type errand struct {
	problem.Case
	answer problem.Answer
	done   chan bool // says whether there is one. It is nil where no team was asked
}

func (f *File) newTeam(b *work.Budget) *team {
	ctx, cancel := context.WithCancel(b.Context())
	t := &team{waiting: make(chan *errand, casesAhead*f.jobs+1), cancel: cancel}
	memory := &account{limit: min(teamBytes+int64(f.jobs)*2*commitStep, f.Options().Memory/2)}
	for range f.jobs {
		member := &File{File: f.File, jobs: f.jobs, program: f.program, rank: f.rank, dashed: f.dashed, running: &running{}, memory: memory}
		t.working.Go(func() {
			defer member.running.stop()
			for e := range t.waiting {
				var err error
				if err = ctx.Err(); err == nil {
					e.answer, err = member.Run(work.New(ctx, work.Unlimited), e.Case)
				}
				e.done <- err == nil
			}
		})
	}
	return t
}

func (t *team) disband() {
	t.cancel()
	close(t.waiting)
	t.working.Wait()
}

// Each serves problem.Each.
func (f *File) Each(b *work.Budget, cases iter.Seq[problem.Case]) iter.Seq2[problem.Answer, error] {
	return func(yield func(problem.Answer, error) bool) {
		d := &dispatcher{File: f, budget: b, alone: f.jobs == 1 || !isUnlimited(b)}
		defer d.goAlone()
		for c := range cases {
			for d.add(c); len(d.errands) > d.ahead(); {
				if answer, err := d.next(); !yield(answer, err) || err != nil {
					return
				}
			}
		}
		for len(d.errands) > 0 {
			if answer, err := d.next(); !yield(answer, err) || err != nil {
				return
			}
		}
	}
}

// isUnlimited reports whether threads may share a budget. One that can run out must do so at the same point for any
// count of them.
func isUnlimited(b *work.Budget) bool { return b.Left() > work.Unlimited/2 }

// A dispatcher has a team once the cases are worth one, and until that fails on some case.
type dispatcher struct {
	*File
	budget  *work.Budget
	team    *team
	alone   bool
	errands []*errand
}

func (d *dispatcher) ahead() int {
	if d.team == nil {
		return 0
	}
	return casesAhead * d.jobs
}

func (d *dispatcher) add(c problem.Case) {
	e := &errand{Case: c}
	if d.errands = append(d.errands, e); d.team != nil {
		e.done = make(chan bool, 1)
		d.team.waiting <- e
	}
}

func (d *dispatcher) next() (problem.Answer, error) {
	e, paid := d.errands[0], d.budget.Spent()
	if d.errands = d.errands[1:]; e.done != nil {
		if <-e.done {
			return e.answer, nil
		}
		d.goAlone()
	}
	answer, err := d.Answer(d.budget, e.Case)
	if !d.alone && d.team == nil && d.credit <= 0 && d.program != nil && d.budget.Spent()-paid > worthATeam {
		d.team = d.newTeam(d.budget)
	}
	return answer, err
}

func (d *dispatcher) goAlone() {
	if d.team != nil {
		d.team.disband()
	}
	d.team, d.alone = nil, true
}
