package compile

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// Where each cell needs the one before, threads can still list the moves of later cells, and tally those that reach
// far back. What is left to do in order is a record for each cell:
//
//	the cell, a count of cells that were unknown, those cells, a count of words, a bit in those for each value reached
//
// The words lack more values than there are unknown cells, so they hold the mex.

// Above its cellBits, an unknown cell that is one part of a split has the sum of the other parts.
const cellBits = 40

// Prepare is that of game.Sweep.
func (s *sweep) Prepare(from, to int64) {
	if s.ahead == nil && !s.outcomes && !s.Downward && s.Width <= 2 {
		var ok bool
		if s.ahead, ok = s.beside(s.number+1, true); !ok {
			s.ahead.machine = nil
		}
	}
	if s.ahead != nil && s.ahead.machine != nil {
		s.ahead.header()[cursorWord] = 0
		stop, _ := s.ahead.advance(from, to)
		s.prepared = [2]int64{from, stop}
	}
}

func (s *sweeper) prepare() {
	cursor := s.newRegister(s.header(cursorWord))
	cursor.born = math.MaxInt // no loop need mind its changes, since the order and the repeats of cells do no harm
	put := func(i, e *ir.Expr) { s.storeIn(ownArea, ir.Int(s.outputAt), s.below(i, ir.Int(outputWords)), e) }
	s.onUnknown = func(cell *ir.Expr) { put(cursor.next(), cell) }
	s.eachOpenCell(func() {
		start, t := cursor.get().Within(0, outputWords), s.newMexTally()
		t.postpone = func(cell, rest *ir.Expr) { s.onUnknown(shifted(rest, ir.Int(cellBits)).Plus(cell)) }
		cursor.set(start.Plus(ir.Int(2)))
		s.labelled(func(done *label) {
			s.scan(t, func(v *ir.Expr) {
				s.write(v)
				cursor.set(start)
				s.jump(done)
			})
			s.require(ir.Not(t.check(true)), Mistake)
			count := cursor.next()
			unknown := s.let(count.Minus(start).Minus(ir.Int(2)))
			t.eachWord(unknown, func(seen *ir.Expr) { put(cursor.next(), seen) })
			put(start, s.cell)
			put(start.Plus(one), unknown)
			put(count, cursor.peek().Minus(count).Minus(one))
			s.setHeader(cursorWord, cursor.peek())
		})
	})
}

// eachWord hands out the values that were reached, 64 at a time, until more than so many are missing.
func (t *mexTally) eachWord(missing *ir.Expr, use func(seen *ir.Expr)) {
	if !t.wide {
		use(ir.Binary(ir.And, ir.Read(t.seen), ir.Int(int64(1)<<narrowValues-1)))
		return
	}
	first, left := t.newRegister(one), t.newRegister(missing)
	t.forever(func(done *label) {
		held, seen := t.below(first.get(), ir.Int(stampCount(t.Width)/2)), zero
		for i := range 64 {
			bit := ir.Binary(ir.Shl, t.isStamped(held.Plus(ir.Int(i))), ir.Int(i))
			bit.Low = math.MinInt64 // the last is the sign
			seen = t.let(ir.Binary(ir.Or, seen, bit))
		}
		use(seen)
		left.set(left.peek().Plus(ir.Unary(ir.Ones, seen)).Minus(ir.Int(64)))
		t.jumpIf(left.peek().Less(zero), done)
		first.set(held.Plus(ir.Int(64)))
	})
}

// finish values the cells of the records, which end before a given cell. It returns that, or the first that it leaves.
func (s *sweep) finish(end int64) int64 {
	records := s.at(s.outputAt)[:s.header()[cursorWord]]
	if s.Width == 1 {
		return finishRecords(unsafe.Slice((*int8)(unsafe.Pointer(&s.memory[0])), s.Layout.Cells), records, end)
	}
	return finishRecords(unsafe.Slice((*int16)(unsafe.Pointer(&s.memory[0])), s.Layout.Cells), records, end)
}

func finishRecords[T int8 | int16](cells []T, records []int64, end int64) int64 {
	for len(records) > 0 {
		cell, unknown, rest := records[0], records[2:2+records[1]], records[2+records[1]:]
		seen := rest[1 : 1+rest[0]]
		records = rest[1+rest[0]:]
		for _, other := range unknown {
			v := game.Value(cells[other&(1<<cellBits-1)]) - 1
			if v < 0 {
				return cell
			}
			if v ^= game.Value(other >> cellBits); int(v/64) < len(seen) {
				seen[v/64] |= 1 << (v % 64)
			}
		}
		i := 0
		for i < len(seen) && seen[i] == -1 {
			i++
		}
		if i == len(seen) {
			return cell
		}
		held := 64*i + bits.TrailingZeros64(^uint64(seen[i])) + 1
		if int(T(held)) != held {
			return cell
		}
		cells[cell] = T(held)
	}
	return end
}
