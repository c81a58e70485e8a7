package table

import "github.com/dabiao/dabiao/internal/game"

// outcomeBits holds a table at one bit a cell. That needs cells that are filled in order, each with Win or one value
// for a loss; the few others are kept apart.
type outcomeBits struct {
	loses  bitset
	loss   game.Value // Lose under misère play, and otherwise 0
	length int64
	filled int64 // the cells from here on are Unknown, unless they are among the others
	others map[int64]game.Value
}

// bytesPerOther is the memory for one entry in a map.
const bytesPerOther = 40

func newOutcomeBits(length int64) *outcomeBits {
	return &outcomeBits{loses: make(bitset, length/64+1), length: length, others: map[int64]game.Value{}}
}

func (o *outcomeBits) get(i int64) game.Value {
	if len(o.others) > 0 {
		if v, ok := o.others[i]; ok {
			return v
		}
	}
	switch {
	case i >= o.filled:
		return game.Unknown
	case o.loses.has(i):
		return o.loss
	}
	return game.Win
}

func (o *outcomeBits) put(i int64, v game.Value) {
	if i > o.filled || v != game.Win && v != o.loss {
		o.others[i] = v
		return
	}
	if o.filled = max(o.filled, i+1); len(o.others) > 0 {
		delete(o.others, i)
	}
	if o.loses[i/64] &^= 1 << (i % 64); v == o.loss {
		o.loses.add(i)
	}
}

// skipTo lets the filling go on from cell i, whatever the cells before it hold.
func (o *outcomeBits) skipTo(i int64) {
	for o.filled < i {
		cell := o.filled
		o.put(cell, o.get(cell))
		o.filled = cell + 1
	}
}
