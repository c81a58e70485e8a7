package inner

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
)

// unbounded stands for no limit. It leaves room for a sum of two.
const unbounded = 4_000_000_000_000_000_000

// A measure takes some integers from a state, such as the items of a list, or its length.
type measure func(state starlark.Tuple) []int64

// An interval holds both of its ends.
type interval struct{ low, high int64 }

func (a interval) join(b interval) interval { return interval{min(a.low, b.low), max(a.high, b.high)} }

func (m measure) over(states []starlark.Tuple) interval {
	seen := interval{math.MaxInt64, math.MinInt64}
	for _, x := range flatMap(states, m) {
		seen = seen.join(interval{x, x})
	}
	return seen
}

func asked(r *run) []starlark.Tuple { return r.asked }
func seen(r *run) []starlark.Tuple  { return slices.Concat(r.asked, r.played) }

// extent returns the range of a measure within the file's limits, over the states that which picks from a run.
func (s *subject) extent(m measure, which func(*run) []starlark.Tuple) interval {
	ranges := mapped(s.runs, func(r *run) interval { return m.over(which(r)) })
	low := slices.Min(mapped(ranges, func(a interval) int64 { return a.low }))
	if low == math.MaxInt64 {
		return interval{}
	}
	if low < 0 {
		low = -s.bound(mapped(ranges, func(a interval) int64 { return -a.low }))
	}
	return interval{low, s.bound(mapped(ranges, func(a interval) int64 { return a.high }))}
}

// A ceiling is a function of a case's size, with the most that it can be within the limits.
type ceiling struct {
	of    func(problem.Case) int64
	limit int64
}

// bound returns the most that a number can be, given its value in each run. That is the limit of the lowest ceiling
// which it passes by no more in large cases than in tiny ones, with a margin unless large cases often touch it.
func (s *subject) bound(values []int64) int64 {
	const margin, rarest = 4, 4
	best := int64(unbounded)
	for _, c := range s.ceilings() {
		var tiny, large []int64 // by how much the number passes the ceiling
		for i, r := range s.runs {
			if excess := max(values[i], 0) - c.of(r.Case); r.tiny {
				tiny = append(tiny, excess)
			} else {
				large = append(large, excess)
			}
		}
		excess := slices.Max(append(tiny, 0))
		limit := c.limit + min(excess, unbounded)
		touches := slices.DeleteFunc(slices.Clone(large), func(e int64) bool { return e != excess })
		if rarest*len(touches) < len(large) {
			limit = margin * min(limit, unbounded/margin)
		}
		if slices.Max(append(large, 0)) <= excess {
			best = min(best, limit)
		}
	}
	return max(best, slices.Max(values))
}

// ceilings lists a constant, each axis, and the sum and the product of each two.
func (s *subject) ceilings() (list []ceiling) {
	if !s.blind {
		list = append(list, ceiling{of: func(problem.Case) int64 { return 0 }})
	}
	joins := []func(x, y int64) int64{
		func(x, y int64) int64 { return max(x, y) },
		func(x, y int64) int64 { return min(x+y, unbounded) },
		func(x, y int64) int64 { return min(x, unbounded/max(y, 1)) * y },
	}
	for i, a := range s.axes {
		for _, b := range s.axes[i:] {
			for _, join := range joins {
				list = append(list, ceilingOf(a, b, join))
			}
		}
	}
	return list
}

func ceilingOf(a, b inputs.Axis, join func(x, y int64) int64) ceiling {
	held := func(x, y int64) int64 { return join(min(x, unbounded), min(y, unbounded)) }
	return ceiling{func(c problem.Case) int64 { return held(a.Of(c), b.Of(c)) }, held(a.Limit, b.Limit)}
}

// A quantity is one integer of a state.
type quantity struct {
	name    string
	of      func(state starlark.Tuple) int64
	choices int // how many there are, if it stands for a choice
}

func (q quantity) extremes(states []starlark.Tuple) interval { return measure(q.measure).over(states) }

func (s *subject) rangeOf(q quantity, which func(*run) []starlark.Tuple) interval {
	if q.choices > 0 {
		return interval{0, int64(q.choices - 1)}
	}
	return s.extent(q.measure, which)
}

func (q quantity) measure(state starlark.Tuple) []int64 { return []int64{q.of(state)} }

// quantities returns the numbers that stand for a flat item of the state.
func (s *subject) quantities(item int) (list []quantity) {
	f := s.forms[item]
	for i, name := range f.names(s.names()[item]) {
		of := func(state starlark.Tuple) int64 { return f.numbers(state[item])[i] }
		list = append(list, quantity{name, of, len(f.leaves()[i].choices)})
	}
	return list
}

// follows writes a quantity as a constant, or as another plus a constant, if it is that in all of some states.
// Otherwise it gives its name.
func (q quantity) follows(others []quantity, states []starlark.Tuple) string {
	zero := quantity{name: "0", of: func(starlark.Tuple) int64 { return 0 }}
	for _, other := range append([]quantity{zero}, others...) {
		gaps := measure(func(state starlark.Tuple) []int64 { return []int64{q.of(state) - other.of(state)} }).over(states)
		switch {
		case gaps.low != gaps.high:
		case other.name == zero.name:
			return fmt.Sprint(gaps.low)
		case gaps.low == 0:
			return other.name
		default:
			return strings.Replace(fmt.Sprintf("%s + %d", other.name, gaps.low), "+ -", "- ", 1)
		}
	}
	return q.name
}

// relations returns the comparisons that hold between two quantities in all of some states, and that their ranges
// do not imply.
func relations(list []quantity, ranges []interval, states []starlark.Tuple) (conditions []string) {
	for i, a := range list {
		for j, b := range list {
			gaps := measure(func(state starlark.Tuple) []int64 { return []int64{b.of(state) - a.of(state)} }).over(states)
			switch {
			case i == j || a.choices+b.choices > 0 || gaps.low < 0 || ranges[i].high <= ranges[j].low:
			case gaps.low == 0:
				conditions = append(conditions, a.name+" <= "+b.name)
			default:
				conditions = append(conditions, a.name+" < "+b.name)
			}
		}
	}
	return conditions
}
