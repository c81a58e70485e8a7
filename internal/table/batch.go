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

	// A batch is worth a thread from rarePerThread rare heaps on. One far ahead holds too little.
	rarePerThread, mostThreads = 512, 4
)

// A batch holds values that are reached by a range of the splits of total, and of each of the next totals:
// all that the splits with a rare first part reach, and many of the others.
type batch struct {
	splits
	rows  []byte // for each total, a 1 for each value
	width int

	reached []lanes // scratch, by value

	// The padding puts the starts of the rows in different sets of the processor's cache.
	group [groupHeaps][batchValues + 512]byte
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
	row, seen := b.rows[int(s.total-b.total)*b.width:][:b.width], h.seen[:b.width]
	for ; len(row) >= 8 && len(seen) >= 8; row, seen = row[8:], seen[8:] {
		binary.LittleEndian.PutUint64(seen, binary.LittleEndian.Uint64(seen)|binary.LittleEndian.Uint64(row))
	}
	return b.splits
}

func (h *heaps) makeBatches(f *forecast, s splits) {
	f.made, f.uses = 1, 0
	if len(h.space.rare) >= rarePerThread {
		f.made = min(h.jobs, mostThreads)
	}
	h.planes.update(h.values, h.first)
	var group sync.WaitGroup
	for i := range f.made {
		if i == len(f.batches) {
			f.batches = append(f.batches, &batch{})
		}
		// The second part must be known even for the last total, and be held even for the first.
		b, total, to := f.batches[i], s.total&^7+int64(i)*batchHeaps, s.to-8
		b.splits = splits{total, min(max(s.from, total+batchHeaps-int64(len(h.values))), to), to}
		if i > 0 {
			group.Go(func() { h.fillBatch(b) })
		}
	}
	h.fillBatch(f.batches[0])
	group.Wait()
}

func (h *heaps) fillBatch(b *batch) {
	b.width = max(1<<bits.Len16(h.anyBits), 8)
	b.rows = resized(b.rows, batchHeaps*b.width)
	var shared [batchValues]byte // what every total reaches
	reached := resized(b.reached, int(h.planes.largest))
	for v := range h.planes.largest {
		if reached[v] = (lanes{}); h.space.byParity == 1 || h.space.class(v) == 0 {
			reached[v] = h.planes.reach(v, b.splits)
		}
		if reached[v].full() {
			shared[v], reached[v] = 1, lanes{}
		}
	}
	rare := h.space.between(b.from, b.to)
	for row := 0; row < batchHeaps; row += groupHeaps {
		for i := range b.group {
			copy(b.group[i][:b.width], shared[:])
		}
		b.listGroup(rare, h.values, b.total+int64(row))
		for i := range b.group {
			copy(b.rows[(row+i)*b.width:], b.group[i][:b.width])
		}
	}
	for v, totals := range reached {
		b.mark(v, totals)
	}
	b.reached = reached
}

func (b *batch) listGroup(rare []rareHeap, values []uint16, total int64) {
	for _, heap := range rare {
		v, others := uint(heap.value)%batchValues, (*[groupHeaps]uint16)(values[total-int64(heap.cell):])
		at := func(i int) uint { return (v ^ uint(others[i])) % batchValues }
		b.group[0][at(0)] = 1
		b.group[1][at(1)] = 1
		b.group[2][at(2)] = 1
		b.group[3][at(3)] = 1
		b.group[4][at(4)] = 1
		b.group[5][at(5)] = 1
		b.group[6][at(6)] = 1
		b.group[7][at(7)] = 1
	}
}

// mark records that some of the totals reach a value.
func (b *batch) mark(v int, totals lanes) {
	for i, word := range totals {
		for ; word != 0; word &= word - 1 {
			b.rows[(64*i+bits.TrailingZeros64(word))*b.width+v] = 1
		}
	}
}
