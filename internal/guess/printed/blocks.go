package printed

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/show/story"
)

// A block is the entries under one heading, such as "k = 2".
type block struct {
	*sheet
	heading int     // its line
	numbers []int64 // in the heading
}

var headingNumber = regexp.MustCompile(`(?:^-|[ =:]-)?\d{1,18}`)

// blocks cuts the entries at lines that differ only in their numbers, if one of those stands above them all.
func (s *sheet) blocks() []block {
	const longest = 100
	skipped, alike := slices.Sorted(slices.Values(slices.Concat(s.strays, s.prose))), map[string][]block{}
	for _, n := range skipped {
		if text := s.written(n); len(text) <= longest {
			b, text := block{heading: n}, fold(text)
			for _, written := range headingNumber.FindAllString(text, -1) {
				value, _ := strconv.ParseInt(strings.TrimLeft(written, " =:"), 10, 64) // 18 digits always fit
				b.numbers = append(b.numbers, value)
			}
			if form := strings.Join(strings.Fields(headingNumber.ReplaceAllString(text, "0")), ""); len(b.numbers) > 0 {
				alike[form] = append(alike[form], b)
			}
		}
	}
	for _, form := range slices.Sorted(maps.Keys(alike)) {
		if blocks := s.cutAt(alike[form]); blocks != nil {
			return blocks
		}
	}
	return nil
}

// cutAt gives each heading the entries below it, and keeps the numbers that vary. It returns nil if they are no headings.
func (s *sheet) cutAt(blocks []block) []block {
	below := func(line int) int {
		at, _ := slices.BinarySearchFunc(s.entries, line, func(e entry, line int) int { return int(e.line) - line })
		return at
	}
	for k := len(blocks[0].numbers) - 1; k >= 0; k-- {
		if !slices.ContainsFunc(blocks, func(b block) bool { return b.numbers[k] != blocks[0].numbers[k] }) {
			for i := range blocks {
				blocks[i].numbers = slices.Delete(blocks[i].numbers, k, k+1)
			}
		}
	}
	if count := len(blocks[0].numbers); count == 0 || count > maxIndexes || below(blocks[0].heading) > 0 {
		return nil
	}
	end := len(s.entries)
	for i, b := range slices.Backward(blocks) {
		part := *s
		part.entries, end = s.entries[below(b.heading):end], below(b.heading)
		blocks[i].sheet = &part
	}
	blocks = slices.DeleteFunc(blocks, func(b block) bool { return len(b.entries) == 0 })
	if len(blocks) < 2 {
		return nil
	}
	return blocks
}

// joined returns the readings of the fullest block, each applied to all of them.
func (s *sheet) joined(blocks []block) (readings []reading) {
	size := func(b block) int { return int(b.entries[len(b.entries)-1].end - b.entries[0].first) }
	// The first blocks are often so plain, as 0 1 1 2 2 3 is, that they look like another layout.
	fullest := slices.MaxFunc(blocks, func(a, b block) int { return cmp.Or(size(a)-size(b), a.heading-b.heading) })
	for _, model := range fullest.layouts() {
		readings = append(readings, reading{model.layout, model.plausible, func(b *builder) error {
			b.headings = map[int]bool{}
			b.note(story.Say("There are %s blocks, whose headings, such as %s, give the first index.",
				len(blocks), s.quote(blocks[0].heading)))
			for _, block := range blocks {
				b.block, b.headings[block.heading] = block.numbers, true
				if err := block.fill(b, model.layout); err != nil {
					return err
				}
			}
			return nil
		}})
	}
	return readings
}

// fill reads the block in a layout. One that is too short to show it is left out, and named.
func (k block) fill(b *builder, layout Layout) error {
	k.opts.Layout = layout
	readings := k.layouts()
	if at := slices.IndexFunc(readings, func(r reading) bool { return r.layout == layout }); at >= 0 {
		return readings[at].fill(b)
	}
	for _, e := range k.entries {
		b.dropped = append(b.dropped, int(e.line))
	}
	return nil
}
