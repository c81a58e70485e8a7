package counts

import (
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
)

const (
	// commonAtoms is how many of the first atoms may be the third term of a sum, but in the line that was given.
	commonAtoms = 18
	// mostSums bounds the sums that are written out and held against the whole table.
	mostSums = 12
)

// A sketch is a few random sums of a column. Columns that are independent have sketches that are too, but by chance.
// That of a constant is 0.
type sketch [4]int64

// findShortSum finds a sum of up to three atoms and a constant. With the values and one atom taken out of all the others,
// two that complete the sum are multiples of each other, so one pass over the atoms finds them.
func findShortSum(t *table, points []point) (formula, bool) {
	if t.arity >= len(atoms()) || !t.wide() || len(points) <= len(sketch{}) {
		return formula{}, false
	}
	rows := t.telling(points)
	var usable []atom
	var columns [][]int64
	for a, column := range t.columns(atoms()[t.arity], rows) {
		usable, columns = append(usable, a), append(columns, column)
	}
	target := t.valuesAt(rows)
	var sums []formula
	for _, chosen := range t.combinations(t.sketches(append(columns, target))) {
		var terms []*law.Node
		var own [][]int64
		var bits float64
		for _, j := range chosen {
			terms, own, bits = append(terms, usable[j].Node), append(own, columns[j]), bits+usable[j].bits
		}
		if weights, _, ok := t.solve(t.ring, append(own, slices.Repeat([]int64{1}, len(rows))), target); ok {
			if sum, ok := t.weighted(append(terms, law.Int(1)), weights); ok {
				sums = append(sums, formula{body: sum.body, bits: sum.bits + bits})
			}
		}
	}
	slices.SortStableFunc(sums, byLength)
	step := story.Tell(story.Say("Sum"), story.Say("a sum of up to three common terms fits"))
	for _, sum := range sums[:min(len(sums), mostSums)] {
		if f, ok := t.settle(told(sum.body, step, sum)); ok {
			return f, true
		}
	}
	return formula{}, false
}

func (r ring) sketches(columns [][]int64) []sketch {
	random, all := rand.New(rand.NewPCG(1, 1)), make([]sketch, len(columns))
	for row := range columns[0] {
		for place := range len(sketch{}) {
			weight := random.Int64N(r.m)
			for j, column := range columns {
				all[j][place] = r.add(all[j][place], r.mul(weight, r.sub(column[row], column[0])))
			}
		}
	}
	return all
}

// without returns the sketches less the multiple of one that clears that place, and those multiples.
func (r ring) without(all []sketch, one sketch, place int) (rest []sketch, multiples []int64) {
	inverse, _ := r.over(1, one[place])
	rest, multiples = slices.Clone(all), make([]int64, len(all))
	for j := range rest {
		multiples[j] = r.mul(rest[j][place], inverse)
		for later := place; later < len(one); later++ {
			rest[j][later] = r.sub(rest[j][later], r.mul(multiples[j], one[later]))
		}
	}
	return rest, multiples
}

// combinations returns sets of up to three sketches of which the last one may be a sum, the smaller sets if any.
func (t *table) combinations(all []sketch) (sets [][]int) {
	const most, unitsPerSketch = 200, 15
	last := len(all) - 1
	if all[last][0] == 0 {
		return nil
	}
	rest, shares := t.without(all[:last], all[last], 0)
	sets = t.pairs(rest, shares)
	thirds := min(commonAtoms, last)
	if t.root && t.arity == 1 {
		thirds = last
	}
	for third := 0; third < thirds && len(sets) < most && t.budget.Spend(int64(last)*unitsPerSketch) == nil; third++ {
		if rest[third][1] == 0 {
			continue
		}
		others, multiples := t.without(rest, rest[third], 1)
		for j, multiple := range multiples {
			multiples[j] = t.sub(shares[j], t.mul(multiple, shares[third]))
		}
		for _, set := range t.pairs(others, multiples) {
			sets = append(sets, append(set, third))
		}
	}
	return sets[:min(len(sets), most)]
}

// pairs returns each sketch of which nothing is left, and each two that cancel, where their shares of the values do not.
func (r ring) pairs(rest []sketch, shares []int64) (sets [][]int) {
	scales := make([]int64, len(rest))
	for j, s := range rest {
		scales[j] = s[2]
	}
	r.invert(scales)
	first := make(map[int64]int, len(rest))
	for j, s := range rest {
		direction := r.mul(s[3], scales[j])
		other, met := first[direction]
		switch {
		case s == sketch{} && shares[j] != 0:
			sets = append(sets, []int{j})
		case scales[j] == 0:
		case !met:
			first[direction] = j
		case r.mul(shares[j], scales[j]) != r.mul(shares[other], scales[other]):
			sets = append(sets, []int{other, j})
		}
	}
	return sets
}
