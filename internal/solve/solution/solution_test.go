package solution

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// A scripted road has a result in one round, and gets there only after another road has ended.
type scripted struct {
	name  string
	round int
	after chan struct{}
	done  chan struct{}
}

func (s scripted) run(b *work.Budget, round int) (*Result, error) {
	if round < s.round {
		return nil, nil
	}
	defer close(s.done)
	select {
	case <-s.after:
		return &Result{Source: s.name}, nil
	case <-b.Context().Done():
		return nil, b.Err()
	}
}

func TestTheQuickerRoadDoesNotWin(t *testing.T) {
	for _, test := range []struct {
		slowRound, quickRound int
		want                  string
	}{{0, 0, "slow"}, {1, 2, "slow"}, {2, 1, "quick"}} {
		atOnce := make(chan struct{})
		close(atOnce)
		quick := scripted{"quick", test.quickRound, atOnce, make(chan struct{})}
		slow := scripted{"slow", test.slowRound, quick.done, make(chan struct{})}
		if got, err := race(t.Context(), []road{slow, quick}, 3); err != nil || got.Source != test.want {
			t.Errorf("%+v: got %v, %v", test, got, err)
		}
		slow.after, slow.done, quick.done = atOnce, make(chan struct{}), make(chan struct{})
		if got, err := inTurn(t.Context(), []road{slow, quick}, 3); err != nil || got.Source != test.want {
			t.Errorf("%+v in turn: got %v, %v", test, got, err)
		}
	}
}

// A listed proposer has some drafts for each round.
type listed [][]draft.Draft

func (l listed) Propose(_ *work.Budget, round int) iter.Seq[draft.Draft] {
	return slices.Values(l[round])
}
func (l listed) Seen() []story.Step { return nil }

func TestAProvisionalLawStandsUnlessAShorterOneDoes(t *testing.T) {
	const header = "n = read_int(1, 1e9)\n"
	long := draft.Draft{Source: header + "print((n + 3) % 3)\n", Provisional: true}
	for shorter, want := range map[string]string{"print(n % 3)\n": header + "print(n % 3)\n", "print(n % 2)\n": long.Source} {
		l := newLane(load(t, header+"print(n - n // 3 * 3)\n"), Options{}, func(*script.File, *draft.Table) draft.Proposer {
			return listed{{long}, {{Source: header + shorter}}}
		})
		if got, err := l.run(work.New(t.Context(), work.Unlimited), 0); err != nil || got == nil || got.Source != want {
			t.Errorf("beside %q: got %+v, %v", shorter, got, err)
		}
	}
}

func load(t *testing.T, text string) *script.File {
	t.Helper()
	file, err := script.Load(t.Context(), "f.star", []byte(text), script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestASearchThatFitsIsItsOwnSolution(t *testing.T) {
	file := load(t, "n = read_int(1, 300)\nx = 1\nfor i in range(n):\n    x = (x * x + i) % 1009\nprint(x)\n")
	got, err := Find(t.Context(), file, Options{Time: time.Hour})
	if err != nil || got.Grade != verify.Proved || got.Law != nil || got.Source != file.Spec().Text {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWithNoLawTheValuesAreShown(t *testing.T) {
	file := load(t, "n = read_int(1, 1e9)\nprint(len([p for p in permutations(range(2 * n))]) * 0 + 1000 * (n % 2))\n")
	lanes := newLanes(file, Options{})
	last := lanes[len(lanes)-1]
	if result, err := last.run(work.New(t.Context(), work.Unlimited), 0); result != nil || err != nil {
		t.Fatalf("got %+v, %v", result, err)
	}
	var told strings.Builder
	for _, step := range account(lanes, (&ownSearch{}).cost).Steps {
		fmt.Fprint(&told, step.Figure)
	}
	if !strings.Contains(told.String(), "1000") {
		t.Errorf("the story shows %s", &told)
	}
}

func TestALawOfCountsMayBeZeroWhereTheBruteForceIsQuick(t *testing.T) {
	file := load(t, "n = read_int(1, 1e5)\nk = read_int(1, 1e5)\n"+
		"print(len([p for s in subsets(range(n), k, k) for p in product(s, repeat = k)]) % 998244353)\n")
	got, err := newLanes(file, Options{})[1].run(work.New(t.Context(), work.Unlimited), 0)
	if err != nil || got == nil || got.Grade != verify.Checked {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAnInterruptIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	file := load(t, "n = read_int(1, 9)\nprint(n)\n")
	cancel()
	if got, err := Find(ctx, file, Options{}); err == nil {
		t.Errorf("got %+v", got)
	}
}

func TestAProblemIsProvedOnlyWhereItsQuestionsAre(t *testing.T) {
	const game = "n = read_int(1, 1e9)\ndef moves(x):\n    return [x - t for t in (1, 2) if t <= x]\n"
	for question, want := range map[string]verify.Grade{
		"print(wins(n))": verify.Proved,
		"print(wins(n if n ^ 12345 != 987654321 else 5 * n))": verify.Checked,
	} {
		result, err := Find(t.Context(), load(t, game+question), Options{Time: time.Hour})
		if err != nil || result.Grade != want {
			t.Errorf("%s: got %v, %v", question, result, err)
		}
	}
}
