package brute

import (
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/problem"
)

const (
	// A value that has wrapped around lies anywhere in its range, so only one in 2^marginBits is not near the top.
	marginBits = 8

	// A negative output of at most so many bits is meant, as -1 for "impossible" is.
	meantBits = 32 - marginBits
)

// A width is what the outputs so far show of the integers that a program counts in.
type width struct {
	signed bool // some answers are rightly far below 0, so that a sign says nothing
	widest int  // the most bits of any output
	bits   int  // 32 or 64, once an output has wrapped around; otherwise 0
}

// overflows reports whether an answer looks as if it had wrapped around. The first sign of that is a huge negative
// output where all smaller ones are positive. From then on, anything near the top of the range is suspect.
func (w *width) overflows(answer problem.Answer, modulus int64) bool {
	for _, word := range answer.Words() {
		n, isNumber := new(big.Int).SetString(word, 10)
		if !isNumber {
			continue
		}
		bits, negative := n.BitLen(), n.Sign() < 0
		if modulus > 0 {
			if negative && bits > 1 || n.Cmp(big.NewInt(modulus)) >= 0 {
				return true
			}
			continue
		}
		w.signed = w.signed || negative && bits > 1 && bits <= meantBits && w.bits == 0
		w.widest = max(w.widest, bits)
		if negative && bits > meantBits && !w.signed && w.bits == 0 {
			if w.bits = 64; w.widest <= 32 {
				w.bits = 32
			}
		}
		if w.bits > 0 && (bits > w.bits-marginBits || negative && bits > 1) {
			return true
		}
	}
	return false
}

// ceiling returns the bits of the bound below which the outputs of ever larger cases jump about, or 0 if they do not.
// Remainders do that, and so do unsigned integers that have wrapped around.
func ceiling(answers []problem.Answer) (bits int) {
	const fewest, leastBits = 18, 13
	var values []*big.Int
	for _, answer := range answers {
		if n, isNumber := new(big.Int).SetString(answer.String(), 10); isNumber && n.Sign() >= 0 {
			values = append(values, n)
		}
	}
	if len(values) < max(fewest, len(answers)) {
		return 0
	}
	third := len(values) / 3
	middle, last := slices.MaxFunc(values[third:2*third], (*big.Int).Cmp), slices.MaxFunc(values[2*third:], (*big.Int).Cmp)
	grown := new(big.Int).Add(middle, new(big.Int).Rsh(middle, 2)) // less than a straight line would have
	if last.Cmp(grown) > 0 || last.BitLen() < leastBits || values[0].BitLen() >= leastBits || slices.IsSortedFunc(values[third:], (*big.Int).Cmp) {
		return 0
	}
	return max(middle.BitLen(), last.BitLen())
}
