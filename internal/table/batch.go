package table

import (
	"encoding/binary"
	"math/bits"
	"sync"
)

// Most splits of the next few hundred heaps have two parts that are known already. Those are independent of each
// other, so they are listed ahead, many heaps at a time and on several threads.
const (
	batchHeaps = 256

	// groupHeaps is how many heaps share one pass over the rare heaps. The other parts of their splits lie side by
	// side, so the pass is bound only by its stores.
	groupHeaps = 8

	// A batch holds values below batchValues. It is made for a run of fewestBatched splits or more, which is among the
	// first mostBatchedRuns of its heap.
	batchValues, fewestBatched, mostBatchedRuns = 1 << 12, 1 << 11, 16

	// From rareForThreads rare heaps on, other threads make further batches while the first is in use.
	// One that is further ahead than mostBatches would hold too little.
	rareForThreads, mostBatches = 512, 4
)

// A batch holds values that are reached by a range of the splits of total, and of each of the next totals:
// all that the splits with a rare first part reach, and many of the others.
type batch struct {
	splits
	rows  []byte // for each total, a 1 for each value
	width int
	fill  func() // fills the rows once, or waits until they are filled

	reached []lanes // scratch, by value

	// A row takes any 16 bits unchecked. Its padding starts each in another set of the processor's cache.
	group [groupHeaps][1<<16 + 512]byte
}

// A forecast is the batches for one run of splits.
type forecast struct {
	batches []*batch
	made    int
	uses    int // since they were made
	rest    backoff
}

func (f *forecast) batchFor(s splits) *batch {
	for _, b := range f.batches[:f.made] {
		if uint64(s.total-b.total) < batchHeaps && s.from <= b.from && b.to <= s.to {
			return b
		}
	}
	return nil
}

// dropBatches waits for the other threads, and forgets their work.
func (h *heaps) dropBatches() {
	h.threads.Wait()
	for i := range h.forecasts {
		h.forecasts[i].made = 0
	}
	h.planes.rebuildAt = 0
}

// listAhead lists what a batch holds of the last run's splits, and returns the range that it covers.
func (h *heaps) listAhead(s splits) splits {
	none, place := splits{s.total, s.from, s.from}, len(h.splits)-1
	pays := len(h.space.rare) >= batchHeaps || !h.space.exists() && h.anyBits >= smallValues
	if !pays || s.to-s.from < fewestBatched || h.anyBits >= batchValues || place >= mostBatchedRuns {
		return none
	}
	f := &h.forecasts[place]
	b := f.batchFor(s)
	if b == nil {
		if f.made > 0 { // a run that keeps changing its shape wastes its batches
			f.rest.report(f.uses >= batchHeaps/4, 1<<16)
			f.made, f.rest.left = 0, f.rest.left*batchHeaps
		}
		if f.rest.left--; f.rest.left >= 0 {
			return none
		}
		h.makeBatches(f, s)
		b = f.batches[0]
	}
	f.uses++
	b.fill()
	row, seen := b.row(int(s.total-b.total)), h.seen[:b.width]
	for ; len(row) >= 8 && len(seen) >= 8; row, seen = row[8:], seen[8:] {
		binary.LittleEndian.PutUint64(seen, binary.LittleEndian.Uint64(seen)|binary.LittleEndian.Uint64(row))
	}
	return b.splits
}

func (h *heaps) makeBatches(f *forecast, s splits) {
	if f.made, f.uses = 1, 0; len(h.space.rare) >= rareForThreads && h.jobs > 1 {
		f.made = mostBatches
	}
	h.threads.Wait() // they read the planes; values and rare heaps are only added to, past what they read
	width, values, space := max(1<<bits.Len16(h.anyBits), 8), h.values, h.space
	h.planes.update(values, h.first, width)
	for i := range f.made {
		if i == len(f.batches) {
			f.batches = append(f.batches, &batch{})
		}
		// The second part must be known even for the last total, and be held even for the first.
		b, total, to := f.batches[i], s.total&^7+int64(i)*batchHeaps, s.to-8
		b.splits = splits{total, min(max(s.from, total+batchHeaps-int64(len(values))), to), to}
		b.width, b.fill = width, sync.OnceFunc(func() { b.list(values, &space, &h.planes) })
	}
	later := f.batches[1:f.made]
	threads := min(h.jobs-1, len(later))
	for thread := range threads {
		h.threads.Go(func() {
			for i := thread; i < len(later); i += threads {
				later[i].fill()
			}
		})
	}
}

func (b *batch) list(values []uint16, space *sparseSpace, planes *planes) {
	b.rows = resized(b.rows, batchHeaps*b.width)
	b.listProbed(space, planes)
	rare := space.between(b.from, b.to)
	for row := 0; row < batchHeaps && len(rare) > 0; row += groupHeaps {
		for i := range b.group {
			copy(b.group[i][:], b.row(row+i))
		}
		b.listGroup(rare, values, b.total+int64(row))
		for i := range b.group {
			copy(b.row(row+i), b.group[i][:])
		}
	}
}

func (b *batch) row(i int) []byte { return b.rows[i*b.width:][:b.width] }

// listProbed sets the rows to what the planes find. That is nearly every value that they probe for, so it marks those
// in every row, and then takes back the few that were missed.
func (b *batch) listProbed(space *sparseSpace, planes *planes) {
	clear(b.row(0))
	b.reached = b.reached[:0]
	for v := 0; v < len(planes.probes) && planes.serves(b.splits); v++ {
		totals := everyLane
		if space.byParity == 1 || space.class(uint16(v)) == 0 {
			totals, b.rows[v] = planes.reach(v, b.total), 1
		}
		b.reached = append(b.reached, totals)
	}
	for row := 1; row < batchHeaps; row++ {
		copy(b.row(row), b.row(0))
	}
	for v, totals := range b.reached {
		for i, word := range totals {
			for missed := ^word; missed != 0; missed &= missed - 1 {
				b.row(64*i + bits.TrailingZeros64(missed))[v] = 0
			}
		}
	}
}

func (b *batch) listGroup(rare []rareHeap, values []uint16, total int64) {
	for _, heap := range rare {
		v, others := uint(heap.value), (*[groupHeaps]uint16)(values[total-int64(heap.cell):])
		b.group[0][v^uint(others[0])] = 1
		b.group[1][v^uint(others[1])] = 1
		b.group[2][v^uint(others[2])] = 1
		b.group[3][v^uint(others[3])] = 1
		b.group[4][v^uint(others[4])] = 1
		b.group[5][v^uint(others[5])] = 1
		b.group[6][v^uint(others[6])] = 1
		b.group[7][v^uint(others[7])] = 1
	}
}
