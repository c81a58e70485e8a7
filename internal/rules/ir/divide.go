package ir

import (
	"math"
	"math/bits"
)

// Divide returns a Div or a Mod of a and b in operations that processors have, and quickly where b is a constant.
// It returns nil where a division without signs is best. Keep evaluates an expression once, for use many times;
// a and b have been through it.
func Divide(op Op, a, b *Expr, keep func(*Expr) *Expr) *Expr {
	var quotient *Expr
	switch constant := b.Op == Const && b.Value > 0; {
	case constant && b.Value&(b.Value-1) == 0 && op == Mod:
		return Binary(And, a, Int(b.Value-1))
	case constant && b.Value&(b.Value-1) == 0:
		return Binary(Shr, a, Int(bits.TrailingZeros64(uint64(b.Value))))
	case constant && a.Low >= 0 && max(a.High, b.Value) <= math.MaxInt32:
		// With b ≤ 2^k and m = ceil(2^(31+k) / b), m*b exceeds 2^(31+k) by less than 2^k. So for a < 2^31,
		// a*m / 2^(31+k) exceeds a/b by less than 1/b, and has the same whole part. And m ≤ 2^32, so a*m fits.
		shift := 31 + bits.Len64(uint64(b.Value-1))
		quotient = Binary(Shr, a.Times(Int((1<<shift+b.Value-1)/b.Value)), Int(shift))
	case a.Low >= 0 && b.Low >= 0:
		return nil
	default:
		rough := keep(&Expr{Op: Quotient, Args: []*Expr{a, b}, Low: math.MinInt64, High: math.MaxInt64})
		rest := keep(a.Minus(rough.Times(b)))
		tooHigh := Binary(Both, Binary(Unequal, rest, Int(0)), Binary(Less, Binary(Xor, rest, b), Int(0)))
		quotient = rough.Minus(tooHigh)
	}
	if op == Mod {
		return a.Minus(quotient.Times(b))
	}
	return quotient
}
