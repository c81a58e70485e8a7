package draft

import (
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/work"
)

// A corner is a family of cases that can be listed a long way, since all but one thing about them is small.
type corner struct {
	length, magnitude int64
	rising            bool // only lists in rising order, of which there are far fewer
}

const unbounded = 1 << 20 // further than any listing gets

var corners = []corner{
	{unbounded, 3, true}, {unbounded, unbounded, true}, {unbounded, 2, false}, {2, unbounded, false},
	{unbounded, unbounded, false},
}

// List adds the smallest cases that are not yet in the table, up to so many.
func (e *Explorer) List(b *work.Budget, count int) {
	all := corners
	if e.OnlyNumbers(b) {
		all = corners[len(corners)-1:]
	}
	goal := len(e.Samples) + count
	for i, c := range all {
		left := len(all) - i
		e.listCorner(b.Share(b.Left()/int64(left)), c, len(e.Samples)+(goal-len(e.Samples))/left)
	}
}

func (e *Explorer) listCorner(b *work.Budget, at corner, goal int) {
	const patience = 3 // cases that are not finished
	source, failures, each := e.Source, 0, b.Left()/patience
	if at.rising {
		source = inputs.New(rising{e.Problem}, 0)
	}
	for c, err := range source.List(b, inputs.Size{Length: at.length, Magnitude: at.magnitude}) {
		if err != nil || len(e.Samples) >= goal || failures == patience {
			return
		}
		if _, ok := e.Try(b, c, each); !ok {
			failures++
		}
	}
}

// rising is a problem with one more promise: that its lists of integers are sorted.
type rising struct{ problem.Problem }

func (r rising) Build(b *work.Budget, choose problem.Chooser) (problem.Case, error) {
	return r.Problem.Build(b, func(field int, t problem.Type) (problem.Value, error) {
		if t.Kind == problem.List && t.Of[0].Kind == problem.Int {
			t.Form |= problem.Sorted
		}
		return choose(field, t)
	})
}
