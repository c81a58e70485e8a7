package features_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/emit/emittest"
	"github.com/dabiao/dabiao/internal/emit/translate"
	"github.com/dabiao/dabiao/internal/find/features"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/slow"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

var headers = []string{
	"n = read_int(1, 99)\na = read_ints(n, 1, 99)",
	"n = read_int(0, 99)\nk = read_int(1, 99)\nx = read_ints(n, -99, 99)",
	"n = read_int(1, 99)\nk = read_int(1, n)\na = read_ints(n, 1, 99)\nb = read_ints(n, 1, 99)",
	"s = read_word('01', (1, 99))",
	"s = read_word('a-z?', (1, 99))\nVOWELS = 'ae'",
	"n = read_int(1, 99)\nrows = read_rows(n, (1, 99), 'LRU')",
	"n = read_int(1, 99)\nm = read_int(1, 99)\ngrid = read_matrix(n, m, 0, 99)",
	"n = read_int(1, 99)\na = read_words(n, 'ab', (1, 9))\nb = read_words(n, 'ab', (1, 9))",
	"n = read_int(1, 99)\nv = read_int(1, n)\nedges = read_tree(n, weight = (1, 9))\na = read_ints(n, 0, 9)",
	"n = read_int(3, 99)\nm = read_int(0, n)\nedges = read_graph(n, m)",
}

// The search sees a feature through its Go, and the judge through its Starlark.
func TestGoAgreesWithStarlark(t *testing.T) {
	const perOperator = 2
	met := map[string]bool{}
	for _, header := range headers {
		file, err := script.Load(t.Context(), "f.star", []byte(header+"\nprint(0)\n"), script.Options{})
		if err != nil {
			t.Fatal(err)
		}
		b, explorer := work.New(t.Context(), work.Unlimited), draft.NewExplorer(draft.NewTable(file), 1)
		explorer.List(b.Share(5*work.Millisecond), 10)
		explorer.Spread(b.Share(20*work.Millisecond), 40)
		var cases []problem.Case
		for _, s := range explorer.Samples {
			cases = append(cases, s.Case)
		}
		input, _ := explorer.Input(b)
		printer, taken := draft.NewPrinter(header), map[string]int{}
		writer := features.NewWriter(input.Fields, printer.Fresh)
		var chosen []*features.Feature
		var prints []string
		features.Enumerate(b.Share(40*work.Millisecond), input, cases, func(f *features.Feature, _ features.Column) float64 {
			if taken[f.Operator()]++; taken[f.Operator()] <= perOperator {
				star := map[bool]string{true: "*"}[f.IsList]
				chosen, prints, met[f.Operator()] = append(chosen, f), append(prints, "print("+star+writer.Variable(f)+")"), true
			}
			return 0
		})
		source, err := printer.Finish(header + "\n" + strings.Join(append(writer.Lines, prints...), "\n") + "\n")
		if err != nil {
			t.Fatal(err)
		}
		written, err := file.Rewritten(source)
		if err != nil {
			t.Fatal(err)
		}
		if slow.Enabled {
			agreesAsCPP(t, written, draft.Spaced(cases, 12))
		}
		batch := features.On(b, cases)
		for i, c := range cases {
			lines, err := written.Answer(b, c)
			if err != nil {
				t.Fatalf("%s: %v in\n%s", c.Key(), err, source)
			}
			for j, f := range chosen {
				if want := strings.Trim(fmt.Sprint(batch.Column(f).At(i)), "[]"); lines[j] != want {
					t.Fatalf("%s on %s: Starlark gives %q, and Go %q", f.Key(), c.Key(), lines[j], want)
				}
			}
		}
	}
	for _, text := range features.Operators() {
		if !met[text] {
			t.Errorf("no feature used %s", text)
		}
	}
}

func agreesAsCPP(t *testing.T, file *script.File, cases []problem.Case) {
	source, err := translate.Program(file, translate.Options{})
	if err != nil {
		t.Fatal(err)
	}
	b, program := work.New(t.Context(), work.Unlimited), emittest.Build(t, emittest.Usual(emit.CPP), source)
	for _, c := range cases {
		text, _ := judge.NewText(b, file, c)
		want, _ := file.Answer(b, c)
		if got, err := program.Run(judge.Join(text)); err != nil || !slices.Equal(strings.Fields(got), want.Words()) {
			t.Fatalf("on %s, C++ gives %q, %v; want %q", c.Key(), got, err, want)
		}
	}
}
