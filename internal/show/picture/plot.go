package picture

import (
	"fmt"
	"image"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

const (
	outcomeRows = 120 // the height of a plot that has no Grundy values
	largestDot  = 9
	smallestDot = 2
)

// Plot draws the value of one number as a dot, with the losing positions marked. Unknown values are left out.
func (l Layout) Plot(title string, axis Axis, at func(n int64) game.Value) Picture {
	axis = axis.first(l.mostDots)
	var values spread
	for i := range axis.count() {
		values.add(at(axis.Low + i))
	}
	p := l.newPlot(axis, &values)
	return p.picture(title, func(c canvas) {
		marks(c, p.data, axis.count(), func(c canvas, tips bool) {
			for i := range axis.count() {
				if n := axis.Low + i; at(n) != game.Unknown {
					p.mark(c, n, at(n), tips)
				}
			}
		})
		p.axes(c)
		keys := p.legend(c)
		keys.key(losingInk, story.Say("losing"))
		keys.key(winningInk, story.Say("winning"))
		if values.draws {
			keys.key(drawInk, story.Say("drawn"))
		}
	})
}

// A plot has a level for each Grundy value, or else three for the outcomes.
type plot struct {
	frame
	axis, levels Axis
	grundy       bool
	dot          int
}

func (l Layout) newPlot(axis Axis, values *spread) plot {
	p := plot{axis: axis, grundy: values.largest > 0 && !values.bareWins && !values.draws}
	p.dot = int(min(max(int64(l.plot.X)/axis.count(), smallestDot), largestDot))
	if p.grundy {
		p.levels = Axis{High: int64(values.largest)}
		p.frame = l.newFrame(l.plot, p.levels.digits())
	} else {
		p.levels = Axis{High: 2}
		p.frame = l.newFrame(image.Pt(l.plot.X, outcomeRows), len("winning"))
	}
	return p
}

func (p plot) x(n int64) int {
	return p.data.Min.X + int((float64(n-p.axis.Low)+0.5)/float64(p.axis.count())*float64(p.data.Dx()))
}

func (p plot) y(level int64) int {
	return p.data.Max.Y - largestDot - int(float64(level)/float64(p.levels.High)*float64(p.data.Dy()-2*largestDot))
}

func (p plot) mark(c canvas, n int64, v game.Value, tip bool) {
	level, ink, side := int64(2), winningInk, p.dot
	switch v.Outcome() {
	case game.Lose:
		level, ink, side = 0, losingInk, max(side, 2*smallestDot)
	case game.Draw:
		level, ink = 1, drawInk
	}
	if p.grundy && v > 0 {
		level = int64(v)
	}
	c.fill(square(image.Pt(p.x(n)-side/2, p.y(level)-side/2), side), ink)
	if tip {
		half := p.data.Dx()/int(p.axis.count())/2 + 1
		column := image.Rect(p.x(n)-half, p.data.Min.Y, p.x(n)+half, p.data.Max.Y)
		c.tip(column, fmt.Sprintf("%s = %d", p.axis.Name, n), valueName(v))
	}
}

func (p plot) axes(c canvas) {
	p.across(c, p.axis, p.x)
	if p.grundy {
		p.upright(c, story.Say("Grundy"))
		p.rungs(c, p.levels, p.y)
		return
	}
	p.upright(c, plain(""))
	for level, name := range []story.Phrase{story.Say("losing"), story.Say("drawn"), story.Say("winning")} {
		p.rung(c, p.y(int64(level)), name)
	}
}
