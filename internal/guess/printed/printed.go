// Package printed reads a table that someone else's program printed, and says how it read it.
//
// A file is read by this grammar:
//
//	file  = { title | [ heading ] block }     a heading, such as "k = 2", gives its block one more index
//	block = { row }
//	row   = entry { entry }                   the rows have one form; other lines are skipped, and named
//	entry = field { glue field }              as in "sg[3] = 1", "(3, 5)" or "0 1 0 2"
//	field = integer | fraction | word | filler
//
// The text is cleaned (clean.go). Its first lines show which words are values (tokens.go, discover.go, words.go), and
// it is cut into fields (lex.go, numbers.go), rows (lines.go), entries (entries.go) and blocks (blocks.go).
// Each layout then offers its readings of the entries: an index beside each value (columns.go, header.go), the same
// with nothing to show where an entry ends (regroup.go), one run of values (row.go), a matrix (matrix.go), a list of
// losing positions (list.go), boards of coins (boards.go), or lists or words with their answers (keyed.go).
// Lines of unspaced digits are read both as digits and as
// numbers (digits.go). A reading fills a Table (table.go), and what its values mean (meaning.go) may depend on their
// name (label.go).
package printed

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/textfile"
)

// The limits keep a table within about 2 GB of memory. Both leave room for 10^7 lines such as "sg[i][j] = v".
const (
	maxBytes  = 400 << 20
	maxFields = 32_000_000 // values and indexes together
)

// maxIndexes is the most indexes that a value, or numbers that a listed position, may have.
const maxIndexes = 6

// Options say what a file does not. The zero value is the default.
type Options struct {
	Layout Layout // the only reading to make; "" for every plausible one
	Start  *int64 // the first index where the file shows none; nil for 0, or for what its title says
	Swap   bool   // the words or digits for win and lose mean the opposite
}

// A Layout names a way to read a file. Besides those below, "column-N" takes the values from column N.
type Layout string

// The layouts.
const (
	Indexed Layout = "indexed" // each value stands with its indexes
	Row     Layout = "row"     // one run of values, however it is wrapped
	Digits  Layout = "digits"  // the same, where each digit of a line is a value
	Matrix  Layout = "matrix"  // rows and columns, with no indexes
	Headed  Layout = "headed"  // a matrix whose first row or column holds indexes
	Upper   Layout = "upper"   // a triangle whose rows all end in the last column
	Losing  Layout = "losing"  // the losing positions only
	Winning Layout = "winning" // the winning positions only
	Boards  Layout = "boards"  // boards of H and T, each with its value
	Lists   Layout = "lists"   // a list of integers before each value
	Words   Layout = "words"   // a word before each value
)

// ErrNoValues is the error for a file that holds no table at all.
var ErrNoValues = errors.New("there are no values here: a table holds numbers, or words such as win and lose")

// A reading is one way to understand a file.
type reading struct {
	layout    Layout
	plausible bool // otherwise it is made only when asked for
	fill      func(*builder) error
}

// Read returns the plausible readings of a printed table, likeliest first. There is at least one.
// An error about one place in the text begins with "line N: ".
func Read(r io.Reader, opts Options) ([]*Table, error) {
	text, err := textfile.Read(r, maxBytes)
	if err != nil {
		return nil, err
	}
	offers, err := offersFor(text, opts)
	if err != nil {
		return nil, err
	}
	if len(offers) == 0 {
		return nil, ErrNoValues
	}
	var tables []*Table
	var failures []error
	for _, o := range offers {
		if o.layout == opts.Layout || opts.Layout == "" && o.plausible {
			table, err := o.sheet.build(o.reading)
			if err != nil {
				failures = append(failures, err)
			} else if tables = append(tables, table); opts.Layout != "" {
				break
			}
		}
	}
	switch {
	case len(tables) > 0:
		return tables, nil
	case len(failures) > 0:
		return nil, failures[0]
	}
	return nil, fmt.Errorf("this table cannot be read as %q; --read-as takes %s here", opts.Layout, names(offers))
}

// An offer is a reading, with the sheet that it reads.
type offer struct {
	reading
	sheet *sheet
}

func offersFor(text string, opts Options) ([]offer, error) {
	cleaned := clean(text)
	s, err := lex(text, cleaned, 0)
	if err != nil {
		return nil, err
	}
	offers := s.offers(opts)
	keyed, err := keyedOffers(text, cleaned, opts)
	if err != nil || keyed != nil && opts.Layout == "" && s.words.letters != coins {
		return keyed, err
	} else if keyed != nil {
		keyed[0].plausible = false
		offers = append(offers, keyed...)
	}
	if block := findDigitBlock(cleaned); block != nil && !s.digitWords {
		return block.addOffers(offers, text, cleaned, opts), nil
	}
	return offers, nil
}

func (s *sheet) offers(opts Options) (offers []offer) {
	s.opts = opts
	for _, r := range s.readings() {
		offers = append(offers, offer{r, s})
	}
	return offers
}

func (s *sheet) readings() []reading {
	if s.words.letters == coins {
		return []reading{{Boards, true, s.fillBoards}}
	}
	if s.chooseEntries(); len(s.entries) == 0 {
		return nil
	}
	if blocks := s.blocks(); blocks != nil {
		return s.joined(blocks)
	}
	return s.layouts()
}

// layouts returns what each layout makes of the entries.
func (s *sheet) layouts() []reading {
	if s.digitRows == 0 { // digits with nothing between them are no columns of indexes
		s.records = s.findRecords()
	}
	// A layout that is sure of itself leaves the later ones implausible.
	var readings []reading
	settled := false
	for _, layout := range []func() (offers []reading, sure bool){
		s.verdictLists, s.titledList, s.indexRows, s.headedMatrix, s.pairs, s.columns, s.triples,
		s.labelledRows, s.tuples, s.block, s.zeroCorner, s.row,
	} {
		if settled && s.opts.Layout == "" {
			break
		}
		offers, sure := layout()
		for _, offer := range offers {
			offer.plausible = offer.plausible && !settled
			readings = append(readings, offer)
		}
		settled = settled || sure
	}
	return readings
}

func names(offers []offer) string {
	var list []string
	for _, o := range offers {
		list = append(list, string(o.layout))
	}
	slices.Sort(list)
	return strings.Join(slices.Compact(list), ", ")
}

// start returns the first index where the file shows none.
func (s *sheet) start() int64 {
	if s.opts.Start == nil {
		return 0
	}
	return *s.opts.Start
}

func (s *sheet) sayStart() story.Phrase {
	return story.Say("Indexes that the file does not show count from %s; --start changes that.", s.start())
}
