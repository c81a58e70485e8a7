package solve

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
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

// smallSteps tells what the small boards show: which lose, and whether those form a linear space.
func (b *boardSearch) smallSteps() []story.Step {
	if len(b.tables) == 0 {
		return nil
	}
	shown := b.shownTable()
	sizes := story.Say("every board of %s sizes, from %s to %s", len(b.tables), b.tables[0], b.tables[len(b.tables)-1])
	steps := []story.Step{
		story.Tell(story.Say("Tabulated"), sizes),
		showing(story.Say("Losing"), story.Say("on %s, these %s:", shown, len(shown.losing())), shown.losing()),
	}
	spanned := true // by the simple boards
	for _, t := range b.tables {
		if _, witness := t.Basis(); witness != nil {
			return steps
		}
		_, complete := t.Classes()
		spanned = spanned && complete
	}
	basis, _ := shown.Basis()
	if len(basis) == 0 {
		return steps
	}
	closed := story.Say("on every size their count is a power of two, and they are closed under XOR")
	numbered := story.Say("losing boards number 1, 2, 4, … give all the others by XOR; on %s:", shown)
	simple := story.Say("the losing boards with two T do not give all the others, so classes are not enough")
	if spanned {
		simple = story.Say("the losing boards with two T give all the others too; cells that share one form a class")
	}
	return append(steps, story.Tell(story.Say("Closure"), closed), showing(story.Say("Basis"), numbered, basis),
		story.Tell(story.Say("Simple"), simple))
}

func partsStep(said story.Phrase) story.Step {
	return story.Tell(story.Say("Parts"), said, story.Say("and a position's value is the XOR of theirs"))
}

// partsSteps tells how boards fall into parts, and shows the values or the classes of the first few.
func (b *boardSearch) partsSteps() []story.Step {
	t, classes := b.parts, b.parts.hasClasses() && !b.sawSudden
	step := story.Tell(story.Say("Values"), story.Say("%s of them were worked out", len(t.known)))
	if step.Figure = t.figure(classes); classes {
		step.Label, step.Lines = story.Say("Classes"), []story.Phrase{
			story.Say("the %s values worked out are all powers of two; their exponents are the classes", len(t.known)),
			story.Say("so a board loses exactly when each class occurs an even number of times"),
		}
	}
	return []story.Step{partsStep(t.Said), step}
}

// figure returns the corner of a table of parts of one or two numbers.
func (t *partTable) figure(classes bool) *story.Figure {
	names, low := t.Part.Names, t.Part.Min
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
	tried := story.Say("no law passed its checks. Tried: coins, runs, gaps, pairs, lines, and formulas with cases")
	result := &Result{Grade: verify.None, Evidence: []story.Phrase{tried}, Steps: b.smallSteps()}
	if b.parts != nil && len(b.parts.known) > 0 {
		result.Steps = append(result.Steps, b.partsSteps()...)
	}
	if last := len(b.rejected) - 1; last >= 0 {
		result.Steps = append(result.Steps, nearMissStep(b.rejected[last], b.spec.Shape))
	}
	return result
}
