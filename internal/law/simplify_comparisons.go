package law

import "math"

// Negate returns the opposite of a truth value, without a Not where a comparison can turn round.
func Negate(n *Node) *Node {
	switch n.Op {
	case Not:
		return n.Args[0]
	case Eq:
		return Apply(Ne, n.Args...)
	case Ne:
		return Apply(Eq, n.Args...)
	case Lt:
		return Apply(Le, n.Args[1], n.Args[0])
	case Le:
		return Apply(Lt, n.Args[1], n.Args[0])
	case And:
		return Apply(Or, Negate(n.Args[0]), Negate(n.Args[1]))
	case Or:
		return Apply(And, Negate(n.Args[0]), Negate(n.Args[1]))
	case Differ:
		return Apply(Differ, Negate(n.Args[0]), n.Args[1])
	}
	return Apply(Not, n)
}

func tidyComparison(n *Node) *Node {
	a, b := n.Args[0], n.Args[1]
	equality := n.Op == Eq || n.Op == Ne
	switch {
	case a.Op != Const && Equal(a, b):
		return Bool(n.Op == Eq || n.Op == Le)
	case b.Op == Const:
		return tidyBound(n, a, b.Int)
	case a.Op == Const && equality:
		return n.With(b, a)
	case a.Op == Const:
		opposite := Negate(n) // which has the constant on the right
		if better := tidyBound(opposite, b, a.Int); better != nil {
			return Apply(Not, better)
		}
		return nil
	}
	x, leftShift := Offset(a)
	y, rightShift := Offset(b)
	switch excess, fits := sub(leftShift, rightShift); {
	case fits && n.Op == Le && excess == 1:
		return Apply(Lt, x, y)
	case fits && n.Op == Lt && excess == -1:
		return Apply(Le, x, y)
	}
	return nil
}

// tidyBound rewrites n, which compares a term with the constant c, by way of the term's own operands.
func tidyBound(n, term *Node, c int64) *Node {
	equality := n.Op == Eq || n.Op == Ne
	inner, shift := Offset(term)
	bound, fits := sub(c, shift)
	switch {
	case shift != 0 && fits:
		return n.With(inner, Int(bound))
	case c == 0 && (term.Op == Sub || term.Op == BitXor && equality):
		return n.With(term.Args...)
	case c == 0 && term.Op == Abs && equality:
		return n.With(term.Args[0], Int(0))
	case term.Op == If && term.Args[1].Op == Const && term.Args[2].Op == Const:
		return term.With(term.Args[0], n.With(term.Args[1], Int(c)), n.With(term.Args[2], Int(c)))
	case term.Op == Div && !equality && term.Args[1].Op == Const && term.Args[1].Int > 0:
		divisor := term.Args[1].Int
		least, fits := mul(c, divisor) // of the numbers whose quotient is c
		if fits && n.Op == Lt {
			return n.With(term.Args[0], Int(least))
		} else if fits && least <= math.MaxInt64-divisor {
			return n.With(term.Args[0], Int(least+divisor-1))
		}
	}
	return nil
}
