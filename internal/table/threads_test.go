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

func TestRunsReadAheadChangeNoValue(t *testing.T) {
	const text = `position = numbers("a", "b", min = (200, 0))
def moves(a, b):
    if (a, b) == (201, 11000):
        return LOSE
    return [(a, y) for y in range(b)] + [(x, b) for x in range(max(a - 5, 200), a)] + [(-1, 0)] * int(b == 9000)`
	g, err := rules.Load(t.Context(), "test.star", []byte(text), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	size := table.Size{201, 12000}
	one, err := table.Fill(t.Context(), g, size, table.Options{Jobs: 1})
	two, otherErr := table.Fill(t.Context(), g, size, table.Options{Jobs: 2})
	if err != nil || otherErr != nil {
		t.Fatal(err, otherErr)
	}
	for p, want := range one.All() {
		if got := two.At(p); got != want {
			t.Fatalf("%v is %#v; want %#v", p, got, want)
		}
	}
}
