// Package task does what a user asks of a problem file, for the command line and the library alike.
//
// A Task (task.go) finds the file's solution once, and holds it against the judge's samples (samples.go).
// It answers judge input by the file or by that solution (ask.go), prints either as a program (emit.go),
// and lists the smallest inputs (table.go).
package task

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/native"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/solve/lawcache"
	"github.com/dabiao/dabiao/internal/solve/solution"
	"github.com/dabiao/dabiao/internal/verify"
)

// A Task is a problem file, with what the user says about it. It serves one goroutine at a time.
type Task struct {
	File *script.File

	// Brute gives the answers where File holds only its readers. They are modulo Modulus, unless that is 0.
	Brute   problem.Problem
	Modulus int64

	Time time.Duration // the most for finding a law, and again for answering an input; 0 for the default
	Seed uint64
	Jobs int // the threads for a brute force; 0 for one a core

	Cache    bool   // laws are kept in the user's cache folder
	Settings string // whatever else could decide whether a search finds a law

	// Searching is called as the search for a law begins, and what it returns as that ends. It may be nil.
	Searching func() (done func())

	samples []sample
	result  *solution.Result
	quick   *native.File
}

// Problem returns what gives the right answers.
func (t *Task) Problem() problem.Problem {
	if t.Brute != nil {
		return t.Brute
	}
	return t.File
}

// Quick is Problem, as machine code where it can be. Its counts of work differ between processors, so no law may rest
// on how far it reaches.
func (t *Task) Quick() problem.Problem {
	if t.Brute != nil {
		return t.Brute
	} else if t.quick == nil {
		t.quick = native.New(t.File, t.Jobs)
	}
	return t.quick
}

func (t *Task) time() time.Duration { return cmp.Or(t.Time, solution.DefaultTime) }

// IsSolved reports whether a result has a program that deserves belief.
func IsSolved(result *solution.Result) bool { return result.Grade != verify.None }

// Solution is Solve, unless an earlier call or run has the result.
func (t *Task) Solution(ctx context.Context) (*solution.Result, error) {
	if result, ok := t.known(); ok {
		return result, nil
	}
	return t.Solve(ctx)
}

// Solve looks for a program that is fast enough for the judge, and remembers the result.
func (t *Task) Solve(ctx context.Context) (*solution.Result, error) {
	if t.Searching != nil {
		defer t.Searching()()
	}
	options := solution.Options{Time: t.time(), Seed: t.Seed, Brute: t.Brute, Modulus: t.Modulus}
	for _, s := range t.samples {
		options.Samples = append(options.Samples, s.answered...)
	}
	result, err := solution.Find(ctx, t.File, options)
	if err == nil {
		result, err = t.holdAgainstSamples(ctx, result)
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	t.result = result
	t.entry().Put(t.effort(), result)
	return result, nil
}

func (t *Task) known() (*solution.Result, bool) {
	if t.result == nil {
		if result, ok := t.entry().Get(t.effort()); ok {
			t.result = result
		}
	}
	return t.result, t.result != nil
}

// entry returns the task's place in the cache. A program of the user's has none, since it may change unseen.
func (t *Task) entry() lawcache.Entry[solution.Result] {
	if !t.Cache || t.Brute != nil {
		return lawcache.Entry[solution.Result]{}
	}
	digest := fmt.Sprintln(t.File.Spec().Digest, t.Modulus)
	for _, s := range t.samples {
		digest += fmt.Sprintf("%q %q", s.Input, s.Output)
	}
	return lawcache.Of(digest, IsSolved)
}

func (t *Task) effort() lawcache.Effort {
	return lawcache.Effort{Time: t.time(), Settings: fmt.Sprintln(t.Seed, t.Settings)}
}
