package optimise

import (
	"math"
	"math/bits"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A division is by a positive constant that is no power of 2.
type division struct {
	of *node
	by int64
}

func (w *walker) divideByConstant(op ir.Op, d division) *node {
	var quotient *node
	if x := w.expr(d.of); boundsOf(x).isShort() && d.by <= math.MaxInt32 {
		quotient = w.evaluate(ir.Divide(ir.Div, x, ir.Int(d.by), w.keep))
	} else { // As there, with 63 bits for 31. Turning over the bits of a negative number, before and after, rounds down.
		places := bits.Len64(uint64(d.by-1)) - 1
		inverse, _ := bits.Div64(1<<places, 0, uint64(d.by))
		sign := w.binary(ir.Shr, d.of, w.constant(63), 0)
		high := w.pure(ir.High, w.binary(ir.Xor, d.of, sign, 0), w.constant(int64(inverse+1)))
		quotient = w.binary(ir.Xor, w.binary(ir.Shr, high, w.constant(int64(places)), 0), sign, 0)
	}
	if op == ir.Div {
		return quotient
	}
	// In a table it is a sum, whose terms cancel in the number of a cell. Elsewhere a later sum would reach back for them.
	rest := w.pure(ir.Sub, d.of, w.pure(ir.Mul, quotient, w.constant(d.by)))
	if !w.inProgram {
		rest = w.sum(d.of, -d.by, quotient)
	}
	// The numbers of a position are remainders too, but they are at hand, and what a test shows of them is of use.
	if isOfAMove := len(w.around) > 1; (w.inProgram || isOfAMove) && !quotient.isConstant() && !rest.isConstant() {
		w.remainders[rest] = d
	}
	return rest
}

// leavesRemainder returns whether a division leaves r, by one multiplication modulo 2^64, or else nil.
func (w *walker) leavesRemainder(d division, r int64) *node {
	within, most := w.bounds(d.of), int64(math.MaxUint64/uint64(d.by))
	isBelow := func(factor, limit int64) *node {
		return w.pure(ir.Below, w.pure(ir.Mul, w.sum(d.of, -1, w.constant(r)), w.constant(factor)), w.constant(limit))
	}
	switch {
	case within.low < 0 || r < 0 || r >= d.by:
	case max(within.high, d.by) <= math.MaxInt32:
		// Times 2^64 over the divisor, rounded up, a multiple gives at most itself, and any other number over 2^32.
		return isBelow(most+1, math.MaxInt32)
	case r == 0 && d.by%2 == 1: // Times the inverse of the divisor, its multiples are the least numbers.
		inverse := d.by
		for inverse*d.by != 1 {
			inverse *= 2 - inverse*d.by
		}
		return isBelow(inverse, most+1)
	}
	return nil
}
