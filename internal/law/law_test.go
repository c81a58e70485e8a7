package law

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
)

var (
	n, x, p   = Variable("n"), Variable("x"), Variable(PilesVar)
	oneNumber = game.Shape{Names: []string{"n"}, Min: []int64{0}, Max: []int64{1e18}}
	somePiles = game.Shape{Kind: game.Piles, Min: []int64{0}, Max: []int64{1e18}, Count: 100, Ordered: true}
	odd       = Apply(Eq, Apply(Mod, x, Int(2)), Int(1))
)

func compiled(t testing.TB, l *Law) *Evaluator {
	t.Helper()
	e, err := Compile(l)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// decimal reads a list of digits as a number.
func decimal(list *Node) *Node {
	return Folded("s", Int(0), "x", list, Apply(Add, Apply(Mul, Int(10), Variable("s")), x))
}

func TestValuesAndWords(t *testing.T) {
	huge := Apply(Pow2, Int(100))
	for _, c := range []struct {
		node        *Node
		words, want string
	}{
		{Apply(Div, Int(-7), Int(2)), "-7 // 2", "-4"},
		{Apply(Mod, Int(7), Int(-2)), "7 % -2", "-1"},
		{Apply(Mod, Int(7), Int(0)), "7 % 0", "7"},
		{Apply(Sub, Int(1), Apply(Sub, Int(2), Int(4))), "1 - (2 - 4)", "3"},
		{Apply(BitXor, Apply(Add, Int(1), Int(2)), Int(6)), "(1 + 2) ^ 6", "5"},
		{Apply(Abs, Int(math.MinInt64)), "abs(-9223372036854775808)", "9223372036854775808"},
		{Apply(Mod, huge, Int(7)), "2**100 % 7", "2"},
		{Apply(Omega, Int(360)), "count_prime_factors(360)", "6"},
		{Apply(Primes, Int(360)), "count_distinct_primes(360)", "3"},
		{Apply(LeastFactor, Int(-391)), "least_prime_factor(-391)", "17"},
		{Apply(PrimeCount, Int(-97)), "count_primes_up_to(-97)", "25"},
		{Apply(PrimeCount, Int(10_000_000)), "count_primes_up_to(10000000)", "664579"},
		{Apply(LowFib, Int(100)), "least_zeckendorf_term(100)", "3"},
		{Apply(NimMul, Int(8), Int(8)), "nim_product(8, 8)", "13"},
		{Apply(Surd, Int(0), Int(-1), Int(2), Int(1)), "floor(-1 * sqrt(2))", "-2"},
		{Apply(Surd, Int(0), Int(1e18), Int(5), Int(2)),
			"floor((1000000000000000000 * sqrt(5)) / 2)", "1118033988749894848"},
		{Tabled(Lookup, huge, []int64{4, 5}), "(4, 5)[2**100]", "5"},
		{Tabled(Rank, Int(5), []int64{4, 5, 6}), "count(t <= 5 for t in (4, 5, 6))", "2"},
		{Bind(Let, "x", Int(3), Apply(Mul, x, x)), "x * x, where x = 3", "9"},
		{Apply(XorOf, Bind(Map, "x", Bind(Filter, "x", p, odd), Plus(x, 1))),
			"xor(x + 1 for x in p if x % 2 == 1)", "4"},
		{Apply(Len, Bind(Filter, "x", p, odd)), "count(x % 2 == 1 for x in p)", "3"},
		{Bind(First, "x", p, Negate(odd)), "first_index(x % 2 != 1 for x in p)", "3"},
		{Apply(Item, p, Plus(Apply(Len, p), -1)), "p[-1]", "2"},
		{Apply(MinOf, p), "min(p)", "1"},
		{Apply(SumOf, Apply(Range, Int(0), Int(5))), "sum(range(5))", "10"},
		{decimal(Apply(Sort, p)), "fold(s = 0, then 10 * s + x for x in sorted(p))", "1123"},
		{decimal(Apply(Reverse, p)), "", "2113"},
		{decimal(Apply(Distinct, p)), "", "123"},
		{decimal(Apply(Tallies, p)), "", "211"},
		{decimal(Apply(RunLengths, p, Int(1))), "", "2"},
		{decimal(Apply(Digits, Int(-11), Int(3))), "", "102"},
		{decimal(Apply(Exponents, Int(-360))), "", "321"},
		{decimal(Apply(FibDigits, Int(12))), "", "10101"},
	} {
		if got := c.node.String(); c.words != "" && got != c.words {
			t.Errorf("words %q, want %q", got, c.words)
		}
		got := compiled(t, &Law{Shape: somePiles, Value: c.node}).BigValue(game.At(3, 1, 1, 2))
		if got.String() != c.want {
			t.Errorf("%s = %v, want %s", c.node, got, c.want)
		}
	}
}

// recursive returns the law g(n), where g(x) is 0 at 0 and step elsewhere.
func recursive(step *Node) *Law {
	g := &Func{Name: "g", Params: []string{"x"}, Body: Apply(If, Apply(Eq, x, Int(0)), Int(0), step)}
	return &Law{Shape: oneNumber, Funcs: []*Func{g}, Value: Called("g", n)}
}

func TestRecursionAndItsLimits(t *testing.T) {
	lower := Called("g", Plus(x, -1))
	for _, c := range []struct {
		step *Node
		at   int64
		want game.Value
	}{
		{lower, 1e6, game.Lose},
		{lower, 1e18, game.Unknown},
		{Plus(lower, 1), MaxDepth - 1, game.Win},
		{Plus(lower, 1), MaxDepth, game.Unknown},
		{Apply(Add, lower, lower), 100, game.Unknown},
		{Called("g", Apply(Mul, x, x)), 2, game.Unknown},
		{Apply(Len, Apply(Range, Int(0), x)), 1e18, game.Unknown},
	} {
		e := compiled(t, recursive(c.step))
		if got := e.Outcome(game.At(c.at)); got != c.want {
			t.Errorf("%s at %d: %v, want %v", c.step, c.at, got, c.want)
		}
		if got := e.Outcome(game.At(0)); got != game.Lose {
			t.Errorf("%s: the next evaluation gives %v", c.step, got)
		}
	}
}

func TestEvaluationDoesNotAllocate(t *testing.T) {
	l := recursive(Plus(Called("g", Apply(Div, x, Int(2))), 1))
	l.Shape = somePiles
	l.Value = Apply(XorOf, Bind(Map, "x", Apply(Tallies, p), Apply(Omega, Called("g", x))))
	e, position := compiled(t, l), game.At(9, 9, 4, 1000)
	e.Outcome(position)
	if allocations := testing.AllocsPerRun(100, func() { e.Outcome(position) }); allocations != 0 {
		t.Errorf("%v allocations for each position", allocations)
	}
}

func TestCheckNamesTheFault(t *testing.T) {
	for want, value := range map[string]*Node{
		"no variable x":                       x,
		"no function f":                       Called("f", n),
		"add takes 2 arguments":               Apply(Add, n),
		"n == n is a truth value, where an i": Apply(Eq, n, n),
		"not sorted":                          Tabled(Rank, n, []int64{2, 1}),
		"missing":                             Apply(Abs, nil),
	} {
		if _, err := Compile(&Law{Shape: oneNumber, Value: value}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestJSONRoundTrip(t *testing.T) {
	l := recursive(Tabled(Lookup, Plus(x, math.MaxInt64), []int64{math.MinInt64, 1}))
	data, err := json.Marshal(l)
	var back Law
	if err != nil || json.Unmarshal(data, &back) != nil || !reflect.DeepEqual(l, &back) {
		t.Errorf("%s came back as %+v (%v)", data, back, err)
	}
}

func TestSubstituteAvoidsCapture(t *testing.T) {
	sum := Apply(SumOf, Bind(Map, "x", p, Apply(Mul, x, n)))
	if got, want := Substitute(sum, map[string]*Node{"n": x, "x": n}).String(), "sum(x2 * x for x2 in p)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSimplify(t *testing.T) {
	for want, node := range map[string]*Node{
		"n - 2":           Plus(Apply(Add, Int(3), Apply(Mul, n, Int(1))), -5),
		"n == x":          Apply(Eq, Int(0), Apply(BitXor, n, x)),
		"n >= 4":          Apply(Not, Apply(Lt, Plus(n, 1), Int(5))),
		"x % 2 == 0":      Apply(Eq, Apply(If, odd, Int(1), Int(0)), Int(0)),
		"n - 3 * x":       Apply(Add, n, Apply(Mul, x, Int(-3))),
		"n == 7":          Apply(Or, Bool(false), Tabled(In, Bind(Let, "x", n, x), []int64{7})),
		"2**64 + 5":       Apply(Add, Apply(Pow2, Int(64)), Apply(Isqrt, Int(26))),
		"n not in (1, 2)": Apply(Differ, Bool(true), Tabled(In, n, []int64{1, 2})),
	} {
		if got := Simplify(node).String(); got != want {
			t.Errorf("%s became %s, want %s", node, got, want)
		}
	}
}

func BenchmarkOutcome(b *testing.B) {
	e := compiled(b, &Law{Shape: oneNumber, Lose: Tabled(In, Apply(Mod, n, Int(7)), []int64{0, 2})})
	position := game.At(0)
	for b.Loop() {
		position.Items[0]++
		e.Outcome(position)
	}
}
