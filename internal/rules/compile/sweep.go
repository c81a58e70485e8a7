package compile

import (
	"context"
	"slices"
	"unsafe"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A sweep fills the cells of a table in order.
type sweep struct {
	lane
	prepares bool     // it writes records (prepare.go), and no cells
	ahead    *sweep   // does that for this one
	prepared [2]int64 // the range of cells that ahead has passed
}

// NewSweep is that of game.Sweeper.
func (p *Program) NewSweep(layout game.Layout) (game.Sweep, bool) {
	s := &sweep{lane: newLane(p.source, layout)}
	s.short, s.shallow = true, true
	s.place(s.tableBytes())
	fits := s.outcomes && p.source.Spec.NoEndings || s.Width > 0
	return s, fits && p.source.Start == nil && s.compile()
}

func (s *sweep) compile() bool {
	lanes := 1
	if s.Threads > 1 && s.Width > 0 {
		lanes = 2 * s.Threads
	}
	return s.lane.compile(lanes, func(c *stager) {
		if table := c.newSweeper(s.plan, s.piles); s.prepares {
			table.prepare()
		} else {
			table.fill()
		}
	})
}

func (s *sweeper) fill() {
	s.eachOpenCell(func() { s.evaluate(func() *ir.Expr { return zero }, s.write) })
}

// eachOpenCell stages body for each cell that is unknown, wanted and valid. A table of bits is given only such cells.
func (s *sweeper) eachOpenCell(body func()) {
	s.eachCell(func(*label) {
		if s.Width == 0 {
			body()
		} else {
			s.when(ir.Not(s.read(ir.Load, s.cell)), func() { s.when(s.both(s.isWanted(), s.isValid), body) })
		}
	})
}

// isWanted returns false in a margin that is to be passed over, where the rules need make no sense.
func (s *sweeper) isWanted() *ir.Expr {
	shape := s.Spec.Shape
	if s.Margin || shape.IsBoard() || slices.Equal(s.Low, shape.Min) {
		return one
	}
	args, wanted := s.numbering.arguments(s.cell), one
	if shape.Kind == game.Piles {
		return ir.Not(s.any(s.iterable(args.at(s.stager, zero)), func(pile value) *ir.Expr {
			return s.asInt(pile).Less(ir.Int(shape.Min[0]))
		}))
	}
	for i, least := range shape.Min {
		wanted = wanted.And(ir.Int(least).AtMost(s.asInt(args.at(s.stager, ir.Int(i)))))
	}
	return wanted
}

// Fork gives each thread two lanes: the second is for its records.
func (s *sweep) Fork() (game.Sweep, bool) {
	s.space.taken++
	return s.beside(2*(s.space.taken-1), false)
}

// beside returns a loop like s in another lane.
func (s *sweep) beside(number int, prepares bool) (*sweep, bool) {
	other := &sweep{lane: lane{plan: s.plan, source: s.source, piles: s.piles, space: s.space, number: number}}
	other.prepares = prepares
	other.place(s.headerAt + int64(number-s.number)*s.space.laneBytes)
	return other, number < s.space.lanes && other.compile()
}

func (s *sweep) Cells() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&s.memory[0])), s.tableBytes())
}

func (s *sweep) Close() { s.machine, s.memory, s.space, s.ahead = nil, nil, nil, nil }

func (s *sweep) Run(ctx context.Context, from, to int64) (stop int64, err error) {
	if end := s.prepared[1]; s.prepared[0] == from && from < end && end <= to {
		from, s.prepared = s.ahead.finish(end), [2]int64{}
	}
	for gaveUp := false; from < to && !gaveUp; {
		if err := ctx.Err(); err != nil {
			return from, err
		}
		from, gaveUp = s.advance(from, to)
	}
	return from, nil
}

// lengthFor returns the count of piles in a cell, if so many lists have it that code for them alone pays, or else 0.
func (s *sweep) lengthFor(cell int64) int {
	const manyLists = 1 << 16
	if s.piles == nil {
		return 0
	} else if count := s.piles.countIn(cell); s.piles.first[count+1]-s.piles.first[count] >= manyLists {
		return count
	}
	return 0
}

// advance is run, but it compiles anew for another count of piles, and where values or lists outgrow their room.
func (s *sweep) advance(from, to int64) (stop int64, gaveUp bool) {
	if old, length := s.length, s.lengthFor(from); length != old {
		if s.length = length; !s.compile() {
			s.length = old
			return from, true
		}
	}
	stop, gaveUp = s.run(from, to)
	switch n := need(s.header()[needWord]); {
	case n == needsStamps && !s.wide:
		s.wide = true
	case n == needsRoom && s.short:
		s.short = false
	default:
		return stop, gaveUp
	}
	if !s.compile() {
		return stop, gaveUp
	}
	return s.advance(stop, to)
}
