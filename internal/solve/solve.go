// Package solve runs the loop from rules to a law: tabulate, propose, check, and grow the table on a counterexample.
//
// Solve (solve.go) takes one of three roads. A game with a theorem of its own is tabulated until that applies
// (theorem.go). Boards start in board.go. Numbers and piles go by rounds (rounds.go), in each of which a hunter
// (hunt.go) fits a level of a survey (survey.go; line.go for one number, scatter.go and lanes.go for more).
// Beside the rounds stand
//
//	decompose.go  the XOR over parts, each of which is a game of numbers (parts.go, groups.go)
//	follow.go     laws of one number that change far beyond the table
//	disguise.go   games of one number that play like an octal game
//	whole.go      the table of every position within the limits
//	sieve.go      the list of losing positions within the limits, where that table would take too long
//	finding.go    a law on its way through the checks
//	account.go    what the user is told, with or without a law
package solve

import (
	"cmp"
	"context"
	"time"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// accountTime is what the account of a failed search may take, after its time is up.
const accountTime = 300 * time.Millisecond

// Solve finds the law of g and checks it. Running out of time is a Result without a law, not an error.
func Solve(ctx context.Context, g game.Game, options Options) (*Result, error) {
	timed, cancel := context.WithTimeout(ctx, cmp.Or(options.Time, DefaultTime))
	defer cancel()
	if g.Spec().Shape.IsBoard() {
		result, err := solveBoard(timed, g, options)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		return result, nil
	}
	proved, err := prove(timed, g, options)
	if err != nil {
		return nil, err
	}
	if proved.any() {
		return proved.result(g.Spec().Shape), nil
	}
	s := newSearch(g, false, options)
	defer s.close()
	// A proof may have used up the time. These games always end, and their first table takes a moment.
	if verify.TheoremFor(g) != nil {
		if err := s.outcomes.grow(ctx, 0); err != nil {
			return nil, err
		}
	}
	found, err := s.run(timed)
	if err = cmp.Or(ctx.Err(), err, s.outcomes.blocked()); err != nil {
		return nil, err
	}
	if !found.any() {
		accounting, cancel := context.WithTimeout(ctx, accountTime)
		defer cancel()
		return s.outcomes.failure(accounting), nil
	}
	return found.result(g.Spec().Shape), nil
}

// result joins the laws of outcomes and of Grundy values into one.
func (f findings) result(shape game.Shape) *Result {
	const versusZero = 4 // what it costs a reader to go from a Grundy value to an outcome
	if f.grundy != nil && f.outcomes != nil && f.grundy.tangled() {
		f.grundy = nil
	}
	chosen := cmp.Or(f.grundy, f.outcomes)
	result := &Result{Law: chosen.law(shape), Grade: chosen.report.Grade, Evidence: chosen.report.Evidence, Steps: chosen.told}
	if f.grundy != nil {
		result.Period, result.Preperiod = f.grundy.Period, f.grundy.Preperiod
	}
	if f.grundy != nil && f.outcomes != nil {
		stronger := f.outcomes.report.Grade == verify.Proved && chosen.report.Grade != verify.Proved
		if stronger || f.outcomes.Cost() < f.grundy.Cost()+versusZero && !f.restated() {
			joined := f.grundy.Formula
			result.Law.Lose = joined.Include(f.outcomes.Formula, nil)
			result.Law.Funcs = joined.Funcs
		}
		// The grade is that of who wins. A weaker one for the Grundy values is said beside it.
		if stronger {
			result.Grade = verify.Proved
			result.Evidence = append(f.outcomes.report.Evidence, story.Say("The Grundy values are only checked:"))
			result.Evidence = append(result.Evidence, chosen.report.Evidence...)
		}
	}
	result.Law = result.Law.Simplified()
	return result
}

// restated reports whether the law of outcomes only says that the Grundy value is 0.
func (f findings) restated() bool {
	const shortEnough = 5 // to say twice
	lose := f.outcomes.Body
	return lose.Op == law.Eq && lose.Args[1].Is(0) && law.Equal(lose.Args[0], f.grundy.Body) && lose.Size() > shortEnough
}

// tangled reports a formula that is nothing but many cases. Beside a law of outcomes, it would only be noise.
func (f *finding) tangled() bool {
	const longestPlain = 28
	return len(f.Steps) == 0 && f.Cost() > longestPlain
}

// Search is Solve within a budget, whose context holds the clock.
func Search(budget *work.Budget, g game.Game, options Options) (*Result, error) {
	return Solve(budget.Context(), g, options)
}
