package counts

import (
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
)

const (
	// mostSlices is the most values that a number may take for each to have a formula of its own.
	mostSlices = 8
	// fewestForRare is the shortest line in which powers of 2, primes or squares may be a case.
	fewestForRare = 50
)

// findCases splits a table into regions, and finds a formula for each.
func findCases(t *table, depth int) (found []formula) {
	for _, conditions := range t.splits() {
		if t.isContent(found) {
			break
		}
		if f, ok := t.byCases(conditions, depth); ok {
			found = append(found, f)
		}
	}
	return found
}

// splits lists ways to split t, each as the conditions of all its cases but the last.
func (t *table) splits() (all [][]*law.Node) {
	for axis := range t.arity {
		number := variable(axis)
		for other := range axis {
			pair := []*law.Node{variable(other), number}
			for _, condition := range exprs("n < k", "k < n", "n == k", "(n + k) % 2 == 0") {
				all = append(all, []*law.Node{at(condition, pair...)})
			}
		}
		all = append(all, []*law.Node{expr("A % 2 == 0", number)})
		if t.arity == 1 {
			all = append(all, exprs("n % 3 == 0", "n % 3 == 1"))
			for _, rare := range exprs("n & (n - 1) == 0", "n & (n + 1) == 0", "least_prime_factor(n) == n", "isqrt(n) * isqrt(n) == n") {
				if t.root && t.len() >= fewestForRare {
					all = append(all, []*law.Node{rare})
				}
			}
			continue
		}
		all = append(all, []*law.Node{expr("A == B", number, t.low[axis])})
		if t.limit[axis]-t.low[axis] < mostSlices {
			var each []*law.Node
			for value := t.low[axis]; value < t.limit[axis]; value++ {
				each = append(each, expr("A == B", number, value))
			}
			all = append(all, each)
		}
	}
	if t.arity == 2 {
		for _, condition := range exprs("n % max(k, 1) == 0", "n < 2 * k", "k < 2 * n", "n * k % 2 == 0") {
			all = append(all, []*law.Node{condition})
		}
		all = append(all, exprs("n == k", "n < k"))
	}
	return all
}

// byCases returns a formula that has one for where each condition is the first to hold, and one for the rest.
func (t *table) byCases(conditions []*law.Node, depth int) (formula, bool) {
	const fewest = 3 // points of a case
	if len(conditions) == 0 {
		return t.best(depth)
	}
	own, others := t.where(conditions[0]), t.where(law.Negate(conditions[0]))
	if min(own.len(), others.len()) < fewest {
		return formula{}, false
	}
	rest, ok := others.byCases(conditions[1:], depth)
	if !ok {
		return formula{}, false
	}
	first, ok := own.best(depth)
	if !ok {
		return formula{}, false
	}
	f := told(expr("A if B else C", first.body, conditions[0], rest.body),
		story.Tell(story.Say("Cases"), story.Say("the table falls into parts, each with a law of its own")), first, rest)
	f.bits += 2 * choiceBits
	return f, true
}
