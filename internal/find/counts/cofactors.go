package counts

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
)

// knownFactors are tried alone and in pairs. The first is 1.
var knownFactors = sync.OnceValue(func() []*law.Node {
	return append(exprs("1", "comb(n + k, k)", "comb(n + k - 2, k - 1)", "pow(2, n * k)", "factorial(n + k)"), bothWays(exprs(
		"comb(n, k)", "factorial(k)", "pow(2, k)", "factorial(n - k)", "comb(n - 1, k - 1)", "pow(k, n)", "pow(k - 1, n)", "pow(k, n - k)",
		"pow(n, n - k)", "pow(3, k)", "pow(4, k)", "pow(2, n - k)", "1 / factorial(k)", "1 / k", "1 / (k + 1)", "comb(n - k, k)",
		"comb(2 * n, k)", "comb(n, 2 * k)", "comb(2 * k, k)", "pow(comb(n, k), 2)", "comb(n + k - 1, k)", "pow(-1, k)", "pow(k - 1, n - k)",
		"factorial(min(n, k))",
	))...)
})

// findCofactor finds known factors that leave a polynomial, or a function of one form, of two numbers.
func findCofactor(t *table, depth int) []formula {
	const mostRows, fewestRows, mostTried = 24, 8, 4
	rows := slices.DeleteFunc(t.inner(1), func(p point) bool { return t.values[t.places[p]] == 0 })
	if rows = rows[:min(len(rows), mostRows)]; t.arity != 2 || t.made == byFactor || !t.wide() || len(rows) < fewestRows {
		return nil
	}
	var factors []*law.Node
	var inverses [][]int64
	for _, factor := range knownFactors() {
		if column, ok := t.column(factor, rows); ok && !slices.Contains(column, 0) {
			t.invert(column)
			factors, inverses = append(factors, factor), append(inverses, column)
		}
	}
	tests, values, tried := t.testsOfRest(rows), t.valuesAt(rows), 0
	rest := make([]int64, len(rows))
	t.budget.Spend(int64(len(factors) * len(factors) * len(rows) * len(tests) / 2))
	for i := range factors {
		for j := range max(i, 1) {
			for row, value := range values {
				rest[row] = t.mul(value, t.mul(inverses[i][row], inverses[j][row]))
			}
			if i == 0 || tried == mostTried || !slices.ContainsFunc(tests, func(test []int64) bool { return t.dot(test, rest) == 0 }) {
				continue
			}
			tried++
			if f, ok := t.withFactor(times(factors[j], factors[i]), rows, depth); ok {
				f.bits += math.Log2(float64((i + 1) * (j + 1)))
				return []formula{f}
			}
		}
	}
	return nil
}

func (r ring) dot(a, b []int64) (sum int64) {
	for i := range a {
		sum = r.add(sum, r.mul(a[i], b[i]))
	}
	return sum
}

// testsOfRest returns weights for some rows that sum to 0 any polynomial of low degree, or any function of one form.
func (t *table) testsOfRest(rows []point) (tests [][]int64) {
	const mostDegree, spare = 3, 3
	terms := monomials(variables(2), mostDegree)
	for degree := mostDegree; len(terms)+spare > len(rows); degree-- {
		terms = monomials(variables(2), degree-1)
	}
	families := [][]*law.Node{terms}
	for _, f := range exprs("n", "k", "n - k", "n + k") {
		var indicators []*law.Node
		for _, p := range rows {
			value, _ := integer(f, &p)
			indicators = append(indicators, expr("1 if A == B else 0", f, value))
		}
		families = append(families, indicators)
	}
	for _, family := range families {
		if test := t.annihilator(family, rows); slices.Max(test) != 0 {
			tests = append(tests, test)
		}
	}
	return tests
}

// annihilator returns random weights for some rows that sum each of some terms to 0.
func (t *table) annihilator(terms []*law.Node, rows []point) []int64 {
	random, all, test := rand.New(rand.NewPCG(1, 2)), newSpan(t.ring, len(terms), len(rows)), make([]int64, len(rows))
	for i, p := range rows {
		values := make([]int64, len(terms))
		for j, term := range terms {
			values[j], _ = t.residue(term, p)
		}
		if weights, dependent := all.express(values); dependent {
			test[i] = random.Int64N(t.m)
			for j, weight := range weights {
				test[j] = t.sub(test[j], t.mul(test[i], weight))
			}
		}
		all.add(values)
	}
	return test
}

// withFactor returns a formula for the values as a known factor, times what is left of them.
func (t *table) withFactor(known *law.Node, rows []point, depth int) (formula, bool) {
	step := story.Tell(story.Say("Factor"), story.Say("without a factor of binomials, factorials or powers, the table is simpler"))
	for margin := range int64(2) {
		left := t.changed(func(p point, value int64) (int64, bool) {
			factor, defined := t.residue(known, p)
			quotient, ok := t.over(value, factor)
			nearest, _ := t.fromEdges(p)
			return quotient, defined && ok && nearest >= margin
		})
		left.made = byFactor
		if rest, ok := left.best(depth); ok {
			if f, ok := t.settle(t.withZeros(told(times(known, rest.body), step, rest), left.points)); ok {
				return f, true
			}
		}
	}
	return formula{}, false
}
