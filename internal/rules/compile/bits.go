package compile

import (
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// These stage a table of one bit a cell.

// bitOf returns the address of the byte that holds a cell, that byte, and the cell's place in it.
func (s *sweeper) bitOf(cell *ir.Expr) (address, held, place *ir.Expr) {
	cell = s.let(cell).Within(0, s.Cells-1)
	address = s.let(ir.Binary(ir.Shr, cell, ir.Int(3)))
	return address, s.loadBytes(cellArea, ir.LoadRaw, address, 1), ir.Binary(ir.And, cell, ir.Int(7))
}

// readBit returns whether a cell is a loss. It gives up on a cell that is not yet filled.
func (s *sweeper) readBit(cell *ir.Expr) *ir.Expr {
	cell = s.let(cell)
	s.require(cell.Less(s.cell), Mistake)
	_, held, place := s.bitOf(cell)
	return bitOf(held, place)
}

// writeBit gives the cell in hand a value that is Win or a loss.
func (s *sweeper) writeBit(v *ir.Expr) {
	s.when(v.Differs(valueOf(game.Win)), func() {
		address, held, place := s.bitOf(s.cell)
		s.storeBytes(cellArea, address, ir.Binary(ir.Or, held, ir.Binary(ir.Shl, one, place)), 1)
	})
}
