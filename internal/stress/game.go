package stress

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

// unitsPerMove is what a search is charged for each move that it visits, with the rules that made it.
const unitsPerMove = 20

// GameSource returns the cases of a game, as a judge with that wording gives them. The law may be nil.
func GameSource(
	ctx context.Context, g game.Game, wording game.Judge, l *law.Law, seed uint64, limits table.Options,
) (*Source, error) {
	limits.OutcomesOnly = true
	search, options := table.NewSearch(g, limits), Options{Seed: seed}
	rules := judge.Pose(g, wording, func(b *work.Budget, p game.Position) (game.Value, error) {
		before := search.Work()
		v, err := search.ValueWithin(b.Context(), p, max(b.Left()/unitsPerMove, 1))
		_ = b.Spend(unitsPerMove * (search.Work() - before)) // an answer is good even with the last unit
		return v, err
	})
	if l != nil {
		evaluator, err := law.Compile(l)
		if err != nil {
			return nil, err
		}
		options.Law = judge.Pose(g, wording, func(b *work.Budget, p game.Position) (game.Value, error) {
			return evaluator.Outcome(p), b.Err()
		})
	}
	s, err := NewSource(ctx, rules, options)
	aimer, shape := aim.New(g.Spec(), l, seed), g.Spec().Shape
	random := rand.New(rand.NewPCG(seed, 2))
	s.squeeze, s.aim = byLetters, func(size inputs.Size) []problem.Value {
		p := aimer.Next(boundOf(shape, size))
		if shape.Kind == game.Piles && !shape.Ordered { // a solution must not count on their being sorted
			p = game.At(slices.Clone(p.Items)...)
			random.Shuffle(len(p.Items), func(i, j int) { p.Items[i], p.Items[j] = p.Items[j], p.Items[i] })
		}
		return rules.Values(p)
	}
	return s, err
}

func boundOf(shape game.Shape, size inputs.Size) aim.Bound {
	switch {
	case size.Length == inputs.Limit:
		return aim.Bound{}
	case shape.IsBoard():
		return aim.Bound{Item: size.Length}
	}
	return aim.Bound{Item: size.Magnitude, Count: int(size.Length)}
}

// byLetters squeezes the output of a game, whose words need nothing between them.
func byLetters(output string) string { return strings.ReplaceAll(byWords(output), " ", "") }
