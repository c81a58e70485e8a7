package law_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/lawtest"
)

func TestNarrowOperatorsAgreeWithExactOnes(t *testing.T) {
	edges := []int64{math.MinInt64, math.MinInt64 + 1, math.MaxInt64, 1 << 62, -1 << 32, 3037000499, 3037000500, 1e18}
	for n := range int64(80) {
		edges = append(edges, n-10)
	}
	for op := range law.Fold {
		for _, a := range edges {
			if apply := law.Unary(op); apply != nil {
				if got, ok := apply(a); ok && law.Exact(op, big.NewInt(a)).Cmp(big.NewInt(got)) != 0 {
					t.Errorf("%s(%d) = %d", op, a, got)
				}
			}
			for _, b := range edges {
				if apply := law.Binary(op); apply != nil {
					got, ok := apply(a, b)
					if ok && law.Exact(op, big.NewInt(a), big.NewInt(b)).Cmp(big.NewInt(got)) != 0 {
						t.Errorf("%s(%d, %d) = %d", op, a, b, got)
					}
				}
			}
		}
	}
}

func TestSimplifyKeepsValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		l := lawtest.Law(random, 1+random.IntN(4))
		before, err := law.Compile(l)
		if err != nil {
			t.Fatal(err)
		}
		after, err := law.Compile(l.Simplified())
		if err != nil {
			t.Fatalf("%s: %v", l, err)
		}
		for range 5 {
			p := lawtest.Position(random, l.Shape)
			if want, got := before.BigValue(p), after.BigValue(p); want != nil && (got == nil || got.Cmp(want) != 0) {
				t.Fatalf("%s is %v at %v, but %s is %v", l, want, p, l.Simplified(), got)
			}
		}
	}
}

// The least term is read off nφ, which comes nearest to the borders between terms beside large Fibonacci numbers.
func TestTheLeastZeckendorfTermAgreesWithTheExactOne(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for a, b := int64(1), int64(2); a > 0; a, b = b, a+b {
		for c, d := int64(0), int64(1); c <= a/2; c, d = d, c+d {
			for _, n := range []int64{a - c, a + c, a - c - 1, random.Int64N(a)} {
				if got, _ := law.Unary(law.LowFib)(n); got != law.Exact(law.LowFib, big.NewInt(n)).Int64() {
					t.Fatalf("got %d for %d", got, n)
				}
			}
		}
	}
}

func TestShortcutsAgreeWithBigIntegers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	huge := law.Apply(law.Pow2, law.Int(70))
	for range 3000 {
		l := lawtest.Law(random, 1+random.IntN(4))
		overflowing := *l
		overflowing.Value = law.Apply(law.Sub, law.Apply(law.Add, huge, l.Value), huge)
		narrow, _ := law.Compile(l)
		exact, err := law.Compile(&overflowing)
		if err != nil {
			t.Fatal(err)
		}
		for range 5 {
			p := lawtest.Position(random, l.Shape)
			if want, got := exact.BigValue(p), narrow.BigValue(p); want != nil && (got == nil || got.Cmp(want) != 0) {
				t.Fatalf("%s is %v at %v, not %v", l, want, p, got)
			}
		}
	}
}
