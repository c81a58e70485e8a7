package printed

import (
	"cmp"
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
	lines          []int32 // of each value
	notes          []story.Phrase
	dropped        []int // lines that this reading leaves out
	label          label // of the values
	holes, inexact int
	err            error
}

func (s *sheet) build(r reading) (*Table, error) {
	b := &builder{sheet: s, table: Table{Layout: r.layout}, label: s.titleLabel()}
	if err := cmp.Or(r.fill(b), b.err); err != nil {
		return nil, err
	}
	if len(b.table.Values) == 0 {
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

// begin names the reading, and makes room for about that many values.
func (b *builder) begin(shape story.Phrase, indexes, values int) {
	b.table.Shape, b.table.Names = shape, []string{"n"}
	if indexes > 1 {
		b.table.Names = strings.Split("abcdefg"[:indexes], "")
	}
	b.table.Values, b.lines = make([]int64, 0, values), make([]int32, 0, values)
	b.table.indexes = make([]int64, 0, values*indexes)
}

func (b *builder) note(phrase story.Phrase) { b.notes = append(b.notes, phrase) }

// add records a value. The first mistake stays in b.err.
func (b *builder) add(lineNumber int32, value field, index ...int64) {
	t := &b.table
	switch {
	case b.err != nil:
	case value.kind == hole:
		b.holes++
	case value.kind == inexact:
		b.inexact++
	case value.kind == fraction:
		b.err = b.errorAt(int(lineNumber),
			"holds a number that is not whole; write integers, with no marks between thousands")
	case len(t.Values) > 0 && t.Outcomes != (value.kind == verdict):
		b.err = b.errorAt(int(lineNumber), "mixes numbers with words for win and lose, so its values are in doubt")
	default:
		t.Outcomes = value.kind == verdict
		t.Values, t.indexes = append(t.Values, value.value), append(t.indexes, index...)
		b.lines = append(b.lines, lineNumber)
	}
}

// sort orders the values, and drops repeats if they agree.
func (b *builder) sort() error {
	old := b.table
	rising := true
	for i := 1; i < len(old.Values) && rising; i++ {
		rising = slices.Compare(old.Index(i-1), old.Index(i)) < 0
	}
	if rising {
		return nil
	}
	order := make([]int, len(old.Values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(slices.Compare(old.Index(i), old.Index(j)), i-j) })
	t := &b.table
	t.Values, t.indexes = nil, nil
	for k, i := range order {
		if k == 0 || !slices.Equal(old.Index(i), old.Index(order[k-1])) {
			t.Values, t.indexes = append(t.Values, old.Values[i]), append(t.indexes, old.Index(i)...)
		} else if earlier := order[k-1]; old.Values[earlier] != old.Values[i] {
			return b.errorAt(int(b.lines[i]),
				"gives index %v another value than line %d does; keep one table to a file",
				game.At(old.Index(i)...), b.lines[earlier])
		}
	}
	return nil
}

func (b *builder) account() {
	t := &b.table
	ranges := make([]string, len(t.Names))
	for k, name := range t.Names {
		low, high := t.Range(k)
		ranges[k] = fmt.Sprintf("%s = %d..%d", name, low, high)
	}
	if t.Listed {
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
	if b.inexact > 0 {
		t.Account = append(t.Account, story.Say("Values left out, as rounded or past 64 bits: %s.", b.inexact))
	}
	t.Account = append(t.Account, b.skipped()...)
}

// skipped quotes the first lines that were left out, and numbers some more.
func (b *builder) skipped() (said []story.Phrase) {
	const quoted, numbered = 4, 12
	lines := slices.Compact(slices.Sorted(slices.Values(slices.Concat(b.prose, b.strays, b.dropped))))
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
