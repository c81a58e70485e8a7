package octal

import (
	"math/bits"
	"strconv"
)

// A Match is an octal game that plays like some other game of one number.
type Match struct {
	Code  string // for Parse
	Shift int64  // from a number of the other game to its heap
}

// Matching returns a code of at most so many digits whose moves leave the same Grundy values as those of another game.
// Those are given for each number from first on, as a set of bits.
func Matching(first int64, left []uint64, mostDigits int) (Match, bool) {
	for _, shift := range []int64{0, -1, 1, -2, 2, -3, 3} {
		for length := 1; length <= mostDigits && first+shift >= 0; length++ {
			m := matcher{firstHeap: int(first + shift), left: left, length: length}
			for _, whole := range []int{0, leavesTwo} {
				if digits, ok := m.extend([]int{whole}); ok {
					code := "octal:" + strconv.Itoa(whole) + "."
					for _, digit := range digits[1:] {
						code += strconv.Itoa(digit)
					}
					return Match{code, shift}, true
				}
			}
		}
	}
	return Match{}, false
}

type matcher struct {
	firstHeap, length int
	left              []uint64
}

// extend completes a code. Its first digits settle the heaps up to their count, so most starts fail at once.
func (m *matcher) extend(digits []int) ([]int, bool) {
	if len(digits) > m.length {
		return digits, digits[m.length] != 0 && m.agrees(digits, m.firstHeap+len(m.left)-1)
	}
	if !m.agrees(digits, len(digits)-1) {
		return nil, false
	}
	for digit := range 2 * leavesTwo {
		if whole, ok := m.extend(append(digits, digit)); ok {
			return whole, true
		}
	}
	return nil, false
}

// agrees reports whether the moves of a code leave the right values, from each heap up to a size.
func (m *matcher) agrees(digits []int, largest int) bool {
	values := make([]int, 0, largest+1)
	for heap := 0; heap <= largest; heap++ {
		var left uint64
		for take, leaves := range digits[:min(len(digits), heap+1)] {
			rest := heap - take
			if rest == 0 && leaves&leavesNothing != 0 {
				left |= 1
			}
			if rest > 0 && leaves&leavesOne != 0 {
				left |= 1 << values[rest]
			}
			for part := 1; 2*part <= rest && leaves&leavesTwo != 0; part++ {
				left |= 1 << (values[part] ^ values[rest-part])
			}
		}
		if i := heap - m.firstHeap; i >= 0 && i < len(m.left) && left != m.left[i] {
			return false
		}
		values = append(values, bits.TrailingZeros64(^left))
	}
	return true
}
