package law

import (
	"math/big"
	"math/bits"
)

// The operators of counts, on 64 bits and at any size. A result that is no integer is out of their reach.

func over(a, b int64) (int64, bool) {
	quotient, fits := div(a, b)
	return quotient, fits && b != 0 && quotient*b == a
}

func exactOver(a, b *big.Int) *big.Int {
	if b.Sign() == 0 {
		return nil
	}
	if quotient, rest := new(big.Int).QuoRem(a, b, new(big.Int)); rest.Sign() == 0 {
		return quotient
	}
	return nil
}

func pow(a, b int64) (int64, bool) {
	result, fits := int64(1), b >= 0
	for ; b > 0 && fits; b >>= 1 {
		if b&1 == 1 {
			result, fits = mul(result, a)
		}
		if b > 1 && fits {
			a, fits = mul(a, a)
		}
	}
	return result, fits
}

func exactPow(a, b *big.Int) *big.Int {
	switch {
	case a.CmpAbs(bigOne) == 0:
		return new(big.Int).Exp(a, big.NewInt(int64(b.Bit(0))), nil)
	case b.Sign() < 0, a.Sign() != 0 && (!b.IsInt64() || b.Int64() > maxBits/int64(a.BitLen()-1)):
		return nil
	}
	return new(big.Int).Exp(a, b, nil)
}

func factorial(a int64) (int64, bool) {
	if a < 0 {
		return 0, true
	}
	result, fits := int64(1), true
	for ; a > 1 && fits; a-- {
		result, fits = mul(result, a)
	}
	return result, fits
}

// mostFactors is the most factors in a product that may still be within maxBits.
const mostFactors = maxBits / 11

func exactFactorial(a *big.Int) *big.Int {
	switch {
	case a.Sign() < 0:
		return new(big.Int)
	case !a.IsInt64() || a.Int64() > mostFactors:
		return nil
	}
	return new(big.Int).MulRange(1, a.Int64())
}

func comb(a, b int64) (int64, bool) {
	if b < 0 || b > a {
		return 0, true
	}
	result, fits := int64(1), true
	for i := int64(0); i < min(b, a-b) && fits; i++ {
		result, fits = mul(result, a-i)
		result /= i + 1
	}
	return result, fits
}

func exactComb(a, b *big.Int) *big.Int {
	if b.Sign() < 0 || b.Cmp(a) > 0 {
		return new(big.Int)
	}
	fewer := exactMin(b, new(big.Int).Sub(a, b))
	if !a.IsInt64() || fewer.Int64() > mostFactors {
		return nil
	}
	return new(big.Int).Binomial(a.Int64(), fewer.Int64())
}

func powMod(a, b, modulus int64) (int64, bool) {
	if modulus <= 0 {
		return 0, false
	}
	if b < 0 {
		result, ok := reached(exactPowMod(big.NewInt(a), big.NewInt(b), big.NewInt(modulus)))
		return result.Int64(), ok
	}
	times := func(x, y int64) int64 {
		high, low := bits.Mul64(uint64(x), uint64(y))
		return int64(bits.Rem64(high, low, uint64(modulus)))
	}
	result := 1 % modulus
	for a, _ = mod(a, modulus); b > 0; a, b = times(a, a), b>>1 {
		if b&1 == 1 {
			result = times(result, a)
		}
	}
	return result, true
}

func exactPowMod(a, b, modulus *big.Int) *big.Int {
	if modulus.Sign() <= 0 {
		return nil
	}
	return new(big.Int).Exp(new(big.Int).Mod(a, modulus), b, modulus)
}
