package counts

import (
	"context"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

// A sample is a function, as a template that may call itself, and how much of it the finders get.
type sample struct {
	name, text string
	from, to   int64 // the range of each number
	modulus    int64
}

var lines = []sample{
	{"polynomial", "comb(n + 3, 4)", 1, 8, 0},
	{"polynomial after exceptions", "7 if n < 3 else n * n * n - 5", 1, 12, 0},
	{"polynomial in fractions", "(n * n - 1) / 9", 1, 6, 998244353},
	{"quasi-polynomial", "(n // 4 + 1) * ((n // 2 + 1) // 2 + 1)", 1, 40, 0},
	{"rational function", "(n * n + 3) / (2 * n + 5)", 1, 20, 998244353},
	{"constant recurrence", "(1 if n < 2 else 5 if n == 2 else 11) if n < 4 else f(n - 1) + 5 * f(n - 2) + f(n - 3) - f(n - 4)", 1, 10, 0},
	{"recurrence in a composite ring", "n + 2 if n < 3 else 3 * f(n - 1) + 4 * f(n - 2) + 6 * f(n - 3)", 0, 40, 10000},
	{"Motzkin", "1 if n < 2 else ((2 * n + 1) * f(n - 1) + 3 * (n - 1) * f(n - 2)) / (n + 2)", 0, 13, 0},
	{"involutions", "1 if n < 2 else f(n - 1) + (n - 1) * f(n - 2)", 1, 8, 0},
	{"Catalan", "comb(2 * n, n) / (n + 1)", 1, 8, 0},
	{"Catalan's remainders", "comb(2 * n, n) / (n + 1)", 1, 60, 1e9 + 7},
	{"Cayley", "1 if n == 1 else pow(n, n - 2)", 1, 7, 0},
	{"tournaments", "pow(2, n * (n - 1) // 2)", 1, 7, 0},
	{"short sum", "pow(4, n) - comb(2 * n, n) + n", 1, 8, 0},
	{"Bell", "1 if n == 0 else sum([comb(n - 1, i) * f(i) for i in range(0, n)])", 1, 9, 0},
	{"recurrence with divisors", "1 if n == 1 else 2 * f(n - 1) + divisor_count(n) - divisor_count(n - 1)", 1, 10, 0},
	{"binary digits", "n + 1 if n < 2 else f(n // 2) + f((n - 1) // 2) + f((n - 2) // 2)", 1, 60, 0},
	{"decimal digits", "0 if n == 0 else n + f(n // 10)", 1, 200, 0},
	{"sum of bit counts", "0 if n == 0 else f(n - 1) + popcount(n)", 0, 64, 0},
	{"sum of roots", "0 if n == 0 else f(n - 1) + isqrt(n)", 1, 80, 0},
	{"sum of remainders", "sum([n % i for i in range(1, n + 1)])", 1, 40, 0},
	{"sum of totients", "0 if n == 1 else 1 + 2 * sum([totient(i) for i in range(1, n)])", 1, 20, 0},
	{"multiplicative", "sum([gcd(i, n) for i in range(1, n + 1)])", 1, 100, 0},
	{"necklaces", "sum([pow(3, gcd(i, n)) for i in range(0, n)]) / n", 1, 10, 0},
	{"three powers", "pow(10, n) - 2 * pow(9, n) + pow(8, n)", 1, 6, 0},
	{"sum of gcds", "sum([sum([gcd(i, j) for j in range(1, n + 1)]) for i in range(1, n + 1)])", 1, 20, 0},
	{"multiplicative and a constant", "(divisor_count(n * n) + 1) / 2", 1, 60, 0},
	{"polynomial after many exceptions", "pow(n, 3) % 97 if n < 11 else 49 * n - 247", 1, 25, 0},
	{"product", "factorial(n - 1) * pow(n, max(n - 2, 0))", 1, 6, 0},
	{"product in a composite ring", "comb(2 * n, n) - comb(2 * n, n + 1)", 1, 30, 10000},
	{"slow rise", "(isqrt(24 * n + 1) - 1) // 6", 1, 300, 0},
	{"plane partitions", "1 if n < 1 else sum([f(n - i) * sum([d * d if i % d == 0 else 0 for d in range(1, i + 1)]) for i in range(1, n + 1)]) / n", 1, 12, 0},
	{"rooted trees", "n if n < 2 else sum([f(n - i) * sum([d * f(d) if i % d == 0 else 0 for d in range(1, i + 1)]) for i in range(1, n)]) / (n - 1)", 1, 12, 0},
	{"by parity", "factorial(n // 2) if n % 2 == 0 else pow(3, n // 2) + 1", 1, 18, 0},
}

var grids = []sample{
	{"polynomial", "n * k - n - k", 1, 5, 0},
	{"Pascal", "comb(n, k)", 0, 7, 0},
	{"ballots", "0 if n < k else comb(n + k, k) * (n - k + 1) / (n + 1)", 1, 7, 0},
	{"Narayana", "comb(n, k) * comb(n, k - 1) / n", 1, 8, 0},
	{"spanning trees", "pow(n, k - 1) * pow(k, n - 1)", 1, 5, 0},
	{"powers", "pow(n, k) - n * pow(n - 1, k - 1)", 1, 6, 0},
	{"fixed points", "comb(n, k) * derangements(n - k)", 0, 8, 0},
	{"factor and cases", "factorial(min(n, k)) * ((n - 1) * (n - min(n, k)) + 1)", 1, 8, 0},
	{"Euler", "0 if n < k or k < 1 else 1 if k == 1 else k * f(n - 1, k) + (n - k + 1) * f(n - 1, k - 1)", 1, 8, 0},
	{"partitions", "0 if n < k or k < 1 else 1 if k == 1 else f(n - 1, k - 1) + f(n - k, k)", 1, 12, 0},
	{"surjections", "sum([pow(-1, k - i) * comb(k, i) * pow(i, n) for i in range(0, k + 1)])", 1, 6, 0},
	{"slices", "k if n == 1 else k * k if n == 2 else (k - 1) * (f(n - 1, k) + f(n - 2, k))", 1, 7, 0},
	{"sum over quotients", "sum([comb(n // i - 1, k - 1) for i in range(1, n + 1)])", 1, 9, 0},
	{"separable", "2 * (fibonacci(n + 1) + fibonacci(k + 1) - 1)", 1, 9, 0},
	{"floor of a product", "(n * k + 6) // 7", 1, 12, 0},
	{"squares in a grid", "sum([(n - i) * (k - i) for i in range(0, min(n, k))])", 1, 9, 0},
	{"range", "sum([popcount(i) for i in range(0, k + 1)]) - sum([popcount(i) for i in range(0, n)])", 1, 24, 0},
	{"range under XOR", "xor([i for i in range(0, k + 1)]) ^ xor([i for i in range(0, n)])", 1, 20, 0},
	{"coprime pairs", "sum([sum([1 if gcd(i, j) == 1 else 0 for j in range(1, k + 1)]) for i in range(1, n + 1)])", 1, 9, 0},
	{"product of three", "0 if n < k else (n + 1 - k) * pow(2, k) * pow(n + 1, k - 1)", 1, 6, 0},
	{"sum and a constant", "comb(n + 1, k) + 2 * comb(n - 1, k - 1) + comb(n - 1, k - 2) - 2", 1, 8, 0},
	{"coefficients", "k * k * popcount(n) + k * divisor_count(n)", 1, 20, 0},
	{"sum of remainders", "sum([k % i for i in range(1, n + 1)])", 1, 12, 0},
	{"one number", "derangements(n + k)", 1, 6, 0},
}

func evaluatorOf(t *testing.T, l *law.Law) *law.Evaluator {
	evaluator, err := law.Compile(l)
	if err != nil {
		t.Fatal(l, err)
	}
	return evaluator
}

// points returns the indexes in a range, in shells.
func points(arity int, from, to int64) (all [][]int64) {
	for n := from; n <= to; n++ {
		for k := from; k < n && arity == 2; k++ {
			all = append(all, []int64{n, k}, []int64{k, n})
		}
		all = append(all, []int64{n, n}[:arity])
	}
	return all
}

func budget() *work.Budget { return work.New(context.Background(), 20*work.Second) }

func (s sample) check(t *testing.T, arity int) {
	shape := game.Shape{Names: names[:arity], Min: []int64{s.from, s.from}[:arity], Max: []int64{1e9, 1e9}[:arity]}
	own := newSearch(nil, 0)
	body := own.define(shape.Names, expr(s.text), law.Cached)(variables(arity)...)
	truth := evaluatorOf(t, &law.Law{Shape: shape, Value: body, Funcs: own.calledBy(body), Modulus: s.modulus})
	source := Table{Shape: shape, Modulus: s.modulus}
	for _, at := range points(arity, s.from, s.to) {
		source.Points = append(source.Points, Point{at, truth.Fraction(game.At(at...))})
	}
	b := budget()
	for c := range Conjectures(b, source, MaxDepth) {
		t.Logf("%d ms, fitted %d of %d, %.0f bits, surprise %.0f: %s", b.Spent()/work.Millisecond, c.Fitted, len(source.Points), c.Bits, c.Surprise, c.Law)
		found := evaluatorOf(t, c.Law)
		for _, at := range points(arity, s.from, 3*s.to) {
			if got, want := found.Fraction(game.At(at...)), truth.Fraction(game.At(at...)); got == nil || got.Cmp(want) != 0 {
				t.Fatalf("at %v: got %v, want %v, by %s", at, got, want, c.Law)
			}
		}
		return
	}
	t.Error("no law")
}

func TestLawsOfLines(t *testing.T) {
	for _, s := range lines {
		t.Run(s.name, func(t *testing.T) { s.check(t, 1) })
	}
}

func TestLawsOfGrids(t *testing.T) {
	for _, s := range grids {
		t.Run(s.name, func(t *testing.T) { s.check(t, 2) })
	}
}

func TestNoiseHasNoSurprisingLaw(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 12 {
		source, value := Table{Shape: game.Shape{Names: []string{"n"}, Max: []int64{1e9}}}, int64(1)
		for n := range int64(6 + trial) {
			value += value*int64(trial%3) + random.Int64N(4)
			source.Points = append(source.Points, Point{[]int64{n}, big.NewRat(value, 1)})
		}
		for c := range Conjectures(budget(), source, 1) {
			if c.Surprise >= AmpleBits/2 {
				t.Errorf("%v has the law %s, with %.0f bits of surprise", source.Points, c.Law, c.Surprise)
			}
		}
	}
}

func TestSolveFindsASumInAnyRing(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, modulus := range []int64{0, 2, 12, 10000, 1 << 30, 998244353} {
		s := newSearch(budget(), modulus)
		for range 50 {
			columns, target := make([][]int64, 4), make([]int64, 6)
			for j := range columns {
				weight := random.Int64N(s.m)
				for i := range target {
					columns[j] = append(columns[j], s.of(2*random.Int64N(50)))
					target[i] = s.add(target[i], s.mul(weight, columns[j][i]))
				}
			}
			weights, _, ok := s.solve(s.ring, columns, target)
			for i, want := range target {
				for j, weight := range weights {
					want = s.sub(want, s.mul(weight, columns[j][i]))
				}
				if !ok || want != 0 {
					t.Fatalf("modulo %d, %v does not make %v of %v", modulus, weights, target, columns)
				}
			}
		}
	}
}
