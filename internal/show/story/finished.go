package story

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// A Catalog translates texts that were finished in English: put together far from any locale, some by Starlark or
// the system, and read as they are by scripts. It is a folder of zh, whose English formats have these holes:
//
//	%s  any text, which is kept
//	%d  an integer
//	%q  a text in double quotes
//	%w  a text that is translated in turn
//
// A translation takes them all as %s. Of the ways to read a text, that wins which leaves the least of it in holes.
type Catalog string

// The catalogs.
const (
	Messages     Catalog = "messages"     // errors, notes and help
	Laws         Catalog = "laws"         // the words around formulas
	Descriptions Catalog = "descriptions" // of the bundled examples, and of the games that a code names
)

// Translate returns a text in a locale. What the catalog does not know stays as it is.
func (c Catalog) Translate(text string, locale Locale) string {
	if locale != Chinese || c == "" {
		return text
	}
	t := translator{patterns: patterns()[c], read: map[string]reading{}}
	return t.best(text).chinese
}

// Phrase returns the phrase that is shown as Translate gives the text.
func (c Catalog) Phrase(text string) Phrase { return Say("%s", text).With(c) }

// With returns the phrase with a catalog for its arguments.
func (p Phrase) With(c Catalog) Phrase {
	p.Catalog = c
	return p
}

// catalogOf returns the catalog that can translate how a value prints, if there is one.
func catalogOf(value any) Catalog {
	switch value.(type) {
	case error:
		return Messages
	case interface{ Lines() []string }:
		return Laws
	}
	return ""
}

// A pattern is an entry of a catalog: pieces of English with a hole between each two.
type pattern struct {
	pieces  []string
	holes   []byte // the letter of each verb
	chinese string
	hasWord bool // and is not only punctuation
}

var verb = regexp.MustCompile(`%[sdqw]`)

func newPattern(english, chinese string) pattern {
	p := pattern{pieces: verb.Split(english, -1), chinese: chinese}
	for _, hole := range verb.FindAllString(english, -1) {
		p.holes = append(p.holes, hole[1])
	}
	p.hasWord = strings.ContainsFunc(strings.Join(p.pieces, ""), unicode.IsLetter)
	return p
}

var patterns = sync.OnceValue(func() map[Catalog][]pattern {
	all := map[Catalog][]pattern{}
	for _, e := range entries("zh/*/*.txt") {
		c := Catalog(path.Base(path.Dir(e.file)))
		all[c] = append(all[c], newPattern(e.english, e.chinese))
	}
	return all
})

// A reading is the translation of a text, and the count of its bytes that the patterns account for.
type reading struct {
	chinese string
	known   int
}

// mostTries ends the search in a text full of separators, such as a large dict that the rules print.
// A message of ours takes a few hundred.
const mostTries = 10_000

type translator struct {
	patterns []pattern
	read     map[string]reading
	tries    int
}

func (t *translator) best(text string) reading {
	best, seen := t.read[text]
	if seen {
		return best
	}
	best.chinese = text
	for _, p := range t.patterns {
		rest, begins := strings.CutPrefix(text, p.pieces[0])
		if !begins || !strings.HasSuffix(text, p.pieces[len(p.holes)]) {
			continue
		}
		t.fill(p, rest, nil, func(fillings []string) {
			if r := t.readAs(p, text, fillings); r.known > best.known {
				best = r
			}
		})
	}
	t.read[text] = best
	return best
}

// fill calls found with each way in which rest fills the holes of p that follow those filled already.
func (t *translator) fill(p pattern, rest string, filled []string, found func(fillings []string)) {
	hole := len(filled)
	if hole == len(p.holes) {
		if rest == "" {
			found(filled)
		}
		return
	}
	next, end := p.pieces[hole+1], 1
	if hole+1 == len(p.holes) {
		end = max(end, len(rest)-len(next))
	}
	for ; end <= len(rest) && t.tries < mostTries; end++ {
		gap := strings.Index(rest[end:], next)
		if gap < 0 {
			return
		}
		t.tries++
		if end += gap; fits(p.holes[hole], rest[:end]) {
			t.fill(p, rest[end+len(next):], append(filled, rest[:end]), found)
		}
	}
}

func fits(hole byte, text string) bool {
	switch hole {
	case 'd':
		return strings.Trim(text, "-0123456789") == ""
	case 'q':
		return text[0] == '"' && text[len(text)-1] == '"'
	}
	return true
}

func (t *translator) readAs(p pattern, text string, fillings []string) reading {
	own, within, args := len(text), 0, make([]any, len(fillings))
	for i, filling := range fillings {
		inner := reading{chinese: filling}
		if p.holes[i] == 'w' {
			inner = t.best(filling)
		}
		own, within, args[i] = own-len(filling), within+inner.known, inner.chinese
	}
	if !p.hasWord && within == 0 {
		return reading{} // punctuation alone may be the user's
	}
	return reading{fmt.Sprintf(p.chinese, args...), own + within}
}
