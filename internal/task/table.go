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
	listed, err := t.rows(b, size, rows)
	if limit, ok := errors.AsType[*game.LimitError](err); ok {
		table.Cut = limit
	} else if IsStop(err) {
		table.Cut = &game.LimitError{What: fmt.Sprintf("the table ends where the %v ran out", t.time()), Flag: "--time"}
	} else if err != nil {
		return nil, err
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
	text  judge.Text
	cells []string
}

// rows answers the smallest cases, up to the first error.
func (t *Task) rows(b *work.Budget, size int64, most int) (rows []caseRow, unlisted error) {
	cases := func(yield func(problem.Case) bool) {
		for c, err := range inputs.New(t.File, 0).List(b, inputs.Size{Length: size, Magnitude: size}) {
			var text judge.Text
			if err == nil && len(rows) == most {
				err = &game.LimitError{What: fmt.Sprintf("the table ends after the %d smallest inputs", most)}
			} else if err == nil {
				text, err = judge.NewText(b, t.File, c)
			}
			if errors.Is(err, judge.ErrUnwritable) {
				continue
			} else if unlisted = err; err != nil {
				return
			}
			if rows = append(rows, caseRow{Case: c, text: text}); !yield(c) {
				return
			}
		}
	}
	done := 0
	for answer, err := range problem.Each(b, t.Quick(), cases) {
		row := &rows[done]
		if _, limited := errors.AsType[*game.LimitError](err); limited {
			return rows[:done], err
		} else if err != nil {
			return rows[:done], fmt.Errorf("on the input %q: %w", judge.Join(row.text), err)
		}
		for _, cell := range append(t.withoutCount(row.text.Fields), strings.Join(answer, "\n")) {
			row.cells = append(row.cells, strings.ReplaceAll(cell, "\n", "/"))
		}
		row.text = judge.Text{}
		done++
	}
	return rows, unlisted
}

// withoutCount drops the column of a field that counts the cases.
func (t *Task) withoutCount(columns []string) []string {
	if cases := t.File.Spec().Cases; cases.Layout == problem.CountInField {
		return slices.Delete(columns, cases.Count, cases.Count+1)
	}
	return columns
}
