package answer

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/solve"
)

var (
	op       = law.Apply
	num      = law.Int
	x, piles = law.Variable("x"), law.Variable(law.PilesVar)
)

func xorOfEach(value *law.Node, funcs ...*law.Func) *law.Law {
	return &law.Law{Value: op(law.XorOf, law.Bind(law.Map, "x", piles, value)), Funcs: funcs}
}

func mod(n *law.Node, m int64) *law.Node { return op(law.Mod, n, num(m)) }
func is(n *law.Node, k int64) *law.Node  { return op(law.Eq, n, num(k)) }

// lowering returns the rules in which a pile x may be lowered to any size in a range.
func lowering(sizes string) string {
	return "position = piles(max = 1e18)\ndef moves(p):\n" +
		"  return [replace(p, i, y) for i, x in enumerate(p) for y in " + sizes + "]"
}

// difference returns the piles that only one of two positions has.
func difference(before, after []int64) (gone, come []int64) {
	surplus := map[int64]int{}
	for i, pile := range slices.Concat(before, after) {
		if surplus[pile]++; i >= len(before) {
			surplus[pile] -= 2
		}
	}
	for pile, count := range surplus {
		gone = append(gone, slices.Repeat([]int64{pile}, max(0, count))...)
		come = append(come, slices.Repeat([]int64{pile}, max(0, -count))...)
	}
	return gone, come
}

// lowersOne returns a test that a move lowers one pile, by no more than most allows.
func lowersOne(most func(pile int64) int64) func(before, after []int64) bool {
	return func(before, after []int64) bool {
		gone, come := difference(before, after)
		return len(gone) == 1 && len(come) == 1 && come[0] < gone[0] && gone[0]-come[0] <= most(gone[0])
	}
}

func all(pile int64) int64 { return pile }

// A hugeGame has too many moves to list. Its legal says what a move is, without the rule file.
type hugeGame struct {
	name, rules string
	law         *law.Law
	counts      []int
	legal       func(before, after []int64) bool
}

func hugeGames() []hugeGame {
	third, a, b := op(law.Div, x, num(3)), law.Variable("a"), law.Variable("b")
	gap := op(law.Abs, op(law.Sub, a, b))
	evenSteps := law.Bind(law.Filter, "x", op(law.Range, num(0), op(law.Len, piles)), is(mod(x, 2), 0))
	onEvenSteps := law.Bind(law.Map, "x", evenSteps, op(law.Item, piles, x))
	return []hugeGame{
		{"nim", "nim", &law.Law{Value: op(law.XorOf, piles)}, []int{1, 3, 20, 20_000}, lowersOne(all)},
		{"misère nim", "misere_nim", &law.Law{Lose: op(law.If, is(op(law.MaxOf, piles), 1),
			is(op(law.XorOf, piles), 1), is(op(law.XorOf, piles), 0))}, []int{1, 2, 3, 20}, lowersOne(all)},
		{"remainders", lowering("range(max(0, x - pow(10, 12)), x)"), xorOfEach(mod(x, 1e12+1)), []int{1, 4},
			lowersOne(func(int64) int64 { return 1e12 })},
		{"quotients", lowering("range(x - 6)"), xorOfEach(op(law.Div, x, num(7))), []int{2, 5}, lowersOne(all)},
		{"a third at most", lowering("range(x - x // 3, x)"), xorOfEach(law.Called("g", x), &law.Func{
			Name: "g", Params: []string{"x"}, Body: op(law.If, op(law.Lt, x, num(3)), num(0),
				op(law.If, is(mod(x, 3), 0), third, law.Called("g", law.Plus(op(law.Sub, x, third), -1)))),
		}), []int{1, 4}, lowersOne(func(pile int64) int64 { return pile / 3 })},
		{"lasker", "lasker", xorOfEach(op(law.If, is(mod(x, 4), 3), law.Plus(x, 1),
			op(law.If, is(mod(x, 4), 0), law.Plus(x, -1), x))), []int{2, 3, 9, 5000}, isLaskerMove},
		{"staircase", "staircase", &law.Law{Value: op(law.XorOf, onEvenSteps)}, []int{2, 5, 30}, isStaircaseMove},
		{"wythoff", "wythoff", &law.Law{Lose: op(law.Eq, op(law.Min, a, b), op(law.Surd, gap, gap, num(5), num(2)))},
			[]int{2}, isWythoffMove},
	}
}

func isLaskerMove(before, after []int64) bool {
	gone, come := difference(before, after)
	return len(gone) == 1 && (len(come) == 0 || len(come) == 1 && come[0] < gone[0] ||
		len(come) == 2 && come[0]+come[1] == gone[0])
}

func isStaircaseMove(before, after []int64) bool {
	for i := range before {
		if moved := before[i] - after[i]; moved > 0 {
			want := slices.Clone(before)
			if want[i] -= moved; i > 0 {
				want[i-1] += moved
			}
			return after[i] >= 0 && slices.Equal(after, want)
		}
	}
	return false
}

func isWythoffMove(before, after []int64) bool {
	fromA, fromB := before[0]-after[0], before[1]-after[1]
	return min(fromA, fromB, after[0], after[1]) >= 0 && fromA+fromB > 0 && (fromA == 0 || fromB == 0 || fromA == fromB)
}

func parseItems(t *testing.T, text string) (items []int64) {
	for word := range strings.FieldsSeq(text) {
		item, err := strconv.ParseInt(word, 10, 64)
		if err != nil {
			t.Fatal(err)
		}
		items = append(items, item)
	}
	return items
}

func TestWinningMovesAmongHugePiles(t *testing.T) {
	for _, test := range hugeGames() {
		t.Run(test.name, func(t *testing.T) {
			g, random := load(t, test.rules), rand.New(rand.NewPCG(1, 2))
			var typed []string
			for _, count := range test.counts {
				for range max(1, 40/count) {
					p := game.At(make([]int64, count)...)
					for i := range p.Items {
						p.Items[i] = 1 + random.Int64N(g.Spec().Shape.Max[0]>>random.IntN(8))
					}
					typed = append(typed, p.String())
				}
			}
			answers := ask(t, g, test.law, Options{Move: true}, typed...)
			evaluator, _ := law.Compile(test.law)
			for i, found := range answers {
				after := parseItems(t, found.Move)
				if !found.Complete || found.Outcome == game.Win &&
					(!test.legal(parseItems(t, typed[i]), after) || evaluator.Outcome(game.At(after...)) != game.Lose) {
					t.Errorf("from %.200s: %v, by %.200q", typed[i], found.Outcome, found.Move)
				}
			}
		})
	}
}

func TestWinningMoveInASumOfHugePiles(t *testing.T) {
	g := load(t, "position = numbers('n')\ndef moves(n): return [m for m in range(n)]")
	const a, b = 1<<59 + 12345, 1<<40 + 999
	got := ask(t, g, &law.Law{Value: law.Variable("n")}, Options{Move: true}, fmt.Sprint(a, " + ", b, " + 5"))[0]
	if want := fmt.Sprint(b^5, " + ", b, " + 5"); got.Move != want {
		t.Errorf("got %q, want %q", got.Move, want)
	}
}

func TestWinningBlockOnALargeBoard(t *testing.T) {
	g, random := load(t, "colouring"), rand.New(rand.NewPCG(1, 2))
	solved, err := solve.Solve(t.Context(), g, solve.Options{Time: 2 * time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	board := game.Position{Items: make([]int64, 100*100), Cols: 100}
	for i := range board.Items {
		board.Items[i] = random.Int64N(2)
	}
	won := ask(t, g, solved.Law, Options{Move: true}, board.String())[0]
	if won.Outcome != game.Win || !won.Complete || ask(t, g, solved.Law, Options{}, won.Move)[0].Outcome != game.Lose {
		t.Errorf("got %v, by %.200q", won.Outcome, won.Move)
	}
}

func TestWinningMoveByALawOfStates(t *testing.T) {
	g := load(t, `position = numbers('n', min = 2, max = 1e18)
def start(n): return (n, n - 1)
def moves(n, most): return [(n - t, t) for t in range(1, min(n, most) + 1)]`)
	n := law.Variable("n")
	states := &law.Law{
		Shape: game.Shape{Names: []string{"n", "most"}, Min: []int64{0, 0}, Max: []int64{1e18, 1e18}},
		Lose:  op(law.Or, is(n, 0), op(law.Lt, law.Variable("most"), op(law.Lowbit, n))),
	}
	got := ask(t, g, &law.Law{Lose: op(law.Eq, op(law.Lowbit, n), n), States: states}, Options{Move: true}, fmt.Sprint(1<<50+8))[0]
	if want := fmt.Sprint(1<<50, 8); !strings.Contains(strings.ReplaceAll(got.Move, ",", ""), want) {
		t.Errorf("got %q, want %q", got.Move, want)
	}
}
