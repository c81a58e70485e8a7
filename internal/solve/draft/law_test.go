package draft

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/lawtest"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/work"
)

// printed runs a draft that has no readers of its own.
func printed(t *testing.T, source string) string {
	t.Helper()
	f, err := script.Load(t.Context(), "draft.star", []byte("unused = read_int(0, 0)\n"+source), script.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	answer, err := f.Answer(work.New(t.Context(), work.Unlimited), problem.Case{Values: []problem.Value{problem.Number(0)}})
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return answer.String()
}

// arguments returns the variables of a shape, and their values at a position.
func arguments(shape game.Shape, p game.Position) (variables []Variable, values []string) {
	if shape.Kind == game.Numbers {
		for i, name := range shape.Names {
			variables = append(variables, Variable{Name: name, Min: shape.Min[i], Max: shape.Max[i]})
			values = append(values, fmt.Sprint(p.Items[i]))
		}
		return variables, values
	}
	if shape.Kind == game.Piles {
		piles := Variable{Name: law.PilesVar, Min: shape.Min[0], Max: shape.Max[0], List: true, Shortest: 1, Longest: 200}
		return []Variable{piles}, []string{map[bool]string{false: "sorted"}[shape.Ordered] + "(" + tuple(p.Items) + ")"}
	}
	return []Variable{
		{Name: law.BoardVar, Max: 1, List: true, Shortest: 1, Longest: 20},
		{Name: law.RowsVar, Min: 1, Max: 20}, {Name: law.ColsVar, Min: 1, Max: 20},
	}, []string{tuple(p.Items), fmt.Sprint(p.Rows()), fmt.Sprint(p.Cols)}
}

func TestPrintedLawsAgreeWithTheEvaluator(t *testing.T) {
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 1))
		l := lawtest.Law(random, 1+int(seed%4))
		evaluator, err := law.Compile(l)
		if err != nil {
			t.Fatal(err)
		}
		position := lawtest.Position(random, l.Shape)
		want := evaluator.BigValue(position)
		if want == nil || want.BitLen() > 400 {
			continue
		}
		variables, values := arguments(l.Shape, position)
		source := ""
		for i, v := range variables {
			source += v.Name + " = " + values[i] + "\n"
		}
		p := NewPrinter(source)
		before, expr := p.Inline(l.Value, l.Funcs, variables...)
		name := p.Define("value", l.Value, l.Funcs, variables...)
		source += fmt.Sprintf("%s\nprint(%s, %s(%s))\n", strings.Join(before, "\n"), expr, name, strings.Join(values, ", "))
		if source, err = p.Finish(source); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if got := printed(t, source); got != fmt.Sprint(want, want) {
			t.Fatalf("seed %d: %s at %v is %v, and this prints %s:\n%s", seed, l, position, want, got, source)
		}
	}
}

func TestLawsReadPlainly(t *testing.T) {
	x, y, p := law.Variable("x"), law.Variable("y"), law.Variable("p")
	euclid := []*law.Func{{Name: "g", Params: []string{"x", "y"}, Body: law.Apply(law.If,
		law.Apply(law.Eq, y, law.Int(0)), x, law.Called("g", y, law.Apply(law.Mod, x, y)))}}
	variables := []Variable{{Name: "x", Max: 9}, {Name: "y", Min: 1, Max: 9}, {Name: "p", Max: 9, List: true, Shortest: 1, Longest: 5}}
	for want, n := range map[string]*law.Node{
		"x % y":                       law.Apply(law.Mod, x, y),
		"0 if x == 0 else y // x":     law.Apply(law.Div, y, x),
		"max(p)":                      law.Apply(law.MaxOf, p),
		"p[-1]":                       law.Apply(law.Item, p, law.Plus(law.Apply(law.Len, p), -1)),
		"xor([v % y for v in p])":     law.Apply(law.XorOf, law.Bind(law.Map, "v", p, law.Apply(law.Mod, law.Variable("v"), y))),
		"        x, y = y, x % y\n\n": law.Called("g", x, y),
	} {
		printer := NewPrinter("x, y, p = 1, 1, [1]")
		_, expr := printer.Inline(n, euclid, variables...)
		if got, err := printer.Finish(expr); err != nil || got != want && !(n.Op == law.Call && strings.Contains(got, want)) {
			t.Errorf("%s is written as %q (%v), want %q", n, got, err, want)
		}
	}
}

func TestVerbatimAddsNoGuards(t *testing.T) {
	p, x := NewPrinter(""), law.Variable("x")
	p.AddVerbatim(&law.Func{Name: "f", Params: []string{"x"}, Body: law.Called("pow", x, x, law.Variable("q"))})
	_, expr := p.Verbatim(law.Apply(law.Mod, law.Called("f", law.Apply(law.Item, law.Variable("t"), x)), x))
	const want = "def f(x):\n    return pow(x, x, q)\n\nf(t[x]) % x\n"
	if got, err := p.Finish(expr); got != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestLibrary(t *testing.T) {
	for expr, want := range map[string]string{
		"prime_factors(2 * 2 * 999983 * 999983 * 211)":                            "[2, 2, 211, 999983, 999983]",
		"[n for n in range(3000) if sieved_factors(n) != prime_factors(n)]":       "[]",
		"[count_primes_up_to(n) for n in (0, 1, 2, 3, 1023, 1024, 10000)]":        "[0, 0, 1, 2, 172, 172, 1229]",
		"[contains((1, 5), x) for x in (0, 1, 2, 5, 6)]":                          "[False, True, False, True, False]",
		"recurrence_term((0, 1), (1, 1), 1000000000000000000, 1000000007)":        "209783453",
		"nim_product(8, 8), zeckendorf_digits(12), least_zeckendorf_term(10 + 8)": "13 [1, 0, 1, 0, 1] 5",
	} {
		source, err := Link("print(" + expr + ")\n")
		if got := printed(t, source); err != nil || got != want {
			t.Errorf("%s is %s (%v), want %s", expr, got, err, want)
		}
	}
}

func TestNoTwoFilesDefineAHelper(t *testing.T) {
	files, _ := fs.Glob(libraryFiles, "library/*.star")
	homes := map[string]string{}
	for _, file := range files {
		text, _ := libraryFiles.ReadFile(file)
		tree, _ := resolved(string(text))
		for _, stmt := range tree.Stmts {
			name := boundBy(stmt)
			if home := homes[name]; name != "" && home != "" && home != file {
				t.Errorf("%s is in both %s and %s", name, home, file)
			}
			homes[name] = file
		}
	}
}

func TestTheFilesOwnNamesHideNothing(t *testing.T) {
	source := "\"\"\"Two\nlines.\"\"\"\nsum, digits, ctz = 1, 2, 48\n"
	p := NewPrinter(source)
	_, expr := p.Inline(law.Apply(law.Ctz, law.Apply(law.DigitSum, law.Variable("ctz"))), nil, Unlimited("ctz"))
	source, err := p.Finish(source + "print(sum, digits, " + expr + ")\n")
	if got := printed(t, source); err != nil || got != "1 2 2" || !strings.HasPrefix(source, "\"\"\"Two\nlines.\"\"\"\n\n") {
		t.Errorf("got %s (%v) from\n%s", got, err, source)
	}
}

func TestTheSieveAgreesWithTrialDivision(t *testing.T) {
	source, err := Link(`
def agrees(n):
    primes = [p for p in range(n + 1) if is_prime(p)]
    least = min([p for p in primes if n % p == 0] + [n])
    return (sieved_least_factor(n), sieved_factors(n), count_primes_up_to(n)) == (least, prime_factors(n), len(primes))
print([n for n in range(300) if not agrees(n)])
`)
	if got := printed(t, source); err != nil || got != "[]" {
		t.Errorf("they differ at %s, %v", got, err)
	}
}
