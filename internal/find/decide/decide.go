// Package decide fits a decision list to samples that thousands of features describe: "if this test holds the answer
// is that, else if …", as a contestant would write it.
//
// Fit (decide.go) enumerates terms over the features, cheapest first (terms.go), and the tests that they give
// (tests.go), each kept as the set of samples on which it holds (set.go). An answer is a label, a term, a short
// linear combination, or the best of some of those (leaves.go, linear.go, extremes.go). A beam search then covers the
// samples rule by rule (search.go, rules.go).
package decide

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/work"
)

// An Atom is a feature, with its value on each sample. A number of the input has the cost 1, and each further unit
// stands for a choice among some five.
type Atom struct {
	Cost   int
	Values []int64
	Nimber bool // only its bits mean something
}

// A Task is what Fit is given: at most MaxSamples samples.
type Task struct {
	Atoms   []Atom
	Target  []int64
	Labels  bool    // the targets only name classes, so no arithmetic applies
	Hints   []int64 // numbers that are worth a try as constants
	Dearest int     // bounds the cost of a list
	Homely  bool    // the list may only add, compare like with like, and divide by constants
}

// A Rule gives Then where When holds. Their variables are atoms: see AtomOf.
type Rule struct{ When, Then *law.Node }

// A List gives the result of its first rule that holds. The last rule has no When.
type List struct {
	Rules []Rule
	Cost  int
}

// bitsPerCost is what a unit of cost must explain of the targets.
const bitsPerCost = 2.5

// A Start is the first few rules of a list, with the samples that they leave.
type Start struct {
	List
	Left []int
}

// Fit returns the cheapest list that it finds. With none, it returns the most promising start of one.
// It sizes its pool of tests to the budget.
func Fit(b *work.Budget, task Task) (List, Start) {
	p := newPool(b.Share(b.Left()*2/5), task)
	p.budget = b
	p.addEquations()
	p.sortTests()
	s := search{pool: p}
	if s.run(); s.best == nil {
		return List{}, Start{s.partial.list(), slices.Collect(s.partial.left.all())}
	}
	return s.best.list(), Start{}
}

// Variable returns the name of an atom in a List.
func Variable(atom int) string { return "#" + strconv.Itoa(atom) }

// AtomOf undoes Variable.
func AtomOf(variable string) int {
	atom, _ := strconv.Atoi(strings.TrimPrefix(variable, "#"))
	return atom
}

// Atoms returns the atoms that the list reads, upward.
func (l List) Atoms() (atoms []int) {
	for _, rule := range l.Rules {
		for _, root := range []*law.Node{rule.When, rule.Then} {
			if root != nil {
				law.Walk(root, func(n *law.Node) {
					if n.Op == law.Var && strings.HasPrefix(n.Name, "#") {
						atoms = append(atoms, AtomOf(n.Name))
					}
				})
			}
		}
	}
	slices.Sort(atoms)
	return slices.Compact(atoms)
}

// Node returns the list as one expression.
func (l List) Node() *law.Node {
	node := l.Rules[len(l.Rules)-1].Then
	for _, rule := range slices.Backward(l.Rules[:len(l.Rules)-1]) {
		node = law.Apply(law.If, rule.When, rule.Then, node)
	}
	return node
}
