package printed

import (
	"slices"

	"github.com/dabiao/dabiao/internal/show/story"
)

// A matrix is a reading of entries as rows.
type matrix struct {
	*sheet
	rows    []entry
	header  []field // the indexes of the columns, if they are shown
	labels  int     // the indexes that lead each row
	upper   bool    // a short row ends in the last column, wherever it is printed
	dropped []int
}

// headerOf returns the indexes in e, or nil.
func (s *sheet) headerOf(e entry) []field {
	fields, _ := s.beforeDots(s.of(e))
	return s.indexesOf(fields, s.glues[fields[0].glue].words)
}

// trimmed returns the entries without a stray number or two above them, such as a size that a console echoed.
func (s *sheet) trimmed() matrix {
	if e := s.entries; len(e) > 3 && e[0].width() <= 2 && e[1].width() >= e[0].width()+3 {
		return matrix{sheet: s, rows: e[1:], dropped: []int{int(e[0].line)}}
	}
	return matrix{sheet: s, rows: s.entries}
}

func (m matrix) labelStep() int64 {
	return stepOf(len(m.rows), func(i int) field { return m.of(m.rows[i])[0] })
}

// labelled reports whether the first column counts rows, perhaps with a jump at an ellipsis.
func (m matrix) labelled() bool {
	if at := slices.IndexFunc(m.rows[:len(m.rows)-1], func(e entry) bool { return e.dotsBelow }); at > 0 {
		m.rows = m.rows[:at+1]
	}
	step := m.labelStep()
	return step == 1 || step == -1 || step != 0 && (m.heads == 1 || m.header != nil)
}

// body returns the values of a row.
func (m matrix) body(e entry) []field {
	fields, _ := m.beforeDots(m.of(e))
	return fields[min(m.labels, len(fields)):]
}

func (m matrix) widest() []field {
	return m.body(slices.MaxFunc(m.rows, func(a, b entry) int { return len(m.body(a)) - len(m.body(b)) }))
}

// headedMatrix offers a matrix under a row of indexes.
func (s *sheet) headedMatrix() (offers []reading, sure bool) {
	m := s.trimmed()
	if len(m.rows) < 3 {
		return nil, false
	}
	top := s.of(m.rows[0])
	m.header, m.rows = s.headerOf(m.rows[0]), m.rows[1:]
	below := s.of(m.rows[0])[0]
	marked := top[0].kind != number || s.glues[top[0].glue].words && !s.glues[top[0].glue].opens ||
		top[0].cell > below.cell || top[0].end > below.end+1 && !m.rows[0].bracketed || s.heads > 0
	if m.header == nil {
		return nil, false
	}
	if width := len(m.widest()); m.labelled() && (width == len(m.header)+1 || marked && width <= len(m.header)) {
		m.labels = 1
		if m.labelStep() == int64(len(m.header)) && m.header[0].value <= 1 {
			return []reading{{Row, true, m.fillSums}}, true
		}
		return m.offers(Headed, true), true
	} else if width > len(m.header) || width < 3 {
		return nil, false
	}
	return m.offers(Headed, marked || !m.labelled()), marked
}

// zeroCorner offers a matrix with indexes above and beside it, and a 0 where they meet.
// A table of a + b or a ^ b with no indexes looks the same, and is likelier.
func (s *sheet) zeroCorner() (offers []reading, sure bool) {
	m := s.trimmed()
	if len(m.rows) < 3 || s.heads > 0 {
		return nil, false
	}
	top := s.of(m.rows[0])
	m.rows, m.labels, m.header = m.rows[1:], 1, s.indexesOf(top[1:], true)
	if top[0].value != 0 || m.header == nil || len(m.header) != len(m.widest()) || !m.labelled() {
		return nil, false
	}
	return m.offers(Headed, s.opts.Start == nil), false
}

// fillSums reads a run of values laid out by tens and units, or the like.
func (m matrix) fillSums(b *builder) error {
	b.begin(story.Say("one run of values, each at the sum of the indexes of its row and column"), 1, 0)
	m.each(func(e entry, _, column int, f field) { b.add(e.line, f, m.of(e)[0].value+m.header[column].value) })
	b.dropped = append(b.dropped, m.dropped...)
	return nil
}

// labelledRows offers rows that begin with their indexes, under no header.
func (s *sheet) labelledRows() (offers []reading, sure bool) {
	m := s.trimmed()
	if len(m.rows) < 2 || len(m.widest()) < s.heads+2 || s.heads >= maxIndexes {
		return nil, false
	}
	m.labels = max(s.heads, 1)
	first := s.of(slices.MaxFunc(m.rows, func(a, b entry) int { return a.width() - b.width() }))
	sure = s.heads > 0 || s.named || len(first) > 3 && punctuationOf(first[1]) != punctuationOf(first[2])
	if s.wrapsWithOffsets(m.labels) {
		// Values such as n + g(n) make the same first column, but then the others rise with it.
		second := func(i int) field { return s.of(m.rows[i])[min(1, m.rows[i].width()-1)] }
		apart := sure || stepOf(len(m.rows), second) <= 0
		return []reading{{Indexed, apart, s.fillOffsets(m.labels)}}, sure
	}
	if s.heads == 0 && !m.labelled() {
		return nil, false
	}
	// A first column that counts up is data where the first row does so too, or where rows are lists.
	data := s.headerOf(m.rows[0]) != nil && len(m.rows) > 2 || m.rows[0].bracketed || m.rows[0].width() == 1
	sure = sure || first[1].kind == word
	return m.offers(Headed, sure || !data), sure
}

// block offers rows with no indexes at all.
func (s *sheet) block() (offers []reading, sure bool) {
	m := s.trimmed()
	if len(m.rows) < 2 || len(m.widest()) < 2 || s.heads > 0 {
		return nil, false
	}
	growth := stepOf(len(m.rows), func(i int) field { return field{value: int64(len(m.body(m.rows[i])))} })
	even := !slices.ContainsFunc(m.rows, func(e entry) bool { return len(m.body(e)) != len(m.body(m.rows[0])) })
	delimited := slices.ContainsFunc(m.rows, func(e entry) bool { return s.of(e)[0].cell > s.of(m.rows[0])[0].cell })
	nested := m.rows[0].bracketed && m.rows[1].bracketed
	triangle := growth != 0 && len(m.rows) > 3
	return m.offers(Matrix, nested || triangle || len(m.rows) > 2 && (even || delimited)), nested || triangle
}

// offers returns this reading, and another where rows get shorter yet begin at the margin: they may have lost their
// last columns or their first.
func (m matrix) offers(layout Layout, plausible bool) []reading {
	offers := []reading{{layout, plausible, m.fill}}
	last := m.rows[len(m.rows)-1]
	if len(m.rows) > 3 && len(m.body(last)) < len(m.body(m.rows[len(m.rows)/2])) &&
		len(m.body(m.rows[len(m.rows)/2])) < len(m.body(m.rows[0])) {
		atMargin := true
		m.each(func(e entry, place, column int, _ field) { atMargin = atMargin && place == column })
		m.upper = true
		offers = append(offers, reading{Upper, plausible && atMargin, m.fill})
	}
	return offers
}

// each visits every value, with its place in its row and its column.
func (m matrix) each(visit func(e entry, place, column int, f field)) {
	ruler := m.header
	if ruler == nil {
		ruler = m.widest()
	}
	firstCell := -1
	for _, e := range m.rows {
		if body := m.body(e); len(body) > 0 && (firstCell < 0 || int(body[0].cell) < firstCell) {
			firstCell = int(body[0].cell)
		}
	}
	shrinks := len(m.body(m.rows[0])) >= len(m.body(m.rows[len(m.rows)-1]))
	for _, e := range m.rows {
		body := m.body(e)
		missing := len(ruler) - len(body)
		if len(body) == 0 || missing < 0 {
			continue
		}
		first, last := body[0], body[len(body)-1]
		inCells := missing > 0 && !e.bracketed && int(last.cell)-firstCell < len(ruler) &&
			last.cell > 0 && int(last.cell-first.cell) >= len(body)-1
		flushRight := first.end > ruler[0].end+1 && last.end+1 >= ruler[len(ruler)-1].end && !e.bracketed &&
			(shrinks || m.header != nil)
		for place, f := range body {
			switch {
			case m.upper, flushRight && !inCells:
				visit(e, place, place+missing, f)
			case inCells:
				visit(e, place, int(f.cell)-firstCell, f)
			default:
				visit(e, place, place, f)
			}
		}
	}
}

func (m matrix) fill(b *builder) error {
	b.dropped = append(b.dropped, m.dropped...)
	b.begin(m.shape(), max(m.labels, 1)+1, int(m.rows[len(m.rows)-1].end-m.rows[0].first))
	if m.labels == 0 || m.header == nil {
		b.note(m.sayStart())
	}
	if m.labels == 0 {
		if at := slices.IndexFunc(m.rows, func(e entry) bool { return e.dotsBelow }); at >= 0 && at+1 < len(m.rows) {
			b.noteDots(m.rows[at])
			m.rows = m.rows[:at+1]
		}
		if err := m.unbroken(m.rows); err != nil {
			return err
		}
	}
	row, index := 0, make([]int64, max(m.labels, 1)+1)
	m.each(func(e entry, _, column int, f field) {
		for m.rows[row] != e {
			row++
		}
		index[0], index[len(index)-1] = m.start()+int64(row), m.start()+int64(column)
		for k, label := range m.of(e)[:m.labels] {
			index[k] = label.value
		}
		if m.header != nil {
			index[len(index)-1] = m.header[column].value
		}
		b.add(e.line, f, index...)
	})
	return nil
}

func (m matrix) shape() story.Phrase {
	switch {
	case m.upper:
		return story.Say("a triangle whose rows all end in the last column: a is the row and b the column")
	case m.header != nil && m.labels > 0:
		return story.Say("a matrix with indexes above and beside it: a is the row and b the column")
	case m.header != nil:
		return story.Say("a matrix with indexes above it: a is the row and b the column")
	case m.labels > 0:
		return story.Say("rows of values, each led by its index: the last index is the column")
	}
	return story.Say("a matrix with no indexes: a is the row and b the column")
}
