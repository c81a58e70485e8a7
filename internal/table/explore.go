package table

import (
	"errors"
	"runtime"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// The game's own search takes over a table once ours has done exploreAfter work on it, which takes about as long as
// compiling, and has opened a state for one cell in cellsForAState. With fewer, the compiled loop is quicker.
const exploreAfter, cellsForAState = 1 << 17, 16

var errExplore = errors.New("the game's own search takes over")

// exploring is what a filler knows of that search.
type exploring struct {
	exploration game.Exploration // while it is in use
	values      []game.Value
	tried       bool
	triedSplits bool // a split was known of by then

	searching bool  // our search is valuing a cell
	searched  int64 // its work on such cells; while searching, less the count at which it began
}

// beginsExploring reports whether the game's own search is due, and has been made.
func (f *filler) beginsExploring() bool {
	s := f.search
	explorer, ok := f.game.(game.Explorer)
	if !ok || !f.searching || f.kernelsPaid || f.tried && f.triedSplits == s.sawSplit || s.sawCycle || s.sawDraw ||
		f.searched+s.work < exploreAfter || s.opened*cellsForAState < f.done {
		return false
	}
	f.tried, f.triedSplits = true, s.sawSplit
	exploration, ok := explorer.NewExploration(f.describe(f.store.describe()), (f.options.memory()-s.nodes.bytes())/2)
	if ok {
		f.exploration = exploration
	}
	return ok
}

// explore values the cells at the start of a range, and returns how many.
func (f *filler) explore(from, to int64) int64 {
	s := f.search
	f.values = resized(f.values, int(to-from))
	count, err := f.exploration.Values(f.ctx, from, f.values)
	if s.fail(err) && count < len(f.values) {
		f.exploration = nil
		runtime.GC() // so that our search has its memory
	}
	for i, v := range f.values[:count] {
		if v > 0 && !s.fillsExact() {
			v = game.Win
		}
		if cell := from + int64(i); f.store.get(cell) == game.Unknown {
			if err := f.store.set(cell, v); err != nil {
				s.fail(err)
				return int64(i)
			}
		}
	}
	s.charge(int64(count))
	return int64(count)
}
