package table

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A turning is a coin-turning game, given by the other cells of each block of a coin.
type turning struct {
	toy
	others    func(coin game.Cell) [][]game.Cell
	connected bool
}

func newTurning(others func(coin game.Cell) [][]game.Cell) *turning {
	g := &turning{others: others}
	g.spec = game.Spec{Shape: game.Shape{Kind: game.Grid, Min: []int64{1}, Max: []int64{100}}, AllValid: true}
	g.moves = func(s game.State, move func(...game.State) bool) game.Ending {
		cols, parts := int(s[0]), []game.State{slices.Clone(s)}
		for i, face := range s[1:] {
			if face == 0 {
				continue
			}
			for _, block := range others(game.Cell{Row: i / cols, Col: i % cols}) {
				copy(parts[0], s)
				parts[0][1+i] = 0
				for _, cell := range block {
					parts[0][1+cell.Row*cols+cell.Col] ^= 1
				}
				move(parts...)
			}
		}
		return game.PlayOn
	}
	return g
}

func (g *turning) Flips(_ context.Context, coin game.Cell, visit func([]game.Cell) bool) error {
	for _, block := range g.others(coin) {
		if !visit(append(slices.Clip(block), coin)) {
			break
		}
	}
	return nil
}

func (g *turning) Connected(_ context.Context, coin game.Cell) ([]game.Cell, bool, error) {
	if !g.connected {
		return nil, false, nil
	}
	return rectangle(coin), true, nil
}

func rectangle(corner game.Cell) (cells []game.Cell) {
	for r := range corner.Row + 1 {
		for c := range corner.Col + 1 {
			cells = append(cells, game.Cell{Row: r, Col: c})
		}
	}
	return cells
}

// colouring turns a connected block whose bottom-right corner shows T. It lists blocks by trying every subset.
func colouring() *turning {
	g := newTurning(func(coin game.Cell) (blocks [][]game.Cell) {
		cells := rectangle(coin)
		if coin.Row == 0 || coin.Col == 0 {
			for i := range cells {
				blocks = append(blocks, cells[i:len(cells)-1])
			}
			return blocks
		}
		for subset := range 1 << (len(cells) - 1) {
			reached, left := []game.Cell{coin}, subset
			for next := 0; next < len(reached); next++ {
				for i, cell := range cells {
					if r, c := cell.Row-reached[next].Row, cell.Col-reached[next].Col; left>>i&1 != 0 && r*r+c*c == 1 {
						reached, left = append(reached, cell), left&^(1<<i)
					}
				}
			}
			if left == 0 {
				blocks = append(blocks, reached[1:])
			}
		}
		return blocks
	})
	g.connected = true
	return g
}

// choosing turns a coin of a row and from least to most others, at most reach before it.
func choosing(least, most, reach int) *turning {
	return newTurning(func(coin game.Cell) (blocks [][]game.Cell) {
		var choose func(block []game.Cell, from int)
		choose = func(block []game.Cell, from int) {
			if len(block) >= least {
				blocks = append(blocks, block)
			}
			for col := from; col < coin.Col && len(block) < most; col++ {
				choose(append(slices.Clip(block), game.Cell{Col: col}), col+1)
			}
		}
		choose(nil, max(coin.Col-reach, 0))
		return blocks
	})
}

// spaced turns a coin i of a row and the others that a function gives for each d from 1 on, until it gives none.
func spaced(others func(i, d int) []int) *turning {
	return newTurning(func(coin game.Cell) (blocks [][]game.Cell) {
		for d := 1; others(coin.Col, d) != nil; d++ {
			blocks = append(blocks, nil)
			for _, col := range others(coin.Col, d) {
				blocks[d-1] = append(blocks[d-1], game.Cell{Col: col})
			}
		}
		return blocks
	})
}

// symmetric lists the sets that end at a coin of a row, and read the same backward.
func symmetric(coin game.Cell) [][]game.Cell {
	blocks := [][]game.Cell{nil}
	for first := range coin.Col {
		sets := [][]game.Cell{{{Col: first}}}
		for a, b := first+1, coin.Col-1; a <= b; a, b = a+1, b-1 {
			for _, set := range sets {
				sets = append(sets, slices.Compact(append(slices.Clip(set), game.Cell{Col: a}, game.Cell{Col: b})))
			}
		}
		blocks = append(blocks, sets...)
	}
	return blocks
}

func when(condition bool, cols ...int) []int {
	if !condition {
		return nil
	}
	return append([]int{}, cols...)
}

func coinValue(t *testing.T, coins *Coins, row, col int) game.Value {
	t.Helper()
	v, err := coins.ValueWithin(t.Context(), game.Cell{Row: row, Col: col}, math.MaxInt64)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestKnownCoinRows(t *testing.T) {
	const far = 1000
	games := map[string]*turning{
		"Turning Turtles": choosing(0, 1, far), "Mock Turtles": choosing(0, 2, far), "Moebius": choosing(0, 4, far),
		"Mogul": choosing(0, 6, far), "Moidores": choosing(0, 8, far), "Triplets": choosing(2, 2, far),
		"Mock Turtle Fives": choosing(0, 2, 4), "Triplet Fives": choosing(2, 2, 4), "Ruler": colouring(),
		"Sym": newTurning(symmetric),
		"Ruler Fives": spaced(func(i, d int) []int {
			return when(d <= min(5, i+1), []int{i - 1, i - 2, i - 3, i - 4}[:min(d, 5)-1]...)
		}),
		"Turnips": spaced(func(i, d int) []int { return when(2*d <= i, i-d, i-2*d) }),
		"Grunt":   spaced(func(i, d int) []int { return when(2*d < i, 0, d, i-d) }),
	}
	for _, row := range known(t, "coin_rows") {
		coins := NewCoins(games[row[0]])
		for i, want := range strings.Split(row[2], ",") {
			if testing.Short() && i == 14 {
				break
			}
			if got := coinValue(t, coins, 0, i); got.String() != want {
				t.Fatalf("%s: coin %d is %v; want %s", row[0], i, got, want)
			}
		}
	}
}

func TestKnownTurningCorners(t *testing.T) {
	coins := NewCoins(newTurning(func(coin game.Cell) (blocks [][]game.Cell) {
		for _, far := range rectangle(game.Cell{Row: coin.Row - 1, Col: coin.Col - 1}) {
			blocks = append(blocks, []game.Cell{far, {Row: far.Row, Col: coin.Col}, {Row: coin.Row, Col: far.Col}})
		}
		return blocks
	}))
	coinValue(t, coins, 31, 31) // out of order: the others must follow from it
	checkMatrix(t, "turning_corners", func(r, c int) game.Value { return coins.Known(game.Cell{Row: r, Col: c}) })
}

func TestKnownLexicodes(t *testing.T) {
	for _, row := range known(t, "lexicodes") {
		n := number(row[1])
		if testing.Short() && n > 18 {
			continue
		}
		table, counts := mustFill(t, choosing(0, number(row[0])-1, n), Options{}, 1, int64(n)), make([]int, n+1)
		for board := range int64(1) << n {
			if table.loses(board) {
				counts[bits.OnesCount64(uint64(board))]++
			}
		}
		var weights []string
		for weight, count := range counts {
			if count > 0 {
				weights = append(weights, fmt.Sprintf("%d:%d", weight, count))
			}
		}
		if basis, _ := table.Basis(); len(basis) != number(row[2]) || strings.Join(weights, ",") != row[4] {
			t.Errorf("%v: got dimension %d and weights %v", row, len(basis), weights)
		}
	}
}

func TestColouringCoins(t *testing.T) {
	coins := NewCoins(colouring())
	if v, err := coins.ValueWithin(t.Context(), game.Cell{Row: 30, Col: 30}, 1e5); v != game.Unknown || err != nil {
		t.Errorf("a far coin is %v, %v; want unknown", v, err)
	}
	for _, corner := range []game.Cell{{Row: 4, Col: 4}, {Row: 1, Col: 13}, {Row: 99}, {Col: 99}} {
		for _, cell := range rectangle(corner) {
			class := cell.Row + cell.Col
			if cell.Row == 0 || cell.Col == 0 {
				class = bits.TrailingZeros(uint(class + 1))
			}
			if got := coinValue(t, coins, cell.Row, cell.Col); got != 1<<class {
				t.Fatalf("%v is %v; want 2^%d", cell, got, class)
			}
		}
	}
}

// The plain table takes a mex at every board, over blocks that were found by trying every subset.
func TestColouringAgreesWithAPlainSearch(t *testing.T) {
	g, most := colouring(), 16
	if testing.Short() {
		most = 10
	}
	for rows := 1; rows <= most; rows++ {
		for cols := 1; rows*cols <= most; cols++ {
			blocks := make([][]int, rows*cols)
			for i := range blocks {
				for _, others := range g.others(game.Cell{Row: i / cols, Col: i % cols}) {
					block := 1 << i
					for _, cell := range others {
						block |= 1 << (cell.Row*cols + cell.Col)
					}
					blocks[i] = append(blocks[i], block)
				}
			}
			table, plain := mustFill(t, g, Options{}, int64(rows), int64(cols)), make([]game.Value, 1<<(rows*cols))
			var seen valueSet
			for board := range plain {
				seen.clear()
				for rest := uint(board); rest != 0; rest &= rest - 1 {
					for _, block := range blocks[bits.TrailingZeros(rest)] {
						seen.add(plain[board^block])
					}
				}
				plain[board] = seen.leastMissing(0)
				if got := table.value(int64(board)); got != plain[board] {
					t.Fatalf("%dx%d: board %d is %v; want %v", rows, cols, board, got, plain[board])
				}
			}
		}
	}
}

func TestCoinsInSearchAndWithoutTheTheorem(t *testing.T) {
	g := colouring()
	checkTable(t, g, mustFill(t, &g.toy, Options{}, 2, 3), 64)
	board := game.Position{Items: slices.Repeat([]int64{1}, 70), Cols: 70}
	if v, err := NewSearch(g, Options{}).ValueWithin(t.Context(), board, 1e5); v != 70^70>>1 {
		t.Errorf("a row of 70 T is %v, %v", v, err)
	}
}

func TestLinearViews(t *testing.T) {
	table := mustFill(t, colouring(), Options{}, 2, 3)
	basis, witness := table.Basis()
	labels, complete := table.Classes()
	got := fmt.Sprint(basis, witness, table.Simple(), labels, complete)
	if want := "[THT/HHH HTH/THH] [] [THT/HHH HTH/THH] [0 1 0 1 2 3] true"; got != want {
		t.Errorf("got %s; want %s", got, want)
	}
	if _, complete := mustFill(t, choosing(0, 1, 9), Options{}, 1, 4).Classes(); complete {
		t.Error("TTT loses in Turning Turtles, which no classes can tell")
	}
}

func TestWitnessThatLosingBoardsAreNotClosed(t *testing.T) {
	g := newTurning(nil)
	g.moves = func(s game.State, _ func(...game.State) bool) game.Ending {
		if s[1]+s[2]+s[3] == 3 {
			return game.EndWin
		}
		return game.EndLose
	}
	basis, witness := mustFill(t, &g.toy, Options{}, 1, 3).Basis()
	if basis != nil || fmt.Sprint(witness) != "[TTH HHT]" {
		t.Errorf("got basis %v and witness %v", basis, witness)
	}
}

func TestWorkOnCoinsDoesNotDependOnThreads(t *testing.T) {
	for _, budget := range []int64{5e5, 1e7} {
		var results []string
		for _, jobs := range []int{1, 5} {
			coins := NewCoins(colouring())
			coins.Jobs = jobs
			v, err := coins.ValueWithin(t.Context(), game.Cell{Row: 4, Col: 4}, budget)
			results = append(results, fmt.Sprint(v, err, coins.Work()))
		}
		if results[0] != results[1] {
			t.Errorf("within %d: got %q", budget, results)
		}
	}
}

func BenchmarkColouringCoins(b *testing.B) {
	for b.Loop() {
		if _, err := NewCoins(colouring()).ValueWithin(b.Context(), game.Cell{Row: 4, Col: 5}, 1e9); err != nil {
			b.Fatal(err)
		}
	}
}
