package arith

import "sync"

// NimMul returns the nim product of a and b.
func NimMul(a, b uint64) uint64 {
	if a|b < 256 {
		return uint64(byteProducts()[a][b])
	}
	return nimMul(a, b, 32, 8, byteProducts())
}

var byteProducts = sync.OnceValue(func() *[256][256]uint8 {
	var products [256][256]uint8
	products[1][1] = 1
	for width := uint(1); width < 8; width *= 2 {
		for a := range uint64(1) << (2 * width) {
			for b := range uint64(1) << (2 * width) {
				products[a][b] = uint8(nimMul(a, b, width, width, &products))
			}
		}
	}
	return &products
})

// nimMul multiplies numbers of 2*half bits, given the products of those of known bits.
// With F = 2^half, F times a smaller nimber is the ordinary product, and F times F is F xor F/2.
func nimMul(a, b uint64, half, known uint, products *[256][256]uint8) uint64 {
	if a|b < 1<<known {
		return uint64(products[a][b])
	}
	times := func(x, y uint64) uint64 { return nimMul(x, y, half/2, known, products) }
	aHigh, aLow, bHigh, bLow := a>>half, a&(1<<half-1), b>>half, b&(1<<half-1)
	low := times(aLow, bLow)
	return (times(aHigh^aLow, bHigh^bLow)^low)<<half ^ low ^ times(times(aHigh, bHigh), 1<<(half-1))
}
