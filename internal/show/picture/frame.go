package picture

import (
	"image"
	"math"
	"strconv"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// Lengths, in pixels.
const (
	fontSize   = 15
	digitWidth = 9 // no less than a digit takes in the common fonts
	gap        = 6
	lineHeight = 24
	topMargin  = 2*lineHeight + gap
	lowMargin  = 3 * lineHeight // for the ticks and the name of the axis
	sideMargin = 40
	swatch     = 14
)

// A Layout holds the lengths that suit a width of screen. Text has one size in all.
type Layout struct {
	leastWidth, rightMargin int
	usualSide               int64 // small tables are enlarged to about this many pixels
	plot                    image.Point
	mostCells, mostDots     int64 // along an axis; the rest of a table is left out
	legendLines             int
}

// Wide shows a whole table. Narrow fits a phone, and shows the corner that has room for its labels.
var (
	Wide = Layout{
		leastWidth: 520, rightMargin: sideMargin, usualSide: 640, plot: image.Pt(800, 360),
		mostCells: math.MaxInt64, mostDots: math.MaxInt64, legendLines: 1,
	}
	Narrow = Layout{
		leastWidth: 340, rightMargin: 2 * gap, usualSide: 288, plot: image.Pt(260, 240),
		mostCells: 12, mostDots: 65, legendLines: 2,
	}
)

// A frame is the place of the data in a picture, with room around it for a title, axes and a legend.
type frame struct {
	Layout
	data image.Rectangle
}

// newFrame returns a frame for data of that size, left of which stand labels of up to that many digits.
func (l Layout) newFrame(size image.Point, digits int) frame {
	corner := image.Pt(max(sideMargin, digits*digitWidth+3*gap, (l.leastWidth-size.X)/2), topMargin)
	return frame{l, image.Rectangle{Min: corner, Max: corner.Add(size)}}
}

// picture returns the picture that has draw's work under a title.
func (f frame) picture(title string, draw func(canvas)) Picture {
	size := image.Pt(max(f.leastWidth, f.data.Max.X+f.rightMargin), f.data.Max.Y+lowMargin+f.legendLines*lineHeight)
	return Picture{title: title, size: size, draw: func(c canvas) {
		c.text(image.Pt(size.X/2, lineHeight*2/3), alignMiddle, black, plain(title))
		draw(c)
	}}
}

// across draws the horizontal axis, on which the number n lies at place(n).
func (f frame) across(c canvas, axis Axis, place func(n int64) int) {
	bottom := f.data.Max.Y
	c.fill(image.Rect(f.data.Min.X-1, bottom, f.data.Max.X, bottom+1), black)
	for _, n := range ticks(axis, f.data.Dx()/((axis.digits()+3)*digitWidth)) {
		c.fill(image.Rect(place(n), bottom, place(n)+1, bottom+gap), black)
		c.text(image.Pt(place(n), bottom+gap+lineHeight/2), alignMiddle, black, plain(n))
	}
	c.text(image.Pt(middle(f.data).X, bottom+lineHeight*5/3), alignMiddle, black, plain(axis.Name))
}

// upright draws the vertical axis and its name, without ticks.
func (f frame) upright(c canvas, name story.Phrase) {
	c.fill(image.Rect(f.data.Min.X-1, f.data.Min.Y, f.data.Min.X, f.data.Max.Y), black)
	c.text(image.Pt(f.data.Min.X-sideMargin+2*gap, f.data.Min.Y-lineHeight*2/3), alignStart, black, name)
}

// rung draws one tick of the vertical axis.
func (f frame) rung(c canvas, y int, label story.Phrase) {
	c.fill(image.Rect(f.data.Min.X-gap, y, f.data.Min.X, y+1), black)
	c.text(image.Pt(f.data.Min.X-2*gap, y), alignEnd, black, label)
}

// rungs draws ticks for the numbers of a vertical axis.
func (f frame) rungs(c canvas, axis Axis, place func(n int64) int) {
	for _, n := range ticks(axis, f.data.Dy()/(lineHeight*3/2)) {
		f.rung(c, place(n), plain(n))
	}
}

func (a Axis) digits() int {
	return max(len(strconv.FormatInt(a.Low, 10)), len(strconv.FormatInt(a.High, 10)))
}

// ticks returns about most round numbers of an axis, or fewer: the multiples of 1, 2 or 5 times a power of ten.
func ticks(axis Axis, most int) []int64 {
	step := int64(1)
	for i := 0; axis.count() > step*int64(max(2, most)); i++ {
		step = step * [...]int64{4, 5, 4}[i%3] / 2
	}
	var round []int64
	for past := (step - axis.Low%step) % step; past < axis.count(); past += step {
		round = append(round, axis.Low+past)
	}
	return round
}

// A legend is a line or two of keys under the data.
type legend struct {
	canvas
	at    image.Point // where the next key starts
	lines int
}

func (f frame) legend(c canvas) *legend {
	return &legend{canvas: c, at: image.Pt(2*gap, f.data.Max.Y+lowMargin), lines: f.legendLines}
}

// mayBreak goes on to the second line, if there is one.
func (l *legend) mayBreak() {
	if l.lines > 1 {
		l.at = image.Pt(2*gap, l.at.Y+lineHeight)
	}
}

func (l *legend) key(ink ink, name story.Phrase) {
	l.fill(square(l.at.Sub(image.Pt(0, swatch/2)), swatch), ink)
	l.at.X += swatch + gap
	l.label(name, 3*gap)
}

func (l *legend) label(name story.Phrase, space int) {
	l.text(l.at, alignStart, black, name)
	l.at.X += len(name.String())*digitWidth + space
}

// outcomes adds a key for each kind of value that is not a positive Grundy value.
func (l *legend) outcomes(s *spread) {
	l.key(losingInk, story.Say("losing"))
	if s.bareWins {
		l.key(s.ink(game.Win), story.Say("winning"))
	}
	if s.draws {
		l.key(drawInk, story.Say("drawn"))
	}
}

// scale adds the run of blues from 1 to the largest Grundy value.
func (l *legend) scale(s *spread) {
	const length = 80
	l.mayBreak()
	l.label(story.Say("Grundy"), gap)
	l.label(plain(1), gap/2)
	for x := range length {
		value := 1 + game.Value(float64(s.largest)*float64(x)/length)
		l.fill(image.Rect(l.at.X+x, l.at.Y-swatch/2, l.at.X+x+1, l.at.Y+swatch/2), s.ink(value))
	}
	l.at.X += length + gap/2
	l.label(plain(s.largest), 3*gap)
}
