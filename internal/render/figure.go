package render

import (
	"strings"

	"github.com/dabiao/dabiao/internal/story"
)

// figureLines lays a figure out in columns, with its numbers aligned on the right.
func (s Style) figureLines(figure *story.Figure) []string {
	widths := columnWidths(figure)
	headWidth := columns(figure.Corner)
	for _, head := range figure.RowHead {
		headWidth = max(headWidth, columns(head))
	}
	line := func(head string, cells []story.Cell, code func(story.Cell) string) string {
		var text strings.Builder
		if headWidth > 0 {
			text.WriteString(padding(head, headWidth) + s.paint(faint, head+" |") + " ")
		}
		for col, cell := range cells {
			text.WriteString(padding(cell.Text, widths[col]) + s.paint(code(cell), cell.Text) + " ")
		}
		return strings.TrimRight(text.String(), " ")
	}

	var lines []string
	if len(figure.ColHead) > 0 {
		lines = append(lines, line(figure.Corner, plainCells(figure.ColHead), func(story.Cell) string { return faint }))
	}
	for row, cells := range figure.Cells {
		lines = append(lines, line(rowHead(figure, row), cells, cellCode))
	}
	return lines
}

func rowHead(figure *story.Figure, row int) string {
	if row < len(figure.RowHead) {
		return figure.RowHead[row]
	}
	return ""
}

func columnWidths(figure *story.Figure) []int {
	var widths []int
	for _, cells := range append([][]story.Cell{plainCells(figure.ColHead)}, figure.Cells...) {
		for col, cell := range cells {
			if col == len(widths) {
				widths = append(widths, 0)
			}
			widths[col] = max(widths[col], columns(cell.Text))
		}
	}
	return widths
}

func plainCells(texts []string) []story.Cell {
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
