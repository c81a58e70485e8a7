// Package picture draws a table, so that its pattern can be seen.
//
// There are three pictures: a Plot of one number (plot.go), a HeatMap of two (heatmap.go), and a Board whose cells
// fall into classes (board.go). Each draws itself on a canvas, in the inks of palette.go and inside the axes and
// legend of frame.go, whose Layout suits a desk or a phone. A canvas is either a bitmap (png.go) or a drawing (svg.go).
// table.go chooses the picture of a table.
package picture

import (
	"image"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// A Picture is ready to be written as PNG or as SVG.
type Picture struct {
	title string
	size  image.Point
	draw  func(c canvas)
}

// An Axis is the range of one number, inclusive.
type Axis struct {
	Name      string
	Low, High int64
}

func (a Axis) count() int64 { return a.High - a.Low + 1 }

// first returns the axis of at most so many of its numbers.
func (a Axis) first(count int64) Axis { return Axis{a.Name, a.Low, a.Low + min(count, a.count()) - 1} }

// A canvas takes the few shapes that pictures are made of. Coordinates are pixels from the top left.
type canvas interface {
	fill(area image.Rectangle, ink ink)

	// text writes one line, whose middle is at the height of at.
	text(at image.Point, align alignment, ink ink, text story.Phrase)

	// tip says what lies in an area, where the medium can show that under the pointer.
	tip(area image.Rectangle, position string, value story.Phrase)

	// dense lets draw fill an area with more shapes than a drawing could list.
	dense(area image.Rectangle, draw func(canvas))
}

// An alignment says which part of a text stands at its point, in halves of its width.
type alignment int

const (
	alignStart alignment = iota
	alignMiddle
	alignEnd
)

// mostShapes is the most marks that are drawn one by one, each with a tip. At about 150 bytes each, SVG stays small.
const mostShapes = 4096

// marks calls draw, for a count of marks that it makes in area.
func marks(c canvas, area image.Rectangle, count int64, draw func(c canvas, tips bool)) {
	if count <= mostShapes {
		draw(c, true)
		return
	}
	c.dense(area, func(c canvas) { draw(c, false) })
}

// plain returns a phrase that is the same in every language.
func plain(text any) story.Phrase { return story.Say("%s", text) }

// valueName words a value for a tip.
func valueName(v game.Value) story.Phrase {
	switch {
	case v.IsGrundy():
		return plain(v)
	case v.Outcome() == game.Win:
		return story.Say("win")
	case v.Outcome() == game.Lose:
		return story.Say("lose")
	}
	return story.Say("draw")
}

func middle(area image.Rectangle) image.Point { return area.Min.Add(area.Max).Div(2) }

func square(corner image.Point, side int) image.Rectangle {
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(side, side))}
}
