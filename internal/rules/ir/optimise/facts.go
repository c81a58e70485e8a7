package optimise

import (
	"math"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// An interval is the integers from low to high. Where its arithmetic could wrap round, the result is everything.
type interval struct{ low, high int64 }

var everything = interval{math.MinInt64, math.MaxInt64}

func boundsOf(e *ir.Expr) interval { return interval{e.Low, e.High} }

// isShort reports whether all of a fits 31 bits without a sign.
func (a interval) isShort() bool { return a.low >= 0 && a.high <= math.MaxInt32 }

func (a interval) hull(b interval) interval { return interval{min(a.low, b.low), max(a.high, b.high)} }

// meet returns what lies in both. With nothing in both, no run gets here, and any answer will do.
func (a interval) meet(b interval) interval {
	if both := (interval{max(a.low, b.low), min(a.high, b.high)}); both.low <= both.high {
		return both
	}
	return a
}

func (a interval) plus(b interval) interval {
	low, high := a.low+b.low, a.high+b.high
	if (low > a.low) != (b.low > 0) || (high > a.high) != (b.high > 0) {
		return everything
	}
	return interval{low, high}
}

func (a interval) times(k int64) interval {
	x, xFits := builtin.Multiply(a.low, k)
	y, yFits := builtin.Multiply(a.high, k)
	if !xFits || !yFits {
		return everything
	}
	return interval{min(x, y), max(x, y)}
}

// A lesson is what was known of a node before more was learnt.
type lesson struct {
	node   *node
	before interval
}

// bounds returns what is known of n at this place.
func (w *walker) bounds(n *node) interval {
	within, ok := w.facts[n]
	if !ok {
		within = n.always
	}
	if n.plus != 0 {
		within = within.meet(w.bounds(n.variablePart()).plus(interval{n.plus, n.plus}))
	}
	return within
}

// learn notes that n lies within bounds, from here to the end of the branch. It returns n, or its only value.
func (w *walker) learn(n *node, within interval) *node {
	before := w.bounds(n)
	if within = before.meet(within); within != before {
		w.learnt, w.facts[n] = append(w.learnt, lesson{n, before}), within
		if n.plus != 0 {
			w.learn(n.variablePart(), within.plus(interval{-n.plus, -n.plus}))
		}
	}
	if within.low == within.high {
		return w.constant(within.low)
	}
	return n
}

// unlearn forgets all but the first count lessons.
func (w *walker) unlearn(count int) {
	for i := len(w.learnt) - 1; i >= count; i-- {
		w.facts[w.learnt[i].node] = w.learnt[i].before
	}
	w.learnt = w.learnt[:count]
}

// gap returns a - b, or nil where that might wrap round.
func (w *walker) gap(a, b *node) *node {
	within := w.bounds(a).plus(w.bounds(b).times(-1))
	if within == everything {
		return nil
	}
	return w.learn(w.sum(a, -1, b), within)
}

// compare returns a comparison that the bounds of each side alone do not settle.
func (w *walker) compare(op ir.Op, a, b *node) *node {
	if d, ok := w.remainders[a]; ok && (op == ir.Equal || op == ir.Unequal) && b.isConstant() {
		if holds := w.leavesRemainder(d, b.value); holds != nil && op == ir.Equal {
			return holds
		} else if holds != nil {
			return w.pure(ir.Equal, holds, w.constant(0))
		}
	}
	if op == ir.Below && w.bounds(a).low >= 0 && w.bounds(b).low >= 0 {
		op = ir.Less
	}
	if gap := w.gap(a, b); gap != nil && op != ir.Below {
		if e := ir.Binary(op, w.expr(gap), ir.Int(0)); e.Op == ir.Const {
			return w.constant(e.Value)
		}
	}
	return w.pure(op, a, b)
}

// assume learns what follows from the truth of a condition.
func (w *walker) assume(condition *node, truth bool) {
	a, b := condition.args[0], condition.args[1]
	switch op := condition.op; {
	case op == ir.Both && truth, op == ir.Either && !truth:
		w.assume(a, truth)
		w.assume(b, truth)
	case op == ir.Less && truth:
		w.assumeBelow(a, b, 1)
	case op == ir.AtMost && truth:
		w.assumeBelow(a, b, 0)
	case op == ir.Less:
		w.assumeBelow(b, a, 0)
	case op == ir.AtMost:
		w.assumeBelow(b, a, 1)
	case op == ir.Below && truth && w.bounds(b).low >= 0:
		w.learn(a, interval{0, math.MaxInt64})
		w.assumeBelow(a, b, 1)
	case (op == ir.Equal || op == ir.Unequal) && b.isConstant() && b.value == 0:
		w.assume(a, truth == (op == ir.Unequal))
	case op == ir.Equal && truth, op == ir.Unequal && !truth:
		w.assumeBelow(a, b, 0)
		w.assumeBelow(b, a, 0)
	}
	if within := w.bounds(condition); !truth {
		w.learn(condition, interval{0, 0})
	} else if within.low == 0 {
		w.learn(condition, interval{1, within.high})
	}
}

// assumeBelow learns that a + by <= b.
func (w *walker) assumeBelow(a, b *node, by int64) {
	w.learn(a, interval{math.MinInt64, max(w.bounds(b).high, math.MinInt64+by) - by})
	w.learn(b, interval{min(w.bounds(a).low, math.MaxInt64-by) + by, math.MaxInt64})
	up, down := w.gap(b, a), w.gap(a, b)
	if up == nil || down == nil {
		return
	}
	w.learn(up, interval{by, math.MaxInt64})
	w.learn(down, interval{math.MinInt64, -by})
	limit, plus := b.variablePart(), interval{b.plus, b.plus}
	if w.bounds(limit).plus(plus) == everything {
		return
	}
	for _, larger := range w.ceilings(limit) {
		if w.bounds(larger).plus(plus) != everything {
			w.assumeBelow(a, w.sum(larger, 1, w.constant(b.plus)), by)
		}
	}
	if limit.op == ir.Sqrt && b.plus <= by && w.bounds(a).low >= 0 && w.bounds(limit.args[0]).isShort() {
		w.assumeBelow(w.binary(ir.Mul, a, a, 0), limit.args[0], 0)
	}
}

// ceilings returns those operands of n that it cannot exceed.
func (w *walker) ceilings(n *node) []*node {
	switch {
	case n.op == ir.Min:
		return n.args[:2]
	case (n.op == ir.Shr || n.op == ir.Sqrt) && w.bounds(n.args[0]).low >= 0:
		return n.args[:1]
	}
	return nil
}
