package table

import (
	"math"
	"math/bits"
	"sort"
)

// A sparseSpace sorts heaps into a few rare ones and many common ones, such that the XOR of two common values falls in
// a known class. A value of the other class can then be reached only by a split with a rare part.
//
// The class of a value is the parity of its bits under a mask. A heap is common where that, with the parity of its cell
// added if byParity is 1, is odd. Any mask gives right answers; a good one gives few rare heaps.
type sparseSpace struct {
	mask     uint16
	byParity int
	rare     []rareHeap // upward; nil where there is no space
}

type rareHeap struct {
	cell  uint32
	value uint16
}

func (s *sparseSpace) exists() bool { return s.rare != nil }

func (s *sparseSpace) class(v uint16) int { return bits.OnesCount16(v&s.mask) & 1 }

// classOfCommonSum returns the class of the XOR of two common heaps whose cells add up to total.
func (s *sparseSpace) classOfCommonSum(total int64) int { return int(total) & s.byParity }

// add takes the next heap into account.
func (s *sparseSpace) add(cell int, v uint16) {
	switch {
	case cell > math.MaxInt32:
		s.rare = nil
	case s.exists() && s.class(v) == cell&s.byParity:
		s.rare = append(s.rare, rareHeap{uint32(cell), v})
	}
}

// between returns the rare heaps from one cell up to, but not including, another.
func (s *sparseSpace) between(from, to int64) []rareHeap {
	if from >= to {
		return nil
	}
	return s.rare[s.countBelow(from):s.countBelow(to)]
}

func (s *sparseSpace) countBelow(cell int64) int {
	if n := len(s.rare); n == 0 || int64(s.rare[n-1].cell) < cell {
		return n
	}
	// Cells differ, so no more than cell of them lie below it.
	return sort.Search(min(len(s.rare), int(cell)), func(i int) bool { return int64(s.rare[i].cell) >= cell })
}

// findSparseSpace returns the space with the fewest rare heaps from a cell on, if listing those beats a vector search.
// The Walsh-Hadamard transform of the counts of values gives, for every mask at once, the rare less the common.
func findSparseSpace(values []uint16, first int64, anyBits uint16) sparseSpace {
	excess := make([]int64, 2<<bits.Len16(anyBits)) // the lowest bit is for the parity of the cell
	for cell := first; cell < int64(len(values)); cell++ {
		excess[2*int64(values[cell])+cell%2]++
	}
	for half := 1; half < len(excess); half *= 2 {
		for i := range excess {
			if i&half == 0 {
				excess[i], excess[i+half] = excess[i]+excess[i+half], excess[i]-excess[i+half]
			}
		}
	}
	best := 0
	for mask := range excess {
		if excess[mask] < excess[best] {
			best = mask
		}
	}
	// One vector search is many times as quick as a list of the same length, but more values need more searches.
	heapsPerRare := max(16-int64(anyBits)/8, 3)
	if heaps := excess[0]; (heaps+excess[best])/2*heapsPerRare > heaps {
		return sparseSpace{}
	}
	space := sparseSpace{mask: uint16(best / 2), byParity: best % 2, rare: []rareHeap{}}
	for cell := int(first); cell < len(values); cell++ {
		space.add(cell, values[cell])
	}
	return space
}
