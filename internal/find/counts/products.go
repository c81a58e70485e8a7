package counts

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
)

const (
	// divisionBits is what a factor costs more below the line. There it may have no inverse by the judge's modulus.
	divisionBits = 2
	// mostPairs bounds the products of two factors on each side of the search, in the table that was given.
	// In any other, one side has single factors, and the other pairs each with the few commonest.
	mostPairs, commonFactors = 80_000, 16
)

// A factor is an atom or its inverse, with its values at some rows.
type factor struct {
	atom
	below  bool
	column []int64
	hash   int64
}

// A pair is a product of two factors, either of which may be 1.
type pair [2]*factor

func (p pair) bits() float64 { return p[0].bits + p[1].bits }

// findProduct finds a constant times up to four factors, such as factorials, binomials and powers. The hash of a
// product is the product of the hashes, so two pairs that complete each other meet in a map.
func findProduct(t *table, points []point) (formula, bool) {
	const fewestRows, fewestBits, unitsPerPair = 3, 3, 6
	points = slices.DeleteFunc(slices.Clone(points), func(p point) bool { return t.values[t.places[p]] == 0 })
	if t.arity >= len(factorAtoms()) || !t.wide() || len(points) < fewestRows || t.bits() < fewestBits*float64(t.len()) && t.arity == 1 {
		return formula{}, false
	}
	rows := t.telling(points)
	all, values := t.factorsAt(rows), t.valuesAt(rows)
	kept, tried := 1, commonFactors
	if t.root {
		kept, tried = mostPairs/len(all), mostPairs/len(all)
	}
	if t.budget.Spend(int64(len(all)*(kept+tried))*unitsPerPair) != nil {
		return formula{}, false
	}
	inverse := func(i int) *factor { return all[max(i-1+i%2*2, 0)] }
	halves := make(map[int64]pair, len(all)*min(kept, len(all)/2+1))
	for i, f := range all {
		for _, g := range all[:min(kept, i+1)] {
			hash := t.mul(f.hash, g.hash)
			if old, met := halves[hash]; !met || f.bits+g.bits < old.bits() {
				halves[hash] = pair{f, g}
			}
		}
	}
	best, whole := formula{bits: math.Inf(1)}, t.hashOf(values)
	for i, f := range all {
		rest := t.mul(whole, inverse(i).hash)
		for j, g := range all[:min(tried, i+1)] {
			if half, met := halves[t.mul(rest, inverse(j).hash)]; met && half.bits()+f.bits+g.bits < best.bits {
				if own, ok := t.productOf([]*factor{f, half[0], g, half[1]}, values); ok && own.bits < best.bits {
					best = own
				}
			}
		}
	}
	if best.body == nil {
		return formula{}, false
	}
	step := story.Tell(story.Say("Product"), story.Say("the values are products of a few factors, such as factorials and powers"))
	return t.settle(t.withZeros(told(best.body, step, best), points))
}

// hashOf returns a product of powers of some values, which a constant factor does not change.
func (r ring) hashOf(column []int64) int64 {
	const stride = 37
	above, below := int64(1), int64(1)
	for _, value := range column[1:] {
		above, _ = r.pow(r.mul(above, value), stride)
		below, _ = r.pow(r.mul(below, column[0]), stride)
	}
	hash, _ := r.over(above, below)
	return hash
}

// factorsAt lists 1, and then each different factor that is never 0 at some rows, followed by its inverse.
func (t *table) factorsAt(rows []point) []*factor {
	const unitsPerValue = 20
	ones := slices.Repeat([]int64{1}, len(rows))
	all, met := []*factor{{atom: atom{Node: law.Int(1)}, column: ones, hash: 1}}, map[int64]bool{1: true}
	for a, column := range t.columns(factorAtoms()[t.arity], rows) {
		if slices.Contains(column, 0) {
			continue
		}
		t.budget.Spend(int64(len(rows)) * unitsPerValue)
		if hash := t.hashOf(column); !met[hash] {
			inverses := append(slices.Clone(column), hash)
			t.invert(inverses)
			met[hash], all = true, append(all, &factor{a, false, column, hash},
				&factor{atom{a.Node, a.bits + divisionBits}, true, inverses[:len(rows)], inverses[len(rows)]})
		}
	}
	return all
}

// productOf returns the values as a constant times some factors, if they are that.
func (r ring) productOf(factors []*factor, values []int64) (formula, bool) {
	above, below, bits := law.Int(1), law.Int(1), 0.0
	product := slices.Repeat([]int64{1}, len(values))
	for _, f := range factors {
		for row := range product {
			product[row] = r.mul(product[row], f.column[row])
		}
		if bits += f.bits; f.below {
			below = times(below, f.Node)
		} else {
			above = times(above, f.Node)
		}
	}
	scale, _ := r.over(values[0], product[0])
	constants, divisor, ok := r.integers([]int64{scale})
	body := law.Apply(law.Over, scaled(constants[0], above), scaled(divisor, below))
	return formula{body: law.Simplify(body), bits: bits + constantBits(constants[0], divisor)},
		ok && slices.EqualFunc(product, values, func(a, value int64) bool { return r.mul(a, scale) == value })
}

// withZeros returns a product that is 0 beyond a line that bounds some points, where the table is and it is not.
func (t *table) withZeros(f formula, points []point) formula {
	const farthest = 3 // a line that passes further from the corner is only the end of the table
	for _, line := range exprs("n < k", "k < n", "n < 2 * k", "2 * n < k", "n < 0", "k < 0") {
		shift := least(expr("A - B", line.Args[0], line.Args[1]), points)
		beyond := line.With(line.Args[0], law.Plus(line.Args[1], shift))
		if t.arity == 1 || max(shift, -shift) > farthest {
			continue
		}
		part := t.where(beyond)
		if slices.ContainsFunc(part.points, func(p point) bool { return t.misfits(f.body, t.places[p]) }) && slices.Max(part.values) == 0 {
			f.body, f.bits = expr("0 if A else B", beyond, f.body), f.bits+choiceBits+constantBits(shift)
		}
	}
	return f
}

func least(n *law.Node, points []point) (lowest int64) {
	for i, p := range points {
		if value, _ := integer(n, &p); i == 0 || value < lowest {
			lowest = value
		}
	}
	return lowest
}
