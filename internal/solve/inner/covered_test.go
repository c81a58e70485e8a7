package inner

import (
	"fmt"
	"testing"

	"github.com/dabiao/dabiao/internal/rules"
	"github.com/dabiao/dabiao/internal/solve/draft"
)

// Each file is covered or not by the sketch of its first road. Most of those that are not differ only at huge sizes.
func TestASketchCoversOnlyWhatItSpeaksFor(t *testing.T) {
	const (
		number = "n = read_int(1, 1e9) | "
		rare   = "n ^ 12345 == 987654321"
		takes  = "def moves(x): |     return [x - d for d in T if d <= x] | "
		turns  = "def moves(x, first): |     return [(x - 1, %s)] if x > int(first) else [] | print(wins(n, %s))"
		few    = "n = read_int(1, 3) | a = read_ints(n, 0, 20) | "
		first  = "def moves(p): |     return [%s(replace(p, 0, y)) for y in range(p[0])] | print(wins(%s))"
		grid   = `n = read_int(1, 100) | m = read_int(1, 100) | rows = read_words(n, "HT", m) | def moves(b): | ` +
			"    return [flip(b, block) for r, c in rectangle(n, m) if b[r][c] == 1 for block in connected(rectangle(r + 1, c + 1), (r, c))] | " +
			"print(wins([[%s for coin in line.elems()] for line in %s]))"
	)
	for text, want := range map[string]bool{
		number + "T = [1, 2] | " + takes + "print(wins(n))":                                                                                                                true,
		number + "T = [1, 2] | U = T | if " + rare + ": |     U.append(3) | " + takes + "print(wins(n))":                                                                   false,
		number + "T = (1, 2) | " + takes + "print(wins(n)) | T = (1, 2, 999999)":                                                                                           false,
		number + takeOne + "misere = " + rare + " | print(wins(n))":                                                                                                        false,
		number + takeOne + "print(wins(split(n, n) if " + rare + " else n))":                                                                                               false,
		number + takeOne + "print(wins(split(n, n)) if " + rare + " else wins(n))":                                                                                         false,
		number + takeOne + "def fail(): |     pass | print(wins(-1 if " + rare + " else n))":                                                                               false,
		number + "k = read_int(1, 9) | def moves(x): |     return [x - k] if x >= k else [] | print(wins(n))":                                                              true,
		number + "k = read_int(1, 9) | def moves(x): |     return [x - k] if x >= k else [] | print([wins(n) for k in [5 if " + rare + " else k]])":                        false,
		number + "k = read_int(1, 9) | d = k + 1 | k = 0 if " + rare + " else k | def moves(x): |     return [x - t for t in (k, d) if 0 < t and t <= x] | print(wins(n))": false,
		number + fmt.Sprintf(turns, "not first", "True"):                                                                                                                   true,
		number + fmt.Sprintf(turns, "2 if x == 987654321 else not first", "True"):                                                                                          false,
		piles + nim + "print(wins(a))":                                                                                  true,
		piles + nim + "print(len([p for p in moves(a) if not wins(p)]))":                                                true,
		piles + nim + "print(len([p for p in moves(a) if not wins(p + [-1] * int(n == 54321))]))":                       false,
		piles + "def moves(p): |     return [replace(p, i, y) for i in range(n) for y in range(p[i])] | print(wins(a))": true,
		few + fmt.Sprintf(first, "tuple", "a"):                                                                          true,
		few + fmt.Sprintf(first, "sorted", "sorted(a)"):                                                                 true,
		few + fmt.Sprintf(first, "sorted", "a if a == (19, 7, 13) else sorted(a)"):                                      false,
		fmt.Sprintf(grid, `int(coin == "T")`, "rows"):                                                                   true,
		fmt.Sprintf(grid, `"HT".index(coin)`, "rows"):                                                                   true,
		fmt.Sprintf(grid, `2 if n == 77 and m == 31 else int(coin == "T")`, "rows"):                                     false,
		fmt.Sprintf(grid, `int(coin == "T")`, "(rows + rows if n * m == 4321 else rows)"):                               false,
	} {
		f := load(t, text)
		r, ok := New(f, draft.NewTable(f), 1, nil).findRoads(unlimited(t))[0][0].(*ruled)
		if !ok {
			t.Errorf("%s has no sketch", text)
			continue
		}
		var err error
		if r.game, err = rules.Load(t.Context(), "inner.star", []byte(r.text()), rules.Options{Interpret: true}); err != nil {
			t.Fatal(err)
		}
		if r.covers(unlimited(t)) != want {
			t.Errorf("%s\nwant covered = %v by\n%s", text, want, r.text())
		}
	}
}
