package folds

import (
	"strings"
	"testing"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
	"github.com/dabiao/dabiao/internal/work"
)

const readers = `def law(p):
    odd = [x % 3 for x in p if x % 2 == 1]
    if len(p) > 2:
        return xor(odd) + sum(p)
    return len(odd)

def moves(p):
    return [sorted(replace(p, i, y)) for i, x in enumerate(p) for y in range(x)]

n = read_int(1, 9)
a = read_ints(n, 0, 20)
s = read_word("ab", n)
ends = read_rows(n, (-9, 9), (-9, 9))
`

// Each body must print the same after the rewriting, and then hold the first text and not the second.
var rewritings = map[string][3]string{
	"prefixes":     {"for i in range(n):\n    print(law(a[:i]))", "xor_between(", "a[:i]"},
	"any ends":     {"for l, r in ends:\n    print(law(sorted(a[l:r])))", "sum_between(", "sorted("},
	"two slices":   {"print([law(a[:i] + a[i + 1:]) for i in range(n)])", "slice_length(", "a[i + 1:]"},
	"letters":      {"for l, r in ends:\n    print(s[l:r].count(\"a\"))", "sum_between(", "s[l:r]"},
	"rows":         {"print([sum([l * r for l, r in ends[i:]]) for i in range(n)])", "sum_between(", "ends[i:]"},
	"extremes":     {"print([max(a[i:]) - min([x % 5 for x in a[:i + 1]]) for i in range(n)])", "minimum_between(", "a[i:]"},
	"one replaced": {"print([law(replace(a, i, 7)) + max(replace(a, i, 7)) for i in range(n)])", "maximum_between(", "replace("},
	"a swap":       {"print([law(replace(replace(a, i, a[j]), j, 1)) for i in range(n) for j in range(n)])", "nim_sum", "replace("},
	"two left out": {"print([law(without(without(a, i), j)) for i in range(n) for j in range(n - 1)])", "nim_sum", "without("},
	"repeats":      {"print(xor([x + 1 for x in [a[0]] * ends[0][0]]), len(\"a\" * n))", "% 2", "]] *"},
	"updates": {
		"b = list(a)\nfor i in range(n):\n    b[i] += i\n    if i % 2 == 0:\n        b.append(i)\n    print(law(b))", " ^= b[i]", "law(b)",
	},
	"first moves":        {"print(len([q for q in moves(a) if xor(q) == 0]))", "for y in [", "replace("},
	"a loop of moves":    {"for q in moves(a):\n    if xor(q) == 3:\n        print(q)", " in [", "in moves("},
	"a changing term":    {"for k in range(1, 4):\n    print(xor([x % k for x in a[1:]]))", "a[1:]", "_between"},
	"a list that is set": {"for i in range(n):\n    a = a[1:] + (i,)\n    print(sum(a[1:]))", "sum(a[1:])", "_between"},
	"a changing function": {
		"def f(x):\n    return x + k\nfor k in range(3):\n    print(sum([f(x) for x in a[k:]]))", "a[k:]", "_between",
	},
	"a loop that breaks": {"for q in moves(a):\n    if xor(q) == 0:\n        print(q)\n        break", "in moves(a)", "nim_sum"},
}

func TestRewritingKeepsTheMeaning(t *testing.T) {
	for name, c := range rewritings {
		t.Run(name, func(t *testing.T) {
			source := readers + c[0] + "\n"
			fast, err := Open(source, func(call *syntax.CallExpr) bool { return code.Builtin(call.Fn) == "xor" })
			if err == nil {
				fast, err = Speed(fast, []string{"law"})
			}
			_, body, _ := strings.Cut(fast, "n = read_int")
			if err != nil || !strings.Contains(body, c[1]) || strings.Contains(body, c[2]) {
				t.Fatalf("want %q and no %q (%v) in\n%s", c[1], c[2], err, fast)
			}
			printTheSame(t, source, fast)
		})
	}
}

func printTheSame(t *testing.T, sources ...string) {
	t.Helper()
	var files []*script.File
	for _, source := range sources {
		linked, _ := draft.Link(source)
		f, err := script.Load(t.Context(), "draft.star", []byte(linked), script.Options{})
		if err != nil {
			t.Fatalf("%v\n%s", err, source)
		}
		files = append(files, f)
	}
	b, cases := work.New(t.Context(), work.Unlimited), inputs.New(files[0], 1)
	for range 60 {
		c, _ := cases.Draw(b, inputs.Size{Length: 7, Magnitude: 9})
		want, wantErr := files[0].Answer(b, c)
		if got, err := files[1].Answer(b, c); err != nil || wantErr != nil || got.String() != want.String() {
			t.Fatalf("on %s got %v (%v), want %v (%v), from\n%s", c.Key(), got, err, want, wantErr, sources[1])
		}
	}
}
