package report

import (
	"context"
	"io"
	"iter"
	"slices"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/solution"
	"github.com/dabiao/dabiao/internal/task"
	"github.com/dabiao/dabiao/internal/work"
)

// WriteProblem writes the page about a problem file and the result of the search for its law.
func WriteProblem(ctx context.Context, w io.Writer, t *task.Task, result *solution.Result, locale story.Locale) (err error) {
	spec := t.File.Spec()
	p := page{
		Locale: locale, Name: spec.Name, Doc: spec.Doc, Text: spec.Text, Settings: spec.Settings,
		Steps: result.Steps, Grade: result.Grade, Play: playOf(ctx, t.File),
		Verdict: task.Verdict(render.Style{Locale: locale}, &solution.Result{
			Grade: result.Grade, Evidence: result.Evidence, Cost: result.Cost,
		}),
	}
	if task.IsSolved(result) {
		source := func(lang emit.Lang) (string, error) { return t.Program(result, lang) }
		p.Law, p.Solutions = result.Law, programs(source, emit.CPP, emit.Python)
	}
	if !slices.ContainsFunc(result.Steps, func(step story.Step) bool { return step.Figure != nil }) {
		p.Table = smallestCases(ctx, t, locale)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return p.write(w)
}

// smallestCases stands in for a table that the story lacks.
func smallestCases(ctx context.Context, t *task.Task, locale story.Locale) *tableView {
	const rows = 16
	table, err := t.Smallest(ctx, rows)
	if err != nil || len(table.Rows) == 0 {
		return nil // the search for a law has met the same, and the evidence tells of it
	}
	figure := &story.Figure{ColHead: table.Heads}
	figure.ColHead[len(table.Heads)-1] = story.Say("output").In(locale)
	for _, row := range table.Rows {
		figure.Cells = append(figure.Cells, render.PlainCells(row))
	}
	return &tableView{Caption: []story.Phrase{story.Say("The smallest inputs, and what the brute force prints.")}, Figure: figure}
}

func playOf(ctx context.Context, file *script.File) *play {
	if !file.AsksOfGame() {
		return &play{Notes: []story.Phrase{
			story.Say("There is no game to play: that takes a file that defines moves, and calls wins, outcome or grundy."),
		}}
	}
	p := newPlay(ctx, smallInputs(file))
	if len(p.Starts) > 0 {
		p.Notes = slices.Insert(p.Notes, 0, story.Say("Choose an input. Play begins at the first state that the file asks about."))
	}
	return p
}

// smallInputs offers the games of inputs that are drawn ever larger. The very smallest would end in a move or two.
func smallInputs(file *script.File) offers {
	const perSize, largest = 6, 1000
	return func(b *work.Budget) iter.Seq[offer] {
		return func(yield func(offer) bool) {
			source := inputs.New(file, 0)
			for size := int64(2); size <= largest; size += 1 + size/4 {
				for i := range perSize {
					c, err := source.Draw(b, inputs.Size{Length: 2 + size/2, Magnitude: size, Full: i%2 == 0})
					if err != nil {
						continue
					}
					played, parts, err := file.FirstQuestion(b, c)
					if err == nil && played != nil && !yield(offer{inputText(file.Spec(), c), played, parts}) {
						return
					}
				}
			}
		}
	}
}
