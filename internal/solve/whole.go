package solve

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/verify"
)

const (
	// largestWhole is the most positions for which a table of everything is tried; few larger ones pack into 64 KB.
	largestWhole = 30_000_000
	// cheapWhole is the work, in moves, up to which that table is made before anything else, since it proves a law.
	cheapWhole = 200_000_000
	// largestGrundyTable is the most positions whose Grundy values are packed where outcomes would do.
	largestGrundyTable = 50_000
)

func wholeSize(shape game.Shape) table.Size {
	if shape.Kind == game.Piles {
		return table.Size{int64(shape.Count), shape.Max[0]}
	}
	return shape.Max
}

// wholeWork estimates the moves in the table of every position within the limits, if that is small enough to try.
func wholeWork(ctx context.Context, g game.Game) (work float64, ok bool) {
	const probes, perPosition = 12, 10
	shape := g.Spec().Shape
	positions := wholeSize(shape).Positions(shape)
	if positions > largestWhole {
		return 0, false
	}
	if g.Spec().HasStart { // the states behind a position cannot be counted from outside
		const statesPerPosition = 1e6
		return positions * statesPerPosition, true
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range probes {
		p := game.At(slices.Clone(shape.Min)...)
		if shape.Kind == game.Piles {
			p.Items = slices.Repeat(shape.Min, shape.Count)
		}
		for i := range p.Items {
			low, high := shape.Range(i)
			p.Items[i] += random.Int64N(high - low + 1)
		}
		if shape.Kind == game.Piles && !shape.Ordered {
			slices.Sort(p.Items)
		}
		work += positions / probes * float64(perPosition+countMoves(ctx, g, p, int64(probes*cheapWhole/positions)+1))
	}
	return work, true
}

// A wholeTable is the table of every position within the limits, which may still be in the making.
type wholeTable struct {
	done  chan struct{}
	table *table.Table // nil if time or memory ran out
	err   error
}

func startWhole(ctx context.Context, g game.Game, needGrundy bool, options Options) *wholeTable {
	w, shape := &wholeTable{done: make(chan struct{})}, g.Spec().Shape
	size := wholeSize(shape)
	tuning := options.tuning(2, !needGrundy && size.Positions(shape) > largestGrundyTable)
	g = g.Fork()
	go func() {
		defer close(w.done)
		if filled, err := table.Fill(ctx, g, size, tuning); err == nil {
			w.table = filled
		} else {
			w.err = unlessLimit(err)
		}
	}()
	return w
}

func (w *wholeTable) finished() bool {
	select {
	case <-w.done:
		return true
	default:
		return false
	}
}

// wait returns the table, or nil if it failed or ctx ends first.
func (w *wholeTable) wait(ctx context.Context) (*table.Table, error) {
	select {
	case <-w.done:
	case <-ctx.Done():
	}
	if !w.finished() {
		return nil, nil
	}
	return w.table, w.err
}

// packed returns the whole table as a law, if that fits a source file.
func (h *hunter) packed(ctx context.Context) (*finding, error) {
	shape := h.spec.Shape
	summary := h.whole.Summary()
	if h.grundy && !summary.Grundy {
		return nil, nil
	}
	src := find.NewSource(shape, !h.grundy, nil)
	place, places, ok := find.Numbering(shape, largestWhole)
	if !ok {
		return nil, nil
	}
	pack := func(as func(game.Value) int64) find.Formula {
		values := slices.Repeat([]int64{find.Missing}, int(places))
		for p, value := range h.whole.All() {
			values[place(p)] = as(value)
		}
		return find.Packed(src, values)
	}
	f := &finding{grundy: h.grundy}
	if h.grundy {
		f.Formula = pack(grundyNumber)
	} else if f.Formula = pack(losesUnlessDrawn); summary.Draws > 0 {
		f.draw = pack(is(game.Draw)).Body
	}
	if !emit.Fits(f.law(shape)) {
		return nil, nil
	}
	said := story.Say("no formula fits, but the limits are small enough for a table of every position")
	f.Steps = []story.Step{story.Tell(story.Say("Table"), said)}
	if err := h.check(ctx, f, src, 0); err != nil || f.report.Grade == verify.None {
		return nil, err
	}
	return f, nil
}
