package rules

import (
	"os"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// BenchmarkMoves reports the time of one move, compiled and interpreted, in the same run.
func BenchmarkMoves(b *testing.B) {
	for _, test := range []struct {
		file string
		at   game.Position
	}{
		{"take_one_three_four", game.At(1000)},
		{"wythoff", game.At(300, 300)},
		{"subtract_square", game.At(1_000_000)},
		{"grundys_game", game.At(10_000)},
		{"officers", game.At(10_000)},
		{"take_prime_power", game.At(10_000)},
		{"coin_ring", game.At(30, 5)},
		{"take_from_two", game.At(4, 9, 15, 20, 24)},
		{"slide_or_take", game.Position{Items: []int64{0, 1, 1, 0, 1, 0, 0, 1, 1, 1, 0, 1, 0, 1, 1, 0}, Cols: 16}},
	} {
		text, err := os.ReadFile("testdata/" + test.file + ".star")
		if err != nil {
			b.Fatal(err)
		}
		p := loadPair(b, string(text))
		b.Run(test.file+"/compiled", func(b *testing.B) { benchmarkMoves(b, p.compiled, test.at) })
		b.Run(test.file+"/interpreted", func(b *testing.B) { benchmarkMoves(b, p.interpreted, test.at) })
	}
}

func benchmarkMoves(b *testing.B, g game.Game, at game.Position) {
	states, err := g.Start(at)
	moves := 0
	count := func([]game.State) bool {
		moves++
		return true
	}
	b.ReportAllocs()
	for err == nil && b.Loop() {
		_, err = g.Moves(b.Context(), states[0], count)
	}
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(moves), "ns/move")
}
