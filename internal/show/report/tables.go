package report

import (
	"context"
	"time"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/picture"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

// Each of the page's tables, and its graph of play, may take this long. A game too slow for that does without.
const partTime = 3 * time.Second

// tableToDraw returns a table that is large enough to show a pattern, and small enough to label, or nil.
func tableToDraw(ctx context.Context, g game.Game) *table.Table {
	shape := g.Spec().Shape
	if picture.Suits(shape) != nil {
		return nil
	}
	switch {
	case shape.Kind == game.Grid:
		return largestTable(ctx, g, sides(shape, 2, 3), sides(shape, 3, 4), sides(shape, 4, 4))
	case shape.Kind == game.Row:
		return largestTable(ctx, g, sides(shape, 8), sides(shape, 16))
	case len(shape.Names) == 1:
		return largestTable(ctx, g, past(shape, 20), past(shape, 160))
	}
	return largestTable(ctx, g, past(shape, 6), past(shape, 19))
}

// tableToPlay returns a table of positions that a person could think through, or nil.
func tableToPlay(ctx context.Context, g game.Game) *table.Table {
	shape := g.Spec().Shape
	switch {
	case shape.Kind == game.Grid:
		return largestTable(ctx, g, sides(shape, 2, 3))
	case shape.Kind == game.Row:
		return largestTable(ctx, g, sides(shape, 7))
	case shape.Kind == game.Piles:
		return largestTable(ctx, g, table.Size{int64(min(3, shape.Count)), past(shape, 5)[1]})
	}
	const spread = 20
	return largestTable(ctx, g, past(shape, max(2, spread/int64(len(shape.Names)))))
}

// sides returns a size of board, cut to the limits.
func sides(shape game.Shape, size ...int64) table.Size {
	for i := range size {
		size[i] = min(size[i], shape.Max[0])
	}
	return size
}

// past returns the size that goes so far past the least of each number, or of two piles, within the limits.
func past(shape game.Shape, far int64) table.Size {
	var size table.Size
	if shape.Kind == game.Piles {
		size = table.Size{int64(min(2, shape.Count))}
	}
	for i, low := range shape.Min {
		size = append(size, min(low+far, shape.Max[i]))
	}
	return size
}

// largestTable returns the table of the last size that there was time for.
func largestTable(ctx context.Context, g game.Game, sizes ...table.Size) (largest *table.Table) {
	ctx, cancel := work.WithTimeout(ctx, partTime)
	defer cancel()
	for _, size := range sizes {
		t, err := table.Fill(ctx, g, size, table.Options{})
		if err != nil {
			break
		}
		largest = t
	}
	return largest
}
