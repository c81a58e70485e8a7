package inner

import (
	"strings"
	"testing"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

// load reads a file whose lines are written with " | " between them.
func load(t *testing.T, text string) *script.File {
	t.Helper()
	f, err := script.Load(t.Context(), "game.star", []byte(strings.ReplaceAll(text, " | ", "\n")+"\n"), script.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return f
}

func unlimited(t *testing.T) *work.Budget { return work.New(t.Context(), work.Unlimited) }

const (
	piles   = "n = read_int(1, 1e5) | a = read_ints(n, 1, 1e9) | "
	nim     = "def moves(p): |     return [sorted(replace(p, i, y)) for i, x in enumerate(p) for y in range(x)] | "
	takeOne = "def moves(x): |     return [x - d for d in (1, 2) if d <= x] | "
)

// Each file's roads must hold the first text, and not the second.
var presentations = map[string][3]string{
	"a limit that is reached":   {"n = read_int(2, 500) | " + takeOne + "print(wins(n))", `numbers("x", min = 2, max = 500)`, "start"},
	"a sum of two inputs":       {"n = read_int(0, 500) | m = read_int(0, 70) | " + takeOne + "print(wins(n + m))", "max = 570)", "start"},
	"a loop longer than a look": {"n = read_int(1, 9000) | " + takeOne + "print([wins(i) for i in range(1, n + 1)])", "max = 9000)", "start"},
	"a power of an input":       {"n = read_int(1, 40) | " + takeOne + "print(wins(pow(2, n)))", "max = 4000000000000000000)", "start"},
	"a parameter": {
		"n = read_int(1, 99) | k = read_int(1, n) | def moves(x): |     return [x - k] if x >= k else [] | print(wins(n))",
		"return [(x - k, k)] if x >= k", "start",
	},
	"whose turn it is": {
		"n = read_int(1, 99) | def moves(x, first): |     return [(x - 1 - int(first), not first)] if x > 1 else [] | print(wins(n, True))",
		"def start(x):\n    return (x, 1)", "piles",
	},
	"a state that begins empty": {
		"n = read_int(1, 60) | def moves(x, used): |     return [(x - d, used + (d,)) for d in range(1, x + 1) if d not in used] | print(wins(n, ()))",
		"return (x, ())", "piles",
	},
	"a word of one letter": {
		`n = read_int(1, 999) | def moves(w): |     return [w[:i] + "x" + w[i + 1:] for i in range(n) if w[i] == "."] | print(wins("." * n))`,
		`return ("." * n, n)`, "row(",
	},
	"a sum over items": {piles + nim + "print(wins(a))", `numbers("x", min = 1, max = 1000000000)`, "read_"},
	"no sum, as places matter": {
		piles + "def moves(p): |     return [replace(p, i, x - 1) for i, x in enumerate(p) if x > 0 and i < 1000] | print(wins(a))",
		"piles(min = 1, max = 1000000000, count = 100000,", "numbers(",
	},
	"no sum, as a move looks at the rest": {
		piles + "def moves(p): |     return [replace(p, i, 0) for i, x in enumerate(p) if 0 < x and sum(without(p, i)) < 1000] | print(wins(a))",
		"piles(", "numbers(",
	},
	"no sum under misère play": {piles + "misere = True | " + nim + "print(wins(a))", "ordered = False)\nmisere = True", "numbers("},
	"piles in order": {
		piles + "def moves(p): |     return [p[1:] + (y,) for y in range(p[0])] | print(wins(a))", "ordered = True", "numbers(",
	},
	"a row of letters": {
		`n = read_int(1, 50) | s = read_word("ab", n) | def moves(w): |     return [w[:i] + "a" + w[i + 1:] for i in range(n) if w[i] == "b"] | print(wins(s))`,
		"row(max = 50)", "flips",
	},
	"piles and a turn": {
		piles + "def moves(p, t): |     return [(replace(p, i, x - t), 3 - t) for i, x in enumerate(p) if x >= t] | print(wins(sorted(a), 1))",
		"def start(p):\n    return (p, 1)", "numbers(",
	},
	"coins that are turned": {
		"n = read_int(1, 50) | a = read_ints(n, 0, 1) | def moves(b): |     return [flip(b, [j, i]) for i in range(n) if b[i] for j in range(i)] | print(wins(a))",
		"def flips(c):", "read_",
	},
	"words for queries": {
		`s = read_word("abc", (1, 99)) | def moves(w): |     return [w[1:]] if w else [] | print([wins(s[i:]) for i in range(len(s))])`,
		`w = read_word("abc", len_w)`, "position",
	},
	"vertices": {
		"n = read_int(2, 99) | edges = read_parents(n) | k = read_int(1, 9) | chips = read_ints(k, 1, n) | " +
			"down = neighbours(n, edges, directed = True) | def moves(v): |     return down[v] | print(wins(split(*chips)))",
		"print(grundy(at))", "chips",
	},
	"a score that chooses": {
		"n = read_int(1, 1e9) | def f(x): |     return max(x - f(x - 1), x - f(x // 2)) if x > 1 else x | f = cache(f) | print(f(n))",
		"def trying(", "position",
	},
	"a count, which does not choose": {
		"n = read_int(1, 1e9) | def f(x): |     return f(x - 1) + f(x // 2) if x > 1 else x | f = cache(f) | print(f(n) + f(n // 3))",
		"print(f(x))", "def trying(",
	},
}

func TestPresentations(t *testing.T) {
	for name, c := range presentations {
		t.Run(name, func(t *testing.T) {
			f := load(t, c[0])
			p := New(f, draft.NewTable(f), 1, nil)
			p.tiers = p.findRoads(unlimited(t))
			roads := p.roads()
			if len(roads) > 1 && strings.Contains(roads[0].text(), "position") && !strings.Contains(c[1], "start") {
				roads = roads[:1]
			}
			text := strings.Join(mapped(roads, road.text), "\n")
			if !strings.Contains(text, c[1]) || strings.Contains(text, c[2]) {
				t.Errorf("want %q and no %q in\n%s", c[1], c[2], text)
			}
		})
	}
}

func TestTellsWhereThePlayersHaveDifferentMoves(t *testing.T) {
	const two = "n = read_int(1, 99) | m = read_int(1, 99) | def moves(x, y): |     return "
	for text, want := range map[string]bool{
		two + "[(y, x - d) for d in (1, 2) if d <= x] | print(wins(n, m))":        true,
		two + "[(x - y, 3 - y)] if x >= y else [] | print(wins(n + m, 1))":        true,
		two + "[(x - 1, y), (x, y - 1)] if x * y > 0 else [] | print(wins(n, m))": false,
		two + "[(x - y, y)] if x >= y else [] | print(wins(n, m))":                false,
	} {
		if got := subjectOf(unlimited(t), load(t, text), 1, nil).partisan(); got != want {
			t.Errorf("got %v for %s", got, text)
		}
	}
}

func TestAFileWithNoFunctionCostsNothing(t *testing.T) {
	f, b := load(t, piles+"print(sum(a))"), unlimited(t)
	for d := range New(f, draft.NewTable(f), 1, nil).Propose(b, 0) {
		t.Errorf("proposed %s", d.Source)
	}
	if b.Spent() > 0 {
		t.Errorf("spent %d units", b.Spent())
	}
}

func TestDraftsAnswerFarBeyondTheSearch(t *testing.T) {
	far := problem.Case{Values: []problem.Value{problem.Number(3), problem.Numbers(1e9, 1e9-2, 8)}}
	for text, want := range map[string]string{
		piles + nim + "print(len([q for q in moves(a) if not wins(q)]))":                     "1",
		piles + takeOne + "print(*[grundy(split(*a[:i])) for i in range(n + 1)])":            "0 1 3 1",
		piles + takeOne + "print(outcome(split(a[0], *([a[2]] * a[1]))), wins(*[a[1] + 1]))": "WIN False",
	} {
		f, b := load(t, text), unlimited(t)
		var drafted *script.File
		for d := range New(f, draft.NewTable(f), 1, nil).Propose(b.Share(5*work.Second), 0) {
			drafted = load(t, d.Source)
			break
		}
		if drafted == nil {
			t.Fatalf("no draft for %s", text)
		}
		if got, err := drafted.Answer(b.Share(work.Millisecond), far); got.String() != want {
			t.Errorf("got %v (%v), want %s, from\n%s", got, err, want, drafted.Text)
		}
	}
}

func TestOneStepRefutesWhatTheSearchCannotReach(t *testing.T) {
	const (
		far   = "n = read_int(0, 1e18) | "
		score = far + "def f(x): |     return 0 if x == 0 else 1 + f(x - 1) | f = cache(f) | print(f(n))"
		few   = "n = read_int(1, 99) | a = read_ints(n, 0, 1e9) | "
		drop  = few + "def moves(p): |     return [sorted(replace(p, i, x - 1)) for i, x in enumerate(p) if x > 0] | print(wins(sorted(a)))"
	)
	for _, c := range []struct {
		file, claim string
		isFalse     bool
	}{
		{far + takeOne + "print(wins(n))", far + "print(n % 3 != 0)", false},
		{far + takeOne + "print(wins(n))", far + "print(n % 3 != 0 or n > 1000000000)", true},
		{score, far + "print(n)", false},
		{score, far + "print(min(n, 1000000000))", true},
		{drop, few + "print(sum(a) % 2 == 1)", false},
		{drop, few + "print(sum(a) % 2 == 1 and max(a) < 100000)", true},
		{few + takeOne + "print(wins(split(*a)))", few + "print(xor([x % 3 for x in a]) != 0)", false},
		{few + takeOne + "print(wins(split(*a)))", few + "print(xor([x % 3 for x in a if x < 100000]) != 0 and min(a) < 100000)", true},
	} {
		f, b := load(t, c.file), unlimited(t)
		v := NewRecurrence(f, smallAnswers(b, f), 1).Check(b, 60*work.Millisecond, load(t, c.claim))
		if v.Contradicted != c.isFalse {
			t.Errorf("%s: %+v", c.claim, v)
		}
	}
}

func TestAContradictionGivesATrueCounterexample(t *testing.T) {
	const reader = "n = read_int(0, 1e9) | "
	f, b := load(t, reader+takeOne+"print(wins(n))"), unlimited(t)
	v := NewRecurrence(f, smallAnswers(b, f), 1).Check(b, 200*work.Millisecond, load(t, reader+"print(n % 3 != 0 or n > 100)"))
	if len(v.Refuted) == 0 || v.Refuted[0].Answer.String() != "False" {
		t.Errorf("%+v", v)
	}
}

// Where the output does not tell a loss from a draw, a step would contradict the truth.
func TestOneStepStandsBackWhereTheOutputHidesDraws(t *testing.T) {
	const reader = "n = read_int(0, 1e9) | "
	f, b := load(t, reader+"def moves(x): |     return [x - 1] if x > 0 else DRAW | print(wins(n))"), unlimited(t)
	if v := NewRecurrence(f, smallAnswers(b, f), 1).Check(b, 20*work.Millisecond, load(t, reader+"print(False)")); v.Held.Evidence != nil || v.Contradicted {
		t.Errorf("%+v", v)
	}
}

func smallAnswers(b *work.Budget, f *script.File) *draft.Table {
	table := draft.NewTable(f)
	for c := range inputs.New(f, 1).List(b, inputs.Size{Length: 3, Magnitude: 3}) {
		table.Ask(b, c)
	}
	return table
}

func TestOneTableForAllCases(t *testing.T) {
	const readers = "read_cases(1e5) | n = read_int(1, 99) | k = read_int(1, 9) | takes = range(1, k + 1) | "
	for _, text := range []string{
		readers + "def f(x): |     return max([d * d % 7 - f(x - d) for d in takes if d <= x] or [0]) | f = cache(f) | print(f(n), f(*[k]))",
		readers + "def moves(x): |     return [split(y, x - d - y) for d in takes for y in range(x - d + 1)] | print(grundy(split(n, *[k])), wins(n))",
	} {
		f, b := load(t, text), unlimited(t)
		s := subjectOf(b, f, 1, nil)
		d, _ := tabulated{s}.search(b, 1)
		drafted := load(t, d.Source)
		if shared := subjectOf(b, drafted, 1, nil); !s.sharesATable() || len(shared.inputs) > 0 {
			t.Errorf("the function still reads %v in\n%s", shared.inputs, d.Source)
		}
		for c := range inputs.New(f, 1).List(b, inputs.Size{Magnitude: 9}) {
			want, _ := f.Answer(b, c)
			if got, err := drafted.Answer(b, c); got.String() != want.String() {
				t.Fatalf("on %s got %v (%v), want %v, from\n%s", c.Key(), got, err, want, d.Source)
			}
		}
	}
}

func TestANumberThatWasPrintedAsAWordIsShownAsANumber(t *testing.T) {
	n := &nested{subject: &subject{params: []string{"x"}}, posed: &posed{indirect: true}}
	n.def = &syntax.DefStmt{Name: &syntax.Ident{Name: "moves"}}
	got := n.worded([]string{`print("1" if s == "1" else "-2")`})
	if want := `best_move(x) = 1 if s == "1" else -2`; got[0] != want {
		t.Errorf("got %s, want %s", got[0], want)
	}
}
