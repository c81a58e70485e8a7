package vector

import (
	"math/rand/v2"
	"testing"
)

// Each kernel must find a match at every place of every length, and none just outside.
func TestKernelsAgreeWithANaiveSearch(t *testing.T) {
	for _, name := range []string{"portable", "avx2", "avx512"} {
		t.Run(name, func(t *testing.T) {
			k, r := choose(name), rand.New(rand.NewPCG(1, 2))
			if k.name != name {
				t.Skip("this processor lacks it")
			}
			for n := range 3*block + 2 {
				a, b, want := make([]uint16, n+2), make([]uint16, n+2), uint16(r.Uint32())
				for match := range a {
					for i := range a {
						a[i] = uint16(r.Uint32())
						b[i] = a[i] ^ want ^ 1<<r.IntN(16)
					}
					b[match] = a[match] ^ want
					if got := k.search(a[1:n+1], b[1:n+1], want); got != (match >= 1 && match <= n) {
						t.Fatalf("%d values with a match at %d: got %v", n, match-1, got)
					}
				}
			}
		})
	}
}

func BenchmarkKernels(b *testing.B) {
	zeros := make([]uint16, 4096)
	for _, k := range kernels {
		b.Run(k.name, func(b *testing.B) {
			for b.Loop() {
				k.search(zeros, zeros, 1)
			}
		})
	}
}
