// Package table works out the values of positions, exactly.
//
// A Search values any position of any game, on a stack of its own (search.go, scan.go). It remembers states in a memo
// (memo.go), settles cycles by retrograde analysis (cycles.go), and plays parts together where their values do not add
// (together.go).
//
// A Table holds every position up to a Size (size.go) in narrow cells (store.go), numbered by a layout (layout.go).
// Fill walks the cells in order (fill.go, filler.go, valid.go), and gives each to the quickest method that can value it:
//
//   - the values of single coins, in a coin-turning game (coins.go);
//   - kernels for long runs of moves, where the game shows them (kernels.go, ahead.go);
//   - a kernel for neighbouring cells whose moves go back by the same distances (shifts.go, shifts_few.go);
//   - the game's own compiled loop, on several threads where that pays (crew.go);
//   - a Search, which takes whatever leads out of the table or ahead in it;
//   - the game's own compiled search, where there is much of that (explore.go).
//
// A long Fill can be saved and resumed (checkpoint.go).
package table

import (
	"iter"
	"runtime"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// DefaultMemory holds a chain of 10^7 moves, and stops an endless game before the process reaches 2 GB.
const DefaultMemory = 1280 << 20

// Options tune a Search or a Table. The zero value is the default.
type Options struct {
	OutcomesOnly bool  // give only Win, Lose and Draw, and so stop at the first winning move
	Jobs         int   // threads; 0 for one a core. Values do not depend on it
	Memory       int64 // the most bytes to hold; 0 for DefaultMemory

	// Checkpoint names a file from which Fill resumes, and in which it saves its work as it goes.
	// Such a table holds Grundy numbers, even with OutcomesOnly, so that the file serves any later question.
	Checkpoint string

	// Progress is called often, from the caller's goroutine. A Search reports its work, and a total of 0.
	Progress func(done, total int64)
}

func (o Options) memory() int64 {
	if o.Memory > 0 {
		return o.Memory
	}
	return DefaultMemory
}

func (o Options) jobs() int {
	if o.Jobs > 0 {
		return o.Jobs
	}
	return runtime.GOMAXPROCS(0)
}

// A Table holds the value of every valid position up to a size. It may be read by many goroutines at once.
type Table struct {
	game    game.Game
	shape   game.Shape
	options Options
	size    Size // what it covers
	room    Size // what its cells have room for
	store   *store
	omitted bitset // the cells whose positions are not valid
	search  *Search

	savedCells int64 // in the checkpoint from which it was resumed
}

// Size returns the size that the table covers.
func (t *Table) Size() Size { return slices.Clone(t.size) }

// SawSplit reports whether a move, or the start of play, left two parts or more.
func (t *Table) SawSplit() bool { return t.search.SawSplit() }

// SawCycle reports whether play was seen to return to a state.
func (t *Table) SawCycle() bool { return t.search.SawCycle() }

// At returns the value of p, or Unknown where p is outside the table or not valid.
func (t *Table) At(p game.Position) game.Value {
	if t.shape.Kind == game.Piles && !t.shape.Ordered && !slices.IsSorted(p.Items) {
		p.Items = slices.Sorted(slices.Values(p.Items))
	}
	if !t.size.covers(t.shape, p) {
		return game.Unknown
	}
	i, _ := t.store.index(p)
	if t.omitted.has(i) {
		return game.Unknown
	}
	return t.value(i)
}

func (t *Table) value(i int64) game.Value { return t.search.report(t.store.get(i)) }

// All yields the valid positions with their values. A position's items are overwritten by the next.
// Numbers come in dictionary order, as do the lists of each count of piles; boards come by their number.
func (t *Table) All() iter.Seq2[game.Position, game.Value] {
	return func(yield func(game.Position, game.Value) bool) {
		var p game.Position
		runs := t.store.runs(t.size)
		if lists, ok := t.store.layout.(*piles); ok && !lists.ordered {
			runs = lists.inDictionaryOrder(t.size)
		}
		for from, to := range runs {
			for i := from; i < to; i++ {
				if t.omitted.has(i) {
					continue
				}
				if p = t.store.position(i, p.Items); !yield(p, t.value(i)) {
					return
				}
			}
		}
	}
}
