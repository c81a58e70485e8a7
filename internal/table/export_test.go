package table

import (
	"testing"
	"time"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// SweepBy fills a table by one tactic wherever the compiled loop can, and returns the share of cells that it got past.
// It is for a test outside the package, which can load rules.
func SweepBy(t *testing.T, g game.Game, size Size, how int) (*Table, float64) {
	const threads, blockCells = 3, 37
	table, err := newTable(g, Options{Jobs: threads}).grownTo(size)
	if err != nil {
		t.Fatal(err)
	}
	f, swept := newFiller(t.Context(), table, nil), int64(0)
	for from := int64(0); from < f.store.count(); {
		if f.sweepAt = 0; !f.hasSweep() {
			t.Fatal("there is no compiled loop")
		}
		f.crew.hire()
		f.crew.leastIn = blockCells
		stop, gaveUp, err := f.crew.round(t.Context(), tactic(how), from, f.store.count(), time.Hour)
		if f.store.bytes = f.store.sweep.Cells(); err != nil || gaveUp && !f.solve(stop) {
			t.Fatal(err, f.search.err)
		}
		swept, from = swept+stop-from, stop+1
	}
	return table, float64(swept) / float64(f.store.count())
}

// Tactics is how many there are.
const Tactics = int(tactics)

// FillByShifts offers every cell to that kernel, and returns the share that it valued.
func FillByShifts(t *testing.T, g game.Game, size Size) (*Table, float64) {
	table, err := newTable(g, Options{Jobs: 3}).grownTo(size)
	if err != nil {
		t.Fatal(err)
	}
	f, valued := newFiller(t.Context(), table, nil), int64(0)
	f.shifts.fewest = 32 // so that a small table will do
	for cell := int64(0); cell < f.store.count(); {
		count := f.shifts.fill(&f.store.cells, cell)
		if valued, cell = valued+count, cell+max(count, 1); count == 0 && !f.solve(cell-1) {
			t.Fatal(f.search.err)
		}
	}
	return table, float64(valued) / float64(f.store.count())
}
