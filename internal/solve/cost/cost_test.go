package cost

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	list    = "n = read_int(1, 2e5)\na = read_ints(n, 1, 1e9)\n"
	counted = "def f(x):\n    return 0 if x == 0 else f(x // 2) + f(x - 1) % 7\nf = cache(f)\n"
)

func load(t *testing.T, text string) *script.File {
	t.Helper()
	f, err := script.Load(t.Context(), "test.star", []byte(text), script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func estimate(t *testing.T, text string) Cost {
	t.Helper()
	cost, err := Estimate(work.New(t.Context(), 10*work.Second), load(t, text))
	if err != nil {
		t.Fatal(err)
	}
	return cost
}

func TestFits(t *testing.T) {
	const pairs = "print(len([1 for x in a for y in a if x < y]))"
	for _, test := range []struct {
		name, text string
		fits       bool
	}{
		{"a formula", "read_cases(1e5)\nn = read_int(1, 1e18)\nprint(n % 3)", true},
		{"a sort", list + "print(sorted(a)[n // 2])", true},
		{"all pairs", list + pairs, false},
		{"all pairs of few", "n = read_int(1, 500)\na = read_ints(n, 1, 1e9)\n" + pairs, true},
		{"a loop to a large number", "n = read_int(1, 1e12)\nprint(len([1 for i in range(n) if i % 3 == 0]))", false},
		{"subsets of 12", "n = read_int(1, 12)\nprint(len([1 for m in range(1 << n) if m % 3 == 0]))", true},
		{"subsets of 40", "n = read_int(1, 40)\nprint(len([1 for m in range(1 << n) if m % 3 == 0]))", false},
		{"a small step", "n = read_int(1, 1e12)\nk = read_int(1, 1e12)\nprint(sum([i % 2 for i in range(0, n, k)]))", false},
		{"many long cases", "read_cases(1e6)\n" + list + "print(max(a))", false},
		{"a total", "read_cases(1e5)\nn = read_int(1, 2e5, total = 2e5)\na = read_ints(n, 1, 9)\nprint(max(a))", true},
		{"a total of a product", "n = read_int(1, 1e5)\nm = read_int(1, 1e5)\nlimit_total(n * m, 1e5)\n" +
			"print(len([1 for i in range(n) for j in range(m) if i < j]))", true},
		{"many short cases", "read_cases(1e6)\nn = read_int(1, 1e6, total = 1e6)\n" +
			"print(sum([i % n for i in range(10000)]))", false},
		{"results that carry", "read_cases(1e6)\nn = read_int(1, 1e4)\n" + counted + "print(f(n))", true},
		{"a growth that ends", "n = read_int(1, 1e18)\nprint(sum([i % 3 for i in range(min(n, 50000))]))", true},
		{"small boards that carry", "read_cases(1e5)\na = read_ints(4, 0, 3)\n" + counted + "print(f(1000 * sum(a)))", true},
		{"small boards that do not", "read_cases(1e6)\na = read_ints(4, 0, 3)\n" +
			"print(sum([i % 3 for i in range(300 * sum(a))]))", false},
		{"results that the translation forgets", "read_cases(1e6)\nn = read_int(1, 1e4)\nk = read_int(7, 8)\n" +
			strings.Replace(counted, "% 7", "% k", 1) + "print(f(n))", false},
		{"results that do not", "read_cases(1e6)\nn = read_int(1, 1e4)\n" +
			strings.Replace(counted, "% 7", "% n", 1) + "print(f(n))", false},
	} {
		t.Run(test.name, func(t *testing.T) {
			if cost := estimate(t, test.text); cost.Fits != test.fits {
				t.Errorf("got %+v", cost)
			}
		})
	}
}

func TestAPromiseThatOnlyShortCasesKeepHidesTheCost(t *testing.T) {
	if cost := estimate(t, "n = read_int(1, 100)\na = read_ints(n, 1, 9)\nrequire(n < 9 or sum(a) == 0)\nprint(n)"); !cost.Blind {
		t.Errorf("got %+v", cost)
	}
}

func TestLengthsThatShareABoundAreEachReached(t *testing.T) {
	const three = "n = read_int(1, 20)\nm = read_int(1, 21 - n)\nl = read_int(1, 22 - n - m)\n" +
		"a = read_ints(n, 1, 9)\nb = read_ints(m, 1, 9)\nc = read_ints(l, 1, 9)\n"
	if cost := estimate(t, three+"print(sum(a + b + c))"); !cost.Fits || cost.Blind {
		t.Errorf("a sum: got %+v", cost)
	}
	if cost := estimate(t, three+"print(len([1 for p in permutations(c)]))"); cost.Fits {
		t.Errorf("permutations of the last list: got %+v", cost)
	}
}

func TestADoubtfulCostGetsASecondLook(t *testing.T) {
	next := Estimator(load(t, "n = read_int(1, 2e5)\na = read_ints(n, 1, 9)\nprint(len([1 for x in a[:900] for y in a[:900] if x < y]))"))
	first, _ := next(work.New(t.Context(), 10*work.Second))
	second, _ := next(work.New(t.Context(), 10*work.Second))
	if first.Fits || !first.Doubtful || !second.Fits {
		t.Errorf("got %+v, then %+v", first, second)
	}
}

func TestSaysHowFarASearchReaches(t *testing.T) {
	for items, want := range map[string][2]int{"range(1 << n)": {25, 36}, "permutations(range(n))": {10, 14}} {
		cost := estimate(t, "n = read_int(1, 1e6)\nprint(len([1 for m in "+items+" if m]))")
		var reach int
		if _, err := fmt.Sscanf(fmt.Sprint(cost.Phrases[1]), "It reaches about n = %d.", &reach); err != nil ||
			reach < want[0] || reach > want[1] {
			t.Errorf("%s: got %v", items, cost.Phrases)
		}
	}
}

func TestWide(t *testing.T) {
	for text, want := range map[string]bool{
		list + "print(sum(a))":                                      false,
		list + "print(sum(a) * max(a))":                             true,
		list + "print(sum([x * x for x in a]))":                     true,
		list + "print(sum([x * x % 998244353 for x in a]))":         false,
		"n = read_int(1, 1e9)\nprint(n * (n + 1) // 2)":             false,
		"n = read_int(1, 1e10)\nprint(n * (n + 1) // 2)":            true,
		"n = read_int(1, 1000)\nprint(factorial(n))":                true,
		"n = read_int(1, 1e18)\nprint(pow(3, n, 1000000007) * 999)": false,
	} {
		if cost := estimate(t, text); cost.Wide != want || !cost.Fits {
			t.Errorf("%s: got %+v", text, cost)
		}
	}
}

func TestRepeats(t *testing.T) {
	const text = list + "print(sorted(a)[0])"
	if first, second := estimate(t, text), estimate(t, text); !reflect.DeepEqual(first, second) {
		t.Errorf("got %+v, then %+v", first, second)
	}
}

func TestFailures(t *testing.T) {
	if _, err := Estimate(work.New(t.Context(), 1000), load(t, list+"print(n)")); !errors.Is(err, work.ErrSpent) {
		t.Errorf("with no budget: got %v", err)
	}
	_, err := Estimate(work.New(t.Context(), work.Second), load(t, list+"print(a[n])"))
	if err == nil || !strings.Contains(err.Error(), "test.star:3") {
		t.Errorf("with a mistake: got %v", err)
	}
}
