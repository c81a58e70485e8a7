package report

import (
	"io"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/show/story"
	found "github.com/dabiao/dabiao/internal/solve/solution"
	"github.com/dabiao/dabiao/internal/verify"
)

// WriteProblem writes the page about a problem file, the result of the search for its law, and the programs of that.
func WriteProblem(
	w io.Writer, spec *problem.Spec, result *found.Result, programs map[emit.Lang]string, locale story.Locale,
) error {
	p := page{
		Locale: locale, Spec: &game.Spec{Name: spec.Name, Doc: spec.Doc, Text: spec.Text},
		Steps: result.Steps, Grade: result.Grade,
		Evidence: render.Style{Locale: locale}.EvidenceStep(result.Grade, result.Evidence),
	}
	p.Evidence.Lines = append(p.Evidence.Lines, result.Cost...)
	if result.Grade != verify.None {
		p.Law = result.Law
	}
	for _, lang := range emit.Langs {
		if program, ok := programs[lang]; ok {
			p.Solutions = append(p.Solutions, solution{languageNames[lang], program})
		}
	}
	return p.write(w)
}
