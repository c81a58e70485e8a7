package table

import (
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/game"
)

// maskBits is the most cells whose subsets are walked as bit masks.
const maskBits = 64

// A blockWalk visits each connected set of cells that holds a given one, once.
type blockWalk struct {
	neighbours [maskBits]uint64
	values     [maskBits]uint64
	seen       bitset
	meter      *meter
}

// walkConnected adds to c.seen the sum of each connected subset of cells that holds last.
func (c *Coins) walkConnected(last game.Cell, cells []game.Cell) {
	w := blockWalk{meter: c.meter}
	var anyBits uint64
	for i, a := range cells {
		if a != last {
			w.values[i] = uint64(c.Known(a))
			anyBits |= w.values[i]
		}
		for j, b := range cells {
			if rows, cols := a.Row-b.Row, a.Col-b.Col; rows*rows+cols*cols == 1 {
				w.neighbours[i] |= 1 << j
			}
		}
	}
	c.seen = resized(c.seen, int(anyBits/64)+1)
	clear(c.seen)
	w.seen = c.seen
	if i := slices.Index(cells, last); i >= 0 {
		w.grow(1<<i, 1<<i, 0)
	}
}

// grow extends a block whose values add up to sum by each cell of its border in turn. A cell that has had its turn
// stays among those met, so no later block takes it. It reports whether the walk may go on.
func (w *blockWalk) grow(border, met, sum uint64) bool {
	if !w.meter.charge(int64(bits.OnesCount64(border))) {
		return false
	}
	for border != 0 {
		i := bits.TrailingZeros64(border) % maskBits
		border &= border - 1
		grown, fresh := sum^w.values[i], w.neighbours[i]&^met
		w.seen[grown/64] |= 1 << (grown % 64)
		if border|fresh != 0 && !w.grow(border|fresh, met|fresh, grown) {
			return false
		}
	}
	return true
}
