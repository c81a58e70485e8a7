package optimise

import (
	"cmp"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// mostTerms is the longest sum that is taken apart. A longer one is better shared than added up anew.
const mostTerms = 5

// A term is a multiple of a node that is no sum.
type term struct {
	*node
	times int64
}

func (n *node) asSum() ([]term, int64) {
	switch {
	case n.isConstant():
		return nil, n.value
	case n.terms == nil:
		return []term{{n, 1}}, 0
	}
	return n.terms, n.plus
}

// sum returns a + times * b.
func (w *walker) sum(a *node, times int64, b *node) *node {
	terms, plus := a.asSum()
	more, morePlus := b.asSum()
	terms = slices.Clone(terms)
	for _, t := range more {
		if i := slices.IndexFunc(terms, func(u term) bool { return u.node == t.node }); i >= 0 {
			terms[i].times += times * t.times
		} else {
			terms = append(terms, term{t.node, times * t.times})
		}
	}
	terms = slices.DeleteFunc(terms, func(t term) bool { return t.times == 0 })
	if len(terms) > mostTerms {
		return w.addTerm(a, term{b, times})
	}
	// The oldest come first, so that the part which a loop does not change is a node of its own.
	slices.SortFunc(terms, func(s, t term) int { return cmp.Or(s.born-t.born, s.id-t.id) })
	return w.learn(w.addUp(terms, plus+times*morePlus), w.boundsOfSum(terms, plus+times*morePlus))
}

func (w *walker) addUp(terms []term, plus int64) *node {
	if len(terms) == 0 {
		return w.constant(plus)
	}
	n := terms[0].node
	if terms[0].times != 1 {
		n = w.pure(ir.Mul, n, w.constant(terms[0].times))
	}
	for _, t := range terms[1:] {
		n = w.addTerm(n, t)
	}
	if plus != 0 {
		n = w.pure(ir.Add, n, w.constant(plus))
	}
	if n != terms[0].node {
		n.terms, n.plus = terms, plus
	}
	return n
}

func (w *walker) addTerm(n *node, t term) *node {
	switch t.times {
	case 1:
		return w.pure(ir.Add, n, t.node)
	case -1:
		return w.pure(ir.Sub, n, t.node)
	}
	return w.pure(ir.Add, n, w.pure(ir.Mul, t.node, w.constant(t.times)))
}

func (w *walker) boundsOfSum(terms []term, plus int64) interval {
	total := interval{plus, plus}
	for _, t := range terms {
		total = total.plus(w.bounds(t.node).times(t.times))
	}
	return total
}

// variablePart returns n without the constant of its sum.
func (n *node) variablePart() *node {
	if n.plus != 0 {
		return n.args[0]
	}
	return n
}

// address is evaluate, but it takes out of a sum the factor by which a processor can scale an index for nothing.
func (w *walker) address(e *ir.Expr) *node {
	n := w.evaluate(e)
	terms, plus := n.asSum()
	all := int64(8)
	for _, t := range terms {
		all |= t.times
	}
	scale := all & -all
	if scale == 1 || len(terms) < 2 {
		return n
	}
	index := slices.Clone(terms)
	for i := range index {
		index[i].times /= scale
	}
	return w.learn(w.addUp([]term{{w.addUp(index, 0), scale}}, plus), w.bounds(n))
}
