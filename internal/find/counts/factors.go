package counts

import (
	"slices"
	"sync"

	"github.com/dabiao/dabiao/internal/law"
)

// factorAtoms lists the factors of a product, for one to three numbers. The first few of each are the commonest.
var factorAtoms = sync.OnceValue(func() [4][]atom {
	three := exprs("n + k + x", "factorial(n + k + x)", "comb(n + k + x, n)", "comb(n + k + x, k)", "comb(n + k + x, x)",
		"factorial(n - k - x)")
	var pairs []*law.Node
	for _, n := range commonFactorsOfTwo() {
		for _, axes := range [][2]int{{0, 1}, {1, 0}, {0, 2}, {2, 0}, {1, 2}, {2, 1}} {
			pairs = append(pairs, at(n, variable(axes[0]), variable(axes[1])))
		}
	}
	return [4][]atom{1: ranked(factorsOfOne()), 2: ranked(bothWays(factorsOfTwo())), 3: ranked(append(pairs, three...))}
})

// shifted returns some forms, then each plus or minus 1, and so on up to a distance.
func shifted(distance int64, forms ...string) (all []*law.Node) {
	for step := range 2*distance + 1 {
		for _, form := range exprs(forms...) {
			all = append(all, law.Plus(form, (step+1)/2*(1-step%2*2)))
		}
	}
	return all
}

// powers returns each base to each exponent, which counts as 0 where it is less.
func powers(bases, exponents []*law.Node) (all []*law.Node) {
	for _, exponent := range exponents {
		for _, base := range bases {
			all = append(all, expr("pow(A, max(B, 0))", base, exponent))
		}
	}
	return all
}

func factorsOfOne() []*law.Node {
	near := shifted(1, "n")
	return slices.Concat(
		exprs("n", "pow(2, n)", "factorial(n)", "n + 1", "n - 1", "comb(2 * n, n)", "factorial(n - 1)", "pow(3, n)", "factorial(2 * n)",
			"pow(4, n)", "2 * n - 1", "2 * n + 1", "factorial(n + 1)", "pow(-1, n)", "comb(2 * n - 2, n - 1)", "pow(2, n * (n - 1) // 2)"),
		powers(shifted(2, "n"), exprs("n", "n - 1", "n - 2", "n + 1", "n - 3")),
		shifted(4, "n", "2 * n", "3 * n"), each("factorial(A)", shifted(3, "n", "2 * n", "n // 2", "(n + 1) // 2", "3 * n")),
		each("pow(A, n)", exprs("5", "6", "7", "8", "9", "10", "25", "26")),
		powers(exprs("2", "3"), exprs("n // 2", "(n + 1) // 2", "n * n", "n * (n - 1)", "n * (n + 1) // 2", "(n - 1) * (n - 2) // 2", "n * n // 4")),
		each("comb(A, A // 2)", near), each("comb(3 * A, A)", near), each("comb(4 * A, A)", near), each("comb(2 * n, A)", shifted(2, "n")),
		each("comb(2 * A, A)", exprs("n + 1", "n - 2", "n // 2")), each("pow(2, A) - 1", near), each("pow(2, A) + 1", near),
		each("pow(3, A) - 1", near), each("fibonacci(A)", shifted(2, "n")), each("harmonic(A)", near), classics(near),
		exprs("totient(n)", "divisor_count(n)", "n // 2", "(n + 1) // 2", "n // 2 + 1"),
	)
}

func commonFactorsOfTwo() []*law.Node {
	return exprs("n", "factorial(n)", "pow(2, n)", "comb(n, k)", "n + 1", "comb(n + k, k)", "n - 1", "n - k + 1", "pow(n, k)",
		"comb(n - 1, k - 1)", "n - k", "n + k", "factorial(n - 1)", "factorial(n - k)", "pow(n - 1, k)", "pow(n, max(k - 1, 0))",
		"pow(n - 1, max(k - 1, 0))", "pow(2, n * k)", "comb(n + k - 1, k)", "comb(n - 1, k)", "factorial(n + k)", "pow(3, n)", "pow(4, n)")
}

// factorsOfTwo lists those of which the mirror images are factors too.
func factorsOfTwo() []*law.Node {
	forms := shifted(2, "n", "n - k", "n + k", "2 * n", "n - 2 * k", "2 * n - k", "n * k")
	return slices.Concat(commonFactorsOfTwo(), forms,
		powers(shifted(2, "n"), exprs("k", "k - 1", "k - 2", "n - k", "n - k - 1", "k - n", "n", "n - 1", "n - 2")),
		binomials(), each("factorial(A)", forms), classics(exprs("n", "n - k")), exprs(
			"pow(-1, n)", "pow(2, (n - 1) * (k - 1))", "pow(2, n * (n - 1) // 2)", "comb(2 * n, n)", "pow(pow(2, n) - 1, k)", "pow(2, n) - 1",
			"pow(n - k, k)", "pow(n - k + 1, k)", "factorial(min(n, k))", "comb(max(n, k), min(n, k))", "gcd(n, k)", "min(n, k)",
			"stirling_subsets(n, k)", "stirling_cycles(n, k)", "pow(n, k) - 1", "pow(n, k + 1) - 1", "pow(10, n)", "pow(26, n)", "pow(25, n)",
		))
}
