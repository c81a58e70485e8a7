package compile

import (
	"math"
	"sync"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// The costs, in steps, of the work that the host does on large numbers.
const primeTestSteps, factoringSteps = 1 << 6, 1 << 10

func (c *stager) callAbs(args arguments) value { return integer(c.absolute(c.asInt(c.only(args, "")))) }

func (c *stager) callSum(args arguments) value {
	given := c.bind(args, 1, "xs", "start")
	if _, isSequence := given[1].(*sequence); isSequence {
		c.unsupported("a sum of lists")
	}
	return c.total(ir.Add, c.iterable(given[0]), c.intOr(given[1], 0))
}

func (c *stager) callXor(args arguments) value {
	return c.total(ir.Xor, c.iterable(c.only(args, "xs")), zero)
}

func (c *stager) callCount(args arguments) value {
	given := c.bind(args, 2, "xs", "x")
	items, x := c.iterable(given[0]), c.pin(given[1])
	return integer(c.fold(items, zero, func(found *ir.Expr, item value) *ir.Expr { return found.Plus(c.equal(x, item)) }))
}

func (c *stager) total(op ir.Op, f form, first *ir.Expr) value {
	if row, ok := f.(bitRow); ok && op == ir.Add {
		return integer(c.arithmetic(op, first, ir.Unary(ir.Ones, row.bits)))
	}
	return integer(c.fold(f, first, func(total *ir.Expr, item value) *ir.Expr {
		return c.arithmetic(op, total, c.asInt(item))
	}))
}

// natural returns v, which must not be negative.
func (c *stager) natural(v value) *ir.Expr {
	n := c.let(c.asInt(v))
	c.require(zero.AtMost(n), Mistake)
	return n.Within(0, math.MaxInt64)
}

func (c *stager) callPow(args arguments) value {
	given := c.bind(args, 2, "b", "e", "mod")
	base, exponent := c.let(c.asInt(given[0])), c.natural(given[1])
	if given[2] != nil {
		modulus := c.let(c.asInt(given[2]))
		reduce := func(x *ir.Expr) *ir.Expr { return c.let(c.arithmetic(ir.Mod, x, modulus)) }
		return integer(c.power(reduce(one), reduce(base), exponent, func(a, b *ir.Expr) *ir.Expr {
			return reduce(c.arithmetic(ir.Mul, a, b))
		}))
	}
	if base.Is(2) {
		return integer(c.arithmetic(ir.Shl, one, exponent))
	}
	return integer(c.power(one, base, exponent, func(a, b *ir.Expr) *ir.Expr { return c.arithmetic(ir.Mul, a, b) }))
}

// power returns first, times base as often as exponent says.
func (c *stager) power(first, base, exponent *ir.Expr, times func(a, b *ir.Expr) *ir.Expr) *ir.Expr {
	if exponent.Op == ir.Const && (exponent.Value <= maxUnrolled || base.Op == ir.Const && exponent.Value < 64) {
		for range exponent.Value {
			first = c.let(times(first, base))
		}
		return first
	}
	power, square, rest := c.newRegister(first), c.newRegister(base), c.newRegister(exponent)
	c.forever(func(done *label) {
		factor := square.get()
		c.when(ir.Binary(ir.And, rest.peek(), one), func() { power.set(times(power.get(), factor)) })
		rest.set(ir.Binary(ir.Shr, rest.peek(), one))
		c.jumpIf(ir.Not(rest.peek()), done)
		square.set(times(factor, factor))
	})
	return power.get()
}

func (c *stager) callGcd(args arguments) value {
	return integer(c.fold(c.unnamed(args), zero, func(divisor *ir.Expr, item value) *ir.Expr {
		n := c.absolute(c.asInt(item))
		if divisor.Is(0) {
			return n
		}
		a, b := c.newRegister(n), c.newRegister(divisor)
		c.forever(func(done *label) {
			c.jumpIf(ir.Not(b.peek()), done)
			x, y := a.get().Within(0, math.MaxInt64), b.get().Within(1, math.MaxInt64)
			a.set(y)
			b.set(ir.Binary(ir.Mod, x, y))
		})
		return a.get().Within(0, max(n.High, divisor.High))
	}).Within(0, math.MaxInt64))
}

func (c *stager) callLcm(args arguments) value {
	return integer(c.fold(c.unnamed(args), one, func(multiple *ir.Expr, item value) *ir.Expr {
		multiple, n := c.let(multiple), c.let(c.absolute(c.asInt(item)))
		divisor := c.asInt(c.callGcd(arguments{positional: fixed{integer(multiple), integer(n)}}))
		return c.arithmetic(ir.Mul, multiple, c.arithmetic(ir.Div, n, divisor.Max(one)))
	}))
}

func (c *stager) callIsqrt(args arguments) value {
	const exact = 1 << 52 // below this, a float's root has the right whole part
	n := c.natural(c.only(args, "n"))
	root := c.let(ir.Unary(ir.Sqrt, n))
	if n.High < exact {
		return integer(root)
	}
	return integer(root.Minus(n.Less(root.Times(root))).Within(0, root.High))
}

func (c *stager) callPopcount(args arguments) value {
	return integer(ir.Unary(ir.Ones, c.natural(c.only(args, "n"))))
}

// sieveSize is how far primes are looked up in the machine's own memory.
const sieveSize = 1 << 18

// sieve returns words with so many bits for each number, which are 1 for a prime and otherwise 0.
func sieve(width int64) []int64 {
	words := make([]int64, sieveSize*width/64)
	for n := range int64(sieveSize) {
		if builtin.IsPrime(n) {
			words[n*width/64] |= 1 << (n * width % 64)
		}
	}
	return words
}

var (
	primeBits  = sync.OnceValue(func() []int64 { return sieve(1) })
	primeBytes = sync.OnceValue(func() []int64 { return sieve(8) })
)

func (c *stager) callIsPrime(args arguments) value {
	n := c.let(c.asInt(c.only(args, "n")))
	return c.choose(ir.Binary(ir.Below, n, ir.Int(sieveSize)), func() value {
		return boolean(c.lookUpPrime(n.Within(0, sieveSize-1)))
	}, func() value {
		c.spend(ir.Int(primeTestSteps))
		return boolean(c.host(hostIsPrime, n).Within(0, 1))
	})
}

// lookUpPrime reads bytes in a table, where that is worth their memory, and otherwise bits.
func (c *stager) lookUpPrime(n *ir.Expr) *ir.Expr {
	if c.sieveAt == 0 && c.mode == sweeping {
		c.sieveAt = c.pool(primeBytes())
	} else if c.sieveAt == 0 {
		c.sieveAt = c.pool(primeBits())
	}
	if c.mode == sweeping {
		return c.loadBytes(constantArea, ir.LoadRaw, n.Plus(ir.Int(c.sieveAt)), 1).Within(0, 1)
	}
	bitsInAWord := ir.Int(64)
	return bitOf(c.load(ir.Int(c.sieveAt), ir.Binary(ir.Div, n, bitsInAWord)), ir.Binary(ir.Mod, n, bitsInAWord))
}

func (c *stager) callDivisors(args arguments) value {
	n := c.natural(c.only(args, "n"))
	c.spend(ir.Int(factoringSteps))
	a := c.newArray(c.host(hostFactor, n).Within(0, maxItems), intType)
	c.host(hostDivisors, a.address)
	return c.newSequence(args.node, kindList, a)
}

func (c *stager) callDigits(args arguments) value {
	given := c.bind(args, 1, "n", "base")
	n, base := c.natural(given[0]), c.intOr(given[1], 10)
	c.require(one.Less(base), Mistake)
	return c.newSequence(args.node, kindList, c.digits(n, base.Within(2, math.MaxInt64)))
}

// digits returns those of a number that is not negative, the highest first.
func (c *stager) digits(n, base *ir.Expr) form {
	const mostDigits = 63
	if n.High < base.Low {
		return fixed{integer(c.let(n))}
	}
	room := c.newArray(ir.Int(mostDigits), intType)
	rest, first := c.newRegister(n), c.newRegister(room.n)
	c.forever(func(done *label) {
		x := rest.get().Within(0, n.High)
		higher := c.let(ir.Binary(ir.Div, x, base))
		first.set(first.peek().Minus(one))
		c.store(room.address, first.peek().Within(0, mostDigits), x.Minus(higher.Times(base)))
		rest.set(higher)
		c.jumpIf(ir.Not(higher), done)
	})
	start := first.get().Within(0, mostDigits-1)
	return c.bounded(c.stretch(room, start, room.n.Minus(start)), 0, base.High-1)
}

// bounded returns f with the promise that its items are integers from low to high.
func (c *stager) bounded(f form, low, high int64) form {
	return mapped{f, func(_ *ir.Expr, item value) value { return integer(c.asInt(item).Within(low, high)) }}
}
