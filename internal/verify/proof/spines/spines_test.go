package spines

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
)

// On boards of random values, a witness is accepted only where the listed blocks leave every value below 2^k.
func TestWitnessesAgainstAllBlocks(t *testing.T) {
	const side, boards = 4, 150
	held, coin := 0, game.Cell{Row: side - 1, Col: side - 1}
	for seed := range uint64(boards) {
		random, board := rand.New(rand.NewPCG(seed, 1)), NewBoard(side)
		var cells []game.Cell
		values, bits := make([]int64, side*side), 2+random.IntN(9)
		for at := range values {
			cells = append(cells, game.Cell{Row: at / side, Col: at % side})
			if cells[at] != coin {
				values[at] = 1<<random.IntN(bits) ^ random.Int64N(8)/7
				board.Set(cells[at], big.NewInt(values[at]))
			}
		}
		if !board.Holds(coin, board.Find(coin)) {
			continue
		}
		held++
		left := make([]bool, 1<<board.Bits(coin))
		builtin.EachConnected(cells, coin, func(block []int) bool {
			var sum int64
			for _, at := range block {
				sum ^= values[at]
			}
			left[sum] = true
			return true
		})
		if missing := slices.Index(left, false); missing >= 0 {
			t.Errorf("no block leaves %d on %v", missing, values)
		}
	}
	if held < boards/10 || held == boards {
		t.Errorf("%d of %d witnesses held", held, boards)
	}
}

func TestASpineMustBeConnectedAndWithinReach(t *testing.T) {
	board, coin := NewBoard(3), game.Cell{Row: 1, Col: 1}
	for at, value := range []int64{2, 1, 2, 1} {
		board.Set(game.Cell{Row: at / 3, Col: at % 3}, big.NewInt(value))
	}
	for twig, want := range map[game.Cell]bool{{Col: 1}: true, {Row: 1}: true, {}: false, {Col: 2}: false, {Row: 1, Col: 2}: false, coin: false} {
		if got := board.Holds(coin, Witness{Twigs: [][]game.Cell{{twig}}}); got != want {
			t.Errorf("with the twig %v, got %v", twig, got)
		}
	}
}
