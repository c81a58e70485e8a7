package table

import (
	"math/bits"
	"slices"
)

// bitOf has a bit for what a cell holds. Unknown's is the lowest, and stands too for all that a word has no room for.
var bitOf = func() (bit [256]uint64) {
	for held := range bit {
		if bit[held] = 1; held < 64 {
			bit[held] <<= held
		}
	}
	return bit
}()

// fillByWords is the kernel of shifts for few moves, whose values it keeps as the bits of a word for each cell.
// It returns the first cell that it leaves. The distances go upward.
func fillByWords(held []uint8, distances []int64, from, to int64) int64 {
	near, _ := slices.BinarySearch(distances, tileCells)
	for first := from; first < to; first += tileCells {
		seen := reachedFromTile(held, first, distances[near:])
		for cell := first; cell < min(first+tileCells, to); cell++ {
			word := seen[cell-first]
			for _, distance := range slices.Backward(distances[:near]) { // the cell before is the last to be ready
				word |= bitOf[held[cell-distance]]
			}
			if word&1 != 0 {
				return cell
			}
			held[cell] = uint8(bits.TrailingZeros64(^(word | 1)))
		}
	}
	return to
}

// reachedFromTile is markTile with words.
func reachedFromTile(held []uint8, first int64, distances []int64) (seen [tileCells]uint64) {
	bit := &bitOf
	// Two moves at a time halve the stores. An odd one out is taken twice.
	for i := 0; i < len(distances); i += 2 {
		x := (*[tileCells]uint8)(held[first-distances[i]:])
		y := (*[tileCells]uint8)(held[first-distances[min(i+1, len(distances)-1)]:])
		seen[0] |= bit[x[0]] | bit[y[0]]
		seen[1] |= bit[x[1]] | bit[y[1]]
		seen[2] |= bit[x[2]] | bit[y[2]]
		seen[3] |= bit[x[3]] | bit[y[3]]
		seen[4] |= bit[x[4]] | bit[y[4]]
		seen[5] |= bit[x[5]] | bit[y[5]]
		seen[6] |= bit[x[6]] | bit[y[6]]
		seen[7] |= bit[x[7]] | bit[y[7]]
	}
	return seen
}
