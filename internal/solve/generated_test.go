package solve

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/dabiao/dabiao/internal/table"
)

// A family writes the rules of a random game. Its sizes are over 100 times the first table that a law is fitted to.
type family struct {
	name  string
	write func(r *rand.Rand) string
	sizes []table.Size
}

func sometimesMisere(r *rand.Rand) string {
	return fmt.Sprintf("misere = %s\n", []string{"False", "False", "False", "True"}[r.IntN(4)])
}

var families = []family{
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
	if testing.Short() {
		t.Skip("fills large tables")
	}
	const gamesEach = 4
	laws := 0
	for i, f := range families {
		t.Run(f.name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(4, uint64(i)))
			for range gamesEach {
				g := gameOf(t, f.write(random))
				result := resultOf(t, g, Options{Time: 2 * time.Second})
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
