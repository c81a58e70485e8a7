package task

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/work"
)

// mostRows ends a table. Lists of ten numbers up to ten alone would make 10^10 rows.
const mostRows = 100_000

// A Table lists inputs with their outputs: a column for each field, and last the output.
type Table struct {
	Heads []string
	Rows  [][]string
	Cut   *game.LimitError // why larger inputs within the size are left out, if they are
}

// Table lists the smallest cases, with lengths and numbers up to size, and what the brute force prints for each.
func (t *Task) Table(ctx context.Context, size int64) (*Table, error) {
	return t.table(ctx, size, mostRows, work.Unlimited)
}

// Smallest is Table for so many rows, or as many as take about a second.
func (t *Task) Smallest(ctx context.Context, rows int) (*Table, error) {
	return t.table(ctx, int64(rows), rows, work.Second)
}

func (t *Task) table(ctx context.Context, size int64, rows int, units int64) (*Table, error) {
	timed, cancel := work.WithTimeout(ctx, t.time())
	defer cancel()
	b, table := work.New(timed, units), &Table{}
	var listed []caseRow
	for c, err := range inputs.New(t.File, 0).List(b, inputs.Size{Length: size, Magnitude: size}) {
		var row []string
		if err == nil && len(listed) == rows {
			err = &game.LimitError{What: fmt.Sprintf("the table ends after the %d smallest inputs", rows)}
		} else if err == nil {
			row, err = t.row(b, c)
		}
		if limit, ok := errors.AsType[*game.LimitError](err); ok {
			table.Cut = limit
			break
		} else if IsStop(err) {
			table.Cut = &game.LimitError{What: fmt.Sprintf("the table ends where the %v ran out", t.time()), Flag: "--time"}
			break
		} else if err != nil && !errors.Is(err, judge.ErrUnwritable) {
			return nil, err
		} else if err == nil {
			listed = append(listed, caseRow{c, row})
		}
	}
	slices.SortFunc(listed, func(a, b caseRow) int { return slices.CompareFunc(a.Values, b.Values, problem.Compare) })
	for _, row := range listed {
		table.Rows = append(table.Rows, row.cells)
	}
	for _, field := range t.File.Spec().Fields {
		table.Heads = append(table.Heads, field.Name)
	}
	table.Heads = append(t.withoutCount(table.Heads), "output")
	return table, ctx.Err()
}

type caseRow struct {
	problem.Case
	cells []string
}

func (t *Task) row(b *work.Budget, c problem.Case) ([]string, error) {
	text, err := judge.NewText(b, t.File, c)
	if err != nil {
		return nil, err
	}
	answer, err := t.Quick().Answer(b, c)
	if _, limited := errors.AsType[*game.LimitError](err); err != nil && !limited {
		return nil, fmt.Errorf("on the input %q: %w", judge.Join(text), err)
	}
	cells := append(t.withoutCount(text.Fields), strings.Join(answer, "\n"))
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "\n", "/")
	}
	return cells, err
}

// withoutCount drops the column of a field that counts the cases.
func (t *Task) withoutCount(columns []string) []string {
	if cases := t.File.Spec().Cases; cases.Layout == problem.CountInField {
		return slices.Delete(columns, cases.Count, cases.Count+1)
	}
	return columns
}
