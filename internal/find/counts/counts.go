// Package counts finds the laws of tables of counts: exact integers, fractions, or remainders.
//
// A brute force gives few terms, so a formula is measured in bits, and must be shorter than the values that it
// explains. Conjectures (counts.go) then holds it against values that it was not fitted to (surprise.go).
//
// The search (search.go) runs finders on a table (table.go). All arithmetic is in one ring (ring.go), in which one
// linear solve (span.go, relation.go) weighs terms that are written as text (template.go, evaluate.go).
//
//	polynomials.go     polynomials, quasi-polynomials and rational functions
//	recurrences.go     recurrences along a line, over a grid, and over digits
//	sums.go            sums of up to three of the atoms of atoms.go
//	products.go        products of up to four of the factors of factors.go
//	exceptions.go      first values and edges, where a relation does not hold yet
//
// The other finders reduce a table to simpler ones, and hand those back to the search.
//
//	coordinates.go     fewer or smaller numbers, coefficients in one of them, and a part for each
//	cofactors.go       a known factor, times a polynomial or a sequence
//	transforms.go      differences, ratios, and binomial and divisor sums
//	multiplicative.go  values at prime powers
//	multisets.go       Euler's transform
//	inverse.go         the places at which a slow line rises
//	cases.go           regions and residues
package counts

import (
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// MaxArity is the most numbers that a value may depend on.
	MaxArity = 6
	// MaxDepth is the most reductions in a row. Each takes some 20 times as long as the last; none takes some 20 ms.
	MaxDepth = 2
	// MaxPoints is the most values worth passing. No law that is found here needs more to show.
	MaxPoints = 2400

	// MaxCells is the most results that a law can keep within the memory of a judge.
	MaxCells = 30_000_000

	// ExactPrime is the modulus in which exact values are compared, so their remainders by it serve as well as they do.
	// It is the greatest safe prime of 61 bits: no small number's powers repeat early.
	ExactPrime = 1<<61 - 2373

	// AmpleBits of surprise leave about one false law in ten million tables of noise.
	AmpleBits = 24

	// longestInGrid bounds a law of several numbers, in bits. A longer one is a patchwork of the rows that it has seen.
	longestInGrid = 150
)

// A Point is one value of a table.
type Point struct {
	At    []int64
	Value *big.Rat
}

// A Table is what a law is wanted for.
type Table struct {
	Shape   game.Shape // the numbers, whose Max says how fast the law must be
	Points  []Point    // the simplest first
	Modulus int64      // of which the values are remainders, up to law.MaxModulus; 0 where they are exact
}

// A Conjecture is a law that was fitted to the first points of a table, and then gave all the others.
type Conjecture struct {
	Law   *law.Law
	Steps []story.Step

	Fitted   int     // how many points the finders saw
	Bits     float64 // the length of the law, with the choices that the search made on its way
	Rule     float64 // the same, without its exceptions
	Saved    float64 // the bits by which the law is shorter than all the values, and no more than they hold
	Surprise float64 // the bits of the values that it predicted, less those of trying other formulas on them first
}

// Conjectures yields laws of a table that take up to depth reductions: those with fewer first, and then the shorter.
func Conjectures(b *work.Budget, source Table, depth int) iter.Seq[Conjecture] {
	return func(yield func(Conjecture) bool) {
		whole, ok := newSearch(b, source.Modulus).tableOf(source)
		if !ok {
			return
		}
		views, tried := []*table{whole.first(whole.fittable())}, map[string]bool{}
		if !whole.wide() {
			views = append(views, views[0].unreduced())
		}
		for level := range 2 * (depth + 1) {
			for _, seen := range views {
				seen.root, seen.thorough = true, level%2 == 1
				for _, f := range seen.formulas(level / 2) {
					words := whole.lawOf(f, source.Shape).String()
					if tried[words] || f.bits >= whole.bits() || whole.isPatchwork(f) {
						continue
					}
					fitted := whole.places[seen.points[seen.len()-1]] + 1
					if tried[words] = true; whole.obeys(f) && !yield(whole.conjecture(f, fitted, level/2, len(tried), source.Shape)) {
						return
					}
				}
			}
		}
	}
}

// isPatchwork reports whether a formula of several numbers is so long that it may only follow the rows that it has seen.
func (t *table) isPatchwork(f formula) bool {
	return t.arity > 1 && f.bits > max(t.interiorBits(), plainBits)
}

// unreduced returns those remainders that have not grown to their modulus yet, as exact values. Most finders need a
// large field.
func (t *table) unreduced() *table {
	s := newSearch(t.budget, 0)
	s.funcs = t.funcs
	small := s.newTable(t.arity, t.limit)
	for i, p := range t.points {
		whole := true
		for axis := range t.arity {
			last, known := t.value(p.moved(axis, -1))
			_, kept := small.value(p.moved(axis, -1))
			before, _ := t.value(p.moved(axis, -2))
			whole = whole && (!known || kept && last*min(last, 1+last/max(before, 1)) < t.m*2/3)
		}
		if whole {
			small.put(p, t.values[i])
		}
	}
	return small.closed()
}

// OverPrimes returns the law of values that are a product or a sum over the prime powers in their number. It is fitted
// to them all, for the caller to test.
func OverPrimes(b *work.Budget, source Table) (Conjecture, bool) {
	if t, ok := newSearch(b, source.Modulus).tableOf(source); ok {
		for _, f := range t.overPrimes(0) {
			return Conjecture{Law: t.lawOf(f, source.Shape), Steps: f.steps, Fitted: t.len(), Bits: f.bits, Saved: t.bits() - f.bits}, true
		}
	}
	return Conjecture{}, false
}

// conjecture finishes a formula that was fitted to so many points, after so many others were tried on the rest.
func (t *table) conjecture(f formula, fitted, depth, tried int, shape game.Shape) Conjecture {
	f, fitted = t.refitted(f, fitted, depth)
	f.body = t.unclamped(t.quickened(f).body)
	saved := t.bits() - f.bits
	if t.arity == 1 { // a line that rises slowly holds far less than its digits do
		saved = min(saved, t.surprise(0)-choiceBits)
	}
	return Conjecture{
		Law: t.lawOf(f, shape), Steps: f.steps, Fitted: fitted, Bits: f.bits, Rule: f.bits - f.excepted, Saved: saved,
		Surprise: t.surprise(fitted) - math.Log2(float64(tried)),
	}
}

// unclamped returns n without each max(x, c) that keeps a term safe at numbers below those of the table.
func (t *table) unclamped(n *law.Node) *law.Node {
	if n = n.MapArgs(t.unclamped); n.Op == law.Max && n.Args[1].Op == law.Const {
		number, _ := law.Offset(n.Args[0])
		if low, ok := integer(n.Args[0], &t.low); ok && number.Op == law.Var && number.Name != names[MaxArity] && low >= n.Args[1].Int {
			return n.Args[0]
		}
	}
	return n
}

// refitted looks for f again in fewer points, so that more are left to test it. It returns how many were needed.
func (t *table) refitted(f formula, fitted, depth int) (formula, int) {
	if t.surprise(fitted) >= 2*AmpleBits {
		return f, fitted
	}
	cuts := []int{fitted / 2, fitted * 2 / 3, fitted * 4 / 5, fitted - 2, fitted - 1}
	slices.Sort(cuts)
	for _, cut := range slices.Compact(cuts) {
		if cut < 1 {
			continue
		}
		fewer := t.first(cut)
		fewer.root = true
		for _, again := range fewer.foundBy(f.finder, depth) {
			if again.bits <= f.bits+1 && t.obeys(again) {
				return again, cut
			}
		}
	}
	return f, fitted
}

// obeys reports whether the finished law of a formula gives every value.
func (t *table) obeys(f formula) bool {
	evaluate := t.compile(f.body)
	for i, p := range t.points {
		value, ok := evaluate(p)
		if _, small := t.lift(t.values[i]); ok && value != t.values[i] || !ok && (small || i < t.len()/2) {
			return false // a value of more digits than the evaluator takes is let pass
		}
	}
	return true
}
