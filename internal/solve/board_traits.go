package solve

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// tinyCells is the size up to which every board is among the samples, since exceptions live there.
	tinyCells = 7
	// samplesPerOutcome is how many of the other tabulated boards are, for each of win, lose and draw.
	samplesPerOutcome = 1000

	// The tables hold few proportions, so some larger boards are searched too.
	scatteredBoards, scatteredCells = 1500, 42
	scatterWork, workPerScattered   = 4_000_000, 20_000
)

// A traitFit fits formulas over the traits of boards to a sample of them, which grows by the boards that they miss.
type traitFit struct {
	*boardSearch
	traits  *find.TraitTable
	samples []game.Value
}

// newTraitFit returns a fit over the usual traits, and any more that a plain game gave.
func (b *boardSearch) newTraitFit(funcs []*law.Func, more ...find.Trait) *traitFit {
	traits := find.BoardTraits(b.spec.Shape.Kind)
	if b.ignoresFace() {
		traits = find.EitherFace(traits)
	}
	traits = append(more, traits...)
	f := &traitFit{boardSearch: b, traits: find.NewTraitTable(b.spec.Shape, traits, funcs)}
	counts, random := map[game.Value]int{}, rand.New(rand.NewPCG(b.options.Seed, 2))
	for _, value := range b.values() {
		counts[value.Outcome()]++
	}
	for p, value := range b.values() {
		if len(p.Items) <= tinyCells || random.IntN(counts[value.Outcome()]) < samplesPerOutcome {
			f.add(p, value)
		}
	}
	return f
}

func (f *traitFit) add(p game.Position, value game.Value) {
	f.traits.Add(p)
	f.samples = append(f.samples, value)
	f.sampled[p.String()] = true
}

// scatter adds boards beyond the tables, of all proportions and densities.
func (f *traitFit) scatter(ctx context.Context, search *table.Search) error {
	ctx, cancel := share(ctx, tableShare/2)
	defer cancel()
	aimer, random := aim.New(f.spec, nil, ^f.options.Seed), rand.New(rand.NewPCG(f.options.Seed, 3))
	until := search.Work() + scatterWork
	for draw, found := 0, 0; draw < 8*scatteredBoards && found < scatteredBoards && search.Work() < until; draw++ {
		p := aimer.Next(aim.Bound{Item: int64(4 + draw%24), Count: scatteredCells})
		verify.Reshape(p, random)
		if valid, err := f.game.Valid(p); f.fitted(p) || !valid || err != nil {
			continue
		}
		value, err := search.ValueWithin(ctx, p, workPerScattered)
		if err != nil {
			return unlessLimit(err)
		}
		if value != game.Unknown {
			f.add(p, value)
			found++
		}
	}
	return nil
}

// propose returns formulas that fit the sample and every tabulated board, with each value changed by as.
func (f *traitFit) propose(ctx context.Context, as func(game.Value) int64, truth bool, effort int) []find.Formula {
	for range max(1, maxRefits-effort) {
		values := make([]int64, len(f.samples))
		for i, value := range f.samples {
			values[i] = as(value)
		}
		found := f.traits.Propose(work.New(ctx, work.Unlimited), values, truth, f.spec.Constants, effort)
		if len(found) == 0 {
			break
		}
		found = slices.DeleteFunc(found, func(formula find.Formula) bool { return f.addMisfits(formula, as, truth) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// addMisfits takes in some of the tabulated boards that a formula gets wrong, and reports whether there are any.
func (f *traitFit) addMisfits(formula find.Formula, as func(game.Value) int64, truth bool) bool {
	const enough = 40
	if truth {
		formula.Body = law.Apply(law.If, formula.Body, law.Int(1), law.Int(0))
	}
	evaluator, err := law.Compile(formula.Law(f.spec.Shape, false))
	if err != nil {
		return true
	}
	misfits := 0
	for p, value := range f.values() {
		if got, ok := evaluator.Value(p); as(value) != find.Missing && (!ok || got != as(value)) {
			if f.add(p, value); misfits == enough {
				break
			}
			misfits++
		}
	}
	return misfits > 0
}

// candidates returns the laws of Grundy values, or of outcomes, that fit all that is known.
func (f *traitFit) candidates(ctx context.Context, grundy bool, effort int) (found []*finding) {
	if grundy {
		for _, formula := range f.propose(ctx, grundyNumber, false, effort) {
			found = append(found, &finding{Formula: formula, grundy: true})
		}
		return found
	}
	// Draws or wins, whichever are simpler, are told apart first, and then losses from what is left.
	for _, first := range []game.Value{game.Draw, game.Win} {
		apart := f.propose(ctx, is(first), true, effort)
		if len(apart) == 0 {
			continue
		}
		losesOtherwise := func(value game.Value) int64 {
			if value.Outcome() == first {
				return find.Missing
			}
			return is(game.Lose)(value)
		}
		for _, formula := range f.propose(ctx, losesOtherwise, true, effort) {
			found = append(found, withOutcomeApart(formula, first, apart[0]))
		}
		if len(found) > 0 || !slices.Contains(f.samples, game.Draw) {
			break
		}
	}
	return found
}

// withOutcomeApart returns the law that gives a win or a draw where one formula holds, and elsewhere asks another
// whether the board is lost.
func withOutcomeApart(loses find.Formula, outcome game.Value, apart find.Formula) *finding {
	f := &finding{Formula: loses}
	if law.Equal(apart.Body, law.Bool(false)) && outcome == game.Draw {
		return f
	}
	if f.draw = f.Include(apart, nil); outcome == game.Win {
		other := law.Negate(f.draw)
		f.Body, f.draw = other, law.Apply(law.And, other, law.Negate(f.Body))
	}
	return f
}

// hunt returns the first candidate of some effort that passes its checks. Counterexamples join the sample.
func (f *traitFit) hunt(ctx context.Context, grundy bool, effort int) (*finding, error) {
	for range max(1, maxRefits-effort) {
		known := len(f.samples)
		candidates := f.candidates(ctx, grundy, effort)
		for _, candidate := range candidates[:min(len(candidates), maxCandidates)] {
			if passed, err := f.try(ctx, candidate); passed || err != nil {
				return candidate, err
			}
			for _, c := range candidate.report.Refuted {
				if c.Exact {
					f.add(c.Position, c.Value)
				}
			}
		}
		if len(f.samples) == known {
			break
		}
	}
	return nil, ctx.Err()
}

func (b *boardSearch) usualTraits() *traitFit {
	if b.traits == nil {
		b.traits = b.newTraitFit(nil)
	}
	return b.traits
}

// byGlance looks for a law so short that no XOR over parts would read as well.
func (b *boardSearch) byGlance(ctx context.Context, needGrundy bool) (*finding, error) {
	const shortest = 9 // nodes
	grundy := !b.spec.Misere && !b.sawSudden && !b.sawCycle
	// A table of parts meets a far-off constant head on, where a formula would only be sampled there.
	farOff := slices.ContainsFunc(b.spec.Constants, func(constant int64) bool { return constant > smallCells })
	if needGrundy && !grundy || farOff {
		return nil, nil
	}
	for _, f := range b.usualTraits().candidates(ctx, grundy, find.Glance) {
		if f.Cost() <= shortest {
			if passed, err := b.try(ctx, f); passed {
				return f, nil
			} else if err != nil {
				return nil, err
			}
		}
	}
	return nil, nil
}

// byTraits looks for a formula with cases over the traits of a board, and for weights of its cells.
func (b *boardSearch) byTraits(ctx context.Context, needGrundy bool) (*finding, error) {
	f := b.usualTraits()
	if b.spec.Misere || b.sawSudden {
		if more, funcs := b.plainTraits(ctx); more != nil {
			f = b.newTraitFit(funcs, more...)
		}
	}
	// Outcomes do not add, so where boards split only a law of Grundy values can be held against the rules.
	grundy := needGrundy || b.sawSplit && !b.spec.Misere && !b.sawSudden
	search := b.search
	if !grundy {
		search = b.outcomes
	}
	if err := f.scatter(ctx, search); err != nil {
		return nil, err
	}
	for effort := 0; effort <= find.MaxEffort; effort++ {
		found, err := f.hunt(ctx, grundy, effort)
		if found == nil && err == nil && grundy && !needGrundy {
			found, err = f.hunt(ctx, false, effort)
		}
		if found == nil && err == nil && effort == 0 {
			found, err = b.byEveryBoard(ctx, grundy)
		}
		if found == nil && err == nil && effort == quickRounds-1 {
			found, err = b.byWholeTable(ctx, needGrundy)
		}
		if err != nil {
			return nil, err
		} else if found != nil {
			return found, nil
		}
	}
	return nil, nil
}
