package rules

import (
	"testing"

	"github.com/dabiao/dabiao/internal/table"
)

// The limit on memory leaves room for a bit a cell, and not for a byte.
func TestCompiledLoopFillsBits(t *testing.T) {
	for text, size := range map[string]table.Size{
		"position = numbers('n', min = 1)\ndef moves(n): return [n - 1, n // 2, n // 7] if n else []":    {300000},
		"position = numbers('a', 'b')\ndef moves(a, b): return [(a // 2, b // 3), (a, b // 2)][:b]":      {600, 500},
		"position = numbers('n')\ndef moves(n): return [n + 1] if n % 9999 == 1 else [n // 3][:n]":       {300000},
		"position = row()\ndef moves(b): return [flip(b, [i - 1, i]) for i in range(1, len(b)) if b[i]]": {18},
	} {
		for _, misere := range []string{"", "\nmisere = True"} {
			g := load(t, text+misere, Options{})
			bits, err := table.Fill(t.Context(), g, size, table.Options{OutcomesOnly: true, Memory: 100_000})
			bytes, plainErr := table.Fill(t.Context(), plainGame{g}, size, table.Options{OutcomesOnly: true})
			if err != nil || plainErr != nil {
				t.Fatal(text, err, plainErr)
			}
			for p, want := range bytes.All() {
				if got := bits.At(p); got != want {
					t.Fatalf("%s: %v is %v; want %v", text+misere, p, got, want)
				}
			}
		}
	}
}
