package find

import (
	"cmp"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/work"
)

// A test is a comparison, with the working samples on which it holds.
type test struct {
	holds       bitset
	cost        int
	op          law.Op
	left, right *law.Node
}

// node writes the test, or its opposite.
func (t *test) node(opposite bool) *law.Node {
	if !opposite {
		return law.Apply(t.op, t.left, t.right)
	}
	if t.op == law.Eq && t.left.Op == law.Mod && t.left.Args[1].Is(2) && t.right.Op == law.Const {
		return by(law.Eq, t.left, 1-t.right.Int)
	}
	return law.Negate(t.node(false))
}

// A leaf is an expression for the value, with the working samples on which it is right.
type leaf struct {
	right bitset
	cost  int
	node  *law.Node
}

// A pool is all that a formula may be made of, cheapest first.
type pool struct {
	target []int64
	all    bitset
	truth  bool

	tests     []test
	testIndex map[uint64]int32 // by the hash of a test's side that lacks sample 0
	leaves    []leaf           // where the target is a truth, the tests serve as leaves too
	leafSeen  map[uint64]struct{}
	keys      []*term // terms whose value alone settles the target

	terms enumerator
}

// newPool enumerates the terms over some atoms, until it has made so many passes over the working samples.
func newPool(budget *work.Budget, src *Source, target []int64, atoms []*term, passes int) *pool {
	const dearest = 12 // ends the search where few atoms take few values, so that new terms run out
	p := &pool{
		target: target, all: firstBits(len(target)), truth: src.Truth,
		testIndex: map[uint64]int32{}, leafSeen: map[uint64]struct{}{},
	}
	p.terms = enumerator{budget: budget, seen: map[uint64]struct{}{}, scratch: make([]int64, len(target)), passes: passes}
	p.terms.visit = func(t *term) { p.add(t, src.Hints) }
	for _, value := range slices.Compact(slices.Sorted(slices.Values(target))) {
		p.addLeaf(make([]int64, len(target)), value, 1, func() *law.Node { return src.literal(value) })
	}
	unary := slices.Concat(unaryOperations, hintedOperations(src.Hints))
	// Once the passes are made, a level holds nothing but its atoms.
	for cost := 1; cost <= dearest && budget.Err() == nil; cost++ {
		p.terms.level(cost, atoms, unary)
		p.comparePairs(budget, cost)
	}
	if budget.Err() != nil {
		p.tests, p.testIndex = nil, nil // to sort them would take seconds, and nothing will search them
	} else {
		p.compareAtoms(atoms, passes/4)
	}
	slices.SortStableFunc(p.leaves, func(a, b leaf) int { return cmp.Compare(a.cost, b.cost) })
	p.sortTests()
	return p
}

// sortTests orders the tests by cost, in one pass since they are many and large.
func (p *pool) sortTests() {
	var starts [64]int32
	for i := range p.tests {
		starts[p.tests[i].cost+1]++
	}
	for cost := 1; cost < len(starts); cost++ {
		starts[cost] += starts[cost-1]
	}
	sorted, places := make([]test, len(p.tests)), make([]int32, len(p.tests))
	for i, t := range p.tests {
		sorted[starts[t.cost]], places[i] = t, starts[t.cost]
		starts[t.cost]++
	}
	for hash, i := range p.testIndex {
		p.testIndex[hash] = places[i]
	}
	p.tests = sorted
}

// add makes the tests and leaves of a new term.
func (p *pool) add(t *term, hints []int64) {
	for _, constant := range constantsFor(t, hints) {
		surcharge := 2
		if constant == 0 || constant == 1 {
			surcharge = 1
		}
		p.compare(t, &term{node: law.Int(constant), cost: surcharge - 1}, constant)
	}
	if t.cost > 1 {
		for _, atom := range p.terms.ofCost(1) {
			p.compare(t, atom, 0)
		}
	}
	if !p.truth {
		p.addLeaf(t.values, 0, t.cost, func() *law.Node { return t.node })
		for _, i := range []int{len(t.values) - 1, len(t.values) / 2} {
			offset := p.target[i] - t.values[i]
			p.addLeaf(t.values, offset, t.cost+2, func() *law.Node { return law.Plus(t.node, offset) })
		}
	}
	if len(p.keys) < maxKeys && !feedsOnItself(t.node) && p.settles(t) {
		p.keys = append(p.keys, t)
	}
}

// constantsFor returns the constants to compare a term with: more of them for a cheaper term.
func constantsFor(t *term, hints []int64) []int64 {
	const cheap, smallest = 3, 16
	switch {
	case t.cost > cheap+1:
		return []int64{0, 1}
	case t.cost > cheap:
		return []int64{0, 1, 2}
	}
	values := slices.Compact(slices.Sorted(slices.Values(t.values)))
	from, _ := slices.BinarySearch(values, -2)
	return slices.Concat(values[from:min(len(values), from+smallest/t.cost)], usefulHints(hints))
}

// comparePairs makes the tests between two kept terms whose costs add up to one more than the given one.
func (p *pool) comparePairs(budget *work.Budget, cost int) {
	for small := 1; 2*small <= cost+1; small++ {
		if small == 1 && cost > 1 {
			continue // add has done those
		}
		for _, a := range p.terms.ofCost(cost + 1 - small) {
			if budget.Err() != nil {
				return
			}
			for _, b := range p.terms.ofCost(small) {
				if a == b || p.terms.passes <= 0 {
					break
				}
				p.compare(a, b, 0)
			}
		}
	}
}

// compareAtoms makes the tests between two dear atoms, such as two totals of a list, which no level reaches.
func (p *pool) compareAtoms(atoms []*term, passes int) {
	if len(atoms)*len(atoms)/2 > passes {
		return
	}
	for i, a := range atoms {
		for _, b := range atoms[:i] {
			if !a.narrow && !b.narrow {
				p.compare(a, b, 0)
			}
		}
	}
}

// compare makes the tests between a and b. Where b has no values, it is the given constant.
func (p *pool) compare(a, b *term, constant int64) {
	if b.values != nil && a.narrow != b.narrow {
		return // a parity equals a size only by accident
	}
	p.terms.pass()
	var below, above bitset
	for start := 0; start < len(a.values); start += 64 {
		var less, more uint64
		chunk := a.values[start:min(start+64, len(a.values))]
		// The values are far from overflow, so the sign of a difference compares them without a branch.
		if b.values == nil {
			for i, x := range chunk {
				less |= uint64(x-constant) >> 63 << (i & 63)
				more |= uint64(constant-x) >> 63 << (i & 63)
			}
		} else {
			for i, y := range b.values[start : start+len(chunk)] {
				less |= uint64(chunk[i]-y) >> 63 << (i & 63)
				more |= uint64(y-chunk[i]) >> 63 << (i & 63)
			}
		}
		below[start/64], above[start/64] = less, more
	}
	cost := a.cost + b.cost + 1
	if b.cost > 1 && b.values != nil {
		cost++ // two unrelated terms often happen to compare as a plainer test would
	}
	p.addTest(test{p.all.minus(&below).minus(&above), cost, law.Eq, a.node, b.node})
	p.addTest(test{below, cost, law.Lt, a.node, b.node})
	p.addTest(test{p.all.minus(&above), cost, law.Le, a.node, b.node})
}

func (p *pool) addTest(t test) {
	side := p.canonical(t.holds)
	if side == (bitset{}) {
		return
	}
	hash := side.hash()
	if i, known := p.testIndex[hash]; !known {
		p.testIndex[hash] = int32(len(p.tests))
		p.tests = append(p.tests, t)
	} else if t.cost < p.tests[i].cost {
		p.tests[i] = t
	}
}

// canonical returns the one of a set and its complement that lacks sample 0.
func (p *pool) canonical(set bitset) bitset {
	if set[0]&1 == 1 {
		return p.all.minus(&set)
	}
	return set
}

// addLeaf offers values + offset as the target.
func (p *pool) addLeaf(values []int64, offset int64, cost int, build func() *law.Node) {
	const leastRight = 4 // a formula that is right less often is no better than a list of constants
	var right bitset
	for i, value := range values {
		if value+offset == p.target[i] {
			right.add(i)
		}
	}
	if _, known := p.leafSeen[right.hash()]; !known && (cost == 1 || right.count() >= leastRight) {
		p.leafSeen[right.hash()] = struct{}{}
		p.leaves = append(p.leaves, leaf{right, cost, build()})
	}
}

// settles reports whether samples with the same value of t have the same target, and enough of them share one.
func (p *pool) settles(t *term) bool {
	// Most terms fail on their small values, which need no map.
	var small [64]int64
	var met uint64
	for i, value := range t.values {
		if value >= 0 && value < int64(len(small)) {
			if met>>value&1 == 1 && small[value] != p.target[i] {
				return false
			}
			small[value], met = p.target[i], met|1<<value
		}
	}
	if met&(met-1) == 0 {
		return false
	}
	targets := map[int64]int64{}
	for i, value := range t.values {
		if target, seen := targets[value]; seen && target != p.target[i] || 3*len(targets) > 2*len(t.values) {
			return false
		}
		targets[value] = p.target[i]
	}
	return true
}

// feedsOnItself reports a term such as n % (n // 2), which settles many a table by accident.
func feedsOnItself(n *law.Node) (found bool) {
	if n.Op == law.Mod || n.Op == law.Div || n.Op == law.Gcd || n.Op == law.Mul && !law.Equal(n.Args[0], n.Args[1]) {
		law.Walk(n.Args[1], func(m *law.Node) { found = found || m.Op == law.Var && n.Args[0].Uses(m.Name) > 0 })
	}
	return found || slices.ContainsFunc(n.Args, feedsOnItself)
}
