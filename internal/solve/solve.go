// Package solve runs the loop from a game's rules to its law: tabulate, propose, check, and fit again with each
// counterexample. Numbers, piles and boards all take the same road, and only verify gives a grade.
//
//	passes.go    the order of work, as a table
//	fit.go       the loop itself, for outcomes or for Grundy values; check.go puts its laws to verify
//	tables.go    exact values by levels: line.go for one number, scatter.go and families.go for the rest
//	parts.go     the XOR over parts, each a game of numbers (partgame.go, groups.go, coins.go)
//	states.go    a law for the states of a game with a start function
//	follow.go    laws of one number that change far beyond the table
//	periods.go   proved periods, of octal games and of games that play like one
//	whole.go     the table of every position within the limits; sieve.go where that would take too long
//	proved.go    among laws that fit, those that can be proved
//	account.go   what the user is told, with or without a law (figures.go)
//
// Every step does a counted amount of work. The clock can end the search, but changes nothing before that.
package solve

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// DefaultTime is the most that a search takes unless told otherwise.
const DefaultTime = 10 * time.Second

// Options tune a search. The zero value is the default.
type Options struct {
	Time   time.Duration // the most to spend
	Jobs   int           // threads; 0 for one a core. The law does not depend on it
	Memory int64         // the most bytes for one table; 0 for table.DefaultMemory
	Seed   uint64        // chooses the positions that are sampled

	// Grundy says that only a law of Grundy values will do, and OutcomesOnly that those have no meaning.
	Grundy, OutcomesOnly bool
}

// tuning returns the options of a table or a search that may take one part in so many of the memory.
func (o Options) tuning(parts int64, outcomesOnly bool) table.Options {
	return table.Options{Jobs: o.Jobs, Memory: cmp.Or(o.Memory, table.DefaultMemory) / parts, OutcomesOnly: outcomesOnly}
}

// A Result is a law with its evidence, or an account of why there is none. It survives a round trip through JSON.
type Result struct {
	Law      *law.Law // nil where Grade is None
	Grade    verify.Grade
	Evidence []story.Phrase // what was proved or checked, and how far; with no law, what was tried
	Steps    []story.Step   // the way to the law, without the law itself and its evidence

	// Conjecture is, where there is no law, the best formula that nothing refuted. Lacking says why it is withheld.
	Conjecture *law.Law       `json:",omitempty"`
	Lacking    []story.Phrase `json:",omitempty"`

	// Period is the least period of the Grundy values of a game of one number, which holds from Preperiod on.
	// It is 0 where they are not known to be periodic.
	Period, Preperiod int64
}

// Solve finds the law of g and checks it. Running out of time is a Result without a law, not an error.
func Solve(ctx context.Context, g game.Game, options Options) (*Result, error) {
	timed, cancel := work.WithTimeout(ctx, cmp.Or(options.Time, DefaultTime))
	defer cancel()
	result, err := Search(work.New(timed, work.Unlimited), g, options)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return result, nil
}

// Search is Solve within a budget, whose context holds the clock in place of options.Time.
func Search(budget *work.Budget, g game.Game, options Options) (*Result, error) {
	s := newSearch(budget, g, options)
	defer s.close()
	found, err := s.run(lastStage)
	if isOver(err) {
		err = nil
	}
	switch {
	case err != nil:
		return nil, err
	case found.any():
		return polished(s.reconcile(found).result(s.spec.Shape), s.spec), nil
	}
	return polished(s.failure(), s.spec), nil
}

// isOver reports an error that says only that the time or the budget has run out.
func isOver(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, work.ErrSpent)
}

// unlessLimit drops an error that says only that some position took too many steps or too much memory.
func unlessLimit(err error) error {
	if _, isLimit := errors.AsType[*game.LimitError](err); isLimit {
		return nil
	}
	return err
}
