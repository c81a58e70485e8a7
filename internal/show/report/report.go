// Package report writes one self-contained page about a game: its rules, the way to its law, a picture, the solution
// in each language, and a small game to play.
//
// Write (report.go) fills page.html from small tables of its own (tables.go). The page's script, page.js, knows no
// rules: it walks a graph of positions that was solved beforehand (play.go). A problem file gets the same page without
// the picture and the game (problem.go).
package report

import (
	"bytes"
	"context"
	_ "embed"
	"html/template"
	"io"
	"strings"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/picture"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve"
	"github.com/dabiao/dabiao/internal/verify"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

// A page is all that the template shows. Whatever comes from a rule file is a plain string, and so is escaped.
type page struct {
	Locale    story.Locale
	Spec      *game.Spec
	Words     map[string]string
	Steps     []story.Step
	Law       []string
	Grade     verify.Grade
	Evidence  story.Step
	Picture   template.HTML // escaped by package picture
	Solutions []solution
	Play      *graph

	Style  template.CSS
	Script template.JS
}

type solution struct{ Language, Source string }

// Write writes the page about a game and the result of the search for its law.
func Write(ctx context.Context, w io.Writer, g game.Game, result *solve.Result, locale story.Locale) error {
	p := page{
		Locale: locale, Spec: g.Spec(), Steps: result.Steps, Grade: result.Grade,
		Evidence: render.Style{Locale: locale}.EvidenceStep(result.Grade, result.Evidence),
	}
	var err error
	if result.Law != nil {
		p.Law = result.Law.Lines()
		if p.Solutions, err = solutions(g.Spec(), result); err != nil {
			return err
		}
	}
	if t := tableToDraw(ctx, g); t != nil {
		var drawing bytes.Buffer
		if err := picture.Of(g.Spec(), t).WriteSVG(&drawing, locale); err != nil {
			return err
		}
		p.Picture = template.HTML(drawing.String())
	}
	if t := tableToPlay(ctx, g); t != nil {
		p.Play = newGraph(ctx, g, t)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return p.write(w)
}

func (p page) write(w io.Writer) error {
	p.Words, p.Style, p.Script = words(p.Locale), template.CSS(pageStyle), template.JS(pageScript)
	layout, err := template.New("page").Funcs(template.FuncMap{
		"say":    func(phrase story.Phrase) string { return phrase.In(p.Locale) },
		"trim":   strings.TrimSpace,
		"head":   render.RowHead,
		"tip":    tip,
		"colour": picture.ClassColour,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return layout.Execute(w, p)
}

var languageNames = map[emit.Lang]string{emit.CPP: "C++", emit.Python: "Python", emit.Go: "Go"}

func solutions(spec *game.Spec, result *solve.Result) ([]solution, error) {
	var all []solution
	for _, lang := range emit.Langs {
		source, err := render.Solution(spec, result, lang, false)
		if err != nil {
			return nil, err
		}
		all = append(all, solution{languageNames[lang], source})
	}
	return all, nil
}

// tip names a cell of a figure by its heads, where it has any, and gives its value.
func tip(figure *story.Figure, row, col int) string {
	var heads []string
	if row < len(figure.RowHead) {
		heads = append(heads, figure.RowHead[row])
	}
	if col < len(figure.ColHead) {
		heads = append(heads, figure.ColHead[col])
	}
	if len(heads) == 0 {
		return figure.Cells[row][col].Text
	}
	return strings.Join(heads, ", ") + ": " + figure.Cells[row][col].Text
}

// words returns the page's own wording, by the names that the template and the script use.
func words(locale story.Locale) map[string]string {
	translated := map[string]string{}
	for name, phrase := range map[string]story.Phrase{
		"rules":    story.Say("Rules"),
		"way":      story.Say("The way to the law"),
		"law":      story.Say("Law"),
		"table":    story.Say("The table"),
		"point":    story.Say("Point at the picture, or touch it, to read a value."),
		"solution": story.Say("Solution"),
		"copy":     story.Say("Copy"),
		"copied":   story.Say("Copied"),
		"play":     story.Say("Play against perfect play"),
		"start":    story.Say("Start from"),
		"again":    story.Say("Play again"),
		"hints":    story.Say("Mark winning moves"),
		"yourMove": story.Say("Your move. Choose what to leave:"),
		"youLeft":  story.Say("You left"),
		"itLeft":   story.Say("dabiao left"),
		"win":      story.Say("You win."),
		"lose":     story.Say("You lose."),
		"draw":     story.Say("The game is drawn."),
	} {
		translated[name] = phrase.In(locale)
	}
	return translated
}
