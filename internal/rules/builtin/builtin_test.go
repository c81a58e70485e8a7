package builtin

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem/game"
)

func evaluate(t *testing.T, expression string) (starlark.Value, *Meter, error) {
	meter := NewMeter(Limits{Steps: 1e8, Memory: 1 << 28})
	meter.Reset(t.Context())
	v, err := starlark.EvalOptions(&syntax.FileOptions{Set: true}, meter.Thread, "test", expression, Names())
	return v, meter, err
}

func TestBuiltins(t *testing.T) {
	const outOfMemory = "the rules need more than the limit of 256 MB of memory; raise the limit with --memory"
	const outOfSteps = "the rules ran past the limit of 100000000 steps; raise the limit with --steps"
	for expression, want := range map[string]string{
		"sum([1, 2]), sum([], 5), sum([[1], [2]], [])":                       "(3, 5, [1, 2])",
		"xor([1, 2, 7]), xor([])":                                            "(4, 0)",
		"pow(2, 70), pow(-1, pow(10, 30)), pow(3, 4, -5)":                    "(1180591620717411303424, 1, -4)",
		"gcd(), gcd(-4), gcd(12, -18, 27)":                                   "(0, 4, 3)",
		"isqrt(pow(10, 40) - 1), popcount(pow(2, 80) - 1)":                   "(99999999999999999999, 80)",
		"[n for n in range(-3, 12) if is_prime(n)]":                          "[2, 3, 5, 7, 11]",
		"is_prime(pow(2, 89) - 1), is_prime(3215031751)":                     "(True, False)",
		"divisors(0), divisors(1), divisors(12)":                             "([], [1], [1, 2, 3, 4, 6, 12])",
		"divisors(999999937 * 999999929)":                                    "[1, 999999929, 999999937, 999999866000004473]",
		"len(divisors(pow(6, 30))), divisors(pow(2, 89) - 1)":                "(961, [1, 618970019642690137449562111])",
		"digits(0), digits(907), digits(6, base = 2)":                        "([0], [9, 0, 7], [1, 1, 0])",
		"replace([1, 2], -1, 5), without((1, 2, 3), 1)":                      "((1, 5), (1, 3))",
		"flip((0, 1, 0), [0, 1, 2, 2])":                                      "(1, 0, 0)",
		"flip([[0, 1], [0, 0]], [(1, 0)])":                                   "((0, 1), (1, 0))",
		"subsets([3, 1, 2], min = 2)":                                        "[(3, 1), (3, 2), (1, 2), (3, 1, 2)]",
		"subsets([1], max = None), subsets([1], min = 2)":                    "([(), (1,)], [])",
		"product([1, 2], (3, 4)), product(), product([1], [])":               "([(1, 3), (1, 4), (2, 3), (2, 4)], [()], [])",
		"rectangle(2, 2), rectangle(-1, -1)":                                 "([(0, 0), (0, 1), (1, 0), (1, 1)], [])",
		"sorted(connected([0, 1, 3], containing = 1))":                       "[(0, 1), (1,)]",
		"[1] + connected([(0, 0)], (0, 0)), connected([1], 2)":               "([1, ((0, 0),)], [])",
		"split(split(1, 2), (3,)), WIN == WIN, WIN == LOSE":                  "(split(1, 2, (3,)), True, False)",
		"comb(5, 2), comb(2, 5), comb(70, 35)":                               "(10, 0, 112186277816662845432)",
		"factorial(0), factorial(21)":                                        "(1, 51090942171709440000)",
		"lcm(), lcm(-4, 6), lcm(0, 3), lcm(3, 0, 0)":                         "(1, 12, 0, 0)",
		"pow(3, -1, 7), pow(-3, -2, -7), pow(5, -1, 1), pow(0, 0, 1)":        "(5, -3, 0, 0)",
		"permutations([]), permutations([1], 2), permutations([7, 8, 9], 1)": "([()], [], [(7,), (8,), (9,)])",
		"permutations([2, 1, 3])":                                            "[(2, 1, 3), (2, 3, 1), (1, 2, 3), (1, 3, 2), (3, 2, 1), (3, 1, 2)]",
		"product([0, 1], repeat = 2), product([], repeat = 0)":               "([(0, 0), (0, 1), (1, 0), (1, 1)], [()])",
		"product([0], [1, 2], repeat = 2)[1]":                                "(0, 1, 0, 2)",
		"count([1, 2, 1], 1), count('abca', 'a'), count([], 0)":              "(2, 2, 0)",
		"mex([]), mex([1, 0, 3, -1]), mex(set([0, pow(2, 70)]))":             "(0, 2, 1)",
		"neighbours(3, [(2, 1, 9), (2, 3, 9)])":                              "((), (2,), (1, 3), (2,))",
		"neighbours(2, [(2, 1)], directed = True)":                           "((), (), (1,))",

		"pow(2, -1, 4)":                  "pow: 2 has no inverse modulo 4",
		"comb(3, -1)":                    "comb: -1 is negative",
		"lcm([4, 6])":                    "lcm: got list, want integers; for those of a list, write lcm(*xs)",
		"mex([True])":                    "mex: got the bool True, want integers",
		"count([True], 1)":               ErrBoolWithInt.Error(),
		"neighbours(1, [(1, 2)])":        "neighbours: (1, 2) is no edge: want (u, v), both from 0 to 1",
		"permutations(range(200))":       outOfMemory,
		"product([0], repeat = 1 << 40)": outOfMemory,
		"factorial(1 << 70)":             outOfSteps,
		"comb(1 << 70, 1 << 40)":         outOfSteps,
		"pow(2, -1)":                     "pow: the exponent -1 is negative, so the result is no integer",
		"isqrt(-1)":                      "isqrt: -1 is negative",
		"digits(5, 1)":                   "digits: the base 1 is below 2",
		"gcd([4, 6])":                    "gcd: got list, want integers; for those of a list, write gcd(*xs)",
		"without([1], 1)":                "without: index 1 is out of range for 1 items",
		"flip((0, 1), [-1])":             "flip: cell -1 is off the board",
		"flip(((0,),), [0])":             "flip: 0 is no cell of a grid: want (row, column)",
		"connected([1], 'a')":            `connected: "a" is no cell of a grid: want (row, column)`,
	} {
		v, _, err := evaluate(t, expression)
		got := fmt.Sprint(v)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", expression, got, want)
		}
	}
}

func TestStatesRoundTrip(t *testing.T) {
	const items = `(7, -pow(2, 63), pow(2, 70), "a石", "", True, None, (), (1, ("b", (2, 3)), 4))`
	want, meter, err := evaluate(t, items)
	var s game.State
	for item := range starlark.Elements(want.(starlark.Tuple)) {
		if err == nil {
			s, err = meter.AppendItem(s, item)
		}
	}
	if got := DecodeItems(s); err != nil || got.String() != want.String() || CountItems(s) != len(got) {
		t.Errorf("got %v, counted as %d, and %v; want %v", got, CountItems(s), err, want)
	}
}

func TestMultiplyAgainstBigIntegers(t *testing.T) {
	edges := []int64{0, 1, 2, 3, 7, 39, 40, 62, 63, 64, 3037000499, 3037000500, 1 << 32, 1 << 62, math.MaxInt64}
	for _, n := range slices.Clone(edges) {
		edges = append(edges, -n, -n-1)
	}
	for _, a := range edges {
		for _, b := range edges {
			want := new(big.Int).Mul(big.NewInt(a), big.NewInt(b))
			if got, ok := Multiply(a, b); ok != want.IsInt64() || ok && got != want.Int64() {
				t.Errorf("Multiply(%d, %d) = %d, %v", a, b, got, ok)
			}
		}
	}
}

func TestDivisorsAndPrimesAgainstTrialDivision(t *testing.T) {
	for _, first := range []int64{1, SieveSize - 40} {
		for n := first; n < first+80; n++ {
			var want []int64
			for d := int64(1); d <= n; d++ {
				if n%d == 0 {
					want = append(want, d)
				}
			}
			if got := AppendDivisors(nil, n); !slices.Equal(got, want) || IsPrime(n) != (len(want) == 2) {
				t.Errorf("%d: got the divisors %v, and prime: %v", n, got, IsPrime(n))
			}
		}
	}
}

func TestConnectedAgainstEverySubset(t *testing.T) {
	const rows, cols, root = 3, 4, 5
	var cells []game.Cell
	for i := range rows * cols {
		cells = append(cells, game.Cell{Row: i / cols, Col: i % cols})
	}
	visits := map[int]int{}
	EachConnected(cells, cells[root], func(subset []int) bool {
		set := 0
		for _, i := range subset {
			set |= 1 << i
		}
		visits[set]++
		return slices.IsSorted(subset)
	})
	for set := range 1 << len(cells) {
		const notFirst, notLast = 0xeee, 0x777 // column
		reached, want := set&(1<<root), 0
		for range cells {
			reached |= set & (reached<<cols | reached>>cols | reached<<1&notFirst | reached>>1&notLast)
		}
		if reached == set && set != 0 {
			want = 1
		}
		if visits[set] != want {
			t.Fatalf("the subset %b was visited %d times", set, visits[set])
		}
	}
}
