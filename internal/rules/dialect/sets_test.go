package dialect

import (
	"errors"
	"testing"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/rules/builtin"
)

// result runs a file and returns its variable s.
func result(t *testing.T, text string) (starlark.Value, error) {
	t.Helper()
	file, err := Parse("f.star", []byte(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	program, err := file.Program()
	if err != nil {
		t.Fatal(err)
	}
	meter := builtin.NewMeter(builtin.Limits{Steps: 1e6, Memory: 1e9})
	meter.Reset(t.Context())
	globals, err := program.Init(meter.Thread, file.Names)
	return globals["s"], err
}

func TestOperatorsChangeTheCallersSet(t *testing.T) {
	for change, want := range map[string]string{
		"x |= set([2, 3])":         "set([1, 2, 3])",
		"x &= set([2, 3])":         "set([2])",
		"x -= set([2, 3])":         "set([1])",
		"x ^= set([2, 3])":         "set([1, 3])",
		"x ^= x":                   "set([])",
		"[x][len([])] |= set([3])": "set([1, 2, 3])",
		"x = x | set([3])":         "set([1, 2])",
	} {
		got, err := result(t, "def f(x):\n    "+change+"\ns = set([1, 2])\nf(s)")
		if err != nil || got.String() != want {
			t.Errorf("%s: got %v, %v; want %s", change, got, err, want)
		}
	}
}

func TestKeysDoNotMixBooleansWithIntegers(t *testing.T) {
	for text, mixes := range map[string]bool{
		"s = {0: 1, 1: 2}.get(1 == 1, 3)":         true,
		"s = set([1 > 0, 1, 0])":                  true,
		"s = {True: 1, 1: 2}":                     true,
		"s = {k: 0 for k in (0, False)}":          true,
		"s = dict([((1, 0), 1), ((True, 0), 2)])": true,
		"s = {1: 2}\ns[True] = 3":                 true,
		"s = set([1])\ns.add(True)":               true,
		"s = set([1])\ns |= set([True])":          true,
		"s = set([1]) & set([True])":              true,
		"s = set([1]).union([True])":              true,
		"s = {False: 1, True: 2}.get(1 > 0)":      false,
		"s = set([1 > 0, False])":                 false,
		"s = {1: True, 2: 0}\ns[3] = False":       false,
		"s = [1, True]\ns[0] = s.pop(1)":          false,
	} {
		if _, err := result(t, text); errors.Is(err, builtin.ErrBoolWithInt) != mixes || !mixes && err != nil {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
