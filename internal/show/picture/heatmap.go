package picture

import (
	"fmt"
	"image"

	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	largestCell = 60   // small tables are enlarged, but no cell past this
	largestSide = 4096 // beyond this, several positions share a pixel
	leastMark   = 3    // the side of a losing position's mark, where they are few
	fewLosing   = 200  // few is less than one position in this many
)

// A lattice divides a frame's data into cells, for two numbers. The first runs down, as in a printed matrix.
type lattice struct {
	frame
	rows, cols Axis
}

func (l Layout) newLattice(rows, cols Axis) lattice {
	rows, cols = rows.first(l.mostCells), cols.first(l.mostCells)
	cell := min(max(l.usualSide/max(rows.count(), cols.count()), 1), largestCell)
	// A thin table is stretched across its short side, which would otherwise be too narrow to see.
	length := func(a Axis) int {
		return int(min(a.count()*max(cell, min(l.usualSide/4/a.count(), largestCell)), largestSide))
	}
	return lattice{l.newFrame(image.Pt(length(cols), length(rows)), rows.digits()), rows, cols}
}

// cell returns the pixels of a position: at least one.
func (l lattice) cell(row, col int64) image.Rectangle {
	edges := func(n int64, a Axis, length int) (from, to int) {
		from = int((n - a.Low) * int64(length) / a.count())
		return from, max(from+1, int((n-a.Low+1)*int64(length)/a.count()))
	}
	left, right := edges(col, l.cols, l.data.Dx())
	top, bottom := edges(row, l.rows, l.data.Dy())
	return image.Rect(left, top, right, bottom).Add(l.data.Min)
}

func (l lattice) count() int64 { return l.rows.count() * l.cols.count() }

func (l lattice) each(visit func(row, col int64)) {
	for row := range l.rows.count() {
		for col := range l.cols.count() {
			visit(l.rows.Low+row, l.cols.Low+col)
		}
	}
}

func (l lattice) axes(c canvas) {
	l.across(c, l.cols, func(col int64) int { return middle(l.cell(l.rows.Low, col)).X })
	l.upright(c, plain(l.rows.Name))
	l.rungs(c, l.rows, func(row int64) int { return middle(l.cell(row, l.cols.Low)).Y })
}

// label writes text in a cell, if it fits.
func label(c canvas, cell image.Rectangle, background ink, text string) {
	if cell.Dx() >= len(text)*digitWidth+gap/2 && cell.Dy() > fontSize {
		c.text(middle(cell), alignMiddle, inkOn(background), plain(text))
	}
}

// HeatMap draws the values of two numbers in shades of blue, with the losing positions marked.
// Unknown values are left blank.
func (l Layout) HeatMap(title string, rows, cols Axis, at func(row, col int64) game.Value) Picture {
	m := &heatMap{lattice: l.newLattice(rows, cols), at: at}
	m.each(func(row, col int64) { m.values.add(at(row, col)) })
	return m.picture(title, func(c canvas) {
		marks(c, m.data, m.count(), func(c canvas, tips bool) {
			m.each(func(row, col int64) { m.shade(c, row, col, tips) })
			if !tips {
				m.markLosing(c)
			}
		})
		m.axes(c)
		keys := m.legend(c)
		keys.outcomes(&m.values)
		if m.values.largest > 0 {
			keys.scale(&m.values)
		}
	})
}

type heatMap struct {
	lattice
	at     func(row, col int64) game.Value
	values spread
}

func (m *heatMap) shade(c canvas, row, col int64, tip bool) {
	v, cell := m.at(row, col), m.cell(row, col)
	if v == game.Unknown {
		return
	}
	c.fill(cell, m.values.ink(v))
	if tip && v.IsGrundy() {
		label(c, cell, m.values.ink(v), v.String())
	}
	if tip {
		c.tip(cell, fmt.Sprintf("%s = %d, %s = %d", m.rows.Name, row, m.cols.Name, col), valueName(v))
	}
}

// markLosing goes over the losing positions again, where cells are so small that they could be lost.
func (m *heatMap) markLosing(c canvas) {
	few := m.values.losing < m.count()/fewLosing
	m.each(func(row, col int64) {
		if m.at(row, col).Outcome() != game.Lose {
			return
		}
		mark := m.cell(row, col)
		if few {
			mark = mark.Union(square(mark.Min.Sub(image.Pt(1, 1)), leastMark)).Intersect(m.data)
		}
		c.fill(mark, losingInk)
	})
}
