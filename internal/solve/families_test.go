package solve

import (
	"iter"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
)

func TestFamiliesYieldEachPositionOnce(t *testing.T) {
	numbers := func(low, high []int64) game.Shape { return game.Shape{Names: []string{"a", "b"}, Min: low, Max: high} }
	lists := game.Shape{Kind: game.Piles, Min: []int64{1}, Max: []int64{4}, Count: 3}
	ordered := lists
	ordered.Ordered = true
	for _, c := range []struct {
		positions iter.Seq[game.Position]
		want      int
	}{
		{growingBox([]int64{1, 2}, []int64{5, 9}, []float64{1, 0.5}), 5 * 8},
		{growingBox([]int64{-2000, 0}, []int64{3, 1}, []float64{0.35, 1}), 2004 * 2},
		{everyPosition(numbers([]int64{0, -1}, []int64{2, 1})), 9},
		{everyPosition(lists), 4 + 10 + 20},
		{everyPosition(ordered), 4 + 16 + 64},
		{everyPosition(game.Shape{Kind: game.Row, Max: []int64{4}}), 2 + 4 + 8 + 16},
		{everyPosition(game.Shape{Kind: game.Grid, Max: []int64{3}}), 2 + 2*4 + 2*8 + 16 + 2*64 + 512},
	} {
		count, seen := 0, map[string]bool{}
		for p := range c.positions {
			count, seen[keyOf(p)] = count+1, true
		}
		if count != c.want || len(seen) != c.want {
			t.Errorf("got %d positions, %d of them different; want %d", count, len(seen), c.want)
		}
	}
}
