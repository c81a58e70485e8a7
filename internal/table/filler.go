package table

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	// stretch is the most cells between two looks at the limits, where the search does not look.
	stretch = 1 << 14

	// sweepAfter is the work that takes about as long as compiling a loop over the table. Small tables never pay that.
	sweepAfter = 1 << 15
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
	sweeper               game.Sweeper
	sweepAt               int64 // the work at which to ask for its loop
	sweepsOutcomes        bool
	kernelRest, sweepRest backoff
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
	if !s.spec.HasStart {
		s.store = t.store
		f.kernels, f.sweepAt = newKernels(s), s.work+sweepAfter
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
	return f.search.checkMemory()
}

func (f *filler) fill() error {
	s := f.search
	if s.coins == nil || !f.fillByCoins() || !s.spec.AllValid {
		f.fillInOrder()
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

// firstInvalid finds and remembers the first cell in a range that is not valid. With none, it returns the range's end.
func (f *filler) firstInvalid(from, to int64) int64 {
	if f.search.spec.AllValid {
		return to
	}
	for i := from; i < to; i++ {
		if f.at = f.store.position(i, f.at.Items); f.known.covers(f.shape, f.at) {
			if f.omitted.has(i) {
				return i
			}
		} else if valid, err := f.game.Valid(f.at); !f.search.fail(err) || !f.search.charge(1) {
			return i
		} else if !valid {
			f.omitted.add(i)
			return i
		}
	}
	return to
}

// fillValid values a range of cells.
func (f *filler) fillValid(from, to int64) {
	for i := from; i < to && f.search.err == nil; {
		f.store.skipTo(i)
		count := int64(1)
		if f.store.get(i) == game.Unknown {
			count = f.fillSome(i, to)
		}
		i, f.done = i+count, f.done+count
	}
}

// fillSome values one cell or more from the start of a range, unless it fails, and returns how many.
func (f *filler) fillSome(from, to int64) (count int64) {
	const longestKernelRest, longestSweepRest = 1 << 12, 1 << 8
	switch {
	case f.kernels != nil && f.kernelRest.left <= 0:
		f.kernelRest.report(f.kernels.fill(from), longestKernelRest)
		f.kernelRest.left++ // for this cell
	case f.sweepRest.left <= 0 && f.hasSweep():
		if f.kernels != nil {
			to = min(to, from+f.kernelRest.left)
		}
		count = f.sweep(from, to) - from
		f.sweepRest.report(count > 0, longestSweepRest)
	default:
		f.sweepRest.left--
	}
	if from+count < to && f.solve(from+count) {
		count++
	}
	f.kernelRest.left -= count
	return count
}

// hasSweep reports whether a compiled loop owns the cells, and arranges that once it is due.
func (f *filler) hasSweep() bool {
	if f.sweeper == nil || f.search.work < f.sweepAt {
		return false
	}
	outcomesOnly, width := f.options.OutcomesOnly && !f.search.fillsExact(), f.store.width
	if width == 0 && f.store.bytesFit() && (f.store.hasOthers() || f.store.newSweep != nil && f.store.sweep == nil) {
		width = 1
	}
	if f.store.newSweep == nil || outcomesOnly != f.sweepsOutcomes || width != f.store.width {
		f.sweepsOutcomes = outcomesOnly
		f.store.newSweep = func(layout game.Layout) (game.Sweep, bool) {
			layout.OutcomesOnly = outcomesOnly
			return f.sweeper.NewSweep(f.ctx, layout)
		}
		f.search.fail(f.store.reallocate(width))
	}
	return f.store.sweep != nil && !f.store.hasOthers()
}

// sweep runs the compiled loop, and returns the first cell that it left.
func (f *filler) sweep(from, to int64) int64 {
	stop, split, err := f.store.sweep.Run(f.ctx, from, to)
	if f.store.bytes = f.store.sweep.Cells(); f.store.width == 0 {
		f.store.bits.filled = stop
	}
	if !f.search.fail(err) || split && !f.search.note(&f.search.sawSplit) {
		return from
	}
	f.search.charge(stop - from)
	return stop
}

// solve values a cell by search, if it is still unknown, and reports whether all went well.
func (f *filler) solve(i int64) bool {
	s := f.search
	if !s.spec.HasStart {
		s.solve(node(i), s.fillsExact())
		return s.err == nil
	}
	f.at = f.store.position(i, f.at.Items)
	v := s.valueOfPosition(f.at)
	return s.err == nil && s.fail(f.store.set(i, v))
}
