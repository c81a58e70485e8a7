package solve

import (
	"os"
	"testing"
	"time"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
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

func gameInFile(t *testing.T, path string) game.Game {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return gameOf(t, string(text))
}

// unhurried lets a search end by itself, however busy the machine is.
var unhurried, outcomesOnly = Options{Time: 5 * time.Minute}, Options{Time: 5 * time.Minute, OutcomesOnly: true}

// wholeBoards hides that a game is one of flips, so that a search assumes no theorem.
type wholeBoards struct{ game.Game }

// holdAgainstSearch demands that a law gives the outcomes of the larger boards that so much search reaches.
func holdAgainstSearch(t *testing.T, g game.Game, l *law.Law, work int64) {
	t.Helper()
	evaluator, err := law.Compile(l)
	if err != nil {
		t.Fatal(err)
	}
	search := table.NewSearch(wholeBoards{g}, table.Options{OutcomesOnly: true})
	aimer, compared := aim.New(g.Spec(), l, 99), 0
	small := 12 // coins
	if g.Spec().HasStart {
		small = 7 // since such a game has many more states than boards
	}
	for draw := 0; draw < 3000 && search.Work() < work; draw++ {
		p := aimer.Next(aim.Bound{Item: 48, Count: 16 + draw%33})
		if valid, _ := g.Valid(p); !valid || len(p.Items) <= small {
			continue
		}
		want, err := search.ValueWithin(t.Context(), p, work/50)
		if err != nil || want != game.Unknown && want != evaluator.Outcome(p) {
			t.Fatalf("%s\nis wrong at %s, where search says %s (%v), in\n%s", l, p, want, err, g.Spec().Text)
		}
		if want != game.Unknown {
			compared++
		}
	}
	if compared == 0 {
		t.Fatalf("search reached no board of\n%s", g.Spec().Text)
	}
}

func resultWithin(t *testing.T, g game.Game, units int64) *Result {
	t.Helper()
	result, err := Search(work.New(t.Context(), units), g, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}
