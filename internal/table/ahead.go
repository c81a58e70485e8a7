package table

import (
	"context"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// Another thread begins to read runs once the kernels have paid for so many cells in a row.
	readAheadAfter = 1 << 13

	// It hands over pagesAhead pages of cellsInAPage cells, and leaves a cell with more than mostRunsAhead runs.
	pagesAhead, cellsInAPage, mostRunsAhead = 4, 1 << 10, 16
)

// A runsAhead reads the runs of the cells to come on another thread, since they do not depend on any value.
// It gives only those of cells whose moves all lie along lines of the table.
type runsAhead struct {
	full, free chan *page
	stop       context.CancelFunc
	page       *page // in use
	next       int   // its first cell that has not been passed
}

// A page has the runs of cells[i] as runs[ends[i]:ends[i+1]].
type page struct {
	cells []int64
	ends  []int
	runs  []progression
	last  int64 // the cell up to which it has all that will come

	_ [64]byte // keeps it out of the line of the processor's cache that holds another page
}

func newRunsAhead(ctx context.Context, runner game.Runner, b *box, size Size, first int64) *runsAhead {
	a := &runsAhead{full: make(chan *page, pagesAhead), free: make(chan *page, pagesAhead), page: &page{last: -1}}
	for range pagesAhead - 1 {
		a.free <- new(page)
	}
	ctx, a.stop = work.WithCancel(ctx)
	go func() {
		defer close(a.full)
		a.read(&runReader{ctx: ctx, runner: runner, box: b}, size, first)
	}()
	return a
}

// close waits for the other thread to end.
func (a *runsAhead) close() {
	if a != nil {
		a.stop()
		for range a.full {
		}
	}
}

// runsOf returns the runs of a cell, which must not come before the last one asked for, if they were read.
func (a *runsAhead) runsOf(cell int64) ([]progression, bool) {
	for a.page.last < cell {
		p, ok := <-a.full
		if !ok {
			return nil, false
		}
		a.free <- a.page
		a.page, a.next = p, 0
	}
	p := a.page
	for a.next < len(p.cells) && p.cells[a.next] < cell {
		a.next++
	}
	if a.next == len(p.cells) || p.cells[a.next] != cell {
		return nil, false
	}
	return p.runs[p.ends[a.next]:p.ends[a.next+1]], true
}

// read fills pages until the table ends, or a whole page is of no use.
func (a *runsAhead) read(r *runReader, size Size, first int64) {
	visit, count := r.visit, 0
	for from, to := range r.box.runs(size) {
		for cell := max(from, first); cell < to; cell++ {
			if count%cellsInAPage == 0 {
				select {
				case r.page = <-a.free:
					r.cells, r.ends, r.runs = r.cells[:0], append(r.ends[:0], 0), r.runs[:0]
				case <-r.ctx.Done():
					return
				}
			}
			r.read(cell, visit)
			if count++; count%cellsInAPage == 0 {
				if len(r.cells) == 0 {
					return
				}
				a.full <- r.page
			}
		}
	}
}

// A runReader is that thread's own state.
type runReader struct {
	*page
	ctx    context.Context
	runner game.Runner
	box    *box
	at     game.Position
	plain  bool // all runs of the cell in hand lie along lines
}

func (r *runReader) read(cell int64, visit func(*game.Run) bool) {
	r.at, r.plain, r.last = r.box.position(cell, r.at.Items), true, cell
	if ending, err := r.runner.Runs(r.ctx, r.at.Items, visit); r.plain && err == nil && ending == game.PlayOn {
		r.cells, r.ends = append(r.cells, cell), append(r.ends, len(r.runs))
	} else {
		r.runs = r.runs[:r.ends[len(r.cells)]]
	}
}

func (r *runReader) visit(run *game.Run) bool {
	cells := progression{count: 1}
	switch {
	case !r.plain || len(run.First) != 1 || len(r.runs)-r.ends[len(r.cells)] == mostRunsAhead:
		r.plain = false
	case run.Count == 1:
		cells.first, r.plain = r.box.index(game.At(run.First[0]...))
	default:
		cells, r.plain = r.box.progression(run.First[0], run.Step[0], run.Count)
	}
	r.runs = append(r.runs, cells)
	return r.plain
}
