package draft

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/find/features"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/work"
)

// The scales of the cells: dense where a brute force gives out.
var (
	lengthScales    = []int64{2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 40, 100, 300, 1000}
	magnitudeScales = []int64{2, 3, 4, 6, 8, 12, 16, 24, 40, 80, 200, 1000, 1e4, 1e6, 1e9, 1e13, 1e18}
)

// An Explorer fills a table with cases of every size that the brute force reaches. It spends about the same on each
// cell of a grid of lengths and magnitudes, and opens the next cells once most cases of one are finished.
type Explorer struct {
	*Table
	Source *inputs.Source
	Axes   []inputs.Axis

	random *rand.Rand
	cells  []*cell
	traits []*features.Feature // by which Roam tells cases apart
}

type cell struct {
	length, magnitude int // places among the scales
	finished, failed  int
	spent             int64
}

// NewExplorer returns an explorer that adds to table.
func NewExplorer(table *Table, seed uint64) *Explorer {
	return &Explorer{
		Table: table, Source: inputs.New(table.Problem, seed), random: rand.New(rand.NewPCG(seed, 2)), cells: []*cell{{}},
	}
}

// Try asks for the answer to a case, within so many units.
func (e *Explorer) Try(b *work.Budget, c problem.Case, units int64) (Sample, bool) {
	return e.Sample(b.Share(units), c)
}

// Survey adds about so many samples: the smallest cases, cases of all sizes, and unusual ones.
func (e *Explorer) Survey(b *work.Budget, count int) {
	if e.OnlyNumbers(b) {
		e.List(b.Share(b.Left()/2), count)
	} else {
		e.List(b.Share(b.Left()/6), count/4)
	}
	e.Spread(b.Share(b.Left()/2), count/2)
	e.Roam(b, count/2, nil)
}

// OnlyNumbers reports whether a case is a few integers, so that all the small ones can be listed.
func (e *Explorer) OnlyNumbers(b *work.Budget) bool {
	const most = 3
	e.findAxes(b)
	fields := e.Problem.Spec().Fields
	return len(e.Axes) <= most && !slices.ContainsFunc(fields, func(f problem.Field) bool { return f.Lengths != nil })
}

func (e *Explorer) findAxes(b *work.Budget) {
	if e.Axes == nil {
		// They are needed whatever they cost. A mistake in the rules shows again at the first answer.
		e.Axes, _ = e.Source.Axes(work.New(b.Context(), work.Unlimited))
	}
}

// Spread draws so many cases across the cells.
func (e *Explorer) Spread(b *work.Budget, count int) {
	const largestShare, repeatPenalty = 8, 4
	e.findAxes(b)
	floor, most := b.Left()/int64(count+1), b.Left()/largestShare
	for goal, draws := len(e.Samples)+count, 0; len(e.Samples) < goal && draws < 4*count && b.Err() == nil && e.Err == nil; draws++ {
		at := slices.MinFunc(e.cells, func(x, y *cell) int { return cmp.Compare(x.spent, y.spent) })
		share, before := b.Share(min(most, max(16*floor, 2*at.spent))), len(e.Samples)
		size, lopsided := e.sizeIn(at)
		c, err := e.Source.Draw(share, size)
		finished := false
		if err == nil {
			_, finished = e.Try(share, c, share.Left())
		}
		if at.spent += max(share.Spent(), floor); finished && len(e.Samples) == before {
			at.spent += repeatPenalty * floor
		}
		if !lopsided {
			e.record(at, finished)
		}
	}
}

// sizeIn returns a size for one draw in a cell. Now and then one field goes much further than the rest.
func (e *Explorer) sizeIn(at *cell) (size inputs.Size, lopsided bool) {
	size = inputs.Size{Length: lengthScales[at.length], Magnitude: magnitudeScales[at.magnitude], Full: e.random.IntN(3) == 0}
	if len(e.Axes) < 2 || e.random.IntN(4) > 0 {
		return size, false
	}
	own, rise := size, 1+e.random.IntN(4)
	axis := e.Axes[e.random.IntN(len(e.Axes))]
	if axis.IsLength {
		own.Length = lengthScales[min(at.length+rise, len(lengthScales)-1)]
	} else {
		own.Magnitude = magnitudeScales[min(at.magnitude+rise, len(magnitudeScales)-1)]
	}
	size.Fields = map[int]inputs.Size{axis.Field: own}
	return size, true
}

func (e *Explorer) record(at *cell, finished bool) {
	if !finished {
		at.failed++
		return
	}
	if at.finished++; at.finished < 2+at.failed {
		return
	}
	passes := func(isLength bool, scale int64) bool {
		return slices.ContainsFunc(e.Axes, func(a inputs.Axis) bool { return a.IsLength == isLength && a.Limit > scale })
	}
	if at.length+1 < len(lengthScales) && passes(true, lengthScales[at.length]) {
		e.open(cell{length: at.length + 1, magnitude: at.magnitude, spent: at.spent / 2})
	}
	if at.magnitude+1 < len(magnitudeScales) && passes(false, magnitudeScales[at.magnitude]) {
		e.open(cell{length: at.length, magnitude: at.magnitude + 1, spent: at.spent / 2})
	}
}

func (e *Explorer) open(next cell) {
	if !slices.ContainsFunc(e.cells, func(c *cell) bool { return c.length == next.length && c.magnitude == next.magnitude }) {
		e.cells = append(e.cells, &next)
	}
}

// Input describes the cases of the table to package features. It reports false if the budget ends first.
func (e *Explorer) Input(b *work.Budget) (features.Input, bool) {
	const mostHints, largestHint, fewSmallest = 3, 1000, 40
	spec := e.Problem.Spec()
	largest := slices.MaxFunc(e.Samples, func(a, b Sample) int { return cmp.Compare(inputs.Items(a.Case), inputs.Items(b.Case)) })
	types, err := inputs.Types(b, e.Problem, largest.Case)
	// Features and formulas try the smallest constants by themselves.
	hints := slices.DeleteFunc(slices.Clone(spec.Constants), func(c int64) bool { return c < 3 || c > largestHint })
	var smallest []problem.Case
	for _, s := range e.Samples[:min(len(e.Samples), fewSmallest)] {
		smallest = append(smallest, s.Case)
	}
	return features.Input{
		Fields: spec.Fields, Types: types, Hints: hints[max(0, len(hints)-mostHints):], Texts: spec.Texts,
		Smallest:  smallest,
		Unordered: make([]bool, len(types)), Ignored: make([]bool, len(types)),
	}, err == nil
}

// Around adds some neighbours of a case.
func (e *Explorer) Around(b *work.Budget, c problem.Case) {
	const count = 40
	for range count {
		if near, err := e.Source.Mutate(b, c); err == nil {
			e.Try(b, near, b.Left()/4)
		}
	}
}
