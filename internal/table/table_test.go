package table

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
)

func mustFill(t testing.TB, g game.Game, options Options, size ...int64) *Table {
	t.Helper()
	table, err := Fill(t.Context(), g, size, options)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// checkTable holds a table against the definitions, and against the count of its positions.
func checkTable(t *testing.T, g game.Game, table *Table, positions int64) {
	t.Helper()
	naive, seen := naiveValues(g), map[string]bool{}
	for p, v := range table.All() {
		parts, _ := g.Start(p)
		if want := table.search.report(naive(parts...)); v != want || table.At(p) != want {
			t.Fatalf("size %v: %v is listed as %v and held as %v; want %v", table.Size(), p, v, table.At(p), want)
		}
		seen[p.String()] = true
	}
	if got := table.Summary().Positions; got != positions || int64(len(seen)) != positions {
		t.Errorf("size %v: %d positions counted and %d listed; want %d", table.Size(), got, len(seen), positions)
	}
}

func mustExtend(t *testing.T, table *Table, size ...int64) *Table {
	t.Helper()
	if err := table.Extend(t.Context(), size); err != nil {
		t.Fatal(err)
	}
	return table
}

func TestBoxWithMovesThatLeaveIt(t *testing.T) {
	g := &toy{spec: numbers(1, 2), moves: func(s game.State, move func(...game.State) bool) game.Ending {
		if s[1] > -3 {
			move(game.State{s[0] + 2, s[1] - 1})
		}
		for a := range s[0] {
			move(game.State{a, s[1]})
		}
		return game.PlayOn
	}}
	g.valid = func(p game.Position) bool { return p.Items[0] != p.Items[1] }
	table := mustFill(t, g, Options{}, 3, 3)
	checkTable(t, g, table, 4)
	checkTable(t, g, mustExtend(t, table, 140, 6), 140*5-5)
	for _, p := range []game.Position{game.At(0, 2), game.At(2, 2), game.At(141, 2), game.At(3), game.At(3, 7)} {
		if v := table.At(p); v != game.Unknown {
			t.Errorf("%v is %v; want unknown", p, v)
		}
	}
}

func TestStartMaySplit(t *testing.T) {
	g := subtraction(1, 3, 4)
	g.spec = numbers(0, 0)
	g.start = func(p game.Position) []game.State { return []game.State{{p.Items[0]}, {p.Items[1]}} }
	g.spec.HasStart = true
	checkTable(t, g, mustExtend(t, mustFill(t, g, Options{}, 4), 9, 12), 130)
}

func TestPiles(t *testing.T) {
	for ordered, counts := range map[bool][2]int64{false: {9, 83}, true: {12, 258}} {
		shape := game.Shape{Kind: game.Piles, Min: []int64{1}, Max: []int64{9}, Count: 9, Ordered: ordered}
		g := &toy{spec: game.Spec{Shape: shape}, moves: func(s game.State, move func(...game.State) bool) game.Ending {
			for i := range s {
				for left := range s[i] {
					next := slices.Clone(s)
					if next[i] = left; !ordered {
						slices.Sort(next)
					}
					move(next)
					move(next[1:])
				}
			}
			return game.PlayOn
		}}
		table := mustFill(t, g, Options{}, 2, 3)
		checkTable(t, g, table, counts[0])
		var listed []string
		for p := range table.All() {
			listed = append(listed, p.String())
		}
		if !slices.IsSorted(listed[3:]) {
			t.Errorf("listed as %q", listed)
		}
		checkTable(t, g, mustExtend(t, table, 3, 6), counts[1])
	}
}

func TestCutShortKeepsAPrefix(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	g := subtraction(1, 3, 4)
	table, err := Fill(ctx, g, Size{1e6}, Options{Progress: func(done, _ int64) {
		if done > 1000 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || table.Size()[0] < 1000 || table.Size()[0] >= 1e6 {
		t.Fatalf("got size %v, %v", table.Size(), err)
	}
	checkTable(t, g, table, table.Size()[0]+1)
	checkTable(t, g, mustExtend(t, table, 40000), max(table.Size()[0], 40000)+1)
}

func TestTooLargeIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"100000x99999": "10000100000 positions: it needs 9.313 GB",
		"1e18":         "about 1e+36 positions",
	} {
		g := &toy{spec: numbers(0, 0)}
		size, _ := ParseSize(text, g.spec.Shape)
		var limit *game.LimitError
		_, err := Fill(t.Context(), g, size, Options{})
		if !errors.As(err, &limit) || !strings.Contains(limit.What, want) {
			t.Errorf("%s: got %v; want %q", text, err, want)
		}
	}
}

func TestParseSize(t *testing.T) {
	pair, grid := numbers(0, 2).Shape, game.Shape{Kind: game.Grid}
	for _, c := range []struct {
		shape      game.Shape
		text, want string
	}{
		{pair, "100", "100x100"},
		{pair, "2e3 × 2^5", "2000x32"},
		{pair, "1", "the least size is 0x2"},
		{pair, "1x2x3", "one for each of a, b"},
		{pair, "1e19", "fits 64 bits"},
		{pair, "", "not a whole number"},
		{grid, "4X5", "4x5"},
		{grid, "4", "the rows and the columns"},
		{grid, "0x3", "the least size is 1x1"},
	} {
		size, err := ParseSize(c.text, c.shape)
		if err == nil && size.String() != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, %v; want %s", c.text, size, err, c.want)
		}
	}
}

func BenchmarkFewMoves(b *testing.B) {
	for b.Loop() {
		mustFill(b, mustParse(b, "subtract:1,3,4"), Options{}, 1e7)
	}
}

func BenchmarkSearch(b *testing.B) {
	for b.Loop() {
		if _, err := NewSearch(mustParse(b, "subtract:1,3,4"), Options{}).Value(b.Context(), game.At(1e6)); err != nil {
			b.Fatal(err)
		}
	}
}
