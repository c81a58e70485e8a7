package verify

import (
	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	searchUnits      = 100 * work.Millisecond  // of exact search, beside the local check
	searchUnitsAlone = 1200 * work.Millisecond // where it is all that there is

	// unitsPerSearched is what a search spends on one move, with its look at the memory.
	unitsPerSearched = 25
)

// exactSum returns the value of some parts, or Unknown if so many units are too few.
func (t *trial) exactSum(parts []game.State, units int64) game.Value {
	before := t.search.Work()
	value, err := t.search.SumWithin(t.budget.Context(), parts, max(1, units/unitsPerSearched))
	t.fail(err)
	t.spend((t.search.Work() - before + 1) * unitsPerSearched)
	if err != nil {
		return game.Unknown
	}
	return value
}

// exactValue is exactSum for a position. A search counts only moves, so its share is cut where the rules take
// many steps to make each.
func (t *trial) exactValue(p game.Position, units int64) game.Value {
	const glance = 64 // moves
	start, err := t.game.Start(p)
	if t.fail(err); err != nil {
		return game.Unknown
	}
	before, moves := t.spent, int64(0)
	for _, s := range start[:min(len(start), 1)] {
		_, complete := t.eachMove(s, units, func([]game.State) bool { moves++; return moves < glance })
		if !complete && moves < glance {
			return game.Unknown
		}
	}
	slowness := max(1, (t.spent-before)/(max(moves, glance)*unitsPerSearched))
	before = t.spent
	value := t.exactSum(start, units/slowness)
	t.spend((t.spent - before) * (slowness - 1))
	return value
}

func (t *trial) settleBySearch(p game.Position, units int64) bool {
	actual := t.exactValue(p, units)
	t.settled[hash(p)] = actual != game.Unknown && t.compare(p, actual)
	return t.settled[hash(p)]
}

// checkBySearch compares the law with exact search on positions of all proportions, as large as its work allows.
func (t *trial) checkBySearch() {
	const draws, shares, patience = 60, 12, 3
	if t.Dense && t.asksRules() {
		return
	}
	units := searchUnits
	if t.local.total() == 0 {
		units = searchUnitsAlone
	}
	within := t.allowance(units)
	for item, last := t.searchedBound(0), int64(0); within() && last < t.topBound(); last, item = item, t.searchedBound(item) {
		failures := 0
		for draw := 0; draw < draws && failures < patience && within(); draw++ {
			p := t.draw(aim.Bound{Item: item, Count: t.countFor(draw)})
			if t.settled[hash(p)] || !t.covers(p) || t.Fitted(p) {
				continue
			}
			t.tried.offer(p, t.random)
			if !t.settleBySearch(p, units/shares/patience) {
				failures++
			}
		}
		if failures == 0 && within() && item <= 2*max(t.frontier, t.leastBound()) {
			t.frontier = item
		}
	}
	if t.local.total() > 0 || t.spec.Shape.Kind != game.Numbers {
		return
	}
	// Search is all that there is, so the work that is left goes to many more positions that it settles quickly.
	const spareDraws, unitsEach = 3000, 30_000
	for draw := 0; draw < spareDraws && within(); draw++ {
		if p := t.drawAtAnyScale(draw); !t.settled[hash(p)] && t.covers(p) {
			t.settleBySearch(p, unitsEach)
		}
	}
}

// searchedBound returns the bound on items that follows another in the search, or for 0 the first.
// Search on a board grows exponentially, so its first steps are short.
func (t *trial) searchedBound(last int64) int64 {
	const shortSide = 24
	switch {
	case t.spec.Shape.IsBoard() && last < shortSide:
		return max(last+1+last/4, smallPosition/2)
	case last == 0:
		return t.leastBound()
	}
	return min(last, t.topBound()/2+1) * 2
}
