package bounds

import (
	"math/rand/v2"
	"testing"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/lawtest"
	"github.com/dabiao/dabiao/internal/problem/game"
)

func TestSpansHoldEveryValue(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	for range 1500 {
		l := lawtest.Law(random, 1+random.IntN(4))
		a := Analyse(l)
		whole, _ := law.Compile(l)
		pruned, err := law.Compile(a.Law)
		if err != nil {
			t.Fatalf("%s: %v", l, err)
		}
		for range 10 {
			p := lawtest.Position(random, l.Shape)
			want, span := whole.BigValue(p), a.Span(a.Law.Value)
			if want != nil && (span.finite() && !span.Contains(want) || pruned.BigValue(p).Cmp(want) != 0) {
				t.Fatalf("%s is %v at %v: its span is %v, and pruned it is %v", l, want, p, span, pruned.BigValue(p))
			}
		}
	}
}

func TestCommonRecursionsStayWithin64Bits(t *testing.T) {
	n, x, y := law.Variable("n"), law.Variable("x"), law.Variable("y")
	third, threshold := law.Apply(law.Div, x, law.Int(3)), law.Apply(law.Lt, x, y)
	for _, body := range [][3]*law.Node{
		{threshold, x, law.Plus(law.Apply(law.Mul, law.Int(2), law.Called("g", third, y)), 1)},
		{threshold, law.Int(0), law.Plus(law.Called("g", x, law.Apply(law.Mul, law.Int(9), y)), 1)},
		{threshold, law.Int(0), law.Plus(law.Called("g", x, law.Plus(y, 7)), 1)},
		{law.Apply(law.Eq, y, law.Int(0)), x, law.Called("g", y, law.Apply(law.Mod, x, y))},
		{threshold, x, law.Called("g", law.Apply(law.Sub, x, y), y)},
		{
			law.Apply(law.Eq, law.Apply(law.Mod, x, law.Int(3)), law.Int(0)), third,
			law.Called("g", law.Plus(law.Apply(law.Sub, x, third), -1), law.Plus(y, 1)),
		},
	} {
		a := Analyse(&law.Law{
			Shape: game.Shape{Names: []string{"n"}, Min: []int64{0}, Max: []int64{1e18}},
			Funcs: []*law.Func{{Name: "g", Params: []string{"x", "y"}, Body: law.Apply(law.If, body[:]...)}},
			Value: law.Called("g", n, law.Int(1)),
		})
		a.Law.Walk(func(n *law.Node) {
			if a.Span(n).Bits() > 63 {
				t.Errorf("in %q, %q spans %v", a.Law, n, a.Span(n))
			}
		})
	}
}
