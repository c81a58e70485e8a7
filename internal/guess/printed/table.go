package printed

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// A Table is one reading of a file: values at distinct indexes, in lexicographic order. It is never empty.
type Table struct {
	Layout   Layout
	Names    []string // one for each index
	Values   []int64
	Outcomes bool // the values are game.Win, game.Lose and game.Draw
	indexes  []int64
	keys     []string

	// Exact is nil, unless some value is a fraction or passes 64 bits. Then it holds every value, and Values has 0
	// for those.
	Exact []*big.Rat

	// Words names the Values that stand for words, such as TAK and NIE, or "impossible" among numbers.
	Words map[int64]string

	// Listed says that the table names the positions of one outcome only, and that those between have the other.
	Listed bool

	// Doubtful says that this reading must not be acted on unless the user picks it.
	Doubtful bool

	// Interleaved says that this reading takes for values what are more likely the indexes between them.
	Interleaved bool

	Shape   story.Phrase   // the reading in a few words
	Account []story.Phrase // the range of indexes, what was skipped, and what was assumed
}

// Index returns the indexes of value i. The caller must not change them.
func (t *Table) Index(i int) []int64 {
	n := len(t.Names)
	return t.indexes[i*n : (i+1)*n : (i+1)*n]
}

// Range returns the least and greatest that index k takes.
func (t *Table) Range(k int) (low, high int64) {
	low, high = t.indexes[k], t.indexes[k]
	for i := k; i < len(t.indexes); i += len(t.Names) {
		low, high = min(low, t.indexes[i]), max(high, t.indexes[i])
	}
	return low, high
}

// Zeros returns a table of numbers as one of outcomes, in which 0 loses.
func (t *Table) Zeros() *Table {
	zeros := *t
	zeros.Outcomes, zeros.Values = true, make([]int64, len(t.Values))
	for i, value := range t.Values {
		if zeros.Values[i] = int64(game.Win); value == 0 {
			zeros.Values[i] = int64(game.Lose)
		}
	}
	return &zeros
}

// A builder gathers the values of one reading.
type builder struct {
	*sheet
	table          Table
	values         []entered
	notes          []story.Phrase
	dropped        []int        // lines that this reading leaves out
	headings       map[int]bool // the lines that head blocks
	label          label        // of the values
	least          int64        // of 0 and the numbers
	holes, rounded int
	block          []int64 // the indexes that the heading gives
	err            error
}

// An entered value is a field, with its line.
type entered struct {
	value int64
	line  int32
	kind  kind
}

func (s *sheet) build(r reading) (*Table, error) {
	b := &builder{sheet: s, table: Table{Layout: r.layout}, label: s.titleLabel()}
	if err := cmp.Or(r.fill(b), b.err); err != nil {
		return nil, err
	}
	if len(b.values) == 0 {
		return nil, ErrNoValues
	}
	if err := b.sort(); err != nil {
		return nil, err
	}
	if err := b.settleMeaning(); err != nil {
		return nil, err
	}
	b.account()
	table := b.table // a copy, which does not keep the sheet in memory
	return &table, nil
}

// begin names the reading, and makes room for about that many more values.
func (b *builder) begin(shape story.Phrase, indexes, values int) {
	indexes += len(b.block)
	if len(b.values) > 0 && indexes != len(b.table.Names) {
		b.err = cmp.Or(b.err, errors.New("the blocks of this file are laid out in different ways; keep one table to a file"))
	}
	b.table.Shape, b.table.Names = shape, []string{"n"}
	if indexes > 1 {
		b.table.Names = strings.Split("abcdefghijklm"[:indexes], "")
	}
	b.values, b.table.indexes = slices.Grow(b.values, values), slices.Grow(b.table.indexes, values*indexes)
}

func (b *builder) note(phrase story.Phrase) {
	if !slices.ContainsFunc(b.notes, func(said story.Phrase) bool { return said.String() == phrase.String() }) {
		b.notes = append(b.notes, phrase)
	}
}

// add records a value. The first mistake stays in b.err.
func (b *builder) add(lineNumber int32, value field, index ...int64) {
	t := &b.table
	switch {
	case b.err != nil:
	case value.kind == hole:
		b.holes++
	case value.kind == rounded:
		b.rounded++
	case value.kind == decimal:
		b.err = b.errorAt(int(lineNumber), "holds a decimal, which has lost its exact value; "+
			"print integers, or fractions such as 7/4")
	case len(b.values) > 0 && (b.values[0].kind == word) != (value.kind == word):
		b.err = b.errorAt(int(lineNumber), "mixes numbers with words for outcomes, so its values are in doubt")
	default:
		b.values, t.indexes = append(b.values, entered{value.value, lineNumber, value.kind}), append(append(t.indexes, b.block...), index...)
	}
}

// sort orders the values, and drops repeats if they agree.
func (b *builder) sort() error {
	old, values, order := b.table, b.values, make([]int32, len(b.values))
	for i := range order {
		order[i] = int32(i)
	}
	compare := func(i, j int32) int { return slices.Compare(old.Index(int(i)), old.Index(int(j))) }
	slices.SortFunc(order, func(i, j int32) int { return cmp.Or(compare(i, j), int(i-j)) })
	b.values, b.table.indexes = make([]entered, 0, len(values)), make([]int64, 0, len(old.indexes))
	for k, i := range order {
		if k == 0 || compare(i, order[k-1]) != 0 {
			b.values, b.table.indexes = append(b.values, values[i]), append(b.table.indexes, old.Index(int(i))...)
		} else if earlier := values[order[k-1]]; !b.same(earlier, values[i]) {
			return b.errorAt(int(values[i].line), "gives index %v another value than line %d does; keep one table to a file",
				game.At(old.Index(int(i))...), earlier.line)
		}
	}
	return nil
}

func (b *builder) same(x, y entered) bool {
	if x.kind == exact && y.kind == exact {
		return b.exact[x.value].Cmp(b.exact[y.value]) == 0
	}
	return x.kind == y.kind && x.value == y.value
}

func (b *builder) account() {
	t := &b.table
	ranges := make([]string, len(t.Names))
	for k, name := range t.Names {
		low, high := t.Range(k)
		ranges[k] = fmt.Sprintf("%s = %d..%d", name, low, high)
	}
	if t.Keyed() {
		t.Account = append(t.Account, story.Say("%s rows.", len(t.Values)))
	} else if t.Listed {
		t.Account = append(t.Account, story.Say("%s positions, with %s.", len(t.Values), strings.Join(ranges, ", ")))
	} else {
		t.Account = append(t.Account, story.Say("%s values, with %s.", len(t.Values), strings.Join(ranges, ", ")))
	}
	t.Account = append(t.Account, b.notes...)
	if b.digitWords || b.digitRows > 0 {
		t.Account = append(t.Account, story.Say("Each digit of a long run is taken as one value."))
	}
	if b.holes > 0 {
		t.Account = append(t.Account, story.Say("Places with a mark or a blank for a value: %s.", b.holes))
	}
	if b.rounded > 0 {
		t.Account = append(t.Account, story.Say("Values left out, as rounded or too long: %s.", b.rounded))
	}
	if b.remark > 0 {
		t.Account = append(t.Account, story.Say("Words after the values are passed over, as in line %s: %s", b.remark, b.quote(b.remark)))
	}
	t.Account = append(t.Account, b.skipped()...)
}

// skipped quotes the first lines that were left out, and numbers some more.
func (b *builder) skipped() (said []story.Phrase) {
	const quoted, numbered = 4, 12
	lines := slices.Compact(slices.Sorted(slices.Values(slices.Concat(b.prose, b.strays, b.dropped))))
	lines = slices.DeleteFunc(lines, func(n int) bool { return b.headings[n] })
	var more []string
	for i, n := range lines[:min(len(lines), numbered+1)] {
		switch {
		case i < quoted:
			said = append(said, story.Say("Skipped line %s: %s", n, b.quote(n)))
		case i < numbered:
			more = append(more, strconv.Itoa(n))
		default:
			more = append(more, "…")
		}
	}
	if more != nil {
		said = append(said, story.Say("Other lines skipped: %s (%s).", len(lines)-quoted, strings.Join(more, ", ")))
	}
	return said
}
