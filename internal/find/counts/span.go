package counts

import "slices"

// A span is all the weighted sums of some columns, in echelon form. That is Hermite's form modulo m, so m need not be prime.
type span struct {
	ring
	columns, room int

	// For each row, the sum that begins there, followed by its weights; and its first entry, which divides m.
	// Until there is one, it is m times a unit vector.
	sums   [][]int64
	pivots []int64
	rank   int
}

func newSpan(r ring, rows, room int) *span {
	return &span{ring: r, room: room, sums: make([][]int64, rows), pivots: slices.Repeat([]int64{r.m}, rows)}
}

func (s *span) widened(column []int64) []int64 {
	return append(append(make([]int64, 0, len(column)+s.room), column...), make([]int64, s.room)...)
}

// add takes in another column.
func (s *span) add(column []int64) {
	v := s.widened(column)
	v[len(column)+s.columns] = 1
	s.columns++
	for row := range column {
		if s.reduce(v, row) {
			continue
		}
		if s.sums[row] == nil {
			s.sums[row] = make([]int64, len(v))
			s.rank++
		}
		gcd, x, y := euclid(s.pivots[row], v[row])
		sum, keep, drop := s.sums[row], s.of(s.pivots[row]/gcd), v[row]/gcd
		x, y = s.of(x), s.of(y)
		for j := row; j < len(column)+s.columns; j++ {
			sum[j], v[j] = s.ring.add(s.mul(x, sum[j]), s.mul(y, v[j])), s.sub(s.mul(keep, v[j]), s.mul(drop, sum[j]))
		}
		s.pivots[row] = gcd
	}
}

// reduce clears one row of v, if a multiple of the sum that begins there can.
func (s *span) reduce(v []int64, row int) bool {
	if v[row] == 0 || v[row]%s.pivots[row] != 0 {
		return v[row] == 0
	}
	times := v[row] / s.pivots[row]
	for j, a := range s.sums[row][row : len(s.sums)+s.columns] {
		if a != 0 {
			v[row+j] = s.sub(v[row+j], s.mul(times, a))
		}
	}
	return true
}

// express returns the weights with which the columns add up to target.
func (s *span) express(target []int64) (weights []int64, ok bool) {
	v := s.widened(target)
	for row := range target {
		if !s.reduce(v, row) {
			return nil, false
		}
	}
	for _, a := range v[len(target):][:s.columns] {
		weights = append(weights, s.sub(0, a))
	}
	return weights, true
}

// solve returns weights with which as few of the first columns as can be add up to target, and how many rows
// merely confirmed them.
func (s *search) solve(r ring, columns [][]int64, target []int64) (weights []int64, spare int, ok bool) {
	all := newSpan(r, len(target), len(columns))
	for {
		weights, ok = all.express(target)
		if s.budget.Spend(int64((all.rank+1)*(len(target)+all.columns))) != nil || ok || all.columns == len(columns) {
			return weights, len(target) - all.rank, ok
		}
		all.add(columns[all.columns])
	}
}
