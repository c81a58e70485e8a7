package printed

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/dabiao/dabiao/internal/show/story"
)

// row offers all the entries as one run of values.
func (s *sheet) row() (offers []reading, sure bool) {
	return []reading{{Row, true, s.fillRow}}, true
}

func (s *sheet) fillRow(b *builder) error {
	entries, count := s.entries, 0
	for _, e := range entries {
		count += max(0, e.width()-s.heads)
	}
	if s.heads > 0 && s.opts.Layout == "" {
		return s.errorAt(int(entries[0].line), "is neither a value with its indexes nor a row of values")
	}
	// A console echoes the size that was typed in.
	if first := s.of(entries[0]); len(first) == 1 && len(entries) > 1 && entries[1].width() >= longRow &&
		first[0].value >= int64(count-2) && first[0].value <= int64(count) {
		b.dropped, entries, count = append(b.dropped, int(entries[0].line)), entries[1:], count-1
	}
	b.begin(story.Say("one run of values"), 1, count)
	index, titled := s.titledStart(count)
	if titled {
		b.note(story.Say("The indexes count from %s, as the title says; --start changes that.", index))
	} else {
		b.note(s.sayStart())
	}
	if count > 2 && s.risesThroughout() && s.exact == nil {
		b.note(story.Say("If these numbers are the losing positions, add --lists-losing."))
	} else if s.regroup(2).inTurn() != nil {
		b.note(story.Say("If every other number is an index, add --read-as indexed."))
	}
	return b.walk(entries, s.heads, func(e entry, f field) {
		b.add(e.line, f, index)
		index++
	})
}

var titledRange = regexp.MustCompile(`(\d{1,18}) *(?:\.\.+|-|~|to|到|至|<= *\w+ *<=|≤ *\w+ *≤) *(\d{1,18})`)

// titledStart returns the first of count indexes, and whether it comes from a title such as "n = 1..50".
func (s *sheet) titledStart(count int) (int64, bool) {
	if s.opts.Start != nil {
		return *s.opts.Start, false
	}
	for _, title := range s.titles() {
		for _, match := range titledRange.FindAllStringSubmatch(title, -1) {
			first, _ := strconv.ParseInt(match[1], 10, 64) // 18 digits always fit
			last, _ := strconv.ParseInt(match[2], 10, 64)
			if last-first+1 == int64(count) {
				return first, true
			}
		}
	}
	return 0, false
}

// walk visits the fields of entries after their heads, and an empty cell as a hole. It stops at an ellipsis.
func (b *builder) walk(entries []entry, heads int, visit func(entry, field)) error {
	for i, e := range entries {
		fields, cut := b.beforeDots(b.of(e)[min(heads, e.width()):])
		for k, f := range fields {
			if k > 0 && (f.gap == ',' || f.gap == ';') {
				for cell := int(fields[k-1].cell) + 1; cell < int(f.cell); cell++ {
					visit(e, field{kind: hole})
				}
			}
			visit(e, f)
		}
		if cut || e.dots && i+1 < len(entries) {
			b.noteDots(e)
			return b.unbroken(entries[:i+1])
		}
	}
	return b.unbroken(entries)
}

func (b *builder) noteDots(e entry) {
	b.note(story.Say("What follows the ellipsis at line %s is left out, since its place is unknown.", e.line))
}

// indexRows offers rows of indexes, each above its row of values.
func (s *sheet) indexRows() (offers []reading, sure bool) {
	if len(s.entries)%2 != 0 {
		return nil, false
	}
	var indexes [][]field
	for pair := range slices.Chunk(s.entries, 2) {
		above, _ := s.beforeDots(s.of(pair[0]))
		below, _ := s.beforeDots(s.of(pair[1]))
		if len(above) == len(below) && above[0].kind != number {
			above, below = above[1:], below[1:] // both rows have names that look like values
		}
		if len(above) > 0 && above[0].kind != number {
			above = above[1:]
		}
		if len(above) != len(below) || len(above) == 0 || len(indexes) == 0 && s.headerOf(pair[0]) == nil {
			return nil, false
		}
		if len(indexes) > 0 && !continues(indexes[len(indexes)-1], above) || len(above) > 1 && continues(above, below) {
			return nil, false
		}
		indexes = append(indexes, above)
	}
	return []reading{{Indexed, true, func(b *builder) error {
		b.begin(story.Say("a row of indexes above a row of values"), 1, 0)
		first := s.entries[1]
		b.label = cmp.Or(labelIn(s.textBefore(first, first.width()-len(indexes[0]))), b.label)
		for i, above := range indexes {
			e := s.entries[2*i+1]
			below, _ := s.beforeDots(s.of(e))
			for k, f := range below[len(below)-len(above):] {
				b.add(e.line, f, above[k].value)
			}
		}
		return nil
	}}}, true
}

// continues reports whether two rows together count up by an even step.
func continues(first, second []field) bool {
	both := slices.Concat(first, second)
	return stepOf(len(both), func(i int) field { return both[i] }) > 0
}

// wrapsWithOffsets reports whether each row begins with the index of its first value, as "10: …" after ten values.
func (s *sheet) wrapsWithOffsets(heads int) bool {
	for i := 1; i < len(s.entries); i++ {
		above := s.of(s.entries[i-1])
		if f := s.of(s.entries[i])[0]; f.kind != number || f.value != above[0].value+int64(len(above)-heads) {
			return false
		}
	}
	return len(s.entries) > 1 && s.entries[0].width() > heads+1 && (s.heads > 0 || len(s.entries) > 2)
}

func (s *sheet) fillOffsets(heads int) func(*builder) error {
	return func(b *builder) error {
		b.begin(story.Say("rows of values, each led by the index of its first"), 1, 0)
		for _, e := range s.entries {
			values, _ := s.beforeDots(s.of(e)[min(heads, e.width()):])
			for k, f := range values {
				b.add(e.line, f, s.of(e)[0].value+int64(k))
			}
		}
		return nil
	}
}
