package table_test

import (
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules"
	"github.com/dabiao/dabiao/internal/table"
)

func TestEachTacticAgreesWithASearch(t *testing.T) {
	for text, size := range map[string]table.Size{
		"numbers('n')\nmoves = lambda n: [n - k * k for k in range(1, isqrt(n) + 1)]":                     {3000},
		"numbers('n')\nmoves = lambda n: [n - k for k in range(1, min(n, n // 7) + 1) if k % 50]":         {1200},
		"numbers('n')\nmoves = lambda n: LOSE if n % 401 == 7 else [n + 1] if n == 900 else [n // 2][:n]": {2000},
		"numbers('a', 'b')\nmoves = lambda a, b: [split((x, b), (a - x - 1, b // 2)) for x in range(a)]":  {30, 50},
		"piles()\nmoves = lambda p: [replace(p, i, x) for i in range(len(p)) for x in range(p[i] // 2)]":  {3, 15},
		"piles(ordered = True)\nmoves = lambda p: [replace(p, i, x // 2) for i, x in enumerate(p) if x]":  {4, 5},
		"row()\nmoves = lambda b: [flip(b, [i // 2, i]) for i in range(1, len(b)) if b[i]]":               {11},
	} {
		g, err := rules.Load(t.Context(), "test.star", []byte("position = "+text), rules.Options{})
		if err != nil {
			t.Fatal(err)
		}
		want, err := table.Fill(t.Context(), struct{ game.Game }{g}, size, table.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for tactic := range table.Tactics {
			got, share := table.SweepBy(t, g, size, tactic)
			for p, v := range want.All() {
				if got.At(p) != v || share < 0.9 {
					t.Fatalf("tactic %d swept %.2f, and gave %#v at %v; want %#v\n%s", tactic, share, got.At(p), p, v, text)
				}
			}
		}
	}
}
