package verify

import (
	"iter"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/cover"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

// A Claim is a law that is put up for checking. If it has a Value, that is checked as the
// Grundy value; otherwise its outcomes are.
type Claim struct {
	Law    *law.Law
	Fitted func(game.Position) bool // whether the finder saw a position, which then counts for nothing

	// Table holds exact values. Whole says that it covers every position within the limits.
	Table iter.Seq2[game.Position, game.Value]
	Whole bool

	Dense  bool // the table is of one number, and reaches further than a search could
	Coins  bool // the table is of the single coins of a game of flips
	Cyclic bool // play was seen to return to a state

	// FitStates, unless it is nil, gives the law its States. That is costly, so it waits until the table agrees.
	FitStates func() *law.Law

	Match *Match // where the law is that of an octal game which this one plays like
}

// A Counterexample is a position at which a law fails.
type Counterexample struct {
	game.Position
	// Value is the true value if Exact. Otherwise it is what the law's own values for the successors imply,
	// or Unknown, and the fault may lie with one of those.
	Value game.Value
	Exact bool
}

// A Report is the verdict on a claim. With no grade and no counterexample, the law is withheld.
type Report struct {
	Grade    Grade
	Evidence []story.Phrase // what held; or, for a law that is withheld, what is lacking
	Refuted  []Counterexample
	Local    bool // the rules themselves confirmed the law, at positions beyond any search

	StatesRefuted bool // the law's States broke the rules, so it was checked without them
}

// A Checker checks laws for one game. It remembers the positions that broke earlier ones. It serves one goroutine.
type Checker struct {
	game     game.Game
	valid    game.Game // a fork, since validity is asked in the middle of a list of moves
	search   *table.Search
	seed     uint64
	suspects []game.Position
	doubted  []game.Position // where the first move broke a law of states, so that only search can vouch for any law
	spared   int64           // the units spent on proofs of laws that were not checked

	watched  game.Game // the game with probes in its rules, once a law has come far enough to need it
	recorder *cover.Recorder
}

// NewChecker returns a checker that values positions exactly with search, which must play a fork of g.
func NewChecker(g game.Game, search *table.Search, seed uint64) *Checker {
	return &Checker{game: g.Fork(), valid: g.Fork(), search: search, seed: seed}
}

// stages are the tests of a law, with those first that refute most laws at the least cost.
var stages = []func(*trial){
	(*trial).checkTable,
	(*trial).takeStates,
	(*trial).calibrate,
	(*trial).checkSuspects,
	(*trial).mix,
	(*trial).climb,
	(*trial).playOut,
	(*trial).addLosses,
	(*trial).pursueWins,
	(*trial).checkBySearch,
	(*trial).coverRules,
	(*trial).sweep,
}

// Check holds a claim against the table, against exact search, and against the rules at large positions.
// Each stage has its own allowance, and a law that passes them all takes up to a few seconds' worth of units.
// A budget never shortens a check: if it runs out, or on a mistake in the rules, there is an error and no verdict.
func (c *Checker) Check(b *work.Budget, claim Claim) (Report, error) {
	t, err := c.run(b, claim)
	if err != nil {
		return Report{}, err
	}
	return t.report()
}

// run takes a claim through the stages, until one refutes it.
func (c *Checker) run(b *work.Budget, claim Claim) (*trial, error) {
	c.seed++ // so that a law which was bent around one sample meets another
	t, err := c.newTrial(b, claim)
	if err != nil {
		return nil, err
	}
	for i, stage := range stages {
		if !t.over() && (i == 0 || !claim.Whole) {
			stage(t)
		}
	}
	t.pay()
	if t.states != nil && t.states.refuted {
		c.doubted = append(c.doubted, t.states.broken...)
		alone := *claim.Law
		alone.States, claim.Law, claim.FitStates = nil, &alone, nil
		if t, err = c.run(b, claim); err != nil {
			return nil, err
		}
		t.statesRefuted = true
	}
	return t, t.err
}
