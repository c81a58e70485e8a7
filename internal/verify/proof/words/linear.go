package words

import (
	"cmp"
	"math/big"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/verify/proof/bdd"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
)

// A linear is a constant plus the weights of those of some digits that are 1. No digit occurs twice.
type linear struct {
	constant *big.Int
	digits   []digit
}

type digit struct {
	level  bdd.Level
	weight *big.Int
}

func (l *linear) add(coef *big.Int, w *word) {
	l.constant = new(big.Int).Add(l.constant, new(big.Int).Mul(coef, w.offset))
	for place, level := range w.levels {
		l.digits = append(l.digits, digit{level, new(big.Int).Mul(coef, w.weights[place])})
	}
}

func (l linear) negated() linear {
	result := linear{constant: new(big.Int).Neg(l.constant)}
	for _, d := range l.digits {
		result.digits = append(result.digits, digit{d.level, new(big.Int).Neg(d.weight)})
	}
	return result
}

// A bound says that the digits from some place on add up to at most any number from lo to hi, just within a set.
type bound struct {
	lo, hi wide
	set    bdd.Node
}

// atMostZero remembers the whole interval of bounds that give one node, so its work is in proportion to the diagram.
func (s *Space) atMostZero(l linear) bdd.Node {
	const unitsPerDigit, unitsPerNode, movesPerUnit = 20, 12, 8
	digits := slices.SortedFunc(slices.Values(l.digits), func(a, b digit) int { return cmp.Compare(a.level, b.level) })
	s.pool.Spend(unitsPerDigit * int64(len(digits)))
	weights := make([]wide, len(digits))
	least, most := make([]wide, len(digits)+1), make([]wide, len(digits)+1) // that the digits from a place on add
	for i, d := range slices.Backward(digits) {
		weights[i], least[i], most[i] = widen(d.weight), least[i+1], most[i+1]
		if d.weight.Sign() < 0 {
			least[i] = least[i].plus(weights[i])
		} else {
			most[i] = most[i].plus(weights[i])
		}
	}
	known := make([][]bound, len(digits)) // sorted
	var build func(i int, limit wide) bound
	build = func(i int, limit wide) bound {
		if limit.compare(most[i]) >= 0 {
			return bound{most[i], endless, bdd.True}
		} else if limit.compare(least[i]) < 0 {
			return bound{wide{}.minus(endless), least[i].minus(wide{low: 1}), bdd.False}
		}
		at, _ := slices.BinarySearchFunc(known[i], limit, func(b bound, limit wide) int { return b.hi.compare(limit) })
		if at < len(known[i]) && known[i][at].lo.compare(limit) <= 0 {
			return known[i][at]
		}
		s.pool.Spend(unitsPerNode + int64(len(known[i])-at)/movesPerUnit)
		low, high := build(i+1, limit), build(i+1, limit.minus(weights[i]))
		b := bound{high.lo.plus(weights[i]), high.hi.plus(weights[i]), s.Branch(digits[i].level, low.set, high.set)}
		if low.lo.compare(b.lo) > 0 {
			b.lo = low.lo
		}
		if low.hi.compare(b.hi) < 0 {
			b.hi = low.hi
		}
		known[i] = slices.Insert(known[i], at, b)
		return b
	}
	return build(0, wide{}.minus(widen(l.constant))).set
}

// A wide is an integer of 128 bits.
type wide struct {
	high int64
	low  uint64
}

// mostBits leaves room for the sum of as many weights as a comparison can have, and for endless beyond that.
const mostBits = 100

var endless = wide{high: 1 << 61}

func widen(n *big.Int) wide {
	if n.BitLen() > mostBits {
		logic.Stop("a number has more than %d bits", mostBits)
	} else if n.IsInt64() {
		return wide{n.Int64() >> 63, uint64(n.Int64())}
	}
	high := new(big.Int).Rsh(n, 64)
	return wide{high.Int64(), new(big.Int).Sub(n, new(big.Int).Lsh(high, 64)).Uint64()}
}

func (a wide) plus(b wide) wide {
	low, carry := bits.Add64(a.low, b.low, 0)
	return wide{a.high + b.high + int64(carry), low}
}

func (a wide) minus(b wide) wide {
	low, borrow := bits.Sub64(a.low, b.low, 0)
	return wide{a.high - b.high - int64(borrow), low}
}

func (a wide) compare(b wide) int {
	if a.high != b.high {
		return cmp.Compare(a.high, b.high)
	}
	return cmp.Compare(a.low, b.low)
}
