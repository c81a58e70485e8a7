package arith

import (
	"math/bits"
	"slices"
)

// MaxFactors is the most prime factors that a number of 64 bits has.
const MaxFactors = 63

// trialLimit is where trial division gives way to Pollard's rho, which costs more to start.
const trialLimit = 256

// witnesses make the Miller–Rabin test exact on 64 bits. The first four are enough below smallWitnessLimit.
var witnesses = [...]uint64{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}

const smallWitnessLimit = 3215031751

// IsPrime reports whether n is prime.
func IsPrime(n uint64) bool {
	for _, p := range witnesses {
		if n%p == 0 {
			return n == p
		}
	}
	if n < 41*41 {
		return n > 1
	}
	bases := witnesses[:]
	if n < smallWitnessLimit {
		bases = bases[:4]
	}
	for _, base := range bases {
		if !strongProbablePrime(n, base) {
			return false
		}
	}
	return true
}

func strongProbablePrime(n, base uint64) bool {
	twos := bits.TrailingZeros64(n - 1)
	x := uint64(1)
	for e := (n - 1) >> twos; e > 0; e >>= 1 {
		if e&1 == 1 {
			x = mulMod(x, base, n)
		}
		base = mulMod(base, base, n)
	}
	if x == 1 {
		return true
	}
	for range twos {
		if x == n-1 {
			return true
		}
		x = mulMod(x, x, n)
	}
	return false
}

// mulMod needs a and b below n.
func mulMod(a, b, n uint64) uint64 {
	high, low := bits.Mul64(a, b)
	_, rest := bits.Div64(high, low, n)
	return rest
}

// AppendFactors appends the prime factors of n to list, upward and with repeats: none for 0 and 1.
// The hardest numbers, with two factors near 10^9, take some 10^5 multiplications.
func AppendFactors(list []uint64, n uint64) []uint64 {
	if n == 0 {
		return list
	}
	for ; n%2 == 0; n /= 2 {
		list = append(list, 2)
	}
	for p := uint64(3); p < trialLimit && p*p <= n; p += 2 {
		for ; n%p == 0; n /= p {
			list = append(list, p)
		}
	}
	if n == 1 {
		return list
	}
	first := len(list)
	list = append(list, n)
	for i := first; i < len(list); i++ {
		for list[i] >= trialLimit*trialLimit && !IsPrime(list[i]) {
			divisor := properDivisor(list[i])
			list[i] /= divisor
			list = append(list, divisor)
		}
	}
	slices.Sort(list[first:])
	return list
}

// properDivisor is Pollard's rho, with Brent's cycle finding, for an odd composite n.
func properDivisor(n uint64) uint64 {
	const batch = 64 // differences multiplied together for each gcd
	for shift := uint64(1); ; shift++ {
		y, product, divisor := shift+1, uint64(1), uint64(1)
		for length := 1; divisor == 1; length *= 2 {
			x := y
			for i := 1; i <= length && divisor == 1; i++ {
				y = (mulMod(y, y, n) + shift) % n
				next := mulMod(product, max(x, y)-min(x, y), n)
				if next == 0 {
					divisor = Gcd(max(x, y)-min(x, y), n)
				} else if product = next; i%batch == 0 {
					divisor = Gcd(product, n)
				}
			}
		}
		if divisor != n {
			return divisor
		}
	}
}

// PrimesUpTo returns the primes up to n, by a sieve.
func PrimesUpTo(n uint64) (primes []uint64) {
	struck := make([]bool, n+1)
	for p := uint64(2); p <= n; p++ {
		if !struck[p] {
			primes = append(primes, p)
			for multiple := p * p; multiple <= n; multiple += p {
				struck[multiple] = true
			}
		}
	}
	return primes
}
