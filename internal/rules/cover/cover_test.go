package cover

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// watch returns a recorder for moves(n) with the given body, and a function that traces one call.
func watch(t *testing.T, body string) (*Recorder, func(n int) (Trace, starlark.Value)) {
	t.Helper()
	file, err := dialect.Parse("f.star", []byte("K = 500\ndef moves(n):\n    "+body), nil)
	if err != nil {
		t.Fatal(err)
	}
	r := New(file, Options{Rules: true})
	maps.Copy(file.Names, r.Probes())
	program, err := file.Program(r.Rewrite)
	if err != nil {
		t.Fatal(err)
	}
	meter := builtin.NewMeter(builtin.Limits{Steps: 1e8, Memory: 1e9})
	meter.Reset(t.Context())
	globals, err := program.Init(meter.Thread, file.Names)
	if err != nil {
		t.Fatal(err)
	}
	r.Take()
	return r, func(n int) (Trace, starlark.Value) {
		result, err := starlark.Call(meter.Thread, globals["moves"], starlark.Tuple{starlark.MakeInt(n)}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return r.Take(), result
	}
}

func TestWhatSmallInputsLeaveUncovered(t *testing.T) {
	for body, want := range map[string]string{
		"return n % 2 == 0":                     "",
		"return n == K":                         "n == K is true",
		"return n < K":                          "n < K is false",
		"return K > 3":                          "",
		"return min(n, K)":                      "min(n, K) is decided by K",
		"return max([3, n // 20])":              "max([3, n // 20]) is decided by n // 20",
		"return min(n, n + 0)":                  "",
		"return (n, 1) in [(2, 1), (70, 1)]":    "(n, 1) in [(2, 1), (70, 1)] ((70, 1)) is true",
		"return [1 for h in (2, 70) if h == n]": "h == n (70) is true",
		"return {3: 1, 90: 2}.get(n)":           "the entry {3: 1, 90: 2}.get(n) (90) is read",
		"return [3, 3, 3, 4][len(digits(n))]":   "the entry [3, 3, 3, 4][len(digits(n))] (4) is read",
		"return n >> 9":                         "n >> 9 is not 0",
		"return [t for t in range(K, n)]":       "the loop over range(K, n) runs",
		"return digits(n)[:2]":                  "the bound in digits(n)[:2] matters",
		"return subsets(digits(n), max = 2)":    "the bound in subsets(digits(n), max = 2) matters",
		"return n // K":                         "n // K is not 0",
		"return 1 if all([n > 9, n % 8 == 0, n % 7 == 1]) else 0": "all([n > 9, n % 8 == 0, n % 7 == 1]) is true",
		"return n > 40 and is_prime(n * n) and 1":                 "is_prime(n * n) is true",
		"return popcount(n) > 9":                                  "popcount(n) > 9 is true",
		"return gcd(n + 1, 1009) > 1":                             "gcd(n + 1, 1009) > 1 is true",

		"return [1 for a in range(n + 1) for b in range(40) if a * b > 2000]": "a * b > 2000 is true",
		"return [1 for a in range(99) if len(str(n + 100)) == 3]":             "len(str(n + 100)) == 3 is false",

		// These are out of reach.
		"return [1 for a in range(n + 1) for b in range(a + 1, 40 + n) if b < a]":  "",
		"return [1 for s in product('ab'.elems(), repeat = 8) if s[n % 8] == 'c']": "",
		"return n < 0": "",
		"return 1 if n % 2 == 0 else 2 if n % 2 == 1 else 3": "",
		"return [d for d in divisors(n) if d <= n]":          "",
	} {
		r, run := watch(t, body)
		var tally Tally
		for n := range 50 {
			trace, _ := run(n)
			tally.Add(trace, Run{Confirmed: true, Extreme: n < 10})
		}
		var got []string
		for _, w := range r.Ways() {
			if tally.Lacks(w) {
				got = append(got, strings.TrimPrefix(w.Never().String(), "line 3: no check reached a case where "))
			}
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func TestDistancesLeadTowardAWay(t *testing.T) {
	for _, c := range []struct {
		body     string
		distance float64
		gaps     []float64
	}{
		{"return 3 * n == K", 470, []float64{-470}},
		{"return n > K", 491, []float64{-490}},
		{"return (n, 2) == (13, 1)", 3, []float64{-3, 1}},
		{"return n in range(20, 30)", 10, []float64{-10}},
		{"return [t for t in range(K, n)]", 491, []float64{-490}},
	} {
		r, run := watch(t, c.body)
		trace, _ := run(10)
		if w := r.Ways()[0]; trace.Distance(w) != c.distance || !slices.Equal(trace.Gaps(w), c.gaps) {
			t.Errorf("%s: got %v and %v, want %v and %v", c.body, trace.Distance(w), trace.Gaps(w), c.distance, c.gaps)
		}
	}
}

func TestOnlyLongLoopsThatListMovesAreThinned(t *testing.T) {
	for body, want := range map[string]int{
		"return [t for t in range(n)]":                                            2 * turnsAtEachEnd,
		"return [0] * len([t for t in range(n)])":                                 100,
		"out = []\n    for t in range(n):\n        out.append(t)\n    return out": 2 * turnsAtEachEnd,
		"k = 0\n    for t in range(n):\n        k += 1\n    return [0] * k":       100,
	} {
		_, run := watch(t, body)
		if _, result := run(100); starlark.Len(result) != want {
			t.Errorf("%s: got %d items, want %d", body, starlark.Len(result), want)
		}
	}
}
