package answer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dabiao/dabiao/examples"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/rules"
	"github.com/dabiao/dabiao/internal/table"
)

// load returns an example by its name, or else the game of a rule file's text.
func load(t *testing.T, text string) game.Game {
	t.Helper()
	source, ok := examples.Source(text)
	if !ok {
		source = []byte(text)
	}
	g, err := rules.Load(t.Context(), "game.star", source, rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// ask answers typed positions, by a law that may be nil.
func ask(t *testing.T, g game.Game, l *law.Law, options Options, typed ...string) []Answer {
	t.Helper()
	var questions []Question
	for _, text := range typed {
		parts, err := judge.ParsePosition(strings.Fields(text), g.Spec())
		if err != nil {
			t.Fatal(err)
		}
		questions = append(questions, parts)
	}
	if l != nil {
		l.Shape = g.Spec().Shape
	}
	if options.Time == 0 {
		options.Time = time.Minute
	}
	options.Law = func() (*law.Law, error) { return l, nil }
	answers, err := All(t.Context(), g, questions, options)
	if err != nil {
		t.Fatal(err)
	}
	return answers
}

func TestSmallPositions(t *testing.T) {
	const (
		misere = "position = numbers('n')\nmisere = True\ndef moves(n): return [n - k for k in (1, 2) if k <= n]"
		sudden = "position = numbers('n')\ndef moves(n): return WIN if n == 1 else [n - 1] if n else []"
		cycle  = "position = numbers('n')\ndef moves(n): return [n, n - 1] if n else []"
		last   = "position = piles(min = 1)\ndef moves(p): return [without(p, 0)] if p else []"
	)
	for _, test := range []struct{ rules, position, want string }{
		{"wythoff", "3 5", "lose 0 "},
		{"wythoff", "3 6", "win 1 3 5"},
		{"bash", "5 + 6", "win 3 2 + 6"},
		{"kayles", "1 + 1 + 1", "win 1 0 + 0 + 1 + 1"},
		{"fibonacci_nim", "4", "win 3 3 2"},
		{"ruler", "HHT", "win 1 HHH"},
		{misere, "0", "win <nil> -"},
		{misere, "1 + 1", "win <nil> 0 + 1"},
		{misere, "1 + 1 + 1", "lose <nil> "},
		{sudden, "1", "win <nil> -"},
		{cycle, "2", "draw <nil> "},
		{last, "4", "win 1 -"},
	} {
		got := ask(t, load(t, test.rules), nil, Options{Grundy: true, Move: true}, test.position)[0]
		if text := fmt.Sprint(got.Outcome, " ", got.Grundy, " ", got.Move); text != test.want || !got.Complete {
			t.Errorf("%s from %s: got %+v, want %q", test.rules, test.position, got, test.want)
		}
	}
}

func TestHugeCasesDoNotStarveTheRest(t *testing.T) {
	// Above 10^15 play ends at once, so the largest case is easy. Those just below it are out of reach.
	g := load(t, "position = numbers('n')\ndef moves(n): return [n - 1] if n > 0 and n <= pow(10, 15) else []")
	var got []game.Value
	for _, found := range ask(t, g, nil, Options{Time: 2 * time.Second}, "1e14", "1e18", "10001", "1e13", "4") {
		got = append(got, found.Outcome)
	}
	if want := []game.Value{game.Unknown, game.Lose, game.Win, game.Unknown, game.Lose}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTableAnswersAsSearchDoes(t *testing.T) {
	g := load(t, "grundys_game")
	a := newAsker(g, Options{Grundy: true})
	var open []*inquiry
	for _, question := range []Question{{game.At(7)}, {game.At(50), game.At(9)}, {game.At(300)}} {
		open = append(open, &inquiry{Question: question, Answer: &Answer{}, size: sizeOf(question)})
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if err := a.tabulate(ctx, open); err != nil {
		t.Fatal(err)
	}
	search := table.NewSearch(g, table.Options{})
	for _, q := range open {
		var want game.Value
		for _, p := range q.Question {
			value, _ := search.Value(ctx, p)
			want ^= value
		}
		if !q.Complete || q.Grundy.Int64() != int64(want) {
			t.Errorf("%v: got %+v, want %v", q.Question, q.Answer, want)
		}
	}
}

func TestOutcomesDoNotAdd(t *testing.T) {
	losesOnFours := &law.Law{Lose: op(law.Eq, op(law.Mod, law.Variable("n"), law.Int(4)), law.Int(0))}
	got := ask(t, load(t, "bash"), losesOnFours, Options{Time: 50 * time.Millisecond}, "1e17+1", "1e17+1 + 1e17+2")
	if got[0].Outcome != game.Win || got[1].Outcome != game.Unknown || got[1].Complete {
		t.Errorf("got %+v", got)
	}
}

// This law is true from 1 up, and false of an emptied pile. A move must not rest on it there.
func TestLawIsTriedBeforeItIsUsedBelowTheLimits(t *testing.T) {
	g := load(t, "position = numbers('a', 'b', min = 1)\n"+
		"def moves(a, b): return [(0, b), (a, 0)] if a else [(0, b - 1)] if b else []")
	aIsZero := &law.Law{Lose: op(law.Eq, law.Variable("a"), law.Int(0))}
	a := newAsker(g, Options{})
	aIsZero.Shape = g.Spec().Shape
	a.Law = func() (*law.Law, error) { return aIsZero, nil }
	if err := a.consultLaw(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	if a.covers(t.Context(), game.At(0, 1e15+1)) {
		t.Error("the law is trusted where small positions refute it")
	}
}

func TestTableGivesAMoveThatSplits(t *testing.T) {
	a := newAsker(load(t, "grundys_game"), Options{Move: true})
	q := &inquiry{Question: Question{game.At(5000)}, Answer: &Answer{}}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if err := cmp.Or(a.tabulate(ctx, []*inquiry{q}), a.attempt(ctx, q, 0)); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(q.Move, " + ") || a.search.Work() != 0 {
		t.Errorf("got %q, after a search of %d", q.Move, a.search.Work())
	}
}

// Alone, a question that is too large for a glance goes to the compiled search. In company it does not.
func TestALoneQuestionGetsTheSameAnswer(t *testing.T) {
	g := load(t, `position = numbers("n")
start = lambda n: (n, n - 1)
moves = lambda n, most: [(n - k, min(2 * k, n - k)) for k in range(1, min(n, most) + 1)]`)
	alone := ask(t, g, nil, Options{Grundy: true}, "500")[0]
	together := ask(t, g, nil, Options{Grundy: true}, "500", "501")[0]
	if !alone.Complete || alone.Outcome != game.Win || alone.Grundy.Cmp(together.Grundy) != 0 {
		t.Errorf("got %+v alone, and %+v in company", alone, together)
	}
}
