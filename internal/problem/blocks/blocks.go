// Package blocks finds a winning move in a coin-turning game, from the law that gives each coin its value.
//
// A move wins when the values of its block XOR to that of the whole board. Such a block is looked for among a coin's
// blocks (blocks.go), or where these are connected sets and too many to list, built (connected.go).
package blocks

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// listedCells is how many cells of connected blocks are listed before building one is the better hope.
const listedCells = 1 << 18

// WinningMove returns a board that one move reaches from p, and whose value by the law is 0.
// It reports false where p's own value is 0, the law is no XOR over coins, or ctx ends first.
func WinningMove(ctx context.Context, g game.Flipper, l *law.Law, p game.Position) (game.Position, bool, error) {
	b, ok := valued(l, p)
	if !ok || b.total.Sign() == 0 {
		return game.Position{}, false, nil
	}
	// A coin whose value holds the top bit of the total has a block for the smaller value that is needed.
	// The first such coin has the fewest blocks.
	first := 0
	for p.Items[first] == 0 || b.values[first].Bit(b.total.BitLen()-1) == 0 {
		first++
	}
	block, err := b.block(ctx, g, game.Cell{Row: first / p.Cols, Col: first % p.Cols})
	if ctx.Err() != nil && block == nil {
		err = nil
	}
	after := game.Position{Items: slices.Clone(p.Items), Cols: p.Cols}
	for _, cell := range block {
		after.Items[b.index(cell)] ^= 1
	}
	return after, block != nil, err
}

// A board holds the value of each cell, and the XOR of those that show T.
type board struct {
	cols   int
	values []*big.Int
	total  *big.Int
}

func (b *board) index(cell game.Cell) int { return cell.Row*b.cols + cell.Col }

func valued(l *law.Law, p game.Position) (*board, bool) {
	ofCoin, ok := l.OfOneCoin()
	if !ok || l.Lose != nil {
		return nil, false
	}
	evaluator, err := law.Compile(ofCoin)
	if err != nil {
		return nil, false
	}
	b := &board{cols: p.Cols, total: new(big.Int)}
	for i, face := range p.Items {
		value := evaluator.BigValue(game.At(int64(i/p.Cols), int64(i%p.Cols)))
		if value == nil || value.Sign() < 0 {
			return nil, false
		}
		if b.values = append(b.values, value); face == 1 {
			b.total.Xor(b.total, value)
		}
	}
	return b, true
}

// block returns a block of the coin whose values XOR to the total, or nil.
func (b *board) block(ctx context.Context, g game.Flipper, coin game.Cell) (found []game.Cell, err error) {
	cells, connected, err := g.Connected(ctx, coin)
	if err != nil {
		return nil, err
	}
	offBoard := func(cell game.Cell) bool { return cell.Col >= b.cols }
	listed, sum := 0, new(big.Int)
	err = g.Flips(ctx, coin, func(block []game.Cell) bool {
		if slices.ContainsFunc(block, offBoard) {
			return false
		}
		sum.SetInt64(0)
		for _, cell := range block {
			sum.Xor(sum, b.values[b.index(cell)])
		}
		if sum.Cmp(b.total) == 0 {
			found = slices.Clone(block)
		}
		listed += len(block)
		return found == nil && ctx.Err() == nil && (!connected || listed < max(listedCells, longestLine(cells)))
	})
	if found != nil || err != nil || listed < listedCells || !connected || slices.ContainsFunc(cells, offBoard) {
		return found, err
	}
	r, random := newRegion(b, cells, coin), rand.New(rand.NewPCG(1, 1))
	for found == nil && ctx.Err() == nil {
		found = r.build(random)
	}
	return found, nil
}

// longestLine returns the cells in all the blocks of a coin whose cells lie in one line, and 0 if they do not.
// Only listing finds those blocks, since no cell can be left out of the middle.
func longestLine(cells []game.Cell) int {
	if first, last := cells[0], cells[len(cells)-1]; first.Row != last.Row && first.Col != last.Col {
		return 0
	}
	return len(cells) * len(cells)
}
