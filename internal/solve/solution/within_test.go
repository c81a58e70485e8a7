//go:build slow

package solution

import (
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/work"
)

func TestLawsOfAFunctionThatIsPosedAsAProblem(t *testing.T) {
	n := problem.Number
	for name, c := range map[string]struct {
		file   string
		values []problem.Value
		want   string
	}{
		"a score for each item": {
			"n = read_int(1, 1e5) | a = read_ints(n, 1, 1e18) | " +
				"def lead(x): |     return max([d - lead(x - d) for d in (1, 2) if d <= x] or [0]) | " +
				"lead = cache(lead) | print(*[lead(x) for x in a])",
			[]problem.Value{n(3), problem.Numbers(1e18, 1e18-1, 1e18-2)}, "0 1 2",
		},
		"a word for each suffix": {
			`s = read_word("abc", (1, 2e5)) | def moves(w): |     return [w[:i] + w[i + 1:] for i in range(len(w)) if w[i] == "a"] | ` +
				"print(len([i for i in range(len(s)) if wins(s[i:])]))",
			[]problem.Value{starlark.String(strings.Repeat("ab", 500))}, "500",
		},
		"the best move": {
			"n = read_int(1, 1e18) | def best(x): |     return max([x - best(y) for y in [x - 1] + [x // 2] * (1 - x % 2)]) if x else 0 | " +
				"best = cache(best) | print(best(n))",
			[]problem.Value{n(1 << 40)}, "1099511627736",
		},
		"chips on a tree": {
			"n = read_int(2, 2e5) | edges = read_parents(n) | chips = read_ints(3, 1, n) | down = neighbours(n, edges, directed = True) | " +
				"def moves(v): |     return [w for u in down[v] for w in [u] + moves(u)] | print(grundy(split(*chips)))",
			[]problem.Value{n(1000), path(1000), problem.Numbers(1, 999, 1000)}, "998",
		},
	} {
		t.Run(name, func(t *testing.T) {
			file, err := script.Load(t.Context(), "game.star", []byte(strings.ReplaceAll(c.file, " | ", "\n")+"\n"), script.Options{})
			if err != nil {
				t.Fatal(err)
			}
			b, l := work.New(t.Context(), work.Unlimited), newLanes(file, Options{})[0]
			var result *Result
			for round := 0; round < 2 && result == nil && err == nil; round++ {
				result, err = l.run(b, round)
			}
			if result == nil {
				t.Fatalf("no law (%v)", err)
			}
			drafted, _ := file.Rewritten(result.Source)
			if got, err := drafted.Answer(b.Share(20*work.Millisecond), problem.Case{Values: c.values}); got.String() != c.want {
				t.Errorf("got %v (%v), want %s, from\n%s", got, err, c.want, result.Source)
			}
		})
	}
}

// path returns the edges of a tree that is one line from its root.
func path(vertices int64) problem.Value {
	var edges starlark.Tuple
	for v := int64(1); v < vertices; v++ {
		edges = append(edges, problem.Numbers(v, v+1))
	}
	return edges
}
