// Package solution runs the loop from a problem file to a program that is fast enough for its judge.
//
// Find (solution.go) takes several roads at once. Each proposer of laws gets a lane (lane.go) in which its drafts
// are checked and costed, and the last road asks whether the file's own search fits the limits (own.go).
package solution

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/cost"
	"github.com/dabiao/dabiao/internal/solve/counting"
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

	length int // of the law
}

// A road is one way to a result. It is taken in rounds, each with more work than the last.
type road interface {
	run(b *work.Budget, round int) (*Result, error)
}

type outcome struct {
	result *Result
	err    error
}

// Find looks for a fast program. Running out of time is a Result with the grade None, not an error.
func Find(ctx context.Context, file *script.File, options Options) (*Result, error) {
	timed, cancel := work.WithTimeout(ctx, cmp.Or(options.Time, DefaultTime))
	defer cancel()
	own, rounds := newOwnSearch(file), mostRounds
	var lanes []*lane
	var roads []road
	if !file.Spec().Cases.Linked { // a law answers each case by itself
		lanes = newLanes(file, options)
	}
	for _, l := range lanes {
		roads = append(roads, l)
	}
	if options.Brute == nil {
		if err := smallestCases(timed, file); err != nil {
			return nil, err
		}
		if err := own.estimate(work.New(timed, firstEstimate)); err != nil && timed.Err() == nil {
			return nil, err
		}
		roads, rounds = append(roads, own), own.patience()
	}
	take := race
	if runtime.GOMAXPROCS(0) == 1 {
		take = inTurn
	}
	result, err := take(timed, roads, rounds)
	switch {
	case ctx.Err() != nil || err != nil:
		return nil, cmp.Or(ctx.Err(), err)
	case own.isBetterThan(result):
		return own.result(), nil
	case result == nil:
		return account(lanes, own.cost), nil
	}
	return result, nil
}

// smallestCases runs the file on those, so that a mistake in it is shown on an input that a person can follow.
func smallestCases(ctx context.Context, file *script.File) error {
	const cases, units = 200, 20 * work.Millisecond
	explorer := draft.NewExplorer(draft.NewTable(file.Fork()), 0)
	explorer.List(work.New(ctx, units), cases)
	return explorer.Err
}

// newLanes lists the proposers, the one whose laws get the strongest checks first.
func newLanes(file *script.File, options Options) []*lane {
	return []*lane{
		newLane(file, options, func(own *script.File, t *draft.Table) draft.Proposer {
			return inner.New(own, t, options.Seed, within(options.Seed))
		}),
		newLane(file, options, func(own *script.File, t *draft.Table) draft.Proposer { return counting.New(own, t, options.Modulus) }),
		newLane(file, options, func(own *script.File, t *draft.Table) draft.Proposer { return whole.New(own.Header(), t, options.Seed) }),
	}
}

// race takes the roads side by side. The result of the earliest round wins, and within a round that of the first
// road, whichever was the quicker. No road gets two rounds ahead of the slowest, since it would
// take a core from the work that the result waits for.
func race(ctx context.Context, roads []road, rounds int) (*Result, error) {
	const lead = 2
	ctx, cancel := work.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	fruitless := make([]chan struct{}, rounds) // each is closed once every road has ended that round with nothing
	for round := range fruitless {
		fruitless[round] = make(chan struct{})
	}
	outcomes := make([]chan outcome, len(roads))
	var lastRound atomic.Int64
	lastRound.Store(int64(rounds - 1))
	for i, r := range roads {
		outcomes[i] = make(chan outcome, rounds)
		running.Go(func() {
			defer close(outcomes[i])
			for round := range rounds {
				if round >= lead {
					select {
					case <-fruitless[round-lead]:
					case <-ctx.Done():
					}
				}
				if int64(round) > lastRound.Load() || ctx.Err() != nil {
					return
				}
				result, err := r.run(work.New(ctx, work.Unlimited), round)
				if outcomes[i] <- (outcome{result, err}); result != nil || err != nil {
					lastRound.Store(min(lastRound.Load(), int64(round)))
					return
				}
			}
		})
	}
	for round := range rounds {
		for _, next := range outcomes {
			if o := <-next; o.result != nil || o.err != nil && !errors.Is(o.err, ctx.Err()) {
				return o.result, o.err
			}
		}
		close(fruitless[round])
	}
	return nil, nil
}

// inTurn has the result of race. On one thread it is quicker, since it does only the work that comes before that result.
func inTurn(ctx context.Context, roads []road, rounds int) (*Result, error) {
	for round := range rounds {
		for _, r := range roads {
			result, err := r.run(work.New(ctx, work.Unlimited), round)
			if result != nil || err != nil && !errors.Is(err, ctx.Err()) {
				return result, err
			} else if ctx.Err() != nil {
				return nil, nil
			}
		}
	}
	return nil, nil
}

// account tells what a search without a law saw.
func account(lanes []*lane, own cost.Cost) *Result {
	result, refuted := &Result{Grade: verify.None}, 0
	for _, l := range slices.Backward(lanes) {
		result.Steps, refuted = append(result.Steps, l.proposer.Seen()...), refuted+l.refuted
	}
	result.Evidence = []story.Phrase{story.Say("no formula that was tried fits all the answers")}
	if refuted > 0 {
		result.Evidence = []story.Phrase{story.Say("%s formulas fitted the table, and further cases refuted each", refuted)}
	}
	if at := slices.IndexFunc(lanes, func(l *lane) bool { return l.withheld != nil }); at >= 0 {
		result = lanes[at].withheld
	}
	result.Cost = own.Phrases
	return result
}
