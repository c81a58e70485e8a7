package solve

import (
	"context"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

// byEveryBoard tries the finders that need every board of a size: weights of cells, and machines that read a row.
func (b *boardSearch) byEveryBoard(ctx context.Context, grundy bool) (*finding, error) {
	if err := b.grow(ctx, 1); err != nil || len(b.tables) == 0 {
		return nil, err
	}
	var candidates []*finding
	largest := b.tables[len(b.tables)-1]
	if !grundy {
		outcome := func(p game.Position) game.Value { return largest.At(p).Outcome() }
		for _, formula := range find.Weights(work.New(ctx, work.Unlimited), b.spec.Shape, largest.rows, largest.cols, outcome) {
			candidates = append(candidates, &finding{Formula: formula})
		}
	}
	if b.spec.Shape.Kind == game.Row {
		candidates = append(candidates, b.machines(largest.cols, grundy)...)
	}
	for _, f := range candidates {
		if passed, err := b.try(ctx, f); passed {
			return f, nil
		} else if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (b *boardSearch) machines(length int, grundy bool) (found []*finding) {
	for _, m := range find.RowMachines(length, func(p game.Position) int64 {
		value := b.tabled(p)
		if grundy || value == game.Unknown {
			return grundyNumber(value)
		}
		return int64(value.Outcome())
	}) {
		f := &finding{Formula: m.Formula, grundy: grundy}
		if f.Body = m.Value(); !grundy {
			f.Body, f.draw = m.EndsIn(int64(game.Lose)), m.EndsIn(int64(game.Draw))
		}
		found = append(found, f)
	}
	return found
}
