package counts

import (
	"math"

	"github.com/dabiao/dabiao/internal/work"
)

// Surprise measures the values of a table from number first on, as for a Conjecture.
func Surprise(b *work.Budget, source Table, first int) float64 {
	if t, ok := newSearch(b, source.Modulus).tableOf(source); ok {
		return t.surprise(first)
	}
	return 0
}

// surprise returns the bits that the values from number first on hold for someone who has seen those before, but knows
// no law. A value that a neighbour or a trend gives away could hardly have refuted anything, and counts for little.
func (t *table) surprise(first int) float64 {
	const mostFromEdges = 8
	var interior, edges float64
	met, lastRun, runStart := map[int64]bool{}, 0, 0
	for i, value := range t.values {
		var bits float64
		if t.arity == 1 && value != t.values[runStart] { // the place of a change is news too, if its run is unlike the last
			bits, lastRun, runStart = math.Log2(1+math.Abs(float64(i-runStart-lastRun))), i-runStart, i
		}
		if i >= first {
			if bits += t.surpriseAt(i); met[value] {
				bits = min(bits, math.Log2(float64(len(met))))
			}
			if t.isInterior(t.points[i]) {
				interior += bits
			} else {
				edges += bits
			}
		}
		met[value] = true
	}
	return interior + min(edges, 2*interior, mostFromEdges)
}

// fittable returns how many of the first points the finders may see. In a grid, the farthest row along each number is
// held back whole: a formula may follow any few rows, however long they are, and not be their law.
func (t *table) fittable() int {
	const heldShare = 8
	count := t.len() - max(1, t.len()/heldShare)
	for axis := range t.arity {
		farthest, first := t.low[axis], count
		for i, p := range t.points {
			if p[axis] > farthest && t.values[i] != 0 && t.isInterior(p) {
				farthest, first = p[axis], i
			}
		}
		if t.arity > 1 && farthest < t.limit[axis] {
			count = min(count, first)
		}
	}
	return count
}

// isInterior reports whether p lies away from the edges in two numbers. The first rows of a grid are often far simpler
// than the rest, so however long they are, they do not test how a law goes on across them.
func (t *table) isInterior(p point) bool {
	long, deep := 0, 0
	for axis := range t.arity {
		if t.limit[axis]-t.low[axis] > edgeRows {
			long++
		}
		if p[axis]-t.low[axis] >= edgeRows {
			deep++
		}
	}
	return long < 2 || deep >= 2
}

func (t *table) interiorBits() (total float64) {
	for i, p := range t.points {
		if t.isInterior(p) {
			total += t.valueBits(t.values[i])
		}
	}
	return total
}

func (t *table) surpriseAt(i int) float64 {
	p, value := t.points[i], t.values[i]
	earlier := func(q point) (int64, bool) {
		place, known := t.places[q]
		return t.values[place], known && place < i
	}
	miss := func(guess int64) float64 { return t.valueBits(t.sub(value, guess)) - 1 }
	bits, mirror := miss(0), p
	mirror[0], mirror[1] = p[1], p[0]
	if image, known := earlier(mirror); known && t.arity == 2 {
		bits = min(bits, miss(image))
	}
	for axis := range t.arity {
		last, known := earlier(p.moved(axis, -1))
		if !known {
			continue
		}
		bits = min(bits, miss(last))
		if before, known := earlier(p.moved(axis, -2)); known {
			bits = min(bits, 1+miss(t.add(last, t.sub(last, before))))
			if grown := math.Round(float64(last) * float64(last) / float64(before)); grown < float64(t.m) {
				bits = min(bits, 3+miss(int64(grown)))
			}
		}
	}
	return bits
}

func (p point) moved(axis int, by int64) point {
	p[axis] += by
	return p
}
