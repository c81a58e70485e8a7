package proof

import (
	"testing"

	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/work"
)

func problemOf(t *testing.T, text string) *script.File {
	const input = "n = read_int(1, 1e9)\nk = read_int(1, n)\na = read_ints(5, 0, 1e9)\n"
	file, err := script.Load(t.Context(), "problem.star", []byte(input+text), script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestQuestionsStayWithinAPromise(t *testing.T) {
	const game = "def moves(x):\n    return range(x)\ndef fine(x):\n    return 0 <= x and x <= 1000000000\n"
	for question, want := range map[string]bool{
		`print("A" if wins(n - k) else "B")`:                      true,
		`print({WIN: 1, LOSE: 2, DRAW: 3}[outcome(split(*a))])`:   true,
		"for i in range(5):\n    print(grundy(split(k, *a[:i])))": true,
		`print("Case %d" % len([x for x in a if wins(x // 2)]))`:  true,
		"require(n < 1000)\nprint(wins(1000 * n))":                true,
		`print(wins(n - k - 1))`:                                  false,
		`print(wins(n + 1 if n == 1000000000 else n))`:            false,
		`print(wins(a[0] - a[1]))`:                                false,
		`print(wins(sum(a)))`:                                     false,
		`print(wins(split(*[x + 1 for x in a])))`:                 false,
		`print(wins(n) or wins(-1))`:                              false,
		`print(wins(-1) if not any([x == 7 for x in a]) else 0)`:  false,
		"m = 0\nfor x in a:\n    m += x\nprint(wins(m))":          false,
		"def ask(x):\n    return wins(x + k)\nprint(ask(n))":      false,
		"print(wins(len([x for x in a if x > 0]) * 300000000))":   false,
	} {
		if err := AsksOnly(work.New(t.Context(), work.Second), problemOf(t, game+question).File, "fine"); (err == nil) != want {
			t.Errorf("%s: got %v", question, err)
		}
	}
}

func TestSumsAreReadOffAProblem(t *testing.T) {
	for moves, want := range map[string]bool{
		"[sorted(replace(p, i, x - d)) for i, x in enumerate(p) for d in range(1, min(k, x) + 1)]": true,
		"[replace(p, i, x - 1) for i, x in enumerate(p) if x > p[0]]":                              false,
		"[replace(p, i, x - 1) for i, x in enumerate(p) if x > len(p)]":                            false,
		"[replace(p, i, p[i] - 1) for i in range(5) if p[i] > 0]":                                  false,
		"[[y for y in replace(p, i, x - 1) if y > 7] for i, x in enumerate(p)]":                    false,
		"[replace(p, i, x - 1) for i, x in enumerate(p) if x > 0] if p else [()]":                  false,
	} {
		file := problemOf(t, "def moves(p):\n    return "+moves+"\nprint(wins(a))")
		if err := AsksAboutSums(work.New(t.Context(), work.Second), file.File); (err == nil) != want {
			t.Errorf("%s: got %v", moves, err)
		}
	}
}
