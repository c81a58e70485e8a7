package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/picture"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/table"
)

// The formats of the table command.
const (
	formatText  = "text"
	formatCSV   = "csv"
	formatJSON  = "json"
	formatBFile = "bfile"
)

// viewOf returns what writes one view of a table. It fails where the table lacks the structure that the view shows.
func (a *app) viewOf(spec *game.Spec, t *table.Table, view, format string) (printer, error) {
	switch view {
	case viewLosing:
		return losingView(spec, losingOf(t), format), nil
	case viewBasis:
		basis, witness := t.Basis()
		if witness != nil {
			return nil, fmt.Errorf("the losing boards are not closed under XOR: %s and %s lose, but their XOR does not",
				witness[0].Format(spec.Judge.Letters), witness[1].Format(spec.Judge.Letters))
		}
		return losingView(spec, allLosing(basis), format), nil
	case viewSimple:
		return losingView(spec, allLosing(t.Simple()), format), nil
	case viewClasses:
		return a.classesView(spec, t, format), nil
	case viewSummary:
		return summaryView(t.Summary(), format), nil
	}
	return func(w io.Writer) error {
		switch format {
		case formatCSV:
			return render.CSV(w, spec.Shape, t.All(), true)
		case formatJSON:
			return render.JSON(w, t.All(), true)
		case formatBFile:
			return render.BFile(w, t)
		}
		return a.style(w).Table(w, spec, t)
	}, nil
}

func losingView(spec *game.Spec, losing render.Records, format string) printer {
	return func(w io.Writer) error {
		switch format {
		case formatCSV:
			return render.CSV(w, spec.Shape, losing, false)
		case formatJSON:
			return render.JSON(w, losing, false)
		case formatBFile:
			return render.SequenceBFile(w, losing)
		}
		return render.Positions(w, spec, losing)
	}
}

func (a *app) classesView(spec *game.Spec, t *table.Table, format string) printer {
	labels, complete := t.Classes()
	if !complete {
		a.note(picture.ClassesWarning(spec).In(a.locale))
	}
	size := t.Size()
	rows := slices.Collect(slices.Chunk(labels, int(size[len(size)-1])))
	return func(w io.Writer) error {
		switch format {
		case formatCSV:
			return printText(render.ClassesCSV(rows))(w)
		case formatJSON:
			return json.NewEncoder(w).Encode(rows)
		}
		return printText(a.style(w).Classes(rows))(w)
	}
}

func summaryView(summary table.Summary, format string) printer {
	switch format {
	case formatCSV:
		return printText(render.SummaryCSV(summary))
	case formatJSON:
		return printText(render.SummaryJSON(summary))
	}
	return printText(summary.String() + "\n")
}

func losingOf(t *table.Table) render.Records {
	return func(yield func(game.Position, game.Value) bool) {
		for p, value := range t.All() {
			if value.Outcome() == game.Lose && !yield(p, value) {
				return
			}
		}
	}
}

func allLosing(boards []game.Position) render.Records {
	return func(yield func(game.Position, game.Value) bool) {
		for _, board := range boards {
			if !yield(board, game.Lose) {
				return
			}
		}
	}
}

const gapsNote = "the indexes have gaps where a number is not valid, which a b-file for the OEIS may not have"

// hasGaps reports whether the table of one number leaves some out between its first and its last.
func hasGaps(t *table.Table) bool {
	var next *int64
	for p := range t.All() {
		if next != nil && p.Items[0] != *next {
			return true
		}
		next = new(p.Items[0] + 1)
	}
	return false
}
