package guess

import (
	"context"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/find/counts"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// A law is believed if its predictions would come true by chance once in 2^ampleBits times. A search tests
	// tens of formulas, so that leaves about one false law in a million tables of noise.
	ampleBits = counts.AmpleBits

	// In a small table leastBits will do, if all the values together far outweigh the formula.
	leastBits, bitsPerNode, spareBits = 6, 2.5, 1

	// A law of counts must also predict this share of its own length. Many a sequence follows a long recurrence for a while.
	ruleShare = 3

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
	return c.predicted > 0 && (s.held(c) >= s.needed(c) || s.settles(c)) && s.testsEachCondition(c)
}

// testsEachCondition reports whether the held-back values could have refuted each condition of a formula. One that
// they never needed only lists some early exceptions, and will fire again, wrongly, further out.
func (s *search) testsEachCondition(c *candidate) bool {
	if c.counted != nil || c.isSet {
		return true
	}
	var conditions []*law.Node
	law.Walk(c.formula.Body, func(n *law.Node) {
		if slices.Contains([]law.Op{law.Eq, law.Ne, law.Lt, law.Le, law.In}, n.Op) && !isBound(n) {
			conditions = append(conditions, n)
		}
	})
	for _, condition := range conditions {
		for _, always := range []bool{false, true} {
			simpler := &candidate{formula: c.formula, fitted: c.fitted}
			simpler.formula.Body = replaced(c.formula.Body, condition, law.Bool(always))
			if s.predict(context.Background(), simpler); simpler.broken == nil && len(conditions) > 1 {
				return false
			}
		}
	}
	return true
}

// isBound reports whether a comparison holds an index, or a sum or the like of indexes, against constants.
func isBound(comparison *law.Node) bool {
	plain := comparison.Op == law.In || comparison.Args[0].Op == law.Const || comparison.Args[1].Op == law.Const
	for _, side := range comparison.Args {
		law.Walk(side, func(n *law.Node) {
			plain = plain && slices.Contains([]law.Op{law.Const, law.Var, law.Add, law.Mul, law.Min, law.Max}, n.Op)
		})
	}
	return plain
}

func replaced(n, old, by *law.Node) *law.Node {
	if n == old {
		return by
	}
	return n.MapArgs(func(arg *law.Node) *law.Node { return replaced(arg, old, by) })
}

// held returns the bits that a candidate predicted, less those that its search could have bought by luck.
func (s *search) held(c *candidate) float64 {
	switch {
	case c.counted != nil:
		return c.counted.Surprise
	case c.isSet:
		return s.surprise(c.fitted)
	}
	bits := s.surprise(c.fitted)
	if s.isSmooth() {
		bits = min(bits, counts.Surprise(work.New(context.Background(), work.Unlimited), s.counted(0), c.fitted))
	}
	return bits - bitsPerCase*max(0, cases(c.formula)-2) - slopeBits(c.formula)
}

// needed returns the bits that a candidate must predict: fewer if all the values together far outweigh it.
func (s *search) needed(c *candidate) float64 {
	switch {
	case c.counted != nil && c.counted.Saved >= c.counted.Rule:
		return min(max(leastBits, c.counted.Rule/ruleShare), ampleBits)
	case c.counted == nil && s.held(c) < ampleBits && s.surprise(0) >= bitsPerNode*float64(c.cost)+spareBits:
		return leastBits
	}
	return ampleBits
}

// isWorthShowing reports whether a formula that lacks evidence is short, and no mere restatement of the values.
func (c *candidate) isWorthShowing() bool {
	if c.counted == nil {
		return c.cost <= longestMiss
	}
	return c.counted.Rule <= min(longestMiss*bitsPerNode, max(c.counted.Saved, longestMiss))
}

// isSmooth reports whether a small table has so many different values that its trend gives most of each away.
func (s *search) isSmooth() bool {
	const fewest, share = 12, 8
	if s.truth || s.count > counts.MaxPoints {
		return false
	}
	met := map[int64]bool{}
	for _, value := range s.from(0) {
		met[value] = true
	}
	return len(met) > max(fewest, s.count/share)
}

// slopeBits is what it takes to pick the irrational slopes of a formula. There are so many that one lies near any
// fraction, and then follows it for a while.
func slopeBits(f find.Formula) (bits float64) {
	(&law.Law{Value: f.Body, Funcs: f.Funcs}).Walk(func(n *law.Node) {
		if n.Op != law.Surd {
			return
		}
		law.Walk(n, func(part *law.Node) {
			if part.Op == law.Const {
				bits += math.Log2(math.Abs(float64(part.Int)) + 1)
			}
		})
	})
	return bits
}

// lacking returns about how many more values a candidate would have to predict to be believed.
func (s *search) lacking(c *candidate) int {
	if s.held(c) >= s.needed(c) { // a condition is untested, and so comes into play seldom
		return s.count
	}
	each := max(s.held(c), 1) / float64(max(c.predicted, 1))
	return int(math.Ceil((s.needed(c) - s.held(c)) / each))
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
	if s.table.Exact != nil {
		return false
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
	times, changes := map[int64]float64{}, 0.0
	seen := -1.0
	for i := range min(s.fittable(), weighedValues) {
		if s.mirrors(i) {
			continue
		}
		seen++
		value := s.value(i)
		// A new value must be spelled out, unless there can be only two.
		cost := -math.Log2((times[value] + 0.5) / (seen + 1))
		if times[value] == 0 && !s.truth {
			cost = math.Log2((seen+1)/(float64(len(times))+1)) + math.Log2(math.Abs(float64(value))+2)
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
		if times[value]++; changed {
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
