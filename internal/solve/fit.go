package solve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	maxCandidates = 3 // of one fit that get checked
	maxRefits     = 3 // on one level, with the counterexamples added
	// unitsPerValue is what the finders may spend on each value of a table, beside what their effort allows.
	unitsPerValue = 400
)

// fitUnits is what the finders may spend at each effort. They seldom need it all, unless they nest.
var fitUnits = [find.MaxEffort + 1]int64{2 * work.Second, 3 * work.Second, 6 * work.Second, 20 * work.Second}

// A fitter looks for one kind of law of one game: of its Grundy values, or of its outcomes.
type fitter struct {
	game    game.Game
	spec    *game.Spec
	grundy  bool
	options Options

	search *table.Search
	table  tabulation
	grown  int              // the highest level of the table, or -1
	limit  *game.LimitError // the last that a user could raise, and that kept the table from growing
	whole  values           // of every position within the limits, once they are known

	checker *verify.Checker
	// judge, for the parts of a board, grades a law that the table agrees with, as a law of whole boards.
	judge        func(budget *work.Budget, part *finding, fitted, unseen []game.Position) (verify.Report, error)
	features     []find.Atom // beyond those that the finders know
	states       *law.Law    // of a game with a start function, until it is refuted
	statesEffort int         // the next to try for that

	fits            []string // the table and the effort of each so far
	counterexamples []valued
	rejected        []*finding
}

func newFitter(g game.Game, grundy bool, options Options) *fitter {
	tuning := options.tuning(3, !grundy)
	f := &fitter{game: g.Fork(), spec: g.Spec(), grundy: grundy, options: options, grown: -1}
	f.search = table.NewSearch(g.Fork(), tuning)
	f.checker = verify.NewChecker(g, f.search, options.Seed)
	f.table = newTabulation(g, f.search, tuning, options.Seed)
	return f
}

// grow works out a level of the table, and all below it. A limit only leaves a level short.
func (f *fitter) grow(budget *work.Budget, level int) error {
	for f.grown < level {
		f.grown++
		err := f.table.addLevel(budget)
		if limit, ok := errors.AsType[*game.LimitError](err); ok && limit.Flag != "" {
			f.limit = limit
		}
		if err = cmp.Or(unlessLimit(err), budget.Err()); err != nil {
			return err
		}
	}
	return nil
}

func (f *fitter) count(level int) (count int) {
	for range f.table.level(level) {
		count++
	}
	return count
}

// fit proposes laws for a level of the table, and returns the first that passes its checks, if one does.
func (f *fitter) fit(budget *work.Budget, level, effort int) (*finding, error) {
	if f.grundy && f.has(min(f.grown, level), lacksGrundy) {
		return nil, nil
	}
	if err := f.grow(budget, level); err != nil || f.grundy && f.has(level, lacksGrundy) {
		return nil, err
	}
	fit := fmt.Sprint(f.count(level), effort, f.whole != nil, len(f.features))
	if slices.Contains(f.fits, fit) {
		return nil, nil // the table has stopped growing, and the same search would end the same way
	}
	f.fits = append(f.fits, fit)
	for range max(1, maxRefits-effort) {
		known := len(f.counterexamples)
		candidates := f.candidates(budget, level, effort)
		for i, candidate := range candidates[:min(len(candidates), maxCandidates)] {
			if found, err := f.try(budget, candidate, level); found != nil || err != nil {
				return f.preferProved(budget, level, found, candidates[i+1:]), err
			}
		}
		if len(f.counterexamples) == known {
			break
		}
	}
	return f.followRanges(budget, level)
}

// try checks a candidate, and then whatever can be made of its failure far out.
func (f *fitter) try(budget *work.Budget, candidate *finding, level int) (*finding, error) {
	for _, earlier := range f.rejected {
		settled := len(earlier.report.Refuted) > 0 || earlier.level == level // a larger table may lift a doubt
		if settled && earlier.Equal(candidate.Formula) && law.Equal(earlier.draw, candidate.draw) {
			return nil, nil
		}
	}
	if found, err := f.firstToPass(budget, level, candidate); found != nil || err != nil {
		return found, err
	}
	return f.startOver(budget, candidate, level)
}

// candidates returns the laws that fit a level. Where there are draws, those or the wins, whichever have a formula,
// are told apart first, and then the losses from what is left.
func (f *fitter) candidates(budget *work.Budget, level, effort int) (found []*finding) {
	if f.grundy || !f.has(level, isDraw) {
		for _, formula := range f.propose(budget, level, effort, f.target()) {
			found = append(found, &finding{Formula: formula, grundy: f.grundy})
		}
		return found
	}
	for _, first := range []game.Value{game.Draw, game.Win} {
		apart := f.propose(budget, level, effort, is(first))
		if len(apart) == 0 {
			continue
		}
		apart[0].Steps = nil // beside those of the losses, they would seem to contradict them
		for _, formula := range f.propose(budget, level, effort, losesUnless(first)) {
			candidate := &finding{Formula: formula}
			if len(formula.Steps) > 0 {
				said := story.Say("one kind of outcome has a formula of its own; what follows tells the other two apart")
				candidate.Steps = slices.Insert(slices.Clone(formula.Steps), 0, story.Tell(story.Say("Cases"), said))
			}
			candidate.draw = candidate.Include(apart[0], nil)
			if first == game.Win {
				rest := law.Negate(candidate.draw)
				candidate.Body, candidate.draw = rest, law.Apply(law.And, rest, law.Negate(candidate.Body))
			}
			found = append(found, candidate)
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}

func (f *fitter) propose(budget *work.Budget, level, effort int, t target) []find.Formula {
	src := f.source(level, t)
	return find.Propose(budget.Share(fitUnits[effort]+unitsPerValue*int64(src.Len())), src, effort)
}

// source returns a level of the table and the counterexamples, for the finders.
func (f *fitter) source(level int, t target) *find.Source {
	src := f.table.source(level, t)
	src.Hints, src.Features = f.spec.Constants, f.features
	for _, c := range f.counterexamples {
		if number := t.of(c.value); number != find.Missing {
			src.Add(find.Sample{Position: c.Position, Value: number})
		}
	}
	return src
}

// has reports whether a level, if it is not negative, or a counterexample holds a value of some kind.
func (f *fitter) has(level int, kind func(game.Value) bool) bool {
	if level < 0 {
		return false
	}
	for _, value := range f.table.level(level) {
		if kind(value) {
			return true
		}
	}
	return slices.ContainsFunc(f.counterexamples, func(c valued) bool { return kind(c.value) })
}

func lacksGrundy(value game.Value) bool { return !value.IsGrundy() }
func isDraw(value game.Value) bool      { return value == game.Draw }
func isSudden(value game.Value) bool    { return value == game.SuddenWin || value == game.SuddenLose }

// A target is what a formula is to say of each value: a number, or else a truth. It may be find.Missing.
type target struct {
	truth bool
	of    func(game.Value) int64
}

// target returns what the main formula of this fitter's laws says.
func (f *fitter) target() target {
	if f.grundy {
		return grundyNumber
	}
	return losesUnless(game.Draw)
}

var grundyNumber = target{of: func(value game.Value) int64 {
	if !value.IsGrundy() {
		return find.Missing
	}
	return int64(value)
}}

// condition returns the target that says where one test holds, among the values that pass another.
func condition(holds, among func(game.Value) bool) target {
	return target{truth: true, of: func(value game.Value) int64 {
		switch {
		case among != nil && !among(value):
			return find.Missing
		case holds(value):
			return 1
		}
		return 0
	}}
}

func loses(value game.Value) bool { return value.Outcome() == game.Lose }

func is(outcome game.Value) target {
	return condition(func(value game.Value) bool { return value.Outcome() == outcome }, nil)
}

func losesUnless(outcome game.Value) target {
	return condition(loses, func(value game.Value) bool { return value.Outcome() != outcome })
}
