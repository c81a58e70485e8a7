package decide

import (
	"iter"
	"math/bits"
)

// MaxSamples are enough to tell a law of eight tests from chance, and a set of them fills one cache line.
const MaxSamples = 512

// A set holds samples.
type set [MaxSamples / 64]uint64

func firstSamples(n int) (s set) {
	for i := range n {
		s.add(i)
	}
	return s
}

func (s *set) add(i int) { s[i>>6] |= 1 << (i & 63) }

func (s *set) has(i int) bool { return s[i>>6]>>(i&63)&1 == 1 }

func (s set) and(t *set) set {
	for i := range s {
		s[i] &= t[i]
	}
	return s
}

func (s set) or(t *set) set {
	for i := range s {
		s[i] |= t[i]
	}
	return s
}

func (s set) xor(t *set) set {
	for i := range s {
		s[i] ^= t[i]
	}
	return s
}

func (s set) minus(t *set) set {
	for i := range s {
		s[i] &^= t[i]
	}
	return s
}

func (s *set) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

func (s *set) common(t *set) (n int) {
	for i, word := range s {
		n += bits.OnesCount64(word & t[i])
	}
	return n
}

func (s *set) within(t *set) bool {
	for i, word := range s {
		if word&^t[i] != 0 {
			return false
		}
	}
	return true
}

// side reports whether s lies wholly on one side of t, and whether that is the inside. It is the search's inner loop.
func (s *set) side(t *set) (inside, ok bool) {
	var in, out uint64
	for i, word := range s {
		if in, out = in|word&t[i], out|word&^t[i]; in != 0 && out != 0 {
			return false, false
		}
	}
	return in != 0, true
}

func (s *set) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

func (s *set) first() int {
	for i := range s.all() {
		return i
	}
	return 0
}

func (s *set) hash() (h uint64) {
	for _, word := range s {
		h = (h ^ word) * 0x9e3779b97f4a7c15
		h ^= h >> 31
	}
	return h
}

// linearHash is a weaker hash, with which that of a XOR is the XOR of the hashes.
func (s *set) linearHash() (h uint64) {
	for _, word := range s {
		h ^= word
		h ^= h << 13
		h ^= h >> 7
		h ^= h << 17
	}
	return h
}
