package find

import "math/bits"

// workingSize is the most samples that the search for an expression holds at once: one for each bit of a bitset.
const workingSize = 64 * len(bitset{})

// A bitset is a set of the working samples.
type bitset [8]uint64

func firstBits(n int) (b bitset) {
	for i := range n {
		b.add(i)
	}
	return b
}

func (b *bitset) add(i int) { b[i/64] |= 1 << (i % 64) }

func (b bitset) and(other *bitset) bitset {
	for i := range b {
		b[i] &= other[i]
	}
	return b
}

func (b bitset) xor(other *bitset) bitset {
	for i := range b {
		b[i] ^= other[i]
	}
	return b
}

func (b bitset) minus(other *bitset) bitset {
	for i := range b {
		b[i] &^= other[i]
	}
	return b
}

func (b *bitset) count() int { return b.common(b) }

// common counts the samples in both sets.
func (b *bitset) common(other *bitset) (n int) {
	for i := range b {
		n += bits.OnesCount64(b[i] & other[i])
	}
	return n
}

// equalWithin reports whether b and other hold the same samples of mask.
func (b *bitset) equalWithin(other, mask *bitset) bool {
	for i := range b {
		if (b[i]^other[i])&mask[i] != 0 {
			return false
		}
	}
	return true
}

func (b *bitset) hash() (hash uint64) {
	for _, word := range b {
		hash = (hash ^ word) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	return hash
}
