package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

// The search for expressions keeps whichever test it meets first of those that agree, and that may be an obscure one.

// plainer returns f with each test that factors a number, or takes a gcd, put as a person would, where that fits too.
func (s *Source) plainer(f Formula) Formula {
	for _, body := range rewritings(f.Body, plainTests) {
		other := f
		other.Body = law.Simplify(body)
		if s.Fits(other) {
			other.generated += max(0, other.Cost()-f.Cost()) // it must not lose its rank for being plain
			return s.plainer(other)
		}
	}
	return f
}

// rewritings returns each tree in which one node of n has given way to one of its alternatives.
func rewritings(n *law.Node, alternatives func(*law.Node) []*law.Node) []*law.Node {
	trees := alternatives(n)
	for i, arg := range n.Args {
		for _, other := range rewritings(arg, alternatives) {
			args := slices.Clone(n.Args)
			args[i] = other
			trees = append(trees, n.With(args...))
		}
	}
	return trees
}

// plainTests returns the tests that a long list, or a comparison of factors or of a gcd, often comes to, and their opposites.
func plainTests(n *law.Node) (tests []*law.Node) {
	if n.Op == law.In && len(n.Table) > obviousCost {
		return []*law.Node{isPowerOfTwo(n.Args[0]), isPowerOfTwo(law.Plus(n.Args[0], 1))}
	}
	if !slices.Contains([]law.Op{law.Eq, law.Ne, law.Lt, law.Le}, n.Op) {
		return nil
	}
	var visit func(m *law.Node)
	visit = func(m *law.Node) {
		switch m.Op {
		case law.Gcd:
			tests = append(tests, law.Apply(law.And, by(law.Eq, m.Args[0], 0), by(law.Eq, m.Args[1], 0)),
				law.Apply(law.And, isEven(m.Args[0]), isEven(m.Args[1])))
		case law.GcdOf:
			tests = append(tests, by(law.Eq, countWhere(m.Args[0], isOdd(itemVar)), 0))
		case law.LeastFactor, law.Omega, law.Primes, law.Exponents:
			x := m.Args[0]
			tests = append(tests, isEven(x), law.Apply(law.Or, isEven(x), by(law.Eq, x, 1)), isPowerOfTwo(x))
		}
		for _, arg := range m.Args {
			if !m.Op.Binds() { // what a loop binds means nothing outside it
				visit(arg)
			}
		}
	}
	visit(n)
	for _, test := range tests {
		tests = append(tests, law.Negate(test))
	}
	return tests
}

func isPowerOfTwo(x *law.Node) *law.Node { return law.Apply(law.Eq, law.Apply(law.Lowbit, x), x) }

// withLowbits returns n with lowbit(x) in place of 2^ctz(x). The two differ at 0, so the result must still be shown to fit.
func withLowbits(n *law.Node) *law.Node {
	n = n.MapArgs(withLowbits)
	if n.Op == law.Pow2 && n.Args[0].Op == law.Ctz {
		return law.Apply(law.Lowbit, n.Args[0].Args...)
	}
	return n
}

// readsLists reports a formula over the digits or the factors of a number. Of a few values, that is a coincidence.
func (f Formula) readsLists() (reads bool) {
	law.Walk(f.Body, func(n *law.Node) {
		_, gives := n.Op.Signature()
		reads = reads || gives == law.List
	})
	return reads
}
