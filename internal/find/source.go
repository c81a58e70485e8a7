package find

import (
	"iter"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// Missing marks a hole in a line of values.
const Missing = math.MinInt64

// unbounded is the limit of a derived number, whose range is not known.
const unbounded = math.MaxInt64 / 2

// A Sample is a position with its value.
type Sample struct {
	game.Position
	Value int64
}

// A Source is a function from positions to integers, known in part.
type Source struct {
	Shape game.Shape
	Truth bool    // the values are 0 and 1, and a formula for them is a condition
	Hints []int64 // numbers that are worth a try as constants
	// Features are more of them, for piles or boards, beyond those that the finders know.
	Features []Atom

	// Consecutive values of one number are kept as a line, since there may be millions.
	first int64
	line  []int64

	samples []Sample           // the values off the line, simplest first
	index   map[uint64][]int32 // from the hash of a position to its places in samples; built on demand
	bold    bool               // no more values can be had, so a rule is proposed on less evidence
	depth   int                // how many reductions led here
}

// NewSource returns the source of some samples, which should come simplest first, and without repeats.
func NewSource(shape game.Shape, truth bool, samples []Sample) *Source {
	src := &Source{Shape: shape, Truth: truth, samples: samples}
	if src.arity() == 1 {
		src.gatherLine()
	}
	return src
}

// NewLine returns the source of one number whose values, from first on, are given. Some may be Missing.
func NewLine(shape game.Shape, truth bool, first int64, values []int64) *Source {
	for len(values) > 0 && values[0] == Missing {
		first, values = first+1, values[1:]
	}
	return &Source{Shape: shape, Truth: truth, first: first, line: values}
}

// Add records one more value, unless the position has one.
func (s *Source) Add(sample Sample) {
	if _, known := s.At(sample.Position); !known {
		s.samples, s.index = append(slices.Clip(s.samples), sample), nil
	}
}

// Prefix returns the source of the first so many values.
func (s *Source) Prefix(count int) *Source {
	prefix := *s
	prefix.line = s.line[:min(count, len(s.line))]
	prefix.samples, prefix.index = s.samples[:min(count-len(prefix.line), len(s.samples))], nil
	return &prefix
}

// gatherLine moves the samples that lie close together into the line.
func (s *Source) gatherLine() {
	const widestHole = 12
	sorted := slices.SortedFunc(slices.Values(s.samples), func(a, b Sample) int {
		return slices.Compare(a.Items, b.Items)
	})
	if len(sorted) == 0 {
		return
	}
	s.first, s.samples = sorted[0].Items[0], nil
	for i, sample := range sorted {
		hole := sample.Items[0] - s.first - int64(len(s.line))
		if hole < 0 || hole > widestHole {
			s.samples = sorted[i:]
			return
		}
		s.line = append(append(s.line, slices.Repeat([]int64{Missing}, int(hole))...), sample.Value)
	}
}

// derive returns a source of numbers that a finder has made out of s.
func (s *Source) derive(shape game.Shape, truth bool, samples []Sample) *Source {
	derived := NewSource(shape, truth, samples)
	derived.Hints, derived.bold, derived.depth = s.Hints, s.bold, s.depth+1
	return derived
}

// deriveLine is derive for the values of a new number, called name, from first up to limit.
func (s *Source) deriveLine(name string, truth bool, first, limit int64, values []int64) *Source {
	derived := NewLine(oneNumber(name, first, limit), truth, first, values)
	derived.Hints, derived.bold, derived.depth = s.Hints, s.bold, s.depth+1
	return derived
}

func oneNumber(name string, low, high int64) game.Shape { return boxShape(low, high, name) }

// Len counts the places that may hold a value, holes included.
func (s *Source) Len() int { return len(s.line) + len(s.samples) }

// sample returns place i of Len. Its value may be Missing.
func (s *Source) sample(i int) Sample {
	if i < len(s.line) {
		return Sample{game.At(s.first + int64(i)), s.line[i]}
	}
	return s.samples[i-len(s.line)]
}

// All yields each known value with its place. A sample's position is valid only until the next one.
func (s *Source) All() iter.Seq2[int, Sample] {
	return func(yield func(int, Sample) bool) {
		onLine := game.At(0)
		for i, value := range s.line {
			onLine.Items[0] = s.first + int64(i)
			if value != Missing && !yield(i, Sample{onLine, value}) {
				return
			}
		}
		for i, sample := range s.samples {
			if !yield(len(s.line)+i, sample) {
				return
			}
		}
	}
}

// At returns the value of p, if it is known.
func (s *Source) At(p game.Position) (int64, bool) {
	if len(s.line) > 0 {
		if value := s.onLine(p.Items[0]); value != Missing {
			return value, true
		}
	}
	if s.index == nil {
		s.index = make(map[uint64][]int32, len(s.samples))
		for i, sample := range s.samples {
			key := hashOf(sample.Items)
			s.index[key] = append(s.index[key], int32(i))
		}
	}
	for _, i := range s.index[hashOf(p.Items)] {
		if sample := s.samples[i]; sample.Cols == p.Cols && slices.Equal(sample.Items, p.Items) {
			return sample.Value, true
		}
	}
	return 0, false
}

// onLine returns the value of n on the line, or Missing.
func (s *Source) onLine(n int64) int64 {
	if n < s.first || n >= s.End() {
		return Missing
	}
	return s.line[n-s.first]
}

// End returns the first number past the line.
func (s *Source) End() int64 { return s.first + int64(len(s.line)) }

func hashOf(values []int64) uint64 {
	hash := uint64(len(values)) << 48 // clear of the first value, so that lists of different lengths differ
	for _, value := range values {
		hash = (hash ^ uint64(value)) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	return hash
}

// arity counts the numbers of a position. It is 0 for piles and boards.
func (s *Source) arity() int { return len(s.Shape.Names) }

func (s *Source) variable(i int) *law.Node { return law.Variable(s.Shape.Names[i]) }

// literal writes a value of s as an expression.
func (s *Source) literal(value int64) *law.Node {
	if s.Truth {
		return law.Bool(value != 0)
	}
	return law.Int(value)
}

// fromNumber turns an integer expression that computes a value of s into a formula's body.
func (s *Source) fromNumber(n *law.Node) *law.Node {
	if s.Truth {
		return law.Apply(law.Eq, n, law.Int(1))
	}
	return n
}

// constant returns the only value of s, if it has but one.
func (s *Source) constant() (int64, bool) {
	only := int64(Missing)
	for _, sample := range s.All() {
		if only != Missing && sample.Value != only {
			return 0, false
		}
		only = sample.Value
	}
	return only, only != Missing
}

// information returns the bits that it takes to list the values, knowing only how often each occurs.
func (s *Source) information() float64 {
	counts, total := map[int64]int{}, 0
	const enough = 1 << 18 // a longer table pays for any formula that is ever proposed
	for _, sample := range s.All() {
		counts[sample.Value]++
		if total++; total == enough {
			break
		}
	}
	bits := xLogX(total)
	for _, count := range counts {
		bits -= xLogX(count)
	}
	return bits
}

func xLogX(n int) float64 {
	if n == 0 {
		return 0
	}
	return float64(n) * math.Log2(float64(n))
}
