package printed

import (
	"errors"
	"iter"
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// A board is one picture of coins, with the values that stand nearest to it.
type board struct {
	line          int32
	tails         []game.Cell
	rows, cols    int
	before, after note
}

// A note is the last value in a line, or in the part of a line between two boards.
type note struct {
	value field
	form  form
	found bool
}

// fillBoards gives each coin the value of the board in which it is the only T.
func (s *sheet) fillBoards(b *builder) error {
	boards, err := s.gatherBoards(b)
	if err != nil {
		return err
	}
	if len(boards) == 0 {
		return ErrNoValues
	}
	first, last := boards[0].after, boards[len(boards)-1].after
	valuesFollow := last.found && first.form == last.form
	var coins cellSolver
	tall := false
	for _, board := range boards {
		value := board.before
		if valuesFollow {
			value = board.after
		}
		if !value.found || value.value.kind != number || value.value.value < 0 {
			return s.errorAt(int(board.line), "begins a board that has no Grundy value; print one after each board")
		}
		if !coins.add(board.tails, value.value.value) {
			return s.errorAt(int(board.line), "begins a board whose value is not the XOR of values of its T coins, "+
				"given the boards before it; for such a game, write a rule file and run dabiao solve")
		}
		tall = tall || board.rows > 1
	}
	b.begin(story.Say("%s boards of H and T, each with the XOR of the values of its T coins", len(boards)), 2, 0)
	b.table.Names = []string{"r", "c"}
	if !tall {
		b.table.Names = []string{"c"}
	}
	b.note(s.sayStart())
	for cell, value := range coins.solved {
		index := []int64{s.start() + int64(cell.Row), s.start() + int64(cell.Col)}
		b.add(boards[0].line, field{value: value}, index[2-len(b.table.Names):]...)
	}
	if len(b.values) == 0 {
		return errors.New("these boards fix the value of no coin; print the boards that have a single T")
	}
	return nil
}

// gatherBoards cuts the fields into boards. A value ends a board.
func (s *sheet) gatherBoards(b *builder) ([]board, error) {
	var boards []board
	var pending note // the last value met since the last board
	for i, ln := range s.lines {
		if s.isProse(s.fieldsOf(i), ln) {
			b.dropped = append(b.dropped, int(ln.number))
			continue
		}
		for run := range runsOf(s.fieldsOf(i)) {
			if run[0].kind != word {
				pending = note{lastNumber(run), form{label: s.glues[run[0].glue].text, count: len(run)}, true}
				if n := len(boards); n > 0 && !boards[n-1].after.found {
					boards[n-1].after = pending
				} else if n > 0 && pending.form != boards[0].before.form {
					b.dropped = append(b.dropped, int(ln.number))
				}
				continue
			}
			if pending.found || len(boards) == 0 {
				boards, pending = append(boards, board{line: ln.number, cols: len(run), before: pending}), note{}
			}
			if board := &boards[len(boards)-1]; !board.addRow(run) {
				return nil, s.errorAt(int(ln.number), "has a row of width %d among rows of %d", len(run), board.cols)
			}
		}
	}
	return boards, nil
}

// runsOf cuts a line into rows of coins, and the fields between those. A slash ends a row, and so does a space
// unless there is one after every coin.
func runsOf(fields []field) iter.Seq[[]field] {
	touches := func(f field) bool { return f.kind == word && f.gap == 0 && f.glue == noGlue }
	spaced := len(fields) > 0 && !slices.ContainsFunc(fields[1:], touches)
	joins := func(first, f field) bool {
		if first.kind != word {
			return f.kind != word
		}
		return touches(f) || spaced && f.kind == word && f.glue == noGlue
	}
	return func(yield func([]field) bool) {
		for from, to := 0, 1; from < len(fields); from, to = to, to+1 {
			for to < len(fields) && joins(fields[from], fields[to]) {
				to++
			}
			if !yield(fields[from:to]) {
				return
			}
		}
	}
}

// isProse tells a title such as "boards with one T" from a row of coins.
func (s *sheet) isProse(fields []field, ln line) bool {
	coins, words := 0, s.glues[ln.tail].words
	for _, f := range fields {
		if f.kind == word {
			coins, words = coins+1, words || s.glues[f.glue].words
		}
	}
	return words && coins > 0 && coins <= 2
}

func lastNumber(fields []field) field {
	for _, f := range slices.Backward(fields) {
		if f.kind != hole {
			return f
		}
	}
	return fields[0]
}

func (b *board) addRow(coins []field) bool {
	for col, f := range coins {
		if f.value == 1 {
			b.tails = append(b.tails, game.Cell{Row: b.rows, Col: col})
		}
	}
	b.rows++
	return len(coins) == b.cols
}

// A cellSolver finds the values of coins from the values of boards, by elimination over GF(2).
type cellSolver struct {
	cells  []game.Cell
	bits   map[game.Cell]int
	pivots map[int]equation // by the highest bit
}

type equation struct {
	cells *big.Int
	value int64
}

// add takes in a board, and reports whether it agrees with those before it.
func (c *cellSolver) add(tails []game.Cell, value int64) bool {
	if c.bits == nil {
		c.bits, c.pivots = map[game.Cell]int{}, map[int]equation{}
	}
	cells := new(big.Int)
	for _, cell := range tails {
		if _, known := c.bits[cell]; !known {
			c.bits[cell], c.cells = len(c.cells), append(c.cells, cell)
		}
		cells.SetBit(cells, c.bits[cell], 1)
	}
	rest := c.reduce(equation{cells, value})
	if rest.cells.Sign() == 0 {
		return rest.value == 0
	}
	c.pivots[rest.cells.BitLen()-1] = rest
	return true
}

func (c *cellSolver) reduce(e equation) equation {
	for {
		pivot, ok := c.pivots[e.cells.BitLen()-1]
		if !ok {
			return e
		}
		e = equation{e.cells.Xor(e.cells, pivot.cells), e.value ^ pivot.value}
	}
}

// solved yields each coin whose value the boards fix.
func (c *cellSolver) solved(yield func(game.Cell, int64) bool) {
	for bit, cell := range c.cells {
		e := c.reduce(equation{cells: new(big.Int).SetBit(new(big.Int), bit, 1)})
		if e.cells.Sign() == 0 && !yield(cell, e.value) {
			return
		}
	}
}
