package table

import "github.com/dabiao/dabiao/internal/problem/game"

// outcomeBits holds a table at one bit a cell, which is set for a loss. That needs cells that are filled in order,
// each with Win or one value for a loss; the few others are kept apart.
type outcomeBits struct {
	loss   game.Value // Lose under misère play, and otherwise 0
	length int64
	filled int64 // the cells from here on are Unknown, unless they are among the others
	others map[int64]game.Value
}

// bytesPerOther is the memory for one entry in a map.
const bytesPerOther = 40

func (c *cells) getBit(i int64) game.Value {
	if len(c.bits.others) > 0 {
		if v, ok := c.bits.others[i]; ok {
			return v
		}
	}
	switch {
	case i >= c.bits.filled:
		return game.Unknown
	case c.bytes[i>>3]>>(i&7)&1 != 0:
		return c.bits.loss
	}
	return game.Win
}

func (c *cells) putBit(i int64, v game.Value) {
	o := c.bits
	if i > o.filled || v != game.Win && v != o.loss {
		o.others[i] = v
		return
	}
	if o.filled = max(o.filled, i+1); len(o.others) > 0 {
		delete(o.others, i)
	}
	if c.bytes[i>>3] &^= 1 << (i & 7); v == o.loss {
		c.bytes[i>>3] |= 1 << (i & 7)
	}
}

// skipTo lets the filling go on from cell i, whatever the cells before it hold.
func (c *cells) skipTo(i int64) {
	for c.width == 0 && c.bits.filled < i {
		cell := c.bits.filled
		c.putBit(cell, c.getBit(cell))
		c.bits.filled = cell + 1
	}
}

// hasOthers reports whether the table is in bits, and those do not tell all.
func (c *cells) hasOthers() bool { return c.width == 0 && len(c.bits.others) > 0 }

// getAllBits is getAll for filled cells, where there are no others.
func (c *cells) getAllBits(from int64, values []game.Value) {
	for i := range values {
		cell := from + int64(i)
		values[i] = game.Win + (c.bits.loss-game.Win)*game.Value(c.bytes[cell>>3]>>(cell&7)&1)
	}
}
