package aim

import (
	"math"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/law/arith"
)

func (a *Aimer) addConstants(constants []int64) {
	constants = slices.DeleteFunc(slices.Clone(constants), func(c int64) bool { return c < 2 })
	slices.Sort(constants)
	if len(constants) > 0 {
		a.constants = append(a.constants, slices.Compact(constants))
	}
}

// constant returns one of the game's or the law's constants, which is at least 2.
func (a *Aimer) constant() int64 {
	if len(a.constants) == 0 {
		return a.uniform(2, 12)
	}
	return pick(a, pick(a, a.constants))
}

// number returns a telling number from low to high.
func (a *Aimer) number(low, high int64) int64 {
	if low < 0 && (high <= 0 || a.oneIn(2)) {
		return -a.number(max(-high, 0), -max(low, -math.MaxInt64))
	}
	low = max(low, 0)
	var n int64
	switch roll := a.random.IntN(20); {
	case roll < 2:
		n = low + a.logUniform(0, 16)
	case roll < 3:
		n = high
	case roll < 4:
		n = high - a.logUniform(0, 16)
	case roll < 7:
		n = a.uniform(low, high)
	case roll < 11:
		n = a.logUniform(low, high)
	default:
		n = a.special(high) + a.jitter()
	}
	if n < low || n > high {
		return a.logUniform(low, high)
	}
	return n
}

func (a *Aimer) jitter() int64 {
	switch a.random.IntN(8) {
	case 0, 1, 2:
		return a.uniform(-1, 1)
	case 3:
		return a.uniform(-5, 5)
	case 4:
		return a.uniform(-1, 1) * a.constant()
	}
	return 0
}

// special returns a number with some structure, of any scale up to about top.
func (a *Aimer) special(top int64) int64 {
	top = max(top, 1)
	if len(a.constants) > 0 && a.oneIn(2) {
		return a.fromConstants(top)
	}
	if !a.oneIn(4) {
		top = a.logUniform(1, top)
	}
	switch a.random.IntN(8) {
	case 0:
		return grow(1, 2, top)
	case 1:
		return grow(pick(a, []int64{1, 1, 2, 3, 5, 7}), pick(a, []int64{2, 2, 3, 10, a.uniform(2, 18)}), top)
	case 2:
		return fibonacciUpTo(top)
	case 3:
		return fibonacciUpTo(top) + fibonacciUpTo(a.logUniform(1, top))
	case 4:
		return primeUpTo(top)
	case 5:
		return a.fewFactors(top)
	case 6:
		return a.smooth(top)
	}
	return a.plainDigits(pick(a, []int64{2, 2, 3, 4, 10}), top)
}

// fromConstants returns a constant, or a multiple, power or product of constants.
func (a *Aimer) fromConstants(top int64) int64 {
	c := a.constant()
	if a.oneIn(4) && c > 2 && c < math.MaxInt64 {
		c += a.uniform(-1, 1) // a period is often one more than the largest move
	}
	if c > top {
		return a.logUniform(1, top)
	}
	switch a.random.IntN(7) {
	case 0:
		return c
	case 1:
		return c * a.uniform(1, min(12, top/c))
	case 2:
		return c * a.logUniform(1, top/c)
	case 3:
		return c * min(a.constant(), top/c)
	case 4:
		return grow(c, c, a.logUniform(c, top))
	case 5:
		return grow(pick(a, []int64{a.constant(), a.uniform(1, 12)}), c, a.logUniform(c, top))
	}
	return a.plainDigits(c, a.logUniform(c, top))
}

// grow multiplies n by factor for as long as it stays within top.
func grow(n, factor, top int64) int64 {
	for n <= top/factor {
		n *= factor
	}
	return n
}

func fibonacciUpTo(top int64) int64 {
	low, high := int64(1), int64(1)
	for low <= top-high {
		low, high = high, low+high
	}
	return high
}

func primeUpTo(top int64) int64 {
	for top > 2 && !arith.IsPrime(uint64(top)) {
		top--
	}
	return max(top, 2)
}

// fewFactors returns a power of a prime or of any number, or a product of two primes.
func (a *Aimer) fewFactors(top int64) int64 {
	root := max(2, a.logUniform(1, int64(arith.Isqrt(uint64(top)))))
	switch prime := primeUpTo(root); a.random.IntN(4) {
	case 0:
		return grow(prime, prime, top)
	case 1:
		return grow(root, root, top)
	case 2:
		return grow(prime, 2, top)
	default:
		return prime * primeUpTo(top/prime)
	}
}

// smooth returns a product of a few small primes, or of as many different ones as there can be.
func (a *Aimer) smooth(top int64) int64 {
	primes, distinct := smallPrimes[:a.uniform(2, 6)], a.oneIn(3)
	for n, i := int64(1), 0; ; i++ {
		prime := pick(a, primes)
		if distinct {
			prime = smallPrimes[min(i, len(smallPrimes)-1)]
		}
		if n > top/prime {
			return n
		}
		n *= prime
	}
}

// plainDigits returns a number whose digits in base, after the first, are nearly all the same.
// Repeating n = base * n + c, as a game that divides does backward, leads to such numbers.
func (a *Aimer) plainDigits(base, top int64) int64 {
	digit := func() int64 { return pick(a, []int64{0, 0, 1, base - 1, a.uniform(0, base-1)}) }
	n, usual := pick(a, []int64{a.uniform(1, 3), a.logUniform(1, base-1)}), digit()
	for n < top/base {
		n *= base
		if a.oneIn(8) {
			n += digit()
		} else {
			n += usual
		}
	}
	return n
}

func (a *Aimer) uniform(low, high int64) int64 {
	width := uint64(high - low)
	if high <= low || width == math.MaxUint64 {
		return low
	}
	return low + int64(a.random.Uint64N(width+1))
}

// logUniform makes every bit length from that of low, which is not negative, to that of high equally likely.
func (a *Aimer) logUniform(low, high int64) int64 {
	length := a.uniform(int64(bits.Len64(uint64(low))), int64(bits.Len64(uint64(high))))
	end := uint64(1) << length
	return a.uniform(max(low, int64(end/2)), min(high, int64(end-1)))
}
