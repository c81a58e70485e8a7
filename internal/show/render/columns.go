package render

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// Columns writes rows of text under their heads, aligned.
func Columns(w io.Writer, heads []string, rows [][]string) error {
	rows = slices.Concat([][]string{heads}, rows)
	widths := make([]int, len(heads))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], columns(cell)+labelGap)
		}
	}
	out := bufio.NewWriter(w)
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + padding(cell, widths[i]))
		}
		fmt.Fprintln(out, strings.TrimRight(line.String(), " "))
	}
	return out.Flush()
}

// ColumnsCSV writes the heads, then a line for each row.
func ColumnsCSV(w io.Writer, heads []string, rows [][]string) error {
	lines := [][]string{heads}
	for _, row := range rows {
		line := slices.Clone(row)
		for i, cell := range row {
			if strings.Trim(strings.TrimPrefix(cell, "-"), "0123456789") != "" {
				line[i] = spreadsheetText(cell)
			}
		}
		lines = append(lines, line)
	}
	return csv.NewWriter(w).WriteAll(lines)
}

// ColumnsJSON writes an array with an object for each row, one to a line: its "input" by heads, and last its "output".
func ColumnsJSON(w io.Writer, heads []string, rows [][]string) error {
	type record struct {
		Input  map[string]string `json:"input"`
		Output string            `json:"output"`
	}
	return jsonLines(w, func(yield func(any) bool) {
		for _, row := range rows {
			r := record{map[string]string{}, row[len(row)-1]}
			for i, cell := range row[:len(row)-1] {
				r.Input[heads[i]] = cell
			}
			if !yield(r) {
				return
			}
		}
	})
}

// jsonLines writes an array with one item to a line.
func jsonLines(w io.Writer, items iter.Seq[any]) error {
	out := bufio.NewWriter(w)
	out.WriteString("[")
	separator := "\n"
	for item := range items {
		line, err := json.Marshal(item)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s  %s", separator, line)
		separator = ",\n"
	}
	out.WriteString("\n]\n")
	return out.Flush()
}
