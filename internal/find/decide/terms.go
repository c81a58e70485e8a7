package decide

import (
	"cmp"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// mostKeptTerms bounds the terms whose values are kept to build on: some 100 MB of them.
	mostKeptTerms = 25_000
	// largestTerm keeps differences and small multiples of terms clear of overflow.
	largestTerm = 1 << 58
	// dearestTest ends the enumeration where few atoms take few values, so that new terms run out.
	dearestTest = 14
	// samplesPerUnit is how many samples a pass over them handles in one unit of work.
	samplesPerUnit = 5
)

// A term is an integer expression, with its value on each sample.
type term struct {
	node      *law.Node
	cost      int
	values    []int64
	low, high int64
	kind      kind
}

type kind int8

const (
	ordinary kind = iota
	linear        // a sum or a multiple of other terms, which a linear fit can make for itself
	nimber        // an XOR, which no law adds or divides
)

func (a Atom) kind() kind {
	if a.Nimber {
		return nimber
	}
	return ordinary
}

// narrow reports a parity or the like, which laws add and compare but do little else with.
func (t *term) narrow() bool { return t.high-t.low <= 2 }

// An operation builds a term from one or two others. Its cost says how seldom it stands in a law.
type operation struct {
	op       law.Op
	cost     int
	constant int64 // if not 0, the second operand
}

var (
	unaryOperations = []operation{
		{law.Add, 1, 1}, {law.Sub, 1, 1}, {law.Mul, 1, 2}, {law.Div, 1, 2}, {law.Mod, 1, 2}, {law.Abs, 1, 0},
		{law.Div, 2, 3}, {law.Mod, 2, 3}, {law.Mul, 3, 3}, {law.Mod, 3, 4}, {law.Div, 3, 4},
		{law.Ctz, 3, 0}, {law.Popcount, 3, 0}, {law.BitLen, 3, 0}, {law.Omega, 3, 0}, {law.Isqrt, 3, 0},
		{law.LeastFactor, 3, 0},
	}
	binaryOperations = []operation{
		{op: law.Sub, cost: 1}, {op: law.Add, cost: 1}, {op: law.Min, cost: 1}, {op: law.Max, cost: 1},
		{op: law.Mod, cost: 1}, {op: law.Div, cost: 2}, {op: law.Mul, cost: 2}, {op: law.BitXor, cost: 2},
		{op: law.Gcd, cost: 3}, {op: law.BitAnd, cost: 3},
	}
)

// suits rules out the terms that fit only by accident. They would make the search longer and its laws obscure.
func (o operation) suits(a, b *term) bool {
	switch {
	case (a.kind == nimber || b != nil && b.kind == nimber) && !o.isBitwise():
		return false
	case b == nil && o.op == law.Abs:
		return a.low < 0 && a.high > 0
	case b == nil && o.constant != 0:
		return !a.narrow() || o.op == law.Mul || o.op == law.Mod
	case b == nil:
		return a.low >= 0 && !a.narrow()
	case a == b:
		return o.op == law.Mul && !a.narrow()
	case o.op == law.Add || o.op == law.Sub:
		return true
	case o.op == law.Min || o.op == law.Max:
		return !a.narrow() && !b.narrow()
	case o.op == law.Div || o.op == law.Mod:
		return b.low > 0 && !a.narrow() && !b.narrow()
	}
	return a.low >= 0 && b.low >= 0 && (o.op == law.Mul || !a.narrow() && !b.narrow())
}

// isHomely rules out the terms that take thought to read, since they fold a test into arithmetic.
func (o operation) isHomely(a, b *term) bool {
	switch o.op {
	case law.Min, law.Max:
		return a.node.Op == law.Var && b.node.Op == law.Var
	case law.Abs:
		return a.node.Op == law.Var || a.node.Op == law.Sub && a.node.Args[1].Op != law.Const
	case law.Add, law.Sub:
		return a.isLike(cmp.Or(b, a))
	case law.Mul:
		return b == nil && a.isLike(a)
	}
	return o.constant != 0
}

// isLike reports whether a person would add or compare two terms: they are of one sort, and neither is rounded.
func (t *term) isLike(other *term) bool {
	isRounded := func(t *term) bool { return t.node.Op == law.Div || t.node.Op == law.Mod }
	return t.narrow() == other.narrow() && (t.kind == nimber) == (other.kind == nimber) && !isRounded(t) && !isRounded(other)
}

func (o operation) isBitwise() bool {
	return o.op == law.BitXor || o.op == law.BitAnd || o.op == law.BitLen || o.op == law.Mod && o.constant == 2
}

// kind returns that of its result.
func (o operation) kind() kind {
	switch {
	case o.op == law.Add || o.op == law.Sub || o.op == law.Mul && o.constant != 0:
		return linear
	case o.op == law.BitXor:
		return nimber
	}
	return ordinary
}

func (o operation) symmetric() bool { return o.op != law.Sub && o.op != law.Div && o.op != law.Mod }

// A pool is all that a list may be made of, cheapest first.
type pool struct {
	Task
	budget *work.Budget
	all    set

	terms     [][]*term // by cost
	kept      int
	seenTerms map[uint64]bool
	scratch   []int64

	tests     []test
	seenTests map[uint64]bool

	leaves     []*leaf
	seenLeaves map[uint64]*leaf
	basis      []*term      // what a linear fit may combine
	fitted     map[set]bool // the samples on which it has been tried
}

func newPool(b *work.Budget, task Task) *pool {
	p := &pool{
		Task: task, budget: b, all: firstSamples(len(task.Target)), scratch: make([]int64, len(task.Target)),
		seenTerms: map[uint64]bool{}, seenTests: map[uint64]bool{}, seenLeaves: map[uint64]*leaf{}, fitted: map[set]bool{},
	}
	p.addConstantLeaves()
	unary := slices.Clone(unaryOperations)
	for _, hint := range task.Hints {
		unary = append(unary, operation{law.Mod, 3, hint}, operation{law.Div, 3, hint}, operation{law.Mod, 3, hint + 1})
	}
	// Once the budget is spent, a level holds nothing but its atoms.
	for cost := 1; cost < dearestTest; cost++ {
		p.terms = append(p.terms, nil)
		for i, atom := range task.Atoms {
			if atom.Cost == cost {
				copy(p.scratch, atom.Values)
				p.admit(cost, atom.kind(), func() *law.Node { return law.Variable(Variable(i)) })
			}
		}
		p.addTests(cost + 1)
		p.addTerms(cost, unary)
	}
	p.chooseBasis()
	return p
}

// pass pays for so many passes over the samples, and reports whether the budget allows them.
func (p *pool) pass(passes int) bool {
	return p.budget.Err() == nil && p.budget.Spend(int64(passes*len(p.Target)/samplesPerUnit+passes)) == nil
}

func (p *pool) allows(o operation, a, b *term) bool {
	return o.suits(a, b) && (!p.Homely || o.isHomely(a, b))
}

func (p *pool) ofCost(cost int) []*term {
	if cost < 1 || cost > len(p.terms) {
		return nil
	}
	return p.terms[cost-1]
}

// addTerms makes the terms of one cost from the cheaper ones.
func (p *pool) addTerms(cost int, unary []operation) {
	parts := cost // what an operation and its operands may cost together
	if p.Homely {
		parts-- // so that one more test is cheaper than arithmetic that stands in for it
	}
	for _, o := range unary {
		for _, a := range p.ofCost(parts - o.cost) {
			if p.allows(o, a, nil) && !p.apply(o, a, nil, cost) {
				return
			}
		}
	}
	for _, o := range binaryOperations {
		for a, b := range p.pairs(parts-o.cost, o.symmetric()) {
			if p.allows(o, a, b) && !p.apply(o, a, b, cost) {
				return
			}
		}
	}
}

// pairs yields the pairs of terms whose costs add up to that, the dearer one first where their order is free.
func (p *pool) pairs(cost int, unordered bool) func(yield func(a, b *term) bool) {
	return func(yield func(a, b *term) bool) {
		for left := (cost + 1) / 2; left < cost; left++ {
			for _, a := range p.ofCost(left) {
				for _, b := range p.ofCost(cost - left) {
					if !yield(a, b) || !unordered && a != b && !yield(b, a) {
						return
					}
					if a == b {
						break // the rest are the same pairs, turned round
					}
				}
			}
		}
	}
}

// apply offers the result of an operation as a term, and reports whether the budget allowed that.
func (p *pool) apply(o operation, a, b *term, cost int) bool {
	if !p.pass(3) {
		return false
	}
	unary, binary, fits := law.Unary(o.op), law.Binary(o.op), true
	for i := 0; i < len(p.scratch) && fits; i++ {
		switch {
		case b != nil:
			p.scratch[i], fits = binary(a.values[i], b.values[i])
		case o.constant != 0:
			p.scratch[i], fits = binary(a.values[i], o.constant)
		default:
			p.scratch[i], fits = unary(a.values[i])
		}
	}
	if fits {
		p.admit(cost, o.kind(), func() *law.Node {
			if b != nil {
				return law.Apply(o.op, a.node, b.node)
			} else if o.constant == 0 {
				return law.Apply(o.op, a.node)
			} else if o.op == law.Mul {
				return law.Apply(o.op, law.Int(o.constant), a.node)
			}
			return law.Apply(o.op, a.node, law.Int(o.constant))
		})
	}
	return true
}

// admit takes the term whose values are in the scratch space, unless it is constant, huge or known.
func (p *pool) admit(cost int, kind kind, build func() *law.Node) {
	low, high, hash := p.scratch[0], p.scratch[0], uint64(0)
	for _, x := range p.scratch {
		low, high = min(low, x), max(high, x)
		hash = hash*0x9e3779b97f4a7c15 + uint64(x)
	}
	if p.seenTerms[hash] || low == high || high > largestTerm || low < -largestTerm {
		return
	}
	p.seenTerms[hash] = true
	t := &term{node: build(), cost: cost, values: p.scratch, low: low, high: high, kind: kind}
	p.addPlainTests(t)
	p.addTermLeaves(t)
	if p.kept < mostKeptTerms {
		t.values = slices.Clone(t.values)
		p.terms[cost-1] = append(p.terms[cost-1], t)
		p.kept++
	}
}
