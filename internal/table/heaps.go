package table

import (
	"bytes"
	"math"
	"math/bits"
	"sync"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table/vector"
)

// splits are the moves that leave the cells a and total-a, for a from one number up to, but not including, another.
type splits struct{ total, from, to int64 }

// mirror returns the same moves, with their parts swapped.
func (s splits) mirror() splits { return splits{s.total, s.total - s.to + 1, s.total - s.from + 1} }

// heaps finds which values the splits of a heap reach. It lists a few of the splits, which reach most of those
// values, and then searches all the splits for each value still unseen, many at a time, until one search fails.
// In a sparse space (sparse.go) the list holds every split with a rare part, and so the last search is not needed.
type heaps struct {
	store *store

	values   []uint16 // by cell, up to the heap in hand
	reversed []uint16 // the same, from its end backward, so that both parts of a split advance together
	first    int64    // the values before this cell are of no use: some is not a Grundy number of 16 bits
	anyBits  uint16
	space    sparseSpace
	reviewAt int64 // the heap at which to choose the space again

	forecasts [mostBatchedRuns]forecast // by the place of a run of splits among those of its heap
	planes    planes
	threads   sync.WaitGroup
	jobs      int

	// The heap in hand.
	splits   []splits
	seen     [math.MaxUint16 + 2]byte // 1 for each value that a split is known to reach
	possible [2]bool                  // whether a split that was not listed can reach a value of each class
	effort   int64                    // the splits that may still be searched before listing them all is cheaper
}

// begin starts on the heap in a cell.
func (h *heaps) begin(cell int64) {
	clear(h.seen[:int(h.anyBits)+1])
	h.splits, h.possible, h.effort = h.splits[:0], [2]bool{}, 0
	review := cell >= h.reviewAt
	if review { // read the cells again too: the search may have filled a gap
		h.dropBatches()
		h.values, h.first, h.space, h.reviewAt = h.values[:0], 0, sparseSpace{}, cell+cell/2
	}
	for next := int64(len(h.values)); next < cell; next++ {
		h.push(h.store.get(next))
	}
	if review {
		h.space = findSparseSpace(h.values, h.first, h.anyBits)
	}
}

func (h *heaps) push(v game.Value) {
	cell := len(h.values)
	if v < 0 || v > math.MaxUint16 {
		v, h.first = 0, int64(cell)+1
	}
	if cell == len(h.reversed) {
		h.reversed = append(make([]uint16, cell+1, 2*cell+1), h.reversed...)
	}
	h.values, h.reversed[len(h.reversed)-1-cell] = append(h.values, uint16(v)), uint16(v)
	h.anyBits |= uint16(v)
	h.space.add(cell, uint16(v))
}

// include adds to the heap in hand those of the splits whose parts are held, and returns them.
func (h *heaps) include(all splits) (held splits) {
	end := int64(len(h.values))
	held = splits{all.total, max(all.from, h.first, all.total-end+1), min(all.to, end, all.total-h.first+1)}
	if held.from >= held.to {
		return splits{all.total, all.from, all.from}
	}
	s := held
	switch mirror := s.mirror(); { // the smaller parts come first, and each split once
	case mirror == s:
		s.to = s.total/2 + 1
	case mirror.from < s.from:
		s = mirror
	}
	h.splits = append(h.splits, s)
	h.effort += (s.to - s.from) * int64(vector.Lanes()) / 2
	ahead := h.listAhead(s)
	if ahead.from == ahead.to {
		h.list(splits{s.total, s.from, min(s.to, s.from+h.sample())})
	}
	if !h.space.exists() {
		h.possible = [2]bool{true, true}
		return held
	}
	h.listRare(splits{s.total, s.from, ahead.from})
	h.listRare(splits{s.total, ahead.to, s.to})
	h.listRare(s.mirror())
	h.possible[h.space.classOfCommonSum(s.total)] = true
	return held
}

// sample returns how many splits show most of the frequent values. Rare parts show half of those already.
func (h *heaps) sample() int64 {
	values := int64(1) << bits.Len16(h.anyBits)
	if h.space.exists() {
		return values / 4
	}
	return 2 * values
}

// parts returns the values of the two parts of each split.
func (h *heaps) parts(s splits) (a, b []uint16) {
	return h.values[s.from:s.to], h.reversed[int64(len(h.reversed))-1-s.total+s.from:][:s.to-s.from]
}

func (h *heaps) list(s splits) {
	a, b := h.parts(s)
	seen, b := &h.seen, b[:len(a)]
	for i, v := range a {
		seen[v^b[i]] = 1
	}
}

// listRare lists the splits whose first part is rare.
func (h *heaps) listRare(s splits) {
	seen, values, total := &h.seen, h.values, s.total
	for _, rare := range h.space.between(s.from, s.to) {
		seen[rare.value^values[total-int64(rare.cell)]] = 1
	}
}

// leastUnseen returns the least value, from the given one on, that no split is yet known to reach.
func (h *heaps) leastUnseen(from game.Value) game.Value {
	if from > game.Value(h.anyBits) {
		return from
	}
	return from + game.Value(bytes.IndexByte(h.seen[from:], 0))
}

// reaches reports whether a split reaches a value that is unseen.
func (h *heaps) reaches(v game.Value) bool {
	if v&^game.Value(h.anyBits) != 0 || !h.possible[h.space.class(uint16(v))] {
		return false
	}
	// Each run of splits gets a turn, longer each time, since only one of them may hold the value.
	for offset, turn, more := int64(0), int64(256), true; more && h.effort > 0; offset, turn = offset+turn, 2*turn {
		more = false
		for _, s := range h.splits {
			if s.from += offset; s.from < s.to {
				s.to, more = min(s.to, s.from+turn), true
				h.effort -= s.to - s.from
				if a, b := h.parts(s); vector.HasXor(a, b, uint16(v)) {
					return true
				}
			}
		}
	}
	if h.effort > 0 {
		return false
	}
	for _, s := range h.splits {
		h.list(s)
	}
	h.possible = [2]bool{}
	return h.seen[v] != 0
}
