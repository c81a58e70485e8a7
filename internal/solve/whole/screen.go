package whole

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

// bitsPerCost is what an atom must tell for each unit of its cost.
const bitsPerCost = 2.5

// A screen says how many bits a column tells about the values of some rows, beyond what is known already.
type screen interface {
	score(b *work.Budget, column []int64) float64
}

// newScreen knows what the last attempt found.
func (f *fitter) newScreen(b *work.Budget, rows []row) screen {
	if f.labels {
		return f.screenGiven(b, rows, f.leads[:min(len(f.leads), 1)], f.left)
	}
	return f.screenGiven(b, rows, f.leads[:min(len(f.leads), mostLeads/3)], nil)
}

// screenGiven knows some atoms, and which rows are left by the start of a formula.
func (f *fitter) screenGiven(b *work.Budget, rows []row, atoms []atom, left map[rowKey]bool) screen {
	known, numbers := f.columns(b, atoms, rows), f.columns(b, f.numbers(), rows)
	if !f.labels {
		return newLinearScreen(rows, slices.Concat(numbers, known))
	}
	s := &labelScreen{}
	for _, r := range rows {
		s.labels = append(s.labels, uint8(min(r.value, draft.MostLabels-1)))
	}
	length := make([]int64, len(rows))
	if len(numbers) > 0 {
		length = numbers[0]
	}
	s.bySize = s.newContext(func(i int) int64 { return min(max(length[i], 0), mostCells-1) })
	// Laws of games often part by the parity of a length.
	s.addContext(func(i int) int64 { return length[i] & 1 })
	if left != nil {
		s.addContext(func(i int) int64 { return truth(left[rows[i].key()]) })
	}
	if len(known) > 0 {
		cells := make([]int64, len(rows))
		for _, column := range known {
			codes := s.bestCodes(cells, column)
			for i := range cells {
				cells[i] = (2*cells[i] + codes[i]) % mostCells
			}
		}
		s.contexts = s.contexts[:len(s.contexts)*int(truth(left != nil))]
		s.addContext(func(i int) int64 { return cells[i] })
	}
	return s
}

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

// A labelScreen looks at the sign and the parity of a column, within each cell of some divisions of the rows, and
// at whether it is large for a case of that size.
type labelScreen struct {
	labels   []uint8
	contexts []context
	bySize   context
}

type context struct {
	cells []uint8
	bits  float64 // what it takes to state the labels, cell by cell
}

const mostCells = 16

// The classes of a number: negative, 0, 1, and more, where the first and the last are also parted by parity.
const classes = 6

func classOf(x int64) int {
	if x == 0 || x == 1 {
		return int(x)
	}
	return int(2 + x&1 + 2*truth(x < 0))
}

// divisions are the tests that part the classes: for 0, for a positive number, for an odd one, and for more than 1.
var divisions = [][classes]int64{{1, 0, 0, 0, 0, 0}, {0, 1, 1, 1, 0, 0}, {0, 1, 0, 1, 0, 1}, {0, 0, 1, 1, 0, 0}}

type tally [mostCells][classes][draft.MostLabels]uint16

func (s *labelScreen) addContext(cellOf func(row int) int64) {
	s.contexts = append(s.contexts, s.newContext(cellOf))
}

func (s *labelScreen) newContext(cellOf func(row int) int64) context {
	c, counts := context{}, tally{}
	for i, label := range s.labels {
		c.cells = append(c.cells, uint8(cellOf(i)))
		counts[c.cells[i]][0][label]++
	}
	c.bits = counts.bits(int(slices.Max(c.cells))+1, [classes]int64{})
	return c
}

// bits returns what it takes to state the labels on each side of a division, in so many cells.
func (t *tally) bits(cells int, division [classes]int64) (bits float64) {
	for cell := range cells {
		var sides [2][draft.MostLabels]uint16
		for class, side := range division {
			for label, n := range t[cell][class] {
				sides[side][label] += n
			}
		}
		for _, side := range sides {
			all := uint16(0)
			for _, n := range side {
				all, bits = all+n, bits-xLogX[n]
			}
			bits += xLogX[all] + float64(min(all, 1))
		}
	}
	return bits
}

var xLogX = func() (table [1 << 10]float64) {
	for n := 1; n < len(table); n++ {
		table[n] = float64(n) * math.Log2(float64(n))
	}
	return table
}()

func (s *labelScreen) best(cells []uint8, column []int64) (division [classes]int64, bits float64) {
	var counts tally
	used := uint8(0)
	for i, x := range column {
		counts[cells[i]][classOf(x)][s.labels[i]]++
		used = max(used, cells[i]+1)
	}
	bits = math.Inf(1)
	for _, d := range divisions {
		if left := counts.bits(int(used), d); left < bits {
			division, bits = d, left
		}
	}
	return division, bits
}

// bestCodes returns the side of each row, by the division of a column that says most within some cells.
func (s *labelScreen) bestCodes(cells, column []int64) (codes []int64) {
	var narrow []uint8
	for _, cell := range cells {
		narrow = append(narrow, uint8(cell))
	}
	division, _ := s.best(narrow, column)
	for _, x := range column {
		codes = append(codes, division[classOf(x)])
	}
	return codes
}

func (s *labelScreen) score(b *work.Budget, column []int64) (score float64) {
	const unitsPerContext = 40
	b.Spend(int64((len(s.contexts) + 1) * (unitsPerContext + len(column)/4)))
	for _, c := range s.contexts {
		_, bits := s.best(c.cells, column)
		score = max(score, c.bits-bits)
	}
	return max(score, s.bySize.bits-s.givenLarge(column))
}

// givenLarge returns the bits of the labels, given which rows lie above the mean of those of their size.
func (s *labelScreen) givenLarge(column []int64) float64 {
	var sums, rows [mostCells]float64
	for i, cell := range s.bySize.cells {
		sums[cell], rows[cell] = sums[cell]+float64(column[i]), rows[cell]+1
	}
	var counts tally
	for i, cell := range s.bySize.cells {
		counts[cell][truth(float64(column[i])*rows[cell] > sums[cell])][s.labels[i]]++
	}
	return counts.bits(mostCells, [classes]int64{0, 1})
}

// A linearScreen is a step of matching pursuit: it asks how much a column takes off the error of a linear fit.
type linearScreen struct {
	weights  []float64 // so that no row counts for more by being large
	axes     [][]float64
	residual []float64
	scratch  []float64
}

func newLinearScreen(rows []row, known [][]int64) *linearScreen {
	s := &linearScreen{scratch: make([]float64, len(rows))}
	target, ones := make([]int64, len(rows)), slices.Repeat([]int64{1}, len(rows))
	for i, r := range rows {
		scale := math.Abs(float64(r.value))
		for _, column := range known {
			scale = max(scale, math.Abs(float64(column[i]))/4)
		}
		target[i], s.weights = r.value, append(s.weights, 1/(3+scale))
	}
	for _, column := range append(known, ones) {
		if size := s.project(column); size > 0 {
			axis := slices.Clone(s.scratch)
			for i := range axis {
				axis[i] /= math.Sqrt(size)
			}
			s.axes = append(s.axes, axis)
		}
	}
	s.project(target)
	s.residual = slices.Clone(s.scratch)
	return s
}

func dot(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

// project leaves in scratch the part of a column that the axes do not give, and returns its square.
func (s *linearScreen) project(column []int64) float64 {
	const roundoff = 1e-18
	for i, x := range column {
		s.scratch[i] = float64(x) * s.weights[i]
	}
	before := dot(s.scratch, s.scratch)
	for _, axis := range s.axes {
		share := dot(s.scratch, axis)
		for i, x := range axis {
			s.scratch[i] -= share * x
		}
	}
	if size := dot(s.scratch, s.scratch); size > before*roundoff {
		return size
	}
	return 0
}

func (s *linearScreen) score(b *work.Budget, column []int64) float64 {
	const leastError = 1e-9
	b.Spend(int64(len(column) * (2 + len(s.axes)) / 6))
	size, before := s.project(column), dot(s.residual, s.residual)
	if size == 0 || before == 0 {
		return 0
	}
	share := dot(s.scratch, s.residual)
	return -float64(len(column)) / 2 * math.Log2(max(1-share*share/size/before, leastError))
}
