package law

import (
	"math/big"
	"slices"
)

// bigWords is the memory of a big integer apart from its digits.
const bigWords = 6

// rational is the domain of last resort, for laws of counts. The operators that make sense only for integers give
// no answer for a fraction.
var rational = &domain[*big.Rat]{
	of:    func(n int64) *big.Rat { return big.NewRat(n, 1) },
	ofBig: asFraction,
	list: func(m *machine[*big.Rat], items []int64) []*big.Rat {
		list := m.room(len(items))
		for i, item := range items {
			list[i] = big.NewRat(item, 1)
		}
		return list
	},
	clamp: func(x *big.Rat) (int64, bool) {
		n, fits := exact.clamp(x.Num())
		return n, fits && x.IsInt()
	},
	compare: (*big.Rat).Cmp,
	sort:    func(list []*big.Rat) { slices.SortFunc(list, (*big.Rat).Cmp) },
	unary: func(op Op) func(*big.Rat) (*big.Rat, bool) {
		return func(a *big.Rat) (*big.Rat, bool) { return ifWhole(operators[op].exact1(a.Num()), a) }
	},
	binary: func(op Op) func(a, b *big.Rat) (*big.Rat, bool) {
		return func(a, b *big.Rat) (*big.Rat, bool) { return rationalBinary(op, a, b) }
	},
	surd: func(a, b, c, d *big.Rat) (*big.Rat, bool) {
		return ifWhole(exactSurd(a.Num(), b.Num(), c.Num(), d.Num()), a, b, c, d)
	},
	powMod: func(a, b, modulus *big.Rat) (*big.Rat, bool) {
		return ifWhole(exactPowMod(a.Num(), b.Num(), modulus.Num()), a, b, modulus)
	},
	// A sum of fractions takes a gcd, whose time grows as the square of their length.
	words: func(x *big.Rat) int { return 2*bigWords + (1+len(x.Num().Bits()))*(1+len(x.Denom().Bits())) },
}

func asFraction(n *big.Int) (*big.Rat, bool) {
	n, ok := reached(n)
	return new(big.Rat).SetInt(n), ok
}

// ifWhole returns the result of an operator on the numerators of some arguments, if they are all integers.
func ifWhole(result *big.Int, args ...*big.Rat) (*big.Rat, bool) {
	x, ok := asFraction(result)
	return x, ok && !slices.ContainsFunc(args, func(arg *big.Rat) bool { return !arg.IsInt() })
}

func rationalBinary(op Op, a, b *big.Rat) (*big.Rat, bool) {
	result := new(big.Rat)
	switch {
	case op == Add:
		result.Add(a, b)
	case op == Sub:
		result.Sub(a, b)
	case op == Mul:
		result.Mul(a, b)
	case op == Over && b.Sign() != 0:
		result.Quo(a, b)
	case op == Pow && b.IsInt() && a.Sign() != 0:
		above, below := exactPow(a.Num(), exactAbs(b.Num())), exactPow(a.Denom(), exactAbs(b.Num()))
		if above == nil || below == nil {
			return result, false
		}
		if result.SetFrac(above, below); b.Sign() < 0 {
			result.Inv(result)
		}
	default:
		return ifWhole(operators[op].exact2(a.Num(), b.Num()), a, b)
	}
	if max(result.Num().BitLen(), result.Denom().BitLen()) > maxBits {
		return new(big.Rat), false
	}
	return result, true
}
