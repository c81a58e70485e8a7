package solve

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/game"
	"github.com/dabiao/dabiao/internal/story"
	"github.com/dabiao/dabiao/internal/verify"
)

const (
	shownCells  = 6 // of the boards that are shown
	shownBoards = 8
	shownSide   = 8 // of the corner of a table of parts
)

func (t boardTable) String() string { return fmt.Sprintf("%d×%d", t.rows, t.cols) }

func (t boardTable) losing() (boards []game.Position) {
	for p, value := range t.All() {
		if value.Outcome() == game.Lose {
			boards = append(boards, game.Position{Items: slices.Clone(p.Items), Cols: p.Cols})
		}
	}
	return boards
}

// shownTable returns a small and squarish table, with a few losing boards if any has them.
func (b *boardSearch) shownTable() (shown boardTable) {
	const telling = 3
	for _, t := range b.tables {
		if t.rows <= t.cols && (t.rows*t.cols <= shownCells || len(shown.losing()) < telling && t.rows >= shown.rows) {
			shown = t
		}
	}
	return shown
}

// sideBySide draws the first few of some boards.
func (b *boardSearch) sideBySide(boards []game.Position) *story.Figure {
	if len(boards) == 0 {
		return nil
	}
	figure := new(story.Figure)
	for i, p := range boards[:min(len(boards), shownBoards)] {
		for row, text := range strings.Split(p.Format(b.spec.Judge.Letters), "/") {
			place(figure, row, i, story.Cell{Text: text + " "})
		}
	}
	if len(boards) > shownBoards {
		place(figure, 0, shownBoards, story.Cell{Text: "…"})
	}
	return figure
}

// smallSteps tells what the small boards show: which lose, and whether those form a linear space.
func (b *boardSearch) smallSteps() []story.Step {
	if len(b.tables) == 0 {
		return nil
	}
	last, shown := b.tables[len(b.tables)-1], b.shownTable()
	losing := shown.losing()
	steps := []story.Step{
		story.Tell(story.Say("Tabulated"), story.Say("every board of %s sizes, from %s to %s", len(b.tables), b.tables[0], last)),
		{
			Label: story.Say("Losing"), Lines: []story.Phrase{story.Say("%s boards on %s", len(losing), shown)},
			Figure: b.sideBySide(losing),
		},
	}
	for _, t := range b.tables {
		if _, witness := t.Basis(); witness != nil || len(losing) == 0 {
			return steps
		}
	}
	basis, _ := shown.Basis()
	closed := story.Say("on every size their count is a power of two, and they are closed under XOR")
	steps = append(steps, story.Tell(story.Say("Closure"), closed))
	if len(basis) == 0 {
		return steps
	}
	said := story.Say("losing boards number 1, 2, 4, … give all the others by XOR; on %s:", shown)
	return append(steps, story.Step{Label: story.Say("Basis"), Lines: []story.Phrase{said}, Figure: b.sideBySide(basis)})
}

func partsStep(said story.Phrase) story.Step {
	return story.Tell(story.Say("Parts"), said, story.Say("and a position's value is the XOR of theirs"))
}

// partsSteps tells how boards fall into parts, and shows the values or the classes of the first few.
func (b *boardSearch) partsSteps() []story.Step {
	t := b.parts
	count := story.Say("worked out for %s parts", len(t.known))
	step := story.Step{Label: story.Say("Values"), Lines: []story.Phrase{count}, Figure: t.figure()}
	if t.hasClasses() {
		step.Label = story.Say("Classes")
		step.Lines = append(step.Lines, story.Say("two parts alone lose when they are of one class, and those simple boards give all that lose"),
			story.Say("so a board loses when each class holds an even count, and a part's value is 2 to the power of its class"))
	}
	return []story.Step{partsStep(t.Said), step}
}

// figure returns the corner of a table of parts of one or two numbers.
func (t *partTable) figure() *story.Figure {
	names, low, classes := t.Part.Names, t.Part.Min, t.hasClasses()
	if len(names) > 2 {
		return nil
	}
	figure := &story.Figure{Corner: strings.Join(names, `\`)}
	for _, sample := range t.known {
		row, col, side := sample.Items[0]-low[0], sample.Items[len(low)-1]-low[len(low)-1], int64(shownSide)
		if len(names) == 1 {
			row, col, side = row/figureCols, row%figureCols, figureCols
		}
		cell := cellOf(game.Value(sample.Value))
		if class := bits.TrailingZeros64(uint64(sample.Value)); classes {
			cell = story.Cell{Text: fmt.Sprint(class), Class: class + 1}
		}
		if col < side && row < side && (len(names) == 2 || row < figureRows) {
			place(figure, int(row), int(col), cell)
		}
	}
	headed(figure, t.Part, figureCols)
	return figure
}

// failure tells what a search without a law saw all the same.
func (b *boardSearch) failure() *Result {
	tried := story.Say("no law passed its checks. Tried: values of coins, runs, gaps, pairs and lines, and formulas with cases")
	result := &Result{Grade: verify.None, Evidence: []story.Phrase{tried}, Steps: b.smallSteps()}
	if b.parts != nil && len(b.parts.known) > 0 {
		result.Steps = append(result.Steps, b.partsSteps()...)
	}
	if last := len(b.rejected) - 1; last >= 0 {
		result.Steps = append(result.Steps, nearMissStep(b.rejected[last], b.spec.Shape))
	}
	return result
}
