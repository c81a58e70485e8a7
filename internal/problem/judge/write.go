package judge

import (
	"bufio"
	"fmt"
	"io"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// WriteCases writes positions as judge input.
func WriteCases(w io.Writer, spec *game.Spec, positions []game.Position) error {
	out := bufio.NewWriter(w)
	if !spec.Judge.Single {
		fmt.Fprintln(out, len(positions))
	} else if len(positions) != 1 {
		return fmt.Errorf("this judge's input is one case, not %d", len(positions))
	}
	for _, p := range positions {
		switch spec.Shape.Kind {
		case game.Numbers:
			fmt.Fprintln(out, p)
		case game.Piles, game.Row:
			fmt.Fprintf(out, "%d\n%s\n", len(p.Items), p.Format(spec.Judge.Letters))
		case game.Grid:
			fmt.Fprintln(out, p.Rows(), p.Cols)
			for r := range p.Rows() {
				row := game.Position{Items: p.Items[r*p.Cols:][:p.Cols], Cols: p.Cols}
				fmt.Fprintln(out, row.Format(spec.Judge.Letters))
			}
		}
	}
	return out.Flush()
}

// Word returns the judge's word for the outcome of v, or "unknown".
func Word(j game.Judge, v game.Value) string {
	switch v.Outcome() {
	case game.Win:
		return j.Win
	case game.Lose:
		return j.Lose
	case game.Draw:
		return j.Draw
	}
	return v.String()
}
