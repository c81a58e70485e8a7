package table

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	// stretch is the most cells between two looks at the limits, where the search does not look.
	stretch = 1 << 14

	// sweepAfter is the work that takes about as long as compiling a loop over the table. Small tables never pay that.
	sweepAfter = 1 << 15

	// The compiled loop takes up to so many outcomes as bytes, which are quicker than bits, and which threads can share.
	mostSweptAsBytes = 1 << 26

	// The kernels and the compiled loop rest for at most so many cells.
	longestKernelRest, longestSweepRest = 1 << 12, 1 << 8
)

// A filler is one pass over the cells of a table.
type filler struct {
	*Table
	ctx         context.Context
	known       Size  // what was finished before this pass
	done, total int64 // positions
	at          game.Position
	saveAt      time.Time

	kernels               *kernels
	shifts                *shifts
	shiftRest             backoff
	kernelsPaid           bool
	sweeper               game.Sweeper
	sweepAt               int64     // the work at which to ask for its loop
	sweeps                game.Task // what that was last asked to do
	crew                  *crew
	sweptTo               int64 // the cells up to this one are known, though the pass has yet to get there
	strays, marginFailed  bool  // play was seen to leave the known cells; the loop gave up in the margin
	kernelRest, sweepRest backoff
	exploring
	sifting
}

// A backoff rests a method that was of no use, for twice as many cells each time.
type backoff struct{ left, span int64 }

func (b *backoff) report(useful bool, longest int64) {
	if b.span = min(2*b.span+1, longest); useful {
		b.span = 0
	}
	b.left = b.span
}

func newFiller(ctx context.Context, t *Table, known Size) *filler {
	s := t.search
	f := &filler{Table: t, ctx: ctx, total: int64(t.size.Positions(t.shape)), saveAt: time.Now().Add(saveEvery)}
	if !t.shape.IsBoard() {
		f.known = known
	}
	f.sweepAt = s.work + sweepAfter
	if f.sifter, _ = t.game.(game.Sifter); !s.spec.HasStart {
		s.store = t.store
		f.kernels, f.shifts = newKernels(s, t.size), newShifts(t.game, t.store.layout, min(t.options.jobs(), mostThreads))
		f.sweeper, _ = t.game.(game.Sweeper)
	}
	s.begin(ctx, math.MaxInt64)
	s.watch = f.watch
	return f
}

func (f *filler) watch() error {
	if f.options.Progress != nil {
		f.options.Progress(f.done, f.total)
	}
	if f.options.Checkpoint != "" && time.Now().After(f.saveAt) {
		started := time.Now()
		if err := f.save(); err != nil {
			return err
		}
		f.saveAt = time.Now().Add(max(saveEvery, workPerSave*time.Since(started)))
	}
	if f.isSearchSlow() && f.changeMethod() {
		return errOtherMethod
	}
	return f.search.checkMemory()
}

func (f *filler) fill() error {
	s := f.search
	if s.coins == nil || !f.fillByCoins() || !s.spec.AllValid {
		f.fillInOrder()
	}
	if f.kernels != nil {
		f.kernels.stopReadingAhead()
	}
	f.store.closeSweep()
	f.store.newSweep, s.watch = nil, nil
	if f.options.Checkpoint != "" {
		if err := f.save(); err != nil {
			return errors.Join(s.err, err)
		}
	}
	return s.err
}

func (f *filler) fillInOrder() {
	s, lookAt := f.search, int64(0)
	for from, to := range f.store.runs(f.size) {
		for from < to {
			if f.done >= lookAt && s.look() {
				lookAt = f.done + stretch
			}
			limit := min(to, from+stretch)
			invalid := f.firstInvalid(from, limit)
			if f.fillValid(from, invalid); s.err != nil {
				return
			}
			if from = invalid; invalid < limit {
				from, f.done = from+1, f.done+1
			}
		}
	}
}

// fillValid values a range of cells.
func (f *filler) fillValid(from, to int64) {
	for i := from; i < to && f.search.err == nil; {
		f.store.skipTo(i)
		count := int64(1)
		if i < f.sweptTo {
			count = min(f.sweptTo, to) - i
		} else if f.store.get(i) == game.Unknown {
			count = f.fillSome(i, to)
		}
		i, f.done = i+count, f.done+count
	}
}

// fillSome values cells from the start of a range, and returns how many.
func (f *filler) fillSome(from, to int64) (count int64) {
	switch {
	case f.exploration != nil:
		return f.explore(from, to)
	case f.downward:
		f.fillDownward()
		return 0
	case f.kernels != nil && f.kernelRest.left <= 0:
		paid := f.kernels.fill(from)
		f.kernelRest.report(paid, longestKernelRest)
		f.kernelRest.left++ // for this cell
		f.kernelsPaid = f.kernelsPaid || paid
	case f.shifts != nil && f.shiftRest.left <= 0 && f.search.work >= f.sweepAt && f.search.fillsExact():
		f.sweptTo = f.shift(from)
		return 0
	case f.sweepRest.left <= 0 && f.hasSweep():
		stop, gaveUp := f.sweep(from, to)
		f.sweepRest.report(stop > from, longestSweepRest)
		f.kernelRest.left, f.shiftRest.left = f.kernelRest.left-(stop-from), f.shiftRest.left-(stop-from)
		if f.sweptTo, count = stop, min(stop, to)-from; !gaveUp || stop >= to {
			return count
		}
	default:
		f.sweepRest.left--
	}
	if f.kernelRest.left--; f.solve(from + count) {
		count++
	}
	return count
}

// shift runs the kernel for moves by the same distances, and returns where it stopped.
func (f *filler) shift(from int64) (stop int64) {
	const quickerBy = 16 // so the other kernels rest for as long in time
	count := f.shifts.fill(&f.store.cells, from)
	f.shiftRest.report(count >= shortestShifted, longestKernelRest)
	f.kernelRest.left -= count / quickerBy
	f.search.charge(count)
	return from + count
}

// task returns what the game's own loops are to do.
func (f *filler) task() game.Task {
	hasMargin := f.store.count() > f.total+1 // one may be the empty list of piles
	return game.Task{
		OutcomesOnly: f.options.OutcomesOnly && !f.search.fillsExact(),
		Splits:       f.search.sawSplit,
		Margin:       hasMargin && f.strays && !f.marginFailed,
		Downward:     f.downward,
		Threads:      min(f.options.jobs(), mostThreads),
	}
}

// hasSweep reports whether a compiled loop owns the cells, and arranges that once it is due.
func (f *filler) hasSweep() bool {
	if f.sweeper == nil || f.search.work < f.sweepAt {
		return false
	}
	wanted, width := f.task(), f.store.width
	bitsFail := f.store.hasOthers() || f.store.newSweep != nil && f.store.sweep == nil
	if width == 0 && f.store.bytesFit() && (bitsFail || f.store.count() <= mostSweptAsBytes) {
		width = 1
	}
	if f.store.newSweep == nil || width != f.store.width || wanted != f.sweeps {
		f.store.newSweep = func(layout game.Layout) (game.Sweep, bool) {
			started := time.Now()
			layout.Task, f.sweeps = f.task(), f.task()
			sweep, ok := f.sweeper.NewSweep(f.ctx, layout)
			f.crew = newCrew(f.store.layout, sweep, f.sweeps.Threads, time.Since(started))
			return sweep, ok
		}
		f.search.fail(f.store.reallocate(width))
	}
	return f.store.sweep != nil && !f.store.hasOthers()
}

// sweep runs the compiled loop over a range, and beyond it where it can go straight on.
// It returns where it stopped, and whether the loop gave up there.
func (f *filler) sweep(from, to int64) (stop int64, gaveUp bool) {
	s, cells := f.search, f.store
	goesOn := cells.width > 0 && slices.Equal(f.size, f.room)
	if goesOn {
		to = cells.count()
	}
	if f.kernels != nil && (!goesOn || f.kernelRest.span < longestKernelRest) {
		to = min(to, from+f.kernelRest.left)
	}
	var err error
	if goesOn {
		if stop, gaveUp, err = f.crew.run(f.ctx, from, to); gaveUp {
			f.at = cells.position(stop, f.at.Items)
			f.marginFailed = f.marginFailed || !f.size.covers(f.shape, f.at)
		}
	} else {
		stop, err = cells.sweep.Run(f.ctx, from, to)
		gaveUp = stop < to
	}
	if cells.bytes = cells.sweep.Cells(); cells.width == 0 {
		cells.bits.filled = stop
	}
	return stop, s.fail(err) && s.charge(stop-from) && gaveUp
}

// solve values a cell by search, if it is still unknown, and reports whether it did.
func (f *filler) solve(i int64) bool {
	s, opened := f.search, f.search.opened
	f.searching, f.searched = true, f.searched-s.work
	if !s.spec.HasStart {
		s.solve(node(i), s.fillsExact())
	} else {
		f.at = f.store.position(i, f.at.Items)
		if v := s.valueOfPosition(f.at); s.err == nil {
			s.fail(f.store.set(i, v))
		}
	}
	f.searching, f.searched = false, f.searched+s.work
	f.strays = f.strays || s.opened > opened+1
	if s.err == errOtherMethod {
		s.err = nil
		return false
	}
	return s.err == nil
}
