package logic

import (
	"math"
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

// mostListed is the most values of an argument for which an operator becomes a table.
const mostListed = 2048

// Apply returns an operator of a law from one or two integers, with its meaning there.
func (p *Pool) Apply(op law.Op, args ...*Term) *Term {
	a, b := args[0], args[len(args)-1]
	switch op {
	case law.Add:
		return p.Add(a, b)
	case law.Sub:
		return p.Sub(a, b)
	case law.Mul:
		return p.Mul(a, b)
	case law.Div:
		return p.Div(a, b)
	case law.Mod:
		return p.Mod(a, b)
	case law.Min:
		return p.Min(a, b)
	case law.Max:
		return p.Max(a, b)
	case law.Abs:
		return p.Abs(a)
	case law.BitAnd, law.BitOr, law.BitXor:
		return p.bitwise(op, a, b)
	case law.Gcd:
		return p.applied(op, zero, maxOf(a.Magnitude(), b.Magnitude()), a, b)
	case law.Pow2:
		return p.Power(big.NewInt(2), a)
	}
	if law.Unary(op) == nil || op == law.Factorial {
		Stop("%v is beyond the prover", op)
	}
	if listed := p.listed(a, law.Unary(op)); listed != nil {
		return listed
	}
	return p.ofMagnitude(op, p.Abs(a))
}

// ofMagnitude applies an operator that looks at the digits or the factors of a number that is not negative.
func (p *Pool) ofMagnitude(op law.Op, a *Term) *Term {
	bits := big.NewInt(int64(a.Hi.BitLen()))
	switch op {
	case law.BitLen:
		return p.Length(a, 2, func(_, last *big.Int) *big.Int { return plus(last, last) })
	case law.Isqrt:
		root := law.Exact(op, a.Hi)
		if root.Cmp(big.NewInt(mostListed)) <= 0 {
			return p.rising(a, root.Int64(), func(n int64) int64 { return n * n })
		}
		return p.applied(op, law.Exact(op, a.Lo), root, a)
	case law.Ctz, law.Popcount, law.Omega, law.Primes:
		return p.applied(op, zero, bits, a)
	case law.Lowbit, law.LowFib, law.LeastFactor, law.DigitSum, law.PrimeCount:
		return p.applied(op, zero, maxOf(a.Hi, one), a)
	}
	Stop("%v is beyond the prover", op)
	return nil
}

// Power returns base to the power a, or 0 where a is negative.
func (p *Pool) Power(base *big.Int, a *Term) *Term {
	const mostExponent = 128
	if !a.Within(math.MinInt64, mostExponent) {
		Stop("an exponent may pass %d", mostExponent)
	}
	result := p.False
	for n := max(a.Lo.Int64(), 0); n <= a.Hi.Int64(); n++ {
		result = p.If(p.Eq(a, p.Int(n)), p.Big(new(big.Int).Exp(base, big.NewInt(n), nil)), result)
	}
	return result
}

func (p *Pool) bitwise(op law.Op, a, b *Term) *Term {
	if a.IsConst() {
		a, b = b, a
	}
	switch {
	case b == p.False && op != law.BitAnd:
		return a
	case op == law.BitAnd && p.Plus(b, 1).IsPowerOfTwo() && b != p.True:
		return p.Mod(a, p.Plus(b, 1))
	case op == law.BitAnd && b == p.True:
		return p.Mod(a, p.Int(2))
	}
	span := new(big.Int).Lsh(one, uint(max(a.Magnitude().BitLen(), b.Magnitude().BitLen())))
	lo, hi := negated(span), plus(span, minusOne)
	if a.Lo.Sign() >= 0 && b.Lo.Sign() >= 0 {
		lo = zero
	}
	for _, t := range []*Term{a, b} {
		if op == law.BitAnd && t.Lo.Sign() >= 0 {
			lo, hi = zero, minOf(hi, t.Hi)
		}
	}
	return p.applied(op, lo, hi, a, b)
}

// listed returns a function as a table over the interval of a, or nil if that is long or a value does not fit.
func (p *Pool) listed(a *Term, f func(int64) (int64, bool)) *Term {
	if !a.Within(math.MinInt64+1, math.MaxInt64-1) || plus(a.Hi, negated(a.Lo)).Cmp(big.NewInt(mostListed)) >= 0 {
		return nil
	}
	var starts, values []int64
	for n := a.Lo.Int64(); n <= a.Hi.Int64(); n++ {
		value, ok := f(n)
		if !ok {
			return nil
		}
		starts, values = append(starts, n), append(values, value)
	}
	return p.Steps(a, starts[1:], values)
}

// rising returns the function that first takes each value from 1 to most at a given place.
func (p *Pool) rising(a *Term, most int64, place func(value int64) int64) *Term {
	starts, values := []int64{}, []int64{0}
	for n := int64(1); n <= most; n++ {
		starts, values = append(starts, place(n)), append(values, n)
	}
	return p.Steps(a, starts, values)
}

// Steps returns values[i], where i counts the starts that are at most a. Those are sorted upward.
func (p *Pool) Steps(a *Term, starts, values []int64) *Term {
	p.Spend(4 * int64(len(values)))
	t := Term{Op: Steps, Args: []*Term{a}, Values: []int64{values[0]}}
	for i, start := range starts {
		switch at, last := big.NewInt(start), len(t.Values)-1; {
		case at.Cmp(a.Hi) > 0:
		case at.Cmp(a.Lo) <= 0 || last > 0 && t.Starts[last-1] == start:
			t.Values[last] = values[i+1]
		case t.Values[last] != values[i+1]:
			t.Starts, t.Values = append(t.Starts, start), append(t.Values, values[i+1])
		}
	}
	lo, hi := t.Values[0], t.Values[0]
	for _, value := range t.Values {
		lo, hi = min(lo, value), max(hi, value)
	}
	t.Lo, t.Hi = big.NewInt(lo), big.NewInt(hi)
	return p.intern(t)
}

// Lookup returns table[a], with a clamped to the table.
func (p *Pool) Lookup(a *Term, table []int64) *Term {
	starts := make([]int64, len(table)-1)
	for i := range starts {
		starts[i] = int64(i + 1)
	}
	return p.Steps(a, starts, table)
}

// In holds where a is an item of a table, which is sorted upward.
func (p *Pool) In(a *Term, table []int64) *Term {
	starts, values := []int64{}, []int64{0}
	for _, item := range slices.Compact(slices.Clone(table)) {
		if item == math.MaxInt64 {
			Stop("a table reaches the end of 64 bits")
		}
		starts, values = append(starts, item, item+1), append(values, 1, 0)
	}
	return p.Eq(p.Steps(a, starts, values), p.True)
}

// Golden returns floor(a × φ). The interval of a must hold nothing negative.
func (p *Pool) Golden(a *Term) *Term {
	golden := func(n *big.Int) *big.Int {
		root := new(big.Int).Sqrt(times(times(n, n), big.NewInt(5)))
		return root.Rsh(root.Add(root, n), 1)
	}
	if a.Lo.Sign() < 0 {
		Stop("a multiple of φ may be negative")
	}
	listed := p.listed(a, func(n int64) (int64, bool) {
		value := golden(big.NewInt(n))
		return value.Int64(), value.IsInt64()
	})
	if listed != nil {
		return listed
	}
	return p.intern(Term{Op: Golden, Args: []*Term{a}, Lo: golden(a.Lo), Hi: golden(a.Hi)})
}

// FibOnes returns the count of terms in the Zeckendorf form of |a|.
func (p *Pool) FibOnes(a *Term) *Term {
	a = p.Abs(a)
	listed := p.listed(a, func(n int64) (count int64, ok bool) {
		for ; n > 0; count++ {
			least, _ := law.Unary(law.LowFib)(n)
			n -= least
		}
		return count, true
	})
	if listed != nil {
		return listed
	}
	return p.intern(Term{Op: FibOnes, Args: []*Term{a}, Lo: zero, Hi: big.NewInt(int64(a.Hi.BitLen()))})
}

// Length returns the count of digits of |a|, where next gives the weight that follows two, and the first are 1 and second.
func (p *Pool) Length(a *Term, second int64, next func(before, last *big.Int) *big.Int) *Term {
	a = p.Abs(a)
	if !a.Hi.IsInt64() {
		Stop("a number is too long to count its digits")
	}
	var weights []int64
	for weight, after := one, big.NewInt(second); weight.Cmp(a.Hi) <= 0; weight, after = after, next(weight, after) {
		weights = append(weights, weight.Int64())
	}
	return p.rising(a, int64(len(weights)), func(n int64) int64 { return weights[n-1] })
}

// Call returns the value of f, or any value of its interval where the arguments lie outside theirs.
func (p *Pool) Call(f *Function, args []*Term) *Term {
	return p.intern(Term{Op: Call, Func: f, Args: args, Lo: f.Result.Lo, Hi: f.Result.Hi})
}
