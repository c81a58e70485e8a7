package logic

import (
	"math/big"

	"github.com/dabiao/dabiao/internal/law"
)

// A Number is an unknown integer in terms of variables: itself, or its quotient and remainder by the Modulus.
// In that form a remainder, which costs a diagram as many nodes as the modulus is large, is linear.
type Number struct {
	Value  *Term
	Vars   []*Term
	Proper *Term // holds for just one choice of the variables with each value
}

// Whole returns a number of one variable, or of none if the interval leaves no choice.
func (p *Pool) Whole(lo, hi *big.Int) Number {
	if lo.Cmp(hi) >= 0 {
		return Number{p.Big(lo), nil, p.True}
	}
	v := p.Var(lo, hi)
	return Number{v, []*Term{v}, p.True}
}

// Fresh returns a number that takes every value of an interval, and perhaps more.
func (p *Pool) Fresh(lo, hi *big.Int) Number {
	m := p.Modulus
	if m == nil || lo.Cmp(hi) >= 0 || m.IsConst() && plus(hi, negated(lo)).Cmp(maxOf(plus(m.Lo, m.Lo), big.NewInt(255))) <= 0 {
		return p.Whole(lo, hi)
	}
	q := p.Var(minOf(floor(lo, m.Lo), zero), maxOf(floor(hi, m.Lo), one))
	r := p.Var(zero, plus(m.Hi, minusOne))
	return Number{p.Add(p.Mul(m, q), r), []*Term{q, r}, p.Lt(r, m)}
}

// Spell returns what the variables of n must be for it to have a value. They may fall outside their intervals.
func (p *Pool) Spell(n Number, value *Term) []*Term {
	switch {
	case value == n.Value:
		return n.Vars
	case len(n.Vars) == 2:
		return []*Term{p.Div(value, p.Modulus), p.Mod(value, p.Modulus)}
	}
	return []*Term{value}[:len(n.Vars)]
}

// Mul returns the product.
func (p *Pool) Mul(a, b *Term) *Term {
	if !a.IsConst() && (b.IsConst() || b == p.Modulus || a != p.Modulus && b.id < a.id) {
		a, b = b, a
	}
	switch {
	case a.IsConst():
		return p.scale(a.Const, b)
	case a == p.Modulus && b.Op == Sum:
		products := []*Term{p.scale(b.Const, a)}
		for i, arg := range b.Args {
			products = append(products, p.scale(b.Coefs[i], p.Mul(a, arg)))
		}
		return p.Add(products...)
	}
	corners := []*big.Int{times(a.Lo, b.Lo), times(a.Lo, b.Hi), times(a.Hi, b.Lo), times(a.Hi, b.Hi)}
	return p.applied(law.Mul, minOf(corners...), maxOf(corners...), a, b)
}

// multiples writes a as m × quotient + rest, taking out the products that have m as a factor. That may be nil.
func (p *Pool) multiples(a, m *Term) (quotient, rest *Term) {
	quotient, rest = p.False, a
	_, coefs, terms := a.Addends()
	for i, t := range terms {
		if t.Op == Applied && t.Law == law.Mul && t.Args[0] == m {
			quotient, rest = p.Add(quotient, p.scale(coefs[i], t.Args[1])), p.Sub(rest, p.scale(coefs[i], t))
		}
	}
	return quotient, rest
}

// reduce writes a as m × quotient + rest for a positive constant m, so that the coefficients of the rest are below m.
func (p *Pool) reduce(a *Term, m *big.Int) (quotient, rest *Term) {
	constant, coefs, terms := a.Addends()
	quotients := make([]*big.Int, len(coefs))
	for i, coef := range coefs {
		quotients[i] = new(big.Int).Quo(coef, m)
	}
	quotient = p.Linear(new(big.Int).Quo(constant, m), quotients, terms)
	return quotient, p.Sub(a, p.scale(m, quotient))
}

// Div rounds down. As in a law, a // 0 is 0.
func (p *Pool) Div(a, m *Term) *Term {
	if test, yes, no := p.cases(a); test != nil && m == p.Modulus {
		return p.If(test, p.Div(yes, m), p.Div(no, m))
	}
	switch {
	case m == p.False:
		return m
	case m.IsConst() && m.Const.Sign() < 0:
		return p.Div(p.Neg(a), p.Neg(m))
	case m.IsConst():
		quotient, rest := p.reduce(a, m.Const)
		return p.Add(quotient, p.applied(law.Div, floor(rest.Lo, m.Const), floor(rest.Hi, m.Const), rest, m))
	case m == p.Modulus:
		quotient, rest := p.multiples(a, m)
		return p.Add(quotient, p.fewTimes(rest))
	}
	return p.quotient(a, m)
}

// quotient is Div with no rule to help.
func (p *Pool) quotient(a, m *Term) *Term {
	if a.Lo.Sign() >= 0 && m.Lo.Sign() >= 0 {
		return p.applied(law.Div, zero, floor(a.Hi, maxOf(m.Lo, one)), a, m)
	}
	return p.applied(law.Div, negated(a.Magnitude()), a.Magnitude(), a, m)
}

// nearQuotients is how many multiples of a variable modulus, on either side of 0, a number is compared with.
const nearQuotients = 2

// nearMultiples chooses by the quotient of a by the Modulus, where that is near 0.
func (p *Pool) nearMultiples(a, below, above *Term, at func(quotient int64) *Term) *Term {
	reaches := func(quotient int64) *Term { return p.Le(p.Mul(p.Int(quotient), p.Modulus), a) }
	result := below
	for quotient := int64(-nearQuotients); quotient < nearQuotients; quotient++ {
		result = p.If(reaches(quotient), at(quotient), result)
	}
	return p.If(reaches(nearQuotients), above, result)
}

// fewTimes is a // Modulus, in linear terms where that is small.
func (p *Pool) fewTimes(a *Term) *Term {
	far := p.quotient(a, p.Modulus)
	return p.nearMultiples(a, p.Min(far, p.Int(-nearQuotients-1)), p.Max(far, p.Int(nearQuotients)), p.Int)
}

// Mod has the sign of m. As in a law, a % 0 is a.
func (p *Pool) Mod(a, m *Term) *Term {
	if test, yes, no := p.cases(a); test != nil && m == p.Modulus {
		return p.If(test, p.Mod(yes, m), p.Mod(no, m))
	}
	switch {
	case m == p.False:
		return a
	case m.IsConst() && m.Const.Sign() < 0:
		return p.Neg(p.Mod(p.Neg(a), p.Neg(m)))
	case m.IsConst():
		return p.remainder(a, m)
	case m.Lo.Sign() <= 0:
		most := maxOf(a.Magnitude(), m.Magnitude())
		return p.applied(law.Mod, minOf(zero, a.Lo, m.Lo), most, a, m)
	}
	_, rest := p.multiples(a, m)
	far := p.applied(law.Mod, zero, plus(m.Hi, minusOne), rest, m)
	if m != p.Modulus {
		return far
	}
	return p.nearMultiples(rest, far, far, func(quotient int64) *Term { return p.Sub(rest, p.Mul(p.Int(quotient), m)) })
}

// remainder is Mod by a positive constant.
func (p *Pool) remainder(a, m *Term) *Term {
	_, rest := p.reduce(a, m.Const)
	_, coefs, terms := rest.Addends()
	for i, t := range terms {
		if t.Op == Applied && t.Law == law.Mul && m.Within(1, 16) && !t.IsSmall() { // the factors' remainders will do
			small := p.Mul(p.remainder(t.Args[0], m), p.remainder(t.Args[1], m))
			rest = p.Add(rest, p.scale(coefs[i], p.Sub(small, t)))
		}
	}
	if quotient := floor(rest.Lo, m.Const); quotient.Cmp(floor(rest.Hi, m.Const)) == 0 {
		return p.Sub(rest, p.Big(times(quotient, m.Const)))
	}
	if rest.Op == Applied && rest.Law == law.Div && m == p.Int(2) && rest.Args[1].IsPowerOfTwo() {
		return p.If(p.Eq(p.bitwise(law.BitAnd, rest.Args[0], rest.Args[1]), p.False), p.False, p.True) // one far bit
	}
	return p.applied(law.Mod, zero, plus(m.Const, minusOne), rest, m)
}

// Digit returns a // weight % base, for positive constants. A far one would be dear to work out, and is left as it is.
func (p *Pool) Digit(a, weight, base *Term) *Term {
	if a.IsConst() || weight.IsPowerOfTwo() {
		return p.Mod(p.Div(a, weight), base)
	}
	return p.intern(Term{Op: Digit, Args: []*Term{a, weight, base}, Lo: zero, Hi: plus(base.Const, minusOne)})
}

// IsPowerOfTwo reports whether t is such a constant.
func (t *Term) IsPowerOfTwo() bool {
	return t.IsConst() && t.Const.Sign() > 0 && t.Const.TrailingZeroBits() == uint(t.Const.BitLen()-1)
}

// applied returns an operator of a law as it stands, or its value if the arguments are constants.
func (p *Pool) applied(op law.Op, lo, hi *big.Int, args ...*Term) *Term {
	var values []*big.Int
	for _, arg := range args {
		if !arg.IsConst() {
			return p.intern(Term{Op: Applied, Law: op, Args: args, Lo: lo, Hi: hi})
		}
		values = append(values, arg.Const)
	}
	value := law.Exact(op, values...)
	if value == nil {
		Stop("%v is out of reach", op)
	}
	return p.Big(value)
}
