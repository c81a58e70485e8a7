package table

import (
	"context"
	"math"

	"github.com/dabiao/dabiao/internal/game"
)

// Fill returns the table of g up to size. A size too large for memory is refused with a game.LimitError.
// When work on a game of one number is cut short, Fill returns the finished part, if there is any, beside the error.
func Fill(ctx context.Context, g game.Game, size Size, options Options) (*Table, error) {
	t := &Table{game: g, shape: g.Spec().Shape, options: options, search: NewSearch(g, options)}
	err := t.Extend(ctx, size)
	if t.size == nil {
		return nil, err
	}
	return t, err
}

// Extend grows the table to cover size as well. A table of boards changes to that size.
// On an error the table keeps the size that it had; one of a single number also keeps what it finished.
func (t *Table) Extend(ctx context.Context, size Size) error {
	size, err := size.normal(t.shape)
	if err != nil {
		return err
	}
	if !t.shape.IsBoard() {
		for i, n := range t.size {
			size[i] = max(size[i], n)
		}
	}
	grown, err := t.grownTo(size)
	if err != nil {
		return err
	}
	f := &filler{Table: grown, ctx: ctx, known: t.size, total: int64(size.Positions(t.shape))}
	if err = f.fill(); err == nil {
		*t = *grown
	} else if reached := t.shape.Min; t.isLine() && f.done > 0 {
		if grown.size = (Size{reached[0] + f.done - 1}); t.size == nil || grown.size[0] > t.size[0] {
			*t = *grown
		}
	}
	return err
}

// isLine reports whether positions are single numbers.
func (t *Table) isLine() bool { return t.shape.Kind == game.Numbers && len(t.shape.Names) == 1 }

// grownTo returns a table with room for size, that holds what t knows.
func (t *Table) grownTo(size Size) (*Table, error) {
	width := 1
	if t.store != nil {
		width = t.store.width
	}
	grown := *t
	grown.size, grown.omitted = size, nil
	var err error
	if grown.store, err = newStore(t.shape, size, width, t.options.memory()); err != nil {
		return nil, err
	}
	if t.store != nil && !t.shape.IsBoard() {
		grown.copyKnown(t)
	}
	return &grown, nil
}

func (t *Table) copyKnown(old *Table) {
	if t.isLine() && t.store.describe().Low[0] == old.store.describe().Low[0] {
		t.store.copyFrom(old.store.cells)
		t.omitted = append(t.omitted, old.omitted...)
		return
	}
	var p game.Position
	for i := range old.store.count() {
		p = old.store.position(i, p.Items)
		if j, ok := t.store.index(p); ok {
			if t.store.put(j, old.store.get(i)); old.omitted.has(i) {
				t.omitted.add(j)
			}
		}
	}
}

// A filler is one pass over the cells of a table.
type filler struct {
	*Table
	ctx         context.Context
	known       Size  // what was finished before this pass
	done, total int64 // positions
	at          game.Position
}

// stretch is the most cells between two looks at the context, where the search does not look.
const stretch = 1 << 14

func (f *filler) fill() error {
	s := f.search
	if s.begin(f.ctx, math.MaxInt64); !s.spec.HasStart {
		s.store = f.store
	}
	if f.options.Progress != nil {
		s.options.Progress = func(int64, int64) { f.options.Progress(f.done, f.total) }
	}
	if s.coins != nil && f.fillByCoins() && s.spec.AllValid {
		return nil
	}
	for from, to := range f.store.runs(f.size) {
		for ; from < to; from += stretch {
			if !s.fail(f.ctx.Err()) || !f.fillRun(from, min(from+stretch, to)) {
				return s.err
			}
		}
	}
	return nil
}

// fillRun values the valid cells from one index up to another, and reports whether all went well.
func (f *filler) fillRun(from, to int64) bool {
	for i := from; i < to; i++ {
		if f.isValid(i) {
			f.solve(i)
		}
		if f.search.err != nil {
			return false
		}
		f.done++
	}
	return true
}

// isValid reports whether the position of a cell is valid, and remembers if it is not.
func (f *filler) isValid(i int64) bool {
	if f.search.spec.AllValid {
		return true
	}
	if f.at = f.store.position(i, f.at.Items); f.known.covers(f.shape, f.at) && !f.shape.IsBoard() {
		return !f.omitted.has(i)
	}
	valid, err := f.game.Valid(f.at)
	if f.search.fail(err) && !valid {
		f.omitted.add(i)
	}
	return valid && err == nil
}

func (f *filler) solve(i int64) {
	s := f.search
	if !s.spec.HasStart {
		s.solve(node(i), s.wantsExact())
	} else if f.store.get(i) == game.Unknown {
		f.at = f.store.position(i, f.at.Items)
		if v := s.valueOfPosition(f.at); s.err == nil {
			s.fail(f.store.set(i, v))
		}
	}
}
