package table

import (
	"math"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// lines keeps the set of values in each run of moves along a line of the table. The next position on that line has
// nearly the same run, so its set costs only the cells that enter and leave.
type lines struct {
	search  *Search
	windows map[uint64]*window // by a hash of the line, and of the run's place among those of its position
	bytes   int64
	inUse   []*window // by the position in hand
	exact   bool
	unknown int64 // the cell at which a window last stopped short
}

// A window is the set of values in a progression of cells.
type window struct {
	key  uint64
	next *window // what followed it last time; each row of a table meets the lines in much the same order

	progression
	seen   bitset   // by slot
	full   int      // no word of seen from the second up to this one lacks a slot
	counts []uint32 // by slot; nil until a cell has left, since many windows only grow
}

// slot numbers values so that the first two words of a window are those of a tally.
func slot(v game.Value) int64 {
	if v < 0 {
		return int64(-v)
	}
	return int64(v) + 64
}

func (l *lines) forget() { l.windows, l.inUse, l.bytes = map[uint64]*window{}, nil, 0 }

// begin starts on a position.
func (l *lines) begin(exact bool, memory int64) {
	if l.inUse, l.exact = l.inUse[:0], exact; l.windows == nil || l.bytes > memory {
		l.forget()
	}
}

// include adds a run to the position in hand. It returns how many cells it read, and whether all were known.
func (l *lines) include(cells progression) (read int64, known bool) {
	w := l.find(cells)
	before := w.bytes()
	read, known = l.slide(w, cells)
	l.bytes += w.bytes() - before
	return read, known
}

// find returns the window for the next run of the position in hand.
func (l *lines) find(cells progression) *window {
	const odd, windowBytes = 0x9e3779b97f4a7c15, 176
	place := len(l.inUse)
	key := (uint64(cells.line)*odd+uint64(cells.stride))*odd + uint64(place)
	l.inUse = slices.Grow(l.inUse, 1)[:place+1]
	last := l.inUse[place] // of an earlier position
	if last != nil && last.next != nil && last.next.key == key {
		l.inUse[place] = last.next
		return last.next
	}
	w := l.windows[key]
	if w == nil {
		w, l.bytes = &window{key: key}, l.bytes+windowBytes
		l.windows[key] = w
	}
	if l.inUse[place] = w; last != nil {
		last.next = w
	}
	return w
}

func (w *window) bytes() int64 { return int64(8*cap(w.seen) + 4*cap(w.counts)) }

// slide moves w to the given cells, or as far as they are known.
func (l *lines) slide(w *window, to progression) (read int64, known bool) {
	leaving := max(to.first-w.first, 0) + max(w.last()-to.last(), 0) // the cells that leave, times the stride
	if w.line != to.line || w.stride != to.stride || 2*leaving >= w.count*w.stride || leaving > 0 && w.counts == nil {
		if clear(w.counts); w.counts == nil && leaving > 0 && w.count > 0 {
			w.counts = []uint32{}
		}
		w.progression, w.seen, w.full = to, w.seen[:0], 0
		w.count = 0
	}
	for ; w.first < to.first; w.first, w.count, read = w.first+w.stride, w.count-1, read+1 {
		w.remove(l.slotAt(w.first))
	}
	for ; w.last() > to.last(); w.count, read = w.count-1, read+1 {
		w.remove(l.slotAt(w.last()))
	}
	for ; w.first > to.first; w.first, w.count, read = w.first-w.stride, w.count+1, read+1 {
		if !w.add(l.slotAt(w.first - w.stride)) {
			return read, false
		}
	}
	for ; w.count < to.count; w.count, read = w.count+1, read+1 {
		if !w.add(l.slotAt(w.last() + w.stride)) {
			return read, false
		}
	}
	return read, true
}

// slotAt returns the slot of a cell, or that of Unknown where its value may yet change.
func (l *lines) slotAt(cell int64) int64 {
	switch v := l.search.store.get(cell); {
	case l.search.needs(v, l.exact):
		l.unknown = cell
		return slot(game.Unknown)
	case l.exact:
		return slot(v)
	default:
		return slot(v.Outcome())
	}
}

func (w *window) add(s int64) bool {
	if s == slot(game.Unknown) {
		return false
	}
	if w.seen.add(s); w.counts != nil {
		if missing := int(s) + 1 - len(w.counts); missing > 0 {
			w.counts = append(w.counts, make([]uint32, missing)...)
		}
		w.counts[s]++
	}
	return true
}

func (w *window) remove(s int64) {
	if w.counts[s]--; w.counts[s] == 0 {
		w.seen[s/64] &^= 1 << (s % 64)
		w.full = min(w.full, int(s/64))
	}
}

// addTo adds to t the values that it can hold.
func (l *lines) addTo(t *tally) {
	for _, w := range l.inUse {
		if t.words |= uint8(w.seen[0]); len(w.seen) > 1 {
			t.small |= w.seen[1]
		}
	}
}

// leastMissing returns the least value, from the given one on, that is in no run of the position in hand.
func (l *lines) leastMissing(from game.Value) game.Value {
	start := slot(from)
	word, seen := int(start/64), uint64(1)<<(start%64)-1
	for _, w := range l.inUse {
		for w.full = max(w.full, 1); w.full < len(w.seen) && w.seen[w.full] == math.MaxUint64; {
			w.full++
		}
		if w.full > word {
			word, seen = w.full, 0
		}
	}
	for ; ; word, seen = word+1, 0 {
		for _, w := range l.inUse {
			if word < len(w.seen) {
				seen |= w.seen[word]
			}
		}
		if seen != math.MaxUint64 {
			return game.Value(word*64+bits.TrailingZeros64(^seen)) - 64
		}
	}
}
