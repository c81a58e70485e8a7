package cover

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

const (
	// mostMembers is how many members of a collection are measured against a value that is sought in it.
	mostMembers = 32
	// mostGaps is how many items of two sequences are measured.
	mostGaps = 256
	// lengthWeight makes a missing item worse than most wrong ones.
	lengthWeight = 8
)

// difference returns x - y, if both are numbers.
func difference(x, y starlark.Value) (float64, bool) {
	if a, ok := x.(starlark.Int); ok {
		if b, ok := y.(starlark.Int); ok {
			return float64(a.Sub(b).Float()), true
		}
	}
	a, isNumber := starlark.AsFloat(x)
	b, isOther := starlark.AsFloat(y)
	return a - b, isNumber && isOther && !math.IsNaN(a-b)
}

// measure returns how unlike two values are, and appends the difference of each pair of numbers in them.
func measure(x, y starlark.Value, gaps []float64, depth int) (float64, []float64) {
	if gap, ok := difference(x, y); ok {
		return math.Log2(1 + math.Abs(gap)), append(gaps, gap)
	}
	a, isList := x.(starlark.Indexable)
	b, isOther := y.(starlark.Indexable)
	if text, isText := x.(starlark.String); !isList || !isOther || isText && len(text) == 1 || depth == 0 {
		if same, _ := starlark.Equal(x, y); same {
			return 0, gaps
		}
		return 1, gaps
	}
	distance := lengthWeight * math.Abs(float64(a.Len()-b.Len()))
	for i := 0; i < min(a.Len(), b.Len(), mostGaps) && len(gaps) < mostGaps; i++ {
		var more float64
		more, gaps = measure(a.Index(i), b.Index(i), gaps, depth-1)
		distance += more
	}
	return distance, gaps
}

// compare notes a comparison of any two values, and returns the steps that this took.
func (s *spot) compare(x, y starlark.Value) uint64 {
	if gap, ok := difference(x, y); ok {
		s.note(gap)
		return 0
	}
	if isOrdered(syntax.EQL, x, y) {
		s.noteBare(equal)
		return 0
	}
	s.noteBare(map[bool]order{true: below, false: above}[isOrdered(syntax.LT, x, y)])
	return s.approach(x, y)
}

// approach notes how near two values that differ come to being equal, and returns the steps that this took.
func (s *spot) approach(x, y starlark.Value) uint64 {
	const deepest = 4
	var distance float64
	if gap, ok := difference(x, y); ok {
		distance, s.scratch = math.Abs(gap), append(s.scratch[:0], gap)
	} else {
		distance, s.scratch = measure(x, y, s.scratch[:0], deepest)
	}
	if distance = max(distance, 1); distance < s.distances[equal] || s.distances[equal] > 0 && s.gaps == nil {
		s.distances[equal], s.gaps = distance, append(s.gaps[:0], s.scratch...)
	}
	return uint64(1 + len(s.scratch))
}

func isOrdered(op syntax.Token, x, y starlark.Value) bool {
	holds, err := starlark.Compare(op, x, y)
	return holds && err == nil
}

// search notes the search for x in a collection, and returns the steps that this took.
// Each large member of a constant collection has a spot of its own.
func (r *Recorder) search(s *site, x, collection starlark.Value, found bool) (steps uint64) {
	whole := r.visit(s)
	whole.noteBare(map[bool]order{true: equal, false: above}[found])
	for _, member := range membersOf(collection, s.constants) {
		if !found {
			steps += whole.approach(x, member)
		}
		if s.constants && collection.Type() != "range" && isLarge(member) {
			steps += 1 + r.visitFor(s, member).compare(x, member)
		}
	}
	return steps
}

// membersOf returns the members of a collection, or some at each end of a long one.
func membersOf(collection starlark.Value, constant bool) (members []starlark.Value) {
	most := mostMembers
	if !constant {
		most /= 4 // such searches are many, and are soon seen to go both ways
	}
	switch items := collection.(type) {
	case starlark.String:
	case starlark.Indexable:
		for i := range min(items.Len(), most) {
			if items.Len() > most && i >= most/2 {
				i += items.Len() - most
			}
			members = append(members, items.Index(i))
		}
	case starlark.Iterable:
		for member := range starlark.Elements(items) {
			if members = append(members, member); len(members) == most {
				break
			}
		}
	}
	return members
}

// isLarge reports whether a constant is one that small inputs do not reach by themselves.
func isLarge(v starlark.Value) bool {
	const shortTuple = 8
	if size, ok := difference(v, starlark.MakeInt(0)); ok {
		return math.Abs(size) > smallNumber
	}
	items, ok := v.(starlark.Tuple)
	for i := 0; ok && i < len(items); i++ {
		if i == shortTuple || isLarge(items[i]) {
			return true
		}
	}
	return false
}
