package builtin

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/dabiao/dabiao/internal/law/arith"
)

// Multiply returns a * b, and false if that does not fit 64 bits.
func Multiply(a, b int64) (int64, bool) {
	// The high word of the signed product is that of the unsigned one, less each factor whose partner is negative.
	high, low := bits.Mul64(uint64(a), uint64(b))
	return int64(low), int64(high)-(a>>63&b)-(b>>63&a) == int64(low)>>63
}

// SieveSize is how far primes are looked up rather than tested. Rules that take primes ask about every number
// up to the pile, and tables of such games end well before it.
const SieveSize = 1 << 20

// OddComposites has, at n/2, whether the odd number n is composite.
var OddComposites = sync.OnceValue(func() []bool {
	composite := make([]bool, SieveSize/2)
	for p := 3; p*p < SieveSize; p += 2 {
		for n := p * p; !composite[p/2] && n < SieveSize; n += 2 * p {
			composite[n/2] = true
		}
	}
	return composite
})

// IsPrime reports whether n is prime.
func IsPrime(n int64) bool {
	switch {
	case n < 3 || n%2 == 0:
		return n == 2
	case n < SieveSize:
		return !OddComposites()[n/2]
	}
	return arith.IsPrime(uint64(n))
}

// AppendDivisors appends the divisors of n, upward. There are none for n below 1.
func AppendDivisors(out []int64, n int64) []int64 {
	if n < 1 {
		return out
	}
	var room [arith.MaxFactors]uint64
	primes := arith.AppendFactors(room[:0], uint64(n))
	first := len(out)
	out = append(out, 1)
	from := first // the divisors from here on are those that the next prime multiplies
	for i, p := range primes {
		if i > 0 && p != primes[i-1] {
			from = first
		}
		for end := len(out); from < end; from++ {
			out = append(out, out[from]*int64(p))
		}
	}
	slices.Sort(out[first:])
	return out
}
