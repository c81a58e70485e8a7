package closure

import (
	"math"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/builtin"
)

// onInts returns a built-in that takes only integers of 64 bits that can be negated.
func onInts(body func(m *Machine, args []value) value) body {
	return func(m *Machine, args []value, _ keywords) value {
		if slices.ContainsFunc(args, func(v value) bool { return !v.isInt() || v.n == math.MinInt64 }) {
			return declined
		}
		return body(m, args)
	}
}

func abs(_ *Machine, args []value) value { return integer(max(args[0].n, -args[0].n)) }

func (m *Machine) gcd(a, b int64) int64 {
	for b != 0 {
		m.fuel -= divisionTicks
		a, b = b, a%b
	}
	return max(a, -a)
}

func gcd(m *Machine, args []value) value {
	var divisor int64
	for _, v := range args {
		divisor = m.gcd(v.n, divisor)
	}
	return integer(divisor)
}

func lcm(m *Machine, args []value) value {
	multiple, fits := int64(1), true
	for i := 0; i < len(args) && multiple != 0; i++ {
		n := max(args[i].n, -args[i].n)
		if multiple, fits = builtin.Multiply(multiple, n/m.gcd(multiple, n)); !fits {
			return declined
		}
	}
	return integer(multiple)
}

func pow(m *Machine, args []value) value {
	base, exponent := args[0].n, args[1].n
	if exponent < 0 || len(args) == 3 && args[2].n <= 0 {
		return declined
	}
	steps := bits.Len64(uint64(exponent))
	m.fuel -= int64(steps * 2 * len(args))
	if len(args) == 3 {
		_, base = floorDivide(base, args[2].n)
		return integer(int64(powMod(uint64(base), uint64(exponent), uint64(args[2].n))))
	}
	power := int64(1)
	for bit := steps - 1; bit >= 0; bit-- {
		square, squareFits := builtin.Multiply(power, power)
		next, fits := builtin.Multiply(square, 1+(base-1)*(exponent>>bit&1))
		if !squareFits || !fits {
			return declined
		}
		power = next
	}
	return integer(power)
}

func powMod(base, exponent, modulus uint64) uint64 {
	times := func(a, b uint64) uint64 {
		high, low := bits.Mul64(a, b)
		_, rest := bits.Div64(high, low, modulus)
		return rest
	}
	power := 1 % modulus
	for ; exponent > 0; exponent, base = exponent>>1, times(base, base) {
		if exponent&1 != 0 {
			power = times(power, base)
		}
	}
	return power
}

func isqrt(_ *Machine, args []value) value {
	n := args[0].n
	if n < 0 {
		return declined
	}
	root := uint64(math.Sqrt(float64(n))) + 1 // rounding loses less than that
	for root*root > uint64(n) {
		root--
	}
	return integer(int64(root))
}

func popcount(_ *Machine, args []value) value {
	if args[0].n < 0 {
		return declined
	}
	return integer(bits.OnesCount64(uint64(args[0].n)))
}

func isPrime(m *Machine, args []value) value {
	if width := bits.Len64(uint64(args[0].n)); width > 20 { // past the sieve
		m.fuel -= int64(4 * width)
	}
	return boolean(builtin.IsPrime(args[0].n))
}

func divisors(m *Machine, args []value) value {
	n := args[0].n
	if n < 0 {
		return declined
	}
	found := builtin.AppendDivisors(m.words[:0], n)
	m.words = found
	m.spend(20 + 8*len(found) + 8*int(math.Sqrt(math.Sqrt(float64(n))))) // as Pollard's method takes
	items := m.newItems(len(found))
	for i, d := range found {
		items[i] = integer(d)
	}
	return m.newList(items)
}

func digits(m *Machine, args []value, named keywords) value {
	n, base := args[0], named.option("base", args, 1, integer(10))
	if !n.isInt() || !base.isInt() || n.n < 0 || base.n < 2 {
		return declined
	}
	items := m.newItems(bits.Len64(uint64(n.n))/(bits.Len64(uint64(base.n))-1) + 1)
	first := len(items)
	for rest := n.n; rest > 0 || first == len(items); {
		var digit int64
		rest, digit = floorDivide(rest, base.n)
		first--
		items[first] = integer(digit)
	}
	m.fuel -= int64(divisionTicks * len(items))
	return m.newList(items[first:])
}

func comb(m *Machine, args []value) value {
	n, k := args[0].n, args[1].n
	if n < 0 || k < 0 {
		return declined
	}
	ways := int64(howMany(k <= n))
	for i := range min(k, n-k) {
		m.fuel -= 2 * divisionTicks
		product, fits := builtin.Multiply(ways, n-i)
		if !fits {
			return declined
		}
		ways = product / (i + 1)
	}
	return integer(ways)
}

func factorial(_ *Machine, args []value) value {
	const mostThatFits = 20
	if uint64(args[0].n) > mostThatFits {
		return declined
	}
	product := int64(1)
	for i := range args[0].n {
		product *= i + 1
	}
	return integer(product)
}
