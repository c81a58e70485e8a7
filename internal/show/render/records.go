package render

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table"
)

// Records are positions with their values. A position need last only until the next.
type Records = iter.Seq2[game.Position, game.Value]

// Positions writes each position on a line, as it would be typed.
func Positions(w io.Writer, spec *game.Spec, records Records) error {
	out := bufio.NewWriter(w)
	for p := range records {
		fmt.Fprintln(out, p.Format(spec.Judge.Letters))
	}
	return out.Flush()
}

// CSV writes a header, then a line for each position: a column for each number, or one for the piles or the board,
// and last the value if it is wanted.
func CSV(w io.Writer, shape game.Shape, records Records, withValue bool) error {
	var fields []string
	switch shape.Kind {
	case game.Numbers:
		for _, name := range shape.Names {
			fields = append(fields, spreadsheetText(name))
		}
	case game.Piles:
		fields = []string{"piles"}
	default:
		fields = []string{"board"}
	}
	out := csv.NewWriter(w)
	write := func(value string) {
		if withValue {
			fields = append(fields, value)
		}
		out.Write(fields) // Error reports any failure
	}
	write("value")
	for p, value := range records {
		if fields = []string{p.String()}; shape.Kind == game.Numbers {
			fields = strings.Fields(fields[0])
		}
		write(value.String())
	}
	out.Flush()
	return out.Error()
}

// spreadsheetText keeps a spreadsheet from taking text for a formula.
func spreadsheetText(text string) string {
	if strings.IndexAny(text, "=+-@\t\r") == 0 {
		return "'" + text
	}
	return text
}

// JSON writes an array with an object for each position, one to a line.
func JSON(w io.Writer, records Records, withValue bool) error {
	type record struct {
		Position any    `json:"position"`
		Outcome  string `json:"outcome"`
		Grundy   *int64 `json:"grundy,omitempty"`
	}
	return jsonLines(w, func(yield func(any) bool) {
		for p, value := range records {
			r := record{Position: p.Items, Outcome: value.Outcome().String()}
			if p.Cols > 0 {
				r.Position = p.String()
			}
			if withValue && value.IsGrundy() {
				r.Grundy = new(int64(value))
			}
			if !yield(r) {
				return
			}
		}
	})
}

// BFile writes the values of one number as the OEIS takes them. Where some position has no Grundy number, it writes
// outcomes, under a comment that says how.
func BFile(w io.Writer, t *table.Table) error {
	out := bufio.NewWriter(w)
	grundy := t.Summary().Grundy
	if !grundy {
		fmt.Fprintln(out, "# 1: the player to move wins. 0: loses. -1: a draw.")
	}
	codes := map[game.Value]game.Value{game.Win: 1, game.Lose: 0, game.Draw: -1}
	for p, value := range t.All() {
		if !grundy {
			value = codes[value.Outcome()]
		}
		fmt.Fprintln(out, p.Items[0], int64(value))
	}
	return out.Flush()
}

// SequenceBFile writes positions of one number as a sequence, whose terms count from 1.
func SequenceBFile(w io.Writer, records Records) error {
	out := bufio.NewWriter(w)
	term := 0
	for p := range records {
		term++
		fmt.Fprintln(out, term, p.Items[0])
	}
	return out.Flush()
}

// SummaryCSV returns the names on a summary's line as a header, and its numbers below them.
func SummaryCSV(summary table.Summary) string {
	var names, numbers []string
	for field := range strings.FieldsSeq(summary.String()) {
		name, number, _ := strings.Cut(field, "=")
		names, numbers = append(names, name), append(numbers, number)
	}
	return strings.Join(names, ",") + "\n" + strings.Join(numbers, ",") + "\n"
}

// SummaryJSON returns the fields on a summary's line as one object.
func SummaryJSON(summary table.Summary) string {
	return `{"` + strings.NewReplacer("=", `": `, " ", `, "`).Replace(summary.String()) + "}\n"
}

// ClassesCSV returns a header, then the row, column and class of each cell.
func ClassesCSV(rows [][]int) string {
	lines := []string{"row,col,class"}
	for r, labels := range rows {
		for c, label := range labels {
			lines = append(lines, fmt.Sprintf("%d,%d,%d", r, c, label))
		}
	}
	return strings.Join(lines, "\n") + "\n"
}
