package decide

import (
	"cmp"
	"slices"
)

// A step is the search for the rules that may come next, on the samples that are left.
type step struct {
	*pool
	left   set
	tests  []test // those that are cheap enough
	likely []*leaf
	shares []set // the samples of each likely leaf, without overlap
	best   ranking[option]
}

// options returns the most promising rules for some samples, at a cost below bound. A rule is right on all it takes.
func (p *pool) options(left set, bound, depth int, pairs bool) []option {
	const kept, secondShare = 12, 6
	end, _ := slices.BinarySearchFunc(p.tests, bound-1, func(t test, cost int) int { return cmp.Compare(t.cost, cost) })
	s := step{pool: p, left: left, tests: p.tests[:end], best: ranking[option]{size: kept}}
	cheap := s.cheapLiterals()
	if !p.Labels && !p.fitted[left] && p.covering(&left) == nil {
		p.fitted[left] = true
		s.addLeavesForSides(cheap, depth)
	}
	if last := p.covering(&left); last != nil {
		s.best.offer(option{rule: rule{leaf: last}}, bitsPerCost*float64(last.cost), 0)
	}
	s.likely, s.shares = p.likelyLeaves(left)
	s.addFences(nil, s.tests)
	s.addDiffering(depth)
	if !pairs {
		return s.best.choices
	}
	for _, first := range slices.Concat(s.tellingLiterals(), cheap) {
		s.addFences([]literal{first}, s.tests[:min(len(s.tests), max(2000, len(p.tests)/secondShare))])
	}
	return s.best.choices
}

// addLeavesForSides looks for longer leaves on all the samples, and then on each side of the cheap tests.
func (s *step) addLeavesForSides(cheap []literal, depth int) {
	thirds := len(s.basis) / 8 >> depth
	s.addLinearLeaves(&s.left, thirds)
	s.addExtremes(&s.left)
	// What the best leaf gets wrong may all be one other outcome.
	if rest := s.left.minus(&s.leavesByShare(&s.left)[0].right); rest != (set{}) {
		s.addLinearLeaves(&rest, thirds/4)
		s.addExtremes(&s.left)
	}
	if s.covering(&s.left) != nil {
		return
	}
	for _, l := range cheap[:len(cheap)>>min(depth, 2)] {
		if side := l.among(s.left); s.covering(&side) == nil {
			s.addLinearLeaves(&side, thirds/16)
		}
	}
	s.addExtremes(&s.left)
}

// bits returns what it takes to state the targets of some of the samples that are left.
func (s *step) bits(samples *set) float64 {
	count := samples.count()
	bits, missed := xLogX[count], count
	for i := range s.shares {
		n := samples.common(&s.shares[i])
		bits, missed = bits-xLogX[n], missed-n
	}
	return bits - xLogX[missed] + bitsPerMiss*float64(missed)
}

func (s *step) offer(r rule, taken *set) {
	rest, price := s.left.minus(taken), bitsPerCost*float64(r.cost())
	if !s.best.wants(price) {
		return
	}
	bits := s.bits(&rest)
	if slices.ContainsFunc(s.likely, func(l *leaf) bool { return rest.within(&l.right) }) {
		bits = 0
	}
	if s.best.wants(price + bits) {
		r.literals = slices.Clone(r.literals)
		s.best.offer(option{r, bits}, price+bits, rest.hash())
	}
}

// addFences offers each rule of the given literals and one more test, which keeps out all that a likely leaf gets wrong.
func (s *step) addFences(given []literal, tests []test) {
	const unitsToRank = 8
	inside := rule{literals: given}.among(s.left)
	literals := append(slices.Clone(given), literal{})
	for _, l := range s.likely {
		wrong, right := inside.minus(&l.right), inside.and(&l.right)
		if wrong == (set{}) || right == (set{}) || s.budget.Spend(int64(len(tests)/testsPerUnit)) != nil {
			continue
		}
		ranked := int64(0)
		for i := range tests {
			if wrongInside, apart := wrong.side(&tests[i].holds); apart {
				literals[len(given)] = literal{&tests[i], !wrongInside}
				if taken := literals[len(given)].among(right); taken != (set{}) {
					s.offer(rule{literals, l}, &taken)
					ranked++
				}
			}
		}
		s.budget.Spend(ranked * unitsToRank)
	}
}

// cheapLiterals returns both sides of the cheapest tests that divide the samples, each division once.
func (s *step) cheapLiterals() (literals []literal) {
	const most = 16
	seen := map[set]bool{{}: true, s.left: true}
	for i := 0; i < len(s.tests) && len(literals) < 2*most; i++ {
		if inside := s.left.and(&s.tests[i].holds); !seen[inside] {
			seen[inside], seen[s.left.minus(&inside)] = true, true
			literals = append(literals, literal{&s.tests[i], true}, literal{&s.tests[i], false})
		}
	}
	return literals
}

// tellingLiterals returns both sides of the tests that say most about the targets, for their cost.
func (s *step) tellingLiterals() (literals []literal) {
	const most = 8
	if s.budget.Spend(int64(len(s.tests)*(1+len(s.shares)))) != nil {
		return nil
	}
	telling := ranking[*test]{size: most}
	for i := range s.tests {
		t := &s.tests[i]
		inside, outside := s.left.and(&t.holds), s.left.minus(&t.holds)
		if bits := s.bits(&inside) + s.bits(&outside) + 2*bitsPerCost*float64(t.cost); telling.wants(bits) {
			telling.offer(t, bits, inside.hash()^outside.hash())
		}
	}
	for _, t := range telling.choices {
		literals = append(literals, literal{t, true}, literal{t, false})
	}
	return literals
}

// addDiffering looks for two or three tests whose XOR parts two labels. Each alone may say nothing.
func (s *step) addDiffering(depth int) {
	const unitsPerLookUp, firstOfThree, secondOfThree = 3, 40, 2000
	if len(s.likely) != 2 || s.shares[0].or(&s.shares[1]) != s.left {
		return
	}
	tests := s.tests[:min(len(s.tests), max(secondOfThree, len(s.pool.tests)>>(1+depth)))]
	// A division of the samples is known by its side without the first of them.
	first := s.left.first()
	division := func(inside set) uint64 {
		if inside = inside.and(&s.left); inside.has(first) {
			inside = s.left.minus(&inside)
		}
		return inside.linearHash()
	}
	hashes, index := make([]uint64, len(tests)), make(map[uint64]*test, len(tests))
	for i := range slices.Backward(tests) {
		hashes[i] = division(tests[i].holds)
		index[hashes[i]] = &tests[i]
	}
	target, lookUps := division(s.shares[0]), 3*len(tests)
	try := func(hash uint64, parts ...*test) {
		if last := index[hash^target]; last != nil {
			if joined := differing(append(parts, last)...); !s.Homely || joined.modulus == 2 {
				s.addFences(nil, []test{*joined})
			}
		}
	}
	for i := range tests {
		try(hashes[i], &tests[i])
		for j := 0; i < firstOfThree && j < min(len(tests), secondOfThree) && tests[i].modulus == 2; j++ {
			try(hashes[i]^hashes[j], &tests[i], &tests[j])
			lookUps++
		}
	}
	s.budget.Spend(int64(lookUps * unitsPerLookUp))
}
