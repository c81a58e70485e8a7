// Package report writes one self-contained page about a game or a problem: its rules, the way to its law, its table,
// the solution in each language, and a small game to play.
//
// Write (game.go), WriteProblem (problem.go) and WriteGuess (guess.go) each fill page.html (report.go), in the words
// of words.go. The scripts know no rules: script/play.js walks a graph of positions that was solved beforehand
// (graph.go). play.go chooses where play may start, and states.go writes and explains its positions.
package report

import (
	"embed"
	"html/template"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/show/picture"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string

	// Each script is a module by itself.
	//
	//go:embed script/*.js
	scripts embed.FS
)

// A page is all that the template shows. Whatever comes from a rule file is a plain string, and so is escaped.
type page struct {
	Locale          story.Locale
	Name, Doc, Text string
	Settings        []string

	Law       []string
	Grade     verify.Grade
	Verdict   []story.Step // the evidence, and the cost
	Warnings  []story.Phrase
	Steps     []story.Step
	Table     *tableView
	Solutions []program
	Play      *play

	Words   map[string]string
	Style   template.CSS
	Scripts []template.JS
}

// A tableView is a picture in both widths, or a figure, or only a caption that says why there is neither.
type tableView struct {
	Caption, Warnings []story.Phrase
	Wide, Narrow      template.HTML // escaped by package picture
	Figure            *story.Figure
}

// A program is a solution in one language, or the reason why there is none in it.
type program struct{ Language, File, Source, Refusal string }

var languages = map[emit.Lang]program{
	emit.CPP:    {Language: "C++", File: "main.cpp"},
	emit.Python: {Language: "Python", File: "main.py"},
	emit.Go:     {Language: "Go", File: "main.go"},
}

func programs(source func(emit.Lang) (string, error), langs ...emit.Lang) (all []program) {
	for _, lang := range langs {
		var err error
		p := languages[lang]
		if p.Source, err = source(lang); err != nil {
			p.Refusal = err.Error()
		}
		all = append(all, p)
	}
	return all
}

func (p page) write(w io.Writer) error {
	p.Words, p.Style = words(p.Locale), template.CSS(pageStyle)
	names, _ := fs.Glob(scripts, "script/*.js") // embedded files cannot fail to be listed or read
	for _, name := range names {
		script, _ := scripts.ReadFile(name)
		p.Scripts = append(p.Scripts, template.JS(script))
	}
	layout, err := template.New("page").Funcs(template.FuncMap{
		"say":       func(phrase story.Phrase) string { return phrase.In(p.Locale) },
		"translate": func(c story.Catalog, text string) string { return c.Translate(text, p.Locale) },
		"settings":  render.Settings,
		"trim":      strings.TrimSpace,
		"hasPrefix": strings.HasPrefix,
		"head":      render.RowHead,
		"tip":       p.tip,
		"colour":    picture.ClassColour,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return layout.Execute(w, p)
}

// tip names a cell of a figure by its heads, where it has any, and gives its value.
func (p page) tip(figure *story.Figure, row, col int) string {
	var heads []string
	if row < len(figure.RowHead) {
		heads = append(heads, figure.RowHead[row])
	}
	if col < len(figure.ColHead) {
		heads = append(heads, figure.ColHead[col])
	}
	value := cellValue(figure, figure.Cells[row][col]).In(p.Locale)
	if len(heads) == 0 || value == "" {
		return value
	}
	return story.Say("%s: %s", strings.Join(heads, ", "), value).In(p.Locale)
}

// cellValue spells out the sign for an outcome. Only the table of a game has losing cells, and so such signs.
func cellValue(figure *story.Figure, cell story.Cell) story.Phrase {
	outcome, isSign := map[string]story.Phrase{"L": story.Say("losing"), ".": story.Say("winning"), "D": story.Say("drawn")}[cell.Text]
	if isSign && slices.ContainsFunc(slices.Concat(figure.Cells...), func(c story.Cell) bool { return c.Losing }) {
		return outcome
	}
	return story.Say("%s", cell.Text)
}
