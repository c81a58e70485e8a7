package table

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A layout numbers positions as game.Layout describes.
type layout interface {
	describe() game.Layout
	index(p game.Position) (int64, bool)
	position(i int64, scratch []int64) game.Position

	// runs yields, upward, the ranges [from, to) of the cells that a size covers. The layout must hold that size.
	runs(size Size) iter.Seq2[int64, int64]

	// frontEnd returns the end of the front that holds a cell: those in which the slowest items are the same.
	// Most moves stay within a front, or lead to about the same place in an earlier one. It has so many cells, if it can.
	frontEnd(cell, least int64) int64
}

// withMargin lowers the least numbers of a shape to 0, where that costs little.
// Play often ends just below the limits, and a cell is far cheaper than a state in the memo.
func withMargin(shape game.Shape, size Size) game.Shape {
	if shape.IsBoard() {
		return shape
	}
	highs := size[len(size)-len(shape.Min):]
	wide := shape
	wide.Min = slices.Clone(shape.Min)
	for i, low := range shape.Min {
		if low > 0 && low <= highs[i]/2 {
			wide.Min[i] = 0
		}
	}
	const mostGrowth, fewCells = 3, 1 << 20
	if size.Positions(wide) > max(mostGrowth*size.Positions(shape), fewCells) {
		return shape
	}
	return wide
}

func newLayout(shape game.Shape, size Size) layout {
	low := withMargin(shape, size).Min
	switch {
	case shape.IsBoard():
		rows, cols := size.sides()
		return boards{rows, cols}
	case shape.Kind == game.Piles:
		return newPiles(shape, low[0], size)
	}
	b := &box{least: shape.Min, low: low, high: size}
	for i, high := range size {
		b.extents = append(b.extents, uint64(high-low[i]+1))
	}
	return b
}

// A box lays out numbers.
type box struct {
	least     []int64 // of the positions that are asked about
	low, high []int64 // of the cells
	extents   []uint64
}

func (b *box) describe() game.Layout {
	last, _ := b.index(game.At(b.high...))
	return game.Layout{Low: b.low, High: b.high, Cells: last + 1}
}

func (b *box) index(p game.Position) (int64, bool) {
	if len(p.Items) != len(b.extents) {
		return 0, false
	}
	var index uint64
	for i, extent := range b.extents {
		offset := uint64(p.Items[i] - b.low[i])
		if offset >= extent {
			return 0, false
		}
		index = index*extent + offset
	}
	return int64(index), true
}

func (b *box) position(index int64, scratch []int64) game.Position {
	items := resized(scratch, len(b.low))
	rest := uint64(index)
	for i := len(items) - 1; i > 0; i-- {
		items[i], rest = b.low[i]+int64(rest%b.extents[i]), rest/b.extents[i]
	}
	items[0] = b.low[0] + int64(rest)
	return game.At(items...)
}

func (b *box) runs(size Size) iter.Seq2[int64, int64] {
	return func(yield func(from, to int64) bool) { yieldRows(b, b.least, size, yield) }
}

func (b *box) frontEnd(cell, least int64) int64 {
	stride := int64(1)
	for i := len(b.extents) - 1; i > 0 && stride < least; i-- {
		stride *= int64(b.extents[i])
	}
	if stride == 1 {
		return cell + least
	}
	return nextMultiple(cell, stride)
}

func nextMultiple(n, of int64) int64 { return n - n%of + of }

// yieldRows yields the cells from least to most, one run for each choice of all items but the last.
func yieldRows(l layout, least, most []int64, yield func(from, to int64) bool) bool {
	items, last := slices.Clone(least), len(least)-1
	for {
		from, _ := l.index(game.At(items...))
		if !yield(from, from+most[last]-least[last]+1) {
			return false
		}
		i := last - 1
		for ; i >= 0 && items[i] == most[i]; i-- {
			items[i] = least[i]
		}
		if i < 0 {
			return true
		}
		items[i]++
	}
}

// boards lays out the boards of one size.
type boards struct{ rows, cols int }

func (b boards) describe() game.Layout {
	return game.Layout{Rows: b.rows, Cols: b.cols, Cells: 1 << (b.rows * b.cols)}
}

func (b boards) index(p game.Position) (int64, bool) {
	if p.Cols != b.cols || len(p.Items) != b.rows*b.cols {
		return 0, false
	}
	var index, faces int64
	for i, coin := range p.Items {
		index |= coin << (i & 63)
		faces |= coin
	}
	return index, faces&^1 == 0
}

func (b boards) position(index int64, scratch []int64) game.Position {
	items := resized(scratch, b.rows*b.cols)
	for i := range items {
		items[i] = index >> i & 1
	}
	return game.Position{Items: items, Cols: b.cols}
}

func (b boards) runs(Size) iter.Seq2[int64, int64] {
	return func(yield func(from, to int64) bool) { yield(0, b.describe().Cells) }
}

func (boards) frontEnd(cell, least int64) int64 {
	return nextMultiple(cell, 1<<bits.Len64(uint64(least)))
}

// resized returns a slice of length n, in the memory of s if that is enough.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
