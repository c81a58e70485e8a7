package verify

import (
	"testing"

	"github.com/dabiao/dabiao/internal/work"
)

func TestMovesThatOnlyLongStripsAllowAreSeen(t *testing.T) {
	for lengths, want := range map[string]bool{
		"[2]":                           true,
		"[2, 3 * 3 * 3]":                false,
		"[max(2, len(digits(len(s))))]": false,
	} {
		g := gameOf(t, `position = numbers("n", min = 1, max = 1000)
def start(n):
    return ((0,) * n,)
def moves(s):
    return [(s[:i] + (1,) * k + s[i + k:],) for k in `+lengths+` for i in range(len(s)) if s[i:i + k] == (0,) * k]`)
		run := &trial{Checker: NewChecker(g, nil, 0), budget: work.New(t.Context(), work.Unlimited), spec: g.Spec()}
		if reached, steady := run.movesGrowSteadily(20); steady != want {
			t.Errorf("%s: steady is %t, out to %d", lengths, steady, reached)
		}
	}
}
