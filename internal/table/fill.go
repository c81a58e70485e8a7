package table

import (
	"context"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// Fill returns the table of g up to size. A size too large for memory is refused with a game.LimitError.
// When work on a game of one number is cut short, Fill returns the finished part, if there is any, beside the error.
func Fill(ctx context.Context, g game.Game, size Size, options Options) (*Table, error) {
	options.OutcomesOnly = options.OutcomesOnly && options.Checkpoint == ""
	t := newTable(g, options)
	if options.Checkpoint != "" {
		if err := t.resume(); err != nil {
			return nil, err
		}
	}
	err := t.Extend(ctx, size)
	if t.size == nil {
		return nil, err
	}
	return t, err
}

func newTable(g game.Game, options Options) *Table {
	return &Table{game: g, shape: g.Spec().Shape, options: options, search: NewSearch(g, options)}
}

// Extend grows the table to cover size as well. A table of boards changes to that size.
// On an error the table keeps the size that it had; one of a single number also keeps what it finished.
func (t *Table) Extend(ctx context.Context, size Size) error {
	size, err := size.normal(t.shape)
	if err != nil {
		return err
	}
	grown, err := t.grownTo(size)
	if err != nil {
		return err
	}
	f := newFiller(ctx, grown, t.size)
	if err = f.fill(); err != nil {
		if !t.isLine() || f.done == 0 || t.size.covers(t.shape, game.At(t.shape.Min[0]+f.done-1)) {
			return err
		}
		grown.size = Size{t.shape.Min[0] + f.done - 1}
	}
	*t = *grown
	return err
}

// isLine reports whether positions are single numbers.
func (t *Table) isLine() bool { return t.shape.Kind == game.Numbers && len(t.shape.Names) == 1 }

// grownTo returns a table with room for size, that holds what t knows.
func (t *Table) grownTo(size Size) (_ *Table, err error) {
	grown, width := *t, 0
	grown.size, grown.room, grown.omitted = size, size, nil
	if !t.shape.IsBoard() {
		grown.size, grown.room = size.atLeast(t.size), size.atLeast(t.room)
	}
	if slices.Equal(grown.room, t.room) {
		grown.omitted = t.omitted
		return &grown, nil
	}
	keeps := t.store != nil && !t.shape.IsBoard()
	if keeps {
		width = t.store.width
	}
	if keeps && !t.isLine() { // the known cells will lie scattered, which bits do not suit
		width = max(width, 1)
	}
	if grown.store, err = newStore(t.search, grown.room, width); err == nil && keeps {
		err = grown.copyKnown(t)
	}
	return &grown, err
}

func (t *Table) copyKnown(old *Table) error {
	if t.isLine() && t.store.describe().Low[0] == old.store.describe().Low[0] {
		t.store.copyFrom(old.store.cells)
		t.omitted = slices.Clone(old.omitted)
		return nil
	}
	var p game.Position
	for i := range old.store.count() {
		p = old.store.position(i, p.Items)
		j, ok := t.store.index(p)
		if !ok {
			continue
		}
		if err := t.store.makeRoom(0); err != nil {
			return err
		}
		if t.store.restore(j, old.store.get(i)); old.omitted.has(i) {
			t.omitted.add(j)
		}
	}
	return nil
}
