// Package features lists the numbers that a contestant might look at in an input: fold ∘ map ∘ order, over what the
// input's types offer.
//
// Each field is seen as some integers and lists of integers (views.go, graphs.go). Enumerate (enumerate.go) applies
// the operators that suit them (suits.go), cheapest first: orders.go and maps.go make lists, and folds.go makes numbers.
// An operator is one row, with its meaning in Go for the search and in Starlark for the draft that a Writer prints
// (write.go).
package features

import (
	"math"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/work"
)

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
	permuted  bool   // a cheaper list has the same items in another order
	perVertex bool
	maps      int // how many maps were applied last

	// These are of the cases on which it was enumerated.
	column          Column
	least, greatest int64
	promise         float64 // of its best fold
	followed        bool
}

// Key returns a text that only the same feature has, from whichever enumeration.
func (f *Feature) Key() string {
	key := f.op.text
	for _, arg := range f.args {
		key += "(" + arg.Key() + ")"
	}
	return key
}

// Sides returns the operation and the operands of a number that only joins two others; or else nil.
func (f *Feature) Sides() (op law.Op, x, y *Feature) {
	if f.op.joins == law.Const {
		return law.Const, nil, nil
	}
	return f.op.joins, f.args[0], f.args[1]
}

// IsNimber reports an XOR of items, whose size means nothing.
func (f *Feature) IsNimber() bool { return f.op == xor || f.op == nimSum }

// isMask reports a list of ones and zeros.
func (f *Feature) isMask() bool { return f.IsList && f.least == 0 && f.greatest == 1 }

// depth returns how many operators lie between the feature and its view.
func (f *Feature) depth() int {
	if f.args == nil {
		return 0
	}
	return 1 + f.args[0].depth()
}

// An operator makes a feature from one or two others. An integer is passed as a list of one.
type operator struct {
	name  string // for the variable that holds it
	text  string // in Starlark: $1 and $2 are the arguments, and $x, $y and $i are loop variables
	cost  int
	apply func(out, a, b []int64) []int64
	joins law.Op // for a contrast, what apply does

	family     string // operators that mirror each other share one; by default the name
	ordered    bool   // the order of the items matters to it
	sorts      bool   // its result is in an order of its own
	length     length
	picks      bool   // it takes items by their places alone
	shortens   bool   // how many items it drops is of interest
	permutes   bool   // it only changes their order
	takesMasks bool   // on ones and zeros it gives something new
	needs      int    // text needs that many items
	guarded    string // the text for a list that may have fewer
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

func (c Column) shortest() int {
	shortest := math.MaxInt
	for i := range c.ends {
		shortest = min(shortest, len(c.At(i)))
	}
	return shortest
}

func (c Column) hash() (hash uint64) {
	for _, x := range c.items {
		hash = (hash + uint64(x) + 1) * 0x9e3779b97f4a7c15
	}
	for _, end := range c.ends {
		hash = (hash + uint64(end)) * 0x9e3779b97f4a7c15
	}
	return hash
}

// A Batch works out features on some cases, and the parts that they share only once.
type Batch struct {
	budget  *work.Budget
	cases   []problem.Case
	columns map[*Feature]Column
}

// On returns a batch that pays from b, and goes on when that is spent.
func On(b *work.Budget, cases []problem.Case) *Batch {
	return &Batch{budget: b, cases: cases, columns: map[*Feature]Column{}}
}

// Column returns the values of a feature.
func (b *Batch) Column(f *Feature) Column {
	column, known := b.columns[f]
	if !known {
		var args [2]Column
		for i, arg := range f.args {
			args[i] = b.Column(arg)
		}
		room := Column{make([]int64, 0, len(b.cases)), make([]int32, 0, len(b.cases))}
		column = f.fill(room, b.cases, args)
		b.columns[f] = column
		b.budget.Spend(int64(len(b.cases) + (len(args[0].items)+len(column.items))/itemsPerUnit))
	}
	return column
}

func (f *Feature) argumentColumns() (args [2]Column) {
	for i, arg := range f.args {
		args[i] = arg.column
	}
	return args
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
