package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/task"
)

func (a *app) tableProblem(ctx context.Context, file *script.File, f *tableFlags) error {
	size, err := judge.ParseInt(f.size)
	if err != nil || size < 0 {
		return fmt.Errorf("--size %s: write one whole number, the most for every length and number of the input", f.size)
	}
	t, err := a.newTask(ctx, file, &f.problem, &f.search)
	if err != nil {
		return err
	}
	table, err := t.Table(ctx, size)
	if err != nil {
		return err
	}
	write := map[string]func(io.Writer, []string, [][]string) error{
		formatText: render.Columns, formatCSV: render.ColumnsCSV, formatJSON: render.ColumnsJSON, formatBFile: writeBFile,
	}[f.format.chosen]
	if f.format.chosen == formatBFile {
		if err := a.checkBFile(table); err != nil {
			return err
		}
	}
	if err := a.write(f.out, func(w io.Writer) error { return write(w, table.Heads, table.Rows) }); err != nil {
		return err
	}
	if len(table.Rows) == 0 && table.Cut == nil {
		a.note("no input so small keeps every limit and every require")
	} else if table.Cut != nil {
		a.note(table.Cut.Error())
		return exitOpen
	}
	return nil
}

func (a *app) checkBFile(table *task.Table) error {
	var first, last int64
	for i, row := range table.Rows {
		index, err := judge.ParseInt(row[0])
		if err != nil || len(row) != 2 || !isInteger(row[1]) {
			return errors.New("--format bfile is for a problem that reads one number and prints one")
		}
		if last = index; i == 0 {
			first = index
		}
	}
	if last-first >= int64(len(table.Rows)) && len(table.Rows) > 0 {
		a.note(gapsNote)
	}
	return nil
}

func isInteger(word string) bool {
	digits := strings.TrimPrefix(word, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}

func writeBFile(w io.Writer, _ []string, rows [][]string) error {
	var text strings.Builder
	for _, row := range rows {
		fmt.Fprintln(&text, row[0], row[1])
	}
	return printText(text.String())(w)
}
