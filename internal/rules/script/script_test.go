package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/work"
)

func text(err error) string { return fmt.Sprint(err) }

func load(t *testing.T, source string, options Options) *File {
	t.Helper()
	f, err := Load(t.Context(), "p.star", []byte(source), options)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// answerWith runs a file on one case, whose values are written as a Starlark tuple.
func answerWith(t *testing.T, options Options, source, values string) (string, error) {
	t.Helper()
	f, err := Load(t.Context(), "p.star", []byte(source), options)
	if err != nil {
		return "", err
	}
	given, err := starlark.EvalOptions(dialect.Options, new(starlark.Thread), "values", values, nil)
	if err != nil {
		t.Fatal(err)
	}
	b := work.New(t.Context(), work.Unlimited)
	c, err := f.Build(b, problem.Given(given.(starlark.Tuple)))
	if err != nil {
		return "", err
	}
	got, err := f.Answer(b, c)
	return got.String(), err
}

// answer is answerWith, both compiled and interpreted.
func answer(t *testing.T, source, values string) (string, error) {
	t.Helper()
	got, err := answerWith(t, Options{}, source, values)
	if want, wantErr := answerWith(t, Options{Interpret: true}, source, values); got != want || text(err) != text(wantErr) {
		t.Errorf("%s\ngave %q, %v; the interpreter gave %q, %v", source, got, err, want, wantErr)
	}
	return got, err
}

func numbers(ns ...int64) problem.Case {
	return problem.Case{Values: problem.Items(problem.Numbers(ns...))}
}

const (
	one       = "n = read_int(0, 1e9)\n"
	takeUpToK = "read_cases(9)\nn = read_int(0, 999)\nk = read_int(1, 9)\n" +
		"def moves(x):\n  return [x - d for d in range(1, min(k, x) + 1)]\n"
	eitherEnd = "n = read_int(1, 9)\na = read_ints(n, 1, 1e9)\n" +
		"def lead(l, r):\n  return 0 if l > r else max(a[l] - lead(l + 1, r), a[r] - lead(l, r - 1))\nlead = cache(lead)\n"
	graph = one + "next = [[1], [0, 2], [3], [], [5], [4, 2]]\nmoves = lambda v: next[v]\n"
)

func TestAnswer(t *testing.T) {
	for _, test := range []struct{ source, values, want string }{
		{takeUpToK + "print(wins(n), grundy(n), outcome(split(n, n)))", "(7, 3)", "True 3 LOSE"},
		{takeUpToK + "misere = True\nprint(wins(n))", "(5, 3)", "False"},
		{takeUpToK + "moves = cache(moves)\nrequire(wins(n))\nprint({WIN: 1}[outcome(n)])", "(5, 3)", "1"},
		{eitherEnd + "print(lead(0, n - 1))", "(4, (10, 80, 90, 30))", "10"},
		{graph + "print(*[outcome(v) for v in range(6)])", "(0,)", "DRAW DRAW WIN LOSE DRAW DRAW"},
		{one + "moves = lambda w, turn: [(w, not turn)]\nprint(outcome('ab', True))", "(0,)", "DRAW"},
		{one + "moves = lambda x: range(x) if x else DRAW\nprint(outcome(n))", "(3,)", "DRAW"},
		{one + "moves = lambda x: [x + 1] if x < -(1 << 70) else []\nprint(wins(-(1 << 70) - n))", "(3,)", "True"},
		{one + "f = cache(lambda x: x)\nprint(f(1), f(1), f(True), f(True), f([n]), f(None))", "(0,)", "1 1 True True (0,) None"},
		{one + "seen = []\ndef see(x):\n  seen.append(x)\n  return True\nprint(any([see(i) for i in range(n)]), seen)",
			"(2,)", "True [0, 1]"},
		{one + "def outer(k):\n  return cache(lambda x: x + k)\nprint(outer(1)(n), outer(2)(n))", "(5,)", "6 7"},
		{one + "def outer():\n  def f(x):\n    return 2 * f(x - 1) if x else 1\n  f = cache(f)\n  return f(n)\nprint(outer())",
			"(5,)", "32"},
		{one + "def outer():\n  def f(x):\n    return 2 * f(x - 1) if x else 1\n  return cache(f)(n)\nprint(outer())",
			"(5,)", "32"},
	} {
		if got, err := answer(t, test.source, test.values); got != test.want || err != nil {
			t.Errorf("%s\ngave %q, %v; want %q", test.source, got, err, test.want)
		}
	}
}

func TestMistakes(t *testing.T) {
	for _, test := range []struct{ source, values, want string }{
		{takeUpToK, "(1000, 3)", "n is 1000, and must be from 0 to 999 (line 2"},
		{eitherEnd + "require(a[0] < a[-1])", "(2, (2, 1))", "breaks require(a[0] < a[-1]) (line 6"},
		{one + "require(n)\nlimit_total(n * n, 8)", "(3,)", "n * n is 9, and its total must be at most 8 (line 3"},
		{"a = [read_int(1, 2)]", "(1,)", "p.star:1: a reader stands alone"},
		{one + "if n:\n  require(n)", "(1,)", "p.star:3: require(…) stands alone"},
		{"print(1)\nread_cases(9)\n" + one, "(1,)", "p.star:1: nothing may be printed before"},
		{"read_cases()\n" + one, "(1,)", "p.star:1: read_cases: give the most cases"},

		{takeUpToK + "wins(n)\nk = 2", "(7, 3)", "p.star:7: k changes after moves"},
		{takeUpToK + "f = cache(lambda: wins(n))\nf()\nmisere = True", "(7, 3)", "p.star:8: misere changes after"},
		{graph + "wins(0)\nnext[0].append(3)", "(0,)", "p.star:5: this value cannot change"},
		{one + "f = cache(lambda: [n])\nf()[0] = 1", "(0,)", "p.star:3: this value cannot change"},
		{one + "print(wins(n))", "(0,)", "p.star:2: wins needs the moves"},
		{one + "moves = lambda a, b: [a]\n\nwins(1, 2)", "(0,)", "p.star:2: 1 is no state: moves on line 2 takes 2"},
		{one + "moves = lambda a, b: []\n\nwins(1)", "(0,)", "p.star:4: 1 is no state: moves on line 2 takes 2"},
		{one + "moves = lambda a: []\nwins(1, 2)", "(0,)", "p.star:3: wins got 2 values"},
		{one + "def moves(a):\n  return [a / 2]\nwins(1)", "(0,)", "p.star:2: a state cannot hold the float 0.5"},
		{one + "def moves(a):\n  pass\nwins(1)", "(0,)", "p.star:2: moves returned nothing"},
		{one + "def moves(a):\n  return [1 // a]\nwins(0)", "(0,)", "p.star:3: floored division by zero"},
		{one + "def moves(a):\n  return [wins(a)]\nwins(0)", "(0,)", "p.star:3: wins cannot be called from within moves"},
		{graph + "grundy(0)", "(0,)", "p.star:4: grundy: this state has no Grundy number"},
		{one + "cache(lambda s: 1)(set())", "(0,)", "p.star:2: a state cannot hold a set"},

		{one + "@cache\ndef f(x):\n  return x", "(0,)", "p.star:2: Starlark has no decorators; in place of @cache"},
		{one + "m = int(input())", "(0,)", "p.star:2: Starlark has no input; a problem file takes"},
		{eitherEnd + "a.index(1)", "(1, (1,))", "p.star:6: a tuple has no .index(); write list(xs)"},
		{eitherEnd + "a.count(1)", "(1, (1,))", "write count(xs, x)"},
		{one + "print(n, end = ' ')", "(0,)", "p.star:2: print has no end"},
		{one + "print(n + (n > 0))", "(0,)", "p.star:2: Starlark does no arithmetic on booleans"},
		{one + "print([c for c in 'ab'])", "(0,)", "p.star:2: Starlark cannot loop over a string"},
	} {
		if _, err := answer(t, test.source, test.values); !strings.Contains(text(err), test.want) {
			t.Errorf("%s\ngave %v; want %q", test.source, err, test.want)
		}
	}
}

func TestLayouts(t *testing.T) {
	for header, want := range map[string]problem.Cases{
		"":                                {},
		"i = read_cases(1e4)\nprint(i)\n": {Layout: problem.CountFirst, Max: 10000, Count: -1, Named: true},
		"read_cases(until = ' 0  0')\n":   {Layout: problem.Terminated, Count: -1, Until: "0 0"},
		"t = read_int(1, 9)\nread_cases(count = t)\n": {Layout: problem.CountInField, Shared: 1},
		"last = 0\nread_cases(2)\nlast += 1\n":        {Layout: problem.CountFirst, Max: 2, Count: -1, Linked: true},
	} {
		if got := load(t, header+one, Options{}).Spec().Cases; got != want {
			t.Errorf("%q: got %+v, want %+v", header, got, want)
		}
	}
}

func TestParams(t *testing.T) {
	const source = "k = param('k',\n 1 + 2)\nn = read_int(0, k)\nprint(-param('k', 3) * 2, param(name = 'w', default = 'a'), 1 // n)"
	for _, test := range []struct{ name, value, n, want string }{
		{"w", `b"`, "1", `-6 b" 1`},
		{"k", "1e1", "10", "-20 a 0"},
		{"k", "0", "0", "p.star:4: floored division by zero"},
		{"k", "x", "1", "p.star:1: --set k=x: want a value like the default, 3"},
		{"z", "1", "1", "--set z: no such param; there is k, w"},
	} {
		got, err := answerWith(t, Options{Set: map[string]string{test.name: test.value}}, source, "("+test.n+",)")
		if got != test.want && !strings.Contains(text(err), test.want) {
			t.Errorf("%+v gave %q, %v", test, got, err)
		}
	}
}

func TestRecursionOverManyStacks(t *testing.T) { recurse(t, "20000") }

func recurse(t *testing.T, depth string) {
	const sum = "def f(x):\n  return f(x - 1) + 1 if x else 0\n"
	for _, source := range []string{
		sum + "print(f(n))",
		sum + "f = cache(f)\nprint(f(n))",
		"f = cache(lambda x: max([f(x - d) + 1 for d in range(1, min(x, 2) + 1)]) if x else 0)\nprint(f(n))",
		"moves = lambda x: [x - 1] if x else []\nprint(0 if wins(n) else n)",
	} {
		if got, err := answerWith(t, Options{}, one+source, "("+depth+",)"); got != depth {
			t.Errorf("%s\ngave %q, %v", source, got, err)
		}
	}
}

func TestEndlessRunsEndAtALimit(t *testing.T) {
	for _, source := range []string{
		"moves = lambda x: [x + 1]\nwins(n)",
		"moves = lambda x: [2 * x]\nwins(n)",
		"moves = lambda t: [(t, t)]\nwins(())",
		"moves = lambda t: [t + (1,)]\nwins(())",
		"def f(x):\n  return f(x + 1)\nf(n)",
		"xs = []\nwhile n:\n  xs.append((n, n))",
		"s = 'ab'\nwhile n:\n  s += s",
		"d = {}\nwhile n:\n  d[len(d)] = n",
		"t = ()\nfor i in range(99):\n  t = (t, t)\ncache(len)(t)",
		"xs = [0] * 1000000000",
		"xs = list(range(1 << 60))",
		"xs = permutations(range(12))",
		"print(len([p for p in permutations(range(30))]))",
		"print(sum([i for i in range(1 << 60)]))",
	} {
		_, err := answerWith(t, Options{Memory: 16 << 20}, one+source, "(1,)")
		if _, limited := errors.AsType[*game.LimitError](err); !limited || !strings.HasPrefix(text(err), "p.star:") {
			t.Errorf("%s\ngave %v", source, err)
		}
	}
}

func TestLongRunsSpendTheirBudget(t *testing.T) {
	for _, source := range []string{
		"moves = lambda x: [x + 1]\nwins(n)",
		"while n:\n  pass",
		"print(len([p for p in permutations(range(12))]))",
		"x = 3\nwhile n:\n  x *= x",
		"print(pow(3, 1 << 40))",
		"t = ()\nfor i in range(99):\n  t = (t, t)\nprint(t in set([t]))",
	} {
		f := load(t, one+source, Options{})
		if _, err := f.Answer(work.New(t.Context(), work.Millisecond), numbers(1)); !errors.Is(err, work.ErrSpent) {
			t.Errorf("%s\ngave %v", source, err)
		}
	}
}

func TestHopelessEnumerationsEndEarly(t *testing.T) {
	const loop = "for p in permutations(range(8)):\n  print()\n  x = sum([i * i for i in range(%d)])\n"
	const memo = "f = cache(lambda k: sum([i * i for i in range(k)]))\n"
	for source, want := range map[string]struct {
		lines int // at the most
		err   error
	}{
		fmt.Sprintf(loop, 1):   {40320, nil},
		fmt.Sprintf(loop, 300): {40320 / 64, work.ErrSpent},
		fmt.Sprintf(loop, 300) + "  if p[1] == 2:\n    break":               {721, nil},
		memo + "for p in permutations(range(8)):\n  print()\n  f(200000)\n": {40320, nil},
	} {
		r := load(t, one+source, Options{}).newRun(work.New(t.Context(), 30*work.Millisecond))
		r.current, r.advance = numbers(1), func() bool { return false }
		if err := r.answer(); !errors.Is(err, want.err) || len(r.printed) > want.lines {
			t.Errorf("%s\ngave %d lines and %v", source, len(r.printed), err)
		}
	}
}

func TestResultsCarryOverOnlyWithTheSameParameters(t *testing.T) {
	for _, ask := range []string{"print(grundy(n))", "f = cache(lambda x: grundy(x))\nprint(f(n))"} {
		f := load(t, takeUpToK+ask, Options{})
		var spent []int64
		for _, test := range [][3]int64{{998, 3, 2}, {998, 4, 3}, {997, 3, 1}} {
			b := work.New(t.Context(), work.Second)
			if got, err := f.Answer(b, numbers(test[0], test[1])); got.String() != fmt.Sprint(test[2]) {
				t.Errorf("%v gave %v, %v", test, got, err)
			}
			spent = append(spent, b.Spent())
		}
		if spent[2]*10 > spent[0] {
			t.Errorf("the cases spent %v; the third should have reused the first", spent)
		}
	}
}

func TestSharedFieldsAreWorkedOnOnce(t *testing.T) {
	f := load(t, "a = read_ints(10000, 0, 9)\nrequire(sum(a) > 0)\nb = [2 * x for x in a]\nread_cases(9)\n"+one+
		"f = cache(lambda i: a[i] + b[i])\nprint(f(n))", Options{})
	for _, item := range []int64{1, 2} {
		shared := problem.Numbers(slices.Repeat([]int64{item}, 10000)...)
		for n := range int64(3) {
			b := work.New(t.Context(), work.Second)
			c, err := f.Build(b, problem.Given([]problem.Value{shared, problem.Number(n)}))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := f.Answer(b, c); got.String() != fmt.Sprint(3*item) || (n == 0) != (b.Spent() > 1000) {
				t.Errorf("case %d on %ds gave %v, %v, and spent %d", n, item, got, err, b.Spent())
			}
		}
	}
}

func TestOnlyTheCasesOfOneInputSeeEachOthersChanges(t *testing.T) {
	for _, options := range []Options{{}, {Interpret: true}} {
		f := load(t, "log = []\nread_cases(9)\n"+one+"alias = log\nalias.append(n)\nprint(log)", options)
		b := work.New(t.Context(), work.Second)
		var got []string
		for answer := range f.Answers(b, slices.Values([]problem.Case{numbers(1), numbers(2)})) {
			got = append(got, answer.String())
		}
		alone, err := f.Answer(b, numbers(3))
		if got = append(got, alone.String()); !slices.Equal(got, []string{"[1]", "[1, 2]", "[3]"}) {
			t.Errorf("%+v: got %q, %v", options, got, err)
		}
	}
}

func TestMeasure(t *testing.T) {
	f := load(t, one+"def f(x):\n  return 2 * f(x - 1) if x else len([0] * 500)\nf = cache(f)\nprint(f(n))", Options{})
	b := work.New(t.Context(), work.Second)
	got, err := f.Measure(b, nil, numbers(99))
	if err != nil || got.Steps != b.Spent() || got.States != 100 || got.Lookups != 100 || got.Depth != 100 ||
		got.Longest != 500 || got.Bits != 9+99 {
		t.Errorf("got %+v, %v", got, err)
	}
}
