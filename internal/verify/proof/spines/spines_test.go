package spines

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
)

func rectangle(coin game.Cell) *Reach {
	reach := &Reach{Sizes: slices.Repeat([]bool{true}, 99)}
	for range coin.Row + 1 {
		reach.Cells = append(reach.Cells, slices.Repeat([]bool{true}, coin.Col+1))
	}
	return reach
}

// On boards of random values, with holes and limits of size, a witness is accepted only for the mex of the listed blocks.
func TestWitnessesAgainstAllBlocks(t *testing.T) {
	const side, boards, mostBits = 4, 100, 11
	held, coin := 0, game.Cell{Row: side - 1, Col: side - 1}
	for seed := range uint64(boards) {
		random, board, reach := rand.New(rand.NewPCG(seed, 1)), NewBoard(side), rectangle(coin)
		values, bits := make([]int64, side*side), 1+random.IntN(mostBits-1)
		for at := range side*side - 1 {
			values[at] = 1<<random.IntN(bits) ^ random.Int64N(8)/7
			if random.IntN(12) == 0 {
				values[at] = 1 << random.IntN(mostBits)
			}
			board.Set(game.Cell{Row: at / side, Col: at % side}, big.NewInt(values[at]))
			reach.Cells[at/side][at%side] = random.IntN(8) > 0
		}
		if from := random.IntN(40); from < side*side {
			clear(reach.Sizes[from : from+1+random.IntN(side*side)])
		}
		cells, left := reach.List(), make([]bool, 1<<mostBits+1)
		builtin.EachConnected(cells, coin, func(block []int) bool {
			var sum int64
			for _, at := range block {
				sum ^= values[cells[at].Row*side+cells[at].Col]
			}
			left[sum] = left[sum] || reach.Sizes[len(block)]
			return true
		})
		mex := slices.Index(left, false)
		for bit := max(bits-2, 0); bit <= bits; bit++ {
			if claim := (Claim{coin, bit, reach}); board.Holds(claim, board.Find(claim)) {
				if held++; mex != 1<<bit {
					t.Errorf("the mex is %d, and not 2^%d, on %v within %v", mex, bit, values, reach)
				}
			}
		}
	}
	if held < boards/10 || held >= boards {
		t.Errorf("%d witnesses held on %d boards", held, boards)
	}
}

func TestASpineMustBeConnectedAndWithinReach(t *testing.T) {
	board, coin := NewBoard(3), game.Cell{Row: 1, Col: 1}
	for at, value := range []int64{2, 1, 2, 1} {
		board.Set(game.Cell{Row: at / 3, Col: at % 3}, big.NewInt(value))
	}
	for twig, want := range map[game.Cell]bool{{Col: 1}: true, {Row: 1}: true, {}: false, {Col: 2}: false, {Row: 1, Col: 2}: false, coin: false} {
		if got := board.Holds(Claim{coin, 2, rectangle(coin)}, Witness{Twigs: [][]game.Cell{{twig}}}); got != want {
			t.Errorf("with the twig %v, got %v", twig, got)
		}
	}
}
