package report

import (
	"io"
	"slices"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify"
)

// A Guess is what was made of a printed table.
type Guess struct {
	Reading     story.Step   // how the file was understood
	Steps, Next []story.Step // the way to the law, and how to test it
	Law         []string     // nil where there is none
	Grade       verify.Grade
	Evidence    []story.Phrase

	Far    []Value
	Source func(emit.Lang) (string, error)
}

// A Value is what a law gives at an index beyond its table.
type Value struct{ Index, Answer string }

// WriteGuess writes the page about a printed table.
func WriteGuess(w io.Writer, g Guess, locale story.Locale) error {
	name := story.Say("From a printed table").In(locale)
	p := page{Locale: locale, Name: name, Law: g.Law, Grade: g.Grade, Steps: slices.Concat(g.Steps, g.Next)}
	if len(g.Far) > 0 {
		values := story.Tell(story.Say("Far values"))
		for _, v := range g.Far {
			values.Lines = append(values.Lines, story.Say("At %s: %s", v.Index, v.Answer))
		}
		p.Verdict = append(p.Verdict, values)
	}
	p.Verdict = append(p.Verdict, render.Style{Locale: locale}.EvidenceStep(g.Grade, g.Evidence), g.Reading)
	if g.Law != nil {
		p.Solutions = programs(g.Source, emit.Langs...)
	}
	return p.write(w)
}
