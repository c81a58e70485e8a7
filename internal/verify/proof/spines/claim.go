package spines

import (
	"math/big"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A Claim is that the next coin to be given a value must have 2 to the power Bit.
type Claim struct {
	Coin game.Cell
	Bit  int
	*Reach
}

// A Reach says which connected sets around a coin are its blocks.
type Reach struct {
	Cells [][]bool // by row and column, those of which they are made; none lies below the coin or to its right
	Sizes []bool   // true for a count of cells with which every such set is a block
}

// Has reports whether blocks may hold a cell.
func (r *Reach) Has(c game.Cell) bool {
	return uint(c.Row) < uint(len(r.Cells)) && uint(c.Col) < uint(len(r.Cells[c.Row])) && r.Cells[c.Row][c.Col]
}

// List returns those cells in reading order.
func (r *Reach) List() (cells []game.Cell) {
	for row, line := range r.Cells {
		for col, has := range line {
			if has {
				cells = append(cells, game.Cell{Row: row, Col: col})
			}
		}
	}
	return cells
}

// OnlyBit returns k for the value 2^k, and -1 for any other.
func OnlyBit(value *big.Int) int {
	if value.Sign() <= 0 || int(value.TrailingZeroBits()) != value.BitLen()-1 {
		return -1
	}
	return value.BitLen() - 1
}
