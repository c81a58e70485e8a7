package judge_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/work"
)

// open loads readers that are written on one line, with | between statements.
func open(t *testing.T, readers string) (*script.File, *work.Budget) {
	t.Helper()
	file, err := script.Load(t.Context(), "test.star", []byte(strings.ReplaceAll(readers, " | ", "\n")), script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return file, work.New(t.Context(), work.Unlimited)
}

const list = "read_cases(9) | n = read_int(1, 5, total = 6) | a = read_ints(n, 1, 9, sorted = True)"

func TestInputIsReadAndWrittenAsJudgesDo(t *testing.T) {
	for _, test := range []struct{ readers, input, cases string }{
		{list, "2\n1\n7\n2\n3 4\n", "(1, (7,))(2, (3, 4))"},
		{"read_cases(until = '0 0') | a = read_int(0, 9) | b = read_int(0, 9)", "0 1\n1 0\n0 0\n", "(0, 1)(1, 0)"},
		{"read_cases(until = '') | s = read_word('a-z', (1, 9))", "ab\nc\n", `("ab",)("c",)`},
		{"t = read_int(1, 9) | k = read_int(1, 9) | read_cases(count = t) | n = read_int(1, 9)", "2 5\n3\n4\n",
			"(2, 5, 3)(2, 5, 4)"},
		{"n = read_int(1, 9) | e = read_parents(n)", "3\n1 2\n", "(3, ((1, 2), (2, 3)))"},
		{"e = read_parents(3, weight = 'xy')", "1 x\n1 y\n", `(((1, 2, "x"), (1, 3, "y")),)`},
		{"l = read_lists(2, (0, 2), -5, 5) | c = read_choice('UP', 'DOWN')", "0\n2 -1 4\nUP\n", `(((), (-1, 4)), "UP")`},
		{"w = read_words(2, '.#', 2) | m = read_matrix(1, 2, 0, 1e30)", ".#\n##\n0 100000000000000000000\n",
			`((".#", "##"), ((0, 100000000000000000000),))`},
		{"n = read_int(0, 9) | s = read_word('ab', n) | k = read_int(0, 9)", "0\n\n4\n", `(0, "", 4)`},
	} {
		file, b := open(t, test.readers)
		windows := "\xff\xfe" + strings.Join(strings.Split(strings.ReplaceAll(test.input, "\n", "\r\n"), ""), "\x00") + "\x00"
		for _, text := range []string{test.input, windows, strings.Join(strings.Fields(test.input), " \t")} {
			input, err := judge.ReadInput(b, strings.NewReader(text), file)
			var keys string
			var batch judge.Batch
			for _, c := range input.Cases {
				written, _ := judge.NewText(b, file, c)
				keys += c.Key()
				batch.Add(written)
			}
			if err != nil || keys != test.cases || judge.Join(batch.Texts...) != test.input {
				t.Errorf("%s: %q gives %s, %v", test.readers, text, keys, err)
			}
		}
	}
}

func TestBadInputNamesBothLines(t *testing.T) {
	const pairs = "read_cases(2, until = '0 0') | a = read_int(1, 9) | b = read_int(1, 9) | require(a < b)"
	for _, test := range []struct{ readers, input, message string }{
		{list, "", "line 1: the input ends before the number of cases"},
		{list, "10", "line 1: the number of cases, which read_cases reads first, is 10, outside the limits of 0 to 9"},
		{list, "2\n1\n7\n", "line 3: the input ends after 1 of its 2 cases"},
		{list, "1\n3\n1 2", "line 3: case 1: the input ends before a[2] (line 3 of the rules)"},
		{list, "1\n2\n1\n10", "line 4: case 1: a[1] is 10, and must be from 1 to 9 (line 3 of the rules)"},
		{list, "1\n1\n2.5", `line 3: case 1: a[0] should be an integer, not "2.5" (line 3 of the rules)`},
		{list, "1\n2\n2\n1", "line 3: case 1: a must be sorted, and has 2 before 1 (line 3 of the rules)"},
		{list, "1\n1\n1\n\n5", `line 5: "5" follows the last case: the count of cases is 1`},
		{list, "2\n3 1 1 1\n4 1 1 1 1",
			"line 3: case 2: the total of n over the cases so far is 7, and must be at most 6 (line 2 of the rules)"},
		{list, "1 " + strings.Repeat("9", 1<<20), "line 1: case 1: n is " + strings.Repeat("9", 40) +
			"…, and must be from 1 to 5 (line 2 of the rules)"},
		{pairs, "1 2\n2 1\n0 0", "line 2: case 2: the case breaks require(a < b) (line 4 of the rules)"},
		{pairs, "1 2\n", `line 1: the input ends without the "0 0" that read_cases waits for`},
		{pairs, "1 2\n0 0\n3", `line 3: "3" follows the "0 0" that ends the input`},
		{pairs, "1 2\n1 2\n1 2\n0 0", "line 3: there are more cases than the limit of 2"},
		{"s = read_word('01', 3)", "012", `line 1: s[2] is "2", and must be one of 0 1 (line 1 of the rules)`},
		{"l = read_lists(1, (1, 2), 0, 9)", "3 1 1 1",
			"line 1: l[0]'s length is 3, and must be from 1 to 2 (line 1 of the rules)"},
	} {
		file, b := open(t, test.readers)
		if _, err := judge.ReadInput(b, strings.NewReader(test.input), file); err == nil || err.Error() != test.message {
			t.Errorf("%.40q: got %v; want %s", test.input, err, test.message)
		}
	}
}

func TestDrawnCasesSurviveTheirText(t *testing.T) {
	file, b := open(t, "read_cases(until = '0') | n = read_int(0, 9) | m = read_int(0, 9) | "+
		"g = read_graph(n, m, weight = (-9, 9)) | r = read_rows(m, 'LR', (0, 1e20)) | s = read_word('ab', (0, 2))")
	source, written := inputs.New(file, 1), 0
	for range 200 {
		c, _ := source.Draw(b, inputs.Size{Length: 6, Magnitude: inputs.Limit})
		text, err := judge.NewText(b, file, c)
		if err == judge.ErrUnwritable {
			continue
		}
		input, err := judge.ReadInput(b, strings.NewReader(judge.Join(text, text)), file)
		if written++; err != nil || len(input.Cases) != 2 || input.Cases[1].Key() != c.Key() {
			t.Fatalf("%s became %v, %v", c.Key(), input.Cases, err)
		}
	}
	if written < 50 {
		t.Errorf("only %d cases could be written", written)
	}
}

func TestAListThatCasesShareIsCheckedOnce(t *testing.T) {
	const n = 3000
	file, b := open(t, "n = read_int(1, 1e5) | a = read_ints(n, 1, 9) | read_cases(1e5) | i = read_int(1, n)")
	ones := fmt.Sprint(n, strings.Repeat(" 1", n), " ")
	input, err := judge.ReadInput(b, strings.NewReader(ones+ones), file)
	if err != nil || len(input.Cases) != n || b.Spent() > n*n/4 {
		t.Errorf("%d cases in %d units, %v", len(input.Cases), b.Spent(), err)
	}
}
