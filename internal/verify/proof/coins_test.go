package proof

import (
	"errors"
	"testing"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

func TestConnectedBlocks(t *testing.T) {
	const corner, class = "rectangle(r + 1, c + 1)", "ctz(r + c + 1) if r == 0 or c == 0 else r + c"
	within := func(cells string) string { return "connected(" + cells + ", containing = (r, c))" }
	all := within(corner)
	for _, c := range []struct {
		blocks, class string
		proved        bool
	}{
		{all, class, true},
		{within("[(y, x) for y in range(r + 1) for x in range(c, -1, -1)]"), class, true},
		{within("[cell for cell in " + corner + " if cell != (3, 17) or (r, c) != (19, 19)]"), class, true},
		{within("[(y, x) for y, x in " + corner + " if min(r, c) < 9 or abs(y * 2 - x * 2) <= 2 * abs(r - c) + 12]"), class, true},
		{all + " if r > 0 else [[(0, x) for x in range(first, c + 1)] for first in range(c + 1)]", class, true},
		{"[b for b in " + all + " if len(b) <= 150] if min(r, c) > 4 else " + all, class, true},
		{"[b for b in " + all + " if len(b) <= 30] if min(r, c) > 4 else " + all, class, false},
		{"[b for b in " + all + " if len(b) % 2 == 1] if min(r, c) > 18 else " + all, class, false},
		{"[b for b in " + all + " if (0, 0) not in b] if min(r, c) > 18 else " + all, class, false},
		{"[b[1:] for b in " + all + "] if min(r, c) > 18 else " + all, class, false},
		{all + " if r < 19 or any([len(b) == 400 for b in " + all + "]) else []", class, false},
		{within("[(y, x) for y, x in " + corner + " if (r, c) != (18, 19) or y + x != 20]"), class, false},
		{within("[(y, x) for y, x in " + corner + " if r - y < 17]"), class, false},
		{within(corner + " + ([(0, c + 1)] if (r, c) == (18, 11) else [])"), class, false},
		{"connected(" + corner + ", containing = (r, c if (r, c) != (17, 5) else 4))", class, false},
		{all, "(" + class + ") + (1 if r == 19 and c == 19 else 0)", false},
		{all, "(" + class + ") - (1 if r == 19 and c == 19 else 0)", false},
		{all, "(" + class + ") + (1 if r == 0 and c == 19 else 0)", false},
		{all, "r + c", false},
	} {
		g, err := sample{rules: "position = grid(max = 20)\ndef flips(r, c):\n    return " + c.blocks}.load(t)
		if err != nil {
			t.Fatal(err)
		}
		l := &law.Law{Shape: g.Spec().Shape, Value: law.OverCoins(law.XorOf, game.Grid, 1, law.Apply(law.Pow2, parseNode(c.class)))}
		if _, err := Prove(work.New(t.Context(), work.Second), g, l); (err == nil) != c.proved || errors.Is(err, errMisread) {
			t.Errorf("%s with %s: got %v", c.blocks, c.class, err)
		}
	}
}
