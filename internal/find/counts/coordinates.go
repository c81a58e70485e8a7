package counts

import (
	"cmp"
	"slices"
	"sync"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/arith"
	"github.com/dabiao/dabiao/internal/show/story"
)

// merges are the ways in which two numbers may matter only together.
var merges = sync.OnceValue(func() []*law.Node {
	return exprs("n", "k", "n - k", "k - n", "abs(n - k)", "n + k", "n * k", "min(n, k)", "max(n, k)", "gcd(n, k)", "n // max(k, 1)", "n ^ k")
})

// findCoordinates finds that fewer numbers will do, or smaller ones.
func findCoordinates(t *table, depth int) (found []formula) {
	const mostTried = 2
	type change struct {
		numbers []*law.Node
		points  int
	}
	var changes []change
	for _, numbers := range t.otherNumbers() {
		if seen, ok := t.seenAs(numbers...); ok && slices.Min(seen.low[:]) >= min(slices.Min(t.low[:]), 0) {
			changes = append(changes, change{numbers, seen.len()})
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.points, b.points) })
	for _, c := range changes[:min(len(changes), mostTried)] {
		if f, ok := t.bestIn(depth, c.numbers...); ok {
			f.bits += choiceBits
			return []formula{f}
		}
	}
	return nil
}

func (t *table) otherNumbers() (all [][]*law.Node) {
	for axis := range t.arity {
		var stride uint64
		for _, p := range t.points {
			stride = arith.Gcd(stride, uint64(p[axis]-t.low[axis]))
		}
		if stride > 1 {
			numbers := variables(t.arity)
			numbers[axis] = expr("A // B", numbers[axis], int64(stride))
			all = append(all, numbers)
		}
		for other := range axis {
			for _, merge := range merges() {
				numbers := variables(t.arity)
				numbers[other] = at(merge, numbers[other], numbers[axis])
				all = append(all, slices.Delete(numbers, axis, axis+1))
			}
		}
	}
	return all
}

// findCoefficients finds that the values are a polynomial in one number, and then a law in the others for each coefficient.
func findCoefficients(t *table, depth int) []formula {
	const mostDegree = 3
	step := story.Tell(story.Say("Polynomial"), story.Say("it is a polynomial in one number, whose coefficients have laws in the others"))
	for axis := 0; axis < t.arity && t.arity > 1; axis++ {
		for degree := 1; degree <= mostDegree; degree++ {
			terms, others := monomials(variables(t.arity)[axis:axis+1], degree), slices.Delete(variables(t.arity), axis, axis+1)
			tables, ok := t.coefficients(axis, terms)
			if !ok {
				continue
			}
			sum, parts := law.Int(0), []formula(nil)
			for j, own := range slices.Backward(tables) {
				part, ok := own.bestIn(depth, others...)
				if !ok {
					return nil
				}
				sum, parts = plus(sum, times(part.body, terms[j])), append(parts, part)
			}
			if f, ok := t.settle(told(law.Simplify(sum), step, parts...)); ok {
				return []formula{f}
			}
			return nil
		}
	}
	return nil
}

// coefficients returns a table of the weights of each term, if they give every row along an axis that is long enough to tell.
func (t *table) coefficients(axis int, terms []*law.Node) (tables []*table, ok bool) {
	const fewestRows = 5
	rows, starts := map[point][]point{}, []point(nil)
	for _, p := range t.points {
		start := p.moved(axis, -p[axis])
		if rows[start] = append(rows[start], p); len(rows[start]) == len(terms)+1 {
			starts = append(starts, start)
		}
	}
	for range terms {
		tables = append(tables, t.newTable(t.arity, t.limit))
	}
	for _, start := range starts {
		weights, ok := t.weigh(terms, rows[start])
		if !ok {
			return nil, false
		}
		for j, weight := range append(weights, make([]int64, len(terms)-len(weights))...) {
			tables[j].put(start, weight)
		}
	}
	return tables, len(starts) >= fewestRows
}

// findSeparable finds a sum or a product of a function of each of two numbers, such as F(r) - F(l).
func findSeparable(t *table, depth int) (found []formula) {
	if t.arity != 2 {
		return nil
	}
	step := story.Tell(story.Say("Parts"), story.Say("each of the two numbers has a part of its own"))
	for _, way := range [][2]law.Op{{law.Add, law.Sub}, {law.Mul, law.Over}, {law.BitXor, law.BitXor}} {
		parts, ok := t.separated(way[0], way[1])
		if !ok {
			continue
		}
		second, ok := parts[1].best(depth)
		if !ok {
			continue
		}
		part := parts[1].function(second)
		if f, ok := t.withSamePart(way[0], part, step); ok {
			f.bits, f.steps = f.bits+second.bits, append(f.steps, second.steps...)
			found = append(found, f)
		} else if first, ok := parts[0].best(depth); ok {
			found = append(found, told(joined(way[0], first.body, part(variable(1))), step, first, second))
		}
	}
	return found
}

// withSamePart returns a formula in which the part of the second number serves for the first as well.
func (t *table) withSamePart(join law.Op, part func(...*law.Node) *law.Node, step story.Step) (formula, bool) {
	for _, first := range exprs("n", "n - 1") {
		terms := []*law.Node{joined(join, part(first), part(variable(1)))}
		if join == law.Add {
			terms = []*law.Node{part(variable(1)), part(first), law.Int(1)}
		}
		if f, ok := t.relation(terms, t.inner(1), step); ok {
			return f, true
		}
	}
	return formula{}, false
}

// separated returns a line for each number, such that joining their values gives those of t.
func (t *table) separated(join, undo law.Op) (parts [2]*table, ok bool) {
	for axis := range parts {
		parts[axis] = t.newTable(1, point{t.limit[axis]})
	}
	neutral := map[law.Op]int64{law.Add: 0, law.Mul: 1}[join]
	parts[0].put(point{t.points[0][0]}, neutral)
	for i, p := range t.points {
		for axis := range parts {
			known, met := parts[axis].value(point{p[axis]})
			if rest, ok := t.combine(undo, t.values[i], known); met && ok && !parts[1-axis].put(point{p[1-axis]}, rest) {
				return parts, false
			}
		}
	}
	for i, p := range t.points {
		first, okFirst := parts[0].value(point{p[0]})
		second, okSecond := parts[1].value(point{p[1]})
		if both, _ := t.combine(join, first, second); okFirst && okSecond && both != t.values[i] {
			return parts, false
		}
	}
	return [2]*table{parts[0].closed(), parts[1].closed()}, parts[0].len()+parts[1].len() < t.len()
}
