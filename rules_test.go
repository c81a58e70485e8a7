package dabiao

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"
)

func lowerAnItem(p Position, move func(...Position)) {
	for i := range p.Items {
		after := Position{slices.Clone(p.Items), p.Cols}
		for after.Items[i] = range p.Items[i] {
			move(after)
		}
	}
}

func TestNimInEveryShape(t *testing.T) {
	for name, test := range map[string]struct {
		shape     Shape
		size      []int64
		positions int
	}{
		"numbers": {Numbers(Number{"a", 0, 9}, Number{"b", 2, 9}), []int64{5, 5}, 24},
		"piles":   {Piles(0, 9, 5), []int64{3, 3}, 4 + 10 + 20},
		"ordered": {OrderedPiles(0, 9, 5), []int64{3, 3}, 4 + 16 + 64},
		"row":     {Row(9), []int64{5}, 32},
		"grid":    {Grid(9), []int64{2, 3}, 64},
	} {
		g, err := New(Rules{Shape: test.shape, Moves: lowerAnItem})
		if err != nil {
			t.Fatal(err)
		}
		table, err := g.Tabulate(t.Context(), test.size...)
		if err != nil {
			t.Fatal(err)
		}
		for p := range table.All() {
			test.positions--
			var want int64
			for _, item := range p.Items {
				want ^= item
			}
			if got, ok := table.Grundy(p); !ok || got != want {
				t.Errorf("%s: %v has %d, %v; want %d", name, p, got, ok, want)
			}
		}
		if outside := table.Outcome(Position{[]int64{7}, 3}); test.positions != 0 || outside != Unknown {
			t.Errorf("%s: %d positions are missing, and an ill-formed one is %s", name, test.positions, outside)
		}
	}
}

func TestMistakesInRules(t *testing.T) {
	n := Number{Name: "n", Max: 9}
	for want, rules := range map[string]Rules{
		"no Moves":          {Shape: Numbers(n)},
		"holds no position": {Moves: lowerAnItem},
		"hold no number":    {Shape: Piles(5, 4, 1), Moves: lowerAnItem},
		"of its own":        {Shape: Numbers(n, n), Moves: lowerAnItem},
		"another shape":     {Shape: Numbers(n), Moves: func(_ Position, move func(...Position)) { move(At(1, 2)) }},
	} {
		g, err := New(rules)
		if err == nil {
			_, err = g.Tabulate(t.Context(), 3)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEndlessMovesStopWithTheContext(t *testing.T) {
	g, err := New(Rules{Shape: Numbers(Number{Name: "n", Max: 9}), Moves: func(p Position, move func(...Position)) {
		for p.Items[0] > 0 {
			move(At(0))
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := g.Tabulate(ctx, 3); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
