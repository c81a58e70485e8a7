package table

import (
	"encoding/binary"
	"iter"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// cellsPerChunk keeps a chunk of values in the nearest cache.
const cellsPerChunk = 1 << 10

// cells is an array of values in the form that game.Layout describes. A new cell is Unknown.
type cells struct {
	bytes []byte
	width int
	bits  *outcomeBits // where width is 0
}

func (c *cells) count() int64 {
	if c.width == 0 {
		return c.bits.length
	}
	return int64(len(c.bytes) / c.width)
}

// held returns the bytes of memory in use.
func (c *cells) held() int64 {
	if c.width == 0 {
		return c.bits.length/8 + bytesPerOther*int64(len(c.bits.others))
	}
	return int64(len(c.bytes))
}

func (c *cells) get(i int64) game.Value {
	switch c.width {
	case 0:
		return c.getBit(i)
	case 1:
		return game.Value(int8(c.bytes[i])) - 1
	case 2:
		return game.Value(int16(binary.LittleEndian.Uint16(c.bytes[2*i:]))) - 1
	}
	return game.Value(int32(binary.LittleEndian.Uint32(c.bytes[4*i:]))) - 1
}

// put stores a value that fits.
func (c *cells) put(i int64, v game.Value) {
	switch c.width {
	case 0:
		c.putBit(i, v)
	case 1:
		c.bytes[i] = byte(v + 1)
	case 2:
		binary.LittleEndian.PutUint16(c.bytes[2*i:], uint16(v+1))
	default:
		binary.LittleEndian.PutUint32(c.bytes[4*i:], uint32(v+1))
	}
}

// widthFor returns the bytes of the narrowest cell that holds v.
func widthFor(v game.Value) int {
	switch {
	case v < math.MaxInt8:
		return 1
	case v < math.MaxInt16:
		return 2
	case v < math.MaxInt32:
		return 4
	}
	return 8
}

// chunks yields the values of a range of cells a few at a time, with the index of the first.
// This and putAll are several times as quick as get and put.
func (c *cells) chunks(from, to int64) iter.Seq2[int64, []game.Value] {
	return func(yield func(int64, []game.Value) bool) {
		buffer := make([]game.Value, min(to-from, cellsPerChunk))
		for ; from < to; from += cellsPerChunk {
			values := buffer[:min(to-from, cellsPerChunk)]
			if c.getAll(from, values); !yield(from, values) {
				return
			}
		}
	}
}

func (c *cells) getAll(from int64, values []game.Value) {
	switch {
	case c.width == 0 && !c.hasOthers() && from+int64(len(values)) <= c.bits.filled:
		c.getAllBits(from, values)
	case c.width == 1:
		for i, b := range c.bytes[from:][:len(values)] {
			values[i] = game.Value(int8(b)) - 1
		}
	case c.width == 2:
		for i, rest := 0, c.bytes[2*from:]; i < len(values) && len(rest) >= 2; i, rest = i+1, rest[2:] {
			values[i] = game.Value(int16(binary.LittleEndian.Uint16(rest))) - 1
		}
	default:
		for i := range values {
			values[i] = c.get(from + int64(i))
		}
	}
}

// putAll stores values that fit, in a pass over new cells from the lowest.
func (c *cells) putAll(from int64, values []game.Value) {
	switch c.width {
	case 1:
		for i, bytes := 0, c.bytes[from:][:len(values)]; i < len(values); i++ {
			bytes[i] = byte(values[i] + 1)
		}
	case 2:
		for i, rest := 0, c.bytes[2*from:]; i < len(values) && len(rest) >= 2; i, rest = i+1, rest[2:] {
			binary.LittleEndian.PutUint16(rest, uint16(values[i]+1))
		}
	default:
		for i, v := range values {
			c.restore(from+int64(i), v)
		}
	}
}

// copyFrom copies other, which is no longer and no wider, to the start of c.
func (c *cells) copyFrom(other cells) {
	if c.width == 0 && other.width == 0 {
		copy(c.bytes, other.bytes[:(other.bits.filled+7)/8])
		c.bits.filled, c.bits.others = other.bits.filled, maps.Clone(other.bits.others)
		return
	}
	for from, values := range other.chunks(0, other.count()) {
		// Memory that is never written costs nothing, should the work be cut short.
		if slices.ContainsFunc(values, func(v game.Value) bool { return v != game.Unknown }) {
			c.putAll(from, values)
		}
	}
}

// restore stores a value that fits, in a pass over new cells from the lowest.
func (c *cells) restore(i int64, v game.Value) {
	if v != game.Unknown {
		c.skipTo(i)
		c.put(i, v)
	}
}

// A bitset is a set of small numbers. It grows as needed.
type bitset []uint64

func (b bitset) has(i int64) bool { return i>>6 < int64(len(b)) && b[i>>6]>>(i&63)&1 != 0 }

func (b *bitset) add(i int64) {
	if missing := int(i>>6) + 1 - len(*b); missing > 0 {
		*b = append(*b, make([]uint64, missing)...)
	}
	(*b)[i>>6] |= 1 << (i & 63)
}

func (b bitset) leastMissing() int64 {
	for i, word := range b {
		if word != math.MaxUint64 {
			return int64(i*64 + bits.TrailingZeros64(^word))
		}
	}
	return int64(len(b) * 64)
}
