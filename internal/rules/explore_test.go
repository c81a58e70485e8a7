package rules

import (
	"fmt"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/compile"
	"github.com/dabiao/dabiao/internal/table"
)

// layoutOf returns the layout of a small table, from the least of each number, with the position in each cell.
func layoutOf(shape game.Shape, side int64) (layout game.Layout, positions []game.Position) {
	var tuples func(items []int64, count int, low []int64)
	tuples = func(items []int64, count int, low []int64) {
		if len(items) == count {
			positions = append(positions, game.At(append([]int64{}, items...)...))
			return
		}
		for x := range side {
			tuples(append(items, low[min(len(items), len(low)-1)]+x), count, low)
		}
	}
	layout.Low = shape.Min
	for _, low := range shape.Min {
		layout.High = append(layout.High, low+side-1)
	}
	switch shape.Kind {
	case game.Numbers:
		tuples(nil, len(shape.Min), shape.Min)
	case game.Piles:
		for layout.Count = 0; layout.Count < 3; layout.Count++ {
			tuples(nil, layout.Count, shape.Min)
		}
		tuples(nil, layout.Count, shape.Min)
	default:
		layout = game.Layout{Rows: 1, Cols: 2 * int(side)}
		if shape.Kind == game.Grid {
			layout.Rows, layout.Cols = 2, int(side)
		}
		for board := range int64(1) << (2 * side) {
			p := game.Position{Cols: layout.Cols}
			for i := range 2 * side {
				p.Items = append(p.Items, board>>i&1)
			}
			positions = append(positions, p)
		}
	}
	layout.Cells, layout.Splits = int64(len(positions)), true
	return layout, positions
}

// explorationAgrees holds the game's own search against ours, and returns the share of a table that it valued.
func explorationAgrees(t *testing.T, text string, side int64, outcomesOnly bool) float64 {
	t.Helper()
	g := load(t, text, Options{})
	layout, positions := layoutOf(g.Spec().Shape, side)
	layout.OutcomesOnly = outcomesOnly
	exploration, ok := g.(game.Explorer).NewExploration(layout, 1<<28)
	if !ok {
		return 0
	}
	values := make([]game.Value, len(positions))
	count, err := exploration.Values(t.Context(), 0, values)
	search := table.NewSearch(g, table.Options{OutcomesOnly: outcomesOnly})
	for i, got := range values[:count] {
		if outcomesOnly || g.Spec().Misere {
			got = got.Outcome()
		}
		if want, wantErr := search.Value(t.Context(), positions[i]); got != want || err != nil || wantErr != nil {
			t.Fatalf("at %v: got %#v, %v; want %#v, %v\n%s", positions[i], got, err, want, wantErr, text)
		}
	}
	if count == len(values) {
		last := positions[count-2]
		got, err := table.Explore(t.Context(), g, last, table.Options{OutcomesOnly: outcomesOnly})
		if want, _ := search.Value(t.Context(), last); got != want || err != nil {
			t.Fatalf("at %v alone: got %#v, %v; want %#v\n%s", last, got, err, want, text)
		}
	}
	return float64(count) / float64(len(values))
}

func TestExplorationAgreesWithSearch(t *testing.T) {
	for name, test := range map[string]struct {
		side                int64
		shape, start, moves string
	}{
		"last move": {60, `numbers("n")`, "n: (n, n - 1)", "n, m: [(n - k, 2 * k) for k in range(1, min(n, m) + 1)]"},
		"wide":      {300, `numbers("n")`, "n: (n, True)", "n, mine: [(k, not mine) for k in range(n)]"},
		"none and strings": {40, `numbers("n")`, `n: (n, None, "a")`,
			`n, last, who: [(n - k, k, "a" if who == "b" else "b") for k in (1, 2, 4) if k <= n and k != last]`},
		"names": {40, `numbers("n")`, `n: (n, "alice")`,
			`n, who: [(n - k, "alice" if who == "bob" else "bob") for k in (1, len(who)) if k <= n]`},
		"digits": {300, `numbers("n")`, "n: str(n)",
			`s: [s[:i] + str(d) + s[i + 1:] if d else s[:i] for i in range(len(s)) for d in range(int(s[i]))]`},
		"words": {4, "row()", `b: ("".join(["xo"[c] for c in b]), "")`,
			`s, last: [(s.replace(w, "-", 1), w) for w in ("xo", "ox", "o-") if w in s and w != last]`},
		"hashed": {90, `numbers("a", "b")`, "a, b: (a << 20, b << 20)",
			"a, b: [(a - (k << 20), b) for k in (1, 3) if k << 20 <= a] + [(a, b // 2)][:b]"},
		"deep":   {2, `numbers("n")`, "", "n: [n + 1, n + 2][:100000 - n]"},
		"splits": {12, `numbers("n", "k", min = 1)`, "n, k: split((n, k), (k, 1))", "n, k: " + cutInTwo},
		"endings": {12, `numbers("n", "k", min = 1)`, "n, k: split((n, k), (k, 1))",
			"n, k: LOSE if n == 5 else WIN if n == k + 7 else " + cutInTwo},
		"lists": {5, "piles(ordered = True)", "p: (p, -1)",
			"p, j: [(replace(p, i, x), i) for i in range(len(p)) if i != j for x in range(p[i])]"},
		"lists of pairs": {4, "piles(ordered = True)", "p: ([(x, 0) for x in p],)",
			"p: [(p[:i] + ((x - 1, 1 - y),) * int(x > 1) + p[i + 1:],) for i, (x, y) in enumerate(p) if x]"},
		"growing piles": {5, "piles(ordered = True)", "",
			"p: [p[:i] + (p[i] + p[i + 1],) + p[i + 2:] for i in range(len(p) - 1) if p[i] != p[i + 1]]"},
		"upward row":    {4, "row()", "", "b: [flip(b, [i, i + 1]) for i in range(len(b) - 1) if not b[i]]"},
		"shrinking row": {4, "row()", "", "b: [b[:i] + b[i + 2:] for i in range(len(b) - 1) if b[i] != b[i + 1]]"},
		"grid and turn": {3, "grid()", "b: (b, 0)",
			"b, t: [(flip(b, [(r, c)]), 1 - t) for r, c in rectangle(2, 3) if b[r][c] and (r + c + t) % 3]"},
		"upward grid": {3, "grid()", "", "b: [replace(b, r, replace(b[r], c, 1)) " +
			"for r, c in rectangle(len(b), 3) if not b[r][c] + b[r][c - 1]] + [b[1:]][:len(b)]"},
	} {
		t.Run(name, func(t *testing.T) {
			text := fmt.Sprintf("position = %s\nmoves = lambda %s\n", test.shape, test.moves)
			if test.start != "" {
				text += "start = lambda " + test.start + "\n"
			}
			if share := explorationAgrees(t, text, test.side, false); share < 1 {
				t.Errorf("it valued only %.0f%% of the table", 100*share)
			}
			if testing.Short() {
				return
			}
			explorationAgrees(t, text, test.side, true)
			t.Setenv(compile.Setting, "portable")
			explorationAgrees(t, text+"misere = True\n", test.side, false)
		})
	}
}

const cutInTwo = "[split((x, k), (n - k - x, k)) for x in range(n - k + 1)]"

func TestExplorationLeavesCyclesAndMistakes(t *testing.T) {
	for _, moves := range []string{
		"[n - 1] if n > 5 else [(n + 1) % 6]", "DRAW if n == 3 else [n - 1][:n]", "[n - 1 + 0 // (n - 7)][:n]", "[2 * n + 1]",
	} {
		if explorationAgrees(t, "position = numbers('n')\nmoves = lambda n: "+moves, 20, false) > 0.4 {
			t.Errorf("it went on through %s", moves)
		}
	}
}

// These tables are large enough for another method to take over from our search. One runs for ever at b = 0.
func TestTablesThatAreExplored(t *testing.T) {
	for text, size := range map[string]table.Size{
		"position = numbers('n')\nstart = lambda n: (n, 0)\n" +
			"moves = lambda n, j: [(n - k, k) for k in range(1, min(n, 9) + 1) if k != j]": {3000},
		"position = row()\nmoves = lambda b: [flip(b, [i, i + 1]) for i in range(len(b) - 1) if not b[i + 1]]":          {15},
		"position = row()\nmoves = lambda b: [flip(b, [i, 7]) for i in range(len(b)) if i != 7 and b[i] == int(i > 7)]": {15},
		"position = numbers('a', 'b', min = 1)\ndef moves(a, b):\n    k = 1\n    while k <= a: k += k * b\n" +
			"    return [(k % a + 1, b)][:int(k % a + 1 < a)]": {400, 100},
		"position = piles(min = 1)\nmoves = lambda p: " + mergeOrTake: {4, 16},
	} {
		sweepAgrees(t, text, size, false)
	}
}

const mergeOrTake = "[without(replace(p, j, p[i] + p[j]), i) for i in range(len(p)) for j in range(i)] + " +
	"[[x for x in replace(p, i, p[i] - 1) if x] for i in range(len(p))]"
