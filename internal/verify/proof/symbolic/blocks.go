package symbolic

import (
	"slices"

	"github.com/dabiao/dabiao/internal/verify/proof/logic"
)

type (
	// blocks are the connected subsets of some cells that hold one of them.
	blocks struct {
		cells      *sequence
		containing value
	}
	// A block is any one of them. Only its size can be known, which is the reader's blockSize.
	block struct{ blocks }
)

// A Region is what a function flips returns for a coin: the connected blocks around it that have certain sizes.
type Region struct {
	Within term // where a cell is among those that the blocks are made of
	Fits   term // where blocks of a size are kept
	Faults []Fault
}

// Blocks reads the flips of a grid. The size must be a variable.
func Blocks(p *logic.Pool, file File, coin, cell []term, size term) Region {
	r, region := newReader(p, file), Region{Within: p.False, Fits: p.False}
	r.blockSize = size
	r.callRule("flips", numbersOf(coin), func(v value) {
		items := r.items(v)
		if len(items) != 1 || !slices.Equal(items[0].vars, []term{size}) {
			refuse("the blocks are not those of connected")
		}
		b, ok := items[0].value.(block)
		if !ok {
			refuse("the blocks are not those of connected")
		}
		r.fault(r.Not(r.equal(b.containing, r.sequenceOf(tuple, numbersOf(coin)...))), "the blocks hold another cell")
		region.Within = r.Or(region.Within, r.And(r.path, r.contains(b.cells, r.sequenceOf(tuple, numbersOf(cell)...))))
		region.Fits = r.Or(region.Fits, r.And(r.path, items[0].guard))
	})
	region.Faults = r.faults
	return region
}

// blockItems gives one item for all sizes. Some may have no block, so nothing may ask whether the item is there.
func (r *reader) blockItems(b blocks) []item {
	if r.blockSize == nil || slices.Contains(r.varsSince(0), r.blockSize) {
		refuse("a loop over connected blocks is not understood")
	}
	return []item{{vars: []term{r.blockSize}, guard: r.True, value: block{b}, standing: anyCount}}
}
