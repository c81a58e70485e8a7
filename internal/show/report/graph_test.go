package report

import (
	"testing"

	"github.com/dabiao/dabiao/examples"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules"
	"github.com/dabiao/dabiao/internal/table"
)

func load(t *testing.T, source string) game.Game {
	t.Helper()
	g, err := rules.Load(t.Context(), "game.star", []byte(source), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// The graph is solved on its own, so the search of package table is an independent judge of it.
func TestGraphAgreesWithTheSearch(t *testing.T) {
	const moves = "position = numbers('n')\ndef moves(n): return "
	sources := map[string]string{
		"cycles and draws": moves + "[] if n == 0 else [n - 1, n + 1] if n < 3 else [n]",
		"cycles to win":    moves + "[0, 1] if n == 2 else [2] if n else []",
		"misère splits":    "misere = True\n" + moves + "[split(a, n - 1 - a) for a in range(n)]",
		"sudden ends":      moves + "LOSE if n < 2 else [split(a, n - a) for a in range(1, n)]",
	}
	for _, name := range examples.Names() {
		source, _ := examples.Source(name)
		sources[name] = string(source)
	}
	for name, source := range sources {
		t.Run(name, func(t *testing.T) {
			g := load(t, source)
			gr, search := newPlay(t.Context(), smallPositions(g)), table.NewSearch(g, table.Options{OutcomesOnly: true})
			if len(gr.Starts) == 0 {
				t.Fatal("there is no start")
			}
			for _, start := range gr.Starts {
				n := gr.Nodes[start.Node]
				if want, err := search.Sum(t.Context(), n.parts); err != nil || n.value != want.Outcome() {
					t.Errorf("%s is %v in the graph, and %v by search (%v)", start.Text, n.value, want, err)
				}
			}
			reply := map[game.Value]game.Value{game.Win: game.Lose, game.Lose: game.Win, game.Draw: game.Draw}
			for _, n := range gr.Nodes {
				best := gr.Nodes[n.Best]
				if len(n.Moves) > 0 && (best.value != reply[n.value] || n.value != game.Draw && best.depth >= n.depth) {
					t.Errorf("from %s, a %v, perfect play goes to %s, a %v", n.Text, n.value, best.Text, best.value)
				}
			}
		})
	}
}
