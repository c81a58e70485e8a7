package bounds

import (
	"math/big"

	"github.com/dabiao/dabiao/internal/law"
)

// A Span is a range of integers, with both ends included. The zero Span is empty.
type Span struct{ low, high *big.Int }

// An end past 2^finiteBits becomes infinite, which is written as a number so much larger that no operator brings
// it back. Operators that count bits take it to have vastBits.
const (
	finiteBits   = 256
	infiniteBits = 4 * finiteBits
	vastBits     = 1 << 30
)

var (
	zero     = big.NewInt(0)
	one      = big.NewInt(1)
	infinity = power(infiniteBits)

	everything  = Span{neg(infinity), infinity}
	nonNegative = Span{zero, infinity}
	positive    = Span{one, infinity}
)

func power(bits int) *big.Int     { return new(big.Int).Lsh(one, uint(bits)) }
func neg(a *big.Int) *big.Int     { return new(big.Int).Neg(a) }
func plus(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }
func less1(a *big.Int) *big.Int   { return new(big.Int).Sub(a, one) }

func least(a, b *big.Int) *big.Int    { return law.Exact(law.Min, a, b) }
func greatest(a, b *big.Int) *big.Int { return law.Exact(law.Max, a, b) }

// Between returns the span from low to high.
func Between(low, high int64) Span { return between(big.NewInt(low), big.NewInt(high)) }

func between(low, high *big.Int) Span {
	if low.Cmp(high) > 0 {
		return Span{}
	}
	outward := func(end *big.Int, sign int) *big.Int {
		switch {
		case end.BitLen() <= finiteBits:
			return end
		case end.Sign() == sign:
			return new(big.Int).Mul(infinity, big.NewInt(int64(sign)))
		}
		return new(big.Int).Mul(less1(power(finiteBits)), big.NewInt(int64(-sign)))
	}
	return Span{outward(low, -1), outward(high, 1)}
}

func (s Span) empty() bool  { return s.low == nil }
func (s Span) finite() bool { return s.Bits() <= finiteBits }
func (s Span) point() bool  { return !s.empty() && s.low.Cmp(s.high) == 0 }

// Bits returns the length in bits of the largest magnitude in s.
func (s Span) Bits() int {
	if s.empty() {
		return 0
	}
	if bits := max(s.low.BitLen(), s.high.BitLen()); bits <= finiteBits {
		return bits
	}
	return vastBits
}

// AtLeast reports whether nothing in s is below n.
func (s Span) AtLeast(n int64) bool { return s.empty() || s.low.Cmp(big.NewInt(n)) >= 0 }

// AtMost reports whether nothing in s is above n.
func (s Span) AtMost(n int64) bool { return s.empty() || s.high.Cmp(big.NewInt(n)) <= 0 }

// Top returns the largest integer in s, or limit if that is smaller.
func (s Span) Top(limit int64) int64 {
	if s.empty() {
		return 0
	}
	return least(greatest(s.high, big.NewInt(-limit)), big.NewInt(limit)).Int64()
}

// Contains reports whether n is in s.
func (s Span) Contains(n *big.Int) bool { return !s.meet(Span{n, n}).empty() }

// Below reports whether everything in s is less than everything in t.
func (s Span) Below(t Span) bool { return s.empty() || t.empty() || s.high.Cmp(t.low) < 0 }

func (s Span) within(t Span) bool {
	return s.empty() || !t.empty() && s.low.Cmp(t.low) >= 0 && s.high.Cmp(t.high) <= 0
}

func (s Span) join(t Span) Span {
	switch {
	case s.within(t):
		return t
	case t.empty():
		return s
	}
	return Span{least(s.low, t.low), greatest(s.high, t.high)}
}

func (s Span) meet(t Span) Span {
	if s.empty() || t.empty() {
		return Span{}
	}
	return between(greatest(s.low, t.low), least(s.high, t.high))
}

func (s Span) negated() Span {
	if s.empty() {
		return s
	}
	return Span{neg(s.high), neg(s.low)}
}

// upward returns s with all that lies above it.
func (s Span) upward() Span {
	if s.empty() {
		return s
	}
	return Span{s.low, infinity}
}

func (s Span) downward() Span { return s.negated().upward().negated() }

func (s Span) magnitudes() Span { return s.meet(nonNegative).join(s.negated().meet(nonNegative)) }

// without returns s less t, where t is a single integer at an end of s.
func (s Span) without(t Span) Span {
	switch {
	case s.empty() || !t.point():
		return s
	case s.low.Cmp(t.low) == 0:
		return between(plus(s.low, one), s.high)
	case s.high.Cmp(t.low) == 0:
		return between(s.low, less1(s.high))
	}
	return s
}

// corners applies an operator that is monotone in each argument.
func corners(op law.Op, a, b Span) (result Span) {
	if a.empty() || b.empty() {
		return Span{}
	}
	for _, x := range []*big.Int{a.low, a.high} {
		for _, y := range []*big.Int{b.low, b.high} {
			z := law.Exact(op, x, y)
			result = result.join(Span{z, z})
		}
	}
	return between(result.low, result.high)
}

// filled returns all that bitwise operators can make of the integers in s.
func (s Span) filled() Span {
	top := power(min(s.Bits(), infiniteBits))
	if s.AtLeast(0) {
		return between(zero, less1(top))
	}
	return between(neg(top), less1(top))
}

func binary(op law.Op, a, b Span) Span {
	if a.empty() || b.empty() || a.point() && b.point() && op != law.NimMul {
		return corners(op, a, b)
	}
	switch op {
	case law.Div:
		return corners(op, a, b.meet(positive)).join(corners(op, a, b.meet(positive.negated()))).
			join(b.meet(Between(0, 0)))
	case law.Mod:
		return remainders(a, b)
	case law.BitAnd:
		result := a.join(b).filled()
		for _, mask := range []Span{a, b} {
			if mask.AtLeast(0) {
				result = result.meet(between(zero, mask.high))
			}
		}
		return result
	case law.BitOr, law.BitXor:
		return a.join(b).filled()
	case law.Gcd:
		a, b = a.magnitudes(), b.magnitudes()
		return between(least(one, greatest(a.low, b.low)), greatest(a.high, b.high))
	case law.NimMul: // the numbers below 2^(2^k) are a field
		bits := 1
		for bits < min(a.join(b).Bits(), infiniteBits) {
			bits *= 2
		}
		return between(zero, less1(power(bits)))
	}
	return corners(op, a, b)
}

func remainders(a, b Span) Span {
	if a.AtLeast(0) && a.Below(b) {
		return a
	}
	result := between(zero, less1(b.high))
	if a.AtLeast(0) {
		result = result.meet(between(zero, a.high))
	}
	if b.Contains(zero) {
		result = result.join(a)
	}
	return result.join(between(plus(b.low, one), zero))
}

func unary(op law.Op, a Span) Span {
	if a.empty() {
		return a
	}
	size, bits := a.magnitudes(), int64(a.Bits())
	switch op {
	case law.Abs:
		return size
	case law.Isqrt:
		return between(law.Exact(op, size.low), law.Exact(op, size.high))
	case law.Pow2:
		limit := big.NewInt(infiniteBits)
		return between(law.Exact(op, least(a.low, limit)), law.Exact(op, least(a.high, limit)))
	case law.BitLen:
		return Between(int64(size.low.BitLen()), bits)
	case law.Ctz:
		return Between(0, max(bits-1, 0))
	case law.Lowbit, law.LowFib:
		return between(least(one, size.low), size.high)
	case law.LeastFactor:
		return between(one, greatest(one, size.high))
	case law.PrimeCount:
		return between(zero, least(size.high, big.NewInt(law.MostCountedPrime)))
	case law.DigitSum: // a digit is at most 9, and takes more than three bits
		return Between(0, 3*bits+9)
	}
	return Between(0, bits)
}

// surd bounds (a + b*sqrt(c)) / d by its numerator.
func surd(a, b, c, d Span) Span {
	root := binary(law.Add, unary(law.Isqrt, c), Between(0, 1))
	return binary(law.Div, binary(law.Add, a, binary(law.Mul, b, root)), d)
}
