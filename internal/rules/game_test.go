package rules

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
)

const huge = 1_000_000_000_000_000_000

func TestEndlessListsStream(t *testing.T) {
	for _, body := range []string{
		"return [n - k for k in range(1, n)]",
		"first = [n - 1]\nrest = [n - k for k in range(2, n)]\nreturn first + (rest if n % 2 == 0 else [])",
		"out = []\nif n == 0:\n    return LOSE\nfor k in range(1, n):\n    out.append(n - k)\nreturn out",
		"k = 0\nout = set()\nwhile k < n:\n    k += 1\n    out.add(n - k)\nreturn list(out)",
		"def takes():\n    out = []\n    for k in range(1, n):\n        out += [k]\n    return out\n" +
			"return [n - k for k in takes()]",
		"return [n - k - j for j, k in product(range(n), range(1, n))]",
		"return [n - 1 - i for i, _ in enumerate(subsets(range(100)))]",
		"return range(n - 1, 0, -1)",
	} {
		const wanted = 100_000
		p, visits := loadPair(t, asBody(movesOfN, body)), int64(0)
		_, err := p.compiled.Moves(t.Context(), game.State{huge}, func(parts []game.State) bool {
			visits++
			return parts[0][0] == huge-visits && visits < wanted
		})
		if err != nil || visits != wanted || len(p.notes) > 0 {
			t.Errorf("%d visits, the error %v and the notes %q for\n%s", visits, err, p.notes, body)
		}
	}
}

func TestMovesDoNotAllocate(t *testing.T) {
	g := load(t, `position = piles()
def moves(p): return [replace(p, i, x) for i in range(len(p)) for x in range(p[i])]`, Options{})
	s, ctx, visit := game.State{300, 500, 700}, t.Context(), func([]game.State) bool { return true }
	if allocations := testing.AllocsPerRun(10, func() { _, _ = g.Moves(ctx, s, visit) }); allocations > 0 {
		t.Errorf("%v allocations in a call", allocations)
	}
}

func TestLongPositionsGetMoreMemory(t *testing.T) {
	p := loadPair(t, `position = piles()
def valid(p): return len(set(p)) == len(p)
def moves(p): return [0, 1] + [sorted(p * k, reverse = True) for k in (1, 3)]
`)
	piles := make(game.State, 100_000)
	for i := range piles {
		piles[i] = int64(i)
	}
	var lengths []int
	_, err := p.compiled.Moves(t.Context(), piles, func(parts []game.State) bool {
		lengths = append(lengths, len(parts[0]))
		return slices.IsSorted(parts[0])
	})
	valid, validErr := p.compiled.Valid(game.At(piles...))
	if err != nil || validErr != nil || !valid || !slices.Equal(lengths, []int{1, 1, 100_000, 300_000}) ||
		len(p.notes) > 0 {
		t.Errorf("got moves of %v piles, %v; valid: %v, %v; notes: %q", lengths, err, valid, validErr, p.notes)
	}
}

func TestInterpreterTakesOverWithOneNote(t *testing.T) {
	for body, want := range map[string][2]string{
		"return [1,\n        n * n, n * n // n]": {fmt.Sprintf("1|1%036d|1%018d", 0, 0), ":4: an integer"},
		"return [-n * 9 - 223372036854775808]":   {"-9223372036854775808", ": an integer"},
		"k = 2\nreturn [len(repr(n)), k]":        {"19|2", ":4: the compiler does not take the function repr"},
	} {
		p := loadPair(t, asBody(movesOfN, body))
		for _, g := range []game.Game{p.compiled, p.compiled.Fork()} {
			if moves, _, err := listMoves(t, g, game.State{huge}); err != nil || strings.Join(moves, "|") != want[0] {
				t.Errorf("got %q, %v for\n%s", moves, err, body)
			}
		}
		if len(p.notes) != 1 || !strings.Contains(p.notes[0], want[1]) {
			t.Errorf("got the notes %q for\n%s", p.notes, body)
		}
	}
}

func TestPlayGoesOnPast64Bits(t *testing.T) {
	p := loadPair(t, asBody(movesOfN, "return [n * 100 if n < 2 * pow(10, 18) else n // 1000]"))
	_, first, _ := listMoves(t, p.compiled, game.State{huge})
	if _, fits := p.compiled.Position(first[0]); fits {
		t.Errorf("%s fits a position", p.compiled.Format(first[0]))
	}
	if _, second, err := listMoves(t, p.compiled, first[0]); err != nil ||
		!slices.Equal(second[0], game.State{huge / 10}) {
		t.Errorf("got %v, %v", second, err)
	}
}

func TestSteeringPicksIndependentTurns(t *testing.T) {
	for body, want := range map[string]string{
		"return [a * 1000 + b for a in range(100) for b in range(500, a, -2)]":                "[99100 99500 2 500]",
		"out = []\nfor k in range(n):\n    left = k + 1\n    out.append(left)\nreturn out":    "[20 1]",
		"t = 0\nout = []\nfor k in range(n // 5):\n    t += k\n    out.append(t)\nreturn out": "[0 1 3 6]",
	} {
		var got []int64
		ends := func(count int64, run func(int64) bool) { _ = run(count-1) && run(0) }
		_, err := load(t, asBody(movesOfN, body), Options{}).(game.Seeker).MovesAmong(t.Context(), game.State{20}, ends,
			func(parts []game.State) bool {
				got = append(got, parts[0][0])
				return true
			})
		if err != nil || fmt.Sprint(got) != want {
			t.Errorf("got %v, %v; want %s for\n%s", got, err, want, body)
		}
	}
}

func TestConnectedBlocksStayUnlisted(t *testing.T) {
	const all = "connected(rectangle(r + 1, c + 1), containing = (r, c))"
	p := loadPair(t, "position = grid()\ndef flips(r, c): return "+all+" if r else [[(r, c)]]")
	for _, g := range []game.Game{p.compiled, p.interpreted} {
		flipper, blocks := g.(game.Flipper), 0
		if cells, ok, err := flipper.Connected(t.Context(), game.Cell{Row: 99, Col: 99}); !ok || err != nil ||
			len(cells) != 10000 {
			t.Errorf("got %d cells, %v, %v", len(cells), ok, err)
		}
		if _, ok, err := flipper.Connected(t.Context(), game.Cell{Col: 99}); ok || err != nil {
			t.Errorf("got %v, %v for a coin with one block", ok, err)
		}
		err := flipper.Flips(t.Context(), game.Cell{Row: 99, Col: 99}, func([]game.Cell) bool {
			blocks++
			return blocks < 1000
		})
		if err != nil || blocks != 1000 || len(p.notes) > 0 {
			t.Errorf("got %d blocks, %v, and the notes %q", blocks, err, p.notes)
		}
	}
}

func TestForksRunTogether(t *testing.T) {
	g := load(t, "TAKES = [1, 2]\n"+asBody(movesOfN, "return [n - k for k in TAKES] if n % 2 else [len(repr(n))]"),
		Options{})
	var group sync.WaitGroup
	for range 4 {
		fork := g.Fork()
		group.Go(func() {
			for n := range int64(200) {
				if moves, _, err := listMoves(t, fork, game.State{n}); err != nil || len(moves) != int(1+n%2) {
					t.Errorf("from %d: got %v, %v", n, moves, err)
				}
			}
		})
	}
	group.Wait()
}
