package code

import (
	"strings"
	"testing"
)

func TestTidy(t *testing.T) {
	for text, want := range map[string]string{
		"(a) + (b * c)":                 "a + b * c",
		"a - (b - c)":                   "a - (b - c)",
		"(a & b) == (c + 1)":            "(a & b) == c + 1",
		"not (a == 0)":                  "a != 0",
		"not (not a)":                   "not (not a)",
		"1 if not (not a) else 2":       "1 if a else 2",
		"0 ^ a[i] + 0":                  "a[i]",
		"-((a % 5))":                    "-(a % 5)",
		"0 - a":                         "0 - a",
		"(x, y + 1)[1] * 2":             "(y + 1) * 2",
		"0 > 9 or a":                    "a",
		"False if a % 2 == 0 else True": "a % 2 != 0",
		"(\"é\" + s[1:])[0] # é":        "(\"é\" + s[1:])[0] # é",
	} {
		if got, err := Settle(text, Tidy); got != want {
			t.Errorf("%s becomes %s (%v), want %s", text, got, err, want)
		}
	}
}

func TestSubstituteCapturesNothing(t *testing.T) {
	got := Substitute("[x + k for x in p]", map[string]string{"k": "x * 2", "p": "k"})
	if want := "[x2 + (x * 2) for x2 in k]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPruneKeepsWhatTheOutputNeeds(t *testing.T) {
	const kept, dropped = "n = read_int(1, 9)\nxs = []\nxs.append(n)\n", "def moves(x):\n    return []\nmisere = True\n"
	if got, _ := Settle(kept+dropped+"print(xs)\n", Prune); strings.Contains(got, "moves") || !strings.HasPrefix(got, kept) {
		t.Errorf("without a search, got\n%s", got)
	}
	if got, _ := Settle(kept+dropped+"print(wins(n))\n", Prune); !strings.Contains(got, dropped) {
		t.Errorf("with a search, got\n%s", got)
	}
}
