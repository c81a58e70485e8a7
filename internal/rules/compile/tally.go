package compile

import (
	"math"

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
	v := t.valueOfPart(move)
	is := func(w game.Value) *ir.Expr { return v.Equals(valueOf(w)) }
	t.set(t.moved, one)
	t.when(ir.Not(is(game.Win)).And(v.AtMost(zero)), func() {
		t.when(is(0).Or(is(game.Lose)).Or(is(game.SuddenLose)), func() { t.write(valueOf(game.Win)) })
		t.when(ir.Not(is(game.SuddenWin)), func() { t.set(t.unsure, one) })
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

// A mexTally finds the least Grundy number that no move reaches. While all are below 64 it sets bits of a word.
// Otherwise it marks each with the stamp of this position, at the index of what a cell with that value holds.
type mexTally struct {
	*sweeper
	all    ir.Var // the OR of the values, which is negative if one is no Grundy number
	seen   ir.Var
	stamp  *ir.Expr
	split  ir.Var // not 0 once a move leaves two parts
	sudden ir.Var // not 0 once a move reaches LOSE
}

func (s *sweeper) newMexTally() tally {
	t := &mexTally{sweeper: s, all: s.newVar(), seen: s.newVar(), split: s.newVar(), sudden: s.newVar()}
	for _, v := range []ir.Var{t.all, t.seen, t.split, t.sudden} {
		s.set(v, zero)
	}
	if s.wide {
		t.stamp = s.let(s.load(zero, ir.Int(stampWord)).Plus(one))
		s.require(t.stamp.Less(ir.Int(math.MaxInt32)), Mistake)
		s.store(zero, ir.Int(stampWord), t.stamp)
	}
	return t
}

func (t *mexTally) or(v ir.Var, e *ir.Expr) { t.set(v, ir.Binary(ir.Or, ir.Read(v), e)) }

func stampAddress(held *ir.Expr) *ir.Expr {
	return held.Times(ir.Int(stampBytes)).Plus(ir.Int(stampsAt))
}

func (t *mexTally) add(move value) {
	parts := form(fixed{move})
	if split, ok := move.(*sequence); ok && split.kind == kindSplit {
		parts = split.form
	}
	few, ok := parts.(fixed)
	switch {
	case !ok || !t.Spec.NoEndings:
		t.addAny(move)
	case len(few) == 1 && t.wide && t.Width <= 2:
		t.storeBytes(stampAddress(t.read(ir.LoadRaw, t.cellOfPart(few[0]))), t.stamp, stampBytes)
	default:
		sum := zero
		for _, part := range few {
			v := t.valueOfPart(part)
			t.or(t.all, v)
			sum = sum.Xor(v)
		}
		t.see(sum)
		t.when(ir.Bool(len(few) > 1), func() { t.set(t.split, one) })
	}
}

// addAny adds a move with any count of parts, which may end the game.
func (t *mexTally) addAny(move value) {
	sum, parts, ends := t.newRegister(zero), t.newRegister(zero), t.newRegister(zero)
	t.eachPart(move, func(part value) {
		v := t.valueOfPart(part)
		t.branch(v.AtMost(valueOf(game.SuddenWin)), func() {
			ends.set(one)
			t.or(t.sudden, v.Equals(valueOf(game.SuddenLose)))
		}, func() {
			t.or(t.all, v)
			sum.set(sum.peek().Xor(v))
		})
		parts.next()
	})
	t.or(t.split, one.Less(parts.peek()))
	t.when(ir.Not(ends.peek()), func() { t.see(sum.peek()) })
}

func (t *mexTally) see(v *ir.Expr) {
	if t.wide { // the mask matters only where all will show that something is amiss
		t.storeBytes(stampAddress(ir.Binary(ir.And, v, ir.Int(stampCount(t.Width)/2-1)).Plus(one)), t.stamp, stampBytes)
	} else {
		t.or(t.seen, ir.Binary(ir.Shl, one, v)) // the machine shifts by v mod 64, and all shows if that matters
	}
}

func (t *mexTally) result() *ir.Expr {
	all := ir.Read(t.all)
	t.when(ir.Read(t.split), func() { t.store(zero, ir.Int(splitWord), one) })
	t.require(zero.AtMost(all), Mistake)
	var mex *ir.Expr
	if t.wide {
		mex = t.leastUnstamped()
	} else {
		t.when(ir.Int(64).AtMost(all), func() {
			t.store(zero, ir.Int(wideWord), one)
			t.mistake()
		})
		mex = ir.Unary(ir.Zeros, ir.Read(t.seen).Xor(ir.Int(-1)))
	}
	return ir.Choose(ir.Not(ir.Read(t.sudden)), mex, valueOf(game.SuddenWin))
}

func (t *mexTally) leastUnstamped() *ir.Expr {
	count := stampCount(t.Width)
	isFree := func(held *ir.Expr) *ir.Expr {
		return t.let(ir.Memory(ir.LoadRaw, stampAddress(held), stampBytes)).Differs(t.stamp)
	}
	t.require(ir.Read(t.all).Less(ir.Int(count/2)), Mistake)
	for v := game.Unknown; v >= game.SuddenLose; v-- {
		t.require(isFree(ir.Int(int64(v+1)&(count-1))), Mistake)
	}
	held := t.newRegister(zero)
	t.labelled(func(found *label) {
		t.endless(t.nested(func() {
			held.set(held.peek().Plus(one))
			t.jumpIf(isFree(held.peek().Within(0, count-1)), found)
		}))
	})
	t.require(held.peek().Less(ir.Int(count/2)), Mistake)
	return held.peek().Minus(one)
}
