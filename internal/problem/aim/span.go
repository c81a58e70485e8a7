package aim

import (
	"math/big"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// maxSpans bounds the memory that is kept of board sizes.
const maxSpans = 512

type spanKey struct{ rows, cols int }

// A span is what is known of the values of single coins on one size of board, in echelon form over GF(2).
// Each value costs an evaluation of a whole board, so a span grows a little with each use.
type span struct {
	tried  map[int]bool
	pivots map[int]combination // by the bit length of the value
	kernel []*big.Int          // sets of cells whose values cancel
}

// A combination is a set of cells, with the XOR of their values.
type combination struct{ cells, value *big.Int }

// toKernel makes p a board whose coins cancel, which loses if the law is an XOR over coins.
func (a *Aimer) toKernel(p game.Position) {
	if len(a.probes) == 0 || !a.probes[0].ready() {
		return
	}
	s := a.spanOf(p)
	single := game.Position{Items: make([]int64, len(p.Items)), Cols: p.Cols}
	for range a.fuel {
		cell := pick(a, []int{a.cell(p), a.random.IntN(len(p.Items))})
		if !s.tried[cell] {
			s.tried[cell], single.Items[cell] = true, 1
			if value := a.probes[0].xor.BigValue(single); value != nil {
				s.add(cell, value)
			}
			a.burn()
			single.Items[cell] = 0
		}
	}
	if len(s.kernel) == 0 {
		return
	}
	cells := new(big.Int)
	for range a.logUniform(1, int64(len(s.kernel))) {
		cells.Xor(cells, pick(a, s.kernel))
	}
	for i := range p.Items {
		p.Items[i] = int64(cells.Bit(i))
	}
}

func (a *Aimer) spanOf(p game.Position) *span {
	key := spanKey{p.Rows(), p.Cols}
	if a.spans[key] == nil {
		if len(a.spans) == maxSpans {
			clear(a.spans)
		}
		a.spans[key] = &span{tried: map[int]bool{}, pivots: map[int]combination{}}
	}
	return a.spans[key]
}

func (s *span) add(cell int, value *big.Int) {
	c := combination{new(big.Int).SetBit(new(big.Int), cell, 1), new(big.Int).Abs(value)}
	for c.value.Sign() != 0 {
		pivot, ok := s.pivots[c.value.BitLen()]
		if !ok {
			s.pivots[c.value.BitLen()] = c
			return
		}
		c.cells.Xor(c.cells, pivot.cells)
		c.value.Xor(c.value, pivot.value)
	}
	s.kernel = append(s.kernel, c.cells)
}
