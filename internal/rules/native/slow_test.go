//go:build slow

package native_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/rules/native"
	"github.com/dabiao/dabiao/internal/rules/script"
)

const triesOfAnOperation = 400

func TestANoteNamesTheLine(t *testing.T) {
	for _, line := range []string{"x = n << 70", "x = int(n / 2)", `x = sum([len(connected(range(n * 9), 9)) for i in range(5000)])`} {
		var notes []string
		text := fmt.Sprintf("n = read_int(1, 9)\n%s\nprint(x > 0, len([i for i in range(9000000) if i %% 3 < i %% 5]))", line)
		f := native.New(load(t, text, script.Options{Note: func(note string) { notes = append(notes, note) }}), 1)
		got, err := f.Answer(unlimited(t), numbers(4))
		if err != nil || got.String() != "True 5400000" || len(notes) != 1 || !strings.HasPrefix(notes[0], "p.star:2: ") {
			t.Errorf("%s: got %v, %v, and the notes %q", line, got, err, notes)
		}
	}
}

func TestThousandsOfBranches(t *testing.T) {
	var text strings.Builder
	text.WriteString("n = read_int(0, 9999)\ndef f(x):\n if x == 0:\n  y = 1\n")
	for i := 1; i < 3000; i++ {
		fmt.Fprintf(&text, " elif x == %d:\n  y = x * %d\n", i, i)
	}
	text.WriteString(" else:\n  y = 0\n return y\nprint(f(n) + [" + strings.Repeat("7, ", 5000) + "][n])")
	if got, err := native.New(load(t, text.String(), script.Options{}), 1).Run(unlimited(t), numbers(2000)); got.String() != "4000007" {
		t.Errorf("got %v, %v", got, err)
	}
}
