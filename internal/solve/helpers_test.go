package solve

import (
	"testing"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules"
	"github.com/dabiao/dabiao/internal/table"
)

func gameOf(t *testing.T, text string) game.Game {
	t.Helper()
	g, err := rules.Load(t.Context(), "game.star", []byte(text), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func resultOf(t *testing.T, g game.Game, options Options) *Result {
	t.Helper()
	result, err := Solve(t.Context(), g, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// holdAgainstTable demands that a law gives every outcome and Grundy value within the limits, up to a size.
func holdAgainstTable(t *testing.T, g game.Game, l *law.Law, size table.Size) {
	t.Helper()
	evaluator, err := law.Compile(l)
	if err != nil {
		t.Fatal(err)
	}
	exact, err := table.Fill(t.Context(), g, size, table.Options{OutcomesOnly: l.Value == nil})
	if err != nil {
		t.Fatal(err)
	}
	for p, want := range exact.All() {
		if !l.Shape.Contains(p) {
			continue
		}
		value, hasValue := evaluator.Value(p)
		if evaluator.Outcome(p) != want.Outcome() || hasValue && game.Value(value) != want {
			t.Fatalf("%s\nis wrong at %s, whose value is %s, in\n%s", l, p, want, g.Spec().Text)
		}
	}
}
