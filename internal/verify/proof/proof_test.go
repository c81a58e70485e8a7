package proof

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"testing"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/slow"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

// positions yields all those within some small limits.
func positions(shape game.Shape) iter.Seq[game.Position] {
	return func(yield func(game.Position) bool) {
		var extend func(items []int64) bool
		extend = func(items []int64) bool {
			if p := game.At(items...); shape.Contains(p) && !yield(p) {
				return false
			} else if len(items) == max(len(shape.Names), shape.Count) {
				return true
			}
			low, high := shape.Range(len(items))
			if shape.Kind == game.Piles && !shape.Ordered && len(items) > 0 {
				low = items[len(items)-1]
			}
			for x := low; x <= high; x++ {
				if !extend(append(slices.Clip(items), x)) {
					return false
				}
			}
			return true
		}
		extend(nil)
	}
}

func searchOf(g game.Game, l *law.Law) *table.Search {
	return table.NewSearch(g.Fork(), table.Options{Jobs: 1, OutcomesOnly: l.Value == nil})
}

const searchMoves = 1 << 23

// disagreement holds a law against a search at every valid position.
func disagreement(t *testing.T, g game.Game, l *law.Law) error {
	evaluator, err := law.Compile(l)
	if err != nil {
		return err
	}
	search := searchOf(g, l)
	for p := range positions(g.Spec().Shape) {
		if valid, _ := g.Valid(p); !valid {
			continue
		}
		want, err := search.ValueWithin(t.Context(), p, searchMoves)
		value, hasValue := evaluator.Value(p)
		if err != nil || evaluator.Outcome(p) != want.Outcome() || l.Value != nil && (!hasValue || game.Value(value) != want) {
			return fmt.Errorf("at %v the value is %v (%v), and the law says %v, %d", p, want, err, evaluator.Outcome(p), value)
		}
	}
	return nil
}

func TestTrueLawsAreProved(t *testing.T) {
	for _, s := range samplesIn(t, "testdata/games.txt") {
		if g, l, err := s.prove(t, work.Second); err != nil {
			t.Errorf("%s: %v", s.name, err)
		} else if err := disagreement(t, g, l); err != nil {
			t.Errorf("%s: %v", s.name, err)
		}
	}
}

// A mutant that is proved must be true, and one that is refuted must be so by the true value.
func TestMutantsAreNeverFalselyProved(t *testing.T) {
	stride := 23
	if slow.Enabled {
		stride = 1
	}
	var tried, proved, refuted int
	for _, s := range samplesIn(t, "testdata/games.txt") {
		for i, m := range mutantsOf(s) {
			if i%stride != 0 {
				continue
			}
			g, l, err := m.prove(t, 10*work.Millisecond)
			if g != nil {
				tried++
			}
			if wrong, ok := errors.AsType[*Refutation](err); ok {
				refuted++
				want, mistake := searchOf(g, l).ValueWithin(t.Context(), wrong.Position, searchMoves)
				if want.Outcome() != wrong.Value.Outcome() || want.IsGrundy() && want != wrong.Value {
					t.Errorf("%s\n%s\nis %v at %v (%v), and not %v", m.rules, m.law, want, wrong.Position, mistake, wrong.Value)
				}
			} else if err == nil {
				proved++
				if err := disagreement(t, g, l); err != nil {
					t.Errorf("%s\n%s\nwas proved, but %v", m.rules, m.law, err)
				}
			}
		}
	}
	t.Logf("of %d mutants, %d were proved and %d refuted", tried, proved, refuted)
	if proved == 0 || refuted < tried/4 {
		t.Error("too few were settled to test anything")
	}
}
