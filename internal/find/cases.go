package find

import (
	"cmp"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// maxTreeCost bounds a formula with cases. The longest laws in editorials come to about this.
	maxTreeCost = 60
	// splitTests is how many of the cheapest tests may divide the cases. Any test may end one.
	splitTests = 40000
	// bitsPerCost is what a unit of cost must gain, in bits of the target, for a split to look promising.
	bitsPerCost = 3.5
	// differCost is high because "exactly one of" is hard to read.
	differCost = 4
	// unitsPerSplit is what it takes to weigh one test as a way to divide some samples.
	unitsPerSplit = 8
)

// A tree is a formula with cases, and its cost.
type tree struct {
	node *law.Node
	cost int
}

// A caseSearch looks for the cheapest tree over a pool: depth first, likeliest splits first, and never dearer
// than the best so far.
type caseSearch struct {
	*pool
	budget  *work.Budget
	classes []bitset // the samples of each of the commonest values
	visits  int      // how many more sets of samples may be split
	solved  map[bitset]attempt
}

// An attempt is the best tree for a set of samples, or the bound below which there was none.
type attempt struct {
	tree
	bound int
}

// bestTree returns the cheapest formula that it finds for the working samples within so many visits, or nil.
func bestTree(budget *work.Budget, p *pool, visits int) *law.Node {
	s := caseSearch{pool: p, budget: budget, visits: visits, solved: map[bitset]attempt{}}
	for _, l := range p.leaves {
		if _, isTruth := l.node.Known(); isTruth || l.node.Op == law.Const {
			s.classes = append(s.classes, l.right)
		}
	}
	best := tree{cost: maxTreeCost}
	if p.truth {
		best = s.differing(best)
	}
	if found := s.solve(p.all, best.cost, 0); found.node != nil {
		best = found
	}
	return best.node
}

// trues returns the samples whose target is true.
func (s *caseSearch) trues() *bitset { return &s.classes[len(s.classes)-1] }

// differing looks for two tests of which exactly one holds, which no greedy split would find.
func (s *caseSearch) differing(best tree) tree {
	for i := range s.tests[:min(len(s.tests), splitTests)] {
		first := &s.tests[i]
		rest := first.holds.xor(s.trues())
		side := s.canonical(rest)
		if j, ok := s.testIndex[side.hash()]; ok && first.cost+s.tests[j].cost+differCost < best.cost {
			second := &s.tests[j]
			node := law.Apply(law.Differ, first.node(false), second.node(second.holds != rest))
			best = tree{node, first.cost + second.cost + differCost}
		}
	}
	return best
}

// solve returns the cheapest tree that it finds for some samples, if that costs less than bound.
func (s *caseSearch) solve(samples bitset, bound, depth int) tree {
	const cheapestSplit = 4 // a test and two leaves
	if earlier, ok := s.solved[samples]; ok && (earlier.node != nil || earlier.bound >= bound) {
		if earlier.cost < bound {
			return earlier.tree
		}
		return tree{}
	}
	best := s.cheapestLeaf(&samples, bound)
	if best.cost > cheapestSplit && s.visits > 0 && s.budget.Err() == nil {
		s.visits--
		s.budget.Spend(int64(len(s.leaves)+min(len(s.tests), splitTests)) * unitsPerSplit)
		for _, t := range s.splits(&samples, best.cost, depth) {
			if found := s.split(samples, t, best.cost, depth); found.node != nil {
				best = found
			}
		}
	}
	s.solved[samples] = attempt{best, bound}
	return best
}

func (s *caseSearch) split(samples bitset, t *test, bound, depth int) tree {
	inside, outside := samples.and(&t.holds), samples.minus(&t.holds)
	opposite := inside.count() > outside.count() // so that the exception is stated first
	if opposite {
		inside, outside = outside, inside
	}
	if bound -= t.cost; bound <= 2 {
		return tree{}
	}
	yes := s.solve(inside, bound-1, depth+1)
	if yes.node == nil {
		return tree{}
	}
	no := s.solve(outside, bound-yes.cost, depth+1)
	if no.node == nil {
		return tree{}
	}
	if holds, known := yes.node.Known(); known && !holds {
		return tree{choose(t.node(!opposite), no.node, yes.node), t.cost + yes.cost + no.cost}
	}
	return tree{choose(t.node(opposite), yes.node, no.node), t.cost + yes.cost + no.cost}
}

// cheapestLeaf returns the cheapest formula without cases for some samples, or else no formula at the bound.
func (s *caseSearch) cheapestLeaf(samples *bitset, bound int) tree {
	for i := 0; i < len(s.leaves) && s.leaves[i].cost < bound; i++ {
		if l := &s.leaves[i]; l.right.equalWithin(samples, samples) {
			return tree{l.node, l.cost}
		}
	}
	if s.truth {
		trues, falses := s.trues(), s.all.minus(s.trues())
		for i := 0; i < len(s.tests) && s.tests[i].cost < bound; i++ {
			t := &s.tests[i]
			if same := t.holds.equalWithin(trues, samples); same || t.holds.equalWithin(&falses, samples) {
				return tree{t.node(!same), t.cost}
			}
		}
	}
	return tree{cost: bound}
}

// A ranking keeps the few best of many choices.
type ranking[T any] struct {
	size    int
	choices []scored[T]
}

type scored[T any] struct {
	choice T
	score  float64
}

func (r *ranking[T]) wants(score float64) bool {
	return len(r.choices) < r.size || score > r.choices[r.size-1].score
}

func (r *ranking[T]) offer(choice T, score float64) {
	if r.wants(score) {
		i, _ := slices.BinarySearchFunc(r.choices, score, func(c scored[T], score float64) int {
			return cmp.Or(cmp.Compare(score, c.score), -1)
		})
		r.choices = slices.Insert(r.choices, i, scored[T]{choice, score})
		r.choices = r.choices[:min(len(r.choices), r.size)]
	}
}

// splits returns the likeliest tests to divide some samples by: those that sort the values best,
// and those that fence off the most samples on which one leaf is right.
func (s *caseSearch) splits(samples *bitset, bound, depth int) []*test {
	tests := s.tests[:min(len(s.tests), splitTests)]
	end, _ := slices.BinarySearchFunc(tests, bound-2, func(t test, cost int) int { return cmp.Compare(t.cost, cost) })
	tests = tests[:end]
	best := ranking[*test]{size: max(2, 6-depth)}
	leaves := s.likelyLeaves(samples, tests, &best)
	for _, l := range leaves {
		s.fence(samples, l, tests, &best)
	}
	var chosen []*test
	for _, c := range best.choices {
		if !slices.Contains(chosen, c.choice) {
			chosen = append(chosen, c.choice)
		}
	}
	return chosen
}

// likelyLeaves returns the leaves that are right on most of some samples. On the way, it ranks the tests
// by what they tell of a truth.
func (s *caseSearch) likelyLeaves(samples *bitset, tests []test, splits *ranking[*test]) []leaf {
	likely := ranking[leaf]{size: 4}
	var leaves []leaf
	if !s.truth {
		for i := range s.leaves {
			l := &s.leaves[i]
			likely.offer(*l, float64(l.right.common(samples))-bitsPerCost*float64(l.cost))
		}
	} else {
		leaves = slices.Clone(s.leaves)
		trues := samples.and(s.trues())
		n, k := samples.count(), trues.count()
		telling := ranking[*test]{size: 2}
		for i := range tests {
			t := &tests[i]
			inside, hits := t.holds.common(samples), t.holds.common(&trues)
			if inside == 0 || inside == n {
				continue
			}
			price := bitsPerCost * float64(t.cost)
			telling.offer(t, entropy(n, k)-entropy(inside, hits)-entropy(n-inside, k-hits)-price)
			agreed := hits + (n - inside) - (k - hits)
			if score := float64(max(agreed, n-agreed)) - price; likely.wants(score) {
				right := t.holds.xor(s.trues())
				if 2*agreed > n {
					right = s.all.minus(&right)
				}
				likely.offer(leaf{right: right, cost: t.cost}, score)
			}
		}
		for _, c := range telling.choices {
			splits.offer(c.choice, c.score)
		}
	}
	for _, c := range likely.choices {
		leaves = append(leaves, c.choice)
	}
	return leaves
}

// fence ranks the tests that have a side on which a leaf is always right, by what that side explains.
func (s *caseSearch) fence(samples *bitset, l leaf, tests []test, splits *ranking[*test]) {
	wrong := samples.minus(&l.right)
	n, before := samples.count(), s.disorder(samples)
	widest := ranking[*test]{size: 2}
	var none bitset
	for i := range tests {
		t := &tests[i]
		var rest bitset
		switch {
		case t.holds.equalWithin(&none, &wrong):
			rest = samples.minus(&t.holds)
		case t.holds.equalWithin(&wrong, &wrong):
			rest = samples.and(&t.holds)
		default:
			continue
		}
		if left := rest.count(); left > 0 && left < n {
			widest.offer(t, before-s.disorder(&rest)-bitsPerCost*float64(t.cost+l.cost-1))
		}
	}
	for _, c := range widest.choices {
		splits.offer(c.choice, c.score)
	}
}

// disorder estimates the bits that it takes to list the target of some samples.
func (s *caseSearch) disorder(samples *bitset) float64 {
	const bitsPerValue = 2
	if s.truth {
		return entropy(samples.count(), samples.common(s.trues()))
	}
	return bitsPerValue * float64(samples.count())
}

// entropy returns the bits that it takes to say which k of n samples are true.
func entropy(n, k int) float64 { return xLogXs[n] - xLogXs[k] - xLogXs[n-k] }

var xLogXs = func() (table [workingSize + 1]float64) {
	for n := range table {
		table[n] = xLogX(n)
	}
	return table
}()
