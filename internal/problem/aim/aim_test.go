package aim

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

func numbers(low, high int64, names ...string) game.Shape {
	each := func(x int64) []int64 { return slices.Repeat([]int64{x}, len(names)) }
	return game.Shape{Names: names, Min: each(low), Max: each(high)}
}

var (
	one   = numbers(1, 1e18, "n")
	two   = numbers(0, 1e9, "a", "b")
	piles = game.Shape{Kind: game.Piles, Min: []int64{1}, Max: []int64{1e9}, Count: 1e5}
	row   = game.Shape{Kind: game.Row, Min: []int64{1}, Max: []int64{300}}
	grid  = game.Shape{Kind: game.Grid, Min: []int64{1}, Max: []int64{40}}

	op, num, v = law.Apply, law.Int, law.Variable
	n, x, p    = v("n"), v("x"), v(law.PilesVar)
)

func xorOver(list, each *law.Node) *law.Node {
	return op(law.XorOf, law.Bind(law.Map, "x", list, each))
}

// overCoins is the XOR of a value of x over the T coins x.
func overCoins(value *law.Node) *law.Node {
	board := v(law.BoardVar)
	return xorOver(op(law.Range, num(0), op(law.Len, board)), op(law.Mul, op(law.Item, board, x), value))
}

// Under each of these laws, a uniform sample of large positions holds next to no losing one.
func rareLosses() map[string]*law.Law {
	gap := op(law.Abs, op(law.Sub, v("a"), v("b")))
	wythoff := op(law.Eq, op(law.Min, v("a"), v("b")), op(law.Surd, gap, gap, num(5), num(2)))
	stair := op(law.Sub, op(law.Item, p, x), op(law.Item, p, op(law.Sub, x, num(1))))
	onOddSteps := op(law.Mul, op(law.Mod, x, num(2)), stair)
	diagonal := op(law.Add, op(law.Div, x, v(law.ColsVar)), op(law.Mod, x, v(law.ColsVar)))
	return map[string]*law.Law{
		"Wythoff":     {Shape: two, Lose: wythoff},
		"long period": {Shape: one, Lose: law.Tabled(law.In, op(law.Mod, n, num(999983)), []int64{77, 123456})},
		"Fibonacci":   {Shape: one, Lose: op(law.Eq, op(law.LowFib, n), n)},
		"in a call": {Shape: one, Value: law.Called("f", op(law.Div, n, num(3))), Funcs: []*law.Func{
			{Name: "f", Params: []string{"n"}, Body: op(law.Abs, op(law.Sub, op(law.Mod, n, num(1e6)), num(4321)))}}},
		"Nim":        {Shape: piles, Value: op(law.XorOf, p)},
		"remainders": {Shape: piles, Value: xorOver(p, op(law.Mod, x, num(100001)))},
		"staircase":  {Shape: piles, Value: xorOver(op(law.Range, num(0), op(law.Len, p)), onOddSteps)},
		"all even":   {Shape: piles, Value: op(law.SumOf, law.Bind(law.Map, "x", p, op(law.Mod, x, num(2))))},
		"turtles":    {Shape: row, Value: overCoins(op(law.Add, x, num(1)))},
		"diagonals":  {Shape: grid, Value: overCoins(op(law.Pow2, diagonal))},
	}
}

func isLarge(p game.Position) bool {
	if p.Cols > 0 {
		return len(p.Items) > 60 && slices.Contains(p.Items, 1)
	}
	return slices.Max(p.Items) > 1e7
}

func TestSteersToLargeLosingPositions(t *testing.T) {
	for name, l := range rareLosses() {
		evaluator, err := law.Compile(l)
		if err != nil {
			t.Fatal(name, err)
		}
		aimer, large := New(&game.Spec{Shape: l.Shape}, l, 1), map[game.Value]int{}
		for range 1000 {
			if p := aimer.Next(Bound{Count: 300}); isLarge(p) {
				large[evaluator.Outcome(p)]++
			}
		}
		if large[game.Lose] < 40 || large[game.Win] < 40 {
			t.Errorf("%s: large positions among 1000: %v", name, large)
		}
	}
}

func TestStaysWithinLimitsAndBound(t *testing.T) {
	laws := rareLosses()
	laws["any sign"] = &law.Law{
		Shape: numbers(math.MinInt64, math.MaxInt64, "a", "b"),
		Value: op(law.Add, v("a"), v("b")),
	}
	laws["negative"] = &law.Law{Shape: numbers(-90, -1, "n"), Value: op(law.Mod, n, num(math.MaxInt64))}
	laws["one position"] = &law.Law{Shape: numbers(0, 0, "n"), Value: num(1)}
	for name, l := range laws {
		for _, guide := range []*law.Law{l, nil} {
			aimer := New(&game.Spec{Shape: l.Shape, Constants: []int64{0, 3, 1000, math.MaxInt64}}, guide, 2)
			for i := range 1200 {
				bound := []Bound{{Count: 50}, {1, 1}, {7, 3}, {1000, 30}}[i%4]
				p := aimer.Next(bound)
				inBound := bound.Item == 0 ||
					max(slices.Max(p.Items), -slices.Min(p.Items), int64(p.Cols)) <= bound.Item
				if l.Shape.Kind != game.Numbers && len(p.Items) > bound.Count || !inBound || !l.Shape.Contains(p) ||
					l.Shape.Kind == game.Piles && !slices.IsSorted(p.Items) {
					t.Fatalf("%s under %v: %v", name, bound, p)
				}
			}
		}
	}
}

func TestMeetsTheTellingNumbers(t *testing.T) {
	aimer := New(&game.Spec{Shape: one, Constants: []int64{100, 999983}}, nil, 3)
	met := map[int64]bool{}
	for range 500_000 {
		met[aimer.Next(Bound{}).Items[0]] = true
	}
	for _, want := range []int64{1, 1e18, 1<<40 - 1, 4 * 999983, 999983 * 999983, 3010100, 3486784401, 2971215073} {
		if !met[want] {
			t.Errorf("never met %d", want)
		}
	}
}

func TestSameSeedSamePositions(t *testing.T) {
	for name, l := range rareLosses() {
		first, second := New(&game.Spec{Shape: l.Shape}, l, 4), New(&game.Spec{Shape: l.Shape}, l, 4)
		for range 100 {
			if p, q := first.Next(Bound{Count: 50}), second.Next(Bound{Count: 50}); !reflect.DeepEqual(p, q) {
				t.Fatalf("%s: %v, then %v", name, p, q)
			}
		}
	}
}

func BenchmarkNext(b *testing.B) {
	for name, l := range rareLosses() {
		b.Run(name, func(b *testing.B) {
			aimer := New(&game.Spec{Shape: l.Shape}, l, 5)
			for b.Loop() {
				aimer.Next(Bound{Count: 1000})
			}
		})
	}
}
