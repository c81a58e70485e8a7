package find

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

var (
	rowShape  = game.Shape{Kind: game.Row, Min: []int64{1}, Max: []int64{100}}
	gridShape = game.Shape{Kind: game.Grid, Min: []int64{1}, Max: []int64{100}}
)

func pilesShape(low, high int64, ordered bool) game.Shape {
	return game.Shape{Kind: game.Piles, Min: []int64{low}, Max: []int64{high}, Count: 100, Ordered: ordered}
}

// wordsOf returns the source of every list of so many items from low to high that the shape allows, shortest first.
func wordsOf[T bool | int64](shape game.Shape, lengths []int, low, high int64, f func(p []int64) T) *Source {
	var samples []Sample
	for _, length := range lengths {
		for code := range intPower(high-low+1, length) {
			p := game.At()
			for ; len(p.Items) < length; code /= high - low + 1 {
				p.Items = append(p.Items, low+code%(high-low+1))
			}
			if shape.IsBoard() {
				p.Cols = length
			}
			if shape.Kind != game.Piles || shape.Ordered || slices.IsSorted(p.Items) {
				samples = append(samples, Sample{p, numberOf(f(p.Items))})
			}
		}
	}
	return NewSource(shape, isTruth[T](), samples)
}

func isTruth[T bool | int64]() bool {
	_, is := any(*new(T)).(bool)
	return is
}

func numberOf(value any) int64 {
	if holds, ok := value.(bool); ok {
		return truthOf(holds)
	}
	return value.(int64)
}

func one[T bool | int64](f func(n int64) T) *Source {
	return lineOf(isTruth[T](), 1500, func(n int64) int64 { return numberOf(f(n)) })
}

func two[T bool | int64](f func(a, b int64) T) *Source {
	return squareOf(isTruth[T](), 50, func(a, b int64) int64 { return numberOf(f(a, b)) })
}

func three[T bool | int64](lastLimit int64, f func(a, b, c int64) T) *Source {
	shape := boxShape(0, 1e9, "a", "b", "c")
	shape.Max[2] = lastLimit
	src := wordsOf(shape, []int{3}, 0, 11, func(p []int64) T { return f(p[0], p[1], p[2]) })
	src.samples = slices.DeleteFunc(src.samples, func(s Sample) bool { return s.Items[2] > lastLimit })
	return src
}

func piles[T bool | int64](f func(p []int64) T) *Source {
	return wordsOf(pilesShape(1, 1000, false), []int{1, 2, 3, 4}, 1, 12, f)
}

func upToThree(f func(p []int64) bool) *Source {
	shape := pilesShape(0, 1000, false)
	shape.Count = 3
	src := wordsOf(shape, []int{1, 2}, 0, 50, f)
	src.samples = append(src.samples, wordsOf(shape, []int{3}, 0, 9, f).samples...)
	return src
}

func row[T bool | int64](f func(coins []int64) T) *Source {
	return wordsOf(rowShape, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, 0, 1, f)
}

// total sums a function of each item.
func total(items []int64, f func(i int, x int64) int64) (sum int64) {
	for i, x := range items {
		sum += f(i, x)
	}
	return sum
}

func residues(p []int64, r int64) int64 {
	return total(p, func(_ int, x int64) int64 { return truthOf(x%3 == r) })
}

func equalPairs(p []int64) int64 {
	return total(p, func(i int, x int64) int64 { return total(p[:i], func(_ int, y int64) int64 { return truthOf(x == y) }) })
}

func binary(coins []int64) int64 { return total(coins, func(i int, x int64) int64 { return x << i }) }
func tailPlaces(coins []int64) int64 {
	return total(coins, func(i int, x int64) int64 { return x * int64(i) })
}
func ctz(n int64) int64       { return int64(bits.TrailingZeros64(uint64(n))) }
func popcount(n int64) int64  { return int64(bits.OnesCount64(uint64(n))) }
func digitsOf(n int64) []byte { return strconv.AppendInt(nil, n, 10) }

// Each finder, alone, must give a formula that fits and whose words hold the wanted ones.
func TestEachFinder(t *testing.T) {
	for _, c := range []struct {
		find finder
		src  *Source
		want string
	}{
		{findPeriod, one(func(n int64) bool { return n%7 == 0 || n%7 == 2 }), "n % 7 in (0, 2)"},
		{findPeriod, one(func(n int64) bool { return n%9 == 4 || n == 15 }), "n == 15 or n % 9 == 4"},
		{findPeriod, one(func(n int64) int64 { return n/3*2 + n%3%2 }), "2 * (n // 3)"},
		{findSurd, one(func(n int64) int64 { return floorOf(math.Sqrt2, n) }), "sqrt("},
		{findSurd, one(func(n int64) bool { return floorOf(1/math.Phi, n+1) > floorOf(1/math.Phi, n) }), "sqrt(5)"},
		{findSurd, two(func(a, b int64) int64 { return floorOf((float64(b)+math.Sqrt(float64(b*b+4)))/2, a) }), "sqrt("},
		{findFraction, two(func(a, b int64) int64 { return a * b / (b + 1) }), "a * b // (b + 1)"},
		{findRecurrence, one(halving), "f("},
		{findLandmarks, one(func(n int64) bool { return popcount(n+1) == 1 }), "n in (0, 1, 3, 7, 15"},
		{findLandmarks, one(func(n int64) int64 { return truthOf(n > 20) + truthOf(n > 300) }), "(21, 301)"},
		{findAutomata, one(func(n int64) bool { return n&(n>>1) == 0 }), "digits(n, 2)"},
		{findAutomata, two(func(a, b int64) bool { return popcount(a&b)%3 == 0 }), "read("},
		{findPowers, one(func(n int64) int64 { return 1 << (n % 5) }), "2**(n % 5)"},
		{findExpression, one(func(n int64) bool { return n%2 == 0 && ctz(n)%2 == 1 }), "ctz(n) % 2"},
		{findExpression, two(func(a, b int64) bool { return (a+1)%(b+1) == 0 }), "a % (b + 1) == b"},
		{findExpression, three(1e9, func(a, b, c int64) bool { return 2*a+5*c == 3*b+4 }), "5 * c"},
		{findInLists, one(func(n int64) bool { return slices.Max(digitsOf(n))%2 == 0 }), "max(decimal_digits) % 2"},
		{findInLists, row(func(coins []int64) bool { return binary(coins)&(binary(coins)>>1) == 0 }), "tail_runs"},
		{findCountByCount, upToThree(func(p []int64) bool { return len(p) == 2 && p[0] == floorOf(math.Phi, p[1]-p[0]) }), "sqrt(5)"},
		{findFewerCoordinates, two(func(_, b int64) bool { return b%5 == 1 }), "b % 5 == 1"},
		{findLattice, two(func(a, b int64) int64 { return (a%3*5 + b%4*b%4*3) % 7 }), "a % 3"},
		{findHalving, two(func(a, b int64) int64 { return popcount(a ^ b) }), "f(a // 2, b // 2)"},
		{findProduct, two(func(a, b int64) int64 { return a%7 ^ b%5 }), "a % 7"},
		{findSorted, three(1e9, func(a, b, c int64) bool { return a+b+c == 2*max(a, b, c) }), "in_order("},
		{findCaseByCase, three(1, func(a, b, c int64) int64 { return c*(a^b) + (1-c)*(a%3) }), "c == 0"},
		{findFewPositions, two(func(a, b int64) bool { return a+b == 1 || a == 2 && b == 2 }), "a == 2 and b == 2"},
		{findBorders, two(func(a, b int64) int64 { return truthOf(b == 0)*(a%3) + truthOf(b > 0)*(a^b) }), "b == 0"},
		{findPileClasses, piles(func(p []int64) bool { return residues(p, 1) > residues(p, 2) }), "x % 3"},
		{findPairTerms, piles(func(p []int64) int64 { return equalPairs(p) % 2 }), "correction("},
		{findInFeatures, piles(func(p []int64) bool { return p[0]%2 == int64(len(p)%2) }), "min(p)"},
		{findInFeatures, row(func(coins []int64) bool { return tailPlaces(coins)%2 == 0 }), "sum_of_tail_places % 2"},
		{findSummary, piles(func(p []int64) bool { return p[len(p)-1]%(p[0]+1) == 0 }), "max(p)"},
		{findReaders, row(func(coins []int64) bool { return binary(coins)%5 == 0 }), "board"},
	} {
		found := c.find(work.New(t.Context(), work.Unlimited), c.src, 1)
		var words []string
		for _, f := range found {
			if f = f.simplified(); c.src.Fits(f) {
				words = append(words, f.Law(c.src.Shape, c.src.Truth).String())
			}
		}
		if !strings.Contains(strings.Join(words, "\n"), c.want) {
			t.Errorf("got %.300q, want %q", words, c.want)
		}
	}
}

func TestLawsArePutAsAPersonWould(t *testing.T) {
	for _, c := range []struct {
		src  *Source
		want string
	}{
		{one(func(n int64) bool { return n%2 == 0 || n == 1 }), "n == 1 or n % 2 == 0"},
		{one(func(n int64) bool { return n&(n-1) == 0 }), "lowbit(n) == n"},
		{two(func(a, b int64) bool { return a == 0 && b == 0 }), "a == 0 and b == 0"},
		{two(func(a, b int64) bool { return a%2 == 0 && b%2 == 0 }), "a % 2 == 0 and b % 2 == 0"},
		{two(func(a, b int64) int64 { return a * b / 3 }), "a * b // 3"},
		{two(func(a, b int64) int64 { return a * b / 2 }), "a * b // 2"},
		{one(func(n int64) int64 { return (n + 1) & -(n + 1) }), "lowbit(n + 1)"},
	} {
		found := Propose(work.New(t.Context(), work.Unlimited), c.src, 1)
		if len(found) == 0 {
			t.Errorf("no formula, want %s", c.want)
		} else if got := found[0].Body.String(); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
