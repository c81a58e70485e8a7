package whole

import (
	"slices"

	"github.com/dabiao/dabiao/internal/find/decide"
	"github.com/dabiao/dabiao/internal/find/features"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

// unbounded is the limit of a feature, whose range is not known.
const unbounded = 1e18

// A formula gives the values of a part. Its cost counts each atom in full.
type formula struct {
	decide.List
	funcs []*law.Func
	atoms []atom  // by the numbers of its variables
	least []int64 // of each atom's values
	steps []story.Step
	given map[string]bool // the keys of the samples that fits had been given when it was found
}

// newFormula returns the formula of a list, in whose cost each atom was charged so much.
func newFormula(list decide.List, atoms []atom, charged func(atom) int) *formula {
	f := &formula{List: list}
	terms := map[string]*law.Node{}
	for _, i := range list.Atoms() {
		terms[decide.Variable(i)], f.Cost = f.term(atoms[i]), f.Cost+atoms[i].cost()-charged(atoms[i])
	}
	f.Rules = slices.Clone(f.Rules)
	for i, rule := range f.Rules {
		if f.Rules[i].Then = law.Substitute(rule.Then, terms); rule.When != nil {
			f.Rules[i].When = law.Substitute(rule.When, terms)
		}
	}
	return f
}

// term gives an atom a place in the formula. One that only joins two others is written out.
func (f *formula) term(a atom) *law.Node {
	if a.Feature != nil {
		if op, x, y := a.Sides(); x != nil {
			return law.Apply(op, f.term(atom{x}), f.term(atom{y}))
		}
	}
	place := slices.IndexFunc(f.atoms, func(other atom) bool { return other.key() == a.key() })
	if place < 0 {
		place, f.atoms = len(f.atoms), append(f.atoms, a)
	}
	return law.Variable(decide.Variable(place))
}

// evaluate works out a part of the formula on so many rows, from a column for each atom. It reports for each row
// whether there is a value.
func (f *formula) evaluate(b *work.Budget, node *law.Node, columns [][]int64, rows int) (values []int64, known []bool) {
	var shape game.Shape
	for i := range f.atoms {
		shape.Names = append(shape.Names, decide.Variable(i))
		shape.Min, shape.Max = append(shape.Min, -unbounded), append(shape.Max, unbounded)
	}
	values, known = make([]int64, rows), make([]bool, rows)
	compiled, err := law.Compile(&law.Law{Shape: shape, Funcs: f.funcs, Value: node})
	items := make([]int64, len(columns))
	for i := 0; i < rows && err == nil; i++ {
		for j, column := range columns {
			items[j] = column[i]
		}
		values[i], known[i] = compiled.Value(game.At(items...))
	}
	b.Spend(int64(rows * node.Size()))
	return values, known
}

// columnsOn returns the values of the atoms, none of which may be an item or a place.
func (f *formula) columnsOn(batch *features.Batch) (columns [][]int64) {
	for _, a := range f.atoms {
		columns = append(columns, batch.Column(a.Feature).Items())
	}
	return columns
}

// lastChange returns the largest number with which the formula compares, but for those that the rules name.
// A table that runs on past all samples was made by a rule of its own.
func (f *formula) lastChange(named []int64) (last int64) {
	note := func(c int64) {
		if !slices.ContainsFunc(named, func(n int64) bool { return n-1 <= c && c <= n+1 }) && c <= draft.LargestItem {
			last = max(last, c)
		}
	}
	bodies := []*law.Node{f.Node()}
	for _, function := range f.funcs {
		bodies = append(bodies, function.Body)
	}
	for _, body := range bodies {
		law.Walk(body, func(n *law.Node) {
			switch n.Op {
			case law.Rank, law.In:
				note(slices.Max(append(slices.Clip(n.Table), 0)))
			case law.Eq, law.Ne, law.Lt, law.Le:
				note(n.Args[0].Int)
				note(n.Args[1].Int)
			}
		})
	}
	return last
}

// margins returns the left side less the right of each comparison that chooses among the rules or within them.
func margins(node *law.Node) (all []*law.Node) {
	switch node.Op {
	case law.Eq, law.Ne, law.Lt, law.Le, law.Min, law.Max:
		all = append(all, law.Apply(law.Sub, node.Args[0], node.Args[1]))
	case law.Abs:
		all = append(all, node.Args[0])
	}
	for i, arg := range node.Args {
		if i == 0 || !node.Op.Binds() {
			all = append(all, margins(arg)...)
		}
	}
	return all
}

// quantities is the draft.Quantities of an output that is printed once for each case.
func (o *output) quantities(b *work.Budget, cases []problem.Case) (variables, differences [][]int64) {
	batch := features.On(b, cases)
	for _, part := range o.parts {
		columns := part.formula.columnsOn(batch)
		variables = append(variables, columns...)
		for _, margin := range margins(part.formula.Node()) {
			values, _ := part.formula.evaluate(b, margin, columns, len(cases))
			differences = append(differences, values)
		}
	}
	return variables, differences
}
