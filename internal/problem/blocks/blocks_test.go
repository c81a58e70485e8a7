package blocks

import (
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules"
)

const colouring = `
position = grid(max = 100)
def flips(r, c):
    return connected(rectangle(r + 1, c + 1), containing = (r, c))
`

func colouringLaw(shape game.Shape) *law.Law {
	r, c := law.Variable("r"), law.Variable("c")
	diagonal, onEdge := law.Apply(law.Add, r, c), law.Apply(law.Eq, law.Apply(law.Min, r, c), law.Int(0))
	class := law.Apply(law.If, onEdge, law.Apply(law.Ctz, law.Plus(diagonal, 1)), diagonal)
	return &law.Law{Shape: shape, Value: law.OverCoins(law.XorOf, game.Grid, 1, law.Apply(law.Pow2, class))}
}

// isColouringMove holds a move to the rules as the contest states them.
func isColouringMove(before, after game.Position) bool {
	turned, corner := map[game.Cell]bool{}, game.Cell{}
	for i := range before.Items {
		if cell := (game.Cell{Row: i / before.Cols, Col: i % before.Cols}); before.Items[i] != after.Items[i] {
			turned[cell], corner = true, game.Cell{Row: max(corner.Row, cell.Row), Col: max(corner.Col, cell.Col)}
		}
	}
	if !turned[corner] || before.Items[corner.Row*before.Cols+corner.Col] != 1 {
		return false
	}
	var erase func(row, col int)
	erase = func(row, col int) {
		if cell := (game.Cell{Row: row, Col: col}); turned[cell] {
			delete(turned, cell)
			erase(row-1, col)
			erase(row+1, col)
			erase(row, col-1)
			erase(row, col+1)
		}
	}
	erase(corner.Row, corner.Col)
	return len(turned) == 0
}

func TestWinningBlocksAreLegalAndLeaveALoss(t *testing.T) {
	g, err := rules.Load(t.Context(), "colouring.star", []byte(colouring), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	l, random := colouringLaw(g.Spec().Shape), rand.New(rand.NewPCG(1, 1))
	evaluator, _ := law.Compile(l)
	sizes := [][2]int{{100, 100}, {1, 100}, {100, 1}, {2, 100}, {100, 2}, {3, 70}, {2, 17}, {5, 6}, {2, 2}}
	for _, size := range sizes {
		for trial := range 24 {
			p := game.Position{Items: make([]int64, size[0]*size[1]), Cols: size[1]}
			for range 1 + len(p.Items)>>(trial%8) {
				p.Items[random.IntN(len(p.Items))] = 1
			}
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			after, ok, err := WinningMove(ctx, g.(game.Flipper), l, p)
			cancel()
			if err != nil || ok != (evaluator.Outcome(p) == game.Win) {
				t.Fatalf("%v: found %v, %v", p, ok, err)
			}
			if ok && (!isColouringMove(p, after) || evaluator.Outcome(after) != game.Lose) {
				t.Fatalf("%v is no winning move from %v", after, p)
			}
		}
	}
}
