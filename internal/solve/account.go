package solve

import (
	"context"
	"fmt"
	"strings"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// The sizes of figures, which fit a terminal of 80 columns.
const (
	figureCols   = 16
	figureRows   = 4
	figureSide   = 12
	widestPeriod = 24
	listedLosers = 12
)

// corner returns the corner of a table of one or two numbers. A short period sets the width, so that it lines up.
func corner(s survey, shape game.Shape, level int, period int64) *story.Figure {
	if len(shape.Names) == 0 || len(shape.Names) > 2 {
		return nil
	}
	rows, cols := int64(figureSide), int64(figureSide)
	figure := &story.Figure{Corner: strings.Join(shape.Names, `\`)}
	if len(shape.Names) == 1 {
		rows, cols = figureRows, figureCols
		if period > 0 && period <= widestPeriod {
			cols = period * max(1, figureSide/period)
		}
	}
	for p, value := range s.values(level) {
		row, col := p.Items[0]-shape.Min[0], p.Items[len(p.Items)-1]-shape.Min[len(p.Items)-1]
		if len(p.Items) == 1 {
			row, col = row/cols, row%cols
		}
		if row < rows && col < cols {
			place(figure, int(row), int(col), cellOf(value))
		}
	}
	if len(figure.Cells) == 0 {
		return nil
	}
	headed(figure, shape, cols)
	return figure
}

// headed labels the rows and columns of the corner of a table. One of a single number has so many columns.
func headed(figure *story.Figure, shape game.Shape, cols int64) {
	rowStep, firstCol, sign := int64(1), shape.Min[len(shape.Min)-1], ""
	if len(shape.Names) == 1 {
		rowStep, firstCol, sign = cols, 0, "+"
	}
	for row := range figure.Cells {
		figure.RowHead = append(figure.RowHead, fmt.Sprint(shape.Min[0]+int64(row)*rowStep))
		for col := len(figure.ColHead); col < len(figure.Cells[row]); col++ {
			figure.ColHead = append(figure.ColHead, fmt.Sprint(sign, firstCol+int64(col)))
		}
	}
}

func place(figure *story.Figure, row, col int, cell story.Cell) {
	for len(figure.Cells) <= row {
		figure.Cells = append(figure.Cells, nil)
	}
	for len(figure.Cells[row]) <= col {
		figure.Cells[row] = append(figure.Cells[row], story.Cell{})
	}
	figure.Cells[row][col] = cell
}

func cellOf(value game.Value) story.Cell {
	cell := story.Cell{Text: value.String(), Losing: value.Outcome() == game.Lose}
	if !value.IsGrundy() {
		cell.Text = map[game.Value]string{game.Win: ".", game.Lose: "L", game.Draw: "D"}[value.Outcome()]
	}
	return cell
}

// tabulated tells what a level holds, and shows the start of it.
func tabulated(s survey, shape game.Shape, level int, period int64) []story.Step {
	step := story.Tell(story.Say("Tabulated"), s.describe(level))
	step.Figure = corner(s, shape, level, period)
	var losers []string
	for p, value := range s.values(level) {
		if value.Outcome() != game.Lose {
			continue
		}
		if len(losers) == listedLosers {
			losers = append(losers, "…")
			break
		}
		losers = append(losers, written(p))
	}
	if losers == nil {
		return []story.Step{step}
	}
	return []story.Step{step, story.Tell(story.Say("Losing"), story.Say("%s", strings.Join(losers, ", ")))}
}

func written(p game.Position) string {
	const widestBoard = 200 // coins
	if p.Cols > 0 && len(p.Items) > widestBoard {
		return fmt.Sprintf("(%.*s…, %d×%d)", widestBoard, p.String(), p.Rows(), p.Cols)
	}
	if len(p.Items) == 1 {
		return p.String()
	}
	return "(" + p.String() + ")"
}

// failure tells what a search without a law saw all the same.
func (h *hunter) failure(ctx context.Context) *Result {
	result := &Result{Grade: verify.None, Evidence: []story.Phrase{
		story.Say("no law passed its checks. Tried: periods, recurrences, digits, slopes, formulas with cases, and parts"),
	}}
	if limit := h.survey.obstacle(); limit != nil {
		result.Evidence = append(result.Evidence, story.Say("the table stopped at a limit: %s", limit))
	}
	if h.grown < 0 {
		return result
	}
	result.Steps = tabulated(h.survey, h.spec.Shape, h.grown, 0)
	miss := h.nearMiss(ctx)
	if miss == nil {
		return result
	}
	result.Steps = append(result.Steps, nearMissStep(miss, h.spec.Shape))
	return result
}

func nearMissStep(miss *finding, shape game.Shape) story.Step {
	lines := []story.Phrase{story.Say("%s", miss.law(shape))}
	if refuted := miss.report.Refuted; len(refuted) == 0 {
		lines = append(lines, miss.report.Evidence...)
	} else if refuted[0].Exact {
		lines = append(lines, story.Say("is wrong at %s", written(refuted[0].Position)))
	} else {
		lines = append(lines, story.Say("contradicts the rules at %s", written(refuted[0].Position)))
	}
	return story.Tell(story.Say("Near miss"), lines...)
}

// nearMiss returns the short law that held longest. Where none was ever proposed, it fits the first few positions.
func (h *hunter) nearMiss(ctx context.Context) *finding {
	const readable = 30 // nodes
	var best *finding
	reach := func(f *finding) int64 {
		if len(f.report.Refuted) == 0 {
			return 1 << 62
		}
		return weight(valued{Position: f.report.Refuted[0].Position})
	}
	for _, f := range h.rejected {
		if f.Cost() <= readable && (best == nil || reach(f) > reach(best)) {
			best = f
		}
	}
	src := h.source(0, is(game.Lose))
	for count := 256; best == nil && count >= 4; count /= 2 {
		for _, f := range find.Propose(work.New(ctx, work.Unlimited), src.Prefix(count), 0) {
			for _, misfit := range src.Misfits(f) {
				refuted := []verify.Counterexample{{Position: misfit.Position, Exact: true}}
				return &finding{Formula: f, report: verify.Report{Refuted: refuted}}
			}
		}
	}
	return best
}
