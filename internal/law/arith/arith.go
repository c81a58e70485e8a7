// Package arith is exact arithmetic on 64 bits: roots and divisors (arith.go), primes (prime.go) and nimbers (nim.go).
package arith

import "math"

// Magnitude returns |n|, which fits even for the least int64.
func Magnitude(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}

// Gcd returns the greatest common divisor of a and b, which is 0 only if both are.
func Gcd(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// Isqrt returns the largest integer whose square is at most n.
func Isqrt(n uint64) uint64 {
	// Rounding n to 53 bits moves its root by far less than 1, and never down across a whole number.
	root := min(uint64(math.Sqrt(float64(n))), math.MaxUint32)
	if root*root > n {
		root--
	}
	return root
}
