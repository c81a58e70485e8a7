package table

import (
	"cmp"
	"context"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// Coins gives the Grundy value of each single coin of a coin-turning game: that of a board where it alone shows T.
// It is the mex, over the coin's blocks, of the XOR of the values of the other coins in the block.
// Coins serves one goroutine at a time, and holds for normal play only.
type Coins struct {
	Jobs int // as in Options

	*meter
	game game.Flipper
	rows [][]coin
	seen bitset
}

type coin struct {
	value game.Value
	cols  int // the width of the narrowest board that holds all play from this coin
}

// cellsPerStep is how many cells of a block take about as long to handle as one move.
const cellsPerStep = 8

// NewCoins returns the coins of g, with no value worked out yet.
func NewCoins(g game.Flipper) *Coins { return &Coins{meter: &meter{}, game: g} }

// Known returns the value of a coin if it has been worked out, and otherwise Unknown.
func (c *Coins) Known(cell game.Cell) game.Value { return c.at(cell).value }

// ValueWithin returns the value of a coin, after working out those of the coins in its blocks.
// It gives Unknown and no error where so much work, counted in blocks, is not enough. It keeps the coins it finished.
func (c *Coins) ValueWithin(ctx context.Context, cell game.Cell, work int64) (game.Value, error) {
	c.begin(ctx, work)
	return c.end(c.solve(cell).value)
}

func (c *Coins) at(cell game.Cell) coin {
	if uint(cell.Row) < uint(len(c.rows)) && uint(cell.Col) < uint(len(c.rows[cell.Row])) {
		return c.rows[cell.Row][cell.Col]
	}
	return coin{value: game.Unknown}
}

func (c *Coins) set(cell game.Cell, found coin) {
	for len(c.rows) <= cell.Row {
		c.rows = append(c.rows, nil)
	}
	for len(c.rows[cell.Row]) <= cell.Col {
		c.rows[cell.Row] = append(c.rows[cell.Row], coin{value: game.Unknown})
	}
	c.rows[cell.Row][cell.Col] = found
}

func (c *Coins) solve(root game.Cell) coin {
	for goals := []game.Cell{root}; len(goals) > 0 && c.err == nil; {
		cell := goals[len(goals)-1]
		if c.Known(cell) != game.Unknown {
			goals = goals[:len(goals)-1]
			continue
		}
		// The earliest goes on top, so that most coins find all of theirs known.
		needed := c.try(cell)
		slices.SortFunc(needed, func(a, b game.Cell) int { return cmp.Or(b.Row-a.Row, b.Col-a.Col) })
		goals = append(goals, needed...)
	}
	return c.at(root)
}

// try values a coin, or else returns the coins to value first.
func (c *Coins) try(cell game.Cell) (needed []game.Cell) {
	cells, connected, err := c.game.Connected(c.ctx, cell)
	if !c.fail(err) || !c.charge(1+int64(len(cells)/cellsPerStep)) {
		return nil
	}
	sum := blockSum{coins: c, last: cell, cols: cell.Col + 1}
	c.seen = c.seen[:0]
	switch sum.of(cells); {
	case len(sum.needed) > 0:
	case connected && len(cells) <= maskBits && slices.Contains(cells, cell):
		c.walkConnected(cell, cells)
	default:
		c.fail(c.game.Flips(c.ctx, cell, func(block []game.Cell) bool {
			c.seen.add(int64(sum.of(block)))
			return c.charge(1 + int64(len(block)/cellsPerStep))
		}))
	}
	if c.err == nil && len(sum.needed) == 0 {
		c.set(cell, coin{game.Value(c.seen.leastMissing()), sum.cols})
	}
	for cell := range sum.needed {
		needed = append(needed, cell)
	}
	return needed
}

// A blockSum adds up the blocks of one coin, and notes what they reach.
type blockSum struct {
	coins  *Coins
	last   game.Cell
	cols   int
	needed map[game.Cell]bool
}

// of returns the XOR of the known values in a block.
func (b *blockSum) of(block []game.Cell) (sum game.Value) {
	for _, cell := range block {
		if other := b.coins.at(cell); other.value >= 0 {
			sum, b.cols = sum^other.value, max(b.cols, other.cols)
		} else if cell != b.last {
			if b.needed == nil {
				b.needed = map[game.Cell]bool{}
			}
			b.needed[cell] = true
		}
	}
	return sum
}

// ofBoard returns the XOR of the values of the T coins. It reports false where some block does not fit on the board,
// since the theorem says nothing there.
func (c *Coins) ofBoard(p game.Position) (sum game.Value, ok bool) {
	for i, face := range p.Items {
		if face == 0 {
			continue
		}
		found := c.solve(game.Cell{Row: i / p.Cols, Col: i % p.Cols})
		if c.err != nil || found.cols > p.Cols {
			return game.Unknown, false
		}
		sum ^= found.value
	}
	return sum, true
}

// fillByCoins fills a table of boards from the values of single coins, and reports whether they suffice.
func (f *filler) fillByCoins() bool {
	s, cells := f.search, f.store
	var coins []game.Value
	var anyBits game.Value
	for board := int64(1); board < cells.count(); board *= 2 {
		value, ok := s.coins.ofBoard(cells.position(board, nil))
		if coins, anyBits = append(coins, value), anyBits|value; !ok {
			return false
		}
	}
	if !s.fail(cells.makeRoom(anyBits)) {
		return false
	}
	cells.put(0, 0)
	for i, coin := range coins {
		for from, values := range cells.chunks(0, 1<<i) {
			for j := range values {
				values[j] ^= coin
			}
			if cells.putAll(1<<i+from, values); !s.charge(cellsPerChunk / cellsPerStep) {
				return false
			}
		}
	}
	return true
}
