package guess

import (
	"bytes"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dabiao/dabiao/internal/guess/printed"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/problem/octal"
	"github.com/dabiao/dabiao/internal/table"
)

// ample is time enough on any machine, yet too little to ask for the greatest effort.
const ample = time.Minute - 1

func read(t *testing.T, text string, layout printed.Layout) []*printed.Table {
	t.Helper()
	readings, err := printed.Read(strings.NewReader(text), printed.Options{Layout: layout})
	if err != nil {
		t.Fatal(err)
	}
	return readings
}

func guessed(t *testing.T, readings []*printed.Table, modulus int64) *Result {
	t.Helper()
	result, err := Guess(t.Context(), readings, Options{Time: ample, Modulus: modulus})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// answer returns what a result says at an index such as "3 5", or why it says nothing.
func answer(r *Result, typed string) string {
	if r.Law == nil {
		return r.Evidence()[0].String()
	}
	var index []int64
	for word := range strings.FieldsSeq(typed) {
		n, _ := judge.ParseInt(word)
		index = append(index, n)
	}
	got, err := r.At(index)
	if err != nil {
		return err.Error()
	}
	return got
}

// Each table in testdata has its answers far beyond it in NAME.expect, and NAME.args if it lists losing positions.
func TestPrintedTables(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join("testdata", "*.[tc][xs][tv]"))
	if len(paths) != 20 {
		t.Fatal(paths)
	}
	if testing.Short() {
		paths = paths[len(paths)-4:]
	}
	for _, path := range paths {
		stem := strings.TrimSuffix(path, filepath.Ext(path))
		t.Run(filepath.Base(stem), func(t *testing.T) {
			text, _ := os.ReadFile(path)
			expected, _ := os.ReadFile(stem + ".expect")
			var layout printed.Layout
			if _, err := os.Stat(stem + ".args"); err == nil {
				layout = printed.Losing
			}
			readings := read(t, string(text), layout)
			if bytes.HasPrefix(expected, []byte("none")) {
				if s := quickly(t, readings[len(readings)-1]); s.best != nil {
					t.Error(s.best.law)
				}
				return
			}
			result := guessed(t, readings, 0)
			for line := range strings.Lines(string(expected)) {
				if index, want, _ := strings.Cut(strings.TrimSpace(line), "\t"); answer(result, index) != want {
					t.Fatalf("at %s: %s, want %s", index, answer(result, index), want)
				}
			}
		})
	}
}

// quickly searches with the least effort, which already offers the judge plenty of formulas that fit by chance.
func quickly(t *testing.T, table *printed.Table) *search {
	s := newSearch(dataOf(table), 0)
	s.try(t.Context(), 0)
	return s
}

func values(first, last int, f func(n int) any) string {
	var text strings.Builder
	for n := first; n <= last; n++ {
		fmt.Fprintln(&text, n, f(n))
	}
	return text.String()
}

func pairs(last int, f func(a, b int) any) (text string) {
	for a := 1; a <= last; a++ {
		for b := 1; b <= last; b++ {
			if value := f(a, b); value != nil {
				text += fmt.Sprintln(a, b, value)
			}
		}
	}
	return text
}

func powersOfThree(modulus int) func(int) any {
	power := 1
	return func(int) any {
		power = power * 3 % modulus
		return power
	}
}

func fibonacciModulo(modulus int) func(int) any {
	last, next := 1, 0
	return func(int) any {
		last, next = next, (last+next)%modulus
		return last
	}
}

func oneLine(text string) string { return strings.ReplaceAll(text, "\n", " ") }

func TestAnswers(t *testing.T) {
	const fibonacci = "0 1 1 2 3 5 8 13 21 34 55 89"
	for _, test := range []struct {
		name, text  string
		modulus     int64
		index, want string
	}{
		{"past 64 bits", fibonacci, 0, "100", "354224848179261915075"},
		{"modulo as asked", fibonacci, 1e9 + 7, "1e18", "209783453"},
		{"modulo a composite", fibonacci, 1000, "1e18", "875"},
		{"modulo a contest's prime", values(1, 30, powersOfThree(998244353)), 0, "998244353", "3"},
		{"modulo another prime", values(1, 30, powersOfThree(10007)), 10007, "10008", "9"},
		{"a power, modulo", "1 2 4 8 16 32 64 128 256 512", 1e9 + 7, "1e18", "719476260"},
		{"a polynomial", values(1, 12, func(n int) any { return n * (n + 1) * (2*n + 1) / 6 }),
			0, "1e9", "333333333833333333500000000"},
		{"by residue", values(1, 24, func(n int) any { return n * (n + 2) * (2*n + 1) / 8 }), 0, "1001", "251377251"},
		{"in two indexes", pairs(7, func(a, b int) any { return a * (a + 1) * b * (b + 1) / 4 }),
			0, "1000 10", "27527500"},
		{"losing at a polynomial", "losing: 1 5 12 22 35 51 70 92 117 145 176 210 247", 0, "1499999500000", "lose"},
		{"losing at a recurrence", "losing: 1 2 4 7 13 24 44 81 149 274 504 927 1705 3136", 0, "98950096", "lose"},
		{"draws", values(0, 40, func(n int) any { return []string{"lose", "win", "draw"}[n%3] }), 0, "1e18+1", "draw"},
		{"settled", values(0, 40, func(n int) any { return min(n, 2) }), 0, "1e18", "2"},
		{"a period before digits", values(1, 50, func(n int) any { return 1 + (n-1)%9 }), 0, "595", "1"},

		{"exact just below a contest's prime", values(0, 24, func(n int) any { return 1 << n }), 0, "40", "1099511627776"},
		{"an exact recurrence there", values(0, 44, fibonacciModulo(math.MaxInt)), 0, "100", "354224848179261915075"},
		{"an exact power less one", values(0, 16, func(n int) any { return int(math.Pow(3, float64(n))) - 1 }),
			0, "40", "12157665459056928800"},
		{"only the last values reduced", values(0, 46, fibonacciModulo(1e9+7)), 0, "1e18", "209783453"},
		{"pairs on one line", oneLine(values(1, 40, func(n int) any { return n * n })), 0, "100", "10000"},
		{"pairs with powers", oneLine(values(0, 39, func(n int) any { return 1 << n })), 0, "50", "1125899906842624"},
		{"pairs, or a run with a law of its own", oneLine(values(0, 30, func(n int) any { return n })), 0, "100",
			"two readings are plausible, and they disagree; add the flag for yours"},
		{"row numbers, or indexes", values(0, 58, func(n int) any { return fmt.Sprint(n+1, (n+1)%4) }), 0, "1000",
			"two readings are plausible, and they disagree; add the flag for yours"},
		{"unspaced digits", strings.Repeat("0210210210210210\n1021021021021021\n2102102102102102\n", 5), 0, "100 37", "0"},

		{"a line after exceptions", values(1, 25, func(n int) any {
			return append([]int{0, 4, 10, 20, 35, 56, 83, 116, 155, 198, 244}, 49*n-247)[min(n, 11)]
		}), 0, "100", "4653"},
		{"a block that looks like pairs", "k = 1\n0 1 1 2 2 3 3 4 4 5 5 6 6 7\nk = 2\n0 1 2 2 3 4 4 5 6 6 7 8 8 9\nk = 3\n0 1 2 3 3 4 5 6 6 7 8 9 9 10\n" +
			"k = 4\n0 1 2 3 4 4 5 6 7 8 8 9 10 11\nk = 5\n0 1 2 3 4 5 5 6 7 8 9 10 10 11", 0, "9 100", "90"},

		{"too few", "0 1 0 1 2", 0, "9", "too little data: no formula could be tested well on 5 values"},
		{"too large", fibonacci, 0, "1e18", "the value has too many digits; --mod gives its remainder"},
		{"before the table", values(5, 30, func(n int) any { return n % 4 }), 0, "4", "the table begins at n = 5"},
		{"between its steps", "2: 4\n4: 16\n6: 36\n8: 64\n10: 100\n12: 144\n14: 196\n16: 256\n18: 324\n20: 400", 0, "7",
			"the table has n only in steps of 2 from 2"},
		{"across a triangle", pairs(9, func(a, b int) any { return map[bool]any{true: b / a}[a <= b] }), 0, "9 2",
			"the table is a triangle, and that index lies on its other side"},
		{"zeros only", "sg[0]=0\nsg[3]=0\nsg[6]=0\nsg[9]=0", 0, "1",
			"two readings are plausible, and they disagree; add the flag for yours"},
		{"two columns of values", values(1, 30, func(n int) any { return fmt.Sprint(n%3, n%4) }), 0, "31",
			"two readings are plausible, and they disagree; add the flag for yours"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := answer(guessed(t, read(t, test.text, ""), test.modulus), test.index); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestPairsOnASlopeNeedNoEffort(t *testing.T) {
	var text string
	for k := range 36 {
		a := int(float64(k) * math.Sqrt2)
		text += fmt.Sprintf("(%d, %d)\n", a, a+2*k)
	}
	result := &Result{Table: read(t, text, printed.Losing)[0]}
	result.search = quickly(t, result.Table)
	result.settle()
	if lost, won := answer(result, "1414 3414"), answer(result, "1414 3415"); lost != "lose" || won != "win" {
		t.Errorf("got %s and %s", lost, won)
	}
}

func TestWhatToPrintNextLiesBeyondTheTableAndIsRight(t *testing.T) {
	result := guessed(t, read(t, "losing: 1 2 4 8 16 32 64 128 256", ""), 0)
	tests := result.Tests()
	for _, test := range tests {
		if n := test.Index[0]; n <= 256 || (bits.OnesCount64(uint64(n)) == 1) != (test.Predicted == "lose") {
			t.Error(test)
		}
	}
	if result.Fitted+result.HeldBack != 256 ||
		!slices.ContainsFunc(tests, func(t Test) bool { return t.Predicted == "lose" }) {
		t.Error(result.Fitted, result.HeldBack, tests)
	}
}

func TestASlowLawIsTestedOnlyNearItsTable(t *testing.T) {
	derangements := []int64{1, 0}
	for n := int64(2); n < 19; n++ {
		derangements = append(derangements, (n-1)*(derangements[n-1]+derangements[n-2]))
	}
	result := guessed(t, read(t, values(0, len(derangements)-1, func(n int) any { return derangements[n] }), ""), 0)
	if probes := result.search.probes(); len(probes) == 0 || len(probes) > len(derangements) || len(result.Tests()) == 0 {
		t.Errorf("got %v", probes)
	}
}

func TestNoLawInNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range map[bool]int{true: 6, false: 30}[testing.Short()] {
		kinds := []int{2, 3, 10, 1e9}[i%4]
		text := values(0, []int{15, 30, 100}[i%3], func(int) any { return random.IntN(kinds) })
		if i%5 == 0 {
			text = pairs(7, func(int, int) any { return random.IntN(kinds) })
		}
		if s := quickly(t, read(t, text, printed.Indexed)[0]); s.best != nil {
			t.Errorf("%s, from\n%s", s.best.law, text)
		}
	}
}

func TestNoLawThatFitsByAccident(t *testing.T) {
	for name, text := range map[string]string{
		"squares, but for one that may come again": values(1, 50, func(n int) any { return n*n + 7*(n/30)*(30/n) }),
		"the count of sums of two squares":         "1 2 2 3 4 4 4 5 6 7 7 7 8 8 8 9 10 11 11 12",
	} {
		readings, _ := printed.Read(strings.NewReader(text), printed.Options{Start: new(int64(1))})
		if s := quickly(t, readings[0]); s.best != nil {
			t.Errorf("%s: %s", name, s.best.law)
		}
	}
}

// The first values of an octal game often look regular. A law that is believed must hold far beyond them.
func TestNoFalseLawInOctalGames(t *testing.T) {
	const far = 2000
	random, believed := rand.New(rand.NewPCG(1, 2)), 0
	for i := range map[bool]int{true: 6, false: 24}[testing.Short()] {
		code := fmt.Sprintf("octal:0.%03o", random.IntN(512)|4<<(3*random.IntN(3)))
		g, err := octal.Parse(code)
		if err != nil {
			t.Fatal(err)
		}
		truth, err := table.Fill(t.Context(), g, table.Size{far}, table.Options{})
		if err != nil {
			t.Fatal(err)
		}
		at := func(n int) any { return truth.At(game.At(int64(n))) }
		s := quickly(t, read(t, values(1, []int{30, 60, 150}[i%3], at), printed.Indexed)[0])
		if s.best == nil {
			continue
		}
		believed++
		for n := 1; n <= far; n++ {
			if got, _ := s.best.at([]int64{int64(n)}); got != fmt.Sprint(at(n)) {
				t.Fatalf("%s: %s fails at %d", code, s.best.law, n)
			}
		}
	}
	if believed == 0 {
		t.Error("no law was found at all")
	}
}
