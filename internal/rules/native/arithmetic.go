package native

import (
	"math"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

var integerOps = map[string]ir.Op{
	"+": ir.Add, "-": ir.Sub, "*": ir.Mul, "//": ir.Div, "%": ir.Mod, "<<": ir.Shl, ">>": ir.Shr,
	"&": ir.And, "|": ir.Or, "^": ir.Xor, "<": ir.Less, "<=": ir.AtMost, "==": ir.Equal, "!=": ir.Unequal,
}

// arithmetic applies an operator of Starlark to integers, and gives up where the result passes 64 bits.
func (b *builder) arithmetic(symbol string, x, y *ir.Expr) value {
	if mirrored, ok := map[string]string{">": "<", ">=": "<="}[symbol]; ok {
		symbol, x, y = mirrored, y, x
	}
	op := integerOps[symbol]
	switch op {
	case ir.Less, ir.AtMost, ir.Equal, ir.Unequal:
		return truth(ir.Binary(op, x, y))
	case ir.Div, ir.Mod:
		return integer(b.divide(op, b.atom(x), b.atom(y)))
	case ir.Shl:
		y = b.below(y, 64)
	case ir.Shr:
		y = b.below(y, math.MaxInt32).Min(ir.Int(63))
	}
	e := ir.Checked(op, x, y, b.fault())
	if e.Fault != 0 {
		e = b.temp(e)
	}
	return integer(e)
}

// below gives up unless 0 <= e < end.
func (b *builder) below(e *ir.Expr, end int64) *ir.Expr {
	e = b.atom(e)
	b.check(ir.Binary(ir.Below, e, ir.Int(end)))
	return e.Within(0, end-1)
}

// remainder is x % y for an x that is seldom negative.
func (b *builder) remainder(x, y *ir.Expr) value {
	if x = b.atom(x); y.Op != ir.Const || y.Value&(y.Value-1) == 0 || x.Low >= 0 || x.High < 0 {
		return b.arithmetic("%", x, y)
	}
	return b.gather(func(give func(value)) {
		b.branch(x.Less(ir.Int(0)), true, func() { give(b.arithmetic("%", x, y)) }, func() {})
		give(b.arithmetic("%", x.Within(0, math.MaxInt64), y))
	})
}

func (b *builder) divide(op ir.Op, x, y *ir.Expr) *ir.Expr {
	if y.Op == ir.Const && y.Value > 0 {
		return b.atom(ir.Binary(op, x, y))
	}
	return b.gather(func(give func(value)) {
		b.branch(x.Less(ir.Int(0)).Or(y.AtMost(ir.Int(0))), true, func() {
			b.check(y.Differs(ir.Int(0)).And(x.Differs(ir.Int(int64(math.MinInt64)))))
			give(integer(bounded(op, x, y)))
		}, func() {})
		give(integer(bounded(op, x.Within(0, math.MaxInt64), y.Within(1, math.MaxInt64))))
	}).word()
}

// bounded is a division that is never worked out before the run, since its operands may be ones that no run has.
func bounded(op ir.Op, x, y *ir.Expr) *ir.Expr {
	e := wrapping(op, x, y)
	if op == ir.Mod && y.Low >= 0 {
		e.Low, e.High = 0, max(y.High-1, 0)
	} else if x.Low >= 0 && y.Low >= 0 {
		e.Low, e.High = 0, x.High
	}
	return e
}

// The areas of memory. Each field of a head has its own, from headArea on. Only subroutines copy a head as plain words.
const (
	threadArea ir.Area = iota
	itemArea
	headArea
)

// areas gives that of a place by whether it is in the arena.
var areas = map[bool]ir.Area{false: threadArea, true: itemArea}

// load returns the value that lies at an address, or with ir.Load at a place in the memory of the thread.
func (b *builder) load(op ir.Op, s *shape, place *ir.Expr) value {
	return b.loadFrom(areas[op == ir.Peek], op, s, place)
}

func (b *builder) loadFrom(area ir.Area, op ir.Op, s *shape, place *ir.Expr) value {
	words := make([]*ir.Expr, s.words)
	for i := range words {
		words[i] = wrapping(op, displaced(place, 8*i))
		words[i].Value, words[i].Area = 8, area
		words[i] = b.temp(words[i])
	}
	return s.of(words...)
}

// store is the reverse, with ir.Poke or ir.Store.
func (b *builder) store(verb ir.Verb, place *ir.Expr, v value) {
	b.storeIn(areas[verb == ir.Poke], verb, place, v)
}

func (b *builder) storeIn(area ir.Area, verb ir.Verb, place *ir.Expr, v value) {
	for i, word := range v.words {
		b.emit(&ir.Stmt{Verb: verb, Args: []*ir.Expr{displaced(place, 8*i), word}, Width: 8, Area: area})
	}
}

func displaced[T int | int64 | uintptr](place *ir.Expr, bytes T) *ir.Expr {
	return place.Plus(ir.Int(int64(bytes)))
}
