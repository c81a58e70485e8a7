package octal

import (
	"math/bits"
	"slices"
	"strconv"
)

// A Match is an octal game that plays like some other game of one number.
type Match struct {
	Code  string // for Parse
	Shift int64  // from a number of the other game to its heap
}

// comparedHeaps is how far codes that all match must go on to agree.
const comparedHeaps = 200

// Matching returns a code of at most so many digits whose moves leave the same Grundy values as those of another game.
// Those are given for each number from first on, as a set of bits. It fails if two such codes part ways later.
func Matching(first int64, left []uint64, mostDigits int) (best Match, ok bool) {
	var agreed []int
	for _, shift := range []int64{0, -1, 1, -2, 2, -3, 3} {
		m := matcher{firstHeap: int(first + shift), left: left}
		for length := 1; length <= mostDigits && m.firstHeap >= 0; length++ {
			for _, digits := range slices.Concat(m.codes([]int{0}, length), m.codes([]int{leavesTwo}, length)) {
				values, _ := m.values(digits, m.firstHeap+comparedHeaps)
				if agreed == nil {
					best, agreed = Match{codeOf(digits), shift}, values[m.firstHeap:]
				} else if !slices.Equal(agreed, values[m.firstHeap:]) {
					return Match{}, false
				}
			}
		}
	}
	return best, agreed != nil
}

func codeOf(digits []int) string {
	code := "octal:" + strconv.Itoa(digits[0]) + "."
	for _, digit := range digits[1:] {
		code += strconv.Itoa(digit)
	}
	return code
}

type matcher struct {
	firstHeap int
	left      []uint64
}

// codes returns those of a length that start with some digits, and match.
// The first digits settle the heaps up to their count, so most starts fail at once.
func (m *matcher) codes(digits []int, length int) (found [][]int) {
	if len(digits) > length {
		if _, agrees := m.values(digits, m.firstHeap+len(m.left)-1); agrees && digits[length] != 0 {
			return [][]int{slices.Clone(digits)}
		}
	} else if _, agrees := m.values(digits, len(digits)-1); agrees {
		for digit := range 2 * leavesTwo {
			found = append(found, m.codes(append(digits, digit), length)...)
		}
	}
	return found
}

// values returns the Grundy values of a code up to a heap, if its moves leave the right ones wherever those are known.
func (m *matcher) values(digits []int, largest int) (values []int, agrees bool) {
	values = make([]int, 0, largest+1)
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
			return nil, false
		}
		values = append(values, bits.TrailingZeros64(^left))
	}
	return values, true
}
