package proof

import (
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
	"github.com/dabiao/dabiao/internal/verify/proof/spines"
)

// coins proves the value of every cell in a game of connected blocks, in reading order. By the coin-turning theorem
// the value of a board is the XOR of those.
func (p *prover) coins(l *law.Law) []story.Phrase {
	const mostSide, unitsPerCell, unitsPerStep = 512, 100, 5
	flipper, isFlipper := p.game.(game.Flipper)
	ofCoin, isXor := l.OfOneCoin()
	side := int(min(p.spec.Shape.Max[0], mostSide+1))
	if !isFlipper || !isXor || l.Lose != nil || p.spec.Shape.Kind != game.Grid || side > mostSide {
		logic.Stop("the law is no XOR over the coins of a grid")
	}
	pool, evaluator := logic.NewPool(p.budget), compiled(ofCoin)
	reachOf := p.regions(pool, side)
	for _, coin := range []game.Cell{{Row: side - 1, Col: side - 1}, {Row: side / 3, Col: side / 2}, {Row: min(2, side-1), Col: min(2, side-1)}} {
		reach := reachOf(coin)
		if reach == nil {
			logic.Stop("the blocks of the coin %v are not read as connected sets", coin)
		}
		p.auditReach(pool, flipper, coin, reach)
	}
	board, values, listed := spines.NewBoard(side), make([]*big.Int, side*side), 0
	for at := range values {
		coin := game.Cell{Row: at / side, Col: at % side}
		value := evaluator.BigValue(game.At(int64(coin.Row), int64(coin.Col)))
		if value == nil || value.Sign() < 0 || value.BitLen() > spines.MostBits {
			logic.Stop("the law gives a coin no value")
		}
		claim := spines.Claim{Coin: coin, Bit: spines.OnlyBit(value), Reach: reachOf(coin)}
		if claim.Bit < 0 || claim.Reach == nil || min(coin.Row, coin.Col) == 0 || !board.Holds(claim, board.Find(claim)) {
			listed++
			p.checkBlocks(pool, flipper, coin, value, func(c game.Cell) *big.Int { return values[c.Row*side+c.Col] })
		}
		pool.Spend(unitsPerCell + unitsPerStep*board.Steps)
		values[at], board.Steps = value, 0
		board.Set(coin, value)
	}
	return []story.Phrase{
		story.Say("for all %s cells, in reading order; the values of coins add by XOR", len(values)),
		story.Say("  %s cells: every block was listed", listed),
		story.Say("  %s cells: no block leaves the cell's value 2^k, as no other cell in reach has that bit,", len(values)-listed),
		story.Say("  and a few connected spines, with any choice of their neighbours, leave every smaller one"),
	}
}

// checkBlocks shows that a value is the mex of what all the blocks of a coin leave.
func (p *prover) checkBlocks(pool *logic.Pool, g game.Flipper, coin game.Cell, value *big.Int, of func(game.Cell) *big.Int) {
	const mostValue, mostBlocks, steps, unitsPerCell, unitsPerBlock = 1 << 16, 1 << 18, 1 << 22, 2, 10
	if value.Cmp(big.NewInt(mostValue)) > 0 {
		logic.Stop("no spines were found for the coin %v", coin)
	}
	left, sum, blocks, units := make([]bool, value.Int64()+1), new(big.Int), 0, int64(0)
	visit := func(block []game.Cell) bool {
		sum.SetInt64(0)
		for _, c := range block {
			if c.Col > coin.Col {
				return false // which a board that ends at the coin does not have
			} else if c != coin {
				sum.Xor(sum, of(c))
			}
		}
		if sum.Cmp(value) <= 0 {
			left[sum.Int64()] = true
		}
		blocks, units = blocks+1, units+unitsPerBlock+unitsPerCell*int64(len(block))
		return blocks < mostBlocks
	}
	var err error
	isAll := true
	taken := p.rationed(steps, func() {
		err = g.Flips(p.budget.Context(), coin, func(block []game.Cell) bool { isAll = visit(block); return isAll })
	})
	pool.Spend(taken + units)
	if err != nil || !isAll || slices.Index(left, false) != len(left)-1 {
		logic.Stop("the blocks of the coin %v do not give its value", coin)
	}
}
