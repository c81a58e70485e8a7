// Package features lists the numbers that a contestant might look at in an input: fold ∘ map ∘ order, over what the
// input's types offer.
//
// Each field is seen as some integers and lists of integers (views.go, graphs.go). Enumerate (enumerate.go) applies
// the operators to those, cheapest first: orders.go and maps.go make lists, and folds.go makes numbers. An operator
// is one row, with its meaning in Go for the search and in Starlark for the draft that a Writer (write.go) prints.
package features

import "github.com/dabiao/dabiao/internal/problem"

// A Feature is an integer, or a list of integers, that each case has.
type Feature struct {
	Cost   int
	IsList bool

	op   *operator
	args []*Feature
	read func(problem.Case) []int64 // in place of args, for a view of the input

	field     int    // the one that it is first made from
	shape     string // its operators by family: features of one shape mirror each other
	shortest  int    // a length that the list always has
	unordered bool   // the order of its items was seen not to matter
	perVertex bool
	maps      int // how many maps were applied last
	column    Column
}

// An operator makes a feature from one or two others. An integer is passed as a list of one.
type operator struct {
	name  string // for the variable that holds it
	text  string // in Starlark: $1 and $2 are the arguments, and $x, $y and $i are loop variables
	cost  int
	apply func(out, a, b []int64) []int64

	family  string // operators that mirror each other share one; by default the name
	ordered bool   // the order of the items matters to it
	sorts   bool   // its result is in an order of its own
	length  length
	needs   int    // text needs that many items
	guarded string // the text for a list that may have fewer
}

// A length says how long an operator's result is.
type length int8

const (
	anyLength length = iota
	notEmptied
	sameLength
)

// A Column holds a feature's value on each of some cases.
type Column struct {
	items []int64
	ends  []int32
}

// At returns the list of case i, or its integer as a list of one.
func (c Column) At(i int) []int64 {
	if i == 0 {
		return c.items[:c.ends[0]:c.ends[0]]
	}
	return c.items[c.ends[i-1]:c.ends[i]:c.ends[i]]
}

// Items returns the values of all the cases, one after another.
func (c Column) Items() []int64 { return c.items }

// Column returns the feature's values on the cases of the enumeration that made it.
func (f *Feature) Column() Column { return f.column }

// On works out the feature on other cases.
func (f *Feature) On(cases []problem.Case) Column {
	var args [2]Column
	for i, arg := range f.args {
		args[i] = arg.On(cases)
	}
	return f.fill(Column{}, cases, args)
}

// fill works out the feature from the columns of its arguments, in the memory of out.
func (f *Feature) fill(out Column, cases []problem.Case, args [2]Column) Column {
	out.items, out.ends = out.items[:0], out.ends[:0]
	for i, c := range cases {
		switch len(f.args) {
		case 0:
			out.items = append(out.items, f.read(c)...)
		case 1:
			out.items = f.op.apply(out.items, args[0].At(i), nil)
		default:
			out.items = f.op.apply(out.items, args[0].At(i), args[1].At(i))
		}
		out.ends = append(out.ends, int32(len(out.items)))
	}
	return out
}

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}
