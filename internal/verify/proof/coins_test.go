package proof

import (
	"fmt"
	"testing"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

func TestConnectedBlocks(t *testing.T) {
	const corner, class = "rectangle(r + 1, c + 1)", "ctz(r + c + 1) if r == 0 or c == 0 else r + c"
	for _, c := range []struct {
		cells, class string
		proved       bool
	}{
		{corner, class, true},
		{"[(y, x) for y in range(r + 1) for x in range(c, -1, -1)]", class, true},
		{"[cell for cell in " + corner + " if cell != (3, 17) or (r, c) != (19, 19)]", class, false},
		{"[(y, x) for y, x in " + corner + " if r - y < 19]", class, false},
		{corner, "(" + class + ") + (1 if r == 19 and c == 19 else 0)", false},
		{corner, "(" + class + ") - (1 if r == 19 and c == 19 else 0)", false},
		{corner, "(" + class + ") + (1 if r == 0 and c == 19 else 0)", false},
		{corner, "r + c", false},
	} {
		g, err := sample{rules: fmt.Sprintf("position = grid(max = 20)\ndef flips(r, c):\n    return connected(%s, containing = (r, c))", c.cells)}.load(t)
		if err != nil {
			t.Fatal(err)
		}
		l := &law.Law{Shape: g.Spec().Shape, Value: law.OverCoins(law.XorOf, game.Grid, 1, law.Apply(law.Pow2, parseNode(c.class)))}
		if _, err := Prove(work.New(t.Context(), work.Second), g, l); (err == nil) != c.proved {
			t.Errorf("%s with %s: got %v", c.cells, c.class, err)
		}
	}
}
