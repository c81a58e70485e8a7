package guess

import (
	"math"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
)

const (
	// A law is believed if its predictions would come true by chance once in 2^ampleBits times. A search tests
	// tens of formulas, so that leaves about one false law in a million tables of noise.
	ampleBits = 24

	// In a small table leastBits will do, if all the values together far outweigh the formula.
	leastBits, bitsPerNode, spareBits = 6, 2.5, 1

	// bitsPerCase is what each case of a formula after the second must predict on top of that. With enough cases,
	// a formula can follow a smooth table a little way past its fit without being its law.
	bitsPerCase = 15

	// A table that stops changing is believed to have done so for good if it goes on for settledFactor times as long.
	settledFactor, leastSettled = 10, 20

	// weighedValues is as many values as need be weighed: more hold ample bits, or next to none.
	weighedValues = 1 << 23
)

// convincing reports whether a candidate that predicted all the rest can hardly have done so by chance.
func (s *search) convincing(c *candidate) bool {
	held := s.surprise(c.fitted) - bitsPerCase*max(0, cases(c.formula)-2)
	paid := func() bool { return s.surprise(0) >= bitsPerNode*float64(c.cost)+spareBits }
	return c.predicted > 0 && (held >= ampleBits || held >= leastBits && paid() || s.settles(c))
}

// cases counts the cases of a formula, and half of one for each condition joined to another.
// The exceptions to a period do not count, since they all come before it.
func cases(f find.Formula) float64 {
	count := 1.0
	(&law.Law{Value: f.Body, Funcs: f.Funcs}).Walk(func(n *law.Node) {
		if f.Period == 0 {
			count += map[law.Op]float64{law.If: 1, law.And: 0.5, law.Or: 0.5}[n.Op]
		}
	})
	return count
}

// costOf is the length of a formula, with more for each operator that seldom stands in a law.
// A period that the table shows many times over is as plain as any formula.
func (s *search) costOf(f find.Formula) int {
	const surcharge, manyRounds = 3, 5
	if f.Period > 0 && f.Preperiod == s.shape.Min[0] && int64(s.count) >= manyRounds*f.Period {
		return min(f.Cost(), plainCost-1)
	}
	cost := f.Cost()
	(&law.Law{Value: f.Body, Funcs: f.Funcs}).Walk(func(n *law.Node) {
		switch n.Op {
		case law.DigitSum, law.Omega, law.Primes, law.LeastFactor, law.PrimeCount, law.Exponents:
			cost += surcharge
		}
	})
	return cost
}

// settles reports whether the table is constant from early on.
func (s *search) settles(c *candidate) bool {
	last := 0
	for last = range s.changes {
	}
	wholeLine := s.line != nil && s.count == s.fittable()
	return wholeLine && s.count >= max(leastSettled, settledFactor*last) && last < c.fitted ||
		last == 0 && s.count >= leastSettled
}

// surprise returns the bits that the values from number first on hold, up to twice ampleBits or more, for someone
// who has seen those before but knows no law. They may go by how often each value occurs, or expect each value to
// repeat the last, whichever serves them better.
func (s *search) surprise(first int) float64 {
	var byFrequency, byRepeats float64
	counts, changes := map[int64]float64{}, 0.0
	seen := -1.0
	for i := range min(s.fittable(), weighedValues) {
		if s.mirrors(i) {
			continue
		}
		seen++
		value := s.value(i)
		// A new value must be spelled out, unless there can be only two.
		cost := -math.Log2((counts[value] + 0.5) / (seen + 1))
		if counts[value] == 0 && !s.truth {
			cost = math.Log2((seen+1)/(float64(len(counts))+1)) + math.Log2(math.Abs(float64(value))+2)
		}
		changed, chance := i > 0 && value != s.value(i-1), min(0.5, (changes+0.5)/(seen+1))
		if i >= first {
			byFrequency += cost
			switch {
			case !changed:
				byRepeats -= math.Log2(1 - chance)
			case s.truth:
				byRepeats -= math.Log2(chance)
			default:
				byRepeats += cost - math.Log2(chance)
			}
		}
		if counts[value]++; changed {
			changes++
		}
		if min(byFrequency, byRepeats) > mostBits {
			break
		}
	}
	// A listed position beyond the others is one among at least as many as were filled in.
	return min(byFrequency, byRepeats) + float64(s.count-s.fittable())
}

// mostBits is more than any formula that is ever proposed has to outweigh.
const mostBits = 1 << 16
