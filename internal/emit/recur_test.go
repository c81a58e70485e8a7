package emit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/emit/emittest"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// A program prints only outcomes, so the law loses where n is the residue that its recurrences give at k.
func TestRecurrences(t *testing.T) {
	k, first, weights := law.Variable("k"), []int64{5, -1, 4e18}, []int64{3, 0, -2e9}
	exact := law.Recurrence(law.Apply(law.Mod, k, law.Int(50)), first, weights, 0)
	sum := law.Apply(law.Add, law.Apply(law.Mod, exact, law.Int(999983)),
		law.Recurrence(k, first, weights, law.MaxModulus))
	shape := game.Shape{Names: []string{"k", "n"}, Min: []int64{-9, 0}, Max: []int64{1e18, 1e18}}
	evaluator, err := law.Compile(&law.Law{Shape: shape, Value: sum})
	if err != nil {
		t.Fatal(err)
	}
	indexes := []int64{-9, 0, 1, 2, 3, 49, 1e18 - 1}
	input := fmt.Sprintln(2 * len(indexes))
	for _, index := range indexes {
		want, _ := evaluator.Value(game.At(index, 0))
		input += fmt.Sprintln(index, want, index, want+1)
	}
	for _, lang := range emit.Langs {
		source, err := emit.Source(&law.Law{Shape: shape, Lose: law.Apply(law.Eq, sum, law.Variable("n"))},
			emit.Options{Lang: lang})
		if err != nil {
			t.Fatal(err)
		}
		if got := emittest.Run(t, lang, source, input); got != strings.Repeat("lose\nwin\n", len(indexes)) {
			t.Errorf("%s printed %q", lang, got)
		}
	}
}
