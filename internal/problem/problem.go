// Package problem states a question as a judge poses it: typed input within limits, and a slow way to the answer.
//
// A Problem (problem.go) reads a Value for each of its fields. One Type (type.go) drives reading, writing, listing,
// drawing and shrinking that value; value.go turns values into plain integers and back.
package problem

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/work"
)

// A Problem serves one goroutine at a time; Fork makes one for another.
type Problem interface {
	// Spec describes the problem. The caller must not change it.
	Spec() *Spec

	// Build makes a case. It asks choose for each field in turn, since a field's limits may depend on the values
	// before it. Where a value breaks its type, or the case breaks a promise, the error is an *Invalid.
	Build(b *work.Budget, choose Chooser) (Case, error)

	// Answer works out the output for a case that Build made. It fails with the budget's error, with a
	// game.LimitError, or with a mistake in the rules. What it learned on the way speeds up later cases.
	Answer(b *work.Budget, c Case) (Answer, error)

	Fork() Problem
}

// A Chooser gives the value of Spec.Fields[field], whose limits in this case are those of t.
// Its error ends Build, which returns it as it is.
type Chooser func(field int, t Type) (Value, error)

// A Spec is what a problem states about itself.
type Spec struct {
	Fields []Field
	Cases  Cases
	Totals []Total

	// Constants are the integers that the rules name outside their limits, upward and without signs or repeats.
	Constants []int64
	// Texts are the strings that the rules name, but not those that they only read or print.
	Texts []string

	// Name, Doc and Text are for showing to people. Nothing may choose a method by them.
	Name, Doc, Text string
	// So are the values that --set gave, each as "k = 5".
	Settings []string

	// Digest changes whenever the rules or their parameters do.
	Digest string
}

// A Field is one named part of the input.
type Field struct {
	Name string
	Line int // of its reader

	// Uses lists the earlier fields on which its limits depend, directly or through other names.
	Uses []int

	// Lengths names the integer fields that give its lengths outright, outermost first: n and m in
	// read_matrix(n, m, …). An entry is -1 where that length is not just a field.
	Lengths []int
}

// Cases says how the judge lays out several cases in one input.
type Cases struct {
	Layout Layout
	Shared int    // how many of the fields are read once, before all cases
	Max    int64  // the most cases; 0 where no limit is stated
	Count  int    // for CountInField: the field
	Until  string // for Terminated: the words that end the input, or "" for the end of the file
	Named  bool   // the rules look at the number of the case
	Linked bool   // a case may depend on what earlier cases did, so none can be answered alone
}

// A Layout is a way to say where the cases end.
type Layout int8

// The layouts.
const (
	Single       Layout = iota // there is one case
	CountFirst                 // their count stands before them
	CountInField               // their count is one of the shared fields
	Terminated                 // they go on until Cases.Until
)

// A Total limits a sum over all the cases of an input.
type Total struct {
	Text string // what is summed, as the rules write it
	Line int
}

// A Case is one question: a value for every field, the shared ones too.
type Case struct {
	Values []Value
	Number int     // its place in the input, from 1; 0 counts as 1
	Shares []Share // for each of Spec.Totals
}

// A Share is what one case adds to a Total. Build refuses a case that passes Max by itself.
type Share struct{ Amount, Max int64 }

// Key returns a text that only equal cases have.
func (c Case) Key() string { return starlark.Tuple(c.Values).String() }

// An Answer is the lines that the judge wants for one case. Two are the same if their Words are.
type Answer []string

// Words returns the answer split at white space.
func (a Answer) Words() []string { return strings.Fields(strings.Join(a, "\n")) }

// String returns the answer's words on one line.
func (a Answer) String() string { return strings.Join(a.Words(), " ") }

// An Invalid says that a case breaks a limit or a promise of the statement.
type Invalid struct {
	Field  int // the field at fault; for a promise, the last one read before it
	Line   int // of the reader or the promise
	Reason string

	// Promise says that every value so far keeps its type, and a require or a total is what fails.
	Promise bool
}

func (e *Invalid) Error() string { return fmt.Sprintf("%s (line %d of the rules)", e.Reason, e.Line) }

// Given returns the chooser of values that are known already.
func Given(values []Value) Chooser {
	return func(field int, _ Type) (Value, error) { return values[field], nil }
}
