package printed

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// mostWords is the most words that make a column of outcomes: one each for win, lose and draw.
const mostWords = 3

// A vocabulary is the words that are values in one file. It is chosen for the whole file, since N wins beside P,
// loses beside Y, and is a name elsewhere. Every other word is glue.
type vocabulary struct {
	words    []string     // the commonest first
	meanings []game.Value // of each, or nil if they only stand for themselves
	letters  string       // all of them, if they are single letters, which need nothing between them
	standIn  bool         // they take the places of numbers
	asks     bool         // they say yes and no, and a label may say to what
}

// alphabets are the letters for win, lose and draw. The last one is that of coins.
var alphabets = []string{"npd", "ynd", "wld", "tfd", "abd", "fsd", coins}

const (
	coins = "ht"
	// The letters of the later alphabets are too often names to be taken for values on sight.
	sureAlphabets = 4
)

// newVocabulary gives words their meanings, if every one has one.
func newVocabulary(words []string) vocabulary {
	v, all := vocabulary{words: words}, strings.Join(words, "")
	if len(all) == len(words) && strings.TrimFunc(all, unicode.IsLetter) == "" {
		v.letters = all
		for _, alphabet := range alphabets {
			if strings.Trim(all, alphabet) == "" && strings.Contains(all, alphabet[1:2]) {
				v.words, v.letters = strings.Split(alphabet, ""), alphabet
				v.meanings, v.asks = []game.Value{game.Win, game.Lose, game.Draw}, alphabet == "ynd" || alphabet == "tfd"
			}
		}
		return v
	}
	if slices.ContainsFunc(words, func(w string) bool { return meaningOf(w) == game.Unknown }) {
		return v
	}
	v.asks = isAnswer(words[0])
	v.words = append(v.words, "draw", "drawn", "tie", "平局", "和局") // a draw may be too rare for the sample
	for _, w := range v.words {
		v.meanings = append(v.meanings, meaningOf(w))
	}
	return v
}

// spell returns the letters of a word that is made of those of an alphabet, as values. In "n=5" it is a name.
func spell(alphabet, word, rest string) []string {
	switch {
	case word == "" || strings.Trim(word, alphabet) != "" || len(word) > 1 && strings.HasPrefix(rest, "_"):
		return nil
	case alphabet != coins && len(word) <= 2 && rest != "":
		if isName(rest) || strings.IndexByte(`:\/`, rest[0]) >= 0 || isDigit(rest[0]) {
			return nil
		}
	}
	return strings.Split(word, "")
}

// take gives the lexer the words at that place, and returns their end. That is at if there is none.
func (v *vocabulary) take(lx *lexer, at int) int {
	rest := lx.line[at:]
	if v.letters != "" {
		end := wordEnd(rest)
		for _, letter := range spell(v.letters, rest[:end], rest[end:]) {
			if len(lx.fields) <= maxFields {
				at = lx.emit(word, int64(strings.Index(v.letters, letter)), at+1)
			}
		}
		return at
	}
	best, length := -1, 0
	for i, w := range v.words {
		if len(w) > length && strings.HasPrefix(rest, w) && wordEnd(rest) <= len(w) && !isName(rest[len(w):]) &&
			(isLetter(w[0]) && wordEnd(rest[len(w):]) == 0 || w[0] >= utf8.RuneSelf && !v.asks || standsAlone(lx.line, at, at+len(w))) {
			best, length = i, len(w)
		}
	}
	switch {
	case best < 0:
		return at
	case v.standIn:
		return lx.emit(standIn, int64(best), at+length)
	}
	return lx.emit(word, int64(best), at+length)
}

// spelling returns how the file itself writes a word of the vocabulary.
func (s *sheet) spelling(place int) string {
	w := s.words.words[place]
	pattern := regexp.QuoteMeta(w)
	if s.words.letters == "" && isLetter(w[0]) {
		pattern = `\b` + pattern
	}
	if found := regexp.MustCompile("(?i)"+pattern).FindAllString(sample(s.text), -1); found != nil {
		all := census{}
		for _, text := range found {
			all[text]++
		}
		return all.ranked()[0]
	}
	return w
}

func opposite(v game.Value) game.Value {
	switch v {
	case game.Win:
		return game.Lose
	case game.Lose:
		return game.Win
	}
	return v
}
