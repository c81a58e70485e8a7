package find

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/lawtest"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

func boardShape(kind game.Kind) game.Shape {
	return game.Shape{Kind: kind, Min: []int64{1}, Max: []int64{20}}
}

// Each view has one description for boards and another for laws, and each part has a board of its own.
func TestBoardViewsAgreeWithTheirLaws(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, shape := range []game.Shape{boardShape(game.Row), boardShape(game.Grid)} {
		for _, view := range BoardViews(shape) {
			total := evaluator(Formula{Body: view.Total(law.SumOf, func(part ...*law.Node) *law.Node {
				code := law.Int(1)
				for _, x := range part {
					code = law.Apply(law.Add, by(law.Mul, code, 32), x)
				}
				return law.Apply(law.Mul, code, code)
			})}, shape, false)
			for range 200 {
				p, want := lawtest.Position(random, shape), int64(0)
				for part := range slices.Chunk(view.Split(nil, p), len(view.Part.Names)) {
					code := int64(1)
					for _, x := range part {
						code = 32*code + x
					}
					want += code * code
					alone, exists := view.Alone(part)
					parts := slices.Collect(slices.Chunk(view.Split(nil, alone), len(part)))
					if !exists || !slices.ContainsFunc(parts, func(q []int64) bool { return slices.Equal(q, part) }) {
						t.Fatalf("%s: %v of %s is not on its own board %s", view.Said, part, p, alone)
					}
				}
				if got, _ := total(p); got != want {
					t.Fatalf("%s: at %s the law gives %d, and the parts %d", view.Said, p, got, want)
				}
			}
		}
	}
}

// holdsOnLongerRows demands that a condition says which rows lose, beyond the 12 coins that it was found from.
func holdsOnLongerRows(t *testing.T, f Formula, loses func(game.Position) bool) {
	t.Helper()
	random, holds := rand.New(rand.NewPCG(1, 1)), evaluator(f, boardShape(game.Row), true)
	for range 2000 {
		p := lawtest.Position(random, boardShape(game.Row))
		if got, _ := holds(p); (got == 1) != loses(p) {
			t.Fatalf("%s is wrong at %s", f.Body, p)
		}
	}
}

func TestWeightsModuloAnyNumber(t *testing.T) {
	loses := func(p game.Position) bool {
		var sum int64
		for i, coin := range p.Items {
			sum += coin * int64(p.Cols-i)
		}
		return sum%6 == 1
	}
	found := Weights(work.New(t.Context(), work.Unlimited), boardShape(game.Row), 1, 12, func(p game.Position) game.Value {
		return map[bool]game.Value{true: game.Lose, false: game.Win}[loses(p)]
	})
	if !slices.ContainsFunc(found, func(f Formula) bool { return strings.Contains(f.Body.String(), "cols - 1 - i") }) {
		t.Fatalf("none of %v counts from the right", found)
	}
	for _, f := range found {
		if strings.Contains(f.Body.String(), "cols - 1 - i") {
			holdsOnLongerRows(t, f, loses)
		}
	}
}

func TestRowMachines(t *testing.T) {
	pattern := regexp.MustCompile(`^H*(TTH+|THT)*T?$`)
	loses := func(p game.Position) bool { return pattern.MatchString(p.String()) }
	found := RowMachines(12, func(p game.Position) int64 { return map[bool]int64{true: 1}[loses(p)] })
	if len(found) == 0 {
		t.Fatal("no machine")
	}
	holdsOnLongerRows(t, Formula{Body: found[0].EndsIn(1)}, loses)
}
