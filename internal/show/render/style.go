// Package render lays out what dabiao has found, for people and for scripts.
//
// A Style writes text for a terminal or a pipe (style.go): the steps of a story (steps.go) with their figures
// (figure.go), and tables (table.go). What scripts read has no Style, and so never changes (records.go).
// The result of a search becomes a story, or a program with its evidence, in account.go.
package render

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/dabiao/dabiao/internal/show/story"
)

// A Style says how text is to look. The zero value is plain English in lines of defaultWidth.
type Style struct {
	Locale story.Locale
	Colour bool // use a terminal's escape codes
	Width  int  // the columns at which prose wraps
}

const defaultWidth = 110

func (s Style) width() int {
	if s.Width <= 0 {
		return defaultWidth
	}
	return s.Width
}

// Codes for paint. Losing positions differ by more than hue, and every class has its label as well as its colour.
const (
	bold   = "1"
	faint  = "2"
	losing = "1;7"
)

// classInks are the colours of a 256-colour terminal nearest to the palette of Okabe and Ito.
var classInks = [...]int{214, 74, 36, 185, 32, 166, 175}

func classCode(class int) string {
	return fmt.Sprintf("1;38;5;%d", classInks[(class-1)%len(classInks)])
}

func (s Style) paint(code, text string) string {
	if !s.Colour || code == "" || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// columns returns how wide text is on a terminal, where a Chinese character takes two columns.
func columns(text string) int {
	total := 0
	for _, r := range text {
		total += runeColumns(r)
	}
	return total
}

func runeColumns(r rune) int {
	if r <= unicode.MaxASCII {
		return 1
	}
	if unicode.Is(unicode.Mn, r) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// padding returns the spaces that bring text to the given columns.
func padding(text string, to int) string { return strings.Repeat(" ", max(0, to-columns(text))) }

// wrap breaks text into lines of at most limit columns: at spaces, and between Chinese characters, though never
// before a stop or after an opening bracket. A word that is too long stays whole.
func wrap(text string, limit int) []string {
	var lines []string
	start, lastBreak, previous := 0, 0, ' '
	for i, r := range text {
		if mayBreak(previous, r) {
			lastBreak = i
		}
		if r != ' ' && lastBreak > start && columns(text[start:i])+runeColumns(r) > limit {
			lines = append(lines, strings.TrimRight(text[start:lastBreak], " "))
			start = lastBreak
		}
		previous = r
	}
	return append(lines, text[start:])
}

func mayBreak(before, after rune) bool {
	if after == ' ' || strings.ContainsRune("，。；：、）！？", after) || before == '（' {
		return false
	}
	return before == ' ' || runeColumns(before) == 2 || runeColumns(after) == 2
}
