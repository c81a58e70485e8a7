package counts

import (
	"slices"
	"sync"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/arith"
	"github.com/dabiao/dabiao/internal/show/story"
)

const (
	// productRows is the most values that are factored, and fewestFactored the fewest that tell anything.
	productRows, fewestFactored = 36, 3
	// largestFactor bounds the primes of a smooth value. Among the first values, no factorial has a larger one.
	largestFactor = 200
)

// A form is a slope, such as 2 * n - k, and a constant that is added to it.
type form struct {
	slope *law.Node
	plus  int64
}

func (f form) node() *law.Node {
	if f.slope == nil {
		return law.Int(f.plus)
	}
	return law.Plus(f.slope, f.plus)
}

// A factor is the factorial of a form, or a form to the power of a monomial.
type factor struct {
	form
	exponent *law.Node // nil for a factorial
}

var slopes = sync.OnceValue(func() [4][]*law.Node {
	return [4][]*law.Node{
		1: exprs("n", "2 * n", "3 * n", "n // 2", "(n + 1) // 2", "4 * n"),
		2: exprs("n", "k", "n - k", "k - n", "n + k", "2 * n", "2 * k", "2 * n - k", "n - 2 * k", "n + 2 * k", "2 * n + k", "2 * k - n", "n * k"),
		3: exprs("n", "k", "x", "n - k", "n - x", "k - x", "n + k", "n + x", "k + x", "n + k + x", "n - k - x"),
	}
})

// findProduct finds a product of factorials and powers. Each prime must divide it as often as it does the value,
// and those equations are linear in the exponents.
func findProduct(t *table, points []point) (formula, bool) {
	rows, values, primes := t.smoothValues(points)
	if t.arity >= len(slopes()) || len(rows) < fewestFactored {
		return formula{}, false
	}
	factors := t.factorsAt(rows, primes)
	columns, target := make([][]int64, len(factors)), []int64(nil)
	for i, p := range rows {
		for j, f := range factors {
			columns[j] = append(columns[j], f.valuations(&p, primes)...)
		}
		for _, prime := range primes {
			target = append(target, rationals.of(valuation(values[i].above, prime)-valuation(values[i].below, prime)))
		}
	}
	t.budget.Spend(int64(len(factors) * len(target)))
	exponents, _, ok := t.solve(rationals, columns, target)
	if !ok {
		return formula{}, false
	}
	f, ok := productOf(factors, exponents, rows)
	if !ok {
		return formula{}, false
	}
	step := story.Tell(story.Say("Product"), story.Say("the values have only small prime factors, which are those of factorials and powers"))
	return t.settle(told(t.withZeros(f.body, rows), step, f))
}

// smoothValues returns the first positive values with their points and primes, if none has a large prime factor.
func (t *table) smoothValues(points []point) (rows []point, values []fraction, primes []int64) {
	primes = []int64{2, 3, 5, 7}
	for i, value := range t.valuesAt(points[:min(len(points), 4*productRows)]) {
		f, simple := t.lift(value)
		if !simple && t.arity == 1 || len(rows) == productRows {
			break
		}
		if !simple || value == 0 {
			continue
		}
		_, reach := t.fromEdges(points[i])
		for _, prime := range arith.AppendFactors(arith.AppendFactors(nil, uint64(f.below)), arith.Magnitude(f.above)) {
			if !slices.Contains(primes, int64(prime)) {
				primes = append(primes, int64(prime))
			}
		}
		if f.above < 0 || slices.Max(primes) > min(largestFactor, 4*reach+30) {
			if t.exact() && f.below == 1 {
				return nil, nil, nil
			}
			primes = slices.DeleteFunc(primes, func(prime int64) bool { return prime > 4*reach+30 })
			break // it may only look simple
		}
		rows, values = append(rows, points[i]), append(values, f)
	}
	return rows, values, primes
}

// factorsAt lists those that are positive at some points, the plainest first.
func (t *table) factorsAt(rows []point, primes []int64) (all []factor) {
	const commonPrimes = 4
	numbers := slopes()[t.arity][:t.arity]
	for i, prime := range primes {
		if all = append(all, factor{form{nil, prime}, law.Int(1)}); i < commonPrimes {
			for _, number := range numbers {
				all = append(all, factor{form{nil, prime}, number})
			}
		}
	}
	for _, slope := range slopes()[t.arity] {
		for _, plus := range []int64{0, -1, 1, -2, 2, -3, 3, -4} {
			if f := (form{slope, plus}); f.least(rows) >= 0 && (plus < 2 || slope.Op == law.Var || f.least(rows) < 2) {
				all = append(all, factor{f, nil})
			}
		}
	}
	for _, number := range numbers {
		for _, plus := range []int64{0, -1, 1} {
			for _, exponent := range numbers {
				if f := (form{number, plus}); f.least(rows) > 0 {
					all = append(all, factor{f, exponent})
				}
			}
		}
	}
	for _, exponent := range append(homogeneous(numbers, 2), expr("n // 2")) {
		all = append(all, factor{form{nil, 2}, exponent}, factor{form{nil, 3}, exponent})
	}
	return all
}

func (f form) least(rows []point) int64 { return least(f.node(), rows) }

func least(n *law.Node, rows []point) (lowest int64) {
	for i, p := range rows {
		if value, _ := integer(n, &p); i == 0 || value < lowest {
			lowest = value
		}
	}
	return lowest
}

// valuations returns how often each prime divides a factor at p.
func (f factor) valuations(p *point, primes []int64) []int64 {
	base, _ := integer(f.node(), p)
	counts := make([]int64, len(primes))
	for i, prime := range primes {
		if f.exponent != nil {
			exponent, _ := integer(f.exponent, p)
			counts[i] = rationals.of(exponent * valuation(base, prime))
			continue
		}
		for rest := base / prime; rest > 0; rest /= prime {
			counts[i] += rest
		}
	}
	return counts
}

func valuation(n, prime int64) (count int64) {
	for ; n%prime == 0; n /= prime {
		count++
	}
	return count
}

// withZeros returns a product that is 0 beyond a slope that bounds the points where it was fitted, if the table is.
func (t *table) withZeros(body *law.Node, rows []point) *law.Node {
	for _, slope := range slopes()[t.arity] {
		if slope.Op != law.Var && slope.Op != law.Sub {
			continue
		}
		beyond := expr("A < B", slope, least(slope, rows))
		if slope.Op == law.Sub {
			beyond = expr("A < B", slope.Args[0], law.Plus(slope.Args[1], least(slope, rows)))
		}
		if part := t.where(beyond); part.len() > 0 && slices.Max(part.values) == 0 {
			body = expr("0 if A else B", beyond, body)
			t = t.where(law.Negate(beyond))
		}
	}
	return body
}
