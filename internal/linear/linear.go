// Package linear reads the structure of the losing boards off a table: a basis under XOR, the simple boards,
// and the classes of cells that they join.
package linear

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dabiao/dabiao/internal/game"
	"github.com/dabiao/dabiao/internal/table"
)

// Boards are all the boards of one size, with their values.
type Boards struct {
	*table.Table
	Rows, Cols int
}

// Of returns the boards of a table of a row or a grid.
func Of(t *table.Table) Boards {
	size := t.Size()
	if len(size) == 1 {
		return Boards{t, 1, int(size[0])}
	}
	return Boards{t, int(size[0]), int(size[1])}
}

// board returns the board with that number: cell i is bit i. A table never has boards of more than 63 cells.
func (b Boards) board(number uint64) game.Position {
	p := game.Position{Items: make([]int64, b.Rows*b.Cols), Cols: b.Cols}
	for i := range p.Items {
		p.Items[i] = int64(number >> i & 1)
	}
	return p
}

func numberOf(p game.Position) (number uint64) {
	for i, coin := range p.Items {
		number |= uint64(coin) << i
	}
	return number
}

func (b Boards) loses(number uint64) bool { return b.At(b.board(number)).Outcome() == game.Lose }

// Basis returns losing boards number 1, 2, 4, 8, …, counting from 0. It fails unless the losing boards are closed
// under XOR, and names two of them as witness.
func (b Boards) Basis() ([]game.Position, error) {
	var basis []uint64
	var boards []game.Position
	someLose := false
	for p, value := range b.All() {
		if value.Outcome() != game.Lose {
			continue
		}
		number := numberOf(p)
		if !someLose && number != 0 {
			return nil, b.notClosed(number, number)
		}
		someLose = true
		if inSpan(basis, number) {
			continue
		}
		// The span so far loses. If this board keeps that so, it is the next whose number is a power of two.
		for choice := range uint64(1) << len(basis) {
			if other := combine(basis, choice); !b.loses(other ^ number) {
				return nil, b.notClosed(other, number)
			}
		}
		basis, boards = append(basis, number), append(boards, b.board(number))
	}
	if !someLose {
		return nil, errors.New("no board of this size loses, so there is no basis")
	}
	return boards, nil
}

func (b Boards) notClosed(x, y uint64) error {
	return fmt.Errorf("the losing boards are not closed under XOR: %v and %v lose, but their XOR, %v, does not",
		b.board(x), b.board(y), b.board(x^y))
}

// inSpan needs the highest bits of the basis to rise, as they do for the least boards outside each span.
func inSpan(basis []uint64, number uint64) bool {
	for _, basic := range slices.Backward(basis) {
		number = min(number, number^basic)
	}
	return number == 0
}

// combine returns the XOR of the members of basis that the bits of choice pick.
func combine(basis []uint64, choice uint64) (number uint64) {
	for i, basic := range basis {
		number ^= basic * (choice >> i & 1)
	}
	return number
}

// eachSimple visits the two cells of each losing board with exactly two T, in order of the boards' numbers.
func (b Boards) eachSimple(visit func(first, second int)) {
	for second := range b.Rows * b.Cols {
		for first := range second {
			if b.loses(1<<first | 1<<second) {
				visit(first, second)
			}
		}
	}
}

// Simple returns the losing boards with exactly two T.
func (b Boards) Simple() (boards []game.Position) {
	b.eachSimple(func(first, second int) { boards = append(boards, b.board(1<<first|1<<second)) })
	return boards
}

// Classes returns a label for each cell, in reading order: the same for cells that simple boards join.
// Labels count from 0, in the order in which they first appear.
func (b Boards) Classes() []int {
	earliest := make([]int, b.Rows*b.Cols) // the first cell of each cell's class
	for cell := range earliest {
		earliest[cell] = cell
	}
	b.eachSimple(func(first, second int) {
		kept, merged := min(earliest[first], earliest[second]), max(earliest[first], earliest[second])
		for cell := range earliest {
			if earliest[cell] == merged {
				earliest[cell] = kept
			}
		}
	})
	labels, next := make([]int, len(earliest)), 0
	for cell, first := range earliest {
		if labels[cell] = labels[first]; cell == first {
			labels[cell] = next
			next++
		}
	}
	return labels
}
