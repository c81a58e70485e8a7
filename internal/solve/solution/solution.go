// Package solution runs the loop from a problem file to a program that is fast enough for its judge.
//
// Find (solution.go) first asks whether the file's own search fits the limits. If not, each proposer gets a lane
// (lane.go) in which its drafts are checked and costed, round by round.
package solution

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/solve/inner"
	"github.com/dabiao/dabiao/internal/solve/whole"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// DefaultTime is the most that a search takes unless told otherwise.
const DefaultTime = 20 * time.Second

// mostRounds bounds a search that has all the time it wants: the last round takes some minutes.
const mostRounds = 6

// Options tune a search. The zero value is the default.
type Options struct {
	Time    time.Duration  // the most to spend
	Seed    uint64         // chooses the cases that are drawn
	Samples []draft.Sample // the judge's own, which a law must give too

	// Brute gives the answers where the file holds only its readers. They are modulo Modulus, unless that is 0.
	Brute   problem.Problem
	Modulus int64
}

// A Result is a program with its evidence, or an account of why there is none. It survives a round trip through JSON.
type Result struct {
	// Source is a problem file that fits the judge. Where Grade is None, it is the best draft that nothing
	// refuted, if there is one.
	Source string
	Law    []string // nil where Source is the user's own search
	Wide   bool     // its integers pass 64 bits

	Grade    verify.Grade
	Evidence []story.Phrase // what was proved or checked, and how far; with no law, what was lacking
	Cost     []story.Phrase // of Source at the limits, or with no law, of the user's own search
	Steps    []story.Step   // the way to the law, or what was seen
}

// Find looks for a fast program. Running out of time is a Result with the grade None, not an error.
func Find(ctx context.Context, file *script.File, options Options) (*Result, error) {
	timed, cancel := context.WithTimeout(ctx, cmp.Or(options.Time, DefaultTime))
	defer cancel()
	lanes := newLanes(file, options)
	for round := 0; round < mostRounds && timed.Err() == nil; round++ {
		result, err := runRound(timed, lanes, round)
		if err = cmp.Or(ctx.Err(), err); err != nil || result != nil {
			return result, err
		}
	}
	return account(lanes), nil
}

// newLanes lists the proposers, the one whose laws get the strongest checks first.
func newLanes(file *script.File, options Options) []*lane {
	return []*lane{
		newLane(file, options, func(own *script.File, t *draft.Table) draft.Proposer {
			return inner.New(own, t, options.Seed, within(options.Seed))
		}),
		newLane(file, options, func(own *script.File, t *draft.Table) draft.Proposer { return whole.New(own.Header(), t, options.Seed) }),
	}
}

// runRound runs the lanes side by side. The first in order that has a result wins, whichever is the quicker.
func runRound(ctx context.Context, lanes []*lane, round int) (*Result, error) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	results, errs, done := make([]*Result, len(lanes)), make([]error, len(lanes)), make([]chan struct{}, len(lanes))
	for i, l := range lanes {
		done[i] = make(chan struct{})
		running.Go(func() {
			defer close(done[i])
			results[i], errs[i] = l.run(work.New(ctx, work.Unlimited), round)
		})
	}
	for i := range lanes {
		if <-done[i]; results[i] != nil || errs[i] != nil && !errors.Is(errs[i], ctx.Err()) {
			return results[i], errs[i]
		}
	}
	return nil, nil
}

// account tells what a search without a law saw.
func account(lanes []*lane) *Result {
	if at := slices.IndexFunc(lanes, func(l *lane) bool { return l.withheld != nil }); at >= 0 {
		return lanes[at].withheld
	}
	result, refuted := &Result{Grade: verify.None}, 0
	for _, l := range slices.Backward(lanes) {
		result.Steps, refuted = append(result.Steps, l.proposer.Seen()...), refuted+l.refuted
	}
	result.Evidence = []story.Phrase{story.Say("no formula that was tried fits all the answers")}
	if refuted > 0 {
		result.Evidence = []story.Phrase{story.Say("%s formulas fitted the table, and further cases refuted each", refuted)}
	}
	return result
}
