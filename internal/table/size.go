package table

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A Size says how far a table goes. For numbers it is the largest of each; for piles, the most piles and the largest
// pile; for a row, its length; and for a grid, its rows and columns.
type Size []int64

var (
	sizeSeparator = regexp.MustCompile(`[xX×*]`)
	sizePower     = regexp.MustCompile(`^(\d{1,19})([eE^])(\d{1,2})$`)
)

// ParseSize reads a size such as 100, 1e6, 2^20 or 4x10. One number stands for all of a game's numbers.
func ParseSize(text string, shape game.Shape) (Size, error) {
	var size Size
	for _, word := range sizeSeparator.Split(text, -1) {
		n, ok := parseCount(strings.TrimSpace(word))
		if !ok {
			return nil, fmt.Errorf("size %q: %q is not a whole number that fits 64 bits; write %s",
				text, word, form(shape))
		}
		size = append(size, n)
	}
	return size.normal(shape)
}

func parseCount(word string) (int64, bool) {
	parts := sizePower.FindStringSubmatch(word)
	if parts == nil {
		n, err := strconv.ParseInt(word, 10, 64)
		return n, err == nil
	}
	n, _ := new(big.Int).SetString(parts[1], 10)
	exponent, _ := new(big.Int).SetString(parts[3], 10)
	if parts[2] == "^" {
		n.Exp(n, exponent, nil)
	} else {
		n.Mul(n, exponent.Exp(big.NewInt(10), exponent, nil))
	}
	return n.Int64(), n.IsInt64()
}

// form tells a user how to write a size.
func form(shape game.Shape) string {
	switch {
	case shape.Kind == game.Piles:
		return "the most piles and the largest pile, such as 4x10"
	case shape.Kind == game.Row:
		return "the length of the row, such as 16"
	case shape.Kind == game.Grid:
		return "the rows and the columns, such as 4x4"
	case len(shape.Names) == 1:
		return "the largest " + shape.Names[0] + ", such as 100"
	}
	return "one number, or one for each of " + strings.Join(shape.Names, ", ") +
		", such as 100" + strings.Repeat("x20", len(shape.Names)-1)
}

// normal returns a copy of s with an item for each number, or says why s does not suit the shape.
func (s Size) normal(shape game.Shape) (Size, error) {
	least := []int64{1, 1}
	switch shape.Kind {
	case game.Numbers:
		least = shape.Min
	case game.Piles:
		least[1] = shape.Min[0]
	case game.Row:
		least = least[:1]
	}
	full := slices.Clone(s)
	if shape.Kind == game.Numbers && len(s) == 1 {
		full = slices.Repeat(s, len(least))
	}
	if len(full) != len(least) {
		return nil, fmt.Errorf("size %v does not suit this game; write %s", s, form(shape))
	}
	for i, n := range full {
		if n < least[i] {
			return nil, fmt.Errorf("size %v holds no position; the least size is %v", s, Size(least))
		}
	}
	return full, nil
}

// atLeast returns s with each item raised to that of other, which may be nil.
func (s Size) atLeast(other Size) Size {
	larger := slices.Clone(s)
	for i, n := range other {
		larger[i] = max(larger[i], n)
	}
	return larger
}

// String writes s as ParseSize reads it.
func (s Size) String() string { return strings.ReplaceAll(game.At(s...).String(), " ", "x") }

// sides returns the rows and columns of a size of board.
func (s Size) sides() (rows, cols int) {
	if len(s) == 1 {
		return 1, int(s[0])
	}
	return int(s[0]), int(s[1])
}

// covers reports whether p is among the positions up to s, valid or not. A nil size covers nothing.
func (s Size) covers(shape game.Shape, p game.Position) bool {
	switch {
	case s == nil:
		return false
	case shape.IsBoard():
		rows, cols := s.sides()
		return p.Cols == cols && len(p.Items) == rows*cols
	case shape.Kind == game.Piles:
		shape.Count, shape.Max = int(s[0]), s[1:]
	default:
		shape.Max = s
	}
	return shape.Contains(p)
}

// Positions returns the count of positions up to s, valid or not. It is exact up to 2^53, and may be +Inf.
func (s Size) Positions(shape game.Shape) float64 {
	switch shape.Kind {
	case game.Row, game.Grid:
		rows, cols := s.sides()
		return math.Pow(2, float64(rows)*float64(cols))
	case game.Piles:
		return pileLists(float64(s[0]), extent(shape.Min[0], s[1]), shape.Ordered)
	}
	count := 1.0
	for i, high := range s {
		count *= extent(shape.Min[i], high)
	}
	return count
}

// extent counts the integers from low to high.
func extent(low, high int64) float64 { return float64(uint64(high-low)) + 1 }

// pileLists counts the lists of 1 to count piles, each of one of so many sizes.
func pileLists(count, sizes float64, ordered bool) float64 {
	switch {
	case sizes == 1:
		return count
	case ordered:
		return math.Round((math.Pow(sizes, count) - 1) / (sizes - 1) * sizes)
	}
	lists := 1.0 // C(count + sizes, count), which counts the empty list too
	for k := 1.0; k <= min(count, sizes) && !math.IsInf(lists, 1); k++ {
		lists = lists * (max(count, sizes) + k) / k
	}
	return math.Round(lists) - 1
}
