//go:build slow

package emit_test

import (
	"math/rand/v2"
	"testing"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// digitGame tabulates the game in which a move takes away the largest digit, or the smallest that is not 0.
func digitGame(table []int64, n int) int64 {
	least, most := 9, 0
	for rest := n; rest > 0; rest /= 10 {
		if digit := rest % 10; digit > 0 {
			least, most = min(least, digit), max(most, digit)
		}
	}
	if n == 0 {
		return 0
	}
	return 1 - table[n-least]*table[n-most]
}

func TestLongTablesFit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var trials []trial
	for _, l := range []*law.Law{
		lookup(1e6+1, digitGame),
		lookup(3e5, func([]int64, int) int64 { return random.Int64N(2) }),
		lookup(200*200, func([]int64, int) int64 { return random.Int64N(200) - 5 }),
		lookup(1e7, func([]int64, int) int64 { return random.Int64N(2000) / 1999 * (1 + random.Int64N(3)) }),
		lookup(1e6, func(table []int64, i int) int64 { return table[max(i-1, 0)] ^ random.Int64N(100)/99 }),
		lookup(1e5, func(table []int64, i int) int64 { return table[max(i-1, 0)] + 1e6 + random.Int64N(4) }),
		lookup(5e4, func([]int64, int) int64 { return 1 << random.IntN(60) }),
	} {
		table := l.Value.Table
		positions := []game.Position{game.At(0), game.At(int64(len(table) - 1)), game.At(int64(len(table) + 5))}
		for len(positions) < 200 {
			i := random.IntN(len(table) - 1)
			for i < len(table)-2 && table[i] == table[i+1] {
				i++
			}
			positions = append(positions, game.At(int64(i)), game.At(int64(i+1)))
		}
		trials = append(trials, newTrial(t, l, positions...))
	}
	runTrials(t, trials)
}
