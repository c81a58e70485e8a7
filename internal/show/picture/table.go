package picture

import (
	"fmt"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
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
func (l Layout) Of(spec *game.Spec, t *table.Table) Picture {
	shape, size := spec.Shape, t.Size()
	if shape.IsBoard() {
		return l.ofBoards(spec.Name, t)
	}
	var axes []Axis
	for i, name := range shape.Names {
		axes = append(axes, Axis{name, shape.Min[i], size[i]})
	}
	if shape.Kind == game.Piles {
		axes = []Axis{{"p[0]", shape.Min[0], size[1]}, {"p[1]", shape.Min[0], size[1]}}[:min(2, size[0])]
	}
	if len(axes) == 1 {
		return l.Plot(spec.Name, axes[0], func(n int64) game.Value { return t.At(game.At(n)) })
	}
	pair := game.At(0, 0)
	return l.HeatMap(spec.Name, axes[0], axes[1], func(row, col int64) game.Value {
		pair.Items[0], pair.Items[1] = row, col
		return t.At(pair)
	})
}

// ofBoards shows the classes of cells. Where no two cells share one, it shows the value of a single T on each.
func (l Layout) ofBoards(title string, t *table.Table) Picture {
	classes, _ := t.Classes()
	size := t.Size()
	cols := size[len(size)-1]
	if len(t.Simple()) > 0 {
		return l.Board(title, int(cols), classes)
	}
	rows := int64(len(classes)) / cols
	return l.HeatMap(title, Axis{"r", 0, rows - 1}, Axis{"c", 0, cols - 1}, func(row, col int64) game.Value {
		single := game.Position{Items: make([]int64, len(classes)), Cols: int(cols)}
		single.Items[row*cols+col] = 1
		return t.At(single)
	})
}

// Caption says what the picture of a table shows, where its axes do not.
func Caption(spec *game.Spec, t *table.Table) []story.Phrase {
	switch {
	case spec.Shape.Kind == game.Piles && t.Size()[0] > 1:
		return []story.Phrase{story.Say("These are the positions of two piles.")}
	case !spec.Shape.IsBoard():
		return nil
	case len(t.Simple()) == 0:
		return []story.Phrase{story.Say("Each cell shows the value of the board whose only %s is there.", tails(spec))}
	}
	return []story.Phrase{story.Say("Two cells share a class if the board whose only two %s are there loses.", tails(spec))}
}

// Warning returns what must be said beside the picture of a table, if that shows classes which do not decide the game.
func Warning(spec *game.Spec, t *table.Table) (_ story.Phrase, needed bool) {
	if !spec.Shape.IsBoard() || len(t.Simple()) == 0 {
		return story.Phrase{}, false
	}
	_, complete := t.Classes()
	return ClassesWarning(spec), !complete
}

// ClassesWarning goes with classes that are not the whole law.
func ClassesWarning(spec *game.Spec) story.Phrase {
	return story.Say("the classes do not tell all: the losing boards are not just those with an even count of %s in each",
		tails(spec))
}

func tails(spec *game.Spec) string { return string([]rune(spec.Judge.Letters)[1]) }
