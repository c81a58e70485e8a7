package printed

import (
	"iter"
	"slices"

	"github.com/dabiao/dabiao/internal/show/story"
)

// A pair is an index and its value, with nothing but their places to show that they belong together.
type pair struct {
	index, value field
	line         int32
}

// A pairing takes the fields of some entries two at a time.
type pairing struct {
	*sheet
	rows       []entry
	valueFirst bool
}

func (p *pairing) all() iter.Seq[pair] {
	return func(yield func(pair) bool) {
		var waiting *field
		for _, e := range p.rows {
			for i := e.first; i < e.end; i++ {
				if waiting == nil {
					waiting = &p.fields[i]
					continue
				}
				next := pair{*waiting, p.fields[i], e.line}
				if waiting = nil; p.valueFirst {
					next.index, next.value = next.value, next.index
				}
				if !yield(next) {
					return
				}
			}
		}
	}
}

func (p *pairing) fill(b *builder) error {
	shape := story.Say("each value with its index, as in %s", p.quote(int(p.rows[0].line)))
	if p.valueFirst {
		shape = story.Say("each value followed by its index, as in %s", p.quote(int(p.rows[0].line)))
	}
	b.begin(shape, 1, 0)
	for _, e := range p.entries[:len(p.entries)-len(p.rows)] {
		b.dropped = append(b.dropped, int(e.line))
	}
	for next := range p.all() {
		b.add(next.line, next.value, next.index.value)
	}
	return nil
}

// A progression watches whether numbers go on by one even step.
type progression struct {
	first, last, step int64
	count             int
	broken            bool
}

func (p *progression) add(f field) {
	switch p.count++; p.count {
	case 1:
		p.first = f.value
	case 2:
		p.step = f.value - p.last
	}
	p.broken = p.broken || f.kind != number || p.count > 1 && f.value-p.last != p.step
	p.last = f.value
}

// countedPairs are pairs whose indexes go on by an even step.
type countedPairs struct {
	pairing
	indexes, values progression
}

// countingPairs returns the pairs in a run where every other number counts, as in "1 0 2 1 3 0", or nil.
func (s *sheet) countingPairs() *countedPairs {
	if s.heads > 0 || s.records != nil && s.records.rows[0].width() == 2 || len(s.entries) > 1 && s.entries[1].bracketed {
		return nil
	}
	rows := s.entries
	if len(rows) > 1 && rows[0].width() == 1 && rows[1].width() > 2 {
		rows = rows[1:] // a console echoes the size that was typed in
	}
	for _, valueFirst := range []bool{false, true} {
		p := &countedPairs{pairing: pairing{s, rows, valueFirst}}
		for next := range p.all() {
			p.values.add(next.value)
			if p.indexes.add(next.index); p.indexes.broken {
				break
			}
		}
		// Many plain runs, such as 0 2 7 9 14 16, are two progressions in turn.
		if step := p.indexes.step; !p.indexes.broken && (step == 1 || step == -1 || step != 0 && p.values.broken) {
			return p
		}
	}
	return nil
}

// interleaved offers indexes and values in turn, and the run of them all where the spacing allows that too.
func (s *sheet) interleaved() (offers []reading, sure bool) {
	p := s.countingPairs()
	if p == nil {
		return nil, false
	}
	if !p.valueFirst && p.standApart() {
		return []reading{{Indexed, true, p.fill}}, true
	}
	if p.indexes.count < longRow || p.saidToBeValues() {
		return []reading{{Indexed, false, p.fill}}, false
	}
	if p.valueFirst || p.indexes.step != 1 || !p.values.broken && p.values.step == 0 {
		// Such pairs are seldom printed, so the other readings are as plausible.
		return []reading{{Indexed, true, p.fill}}, false
	}
	return []reading{{Indexed, true, p.fill}, {Row, true, func(b *builder) error {
		b.table.Interleaved = s.opts.Layout == ""
		return s.fillRow(b)
	}}}, true
}

// saidToBeValues reports whether Start or a title gives the indexes, and they are not those of the pairs.
func (p *countedPairs) saidToBeValues() bool {
	if p.opts.Start != nil {
		return p.valueFirst || *p.opts.Start != p.indexes.first
	}
	_, even := p.titledStart(2 * p.indexes.count)
	_, odd := p.titledStart(2*p.indexes.count + 1)
	return even || odd
}

// standApart reports whether the spacing shows the pairs.
func (p *pairing) standApart() bool {
	fields := p.of(p.rows[len(p.rows)-1])
	if len(fields) < 4 {
		fields = p.of(p.rows[0])
	}
	for i := 2; i < len(fields); i += 2 {
		if fields[i].gap == fields[i-1].gap || fields[i].gap == ' ' {
			return false
		}
	}
	return len(fields) >= 4 && len(fields)%2 == 0
}

// sideBySide offers a long table that is cut into blocks, each a column of indexes beside a column of values.
func (s *sheet) sideBySide() (offers []reading, sure bool) {
	p := &pairing{sheet: s, rows: s.entries}
	if s.heads > 0 || slices.ContainsFunc(p.rows, func(e entry) bool { return e.width()%2 != 0 || e.bracketed }) {
		return nil, false
	}
	indexes, values := p.blocks()
	if len(indexes) < 2 || indexes[0].count < 3 || indexes[0].step <= 0 {
		return nil, false
	}
	// A matrix of a + 10 * b has gaps between such blocks, and there the values count as well.
	gapsAllowed := slices.ContainsFunc(values, func(v progression) bool { return v.broken })
	for i, block := range indexes[1:] {
		step, gap := indexes[0].step, block.first-indexes[i].last
		if block.count > 1 && block.step != step || gap != step && (gap < step || !gapsAllowed) {
			return nil, false
		}
	}
	return []reading{{Indexed, true, func(b *builder) error {
		err := p.fill(b)
		b.table.Shape = story.Say("blocks of indexes and values, side by side")
		return err
	}}}, true
}

// blocks follows the first pair of every line, the second, and so on. It returns nil unless all their indexes count.
func (p *pairing) blocks() (indexes, values []progression) {
	const most = 100
	place, line := 0, int32(0)
	for next := range p.all() {
		if place++; next.line != line {
			place, line = 0, next.line
		}
		if place == len(indexes) {
			indexes, values = append(indexes, progression{}), append(values, progression{})
		}
		values[place].add(next.value)
		if indexes[place].add(next.index); indexes[place].broken || place == most {
			return nil, nil
		}
	}
	return indexes, values
}
