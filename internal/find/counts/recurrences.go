package counts

import (
	"slices"
	"sync"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
)

// mostTabled is the greatest limit up to which a table of all the terms beats jumping to one.
const mostTabled = 2_000_000

// orders are those of the recurrences that are tried. Each covers the lower ones, but for a few more first values.
var orders = []int{1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 40, 100}

// earlier returns the calls of self at n - 1 to n - order.
func (t *table) earlier(order int) (calls []*law.Node) {
	for back := range int64(order) {
		args := variables(t.arity)
		args[0] = law.Plus(args[0], -1-back)
		calls = append(calls, law.Called(self, args...))
	}
	return calls
}

func followsFrom(order int) story.Step {
	return story.Tell(story.Say("Recurrence"), story.Say("each value follows from the %s before it", order))
}

// findConstantRecurrence finds a linear recurrence along one number. Its weights may be polynomials in another.
func findConstantRecurrence(t *table, points []point) (formula, bool) {
	if t.arity == 2 {
		return t.eitherWay(points, findRecurrenceInSlices)
	}
	for _, order := range orders {
		if t.arity != 1 || order > 8 && len(points) < 3*order/2 {
			break
		}
		if order > 8 {
			order = min(order, len(points)/2)
		}
		weights, ok := t.weigh(t.earlier(order), points)
		if !ok || len(weights) == 0 {
			continue
		}
		sum, ok := t.weighted(t.earlier(order), weights)
		f, settled := t.settle(told(sum.body, followsFrom(len(weights)), sum))
		if !ok || !settled {
			continue
		}
		if t.limit[0] > mostTabled {
			f.body, ok = t.jumping(sum.body, weights)
		}
		return f, ok
	}
	return formula{}, false
}

// jumping returns a recurrence in the form that reaches a far term by doubling. Each exception is one more first term.
func (t *table) jumping(sum *law.Node, weights []int64) (*law.Node, bool) {
	start := t.len()
	for start > 0 && !t.misfits(sum, start-1) {
		start--
	}
	from := start - len(weights)
	if from < 0 || t.points[start-1][0]-t.low[0] != int64(start-1) {
		return nil, false
	}
	var constants []*law.Node
	for _, a := range slices.Concat(t.values[from:start], weights) {
		constant, ok := t.listed(nil, []int64{a})
		if constants = append(constants, constant); !ok {
			return nil, false
		}
	}
	jump := law.Following(law.Plus(variable(0), -t.points[from][0]), constants[:len(weights)], constants[len(weights):])
	if !slices.ContainsFunc(constants, func(n *law.Node) bool { return n.Op != law.Const }) {
		jump = law.Recurrence(jump.Args[0], nil, nil, 0)
		for _, constant := range constants {
			jump.Table = append(jump.Table, constant.Int)
		}
	}
	if from == 0 {
		return jump, true
	}
	first, ok := t.listed(law.Plus(variable(0), -t.low[0]), t.values[:from])
	return expr("A if n < B else C", first, t.points[from][0], jump), ok
}

// eitherWay runs a finder that favours the first of two numbers, and then with the two swapped.
func (t *table) eitherWay(points []point, find func(*table, []point) (formula, bool)) (formula, bool) {
	if f, ok := find(t, points); ok {
		return f, true
	}
	swapped, _ := t.seenAs(variable(1), variable(0))
	points = slices.Clone(points)
	for i, p := range points {
		points[i] = point{p[1], p[0]}
	}
	f, ok := find(swapped, points)
	f.body = at(f.body, variable(1), variable(0))
	return f, ok
}

func findRecurrenceInSlices(t *table, points []point) (formula, bool) {
	const mostOrder, degree = 3, 2
	start := slices.MinFunc(points, func(p, q point) int { return int(p[0] - q[0]) })[0]
	powers := monomials(variables(2)[1:], degree)
	for order := 1; order <= mostOrder && t.triangle == 0; order++ {
		later := slices.DeleteFunc(slices.Clone(points), func(p point) bool { return p[0] < start+int64(order) })
		weights, ok := t.weigh(products(t.earlier(order), powers), later)
		if !ok || countOf(later, 1) <= min(len(weights), len(powers)) { // no slice would be left to confirm the weights
			continue
		}
		weights = append(weights, make([]int64, order*len(powers)-len(weights))...)
		var first, factors []*law.Node
		var parts []formula
		for j := range order {
			factor, okFactor := t.weighted(powers, weights[j*len(powers):][:len(powers)])
			term, okTerm := t.slice(0, start+int64(j))
			if !okFactor || !okTerm {
				return formula{}, false
			}
			first, factors, parts = append(first, term.body), append(factors, factor.body), append(parts, factor, term)
		}
		return t.settle(told(law.Following(law.Plus(variable(0), -start), first, factors), followsFrom(order), parts...))
	}
	return formula{}, false
}

// countOf returns how many values a number takes.
func countOf(points []point, axis int) int {
	met := map[int64]bool{}
	for _, p := range points {
		met[p[axis]] = true
	}
	return len(met)
}

// findPolynomialRecurrence finds a linear recurrence whose weights are polynomials, perhaps with a polynomial added.
func findPolynomialRecurrence(t *table, points []point) (formula, bool) {
	const mostUnknowns, mostOrder, mostDegree = 30, 6, 5
	var found []formula
	for size := 2; size <= mostOrder+mostDegree && t.arity == 1 && found == nil; size++ {
		for order := max(1, size-mostDegree); order < size && order <= mostOrder; order++ {
			powers := monomials(variables(1), size-order)
			terms := products(t.earlier(order), powers)
			if len(terms) > min(mostUnknowns, len(points)-order) {
				continue
			}
			for _, terms := range [][]*law.Node{terms, slices.Concat(powers, terms)} {
				if len(terms) > len(points)-order {
					continue
				}
				if len(terms)+len(powers) > len(points)-order-1 || !t.prime { // too few values for a divisor as well
					if f, ok := t.relation(terms, points, followsFrom(order)); ok && f.bits < t.bits() {
						found = append(found, f)
					}
				}
				if q, ok := t.quotient(terms, powers, points); ok {
					if f, ok := t.settle(told(q.body, followsFrom(order), q)); ok && f.bits < t.bits() {
						found = append(found, f)
					}
				}
			}
		}
	}
	if found == nil {
		return formula{}, false
	}
	return slices.MinFunc(found, byLength), true
}

var gridTerms = sync.OnceValue(func() []*law.Node {
	near := exprs("f(n - 1, k)", "f(n - 1, k - 1)", "f(n, k - 1)", "1")
	return slices.Concat(near, products(near, variables(2)), exprs("f(n - 2, k)", "f(n - 2, k - 1)", "f(n - 1, k - 2)",
		"f(n - 2, k - 2)", "f(n, k - 2)", "f(n - max(k, 1), k)", "f(n - max(k, 1), k - 1)", "f(n, k - max(n, 1))", "f(n - 1, k - n)"))
})

// findGridRecurrence finds a recurrence like that of Pascal's, Stirling's or Euler's triangle.
func findGridRecurrence(t *table, points []point) (formula, bool) {
	if t.arity != 2 {
		return formula{}, false
	}
	step := story.Tell(story.Say("Recurrence"), story.Say("each value follows from its neighbours in the grid"))
	return t.relation(gridTerms(), points, step)
}

// bases are those in which digits are tried.
var bases = []int64{2, 3, 10, 4, 5, 6, 7, 8, 9}

// findDigitRecurrence finds, for each last digit of n, how the value follows from those near n without that digit.
func findDigitRecurrence(t *table, points []point) (formula, bool) {
	const fewestInClass = 4
	for _, base := range bases {
		if t.arity != 1 || base*fewestInClass > int64(len(points)) {
			continue
		}
		var all []*law.Node
		for _, text := range []string{"1", "f(A)", "A", "f(A + 1)", "f(A - 1)", "pow(A, 2)", "f(A // B)", "A % 2", "f(A - 2)", "f(A + 2)"} {
			all = append(all, expr(text, expr("n // A", base), base))
		}
		for _, count := range []int{3, 5, len(all)} {
			sum, ok := t.byResidue(expr("n % A", base), base, all[:count], points)
			if !ok || !isRecursive(sum.body) {
				continue
			}
			step := story.Tell(story.Say("Digits"), story.Say("in base %s, each value follows from those with one digit fewer", base))
			if f, ok := t.settle(told(sum.body, step, sum)); ok && f.bits < t.bits() {
				return f, true
			}
		}
	}
	return formula{}, false
}

// quickened returns a formula for a line that is quicker than f, if f is a recurrence and there is one.
// It is fitted to far more of f's values than the table has.
func (t *table) quickened(f formula) formula {
	const terms = 160
	quicker := []func(*table, []point) (formula, bool){findPolynomial, findQuasiPolynomial}
	jumps := false
	law.Walk(f.body, func(n *law.Node) { jumps = jumps || n.Op == law.Recur })
	fills := f.body.Op == law.Call && t.funcs[f.body.Name].Memo == law.Filled
	if fills && t.limit[0] > mostTabled {
		quicker = append(quicker, findConstantRecurrence, findDigitRecurrence)
	}
	if t.arity != 1 || !jumps && !fills || f.bits >= t.bits()*0.8 {
		return f
	}
	long, evaluate := t.newTable(1, t.limit), t.compile(f.body)
	for p := t.low; long.len() < terms; p[0]++ {
		value, ok := evaluate(p)
		if long.put(p, value); !ok {
			return f
		}
	}
	long.closed()
	for _, find := range quicker {
		if quick, ok := find(long, long.inner(int64(min(t.len(), terms)/4))); ok && quick.bits < long.bits()/4 {
			f.body = quick.body
			break
		}
	}
	return f
}
