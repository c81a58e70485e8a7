package verify

import (
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/octal"
	"github.com/dabiao/dabiao/internal/rules"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

func remainderIsZero(x *law.Node, modulus int64) *law.Node {
	return law.Apply(law.Eq, law.Apply(law.Mod, x, law.Int(modulus)), law.Int(0))
}

var (
	number       = law.Variable("n")
	everyFourth  = remainderIsZero(number, 4)
	evenPileSum  = remainderIsZero(law.Apply(law.SumOf, law.Variable(law.PilesVar)), 2)
	powerOfTwo   = law.Apply(law.Eq, law.Apply(law.Popcount, number), law.Int(1))
	parities     = law.Bind(law.Map, "x", law.Variable(law.PilesVar), law.Apply(law.Mod, law.Variable("x"), law.Int(2)))
	noOddPile    = law.Apply(law.Eq, law.Apply(law.MaxOf, parities), law.Int(0))
	evenTotalOf2 = remainderIsZero(law.Apply(law.Add, law.Variable("a"), law.Variable("b")), 2)
)

// takeUpToThree is the game in which a fourth stone may be taken only where a condition holds.
func takeUpToThree(condition string) string {
	return `position = numbers("n", min = 1)
def moves(n):
    return [n - t for t in range(1, min(n, 4 if ` + condition + ` else 3) + 1)]`
}

func gameOf(t *testing.T, text string) game.Game {
	t.Helper()
	g, err := rules.Load(t.Context(), "game.star", []byte(text), rules.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return g
}

// reportOn checks a law that holds on the table of some size, as if it had been fitted to half of that.
func reportOn(t *testing.T, text string, lose *law.Node, size table.Size) Report {
	t.Helper()
	g := gameOf(t, text)
	options := table.Options{OutcomesOnly: true}
	exact, err := table.Fill(t.Context(), g, size, options)
	if err != nil {
		t.Fatal(err)
	}
	report, err := NewChecker(g, table.NewSearch(g.Fork(), options), 0).Check(work.New(t.Context(), work.Unlimited), Claim{
		Law:    &law.Law{Shape: g.Spec().Shape, Lose: lose},
		Fitted: func(p game.Position) bool { return exact.At(p) != game.Unknown && p.Items[0] < size[len(size)-1]/4 },
		Table:  exact.All(),
		Cyclic: exact.SawCycle(),
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range report.Refuted {
		if exact.At(c.Position) != game.Unknown {
			t.Fatalf("the law already fails in the table, at %s", c.Position)
		}
	}
	return report
}

func TestLawsThatFailOnlyFarOutAreRefuted(t *testing.T) {
	for _, c := range []struct {
		name, rules string
		lose        *law.Node
		size        table.Size
	}{
		{"multiples of a constant", takeUpToThree("n % 999983 == 0"), everyFourth, table.Size{999}},
		{"one far point", takeUpToThree("3 * n + 7 == 370370371"), everyFourth, table.Size{999}},
		{"a rare residue", takeUpToThree("n % 1000003 == 777"), everyFourth, table.Size{999}},
		{"many bits", takeUpToThree("popcount(n) >= 50"), everyFourth, table.Size{999}},
		{"a common sum of digits", takeUpToThree("sum(digits(n)) == 48"), everyFourth, table.Size{999}},
		{"a rare sum of digits", takeUpToThree("sum(digits(n)) == 140"), everyFourth, table.Size{999}},
		{"a rare property that no number measures", takeUpToThree("digits(n)[3:6] == [4, 7, 1]"), everyFourth, table.Size{999}},
		{"large squares", takeUpToThree("isqrt(n) > 5000 and isqrt(n) * isqrt(n) == n"), everyFourth, table.Size{999}},
		{"nine different primes", `position = numbers("n", min = 1, max = 1e12)
def moves(n):
    primes = [d for d in divisors(n) if is_prime(d)]
    return [n // p for p in primes if len(primes) < 9 or n % 36 > 0]`,
			remainderIsZero(law.Apply(law.Omega, number), 2), table.Size{999}},
		{"a far diagonal", `position = numbers("a", "b", max = 1e9)
def moves(a, b):
    steps = [(a - 1, b), (a, b - 1)] + ([(a - 1, b - 1)] if 3 * a - b == 54320 else [])
    return [(x, y) for x, y in steps if x >= 0 and y >= 0]`, evenTotalOf2, table.Size{30, 30}},
		{"one sum of piles", `position = piles(min = 1, max = 1e9)
def moves(p):
    most = 2 if sum(p) == 1000000 else 1
    return [replace(p, i, x - t) for i, x in enumerate(p) for t in range(1, min(x, most) + 1)]`,
			evenPileSum, table.Size{4, 8}},
		{"fifty-one piles", `position = piles(min = 1, max = 1e9, count = 100)
def moves(p):
    return [replace(p, i, x) for i in range(max(0, len(p) - 50), len(p)) for x in range(p[i])]`,
			law.Apply(law.Eq, law.Apply(law.XorOf, law.Variable(law.PilesVar)), law.Int(0)), table.Size{4, 8}},
		{"thirteen piles", `position = piles(min = 1, max = 1e9)
def moves(p):
    usable = [i for i in range(len(p)) if p[i] > 0]
    return [[x - 1 if i in chosen else x for i, x in enumerate(p)] for chosen in subsets(usable, min = 1, max = 12)]`,
			noOddPile, table.Size{4, 8}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if report := reportOn(t, c.rules, c.lose, c.size); report.Grade != None || len(report.Refuted) == 0 {
				t.Errorf("got %+v, want a counterexample", report)
			}
		})
	}
}

func TestLawsThatNoCheckCanVouchForHaveNoEvidence(t *testing.T) {
	for _, c := range []struct {
		name, rules string
		lose        *law.Node
		size        table.Size
		reason      string
	}{
		{"a constant out of reach", `position = numbers("n", min = 2, max = 1e12)
def start(n):
    return (n, n - 1)
def moves(n, most):
    return [(n - k, min(k, n - k)) for k in range(1, min(n, most, 50000000) + 1)]`,
			powerOfTwo, table.Size{300}, "line 5: no check reached a case where min(n, most, 50000000) is decided by 50000000"},
		{"a way that few positions take", `position = numbers("n", min = 1)
def moves(n):
    return [n - t for t in (1, 2, 3) if t <= n] + ([0] if n == 70001 else [])`,
			everyFourth, table.Size{999}, "too few like it were found"},
		{"a condition behind a rare one", `position = numbers("a", "b", max = 1e9)
def moves(a, b):
    steps = [q for q in [(a - 1, b), (a, b - 1)] if min(q) >= 0]
    return steps + ([(0, 0)] if a > 500 and a * b % 1000000007 * b % 1000000009 == 0 and b > 0 and a < 0 else [])`,
			evenTotalOf2, table.Size{30, 30}, "line 4: "},
		{"no more losers in sight", `position = numbers("n", min = 1300, max = 1e9)
def moves(n):
    return [split(a, n - a) for a in range(1, (n + 1) // 2)]`, law.Bool(false), table.Size{2000}, "all large positions win"},
	} {
		t.Run(c.name, func(t *testing.T) {
			report := reportOn(t, c.rules, c.lose, c.size)
			if report.Grade != None || len(report.Evidence) != 1 || !strings.Contains(report.Evidence[0].String(), c.reason) {
				t.Errorf("got %+v, want none because of %q", report, c.reason)
			}
		})
	}
}

func TestATrueLawIsCheckedOutToTheLimit(t *testing.T) {
	report := reportOn(t, takeUpToThree("n < 0"), everyFourth, table.Size{999})
	if report.Grade != Checked || !report.Local || !strings.Contains(report.Evidence[3].String(), "n = 99999999999999999") {
		t.Errorf("got %+v", report)
	}
}

func TestRareAndCostlyLossesArePursued(t *testing.T) {
	report := reportOn(t, `position = numbers("n", min = 1)
def moves(n):
    return [n - t for t in range(1, min(n, 300000) + 1)]`, remainderIsZero(number, 300_001), table.Size{999})
	if report.Grade != Checked {
		t.Errorf("got %+v", report)
	}
}

func TestTheoremsNeedTheirWholeWindow(t *testing.T) {
	for _, c := range []struct {
		code          string
		start, period int
		needed        int
	}{
		{"subtract:1,3,4", 0, 7, 11},
		{"octal:0.77", 71, 12, 168},
		{"octal:0.333", 0, 4, 13}, // a preperiod of 0 counts as 1
	} {
		g, err := octal.Parse(c.code)
		if err != nil {
			t.Fatal(err)
		}
		exact, err := table.Fill(t.Context(), g, table.Size{200}, table.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var values []int64
		for _, value := range exact.All() {
			values = append(values, int64(value))
		}
		_, early := TheoremFor(g)(values[:c.needed-1], c.start, c.period)
		_, inTime := TheoremFor(g)(values[:c.needed], c.start, c.period)
		_, wrong := TheoremFor(g)(values, c.start, c.period+1)
		if early || !inTime || wrong {
			t.Errorf("%s: proved with too few values: %t, with enough: %t, a wrong period: %t", c.code, early, inTime, wrong)
		}
	}
}

func TestATableOfAllValidPositionsIsEnough(t *testing.T) {
	for valid, want := range map[string]Grade{
		"a <= b":                           Checked,
		"a <= b or 3 * a + b == 370370371": None,
		"a <= b or a * a % 1000000007 == 123456789": None,
	} {
		g := gameOf(t, `position = numbers("a", "b", max = (1e9, 1))
def valid(a, b):
    return `+valid+`
def moves(a, b):
    return [q for q in [(a - 1, b), (a, b - 1)] if min(q) >= 0]`)
		report, err := NewChecker(g, table.NewSearch(g.Fork(), table.Options{}), 0).Check(work.New(t.Context(), work.Unlimited), Claim{
			Law: &law.Law{Shape: g.Spec().Shape, Lose: evenTotalOf2}, Fitted: func(p game.Position) bool { return p.Items[0] < 2 },
			Table: func(yield func(game.Position, game.Value) bool) {
				_ = yield(game.At(0, 0), game.Lose) && yield(game.At(0, 1), game.Win) && yield(game.At(1, 1), game.Lose)
			},
		})
		if report.Grade != want || err != nil {
			t.Errorf("%s: got %+v, %v; want %s", valid, report, err, want)
		}
	}
}
