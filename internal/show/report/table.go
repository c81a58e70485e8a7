package report

import (
	"cmp"
	"context"
	"html/template"
	"strings"
	"time"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/picture"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// tableTime is how long the table to draw may take. A game too slow for that does without.
	tableTime = 3 * time.Second
	// pilesMemory stops the table of two piles from growing where those break up into ever more states.
	pilesMemory = 1 << 20
)

// drawTable returns the picture of a game, or says why it has none.
func drawTable(ctx context.Context, g game.Game, locale story.Locale) (*tableView, error) {
	spec := g.Spec()
	if err := picture.Suits(spec.Shape); err != nil {
		return &tableView{Caption: []story.Phrase{story.Say("A game of three numbers or more has no picture.")}}, nil
	}
	t := tableToDraw(ctx, g)
	if t == nil {
		return &tableView{Caption: []story.Phrase{story.Say("Even a small table takes too long, so there is no picture.")}}, nil
	}
	var wide, narrow strings.Builder
	err := cmp.Or(picture.Wide.Of(spec, t).WriteSVG(&wide, locale), picture.Narrow.Of(spec, t).WriteSVG(&narrow, locale))
	view := &tableView{
		Caption: append(picture.Caption(spec, t), story.Say("Point at the picture, or touch it, to read a value.")),
		Wide:    template.HTML(wide.String()), Narrow: template.HTML(narrow.String()),
	}
	if warning, needed := picture.Warning(spec, t); needed {
		view.Warnings = append(view.Warnings, warning)
	}
	if spec.HasStart && t.Summary().Grundy {
		view.Warnings = append(view.Warnings, story.Messages.Phrase(render.TurnsWarning))
	}
	return view, err
}

// sizesToDraw returns sizes of table, up to one that is large enough to show a pattern, and small enough to label.
func sizesToDraw(shape game.Shape) []table.Size {
	switch {
	case shape.Kind == game.Grid:
		return []table.Size{sides(shape, 2, 3), sides(shape, 3, 4), sides(shape, 4, 4)}
	case shape.Kind == game.Row:
		return []table.Size{sides(shape, 8), sides(shape, 16)}
	case len(shape.Names) == 1:
		return []table.Size{past(shape, 20), past(shape, 160)}
	}
	return []table.Size{past(shape, 6), past(shape, 11), past(shape, 19)}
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

// tableToDraw returns the largest table that comes out within its limits, or nil.
func tableToDraw(ctx context.Context, g game.Game) (largest *table.Table) {
	ctx, cancel := work.WithTimeout(ctx, tableTime)
	defer cancel()
	var options table.Options
	for _, size := range sizesToDraw(g.Spec().Shape) {
		t, err := table.Fill(ctx, g, size, options)
		if err != nil {
			break
		}
		largest = t
		if g.Spec().Shape.Kind == game.Piles {
			options.Memory = pilesMemory
		}
	}
	return largest
}
