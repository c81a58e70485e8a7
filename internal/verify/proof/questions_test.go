package proof

import (
	"testing"

	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/work"
)

func problemOf(t *testing.T, text string) *script.File {
	const input = "n = read_int(1, 1e9)\nk = read_int(1, n)\na = read_ints(5, 0, 1e9)\nlong = read_ints(n, 0, 9)\n"
	file, err := script.Load(t.Context(), "problem.star", []byte(input+text), script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestQuestionsStayWithinAPromise(t *testing.T) {
	const game = "def moves(x):\n    return range(x)\ndef fine(x):\n    if x < 0 or x > 1000000000:\n        fail()\n"
	for question, want := range map[string]bool{
		`print("A" if wins(n - k) else "B")`:                                          true,
		`print({WIN: 1, LOSE: 2, DRAW: 3}[outcome(split(*a))])`:                       true,
		"for i in range(5):\n    print(grundy(split(k, *a[:i])))":                     true,
		`print("Case %d" % len([x for x in a if wins(x // 2)]))`:                      true,
		"require(n < 1000)\nprint(wins(1000 * n))":                                    true,
		"m = 0\nfor x in a:\n    m += int(wins(x))\nprint(str(m) + '!')":              true,
		"require(sum(a) > len(set(a)))\nprint(wins(max(a)))":                          true,
		`print([wins(abs(x - y)) for x in a for y in a])`:                             true,
		`print([wins(x - y) for x in a for y in a])`:                                  false,
		`print(wins(sorted([x - 1 for x in a])[0]))`:                                  false,
		`print(max([-1, 0], key = wins))`:                                             false,
		`print(wins([split(n)][0]))`:                                                  false,
		"ask = cache(wins)\nprint(ask(-1))":                                           false,
		"b = [n]\nmax([b, b]).append(-1)\nprint([wins(x) for x in b])":                false,
		"b = [n]\nc = max([b, b])\nc += [-1]\nprint([wins(x) for x in b])":            false,
		"b = [[n] for x in a]\nb[0][0] = -1\nprint([wins(x[0]) for x in b])":          false,
		"b = [n]\nfor c in [b for x in a][:1]:\n    c.append(-1)\nprint(wins(b[-1]))": false,
		"d = {0: n}\ne = d\ne |= {0: -1}\nprint(wins(d[0]))":                          false,
		"b = [x for x in a]\nb.append(0)\nprint(wins(5 - len(b)))":                    false,
		"b = [x for x in a[:2] if x < 0]\nprint(wins(0 if b else -1))":                false,
		`print(wins(n - k - 1))`:                                                      false,
		`print(wins(n + 1 if n == 1000000000 else n))`:                                false,
		`print(wins(a[0] - a[1]))`:                                                    false,
		`print(wins(sum(a)))`:                                                         false,
		`print(wins(split(*[x + 1 for x in a])))`:                                     false,
		`print(wins(n) or wins(-1))`:                                                  false,
		`print(wins(-1) if not any([x == 7 for x in a]) else 0)`:                      false,
		"m = 0\nfor x in a:\n    m += x\nprint(wins(m))":                              false,
		"def ask(x):\n    return wins(x + k)\nprint(ask(n))":                          false,
		"print(wins(len([x for x in a if x > 0]) * 300000000))":                       false,
	} {
		if err := AsksOnly(work.New(t.Context(), work.Second), problemOf(t, game+question).File, "fine"); (err == nil) != want {
			t.Errorf("%s: got %v", question, err)
		}
	}
}

func TestSumsAreReadOffAProblem(t *testing.T) {
	for moves, want := range map[string]bool{
		"[sorted(replace(p, i, x - d)) for i, x in enumerate(p) for d in range(1, min(k, x) + 1)]": true,
		"[[y for y in replace(p, i, x - 1) if y > 0] for i, x in enumerate(p) if x > 0]":           true,
		"[replace(p, i, p[i] - 1) for i in range(n) if p[i] > 0]":                                  true,
		"[replace(p, i, p[i] - 1) for i in range(k) if p[i] > 0]":                                  false,
		"[replace(p, i, p[i] - 1) + (1,) for i in range(n) if p[i] > 1]":                           false,
		"[[y for y in replace(p, i, p[i] - 1) if y > 0] for i in range(n) if p[i] > 0]":            false,
		"[replace(p, i, x - 1) for i, x in enumerate(p) if x > p[0]]":                              false,
		"[replace(p, i, x - 1) for i, x in enumerate(p) if x > len(p)]":                            false,
		"[replace(p, i, p[i] - 1) for i in range(5) if p[i] > 0]":                                  false,
		"[[y for y in replace(p, i, x - 1) if y > 7] for i, x in enumerate(p)]":                    false,
		"[replace(p, i, x - 1) for i, x in enumerate(p) if x > 0] if p else [()]":                  false,
	} {
		file := problemOf(t, "def moves(p):\n    return "+moves+"\nprint(wins(long))")
		if err := AsksAboutSums(work.New(t.Context(), work.Second), file.File); (err == nil) != want {
			t.Errorf("%s: got %v", moves, err)
		}
	}
}
