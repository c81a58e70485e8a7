package find

import (
	"math/big"
	"math/bits"
)

// A field is arithmetic modulo a prime.
type field int64

// exactField stands in for the rationals: it is so large that a fraction of two 30-bit numbers can be read back.
const exactField field = 1<<61 - 1

// fieldOf returns the field for a prime, or for exact arithmetic if that is 0.
func fieldOf(prime int64) field {
	if prime == 0 {
		return exactField
	}
	return field(prime)
}

func (f field) of(n int64) int64 { return floorMod(n, int64(f)) }

func (f field) mul(a, b int64) int64 {
	high, low := bits.Mul64(uint64(a), uint64(b))
	return int64(bits.Rem64(high, low, uint64(f)))
}

// lessProduct returns a - b * c.
func (f field) lessProduct(a, b, c int64) int64 { return f.of(a - f.mul(b, c)) }

func (f field) inverse(a int64) int64 {
	return new(big.Int).ModInverse(big.NewInt(a), big.NewInt(int64(f))).Int64()
}

// signed returns the number nearest to 0 that a stands for.
func (f field) signed(a int64) int64 {
	if a > int64(f)/2 {
		return a - int64(f)
	}
	return a
}

// fraction returns the simplest fraction that a stands for, by stopping Euclid's algorithm half way.
func (f field) fraction(a int64) (numerator, denominator int64) {
	r0, r1, t0, t1 := int64(f), a, int64(0), int64(1)
	for r1 > 0 && r1 > int64(f)/2/r1 {
		r0, r1, t0, t1 = r1, r0%r1, t1, t0-r0/r1*t1
	}
	if t1 < 0 {
		return -r1, -t1
	}
	return r1, t1
}

// solve returns a solution of the equations, each a row of coefficients followed by its right side, that uses only
// the first unknowns if any does. It also returns how many of the equations merely confirmed it. It changes the rows.
func (f field) solve(rows [][]int64) (solution []int64, confirmed int, ok bool) {
	unknowns := len(rows[0]) - 1
	var pivots []int
	solved := func() bool {
		for _, row := range rows[len(pivots):] {
			if row[unknowns] != 0 {
				return false
			}
		}
		return true
	}
	for column := 0; column < unknowns && !solved(); column++ {
		if f.eliminate(rows, len(pivots), column) {
			pivots = append(pivots, column)
		}
	}
	solution = make([]int64, unknowns)
	for i, column := range pivots {
		solution[column] = rows[i][unknowns]
	}
	return solution, len(rows) - len(pivots), solved()
}

// eliminate makes row top the only one with a coefficient in that column, if some row from there on has one.
func (f field) eliminate(rows [][]int64, top, column int) bool {
	found := top
	for found < len(rows) && rows[found][column] == 0 {
		found++
	}
	if found == len(rows) {
		return false
	}
	rows[top], rows[found] = rows[found], rows[top]
	pivot, inverse := rows[top], f.inverse(rows[top][column])
	for j := range pivot {
		pivot[j] = f.mul(pivot[j], inverse)
	}
	for i, row := range rows {
		for j, factor := column, row[column]; j < len(row) && i != top && factor != 0; j++ {
			row[j] = f.lessProduct(row[j], factor, pivot[j])
		}
	}
	return true
}
