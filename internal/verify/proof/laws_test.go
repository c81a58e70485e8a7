package proof

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/slow"
	"github.com/dabiao/dabiao/internal/verify/proof/bdd"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
	"github.com/dabiao/dabiao/internal/verify/proof/words"
	"github.com/dabiao/dabiao/internal/work"
)

type generator struct{ *rand.Rand }

func among[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) integer(depth int) *law.Node {
	constant := law.Int(among[int64](g, -7, -2, -1, 0, 1, 2, 3, 4, 6, 7, 12, 16, 300, 1001))
	switch kind := g.IntN(12); {
	case depth == 0 || kind == 0:
		return among(g, law.Variable("a"), law.Variable("a"), law.Variable("b"), constant)
	case kind <= 2:
		return law.Apply(among(g, law.Mul, law.Div, law.Mod, law.Mod, law.BitAnd, law.BitXor), g.integer(depth-1), constant)
	case kind == 3:
		return law.Apply(among(g, law.Div, law.Mod), g.integer(depth-1), law.Plus(law.Variable("b"), 1))
	case kind <= 5:
		return law.Apply(among(g, law.Abs, law.Ctz, law.Lowbit, law.BitLen, law.Popcount, law.LowFib, law.Isqrt, law.LeastFactor), g.integer(depth-1))
	case kind == 6:
		return law.Tabled(among(g, law.Lookup, law.Rank), g.integer(depth-1), []int64{-3, 0, 0, 2, 3, 400, 1 << 20})
	case kind == 7:
		return law.Apply(law.If, g.truth(depth-1), g.integer(depth-1), g.integer(depth-1))
	case kind == 9:
		digits := among(g, law.Apply(law.FibDigits, g.integer(depth-1)), law.Apply(law.Digits, g.integer(depth-1), law.Int(2+g.Int64N(2))))
		return law.Apply(among(g, law.Len, law.SumOf), digits)
	case kind == 8:
		size := law.Apply(law.Abs, g.integer(depth-1))
		return law.Apply(law.Surd, among(g, size, constant), size, law.Int(5), law.Int(among[int64](g, 1, 2, 2, 4)))
	}
	op := among(g, law.Add, law.Add, law.Sub, law.Sub, law.Min, law.Max, law.BitAnd, law.BitOr, law.BitXor, law.Mul, law.Div, law.Mod)
	return law.Apply(op, g.integer(depth-1), g.integer(depth-1))
}

func (g generator) truth(depth int) *law.Node {
	switch kind := g.IntN(8); {
	case depth > 0 && kind == 0:
		return law.Apply(among(g, law.And, law.Or, law.Differ), g.truth(depth-1), g.truth(depth-1))
	case depth > 0 && kind == 1:
		return law.Apply(law.If, g.truth(depth-1), g.truth(depth-1), law.Apply(law.Not, g.truth(depth-1)))
	case kind == 2:
		return law.Tabled(law.In, g.integer(depth), []int64{-1, 1, 2, 5, 256})
	}
	return law.Apply(among(g, law.Eq, law.Ne, law.Lt, law.Le), g.integer(depth), g.integer(depth/2))
}

// point draws a number of any size within an interval, often one near an end or a power of 2.
func (g generator) point(within interval) int64 {
	lo, hi := within.lo.Int64(), within.hi.Int64()
	n := among(g, g.Int64N(1<<g.IntN(62)), 1<<g.IntN(62), 0, lo, hi)*among[int64](g, 1, 1, 1, -1) + g.Int64N(5) - 2
	if n < lo || n > hi {
		return lo + g.Int64N(hi-lo+1)
	}
	return n
}

func TestDiagramsAgreeWithTheEvaluator(t *testing.T) {
	laws := 40
	if slow.Enabled {
		laws = 300
	}
	var points, exact int
	for seed := range laws {
		g := generator{rand.New(rand.NewPCG(uint64(seed), 1))}
		l := &law.Law{Shape: game.Shape{Names: []string{"a", "b"}}, Lose: g.truth(1 + g.IntN(3))}
		evaluator, err := law.Compile(l)
		if err != nil {
			t.Fatal(err)
		}
		form := layout{fibonacci: g.IntN(4) == 0}
		for range 2 {
			form.box = append(form.box, interval{big.NewInt(among[int64](g, 0, 0, 1, -5, -3000)), big.NewInt(among[int64](g, 9, 200, 5000, 1e9, 1e18))})
		}
		if kind := g.IntN(4); kind == 0 {
			form.split, form.constant, form.coefs = []bool{true, true}, big.NewInt(among[int64](g, 6, 7, 1001)), []*big.Int{new(big.Int), new(big.Int)}
		} else if kind == 1 {
			form.split, form.constant, form.coefs = []bool{true, false}, big.NewInt(1), []*big.Int{new(big.Int), big.NewInt(1)}
		}
		_ = logic.Try(func() { // many are beyond it
			p := logic.NewPool(work.New(t.Context(), 8*work.Millisecond))
			s, numbers := words.New(p, form.fibonacci), form.numbers(p)
			stated := translate(p, l, valuesOf(numbers))
			s.Breaks = stated.breaks()
			set := s.Where(stated.lose)
			for range 12 {
				at := []int64{g.point(form.box[0]), g.point(form.box[1])}
				point, outcome := pointOf(p, s, numbers, at), evaluator.Outcome(game.At(at...))
				sure, may := s.And(point, set.Sure) != bdd.False, s.Minus(point, set.May) == bdd.False
				if point == bdd.False || outcome == game.Win && sure || outcome == game.Lose && !may {
					t.Fatalf("seed %d: %v is %v at %v, but sure is %v and may is %v", seed, l, outcome, at, sure, may)
				}
				points++
				if sure == may {
					exact++
				}
			}
		})
	}
	if t.Logf("%d of %d points were settled", exact, points); exact < max(points/2, 5*laws) {
		t.Error("too few were settled to test anything")
	}
}
