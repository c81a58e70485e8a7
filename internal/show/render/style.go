// Package render lays out what dabiao has found, for people and for scripts.
//
// A Style writes text for a terminal or a pipe (style.go): the steps of a story (steps.go) with their figures
// (figure.go), and tables (table.go). What scripts read has no Style, and so never changes (records.go).
// The result of a search becomes a story, or a program with its evidence, in account.go.
package render

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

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
func columns(text string) int { return uniseg.StringWidth(text) }

// padding returns the spaces that bring text to the given columns.
func padding(text string, to int) string { return strings.Repeat(" ", max(0, to-columns(text))) }

// Paragraph returns text in lines that fit.
func (s Style) Paragraph(text string) string { return strings.Join(wrap(text, s.width()), "\n") + "\n" }

// wrap breaks text into lines of at most limit columns, where Unicode allows it. A flag, a path or a formula without
// spaces stays whole, even if it is too long.
func wrap(text string, limit int) []string {
	lines, word, state := []string{""}, "", -1
	for text != "" {
		var segment string
		segment, text, _, state = uniseg.FirstLineSegmentInString(text, state)
		word += segment
		if last := word[len(word)-1]; text != "" && last != ' ' && max(last, text[0]) < utf8.RuneSelf {
			continue
		}
		line := &lines[len(lines)-1]
		if strings.TrimSpace(*line) != "" && columns(*line+strings.TrimRight(word, " ")) > limit {
			*line = strings.TrimRight(*line, " ")
			lines = append(lines, "")
		}
		lines[len(lines)-1], word = lines[len(lines)-1]+word, ""
	}
	return lines
}
