// Package inputs makes valid cases of any problem.Problem, from its types alone.
//
// A Source (inputs.go) lists the smallest cases (list.go), draws one of a given Size (draw.go, size.go), finds those
// at the limits (corners.go), changes one a little (mutate.go), shrinks one (shrink.go), and measures one (axes.go).
// Values are drawn in many styles (numbers.go, lists.go, series.go, graphs.go);
// fit.go and mend.go make a value keep the form of its type.
package inputs

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/work"
)

// ErrNoCase says that no case was found that keeps every limit and promise. There may still be one.
var ErrNoCase = errors.New("found no input that keeps every limit and every require")

// unitsPerItem is what it costs to make one item of a list and to check it against its type.
const unitsPerItem = 20

// A Source makes cases of one problem. The same seed and the same calls give the same cases.
// It learns which styles keep the problem's promises, so keep it for many draws. It serves one goroutine at a time.
type Source struct {
	problem problem.Problem
	spec    *problem.Spec
	random  *rand.Rand

	isLength    []bool     // by field; nil until findLengths has run
	countsEdges []bool     // by field
	lucky       [][]uint64 // by field: the styles that kept a promise which others broke
	axes        []Axis
}

// New returns a source of cases of p.
func New(p problem.Problem, seed uint64) *Source {
	fields := len(p.Spec().Fields)
	return &Source{
		problem: p, spec: p.Spec(), random: rand.New(rand.NewPCG(seed, 0)),
		countsEdges: make([]bool, fields), lucky: make([][]uint64, fields),
	}
}

// Lengths reports for each field whether it is an integer that makes some list longer.
func (s *Source) Lengths(b *work.Budget) ([]bool, error) {
	err := s.findLengths(b)
	return s.isLength, err
}

// findLengths takes the fields that are named as lengths, and tries those on which a length may depend.
func (s *Source) findLengths(b *work.Budget) error {
	if s.isLength != nil {
		return nil
	}
	isLength, suspect := make([]bool, len(s.spec.Fields)), make([]bool, len(s.spec.Fields))
	for i, field := range slices.Backward(s.spec.Fields) {
		for _, length := range field.Lengths {
			if length >= 0 {
				isLength[length] = true
			}
		}
		for _, used := range field.Uses {
			suspect[used] = suspect[used] || isLength[i] || slices.Contains(field.Lengths, -1)
		}
	}
	for i, field := range s.spec.Fields {
		if !suspect[i] || isLength[i] || field.Lengths != nil {
			continue
		}
		low, err := s.leastItems(b, -1)
		if err != nil {
			return err
		}
		high, err := s.leastItems(b, i)
		if err != nil {
			return err
		}
		isLength[i] = low < 0 || high != low
	}
	s.isLength = isLength
	return nil
}

// leastItems counts the items of the least case, with one field raised. It gives -1 if a promise is in the way.
func (s *Source) leastItems(b *work.Budget, raised int) (int64, error) {
	const rise = 4
	items, reached, p := int64(0), 0, s.newPen(0)
	_, err := s.build(b, func(field int, t problem.Type) (problem.Value, error) {
		items, reached = items+leastItems(t), field+1
		if field == raised && t.Kind == problem.Int {
			return clampInt(t, origin(t).Add(problem.Number(rise))), nil
		}
		return p.fit(t, least(t)), nil
	})
	if unlessInvalid(err) != nil {
		return 0, err
	} else if reached < len(s.spec.Fields) {
		return -1, nil
	}
	return items, nil
}

// build is Build, which also pays for the values, and refuses a type that has none or only huge ones.
func (s *Source) build(b *work.Budget, choose problem.Chooser) (problem.Case, error) {
	return s.problem.Build(b, func(field int, t problem.Type) (problem.Value, error) {
		if isEmpty(t) || leastItems(t) > mostItems {
			return nil, &problem.Invalid{Field: field, Line: s.spec.Fields[field].Line, Reason: "no value fits"}
		}
		v, err := choose(field, t)
		if err != nil {
			return nil, err
		}
		return v, b.Spend(unitsPerItem * itemsOf(v))
	})
}

// countsCases reports whether a field is the count of cases, which whoever writes the input sets.
func (s *Source) countsCases(field int) bool {
	return s.spec.Cases.Layout == problem.CountInField && field == s.spec.Cases.Count
}

// given returns the value of a field that is not ours to choose, or nil.
func (s *Source) given(size Size, field int, t problem.Type) problem.Value {
	if v := size.Fixed[field]; v != nil || !s.countsCases(field) {
		return v
	}
	return clampInt(t, problem.Number(1))
}

// unlessInvalid returns err, unless it only says that a case is not valid.
func unlessInvalid(err error) error {
	if problem.IsInvalid(err) {
		return nil
	}
	return err
}
