package proof

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules"
	"github.com/dabiao/dabiao/internal/rules/dialect"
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

// Each game differs from one whose law is true, at places that no table and no sample would meet.
func TestFarChangesAreRefuted(t *testing.T) {
	const takes = "[n - t for t in (1, 3, 4) if t <= n]"
	for _, c := range []struct{ moves, law, at string }{
		{takes, "lose = n % 7 in (0, 2) and n != 144115188075855873", "144115188075855873"},
		{takes + " + ([0] if n == 700000000000000000 else [])", "lose = n % 7 in (0, 2)", "700000000000000000"},
		{takes + " + ([n - 7] if n >= 1 << 57 else [])", "value = (0, 1, 0, 1, 2, 3, 2)[n % 7]", "144115188075855872"},
		{"[n - t for t in range(1, min(n, 4 if n % 999983 == 0 else 3) + 1)]", "lose = n % 4 == 0", "3999932"},
		{"LOSE if n == pow(3, 37) else [split(a, n - a) for a in range(1, n)]", "value = (n + 1) % 2", "450283905890997363"},
	} {
		s := sample{rules: "position = numbers('n', min = 1)\ndef moves(n):\n    return " + c.moves, law: c.law}
		_, _, err := s.prove(t, work.Second)
		if wrong, ok := errors.AsType[*Refutation](err); !ok || wrong.Position.String() != c.at {
			t.Errorf("%s with %s: got %v, want it wrong at %s", c.moves, c.law, err, c.at)
		}
	}
}

func TestWhatIsNoProofIsRefused(t *testing.T) {
	const line, piles = "position = numbers('n', min = 1, max = 1e9)\n", "position = piles(min = 1, max = 1e9)\n"
	const nim = "[replace(p, i, x) for i in range(len(p)) for x in range(p[i])]"
	for why, s := range map[string]sample{
		"a cycle":                {rules: line + "def moves(n):\n    return [n + 1 if n % 2 == 1 else n - 1]", law: "lose = n % 2 == 0"},
		"an endless game":        {rules: line + "def moves(n):\n    return [n + 1]", law: "lose = n % 2 == 0"},
		"a mistake far out":      {rules: line + "def moves(n):\n    return [n - 1 + 0 // (n - 987654321)] if n else []", law: "lose = n % 2 == 0"},
		"a law that never ends":  {rules: line + "def moves(n):\n    return [n - 1] if n else []", law: "value = n % 2 + min(max(f(n), 0), 0) + f(n) // 300\nf(x) = f(x) % 2"},
		"misère piles":           {rules: piles + "misere = True\ndef moves(p):\n    return " + nim, law: "lose = xor(p) == 0"},
		"a look at the count":    {rules: piles + "def moves(p):\n    return [] if len(p) == 70000 else " + nim, law: "value = xor(p)"},
		"a look at a place":      {rules: piles + "def moves(p):\n    return " + nim[:len(nim)-1] + " if i != 70000]", law: "value = xor(p)"},
		"a look at another pile": {rules: piles + "def moves(p):\n    return " + nim[:len(nim)-1] + " if 987654 not in p]", law: "value = xor(p)"},
		"a dropped pile":         {rules: piles + "def moves(p):\n    return [[y for y in without(p, i) if y != 987654] + [x] for i in range(len(p)) for x in range(p[i])]", law: "value = xor(p)"},
		"equal piles merged":     {rules: piles + "def moves(p):\n    return [sorted(set(q)) for q in " + nim + "]", law: "value = xor(p)"},
		"a move from no piles":   {rules: piles + "def moves(p):\n    return " + nim + " if p else WIN", law: "value = xor(p)"},
		"another law of losses":  {rules: piles + "def moves(p):\n    return " + nim, law: "value = xor(p)\nlose = sum(p) % 2 == 0"},
	} {
		if g, _, err := s.prove(t, work.Second/10); g == nil || err == nil {
			t.Errorf("%s: got %v", why, err)
		}
	}
}

func TestTrapsAreSeen(t *testing.T) {
	for _, s := range samplesIn(t, "testdata/traps.txt") {
		if g, _, err := s.prove(t, work.Second/10); g == nil || err == nil || errors.Is(err, work.ErrSpent) {
			t.Errorf("%s: got %v", s.name, err)
		}
	}
}

func TestAParameterIsReadAsItWasSet(t *testing.T) {
	const text = "position = numbers('n')\nfar = param('far', -1)\ndef moves(n):\n    return [n - 1] if n and n != far else []"
	g, err := rules.Load(t.Context(), "game.star", []byte(text), rules.Options{Interpret: true, Set: map[string]string{"far": "987654321"}})
	if err != nil {
		t.Fatal(err)
	}
	_, err = Prove(work.New(t.Context(), work.Second), g, parseLaw(g.Spec().Shape, "lose = n % 2 == 0"))
	if wrong, ok := errors.AsType[*Refutation](err); !ok || wrong.Position.String() != "987654321" {
		t.Errorf("got %v", err)
	}
}

func TestPeriodsHoldForAllSizes(t *testing.T) {
	const parity, alternate, parities = "value = n % 2", "value = (n + 1) % 2", "value = xor([x % 2 for x in p])"
	for _, c := range []struct{ moves, law, theorem string }{
		{"[n - t for t in (1, 3) if t <= n]", parity, "window"},
		{"[n - t for t in range(1, min(n, 40) + 1)]", "value = n % 41", "window"},
		{"[split(a, n - a) for a in range(1, n)]", alternate, "Guy"},
		{"[n - t for t in (1, 2000000) if t <= n]", parity, ""},
		{"[n - 1] if n % 2000000 else []", parity, ""},
		{"[n - 1] if 0 < n and n < pow(10, 100) else []", parity, ""},
		{"[n - 1] if n > 0 else []", "value = n % 2 if n < 2000000 else 0", ""},
		{"range(n)", "value = n", ""},
		{"[[y for y in replace(p, i, x - 1) if y > 0] for i, x in enumerate(p) if x > 0]", parities, "window"},
		{"[without(p, i) + (a, x - 1 - a) for i, x in enumerate(p) for a in range(x)]", parities, "Guy"},
		{"[[y for y in without(p, i) if y != 2000001] + [x - 1] for i, x in enumerate(p) if x > 0]", parities, ""},
		{"[[y for y in without(p, i) if y != 1 or x < 2000000] + [x - 1] for i, x in enumerate(p) if x > 0]", parities, ""},
	} {
		head := "position = numbers('n', min = 1, max = 1e6)\ndef moves(n):\n    return "
		if c.law == parities {
			head = "position = piles(min = 1, max = 1e6)\ndef moves(p):\n    return "
		}
		g, err := sample{rules: head + c.moves}.load(t)
		if err != nil {
			t.Fatal(err)
		}
		evidence, err := Prove(work.New(t.Context(), work.Second), g, parseLaw(g.Spec().Shape, c.law))
		text := fmt.Sprint(evidence)
		if err != nil || strings.Contains(text, "greater size") != (c.theorem != "") || !strings.Contains(text, c.theorem) {
			t.Errorf("%s: got %s (%v), want the theorem %q", c.moves, text, err, c.theorem)
		}
	}
}

// A misread game plays by its own rules, and shows the prover the text of others.
type misread struct {
	written
	shown written
}

func (m misread) Fork() game.Game                              { return m }
func (m misread) Source() (*dialect.File, starlark.StringDict) { return m.shown.Source() }

func TestAMisreadingIsCaught(t *testing.T) {
	for _, c := range []struct{ rules, read, run, law string }{
		{"numbers('n')\ndef moves(n):\n    return [n - t for t in %s if t <= n]", "(1, 3)", "(1, 3, 5)", "lose = n % 2 == 0"},
		{"numbers('n')\ndef moves(n):\n    return [n - t for t in %s if t <= n]", "(1, 3)", "(1,)", "lose = n % 2 == 0"},
		{"numbers('n')\ndef moves(n):\n    return range(%s)", "n", "n + int(n > 1 << 40)", "value = n"},
		{"numbers('n')\ndef moves(n):\n    return [n - 1] if n else %s", "[]", "[0 // n]", "value = n % 2"},
		{"numbers('n')\ndef moves(n):\n    return [%s for x in range(n)]", "x", "split(x, x)", "value = n"},
		{"numbers('n')\ndef valid(n):\n    return %s\ndef moves(n):\n    return range(n)", "n < 9", "n < 1 << 60", "value = n"},
		{"numbers('n')\ndef start(n):\n    return %s\ndef moves(n):\n    return range(n)", "n", "n // 2", "value = n"},
		{"piles()\ndef moves(p):\n    return [replace(p, i, %s) for i in range(len(p)) for x in range(p[i])]", "x", "x * len(p)", "value = xor(p)"},
	} {
		load := func(text string) written {
			g, err := rules.Load(t.Context(), "game.star", fmt.Appendf(nil, "position = "+c.rules, text), rules.Options{})
			if err != nil {
				t.Fatal(err)
			}
			return g.(written)
		}
		read := load(c.read)
		for g, want := range map[game.Game]error{read: nil, misread{load(c.run), read}: errMisread} {
			if _, err := Prove(work.New(t.Context(), work.Second), g, parseLaw(g.Spec().Shape, c.law)); !errors.Is(err, want) {
				t.Errorf("%s for %s: got %v, want %v", c.run, c.read, err, want)
			}
		}
	}
}
