package logic

import "slices"

// Bool returns a settled condition.
func (p *Pool) Bool(holds bool) *Term {
	if holds {
		return p.True
	}
	return p.False
}

func (p *Pool) condition(op Op, args ...*Term) *Term {
	return p.intern(Term{Op: op, Args: args, Lo: zero, Hi: one})
}

// Not returns the opposite.
func (p *Pool) Not(a *Term) *Term {
	switch {
	case a.IsConst():
		return p.Bool(a == p.False)
	case a.Op == Not:
		return a.Args[0]
	}
	return p.condition(Not, a)
}

// And holds where all do.
func (p *Pool) And(all ...*Term) *Term {
	result := p.True
	for _, a := range all {
		for a.Op == Not && a.Args[0].Op == And && result != p.False && p.Implies(result, a.Args[0].Args[0]) {
			a = p.Not(a.Args[0].Args[1])
		}
		switch {
		case p.Implies(result, a):
		case p.Implies(a, result):
			result = a
		case p.Implies(result, p.Not(a)):
			return p.False
		default:
			result = p.condition(And, result, a)
		}
	}
	return result
}

// Or holds where any does.
func (p *Pool) Or(some ...*Term) *Term {
	none := p.True
	for _, a := range some {
		none = p.And(none, p.Not(a))
	}
	return p.Not(none)
}

// Either is b where a holds, and c elsewhere.
func (p *Pool) Either(a, b, c *Term) *Term { return p.Or(p.And(a, b), p.And(p.Not(a), c)) }

// Holds returns a truth value as a condition, even where If has chosen it or a function has given it.
func (p *Pool) Holds(a *Term) *Term {
	switch {
	case a.Op == Choice:
		return p.Either(a.Args[0], p.Holds(a.Args[1]), p.Holds(a.Args[2]))
	case a.Op < AtMostZero:
		return p.Not(p.Eq(a, p.False))
	}
	return a
}

// Implies reports whether b is plainly a part of a: one of the conditions that were added to make it, or all so far.
func (p *Pool) Implies(a, b *Term) bool {
	if a == p.False || b == p.True {
		return true
	}
	for ; a.Op == And && a != b && a.Args[1] != b && a.id > b.id; a = a.Args[0] {
		p.Spend(1)
	}
	return a == b || a.Op == And && a.Args[1] == b
}

// Exists holds where a does for some values of the variables, within their intervals.
func (p *Pool) Exists(vars []*Term, a *Term) *Term {
	if len(vars) == 0 || a.IsConst() {
		return a
	}
	return p.condition(Exists, slices.Concat([]*Term{a}, vars)...)
}

// Le is a ≤ b.
func (p *Pool) Le(a, b *Term) *Term {
	gap := p.Sub(a, b)
	if gap.Hi.Sign() <= 0 || gap.Lo.Sign() > 0 {
		return p.Bool(gap.Hi.Sign() <= 0)
	}
	if test, yes, no := p.cases(gap); test != nil {
		return p.Either(test, p.Le(yes, p.False), p.Le(no, p.False))
	}
	if quotient, rest := p.multiples(gap, p.Modulus); quotient != p.False { // m·q + r ≤ 0 just if q ≤ -r // m
		return p.Le(quotient, p.Div(p.Neg(rest), p.Modulus))
	}
	return p.condition(AtMostZero, gap)
}

// Lt is a < b.
func (p *Pool) Lt(a, b *Term) *Term { return p.Le(p.Plus(a, 1), b) }

// Between is lo ≤ a ≤ hi.
func (p *Pool) Between(lo, a, hi *Term) *Term { return p.And(p.Le(lo, a), p.Le(a, hi)) }

// Eq is a = b.
func (p *Pool) Eq(a, b *Term) *Term {
	gap := p.Sub(a, b)
	if gap.IsConst() || gap.Hi.Sign() < 0 || gap.Lo.Sign() > 0 {
		return p.Bool(gap == p.False)
	}
	if test, yes, no := p.cases(gap); test != nil {
		return p.Either(test, p.Eq(yes, p.False), p.Eq(no, p.False))
	}
	if quotient, _ := p.multiples(gap, p.Modulus); quotient != p.False {
		return p.Between(b, a, b)
	}
	return p.condition(IsZero, gap)
}

// Equal holds where two lists of one length agree.
func (p *Pool) Equal(a, b []*Term) *Term {
	all := p.True
	for i := range a {
		all = p.And(all, p.Eq(a[i], b[i]))
	}
	return all
}
