package script

import (
	"errors"
	"iter"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/work"
)

// runKey names the run among the values of its thread.
const runKey = "run"

// A run is one execution of a file.
type run struct {
	*File
	budget  *work.Budget
	meter   *builtin.Meter
	stopped error // what ended the run from outside the file

	*builder
	current problem.Case
	printed problem.Answer
	advance func() bool // hands over what was printed, and moves to the next case

	interpretation
}

func (f *File) newRun(b *work.Budget) *run {
	r := &run{File: f, budget: b}
	r.meter = builtin.NewMeter(builtin.Limits{Steps: b.Left(), Memory: f.options.Memory})
	r.meter.Reset(b.Context())
	r.meter.Thread.SetLocal(runKey, r)
	r.meter.Thread.Print = func(_ *starlark.Thread, line string) { r.printed = append(r.printed, line) }
	return r
}

var errStopped = errors.New("stopped")

// stop ends the run with an error that is no mistake of the file's. That goes round the wording of mistakes, which
// would take longer than a short run does.
func (r *run) stop(err error) error {
	if r.stopped = err; err == nil {
		return nil
	}
	return errStopped
}

func (r *run) caseNumber() starlark.Value { return starlark.MakeInt(max(r.current.Number, 1)) }

// answer runs the file from the current case on. What the last case has printed is not yet handed over.
func (r *run) answer() error {
	if r.options.Interpret {
		return r.interpret(&r.answering, r.probe, r.keepAnswering)
	}
	return r.answerCompiled()
}

// Answer implements problem.Problem.
func (f *File) Answer(b *work.Budget, c problem.Case) (problem.Answer, error) {
	r := f.newRun(b)
	r.current, r.advance = c, func() bool { return false }
	if err := r.answer(); err != nil {
		return nil, err
	}
	return r.printed, nil
}

// Answers runs the file on the cases of one input, in order. It ends with the first error.
func (f *File) Answers(b *work.Budget, cases iter.Seq[problem.Case]) iter.Seq2[problem.Answer, error] {
	return func(yield func(problem.Answer, error) bool) {
		next, release := iter.Pull(cases)
		defer release()
		r, more := f.newRun(b), false
		if r.current, more = next(); !more {
			return
		}
		r.advance = func() bool {
			if more = yield(r.printed, nil); more {
				r.printed = nil
				r.current, more = next()
			}
			return more
		}
		if err := r.answer(); more && err != nil {
			yield(nil, err)
		} else if more {
			yield(r.printed, nil)
		}
	}
}
