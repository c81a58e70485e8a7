package report

import (
	"cmp"
	"context"
	"io"
	"iter"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve"
	"github.com/dabiao/dabiao/internal/work"
)

// Write writes the page about a game and the result of the search for its law.
func Write(ctx context.Context, w io.Writer, g game.Game, result *solve.Result, locale story.Locale) (err error) {
	spec := g.Spec()
	p := page{
		Locale: locale, Name: spec.Name, Doc: spec.Doc, Text: spec.Text, Settings: spec.Settings,
		Steps: result.Steps, Grade: result.Grade, Play: newPlay(ctx, smallPositions(g)),
		Verdict: []story.Step{render.Style{Locale: locale}.EvidenceStep(result.Grade, result.Evidence)},
	}
	if result.Law != nil {
		source := func(lang emit.Lang) (string, error) { return render.Solution(spec, result, lang, false) }
		p.Law, p.Solutions = result.Law.Lines(), programs(source, emit.Langs...)
	}
	if result.Law != nil && result.Law.Value != nil && spec.HasStart {
		p.Warnings = append(p.Warnings, story.Messages.Phrase(render.TurnsWarning))
	}
	p.Table, err = drawTable(ctx, g, locale)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	return p.write(w)
}

// smallPositions offers the positions of a game, the smallest first.
func smallPositions(g game.Game) offers {
	spec := g.Spec()
	size := inputs.Size{Length: inputs.Limit, Magnitude: inputs.Limit}
	if spec.Shape.Kind == game.Piles {
		size.Length = 3 // more would leave room only for piles of one or two
	}
	return func(b *work.Budget) iter.Seq[offer] {
		return func(yield func(offer) bool) {
			posed := judge.Pose(g, spec.Judge, nil)
			for c, err := range inputs.New(posed, 0).List(b, size) {
				if err != nil {
					return
				}
				p := posed.Position(c)
				if parts, err := g.Start(p); err != nil || !yield(offer{positionText(spec, p), g, parts}) {
					return
				}
			}
		}
	}
}
