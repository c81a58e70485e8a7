package verify

import (
	"context"
	"errors"
	"iter"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
)

// maxMisfits is how many exact counterexamples one check hands back: enough to steer the next fit.
const maxMisfits = 12

// A Claim is a law that is put up for checking. If it has a Value, that is checked as the
// Grundy value; otherwise its outcomes are.
type Claim struct {
	Law    *law.Law
	Fitted func(game.Position) bool // whether the finder saw a position, which then counts for nothing

	// Table holds exact values. Whole says that it covers every position within the limits.
	Table iter.Seq2[game.Position, game.Value]
	Whole bool

	Dense  bool // the table is of one number, and reaches further than a search could
	Cyclic bool // play was seen to return to a state
}

// A Counterexample is a position at which a law fails.
type Counterexample struct {
	game.Position
	// Value is the true value if Exact. Otherwise it is what the law's own values for the successors imply,
	// or Unknown, and the fault may lie with one of those.
	Value game.Value
	Exact bool
}

// A Report is the verdict on a claim.
type Report struct {
	Grade    Grade
	Evidence []story.Phrase // what held; or, for a law that was neither refuted nor accepted, what is lacking
	Refuted  []Counterexample
	Local    bool // the rules themselves confirmed the law, at positions beyond any search
}

// A Checker checks laws for one game. It remembers the positions that broke earlier ones. It serves one goroutine.
type Checker struct {
	game     game.Game
	search   *table.Search
	seed     uint64
	suspects []game.Position
	stalls   stalls
}

// NewChecker returns a checker that values positions exactly with search, which must play a fork of g.
func NewChecker(g game.Game, search *table.Search, seed uint64) *Checker {
	return &Checker{game: g.Fork(), search: search, seed: seed}
}

// Check holds a claim against the table, against exact search, and against the rules at large positions.
// It fails only on a mistake in the rules, or when ctx ends.
func (c *Checker) Check(ctx context.Context, claim Claim) (Report, error) {
	t, err := c.newTrial(claim)
	if err != nil {
		return Report{}, err
	}
	c.seed++ // so that a law which was bent around one sample meets another
	stages := []func(context.Context) error{
		t.checkTable, t.calibrate, t.checkSuspects, t.checkCounts, t.climb, t.checkRareConditions, t.checkEndgames,
		t.checkMixtures, t.checkRunMixtures, t.checkBySearch, t.sweep,
	}
	if claim.Whole {
		stages = stages[:1]
	}
	for _, stage := range stages {
		if err := errors.Join(stage(ctx), ctx.Err()); err != nil {
			return Report{}, err
		}
		if len(t.refuted) > 0 {
			c.suspects = append(c.suspects, t.refuted[0].Position)
			return Report{Grade: None, Refuted: t.refuted}, nil
		}
	}
	if claim.Whole {
		said := story.Say("the table covers all %s positions within the limits", t.tabulated)
		return Report{Grade: Proved, Evidence: []story.Phrase{said}}, nil
	}
	return t.verdict(ctx)
}

// A trial is the checking of one claim.
type trial struct {
	*Checker
	Claim
	spec     *game.Spec
	law      *law.Evaluator
	valid    game.Game // a fork, since validity is asked in the middle of a list of moves
	branches *branches
	outside  extension

	tabulated    int
	exact, local tally               // the unseen positions on which the law held
	grundyValues map[game.Value]bool // the first few among those
	drawn        map[string]bool     // so that no position counts twice
	frontier     int64               // the size up to which exact search settled nearly all that it was given
	refuted      []Counterexample
	seen         []bool // scratch space for a mex
}

func (c *Checker) newTrial(claim Claim) (*trial, error) {
	evaluator, err := law.Compile(claim.Law)
	if err != nil {
		return nil, err
	}
	t := &trial{Checker: c, Claim: claim, spec: c.game.Spec(), law: evaluator, valid: c.game.Fork(), outside: asItStands}
	t.drawn, t.grundyValues = map[string]bool{}, map[game.Value]bool{}
	t.branches, err = newBranches(claim.Law)
	return t, err
}

func (t *trial) wantsGrundy() bool { return t.Law.Value != nil }

// claimed returns the law's value for p, or Unknown where it has none.
func (t *trial) claimed(p game.Position) game.Value {
	if !t.wantsGrundy() {
		return t.law.Outcome(p)
	}
	if value, ok := t.law.Value(p); ok && value >= 0 {
		return game.Value(value)
	}
	return game.Unknown
}

func (t *trial) agrees(claimed, actual game.Value) bool {
	if !t.wantsGrundy() {
		actual = actual.Outcome()
	}
	return claimed == actual
}

// compare holds the law against an exact value.
func (t *trial) compare(p game.Position, actual game.Value) {
	if !t.agrees(t.claimed(p), actual) {
		t.refuted = append(t.refuted, Counterexample{clone(p), actual, true})
	} else if !t.Whole && !t.Fitted(p) {
		t.confirm(&t.exact, p, actual)
	}
}

func (t *trial) confirm(kind *tally, p game.Position, value game.Value) {
	kind.add(t.spec.Shape, p, value)
	t.branches.confirm(p)
	if t.wantsGrundy() && len(t.grundyValues) < leastGrundyValues {
		t.grundyValues[value] = true
	}
}

func (t *trial) checkTable(ctx context.Context) error {
	for p, value := range t.Table {
		t.compare(p, value)
		if t.tabulated++; len(t.refuted) == maxMisfits || t.tabulated%4096 == 0 && ctx.Err() != nil {
			break
		}
	}
	return nil
}

func clone(p game.Position) game.Position {
	p.Items = append([]int64{}, p.Items...)
	return p
}

// unlessLimit drops an error that only says that one position was too much work.
func unlessLimit(err error) error {
	var limit *game.LimitError
	if errors.As(err, &limit) || errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}
