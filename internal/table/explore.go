package table

import (
	"context"
	"errors"
	"runtime"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// The game's own search takes over a table once ours has done exploreAfter work on it, which takes about as long as
// compiling, and has opened a state for one cell in cellsForAState. With fewer, the compiled loop is quicker.
const exploreAfter, cellsForAState = 1 << 17, 16

var errOtherMethod = errors.New("another method takes over from the search")

// mostExplored is the most items in a position whose states may yet fit a word.
const mostExplored = 64

// Explore returns the value of p by the game's own search, or Unknown where that cannot tell. It fails only when ctx ends.
func Explore(ctx context.Context, g game.Game, p game.Position, options Options) (game.Value, error) {
	explorer, ok := g.(game.Explorer)
	if !ok || len(p.Items) == 0 || len(p.Items) > mostExplored {
		return game.Unknown, nil
	}
	task := game.Task{OutcomesOnly: options.OutcomesOnly, Splits: true}
	exploration, ok := explorer.NewExploration(game.Layout{Only: &p, Cols: p.Cols, Cells: 1, Task: task}, options.memory()/2)
	if !ok {
		return game.Unknown, nil
	}
	defer runtime.GC() // so that our search has its memory
	values := []game.Value{game.Unknown}
	_, err := exploration.Values(ctx, 0, values)
	return NewSearch(g, options).report(values[0]), err
}

// exploring is what a filler knows of that search.
type exploring struct {
	exploration game.Exploration // while it is in use
	values      []game.Value
	tried       bool
	triedSplits bool // a split was known of by then

	downward, triedDownward bool // the compiled loop is to run that way

	searching bool  // our search is valuing a cell
	searched  int64 // its work on such cells; while searching, less the count at which it began
}

// isSearchSlow reports whether our search is doing so much of the table that another method is due.
func (f *filler) isSearchSlow() bool {
	s := f.search
	return f.searching && !f.kernelsPaid && !s.sawCycle && !s.sawDraw &&
		f.searched+s.work >= exploreAfter && s.opened*cellsForAState >= f.done
}

// changeMethod reports whether it found another method, for which our search must stop.
func (f *filler) changeMethod() bool {
	s := f.search
	if f.shape.IsBoard() && f.sweeper != nil && s.spec.AllValid && f.store.width > 0 && !f.triedDownward {
		f.downward, f.triedDownward = true, true
		return true
	}
	explorer, ok := f.game.(game.Explorer)
	if !ok || f.tried && f.triedSplits == s.sawSplit {
		return false
	}
	f.tried, f.triedSplits, f.downward = true, s.sawSplit, false
	layout := f.store.describe()
	layout.Task = f.task()
	exploration, ok := explorer.NewExploration(layout, (f.options.memory()-s.nodes.bytes())/2)
	if ok {
		f.exploration = exploration
	}
	return ok
}

// fillDownward runs the compiled loop from the last board to the first, which suits rules that turn H to T,
// for as long as that needs little search.
func (f *filler) fillDownward() {
	s, done, last := f.search, f.done, f.store.count()-1
	f.done, f.searched, s.opened = 0, 0, 0
	for f.downward && f.done <= last && s.err == nil && f.hasSweep() {
		var gaveUp bool
		if f.done, gaveUp = f.sweep(f.done, last+1); gaveUp && f.solve(last-f.done) {
			f.done++
		}
	}
	if f.done > last {
		f.sweptTo = f.done
	}
	f.done, f.downward = done, false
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
		cell := from + int64(i)
		if f.store.skipTo(cell); f.store.get(cell) == game.Unknown {
			if err := f.store.set(cell, v); err != nil {
				s.fail(err)
				return int64(i)
			}
		}
	}
	s.charge(int64(count))
	return int64(count)
}
