package solve

import (
	"testing"

	"github.com/dabiao/dabiao/internal/problem/octal"
)

func TestMatchingFindsTheCodeOfAStrip(t *testing.T) {
	const strip = "position = numbers('n', min = 1, max = 15)\ndef start(n):\n    return ((0,) * n,)\ndef moves(s):\n    return "
	for moves, want := range map[string]string{
		"[(replace(s, i, 1),) for i in range(len(s)) if 1 not in s[max(0, i - 1):i + 2]]":                    "octal:0.137",
		"[(s[:i] + (1,) * k + s[i + k:],) for k in (1, 2) for i in range(len(s)) if s[i:i + k] == (0,) * k]": "octal:0.77",
		// One cell is special, which no heap can know.
		"[(s[:i] + (1,) * k + s[i + k:],) for k in (1, 2) for i in range(len(s)) if s[i:i + k] == (0,) * k and i != 6]": "",
	} {
		left := valuesLeft(t.Context(), gameOf(t, strip+moves), Options{})
		if match, _ := octal.Matching(1, left, 3); len(left) != 15 || match != (octal.Match{Code: want}) {
			t.Errorf("%s: got %v from %d strips, want %q", moves, match, len(left), want)
		}
	}
}
