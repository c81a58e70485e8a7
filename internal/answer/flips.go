package answer

import (
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/game"
)

// coinValues gives the value of each coin on one size of board, from the law.
type coinValues struct {
	*mover
	single game.Position // all H between uses
	known  []*big.Int
}

func (c *coinValues) of(cell game.Cell) *big.Int {
	i := cell.Row*c.single.Cols + cell.Col
	if c.known[i] == nil {
		c.single.Items[i] = 1
		c.known[i] = c.evaluator.BigValue(c.single)
		c.single.Items[i] = 0
	}
	if c.known[i] == nil {
		return new(big.Int) // the block is then a bad guess, which the law will turn down
	}
	return c.known[i]
}

// byCoins looks, in a coin-turning game, for a block whose coins' values add up to that of the whole sum.
// As in Nim, it need look only at a coin whose value the sum would lower.
func (m *mover) byCoins() {
	flipper, ok := m.rules.(game.Flipper)
	board, isBoard := m.game.Position(m.parts[m.index])
	total := m.ofStates(m.ctx, m.parts, true).grundy
	if !ok || !isBoard || m.law == nil || total == nil {
		return
	}
	values := &coinValues{m, game.Position{Items: make([]int64, len(board.Items)), Cols: board.Cols},
		make([]*big.Int, len(board.Items))}
	for i := 0; i < len(board.Items) && !m.over(); i++ {
		coin := game.Cell{Row: i / board.Cols, Col: i % board.Cols}
		if board.Items[i] == 0 || values.of(coin).Bit(total.BitLen()-1) == 0 {
			continue
		}
		m.ended(game.PlayOn, flipper.Flips(m.ctx, coin, func(block []game.Cell) bool {
			sum := new(big.Int)
			for _, cell := range block {
				if cell.Col >= board.Cols {
					return false // a mistake in the rules, which Moves will report
				}
				sum.Xor(sum, values.of(cell))
			}
			return sum.Cmp(total) != 0 || m.considerBlock(board, block)
		}))
	}
}

func (m *mover) considerBlock(board game.Position, block []game.Cell) bool {
	turned := game.Position{Items: slices.Clone(board.Items), Cols: board.Cols}
	for _, cell := range block {
		turned.Items[cell.Row*board.Cols+cell.Col] ^= 1
	}
	left, err := m.game.Start(turned)
	m.ended(game.PlayOn, err)
	return err == nil && m.consider(left)
}
