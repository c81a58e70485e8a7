// Package spines proves the value of a coin whose blocks are all the connected sets that hold it, within the rectangle
// from the corner of the board to the coin. There are far too many to list.
//
// Let every other cell of the rectangle have a value below 2^k. Then so has the XOR over any block. If each such
// number is also the XOR over some block, the coin's value is 2^k. A spine shows many at once: it is a connected
// set that holds the coin, and stays so with any of its neighbours added. So each bit that is the whole value of some
// neighbour is free, and the spine reaches every number that agrees with its own XOR in the other bits.
//
// A Witness is some spines that free all the high bits, and among them reach every pattern of the low ones.
// Holds (spines.go) checks one, and knows nothing of how Find (find.go) looks for it.
package spines

import (
	"math/big"
	"math/bits"

	"github.com/dabiao/dabiao/internal/problem/game"
)

const lowBits = 8

// A Witness is some spines: each is the coin, the trunk, and one twig. Every cell touches an earlier one.
type Witness struct {
	Trunk []game.Cell
	Twigs [][]game.Cell
}

// A Board holds what matters of the values of its cells, and the spine in hand.
type Board struct {
	// Steps counts the cells that were added to spines.
	Steps int64

	side  int
	cells []cell

	coin    game.Cell
	bits    int     // of the values below the coin's
	spine   []int   // places in cells
	low     uint8   // of the XOR over the spine, without the coin
	offers  []int32 // how many neighbours have each bit as their value
	missing int     // the high bits that none has

	twigs map[game.Cell][][]game.Cell // that last served a trunk with each tip
}

type cell struct {
	low     uint8
	bit     int16 // which one is its whole value, or -1
	length  int16 // the most bits of a value in the rectangle that ends here
	inSpine bool
	touches int8
}

// NewBoard returns a square board, whose values must be given in reading order.
func NewBoard(side int) *Board {
	return &Board{side: side, cells: make([]cell, side*side), twigs: map[game.Cell][][]game.Cell{}}
}

// MostBits bounds the values.
const MostBits = 1 << 12

// Set gives a cell its value, which is not negative.
func (b *Board) Set(at game.Cell, value *big.Int) {
	b.prune(0)
	c := cell{bit: -1, length: int16(max(value.BitLen(), b.Bits(at)))}
	for i := range lowBits {
		c.low |= uint8(value.Bit(i)) << i
	}
	if value.Sign() > 0 && int(value.TrailingZeroBits()) == value.BitLen()-1 {
		c.bit = int16(value.BitLen() - 1)
	}
	b.cells[at.Row*b.side+at.Col] = c
}

// Bits returns the k of a coin: the most bits of the other values in its rectangle.
func (b *Board) Bits(coin game.Cell) (k int) {
	if coin.Row > 0 {
		k = int(b.cells[(coin.Row-1)*b.side+coin.Col].length)
	}
	if coin.Col > 0 {
		k = max(k, int(b.cells[coin.Row*b.side+coin.Col-1].length))
	}
	return k
}

// Holds reports whether a witness shows that the next coin to be given a value must have 2^k.
func (b *Board) Holds(coin game.Cell, w Witness) bool {
	b.begin(coin)
	var reached patterns
	connected := b.grow(w.Trunk...)
	for _, twig := range w.Twigs {
		connected = connected && b.grow(twig...)
		if connected && b.missing == 0 {
			reached = reached.with(b.low, b.freeLow())
		}
		b.prune(1 + len(w.Trunk))
	}
	return connected && reached.count() == 1<<min(b.bits, lowBits)
}

// begin makes the coin the whole spine.
func (b *Board) begin(coin game.Cell) {
	b.prune(0)
	b.coin, b.bits = coin, b.Bits(coin)
	b.offers, b.missing, b.low = make([]int32, max(b.bits, lowBits)), max(b.bits-lowBits, 0), 0
	at := coin.Row*b.side + coin.Col
	b.cells[at] = cell{bit: -1}
	b.spine = append(b.spine, at)
	b.turn(at, 1)
}

// grow adds cells to the spine, up to the first that is no neighbour of it within the rectangle.
func (b *Board) grow(cells ...game.Cell) bool {
	for _, c := range cells {
		at := c.Row*b.side + c.Col
		if min(c.Row, c.Col) < 0 || c.Row > b.coin.Row || c.Col > b.coin.Col || b.cells[at].inSpine || b.cells[at].touches == 0 {
			return false
		}
		b.Steps++
		b.spine = append(b.spine, at)
		b.turn(at, 1)
	}
	return true
}

// prune takes the last cells off the spine.
func (b *Board) prune(length int) {
	for ; len(b.spine) > length; b.spine = b.spine[:len(b.spine)-1] {
		b.turn(b.spine[len(b.spine)-1], -1)
	}
}

// turn puts a cell into the spine, or with -1 takes it out.
func (b *Board) turn(at int, sign int8) {
	b.change(at, sign > 0, 0)
	b.low ^= b.cells[at].low
	row, col := at/b.side, at%b.side
	for i, inside := range [...]bool{row > 0, col > 0, row < b.coin.Row, col < b.coin.Col} {
		if next := at + [...]int{-b.side, -1, b.side, 1}[i]; inside {
			b.change(next, b.cells[next].inSpine, sign)
		}
	}
}

// change keeps the count of what the neighbours offer.
func (b *Board) change(at int, inSpine bool, touches int8) {
	c := &b.cells[at]
	offered := !c.inSpine && c.touches > 0
	c.inSpine, c.touches = inSpine, c.touches+touches
	switch offers := !c.inSpine && c.touches > 0; {
	case c.bit < 0 || offers == offered:
	case offers:
		b.offers[c.bit]++
		if b.offers[c.bit] == 1 && c.bit >= lowBits {
			b.missing--
		}
	default:
		b.offers[c.bit]--
		if b.offers[c.bit] == 0 && c.bit >= lowBits {
			b.missing++
		}
	}
}

func (b *Board) freeLow() (free uint8) {
	for i, count := range b.offers[:lowBits] {
		free |= uint8(min(count, 1)) << i
	}
	return free
}

// patterns is a set of values of the low bits.
type patterns [1 << lowBits / 64]uint64

// with adds those that agree with one in all but the free bits.
func (p patterns) with(low, free uint8) patterns {
	for some := free; ; some = (some - 1) & free {
		p[(low^some)/64] |= 1 << ((low ^ some) % 64)
		if some == 0 {
			return p
		}
	}
}

func (p patterns) count() (count int) {
	for _, word := range p {
		count += bits.OnesCount64(word)
	}
	return count
}
