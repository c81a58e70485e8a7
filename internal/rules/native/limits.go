package native

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// limits are bounds on an integer. They spare the code checks for overflow and for negative indexes.
type limits struct{ low, high int64 }

// inputLimits are those for which a file is compiled: the first that hold all that read_int has given so far.
// Products of three numbers fit the first, and of two the second.
var inputLimits = []limits{{0, 1 << 20}, {0, math.MaxInt32}, {math.MinInt64, math.MaxInt64}}

// rankOf returns which of those a case needs.
func rankOf(c problem.Case) (rank int) {
	for _, v := range c.Values {
		if n, ok := v.(starlark.Int); ok {
			x, _ := n.Int64() // the reader gives up on one that does not fit
			rank = max(rank, slices.IndexFunc(inputLimits, func(l limits) bool { return l.low <= x && x <= l.high }))
		}
	}
	return rank
}

// A hope is what code takes for granted of its tables. A run that dashes one fails with it, and the file is compiled
// again without it.
type hope ir.Fault

const (
	smallCells = hope(overflow) - 1 - iota // a byte holds an outcome, as it does without cycles, and 4 a cached integer
	smallKeys                              // the integers of a key are within keyLimits
)

var keyLimits = limits{0, math.MaxInt32}

func (hope) Error() string { return "a table has outgrown its machine code" }

func (b *builder) hope(h hope, holds *ir.Expr) {
	b.when(ir.Not(holds), func() { b.emit(&ir.Stmt{Verb: ir.Bail, Fault: ir.Fault(h)}) })
}

// smallKey returns a key of integers within keyLimits, while there is hope of that.
func (r *routine) smallKey(v value) value {
	if slices.Contains(r.dashed, smallKeys) {
		return v
	}
	return v.of(each(v.words, func(e *ir.Expr) *ir.Expr {
		r.hope(smallKeys, ir.Binary(ir.Below, e, ir.Int(keyLimits.high+1)))
		return keyLimits.on(e).word()
	})...)
}

// A counter begins as a short number, and changes only by short steps. No run lasts long enough to pass mostCounted.
const shortBits, mostCounted = 4, 1 << 61

func isShort(e *typed.Expr) bool { return e.Op == "number" && e.Number.BitLen() <= shortBits }

// counts reports whether e is a short number, a sum or a difference of those, or v and a step.
func counts(v *typed.Var, e *typed.Expr) bool {
	if e == nil || isShort(e) {
		return e != nil
	}
	return slices.Contains([]string{"+", "+=", "-", "-="}, e.Op) && isShort(e.Args[1]) &&
		(isShort(e.Args[0]) || e.Args[0].Op == "variable" && e.Args[0].Var == v)
}

// limited returns x, which v holds, with the bounds that follow from all that is assigned to v.
func (c *compiler) limited(v *typed.Var, x value) value {
	all := func(test func(*typed.Expr) bool) bool {
		return !slices.ContainsFunc(c.values[v], func(e *typed.Expr) bool { return !test(e) })
	}
	switch {
	case !x.is(typed.Int) || len(c.values[v]) == 0:
	case all(func(e *typed.Expr) bool { return e != nil && e.Op == "read_int" }):
		return c.inputs.on(x.word())
	case all(func(e *typed.Expr) bool { return counts(v, e) }):
		return limits{-mostCounted, mostCounted}.on(x.word())
	}
	return x
}

// itemOfRange returns the limits on one.
func itemOfRange(start, stop, step *ir.Expr) limits {
	switch {
	case step.Low >= 0:
		return limits{start.Low, stop.Minus(ir.Int(1)).High}
	case step.High <= 0:
		return limits{stop.Plus(ir.Int(1)).Low, start.High}
	}
	return limits{min(start.Low, stop.Low), max(start.High, stop.High)}
}

func (l limits) on(e *ir.Expr) value { return integer(e.Within(l.low, l.high)) }
