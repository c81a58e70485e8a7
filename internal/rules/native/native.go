// Package native runs a problem file as machine code, from the types that package typed gives it.
//
// The code has only integers of 64 bits, and no words for a mistake. Wherever a run leaves the plain way, it gives up,
// and the closures answer that case from its start (native.go). So the interpreter stays the definition.
//
//   - What is known beforehand: survey.go, effects.go, limits.go, unbound.go and sets.go. Values lie in words as
//     shapes.go says.
//   - The compiler (compiler.go) writes package ir (builder.go, arithmetic.go): statements.go, expressions.go,
//     modular.go, variables.go, functions.go, loops.go, heads.go, skim.go for loops of moves, and
//     share.go for those that threads share. scopes.go
//     takes back the memory of short-lived values, and tables.go and freeze.go serve cache and the games.
//   - Operations on lists, strings, dicts and tables are in library/, which library.go, expand.go and intrinsics.go
//     compile for the types in hand.
//   - The host (thread.go, crew.go) has what is rare: memory (layout.go, memory.go, pages_*.go), the growth of tables (store.go,
//     box.go, shelf.go), games with cycles (cycles.go), and input, output and odd built-ins (bridge.go).
//   - team.go answers several cases at once.
package native

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/backend/amd64"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/rules/typed"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// warmUp is what the closures get first. That spares a small input the compiler, and finds the mistakes that any
	// run would meet but that have a type, such as a method that tuples lack.
	warmUp = 2 * work.Millisecond

	// worthANote is the work in the closures after which the user hears why they ran.
	worthANote = 200 * work.Millisecond
)

// A File is a problem file whose answers come from machine code where they can. They are those of the file itself,
// but cost fewer units, and how many depends on whether the processor has a back end.
type File struct {
	*script.File
	jobs   int
	credit int64 // the units that the closures get before machine code is tried

	program *program
	rank    int // of the limits on input for which it is made
	dashed  []hope
	refusal error // why there is none
	running *running
	memory  *account
	shared  []problem.Value // the fields before read_cases, if the thread waits after those

	gaveUps int
	slow    int64 // the units that the closures have spent in place of machine code
}

// running is apart from its File, so that its memory can be freed when that is gone.
type running struct{ *thread }

func (r *running) stop() {
	if r.thread != nil {
		r.close()
		r.thread = nil
	}
}

// New returns f with machine code, which may use that many threads, or for 0 one for each core.
func New(f *script.File, jobs int) *File {
	n := &File{File: f, jobs: cmp.Or(jobs, runtime.GOMAXPROCS(0)), credit: warmUp, running: &running{}}
	n.memory = &account{limit: f.Options().Memory}
	runtime.AddCleanup(n, (*running).stop, n.running)
	return n
}

// Fork implements problem.Problem.
func (f *File) Fork() problem.Problem { return New(f.File.Fork().(*script.File), f.jobs) }

// Compiles reports whether there is machine code. The first call makes it.
func (f *File) Compiles() bool {
	if f.program == nil && f.refusal == nil {
		if f.refusal = amd64.Available(); f.refusal == nil {
			f.program, f.refusal = compile(f.File, inputLimits[f.rank], f.dashed)
		}
	}
	return f.refusal == nil
}

// Answers runs the file on the cases of one input, in order. It ends with the first error.
func (f *File) Answers(b *work.Budget, cases iter.Seq[problem.Case]) iter.Seq2[problem.Answer, error] {
	if !f.Options().Interpret && (f.Spec().Cases.Layout == problem.Single || f.Compiles()) {
		return f.Each(b, cases)
	}
	return func(yield func(problem.Answer, error) bool) {
		paid := b.Spent()
		for answer, err := range f.File.Answers(b, cases) {
			f.fellBack(f.refusal, b.Spent()-paid)
			if paid = b.Spent(); !yield(answer, err) {
				return
			}
		}
	}
}

// Answer implements problem.Problem.
func (f *File) Answer(b *work.Budget, c problem.Case) (problem.Answer, error) {
	if f.Options().Interpret {
		return f.File.Answer(b, c)
	}
	if f.credit > 0 {
		share := b.Share(f.credit)
		answer, err := f.File.Answer(share, c)
		if f.credit -= share.Spent(); !errors.Is(err, work.ErrSpent) || b.Err() != nil {
			return answer, err
		}
	}
	answer, why := f.Run(b, c)
	if t := f.running.thread; t != nil {
		f.fellBack(t.detours, t.detours.ticks/ticksPerUnit)
		t.detours.ticks = 0
	}
	if why == nil || b.Err() != nil {
		return answer, cmp.Or(b.Err(), why)
	}
	if f.refusal == nil { // a file that gives up again and again is left to the closures for longer each time
		f.gaveUps++
		f.credit = work.Millisecond / 16 << min(f.gaveUps, 10)
	}
	share := b.Share(b.Left())
	answer, err := f.File.Answer(share, c)
	if err == nil || b.Context().Err() != nil {
		f.fellBack(why, share.Spent())
	}
	return answer, err
}

// Run answers a case by machine code alone. An error that is not the budget's only says why that could not.
func (f *File) Run(b *work.Budget, c problem.Case) (problem.Answer, error) {
	if rank := rankOf(c); rank > f.rank {
		f.running.stop()
		f.rank, f.program = rank, nil
	}
	if !f.Compiles() {
		return nil, f.refusal
	}
	answer, err := f.run(b, c)
	if err != nil {
		f.running.stop()
		if h, dashed := err.(hope); dashed {
			f.dashed, f.program = append(slices.Clip(f.dashed), h), nil
			return f.Run(b, c)
		}
		return nil, err
	}
	runtime.KeepAlive(f)
	return answer, nil
}

func (f *File) run(b *work.Budget, c problem.Case) (_ problem.Answer, err error) {
	f.memory.cases.Add(1)
	defer f.memory.cases.Add(-1)
	if f.running.thread == nil {
		f.shared = nil
		if f.running.thread, err = f.program.newThread(f.memory, f.Names); err != nil {
			return nil, err
		}
		f.running.jobs = f.jobs
	}
	t, cases := f.running.thread, f.Spec().Cases
	t.printed = nil
	if cases.Layout == problem.Single {
		t.unread = c.Values
		err = t.run(b, t.restart)
		return t.printed, err
	}
	if shared := c.Values[:cases.Shared]; t.cases == 0 || !slices.EqualFunc(shared, f.shared, script.IsSame) {
		t.unread, f.shared = shared, slices.Clone(shared)
		if err := t.run(b, t.restart); err != nil {
			return nil, err
		}
	}
	t.unread, t.number = c.Values[cases.Shared:], int64(max(c.Number, 1))
	err = t.run(b, func() {})
	return t.printed, err
}

// fellBack tells the user, once, what has kept so much work from machine code: an error, or detours.
func (f *File) fellBack(why any, units int64) {
	before, note := f.slow, f.Options().Note
	if f.slow += units; before >= worthANote || f.slow < worthANote || note == nil || why == nil {
		return
	}
	const slower = "so the file runs as exactly, and some ten times more slowly"
	switch why := why.(type) {
	case *typed.Refusal:
		reason, _, _ := strings.Cut(why.Reason, ";") // the advice that follows is for a translation
		note(f.Errorf(why.Line, "there is no machine code for this (%s), %s", reason, slower).Error())
	case gaveUp:
		note(f.Errorf(why.line, "machine code gave up, as it does past 64 bits or the limit of memory, %s", slower).Error())
	case detours:
		note(f.Errorf(why.line, "this built-in has no machine code, and takes much of the time").Error())
	case error:
		if !errors.Is(why, errors.ErrUnsupported) {
			note(fmt.Sprintf("%s: this system denies machine code (%v), %s", f.Name, why, slower))
		}
	}
}
