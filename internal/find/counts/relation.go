package counts

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
)

// spareRows is how many more equations than unknowns are solved. A relation is then held against all the rest.
const spareRows = 8

// equations returns the values of some terms at enough of the points at which all have one.
func (t *table) equations(terms []*law.Node, points []point) (columns [][]int64, rows []point) {
	columns = make([][]int64, len(terms))
	row := make([]int64, len(terms))
	defined := func(p point) bool {
		t.budget.Spend(int64(len(terms)) * unitsPerTerm)
		for j, term := range slices.Backward(terms) {
			value, ok := t.residue(term, p)
			if row[j] = value; !ok {
				return false
			}
		}
		return true
	}
	for _, p := range spread(points, 2*len(terms)+spareRows) {
		if len(rows) < len(terms)*3/2+spareRows && defined(p) {
			rows = append(rows, p)
			for j, value := range row {
				columns[j] = append(columns[j], value)
			}
		}
	}
	return columns, rows
}

// weigh returns the weights with which as few of the first terms as can be give the values at some points.
// Unless some equations are spare, only weights that are small tell anything.
func (t *table) weigh(terms []*law.Node, points []point) (weights []int64, ok bool) {
	columns, rows := t.equations(terms, points)
	weights, spare, ok := t.solve(t.ring, columns, t.valuesAt(rows))
	return weights, ok && len(rows) > 0 && (spare > 0 || len(rows) == 1 || isRecursive(terms[len(terms)-1]))
}

// weighted returns the sum of some terms with those weights, with no step yet.
func (r ring) weighted(terms []*law.Node, weights []int64) (formula, bool) {
	above, below, ok := r.integers(weights)
	return formula{body: over(sumOf(terms, above), below), bits: constantBits(above...) + constantBits(below)}, ok
}

// relation returns the values as a sum of as few of the first terms as can be, after some exceptions.
func (t *table) relation(terms []*law.Node, points []point, step story.Step) (formula, bool) {
	weights, ok := t.weigh(terms, points)
	if !ok {
		return formula{}, false
	}
	sum, ok := t.weighted(terms, weights)
	if !ok {
		return formula{}, false
	}
	return t.settle(told(sum.body, step, sum))
}

// sumOf writes a sum as a person would: highest powers first, but beginning with a positive term.
func sumOf(terms []*law.Node, weights []int64) *law.Node {
	var order []int
	for j, weight := range weights {
		if weight != 0 {
			order = append(order, j)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return degreeOf(terms[b]) - degreeOf(terms[a]) })
	if first := slices.IndexFunc(order, func(j int) bool { return weights[j] > 0 }); first > 0 {
		order = slices.Concat(order[first:first+1], order[:first], order[first+1:])
	}
	sum := law.Int(0)
	for place, j := range order {
		switch weight := weights[j]; {
		case place == 0:
			sum = scaled(weight, terms[j])
		case weight < 0:
			sum = law.Apply(law.Sub, sum, scaled(-weight, terms[j]))
		default:
			sum = law.Apply(law.Add, sum, scaled(weight, terms[j]))
		}
	}
	return sum
}

func scaled(weight int64, term *law.Node) *law.Node {
	if term.Op == law.Mul {
		return term.With(scaled(weight, term.Args[0]), term.Args[1])
	}
	return times(law.Int(weight), term)
}

// degreeOf is that of a monomial. Anything else counts as higher.
func degreeOf(n *law.Node) int {
	const higher = 100
	switch {
	case n.Op == law.Const:
		return 0
	case n.Op == law.Var:
		return 1
	case n.Op == law.Mul:
		return degreeOf(n.Args[0]) + degreeOf(n.Args[1])
	case n.Op == law.Pow && n.Args[1].Op == law.Const:
		return degreeOf(n.Args[0]) * int(n.Args[1].Int)
	}
	return higher
}

func over(n *law.Node, below int64) *law.Node {
	if below == 1 {
		return n
	}
	return law.Apply(law.Over, n, law.Int(below))
}

// byResidue returns a sum of terms whose weights depend on a class, which counts from 0.
func (t *table) byResidue(class *law.Node, classes int64, terms []*law.Node, points []point) (formula, bool) {
	members := make([][]point, classes)
	for _, p := range points {
		c, _ := integer(class, &p)
		members[c] = append(members[c], p)
	}
	weights := make([]int64, len(terms)*len(members))
	for c, own := range members {
		found, ok := t.weigh(terms, own)
		if !ok || len(own) < 2 {
			return formula{}, false
		}
		for j, weight := range found {
			weights[j*len(members)+c] = weight
		}
	}
	above, below, ok := t.integers(weights)
	f, plain := formula{bits: constantBits(below, classes)}, make([]int64, len(terms))
	terms = slices.Clone(terms)
	for j := range terms {
		each := above[j*len(members):][:classes]
		if plain[j] = each[0]; slices.Min(each) != slices.Max(each) {
			terms[j], plain[j] = times(law.Tabled(law.Lookup, class, each), terms[j]), 1
			f.bits += constantBits(each[1:]...)
		}
		f.bits += constantBits(each[0])
	}
	f.body = over(sumOf(terms, plain), below)
	return f, ok
}

// quotient returns the values as a sum of terms over a sum of divisors. It takes as few of the first terms as it can.
func (t *table) quotient(terms, divisors []*law.Node, points []point) (formula, bool) {
	columns, rows := t.equations(slices.Concat(divisors, terms), points)
	all := newSpan(t.ring, len(rows), len(columns))
	for j, column := range columns {
		if j < len(divisors) {
			for i, value := range t.valuesAt(rows) {
				column[i] = t.sub(0, t.mul(column[i], value))
			}
		}
		if weights, dependent := all.express(column); dependent {
			if j < len(divisors) || all.rank == len(rows) && !isRecursive(terms[len(terms)-1]) {
				break
			}
			return t.quotientOf(terms, divisors, append(weights, t.m-1))
		}
		all.add(column)
		t.budget.Spend(int64(all.rank * (len(rows) + all.columns)))
	}
	return formula{}, false
}

func (t *table) quotientOf(terms, divisors []*law.Node, weights []int64) (formula, bool) {
	var lead int64
	for _, weight := range weights[:len(divisors)] {
		if weight != 0 {
			lead = weight
		}
	}
	for j := range weights {
		weights[j], _ = t.over(weights[j], lead)
	}
	above, _, ok := t.integers(weights)
	body := law.Apply(law.Over, sumOf(terms, above[len(divisors):]), sumOf(divisors, above[:len(divisors)]))
	return formula{body: body, bits: constantBits(above...)}, ok && lead != 0 && t.prime
}
