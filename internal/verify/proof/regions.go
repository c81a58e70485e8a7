package proof

import (
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/verify/proof/bdd"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
	"github.com/dabiao/dabiao/internal/verify/proof/spines"
	"github.com/dabiao/dabiao/internal/verify/proof/symbolic"
	"github.com/dabiao/dabiao/internal/verify/proof/words"
)

// mostSize is the largest block that a witness may use.
const mostSize = 2048

// regions returns a function that gives the reach of a coin's blocks, as the text of the rules has it. That is nil
// unless they are the connected sets of some sizes, within some cells between the coin and the corner.
func (p *prover) regions(pool *logic.Pool, side int) func(coin game.Cell) *spines.Reach {
	number := func(lo, hi int) term { return pool.Var(big.NewInt(int64(lo)), big.NewInt(int64(hi))) }
	// A block that reaches farther off the board must pass through the cells just off it.
	coin, cell, size := []term{number(0, side-1), number(0, side-1)}, []term{number(-1, side), number(-1, side)}, number(1, side*side)
	region := symbolic.Blocks(pool, p.file, coin, cell, size)
	rectangle := pool.And(pool.Between(pool.False, cell[0], coin[0]), pool.Between(pool.False, cell[1], coin[1]))
	strays := pool.Either(region.Within, pool.Not(rectangle), pool.Equal(cell, coin))
	for _, fault := range region.Faults {
		strays = pool.Or(strays, fault.Where)
	}
	s := words.New(pool, false)
	unread, within, fits := s.Where(pool.Exists(cell, strays)).May, s.Where(region.Within), s.Where(region.Fits)
	if within.Sure != within.May {
		logic.Stop("the cells of the blocks are beyond the prover")
	}

	// Most coins share their rows with others, so each is listed once.
	slicesBy := func(v term, count int) func(bdd.Node) []bdd.Node {
		return remembered(func(f bdd.Node) []bdd.Node { return s.Slices(f, v, count) })
	}
	listBy := func(v term, count int) func(bdd.Node) []bool {
		return remembered(func(f bdd.Node) (holds []bool) {
			for _, slice := range s.Slices(f, v, count) {
				holds = append(holds, slice == bdd.True)
			}
			return holds
		})
	}
	byRow, byCol, byCellRow := slicesBy(coin[0], side), slicesBy(coin[1], side), slicesBy(cell[0], side)
	cells, sizes := listBy(cell[1], side), listBy(size, mostSize+1)
	return func(at game.Cell) *spines.Reach {
		if byCol(byRow(unread)[at.Row])[at.Col] != bdd.False {
			return nil
		}
		reach := &spines.Reach{Sizes: sizes(byCol(byRow(fits.Sure)[at.Row])[at.Col])}
		for _, row := range byCellRow(byRow(within.May)[at.Row])[:at.Row+1] {
			reach.Cells = append(reach.Cells, cells(byCol(row)[at.Col]))
		}
		pool.Spend(int64(4 * len(reach.Cells)))
		return reach
	}
}

// auditReach holds one against the rules as they run: all of its cells, where they give those, and else some blocks.
func (p *prover) auditReach(pool *logic.Pool, g game.Flipper, coin game.Cell, reach *spines.Reach) {
	const steps, mostBlocks = 1 << 18, 256
	pool.Spend(p.rationed(steps, func() {
		if cells, ok, _ := g.Connected(p.budget.Context(), coin); ok { // any error comes again below
			expect(slices.Equal(cells, reach.List()))
			return
		}
		blocks := 0
		p.finished(g.Flips(p.budget.Context(), coin, func(block []game.Cell) bool {
			expect(!slices.ContainsFunc(block, func(c game.Cell) bool { return !reach.Has(c) }))
			blocks++
			return blocks < mostBlocks
		}))
	}))
}
