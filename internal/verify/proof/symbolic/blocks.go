package symbolic

import "github.com/dabiao/dabiao/internal/verify/proof/logic"

// blocks are the connected subsets of some cells that hold one of them.
type blocks struct {
	cells      *sequence
	containing value
}

// Region reads a function flips that returns the connected blocks around its coin, on a grid.
// It returns where a cell is among those that the blocks are made of.
func Region(p *logic.Pool, file File, coin, cell []term) (term, []Fault) {
	r, within := newReader(p, file), p.False
	r.callRule("flips", numbersOf(coin), func(v value) {
		b, ok := v.(blocks)
		if !ok || b.containing == nil {
			refuse("the blocks are not those of connected")
		}
		r.fault(r.Not(r.equal(b.containing, r.sequenceOf(tuple, numbersOf(coin)...))), "the blocks hold another cell")
		within = r.Or(within, r.And(r.path, r.contains(b.cells, r.sequenceOf(tuple, numbersOf(cell)...))))
	})
	return within, r.faults
}
