package solve

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
)

// The sizes of figures, which fit a terminal of 80 columns.
const (
	figureCols   = 16
	figureRows   = 4
	figureSide   = 12
	widestPeriod = 24
	shownBoards  = 8
)

// corner returns the corner of a table of one or two numbers. A short period sets the width, so that it lines up.
func corner(shape game.Shape, known values, period int64) *story.Figure {
	if len(shape.Names) == 0 || len(shape.Names) > 2 {
		return nil
	}
	rows, cols := int64(figureSide), int64(figureSide)
	figure := &story.Figure{Corner: strings.Join(shape.Names, `\`)}
	if len(shape.Names) == 1 {
		rows, cols = figureRows, figureCols
		if period > 0 && period <= widestPeriod {
			cols = period * max(1, figureSide/period)
		}
	}
	classes := hasClasses(known)
	for p, value := range known {
		row, col := p.Items[0]-shape.Min[0], p.Items[len(p.Items)-1]-shape.Min[len(p.Items)-1]
		if len(p.Items) == 1 {
			row, col = row/cols, row%cols
		}
		if row >= 0 && row < rows && col >= 0 && col < cols {
			place(figure, int(row), int(col), cellOf(value, classes))
		}
	}
	if len(figure.Cells) == 0 {
		return nil
	}
	headed(figure, shape, cols)
	return figure
}

// headed labels the rows and columns of the corner of a table. One of a single number has so many columns.
func headed(figure *story.Figure, shape game.Shape, cols int64) {
	rowStep, firstCol, sign := int64(1), shape.Min[len(shape.Min)-1], ""
	if len(shape.Names) == 1 {
		rowStep, firstCol, sign = cols, 0, "+"
	}
	for row := range figure.Cells {
		figure.RowHead = append(figure.RowHead, fmt.Sprint(shape.Min[0]+int64(row)*rowStep))
		for col := len(figure.ColHead); col < len(figure.Cells[row]); col++ {
			figure.ColHead = append(figure.ColHead, fmt.Sprint(sign, firstCol+int64(col)))
		}
	}
}

func place(figure *story.Figure, row, col int, cell story.Cell) {
	for len(figure.Cells) <= row {
		figure.Cells = append(figure.Cells, nil)
	}
	for len(figure.Cells[row]) <= col {
		figure.Cells[row] = append(figure.Cells[row], story.Cell{})
	}
	figure.Cells[row][col] = cell
}

// hasClasses reports whether the values are powers of two, so that parts cancel only against their own class.
func hasClasses(known values) bool {
	const leastClasses = 4
	var all uint64
	for _, value := range known {
		if value <= 0 || value&(value-1) != 0 {
			return false
		}
		all |= uint64(value)
	}
	return bits.OnesCount64(all) >= leastClasses
}

func cellOf(value game.Value, classes bool) story.Cell {
	if class := bits.TrailingZeros64(uint64(value)); classes {
		return story.Cell{Text: fmt.Sprint(class), Class: class + 1}
	}
	cell := story.Cell{Text: value.String(), Losing: value.Outcome() == game.Lose}
	if !value.IsGrundy() {
		cell.Text = map[game.Value]string{game.Win: ".", game.Lose: "L", game.Draw: "D"}[value.Outcome()]
	}
	return cell
}

// sideBySide draws the first few of some boards.
func sideBySide(boards []game.Position) *story.Figure {
	if len(boards) == 0 {
		return nil
	}
	figure := new(story.Figure)
	for i, p := range boards[:min(len(boards), shownBoards)] {
		for row, text := range strings.Split(p.String(), "/") {
			place(figure, row, i, story.Cell{Text: text + " "})
		}
	}
	if len(boards) > shownBoards {
		place(figure, 0, shownBoards, story.Cell{Text: "…"})
	}
	return figure
}

func showing(label, said story.Phrase, boards []game.Position) story.Step {
	return story.Step{Label: label, Lines: []story.Phrase{said}, Figure: sideBySide(boards)}
}

// smallBoards shows the losing boards of a small size, and whether those of every small size form a linear space.
func (f *fitter) smallBoards() (steps []story.Step) {
	const shownCells, mostCells, telling = 6, 9, 3
	mostRows, mostCols := sides(f.spec.Shape)
	var size string
	var losing, basis []game.Position
	linear, spanned := true, true
	for rows := 1; rows <= min(mostRows, mostCells/3); rows++ {
		for cols := rows; cols <= min(mostCols, mostCells/rows); cols++ {
			sides := table.Size{int64(rows), int64(cols)}[2-len(law.CellNames(f.spec.Shape.Kind)):]
			if f.count(0) < 1<<(rows*cols+1) {
				linear = false // the first table did not get so far, so they are slow to value
				continue
			}
			t, err := table.Fill(context.Background(), f.game.Fork(), sides, f.options.tuning(8, true))
			if err != nil {
				return nil
			}
			spanning, witness := t.Basis()
			linear = linear && witness == nil
			if linear {
				_, complete := t.Classes()
				spanned = spanned && complete
			}
			if rows*cols <= shownCells || len(losing) < telling {
				size, basis, losing = fmt.Sprintf("%d×%d", rows, cols), spanning, nil
				for p, value := range t.All() {
					if loses(value) {
						losing = append(losing, game.Position{Items: slices.Clone(p.Items), Cols: p.Cols})
					}
				}
			}
		}
	}
	if size != "" {
		steps = append(steps, showing(story.Say("Losing"), story.Say("on %s, these %s:", size, len(losing)), losing))
	}
	if !linear || len(basis) == 0 {
		return steps
	}
	closed := story.Say("on every small size their count is a power of two, and they are closed under XOR")
	numbered := story.Say("losing boards number 1, 2, 4, … give all the others by XOR; on %s:", size)
	simple := story.Say("the losing boards with two %s do not give all the others, so classes are not enough", "T")
	if spanned {
		simple = story.Say("the losing boards with two %s give all the others too; cells that share one form a class", "T")
	}
	return append(steps, story.Tell(story.Say("Closure"), closed), showing(story.Say("Basis"), numbered, basis),
		story.Tell(story.Say("Simple"), simple))
}
