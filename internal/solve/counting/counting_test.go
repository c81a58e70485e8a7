package counting

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	one = "n = read_int(1, 1e6)\n"
	two = one + "k = read_int(1, 1e6)\n"

	// slowly makes a case cost as much as a brute force that reaches about 10 would.
	slowly = "def slowly(x):\n    for _ in range(pow(4, n)):\n        pass\n    return x\n"
)

func load(t *testing.T, text string) *script.File {
	t.Helper()
	file, err := script.Load(t.Context(), "f.star", []byte(text+"\n"), script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// propose returns the first draft for a file, if there is one, and the proposer.
func propose(t *testing.T, file *script.File) (*draft.Draft, *Proposer) {
	p := New(file, draft.NewTable(file), 0)
	for d := range p.Propose(work.New(t.Context(), 200*work.Millisecond), 0) {
		return &d, p
	}
	return nil, p
}

// The proposer sees only answers, so a file that states its law is as hard for it as a brute force would be.
func TestDraftsPrintWhatTheFileDoesFarBeyondTheTable(t *testing.T) {
	for name, text := range map[string]string{
		"big integers":         "n = read_int(1, 900)\nprint(comb(2 * n, n) // (n + 1))",
		"a small modulus":      one + "print((pow(3, n) - n) % 100)",
		"a modulus in a loop":  one + "x = 1\nfor i in range(n):\n    x = (2 * x + 1) % 998244353\nprint(x)",
		"a modulus by Lucas":   "n = read_int(1, 1e9)\nk = read_int(1, 1e9)\nprint(comb(n + k, k) % 101)",
		"a composite is read":  one + "m = read_int(1, 1e9)\nprint(comb(2 * n, n) // (n + 1) % m)",
		"a fraction":           one + "print(n * (n + 1) * pow(4 * n - 2, -1, 998244353) % 998244353)",
		"words around it":      "case = read_cases(9)\n" + two + "print('Case #%d: %d%%' % (case, n * k - n - k))",
		"a list":               "n = read_int(1, 1000)\nfor k in range(n + 1):\n    print(comb(n, k) % 1000000007)",
		"a word for no answer": one + "print('impossible' if n % 2 else n * n)",
		"-1 among remainders":  one + "print(-1 if n == 2 else pow(2, n) % 1000000007)",
		"negative numbers":     one + "k = read_int(-3, 3)\nprint(n * n * k + k)",
	} {
		t.Run(name, func(t *testing.T) {
			file := load(t, text)
			d, _ := propose(t, file)
			if d == nil {
				t.Fatal("no draft")
			}
			written, err := file.Rewritten(d.Source)
			if err != nil {
				t.Fatal(err)
			}
			b, source := work.New(t.Context(), work.Unlimited), inputs.New(file, 1)
			for i := range int64(20) {
				c, _ := source.Draw(b, inputs.Size{Magnitude: 2 + i*i})
				want, _ := file.Answer(b, c)
				if got, err := written.Answer(b, c); err != nil || got.String() != want.String() {
					t.Fatalf("%q gives %.80q, %v on %s; want %.80q", d.Law, got, err, c.Key(), want)
				}
			}
		})
	}
}

// Each of these has a plain law for as far as its brute force reaches, which is false or of no use at the limits.
func TestWhatSmallCasesHideBarsADraft(t *testing.T) {
	for _, test := range []struct{ name, text, seen string }{
		{"two moduli", one + slowly + "print(slowly(pow(2, n)) % 1000000007 % 998244353)", ""},
		{"a modulus of the terms alone", one + slowly + "print(slowly(sum([pow(2, i, 1000000007) for i in range(n)])))", ""},
		{"a modulus that is worked out", one + slowly + "print(slowly(pow(2, n)) % (n + 1000000))", ""},
		{"a coin that is too large to show", one + "print(len(set([sum(s) for s in product([0, 1, 30], repeat = n)])))", "the 30 in line 2"},
		{"a divisor that may be the modulus", "n = read_int(1, 1e18)\nprint(pow(n + 1, -1, 998244353))", "no way was found"},
		{"a factorial past any table", "n = read_int(1, 1e9)\n" + slowly + "print(slowly(factorial(n)) % 1000000007)", "no way was found"},
	} {
		if d, p := propose(t, load(t, test.text)); d != nil {
			t.Errorf("%s: got %q", test.name, d.Law)
		} else if seen := fmt.Sprint(p.Seen()); !strings.Contains(seen, test.seen) {
			t.Errorf("%s: it saw %s", test.name, seen)
		}
	}
}

func TestFindsTheModulus(t *testing.T) {
	for text, want := range map[string]int64{
		"print(n * n)": 0,
		"print(len([x for x in range(n) if x % 7]))": 0,
		"print(n % 7)": 7,
		"M = int(1e9) + 7\nprint(pow(n, M - 2, M))":       1e9 + 7,
		"print('%d ways' % (n * n % (1 << 32)))":          1 << 32,
		"x = n\nif x >= 10007:\n    x -= 10007\nprint(x)": 10007,
	} {
		if got, understood := modulusOf(load(t, one+text)); !understood || got.value != want {
			t.Errorf("%s: got %d, %v; want %d", text, got.value, understood, want)
		}
	}
}
