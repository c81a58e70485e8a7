package verify

import (
	"flag"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

var (
	plantings = flag.Int("plantings", 0, "how many rare changes to plant, in place of the usual count")
	firstSeed = flag.Int("seed", 0, "the seed of the first of them")
)

// A host is a game with a known law, into which a rare change is planted.
type host struct {
	name         string
	head         string // up to and with the line that defines moves
	moves, leap  string // the usual list, and a move to a losing state
	lose, states *law.Node
	size         table.Size
	witness      func(r *rand.Rand) game.Position
	conditions   func(r *rand.Rand, p game.Position) []string // that hold at p, and seldom elsewhere
}

func evenSum(list string) *law.Node {
	return remainderIsZero(law.Apply(law.SumOf, law.Variable(list)), 2)
}

const (
	withTurns = `position = numbers("n", min = 1)
def start(n):
    return (n, 0)
def moves(n, turn):`
	takesInTurn = "[(n - t, 1 - turn) for t in (1, 2, 3) if t <= n]"
)

var (
	numberHost = host{"a number", "position = numbers(\"n\", min = 1)\ndef moves(n):",
		"[n - t for t in range(1, min(n, 3) + 1)]", "0", everyFourth, nil, table.Size{200}, someNumbers(1, 59), ofNumber}
	pairHost = host{"two numbers", "position = numbers(\"a\", \"b\", max = 1e9)\ndef moves(a, b):",
		"[q for q in [(a - 1, b), (a, b - 1)] if min(q) >= 0]", "(0, 0)", evenTotalOf2, nil, table.Size{12, 12},
		someNumbers(2, 29), ofPair}
	pilesHost = host{"piles", "position = piles(min = 1, max = 1e9)\ndef moves(p):",
		"[without(p, i) if x == 1 else replace(p, i, x - 1) for i, x in enumerate(p)]", "()", evenPileSum, nil,
		table.Size{3, 6}, somePiles, ofPiles}
	rowHost = host{"a row", "position = row(max = 200)\ndef moves(b):",
		"[flip(b, [i]) for i in range(len(b)) if b[i]]", "(0,) * len(b)", evenSum(law.BoardVar), nil, table.Size{8},
		someBoard(1, 120), ofRow}
	gridHost = host{"a grid", "position = grid(max = 20)\ndef moves(b):",
		"[flip(b, [(r, c)]) for r, c in rectangle(len(b), len(b[0])) if b[r][c]]", "((0,),)", evenSum(law.BoardVar), nil,
		table.Size{3, 3}, someBoard(14, 14), ofGrid}
	statesHost = host{"start, with a law of states", withTurns, takesInTurn, "(0, 0)", everyFourth, everyFourth,
		table.Size{200}, someNumbers(1, 59), ofNumber}
	startHost = host{"start", withTurns, takesInTurn, "(0, 0)", everyFourth, nil, table.Size{200}, someNumbers(1, 59), ofNumber}

	// The hosts that take longer to check have fewer turns.
	hosts = []host{
		numberHost, pairHost, pilesHost, rowHost, numberHost, pairHost, gridHost, statesHost, numberHost, pairHost,
		pilesHost, numberHost, pairHost, rowHost, numberHost, pairHost, pilesHost, numberHost, pairHost, startHost,
	}
)

func someNumbers(count, mostBits int) func(*rand.Rand) game.Position {
	return func(r *rand.Rand) (p game.Position) {
		for range count {
			p.Items = append(p.Items, 300+r.Int64N(1<<(9+r.IntN(mostBits-8))))
		}
		return p
	}
}

func somePiles(r *rand.Rand) (p game.Position) {
	top := int64(2) << r.IntN(24)
	for range 4 + r.IntN(1<<r.IntN(7)) {
		p.Items = append(p.Items, 1+r.Int64N(top))
	}
	slices.Sort(p.Items)
	return p
}

func someBoard(rows, cols int) func(*rand.Rand) game.Position {
	return func(r *rand.Rand) game.Position {
		p := game.Position{Cols: cols/3 + 1 + r.IntN(cols-cols/3)}
		for range p.Cols * (rows/3 + 1 + r.IntN(rows-rows/3)) {
			p.Items = append(p.Items, r.Int64N(2))
		}
		return p
	}
}

func tuple(items []int64) string {
	return "(" + strings.ReplaceAll(strings.Trim(fmt.Sprint(items), "[]"), " ", ", ") + ",)"
}

func total(items []int64) (sum int64) {
	for _, x := range items {
		sum += x
	}
	return sum
}

func ofNumber(r *rand.Rand, p game.Position) []string {
	n, m, f := p.Items[0], 1000+r.Int64N(1<<(10+r.IntN(20))), fmt.Sprintf
	var digits []int64
	for _, d := range fmt.Sprint(n) {
		digits = append(digits, int64(d-'0'))
	}
	return []string{
		f("n == %d", n), f("3 * n + 7 == %d", 3*n+7), f("n in (5, %d, %d)", n, n/3*4+1), f("n %% %d == %d", m, n%m),
		f("n > %d and n < %d", n-3, n+3), f("n // 100 == %d", n/100), f("n %% 97 == %d and n %% 89 == %d", n%97, n%89),
		f("n %% 13 == %d and n %% 17 == %d and n %% 19 == %d and n %% 23 == %d", n%13, n%17, n%19, n%23),
		f("n * n %% %d == %d", m, (n%m)*(n%m)%m), f("n ^ %d == %d", m, n^m), f("abs(n - %d) < 2", n),
		f("digits(n)[:6] == list(%s)", tuple(digits[:min(6, len(digits))])),
		f("sum(digits(n)) == %d and popcount(n) == %d", total(digits), bits.OnesCount64(uint64(n))),
		f("{%d: 1, 2: 0}.get(n, 0)", n), f("any([n == h for h in (1, %d)])", n), f("1 // (1 + abs(n - %d))", n),
		f("str(n).endswith(%q)", fmt.Sprint(n)[max(0, len(digits)-7):]),
	}
}

func ofPair(r *rand.Rand, p game.Position) []string {
	a, b, m, f := p.Items[0], p.Items[1], 100+r.Int64N(5000), fmt.Sprintf
	return []string{
		f("(a, b) == (%d, %d)", a, b), f("(a, b) in [(1, 2), (%d, %d)]", a, b), f("a == %d and b == %d", a, b),
		f("3 * a - b == %d", 3*a-b), f("a + b == %d and a - b == %d", a+b, a-b), f("a * b == %d", a*b),
		f("a %% %d == %d and b %% %d == %d", m, a%m, m, b%m), f("a ^ b == %d", a^b),
		f("max(abs(a - %d), abs(b - %d)) <= 1", a, b), f("min(a, b) == %d", min(a, b)),
		f("any([a == x and b == y for x, y in [(0, 1), (%d, %d)]])", a, b),
	}
}

func ofPiles(_ *rand.Rand, p game.Position) []string {
	n, f := len(p.Items), fmt.Sprintf
	first, last := p.Items[0], p.Items[n-1]
	return []string{
		f("len(p) == %d", n), f("sum(p) == %d and len(p) > 3", total(p.Items)), f("p == %s", tuple(p.Items)),
		f("len(p) > 3 and p[-1] - p[0] == %d", last-first), f("len(p) >= %d and p[0] == %d", n, first),
		f("len(set(p)) == %d and len(p) > 3", len(slices.Compact(slices.Clone(p.Items)))),
		f("len([x for x in p if x %% 2 == %d]) >= %d", last%2, max(1, len(slices.DeleteFunc(slices.Clone(p.Items),
			func(x int64) bool { return x%2 != last%2 })))),
		f("%d in p and %d in p and len(p) > 3", first, last), f("p[-3:] == %s and len(p) > 3", tuple(p.Items[n-3:])),
	}
}

func ofRow(r *rand.Rand, p game.Position) []string {
	n, f := len(p.Items), fmt.Sprintf
	at := r.IntN(n - 24)
	word := tuple(p.Items[at : at+24])
	return []string{
		f("len(b) == %d", n), f("sum(b) == %d", total(p.Items)), f("b == %s", tuple(p.Items)),
		f("b[%d:%d] == %s", at, at+24, word), f("any([b[i:i + 24] == %s for i in range(len(b))])", word),
		f("len(b) > %d and b[%d] == %d and b[-1] == %d", n-1, at, p.Items[at], p.Items[n-1]),
		f("len(b) > 30 and all([b[i] == x for i, x in enumerate(%s)])", tuple(p.Items[:24])),
	}
}

func ofGrid(r *rand.Rand, p game.Position) []string {
	rows, f := p.Rows(), fmt.Sprintf
	row := func(i int) string { return tuple(p.Items[i*p.Cols : (i+1)*p.Cols]) }
	return []string{
		f("len(b) == %d and len(b[0]) == %d", rows, p.Cols), f("len(b) * len(b[0]) == %d", len(p.Items)),
		f("sum([sum(line) for line in b]) == %d and len(b) > 4", total(p.Items)),
		f("%s in b and %s in b", row(r.IntN(rows)), row(0)), f("b[:3] == (%s, %s, %s)", row(0), row(1), row(2)),
	}
}

// plant returns the host's rules with a change, under a condition. The change makes a losing position win, or else
// leaves a winning one with no move.
func (h host) plant(r *rand.Rand, condition string, loses bool) string {
	changes := []string{"if %[1]s:\n        return LOSE\n    return %[2]s", "return [q for q in %[2]s if not (%[1]s)]"}
	if loses {
		changes = []string{"if %[1]s:\n        return WIN\n    return %[2]s", "return %[2]s + ([%[3]s] if %[1]s else [])"}
	}
	return h.head + "\n    " + strings.NewReplacer("%[1]s", condition, "%[2]s", h.moves, "%[3]s", h.leap).Replace(changes[r.IntN(2)])
}

func (h host) law(g game.Game) *law.Law {
	l := &law.Law{Shape: g.Spec().Shape, Lose: h.lose}
	if h.states != nil {
		shape := game.Shape{Names: []string{"n", "turn"}, Min: []int64{0, 0}, Max: []int64{l.Shape.Max[0], 1}}
		l.States = &law.Law{Shape: shape, Lose: h.states}
	}
	return l
}

func (h host) check(t *testing.T, g game.Game, seed uint64) Report {
	options := table.Options{OutcomesOnly: true, Jobs: 1}
	exact, err := table.Fill(t.Context(), g, h.size, options)
	if err != nil {
		t.Fatal(err)
	}
	report, err := NewChecker(g, table.NewSearch(g.Fork(), options), seed).Check(work.New(t.Context(), work.Unlimited),
		Claim{Law: h.law(g), Fitted: isSmall, Table: exact.All(), Dense: len(g.Spec().Shape.Names) == 1})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// movesAt returns what the rules do first at p, as text.
func movesAt(t *testing.T, g game.Game, p game.Position) string {
	start, err := g.Start(p)
	if err != nil {
		t.Fatal(err)
	}
	var moves []string
	ending, err := g.Moves(t.Context(), start[0], func(parts []game.State) bool {
		moves = append(moves, fmt.Sprint(parts))
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(ending, moves)
}

// plantChanges checks the laws of the hosts against rules with a planted change. The truth is known: the change acts
// at its witness, and turns the answer there, so the law is false.
func plantChanges(t *testing.T, first, count int) {
	if *plantings > 0 {
		first, count = *firstSeed, *plantings
	}
	var refuted, withheld int
	for seed := first; seed < first+count; seed++ {
		r, h := rand.New(rand.NewPCG(uint64(seed), 0)), hosts[seed%len(hosts)]
		plain := gameOf(t, h.head+"\n    return "+h.moves)
		evaluator, err := law.Compile(h.law(plain))
		if err != nil {
			t.Fatal(err)
		}
		witness := h.witness(r)
		conditions := h.conditions(r, witness)
		text := h.plant(r, conditions[r.IntN(len(conditions))], evaluator.Outcome(witness) == game.Lose)
		g := gameOf(t, text)
		if movesAt(t, g, witness) == movesAt(t, plain, witness) {
			t.Fatalf("seed %d: the change does not act at %s in\n%s", seed, witness, text)
		}
		switch report := h.check(t, g, uint64(seed)); {
		case report.Grade != None:
			t.Errorf("seed %d: a law that is false at %s is %s, for\n%s", seed, witness, report.Grade, text)
		case len(report.Refuted) > 0:
			refuted++
		default:
			withheld++
		}
	}
	t.Logf("of %d false laws, %d were refuted and %d withheld", count, refuted, withheld)
}

func TestPlantedChangesAreFound(t *testing.T) { plantChanges(t, 0, len(hosts)) }
