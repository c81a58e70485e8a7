//go:build unix

package brute

import (
	"errors"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/work"
)

const oneNumber = "n = read_int(1, 1e6)"

// start returns the problem of a shell script, and the notes that it makes.
func start(t *testing.T, readers, shell string) (*Program, *[]string, error) {
	file, err := script.Load(t.Context(), "test.star", []byte(readers), script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var notes []string
	note := func(text string) { notes = append(notes, text) }
	program, err := Start(t.Context(), file, []string{"sh", "-c", shell}, Options{Note: note})
	return program, &notes, err
}

func ask(t *testing.T, p *Program, n int64) (problem.Answer, error) {
	return p.Fork().Answer(work.New(t.Context(), work.Unlimited), problem.Case{Values: []problem.Value{problem.Number(n)}})
}

func TestAProgramThatCannotBeUsedIsRefusedWithTheInput(t *testing.T) {
	for _, test := range []struct{ readers, shell, message string }{
		{oneNumber, "exit 4", `crashed (exit status 4) on the input "1\n"`},
		{oneNumber, "true", `printed nothing on the input "1\n"`},
		{oneNumber, "echo $$", `varies: on the input "1\n"`},
		{"read_cases(9)\n" + oneNumber, "read t; s=0; while read n; do s=$((s + n)); echo $s; done",
			`for the last case of the input "2\n1\n2\n" it prints "3", and for that case alone "2"`},
	} {
		if _, _, err := start(t, test.readers, test.shell); err == nil || !strings.Contains(err.Error(), test.message) {
			t.Errorf("%s: got %v; want %s", test.shell, err, test.message)
		}
	}
}

func TestLargeCasesThatGoWrongAreSetAside(t *testing.T) {
	for _, test := range []struct {
		shell, note string
		good, bad   int64
	}{
		{"read n; [ $n -le 12 ] && echo $n", "crashed (exit status 1) on the input", 12, 40},
		// 13! wraps around to a positive number, 17! to a negative one, and 34! to 0.
		{"read n; f=1; while [ $n -gt 1 ]; do f=$((f * n << 32 >> 32)); n=$((n - 1)); done; echo $f", "overflowed", 10, 13},
		{"read n; f=1; while [ $n -gt 0 ]; do f=$((f * 3 & 4294967295)); n=$((n - 1)); done; echo $f", "overflowed", 10, 21},
	} {
		p, notes, err := start(t, oneNumber, test.shell)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := ask(t, p, test.good); err != nil || len(*notes) != 1 || !strings.Contains((*notes)[0], test.note) {
			t.Errorf("%s: %v, with the notes %q", test.shell, err, *notes)
		}
		for _, n := range []int64{test.bad, 34} {
			if answer, err := ask(t, p, n); !errors.Is(err, errAside) {
				t.Errorf("%s: %d gives %v, %v", test.shell, n, answer, err)
			}
		}
	}
}

func TestRemaindersGetANoteAndGrowthDoesNot(t *testing.T) {
	for shell, want := range map[string]int{"echo $((n * n * n * n * n * n % 10007))": 1, "echo $((n * 1000))": 0} {
		if _, notes, err := start(t, oneNumber, "read n; "+shell); err != nil || len(*notes) != want {
			t.Errorf("%s: %v, with the notes %q", shell, err, *notes)
		}
	}
}

func TestSmallCasesAreBatched(t *testing.T) {
	p, _, err := start(t, "read_cases(until = '0')\n"+oneNumber, "while read n && [ $n != 0 ]; do echo $((-n * n)); done")
	if err != nil {
		t.Fatal(err)
	}
	if answer, err := ask(t, p, 100); err != nil || answer.String() != "-10000" || len(p.answers) < 2*p.runs {
		t.Errorf("%v, %v, with %d answers from %d runs", answer, err, len(p.answers), p.runs)
	}
}
