package verify

import (
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

func TestWhatDoesNotWinIsCalledALossUnlessThereAreDraws(t *testing.T) {
	shape := game.Shape{Kind: game.Numbers, Names: []string{"n"}, Min: []int64{0}, Max: []int64{1000}}
	for far, want := range map[game.Value]string{game.Lose: "单看必败态：", game.Draw: "单看必败态与平局："} {
		var seen tally
		seen.add(shape, game.At(1), game.Win)
		seen.add(shape, game.At(1000), far)
		if got := strings.TrimSpace(seen.extents(shape)[1].In(story.Chinese)); got != want {
			t.Errorf("a far %v is told as %s, want %s", far, got, want)
		}
	}
}
