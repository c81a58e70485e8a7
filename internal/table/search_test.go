package table

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
)

var graphKinds = []graphKind{
	{}, {misere: true}, {endings: true}, {endings: true, misere: true},
	{splits: true}, {splits: true, misere: true}, {splits: true, endings: true},
	{splits: true, endings: true, misere: true},
	{cycles: true}, {cycles: true, misere: true}, {cycles: true, endings: true},
}

func TestRandomGamesAgreeWithTheDefinitions(t *testing.T) {
	for seed := range uint64(660) {
		r := rand.New(rand.NewPCG(seed, 0))
		kind, n := graphKinds[int(seed)%len(graphKinds)], 2+r.IntN(14)
		g, options := randomGraph(r, n, kind), Options{OutcomesOnly: r.IntN(2) == 0}
		hasGrundy := !options.OutcomesOnly && !kind.misere && !kind.cycles && (kind.splits || !kind.endings)
		search, grundy, table := NewSearch(g, options), naiveValues(g), mustFill(t, g, options, int64(n-1))
		for _, i := range r.Perm(n) {
			parts := []game.State{{int64(i)}}
			if r.IntN(3) == 0 {
				parts = append(parts, game.State{r.Int64N(int64(n))})
			}
			// A search that is cut short must leave nothing half done.
			if _, err := search.SumWithin(t.Context(), parts, r.Int64N(20)); err != nil {
				t.Fatal(err)
			}
			got, err := search.Sum(t.Context(), parts)
			want := naiveOutcome(g, parts...)
			if err != nil || got.Outcome() != want || hasGrundy && got != grundy(parts...) {
				t.Fatalf("seed %d, %+v: %v is %v, %v; want a %v", seed, kind, parts, got, err, want)
			}
			cell := table.At(game.At(int64(i)))
			if len(parts) == 1 && (cell.Outcome() != want || hasGrundy && cell != got) {
				t.Fatalf("seed %d, %+v: the table has %v at %d; want %v", seed, kind, cell, i, got)
			}
		}
	}
}

func takeAny(downward bool) *toy {
	return &toy{spec: numbers(0), moves: func(s game.State, move func(...game.State) bool) game.Ending {
		for left, goOn := int64(0), true; left < s[0] && goOn; left++ {
			if downward {
				goOn = move(game.State{s[0] - 1 - left})
			} else {
				goOn = move(game.State{left})
			}
		}
		return game.PlayOn
	}}
}

func TestLargeGrundyNumbers(t *testing.T) {
	for _, downward := range []bool{false, true} {
		s := NewSearch(takeAny(downward), Options{})
		if v, err := s.Value(t.Context(), game.At(700)); v != 700 || s.Work() > 2*700*700 {
			t.Errorf("got %v, %v after %d steps", v, err, s.Work())
		}
	}
}

func TestLongChain(t *testing.T) {
	n := int64(1e7)
	if testing.Short() {
		n = 1e5
	}
	if v, err := NewSearch(subtraction(1), Options{}).Value(t.Context(), game.At(n+1)); v != 1 {
		t.Errorf("got %v, %v; want 1", v, err)
	}
}

func TestOneOfManyMovesSettlesAnOutcome(t *testing.T) {
	v, err := NewSearch(takeAny(false), Options{OutcomesOnly: true}).Value(t.Context(), game.At(1e18))
	if v != game.Win {
		t.Errorf("got %v, %v; want a win", v, err)
	}
}

func TestEqualPartsCancel(t *testing.T) {
	g := takeAny(false)
	g.spec.NoEndings, g.spec.HasStart = true, true
	g.start = func(p game.Position) []game.State { return []game.State{p.Items, {3}, p.Items} }
	if v, err := NewSearch(g, Options{}).ValueWithin(t.Context(), game.At(1e18), 100); v != 3 {
		t.Errorf("got %v, %v; want 3", v, err)
	}
}

func TestEndlessGameMeetsEachLimit(t *testing.T) {
	g := subtraction(1, -1) // every state is on a cycle, but none is known to be a draw
	if v, err := NewSearch(g, Options{}).ValueWithin(t.Context(), game.At(5), 1e4); v != game.Unknown || err != nil {
		t.Errorf("out of work: got %v, %v", v, err)
	}
	var limit *game.LimitError
	_, err := NewSearch(g, Options{Memory: 1 << 20}).Value(t.Context(), game.At(5))
	if !errors.As(err, &limit) || limit.Flag != "--memory" {
		t.Errorf("out of memory: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = NewSearch(g, Options{Progress: func(int64, int64) { cancel() }}).Value(ctx, game.At(5))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

func TestSplitsExcludeCyclesAndDraws(t *testing.T) {
	for want, ending := range map[string]game.Ending{"cycle": game.PlayOn, "DRAW": game.EndDraw} {
		g := &toy{spec: numbers(0), moves: func(s game.State, move func(...game.State) bool) game.Ending {
			if s[0] == 0 {
				return ending
			}
			move(game.State{0}, game.State{s[0] % 3})
			return game.PlayOn
		}}
		_, err := NewSearch(g, Options{}).Value(t.Context(), game.At(4))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want an error about a %s", err, want)
		}
	}
}
