package logic

import (
	"math/big"
	"slices"
)

// mostWays is the most cases into which a comparison is taken apart. Past it, a choice gets a word of its own.
const mostWays = 64

// Addends returns t as a constant plus multiples of terms that are no sums.
func (t *Term) Addends() (constant *big.Int, coefs []*big.Int, terms []*Term) {
	if t.Op == Sum {
		return t.Const, t.Coefs, t.Args
	}
	return zero, []*big.Int{one}, []*Term{t}
}

// Linear returns a constant plus multiples of terms.
func (p *Pool) Linear(constant *big.Int, coefs []*big.Int, terms []*Term) *Term {
	merged := map[*Term]*big.Int{}
	sum := Term{Op: Sum, ways: 1}
	for i, t := range terms {
		own, factors, parts := t.Addends()
		constant = plus(constant, times(coefs[i], own))
		for j, part := range parts {
			if merged[part] == nil {
				merged[part], sum.Args = new(big.Int), append(sum.Args, part)
			}
			merged[part].Add(merged[part], times(coefs[i], factors[j]))
		}
	}
	sum.Args = slices.DeleteFunc(sum.Args, func(t *Term) bool { return merged[t].Sign() == 0 })
	slices.SortFunc(sum.Args, func(a, b *Term) int { return a.id - b.id })
	sum.Const, sum.Lo, sum.Hi = constant, constant, constant
	for _, t := range sum.Args {
		ends := []*big.Int{times(merged[t], t.Lo), times(merged[t], t.Hi)}
		sum.Coefs, sum.Lo, sum.Hi = append(sum.Coefs, merged[t]), plus(sum.Lo, minOf(ends...)), plus(sum.Hi, maxOf(ends...))
		sum.ways = min(sum.ways*t.ways, mostWays+1)
	}
	if len(sum.Args) == 1 && constant.Sign() == 0 && sum.Coefs[0].Cmp(one) == 0 {
		return sum.Args[0]
	}
	return p.intern(sum)
}

// Add returns the sum.
func (p *Pool) Add(terms ...*Term) *Term {
	return p.Linear(zero, slices.Repeat([]*big.Int{one}, len(terms)), terms)
}

// Sub returns a - b.
func (p *Pool) Sub(a, b *Term) *Term { return p.Linear(zero, []*big.Int{one, minusOne}, []*Term{a, b}) }

// Plus returns a + n.
func (p *Pool) Plus(a *Term, n int64) *Term {
	return p.Linear(big.NewInt(n), []*big.Int{one}, []*Term{a})
}

// Neg returns -a.
func (p *Pool) Neg(a *Term) *Term { return p.scale(minusOne, a) }

func (p *Pool) scale(factor *big.Int, a *Term) *Term {
	return p.Linear(zero, []*big.Int{factor}, []*Term{a})
}

// If returns b where a holds, and c elsewhere.
func (p *Pool) If(a, b, c *Term) *Term {
	return p.choice(a, b, c, minOf(b.Lo, c.Lo), maxOf(b.Hi, c.Hi))
}

// choice is If, with an interval that the caller knows.
func (p *Pool) choice(a, b, c *Term, lo, hi *big.Int) *Term {
	switch {
	case a == p.True || b == c:
		return b
	case a == p.False:
		return c
	}
	t := Term{Op: Choice, Args: []*Term{a, b, c}, Lo: lo, Hi: hi}
	if !t.IsSmall() {
		t.ways = min(b.ways+c.ways, mostWays+1)
	}
	return p.intern(t)
}

// Min returns the lesser.
func (p *Pool) Min(a, b *Term) *Term {
	return p.choice(p.Le(a, b), a, b, minOf(a.Lo, b.Lo), minOf(a.Hi, b.Hi))
}

// Max returns the greater.
func (p *Pool) Max(a, b *Term) *Term {
	return p.choice(p.Le(b, a), a, b, maxOf(a.Lo, b.Lo), maxOf(a.Hi, b.Hi))
}

// Abs returns the absolute value.
func (p *Pool) Abs(a *Term) *Term {
	if a.Hi.Sign() <= 0 {
		return p.Neg(a)
	}
	return p.choice(p.Le(p.False, a), a, p.Neg(a), zero, a.Magnitude())
}

// cases takes a sum apart at one of its wide choices, into what it is where a test holds and where it does not.
// The test is nil if there are none, or too many.
func (p *Pool) cases(sum *Term) (test, yes, no *Term) {
	if sum.ways == 1 || sum.ways > mostWays {
		return nil, nil, nil
	}
	constant, coefs, terms := sum.Addends()
	at := slices.IndexFunc(terms, func(t *Term) bool { return t.ways > 1 })
	with := func(branch *Term) *Term {
		return p.Linear(constant, coefs, slices.Replace(slices.Clone(terms), at, at+1, branch))
	}
	return terms[at].Args[0], with(terms[at].Args[1]), with(terms[at].Args[2])
}
