package guess

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/guess/printed"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/arith"
	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	// mostSamples bounds the values of several indexes that the finders may see. The rest are only predicted.
	mostSamples = 1 << 17
	// filledIn bounds the positions of one number that are filled in between those of a list: so many, and
	// filledPerListed more for each that is listed.
	filledIn, filledPerListed = 1 << 19, 4
)

// The codes of outcomes among the values. Without draws they are the truth of "the player to move loses".
const winCode, loseCode, drawCode = 0, 1, 2

// data is a table as the finders want it.
type data struct {
	table *printed.Table
	shape game.Shape
	count int // of all the values, those between the positions of a list included

	// The values that may be fitted, simplest first: a line from the least index on, or else samples.
	line    []int64
	samples []find.Sample
	near    func(index []int64) bool // whether a value of the table is among them

	truth    bool     // the values are coded as 0 and 1
	pair     [2]int64 // the numbers that those stand for, in a table of just two
	mirrored bool     // a list gave its numbers in order, and that order is taken not to matter
}

func dataOf(t *printed.Table) *data {
	d := &data{table: t, shape: game.Shape{Names: t.Names}}
	var highs []int64
	for k := range t.Names {
		low, high := t.Range(k)
		d.shape.Min, d.shape.Max = append(d.shape.Min, low), append(d.shape.Max, max(high, MaxIndex))
		highs = append(highs, high)
	}
	if t.Outcomes {
		d.truth = !slices.Contains(t.Values, int64(game.Draw))
	} else {
		d.pair = [2]int64{slices.Max(t.Values), slices.Min(t.Values)}
		d.truth = t.Exact == nil && !slices.ContainsFunc(t.Values, func(v int64) bool { return v != d.pair[0] && v != d.pair[1] })
	}
	switch span := uint64(highs[0] - d.shape.Min[0]); {
	case len(t.Names) == 1 && t.Listed:
		d.fillLine(int(min(span, uint64(filledIn+filledPerListed*len(t.Values))))+1, 1-d.code(t.Values[0]))
	case len(t.Names) == 1 && span == uint64(len(t.Values)-1):
		d.fillLine(len(t.Values), find.Missing)
	case t.Listed:
		d.fillBox(highs)
	default:
		d.takeCorner()
	}
	d.count = d.fittable()
	for range d.far() {
		d.count++
	}
	return d
}

func (d *data) code(value int64) int64 {
	switch {
	case !d.table.Outcomes && !d.truth:
		return value
	case !d.table.Outcomes && value == d.pair[1], d.table.Outcomes && value == int64(game.Lose):
		return loseCode
	case d.table.Outcomes && value == int64(game.Draw):
		return drawCode
	}
	return winCode
}

// lawOf returns the law that a formula for the codes states.
func (d *data) lawOf(f find.Formula) *law.Law {
	l := &law.Law{Shape: d.shape, Funcs: f.Funcs, Plain: !d.table.Outcomes}
	switch is := func(code int64) *law.Node { return law.Apply(law.Eq, f.Body, law.Int(code)) }; {
	case d.table.Outcomes && d.truth:
		l.Lose = f.Body
	case d.table.Outcomes:
		l.Lose, l.Draw = is(loseCode), is(drawCode)
	case d.truth:
		l.Value = law.Apply(law.If, f.Body, law.Int(d.pair[1]), law.Int(d.pair[0]))
	default:
		l.Value = f.Body
	}
	return l.Simplified()
}

func (d *data) fillLine(length int, between int64) {
	d.line = slices.Repeat([]int64{between}, length)
	d.near = func(index []int64) bool { return uint64(index[0]-d.shape.Min[0]) < uint64(length) }
	for i, value := range d.table.Values {
		if index := d.table.Index(i); d.near(index) {
			d.line[index[0]-d.shape.Min[0]] = d.code(value)
		}
	}
}

// takeCorner takes the values nearest to the least indexes.
func (d *data) takeCorner() {
	t, reach := d.table, uint64(math.MaxUint64)
	if len(t.Values) > mostSamples {
		// Every so many values stand for all, to spare sorting millions.
		var reaches []uint64
		stride := len(t.Values)/mostSamples | 1
		for i := 0; i < len(t.Values); i += stride {
			reaches = append(reaches, d.reach(t.Index(i)))
		}
		slices.Sort(reaches)
		reach = reaches[(len(reaches)-1)/stride]
	}
	d.near = func(index []int64) bool { return d.reach(index) <= reach }
	for i, value := range t.Values {
		if index := t.Index(i); d.near(index) {
			d.samples = append(d.samples, find.Sample{Position: game.At(index...), Value: d.code(value)})
		}
	}
	// The shells have the proportions of the table, so that the last row along each index is the last to be seen.
	spans := make([]float64, len(t.Names))
	for _, s := range d.samples {
		for k, x := range s.Items {
			spans[k] = max(spans[k], float64(uint64(x-d.shape.Min[k])), 1)
		}
	}
	d.sortSamples(spans)
}

// reach is how far the farthest number of an index is from its least.
func (d *data) reach(index []int64) (reach uint64) {
	for k, x := range index {
		reach = max(reach, uint64(x-d.shape.Min[k]))
	}
	return reach
}

// sortSamples puts the samples in growing shells, whose sides are as the spans are. Within a shell they are mixed, so
// that a cut through it holds back some of every edge; but mirror images stay together, since one gives the other away.
func (d *data) sortSamples(spans []float64) {
	shell := func(s find.Sample) (share float64) {
		for k, x := range s.Items {
			share = max(share, float64(uint64(x-d.shape.Min[k]))/spans[k])
		}
		return share
	}
	slices.SortStableFunc(d.samples, func(a, b find.Sample) int {
		return cmp.Or(cmp.Compare(shell(a), shell(b)), cmp.Compare(mix(a.Items), mix(b.Items)))
	})
}

// mix hashes the numbers of an index, whatever their order.
func mix(index []int64) (sum uint64) {
	for _, x := range index {
		hash := (uint64(x) + 1) * 0x9e3779b97f4a7c15
		sum += (hash ^ hash>>29) * 0xbf58476d1ce4e5b9
	}
	return sum
}

// mirrors reports whether value i only repeats the one before, at the same numbers in another order.
func (d *data) mirrors(i int) bool {
	return d.samples != nil && i > 0 && d.value(i) == d.value(i-1) &&
		mix(d.samples[i].Items) == mix(d.samples[i-1].Items)
}

// fillBox gives the other outcome to every position that a list of tuples passed over. Those are taken to be the
// ones that are no greater, in each number, than some listed one, and that do not come after the last.
func (d *data) fillBox(highs []int64) {
	t := d.table
	listed, last := map[string]bool{}, t.Index(len(t.Values)-1)
	rising, falling := true, true
	for i := range t.Values {
		listed[game.At(t.Index(i)...).String()] = true
		rising = rising && slices.IsSorted(t.Index(i))
		falling = falling && slices.IsSortedFunc(t.Index(i), func(a, b int64) int { return cmp.Compare(b, a) })
	}
	if d.mirrored = rising || falling; d.mirrored {
		d.shape.Min = slices.Repeat([]int64{slices.Min(d.shape.Min)}, len(highs))
	}
	side := min(uint64(math.Pow(mostSamples, 1/float64(len(highs)))), d.reach(highs)+1)
	d.near = func(index []int64) bool { return d.reach(index) < side }
	for index := range box(d.shape.Min, side) {
		asListed := index
		if d.mirrored {
			if asListed = slices.Sorted(slices.Values(index)); !rising {
				slices.Reverse(asListed)
			}
		}
		covered := slices.Compare(asListed, last) <= 0
		for k, x := range asListed {
			covered = covered && x <= highs[k]
		}
		if code := d.code(t.Values[0]); covered {
			if !listed[game.At(asListed...).String()] {
				code = 1 - code
			}
			d.samples = append(d.samples, find.Sample{Position: game.At(index...), Value: code})
		}
	}
	d.sortSamples(slices.Repeat([]float64{1}, len(highs)))
}

// box yields each index whose numbers lie less than side above the lows, as a new slice.
func box(lows []int64, side uint64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		for number := uint64(0); ; number++ {
			index, rest := slices.Clone(lows), number
			for k := range index {
				index[k], rest = index[k]+int64(rest%side), rest/side
			}
			if rest > 0 || !yield(index) {
				return
			}
		}
	}
}

func (d *data) fittable() int { return len(d.line) + len(d.samples) }

func (d *data) value(i int) int64 {
	if d.line != nil {
		return d.line[i]
	}
	return d.samples[i].Value
}

// changes yields the number of each value that differs from the one before.
func (d *data) changes(yield func(int) bool) {
	for i := 1; i < d.fittable(); i++ {
		if d.value(i) != d.value(i-1) && !yield(i) {
			return
		}
	}
}

// source returns the first so many values.
func (d *data) source(count int) *find.Source {
	if d.line != nil {
		return find.NewLine(d.shape, d.truth, d.shape.Min[0], d.line[:count])
	}
	return find.NewSource(d.shape, d.truth, d.samples[:count])
}

// from yields the values from number i on, and last those that are too far to fit. An index lasts until the next.
func (d *data) from(i int) iter.Seq2[[]int64, int64] {
	return func(yield func([]int64, int64) bool) {
		index := []int64{0}
		for ; i < d.fittable(); i++ {
			if d.line != nil {
				index[0] = d.shape.Min[0] + int64(i)
			} else {
				index = d.samples[i].Items
			}
			if !yield(index, d.value(i)) {
				return
			}
		}
		d.far()(yield)
	}
}

func (d *data) far() iter.Seq2[[]int64, int64] {
	return func(yield func([]int64, int64) bool) {
		for i, value := range d.table.Values {
			if index := d.table.Index(i); !d.near(index) && !yield(index, d.code(value)) {
				return
			}
		}
	}
}

// stride returns the step by which index k goes in a table of values: 2 for one of even numbers only.
func (d *data) stride(k int) int64 {
	var step uint64
	for i := 0; i < len(d.table.Values) && step != 1 && !d.table.Listed; i++ {
		step = arith.Gcd(step, uint64(d.table.Index(i)[k]-d.shape.Min[k]))
	}
	return int64(max(step, 1))
}
