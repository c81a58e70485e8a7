package table

import (
	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	// shortRun is the most moves that are as quick to take one by one as by a kernel.
	shortRun = 8

	// The kernels pay where they save more moves than this for each run, and for each move that they take singly.
	// Either costs them about as much as so many moves cost a compiled loop.
	movesPerRun, movesPerSingle = 48, 8

	// A longer run that suits no kernel is left to the game's own moves, which keep to its limit on steps.
	longestListed = 1 << 20

	// heapWork is what a search of the splits of a heap counts as.
	heapWork = 24
)

// kernels values the cells of a table of numbers from runs of moves, without visiting each move of a long run:
// runs along a line of the table (lines.go), and the splits of a heap (heaps.go).
type kernels struct {
	*Search
	runner game.Runner
	box    *box
	lines  lines
	heaps  *heaps // once a game of one number has split a heap

	size   Size
	ahead  *runsAhead // may be nil
	streak int        // the cells in a row for which the kernels have paid

	exact   bool  // the Grundy numbers of cells are wanted
	saved   int64 // in the cell in hand, the moves not visited, less the cost of that
	move    []game.State
	visitor func(*game.Run) bool
}

// newKernels returns nil where the game shows no runs.
func newKernels(s *Search, size Size) *kernels {
	runner, ok := s.game.(game.Runner)
	if !ok || s.store == nil || s.spec.Shape.Kind != game.Numbers {
		return nil
	}
	k := &kernels{Search: s, runner: runner, box: s.store.layout.(*box), lines: lines{search: s}, size: size}
	k.visitor = k.visitRun
	return k
}

// fill values a cell, unless that needs a search. It reports whether it was worth the trouble.
func (k *kernels) fill(cell int64) (paid bool) {
	const mostTries = 4
	for range mostTries {
		k.lines.unknown = -1
		if k.try(cell); k.lines.unknown < 0 || k.lines.unknown == cell {
			break
		}
		// Left to a search that stops at the first winning move, this cell might block its line for long.
		if k.solve(node(k.lines.unknown), k.exact); k.err != nil || k.get(node(cell)) != game.Unknown {
			break
		}
	}
	if k.streak++; k.saved <= 0 {
		k.stopReadingAhead()
	} else if k.streak == readAheadAfter && k.heaps == nil && k.spec.AllValid && k.options.jobs() > 1 {
		if runner, ok := k.game.Fork().(game.Runner); ok {
			k.ahead = newRunsAhead(k.ctx, runner, k.box, k.size, cell+1)
		}
	}
	return k.saved > 0
}

func (k *kernels) stopReadingAhead() {
	k.ahead.close()
	k.ahead, k.streak = nil, 0
}

// visitRuns visits the runs of a cell.
func (k *kernels) visitRuns(cell int64) (game.Ending, error) {
	if k.ahead != nil {
		if runs, ok := k.ahead.runsOf(cell); ok {
			for _, cells := range runs {
				if !k.visitCells(cells) {
					break
				}
			}
			return game.PlayOn, nil
		}
	}
	return k.runner.Runs(k.ctx, k.stateOf(node(cell)), k.visitor)
}

// visitCells is visitRun, for a run that was read ahead.
func (k *kernels) visitCells(cells progression) bool {
	if k.saved -= movesPerRun; cells.count > shortRun {
		return k.visitLine(cells)
	}
	for i := range cells.count {
		if !k.charge(1) || !k.reach(node(cells.first+i*cells.stride)) {
			return false
		}
	}
	return true
}

func (k *kernels) try(cell int64) {
	if exact := k.fillsExact(); exact != k.exact {
		k.exact = exact
		k.lines.forget()
	}
	k.now, k.saved = frame{node: node(cell), exact: k.exact}, 0
	k.clearScan()
	k.lines.begin(k.exact, k.options.memory()/4)
	if k.heaps != nil {
		k.heaps.begin(cell)
	}
	ending, err := k.visitRuns(cell)
	if !k.fail(err) || !k.charge(1) || ending != game.PlayOn || k.now.again || len(k.waiting) > 0 {
		return
	}
	k.lines.addTo(&k.now.tally)
	v := k.now.value(k.exact, k.misere)
	if k.exact && v.IsGrundy() {
		v = k.mex(v)
	}
	k.set(node(cell), v)
}

// mex returns the least Grundy number that no move reaches, which is at least from.
func (k *kernels) mex(from game.Value) game.Value {
	for v := from; ; {
		if k.heaps != nil {
			v = k.heaps.leastUnseen(v)
		}
		switch next := k.leastUnlisted(v); {
		case next != v:
			v = next
		case k.heaps != nil && k.heaps.reaches(v):
			k.work += heapWork
			v++
		default:
			return v
		}
	}
}

// leastUnlisted returns v if no single move or line reaches it, and otherwise a larger value to try next.
func (k *kernels) leastUnlisted(v game.Value) game.Value {
	switch {
	case v >= smallValues:
		return k.lines.leastMissing(k.large.leastMissing(v))
	case k.now.small>>v&1 != 0:
		return v + 1
	}
	return v
}

func (k *kernels) visitRun(run *game.Run) bool {
	k.saved -= movesPerRun
	switch {
	case run.Count <= shortRun:
	case len(run.First) == 1:
		if cells, ok := k.box.progression(run.First[0], run.Step[0], run.Count); ok {
			return k.visitLine(cells)
		}
	case len(run.First) == 2 && len(k.box.low) == 1 && !k.misere:
		a, okA := k.box.progression(run.First[0], run.Step[0], run.Count)
		b, okB := k.box.progression(run.First[1], run.Step[1], run.Count)
		if okA && okB && a.stride == 1 && b.stride == 1 && run.Step[0][0] != run.Step[1][0] {
			return k.visitSplits(splits{total: a.first + b.last(), from: a.first, to: a.last() + 1})
		}
	}
	return k.visitSingly(run)
}

func (k *kernels) visitLine(cells progression) bool {
	added, known := k.lines.include(cells)
	k.saved += cells.count - added/2 // a cell that is read now will not be read for the next position
	k.now.again = k.now.again || !known
	return k.charge(1+added/shortRun) && known
}

// visitSplits gives the heap kernel the splits whose parts it holds, and visits the others.
func (k *kernels) visitSplits(all splits) bool {
	if !k.note(&k.sawSplit) || !k.exact {
		k.now.again = true
		return false
	}
	if k.heaps == nil {
		k.heaps = &heaps{store: k.store, jobs: k.options.jobs()}
		k.heaps.begin(int64(k.now.node))
	}
	held := k.heaps.include(all)
	k.saved += held.to - held.from
	return k.charge(heapWork) && (held == all ||
		k.visitSingly(k.runOf(splits{all.total, all.from, held.from})) &&
			k.visitSingly(k.runOf(splits{all.total, held.to, all.to})))
}

func (k *kernels) runOf(s splits) *game.Run {
	low := k.box.low[0]
	return &game.Run{
		First: []game.State{{low + s.from}, {low + s.total - s.from}},
		Step:  []game.State{{1}, {-1}},
		Count: s.to - s.from,
	}
}

func (k *kernels) visitSingly(run *game.Run) bool {
	if run.Count == 1 {
		return k.visit(run.First)
	}
	if run.Count > longestListed {
		k.now.again = true
		return false
	}
	k.move = resized(k.move, len(run.First))
	for i, part := range run.First {
		k.move[i] = append(k.move[i][:0], part...)
	}
	for range run.Count {
		if k.saved -= movesPerSingle; !k.visit(k.move) {
			return false
		}
		for i, part := range k.move {
			for j := range part {
				part[j] += run.Step[i][j]
			}
		}
	}
	return true
}

// A progression is count cells at equal distances.
type progression struct {
	first, stride, count int64 // stride is positive
	line                 int64 // the same for all progressions along one line of the box
}

func (p progression) last() int64 { return p.first + (p.count-1)*p.stride }

// progression returns the cells of count positions in arithmetic progression, if all are in the box and differ.
func (b *box) progression(first, step game.State, count int64) (progression, bool) {
	const longest = 1 << 31 // so that a step times a count fits
	index, ok := b.index(game.At(first...))
	p, axis := progression{first: index, count: count}, -1
	for i, extent := range b.extents {
		d := step[i]
		ok = ok && uint64(d+longest) < 2*longest && uint64(first[i]-b.low[i]+d*(count-1)) < extent
		if p.stride = p.stride*int64(extent) + d; axis < 0 && d != 0 {
			axis = i
		}
	}
	if !ok || axis < 0 || count > longest {
		return progression{}, false
	}
	along, pace := first[axis]-b.low[axis], step[axis]
	if p.stride < 0 {
		p.first, p.stride, pace = p.last(), -p.stride, -pace
	}
	if pace != 1 {
		along /= pace
	}
	p.line = index - along*p.stride
	return p, true
}
