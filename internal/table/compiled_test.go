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
		"numbers('n')\nmoves = lambda n: [split(x, n - 1 - x) for x in range(n // 2) if x % 5 != 2]":      {1500},
		"numbers('n')\nmoves = lambda n: [split(x, x // 3, n - 1 - x) for x in range(n // 2)]":            {1500},
		"piles()\nmoves = lambda p: [replace(p, i, x) for i in range(len(p)) for x in range(p[i] // 2)]":  {3, 15},
		"piles(ordered = True)\nmoves = lambda p: [replace(p, i, x // 2) for i, x in enumerate(p) if x]":  {4, 5},
		"row()\nmoves = lambda b: [flip(b, [i // 2, i]) for i in range(1, len(b)) if b[i]]":               {11},
	} {
		g, want := loadAndSearch(t, text, size)
		for tactic := range table.Tactics {
			got, share := table.SweepBy(t, g, size, tactic)
			if checkValues(t, text, got, want); share < 0.9 {
				t.Errorf("tactic %d swept only %.2f of the table\n%s", tactic, share, text)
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
	checkValues(t, text, two, one)
}

func TestShiftsAgreeWithASearch(t *testing.T) {
	const squares = "[n - k * k for k in range(1, isqrt(n) + 1)]"
	for text, size := range map[string]table.Size{
		"numbers('n')\nmoves = lambda n: " + squares:                                                             {5000},
		"numbers('n')\nmoves = lambda n: LOSE if n == 4000 else " + squares:                                      {5000},
		"numbers('n')\nmoves = lambda n: [x for x in range(n - 140, n) if x >= 0 and (n < 900 or n - x != 3)]":   {4000},
		"numbers('n')\nmoves = lambda n: LOSE if n == 2500 else [n - k * k for k in range(1, 30) if k * k <= n]": {4000},
		"numbers('n')\nmoves = lambda n: [n - k for k in range(1, 100 if n < 900 else 40) if k <= n]":            {4000},
		"numbers('n')\nmoves = lambda n: [n - k for k in range(1, 63) if k <= n]":                                {1000},
		"numbers('a', 'n')\nmoves = lambda a, n: [(a, n - k) for k in range(2, 90, 3) if k <= n] + " +
			"[(x, n - x + j) for x in range(a) for j in (-9, 0) if n > 20] + ([(a, n // 2)] if n > 590 else [])": {4, 600},
	} {
		g, want := loadAndSearch(t, text, size)
		got, share := table.FillByShifts(t, g, size)
		if checkValues(t, text, got, want); share < 0.4 {
			t.Errorf("the kernel valued only %.2f of the table\n%s", share, text)
		}
	}
}

func loadAndSearch(t *testing.T, text string, size table.Size) (game.Game, *table.Table) {
	t.Helper()
	g, err := rules.Load(t.Context(), "test.star", []byte("position = "+text), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	searched, err := table.Fill(t.Context(), struct{ game.Game }{g}, size, table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return g, searched
}

func checkValues(t *testing.T, text string, got, want *table.Table) {
	t.Helper()
	for p, v := range want.All() {
		if got.At(p) != v {
			t.Fatalf("got %#v at %v; want %#v\n%s", got.At(p), p, v, text)
		}
	}
}
