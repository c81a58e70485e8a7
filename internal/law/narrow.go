package law

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/dabiao/dabiao/internal/law/arith"
)

// The operators on 64 bits. Each reports whether its result fits.

func add(a, b int64) (int64, bool) { sum := a + b; return sum, (sum > a) == (b > 0) }
func sub(a, b int64) (int64, bool) { rest := a - b; return rest, (rest < a) == (b > 0) }

func mul(a, b int64) (int64, bool) {
	high, low := bits.Mul64(arith.Magnitude(a), arith.Magnitude(b))
	return a * b, high == 0 && low <= math.MaxInt64
}

func div(a, b int64) (int64, bool) {
	if b == 0 {
		return 0, true
	}
	quotient := a / b
	if a^b < 0 && quotient*b != a {
		quotient--
	}
	return quotient, a != math.MinInt64 || b != -1
}

func mod(a, b int64) (int64, bool) {
	if b == 0 {
		return a, true
	}
	rest := a % b
	if rest != 0 && rest^b < 0 {
		rest += b
	}
	return rest, true
}

func bitAnd(a, b int64) (int64, bool)  { return a & b, true }
func bitOr(a, b int64) (int64, bool)   { return a | b, true }
func bitXor(a, b int64) (int64, bool)  { return a ^ b, true }
func lesser(a, b int64) (int64, bool)  { return min(a, b), true }
func greater(a, b int64) (int64, bool) { return max(a, b), true }

func signed(n uint64) (int64, bool) { return int64(n), n <= math.MaxInt64 }

func gcd(a, b int64) (int64, bool) { return signed(arith.Gcd(arith.Magnitude(a), arith.Magnitude(b))) }

func nimMul(a, b int64) (int64, bool) {
	return signed(arith.NimMul(arith.Magnitude(a), arith.Magnitude(b)))
}

func abs(a int64) (int64, bool)      { return signed(arith.Magnitude(a)) }
func isqrt(a int64) (int64, bool)    { return signed(arith.Isqrt(arith.Magnitude(a))) }
func pow2(a int64) (int64, bool)     { return 1 << uint64(a), a < 63 }
func ctz(a int64) (int64, bool)      { return int64(bits.TrailingZeros64(uint64(a)) % 64), true }
func lowbit(a int64) (int64, bool)   { return signed(uint64(a & -a)) }
func bitLen(a int64) (int64, bool)   { return int64(bits.Len64(arith.Magnitude(a))), true }
func popcount(a int64) (int64, bool) { return int64(bits.OnesCount64(arith.Magnitude(a))), true }

func omega(n uint64) uint64 {
	var room [arith.MaxFactors]uint64
	return uint64(len(arith.AppendFactors(room[:0], n)))
}

func distinctPrimes(n uint64) uint64 {
	var room [arith.MaxFactors]uint64
	return uint64(len(slices.Compact(arith.AppendFactors(room[:0], n))))
}

func leastFactor(n uint64) uint64 {
	if n < 2 {
		return 1
	}
	for _, p := range [...]uint64{2, 3, 5, 7, 11, 13} {
		if n%p == 0 {
			return p
		}
	}
	var room [arith.MaxFactors]uint64
	return arith.AppendFactors(room[:0], n)[0]
}

// The long sieve takes a moment, so small numbers have one of their own.
var (
	fewPrimes  = sync.OnceValue(func() []uint64 { return arith.PrimesUpTo(shortSieve) })
	manyPrimes = sync.OnceValue(func() []uint64 { return arith.PrimesUpTo(MostCountedPrime) })
)

const shortSieve = 1 << 20

func primeCount(n uint64) uint64 {
	primes := fewPrimes
	if n > shortSieve {
		primes = manyPrimes
	}
	count, _ := slices.BinarySearch(primes(), min(n, MostCountedPrime)+1)
	return uint64(count)
}

func digitSum(a int64) (int64, bool) {
	var sum uint64
	for n := arith.Magnitude(a); n > 0; n /= 10 {
		sum += n % 10
	}
	return signed(sum)
}

// fibonacci holds 1, 2, 3, 5, … as far as an int64 goes.
var fibonacci = func() []uint64 {
	terms := []uint64{1, 2}
	for n := 2; terms[n-1]+terms[n-2] <= math.MaxInt64; n++ {
		terms = append(terms, terms[n-1]+terms[n-2])
	}
	return terms
}()

func lowFib(a int64) (int64, bool) {
	n, last := arith.Magnitude(a), uint64(0)
	if term, ok := smallLowFib(n); ok {
		return term, true
	}
	// The terms grow by more than 2^(2/3) a step, so none past this index is within n.
	for i := min(bits.Len64(n)*3/2, len(fibonacci)-1); n > 0; i-- {
		last = fibonacci[i]
		n -= last
		n += last & uint64(int64(n)>>63) // puts back a term that was too large, with no branch to mispredict
	}
	return signed(last)
}

// smallLowFib is lowFib in a few steps, for all but one number in a million. Each term of n adds ±φ^-(i+2) to nφ, beside
// an integer, with i its index and the sign that of odd i. So where the least has index i, nφ lies on that side of an
// integer, by between φ^-(i+3) and φ^-(i+1).
func smallLowFib(n uint64) (term int64, ok bool) {
	const (
		high, low = 0x9e3779b97f4a7c15, 0xf39cc0605cedc834 // 1/φ, in 128 bits
		margin    = 1 << 24                                // far more than all the rounding
		mostTerms = 30
	)
	carry, _ := bits.Mul64(n, low)
	distance := -(n*high + carry) // up to an integer, in units of 2^-64
	far, middle := uint64(high), uint64(-high&math.MaxUint64)
	for _, term := range fibonacci[:mostTerms] {
		near := far - middle
		if near+margin < distance && distance < far-margin {
			return int64(term), true
		}
		far, middle, distance = middle, near, -distance
	}
	return 0, false
}

// surd is floor((a + b*sqrt(c)) / d). For d > 0 that is (a + floor(b*sqrt(c))) // d, and b*sqrt(c) is ±sqrt(b*b*c).
func surd(a, b, c, d int64) (int64, bool) {
	square, squareFits := mul(b, b)
	square, productFits := mul(square, c)
	if !squareFits || !productFits || a == math.MinInt64 || d == math.MinInt64 {
		return 0, false
	}
	if d < 0 {
		a, b, d = -a, -b, -d
	}
	square = max(square, -square)
	root := int64(arith.Isqrt(uint64(square)))
	if b < 0 {
		if root*root != square {
			root++
		}
		root = -root
	}
	sum, sumFits := add(a, root)
	quotient, _ := div(sum, d)
	return quotient, sumFits
}
