package builtin

import (
	"math/big"
	"math/bits"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

func sum(c call) (starlark.Value, error) {
	var xs, start starlark.Value = nil, starlark.MakeInt(0)
	if err := c.unpack("xs", &xs, "start?", &start); err != nil {
		return nil, err
	}
	return c.fold(syntax.PLUS, start, xs)
}

func xor(c call) (starlark.Value, error) {
	var xs starlark.Value
	if err := c.unpack("xs", &xs); err != nil {
		return nil, err
	}
	return c.fold(syntax.CIRCUMFLEX, starlark.MakeInt(0), xs)
}

func (c call) fold(op syntax.Token, total, xs starlark.Value) (starlark.Value, error) {
	items, err := c.items(xs)
	for i := 0; err == nil && i < len(items); i++ {
		if total, err = starlark.Binary(op, total, items[i]); err == nil {
			err = c.Charge(max(starlark.Len(total), 0))
		}
	}
	return total, err
}

func pow(c call) (starlark.Value, error) {
	var base, exponent, modulus starlark.Int
	if err := c.unpack("b", &base, "e", &exponent, "mod?", &modulus); err != nil {
		return nil, err
	}
	b, e := base.BigInt(), exponent.BigInt()
	if len(c.args)+len(c.kwargs) == 3 {
		return c.powMod(b, e, modulus)
	}
	if exponent.Sign() < 0 {
		return nil, c.errorf("the exponent %v is negative, so the result is no integer", exponent)
	}
	if b.BitLen() > 1 {
		times, _ := e.Float64()
		if err := c.Spend(ProductSteps(times * float64(b.BitLen()))); err != nil {
			return nil, err
		}
	}
	return starlark.MakeBigInt(b.Exp(b, e, nil)), nil
}

func (c call) powMod(base, exponent *big.Int, modulus starlark.Int) (starlark.Value, error) {
	if modulus.Sign() == 0 {
		return nil, c.errorf("the modulus is 0")
	}
	m := modulus.BigInt()
	if err := c.Spend(float64(exponent.BitLen()) * ProductSteps(2*float64(m.BitLen()))); err != nil {
		return nil, err
	}
	power := new(big.Int).Exp(new(big.Int).Mod(base, m), exponent, m.Abs(m))
	if power == nil {
		return nil, c.errorf("%v has no inverse modulo %v", base, modulus)
	}
	return starlark.MakeBigInt(power).Mod(modulus), nil
}

func gcd(c call) (starlark.Value, error) {
	return c.foldIntegers(0, func(result, n *big.Int) { result.GCD(nil, nil, result, n) })
}

func lcm(c call) (starlark.Value, error) {
	return c.foldIntegers(1, func(result, n *big.Int) {
		if result.Sign() != 0 {
			result.Mul(result, n.Quo(n.Abs(n), new(big.Int).GCD(nil, nil, result, n)))
		}
	})
}

// foldIntegers takes each argument into a result that begins as first.
func (c call) foldIntegers(first int64, take func(result, n *big.Int)) (starlark.Value, error) {
	if len(c.kwargs) > 0 {
		return nil, c.errorf("unexpected keyword argument %s", c.kwargs[0][0])
	}
	result := big.NewInt(first)
	for _, arg := range c.args {
		n, ok := arg.(starlark.Int)
		if !ok {
			return nil, c.errorf("got %s, want integers; for those of a list, write %s(*xs)", arg.Type(), c.name)
		}
		take(result, n.BigInt())
		if err := c.Spend(ProductSteps(float64(result.BitLen()))); err != nil {
			return nil, err
		}
	}
	return starlark.MakeBigInt(result), nil
}

// natural returns the argument n, which must not be negative, and unpacks any others.
func (c call) natural(others ...any) (*big.Int, error) {
	var n starlark.Int
	if err := c.unpack(append([]any{"n", &n}, others...)...); err != nil {
		return nil, err
	}
	if n.Sign() < 0 {
		return nil, c.errorf("%v is negative", n)
	}
	return n.BigInt(), nil
}

func isqrt(c call) (starlark.Value, error) {
	n, err := c.natural()
	if err != nil {
		return nil, err
	}
	return starlark.MakeBigInt(n.Sqrt(n)), c.Spend(ProductSteps(2 * float64(n.BitLen())))
}

func popcount(c call) (starlark.Value, error) {
	n, err := c.natural()
	if err != nil {
		return nil, err
	}
	count := 0
	for _, word := range n.Bits() {
		count += bits.OnesCount(uint(word))
	}
	return starlark.MakeInt(count), nil
}

func isPrime(c call) (starlark.Value, error) {
	var n starlark.Int
	if err := c.unpack("n", &n); err != nil {
		return nil, err
	}
	if small, ok := n.Int64(); ok {
		return starlark.Bool(IsPrime(small)), nil
	}
	const rounds = 8 // of Miller–Rabin, beside the Baillie–PSW test, which no known composite passes
	size := float64(n.BigInt().BitLen())
	if err := c.Spend(rounds * size * ProductSteps(2*size)); err != nil {
		return nil, err
	}
	return starlark.Bool(n.BigInt().ProbablyPrime(rounds)), nil
}

func divisors(c call) (starlark.Value, error) {
	n, err := c.natural()
	if err != nil {
		return nil, err
	}
	if !n.IsInt64() {
		return c.bigDivisors(n)
	}
	var list []starlark.Value
	for _, d := range AppendDivisors(nil, n.Int64()) {
		list = append(list, starlark.MakeInt64(d))
	}
	return starlark.NewList(list), c.Charge(len(list))
}

// bigDivisors takes small factors off n until the rest fits 64 bits or is prime.
func (c call) bigDivisors(n *big.Int) (starlark.Value, error) {
	var primes []*big.Int
	quotient, rest := new(big.Int), new(big.Int)
	for p := big.NewInt(2); !n.IsInt64() && !n.ProbablyPrime(0); {
		for quotient.QuoRem(n, p, rest); rest.Sign() != 0; quotient.QuoRem(n, p, rest) {
			if err := c.Charge(len(n.Bits())); err != nil {
				return nil, err
			}
			p.Add(p, big.NewInt(1))
		}
		primes = append(primes, new(big.Int).Set(p))
		n.Set(quotient)
	}
	found := new(starlark.Set)
	seeds := []starlark.Int{starlark.MakeInt(1), starlark.MakeBigInt(n)}
	if n.IsInt64() {
		for _, d := range AppendDivisors(nil, n.Int64()) {
			seeds = append(seeds, starlark.MakeInt64(d))
		}
	}
	for _, d := range seeds {
		_ = found.Insert(d) // integers always hash
	}
	for _, p := range primes {
		known, err := c.items(found)
		if err != nil {
			return nil, err
		}
		for _, d := range known {
			_ = found.Insert(d.(starlark.Int).Mul(starlark.MakeBigInt(p)))
		}
	}
	return starlark.Call(c.Thread, starlark.Universe["sorted"], starlark.Tuple{found}, nil)
}

func digits(c call) (starlark.Value, error) {
	base := starlark.MakeInt(10)
	n, err := c.natural("base?", &base)
	if err != nil {
		return nil, err
	}
	b := base.BigInt()
	if b.Cmp(big.NewInt(2)) < 0 {
		return nil, c.errorf("the base %v is below 2", base)
	}
	count := n.BitLen()/(b.BitLen()-1) + 1
	if err := c.Spend(float64(count) * float64(1+len(n.Bits())/16)); err != nil {
		return nil, err
	}
	list := make([]starlark.Value, count)
	for digit := new(big.Int); count == len(list) || n.Sign() > 0; {
		n.QuoRem(n, b, digit)
		count--
		list[count] = starlark.MakeBigInt(digit)
	}
	return starlark.NewList(list[count:]), nil
}
