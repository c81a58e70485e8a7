package inputs_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/work"
)

// open loads readers that are written on one line, with | between statements.
func open(t *testing.T, readers string) (*inputs.Source, *work.Budget) {
	t.Helper()
	file, err := script.Load(t.Context(), "test.star", []byte(strings.ReplaceAll(readers, " | ", "\n")), script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return inputs.New(file, 1), work.New(t.Context(), 20*work.Second)
}

const n = "n = read_int(1, 1e5) | "

func TestListHasEveryCaseOnce(t *testing.T) {
	for readers, want := range map[string]int{
		"a = read_int(-9, 9) | b = read_int(a, 1e30)":            45,
		n + "a = read_ints(n, 1, 1e9)":                           4 + 16 + 64 + 256,
		n + "a = read_ints(n, 1, 1e9, sorted = True)":            4 + 10 + 20 + 35,
		n + "a = read_ints(n, 1, n, distinct = True)":            1 + 2 + 6 + 24,
		n + "e = read_tree(n)":                                   1 + 1 + 3 + 16,
		n + "e = read_parents(n, weight = 'xy')":                 1 + 2 + 8 + 48,
		"m = read_int(0, 9) | e = read_graph(3, m)":              8,
		"r = read_rows(2, (1, 2), (1, 2), sorted = True)":        9,
		"s = read_word('a-z?', (0, 2))":                          1 + 5 + 25,
		"s = read_word('ab', (1, 9)) | require(s == s[::-1])":    2 + 2 + 4 + 4,
		"v = read_matrix(2, 2, 1, 9, distinct = True)":           24,
		"t = read_int(1, 9) | read_cases(count = t) | " + n[:20]: 4,
	} {
		source, b := open(t, readers)
		seen, count := map[string]bool{}, 0
		for c, err := range source.List(b, inputs.Size{Length: 4, Magnitude: 4}) {
			if err != nil {
				t.Fatal(readers, err)
			}
			seen[c.Key()], count = true, count+1
		}
		if count != want || len(seen) != want {
			t.Errorf("%s: %d cases, of which %d differ; want %d", readers, count, len(seen), want)
		}
	}
}

var promises = []string{
	n + "a = read_ints(n, -1e30, 1e30, sorted = True, distinct = True)",
	n + "e = read_tree(n, weight = (1, 1e9))",
	n + "e = read_parents(n)",
	n + "m = read_int(0, 1e5) | e = read_graph(n, m, directed = True, acyclic = True, connected = True)",
	n + "m = read_int(0, 1e5) | e = read_graph(n, m, acyclic = True)",
	n + "w = read_words(n, 'ab', (1, 30), distinct = True)",
	n + "l = read_lists(n, (0, 5), 1, 9)",
	n + "s = read_word('a-z', n) | require(s == s[::-1])",
	n + "s = read_word('()', 2 * n) | require(s.count('(') == n)",
	n + "a = read_ints(n, 1, n) | require(len(set(a)) == n)",
	n + "s = read_int(1, 1e9) | a = read_ints(n, 0, s) | require(sum(a) == s)",
	n + "r = read_rows(n, (1, 99), (1, 99), sorted = True) | require(all([l < h for l, h in r]))",
	n + "r = read_rows(n, (1, n), (0, 9)) | require(all([x[0] < i + 2 for i, x in enumerate(r)]))",
	n + "e = read_graph(n, n) | require(all([len(v) == 2 for v in neighbours(n, e)[1:]]))",
	n + "j = read_int(1, n) | k = read_int(1, n) | require(j + k == n) | a = read_ints(j, 1, n, distinct = True) | " +
		"b = read_ints(k, 1, n, distinct = True) | require(len(set(a + b)) == n)",
}

func TestDrawKeepsPromisesAtEverySize(t *testing.T) {
	for _, readers := range promises {
		source, b := open(t, readers)
		seen := map[string]bool{}
		for range 60 {
			c, err := source.Draw(b, inputs.Size{Length: 8, Magnitude: 9})
			if err != nil {
				t.Fatal(readers, err)
			}
			seen[c.Key()] = true
		}
		var longest int64
		for range 3 {
			c, err := source.Draw(b, inputs.Size{Length: 600, Magnitude: inputs.Limit, Full: true})
			if err != nil {
				t.Fatal(readers, err)
			}
			longest = max(longest, problem.Clamp(c.Values[0]))
		}
		if len(seen) < 25 || longest < 500 {
			t.Errorf("%s: %d different small cases, and n up to %d of 600", readers, len(seen), longest)
		}
	}
}

func TestDrawComesNearTheLimits(t *testing.T) {
	for readers, least := range map[string]int64{
		strings.Replace(promises[len(promises)-1], "1, 1e5", "2, 100", 1): 50,
		"a = read_int(1, 1e40)": inputs.Limit,
		"q = read_int(1e5, 1e6) | require(all([q % d for d in range(2, 1001)]))":                 500_000,
		"a = read_int(1, 1e5) | b = read_int(1, 1e5) | limit_total(a * b, 1e5)":                  10,
		"a = read_int(1, 1e4) | b = read_int(2, 30) | c = read_int(2, 1e9) | require(a*a*b < c)": 1000,
	} {
		source, b := open(t, readers)
		if c, err := source.Draw(b, inputs.Limits()); err != nil || problem.Clamp(c.Values[0]) < least {
			t.Errorf("%s: %v, %v; want at least %d", readers, c.Values, err, least)
		}
	}
}

func TestDrawSetsFieldsApart(t *testing.T) {
	source, b := open(t, n+"k = read_int(1, 1e9) | m = read_int(1, 1e9) | a = read_ints(n - 1, 1, m)")
	size := inputs.Size{Length: 5, Magnitude: 1000, Full: true,
		Fields: map[int]inputs.Size{3: {Magnitude: 1}}, Fixed: map[int]problem.Value{1: problem.Number(77)}}
	c, err := source.Draw(b, size)
	if err != nil || problem.Clamp(c.Values[2]) < 750 || fmt.Sprint(c.Values[:2], c.Values[3]) != "[5 77] (1, 1, 1, 1)" {
		t.Errorf("got %v, %v", c.Values, err)
	}
}

func TestDrawGivesUpOnTheImpossible(t *testing.T) {
	source, b := open(t, "a = read_int(1, 9) | require(a > 9)")
	if _, err := source.Draw(b, inputs.Limits()); err != inputs.ErrNoCase {
		t.Errorf("got %v", err)
	}
}

func TestMutateChangesLittle(t *testing.T) {
	for _, readers := range promises[:13] {
		source, b := open(t, readers)
		c, _ := source.Draw(b, inputs.Size{Length: 8, Magnitude: 20, Full: true})
		for range 20 {
			next, err := source.Mutate(b, c)
			if err != nil || next.Key() == c.Key() || inputs.Items(next) > 2*inputs.Items(c)+9 {
				t.Fatalf("%s: %v became %v, %v", readers, c.Values, next.Values, err)
			}
		}
	}
}

func TestShrinkFindsTheSmallest(t *testing.T) {
	for _, test := range []struct{ readers, keeps, want string }{
		{n + "a = read_ints(n, 1, 1e9)", "max(a) >= 1000", "(1, (1000,))"},
		{n + "a = read_ints(n, 1, 9) | b = read_ints(n, 1, 9)", "n > 1", "(2, (1, 1), (1, 1))"},
		{n + "e = read_parents(n)", "n > 2", "(3, ((1, 2), (1, 3)))"},
		{"s = read_word('a-z', (1, 99))", "len(s) > 2", `("aaa",)`},
		{"a = read_int(-1e20, 1e20) | b = read_int(0, 1e20)", "a > 5 and b > 6", "(6, 7)"},
	} {
		source, b := open(t, test.readers)
		judge, _ := open(t, test.readers+" | require("+test.keeps+")")
		keeps := func(c problem.Case) (bool, error) {
			fixed := map[int]problem.Value{}
			for field, v := range c.Values {
				fixed[field] = v
			}
			for range judge.List(b, inputs.Size{Fixed: fixed}) {
				return true, nil
			}
			return false, nil
		}
		c, _ := judge.Draw(b, inputs.Size{Length: 40, Magnitude: inputs.Limit, Full: true})
		if got, err := source.Shrink(b, c, keeps); err != nil || got.Key() != test.want {
			t.Errorf("%s: got %v, %v; want %s", test.keeps, got.Key(), err, test.want)
		}
	}
}

func TestAxesNameTheLimits(t *testing.T) {
	for readers, want := range map[string][]string{
		n + "k = read_int(1, n) | a = read_ints(n, -7, 5)":                 {"n 100000 long", "k 100000", "a[i] 7"},
		"n = read_int(2, 9) | e = read_tree(n, weight = (1, 1e6))":         {"n 9 long", "e[i][2] 1000000"},
		"w = read_words(3, 'ab', (1, 8)) | r = read_rows(2, 'LR', (0, 4))": {"len(w[i]) 8 long", "r[i][1] 4"},
	} {
		source, b := open(t, readers)
		axes, err := source.Axes(b)
		c, _ := source.Draw(b, inputs.Size{Length: 5, Magnitude: 3, Full: true})
		var got []string
		for _, a := range axes {
			got = append(got, fmt.Sprint(a.Name, " ", a.Limit, map[bool]string{true: " long"}[a.IsLength]))
			if a.Of(c) > 5 || a.IsLength && a.Of(c) < 4 {
				t.Errorf("%s is %d in %v", a.Name, a.Of(c), c.Values)
			}
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v; want %q", readers, got, err, want)
		}
	}
}
