package find

import (
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	largestModulus = 8
	// maxWeighings bounds the choices that one search for weights tries. Right ones are nearly always forced.
	maxWeighings = 2000
)

// Weights looks for a weight for each cell such that a board loses exactly when the weights of its T coins XOR to 0,
// or add up to one remainder. It sees only who wins, on every board of one size, and fits a formula to the weights.
func Weights(budget *work.Budget, shape game.Shape, rows, cols int, outcome func(game.Position) game.Value) (
	found []Formula) {
	board := blank(int64(rows), int64(cols), 1)
	for _, from := range corners(shape.Kind) {
		view, outcomes := CoinView(shape, 1, from), make([]game.Value, 1<<len(board.Items))
		for number := range outcomes {
			for i := range board.Items {
				cell := from.appendCell(nil, game.Grid, board, i)
				board.Items[i] = int64(number >> (cell[0]*int64(cols) + cell[1]) & 1)
			}
			outcomes[number] = outcome(board)
		}
		for _, s := range scales(outcomes) {
			if !s.fits(0, 0) || !s.weigh(0) {
				continue
			}
			var samples []Sample
			for i, weight := range s.weights {
				samples = append(samples, Sample{game.At(Corner{}.appendCell(nil, shape.Kind, board, i)...), weight})
			}
			src := NewSource(view.Part, false, samples)
			src.Hints = []int64{s.modulus}
			if weights := Propose(budget, src, 1); len(weights) > 0 {
				found = append(found, s.formula(view, weights[0]))
			}
			break
		}
	}
	slices.SortStableFunc(found, func(a, b Formula) int { return a.Cost() - b.Cost() })
	return found
}

// A scale adds weights by XOR if its modulus is 0.
type scale struct {
	modulus, target int64
	outcomes        []game.Value // by the number of the board
	sums            []int64
	weights         []int64
	weighings       int
}

func scales(outcomes []game.Value) []*scale {
	sums := make([]int64, len(outcomes))
	all := []*scale{{outcomes: outcomes, sums: sums}}
	for modulus := int64(2); modulus <= largestModulus; modulus++ {
		for target := range modulus {
			all = append(all, &scale{modulus: modulus, target: target, outcomes: outcomes, sums: sums})
		}
	}
	return all
}

// weigh chooses the least weights that fit, from a cell on.
func (s *scale) weigh(cell int) bool {
	if 1<<cell == len(s.outcomes) {
		return true
	}
	choices := s.modulus
	if choices == 0 { // any XOR of the weights so far, or one new bit
		choices = 1<<bits.Len64(uint64(slices.Max(s.sums[:1<<cell]))) + 1
	}
	for weight := int64(0); weight < choices && s.weighings < maxWeighings; weight++ {
		s.weighings++
		if s.weights = append(s.weights[:cell], weight); s.balances(cell, weight) && s.weigh(cell+1) {
			return true
		}
	}
	return false
}

// balances tests a weight on the boards whose last T is at a cell.
func (s *scale) balances(cell int, weight int64) bool {
	for rest, sum := range s.sums[:1<<cell] {
		if s.modulus == 0 {
			sum ^= weight
		} else {
			sum = (sum + weight) % s.modulus
		}
		if s.sums[1<<cell+rest] = sum; !s.fits(1<<cell+rest, sum) {
			return false
		}
	}
	return true
}

func (s *scale) fits(board int, sum int64) bool {
	return s.outcomes[board] == game.Unknown || (sum == s.target) == (s.outcomes[board] == game.Lose)
}

func (s *scale) formula(view BoardView, weights Formula) (f Formula) {
	weights.Steps = nil
	weight := f.Function("weight", view.Part.Names, weights)
	said := story.Say("the losing boards are closed under XOR, so each cell has a weight")
	f.Body = by(law.Eq, view.Total(law.XorOf, weight), 0)
	if s.modulus > 0 {
		said = story.Say("the losing boards satisfy one linear equation modulo %s", s.modulus)
		f.Body = by(law.Eq, by(law.Mod, view.Total(law.SumOf, weight), s.modulus), s.target)
	}
	f.Steps = []story.Step{story.Tell(story.Say("Weights"), said)}
	return f
}
