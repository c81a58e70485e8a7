package blocks

import (
	"cmp"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A region is the cells from which a coin's connected blocks are made.
//
// A block is built as a connected spine that holds the coin, and free cells that each touch the spine. Any choice
// among the free cells is then a block, so the right choice is the solution of a linear system over GF(2).
type region struct {
	cells      []game.Cell // the coin first, and only those that connect to it
	values     []*big.Int
	neighbours [][]int
	company    []int // how many cells have the same value
	target     *big.Int
	roles      []role
}

type role uint8

const (
	spine role = iota
	free
	dropped
)

func newRegion(b *board, cells []game.Cell, coin game.Cell) *region {
	allowed, places, counts := map[game.Cell]bool{}, map[game.Cell]int{coin: 0}, map[string]int{}
	for _, cell := range cells {
		allowed[cell] = true
	}
	r := &region{cells: []game.Cell{coin}, target: b.total}
	for i := 0; i < len(r.cells); i++ {
		r.values, r.neighbours = append(r.values, b.values[b.index(r.cells[i])]), append(r.neighbours, nil)
		counts[string(r.values[i].Bytes())]++
		for _, step := range []game.Cell{{Row: -1}, {Col: -1}, {Col: 1}, {Row: 1}} {
			next := game.Cell{Row: r.cells[i].Row + step.Row, Col: r.cells[i].Col + step.Col}
			if _, met := places[next]; allowed[next] && !met {
				places[next], r.cells = len(r.cells), append(r.cells, next)
			}
			if allowed[next] {
				r.neighbours[i] = append(r.neighbours[i], places[next])
			}
		}
	}
	for _, value := range r.values {
		r.company = append(r.company, counts[string(value.Bytes())])
	}
	return r
}

const (
	repairs    = 12 // of a block that comes close, before starting again from the whole region
	shakenBits = 8  // the most low bits of the target that a repair disturbs
)

// build makes one attempt at a block whose values XOR to the target, and returns nil if it fails.
func (r *region) build(random *rand.Rand) (block []game.Cell) {
	r.roles = make([]role, len(r.cells))
	order := random.Perm(len(r.cells))
	// A rare value has few chances to be free, so at first it goes first.
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(r.company[i], r.company[j]) })
	for repair := 0; !r.improve(order, r.target); repair++ {
		if repair == repairs {
			return nil
		}
		// What is left to mend is in the low bits. Aiming a little off shakes loose the cells that block the way.
		shaken := new(big.Int).Xor(r.target, big.NewInt(random.Int64N(2<<random.IntN(shakenBits))))
		r.improve(random.Perm(len(r.cells)), shaken)
		order = random.Perm(len(r.cells))
	}
	for i, cell := range r.cells {
		if r.roles[i] == spine {
			block = append(block, cell)
		}
	}
	return block
}

// improve frees what cells it can, in some order, and makes the best choice among them the new spine.
// It reports whether that meets a target.
func (r *region) improve(order []int, target *big.Int) bool {
	basis, missing := span{}, new(big.Int).Set(target) // what the free cells must add to the spine
	for _, i := range order {
		rest := basis.reduce(choice{new(big.Int).SetBit(new(big.Int), i, 1), r.values[i]})
		if rest.value.Sign() != 0 && r.release(i) {
			basis[rest.value.BitLen()] = rest
		} else if r.roles[i] == spine {
			missing.Xor(missing, r.values[i])
		}
	}
	best, exact := basis.reduce(choice{new(big.Int), missing}), true
	for ; best.value.Sign() != 0; best = basis.reduce(best) {
		exact = false
		best.value.SetBit(best.value, best.value.BitLen()-1, 0)
	}
	for i, was := range r.roles {
		if was == free {
			r.roles[i] = []role{dropped, spine}[best.cells.Bit(i)]
		}
	}
	return exact
}

// release makes a cell free, unless the coin would be cut off from it, from another free cell or from the spine.
func (r *region) release(cell int) bool {
	was := r.roles[cell]
	if cell == 0 {
		return false
	}
	r.roles[cell] = free
	reached := make([]bool, len(r.cells))
	reached[0] = true
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		for _, next := range r.neighbours[queue[0]] {
			if !reached[next] && r.roles[next] == spine {
				queue = append(queue, next)
			}
			reached[next] = true
		}
	}
	for i, role := range r.roles {
		if role != dropped && !reached[i] {
			r.roles[cell] = was
			return false
		}
	}
	return true
}

// A choice is a set of free cells, with the XOR of their values.
type choice struct{ cells, value *big.Int }

// A span is a set of choices in echelon form, by the bit lengths of their values.
type span map[int]choice

// reduce adds choices of the span to c for as long as they lower its top bit.
func (s span) reduce(c choice) choice {
	c.value = new(big.Int).Set(c.value)
	for pivot, ok := s[c.value.BitLen()]; ok; pivot, ok = s[c.value.BitLen()] {
		c.cells.Xor(c.cells, pivot.cells)
		c.value.Xor(c.value, pivot.value)
	}
	return c
}
