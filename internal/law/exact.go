package law

import (
	"math/big"
	"math/bits"

	"github.com/dabiao/dabiao/internal/law/arith"
)

// The operators at any size. None changes its arguments. Each returns nil for a result that is out of reach.

// maxBits bounds the size of an integer, so that a law such as 2^n ends at once on a large n.
const maxBits = 1 << 16

var bigOne = big.NewInt(1)

func fresh(method func(z, a, b *big.Int) *big.Int) func(a, b *big.Int) *big.Int {
	return func(a, b *big.Int) *big.Int { return method(new(big.Int), a, b) }
}

func exactMul(a, b *big.Int) *big.Int {
	if a.BitLen()+b.BitLen() > maxBits {
		return nil
	}
	return new(big.Int).Mul(a, b)
}

func exactDiv(a, b *big.Int) *big.Int {
	if b.Sign() == 0 {
		return b
	}
	quotient, rest := new(big.Int).QuoRem(a, b, new(big.Int))
	if rest.Sign()*b.Sign() < 0 {
		quotient.Sub(quotient, bigOne)
	}
	return quotient
}

func exactMod(a, b *big.Int) *big.Int {
	if b.Sign() == 0 {
		return a
	}
	rest := new(big.Int).Rem(a, b)
	if rest.Sign()*b.Sign() < 0 {
		rest.Add(rest, b)
	}
	return rest
}

func exactMin(a, b *big.Int) *big.Int {
	if b.Cmp(a) < 0 {
		return b
	}
	return a
}

func exactMax(a, b *big.Int) *big.Int {
	if b.Cmp(a) > 0 {
		return b
	}
	return a
}

func exactGcd(a, b *big.Int) *big.Int { return new(big.Int).GCD(nil, nil, a, b) }

func exactNimMul(a, b *big.Int) *big.Int {
	if max(a.BitLen(), b.BitLen()) > 64 {
		return nil
	}
	return new(big.Int).SetUint64(arith.NimMul(exactAbs(a).Uint64(), exactAbs(b).Uint64()))
}

func exactAbs(a *big.Int) *big.Int    { return new(big.Int).Abs(a) }
func exactIsqrt(a *big.Int) *big.Int  { return new(big.Int).Sqrt(exactAbs(a)) }
func exactCtz(a *big.Int) *big.Int    { return big.NewInt(int64(a.TrailingZeroBits())) }
func exactLowbit(a *big.Int) *big.Int { return new(big.Int).And(a, new(big.Int).Neg(a)) }
func exactBitLen(a *big.Int) *big.Int { return big.NewInt(int64(a.BitLen())) }

func exactPow2(a *big.Int) *big.Int {
	switch {
	case a.Sign() < 0:
		return new(big.Int)
	case !a.IsInt64() || a.Int64() > maxBits:
		return nil
	}
	return new(big.Int).Lsh(bigOne, uint(a.Int64()))
}

func exactPopcount(a *big.Int) *big.Int {
	count := 0
	for _, word := range a.Bits() {
		count += bits.OnesCount(uint(word))
	}
	return big.NewInt(int64(count))
}

// factoring returns an operator that factors its argument, which is out of reach past 64 bits.
func factoring(name string, meaning func(uint64) uint64) operator {
	narrow := func(a int64) (int64, bool) { return signed(meaning(arith.Magnitude(a))) }
	return unary(name, narrow, func(a *big.Int) *big.Int {
		if a.BitLen() > 64 {
			return nil
		}
		return new(big.Int).SetUint64(meaning(exactAbs(a).Uint64()))
	})
}

func exactDigitSum(a *big.Int) *big.Int {
	var sum int64
	for _, digit := range exactAbs(a).String() {
		sum += int64(digit - '0')
	}
	return big.NewInt(sum)
}

func exactLowFib(a *big.Int) *big.Int {
	rest, term, next := exactAbs(a), big.NewInt(1), big.NewInt(2)
	for next.Cmp(rest) <= 0 {
		term, next = next, term.Add(term, next)
	}
	for rest.Sign() > 0 && rest.Cmp(term) != 0 {
		if rest.Cmp(term) > 0 {
			rest.Sub(rest, term)
		}
		term, next = next.Sub(next, term), term
	}
	return rest
}

func exactSurd(a, b, c, d *big.Int) *big.Int {
	if d.Sign() < 0 {
		a, b, d = new(big.Int).Neg(a), new(big.Int).Neg(b), new(big.Int).Neg(d)
	}
	square := new(big.Int).Mul(b, b)
	square.Abs(square.Mul(square, c))
	if square.BitLen() > maxBits {
		return nil
	}
	root := new(big.Int).Sqrt(square)
	if b.Sign() < 0 {
		if new(big.Int).Mul(root, root).Cmp(square) != 0 {
			root.Add(root, bigOne)
		}
		root.Neg(root)
	}
	return exactDiv(root.Add(root, a), d)
}
