package rules

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// readCases returns the rule files in a file of cases, after its preface. One that gives no position is the body of
// function, under header.
func readCases(t *testing.T, name, header string) []string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	cases := strings.Split(strings.ReplaceAll(string(text), "\r", ""), "---\n")[1:]
	for i, body := range cases {
		if !strings.Contains(body, "position") {
			cases[i] = asBody(header, body)
		}
	}
	return cases
}

const movesOfN = "position = numbers(\"n\")\ndef moves(n):"

func asBody(header, body string) string {
	return header + strings.ReplaceAll("\n"+strings.TrimSuffix(body, "\n"), "\n", "\n    ") + "\n"
}

// firstError loads a rule file and lists the moves of a small position.
func firstError(ctx context.Context, text string, options Options) error {
	g, err := Load(ctx, "test.star", []byte(text), options)
	if err != nil {
		return err
	}
	p := game.At(5)
	if g.Spec().Shape.IsBoard() {
		p = game.Position{Items: []int64{1, 1}, Cols: 2}
	}
	states, err := g.Start(p)
	if err == nil {
		_, err = g.Moves(ctx, states[0], func([]game.State) bool { return true })
	}
	return err
}

func TestMistakesGetPlainMessages(t *testing.T) {
	for _, text := range readCases(t, "testdata/mistakes.txt", movesOfN) {
		lines := strings.Split(text, "\n")
		line := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "###") })
		_, want, _ := strings.Cut(lines[line], "### ")
		for _, interpret := range []bool{false, true} {
			got := fmt.Sprint(firstError(t.Context(), text, Options{Interpret: interpret}))
			if !strings.HasPrefix(got, fmt.Sprintf("test.star:%d: ", line+1)) || !strings.Contains(got, want) {
				t.Errorf("got %q for\n%s", got, text)
				break
			}
		}
	}
}

func TestRunawayRulesStopAtALimit(t *testing.T) {
	for body, flag := range map[string]string{
		"while True:\n    pass":                                  "--steps",
		"out = []\nwhile n:\n    out.append(n)\nreturn out":      "--steps",
		"return [k for k in range(pow(10, 12)) if k * n < 0]":    "--steps",
		"return list(range(pow(10, 12)))":                        "--",
		"return sorted(range(pow(10, 12)))":                      "--memory",
		"return [max(range(pow(10, 15)))]":                       "--",
		"return [0] * pow(10, 9)":                                "--",
		"return [pow(n, pow(10, 12))]":                           "--steps",
		"return [1 << pow(10, 12)]":                              "--memory",
		"while True:\n    n *= n":                                "--steps",
		"xs = [n]\nwhile True:\n    xs += xs":                    "--",
		"xs = [n]\nwhile True:\n    xs.extend(list(xs))":         "--",
		"s = 'ab'\nwhile True:\n    s = s + s":                   "--",
		"a, b = 1, 1\nwhile True:\n    a, b = b, a + b":          "--steps",
		"x = [n]\nfor _ in range(60):\n    x = [x, x]\nprint(x)": "--steps",
		"s = repr('a' * 10000)\nreturn [len(s.replace('a', s))]": "--memory",
		"return [pow(n, 1000)]":                                  "--memory",
		"return moves(n + 1)":                                    "--memory",
		"return [len(subsets(range(60)))]":                       "--steps",
		"return [len(product(*[range(100)] * 9))]":               "--",
		"return [len(connected(rectangle(9, 9), (0, 0)))]":       "--steps",
		"return [gcd(*range(pow(10, 12)))]":                      "--",
	} {
		for _, interpret := range []bool{false, true} {
			err := firstError(t.Context(), asBody(movesOfN, body),
				Options{Interpret: interpret, Steps: 1e6, Memory: 16 << 20})
			if limit, ok := errors.AsType[*game.LimitError](err); !ok || !strings.HasPrefix(limit.Flag, flag) ||
				!strings.HasPrefix(limit.What, "test.star:") {
				t.Errorf("interpreted: %v; got %v, want a limit that %s raises, for\n%s", interpret, err, flag, body)
			}
		}
	}
}

func TestContextStopsTheRules(t *testing.T) {
	for _, text := range []string{"while True:\n    pass\n", asBody(movesOfN, "while True:\n    pass")} {
		for _, interpret := range []bool{false, true} {
			ctx, cancel := context.WithCancel(t.Context())
			go cancel()
			err := firstError(ctx, text, Options{Interpret: interpret, Steps: 1e18})
			if !errors.Is(err, context.Canceled) {
				t.Errorf("interpreted: %v; got %v for\n%s", interpret, err, text)
			}
		}
	}
}
