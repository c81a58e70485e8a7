package decide

import (
	"cmp"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

// A test is a comparison, with the samples on which it holds.
type test struct {
	holds set
	*comparison
}

type comparison struct {
	cost        int
	op          law.Op
	left, right *law.Node
	modulus     int64 // if not 0, the left side is taken modulo this
}

// node writes the test, or its opposite.
func (c *comparison) node(holds bool) *law.Node {
	left, right := c.left, c.right
	if c.modulus != 0 {
		left = law.Apply(law.Mod, left, law.Int(c.modulus))
	}
	if holds {
		return law.Apply(c.op, left, right)
	} else if c.modulus == 2 {
		return law.Apply(law.Eq, left, law.Int(1-right.Int))
	}
	return law.Negate(law.Apply(c.op, left, right))
}

// constantsBySurcharge are what a term is compared with, by what that adds to its cost.
var constantsBySurcharge = [][]int64{2: {1}, 3: {2, -1}, 4: {3, 4, -2}, 5: {5, 6, 7, 8, 9, 10}}

// modulusSurcharge is what the test of a remainder adds to a term's cost.
var modulusSurcharge = map[int64]int{3: 2, 4: 3, 5: 5, 6: 5, 8: 5}

// addPlainTests makes the tests that every term gets: its sign and its parity.
func (p *pool) addPlainTests(t *term) {
	p.pass(2)
	p.compareWithConstant(t, 0, t.cost+1)
	var even set
	for i, x := range t.values {
		even[i>>6] |= uint64(^x&1) << (i & 63)
	}
	p.addTest(even, comparison{t.cost + 1, law.Eq, t.node, law.Int(0), 2})
}

// addTests makes the other tests of one cost.
func (p *pool) addTests(cost int) {
	for surcharge, constants := range constantsBySurcharge {
		if surcharge == 3 {
			constants = slices.Concat(constants, p.Hints)
		}
		for _, t := range p.ofCost(cost - surcharge) {
			for _, constant := range constants {
				if t.low <= constant && constant <= t.high && p.pass(2) {
					p.compareWithConstant(t, constant, cost)
				}
			}
		}
	}
	for modulus := int64(3); modulus <= 8; modulus++ {
		if surcharge, ok := modulusSurcharge[modulus]; ok {
			for _, t := range p.ofCost(cost - surcharge) {
				if t.high-t.low >= modulus && p.pass(3) {
					p.addRemainders(t, modulus, cost)
				}
			}
		}
	}
	for a, b := range p.pairs(cost-1, true) {
		if a != b && p.areComparable(a, b) && a.low <= b.high && b.low <= a.high {
			if !p.pass(2) {
				return
			}
			p.compare(a.values, b.values, comparison{cost: cost, left: a.node, right: b.node})
		}
	}
}

// areComparable rules out the terms that agree only by accident, as a parity does with any but a plain feature.
// Two parities that are equal have an even sum.
func (p *pool) areComparable(a, b *term) bool {
	if p.Homely && !a.isLike(b) {
		return false
	}
	return !a.narrow() && !b.narrow() || a.node.Op == law.Var && b.node.Op == law.Var
}

func (p *pool) addRemainders(t *term, modulus int64, cost int) {
	classes := make([]set, modulus)
	for i, x := range t.values {
		classes[(x%modulus+modulus)%modulus].add(i)
	}
	for remainder, holds := range classes {
		p.addTest(holds, comparison{cost, law.Eq, t.node, law.Int(int64(remainder)), modulus})
	}
}

func (p *pool) compareWithConstant(t *term, constant int64, cost int) {
	var below, above set
	for i, x := range t.values {
		below[i>>6] |= uint64(x-constant) >> 63 << (i & 63)
		above[i>>6] |= uint64(constant-x) >> 63 << (i & 63)
	}
	p.addOrder(&below, &above, comparison{cost: cost, left: t.node, right: law.Int(constant)})
}

func (p *pool) compare(left, right []int64, c comparison) {
	var below, above set
	for i, x := range left {
		// The values are far from overflow, so the sign of a difference compares them without a branch.
		below[i>>6] |= uint64(x-right[i]) >> 63 << (i & 63)
		above[i>>6] |= uint64(right[i]-x) >> 63 << (i & 63)
	}
	p.addOrder(&below, &above, c)
}

func (p *pool) addOrder(below, above *set, c comparison) {
	c.op = law.Eq
	p.addTest(p.all.minus(below).minus(above), c)
	c.op = law.Le
	p.addTest(p.all.minus(above), c)
	c.op = law.Lt
	p.addTest(*below, c)
}

func (p *pool) addTest(holds set, c comparison) {
	const unitsToKeep = 20
	side := holds
	if side.has(0) {
		side = p.all.minus(&side)
	}
	if hash := side.hash(); side != (set{}) && !p.seenTests[hash] {
		p.seenTests[hash] = true
		kept := c
		p.tests = append(p.tests, test{holds, &kept})
		p.budget.Spend(unitsToKeep)
	}
}

// sortTests orders the tests by cost. They were made in nearly that order.
func (p *pool) sortTests() {
	byCost := map[int][]int32{}
	var costs []int
	for i, t := range p.tests {
		if byCost[t.cost] == nil {
			costs = append(costs, t.cost)
		}
		byCost[t.cost] = append(byCost[t.cost], int32(i))
	}
	slices.SortFunc(costs, cmp.Compare)
	sorted := make([]test, 0, len(p.tests))
	for _, cost := range costs {
		for _, i := range byCost[cost] {
			sorted = append(sorted, p.tests[i])
		}
	}
	p.tests, p.seenTests = sorted, nil
}
