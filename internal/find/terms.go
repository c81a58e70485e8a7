package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// maxKeptTerms bounds the terms whose values are kept to build on: about 100 MB of them.
	maxKeptTerms = 25000
	// largestTerm drops terms that explode, which no law of a small table is made of.
	largestTerm = 1 << 40
	// unitsPerPass is what it takes to make one term or comparison on every working sample, and to look it up.
	unitsPerPass = 250
	narrowRange  = 3 // of the values of a narrow term
)

// A term is an integer expression, with its value on each working sample.
type term struct {
	node   *law.Node
	cost   int
	values []int64

	signed    bool // some value is negative
	narrow    bool // it is a parity or the like, which laws add and compare but do little else with
	divisible bool // it is nearly always positive, so that dividing by it is no trick
}

// An operation builds a term from one or two others. Its cost says how seldom it stands in a law.
type operation struct {
	op        law.Op
	cost      int
	constant  int64 // if not 0, the second operand
	symmetric bool
}

var (
	unaryOperations = []operation{
		{op: law.Add, constant: 1, cost: 1}, {op: law.Sub, constant: 1, cost: 1},
		{op: law.Mod, constant: 2, cost: 1}, {op: law.Div, constant: 2, cost: 1},
		{op: law.Abs, cost: 1}, {op: law.Mul, constant: 2, cost: 2},
		{op: law.Mod, constant: 3, cost: 2}, {op: law.Mod, constant: 4, cost: 2},
		{op: law.Ctz, cost: 2}, {op: law.Popcount, cost: 2}, {op: law.Lowbit, cost: 2}, {op: law.BitLen, cost: 2},
		{op: law.Omega, cost: 2}, {op: law.LeastFactor, cost: 2}, {op: law.Isqrt, cost: 2},
		{op: law.Div, constant: 3, cost: 3}, {op: law.Mul, constant: 3, cost: 3},
		{op: law.LowFib, cost: 3}, {op: law.Primes, cost: 3}, {op: law.DigitSum, cost: 3}, {op: law.Pow2, cost: 3},
	}
	binaryOperations = []operation{
		{op: law.Add, cost: 1, symmetric: true}, {op: law.Sub, cost: 1}, {op: law.Mod, cost: 1}, {op: law.Div, cost: 1},
		{op: law.BitXor, cost: 1, symmetric: true}, {op: law.Mul, cost: 1, symmetric: true},
		{op: law.Min, cost: 1, symmetric: true}, {op: law.Max, cost: 1, symmetric: true},
		{op: law.BitOr, cost: 2, symmetric: true}, {op: law.BitAnd, cost: 2, symmetric: true},
		{op: law.Gcd, cost: 2, symmetric: true}, {op: law.NimMul, cost: 3, symmetric: true},
	}
)

// hintedOperations divide by the hints, and by their successors: to take up to k is to count modulo k + 1.
func hintedOperations(hints []int64) []operation {
	var operations []operation
	for _, hint := range usefulHints(hints) {
		operations = append(operations,
			operation{op: law.Mod, constant: hint, cost: 2}, operation{op: law.Div, constant: hint, cost: 2},
			operation{op: law.Mod, constant: hint + 1, cost: 2})
	}
	return operations
}

// usefulHints returns the largest few hints beyond the constants that are always tried.
func usefulHints(hints []int64) []int64 {
	const most = 4
	useful := slices.DeleteFunc(slices.Clone(hints), func(hint int64) bool { return hint < 3 || hint > largestTerm })
	return useful[max(0, len(useful)-most):]
}

// An enumerator makes terms in order of cost, and keeps one of those that are equal on the working samples.
type enumerator struct {
	budget  *work.Budget
	byCost  [][]*term
	kept    int
	seen    map[uint64]struct{}
	scratch []int64
	passes  int         // the passes over the working samples that are left
	visit   func(*term) // sees each new term, whose values last only if it is kept
}

// pass counts one pass over the working samples.
func (e *enumerator) pass() {
	e.passes--
	e.budget.Spend(unitsPerPass)
}

// level makes the terms of one cost from the cheaper ones, and from those atoms that have it.
func (e *enumerator) level(cost int, atoms []*term, unary []operation) {
	e.byCost = append(e.byCost, nil)
	for _, atom := range atoms {
		if atom.cost == cost {
			copy(e.scratch, atom.values)
			e.admit(cost, func() *law.Node { return atom.node })
		}
	}
	for _, o := range unary {
		for _, a := range e.ofCost(cost - o.cost) {
			if e.budget.Err() != nil {
				return
			}
			e.applyUnary(o, a, cost)
		}
	}
	for _, o := range binaryOperations {
		for left := cost - o.cost - 1; left >= 1 && (!o.symmetric || 2*left >= cost-o.cost); left-- {
			for _, a := range e.ofCost(left) {
				if e.passes <= 0 || e.budget.Err() != nil {
					return
				}
				for _, b := range e.ofCost(cost - o.cost - left) {
					e.applyBinary(o, b, a, cost)
					if a == b && o.symmetric {
						break // the rest are the same pairs, turned round
					}
				}
			}
		}
	}
}

func (e *enumerator) ofCost(cost int) []*term {
	if cost < 1 || cost > len(e.byCost) {
		return nil
	}
	return e.byCost[cost-1]
}

func (e *enumerator) applyUnary(o operation, a *term, cost int) {
	// Only abs, sums and parities of a difference that changes sign turn up in laws.
	if e.passes <= 0 || a.signed != (o.op == law.Abs) && (o.constant == 0 || o.op == law.Mul) {
		return
	}
	if a.narrow && o.op != law.Add && o.op != law.Sub && o.op != law.Mul && o.op != law.Mod {
		return
	}
	e.pass()
	apply := law.Unary(o.op)
	if o.constant != 0 {
		binary := law.Binary(o.op)
		apply = func(x int64) (int64, bool) { return binary(x, o.constant) }
	}
	for i, x := range a.values {
		var ok bool
		if e.scratch[i], ok = apply(x); !ok {
			return
		}
	}
	e.admit(cost, func() *law.Node {
		if o.constant != 0 {
			return by(o.op, a.node, o.constant)
		}
		return law.Apply(o.op, a.node)
	})
}

// suits rules out the terms that fit only by accident. They would make the search longer and its laws obscure.
func (o operation) suits(a, b *term) bool {
	if a == b {
		return o.op == law.Mul
	}
	switch o.op {
	case law.Add, law.Sub:
		return true
	case law.Mul, law.BitXor:
		return !a.signed && !b.signed
	case law.Min, law.Max:
		return !a.narrow && !b.narrow
	case law.Gcd:
		return a.divisible && b.divisible && !a.narrow && !b.narrow
	case law.Mod, law.Div:
		return b.divisible && !a.narrow && !b.narrow
	}
	return !a.signed && !b.signed && !a.narrow && !b.narrow
}

func (e *enumerator) applyBinary(o operation, a, b *term, cost int) {
	if !o.suits(a, b) || e.passes <= 0 {
		return
	}
	e.pass()
	apply := law.Binary(o.op)
	for i, x := range a.values {
		var ok bool
		if e.scratch[i], ok = apply(x, b.values[i]); !ok {
			return
		}
	}
	e.admit(cost, func() *law.Node {
		if o.symmetric && a.cost < b.cost {
			return law.Apply(o.op, b.node, a.node)
		}
		return law.Apply(o.op, a.node, b.node)
	})
}

// admit takes the term whose values are in the scratch space, unless it is constant, huge or known.
func (e *enumerator) admit(cost int, build func() *law.Node) {
	low, high, hash, positive := e.scratch[0], e.scratch[0], uint64(0), 0
	for i, x := range e.scratch {
		low, high = min(low, x), max(high, x)
		hash += uint64(x) * sampleWeights[i]
		positive += int(uint64(-x) >> 63)
	}
	if _, known := e.seen[hash]; known || low == high || high > largestTerm || low < -largestTerm {
		return
	}
	t := &term{
		node: build(), cost: cost, values: e.scratch,
		signed: low < 0, narrow: high-low <= narrowRange, divisible: low >= 0 && 5*positive >= 4*len(e.scratch),
	}
	if t.narrow && t.node.Op == law.Div && t.node.Args[1].Op != law.Const {
		return // a comparison in disguise
	}
	e.seen[hash] = struct{}{}
	e.visit(t)
	// A term is worth its memory only while the passes left could still reach the terms that are built on it.
	if e.kept < min(maxKeptTerms, e.passes/4) {
		t.values = slices.Clone(t.values)
		e.byCost[cost-1] = append(e.byCost[cost-1], t)
		e.kept++
	}
}

// sampleWeights make a hash of values out of one sum of products.
var sampleWeights = func() (weights [workingSize]uint64) {
	for i := range weights {
		weights[i] = hashOf([]int64{int64(i), 1, 2}) | 1
	}
	return weights
}()
