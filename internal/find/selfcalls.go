package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// selfName is the function that a formula becomes when it calls itself.
const selfName = "self"

// selfCallAtoms returns the source's own value at a smaller position, for ways to shrink a position that reach
// the bottom in a few dozen steps. Where a way does not shrink it, the atom is 0, so that the recursion always ends.
func selfCallAtoms(src *Source) []Atom {
	const price = 4
	var atoms []Atom
	add := func(shrinks *law.Node, changes map[int]*law.Node) {
		args := make([]*law.Node, src.arity())
		for i := range args {
			if args[i] = changes[i]; args[i] == nil {
				args[i] = src.variable(i)
			}
		}
		body := law.Apply(law.If, shrinks, law.Called(selfName, args...), law.Int(0))
		atoms = append(atoms, Atom{Formula: Formula{Body: body}, Price: price, value: src.tabled(shrinks, args)})
	}
	positive := func(x *law.Node) *law.Node { return law.Apply(law.Lt, law.Int(0), x) }
	for i := range src.arity() {
		x := src.variable(i)
		for _, divisor := range slices.Concat([]int64{2, 3, 4}, usefulHints(src.Hints)) {
			add(positive(x), map[int]*law.Node{i: by(law.Div, x, divisor)})
		}
		for j := range i { // a step of Euclid's algorithm
			y := src.variable(j)
			low, high := law.Apply(law.Min, y, x), law.Apply(law.Max, y, x)
			add(positive(low), map[int]*law.Node{j: law.Apply(law.Mod, high, low), i: low})
		}
	}
	return atoms
}

// tabled returns the function that looks up the position of some arguments, where a condition holds. Else it gives 0.
func (s *Source) tabled(condition *law.Node, args []*law.Node) func(game.Position) (int64, bool) {
	holds := evaluator(Formula{Body: condition}, s.Shape, true)
	values := make([]func(game.Position) (int64, bool), len(args))
	for i, arg := range args {
		values[i] = evaluator(Formula{Body: arg}, s.Shape, false)
	}
	return func(p game.Position) (int64, bool) {
		if shrinks, _ := holds(p); shrinks == 0 {
			return 0, true
		}
		smaller := game.At(make([]int64, len(args))...)
		for i, value := range values {
			smaller.Items[i], _ = value(p)
		}
		value, _ := s.At(smaller)
		return value, true
	}
}

func (f Formula) callsItself() (found bool) {
	law.Walk(f.Body, func(n *law.Node) { found = found || n.Op == law.Call && n.Name == selfName })
	return found
}

// closed returns f as a function of the position, if it calls itself.
func (f Formula) closed(src *Source) Formula {
	if !f.callsItself() {
		return f
	}
	if src.Truth {
		f.Body = asNumber(f.Body)
	}
	name := "f"
	for slices.ContainsFunc(f.Funcs, func(other *law.Func) bool { return other.Name == name }) {
		name += "f"
	}
	self := &law.Func{Name: name, Params: src.Shape.Names, Body: renameCalls(f.Body, map[string]string{selfName: name})}
	f.Funcs = append([]*law.Func{self}, f.Funcs...)
	f.Body = src.fromNumber(law.Called(name, Variables(src.Shape.Names)...))
	return f
}
