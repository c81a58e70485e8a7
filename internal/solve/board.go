package solve

import (
	"context"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/bounds"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/verify"
)

// A boardSearch looks for the law of a game on a row or a grid. It tabulates the small boards (board_tables.go), and
// then tries, in order:
//
//	a very short formula over the traits of a board (board_traits.go)
//	an XOR over parts (board_parts.go, board_formulas.go): by a theorem in a game of flips (board_flips.go),
//	    and otherwise under each view that the small boards agree with (board_views.go, board_valuer.go)
//	an XOR over rows or columns (board_games.go)
//	any formula over traits; weights or a machine (board_exhaustive.go); or a table of everything
type boardSearch struct {
	game    game.Game
	spec    *game.Spec
	options Options

	search, outcomes *table.Search // of Grundy values, and of outcomes alone
	checkers         map[bool]*verify.Checker

	tables                        []boardTable
	sampled                       map[string]bool // the boards beyond them that a fit has seen
	sawSplit, sawCycle, sawSudden bool

	traits   *traitFit  // over the usual traits, once there is one
	parts    *partTable // of the last view that was followed
	rejected []*finding
}

func newBoardSearch(g game.Game, options Options) *boardSearch {
	b := &boardSearch{game: g.Fork(), spec: g.Spec(), options: options, sampled: map[string]bool{}}
	b.search = table.NewSearch(g.Fork(), options.tuning(4, false))
	b.outcomes = table.NewSearch(g.Fork(), options.tuning(4, true))
	b.checkers = map[bool]*verify.Checker{
		true: verify.NewChecker(g, b.search, options.Seed), false: verify.NewChecker(g, b.outcomes, options.Seed),
	}
	return b
}

// solveBoard is Solve for a game on a row or a grid.
func solveBoard(ctx context.Context, g game.Game, options Options) (*Result, error) {
	b := newBoardSearch(g, options)
	f, err := b.run(ctx, false)
	switch {
	case err != nil:
		return nil, err
	case f == nil:
		return b.failure(), nil
	}
	l, steps := f.law(b.spec.Shape).Simplified(), append(b.smallSteps(), f.told...)
	return &Result{Law: l, Grade: f.report.Grade, Evidence: f.report.Evidence, Steps: steps}, nil
}

// run returns a law that has passed its checks, or nil if there is none in time.
func (b *boardSearch) run(ctx context.Context, needGrundy bool) (*finding, error) {
	if err := b.grow(ctx, 0); err != nil {
		return nil, err
	}
	if b.flipper() == nil {
		if f, err := b.byGlance(ctx, needGrundy); f != nil || err != nil {
			return f, unlessLimit(err)
		}
	}
	if !b.spec.Misere && !b.sawCycle {
		if l, err := b.byParts(ctx, needGrundy); l != nil {
			return l.finding, nil
		} else if err != nil || b.flipper() != nil {
			return nil, unlessLimit(err)
		}
		if b.spec.Shape.Kind == game.Grid {
			if f, err := b.byLines(ctx); f != nil || err != nil {
				return f, unlessLimit(err)
			}
		}
	}
	f, err := b.byTraits(ctx, needGrundy)
	return f, unlessLimit(err)
}

// flipper returns the game if the coin-turning theorem holds for it, and otherwise nil.
func (b *boardSearch) flipper() game.Flipper {
	if g, ok := b.game.(game.Flipper); ok && !b.spec.Misere && !b.spec.HasStart {
		return g
	}
	return nil
}

func (b *boardSearch) byParts(ctx context.Context, needGrundy bool) (*partsLaw, error) {
	if g := b.flipper(); g != nil {
		return b.byFlips(ctx, g)
	}
	return b.byViews(ctx, needGrundy)
}

// check fills in the report of a law.
func (b *boardSearch) check(ctx context.Context, f *finding) (err error) {
	claim := verify.Claim{
		Law: f.law(b.spec.Shape), Fitted: b.fitted, Table: b.values(), Whole: b.whole(), Cyclic: b.sawCycle,
	}
	// The checker's Grundy values have 64 bits, so a law whose values may have more is checked by who wins.
	grundy := f.grundy && !passes64Bits(claim.Law)
	if !grundy {
		claim.Law.Lose, claim.Law.Value = claim.Law.Losing(), nil
	}
	f.report, err = b.checkers[grundy].Check(ctx, claim)
	f.doubt(b.spec)
	return err
}

func passes64Bits(l *law.Law) bool {
	spans := bounds.Analyse(l)
	return spans.Span(spans.Law.Value).Bits() >= 64
}

// passed reports whether a law's report is good, and files it: with the steps that led to it, or as a near miss.
func (b *boardSearch) passed(f *finding, steps []story.Step) bool {
	if f.report.Grade == verify.None {
		b.rejected = append(b.rejected, f)
		return false
	}
	f.told = append(steps, f.Steps...)
	return true
}

// try checks a law that has not been refuted before.
func (b *boardSearch) try(ctx context.Context, f *finding) (passed bool, err error) {
	if slices.ContainsFunc(b.rejected, func(earlier *finding) bool { return sameLaw(earlier, f) }) {
		return false, nil
	}
	if err := b.check(ctx, f); err != nil {
		return false, err
	}
	return b.passed(f, nil), nil
}
