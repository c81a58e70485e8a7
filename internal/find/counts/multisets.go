package counts

import (
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
)

// findMultisets finds that the values count multisets of parts, by total size, which is Euler's transform. The counts
// of the parts have a law, as in partitions, or follow from the values themselves, as in trees.
func findMultisets(t *table, depth int) (found []formula) {
	const fewest = 8
	for shift := int64(0); shift <= 1 && t.root && t.arity == 1 && t.wide(); shift++ {
		wholes, parts := t.partsOf(shift)
		if parts.len() < fewest {
			continue
		}
		whole := t.define(names[:1], variable(0), law.Filled)
		// The parts of size n are share times the value at n, plus rest.
		share, rest, ok := parts.ownShare(wholes, whole)
		if !ok {
			share = law.Int(0)
			rest, ok = parts.best(depth)
		}
		first, simple := t.listed(nil, wholes[1:2])
		if !ok || !simple {
			continue
		}
		part := t.define(names[:1], expr("A if n < 2 else B * C + D", first, share, whole(variable(0)), rest.body), law.Afresh)
		overParts := func(term string) *law.Node { return withCalls(overDivisors(term), self, part) }
		weight := t.define(names[:1], overParts("A * f(A)"), law.Filled)
		t.funcs[whole().Name].Body = expr("1 if n < 1 else A if n < 2 else (sum([B * C for i in range(1, n)]) + D + n * E) / n / (1 - F)",
			first, weight(expr("i")), whole(expr("n - i")), overParts("0 if A == n else A * f(A)"), rest.body, share)
		step := story.Tell(story.Say("Transform"), story.Say("the values count multisets of simpler parts"))
		if f, ok := t.settle(told(whole(law.Plus(variable(0), -shift)), step, rest, formula{bits: 2 * choiceBits})); ok {
			found = append(found, f)
		}
	}
	return found
}

// partsOf returns the values at shift + n, with 1 for n = 0, and how many parts of each size they are made of.
func (t *table) partsOf(shift int64) (wholes []int64, parts *table) {
	const longest = 64
	wholes, parts = []int64{1}, t.newTable(1, t.limit)
	weights := []int64{0} // for each n, the sum of d times the parts of size d, over its divisors
	for n := int64(1); n <= longest; n++ {
		value, known := t.value(point{n + shift})
		if !known {
			break
		}
		weight := t.mul(n, value)
		for i := int64(1); i < n; i++ {
			weight = t.sub(weight, t.mul(weights[i], wholes[n-i]))
		}
		wholes, weights = append(wholes, value), append(weights, weight)
		for d := int64(1); d < n; d++ {
			if n%d == 0 {
				weight = t.sub(weight, t.mul(d, parts.values[d-1]))
			}
		}
		count, _ := t.over(weight, n)
		parts.put(point{n}, count)
	}
	parts.made = byTransform
	return wholes, parts.closed()
}

// ownShare returns the parts of size n as a share of the wholes of that size, and a multiple of those one smaller.
func (t *table) ownShare(wholes []int64, whole func(...*law.Node) *law.Node) (share *law.Node, rest formula, ok bool) {
	weights, _, ok := t.solve(t.ring, [][]int64{wholes[1 : len(wholes)-1], wholes[2:]}, t.values[1:])
	if !ok || len(weights) == 0 {
		return nil, rest, false
	}
	weights = append(weights, 0)
	rest, ok = t.weighted([]*law.Node{whole(expr("n - 1"))}, weights[:1])
	share, simple := t.listed(nil, weights[1:2])
	rest.bits += t.valueBits(weights[1])
	return share, rest, ok && simple && weights[1] != 1
}
