// Package vector searches arrays of 16-bit values with the widest instructions that the processor has.
//
// The assembly is written by gen/, a module of its own so that building dabiao does not need avo.
package vector

import "os"

//go:generate go run -C gen . -out ../xor_amd64.s -stubs ../xor_amd64.go -pkg vector

// Setting names the environment variable that picks a kernel: portable, avx2 or avx512.
// Without it, or where the processor lacks that one, the widest is used.
const Setting = "DABIAO_VECTOR"

// block is the values that a kernel in assembly takes at once, and so the fewest that it may be given.
const block = 64

type kernel struct {
	name   string
	lanes  int
	hasXor func(a, b []uint16, want uint16) bool
}

var (
	kernels = append([]kernel{{"portable", 4, hasXorPortable}}, assemblyKernels()...) // the widest last
	chosen  = choose(os.Getenv(Setting))
)

func choose(name string) kernel {
	for _, k := range kernels {
		if k.name == name {
			return k
		}
	}
	return kernels[len(kernels)-1]
}

// Lanes returns how many values HasXor tests in one step.
func Lanes() int { return chosen.lanes }

// HasXor reports whether a[i] ^ b[i] == want for some i. It stops soon after the first. b must be as long as a.
func HasXor(a, b []uint16, want uint16) bool { return chosen.search(a, b, want) }

func (k *kernel) search(a, b []uint16, want uint16) bool {
	if len(a) < block {
		return hasXorPortable(a, b, want)
	}
	return k.hasXor(a, b[:len(a)], want)
}

// hasXorPortable tests four values in a word. Taking 1 from each lane sets a top bit that was clear only in a lane of
// 0, or in one that such a lane borrows from.
func hasXorPortable(a, b []uint16, want uint16) bool {
	const ones, tops = 0x0001_0001_0001_0001, 0x8000_8000_8000_8000
	for ; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		if x := word(a) ^ word(b) ^ uint64(want)*ones; (x-ones)&^x&tops != 0 {
			return true
		}
	}
	for i, x := range a {
		if x^b[i] == want {
			return true
		}
	}
	return false
}

// word compiles to one load.
func word(s []uint16) uint64 {
	return uint64(s[0]) | uint64(s[1])<<16 | uint64(s[2])<<32 | uint64(s[3])<<48
}
