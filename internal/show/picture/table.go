package picture

import (
	"fmt"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table"
)

// Suits says why a shape has no picture, if it has none.
func Suits(shape game.Shape) error {
	if len(shape.Names) > 2 {
		return fmt.Errorf("a picture shows one or two numbers, and this game has %d: make the others params",
			len(shape.Names))
	}
	return nil
}

// Of returns the picture of a table whose shape Suits. Of piles, it shows the positions that have two.
func Of(spec *game.Spec, t *table.Table) Picture {
	shape, size := spec.Shape, t.Size()
	if shape.IsBoard() {
		return ofBoards(spec.Name, t)
	}
	var axes []Axis
	for i, name := range shape.Names {
		axes = append(axes, Axis{name, shape.Min[i], size[i]})
	}
	if shape.Kind == game.Piles {
		axes = []Axis{{"p[0]", shape.Min[0], size[1]}, {"p[1]", shape.Min[0], size[1]}}[:min(2, size[0])]
	}
	if len(axes) == 1 {
		return Plot(spec.Name, axes[0], func(n int64) game.Value { return t.At(game.At(n)) })
	}
	pair := game.At(0, 0)
	return HeatMap(spec.Name, axes[0], axes[1], func(row, col int64) game.Value {
		pair.Items[0], pair.Items[1] = row, col
		return t.At(pair)
	})
}

// ofBoards shows the classes of cells. Where no two cells share one, it shows the value of a single T on each.
func ofBoards(title string, t *table.Table) Picture {
	classes, _ := t.Classes()
	size := t.Size()
	cols := size[len(size)-1]
	if len(t.Simple()) > 0 {
		return Board(title, int(cols), classes)
	}
	rows := int64(len(classes)) / cols
	return HeatMap(title, Axis{"r", 0, rows - 1}, Axis{"c", 0, cols - 1}, func(row, col int64) game.Value {
		single := game.Position{Items: make([]int64, len(classes)), Cols: int(cols)}
		single.Items[row*cols+col] = 1
		return t.At(single)
	})
}
