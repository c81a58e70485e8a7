package task

import (
	"strings"
	"testing"

	"github.com/dabiao/dabiao/examples"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/solve/solution"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

const readers = "read_cases(9)\nn = read_int(1, 1e18)\n"

// squares holds a list of n items, so that it cannot reach a large n.
const squares = readers + "print(sum([n] * n))"

func open(t *testing.T, source string) *Task {
	t.Helper()
	file, err := script.Load(t.Context(), "test.star", []byte(source), script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return &Task{File: file}
}

func ask(t *testing.T, task *Task, text string) string {
	t.Helper()
	input, err := judge.ReadInput(work.New(t.Context(), work.Unlimited), strings.NewReader(text), task.File)
	if err != nil {
		t.Fatal(err)
	}
	replies, err := task.Ask(t.Context(), input.Cases)
	if err != nil {
		return err.Error()
	}
	return strings.Join(strings.Fields(replies.String()), " ")
}

func lawOf(formula string) *solution.Result {
	return &solution.Result{Source: readers + "print(" + formula + ")", Law: []string{formula}, Grade: verify.Checked}
}

func TestExamplesGiveKnownAnswers(t *testing.T) {
	known := map[string][2]string{
		"brackets":          {"3  1 3 10", "1 5 16796"},
		"chop_a_tree":       {"5  1 1 2 3", "Bob"},
		"derangements":      {"6", "265"},
		"ends_of_a_row":     {"4  10 80 90 30", "10"},
		"given_takes":       {"2 2 5  2  2 5 12  3 2 4 7", "L W"},
		"grid_paths":        {"3 4", "10"},
		"josephus":          {"41 10 0", "19 5"},
		"no_two_ones":       {"5", "13"},
		"ring_of_coins":     {"2  3 1  8 2", "Case 1: first Case 2: second"},
		"take_up_to_k":      {"2  2 3 4 8  1 3 5", "Bob Alice"},
		"token_on_a_graph":  {"4 3  1 2  3 4  4 3", "Win Lose Draw Draw"},
		"unlike_neighbours": {"3  01 1111 0011", "YES NO NO"},
	}
	for _, name := range examples.Problems() {
		source, _ := examples.Source(name)
		if got := ask(t, open(t, string(source)), known[name][0]); got != known[name][1] {
			t.Errorf("%s: got %q, want %q", name, got, known[name][1])
		}
	}
}

func TestAskUsesALawOnlyWhereTheFileCannotReachAndOnlyIfItIsBelieved(t *testing.T) {
	withheld := lawOf("n * n")
	withheld.Grade = verify.None
	for want, result := range map[string]*solution.Result{
		"-1 9":      lawOf("-1"),
		"unknown 9": withheld,
	} {
		task := open(t, squares)
		task.result = result
		if got := ask(t, task, "2  1000000000000 3"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCasesThatDependOnEachOtherKeepTheirOrder(t *testing.T) {
	task := open(t, "seen = []\n"+readers+"seen.append(n)\nprint(sum(seen))")
	if got := ask(t, task, "3  100 10 1"); got != "100 110 111" {
		t.Error(got)
	}
}

func TestAMistakeInTheFileNamesItsCase(t *testing.T) {
	if got := ask(t, open(t, readers+"print(1 // (n - 5))"), "3  9 5 1"); !strings.HasPrefix(got, "case 2: test.star:3") {
		t.Error(got)
	}
}

func TestASampleBeyondTheBruteForceRefutesALaw(t *testing.T) {
	task := open(t, squares)
	if err := task.AddSample(t.Context(), Sample{"1.in", "2  3 10000000000", "9\n100000000000000000000\n"}); err != nil {
		t.Fatal(err)
	}
	if given := task.samples[0].answered; len(given) != 2 || given[1].Answer.String() != "100000000000000000000" {
		t.Errorf("the search is given %v", given)
	}
	for formula, holds := range map[string]bool{"n * n": true, "n * n % 1000": false} {
		if result, err := task.holdAgainstSamples(t.Context(), lawOf(formula)); err != nil || IsSolved(result) != holds {
			t.Errorf("%s: %+v, %v", formula, result, err)
		}
	}
}

func TestAWithheldLawIsShownAllTheSame(t *testing.T) {
	withheld := lawOf("n * n")
	withheld.Grade = verify.None
	if first := Verdict(render.Style{}, withheld)[0]; first.Label.Format != "Withheld" || len(first.Lines) == 0 {
		t.Errorf("got %+v", first)
	}
}
