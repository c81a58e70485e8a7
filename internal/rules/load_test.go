package rules

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/dabiao/dabiao/internal/problem/game"
)

const noMoves = "\ndef moves(*p): return []\n"

func TestShapes(t *testing.T) {
	for declaration, want := range map[string]game.Shape{
		`numbers("a", "b")`: {Names: []string{"a", "b"}, Min: []int64{0, 0}, Max: []int64{1e18, 1e18}},
		`numbers("a", "b", min = (-1, 2), max = pow(10, 18) - 1)`: {
			Names: []string{"a", "b"}, Min: []int64{-1, 2}, Max: []int64{1e18 - 1, 1e18 - 1},
		},
		`piles()`: {Kind: game.Piles, Min: []int64{0}, Max: []int64{1e18}, Count: 1e5},
		`piles(min = 1, max = 2e9, count = 7, ordered = True)`: {
			Kind: game.Piles, Min: []int64{1}, Max: []int64{2e9}, Count: 7, Ordered: true,
		},
		`row()`:         {Kind: game.Row, Min: []int64{1}, Max: []int64{1000}},
		`grid(max = 9)`: {Kind: game.Grid, Min: []int64{1}, Max: []int64{9}},
	} {
		if got := load(t, "position = "+declaration+noMoves, Options{}).Spec().Shape; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", declaration, got, want)
		}
	}
}

func TestLimitPast64BitsIsClampedWithANote(t *testing.T) {
	p := loadPair(t, `position = numbers("n", max = 1e30)`+noMoves)
	if got := p.compiled.Spec().Shape.Max[0]; got != 1<<63-1 || len(p.notes) != 1 ||
		!strings.HasPrefix(p.notes[0], "test.star:1: ") {
		t.Errorf("got the limit %d and the notes %q", got, p.notes)
	}
}

func TestSpec(t *testing.T) {
	spec := load(t, `""" 取石子. """
position = row()
misere = True
judge(win = "-_-", single = True, letters = "ox")
def valid(board): return True
def moves(board): return WIN
`, Options{}).Spec()
	want := game.Judge{Win: "-_-", Lose: "lose", Draw: "draw", Single: true, Letters: "ox"}
	if spec.Name != "test" || spec.Doc != "取石子." || !spec.Misere || spec.Judge != want || spec.AllValid ||
		spec.NoEndings {
		t.Errorf("got %+v", spec)
	}
}

func TestParam(t *testing.T) {
	const text = `position = numbers("n")
k, takes, twice = param("k", 3), param("takes", [1]), param("twice", False)
def moves(n): return [k * (2 if twice else 1)] + takes
`
	digests := map[string]bool{}
	for _, test := range []struct {
		set  map[string]string
		want string
	}{
		{nil, "[3 1]"},
		{map[string]string{"k": "2e3"}, "[2000 1]"},
		{map[string]string{"takes": "4,5", "twice": "true"}, "[6 4 5]"},
		{map[string]string{"k": "many"}, "test.star:2: --set k=many: want a value like the default, 3"},
		{map[string]string{"K": "1"}, "test.star: --set K: no such param; there is k, takes, twice"},
	} {
		g, err := Load(t.Context(), "test.star", []byte(text), Options{Set: test.set})
		got := fmt.Sprint(err)
		if err == nil {
			moves, _, _ := listMoves(t, g, game.State{0})
			got, digests[g.Spec().Digest] = fmt.Sprint(moves), true
		}
		if got != test.want {
			t.Errorf("%v: got %s, want %s", test.set, got, test.want)
		}
	}
	if len(digests) != 3 {
		t.Errorf("three games have %d digests", len(digests))
	}
}

func TestConstants(t *testing.T) {
	got := load(t, `position = numbers("n", max = 555)
TAKES = {"far": [-70]}
unused = 444
def near(n, k = 9): return n - k
def valid(n): return n != 333
def moves(n): return [near(n), n - pow(10, 6), n + TAKES["far"][0], 1 << 70]
`, Options{}).Spec().Constants
	if want := []int64{0, 1, 6, 9, 10, 70, 1e6, 1<<63 - 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const text = `"""取石子"""
position = numbers("n")
def moves(n):
    if n:
        return [n - 1]
    return []
`
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, saved := range map[string]string{
		"BOM":             "\ufeff" + text,
		"CRLF":            strings.ReplaceAll(text, "\n", "\r\n"),
		"tabs":            strings.ReplaceAll(text, "    ", "\t"),
		"GBK":             strings.ReplaceAll(text, "取石子", "\xc8\xa1\xca\xaf\xd7\xd3"),
		"UTF-16":          string(wide),
		"no last newline": strings.TrimSpace(text),
	} {
		g := load(t, saved, Options{})
		if moves, _, err := listMoves(t, g, game.State{4}); err != nil || fmt.Sprint(moves) != "[3]" ||
			g.Spec().Doc != "取石子" {
			t.Errorf("%s: got %v, %v and the docstring %q", name, moves, err, g.Spec().Doc)
		}
	}
}

func TestAnAccentInWindows1252IsANearMiss(t *testing.T) {
	_, err := Load(t.Context(), "test.star", []byte("mis\xe8re = True\n"+asBody(movesOfN, "return []")), Options{})
	if err == nil || !strings.Contains(err.Error(), "nothing uses misère; write misere") {
		t.Errorf("got %v", err)
	}
}

func TestTheLimitOnSizeIsThatOfTheManual(t *testing.T) {
	_, err := Load(t.Context(), "test.star", []byte(strings.Repeat("#\n", 2<<20+1)), Options{})
	if err == nil || !strings.Contains(err.Error(), "at most 4 MB") {
		t.Errorf("got %v", err)
	}
}

func TestOwnNamesWinOverBuiltins(t *testing.T) {
	p := loadPair(t,
		"position = numbers('n')\ndef split(n): return n + 1\nmax = 7\ndef moves(n): return [split(n), max]\n")
	for _, g := range []game.Game{p.compiled, p.interpreted} {
		if moves, _, err := listMoves(t, g, game.State{1}); err != nil || fmt.Sprint(moves) != "[2 7]" {
			t.Errorf("got %v, %v", moves, err)
		}
	}
}
