package builtin

import (
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// CellOf reads a cell: a pair (r, c) on a grid, or else an index into a row.
func CellOf(v starlark.Value, grid bool) (game.Cell, error) {
	var cell game.Cell
	if !grid {
		if starlark.AsInt(v, &cell.Col) != nil {
			return cell, fmt.Errorf("%v is no cell of a row: want an index", v)
		}
		return cell, nil
	}
	pair, ok := v.(starlark.Indexable)
	if !ok || pair.Len() != 2 ||
		starlark.AsInt(pair.Index(0), &cell.Row) != nil || starlark.AsInt(pair.Index(1), &cell.Col) != nil {
		return cell, fmt.Errorf("%v is no cell of a grid: want (row, column)", v)
	}
	return cell, nil
}

func flip(c call) (starlark.Value, error) {
	var board, cells starlark.Value
	if err := c.unpack("board", &board, "cells", &cells); err != nil {
		return nil, err
	}
	items, err := c.items(board)
	if err != nil {
		return nil, err
	}
	rows, grid := []starlark.Tuple{items}, len(items) > 0 && starlark.Len(items[0]) >= 0
	if grid {
		rows = make([]starlark.Tuple, len(items))
		for r := range rows {
			if rows[r], err = c.items(items[r]); err != nil {
				return nil, err
			}
			items[r] = rows[r]
		}
	}
	list, err := c.items(cells)
	for i := 0; err == nil && i < len(list); i++ {
		err = c.turn(rows, list[i], grid)
	}
	return items, err
}

func (c call) turn(rows []starlark.Tuple, v starlark.Value, grid bool) error {
	cell, err := CellOf(v, grid)
	if err != nil {
		return c.errorf("%v", err)
	}
	if cell.Row < 0 || cell.Row >= len(rows) || cell.Col < 0 || cell.Col >= len(rows[cell.Row]) {
		return c.errorf("cell %v is off the board", v)
	}
	coin := &rows[cell.Row][cell.Col]
	face, err := starlark.AsInt32(*coin)
	if err != nil || face&^1 != 0 {
		return c.errorf("cell %v holds %v, and a coin is 0 or 1", v, *coin)
	}
	*coin = starlark.MakeInt(1 - face)
	return nil
}

func rectangle(c call) (starlark.Value, error) {
	var rows, cols int
	if err := c.unpack("rows", &rows, "cols", &cols); err != nil {
		return nil, err
	}
	if rows <= 0 || cols <= 0 {
		return starlark.NewList(nil), nil
	}
	const itemsInACell = 3
	if err := c.Charge(int(min(itemsInACell*float64(rows)*float64(cols), math.MaxInt64/2))); err != nil {
		return nil, err
	}
	cells := make([]starlark.Value, rows*cols)
	for i := range cells {
		cells[i] = starlark.Tuple{starlark.MakeInt(i / cols), starlark.MakeInt(i % cols)}
	}
	return starlark.NewList(cells), nil
}

// Blocks is the result of connected. It acts as a list, but is made into one only if the rules look inside.
type Blocks struct {
	Cells      []game.Cell
	Containing game.Cell
	Grid       bool // the cells were given as pairs

	values starlark.Tuple // the cells as the rules gave them
	meter  *Meter
	made   *starlark.List
}

func connected(c call) (starlark.Value, error) {
	var cells, containing starlark.Value
	if err := c.unpack("cells", &cells, "containing", &containing); err != nil {
		return nil, err
	}
	values, err := c.items(cells)
	if err != nil {
		return nil, err
	}
	b := &Blocks{Cells: make([]game.Cell, len(values)), values: values, meter: c.Meter}
	b.Grid = starlark.Len(containing) >= 0
	b.Containing, err = CellOf(containing, b.Grid)
	for i := 0; err == nil && i < len(values); i++ {
		b.Cells[i], err = CellOf(values[i], b.Grid)
	}
	if err != nil {
		return nil, c.errorf("%v", err)
	}
	return b, nil
}

// Untouched reports whether the rules never looked inside, so that the fields say all there is to say.
func (b *Blocks) Untouched() bool { return b.made == nil }

// List returns the blocks as a list. If that is cut short, the meter has stopped the run.
func (b *Blocks) List() *starlark.List {
	if b.made == nil {
		var blocks []starlark.Value
		EachConnected(b.Cells, b.Containing, func(subset []int) bool {
			block := make(starlark.Tuple, len(subset))
			for i, at := range subset {
				block[i] = b.values[at]
			}
			blocks = append(blocks, block)
			return b.meter.Charge(len(block)) == nil
		})
		b.made = starlark.NewList(blocks)
	}
	return b.made
}

func (b *Blocks) String() string { return b.List().String() }

// Type implements starlark.Value.
func (*Blocks) Type() string { return "blocks" }

// Freeze implements starlark.Value.
func (b *Blocks) Freeze() { b.List().Freeze() }

// Truth implements starlark.Value.
func (b *Blocks) Truth() starlark.Bool { return b.List().Truth() }

// Hash implements starlark.Value.
func (b *Blocks) Hash() (uint32, error) { return b.List().Hash() }

// Len implements starlark.Sequence.
func (b *Blocks) Len() int { return b.List().Len() }

// Iterate implements starlark.Iterable.
func (b *Blocks) Iterate() starlark.Iterator { return b.List().Iterate() }

// Index implements starlark.Indexable.
func (b *Blocks) Index(i int) starlark.Value { return b.List().Index(i) }

// Slice implements starlark.Sliceable.
func (b *Blocks) Slice(start, end, step int) starlark.Value { return b.List().Slice(start, end, step) }

// Attr implements starlark.HasAttrs.
func (b *Blocks) Attr(name string) (starlark.Value, error) { return b.List().Attr(name) }

// AttrNames implements starlark.HasAttrs.
func (*Blocks) AttrNames() []string { return new(starlark.List).AttrNames() }

// Binary implements starlark.HasBinary.
func (b *Blocks) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	if side == starlark.Left {
		return starlark.Binary(op, b.List(), other)
	}
	return starlark.Binary(op, other, b.List())
}
