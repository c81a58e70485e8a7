package printed

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A sheet is a file on its way to becoming a Table.
type sheet struct {
	opts   Options
	text   string  // as it was written
	starts []int32 // of its lines
	words  vocabulary

	fields []field
	lines  []line // those that hold a field or an ellipsis
	prose  []int  // the numbers of the other lines that hold words
	glues  []glue
	exact  []*big.Rat // the fractions and the long integers

	digitWords bool
	digitRows  int // unless 0, a run of at least so many digits that ends its line is a row of values

	entries []entry
	records *records // nil unless the entries are of one small width
	heads   int      // the fields of each entry that stand before its last glue, as the 3 in "sg[3] = 1"
	named   bool     // each entry begins with a name, as in "n=3"
	remark  int      // the first line whose values are followed by other words than the rest
	strays  []int    // the numbers of the lines that hold fields, yet are not data
}

type kind uint8

const (
	number  kind = iota // an integer of 64 bits, which alone can be an index
	word                // a place in the vocabulary
	standIn             // the same, where the word takes the place of a number
	exact               // a place in sheet.exact
	hole                // a mark in the place of a value
	rounded             // a number that was rounded for printing
	decimal             // one that is not whole
	listed              // the game.Value that a list gives its positions
)

// wordHole is the value of a hole such as X or NaN, which unlike a dash cannot be part of a ruled line.
const wordHole = 1

// A field is an item that may be data.
type field struct {
	value int64
	glue  glueID // what stands before it
	cell  uint16 // the count of delimiters before it in its line
	end   uint16 // the column at which it ends
	kind  kind
	gap   byte // the strongest separator before it: a delimiter, ' ' for a space, '_' for more, or 0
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
	ids map[string]glueID

	line    string
	pending []byte // the glue so far
	gap     byte
	cell    int
}

// lex cuts a text into fields, given the same text cleaned.
func lex(text, cleaned string, digitRows int) (*sheet, error) {
	head := withoutComments(sample(cleaned))
	s := &sheet{text: text, starts: []int32{0}, words: findVocabulary(head), digitWords: hasDigitWords(head)}
	s.digitRows, s.glues = digitRows, []glue{noGlue: newGlue(""), otherGlue: newGlue("other")}
	for line := range strings.Lines(text) {
		s.starts = append(s.starts, s.starts[len(s.starts)-1]+int32(len(line)))
	}
	lx, lineNumber := &lexer{sheet: s, ids: map[string]glueID{"": noGlue}}, 0
	for text := range strings.Lines(cleaned) {
		lineNumber++
		first := len(s.fields)
		lx.scan(strip(text))
		if len(s.fields) > maxFields {
			return nil, fmt.Errorf("line %d: past the limit of %d values and indexes", lineNumber, maxFields)
		}
		nameOnce(s.fields[first:])
		if tail := lx.takeGlue(); len(s.fields) > first || s.glues[tail].dots && !s.glues[tail].words {
			s.lines = append(s.lines, line{int32(lineNumber), int32(first), tail})
		} else if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			s.prose = append(s.prose, lineNumber)
		}
	}
	return s, nil
}

func (lx *lexer) scan(text string) {
	lx.line, lx.gap, lx.cell = text, 0, 0
	for at := 0; at < len(text) && len(lx.fields) <= maxFields; {
		if isDigit(text[at]) || lx.isSign(at) {
			at = lx.number(at)
		} else if end := lx.words.take(lx, at); end > at {
			at = end
		} else {
			at = lx.other(at)
		}
	}
}

// nameOnce makes a line such as "j=1 j=2 j=3" a plain row with a name.
func nameOnce(fields []field) {
	if len(fields) < 3 {
		return
	}
	for _, f := range fields {
		if f.glue != fields[0].glue {
			return
		}
	}
	for i := 1; i < len(fields); i++ {
		fields[i].glue = noGlue
	}
}

// other takes the separator, the filler or the glue at that place, and returns its end.
func (lx *lexer) other(at int) int {
	switch c := lx.line[at]; c {
	case ' ':
		if lx.gap == 0 {
			lx.gap = ' '
		} else if lx.gap == ' ' {
			lx.gap = '_'
		}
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
		return lx.fillerOrGlue(at)
	}
	return at + 1
}

func (lx *lexer) fillerOrGlue(at int) int {
	rest := lx.line[at:]
	_, length := utf8.DecodeRuneInString(rest)
	length = max(length, wordEnd(rest))
	switch {
	case strings.HasPrefix(rest, ". . ."):
		lx.pending = append(lx.pending, "..."...)
		return at + len(". . .")
	case (rest[0] == '#' || strings.HasPrefix(rest, "n/")) && spreadsheetError.MatchString(rest):
		return lx.emit(hole, wordHole, at+len(spreadsheetError.FindString(rest)))
	case !isFiller(rest[:length]) || !standsAlone(lx.line, at, at+length) || isName(rest[length:]):
		lx.pending = append(lx.pending, rest[:length]...)
		return at + length
	case isLetter(rest[0]):
		return lx.emit(hole, wordHole, at+length)
	}
	return lx.emit(hole, 0, at+length)
}

// emit adds a field that ends at end, and returns end.
func (lx *lexer) emit(k kind, value int64, end int) int {
	lx.fields = append(lx.fields, field{value: value, kind: k, glue: lx.takeGlue(), gap: lx.gap,
		cell: uint16(min(lx.cell, math.MaxUint16)), end: uint16(min(end, math.MaxUint16))})
	lx.gap = 0
	return end
}

func (lx *lexer) takeGlue() glueID {
	id, known := lx.ids[string(lx.pending)]
	if !known && len(lx.glues) > math.MaxUint16 {
		id = otherGlue
	} else if !known {
		id = glueID(len(lx.glues))
		lx.glues = append(lx.glues, newGlue(string(lx.pending)))
		lx.ids[lx.glues[id].text] = id
	}
	lx.pending = lx.pending[:0]
	return id
}
