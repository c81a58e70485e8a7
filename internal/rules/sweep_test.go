package rules

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/compile"
	"github.com/dabiao/dabiao/internal/table"
)

// A sweptGame hides all that a game offers beyond its moves and its own loops.
type sweptGame struct {
	game.Game
	cells *int64 // that the loop got past
}

func (g sweptGame) NewSweep(ctx context.Context, layout game.Layout) (game.Sweep, bool) {
	sweep, ok := g.Game.(game.Sweeper).NewSweep(ctx, layout)
	return countingSweep{sweep, g.cells}, ok
}

func (g sweptGame) NewExploration(layout game.Layout, bytes int64) (game.Exploration, bool) {
	return g.Game.(game.Explorer).NewExploration(layout, bytes)
}

func (g sweptGame) NewSieve(layout game.Layout) (game.Sieve, bool) {
	return g.Game.(game.Sifter).NewSieve(layout)
}

type countingSweep struct {
	game.Sweep
	cells *int64
}

func (s countingSweep) Run(ctx context.Context, from, to int64) (int64, error) {
	stop, err := s.Sweep.Run(ctx, from, to)
	*s.cells += stop - from
	return stop, err
}

// sweepAgrees holds a table that the compiled loop fills against one that a search does.
// It returns the share of the positions that the loop got past.
func sweepAgrees(t *testing.T, text string, size table.Size, outcomesOnly bool) float64 {
	t.Helper()
	g, swept, options := load(t, text, Options{}), int64(0), table.Options{OutcomesOnly: outcomesOnly, Jobs: 1}
	got, gotErr := table.Fill(t.Context(), sweptGame{g, &swept}, size, options)
	want, wantErr := table.Fill(t.Context(), plainGame{g.Fork()}, size, options)
	if fmt.Sprint(gotErr) != fmt.Sprint(wantErr) {
		t.Fatalf("got the error %v, want %v\n%s", gotErr, wantErr, text)
	} else if wantErr != nil {
		return 0
	}
	for p, v := range want.All() {
		if got.At(p) != v {
			t.Fatalf("at %v: got %#v, want %#v\n%s", p, got.At(p), v, text)
		}
	}
	if got.Summary() != want.Summary() {
		t.Fatalf("got %v, want %v\n%s", got.Summary(), want.Summary(), text)
	}
	return float64(swept) / size.Positions(g.Spec().Shape)
}

func TestSweepAgreesWithSearch(t *testing.T) {
	for name, test := range map[string]struct {
		size        table.Size
		shape, body string
	}{
		"few values":  {table.Size{60000}, `numbers("n")`, "n: [n - t for t in (1, 3, 4) if t <= n]"},
		"wide values": {table.Size{30000}, `numbers("n")`, "n: [n - k for k in range(1, min(n, n // 150) + 1)]"},
		"divisors":    {table.Size{20000}, `numbers("n", min = 1)`, "n: [n - d for d in divisors(n) if d < n]"},
		"sets and sorting": {table.Size{20000}, `numbers("n")`,
			"n: [n - d for d in set(digits(n)) if d] + [n // x for x in sorted(digits(n)) if x > 1]"},
		"order that counts": {table.Size{20000}, `numbers("n")`,
			"n: [n - i * d for i, d in enumerate(sorted(set(digits(n)))) if i and i * d <= n]"},
		"division": {table.Size{20000}, `numbers("n")`,
			"n: [((n << x) // (x - 3) + (x - 5) % 7) % n for x in list(range(n % 3, 25, 4))[::-1] if n and x != 3]"},
		"roots and halves": {table.Size{20000}, `numbers("n")`, "n: [n - k * k for k in range(1, isqrt(n // 9) + 1)] + " +
			"[n - k for k in range(1, (n % 16 + 1) // 2)] + [n - k * k for k in range(isqrt(n), isqrt(n) + 2) if k and k * k <= n]"},
		"three": {table.Size{20, 30, 25}, `numbers("a", "b", "c", min = (-3, 2, 0))`, threeNumbers},
		"splits": {table.Size{70, 70}, `numbers("w", "h")`,
			"w, h: [split((x, h), (w - x - 1, h // 2)) for x in range(w)]"},
		"many parts": {table.Size{20000}, `numbers("n")`,
			"n: [split(*[n // k] * (n % k)) for k in range(2, 9) if n]"},
		"endings":      {table.Size{90, 90}, `numbers("w", "h", min = 1)`, cutWithEndings},
		"sorted piles": {table.Size{4, 17}, "piles(min = 1)", mergePiles},
		"ordered piles": {table.Size{4, 9}, "piles(ordered = True)", "p: [replace(replace(p, i, p[i] - k), i - 1, k) " +
			"for i in range(1, len(p)) for k in range(1, p[i] + 1) if k <= p[i - 1]] + [p[1:]] * min(len(p), 1)"},
		"many ordered piles": {table.Size{5, 9}, "piles(ordered = True)",
			"p: [p[:i] + (p[i] // 2,) + p[i + 1:] for i in range(len(p)) if p[i] > p[i - 1]]"},
		"many sorted piles": {table.Size{5, 22}, "piles()", "p: [replace(p, -1, p[0] // 2), p[1:]][:p[0]] if p else []"},
		"piles that moves sort": {table.Size{5, 22}, "piles()",
			"p: [tuple(sorted(replace(p, i, p[i] // 2), reverse = True)) for i in range(len(p)) if p[i]]"},
		"empty runs": {table.Size{15}, "row()",
			"b: [flip(flip(b, range(i - 3, 2 * i - 7 if i < 7 else 0)), [i]) for i in range(len(b)) if b[i]]"},
		"row flips": {table.Size{15}, "row()",
			"b: [flip(b, range(j, i + 1)) for i in range(len(b)) if b[i] for j in range(i // 2, i)]"},
		"row slices": {table.Size{15}, "row()",
			"b: [b[:i] + (1 - b[i], 0) + b[i + 2:] for i in range(len(b) - 1) if b[i + 1]]"},
		"row copies": {table.Size{15}, "row()",
			"b: [[x if j != i else 0 for j, x in enumerate(b)] for i in range(sum(b)) if b[i]]"},
		"grid flips": {table.Size{3, 5}, "grid()",
			"b: [flip(b, [(r, c), (r, c - 1)]) for r, c in rectangle(3, 5) if c and b[r][c]]"},
		"grid rows": {table.Size{5, 3}, "grid()",
			"b: [replace(b, r, replace(b[r], c, 0)) for r, c in rectangle(5, 3) if b[r][c] and b[0][c]]"},
	} {
		t.Run(name, func(t *testing.T) {
			text := fmt.Sprintf("position = %s\nmoves = lambda %s\n", test.shape, test.body)
			if share := sweepAgrees(t, text, test.size, false); share < 0.4 {
				t.Errorf("the loop filled only %.0f%% of the table", 100*share)
			}
			if testing.Short() {
				return
			}
			sweepAgrees(t, text, test.size, true)
			if name != "splits" && name != "many parts" && name != "endings" {
				sweepAgrees(t, text+"misere = True\n", test.size, false)
			}
			t.Setenv(compile.Setting, "portable")
			sweepAgrees(t, text, test.size, false)
		})
	}
}

const (
	threeNumbers = "a, b, c: [(x, b, c // 2) for x in range(-3, a)] + [(a, y, c) for y in range(2, b, 3)] + " +
		"([(a, b, c - 1)] if c else [])"
	cutWithEndings = "w, h: LOSE if w * h == 1 else WIN if (w, h) == (5, 7) else " +
		"[split((x, h), (w - x, h)) for x in range(1, w)] + [split((w, y), (w, h - y)) for y in range(1, h)]"
	mergePiles = "p: [[y for y in replace(p, i, x) if y] for i in range(len(p)) for x in range(p[i] // 2, p[i])] + " +
		"[p[2:] + (p[1] - 1,) for _ in p[1:2] if p[1] > 1]"
)

// Each helper begins within what the loop assumes of it, and later goes beyond.
func TestSweepTakesHelpers(t *testing.T) {
	for name, helper := range map[string]string{
		"long list": "xs = [1]\n    while xs[len(xs) // 2] * 150 < n: xs.append(len(xs) + 1)\n    return xs",
		"recursion": "return [n % 7] + takes(n - 400) if n > 400 else [1]",
		"returns": "xs = [n % 5]\n    ys = [1]\n    if n % 7: ys = pick(xs, n)\n    xs.append(7)\n" +
			"    return ys + pick([2], n // 3)\n" +
			"def pick(xs, n):\n    return xs if n % 3 else [n % 11] if n % 2 else []",
		"tail": "xs = [1, 2]\n    while xs[-1] < n: xs.append(xs[-1] + xs[-2] + len(xs))\n    return xs",
		"last item": "xs = []\n    for d in digits(n):\n        if xs and d % 2: xs[-1] += d\n" +
			"        elif len(xs) > 1 and d == 4: xs[-1] = xs[-2] + 1\n        elif d == 8: return xs\n" +
			"        else: xs.append(d)\n    return xs",
		"no last item": "xs = [3][:16000 - n]\n    for k in (1, 2):\n        xs[-1] = k\n        xs.append(5)\n    return xs",
		"while": "xs = []\n    k = 1\n    while k < n % 9 and n // k % 3 != 1 and digits(n)[k // 5]:\n" +
			"        xs.append(k)\n        k += 1\n    return xs + [7]",
		"break":    "xs = []\n    for d in sorted(digits(n)):\n        if d > 6: break\n        xs.append(d)\n    return xs",
		"snapshot": "xs = digits(n)\n    xs.append(2)\n    old = tuple(xs)\n    xs[0] = 11\n    return old[:2]",
		"rows":     "xs = [digits(n)[::-1] + [1]]\n    xs.append(xs[0][:1] + [3])\n    return xs[0] + xs[1]",
		"large set": "seen = set()\n    for k in range(n // 150):\n" +
			"        if k * k % 101 not in seen: seen.add(k * k % 101)\n    return [len(seen), 1]",
	} {
		t.Run(name, func(t *testing.T) {
			text := "position = numbers('n')\nmoves = lambda n: [n - k for k in takes(n) if k and k <= n]\n" +
				"def takes(n):\n    " + helper + "\n"
			if share := sweepAgrees(t, text, table.Size{16000}, false); share < 0.2 && name != "no last item" {
				t.Errorf("the loop filled only %.0f%% of the table", 100*share)
			}
		})
	}
}

func TestSweepTakesValidAndFlips(t *testing.T) {
	for text, size := range map[string]table.Size{
		"numbers('a', 'b')\nvalid = lambda a, b: a <= b and (a + b) % 500 != 499\n" +
			"moves = lambda a, b: [sorted((a, b - k)) for k in (1, 3, a) if k and k <= b]": {300, 300},
		"piles(min = 1)\nvalid = lambda p: sum(p) % 2\nmoves = lambda p: [replace(p, 0, p[0] - 2)][:p[0] // 3]": {4, 40},
		"row()\nmisere = True\nflips = lambda i: [i] + [[j, i] for j in range(i // 2)]":                         {14},
		"grid()\nmisere = True\nflips = lambda r, c: [[(r, c), (r // 2, c // 2), (0, c)]][:r]":                  {3, 5},
		"row()\nmisere = True\nflips = lambda i: [[i, i + 1] if i == 12 else [i]]":                              {14},
	} {
		share := sweepAgrees(t, "position = "+text, size, false)
		if mistaken := strings.Contains(text, "i + 1"); share < 0.3 && !mistaken {
			t.Errorf("the loop filled only %.0f%% of the table\n%s", 100*share, text)
		}
	}
}
