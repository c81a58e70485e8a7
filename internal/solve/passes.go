package solve

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

// A pass is one way to a law. It may also find nothing, and leave something for the later ones.
type pass = func(*search) (findings, error)

// stages is the order of work. The search for the law of a part keeps pace with that of the whole, stage by stage.
func stages() [lastStage + 1][]pass {
	return [...][]pass{
		{
			(*search).firstTable,
			(*search).provePeriod,
			tabulateAll(cheapWhole), // which turns any law that fits into a proved one
			(*search).glance,
			(*search).byParts,
			matchOctal(true),
			fit(0, 0, 0),
			matchOctal(false),
			(*search).learnNormalPlay,
			fit(0, 0, 0),
			(*search).tabulatePart,
			fit(1, 1, 1),
			(*search).bySieve,
			tabulateAll(4 * cheapWhole), (*search).packAll,
		},
		{
			(*search).byParts,
			fit(2, 2, 0),
			tabulateAll(hopelessWhole), (*search).packAll,
			fit(3, 3, 2),
		},
		{
			(*search).byParts,
			fit(4, 3, 0), fit(5, 3, 0),
			tabulateAll(work.Unlimited), (*search).packAll,
			fit(6, 3, 3), fit(7, 3, 0), fit(8, 3, 0), fit(9, 3, 0),
		},
	}
}

const (
	lastStage = 2
	// quickLevels are those at which both kinds of law are waited for. Later, a law of outcomes ends the search.
	quickLevels = 2
	// grundyPatience is the work for which the first of those waits for Grundy values.
	grundyPatience = 3 * work.Second / 2
)

// A search looks for the law of one game.
type search struct {
	budget  *work.Budget
	game    game.Game
	spec    *game.Spec
	options Options
	stage   int // the one in hand

	outcomes, grundy *fitter          // the first is nil where only Grundy values will do, the second under misère play
	decompositions   []*decomposition // those that hold on the first table
}

// findings are the laws that passed. Either may be nil.
type findings struct{ outcomes, grundy *finding }

func (f findings) any() bool { return f.outcomes != nil || f.grundy != nil }

// only returns the findings that hold one law, or none where that is nil.
func only(f *finding) findings {
	if f != nil && f.grundy {
		return findings{grundy: f}
	}
	return findings{outcomes: f}
}

func newSearch(budget *work.Budget, g game.Game, options Options) *search {
	s := &search{budget: budget, game: g.Fork(), spec: g.Spec(), options: options}
	if !options.Grundy {
		s.outcomes = newFitter(g, false, options)
	}
	if options.Grundy || !s.spec.Misere && !options.OutcomesOnly {
		s.grundy = newFitter(g, true, options)
	}
	return s
}

// ofGrundyValues returns the search for the Grundy values of a game that is derived from this one.
func (s *search) ofGrundyValues(budget *work.Budget, g game.Game) *search {
	options := s.options
	options.Grundy = true
	return newSearch(budget, g, options)
}

// fitters returns those that the search has. The first decides who wins.
func (s *search) fitters() []*fitter {
	return slices.DeleteFunc([]*fitter{s.outcomes, s.grundy}, func(f *fitter) bool { return f == nil })
}

func (s *search) close() {
	for _, f := range s.fitters() {
		f.table.close()
	}
	for _, d := range s.decompositions {
		d.close()
	}
}

// run goes through the stages that are left, up to the last, until one of their passes finds a law.
func (s *search) run(last int) (findings, error) {
	for ; s.stage <= last; s.stage++ {
		for _, pass := range stages()[s.stage] {
			found, err := pass(s)
			if err = cmp.Or(err, s.budget.Err()); found.any() || err != nil {
				return found, err
			}
		}
	}
	return findings{}, nil
}

// firstTable fails with the limit that stops the table before it holds anything of use, as an endless game does.
func (s *search) firstTable() (findings, error) {
	const fewestUseful = 16
	f := s.fitters()[0]
	err := f.grow(s.budget, 0)
	switch count := f.count(0); {
	case count == 0 && errors.Is(err, context.DeadlineExceeded):
		err = &game.LimitError{What: "not even the first position was worked out in time (is the game endless?)", Flag: "--time"}
	case count < fewestUseful && f.limit != nil:
		err = f.limit
	}
	return findings{}, err
}

// glance looks for a law of boards so short that no XOR over parts would read as well.
func (s *search) glance() (findings, error) {
	const shortest = 9 // nodes
	if !s.spec.Shape.IsBoard() || s.flipper() != nil || s.grundy == nil {
		return findings{}, nil
	}
	if err := s.grundy.grow(s.budget, 0); err != nil || s.grundy.has(0, lacksGrundy) {
		return findings{}, err
	}
	short := slices.DeleteFunc(s.grundy.candidates(s.budget, 0, 0), func(f *finding) bool { return f.Cost() > shortest })
	found, err := s.grundy.firstToPass(s.budget, 0, short[:min(len(short), 1)]...)
	return only(found), err
}

// fit returns the pass that fits both kinds of law to a level of the table, side by side. For one number a longer
// table helps more often than a wider search, so that has an effort of its own.
func fit(level, usualEffort, lineEffort int) pass {
	return func(s *search) (found findings, err error) {
		effort, isLine := usualEffort, len(s.spec.Shape.Names) == 1
		if isLine {
			effort = lineEffort
		}
		if len(s.fitters()) == 1 {
			f, err := s.fitters()[0].fit(s.budget, level, effort)
			return only(f), err
		}
		ctx, giveUpGrundy := work.WithCancel(s.budget.Context())
		defer giveUpGrundy()
		units := s.budget.Left()
		if level < quickLevels {
			units = min(units, int64(level+1)*grundyPatience)
		}
		aside := work.New(ctx, units)
		var grundyErr error
		fitGrundy := sync.OnceFunc(func() { found.grundy, grundyErr = s.grundy.fit(aside, level, effort) })
		if s.options.Jobs != 1 {
			go fitGrundy()
		}
		outcomes, err := s.outcomes.fit(s.budget, level, effort)
		if err != nil || outcomes != nil && level >= quickLevels {
			giveUpGrundy()
			fitGrundy()
			return only(outcomes), err
		}
		fitGrundy()
		if outcomes != nil && found.grundy == nil && grundyErr == nil && isLine && !s.spec.HasStart {
			found.grundy, grundyErr = s.grundy.fit(aside, level+1, 0) // their period often starts later
		}
		s.budget.Spend(aside.Spent())
		if errors.Is(grundyErr, work.ErrSpent) {
			grundyErr = nil
		}
		return findings{outcomes, found.grundy}, grundyErr
	}
}
