package octal

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
)

func TestMoves(t *testing.T) {
	for _, c := range []struct {
		code       string
		heap       int64
		name, want string
	}{
		{"octal:0.77", 5, "octal:0.77", "[[4]] [[1] [3]] [[2] [2]] [[3]] [[1] [2]] "},
		{"OCTAL:.1370", 1, "octal:0.137", "[[0]] "},
		{"octal:0.6", 1, "octal:0.6", ""},
		{"octal:4.0", 4, "octal:4.0", "[[1] [3]] [[2] [2]] "},
		{"subtract:4, 1，3,3", 3, "subtract:1,3,4", "[[2]] [[0]] "},
	} {
		g, err := Parse(c.code)
		if err != nil || !IsCode(c.code) {
			t.Fatal(c.code, err)
		}
		got := ""
		_, err = g.Fork().Moves(t.Context(), game.State{c.heap}, func(parts []game.State) bool {
			got += fmt.Sprint(parts) + " "
			return true
		})
		if err != nil || got != c.want || g.Spec().Name != c.name {
			t.Errorf("%s is %s, with moves %q from %d, %v", c.code, g.Spec().Name, got, c.heap, err)
		}
	}
}

func TestCodesShowThroughAFork(t *testing.T) {
	octal, _ := Parse("octal:4.070")
	subtraction, _ := Parse("subtract:9,2")
	got := fmt.Sprint(octal.Fork().(game.Octal).Digits(), subtraction.Fork().(game.Subtraction).Takes())
	if got != "[4 0 7] [2 9]" {
		t.Errorf("got %s", got)
	}
}

func TestBadCodes(t *testing.T) {
	for code, want := range map[string]string{
		"octal:0.78":    "digits from 0 to 7",
		"octal:1.7":     "write 0 or 4",
		"octal:77":      "a point",
		"octal:.":       "not an octal code",
		"subtract:":     "lists nothing",
		"subtract:1,0":  `"0" is not`,
		"subtract:1,-2": `"-2" is not`,
		"nim.star":      "not a code",
	} {
		if _, err := Parse(code); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v; want %q", code, err, want)
		}
	}
}
