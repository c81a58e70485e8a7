package stress

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/stress/process"
	"github.com/dabiao/dabiao/internal/work"
)

// open loads a problem file that is written on one line, with | between statements.
func open(t *testing.T, text string) *script.File {
	t.Helper()
	file, err := script.Load(t.Context(), "test.star", []byte(strings.ReplaceAll(text, " | ", "\n")), script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// quick returns the source of a problem file that is its own law.
func quick(t *testing.T, text string) *Source {
	source, err := NewSource(t.Context(), open(t, text), Options{Law: open(t, text), Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	source.shrinkTime, source.stageWork = time.Hour, 20*work.Millisecond
	return source
}

// running returns the solution that runs a problem file, and so also holds each input against the readers.
func running(file *script.File) Solution {
	return func(ctx context.Context, text []byte) (result process.Result, err error) {
		b := work.New(ctx, work.Unlimited)
		input, err := judge.ReadInput(b, bytes.NewReader(text), file)
		if err != nil {
			return result, err
		}
		for answer, err := range problem.Answers(b, file, slices.Values(input.Cases)) {
			if err != nil {
				return result, err
			}
			result.Output = append(result.Output, answer.String()+"\n"...)
		}
		return result, nil
	}
}

func TestCheckShrinksInTheJudgesLayout(t *testing.T) {
	for _, test := range []struct{ readers, right, wrong, input string }{
		{"read_cases(until = '0 0') | a = read_int(0, 1e9) | b = read_int(0, 1e9)", "a + b", "(a + b) % 1000000",
			"1000000\n0 0\n"},
		{"read_cases(until = '') | s = read_word('a-c', (1, 500))", "len(s)", "min(len(s), 30)",
			strings.Repeat("a", 31) + "\n"},
		{"read_cases(50) | n = read_int(1, 900, total = 900) | e = read_parents(n)", "n", "n - (1 if n > 9 else 0)",
			"1\n10\n1 1 1 1 1 1 1 1 1\n"},
		{"i = read_cases(9) | n = read_int(1, 9)", "i, n", "1, n", "2\n"},
		{"a = read_int(1, 99)", "1, 23", "12, 3", "1\n"},
	} {
		source := quick(t, test.readers+" | print("+test.right+")")
		report, err := source.Check(t.Context(), running(open(t, test.readers+" | print("+test.wrong+")")), func(float64) {})
		if err != nil || report.Failure == nil || !strings.Contains(report.Failure.Input, test.input) ||
			len(report.Failure.Input) > len(test.input)+8 {
			t.Errorf("%s: %+v, %v; want the input %q", test.readers, report.Failure, err, test.input)
		}
	}
}

func TestFilesAreValidAndHaveBothAnswers(t *testing.T) {
	for _, text := range []string{
		"read_cases(30) | n = read_int(1, 300, total = 400) | a = read_ints(n, 1, 1e9) | print(sum(a) % 8 == 0)",
		"t = read_int(1, 7) | k = read_int(2, 9) | read_cases(count = t) | n = read_int(1, 1e18) | print(n % k == 0)",
		"n = read_int(2, 200) | e = read_tree(n) | print(max([len(v) for v in neighbours(n, e)]) == 2)",
		"i = read_cases(9) | s = read_word('ab', (1, 99)) | require(s == s[::-1]) | print(i, len(s) % 2 == 0)",
	} {
		files, err := quick(t, text).Files(t.Context(), 6, 20, 1)
		if err != nil {
			t.Fatal(text, err)
		}
		var outputs string
		for _, file := range files {
			got, err := running(open(t, text))(t.Context(), []byte(file.Input()))
			if outputs += file.Output(); err != nil || string(got.Output) != file.Output() {
				t.Errorf("%s: on %.200q: %q, %v; the file has %q", text, file.Input(), got.Output, err, file.Output())
			}
		}
		if yes, no := strings.Count(outputs, "True"), strings.Count(outputs, "False"); 3*yes < no || 3*no < yes {
			t.Errorf("%s: %d True and %d False", text, yes, no)
		}
	}
}

func TestWithoutALawTheSourceFallsShort(t *testing.T) {
	source, _ := NewSource(t.Context(), open(t, "n = read_int(1, 1e18) | print(len([i for i in range(n) if i % 3]))"), Options{})
	source.stageWork = 2 * work.Millisecond
	if files, err := source.Files(t.Context(), 3, 1, 1); err != nil || len(files) != 3 || !source.FallsShort() {
		t.Error(files, err)
	}
}

func TestOutputInGBKIsRight(t *testing.T) {
	solution := func(context.Context, []byte) (process.Result, error) {
		return process.Result{Output: []byte("\xd3\xae\r\n")}, nil // which is Ӯ in UTF-8
	}
	source := quick(t, "n = read_int(1, 3) | print('赢')")
	if report, err := source.Check(t.Context(), solution, func(float64) {}); err != nil || report.Failure != nil {
		t.Error(report.Failure, err)
	}
}
