package solve

import (
	"encoding/json"
	"math/bits"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/emit/emittest"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/verify"
)

const colouring = `
position = grid(max = 100)
judge(win = "-_-", lose = "=_=")
def flips(r, c):
    return connected(rectangle(r + 1, c + 1), containing = (r, c))
`

// colouringCases returns 50 boards of 100 by 100, of which every other one loses by the editorial's law.
func colouringCases() (boards []game.Position, answers string) {
	const side = 100
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 50 {
		p, cells, odd := game.Position{Items: make([]int64, side*side), Cols: side}, map[int]int{}, map[int]int64{}
		for cell := range p.Items {
			r, c := cell/side, cell%side
			class := r + c
			if r == 0 || c == 0 {
				class = bits.TrailingZeros(uint(r + c + 1))
			}
			p.Items[cell], cells[class] = random.Int64N(2), cell
			odd[class] ^= p.Items[cell]
		}
		for class, cell := range cells {
			p.Items[cell] ^= odd[class]
		}
		p.Items[random.IntN(len(p.Items))] ^= int64(i % 2)
		boards, answers = append(boards, p), answers+[]string{"=_=\n", "-_-\n"}[i%2]
	}
	return boards, answers
}

func TestColouringFromRulesToAcceptedPrograms(t *testing.T) {
	g := gameOf(t, colouring)
	result := resultOf(t, g, unhurried)
	var labels []string
	for _, step := range result.Steps {
		labels = append(labels, step.Label.String())
	}
	told := []string{"Tabulated", "Losing", "Closure", "Basis", "Simple", "Parts", "Classes", "Cases"}
	if result.Grade != verify.Proved || !slices.Equal(labels, told) {
		t.Fatalf("%s, after the steps %v", result.Grade, labels)
	}
	const class = "class(r, c) = ctz(r + c + 1) if r == 0 or c == 0 else r + c"
	if !slices.Contains(result.Law.Lines(), class) {
		t.Errorf("got %s, want %s", result.Law, class)
	}
	sample, err := judge.ReadCases(strings.NewReader("3  2 3 HHH HHH  2 3 HHH TTH  2 1 T H"), g.Spec())
	if err != nil {
		t.Fatal(err)
	}
	boards, want := colouringCases()
	for _, c := range sample {
		boards = append(boards, c.Position)
	}
	var input strings.Builder
	if err := judge.WriteCases(&input, g.Spec(), boards); err != nil {
		t.Fatal(err)
	}
	for _, lang := range emit.Langs {
		t.Run(string(lang), func(t *testing.T) {
			source, err := emit.Source(result.Law, emit.Options{Lang: lang, Judge: g.Spec().Judge})
			if err != nil {
				t.Fatal(err)
			}
			if got := emittest.Run(t, lang, source, input.String()); got != want+"=_=\n-_-\n-_-\n" {
				t.Errorf("got %q from\n%s", got, source)
			}
		})
	}
}

func TestSmallLimitsAreProved(t *testing.T) {
	for _, text := range []string{
		"position = grid(max = 9)\ndef flips(r, c):\n    return [[(r, c), (y, x)] for y in range(r) for x in range(c)]",
		"position = row(max = 9)\ndef moves(b):\n    return [b[1:], b[:-1 - b[-1]]] if b else []",
	} {
		g := gameOf(t, text)
		result := resultOf(t, g, unhurried)
		if result.Grade != verify.Proved {
			t.Fatalf("%s for\n%s", result.Grade, text)
		}
		holdAgainstTable(t, wholeBoards{g}, result.Law, table.Size{9, 1}[:g.Spec().Shape.Kind-game.Row+1])
	}
}

func TestTheStoryShowsCoinsByTheirLetters(t *testing.T) {
	g := gameOf(t, "position = row(max = 50)\njudge(letters = '01')\ndef flips(i):\n    return [(j, i) for j in range(i)]")
	told, _ := json.Marshal(resultOf(t, g, unhurried).Steps)
	if regexp.MustCompile(`\b[HT]+\b`).Match(told) || !strings.Contains(string(told), `"100000 "`) {
		t.Errorf("got %s", told)
	}
}
