//go:build slow

package rules

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/table"
)

// The optimiser sees all that the grammar can write, with numbers and then with rows of coins in the variables.
func TestGeneratedRulesExplore(t *testing.T) {
	const end = `
    return a + 3 * b + 5 * c + sum(t + u) + 7 * sum([i * x for i, x in enumerate(l + m)]) + sum([sum(x) for x in out])
def moves(n):
    return range(n)
`
	valued, list := 0.0, seeds(40)
	for _, seed := range list {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 3)), large: seed%4 == 0, words: seed%8 == 2 || seed%8 == 4}
		head := `position = numbers("a", "b", min = -2)
start = lambda a, b: (digest(a, b) % 53,)
def digest(a, b):` + a.body()
		if seed%2 == 1 {
			head = `position = row()
start = lambda board: (digest(board) % 53,)
def digest(board):
    a, b, c, t, u, l, m = board[0], board[1], sum(board), board[2:], board[:3], list(board), list(board[::-1])
    out = []
    l[c % 8] = 1 - l[a]` + a.suite(2, false) + "\n    l[b] = a"
		}
		// Recursion would keep the optimiser out.
		plainHelpers := strings.NewReplacer("fall(n - 1, x + n)", "x", "halves(n // 2)", "[1]").Replace(helpers)
		valued += explorationAgrees(t, strings.ReplaceAll(head, "return out", "return a")+end+plainHelpers, 4, false)
	}
	if valued < 0.6*float64(len(list)) {
		t.Errorf("it valued only %.1f of %d tables", valued, len(list))
	}
}

// Each helper builds a list in a way that the loop over a table keeps out of memory, or must not.
func TestListsThatHelpersBuild(t *testing.T) {
	const moves = `
def moves(b):
    return [helper(b, r, c) for r in range(len(b)) for c in range(len(b[0])) if b[r][c]]
`
	for name, helper := range map[string]string{
		"rows": "q = [list(row) for row in b]; q[r][c] = 0; q[r // 2][c // 2] *= q[0][0]; return q",
		"aliases": "row = list(b[r]); q = [row if i == r else b[i] for i in range(len(b))]; same = row; " +
			"same[c] = 0; row[0] = row[0] & row[-1]; return q",
		"not coins": "q = [list(row) for row in b]; q[r][c] = 2; return [[x % 2 for x in row] for row in q]",
		"resized":   "row = list(b[r]); row.pop(c); row.append(0); return replace(b, r, row)",
		"chosen row": "q = [list(row) for row in b]; q[r][c] = 0; q[sum(b[0]) % len(b)][sum(b[1]) % 4] = 0; " +
			"return q",
		"snapshot": "row = list(b[r]); row[c] = 0; old = tuple(row); row[c] = 1; return replace(b, r, old)",
		"several returns": "return flip(b, [(r, x) for x in left(c, b[r]) if b[r][x]])\n" +
			"def left(c, row):\n    if c == 0: return [0]\n    xs = [c]\n" +
			"    while xs[-1] > 0 and row[xs[-1] - 1]: xs.append(xs[-1] // 2)\n    return xs",
	} {
		t.Run(name, func(t *testing.T) {
			text := "position = grid()" + moves + "def helper(b, r, c):\n    " + helper + "\n"
			if share := sweepAgrees(t, text, table.Size{3, 5}, false); share < 0.4 {
				t.Errorf("the loop filled only %.0f%% of the table", 100*share)
			}
		})
	}
}
