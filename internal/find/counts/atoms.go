package counts

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/dabiao/dabiao/internal/law"
)

// helpers are the functions that atoms may call.
var helpers = sync.OnceValue(func() map[string]*law.Func {
	funcs := map[string]*law.Func{}
	define := func(name, params string, body *law.Node, memo law.Memo) {
		funcs[name] = &law.Func{Name: name, Params: strings.Fields(params), Body: body, Memo: memo}
	}
	for name, atPrimePower := range map[string]string{
		"totient": "(p - 1) * pow(p, e - 1)", "divisor_count": "e + 1", "moebius": "-1 if e == 1 else 0",
		"divisor_sum": "sum([pow(p, i) for i in range(0, e + 1)])",
	} {
		whole, peel := overPrimePowers(name, name+"_from", law.Mul, expr(atPrimePower))
		funcs[whole.Name], funcs[peel.Name] = whole, peel
	}
	for _, name := range []string{"totient", "moebius"} {
		define(name+"_sum", "n", expr("0 if n < 1 else A + B", law.Called(name+"_sum", expr("n - 1")), law.Called(name, variable(0))), law.Filled)
		// The sum of the function at d times n // d times k // d, from d = i on, in blocks that share both quotients.
		end := expr("min(n // (n // i), k // (k // i))")
		weight := expr("A - B", law.Called(name+"_sum", end), law.Called(name+"_sum", expr("i - 1")))
		next := law.Called(name+"_blocks", variable(0), variable(1), law.Plus(end, 1), expr("total + A * (n // i) * (k // i)", weight))
		define(name+"_blocks", "n k i total", expr("total if min(n, k) < i else A", next), law.Afresh)
	}
	for name, weight := range map[string]string{"quotient_blocks": "A - i + 1", "multiple_blocks": "(A + i) * (A - i + 1) // 2"} {
		// The sum of k // d, or of that times d, for d from i to n.
		end := expr("min(n, k // (k // i))")
		next := law.Called(name, variable(0), variable(1), law.Plus(end, 1), expr("total + A * (k // i)", expr(weight, end)))
		define(name, "n k i total", expr("total if min(n, k) < i else A", next), law.Afresh)
	}
	define("length", "n base", expr("0 if n <= 0 else length(n // base, base) + 1"), law.Afresh)
	define("fibonacci", "n", law.Recurrence(variable(0), []int64{0, 1}, []int64{1, 1}, 0), law.Afresh)
	define("derangements", "n", expr("1 - n if n < 2 else (n - 1) * (derangements(n - 1) + derangements(n - 2))"), law.Filled)
	define("harmonic", "n", expr("0 if n < 1 else harmonic(n - 1) + 1 / n"), law.Filled)
	define("catalan", "n", expr("comb(2 * n, n) - comb(2 * n, n + 1)"), law.Afresh)
	for name, weight := range map[string]string{"stirling_subsets": "k", "stirling_cycles": "n - 1"} {
		above := func(k string) *law.Node { return law.Called(name, expr("n - 1"), expr(k)) }
		define(name, "n k", expr("0 if n < k else 1 if n == k else A * B + C", expr(weight), above("k"), above("k - 1")), law.Filled)
	}
	define("bell", "n", expr("sum([stirling_subsets(n, i) for i in range(0, n + 1)])"), law.Afresh)
	// Entringer's triangle gives Euler's zigzag numbers, and the pentagonal number theorem gives the partitions.
	define("entringer", "n k", expr("1 if n == 0 else 0 if k == 0 or n < k else entringer(n, k - 1) + entringer(n - 1, n - k)"), law.Filled)
	define("partitions", "n", expr("1 if n == 0 else sum([(2 * (i % 2) - 1) * (partitions(n - i * (3 * i - 1) // 2) + "+
		"partitions(n - i * (3 * i + 1) // 2)) for i in range(1, isqrt(n) + 1)])"), law.Filled)
	return funcs
})

// classics returns the best known counts that no short formula gives, at each of some numbers.
func classics(numbers []*law.Node) (all []*law.Node) {
	for _, text := range []string{"derangements(A)", "catalan(A)", "bell(A)", "entringer(A, A)", "partitions(A)"} {
		all = append(all, each(text, numbers)...)
	}
	return all
}

// overQuotients returns the sum, for each d from first to n, of a term at n // d times a weight, given the sums of the
// weights up to any number. It takes the d that share a quotient together.
func overQuotients(first int, term, weights string) *law.Node {
	termAt, upTo := func(q string) *law.Node { return expr(term, expr(q)) }, func(d string) *law.Node { return expr(weights, expr(d)) }
	weight := law.Int(1)
	if weights != "A" {
		weight = expr("A - B", upTo("i"), upTo("i - 1"))
	}
	return expr("sum([A for i in range(B, n // (isqrt(n) + 1) + 1)]) + sum([C * (D - E) for i in range(1, min(isqrt(n), n // B) + 1)])",
		times(weight, termAt("n // i")), first, termAt("i"), upTo("n // i"), upTo("n // (i + 1)"))
}

// overDivisors returns the sum of a term in a divisor A of n, and in B, which is n // A.
func overDivisors(term string) *law.Node {
	small, large := expr("i"), expr("n // i")
	return expr("sum([0 if 0 < n % i else A + B if i * i < n else A for i in range(1, isqrt(n) + 1)])",
		expr(term, small, large), expr(term, large, small))
}

// An atom is a term of a short sum, with the bits that it takes to name it.
type atom struct {
	*law.Node
	bits float64
}

// atoms lists those for one number and for two. The first few of each are the commonest.
var atoms = sync.OnceValue(func() [3][]atom { return [3][]atom{1: ranked(atomsOfOne()), 2: ranked(atomsOfTwo())} })

// ranked makes atoms of some terms. A later one takes more bits.
func ranked(terms []*law.Node) (all []atom) {
	for place, n := range terms {
		all = append(all, atom{n, 1 + math.Log2(float64(place+2))})
	}
	return all
}

// each returns a template with its hole filled in each of some ways.
func each(text string, holes []*law.Node) (all []*law.Node) {
	for _, hole := range holes {
		all = append(all, expr(text, hole))
	}
	return all
}

func atomsOfOne() []*law.Node {
	near := exprs("n", "n - 1", "n + 1")
	common := exprs("n", "f(n - 1)", "pow(2, n)", "pow(n, 2)", "f(n - 2)", "n * f(n - 1)", "pow(-1, n)", "factorial(n)",
		"pow(3, n)", "pow(4, n)", "comb(2 * n, n)", "n * f(n - 2)", "(n - 1) * f(n - 2)", "f(n - 3)", "f(n // 2)", "pow(n, 3)")
	growing := exprs("pow(2, n)", "pow(3, n)", "pow(4, n)", "factorial(n)", "comb(2 * n, n)", "fibonacci(n)", "fibonacci(n + 1)",
		"pow(-1, n)", "harmonic(n)", "factorial(n) * harmonic(n)", "derangements(n)", "comb(n, n // 2)")
	all := slices.Concat(common, growing[5:], products(growing, exprs("n", "pow(n, 2)")))
	for _, text := range []string{
		"totient(A)", "divisor_count(A)", "divisor_sum(A)", "moebius(A)", "popcount(A)", "bit_length(A)", "lowbit(A)", "isqrt(A)",
		"pow(2, popcount(A))", "pow(2, bit_length(A))", "ctz(A)", "digit_sum(A)", "least_prime_factor(A)", "pow(2, A // 2)",
		"pow(3, A // 2)", "pow(A, n)", "pow(A, max(n - 1, 0))", "pow(A, max(n - 2, 0))", "pow(2, A * (A - 1) // 2)", "factorial(2 * A)",
		"comb(2 * A, A - 1)", "comb(2 * A - 1, A)", "comb(3 * A, A)", "count_distinct_primes(A)", "count_prime_factors(A)",
		"n * totient(A)", "f(A // 2)", "f(A // 3)", "1 / A", "(A - 1) * (A - 2) * f(n - 2)", "(A - 1) * (A - 2) * f(n - 3)",
	} {
		all = append(all, each(text, near)...)
	}
	for c := 3; c <= 12; c++ {
		all = append(all, expr("pow(A, n)", c+2), expr("n // A", c-1), expr("(n + A) // B", c-2, c-1), expr("n * n // A", c-1))
	}
	return slices.Concat(all, classics(near), exprs(
		"factorial(n - 1)", "factorial(n + 1)", "pow(2, n * n)", "pow(n, 4)", "pow(n, 2) * f(n - 1)", "pow(2, n) * f(n - 1)", "f(n - 4)",
		"pow(25, n)", "pow(26, n)", "pow(f(n - 1), 2)", "f(n - 1) * f(n - 2)", "n // least_prime_factor(n)", "count_primes_up_to(n)",
		"sum([f(i) * f(n - 1 - i) for i in range(0, n)])", "sum([f(i) * f(n - i) for i in range(1, n)])",
		"sum([comb(n - 1, i) * f(i) for i in range(1, n)])", "sum([comb(n, i) * f(i) for i in range(1, n)])",
		"sum([comb(n - 1, i) * f(i) * f(n - 1 - i) for i in range(1, n - 1)])", "sum([comb(n, i) * f(i) * f(n - i) for i in range(1, n)])",
		"sum([comb(n - 1, i - 1) * f(i) * pow(2, (n - i) * (n - i - 1) // 2) for i in range(1, n)])",
	), []*law.Node{
		overQuotients(1, "A", "A"), overQuotients(1, "A", "A * (A + 1) // 2"), overQuotients(1, "A * A", "A"),
		overQuotients(2, "f(A)", "A"), overQuotients(2, "f(A)", "A * (A + 1) // 2"), overDivisors("0 if A == n else f(A)"),
	})
}

func atomsOfTwo() []*law.Node {
	all := exprs("n", "k", "n * k", "pow(2, n)", "pow(2, k)", "comb(n, k)", "comb(n + k, k)", "pow(n, k)", "pow(k, n)",
		"min(n, k)", "gcd(n, k)", "f(n - 1, k)", "f(n, k - 1)", "f(n - 1, k - 1)", "pow(n, 2)", "pow(k, 2)", "n ^ k", "n & k",
		"n * k // max(gcd(n, k), 1)", "pow(2, n + k)", "pow(2, n * k)", "pow(2, gcd(n, k))", "pow(2, min(n, k))",
		"totient_blocks(n, k, 1, 0)", "moebius_blocks(n, k, 1, 0)", "moebius_blocks(n - 1, k - 1, 1, 0)")
	oneWay := exprs("k * f(n - 1, k)", "n * f(n - 1, k)", "k * f(n - 1, k - 1)", "n * f(n - 1, k - 1)", "f(n - max(k, 1), k)",
		"f(n - k - 1, k)", "f(n // max(k, 2), k)", "stirling_subsets(n, k)", "stirling_cycles(n, k)",
		"quotient_blocks(n, k, 1, 0)", "multiple_blocks(n, k, 1, 0)",
		"pow(2, k) * f(n - 1, k)", "n // max(k, 1)", "(n + k - 1) // max(k, 1)", "n % max(k, 1)", "n % (k + 1)",
		"factorial(n)", "factorial(k) * comb(n, k)", "pow(3, n)", "pow(-1, n) * k", "pow(-1, n)", "n * pow(2, k)", "pow(2, n - k)",
		"pow(pow(2, k) - 1, n)", "pow(pow(2, k) - 2, n)", "sum([comb(n, i) for i in range(0, k + 1)])", "sum([pow(i, k) for i in range(1, n + 1)])",
		"sum([pow(n, i) for i in range(0, k + 1)])", "sum([pow(n, i) for i in range(0, k)])", "k * sum([pow(n, i) for i in range(0, k)])")
	for _, base := range exprs("k", "k - 1", "k + 1", "k - 2") {
		oneWay = append(oneWay, products(exprs("1", "k", "n", "n * k"), []*law.Node{expr("pow(A, n)", base), expr("pow(A, max(n - 1, 0))", base)})...)
	}
	oneWay = slices.Concat(oneWay, binomials(), each("fibonacci(A)", exprs("n", "n + 1")))
	for divisor := 2; divisor <= 12; divisor++ {
		for _, above := range exprs("n * k", "n + k") {
			oneWay = append(oneWay, expr("A // B", above, divisor), expr("(A + B) // C", above, divisor-1, divisor))
		}
	}
	return append(all, bothWays(oneWay)...)
}

// binomials lists those of two numbers, but for their mirror images.
func binomials() (all []*law.Node) {
	for _, comb := range exprs("comb(n, k)", "comb(n + k, k)", "comb(2 * n, k)", "comb(n - k, k)", "comb(n, 2 * k)", "comb(2 * n - k, n)",
		"comb(n + k, 2 * k)", "comb(n + 2 * k, 2 * k)", "comb(n + 2 * k, k)", "comb(2 * n - k, k)", "comb(2 * n, 2 * k)", "comb(2 * n, n + k)") {
		for _, above := range []int64{0, -1, 1, -2} {
			for _, below := range []int64{0, -1, 1} {
				all = append(all, comb.With(law.Plus(comb.Args[0], above), law.Plus(comb.Args[1], below)))
			}
		}
	}
	return all
}

// bothWays returns each term, followed by its mirror image.
func bothWays(terms []*law.Node) (all []*law.Node) {
	for _, n := range terms {
		all = append(all, n, mirrored(n))
	}
	return all
}

// mirrored returns a term with the roles of its two numbers exchanged.
func mirrored(n *law.Node) *law.Node {
	return withCalls(at(n, variable(1), variable(0)), self, func(args ...*law.Node) *law.Node { return law.Called(self, args[1], args[0]) })
}
