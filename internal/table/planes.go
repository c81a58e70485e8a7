package table

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
)

const (
	// Planes try first parts from planeFrom, which every batch knows the other part of, up to planeTo.
	// They leave planeSlack for what a move takes from the heap.
	planeSlack         = 256
	planeFrom, planeTo = mostBatches*batchHeaps + planeSlack, 1 << 14

	// A plane holds the cells that those parts reach, and as many to come.
	planeBytes = (2*planeTo + 2*planeSlack) / 8

	// mostProbes bounds the work for one value. Each probe settles one or two in a hundred of the totals.
	mostProbes, probesPerLook = 352, 16
)

// lanes is one bit for each total of a batch.
type lanes [batchHeaps / 64]uint64

var everyLane = lanes{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64}

// planes finds splits that reach a value for a whole batch of totals at once. With a first part of value x, the totals
// that reach v are those whose second part has the value v^x, which is a stretch of that value's plane of bits.
// It may miss a split, and the caller then searches for one.
type planes struct {
	bits       []byte // a plane for each value, with a bit for each cell from start to end
	start, end int64  // start is a multiple of 8, as are the first parts, so that a stretch is whole bytes
	rebuildAt  int64

	// probes[v] are the stretches to try for v, the likeliest first, as offsets from the byte of the total.
	// Their first parts lie in a range.
	probes   [][]int32
	from, to int64
}

// update takes in new values, which are below width and of use from a cell on.
func (p *planes) update(values []uint16, first int64, width int) {
	end := int64(len(values))
	if end >= p.rebuildAt || len(p.bits) != width*planeBytes {
		p.start, p.rebuildAt = max(end-planeTo-planeSlack, 0)&^7, end+min(end/4, planeTo)
		p.end, p.from, p.to = p.start, (max(first, planeFrom)+7)&^7, min(end/2-planeSlack, planeTo)
		p.bits = resized(p.bits, width*planeBytes)
		clear(p.bits)
		p.chooseProbes(values, width)
	}
	for ; p.end < end; p.end++ {
		bit := p.end - p.start
		p.bits[int64(values[p.end])*planeBytes+bit/8] |= 1 << (bit % 8)
	}
}

func (p *planes) chooseProbes(values []uint16, width int) {
	recent, counts, frequent := values[p.start:], make([]int, width), []int{}
	for _, v := range recent {
		if counts[v]++; counts[v] == 1 {
			frequent = append(frequent, int(v))
		}
	}
	slices.SortFunc(frequent, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	firsts := make([][]int32, width)
	for cell := p.from; cell < p.to; cell += 8 {
		firsts[values[cell]] = append(firsts[values[cell]], int32(cell))
	}
	// A value that few heaps pass is seldom asked about.
	p.probes = p.probes[:0]
	for v, passing := 0, len(recent)-counts[0]; passing > len(recent)/16; passing -= counts[v] {
		var probes []int32
		for _, second := range frequent {
			for _, first := range firsts[v^second][:min(len(firsts[v^second]), mostProbes-len(probes))] {
				probes = append(probes, int32(second*planeBytes)-first/8)
			}
		}
		p.probes, v = append(p.probes, probes), v+1
	}
}

// serves reports whether every probe is one of the splits of a batch.
func (p *planes) serves(s splits) bool {
	return s.from <= p.from && p.to <= s.to && s.total-p.to >= p.start
}

// reach returns totals, counted from the given one, that reach v.
func (p *planes) reach(v int, total int64) lanes {
	var a, b, c, d uint64
	bits, base := p.bits, int((total-p.start)/8)
	for probes := range slices.Chunk(p.probes[v], probesPerLook) {
		for _, offset := range probes {
			at := base + int(offset)
			stretch := bits[at : at+batchHeaps/8 : at+batchHeaps/8]
			a, b = a|binary.LittleEndian.Uint64(stretch), b|binary.LittleEndian.Uint64(stretch[8:])
			c, d = c|binary.LittleEndian.Uint64(stretch[16:]), d|binary.LittleEndian.Uint64(stretch[24:])
		}
		if a&b&c&d == math.MaxUint64 {
			break
		}
	}
	return lanes{a, b, c, d}
}
