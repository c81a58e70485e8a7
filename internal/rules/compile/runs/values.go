package runs

import (
	"math"
	"math/bits"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A linear is an integer that changes by slope with each turn of a span.
// If it has a slope, then its first value, its slope and its change over the span are all modest.
type linear struct{ first, slope int64 }

// modest is a size of integer of which three add up without overflow. It is above 10^18.
const modest = 1 << 61

func isModest(n int64) bool { return uint64(n+modest) <= 2*modest }

func (x linear) at(turn int64) int64 { return x.first + x.slope*turn }

// narrow ends the span after at most so many turns.
func (r *Reader) narrow(turns int64) { r.span = min(r.span, turns) }

// flat returns the first value of x, and ends the span where x changes.
func (r *Reader) flat(x linear) int64 {
	if x.slope != 0 {
		r.span = 1
	}
	return x.first
}

// bounded returns x, and narrows the span so that x keeps within its bounds.
func (r *Reader) bounded(x linear) linear {
	switch {
	case x.slope == 0:
	case !isModest(x.first) || !isModest(x.slope):
		return linear{first: r.flat(x)}
	case x.slope != 1 && x.slope != -1:
		r.narrow(modest / max(x.slope, -x.slope))
	}
	return x
}

func (r *Reader) evaluate(e *ir.Expr) linear {
	if e.Op == ir.Ref {
		return r.values[e.Var]
	}
	return r.compute(e)
}

func (r *Reader) compute(e *ir.Expr) linear {
	switch e.Op {
	case ir.Const:
		return linear{first: e.Value}
	case ir.Less, ir.AtMost, ir.Equal, ir.Unequal, ir.Below, ir.Both, ir.Either:
		if r.holds(e) {
			return linear{first: 1}
		}
		return linear{}
	case ir.Select:
		if r.holds(e.Args[0]) {
			return r.evaluate(e.Args[1])
		}
		return r.evaluate(e.Args[2])
	case ir.Sqrt:
		x := r.evaluate(e.Args[0])
		root := int64(math.Sqrt(float64(x.first)))
		r.holdRoot(x, root)
		return linear{first: root}
	case ir.Ones, ir.Zeros, ir.Load, ir.LoadRaw, ir.Host:
		return linear{first: r.unary(e, r.flat(r.evaluate(e.Args[0])))}
	}
	a, b := r.evaluate(e.Args[0]), r.evaluate(e.Args[1])
	switch e.Op {
	case ir.Add:
		r.failed = r.failed || (a.first+b.first > a.first) != (b.first > 0)
		return r.bounded(linear{a.first + b.first, a.slope + b.slope})
	case ir.Sub:
		r.failed = r.failed || (a.first-b.first < a.first) != (b.first > 0)
		return r.bounded(linear{a.first - b.first, a.slope - b.slope})
	case ir.Mul:
		return r.multiply(a, b)
	case ir.Min, ir.Max:
		if r.less(a, b) == (e.Op == ir.Min) {
			return a
		}
		return b
	case ir.Div, ir.Mod:
		return r.divide(e.Op, a, r.flat(b))
	}
	return linear{first: r.bitwise(e.Op, r.flat(a), r.flat(b))}
}

func (r *Reader) multiply(a, b linear) linear {
	if a.slope == 0 {
		a, b = b, a
	}
	first, fits := builtin.Multiply(a.first, r.flat(b))
	slope, slopeFits := builtin.Multiply(a.slope, b.first)
	if r.failed = r.failed || !fits; !slopeFits {
		r.span, slope = 1, 0
	}
	return r.bounded(linear{first, slope})
}

// divide is linear only where the divisor divides the slope.
func (r *Reader) divide(op ir.Op, a linear, divisor int64) linear {
	if divisor == 0 {
		r.failed = true
		return linear{}
	}
	quotient, rest := a.first/divisor, a.first%divisor
	if rest != 0 && rest^divisor < 0 {
		quotient, rest = quotient-1, rest+divisor
	}
	if a.slope != 0 && a.slope%divisor != 0 {
		a = linear{first: r.flat(a)}
	}
	if op == ir.Mod {
		return linear{first: rest}
	} else if a.slope == 0 {
		return linear{first: quotient}
	}
	return linear{quotient, a.slope / divisor}
}

func (r *Reader) bitwise(op ir.Op, a, b int64) int64 {
	switch places := b & 63; op {
	case ir.Shl:
		r.failed = r.failed || a<<places>>places != a
		return a << places
	case ir.Shr:
		return a >> places
	case ir.And:
		return a & b
	case ir.Or:
		return a | b
	case ir.Xor:
		return a ^ b
	}
	r.failed = true
	return 0
}

func (r *Reader) unary(e *ir.Expr, a int64) int64 {
	const wordBytes = 8
	switch {
	case e.Op == ir.Ones:
		return int64(bits.OnesCount64(uint64(a)))
	case e.Op == ir.Zeros:
		return int64(bits.TrailingZeros64(uint64(a)))
	case e.Op == ir.Load && e.Value == wordBytes && a%wordBytes == 0 && uint64(a/wordBytes) < uint64(len(r.memory)):
		return r.memory[a/wordBytes]
	}
	r.failed = true
	return 0
}

// holds reports whether e is not 0, which is then so throughout the span.
func (r *Reader) holds(e *ir.Expr) bool {
	switch e.Op {
	case ir.Both:
		return r.holds(e.Args[0]) && r.holds(e.Args[1])
	case ir.Either:
		return r.holds(e.Args[0]) || r.holds(e.Args[1])
	case ir.Less:
		return r.less(r.evaluate(e.Args[0]), r.evaluate(e.Args[1]))
	case ir.AtMost:
		return !r.less(r.evaluate(e.Args[1]), r.evaluate(e.Args[0]))
	case ir.Equal, ir.Unequal:
		return r.differ(r.evaluate(e.Args[0]), r.evaluate(e.Args[1])) == (e.Op == ir.Unequal)
	case ir.Below:
		a, b := r.evaluate(e.Args[0]), r.evaluate(e.Args[1])
		if aHigh, bHigh := r.less(a, linear{}), r.less(b, linear{}); aHigh != bHigh {
			return bHigh
		}
		return r.less(a, b)
	}
	return r.differ(r.evaluate(e), linear{})
}

func (r *Reader) differ(a, b linear) bool { return r.less(a, b) || r.less(b, a) }

// less reports whether a < b, and ends the span before that changes.
func (r *Reader) less(a, b linear) bool {
	gap, closing := b.first-a.first, a.slope-b.slope
	switch {
	case closing == 0:
	case !isModest(a.first) || !isModest(b.first):
		r.span = 1
	case gap > 0 && closing > 0:
		r.narrow((gap-1)/closing + 1)
	case gap <= 0 && closing < 0:
		r.narrow(gap/closing + 1)
	}
	return a.first < b.first
}
