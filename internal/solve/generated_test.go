//go:build slow

package solve

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

// A gameFamily writes the rules of a random game. Its sizes are over 100 times the first table that a law is fitted to.
type gameFamily struct {
	name  string
	write func(r *rand.Rand) string
	sizes []table.Size
}

func sometimesMisere(r *rand.Rand) string {
	return fmt.Sprintf("misere = %s\n", []string{"False", "False", "False", "True"}[r.IntN(4)])
}

var families = []gameFamily{
	{"far-off subtraction", func(r *rand.Rand) string {
		return sometimesMisere(r) + fmt.Sprintf(`position = numbers("n")
def moves(n):
    return [n - t for t in (%d, %d, %d) if t <= n]`, 1+r.IntN(2), 2+r.IntN(5), 50<<r.IntN(10)+r.IntN(50))
	}, []table.Size{{1_700_000}}},
	{"division", func(r *rand.Rand) string {
		divisor := 2 + r.IntN(1<<(1+r.IntN(7)))
		return sometimesMisere(r) + fmt.Sprintf(`position = numbers("n", min = 1)
def moves(n):
    out = [n - t for t in range(1, %d) if t <= n]
    return out + ([n // %d] if n > 0 and n %% %d == 0 else [])`, 2+r.IntN(3), divisor, []int{1, divisor}[r.IntN(2)])
	}, []table.Size{{1_700_000}}},
	{"bounded Wythoff", func(r *rand.Rand) string {
		return sometimesMisere(r) + fmt.Sprintf(`position = numbers("a", "b", max = 1e9)
def moves(a, b):
    return ([(a - t, b) for t in range(1, min(a, %d) + 1)] + [(a, b - t) for t in range(1, min(b, %d) + 1)] +
            [(a - t, b - t) for t in range(1, min(a, b, %d) + 1)])`, 1+r.IntN(4), 1+r.IntN(4), 1+r.IntN(1<<r.IntN(7)))
	}, []table.Size{{700, 700}, {30, 20000}}},
	{"piles apart", func(r *rand.Rand) string {
		return sometimesMisere(r) + fmt.Sprintf(`position = piles(min = 1, max = 1e9)
def moves(p):
    return [replace(p, i, x - t) for i, x in enumerate(p) for t in (1, %d, %d) if t <= x]`, 2+r.IntN(3), 4<<r.IntN(7))
	}, []table.Size{{2, 900}, {4, 40}, {9, 8}}},
	{"piles together", func(r *rand.Rand) string {
		return fmt.Sprintf(`position = piles(min = 1, max = 1e9)
def moves(p):
    usable = [i for i in range(len(p)) if p[i] > 0]
    return [[x - 1 if i in chosen else x for i, x in enumerate(p)] for chosen in subsets(usable, min = 1, max = %d)]`,
			1+r.IntN(9))
	}, []table.Size{{3, 100}, {6, 12}, {12, 4}}},
}

func TestLawsOfGeneratedGamesHoldOnLargerTables(t *testing.T) {
	const gamesEach = 2
	laws := 0
	for i, f := range families {
		t.Run(f.name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(4, uint64(i)))
			for range gamesEach {
				g := gameOf(t, f.write(random))
				result := resultWithin(t, g, 2*work.Second)
				if result.Law == nil {
					continue
				}
				laws++
				for _, size := range f.sizes {
					holdAgainstTable(t, g, result.Law, size)
				}
			}
		})
	}
	if laws == 0 {
		t.Error("no game got a law, so nothing was tested")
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

var coinGames = flag.Int("coin-games", 4, "how many games on boards to generate")

func TestLawsOfGeneratedCoinGamesHoldOnLargerBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 1))
	for i := range *coinGames {
		family := i % len(coinFamilies)
		g, units := gameOf(t, coinFamilies[family](random)), 2*work.Second
		mustSolve := family < familiesOfParts && !g.Spec().Misere
		if mustSolve {
			units = work.Unlimited
		}
		if result := resultWithin(t, g, units); result.Law != nil {
			holdAgainstSearch(t, g, result.Law, 1_000_000)
		} else if mustSolve {
			t.Errorf("no law for\n%s", g.Spec().Text)
		}
	}
}
