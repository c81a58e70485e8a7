package solve

import (
	"slices"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/bounds"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// leastUnseenParts is how many values a formula must predict, where it also speaks for parts beyond the table.
const leastUnseenParts = 12

// firstToPass checks some laws that were fitted to a level, and returns the first that verify gives a grade.
// It keeps the others, and their counterexamples.
func (f *fitter) firstToPass(budget *work.Budget, level int, candidates ...*finding) (*finding, error) {
	if err := f.grow(budget, level); err != nil {
		return nil, err
	}
	for _, candidate := range candidates {
		if err := budget.Err(); err != nil {
			return nil, err
		}
		if !emit.Fits(candidate.law(f.spec.Shape)) {
			continue
		}
		if err := f.check(budget, candidate, level); err != nil {
			return nil, err
		}
		if candidate.report.Grade != verify.None {
			candidate.told = append(f.tabulated(level, candidate.Period), candidate.Steps...)
			return candidate, nil
		}
		candidate.level, f.rejected = level, append(f.rejected, candidate)
		for _, c := range candidate.report.Refuted {
			if c.Exact {
				f.counterexamples = append(f.counterexamples, valued{c.Position, c.Value})
			}
		}
	}
	return nil, nil
}

// check fills in the report of a candidate. It may overdraw the budget, since a check that is cut short is wasted.
func (f *fitter) check(payer *work.Budget, candidate *finding, level int) (err error) {
	budget := work.New(payer.Context(), work.Unlimited)
	defer func() { payer.Spend(budget.Spent()) }()
	candidate.states = f.states
	claim := f.claim(candidate, level)
	claim.FitStates = func() *law.Law {
		candidate.states = f.lawOfStates(budget, min(level, 1))
		return candidate.states
	}
	_, claim.Dense = f.table.(*line)
	_, claim.Coins = f.table.(*coins)
	// Without the rules' own word at large positions, a line has to speak for them, so it is grown once more.
	for unseen := level + 1; unseen <= level+2; unseen++ {
		claim.Table, claim.Whole = f.whole, f.whole != nil
		if !claim.Whole {
			if err := f.grow(budget, unseen); err != nil {
				return err
			}
			claim.Table, claim.Cyclic = within(f.spec.Shape, f.table.level(unseen)), f.table.sawCycle()
		}
		if f.judge != nil && !(claim.Coins && claim.Whole) {
			candidate.report, err = f.checkPart(budget, candidate, claim)
			return err
		}
		candidate.report, err = f.checker.Check(budget, claim)
		if err != nil || candidate.report.Grade != verify.Checked || candidate.report.Local || !claim.Dense {
			break
		}
	}
	if err == nil {
		claim.Law.States = candidate.states
		candidate.report = f.checker.Prove(budget, claim.Law, candidate.report)
	}
	if candidate.report.StatesRefuted {
		f.states = nil
	}
	if candidate.report.StatesRefuted || !candidate.report.Local {
		candidate.states = nil
	}
	return err
}

func (f *fitter) claim(candidate *finding, level int) verify.Claim {
	seen := f.source(level, is(game.Lose))
	claim := verify.Claim{Law: candidate.law(f.spec.Shape), Match: candidate.match, Fitted: func(p game.Position) bool {
		_, known := seen.At(p)
		return known
	}}
	// The checker's Grundy values have 64 bits, so a law of boards whose values may have more is checked by who wins.
	if candidate.grundy && f.spec.Shape.IsBoard() {
		if spans := bounds.Analyse(claim.Law); spans.Span(spans.Law.Value).Bits() >= 64 {
			claim.Law.Lose, claim.Law.Value = claim.Law.Losing(), nil
		}
	}
	return claim
}

// checkPart holds the law of a board's parts against their table, and then has it judged as a law of whole boards.
// A far part takes a large board to hold it, so the rules are better asked about boards of many parts.
func (f *fitter) checkPart(budget *work.Budget, candidate *finding, claim verify.Claim) (verify.Report, error) {
	const enoughMisfits = 12
	evaluator, err := law.Compile(claim.Law)
	if err != nil {
		return verify.Report{}, err
	}
	var fitted, unseen []game.Position
	misfits := verify.Report{Grade: verify.None}
	for p, actual := range claim.Table {
		p.Items = slices.Clone(p.Items)
		switch value, ok := evaluator.Value(p); {
		case len(misfits.Refuted) == enoughMisfits:
		case !ok || game.Value(value) != actual:
			misfits.Refuted = append(misfits.Refuted, verify.Counterexample{Position: p, Value: actual, Exact: true})
		case claim.Fitted(p):
			fitted = append(fitted, p)
		default:
			unseen = append(unseen, p)
		}
	}
	if misfits.Refuted != nil || !claim.Whole && len(unseen) < leastUnseenParts {
		return misfits, nil
	}
	report, err := f.judge(budget, candidate, fitted, unseen)
	for i := range report.Refuted {
		report.Refuted[i].Exact = false // they are boards, and no parts
	}
	return report, err
}

// checkCoins grades the law of a game of flips by its values for single coins.
func (s *search) checkCoins(budget *work.Budget, l *law.Law, fitted, unseen []game.Position) (verify.Report, error) {
	cellsAt := func(parts []game.Position) (cells []game.Cell) {
		for _, p := range parts {
			cells = append(cells, game.CellAt(p.Items))
		}
		return cells
	}
	claim := verify.CoinClaim{Law: l, Fitted: cellsAt(fitted), Unseen: cellsAt(unseen)}
	return verify.CheckCoins(budget, s.flipper(), claim, s.options.Seed)
}
