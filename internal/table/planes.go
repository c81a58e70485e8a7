package table

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
)

const (
	// planeReach is the largest first part that planes try, and so how far back they must remember.
	planeReach = 1 << 16

	// mostProbes bounds the work for one value. Each probe settles a few in a hundred of the totals.
	mostProbes = 400
)

// lanes is one bit for each total of a batch.
type lanes [batchHeaps / 64]uint64

func (l lanes) full() bool { return l[0]&l[1]&l[2]&l[3] == math.MaxUint64 }

// planes finds splits that reach a value for a whole batch of totals at once. With a first part of value x, the totals
// that reach v are those whose second part has the value v^x, which is a stretch of that value's plane of bits.
// It may miss a split, and the caller then searches for one.
type planes struct {
	bits      [batchValues][]byte  // by value, one for each cell from start to end
	firsts    [batchValues][]int32 // by value, its cells up to planeReach that are multiples of 8, for whole bytes
	frequent  []uint16             // the values that have planes, the most frequent first
	largest   uint16
	start     int64 // a multiple of 8
	end       int64
	rebuildAt int64
}

// update takes in new values, which are below batchValues and of use from a cell on.
func (p *planes) update(values []uint16, first int64) {
	end := int64(len(values))
	rebuild := end >= p.rebuildAt || end < p.end
	if rebuild {
		p.start, p.rebuildAt = max(end-planeReach, 0)&^7, end+min(end/2, planeReach)
		p.end = max(p.start, first)
		for v := range p.bits {
			clear(p.bits[v])
			p.firsts[v] = p.firsts[v][:0]
		}
		for cell := (first + 7) &^ 7; cell < min(end, planeReach); cell += 8 {
			p.firsts[values[cell]] = append(p.firsts[values[cell]], int32(cell))
		}
	}
	for ; p.end < end; p.end++ {
		v, bit := values[p.end], p.end-p.start
		if p.bits[v] == nil {
			p.bits[v], p.frequent = make([]byte, 2*planeReach/8+1), append(p.frequent, v)
		}
		p.bits[v][bit/8] |= 1 << (bit % 8)
		p.largest = max(p.largest, v)
	}
	if rebuild {
		var counts [batchValues]int
		for _, v := range values[p.start:] {
			counts[v]++
		}
		slices.SortFunc(p.frequent, func(a, b uint16) int { return cmp.Compare(counts[b], counts[a]) })
	}
}

// reach returns totals, counted from that of s, for which one of these splits reaches v.
func (p *planes) reach(v uint16, s splits) lanes {
	var a, b, c, d uint64
	probes, base, to := mostProbes, s.total-p.start, min(s.to, s.total-p.start+1)
	for _, second := range p.frequent {
		plane := p.bits[second]
		for _, first := range p.firsts[v^second] {
			if int64(first) >= to {
				break
			} else if int64(first) < s.from {
				continue
			}
			stretch := (*[batchHeaps / 8]byte)(plane[(base-int64(first))>>3:])
			a, b = a|binary.LittleEndian.Uint64(stretch[:]), b|binary.LittleEndian.Uint64(stretch[8:])
			c, d = c|binary.LittleEndian.Uint64(stretch[16:]), d|binary.LittleEndian.Uint64(stretch[24:])
			if probes--; probes == 0 || a&b&c&d == math.MaxUint64 {
				return lanes{a, b, c, d}
			}
		}
	}
	return lanes{a, b, c, d}
}
