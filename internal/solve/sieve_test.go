package solve

import (
	"slices"
	"testing"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

func itemsWithin(shape game.Shape) (all [][]int64) {
	eachInBox(shape.Min, shape.Max, func(p []int64) bool {
		all = append(all, slices.Clone(p))
		return true
	})
	return all
}

func TestASieveAgreesWithTheTable(t *testing.T) {
	for _, rules := range []string{
		`position = numbers("n", min = 5, max = 2000)
def moves(n):
    return [n - r * r for r in range(1, isqrt(n) + 1)]`,
		`position = numbers("n", "m", min = 1, max = 63)
def moves(n, m):
    return ([(n - k, m - t) for k in range(1, n + 1) for t in range(0, m + 1, k)] +
            [(n - t, m - k) for k in range(1, m + 1) for t in range(0, n + 1, k)])`,
		`position = numbers("a", "b", max = 32)
misere = True
def moves(a, b):
    return [(a - x, b - y) for x, y in ((2, 0), (0, 3), (1, 5), (7, 2)) if x <= a and y <= b]`,
		`position = numbers("a", "b", "c", max = 16)
def moves(a, b, c):
    ways = ((1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0), (1, 0, 1), (0, 1, 1))
    return [(a - k * x, b - k * y, c - k * z) for x, y, z in ways for k in range(1, 17)
            if k * x <= a and k * y <= b and k * z <= c]`,
	} {
		g := gameOf(t, rules)
		shape := g.Spec().Shape
		s, ok := newSieve(t.Context(), g, itemsWithin(shape))
		if !ok {
			t.Fatalf("no sieve for\n%s", rules)
		}
		losing, _ := s.losing(work.New(t.Context(), work.Unlimited))
		losing = slices.DeleteFunc(losing, func(p []int64) bool { return !shape.Contains(game.At(p...)) })
		holdAgainstTable(t, g, find.Listed(shape, losing).Law(shape, true), shape.Max)
	}
}

func TestNoSieveWhereStepsDependOnThePosition(t *testing.T) {
	for _, steps := range []string{"range(1, n // 2 + 1)", "divisors(n)", "range(1, min(n, 2 + n % 2) + 1)"} {
		g := gameOf(t, "position = numbers('n', min = 1, max = 61)\ndef moves(n):\n    return [n - t for t in "+steps+"]")
		if _, ok := newSieve(t.Context(), g, itemsWithin(g.Spec().Shape)); ok {
			t.Errorf("a sieve was made for %s", steps)
		}
	}
}
