package cost

import (
	"cmp"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
)

const (
	// An axis up to tinyLimit has too few values to show a growth, so it stays at its limit.
	tinyLimit = 8
	// Along an axis up to shortLimit even an exponential search may fit, and its growth is no power.
	shortLimit = 100
	// lowSize is where an axis stays that a corner keeps low. At 1, many searches have nothing to do.
	lowSize = 2
	// unstatedCases stands in for the most cases where the statement gives no limit.
	unstatedCases = 1000
)

// A corner is an input at the limits, and a way to it. At the scale t, from 0 to 1, an axis that rises stands at its
// limit to the power t, and so do the count of cases and the totals. A product of their powers is then a straight
// line on a logarithmic plot.
type corner struct {
	axes  []inputs.Axis
	paths []path // by axis
	cases int64
}

type path int8

const (
	rises path = iota
	staysLow
	staysHigh
)

// corners lists the corners that are worth a visit. After the one where only lengths rise, those come first that
// soonest show a search to be hopeless.
func corners(axes []inputs.Axis, spec *problem.Spec) (all []corner) {
	cases := int64(1)
	if spec.Cases.Layout != problem.Single {
		cases = cmp.Or(spec.Cases.Max, unstatedCases)
	}
	add := func(pathOf func(inputs.Axis) path) { all = withCorner(all, axes, cases, pathOf) }
	add(func(a inputs.Axis) path { return when(!a.IsLength, staysHigh) })
	add(func(a inputs.Axis) path { return when(a.IsLength && a.Limit <= tinyLimit, staysLow) })
	add(func(inputs.Axis) path { return rises })
	// A small number can cost more than a large one: as a step, a divisor, or a bound that makes items equal.
	// Under a total, so can a short length, which leaves room for more cases.
	for _, low := range axes {
		if low.Limit > tinyLimit && (!low.IsLength || len(spec.Totals) > 0) {
			add(func(a inputs.Axis) path { return when(a.Field == low.Field && a.IsLength == low.IsLength, staysLow) })
		}
	}
	return all
}

// withCorner adds the corner whose axes take those paths, unless it is there already.
func withCorner(all []corner, axes []inputs.Axis, cases int64, pathOf func(inputs.Axis) path) []corner {
	c := corner{axes: axes, cases: cases}
	for _, a := range axes {
		p := pathOf(a)
		if p == rises && a.Limit <= tinyLimit {
			p = staysHigh
		}
		c.paths = append(c.paths, p)
	}
	if slices.ContainsFunc(all, func(known corner) bool { return slices.Equal(known.paths, c.paths) }) {
		return all
	}
	return append(all, c)
}

// alone keeps every length low but one.
func alone(length inputs.Axis) func(inputs.Axis) path {
	return func(a inputs.Axis) path { return when(a.IsLength && a.Field != length.Field, staysLow) }
}

func when(holds bool, p path) path {
	if holds {
		return p
	}
	return rises
}

// startsHigh reports whether some number is large from the start.
func (c corner) startsHigh() bool {
	for i, a := range c.axes {
		if c.paths[i] == staysHigh && a.Limit > tinyLimit {
			return true
		}
	}
	return false
}

// grows reports whether anything rises but the count of cases.
func (c corner) grows() bool { return slices.Contains(c.paths, rises) }

// scaled returns limit to the power t.
func scaled(limit int64, t float64) int64 {
	if t >= 1 {
		return limit
	}
	return min(int64(math.Round(math.Pow(float64(limit), t))), limit)
}

// along returns where axis i stands at a scale.
func (c corner) along(i int, t float64) int64 {
	switch a := c.axes[i]; c.paths[i] {
	case staysLow:
		return min(lowSize, a.Limit)
	case staysHigh:
		return a.Limit
	default:
		return scaled(a.Limit, t)
	}
}

// size returns the size of a case at a scale. In every other turn its numbers are spread out, and not all near their
// limits: the distance between two of them may be what costs.
func (c corner) size(t float64, turn int) inputs.Size {
	size := inputs.Limits()
	size.Fields = map[int]inputs.Size{}
	for i, a := range c.axes {
		own := size.Fields[a.Field]
		if a.IsLength {
			own.Length = max(own.Length, c.along(i, t))
		} else {
			own.Magnitude = max(own.Magnitude, c.along(i, t))
		}
		size.Fields[a.Field] = own
	}
	for field, own := range size.Fields {
		size.Fields[field] = inputs.Size{
			Length: cmp.Or(own.Length, inputs.Limit), Magnitude: cmp.Or(own.Magnitude, inputs.Limit),
			Full: own.Length > 0 || turn%2 == 0,
		}
	}
	return size
}

// short returns the least limit of an axis that rises, if it is a short one, and otherwise 0.
func (c corner) short() (limit int64) {
	for i, a := range c.axes {
		if c.paths[i] == rises && a.Limit <= cmp.Or(limit, shortLimit) {
			limit = a.Limit
		}
	}
	return limit
}

// longest returns the greatest limit of all that rises.
func (c corner) longest() int64 {
	limit := c.cases
	for i, a := range c.axes {
		if c.paths[i] == rises {
			limit = max(limit, a.Limit)
		}
	}
	return limit
}

// step returns a scale that lies about that far above t. Where it can, it keeps a short axis on whole numbers, since
// rounding would put stairs into the growth.
func (c corner) step(t, rise float64) float64 {
	const tolerance = 3
	if short := c.short(); short > 0 {
		if next := stepOn(short, t, rise); next-t <= tolerance*rise {
			return next
		}
	}
	return stepOn(c.longest(), t, rise)
}

// stepOn returns a scale above t at which an axis with that limit stands on a whole number.
func stepOn(limit int64, t, rise float64) float64 {
	next := max(scaled(limit, t+rise), scaled(limit, t)+1)
	if next >= limit {
		return 1
	}
	return math.Log(float64(next)) / math.Log(float64(limit))
}
