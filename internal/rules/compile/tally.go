package compile

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A tally stages the way from the moves of one position to its value.
type tally interface {
	add(move value)

	// result returns the value, or gives up where a move leads to a cell that will not do.
	result() *ir.Expr
}

// An outcomeTally stops at the first move to a losing position.
type outcomeTally struct {
	*sweeper
	write  func(v *ir.Expr)
	moved  ir.Var
	unsure ir.Var
}

func (s *sweeper) newOutcomeTally(write func(*ir.Expr)) tally {
	t := &outcomeTally{s, write, s.newVar(), s.newVar()}
	s.set(t.moved, zero)
	s.set(t.unsure, zero)
	return t
}

func (t *outcomeTally) add(move value) {
	if s, ok := move.(*sequence); ok && s.kind == kindSplit {
		move = t.exactly(s.form, 1)[0]
	}
	if t.set(t.moved, one); t.Width == 0 {
		t.when(t.readBit(t.cellOfPart(move)), func() { t.write(valueOf(game.Win)) })
		return
	}
	v := t.valueOfPart(move)
	is := func(w game.Value) *ir.Expr { return v.Equals(valueOf(w)) }
	t.rarely(ir.Not(is(game.Win)), func() {
		t.when(is(0).Or(is(game.Lose)).Or(is(game.SuddenLose)), func() { t.write(valueOf(game.Win)) })
		t.when(ir.Not(is(game.SuddenWin)).And(v.Less(zero)), func() { t.set(t.unsure, one) })
	})
}

func (t *outcomeTally) result() *ir.Expr {
	t.require(ir.Not(ir.Read(t.unsure)), Mistake)
	if !t.Spec.Misere {
		return zero
	}
	return ir.Choose(ir.Not(ir.Read(t.moved)), valueOf(game.Win), valueOf(game.Lose))
}

const stampBytes = 4

// stampCount is the number of stamps for cells of a width. Values past 2^20 are left to the caller.
func stampCount(width int) int64 { return 1 << min(8*width, 20) }

// A word has a bit for each Grundy number below narrowValues, and these for all else.
const (
	narrowValues       = 60
	suddenBit    int64 = 1 << 60
	tooWideBit   int64 = 1 << 61
	unknownBit   int64 = 1 << 62
	noNumberBit  int64 = math.MinInt64
)

// bitsOfCells returns the bit for each byte that a cell may hold.
func bitsOfCells() []int64 {
	bits := make([]int64, 1<<8)
	for held := range bits {
		switch v := game.Value(int8(held - 1)); {
		case v >= narrowValues:
			bits[held] = tooWideBit
		case v >= 0:
			bits[held] = 1 << v
		case v == game.Unknown:
			bits[held] = unknownBit
		case v == game.SuddenLose:
			bits[held] = suddenBit
		case v != game.SuddenWin:
			bits[held] = noNumberBit
		}
	}
	return bits
}

// A mexTally finds the least Grundy number that no move reaches. While all are small it sets bits of a word.
// Otherwise it marks each with the stamp of this position, at the index of what a cell with that value holds.
type mexTally struct {
	*sweeper
	all   ir.Var // the OR of the values of parts, which is out of range if one is no Grundy number
	seen  ir.Var
	bits  *ir.Expr // the address of bitsOfCells
	stamp *ir.Expr

	partValues [2]*ir.Expr // the addresses of the tables of addPair
	pairBits   *ir.Expr

	postpone func(cell, rest *ir.Expr) // takes a split with one unknown part, and the sum of the others; may be nil
}

func (s *sweeper) newMexTally() *mexTally {
	t := &mexTally{sweeper: s, all: s.newVar(), seen: s.newVar()}
	s.set(t.all, zero)
	s.set(t.seen, zero)
	if s.wide {
		t.stamp = s.let(s.header(stampWord).Plus(one))
		s.require(t.stamp.Less(ir.Int(math.MaxInt32)), Mistake)
		s.setHeader(stampWord, t.stamp)
	} else {
		t.bits = ir.Int(s.pool(bitsOfCells()))
	}
	return t
}

func (t *mexTally) or(v ir.Var, e *ir.Expr) { t.set(v, ir.Binary(ir.Or, ir.Read(v), e)) }

func (t *mexTally) stampAddress(held *ir.Expr) *ir.Expr {
	return held.Times(ir.Int(stampBytes)).Plus(ir.Int(t.stampsAt))
}

// heldFor returns what a cell holds for v, without its sign.
func (t *mexTally) heldFor(v game.Value) *ir.Expr {
	return ir.Int(int64(v+1) & (stampCount(t.Width) - 1))
}

func (t *mexTally) add(move value) {
	parts := form(fixed{move})
	if split, ok := move.(*sequence); ok && split.kind == kindSplit {
		parts = split.form
	}
	few, ok := parts.(fixed)
	switch {
	case ok && len(few) == 1 && t.Width <= 2:
		t.mark(t.reach(ir.LoadRaw, t.cellOfPart(few[0])))
	case !ok || !t.Spec.NoEndings:
		t.addAny(move)
	case len(few) == 2 && !t.wide:
		t.reachParts(few, t.addPair)
	case t.onUnknown != nil && t.postpone == nil:
		t.reachParts(few, t.addPatiently)
	default:
		t.reachParts(few, func(held []*ir.Expr) { t.see(t.sumOf(held)) })
	}
}

// reachParts hands add what the cells of a move hold, unless the move is postponed.
func (t *mexTally) reachParts(parts fixed, add func(held []*ir.Expr)) {
	t.allowParts(ir.Int(len(parts)))
	cells, held := make([]*ir.Expr, len(parts)), make([]*ir.Expr, len(parts))
	for i, part := range parts {
		if cells[i] = t.let(t.cellOfPart(part)); t.postpone == nil {
			held[i] = t.reach(ir.LoadRaw, cells[i])
		} else {
			held[i] = t.read(ir.LoadRaw, cells[i])
		}
	}
	t.labelled(func(done *label) {
		for i := 0; i < len(parts) && t.postpone != nil; i++ {
			t.rarely(ir.Not(held[i]), func() {
				t.postpone(cells[i], t.sumOf(slices.Concat(held[:i], held[i+1:])))
				t.jump(done)
			})
		}
		add(held)
	})
}

// sumOf returns the XOR of the values in some cells, and gives up unless all are Grundy numbers.
func (t *mexTally) sumOf(held []*ir.Expr) *ir.Expr {
	sum := zero
	for _, h := range held {
		sum = sum.Xor(t.below(h.Minus(one), ir.Int(stampCount(t.Width)/2-1)))
	}
	return sum
}

// addPatiently adds a move, and goes on to the next even if a part is unknown.
func (t *mexTally) addPatiently(held []*ir.Expr) {
	sum, all := zero, zero
	for _, h := range held {
		v := t.let(h.Minus(one))
		sum, all = sum.Xor(v), ir.Binary(ir.Or, all, v)
	}
	t.or(t.all, all)
	t.see(sum)
}

// addPair adds a move with two parts by three tables, which take half the instructions that arithmetic does.
// Each part that is no Grundy number sets a bit of its own above those of the sum.
func (t *mexTally) addPair(held []*ir.Expr) {
	const sums = 1 << 7
	if t.pairBits == nil {
		bits := slices.Repeat([]int64{noNumberBit}, 4*sums)
		copy(bits, bitsOfCells()[1:1+sums])
		t.pairBits = ir.Int(t.pool(bits))
		for i := range t.partValues {
			values := slices.Repeat([]int64{sums << i}, 1<<8)
			for v := range sums - 1 {
				values[v+1] = int64(v)
			}
			t.partValues[i] = ir.Int(t.pool(values))
		}
	}
	sum := t.load(t.partValues[0], held[0]).Xor(t.load(t.partValues[1], held[1]))
	t.or(t.seen, t.load(t.pairBits, sum.Within(0, 4*sums-1)))
}

// addAny adds a move with any count of parts, which may end the game.
func (t *mexTally) addAny(move value) {
	sum, parts, ends := t.newRegister(zero), t.newRegister(zero), t.newRegister(zero)
	t.eachPart(move, func(part value) {
		v := t.valueOfPart(part)
		t.branch(v.Equals(valueOf(game.SuddenWin)).Or(v.Equals(valueOf(game.SuddenLose))), func() {
			ends.set(one)
			t.when(v.Equals(valueOf(game.SuddenLose)), func() { t.mark(t.heldFor(game.SuddenLose)) })
		}, func() {
			t.or(t.all, v)
			sum.set(sum.peek().Xor(v))
		})
		parts.next()
	})
	t.allowParts(parts.peek())
	t.when(ir.Not(ends.peek()), func() { t.see(sum.peek()) })
}

func (t *mexTally) mark(held *ir.Expr) {
	if t.wide {
		t.storeBytes(stampArea, t.stampAddress(held), t.stamp, stampBytes)
	} else {
		t.or(t.seen, t.load(t.bits, held))
	}
}

// see marks a Grundy number. The mask matters only where all will show that something is amiss.
func (t *mexTally) see(v *ir.Expr) {
	t.mark(ir.Binary(ir.And, v, ir.Int(stampCount(t.Width)/2-1)).Plus(one))
}

func (t *mexTally) isStamped(held *ir.Expr) *ir.Expr {
	return t.loadBytes(stampArea, ir.LoadRaw, t.stampAddress(held), stampBytes).Equals(t.stamp)
}

func (t *mexTally) hasBits(bits int64) *ir.Expr {
	return ir.Binary(ir.And, ir.Read(t.seen), ir.Int(bits)).Differs(zero)
}

// check gives up unless each move has a value of use, and returns whether one reaches LOSE.
// With patience, a move to an unknown cell will do.
func (t *mexTally) check(patient bool) (sudden *ir.Expr) {
	t.require(ir.Binary(ir.Below, ir.Read(t.all), ir.Int(stampCount(t.Width)/2)), Mistake)
	faults, first := noNumberBit|unknownBit, game.Unknown
	if patient {
		faults, first = noNumberBit, game.Win
	}
	if t.wide {
		for _, v := range []game.Value{first, game.Win, game.Lose, game.Draw, inPlay} {
			t.require(ir.Not(t.isStamped(t.heldFor(v))), Mistake)
		}
		return ir.Bool(!t.Spec.NoEndings).And(t.isStamped(t.heldFor(game.SuddenLose)))
	}
	t.when(t.hasBits(faults|tooWideBit), func() {
		t.when(t.hasBits(tooWideBit), func() { t.stopFor(needsStamps) })
		t.mistake()
	})
	return ir.Bool(!t.Spec.NoEndings).And(t.hasBits(suddenBit))
}

func (t *mexTally) result() *ir.Expr {
	sudden := t.let(t.check(false))
	if !t.wide {
		return ir.Choose(sudden, valueOf(game.SuddenWin), ir.Unary(ir.Zeros, ir.Read(t.seen).Xor(ir.Int(-1))))
	}
	held, count := t.newRegister(zero), stampCount(t.Width)
	t.labelled(func(found *label) {
		t.endless(t.nested(func() {
			held.set(held.peek().Plus(one))
			t.jumpIf(ir.Not(t.isStamped(held.peek().Within(0, count-1))), found)
		}))
	})
	t.when(ir.Int(count/2).AtMost(held.peek()), func() { t.stopFor(needsWidth) })
	return ir.Choose(sudden, valueOf(game.SuddenWin), held.peek().Minus(one))
}
