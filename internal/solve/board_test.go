package solve

import (
	"flag"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/emit/emittest"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/verify"
)

// unhurried lets a search end by itself, however busy the machine is.
var unhurried = Options{Time: 5 * time.Minute}

func boardGame(t *testing.T, name string) game.Game {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", "boards", name+".star"))
	if err != nil {
		t.Fatal(err)
	}
	return gameOf(t, string(text))
}

// wholeBoards hides that a game is one of flips, so that a search assumes no theorem.
type wholeBoards struct{ game.Game }

// holdAgainstSearch demands that a law gives the outcomes of the larger boards that so much search reaches.
func holdAgainstSearch(t *testing.T, g game.Game, l *law.Law, work int64) {
	t.Helper()
	evaluator, err := law.Compile(l)
	if err != nil {
		t.Fatal(err)
	}
	search := table.NewSearch(wholeBoards{g}, table.Options{OutcomesOnly: true})
	aimer, compared := aim.New(g.Spec(), l, 99), 0
	for draw := 0; draw < 3000 && search.Work() < work; draw++ {
		p := aimer.Next(aim.Bound{Item: 48, Count: 16 + draw%33})
		if valid, _ := g.Valid(p); !valid || len(p.Items) <= smallCells {
			continue
		}
		want, err := search.ValueWithin(t.Context(), p, work/50)
		if err != nil || want != game.Unknown && want != evaluator.Outcome(p) {
			t.Fatalf("%s\nis wrong at %s, where search says %s (%v), in\n%s", l, p, want, err, g.Spec().Text)
		}
		if want != game.Unknown {
			compared++
		}
	}
	if compared == 0 {
		t.Fatalf("search reached no board of\n%s", g.Spec().Text)
	}
}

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
	if result.Grade != verify.Checked || !slices.Equal(labels, told) {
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

var slowBoards = flag.Bool("slow-boards", false, "also solve the games on boards that take longest")

func TestBoardGamesGetTheirLaws(t *testing.T) {
	if testing.Short() {
		t.Skip("solves many games")
	}
	slow := []string{"and_against_or", "turn_a_rectangle"}
	for name, want := range map[string]string{
		"and_against_or":            "tails",
		"claim_a_free_cross":        "min(empty_",
		"delete_unlike_neighbours":  "% 2",
		"divide_by_twos_or_threes":  "for i in range(cols)",
		"jump_right_in_rows":        "for r in range(rows)",
		"make_three_in_a_row":       "walls",
		"move_to_any_empty_cell":    "for j in places",
		"take_from_a_ring_and_turn": "tails % 2",
		"turn_a_rectangle":          "nim_product(",
		"turn_four_corners":         "nim_product(",
	} {
		t.Run(name, func(t *testing.T) {
			if !*slowBoards && slices.Contains(slow, name) {
				t.Skip("takes some seconds; run with -slow-boards")
			}
			g := boardGame(t, name)
			result := resultOf(t, g, unhurried)
			if result.Law == nil || !strings.Contains(result.Law.String(), want) || !emit.Fits(result.Law) {
				t.Fatalf("got %v, want a law with %q", result.Law, want)
			}
			holdAgainstSearch(t, g, result.Law, 300_000)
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

// The table stops far short of the constant, where the values change.
func TestACoinBeyondTheTableRefutesAFormula(t *testing.T) {
	g := gameOf(t, `position = row(max = 1000000)
def flips(i):
    return [(i,)] + [(j, i) for j in range(max(0, i - 700000), i)]`)
	l := &law.Law{Shape: g.Spec().Shape, Value: law.OverCoins(law.XorOf, game.Row, 1, law.Plus(law.Variable("i"), 1))}
	claim := verify.CoinClaim{Law: l, Unseen: make([]game.Cell, 100)}
	report, err := verify.CheckCoins(t.Context(), g.(game.Flipper), claim, 0)
	if report.Grade != verify.None || err != nil {
		t.Errorf("got %v, %v", report, err)
	}
}

// Counting every T agrees with these rules one move deep on any board where another T is left.
func TestACoinThatNeverTurnsIsNoticed(t *testing.T) {
	for _, text := range []string{
		`position = row(max = 300)
def moves(b):
    return [flip(b, [i]) for i in range(len(b)) if b[i] and i != 250]`,
		`position = grid(max = 60)
def moves(b):
    return [flip(b, [(r, c)]) for r, c in rectangle(len(b), len(b[0])) if b[r][c] and r * c < 2000]`,
	} {
		b := newBoardSearch(gameOf(t, text), Options{})
		f := &finding{grundy: true}
		f.Body = law.Apply(law.Mod, law.Apply(law.SumOf, law.Variable(law.BoardVar)), law.Int(2))
		if err := b.check(t.Context(), f); err != nil || len(f.report.Refuted) == 0 {
			t.Errorf("got %v, %v for\n%s", f.report, err, text)
		}
	}
}

// someOf returns a few different numbers from 1 to most, as a list in a rule file.
func someOf(r *rand.Rand, most int) string {
	numbers := r.Perm(most)[:1+r.IntN(3)]
	for i := range numbers {
		numbers[i]++
	}
	return strings.ReplaceAll(fmt.Sprint(numbers), " ", ", ")
}

// coinFamilies write the rules of random games on boards.
var coinFamilies = []func(r *rand.Rand) string{
	func(r *rand.Rand) string {
		return sometimesMisere(r) + fmt.Sprintf(`position = row(max = 300)
def flips(i):
    return [(i - d, i) for d in %s if d <= i] + [range(i + 1 - n, i + 1) for n in %s if n <= i + 1]`,
			someOf(r, 4<<r.IntN(3)), someOf(r, 5))
	},
	func(r *rand.Rand) string {
		return sometimesMisere(r) + fmt.Sprintf(`position = row(max = 120)
def moves(b):
    return [flip(b, range(i, i + n)) for n in %s for i in range(len(b) - n + 1) if %d not in b[i:i + n]]`,
			someOf(r, 4<<r.IntN(3)), r.IntN(2))
	},
	func(r *rand.Rand) string { // a pattern becomes a smaller one, which may be shorter
		width := 2 + r.IntN(3)
		from := 1 + r.IntN(1<<width-1)
		coins := func(n int) string { return strings.Join(strings.Split(fmt.Sprintf("%0*b", width, n), ""), ", ") }
		return sometimesMisere(r) + fmt.Sprintf(`position = row(max = 120)
old, new = (%s), (%s)[%d:]
def moves(b):
    return [b[:i] + new + b[i + len(old):] for i in range(len(b)) if b[i:i + len(old)] == old]`,
			coins(from), coins(r.IntN(from)), r.IntN(3)/2)
	},
	func(r *rand.Rand) string {
		return sometimesMisere(r) + fmt.Sprintf(`position = grid(max = 24)
def moves(b):
    return [flip(b, [(r, c), (r + y, c + x)]) for r, c in rectangle(len(b), len(b[0])) if b[r][c]
            for y, x in ((0, %d), (%d, %d)) if r + y < len(b) and c + x < len(b[0]) and b[r + y][c + x] <= %d]`,
			1+r.IntN(2), r.IntN(3), 1+r.IntN(2), r.IntN(2))
	},
}

// familiesOfParts counts the first families, whose boards fall into parts under normal play.
const familiesOfParts = 2

var coinGames = flag.Int("coin-games", 8, "how many games on boards to generate")

func TestLawsOfGeneratedCoinGamesHoldOnLargerBoards(t *testing.T) {
	if testing.Short() {
		t.Skip("searches large boards")
	}
	random := rand.New(rand.NewPCG(5, 1))
	for i := range *coinGames {
		family := i % len(coinFamilies)
		g, options := gameOf(t, coinFamilies[family](random)), Options{Time: time.Second}
		mustSolve := family < familiesOfParts && !g.Spec().Misere
		if mustSolve {
			options = unhurried
		}
		if result := resultOf(t, g, options); result.Law != nil {
			holdAgainstSearch(t, g, result.Law, 1_000_000)
		} else if mustSolve {
			t.Errorf("no law for\n%s", g.Spec().Text)
		}
	}
}
