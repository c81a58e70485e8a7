package arith

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestIsqrtAroundSquares(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100000 {
		root := max(1, uint64(random.Uint32()>>random.IntN(32)))
		if Isqrt(root*root) != root || Isqrt(root*root-1) != root-1 || Isqrt(root*root+2*root) != root {
			t.Fatalf("wrong near the square of %d", root)
		}
	}
	if got := Isqrt(math.MaxUint64); got != math.MaxUint32 {
		t.Errorf("Isqrt of the largest number = %d", got)
	}
}

func TestFactorsArePrimeAndMultiplyBack(t *testing.T) {
	numbers := []uint64{
		smallWitnessLimit, 3825123056546413051, // composites that fool many bases
		999999937 * 999999937, 999999937 * 999999929, 257 * 257 * 257, 1 << 63, math.MaxUint64, math.MaxUint64 - 58,
	}
	random := rand.New(rand.NewPCG(1, 2))
	for n := range uint64(100000) {
		numbers = append(numbers, n+1)
		if n < 2000 {
			numbers = append(numbers, random.Uint64()>>random.IntN(40)|1)
		}
	}
	for _, n := range numbers {
		factors, product := AppendFactors(nil, n), uint64(1)
		for _, p := range factors {
			product *= p
			if p > trialLimit && !new(big.Int).SetUint64(p).ProbablyPrime(0) {
				t.Fatalf("%d has the factor %d, which is not prime", n, p)
			}
		}
		if product != n || !slices.IsSorted(factors) || IsPrime(n) != (len(factors) == 1) {
			t.Fatalf("%d: factors %v, IsPrime %v", n, factors, IsPrime(n))
		}
	}
}

func TestNimMulIsItsMex(t *testing.T) {
	for a := range uint64(40) {
		for b := range uint64(40) {
			seen := map[uint64]bool{}
			for x := range a {
				for y := range b {
					seen[NimMul(x, b)^NimMul(a, y)^NimMul(x, y)] = true
				}
			}
			var mex uint64
			for seen[mex] {
				mex++
			}
			if got := NimMul(a, b); got != mex {
				t.Fatalf("NimMul(%d, %d) = %d, want %d", a, b, got, mex)
			}
		}
	}
}

func TestNimMulIsAField(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	for range 1000 {
		a, b, c := random.Uint64(), random.Uint64(), random.Uint64()
		if NimMul(a, b^c) != NimMul(b, a)^NimMul(c, a) || NimMul(NimMul(a, b), c) != NimMul(a, NimMul(b, c)) {
			t.Fatalf("the laws of a field fail at %d, %d, %d", a, b, c)
		}
	}
	if got := NimMul(1<<32, 1<<32); got != 3<<31 {
		t.Errorf("the square of 2^32 is %d", got)
	}
}
