package whole

import (
	"cmp"
	"slices"

	"github.com/dabiao/dabiao/internal/find/decide"
	"github.com/dabiao/dabiao/internal/law"
)

// asOneCondition joins the rules that choose between two labels.
func asOneCondition(rules []decide.Rule) []decide.Rule {
	label, n := rules[0].Then, len(rules)
	condition := rules[n-2].When
	if rules[n-2].Then.Int != label.Int {
		condition = opposite(condition)
	}
	for _, rule := range slices.Backward(rules[:n-2]) {
		if rule.Then.Int == label.Int {
			condition = law.Apply(law.Or, rule.When, condition)
		} else {
			condition = law.Apply(law.And, opposite(rule.When), condition)
		}
	}
	return []decide.Rule{{When: condition, Then: label}, {Then: law.Int(1 - label.Int)}}
}

// opposite negates a condition without a "not".
func opposite(n *law.Node) *law.Node {
	switch n.Op {
	case law.And:
		return law.Apply(law.Or, opposite(n.Args[0]), opposite(n.Args[1]))
	case law.Or:
		return law.Apply(law.And, opposite(n.Args[0]), opposite(n.Args[1]))
	case law.Differ:
		return law.Apply(law.Differ, opposite(n.Args[0]), n.Args[1])
	}
	return law.Negate(n)
}

// plain writes the comparisons of a formula as a person would: a < b for a - b < 0, and n <= 4 for (n - 1) // 2 <= 1.
func plain(n *law.Node) *law.Node {
	if n == nil || len(n.Args) == 0 {
		return n
	}
	copied := *n
	copied.Args = nil
	for _, arg := range n.Args {
		copied.Args = append(copied.Args, plain(arg))
	}
	switch n = &copied; n.Op {
	case law.Not:
		return opposite(n.Args[0])
	case law.Eq, law.Ne, law.Lt, law.Le:
		if left, right := n.Args[0], n.Args[1]; right.Op == law.Const {
			return cmp.Or(unwrap(n.Op, left, right.Int), n)
		} else if left.Op == law.Const && (n.Op == law.Lt || n.Op == law.Le) {
			return law.Negate(plain(law.Negate(n))) // which has the constant on the right
		}
	}
	return n
}

// unwrap compares a term with a constant by way of the term's own operands, or returns nil.
func unwrap(op law.Op, term *law.Node, c int64) *law.Node {
	if len(term.Args) != 2 {
		return nil
	}
	x, k := term.Args[0], term.Args[1]
	switch {
	case term.Op == law.Sub && k.Op != law.Const && c == 0:
		return law.Apply(op, x, k)
	case k.Op != law.Const:
		return nil
	case term.Op == law.Add:
		return plain(law.Apply(op, x, law.Int(c-k.Int)))
	case term.Op == law.Sub:
		return plain(law.Apply(op, x, law.Int(c+k.Int)))
	case term.Op == law.Div && k.Int > 0 && op == law.Le:
		return plain(law.Apply(op, x, law.Int((c+1)*k.Int-1)))
	case term.Op == law.Div && k.Int > 0 && op == law.Lt:
		return plain(law.Apply(op, x, law.Int(c*k.Int)))
	case term.Op == law.Mod && k.Int == 2 && op == law.Ne && (c == 0 || c == 1):
		return law.Apply(law.Eq, term, law.Int(1-c))
	}
	return nil
}
