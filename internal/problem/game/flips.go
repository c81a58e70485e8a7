package game

import "context"

// A Cell is a place on a board, counted from 0. A row of coins has only row 0.
type Cell struct{ Row, Col int }

// CellAt returns the cell of a column, or of a row and a column.
func CellAt(numbers []int64) Cell {
	if len(numbers) == 1 {
		return Cell{Col: int(numbers[0])}
	}
	return Cell{Row: int(numbers[0]), Col: int(numbers[1])}
}

// A Flipper is a coin-turning game: a move turns a block of coins, the last of which goes from T to H.
// Under normal play, a board's Grundy value is then the XOR of the values of its T coins.
type Flipper interface {
	Game

	// Flips calls visit with each block that may be turned when coin shows T, until visit returns false.
	// A block holds coin, and no cell twice. It is valid only during that call.
	Flips(ctx context.Context, coin Cell, visit func(block []Cell) bool) error

	// Connected reports whether the blocks of coin are exactly the edge-connected subsets of some cells that
	// hold coin, and returns those cells. Such blocks are too many to list, and best walked as bit masks.
	Connected(ctx context.Context, coin Cell) (cells []Cell, ok bool, err error)
}
