package program

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	number = "n = read_int(1, 1e9)\n"
	list   = "n = read_int(1, 1e5)\na = read_ints(n, 1, 1e9)\n"
	word   = "s = read_word('01', (1, 1e5))\n"
	steps  = "def moves(x):\n    return [x - d for d in (1, 2) if d <= x]\nprint(wins(n))"
)

func TestALongLawNeedsDepth(t *testing.T) {
	file, err := script.Load(t.Context(), "f.star", []byte(word+"print(len(permutations(range(len(s)))) * 0 + s.count('1') % 2)\n"), script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	law, _ := file.Rewritten(word + "print(s.count('1') % 2)\n")
	check := func(brute *script.File) Report {
		report, _ := New(draft.NewTable(brute), 0).Check(work.New(t.Context(), work.Unlimited), 100*work.Millisecond, draft.Draft{}, law)
		return report
	}
	shallow, deep := check(file), check(law)
	for _, test := range []struct {
		length  int
		stepped Report
		want    verify.Grade
	}{{6, Report{}, verify.Checked}, {30, Report{}, verify.None}, {30, deep, verify.Checked}} {
		if got := shallow.Deepened(test.length, test.stepped); got.Grade != test.want {
			t.Errorf("length %d: got %+v", test.length, got)
		}
	}
}

func TestAHuntRefutesBeyondTheReachOfTheCheck(t *testing.T) {
	const rare = "int(n > 12 and n % 3 == 0) + n % 2"
	slow, err := script.Load(t.Context(), "f.star", []byte(number+"print(len([1 for m in range(1 << 2 * min(n, 20))]) * 0 + "+rare+")\n"), script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	quick, _ := slow.Rewritten(number + "print(" + rare + ")\n")
	parity, _ := slow.Rewritten(number + "print(n % 2)\n")
	checker := New(draft.NewTable(slow), 0)
	if report, _ := checker.Check(work.New(t.Context(), work.Unlimited), 50*work.Millisecond, draft.Draft{}, parity); report.Refuted != nil {
		t.Fatalf("the check got as far as %v", report.Refuted)
	}
	if got := checker.Hunt(t.Context(), 20*work.Millisecond, draft.Draft{}, parity, quick); got == nil || got[0].Key() != "(15,)" {
		t.Errorf("a false law: got %v", got)
	}
	if got := checker.Hunt(t.Context(), 20*work.Millisecond, draft.Draft{}, quick, quick); got != nil {
		t.Errorf("the true law: got %v", got)
	}
}

func TestARangePast64BitsIsALimitAndNoMistake(t *testing.T) {
	file, _ := script.Load(t.Context(), "f.star", []byte(number+"print(len([x for x in range(n * n * n)]))\n"), script.Options{})
	table := draft.NewTable(file)
	if _, ok := table.Ask(work.New(t.Context(), work.Second), problem.Case{Values: []problem.Value{problem.Number(1e9)}}); ok || table.Err != nil {
		t.Error(ok, table.Err)
	}
}

func TestVerdicts(t *testing.T) {
	for _, test := range []struct{ name, header, brute, law, want string }{
		{"true", number, steps, "print(n % 3 != 0)", "checked"},
		{"false at once", number, steps, "print(n % 4 != 0)", "refuted by (3,)"},
		{"a named position", number, "print(n % 2 == 0 or n * 3 == 2100003)", "print(n % 2 == 0)", "refuted by (700001,)"},
		{"a named item", list, "print(xor([0 if x + 7 == 4000 else x for x in a]))", "print(xor(a))", "refuted by (1, (3993,))"},
		{"lists that share items", "n = read_int(1, 99)\na = read_words(n, 'a-z', (1, 99))\nb = read_words(n, 'a-z', (1, 99))\n",
			"print((n + len(set(a) & set(b))) % 2)", "print((n + min(len(set(a) & set(b)), 2)) % 2)", "refuted by (3, "},
		{"a rare pattern", word, "print(s.count('011101110') + len(s))", "print(len(s))", `refuted by ("011101110",)`},
		{"a rare multiset", list, "print(sum(a) + int(sorted(a) == [1, 2, 2, 3, 3, 3]))", "print(sum(a))", "refuted by (6, "},
		{"a way out of reach", number, strings.Replace(steps, "return", "return [] if n - x == 987654321 else", 1), "print(n % 3 != 0)",
			"line 3: no check reached a case where n - x == 987654321 is true"},
		{"a second digit out of reach", number, "print(len(product(range(n), repeat = n)) * 0 + 1000 * sum(digits(n)))", "print(1000 * n)", "has more than one"},
		{"a draw that never comes", number, strings.Replace(steps, "wins(n)", "{WIN: True, LOSE: False, DRAW: 0}[outcome(n)]", 1),
			"print(n % 3 != 0)", "checked"},
		{"too few cases", number, "print(len([p for p in permutations(range(n * n))]) * 0 + n % 2)", "print(n % 2)", "too few to rule out chance"},
		{"one answer as far as it gets", list, "print(len([p for p in product(range(n * max(a)), repeat = 9) if p[0] > 20]) > 0)", "print(False)",
			"cannot finish"},
		{"the number of the case", "i = read_cases(9)\n" + number, "print(n % min(i, 7))", "print(n % 7)", "depend on the number of the case"},
	} {
		file, err := script.Load(t.Context(), "f.star", []byte(test.header+test.brute+"\n"), script.Options{})
		if err != nil {
			t.Fatal(err)
		}
		law, err := file.Rewritten(test.header + test.law + "\n")
		if err != nil {
			t.Fatal(err)
		}
		report, err := New(draft.NewTable(file), 0).Check(work.New(t.Context(), work.Unlimited), 300*work.Millisecond, draft.Draft{}, law)
		got := fmt.Sprint(report.Evidence)
		if report.Refuted != nil {
			got = "refuted by " + report.Refuted[0].Key()
		} else if report.Grade == verify.Checked {
			got = "checked"
		}
		if err != nil || !strings.Contains(got, test.want) {
			t.Errorf("%s: got %s, %v; want %s", test.name, got, err, test.want)
		}
	}
}
