package inputs

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/work"
)

// An Axis is one direction in which cases can grow, such as n, len(s) or a[i].
type Axis struct {
	Name     string
	Field    int
	IsLength bool // Size.Length moves it, and not Size.Magnitude

	// Least and Limit bound Of, as far as the readers say: a promise may keep a case from reaching them.
	// A Limit past 64 bits is the constant Limit.
	Least, Limit int64

	path []int // from the field's value to what is measured: a column, or everyItem
}

const everyItem = -1

// Of returns how far a case goes along the axis: the greatest length, or the largest integer without its sign.
func (a Axis) Of(c problem.Case) int64 { return measure(c.Values[a.Field], a.path) }

// Covers reports whether c goes at least as far as other along every axis.
func Covers(axes []Axis, c, other problem.Case) bool {
	return !slices.ContainsFunc(axes, func(a Axis) bool { return a.Of(c) < a.Of(other) })
}

func measure(v problem.Value, path []int) (largest int64) {
	switch {
	case v.Type() == "int":
		return magnitudeOf(v)
	case len(path) == 0:
		return int64(starlark.Len(v))
	case path[0] >= starlark.Len(v): // the count of columns may depend on the input
		return 0
	case path[0] != everyItem:
		return measure(problem.Items(v)[path[0]], path[1:])
	}
	for _, item := range problem.Items(v) {
		largest = max(largest, measure(item, path[1:]))
	}
	return largest
}

// Axes returns the axes of the limits. A length that other fields fix is no axis, nor is the count of cases.
func (s *Source) Axes(b *work.Budget) ([]Axis, error) {
	if err := s.findLengths(b); err != nil || s.axes != nil {
		return s.axes, err
	}
	var axes []Axis
	watch := func(field int, t problem.Type) error {
		if !s.countsCases(field) {
			axes = widen(axes, Axis{Name: s.spec.Fields[field].Name, Field: field, IsLength: s.isLength[field]}, t)
		}
		if field == len(s.spec.Fields)-1 {
			return errEnough
		}
		return nil
	}
	for _, size := range s.probes() {
		d := s.newDrawing(size)
		d.watch = watch
		if _, err := d.finish(b); !errors.Is(err, errEnough) && !errors.Is(err, ErrNoCase) {
			return nil, err
		}
	}
	axes = slices.DeleteFunc(axes, func(a Axis) bool { return a.Least == a.Limit })
	slices.SortStableFunc(axes, func(a, b Axis) int { return a.Field - b.Field })
	s.axes = append([]Axis{}, axes...)
	return s.axes, nil
}

// probes returns sizes that push the fields on which limits depend: none, each alone, and all together.
func (s *Source) probes() []Size {
	sizes, all := []Size{{}}, Size{Fields: map[int]Size{}}
	for _, field := range s.spec.Fields {
		for _, used := range field.Uses {
			if _, ok := all.Fields[used]; !ok {
				all.Fields[used] = Limits()
				sizes = append(sizes, Size{Fields: map[int]Size{used: Limits()}})
			}
		}
	}
	if len(all.Fields) > 1 {
		sizes = append(sizes, all)
	}
	return sizes
}

// widen adds to axes what the limits of t show, where t is the type at a's path.
func widen(axes []Axis, a Axis, t problem.Type) []Axis {
	part := func(name string, step int) Axis {
		return Axis{Name: a.Name + name, Field: a.Field, path: append(slices.Clone(a.path), step)}
	}
	switch {
	case t.Kind == problem.Tuple:
		for i, column := range t.Of {
			axes = widen(axes, part(fmt.Sprintf("[%d]", i), i), column)
		}
		return axes
	case t.Has(problem.Graph) && len(t.Of[0].Of) > 2:
		a.path = []int{everyItem}
		return widen(axes, part("[i][2]", 2), t.Of[0].Of[2])
	case t.Kind == problem.Choice, t.Has(problem.Graph):
		return axes
	case t.Kind == problem.List:
		axes = widen(axes, part([]string{"[i]", "[j]"}[min(len(a.path), 1)], everyItem), t.Of[0])
		if problem.Compare(t.Min, t.Max) == 0 {
			return axes
		}
		a.Name, a.IsLength = "len("+a.Name+")", true
	}
	a.Least, a.Limit = magnitudeOf(origin(t)), max(magnitudeOf(t.Min), magnitudeOf(t.Max))
	i := slices.IndexFunc(axes, func(known Axis) bool { return known.Name == a.Name && known.Field == a.Field })
	if i < 0 {
		return append(axes, a)
	}
	axes[i].Least, axes[i].Limit = min(axes[i].Least, a.Least), max(axes[i].Limit, a.Limit)
	return axes
}
