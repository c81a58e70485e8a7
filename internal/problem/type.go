package problem

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

// A Type is the form of a value, with its limits, all inclusive.
//
//	read_int(1, 9)             Int 1 to 9
//	read_ints(n, 1, 9)         List, n to n long, of Int
//	read_rows(n, (1, 9), "LR") List of Tuple of Int and Choice
//	read_lists(n, (0, 5), …)   List of Counted List of Int
//	read_word("01", (1, 9))    Text List of Choice
//	read_tree(n)               Tree List, n - 1 long, of Tuple of two Int from 1 to n
type Type struct {
	Kind     Kind
	Min, Max starlark.Int // Int: its value. List: its length
	Words    []string     // Choice: what it may be; within a Text, single letters
	Of       []Type       // List: the type of its items. Tuple: that of each
	Form     Form
	Vertices int // Graph: they are numbered from 1 to this
}

// A Kind is what a value is made of.
type Kind int8

// The kinds, with the Value that each has.
const (
	Int    Kind = iota // a starlark.Int
	Choice             // a starlark.String
	List               // a starlark.Tuple, or for a Text a starlark.String
	Tuple              // a starlark.Tuple
)

// A Form is a set of promises about a List or a Tuple, and of ways to write it.
type Form uint16

// The forms.
const (
	Sorted   Form = 1 << iota // no item is less than the one before; of a Tuple, no integer
	Distinct                  // no two items are equal
	Matrix                    // a list of rows of integers, in which Distinct speaks of all the integers
	Text                      // the letters are joined into one word
	Counted                   // the length is written before the items

	Graph // the items are edges (u, v) or (u, v, weight); the rest of the forms are of graphs
	Directed
	Acyclic
	Connected // whatever the directions
	Simple    // no loops, and no repeated edges
	Parents   // edge i is (parent, i + 2) with the parent less than its child, and the child is not written

	Tree = Graph | Acyclic | Connected | Simple
)

// Has reports whether t has every one of those forms.
func (t Type) Has(form Form) bool { return t.Form&form == form }

// Bounds returns Min and Max, held within 64 bits.
func (t Type) Bounds() (low, high int64) { return Clamp(t.Min), Clamp(t.Max) }

// Check says why v is no value of t, in words that call it name. It takes the kind of v on trust.
func (t Type) Check(name string, v Value) error {
	if place, fault := t.fault(v); fault != "" {
		return fmt.Errorf("%s%s %s", name, place, fault)
	}
	return nil
}

// fault returns what is wrong with v, and where within it; or "".
func (t Type) fault(v Value) (place, fault string) {
	switch {
	case t.Kind == Int:
		if n := v.(starlark.Int); !t.holds(n) {
			return "", fmt.Sprintf("is %v, and must be %s", n, t.span())
		}
		return "", ""
	case t.Kind == Choice:
		if word := string(v.(starlark.String)); !slices.Contains(t.Words, word) {
			return "", fmt.Sprintf("is %q, and must be one of %s", word, strings.Join(t.Words, " "))
		}
		return "", ""
	}
	items := Items(v)
	if t.Kind == List && !t.holds(starlark.MakeInt(len(items))) {
		return "", fmt.Sprintf("has a length of %d, which must be %s", len(items), t.span())
	}
	if t.Kind == Tuple && len(items) != len(t.Of) {
		return "", fmt.Sprintf("has a length of %d, which must be %s", len(items), fmt.Sprint(len(t.Of)))
	}
	for i, item := range items {
		if place, fault := t.Item(i).fault(item); fault != "" {
			return fmt.Sprintf("[%d]%s", i, place), fault
		}
	}
	return "", t.formFault(items)
}

// Item returns the type of item i of a List or a Tuple.
func (t Type) Item(i int) Type {
	if t.Kind == List {
		return t.Of[0]
	}
	return t.Of[i]
}

func (t Type) holds(n starlark.Int) bool { return Compare(t.Min, n) <= 0 && Compare(n, t.Max) <= 0 }

func (t Type) span() string {
	if Compare(t.Min, t.Max) == 0 {
		return t.Min.String()
	}
	return fmt.Sprintf("from %v to %v", t.Min, t.Max)
}

func (t Type) formFault(items []Value) string {
	if t.Has(Sorted) {
		numbers := slices.DeleteFunc(slices.Clone(items), func(v Value) bool { return v.Type() != "int" })
		for i := 1; i < len(numbers); i++ {
			if Compare(numbers[i-1], numbers[i]) > 0 {
				return fmt.Sprintf("must be sorted, and has %v before %v", numbers[i-1], numbers[i])
			}
		}
	}
	if t.Has(Distinct) {
		if t.Has(Matrix) {
			var cells []Value
			for _, row := range items {
				cells = append(cells, Items(row)...)
			}
			items = cells
		}
		sorted := slices.SortedFunc(slices.Values(items), Compare)
		for i := 1; i < len(sorted); i++ {
			if Compare(sorted[i-1], sorted[i]) == 0 {
				return fmt.Sprintf("must have no repeats, and has %v twice", sorted[i])
			}
		}
	}
	if t.Has(Graph) {
		return t.graphFault(items)
	}
	return ""
}
