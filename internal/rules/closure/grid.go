package closure

import (
	"math"
	"slices"
)

// A grid is a dense table of the results that were asked for again, where the arguments are few and small.
// It starts afresh when it grows, and fills again from the memo.
type grid struct {
	sides []uint64
	cells []int64 // 0 where unknown; 2n + 1 for the integer n; 2 and 4 for False and True
}

// coordinate numbers False, True, -1, 0, 1 and so on. Other values get a huge number.
func coordinate(v value) uint64 {
	switch {
	case v.isInt() && v.n >= -1:
		return uint64(v.n) + 3
	case v.is(kindBool):
		return uint64(v.size())
	}
	return math.MaxUint64
}

// place returns the index of a cell, or -1.
func (g *grid) place(args []value) int {
	if len(args) != len(g.sides) || g.cells == nil {
		return -1
	}
	var at uint64
	for i, side := range g.sides {
		x := coordinate(args[i])
		if x >= side {
			return -1
		}
		at = at*side + x
	}
	return int(at)
}

func resultIn(cell int64) value {
	if cell&1 == 1 {
		return integer(cell >> 1)
	}
	return boolean(cell == 4)
}

// put enters a result if that keeps the grid dense, for a memo of so many entries. It returns the ticks it took.
func (g *grid) put(args []value, result value, entries int64) (ticks int) {
	content := 2*result.n + 1
	if result.is(kindBool) {
		content = int64(2 + 2*result.size())
	} else if !result.isInt() || content>>1 != result.n {
		return 0
	}
	if g.place(args) < 0 {
		ticks = g.grow(args, entries)
	}
	if at := g.place(args); at >= 0 {
		g.cells[at] = content
	}
	return ticks
}

func (g *grid) grow(args []value, entries int64) (ticks int) {
	const mostSides, cellsPerEntry, freeCells = 6, 8, 256
	if len(args) > mostSides || g.cells != nil && len(args) != len(g.sides) {
		return 0
	}
	var sides [mostSides]uint64
	copy(sides[:], g.sides)
	cells := 1.0
	for i, arg := range args {
		if x := min(coordinate(arg), math.MaxInt32); x >= sides[i] {
			sides[i] = max(x+1, sides[i]*3/2)
		}
		cells *= float64(sides[i])
	}
	if cells > float64(min(cellsPerEntry*entries+freeCells, math.MaxInt32-1)) {
		return 0
	}
	g.sides, g.cells = slices.Clone(sides[:len(args)]), make([]int64, int(cells))
	return 20 + len(g.cells)/4
}
