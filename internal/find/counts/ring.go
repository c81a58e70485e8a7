package counts

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/dabiao/dabiao/internal/law/arith"
)

// A ring is arithmetic modulo m. That of ExactPrime stands in for the rationals.
type ring struct {
	m     int64
	prime bool
}

var rationals = ring{ExactPrime, true}

func ringOf(modulus int64) ring {
	if modulus == 0 {
		return rationals
	}
	return ring{modulus, arith.IsPrime(uint64(modulus))}
}

func (r ring) exact() bool { return r == rationals }

// wide reports whether r is a field in which two numbers are seldom equal by chance.
func (r ring) wide() bool { return r.prime && r.m > 1<<24 }

func (r ring) of(n int64) int64 {
	if 0 <= n && n < r.m {
		return n
	}
	return (n%r.m + r.m) % r.m
}

func (r ring) ofRat(x *big.Rat) (int64, bool) {
	reduce := func(n *big.Int) int64 { return new(big.Int).Mod(n, big.NewInt(r.m)).Int64() }
	return r.over(reduce(x.Num()), reduce(x.Denom()))
}

func (r ring) add(a, b int64) int64 { return r.sub(a, r.m-b) }

func (r ring) sub(a, b int64) int64 {
	if a < b {
		return a - b + r.m
	}
	return a - b
}

func (r ring) mul(a, b int64) int64 {
	high, low := bits.Mul64(uint64(a), uint64(b))
	_, rest := bits.Div64(high, low, uint64(r.m))
	return int64(rest)
}

func (r ring) over(a, b int64) (int64, bool) {
	gcd, inverse, _ := euclid(b, r.m)
	return r.mul(a, r.of(inverse)), gcd == 1
}

func (r ring) pow(a, exponent int64) (int64, bool) {
	result := int64(1)
	for e := arith.Magnitude(exponent); e > 0; a, e = r.mul(a, a), e>>1 {
		if e&1 == 1 {
			result = r.mul(result, a)
		}
	}
	if exponent < 0 {
		return r.over(1, result)
	}
	return result, true
}

// invert replaces each number but 0 by its inverse, with one division in all.
func (r ring) invert(numbers []int64) {
	before, product := make([]int64, len(numbers)), int64(1)
	for i, a := range numbers {
		before[i], product = product, r.mul(product, max(a, 1))
	}
	inverse, _ := r.over(1, product)
	for i := len(numbers) - 1; i >= 0; i-- {
		if a := numbers[i]; a != 0 {
			numbers[i], inverse = r.mul(inverse, before[i]), r.mul(inverse, a)
		}
	}
}

// euclid returns the gcd of a and b, as x * a + y * b.
func euclid(a, b int64) (gcd, x, y int64) {
	x, y, nextX, nextY := int64(1), int64(0), int64(0), int64(1)
	for b != 0 {
		q := a / b
		a, b, x, nextX, y, nextY = b, a-q*b, nextX, x-q*nextX, nextY, y-q*nextY
	}
	return a, x, y
}

// signed returns the number nearest to 0 that a stands for.
func (r ring) signed(a int64) int64 {
	if a > r.m/2 {
		return a - r.m
	}
	return a
}

type fraction struct{ above, below int64 }

func (f fraction) size() float64 { return math.Abs(float64(f.above)) * float64(f.below) }

// lift returns the simplest fraction that a stands for, and whether that is too simple to be chance.
func (r ring) lift(a int64) (fraction, bool) {
	const odds = 256 // Euclid's algorithm takes some 30 steps, of which each has one chance in so many
	best := fraction{r.signed(a), 1}
	if r.wide() && best.size() > math.Sqrt(float64(r.m)) {
		for r0, r1, t0, t1 := r.m, a, int64(0), int64(1); r1 > 0; r0, r1, t0, t1 = r1, r0%r1, t1, t0-r0/r1*t1 {
			if f := (fraction{r1 * (t1>>63 | 1), max(t1, -t1)}); f.size() < best.size() {
				best = f
			}
		}
	}
	return best, best.size() < float64(r.m)/odds
}

// integers returns some numbers over a common denominator. Remainders that are no simple fractions stay as they are.
func (r ring) integers(numbers []int64) (above []int64, below int64, ok bool) {
	below, ok = 1, true
	for _, a := range numbers {
		f, simple := r.lift(r.mul(a, below))
		if ok = simple && f.below < r.m/below; !ok {
			below = 1
			break
		}
		below *= f.below
	}
	for _, a := range numbers {
		above = append(above, r.signed(r.mul(a, below)))
	}
	return above, below, ok || !r.exact()
}

// valueBits is what it takes to state a value of a table.
func (r ring) valueBits(a int64) float64 {
	if f, simple := r.lift(a); simple {
		return 1 + math.Log2(1+f.size())
	}
	return math.Log2(float64(r.m))
}

// constantBits is what it takes to state constants of a formula, whose lengths must be told too.
func constantBits(constants ...int64) (total float64) {
	for _, c := range constants {
		if total += 0.5; c != 0 {
			total += 1 + 1.25*math.Log2(math.Abs(float64(c)))
		}
	}
	return total
}
