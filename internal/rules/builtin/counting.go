package builtin

import (
	"math"
	"math/big"

	"go.starlark.net/starlark"
)

func factorial(c call) (starlark.Value, error) {
	n, err := c.natural()
	if err != nil {
		return nil, err
	}
	return c.falling(n, n)
}

func comb(c call) (starlark.Value, error) {
	var chosen starlark.Int
	n, err := c.natural("k", &chosen)
	if err != nil {
		return nil, err
	}
	k := chosen.BigInt()
	switch rest := new(big.Int).Sub(n, k); {
	case k.Sign() < 0:
		return nil, c.errorf("%v is negative", k)
	case rest.Sign() < 0:
		return starlark.MakeInt(0), nil
	case rest.Cmp(k) < 0:
		k = rest
	}
	orders, err := c.falling(n, k)
	if err != nil {
		return nil, err
	}
	same, err := c.falling(k, k)
	if err != nil {
		return nil, err
	}
	return orders.Div(same), nil
}

// falling returns n (n − 1) … (n − k + 1).
func (c call) falling(n, k *big.Int) (starlark.Int, error) {
	factors, _ := k.Float64()
	if err := c.Spend(factors + math.Log2(2+factors)*ProductSteps(factors*float64(n.BitLen()))); err != nil {
		return starlark.Int{}, err
	}
	// Halves keep the factors of each product alike in size, which is when Karatsuba's method pays.
	var product func(from, to int64) *big.Int
	product = func(from, to int64) *big.Int {
		switch middle := (from + to) / 2; to - from {
		case 0:
			return big.NewInt(1)
		case 1:
			return new(big.Int).Sub(n, big.NewInt(from))
		default:
			return new(big.Int).Mul(product(from, middle), product(middle, to))
		}
	}
	return starlark.MakeBigInt(product(0, k.Int64())), nil
}
