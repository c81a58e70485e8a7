package printed

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A label is a name or title that says what yes, true or 1 stands for. The zero value says nothing.
type label struct {
	text    string
	outcome game.Value
}

var (
	namesLoss = regexp.MustCompile(`(\b|is|can|will|must|first|second|alice|bob)los(e|es|er|ing|s|t)|\bcold\b|[败敗]|[必手]输|必负|` +
		`^(is ?)?p$|\b(is ?)?p[- ]?(pos|state|态|点|局)`)
	namesWin    = regexp.MustCompile(`(\b|is|can|will|must|first|second|alice|bob)w(in(s|ner|ning)?|on)\b|[胜勝赢]`)
	namesGrundy = regexp.MustCompile(`^sg\b|grundy`)
	namesOther  = regexp.MustCompile(`\b(second|2nd|bob)|[后後]手`)
	denies      = regexp.MustCompile(`\b(not|non|cannot|can'?t|never)\b|[不非]|` +
		`\b(no|false|0)\b *(=|:|->|means|is|if|for|表示|代表|为|是)|(=|->) *(no|false|0)$`)

	// A sentence is about the values if it asks or explains something. Otherwise it may state a rule of the game.
	explains = regexp.MustCompile(`whether|是否|能否|^(is|does|can|will) |` +
		`\b(yes|no|true|false|0|1)\b *(=|:|->|means|is|if|for|表示|代表|为|是)`)
	statesRule = regexp.MustCompile(`\b(last|who\w*|mov\w+|tak\w+|miser\w*|if|when)\b|最后|[取者谁]`)

	endsInValue = regexp.MustCompile(`([a-z]+|\d+|是|否)$`)
	subscripts  = regexp.MustCompile(`[\[(][^\])]*[\])]?`)
)

// labelIn returns what a name such as "lose[4]=" or "second_wins" says.
func labelIn(text string) label {
	words := strings.ReplaceAll(subscripts.ReplaceAllString(text, " "), "_", " ")
	l := claimOf(strings.TrimFunc(words, notLetter))
	if l.text != "" {
		l.text = strings.TrimFunc(subscripts.ReplaceAllString(text, ""), notLetter)
	}
	return l
}

func notLetter(r rune) bool { return !unicode.IsLetter(r) }

func claimOf(words string) label {
	loses := namesLoss.MatchString(words)
	if loses == namesWin.MatchString(words) {
		if namesGrundy.MatchString(words) {
			return label{words, game.Unknown} // no title can say otherwise
		}
		return label{}
	}
	for _, turns := range []*regexp.Regexp{namesOther, denies} {
		loses = loses != turns.MatchString(words)
	}
	if loses {
		return label{words, game.Lose}
	}
	return label{words, game.Win}
}

// titleLabel returns what the nearest title that speaks of the values says.
func (s *sheet) titleLabel() label {
	if len(s.entries) == 0 {
		return label{}
	}
	titles := s.titles()
	titles[0] = endsInValue.ReplaceAllString(titles[0], "")
	for _, title := range titles {
		if s.records != nil && s.records.header != nil && strings.ContainsAny(title, delimiters) &&
			strings.Contains(title, s.records.header[len(s.records.header)-1]) {
			continue // each name of a header speaks only of its own column
		}
		for _, clause := range strings.FieldsFunc(title, func(r rune) bool { return strings.ContainsRune(",;#()", r) }) {
			if l := clauseLabel(strings.TrimSpace(clause), statesRule.MatchString(title)); l.text != "" {
				return l
			}
		}
	}
	return label{}
}

func clauseLabel(clause string, inRule bool) label {
	const longestName = 5 // words
	switch {
	case explains.MatchString(clause):
		return claimOf(strings.ReplaceAll(clause, "_", " "))
	case inRule || len(strings.Fields(clause)) > longestName:
		return label{}
	}
	return labelIn(clause)
}

// labelOf returns what the name of a column says, or else a title.
func (r *records) labelOf(column int) label { return cmp.Or(r.nameOf(column), r.titleLabel()) }

// nameOf returns what is said just before a column's values, or at the start of their entries, or above them.
func (r *records) nameOf(column int) label {
	name := labelIn(r.textBefore(r.rows[0], column))
	if r.named {
		name = cmp.Or(name, labelIn(r.textBefore(r.rows[0], 0)))
	}
	if r.header != nil {
		name = cmp.Or(name, labelIn(r.header[column]))
	}
	return name
}

// textBefore returns what stands between a field of an entry and the one before it.
func (s *sheet) textBefore(e entry, at int) string {
	const farthest = 1 << 10
	text := s.rawLine(int(e.line))
	text = strip(fold(text[:min(len(text), farthest)]))
	text = text[:min(len(text), int(s.of(e)[at].end))]
	if at > 0 {
		text = text[min(len(text), int(s.of(e)[at-1].end)):]
	}
	return endsInValue.ReplaceAllString(text, "")
}
