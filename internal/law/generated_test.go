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
