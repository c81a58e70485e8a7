package inputs

import (
	"math"
	"math/bits"
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
)

// Limit is the scale that only the problem's own limits bound, even where they pass 64 bits.
const Limit = math.MaxInt64

const (
	mostItems  = 30_000_000 // in one field: a board of 5000 by 5000 has fewer, and no judge's input has more
	looseItems = 1_000_000  // in a list of lists whose lengths are free, since a promise usually bounds their sum
)

// A Size bounds a case. Where the limits allow nothing so small, values lie just past the least that they allow.
type Size struct {
	Length    int64 // of every list and word, and the value of every integer that gives a length
	Magnitude int64 // of every other integer, whatever its sign

	// Full asks Draw for lengths of just that size, and for numbers near it, as far as the promises allow.
	Full bool

	Fields map[int]Size          // other sizes for some fields
	Fixed  map[int]problem.Value // values for some fields
}

// Limits is the size of the largest cases.
func Limits() Size { return Size{Length: Limit, Magnitude: Limit, Full: true} }

func (size Size) of(field int) Size {
	if own, ok := size.Fields[field]; ok {
		return own
	}
	return size
}

// narrow returns the part of t that lies within a size.
func narrow(t problem.Type, length, magnitude int64) problem.Type {
	narrowed := narrowParts(t, length, magnitude)
	if !t.Has(problem.Distinct) {
		return narrowed
	}
	// Items that must differ need room.
	for room(narrowed) < 0 && min(length, magnitude) < Limit {
		length, magnitude = grown(length), grown(magnitude)
		narrowed.Of = narrowParts(t, length, magnitude).Of
	}
	return narrowed
}

func narrowParts(t problem.Type, length, magnitude int64) problem.Type {
	switch t.Kind {
	case problem.Int:
		return narrowInt(t, magnitude)
	case problem.List:
		t.Max = clampInt(t, problem.Number(length))
		length = min(length, max(looseItems/max(problem.Clamp(t.Max), 1), 1))
	}
	return mapParts(t, func(part problem.Type) problem.Type { return narrowParts(part, length, magnitude) })
}

// mapParts changes the types of the items of t, but for the ends of edges.
func mapParts(t problem.Type, change func(problem.Type) problem.Type) problem.Type {
	t.Of = slices.Clone(t.Of)
	for i, part := range t.Of {
		if t.Of[i] = change(part); t.Has(problem.Graph) {
			copy(t.Of[i].Of, part.Of[:2])
		}
	}
	return t
}

func narrowInt(t problem.Type, magnitude int64) problem.Type {
	if magnitude == Limit {
		return t
	}
	center := problem.Number(0)
	if nearest := origin(t); abs(problem.Clamp(nearest)) > magnitude {
		center = nearest
	}
	return around(t, center, magnitude)
}

// around returns the integers of t, or its lengths, that lie within a distance of center.
func around(t problem.Type, center starlark.Int, distance int64) problem.Type {
	t.Min, t.Max = clampInt(t, center.Sub(problem.Number(distance))), clampInt(t, center.Add(problem.Number(distance)))
	return t
}

// grown returns the next scale of a series that is dense at first, and then geometric.
func grown(scale int64) int64 {
	if scale > Limit/2 {
		return Limit
	}
	return scale + max(scale/4, 1)
}

// room returns how many more values there are for the items of a list than its longest form needs.
func room(t problem.Type) float64 {
	needed, item := float64(problem.Clamp(t.Max)), t.Of[0]
	if t.Has(problem.Matrix) {
		needed, item = needed*float64(problem.Clamp(item.Max)), item.Of[0]
	}
	return variety(item) - needed
}

// variety returns how many values t has, or somewhat fewer.
func variety(t problem.Type) float64 {
	switch t.Kind {
	case problem.Int:
		return float64(t.Max.Sub(t.Min).Float()) + 1
	case problem.Choice:
		return float64(len(t.Words))
	case problem.List:
		return math.Pow(variety(t.Of[0]), float64(problem.Clamp(t.Max)))
	}
	count := 1.0
	for i, column := range t.Of {
		if count *= variety(column); t.Has(problem.Sorted) {
			count /= float64(i + 1)
		}
	}
	return count
}

func isEmpty(t problem.Type) bool {
	if t.Kind == problem.Choice || t.Kind == problem.List && t.Min.Sign() == 0 && t.Max.Sign() == 0 {
		return false
	}
	return t.Kind != problem.Tuple && problem.Compare(t.Min, t.Max) > 0 || slices.ContainsFunc(t.Of, isEmpty)
}

// leastItems counts the integers and letters of the shortest value of t.
func leastItems(t problem.Type) int64 {
	switch t.Kind {
	case problem.List:
		return min(problem.Clamp(t.Min), mostItems+1) * min(max(leastItems(t.Of[0]), 1), mostItems+1)
	case problem.Tuple:
		return int64(len(t.Of))
	}
	return 1
}

// Items counts the integers and letters of a case.
func Items(c problem.Case) int64 { return itemsOf(starlark.Tuple(c.Values)) }

// Bits returns about how many bits it takes to write values down, which is a guide to how hard their case is.
func Bits(values []problem.Value) int64 { return bitsOf(starlark.Tuple(values)) }

func bitsOf(v problem.Value) (sum int64) {
	switch v := v.(type) {
	case starlark.Int:
		return 1 + int64(bits.Len64(uint64(magnitudeOf(v))))
	case starlark.Tuple:
		for _, item := range v {
			sum += bitsOf(item)
		}
		return sum
	}
	return int64(starlark.Len(v))
}

func itemsOf(v problem.Value) (count int64) {
	switch v := v.(type) {
	case starlark.String:
		return int64(len(v))
	case starlark.Tuple:
		for _, item := range v {
			count += max(itemsOf(item), 1)
		}
		return count
	}
	return 1
}

// origin returns the integer of t, or its length, that is nearest to 0.
func origin(t problem.Type) starlark.Int { return clampInt(t, problem.Number(0)) }

func clampInt(t problem.Type, n starlark.Int) starlark.Int {
	if problem.Compare(n, t.Min) < 0 {
		return t.Min
	} else if problem.Compare(n, t.Max) > 0 {
		return t.Max
	}
	return n
}

func abs(n int64) int64 { return max(n, -max(n, -Limit)) }

// magnitudeOf returns the largest integer within v, without its sign.
func magnitudeOf(v problem.Value) (largest int64) {
	switch v := v.(type) {
	case starlark.Int:
		return abs(problem.Clamp(v))
	case starlark.Tuple:
		for _, item := range v {
			largest = max(largest, magnitudeOf(item))
		}
	}
	return largest
}
