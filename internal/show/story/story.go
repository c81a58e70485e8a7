// Package story holds the account of how a law was found, as data that can be shown in any medium and language.
//
// A Step is made of Phrases (story.go), whose Chinese is looked up by their format (locale.go). Texts that were
// finished in English, such as errors and laws, are translated by matching them against formats (finished.go).
package story

import (
	"cmp"
	"fmt"
)

// A Step is one paragraph of the account, such as "Tabulated  31 sizes from 1×1 to 5×5".
type Step struct {
	Label  Phrase
	Lines  []Phrase
	Figure *Figure `json:",omitempty"`
}

// A Phrase is an English format, which is also the key to its translations, with the texts that fill it.
type Phrase struct {
	Format  string
	Args    []string `json:",omitempty"`
	Catalog Catalog  `json:",omitempty"` // translates the Args
}

// Say returns a phrase. The format must be a string literal, so that a test can find it and demand its
// translation, and its only verb is %s: each argument is printed as by fmt.Sprint. Only errors and laws
// among them are translated.
func Say(format string, args ...any) Phrase {
	phrase := Phrase{Format: format}
	for _, arg := range args {
		phrase.Args = append(phrase.Args, fmt.Sprint(arg))
		phrase.Catalog = cmp.Or(phrase.Catalog, catalogOf(arg))
	}
	return phrase
}

// Tell returns a step without a figure.
func Tell(label Phrase, lines ...Phrase) Step { return Step{Label: label, Lines: lines} }

// String returns the phrase in English.
func (p Phrase) String() string { return fmt.Sprintf(p.Format, p.args(English)...) }

func (p Phrase) args(locale Locale) []any {
	args := make([]any, len(p.Args))
	for i, arg := range p.Args {
		args[i] = p.Catalog.Translate(arg, locale)
	}
	return args
}

// A Figure is a small piece of a table, in which a pattern can be seen.
type Figure struct {
	Corner           string   `json:",omitempty"` // names the axes, as in `a\b`
	ColHead, RowHead []string `json:",omitempty"`
	Cells            [][]Cell
}

// A Cell is one entry of a Figure.
type Cell struct {
	Text   string
	Losing bool `json:",omitempty"` // a losing position, which stands out
	Class  int  `json:",omitempty"` // from 1: cells of one class share a colour
}
