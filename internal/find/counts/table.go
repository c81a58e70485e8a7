package counts

import (
	"cmp"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

// A point holds the numbers of a table, and last the variable of a sum.
type point [MaxArity + 1]int64

// A table is values in the ring of its search. A line, which has one number, is in order.
type table struct {
	*search
	arity  int
	points []point
	values []int64

	low, limit point // the least numbers in the table, and the greatest that the law must serve
	places     map[point]int
	triangle   int // 1 where k <= n throughout, -1 where n <= k, and otherwise 0
	length     float64
	root       bool      // it is the source itself, and worth a longer search
	thorough   bool      // the first formulas were not wanted, so every finder runs
	made       reduction // which is not worth making twice in a row
}

type reduction int

const (
	byFactor reduction = iota + 1
	byInverse
	byTransform
)

func (s *search) newTable(arity int, limit point) *table {
	return &table{search: s, arity: arity, limit: limit, places: map[point]int{}}
}

// put adds a value, and reports whether the table had no other at that point.
func (t *table) put(p point, value int64) bool {
	if old, known := t.value(p); known {
		return old == value
	}
	t.places[p], t.points, t.values = t.len(), append(t.points, p), append(t.values, value)
	return true
}

// closed returns t, ready for the finders.
func (t *table) closed() *table {
	const unitsPerPoint = 20
	t.budget.Spend(int64(t.len()) * unitsPerPoint)
	if t.arity == 1 {
		values := slices.Clone(t.values)
		slices.SortFunc(t.points, func(p, q point) int { return cmp.Compare(p[0], q[0]) })
		for i, p := range t.points {
			t.values[i], t.places[p] = values[t.places[p]], i
		}
	}
	var below, above bool
	for i, p := range t.points {
		for axis := range t.arity {
			if i == 0 || p[axis] < t.low[axis] {
				t.low[axis] = p[axis]
			}
		}
		below, above = below || p[1] < p[0], above || p[1] > p[0]
		t.length += t.valueBits(t.values[i])
	}
	if t.arity == 2 && below != above {
		t.triangle = map[bool]int{true: 1, false: -1}[below]
	}
	return t
}

func (s *search) tableOf(source Table) (*table, bool) {
	var limit point
	arity := len(source.Shape.Names)
	if arity > MaxArity || len(source.Points) < 2 {
		return nil, false
	}
	copy(limit[:], source.Shape.Max)
	t := s.newTable(arity, limit)
	for _, given := range source.Points {
		var p point
		copy(p[:], given.At)
		if value, ok := s.ofRat(given.Value); !ok || !t.put(p, value) {
			return nil, false
		}
	}
	return t.closed(), true
}

func (t *table) len() int { return len(t.points) }

// bits is what it takes to state the values without a law.
func (t *table) bits() float64 { return t.length }

func (t *table) value(p point) (int64, bool) {
	if i, known := t.places[p]; known {
		return t.values[i], true
	}
	return 0, false
}

// changed returns a table with other values, and without the points for which change gives none.
func (t *table) changed(change func(p point, value int64) (int64, bool)) *table {
	result := t.newTable(t.arity, t.limit)
	for i, p := range t.points {
		if value, ok := change(p, t.values[i]); ok {
			result.put(p, value)
		}
	}
	return result.closed()
}

// where returns the part of t in which a condition holds.
func (t *table) where(condition *law.Node) *table {
	return t.changed(func(p point, value int64) (int64, bool) { return value, holds(condition, &p) })
}

func (t *table) first(count int) *table {
	return t.changed(func(p point, value int64) (int64, bool) { return value, t.places[p] < count })
}

// seenAs returns t as a table of other numbers, unless two values would then share a point.
func (t *table) seenAs(numbers ...*law.Node) (*table, bool) {
	result := t.newTable(len(numbers), point{})
	for i, p := range t.points {
		var q point
		for axis, number := range numbers {
			q[axis], _ = integer(number, &p)
		}
		if !result.put(q, t.values[i]) {
			return nil, false
		}
	}
	for axis, number := range numbers {
		result.limit[axis] = t.greatest(number)
	}
	return result.closed(), true
}

// greatest returns about how large an expression gets within the limits.
func (t *table) greatest(n *law.Node) (most int64) {
	for corner := range 1 << t.arity {
		p := t.low
		for axis := range t.arity {
			if corner>>axis&1 == 1 {
				p[axis] = t.limit[axis]
			}
		}
		value, fits := integer(n, &p)
		if !fits {
			return math.MaxInt64
		}
		most = max(most, value)
	}
	return most
}

// inner returns the points that lie at least so far from every low edge.
func (t *table) inner(margin int64) []point {
	return slices.DeleteFunc(slices.Clone(t.points), func(p point) bool {
		for axis := range t.arity {
			if p[axis]-t.low[axis] < margin {
				return true
			}
		}
		return false
	})
}

// spread returns up to count of some points, from all over, by steps that fall in with no period.
func spread(points []point, count int) []point {
	if len(points) <= count {
		return points
	}
	var chosen []point
	taken := make([]bool, len(points))
	for place := 0.0; len(chosen) < count; place = math.Mod(place+math.Phi, 1) {
		if i := int(place * float64(len(points))); !taken[i] {
			chosen, taken[i] = append(chosen, points[i]), true
		}
	}
	return chosen
}

// telling returns a few of the first points, which tell terms apart. In a grid, half lie as far from the edges as can be.
func (t *table) telling(points []point) []point {
	const count, reach, richReach, richBits = 12, 128, 30, 16
	points = slices.Clone(points[:min(len(points), reach)])
	if t.arity == 1 && t.bits() > richBits*float64(t.len()) {
		points = points[:min(len(points), richReach)] // later terms have many digits, and tell no more
	}
	if t.arity == 1 || len(points) <= count {
		return spread(points, count)
	}
	slices.SortStableFunc(points, func(p, q point) int {
		a, _ := t.fromEdges(p)
		b, _ := t.fromEdges(q)
		return cmp.Compare(b, a)
	})
	return slices.Concat(points[:count/2], spread(points[count/2:], count/2))
}

func (t *table) valuesAt(points []point) []int64 {
	values := make([]int64, len(points))
	for i, p := range points {
		values[i], _ = t.value(p)
	}
	return values
}
