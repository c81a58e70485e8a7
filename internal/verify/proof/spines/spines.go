// Package spines proves the value of a coin whose blocks are the connected sets that hold it, within some cells
// between the corner of the board and the coin. There are far too many to list.
//
// Let no other of those cells have the bit 2^k in its value. Then neither has the XOR over any block. If each number
// below 2^k is the XOR over some block, the coin's value is 2^k. A spine shows many at once: it is a connected
// set that holds the coin, and stays so with any of its neighbours added. So each bit that is the whole value of some
// neighbour is free, and the spine reaches every number that agrees with its own XOR in the other bits.
//
// A Witness is some spines, of values below 2^k, that free all the high bits and among them reach every pattern of
// the low ones. Holds (spines.go) checks one for a Claim (claim.go), and knows nothing of how Find (find.go) looks for it.
package spines

import (
	"math/big"
	"math/bits"
	"slices"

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

	side    int
	cells   []cell
	holders [MostBits][]game.Cell // of each bit, in their values

	claim   Claim
	spine   []int   // places in cells
	low     uint8   // of the XOR over the spine, without the coin
	offers  []int32 // how many neighbours have each bit as their value
	missing int     // the high bits that none has

	twigs map[game.Cell][][]game.Cell // that last served a trunk with each tip
}

type cell struct {
	low     uint8
	bit     int16 // which one is its whole value, or -1
	length  int16 // of its value, in bits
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
	c := cell{bit: int16(OnlyBit(value)), length: int16(value.BitLen())}
	for i := range value.BitLen() {
		if value.Bit(i) == 1 {
			c.low, b.holders[i] = c.low|1<<i, append(b.holders[i], at)
		}
	}
	b.cells[at.Row*b.side+at.Col] = c
}

// Holds reports whether a witness proves a claim.
func (b *Board) Holds(claim Claim, w Witness) bool {
	b.begin(claim)
	var reached patterns
	connected := b.grow(w.Trunk...)
	for _, twig := range w.Twigs {
		connected = connected && b.grow(twig...)
		if connected && b.serves() {
			reached = reached.with(b.low, b.freeLow())
		}
		b.prune(1 + len(w.Trunk))
	}
	return connected && reached.count() == 1<<min(claim.Bit, lowBits) && !slices.ContainsFunc(b.holders[claim.Bit], claim.Has)
}

// serves reports whether the spine frees all high bits, and is a block with up to one neighbour for each bit.
func (b *Board) serves() bool {
	sizes, most := b.claim.Sizes, len(b.spine)+b.claim.Bit
	return b.missing == 0 && most < len(sizes) && !slices.Contains(sizes[len(b.spine):most+1], false)
}

// begin makes the coin the whole spine.
func (b *Board) begin(claim Claim) {
	b.prune(0)
	b.claim = claim
	b.offers, b.missing, b.low = make([]int32, max(claim.Bit, lowBits)), max(claim.Bit-lowBits, 0), 0
	at := claim.Coin.Row*b.side + claim.Coin.Col
	b.cells[at] = cell{bit: -1}
	b.spine = append(b.spine, at)
	b.turn(at, 1)
}

// isUsable reports whether a cell is in reach, with a value below the coin's.
func (b *Board) isUsable(c game.Cell) bool {
	return b.claim.Has(c) && int(b.cells[c.Row*b.side+c.Col].length) <= b.claim.Bit
}

// grow adds cells to the spine, up to the first that is no usable neighbour of it.
func (b *Board) grow(cells ...game.Cell) bool {
	for _, c := range cells {
		at := c.Row*b.side + c.Col
		if !b.isUsable(c) || b.cells[at].inSpine || b.cells[at].touches == 0 {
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
	for _, next := range [...]game.Cell{{Row: row - 1, Col: col}, {Row: row, Col: col - 1}, {Row: row + 1, Col: col}, {Row: row, Col: col + 1}} {
		if at := next.Row*b.side + next.Col; b.isUsable(next) {
			b.change(at, b.cells[at].inSpine, sign)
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
