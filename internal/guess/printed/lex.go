package printed

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A sheet is a file on its way to becoming a Table.
type sheet struct {
	opts    Options
	text    string // as it was written
	letters letters
	fields  []field
	lines   []line // those that hold a field or an ellipsis
	prose   []int  // the numbers of the other lines that hold words
	glues   []glue

	spellings  spellings
	digitWords bool
	digitRows  int // unless 0, a run of at least so many digits that ends its line is a row of values

	entries []entry
	records *records // nil unless the entries are of one small width
	heads   int      // the fields of each entry that stand before its last glue, as the 3 in "sg[3] = 1"
	named   bool     // each entry begins with a name, as in "n=3"
	strays  []int    // the numbers of the lines that hold fields, yet are not data
}

type kind uint8

const (
	number   kind = iota
	verdict       // a game.Value
	coin          // 0 for H, 1 for T
	hole          // a mark in the place of a value
	inexact       // a number past 64 bits, or one that was rounded for printing
	fraction      // a number that is not whole
)

// wordHole is the value of a hole such as X or NaN, which unlike a dash cannot be part of a ruled line.
const wordHole = 1

// A field is an item that may be data.
type field struct {
	value int64
	glue  glueID // what stands before it
	cell  uint16 // the count of commas, semicolons and tabs before it in its line
	end   uint16 // the column at which it ends
	kind  kind
	gap   byte // the strongest separator before it: one of ",;|\t", ' ' for a space, '_' for more, or 0
}

// A line holds the fields from first up to the first of the next line.
type line struct {
	number, first int32
	tail          glueID
}

// Glue is the text between two fields, less its separators, and with round brackets for all kinds.
type glue struct {
	text                       string
	words, opens, closes, dots bool
	plain                      bool // it holds at most an ellipsis, or the brackets between two tuples
}

type glueID uint16

// Two glues are always there: none, and one that stands for any other once a file has used up the IDs.
const noGlue, otherGlue glueID = 0, 1

func newGlue(text string) glue {
	g := glue{text: text, words: strings.ContainsFunc(text, unicode.IsLetter), dots: strings.Contains(text, "..."),
		opens: strings.Contains(text, "("), closes: strings.Contains(text, ")")}
	g.plain = strings.Trim(text, "().") == "" && g.opens == g.closes && (g.dots || !strings.Contains(text, "."))
	return g
}

type lexer struct {
	*sheet
	ids     map[string]glueID
	last    glueID
	follows [math.MaxUint16 + 1]glueID

	line        string
	first       int    // the first field of this line
	pending     []byte // the glue so far
	gap         byte
	cell        int
	quotesLines bool   // a quoted cell has held several numbers, so commas in quotes do not mark thousands
	subject     string // the last field, if it named a player: a verb may still turn it round
}

func lex(text string, digitRows int) (*sheet, error) {
	folded := fold(text)
	s := &sheet{text: text, letters: chooseLetters(folded), spellings: spellings{}, digitWords: hasDigitWords(folded)}
	s.digitRows = digitRows
	s.glues = []glue{noGlue: newGlue(""), otherGlue: newGlue("other")}
	s.fields = make([]field, 0, min(countFields(folded), maxFields+1))
	s.lines = make([]line, 0, min(strings.Count(folded, "\n")+1, cap(s.fields)))
	lx := &lexer{sheet: s, ids: map[string]glueID{"": noGlue}}
	lineNumber := 0
	for text := range strings.Lines(folded) {
		lineNumber++
		lx.scan(strip(text))
		if len(s.fields) > maxFields {
			return nil, fmt.Errorf("line %d: past the limit of %d values and indexes", lineNumber, maxFields)
		}
		if tail := lx.takeGlue(); len(s.fields) > lx.first || s.glues[tail].dots && !s.glues[tail].words {
			s.lines = append(s.lines, line{int32(lineNumber), int32(lx.first), tail})
		} else if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			s.prose = append(s.prose, lineNumber)
		}
	}
	return s, nil
}

func (lx *lexer) scan(text string) {
	lx.line, lx.first, lx.gap, lx.cell, lx.subject = text, len(lx.fields), 0, 0, ""
	for at := 0; at < len(text) && len(lx.fields) <= maxFields; {
		switch c := text[at]; {
		case isDigit(c), c == '-' && lx.isSign(at):
			at = lx.number(at)
		case isLetter(c):
			at = lx.word(at)
		case c >= utf8.RuneSelf:
			at = lx.wideRune(at)
		default:
			at = lx.punctuation(at)
		}
	}
	nameOnce(lx.fields[lx.first:])
}

// nameOnce makes a line such as "j=1 j=2 j=3" a plain row with a name.
func nameOnce(fields []field) {
	if len(fields) < 3 || slices.ContainsFunc(fields, func(f field) bool { return f.glue != fields[0].glue }) {
		return
	}
	for i := 1; i < len(fields); i++ {
		fields[i].glue = noGlue
	}
}

func (lx *lexer) punctuation(at int) int {
	switch c := lx.line[at]; c {
	case ' ':
		lx.space()
	case ',', ';', '\t', '|', '&':
		lx.cell++
		if lx.gap == 0 || lx.gap == ' ' || lx.gap == '_' || c != '\t' {
			lx.gap = c
		}
	case '"', '\'', '`':
	case '(', '[', '{':
		lx.pending = append(lx.pending, '(')
	case ')', ']', '}':
		lx.pending = append(lx.pending, ')')
	default:
		if length := spreadsheetError(lx.line[at:]); length > 0 {
			return lx.emit(hole, wordHole, at+length)
		}
		if strings.HasPrefix(lx.line[at:], ". . .") {
			lx.pending = append(lx.pending, "..."...)
			return at + len(". . .")
		}
		if strings.IndexByte("-.*?_/\\", c) >= 0 && lx.standsAlone(at, at+1) {
			return lx.emit(hole, 0, at+1)
		}
		lx.pending = append(lx.pending, c)
	}
	return at + 1
}

func (lx *lexer) space() {
	switch lx.gap {
	case 0:
		lx.gap = ' '
	case ' ':
		lx.gap = '_'
	}
}

const separators = " \t,;|&\"'"

// standsAlone reports whether only separators touch line[from:to].
func (lx *lexer) standsAlone(from, to int) bool {
	return (from == 0 || strings.IndexByte(separators+"[{(=:", lx.line[from-1]) >= 0) &&
		(to == len(lx.line) || strings.IndexByte(separators+"]})", lx.line[to]) >= 0)
}

// emit adds a field that ends at end, and returns end.
func (lx *lexer) emit(k kind, value int64, end int) int {
	lx.fields = append(lx.fields, field{value: value, kind: k, glue: lx.takeGlue(), gap: lx.gap,
		cell: uint16(min(lx.cell, math.MaxUint16)), end: uint16(min(end, math.MaxUint16))})
	lx.gap, lx.subject = 0, ""
	return end
}

func (lx *lexer) takeGlue() glueID {
	if len(lx.pending) == 0 {
		return noGlue
	}
	// Lines repeat their glue, so what followed the last one before most likely follows it again.
	id := lx.follows[lx.last]
	known := lx.glues[id].text == string(lx.pending)
	if !known {
		id, known = lx.ids[string(lx.pending)]
	}
	if !known && len(lx.glues) > math.MaxUint16 {
		id = otherGlue
	} else if !known {
		id = glueID(len(lx.glues))
		lx.glues = append(lx.glues, newGlue(string(lx.pending)))
		lx.ids[lx.glues[id].text] = id
	}
	lx.pending, lx.follows[lx.last], lx.last = lx.pending[:0], id, id
	return id
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return c >= 'a' && c <= 'z' }
