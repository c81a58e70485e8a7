package translate_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/emit/emittest"
	"github.com/dabiao/dabiao/internal/emit/translate"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/work"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(t *testing.T, text string) *script.File {
	return must(script.Load(t.Context(), "test.star", []byte(text), script.Options{Interpret: true}))
}

func loadFile(t *testing.T, name string) *script.File {
	return load(t, string(must(os.ReadFile(filepath.Join("testdata", name+".star")))))
}

func build(t *testing.T, f *script.File, j emittest.Judge, wide bool) emittest.Program {
	t.Helper()
	source, err := translate.Program(f, translate.Options{Lang: j.Lang, Comment: []string{f.Doc()}, Wide: wide})
	if err != nil {
		t.Fatal(err)
	}
	return emittest.Build(t, j, source)
}

// drawInput returns an input with as many cases as the file allows, up to a dozen.
func drawInput(t *testing.T, f *script.File, seed uint64) string {
	b, source := work.New(t.Context(), work.Unlimited), inputs.New(f, seed)
	cases, count := f.Spec().Cases, 12
	var texts []judge.Text
	var shared []problem.Value
	for len(texts) < count {
		c := must(source.Draw(b, inputs.Limits()))
		if shared == nil {
			shared = c.Values[:cases.Shared]
		}
		c = must(source.Fit(b, slices.Concat(shared, c.Values[cases.Shared:])))
		switch texts = append(texts, must(judge.NewText(b, f, c))); cases.Layout {
		case problem.Single:
			count = 1
		case problem.CountInField:
			count = int(problem.Clamp(shared[cases.Count]))
		}
	}
	return judge.Join(texts...)
}

// agree compares a translation with the interpreter.
func agree(t *testing.T, f *script.File, j emittest.Judge, wide bool) {
	t.Helper()
	program := build(t, f, j, wide)
	for seed := range uint64(3) {
		b, text := work.New(t.Context(), work.Unlimited), drawInput(t, f, seed)
		var want []string
		for answer, err := range f.Answers(b, slices.Values(must(judge.ReadInput(b, strings.NewReader(text), f)).Cases)) {
			want = append(want, must(answer, err)...)
		}
		if seed == 1 { // as Windows saves it
			text = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
		}
		output, err := program.Run(text)
		if err != nil {
			t.Fatalf("on %q: %v", text, err)
		}
		got := append(strings.Split(output, "\n"), make([]string, len(want))...)
		for i, line := range append(want, "") {
			if got[i] != line {
				t.Fatalf("on %q, line %d is\n%s\nand should be\n%s", text, i+1, got[i], line)
			}
		}
	}
}

func TestPythonAgreesWithTheInterpreter(t *testing.T) {
	for _, name := range strings.Fields(testFiles) {
		t.Run(name, func(t *testing.T) { agree(t, loadFile(t, name), emittest.Usual(emit.Python), false) })
	}
}

const testFiles = "integers containers functions names readers cycles sums misere wide"

// The slow tests build the other files.
func TestCPPAgreesWithTheInterpreter(t *testing.T) {
	for _, name := range []string{"readers", "cycles"} {
		t.Run(name, func(t *testing.T) { agree(t, loadFile(t, name), emittest.Usual(emit.CPP), false) })
	}
}

func TestStopsRatherThanGuess(t *testing.T) {
	f := load(t, "n = read_int(1, 1e18)\nprint(n * n // n)")
	program := build(t, f, emittest.Usual(emit.CPP), false)
	for input, want := range map[string]int{"4000000000": 3, "99999999999999999999": 3, "": 1, "1x": 1} {
		output, err := program.Run(input)
		if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != want || output != "" {
			t.Errorf("on %q: got %q and %v, want status %d", input, output, err, want)
		}
	}
	for _, input := range []string{"", "1x"} {
		if output, err := build(t, f, emittest.Usual(emit.Python), false).Run(input); err == nil {
			t.Errorf("on %q: Python printed %q", input, output)
		}
	}
}

func TestRefusalsNameTheLine(t *testing.T) {
	for line, want := range map[string]string{
		"print(n / 2)":                       "write //",
		"print(n * 1.5)":                     "float",
		"print(len({1: 2} if n else None))":  "both a dict and",
		"print(set([n]))":                    "print of a set",
		"print((lambda: lambda: n)()())":     "returns a function",
		"print(hash(str(n)))":                "the built-in hash",
		"print(str(n).title())":              "the method title",
		"print((lambda **named: n)())":       "** parameter",
		"print(wins(n))":                     "def moves",
		`print("%e" % n)`:                    "%e in a format",
		"print(len(n) if n < 0 else n)":      "len of (integer)",
		"print([x for x in n] if n else [])": "a loop over",
	} {
		_, err := translate.Program(load(t, "n = read_int(1, 9)\n"+line), translate.Options{})
		if r, ok := errors.AsType[*translate.Refusal](err); !ok || r.Line != 2 || !strings.Contains(r.Reason, want) {
			t.Errorf("%s: got %v, want a refusal of line 2 with %q", line, err, want)
		}
	}
}
