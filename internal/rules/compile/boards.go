package compile

import (
	"math"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// In the loop over a table, a board is one word with a bit for each coin, and stays so through flip and slices.

// mostBits is the most coins that such a word holds.
const mostBits = 62

// A bitRow is a row of n coins, with no bit set beyond them.
type bitRow struct{ bits, n *ir.Expr }

func (r bitRow) length(*stager) *ir.Expr        { return r.n }
func (r bitRow) at(_ *stager, i *ir.Expr) value { return integer(bitOf(r.bits, i)) }

func bitOf(bits, i *ir.Expr) *ir.Expr { return ir.Binary(ir.And, ir.Binary(ir.Shr, bits, i), one) }

func shifted(bits, places *ir.Expr) *ir.Expr {
	return ir.Binary(ir.Shl, bits, places.Within(0, mostBits))
}

func (c *stager) cutBits(r bitRow, start, n *ir.Expr) bitRow {
	return bitRow{c.let(ir.Binary(ir.And, ir.Binary(ir.Shr, r.bits, start), shifted(one, n).Minus(one))), n}
}

// A bitGrid is a grid of coins, in reading order.
type bitGrid struct {
	bits       *ir.Expr
	rows, cols int
}

func (g bitGrid) length(*stager) *ir.Expr { return ir.Int(g.rows) }

func (g bitGrid) at(c *stager, r *ir.Expr) value {
	cols := ir.Int(g.cols)
	return tuple(c.cutBits(bitRow{bits: g.bits}, r.Times(cols), cols))
}

func (c *stager) coin(v value) *ir.Expr { return c.below(c.asInt(v), ir.Int(2)) }

// rowBits returns any row of coins as bits, and gives up if it is too long for that.
func (c *stager) rowBits(f form) bitRow {
	switch f := c.asCoins(f).(type) {
	case bitRow:
		return f
	case joined:
		return c.joinBits(c.rowBits(f.head), c.rowBits(f.tail))
	case patched:
		base := c.rowBits(f.base)
		i, change := f.change(c, func(i *ir.Expr) *ir.Expr { return bitOf(base.bits, i).Xor(c.coin(f.item)) })
		return bitRow{c.let(base.bits.Xor(shifted(change, i))), base.n}
	}
	return c.gatherBits(f, func(item value) bitRow { return bitRow{c.coin(item), one} })
}

// gridBits returns any grid with that many columns as bits.
func (c *stager) gridBits(f form, cols int) bitRow {
	rowBits := func(row value) bitRow {
		bits := c.rowBits(c.ordered(row))
		c.require(bits.n.Equals(ir.Int(cols)), Mistake)
		return bitRow{bits.bits, ir.Int(cols)}
	}
	switch f := f.(type) {
	case bitGrid:
		return bitRow{f.bits, ir.Int(f.rows * f.cols)}
	case joined:
		return c.joinBits(c.gridBits(f.head, cols), c.gridBits(f.tail, cols))
	case patched:
		base, width := c.gridBits(f.base, cols), ir.Int(cols)
		r, change := f.change(c, func(r *ir.Expr) *ir.Expr {
			return c.cutBits(base, r.Times(width), width).bits.Xor(rowBits(f.item).bits)
		})
		return bitRow{c.let(base.bits.Xor(shifted(change, r.Times(width)))), base.n}
	}
	return c.gatherBits(f, rowBits)
}

func (c *stager) joinBits(head, tail bitRow) bitRow {
	n := c.below(head.n.Plus(tail.n), ir.Int(mostBits+1))
	return bitRow{c.let(head.bits.Xor(shifted(tail.bits, head.n))), n}
}

// gatherBits joins the bits of each item of f.
func (c *stager) gatherBits(f form, bitsOf func(item value) bitRow) bitRow {
	all := bitRow{zero, zero}
	if items, ok := f.(fixed); ok {
		for _, item := range items {
			all = c.joinBits(all, bitsOf(item))
		}
		return all
	}
	bits, n := c.newRegister(zero), c.newRegister(zero)
	sofar := func() bitRow { return bitRow{bits.get().Within(0, math.MaxInt64), n.get().Within(0, mostBits)} }
	c.each(f, func(item value) {
		longer := c.joinBits(sofar(), bitsOf(item))
		bits.set(longer.bits)
		n.set(longer.n)
	})
	return sofar()
}

// ordered returns the items of a tuple, a list or a range.
func (c *stager) ordered(v value) form {
	s := c.asSequence(v)
	if !s.kind.isOrdered() {
		c.mistake()
	}
	return s.form
}

// cellOf reads a pair on a grid, or else an index into a row.
func (c *stager) cellOf(v value, grid bool) (row, col *ir.Expr) {
	if !grid {
		return zero, c.asInt(v)
	}
	pair := c.exactly(c.ordered(v), 2)
	return c.asInt(pair[0]), c.asInt(pair[1])
}

func (c *stager) callFlip(args arguments) value {
	given := c.bind(args, 2, "board", "cells")
	board, cells := c.iterable(given[0]), c.iterable(given[1])
	turn := func(bits, rows, cols *ir.Expr, grid bool) *ir.Expr {
		return c.let(c.fold(cells, bits, func(bits *ir.Expr, cell value) *ir.Expr {
			row, col := c.cellOf(cell, grid)
			return bits.Xor(shifted(one, c.below(row, rows).Times(cols).Plus(c.below(col, cols))))
		}).Within(0, math.MaxInt64))
	}
	switch b := c.asCoins(board).(type) {
	case bitRow:
		if run, ok := cells.(span); ok && run.step.Is(1) {
			return tuple(c.flipRun(b, run))
		}
		return tuple(bitRow{turn(b.bits, one, b.n, false), b.n})
	case bitGrid:
		return tuple(bitGrid{turn(b.bits, ir.Int(b.rows), ir.Int(b.cols), true), b.rows, b.cols})
	}
	if item := c.itemType(board); item != nil && !item.kind.isScalar() {
		return tuple(c.flipGrid(board, cells))
	}
	coins := c.copyCoins(board)
	c.each(cells, func(cell value) { c.turnCoin(coins, c.asInt(cell)) })
	return tuple(coins)
}

// flipRun turns neighbouring coins all at once.
func (c *stager) flipRun(r bitRow, run span) bitRow {
	n := c.below(run.n, r.n.Plus(one))
	first := c.below(ir.Choose(ir.Not(n), zero, run.start), r.n.Minus(n).Within(0, mostBits).Plus(one))
	return bitRow{c.let(r.bits.Xor(shifted(shifted(one, n).Minus(one), first)).Within(0, math.MaxInt64)), r.n}
}

func (c *stager) copyCoins(row form) array {
	return c.copyToArray(c.bounded(row, math.MinInt64, math.MaxInt64), intType)
}

func (c *stager) turnCoin(coins array, i *ir.Expr) {
	i = c.below(i, coins.n)
	c.store(coins.address, i, one.Minus(c.coin(coins.at(c, i))))
}

func (c *stager) flipGrid(board, cells form) array {
	copies := mapped{board, func(_ *ir.Expr, row value) value { return tuple(c.copyCoins(c.iterable(row))) }}
	rows := c.copyToArray(copies, &typ{kind: kindTuple, elem: intType})
	c.each(cells, func(cell value) {
		row, col := c.cellOf(cell, true)
		c.turnCoin(c.iterable(rows.at(c, c.below(row, rows.n))).(array), col)
	})
	return rows
}

func (c *stager) callRectangle(args arguments) value {
	given := c.bind(args, 2, "rows", "cols")
	side := func(v value) *ir.Expr { return c.let(c.asInt(v).Max(zero)) }
	r := rectangle{side(given[0]), side(given[1])}
	return c.newSequence(args.node, kindList, r)
}

// A rectangle is the cells of a board.
type rectangle struct{ rows, cols *ir.Expr }

func (r rectangle) length(c *stager) *ir.Expr { return c.arithmetic(ir.Mul, r.rows, r.cols) }

func (r rectangle) at(c *stager, i *ir.Expr) value {
	i, cols := c.let(i), r.cols.Max(one)
	return tuple(fixed{integer(c.let(ir.Binary(ir.Div, i, cols))), integer(c.let(ir.Binary(ir.Mod, i, cols)))})
}

func (c *stager) walkRectangle(r rectangle, body func(value)) {
	c.indexes(r.rows, func(row *ir.Expr) {
		c.indexes(r.cols, func(col *ir.Expr) { body(tuple(fixed{integer(row), integer(col)})) })
	})
}
