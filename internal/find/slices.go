package find

import (
	"cmp"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

// minSlices is how many slices must show a trait before a formula for it means anything.
const minSlices = 8

// A slice is the run of values along one axis, while the other coordinates stand still.
type slice struct {
	others []int64
	first  int64
	values []int64
}

// slicesAlong cuts s into slices, those nearest to the origin first.
func (s *Source) slicesAlong(axis int) []slice {
	groups := map[uint64][]Sample{}
	var keys []uint64
	others := make([]int64, 0, s.arity())
	for _, sample := range s.samples {
		others = append(append(others[:0], sample.Items[:axis]...), sample.Items[axis+1:]...)
		key := hashOf(others)
		if groups[key] == nil {
			keys = append(keys, key)
		}
		groups[key] = append(groups[key], sample)
	}
	cut := make([]slice, len(keys))
	for i, key := range keys {
		group := groups[key]
		slices.SortFunc(group, func(a, b Sample) int { return cmp.Compare(a.Items[axis], b.Items[axis]) })
		cut[i] = slice{others: without(group[0].Items, axis), first: group[0].Items[axis]}
		for j := 0; j < len(group) && group[j].Items[axis] == cut[i].first+int64(j); j++ {
			cut[i].values = append(cut[i].values, group[j].Value)
		}
	}
	return cut
}

// sliceAtoms returns the expressions that the slices of src suggest: a coordinate modulo the period of its slices,
// the values of the first of them, and the place at which they turn true or false.
func sliceAtoms(budget *work.Budget, src *Source, effort int) []Atom {
	var atoms []Atom
	for _, frame := range src.frames() {
		for axis := range src.arity() {
			cut := frame.slicesAlong(axis)
			found := periodAtoms(budget, frame.Source, axis, cut, effort)
			found = append(found, borderAtoms(budget, frame.Source, axis, cut)...)
			if src.Truth {
				found = append(found, edgeAtoms(budget, frame.Source, axis, cut, effort)...)
			}
			for _, atom := range found {
				atom.Formula = frame.restore(atom.Formula)
				atom.Body = law.Simplify(atom.Body)
				atoms = append(atoms, atom)
			}
		}
		for _, name := range src.Shape.Names {
			if n := frame.variables[name]; n != nil {
				atoms = append(atoms, Atom{Formula: Formula{Body: n}, Price: 2})
			}
		}
	}
	return atoms
}

func periodAtoms(budget *work.Budget, src *Source, axis int, cut []slice, effort int) []Atom {
	// A slice that is short beside the other coordinates may hide a long period behind a short one.
	const lengthOverOthers, leastRounds = 5, 3
	var periods []Sample
	for _, s := range cut {
		if int64(len(s.values)) < lengthOverOthers*(slices.Max(s.others)+1) {
			continue
		}
		cycle, ok := LeastCycle(s.values)
		if ok && cycle.Period > 1 && cycle.Start+leastRounds*cycle.Period <= len(s.values) {
			periods = append(periods, Sample{game.At(s.others...), int64(cycle.Period)})
		}
	}
	period, ok := traitFormula(budget, src, axis, periods, effort)
	if !ok {
		return nil
	}
	x := src.variable(axis)
	period.Steps = []story.Step{story.Tell(story.Say("Slices"), story.Say("along %s, the period is %s", x, period.Body))}
	var atoms []Atom
	for _, modulus := range branchesOf(period.Body) {
		residue, before := period, period
		residue.Body = law.Apply(law.Mod, x, modulus)
		before.Body = law.Apply(law.Mod, law.Plus(x, -1), modulus)
		atoms = append(atoms, Atom{Formula: residue, Price: 2}, Atom{Formula: before, Price: 2})
	}
	return atoms
}

// branchesOf returns the expressions among which the cases of n choose.
func branchesOf(n *law.Node) []*law.Node {
	if n.Op != law.If {
		return []*law.Node{n}
	}
	return append(branchesOf(n.Args[1]), branchesOf(n.Args[2])...)
}

// borderAtoms returns formulas for the first slices that are not constant. Other slices often follow from them.
func borderAtoms(budget *work.Budget, src *Source, axis int, cut []slice) []Atom {
	const looked, shortestSlice, plainEnough = 4, 12, 5
	name, x := src.Shape.Names[axis], src.variable(axis)
	low, high := src.Shape.Range(axis)
	for _, s := range cut[:min(len(cut), looked)] {
		if len(s.values) < shortestSlice || slices.Min(s.values) == slices.Max(s.values) {
			continue
		}
		line := src.deriveLine(name, src.Truth, s.first, high, s.values)
		f, ok := shortest(budget, line, 0)
		if s.first == low && line.End() > high && (!ok || f.Cost() > len(s.values)/2) {
			f = Formula{Body: src.lookup(law.Plus(x, -low), s.values), generated: len(s.values) / 2}
		} else if !ok || 2*f.Cost() > len(s.values) {
			continue
		}
		if f.Cost() <= plainEnough {
			return nil // the search for expressions will come upon it anyway
		}
		if src.Truth {
			f.Body = asNumber(f.Body)
		}
		return []Atom{{Formula: f, Price: 2}}
	}
	return nil
}

func edgeAtoms(budget *work.Budget, src *Source, axis int, cut []slice, effort int) []Atom {
	var rises, falls []Sample // the first place that is true after a false one, and the first before a false one
	busy := 0
	for _, s := range cut {
		var edges [2][]int64
		for i := 1; i < len(s.values); i++ {
			if value := s.values[i]; value != s.values[i-1] {
				edges[value] = append(edges[value], s.first+int64(i)+value-1)
			}
		}
		if len(edges[0]) > 1 || len(edges[1]) > 1 {
			busy++
			continue
		}
		if len(edges[1]) == 1 {
			rises = append(rises, Sample{game.At(s.others...), edges[1][0]})
		}
		if len(edges[0]) == 1 {
			falls = append(falls, Sample{game.At(s.others...), edges[0][0]})
		}
	}
	var atoms []Atom
	for _, edges := range [][]Sample{falls, rises} {
		if 10*busy > len(edges) {
			continue
		}
		if edge, ok := traitFormula(budget, src, axis, edges, effort); ok {
			said := story.Say("with the other coordinates fixed, the outcome turns at just one or two places")
			edge.Steps = append([]story.Step{story.Tell(story.Say("Slices"), said)}, edge.Steps...)
			atoms = append(atoms, Atom{Formula: edge, Price: 2})
			if !slices.ContainsFunc(atoms[:len(atoms)-1], func(other Atom) bool { return other.Equal(edge) }) {
				atoms = append(atoms, presenceAtoms(budget, src, axis, cut, edge)...)
			}
		}
	}
	return atoms
}

// presenceAtoms returns a formula for which slices have an edge at all, where many lack one at its place.
func presenceAtoms(budget *work.Budget, src *Source, axis int, cut []slice, edge Formula) []Atom {
	shape := withoutAxis(src.Shape, axis)
	place, present := evaluator(edge, shape, false), 0
	var samples []Sample
	for _, s := range cut {
		if at, ok := place(game.At(s.others...)); ok && at >= s.first && at-s.first < int64(len(s.values)) {
			samples = append(samples, Sample{game.At(s.others...), s.values[at-s.first]})
			present += int(s.values[at-s.first])
		}
	}
	if len(samples)-present < minSlices || edge.Body.Op == law.Const {
		return nil
	}
	slicesSource := src.derive(shape, true, samples)
	slicesSource.depth = maxDepth // only a plain formula is of use
	f, ok := shortest(budget, slicesSource, 0)
	if !ok || f.Cost() > 2*obviousCost {
		return nil
	}
	f.Body, f.Steps = asNumber(f.Body), nil
	return []Atom{{Formula: f, Price: 1}}
}

// traitFormula finds how a trait of the slices along an axis depends on the other coordinates.
func traitFormula(budget *work.Budget, src *Source, axis int, traits []Sample, effort int) (Formula, bool) {
	const irregular = 3 // the first slices are often exceptions, which the cases around the atom can mend
	for _, skipped := range []int{0, irregular} {
		if len(traits) < src.enough(minSlices)+skipped {
			break
		}
		traitSource := src.derive(withoutAxis(src.Shape, axis), false, traits[skipped:])
		f, ok := shortest(budget, traitSource, max(0, effort-1-skipped))
		if ok && f.Cost() <= 2*len(traits)+obviousCost && !traitSource.isRestatedBy(f) {
			return f, true
		}
	}
	return Formula{}, false
}

// isRestatedBy reports a formula that lists much of s, and so says nothing of the many positions beyond.
func (s *Source) isRestatedBy(f Formula) bool {
	const shortList, farBeyond = 10, 4
	listed, positions := 0, 1.0
	f.Law(s.Shape, false).Walk(func(n *law.Node) { listed += len(n.Table) })
	for axis := range s.arity() {
		low, high := s.Shape.Range(axis)
		positions *= float64(high-low) + 1
	}
	return listed-f.generated > max(shortList, s.Len()/2) && positions > float64(farBeyond*s.Len())
}
