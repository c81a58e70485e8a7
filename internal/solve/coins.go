package solve

import (
	"cmp"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// mostCoins bounds the cells that are listed; the rest are left to a formula.
	mostCoins = 1 << 20
	// ampleCoins is as many values of a grid as a formula is fitted to. The rest only test it.
	ampleCoins = 1 << 16
	// A sweep over the cells gives each at most so many blocks, and the next sweep sweepRatio times more.
	firstSweepWork, sweepRatio = 5_000, 8
	// costliestCoin is the share of a level's work that one cell may take.
	costliestCoin = 12
	// firstCoinWork is large, since a whole table is the best evidence. A block takes about a unit.
	firstCoinWork = 40_000_000
)

// coins is the tabulation of the single coins of a game of flips. Their costs differ so widely that it takes the
// cheapest first, wherever they lie. A level holds back its costliest third, so the next need not find any more.
type coins struct {
	samples
	values  *table.Coins
	waiting [][]int64 // the smallest first
	clipped bool      // some cells within the limits were never listed
}

func newCoins(g game.Flipper, cells game.Shape) *coins {
	side := min(cells.Max[0], int64(math.Pow(mostCoins, 1/float64(len(cells.Names))))-1)
	c := &coins{samples: samples{shape: cells}, values: table.NewCoins(g), clipped: side < cells.Max[0]}
	eachInBox(cells.Min, slices.Repeat([]int64{side}, len(cells.Names)), func(cell []int64) bool {
		c.waiting = append(c.waiting, slices.Clone(cell))
		return true
	})
	area := func(cell []int64) int64 { return (cell[0] + 1) * (cell[len(cell)-1] + 1) }
	slices.SortFunc(c.waiting, func(a, b []int64) int { return cmp.Or(cmp.Compare(area(a), area(b)), cmp.Compare(a[0], b[0])) })
	return c
}

func (c *coins) sawCycle() bool { return false }
func (c *coins) close()         {}
func (c *coins) complete() bool { return len(c.waiting) == 0 && !c.clipped }

// addLevel works at every other level. The one after it releases what was held back.
func (c *coins) addLevel(budget *work.Budget) (err error) {
	level, count := len(c.counts), len(c.known)
	if level%2 == 0 {
		err = c.grow(budget, levelWork(firstCoinWork, 5, work.Second, level/2))
		count = len(c.known) - max(len(c.known)/3, min(leastUnseenParts, len(c.known)/2))
		if len(c.shape.Names) > 1 {
			count = min(count, ampleCoins)
		}
	}
	c.counts = append(c.counts, count)
	return err
}

// grow values cells, the cheap ones first, until it has done so much more work.
func (c *coins) grow(budget *work.Budget, blocks int64) (err error) {
	before := c.values.Work()
	for allowed := int64(firstSweepWork); allowed <= blocks/costliestCoin && err == nil; allowed *= sweepRatio {
		var tooCostly [][]int64
		c.waiting = slices.DeleteFunc(c.waiting, func(cell []int64) bool {
			below := func(other []int64) bool { return nowhereLarger(other, cell) }
			if err != nil || c.values.Work()-before >= blocks || slices.ContainsFunc(tooCostly, below) {
				return false
			}
			var value game.Value
			value, err = c.values.ValueWithin(budget.Context(), game.CellAt(cell), allowed)
			if value == game.Unknown || err != nil {
				tooCostly = append(tooCostly, cell)
				return false
			}
			c.known = append(c.known, valued{game.At(cell...), value})
			return true
		})
	}
	return cmp.Or(err, budget.Spend(c.values.Work()-before))
}
