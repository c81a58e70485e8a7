package script

import (
	"errors"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/work"
)

// answer runs a file on one case, whose values are written as a Starlark tuple.
func answer(t *testing.T, text, values string) (string, error) {
	t.Helper()
	f, err := Load(t.Context(), "p.star", []byte(text), Options{})
	if err != nil {
		return "", err
	}
	given, err := starlark.Eval(new(starlark.Thread), "values", values, nil)
	if err != nil {
		t.Fatal(err)
	}
	b := work.New(t.Context(), work.Second)
	c, err := f.Build(b, problem.Given(given.(starlark.Tuple)))
	if err != nil {
		return "", err
	}
	got, err := f.Answer(b, c)
	return got.String(), err
}

const (
	takeUpToK = "read_cases(9)\nn = read_int(0, 99)\nk = read_int(1, 9)\n" +
		"def moves(x):\n  return [x - d for d in range(1, min(k, x) + 1)]\n"
	eitherEnd = "n = read_int(1, 9)\na = read_ints(n, 1, 1e9)\n" +
		"def lead(l, r):\n  return 0 if l > r else max(a[l] - lead(l + 1, r), a[r] - lead(l, r - 1))\nlead = cache(lead)\n"
)

func TestAnswer(t *testing.T) {
	for _, test := range []struct{ text, values, want string }{
		{takeUpToK + "print(wins(n), grundy(n), outcome(split(n, n)))", "(7, 3)", "True 3 LOSE"},
		{takeUpToK + "misere = True\nprint(wins(n))", "(5, 3)", "False"},
		{eitherEnd + "print(lead(0, n - 1))", "(4, (10, 80, 90, 30))", "10"},
		{"s = read_word('a-c', (1, 5))\ndef moves(w, t):\n  return [(w, not t)]\nprint(outcome(s, True))", "('ab',)", "DRAW"},
	} {
		if got, err := answer(t, test.text, test.values); got != test.want || err != nil {
			t.Errorf("%s\ngave %q, %v; want %q", test.text, got, err, test.want)
		}
	}
}

func TestMistakes(t *testing.T) {
	for _, test := range []struct{ text, values, want string }{
		{takeUpToK, "(100, 3)", "n is 100, and must be from 0 to 99 (line 2"},
		{eitherEnd + "require(a[0] < a[-1])", "(2, (2, 1))", "breaks require(a[0] < a[-1]) (line 6"},
		{"a = [read_int(1, 2)]", "(1,)", "p.star:1: a reader stands alone"},
		{takeUpToK + "wins(n)\nk = 2", "(7, 3)", "p.star:7: k changes after moves"},
		{"n = read_int(1, 9)\ne = read_tree(n)", "(3, ((1, 2), (2, 1)))", "e has the edge 1 2 twice"},
	} {
		if _, err := answer(t, test.text, test.values); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s\ngave %v; want %q", test.text, err, test.want)
		}
	}
}

func TestEndlessSearchSpendsItsBudget(t *testing.T) {
	f, err := Load(t.Context(), "p.star", []byte("n = read_int(1, 9)\nmoves = lambda x: [x + 1]\nprint(wins(n))"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	c := problem.Case{Values: []problem.Value{problem.Number(1)}}
	if _, err := f.Answer(work.New(t.Context(), work.Millisecond), c); !errors.Is(err, work.ErrSpent) {
		t.Errorf("got %v", err)
	}
}

func TestResultsCarryOverOnlyWithTheSameParameters(t *testing.T) {
	f, err := Load(t.Context(), "p.star", []byte(takeUpToK+"print(grundy(n))"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	var spent []int64
	for _, test := range [][3]int64{{98, 3, 2}, {98, 4, 3}, {97, 3, 1}} {
		b := work.New(t.Context(), work.Second)
		got, err := f.Answer(b, problem.Case{Values: problem.Items(problem.Numbers(test[0], test[1]))})
		if want := problem.Number(test[2]).String(); got.String() != want || err != nil {
			t.Errorf("%v gave %v, %v", test, got, err)
		}
		spent = append(spent, b.Spent())
	}
	if spent[2]*10 > spent[0] {
		t.Errorf("the cases spent %v; the third should have reused the first", spent)
	}
}
