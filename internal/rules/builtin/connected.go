package builtin

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// EachConnected calls visit with every edge-connected subset of cells that holds the cell containing, once each,
// until visit returns false. A subset is a list of indexes into cells, upward, and is valid only during that call.
// A cell that is listed twice counts once. It reports whether it came to the end.
func EachConnected(cells []game.Cell, containing game.Cell, visit func(subset []int) bool) bool {
	index := make(map[game.Cell]int, len(cells))
	for i, cell := range slices.Backward(cells) {
		index[cell] = i
	}
	root, ok := index[containing]
	if !ok {
		return true
	}
	w := walk{neighbours: make([][]int, len(cells)), met: make([]bool, len(cells)), visit: visit}
	for i, cell := range cells {
		for _, step := range [...]game.Cell{{Row: -1}, {Col: -1}, {Col: 1}, {Row: 1}} {
			if j, ok := index[game.Cell{Row: cell.Row + step.Row, Col: cell.Col + step.Col}]; ok {
				w.neighbours[i] = append(w.neighbours[i], j)
			}
		}
	}
	w.border, w.met[root] = []int{root}, true
	return w.grow(0)
}

// A walk is Redelmeier's method: each cell on the border is either taken now, or left out for good.
type walk struct {
	neighbours [][]int
	met        []bool // the cells that are in border
	border     []int  // the cells met so far, in the order of meeting
	subset     []int
	visit      func([]int) bool
}

// grow visits each way to enlarge the subset that leaves out the untaken cells of border[:from].
func (w *walk) grow(from int) bool {
	end := len(w.border)
	for i := from; i < end; i++ {
		cell := w.border[i]
		for _, next := range w.neighbours[cell] {
			if !w.met[next] {
				w.border, w.met[next] = append(w.border, next), true
			}
		}
		at, _ := slices.BinarySearch(w.subset, cell)
		w.subset = slices.Insert(w.subset, at, cell)
		if !w.visit(w.subset) || !w.grow(i+1) {
			return false
		}
		w.subset = slices.Delete(w.subset, at, at+1)
		for _, next := range w.border[end:] {
			w.met[next] = false
		}
		w.border = w.border[:end]
	}
	return true
}
