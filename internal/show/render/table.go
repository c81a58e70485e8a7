package render

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
)

const (
	usualWrap   = 10 // values a line, where there is no period to show
	longestWrap = 72 // a longer period fits no screen
	leastRounds = 2  // of a period, within the later half of a table, before lines wrap at it
)

// Table writes every value of t, to be read by a person: one number in lines that wrap at its period, two as a
// matrix, more as a matrix for each choice of the first ones, and piles and boards as a list.
func (s Style) Table(w io.Writer, spec *game.Spec, t *table.Table) error {
	out := bufio.NewWriter(w)
	if spec.Shape.Kind != game.Numbers {
		s.list(out, spec, t)
		return out.Flush()
	}
	n := numberTable{Style: s, out: out, Shape: spec.Shape, table: t, size: t.Size()}
	bare := false
	for _, value := range t.All() {
		n.largest, bare = max(n.largest, value), bare || !value.IsGrundy()
	}
	if bare {
		fmt.Fprintln(out, story.Say("W: the player to move wins. L: loses. D: a draw.").In(s.Locale))
	}
	if len(n.Names) == 1 {
		n.wrapped()
	} else {
		n.slices(nil)
	}
	return out.Flush()
}

func (s Style) list(out *bufio.Writer, spec *game.Spec, t *table.Table) {
	margin := 0 // boards all have one length, but piles do not
	if size := t.Size(); spec.Shape.Kind == game.Piles {
		margin = int(size[0])*(digits(spec.Shape.Min[0], size[1])+1) - 1
	}
	for p, value := range t.All() {
		text := p.Format(spec.Judge.Letters)
		fmt.Fprintf(out, "%s%s  %s\n", text, padding(text, margin), s.paint(cellCode(valueCell(value)), value.String()))
	}
}

// A numberTable is a table of numbers on its way out.
type numberTable struct {
	Style
	game.Shape
	out     *bufio.Writer
	table   *table.Table
	size    table.Size
	largest game.Value
}

// rows writes a matrix, whose rows and columns each run between two numbers, with the rows a step apart.
func (n numberTable) rows(corner string, rows, cols [2]int64, step int64, at func(row, col int64) story.Cell) {
	m := matrix{Style: n.Style, headWidth: max(columns(corner), digits(rows[0], rows[1]))}
	heads := make([]string, cols[1]-cols[0]+1)
	for i := range heads {
		heads[i] = strconv.FormatInt(cols[0]+int64(i), 10)
	}
	m.widths = slices.Repeat([]int{max(digits(cols[0], cols[1]), digits(0, int64(n.largest)))}, len(heads))
	fmt.Fprintln(n.out, m.header(corner, heads))
	cells := make([]story.Cell, len(heads))
	for turn := range (rows[1]-rows[0])/step + 1 {
		row := rows[0] + turn*step
		for i := range cells {
			cells[i] = at(row, cols[0]+int64(i))
		}
		fmt.Fprintln(n.out, m.line(strconv.FormatInt(row, 10), cells, cellCode))
	}
}

// wrapped writes the values of one number. A value's row and column add up to that number.
func (n numberTable) wrapped() {
	low, high := n.Min[0], n.size[0]
	length := n.lineLength()
	first := low - (low%length+length)%length
	n.rows(n.Names[0]+" +", [2]int64{first, high}, [2]int64{0, length - 1}, length, func(row, col int64) story.Cell {
		if row+col < low || row+col > high {
			return story.Cell{}
		}
		return valueCell(n.table.At(game.At(row + col)))
	})
}

// lineLength returns the period of the later half of the table, if lines can wrap at it.
func (n numberTable) lineLength() int64 {
	high := n.size[0]
	half := (high - n.Min[0]) / 2
	for period := int64(1); period <= min(longestWrap, half/leastRounds); period++ {
		x := high - half + period
		for x <= high && n.table.At(game.At(x)) == n.table.At(game.At(x-period)) {
			x++
		}
		if x > high && period > 2 {
			return period
		} else if x > high {
			break // usualWrap is a multiple of it
		}
	}
	return usualWrap
}

// slices writes a matrix of the last two numbers, for each way to go on from the first ones.
func (n numberTable) slices(first []int64) {
	i := len(first)
	if i < len(n.Names)-2 {
		for past := range n.size[i] - n.Min[i] + 1 {
			n.slices(append(first, n.Min[i]+past))
		}
		return
	}
	if i > 0 {
		fixed := make([]string, i)
		for j, x := range first {
			fixed[j] = fmt.Sprintf("%s = %d", n.Names[j], x)
		}
		if !slices.Equal(first, n.Min[:i]) {
			fmt.Fprintln(n.out)
		}
		fmt.Fprintln(n.out, n.paint(bold, strings.Join(fixed, ", ")))
	}
	rows, cols := [2]int64{n.Min[i], n.size[i]}, [2]int64{n.Min[i+1], n.size[i+1]}
	p := game.At(slices.Concat(first, []int64{0, 0})...)
	n.rows(n.Names[i]+`\`+n.Names[i+1], rows, cols, 1, func(row, col int64) story.Cell {
		p.Items[i], p.Items[i+1] = row, col
		return valueCell(n.table.At(p))
	})
}

// valueCell shows a Grundy number, or else one letter for the outcome, or a dot for a position that is not valid.
func valueCell(value game.Value) story.Cell {
	cell := story.Cell{Text: value.String(), Losing: value.Outcome() == game.Lose}
	if value == game.Unknown {
		cell.Text = "."
	} else if !value.IsGrundy() {
		cell.Text = strings.ToUpper(cell.Text[:1])
	}
	return cell
}

// digits returns the columns that any number from low to high fits.
func digits(low, high int64) int {
	return max(len(strconv.FormatInt(low, 10)), len(strconv.FormatInt(high, 10)))
}

// Classes returns a board of labels, each class in a colour of its own.
func (s Style) Classes(rows [][]int) string {
	figure := &story.Figure{}
	for _, labels := range rows {
		cells := make([]story.Cell, len(labels))
		for col, label := range labels {
			cells[col] = story.Cell{Text: strconv.Itoa(label), Class: label + 1}
		}
		figure.Cells = append(figure.Cells, cells)
	}
	return strings.Join(s.figureLines(figure), "\n") + "\n"
}
