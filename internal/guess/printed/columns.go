package printed

import (
	"fmt"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// records are entries of one width, seen as columns.
type records struct {
	*sheet
	rows    []entry
	odd     []int // the lines of the other entries
	columns []int // those that say something

	header   []string // the name of each column, if a line above gives them
	numbered bool     // a column that only numbers the rows was left out of those
}

// findRecords returns the entries of the usual width, or nil if there is none or it is too great for indexes.
func (s *sheet) findRecords() *records {
	width := s.usualWidth()
	if width < 1 || width > maxIndexes+1 || len(s.entries) == 1 && s.heads == 0 {
		return nil
	}
	r := &records{sheet: s, rows: s.entries}
	misfit := func(e entry) bool { return e.width() < width || !onlyMarks(s.of(e)[width:]) }
	if slices.ContainsFunc(s.entries, misfit) {
		r.rows = nil
		for _, e := range s.entries {
			if misfit(e) {
				r.odd = append(r.odd, int(e.line))
			} else {
				r.rows = append(r.rows, e)
			}
		}
	}
	for column := range width {
		if !r.all(column, func(f field) bool { return f.kind == hole }) {
			r.columns = append(r.columns, column)
		}
	}
	r.header = r.findHeader(width)
	for r.numbersRows() {
		r.numbered, r.columns = true, r.columns[1:]
	}
	return r
}

func (r *records) at(row, column int) field { return r.fields[int(r.rows[row].first)+column] }

func (r *records) all(column int, holds func(field) bool) bool {
	for row := range r.rows {
		if !holds(r.at(row, column)) {
			return false
		}
	}
	return true
}

func (r *records) constant(column int) bool {
	first := r.at(0, column)
	return r.all(column, func(f field) bool { return f.value == first.value && f.kind == first.kind })
}

func (r *records) isWord(column int) bool { return r.at(len(r.rows)/2, column).kind == word }

func (r *records) isBits(column int) bool {
	return r.all(column, func(f field) bool { return f.kind == number && (f.value == 0 || f.value == 1) })
}

// rising reports whether a column never falls.
func (r *records) rising(column int) bool {
	for row := 1; row < len(r.rows); row++ {
		if r.at(row, column).value < r.at(row-1, column).value {
			return false
		}
	}
	return true
}

// counts reports whether the columns run as the variables of nested loops do: in nearly every row, the innermost
// takes its usual step or starts again as another moves on.
func (r *records) counts(columns []int) bool {
	if len(columns) == 0 || len(r.rows) < 3 || r.at(len(r.rows)/2, columns[0]).kind != number {
		return false
	}
	rows := min(len(r.rows), 1<<16) // the rest would show nothing new
	for _, inner := range []int{columns[len(columns)-1], columns[0]} {
		steps, carries := map[int64]int{}, 0
		for row := 1; row < rows && len(steps) <= longRow; row++ {
			moved := func(k int) bool { return k != inner && r.at(row, k).value != r.at(row-1, k).value }
			if slices.ContainsFunc(columns, moved) {
				carries++
			} else {
				steps[r.at(row, inner).value-r.at(row-1, inner).value]++
			}
		}
		for step, taken := range steps {
			if step != 0 && len(steps) <= longRow && taken > max(carries, 1) && 10*(taken+1) >= 9*(rows-1-carries) {
				return true
			}
		}
	}
	return false
}

// columns offers the readings in which each value stands beside its indexes.
func (s *sheet) columns() (offers []reading, sure bool) {
	r := s.records
	if r == nil || len(r.columns) < 2 {
		return nil, false
	}
	numeric := slices.DeleteFunc(slices.Clone(r.columns), r.isWord)
	if len(numeric) == 0 || len(r.columns)-len(numeric) > 2 {
		return nil, false
	}
	if len(numeric) < len(r.columns) {
		return r.withVerdicts(numeric), true
	}
	last := len(numeric) - 1
	indexes, value := numeric[:last], numeric[last]
	assigned := s.heads == value && !s.glues[r.at(0, value).glue].words // as in "sg[3] = 1", but not "a=3 b=5"
	switch {
	case r.constant(value) && r.at(0, value).value == 0 && !r.solid(indexes):
		return r.zerosOnly(indexes, value), true
	case assigned || r.counts(indexes):
		// Two columns that rise, in brackets or with gaps in the first, may be losing pairs after all.
		pairs := !assigned && last == 1 && r.rising(value) && (r.rows[0].bracketed || !r.solid(indexes))
		offers = []reading{r.indexed(Indexed, true, indexes, value)}
		if r.numbered {
			offers = append(offers, r.indexed(columnLayout(value), false, indexes, value))
		}
		return offers, !pairs
	case s.heads == 0 && r.counts(numeric[1:]):
		return []reading{r.indexed(Indexed, true, numeric[1:], numeric[0])}, true
	case r.counts(numeric[:1]) && s.heads != 1:
		return r.eachColumn(numeric), s.heads > 0
	}
	sparse := s.heads == value ||
		s.heads == 0 && last <= 2 && !r.rows[0].bracketed && r.rising(numeric[0]) && !s.risesThroughout()
	return []reading{r.indexed(Indexed, sparse, indexes, value)}, false
}

// solid reports whether the indexes leave no gaps.
func (r *records) solid(indexes []int) bool { return float64(len(r.rows)) >= r.span(indexes) }

// span counts the positions between the least and greatest of the indexes.
func (r *records) span(indexes []int) float64 {
	size := 1.0
	for _, column := range indexes {
		low, high := r.at(0, column).value, r.at(0, column).value
		for row := range r.rows {
			low, high = min(low, r.at(row, column).value), max(high, r.at(row, column).value)
		}
		size *= float64(high) - float64(low) + 1
	}
	return size
}

// withVerdicts reads entries such as "1 2 win". Where a Grundy value stands beside its verdict, it keeps the value.
func (r *records) withVerdicts(numeric []int) []reading {
	verdicts := slices.DeleteFunc(slices.Clone(r.columns), func(column int) bool { return !r.isWord(column) })
	value, last := verdicts[len(verdicts)-1], len(numeric)-1
	if r.constant(value) && len(r.rows) > 2 && !r.solid(numeric) && r.decides(r.at(0, value)) {
		outcome := r.meaning(r.at(0, value))
		if r.words.asks && r.labelOf(value).outcome == game.Lose {
			outcome = opposite(outcome)
		}
		return []reading{r.list(outcome, true, numeric), r.indexed(Indexed, false, numeric, value)}
	}
	// Under a name such as is_losing, it is "true" that goes with 0.
	agrees := func(row int) bool {
		return (r.at(row, numeric[last]).value == 0) == (r.at(row, value).value == r.at(0, value).value)
	}
	redundant := r.counts(numeric[:last]) || len(r.rows) > longRow && r.span(numeric[:last]) == float64(len(r.rows))
	for row := 0; row < len(r.rows) && redundant; row++ {
		redundant = agrees(row) == agrees(0)
	}
	if redundant {
		return []reading{r.indexed(Indexed, true, numeric[:last], numeric[last])}
	}
	return []reading{r.indexed(Indexed, true, numeric, value)}
}

// zerosOnly reads lines such as "sg[5]=0" with gaps between. Most likely the others were not printed.
func (r *records) zerosOnly(indexes []int, value int) []reading {
	offers := []reading{r.list(game.Lose, true, indexes), r.indexed(Indexed, true, indexes, value)}
	for i, offer := range offers {
		offers[i].fill = func(b *builder) error {
			b.table.Doubtful = r.opts.Layout == ""
			return offer.fill(b)
		}
	}
	return offers
}

// eachColumn reads several columns of values beside one of indexes.
func (r *records) eachColumn(numeric []int) (offers []reading) {
	for _, column := range numeric[1:] {
		dull := r.constant(column) || r.counts([]int{column})
		offers = append(offers, r.indexed(columnLayout(column), !dull, numeric[:1], column))
	}
	// Where a second column counts, and no name tells them apart, the first may only number the rows.
	if len(numeric) == 3 && r.heads == 0 && r.counts(numeric[1:2]) && !r.namedAsIndex(numeric[0]) {
		offers = append(offers, r.indexed(Indexed, true, numeric[1:2], numeric[2]))
	}
	return offers
}

func columnLayout(column int) Layout { return Layout(fmt.Sprint("column-", column+1)) }

func (r *records) indexed(layout Layout, plausible bool, indexes []int, value int) reading {
	return reading{layout, plausible, func(b *builder) error {
		shape := story.Say("each value with its index, as in %s", r.quote(int(r.rows[0].line)))
		if len(indexes) == 1 && indexes[0] > 0 && indexes[0] < value && r.heads == 0 && !r.isWord(value) {
			shape = story.Say("indexes in column %s, and values in column %s", indexes[0]+1, value+1)
		} else if layout != Indexed && !r.numbered {
			shape = story.Say("indexes in the first column, and values in column %s", value+1)
		}
		b.label = r.labelOf(value)
		varying := r.varying(b, indexes)
		b.begin(shape, len(varying), len(r.rows))
		r.addAll(b, varying, func(row int) field { return r.at(row, value) })
		r.notePassedOver(b, indexes, value)
		return nil
	}}
}

// notePassedOver names the columns that vary, and are neither indexes nor the values.
func (r *records) notePassedOver(b *builder, indexes []int, value int) {
	for _, column := range r.columns {
		if column != value && !slices.Contains(indexes, column) && !r.constant(column) {
			b.note(story.Say("Column %s is passed over.", column+1))
		}
	}
}

// varying drops the indexes that never change, such as a parameter that is printed on every line.
func (r *records) varying(b *builder, indexes []int) []int {
	varying := slices.DeleteFunc(slices.Clone(indexes), r.constant)
	if len(varying) == 0 {
		return indexes
	}
	for _, column := range indexes {
		if !slices.Contains(varying, column) {
			b.note(story.Say("Number %s of each entry is always %s, and is left out.", column+1, r.at(0, column).value))
		}
	}
	return varying
}

// addAll adds a value for each row whose indexes are all whole numbers.
func (r *records) addAll(b *builder, indexes []int, value func(row int) field) {
	b.dropped = append(b.dropped, r.odd...)
	if r.numbered {
		b.note(story.Say("The first column only numbers the rows, and is left out."))
	}
	index := make([]int64, len(indexes))
	for row, e := range r.rows {
		whole := true
		for k, column := range indexes {
			index[k], whole = r.at(row, column).value, whole && r.at(row, column).kind == number
		}
		if whole {
			b.add(e.line, value(row), index...)
		} else {
			b.dropped = append(b.dropped, int(e.line))
		}
	}
}
