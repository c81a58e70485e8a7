package table

import (
	"math/bits"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// The methods here read a table of boards as vectors over GF(2).

func (t *Table) loses(board int64) bool {
	return t.store.get(board).Outcome() == game.Lose && !t.omitted.has(board)
}

// Basis returns the losing boards number 1, 2, 4, 8, …, counting from 0, if the losing boards are closed under XOR.
// Otherwise it returns a witness: two losing boards, perhaps equal, whose XOR is not one.
func (t *Table) Basis() (basis, witness []game.Position) {
	var found []int64 // every XOR of these loses, and so their highest bits rise
	for board := range t.store.count() {
		if !t.loses(board) {
			continue
		}
		if !t.loses(0) {
			return nil, t.boards(board, board)
		}
		rest := board
		for i := len(found) - 1; i >= 0; i-- {
			rest = min(rest, rest^found[i])
		}
		if rest == 0 {
			continue
		}
		for step, other := uint64(1), int64(0); step < 1<<len(found); step++ {
			if other ^= found[bits.TrailingZeros64(step)]; !t.loses(board ^ other) {
				return nil, t.boards(other, board)
			}
		}
		found = append(found, board)
	}
	return t.boards(found...), nil
}

func (t *Table) boards(numbers ...int64) []game.Position {
	var boards []game.Position
	for _, n := range numbers {
		boards = append(boards, t.store.position(n, nil))
	}
	return boards
}

// simplePairs returns the two cells of each simple board, the lower first.
func (t *Table) simplePairs() (pairs [][2]int) {
	rows, cols := t.size.sides()
	for high := range rows * cols {
		for low := range high {
			if t.loses(1<<high | 1<<low) {
				pairs = append(pairs, [2]int{low, high})
			}
		}
	}
	return pairs
}

// Simple returns the losing boards with exactly two T, in order.
func (t *Table) Simple() []game.Position {
	var numbers []int64
	for _, pair := range t.simplePairs() {
		numbers = append(numbers, 1<<pair[0]|1<<pair[1])
	}
	return t.boards(numbers...)
}

// Classes labels the cells in reading order from 0, with one label for cells that are joined by simple boards.
// It also reports whether the classes tell all: a board loses exactly when each holds an even count of T.
func (t *Table) Classes() (labels []int, complete bool) {
	rows, cols := t.size.sides()
	first := make([]int, rows*cols) // the first cell of each cell's class
	for i := range first {
		first[i] = i
	}
	for _, pair := range t.simplePairs() {
		kept, merged := min(first[pair[0]], first[pair[1]]), max(first[pair[0]], first[pair[1]])
		for i := range first {
			if first[i] == merged {
				first[i] = kept
			}
		}
	}
	labels = make([]int, len(first))
	classes := 0
	for i, head := range first {
		if labels[i] = labels[head]; head == i {
			labels[i] = classes
			classes++
		}
	}
	basis, witness := t.Basis()
	return labels, witness == nil && t.loses(0) && len(basis) == len(labels)-classes
}
