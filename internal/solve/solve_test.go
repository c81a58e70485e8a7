package solve

import (
	"encoding/json"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/octal"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

func TestLawsReadWell(t *testing.T) {
	for _, c := range []struct {
		rules, words string
		grade        verify.Grade
	}{
		{`position = numbers("n")
def moves(n):
    return [n - t for t in (1, 3, 4) if t <= n]`, "lose iff n % 7 in (0, 2)", verify.Proved},
		{`position = numbers("n")
def moves(n):
    return [n - len(word) for word in ("a", "abc", "abcd") if len(word) <= n]`, "lose iff n % 7 in (0, 2)", verify.Checked},
		{`position = numbers("n", max = 5000)
def moves(n):
    return [n - t for t in (1, 3, 4) if t <= n]`, "lose iff n % 7 in (0, 2)", verify.Proved},
		{`position = numbers("n", min = 1)
def moves(n):
    return [n - t for t in range(1, min(n, 20000) + 1)]`, "lose iff n % 20001 == 0", verify.Proved},
		{`position = numbers("n", max = 1e9)
def moves(n):
    return [n - t for t in (1, 2) if t <= n] + ([n] if n == 9 else [])`, "draw iff n >= 9", verify.Proved},
	} {
		result := resultOf(t, gameOf(t, c.rules), unhurried)
		if result.Grade != c.grade || result.Law.Lines()[0] != c.words {
			t.Errorf("got %s, %v; want %s, %s", result.Grade, result.Law, c.grade, c.words)
		}
	}
}

func TestAnIrregularGameWithSmallLimitsIsItsTable(t *testing.T) {
	g := gameOf(t, `position = numbers("n", max = 3000)
def moves(n):
    return [n - r * r for r in range(1, isqrt(n) + 1)]`)
	result := resultOf(t, g, unhurried)
	if result.Grade != verify.Proved {
		t.Fatalf("the grade is %s", result.Grade)
	}
	holdAgainstTable(t, g, result.Law, table.Size{3000})
}

func TestFewSmallPilesAreTheirTable(t *testing.T) {
	g := gameOf(t, `position = piles(min = 1, max = 12, count = 3)
def moves(p):
    return [replace(p, i, x - t) for i, x in enumerate(p) for t in range(1, x + 1) if is_prime(sum(p) + t * t)]`)
	result := resultOf(t, g, unhurried)
	if result.Grade != verify.Proved {
		t.Fatalf("the grade is %s", result.Grade)
	}
	holdAgainstTable(t, g, result.Law, table.Size{3, 12})
}

func TestEndlessRulesNameTheirLimit(t *testing.T) {
	const nested = "position = numbers('n')\ndef start(n):\n    return ((n,),)\ndef moves(t):\n    "
	for text, flag := range map[string]string{
		"position = numbers('n')\ndef moves(n):\n    while n == 3:\n        pass\n    return []": "--steps",
		"position = piles()\ndef moves(p):\n    return [replace(p, 0, p[0] + 1)]":                "--memory",
		nested + "return [((t, t),)]":   "--memory",
		nested + "return [(t + (1,),)]": "--memory",
	} {
		options := unhurried
		options.Memory = 64 << 20
		if _, err := Solve(t.Context(), gameOf(t, text), options); err == nil || !strings.Contains(err.Error(), flag) {
			t.Errorf("got %v, want an error that names %s", err, flag)
		}
	}
}

func TestGamesAtTheEdgesOfTheirLimits(t *testing.T) {
	const wythoff = `
def moves(a, b):
    return [(x, b) for x in range(a)] + [(a, y) for y in range(b)] + [(a - k, b - k) for k in range(1, min(a, b) + 1)]`
	const toZero = "\ndef moves(x):\n    return [x - t if x > 0 else x + t for t in (1, 2) if t <= abs(x)]"
	for rules, want := range map[string]string{
		"position = numbers('a', 'b', max = (1e9, 2))\nmisere = True" + wythoff:                                            "(a == 0 and b == 1) or (a == 1 and b == 0) or (a == 2 and b == 2)",
		"position = numbers('x', min = -1e9, max = 1e9)" + toZero:                                                          "x % 3 == 0",
		"position = numbers('x', min = 1e9, max = 1e18)" + toZero:                                                          "x % 3 == 0",
		"L = pow(2, 63) - 300\nposition = numbers('n', min = L, max = L + 299)\nmoves = lambda n: range(max(L, n - 2), n)": "n % 3 == 2",
	} {
		if result := resultOf(t, gameOf(t, rules), outcomesOnly); result.Law == nil || result.Law.Lines()[0] != "lose iff "+want {
			t.Errorf("got %v, want %s for\n%s", result.Law, want, rules)
		}
	}
}

func TestNoStepIsToldTwice(t *testing.T) {
	step := story.Tell(story.Say("Sorted"), story.Say("the order of the numbers does not matter"))
	if result := polished(&Result{Steps: []story.Step{step, step}}, &game.Spec{}); len(result.Steps) != 1 {
		t.Errorf("got %v", result.Steps)
	}
}

func TestKnownOctalPeriodsAreProved(t *testing.T) {
	text, err := os.ReadFile("../table/testdata/octal_periods.tsv")
	if err != nil {
		t.Fatal(err)
	}
	proved := 0
	for line := range strings.Lines(string(text)) {
		fields := strings.Fields(line)
		preperiod, err := strconv.ParseInt(fields[min(2, len(fields)-1)], 10, 64)
		if line[0] == '#' || err != nil || preperiod > 1000 {
			continue
		}
		g, err := octal.Parse("octal:" + fields[0])
		if err != nil {
			t.Fatal(err)
		}
		result := resultOf(t, g, unhurried)
		if result.Grade != verify.Proved || strconv.FormatInt(result.Period, 10) != fields[1] || result.Preperiod != preperiod {
			t.Fatalf("%s: %s with period %d from %d", line, result.Grade, result.Period, result.Preperiod)
		}
		holdAgainstTable(t, g, result.Law, table.Size{3*(preperiod+result.Period) + 50})
		proved++
	}
	if proved < 70 {
		t.Errorf("only %d rows were read", proved)
	}
}

func TestNoLawShowsWhatWasSeen(t *testing.T) {
	g := gameOf(t, `position = numbers("n")
def moves(n):
    return [n - t for t in range(1, min(n, 4 if n == 123456788 else 3) + 1)]`)
	result := resultWithin(t, g, work.Second/2)
	told, _ := json.Marshal(result.Steps)
	for _, want := range []string{"0, 4, 8, 12", "lose iff n % 4 == 0", "123456788"} {
		if result.Law != nil || result.Grade != verify.None || !strings.Contains(string(told), want) {
			t.Errorf("got the law %v, and an account without %q: %s", result.Law, want, told)
		}
	}
}
