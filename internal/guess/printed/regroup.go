package printed

import "slices"

// regroup returns all the fields in groups of a width, as records, or nil. It serves rows such as "1 0 2 1 3 0",
// where only the counting shows where each entry ends.
func (s *sheet) regroup(width int) *records {
	entries := s.entries
	if s.heads > 0 || len(entries) > 1 && entries[1].bracketed {
		return nil
	}
	r := &records{sheet: s}
	if len(entries) > 1 && entries[0].width() == 1 && entries[1].width() > width {
		r.odd, entries = []int{int(entries[0].line)}, entries[1:] // a console echoes the size that was typed in
	}
	first := entries[0].first
	for i, e := range entries {
		if i > 0 && e.first != entries[i-1].end {
			first = e.first
		}
		for ; first+int32(width) <= e.end; first += int32(width) {
			r.rows = append(r.rows, entry{first: first, end: first + int32(width), line: e.line})
		}
	}
	if len(r.rows) < 2 {
		return nil
	}
	return r
}

// isAsPrinted reports whether the entries had that width already.
func (r *records) isAsPrinted() bool {
	return r.sheet.records != nil && r.sheet.records.rows[0].width() == r.rows[0].width()
}

// step returns the even step by which a column goes on, or 0.
func (r *records) step(column int) int64 {
	return stepOf(len(r.rows), func(row int) field { return r.at(row, column) })
}

// inTurn returns the columns of the index and the value in pairs whose indexes count, or nil.
func (r *records) inTurn() []int {
	if r == nil || r.isAsPrinted() {
		return nil
	}
	for _, columns := range [][]int{{0, 1}, {1, 0}} {
		// Many plain runs, such as 0 2 7 9 14 16, are two progressions in turn.
		if step := r.step(columns[0]); step == 1 || step == -1 || step != 0 && !r.even(columns[1]) {
			return columns
		}
	}
	return nil
}

func (r *records) even(column int) bool { return r.step(column) != 0 || r.constant(column) }

// pairs offers indexes and values in turn, and the run of them all where the spacing allows that too.
func (s *sheet) pairs() (offers []reading, sure bool) {
	r := s.regroup(2)
	columns := r.inTurn()
	if columns == nil {
		if r != nil && r.sideBySide() {
			return []reading{r.indexed(Indexed, true, []int{0}, 1)}, true
		}
		return nil, false
	}
	pairs, valueFirst := r.indexed(Indexed, true, columns[:1], columns[1]), columns[0] == 1
	switch {
	case !valueFirst && r.standApart():
		return []reading{pairs}, true
	case len(r.rows) < longRow || r.saidToBeValues(valueFirst):
		pairs.plausible = false
		return []reading{pairs}, false
	case valueFirst || r.step(0) != 1 || r.constant(1):
		return []reading{pairs}, false // such pairs are seldom printed, so the other readings are as plausible
	}
	return []reading{pairs, {Row, true, func(b *builder) error {
		b.table.Interleaved = s.opts.Layout == ""
		return s.fillRow(b)
	}}}, true
}

// saidToBeValues reports whether Start or a title gives the indexes, and they are not those of the pairs.
func (r *records) saidToBeValues(valueFirst bool) bool {
	if r.opts.Start != nil {
		return valueFirst || *r.opts.Start != r.at(0, 0).value
	}
	_, even := r.titledStart(2 * len(r.rows))
	_, odd := r.titledStart(2*len(r.rows) + 1)
	return even || odd
}

// standApart reports whether the spacing shows the pairs.
func (r *records) standApart() bool {
	fields := r.of(r.entries[len(r.entries)-1])
	if len(fields) < 4 {
		fields = r.of(r.entries[len(r.odd)])
	}
	for i := 2; i < len(fields); i += 2 {
		if fields[i].gap == fields[i-1].gap || fields[i].gap == ' ' {
			return false
		}
	}
	return len(fields) >= 4 && len(fields)%2 == 0
}

// sideBySide reports whether the pairs are a long table cut into blocks: their indexes count down each column in turn.
func (r *records) sideBySide() bool {
	const mostBlocks = 100
	var blocks [][]field
	place := 0
	for row, e := range r.rows {
		if place++; row == 0 || e.line != r.rows[row-1].line {
			place = 0
		}
		if place == mostBlocks {
			return false
		} else if place == len(blocks) {
			blocks = append(blocks, nil)
		}
		blocks[place] = append(blocks[place], r.at(row, 0))
	}
	indexes := slices.Concat(blocks...)
	return len(blocks) > 1 && len(blocks[0]) > 2 && stepOf(len(indexes), func(i int) field { return indexes[i] }) > 0
}

// triples offers lines such as "0 0 5  0 1 7  0 2 4".
func (s *sheet) triples() (offers []reading, sure bool) {
	r := s.regroup(3)
	if r == nil || r.isAsPrinted() || len(r.rows) < 2*longRow || r.constant(0) || !r.rising(0) || r.rising(1) || !r.counts([]int{0, 1}) {
		return nil, false
	}
	return []reading{r.indexed(Indexed, true, []int{0, 1}, 2)}, true
}
