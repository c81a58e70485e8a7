package counts

import (
	"slices"
	"sync"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
)

// mostDegrees gives the highest degree for each count of numbers: that of some 50 monomials, or as much as is met.
var mostDegrees = [MaxArity + 1]int{0, 12, 8, 4, 3, 3, 2}

func findPolynomial(t *table, points []point) (formula, bool) {
	step := story.Tell(story.Say("Polynomial"), story.Say("the differences come to 0"))
	f, ok := t.relation(monomials(variables(t.arity), mostDegrees[t.arity]), points, step)
	if ok && len(f.steps) == 1 && f.body.Op == law.Const {
		f.steps = nil
	}
	return f, ok
}

// findQuasiPolynomial finds a polynomial for each class of residues.
func findQuasiPolynomial(t *table, points []point) (formula, bool) {
	const fewestInClass = 3
	longest, degree := [...]int64{0, 30, 6, 2, 0, 0, 0}[t.arity], min(6, mostDegrees[t.arity]/2)
	terms := monomials(variables(t.arity), degree)
	for period := int64(2); period <= longest; period++ {
		class, classes := expr("n % A", period), period
		for axis := 1; axis < t.arity; axis++ {
			class, classes = expr("A + B * (C % D)", class, classes, variable(axis), period), classes*period
		}
		if classes*fewestInClass > int64(len(points)) {
			break
		}
		sum, ok := t.byResidue(class, classes, terms, points)
		if !ok {
			continue
		}
		step := story.Tell(story.Say("Polynomial"), story.Say("each class of remainders by %s has its own", period))
		if f, ok := t.settle(told(sum.body, step, sum)); ok {
			return f, true
		}
	}
	return formula{}, false
}

// findRational finds a polynomial over another.
func findRational(t *table, points []point) (formula, bool) {
	numbers, step := variables(t.arity), story.Tell(story.Say("Fraction"), story.Say("one polynomial over another fits"))
	for degree := 1; degree <= mostDegrees[t.arity]/(t.arity+1); degree++ {
		if q, ok := t.quotient(monomials(numbers, degree+3), monomials(numbers, degree), points); ok {
			if f, ok := t.settle(told(q.body, step, q)); ok {
				return f, true
			}
		}
	}
	return formula{}, false
}

// A staircase is some functions that rise in steps, and the degree to which a polynomial in them and the numbers is tried.
// Sums of a staircase, and of its like, are such polynomials.
type staircase struct {
	steps  []*law.Node
	degree int
}

var staircases = sync.OnceValue(func() [3][]staircase {
	return [3][]staircase{
		1: {
			{exprs("isqrt(n)"), 5}, {exprs("(isqrt(8 * n + 1) - 1) // 2"), 5}, {exprs("(isqrt(4 * n + 1) - 1) // 2"), 4},
			{exprs("bit_length(n)", "pow(2, bit_length(n))"), 3}, {exprs("isqrt(n)", "isqrt(n) % 2", "n % 2"), 3},
			{exprs("length(n, 3)", "pow(3, length(n, 3))"), 2}, {exprs("length(n, 10)", "pow(10, length(n, 10))"), 2},
		},
		2: {
			{exprs("min(n, k)"), 4}, {exprs("n // max(k, 1)"), 4}, {exprs("k // max(n, 1)"), 4}, {exprs("gcd(n, k)"), 3},
			{exprs("(n - 1) // max(k, 1)"), 3}, {exprs("n // (k + 1)"), 3}, {exprs("(n - 1) // max(k - 1, 1)"), 2},
			{exprs("(k - 1) // max(n, 1)"), 3}, {exprs("k // (n + 1)"), 3}, {exprs("(k - 1) // max(n - 1, 1)"), 2},
		},
	}
})

// findInSteps finds a polynomial in the numbers and a root, a logarithm or a quotient of them.
func findInSteps(t *table, points []point) (formula, bool) {
	if t.arity >= len(staircases()) {
		return formula{}, false
	}
	for _, s := range staircases()[t.arity] {
		step := story.Tell(story.Say("Polynomial"), story.Say("it is one in the numbers and a function that rises in steps"))
		if f, ok := t.relation(monomials(slices.Concat(variables(t.arity), s.steps), s.degree), points, step); ok {
			f.bits += 2 * choiceBits
			return f, true
		}
	}
	return formula{}, false
}
