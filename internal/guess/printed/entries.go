package printed

import (
	"fmt"
	"slices"
	"strings"
)

// An entry is a stretch of fields that belong together: a value with its indexes, a tuple, or a row.
type entry struct {
	first, end int32
	line       int32
	bracketed  bool
	open       bool // its bracket is not yet closed at the end of its line
	dots       bool // an ellipsis follows it
	dotsBelow  bool // and that has a line of its own
}

func (s *sheet) of(e entry) []field { return s.fields[e.first:e.end] }

func (e entry) width() int { return int(e.end - e.first) }

// addEntries cuts line i into entries, leaving out its first few fields.
func (s *sheet) addEntries(i, title int) {
	ln := s.lines[i]
	fields, first := s.fieldsOf(i)[title:], ln.first+int32(title)
	width := s.entryWidth(fields)
	from := 0
	for at := 1; at <= len(fields); at++ {
		between := s.glues[ln.tail]
		if at < len(fields) {
			between = s.glues[fields[at].glue]
		}
		if at%width != 0 && !(between.plain && between.closes && s.heads == 0) {
			continue
		}
		e := entry{first: first + int32(from), end: first + int32(at), line: ln.number, dots: between.dots}
		e.bracketed = s.glues[fields[from].glue].opens && s.heads == 0 && between.closes
		e.open = s.glues[fields[from].glue].opens && s.heads == 0 && !between.closes && width == len(fields)
		s.addEntry(e, between.closes)
		from = at
	}
}

// addEntry adds e, as part of the entry before if that is a row in brackets which is wrapped over lines.
func (s *sheet) addEntry(e entry, closes bool) {
	if n := len(s.entries); n > 0 && s.entries[n-1].open && s.entries[n-1].end == e.first && !e.open && !e.bracketed &&
		!s.named && !s.entries[n-1].dots {
		last := &s.entries[n-1]
		last.end, last.dots, last.open, last.bracketed = e.end, e.dots, !closes, closes
		return
	}
	s.entries = append(s.entries, e)
}

func (s *sheet) markDots() {
	if n := len(s.entries); n > 0 {
		s.entries[n-1].dots, s.entries[n-1].dotsBelow = true, true
	}
}

// beforeDots cuts fields at an ellipsis among them, and reports whether there was one.
func (s *sheet) beforeDots(fields []field) ([]field, bool) {
	for i := 1; i < len(fields); i++ {
		if s.glues[fields[i].glue].dots {
			return fields[:i], true
		}
	}
	return fields, false
}

// usualWidth returns the width that nearly all entries have, or 0. Marks after a number do not count, unless
// every entry has them.
func (s *sheet) usualWidth() int {
	for _, width := range []int{s.entries[len(s.entries)/2].width(), s.entries[len(s.entries)/3].width()} {
		odd := 0
		for _, e := range s.entries {
			if e.width() != width {
				odd++
			}
		}
		if odd <= max(2, len(s.entries)/20) && 2*odd < len(s.entries) {
			return width
		}
	}
	width := slices.MinFunc(s.entries, func(a, b entry) int { return a.width() - b.width() }).width()
	for _, e := range s.entries {
		if !onlyMarks(s.of(e)[width:]) || s.of(e)[width-1].kind != number {
			return 0
		}
	}
	return width
}

func onlyMarks(fields []field) bool {
	return len(fields) == 0 || len(fields) == 1 && (fields[0].kind == word || fields[0].kind == hole)
}

// unbroken fails if a line with numbers interrupts entries that must be complete: a list, or values whose indexes
// come from counting. It may head a second table, or hold data whose loss would change the meaning of the rest.
func (s *sheet) unbroken(entries []entry) error {
	for _, stray := range s.strays {
		if stray > int(entries[0].line) && stray < int(entries[len(entries)-1].line) {
			return s.errorAt(stray, "is not like the lines around it, so what they mean is in doubt; "+
				"delete it, or put # before it")
		}
	}
	return nil
}

// errorAt returns an error that quotes a line, and goes on with what is wrong with it.
func (s *sheet) errorAt(lineNumber int, format string, args ...any) error {
	return fmt.Errorf("line %d: %s %s", lineNumber, s.quote(lineNumber), fmt.Sprintf(format, args...))
}

// rawLine returns a line as it stands in the file.
func (s *sheet) rawLine(lineNumber int) string {
	return s.text[s.starts[lineNumber-1]:s.starts[lineNumber]]
}

func (s *sheet) written(lineNumber int) string { return strings.TrimSpace(s.rawLine(lineNumber)) }

func (s *sheet) quote(lineNumber int) string {
	const longest = 40
	text := s.written(lineNumber)
	if short := fmt.Sprintf("%.*s", longest, text); short != text {
		text = short + "…"
	}
	return fmt.Sprintf("%q", text)
}

// titles returns the text that stands before the first entry, a line at a time and the nearest first.
func (s *sheet) titles() []string {
	const farthest, longest = 8, 200
	var titles []string
	first := s.entries[0]
	for n := int(first.line); n >= 1 && len(titles) < farthest; n-- {
		text := s.written(n)
		text = fold(text[:min(len(text), longest)])
		if n == int(first.line) {
			declared := strings.Index(text, strip(text)) // columns count from the end of a declaration
			text = text[:min(len(text), declared+int(s.fields[first.first].end))]
		}
		titles = append(titles, text)
	}
	return titles
}
