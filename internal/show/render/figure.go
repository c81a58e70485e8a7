package render

import (
	"strings"

	"github.com/dabiao/dabiao/internal/show/story"
)

// A matrix lays cells out in columns, aligned on the right, with a head before each line.
type matrix struct {
	Style
	headWidth int // 0 for no heads
	widths    []int
}

func (m matrix) line(head string, cells []story.Cell, code func(story.Cell) string) string {
	var text strings.Builder
	if m.headWidth > 0 {
		text.WriteString(padding(head, m.headWidth) + m.paint(faint, head+" |") + " ")
	}
	for col, cell := range cells {
		text.WriteString(padding(cell.Text, m.widths[col]) + m.paint(code(cell), cell.Text) + " ")
	}
	return strings.TrimRight(text.String(), " ")
}

func (m matrix) header(corner string, heads []string) string {
	return m.line(corner, PlainCells(heads), func(story.Cell) string { return faint })
}

func (s Style) figureLines(figure *story.Figure) []string {
	m := matrix{Style: s, headWidth: columns(figure.Corner), widths: columnWidths(figure)}
	for _, head := range figure.RowHead {
		m.headWidth = max(m.headWidth, columns(head))
	}
	var lines []string
	if len(figure.ColHead) > 0 {
		lines = append(lines, m.header(figure.Corner, figure.ColHead))
	}
	for row, cells := range figure.Cells {
		lines = append(lines, m.line(RowHead(figure, row), cells, cellCode))
	}
	return lines
}

// RowHead returns the head of a row of a figure, which may have none.
func RowHead(figure *story.Figure, row int) string {
	if row < len(figure.RowHead) {
		return figure.RowHead[row]
	}
	return ""
}

func columnWidths(figure *story.Figure) []int {
	var widths []int
	for _, cells := range append([][]story.Cell{PlainCells(figure.ColHead)}, figure.Cells...) {
		for col, cell := range cells {
			if col == len(widths) {
				widths = append(widths, 0)
			}
			widths[col] = max(widths[col], columns(cell.Text))
		}
	}
	return widths
}

// PlainCells returns a row of a figure in which nothing stands out.
func PlainCells(texts []string) []story.Cell {
	cells := make([]story.Cell, len(texts))
	for i, text := range texts {
		cells[i].Text = text
	}
	return cells
}

func cellCode(cell story.Cell) string {
	switch {
	case cell.Losing:
		return losing
	case cell.Class > 0:
		return classCode(cell.Class)
	}
	return ""
}
