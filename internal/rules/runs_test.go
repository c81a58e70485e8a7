package rules

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table"
)

// moveOf returns move k of a run, as text.
func moveOf(run *game.Run, k int64) string {
	parts := make([]game.State, len(run.First))
	for i, part := range run.First {
		for j, item := range part {
			if k > 0 {
				item += k * run.Step[i][j]
			}
			parts[i] = append(parts[i], item)
		}
	}
	return fmt.Sprint(parts)
}

// compareAcross holds the runs across the positions from (a, b) on against their moves, and returns their count.
func compareAcross(t *testing.T, g game.Game, a, b int64) int {
	t.Helper()
	got := map[int64][]string{}
	if !g.(game.Shifter).Across(game.State{a, b}, 2, 20, func(run *game.Run) bool {
		for k := range run.Count {
			got[b+k] = append(got[b+k], moveOf(run, k))
		}
		return true
	}) {
		return 0
	}
	for b, moves := range got {
		var want []string
		_, err := g.Moves(t.Context(), game.State{a, b}, func(parts []game.State) bool {
			want = append(want, fmt.Sprint(parts))
			return true
		})
		if err != nil || !slices.Equal(moves, want) {
			t.Fatalf("from %d, %d: got %v; want %v, %v\n%s", a, b, moves, want, err, g.Spec().Text)
		}
	}
	return len(got)
}

// compareRuns holds the runs from s against its moves, and returns how many there were of each.
func compareRuns(t *testing.T, g game.Game, s game.State) (runs, moves int) {
	t.Helper()
	got, want := map[string]bool{}, map[string]bool{}
	ending, err := g.(game.Runner).Runs(t.Context(), s, func(run *game.Run) bool {
		for k := range run.Count {
			got[moveOf(run, k)] = true
		}
		runs++
		return true
	})
	wantEnding, wantErr := g.Moves(t.Context(), s, func(parts []game.State) bool {
		want[fmt.Sprint(parts)], moves = true, moves+1
		return true
	})
	if ending != wantEnding || (err == nil) != (wantErr == nil) || err == nil && !maps.Equal(got, want) {
		t.Fatalf("from %v: got %v, %v; want %v, %v\n%s", s, got, err, want, wantErr, g.Spec().Text)
	}
	return runs, moves
}

func TestRunsAreFound(t *testing.T) {
	for body, want := range map[string]int{
		"return range(n)": 1,
		"return [n - k for k in range(1, 301) if k <= n]":                                   1,
		"return [split(a, n - a) for a in range(1, n) if a < n - a]":                        1,
		"return [split(a, n - a) for a in range(1, n) if 2 * a != n]":                       2,
		"return [split(min(a, n - a), max(a, n - a)) for a in range(1, n)]":                 2,
		"return [split(a, n - t - a) for t in range(2, 6) for a in range(n - t, 0, -3)]":    4,
		"return [split(a, n - t - a) for t in TAKES for a in range(n - t)]":                 40,
		"out = []\n    while n > 0:\n        n -= 2\n        out.append(n)\n    return out": 2,
	} {
		text := "position = numbers('n')\nTAKES = [t * t % 97 for t in range(40)]\ndef moves(n):\n    " + body
		if runs, _ := compareRuns(t, load(t, text, Options{}), game.State{1000}); runs != want {
			t.Errorf("%s: got %d runs; want %d", body, runs, want)
		}
	}
}

func TestEndlessRunsMeetTheLimitOnSteps(t *testing.T) {
	for _, loop := range []string{"while True", "for k in range(pow(10, 15))"} {
		text := "position = numbers('n')\ndef moves(n):\n  if n == 0: return []\n  out = []\n  " +
			loop + ": out.append(0)\n  return out"
		_, err := table.Fill(t.Context(), load(t, text, Options{Steps: 1e5}), table.Size{100}, table.Options{})
		if err == nil || !strings.Contains(err.Error(), "--steps") {
			t.Errorf("%s: got %v", loop, err)
		}
	}
}

// randomLoops returns rules whose loops are often linear, and often only nearly so.
func randomLoops(r *rand.Rand) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	var number func(depth int) string
	number = func(depth int) string {
		if depth == 0 {
			return pick("a", "b", "k", "k", "c", "d", fmt.Sprint(r.IntN(9)-2))
		}
		x, y := number(r.IntN(depth)), number(r.IntN(depth))
		form := pick("(X + Y)", "(X - Y)", "(3 * X)", "min(X, Y)", "max(X, Y)", "abs(X)", "(X if X < Y else 5)")
		if r.IntN(5) == 0 {
			form = pick("(X * Y)", "(X // 2)", "(2 * X // -2)", "(X % 3)", "(X // Y)", "(X ^ Y)", "(X & Y | 1)",
				"(X * 40000000000000000)", "(X << 2)", "(X >> 1)", "(5, 1, 8, 2)[X % 5]", "isqrt(abs(X))")
		}
		return strings.NewReplacer("X", x, "Y", y).Replace(form)
	}
	truth := func() string { return number(1) + pick(" < ", " <= ", " == ", " != ", " > ") + number(2) }
	move := func() string {
		position := "(" + number(2) + ", " + number(1) + ")"
		return "out.append(" + pick(position, position, "split("+position+", (k, "+number(1)+"))") + ")"
	}
	lines := []string{"position = numbers('a', 'b')", "def moves(a, b):", "  c, d, k = 1, 0, 0", "  out = []"}
	for range 1 + r.IntN(2) {
		lines = append(lines, "  "+pick("for k in range(a):", "for k in range(a, b, -2):",
			"for k in range(b, 2 * a, 3):", "while k < a:\n    k += "+pick("1", "2", "1 + abs(k) // 9")))
		for range 1 + r.IntN(3) {
			guarded := "if " + truth() + pick("", " and "+truth(), " or "+truth()) + ": " +
				pick(move(), move(), "break", "continue", "c += 1", "d = k")
			lines = append(lines, "    "+pick(move(), guarded, guarded, "c += "+pick("1", "b", "k", "d"), "d = c"))
		}
		lines = append(lines, "    "+move(), "  "+move())
	}
	return strings.Join(append(lines, "  return out"), "\n")
}

func TestRunsAgreeWithMovesOnGeneratedRules(t *testing.T) {
	files, gathered, across := uint64(120), uint64(0), 0
	if testing.Short() {
		files = 30
	}
	for seed := range files {
		r := rand.New(rand.NewPCG(seed, 7))
		g := load(t, randomLoops(r), Options{})
		for range 4 {
			compareRuns(t, g, game.State{r.Int64N(40) - 3, r.Int64N(30) - 8})
			across += compareAcross(t, g, r.Int64N(12), r.Int64N(90)-8)
		}
		if runs, moves := compareRuns(t, g, game.State{60, 7}); 2*runs < moves {
			gathered++
		}
	}
	if gathered < files/10 || across < 4*int(files) {
		t.Errorf("only %d of %d files had runs, and %d positions shared theirs", gathered, files, across)
	}
}

// plainGame hides all but the moves of a game.
type plainGame struct{ game.Game }

func TestTablesOfNumbersDoNotDependOnTheMethod(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.star")
	for _, name := range names {
		text, _ := os.ReadFile(name)
		g := load(t, string(text), Options{})
		if spec := g.Spec(); spec.Shape.Kind != game.Numbers || spec.HasStart {
			continue
		}
		size := table.Size{[]int64{1: 1500, 70, 16, 8}[len(g.Spec().Shape.Names)]}
		for _, options := range []table.Options{{}, {OutcomesOnly: true}} {
			fast, err := table.Fill(t.Context(), g, size, options)
			plain, plainErr := table.Fill(t.Context(), plainGame{g}, size, options)
			if err != nil || plainErr != nil {
				t.Fatal(name, err, plainErr)
			}
			for p, want := range plain.All() {
				if got := fast.At(p); got != want {
					t.Fatalf("%s, %+v: %v is %v; want %v", name, options, p, got, want)
				}
			}
		}
	}
}
