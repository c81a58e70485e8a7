package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

// Pivot returns the first position of two numbers whose value is not 0. If the values are a product,
// the two lines through it are the factors.
func (s *Source) Pivot() (pivot []int64) {
	for _, sample := range s.All() {
		if s.arity() == 2 && sample.Value != 0 && (pivot == nil || slices.Compare(sample.Items, pivot) < 0) {
			pivot = slices.Clone(sample.Items)
		}
	}
	return pivot
}

// Product returns the values of two numbers as a function of the first joined to a function of the second, as in
// a game that is two games of rows played across each other. A function that is known up to the limit needs no formula.
func Product(budget *work.Budget, src *Source, effort int) (Formula, bool) {
	if src.Pivot() == nil {
		return Formula{}, false
	}
	for _, op := range []law.Op{law.NimMul, law.BitXor, law.Mul, law.Add} {
		through := src.Pivot()
		if op == law.BitXor || op == law.Add {
			through = src.Shape.Min
		}
		if lines, ok := src.factors(op, through); ok {
			return joinFactors(budget, src, op, lines, effort)
		}
	}
	return Formula{}, false
}

// factors returns the two lines through a position, if op joins them into every other value, and those are many.
func (s *Source) factors(op law.Op, through []int64) (lines [2]*Source, ok bool) {
	const leastJoined = 16
	lines = [2]*Source{s.slice(1, through[1]), s.slice(0, through[0])}
	joined := 0
	for _, sample := range s.All() {
		a, knowsA := lines[0].At(game.At(sample.Items[0]))
		b, knowsB := lines[1].At(game.At(sample.Items[1]))
		if value, _ := law.Binary(op)(a, b); knowsA && knowsB && value != sample.Value {
			return lines, false
		}
		if a > 1 && b > 1 {
			joined++
		}
	}
	return lines, joined >= leastJoined
}

func joinFactors(budget *work.Budget, src *Source, op law.Op, lines [2]*Source, effort int) (f Formula, ok bool) {
	var sides []*law.Node
	var side func(...*law.Node) *law.Node
	for axis, line := range lines {
		if axis == 0 || !slices.Equal(line.line, lines[0].line) || line.first != lines[0].first {
			part, ok := line.formulaOrTable(budget, effort)
			if !ok {
				return f, false
			}
			part.Steps = nil
			side = f.Function([]string{"f", "h"}[axis], line.Shape.Names, part)
		}
		sides = append(sides, side(src.variable(axis)))
	}
	f.Body = law.Apply(op, sides...)
	joined := law.Apply(op, law.Variable("a"), law.Variable("b"))
	said := story.Say("a row's value a and a column's value b give the value of a cell, as %s", joined)
	f.Steps = []story.Step{story.Tell(story.Say("Product"), said)}
	return f, src.Fits(f)
}

func (s *Source) formulaOrTable(budget *work.Budget, effort int) (Formula, bool) {
	if found := Propose(budget, s, effort); len(found) > 0 {
		return found[0], true
	}
	if s.first != s.Shape.Min[0] || s.End() <= s.Shape.Max[0] || slices.Contains(s.line, Missing) {
		return Formula{}, false
	}
	return Packed(s, s.line), true
}

// EdgesApart returns the values of two numbers as one formula along the first row and column, where a coin has
// neighbours on one side only, and another inside.
func EdgesApart(budget *work.Budget, src *Source, effort int) (f Formula, ok bool) {
	if src.arity() != 2 || src.Shape.Min[0] != 0 || src.Shape.Min[1] != 0 {
		return f, false
	}
	var onEdge, inside []Sample
	for _, sample := range src.samples {
		if slices.Contains(sample.Items, 0) {
			onEdge = append(onEdge, sample)
		} else {
			inside = append(inside, sample)
		}
	}
	along, ok := src.derive(src.Shape, false, onEdge).merged(func(cell []int64) []int64 {
		return []int64{cell[0] + cell[1]}
	})
	if !ok {
		return f, false
	}
	inner := Propose(budget, src.derive(src.Shape, false, inside), effort)
	if len(inner) == 0 {
		return f, false
	}
	edge, ok := src.derive(oneNumber("k", 0, slices.Max(src.Shape.Max)), false, along).formulaOrTable(budget, effort)
	if !ok {
		return f, false
	}
	r, c := src.variable(0), src.variable(1)
	f.Body = law.Apply(law.If, law.Apply(law.Or, by(law.Eq, r, 0), by(law.Eq, c, 0)),
		f.Include(edge, map[string]*law.Node{"k": law.Apply(law.Add, r, c)}), f.Include(inner[0], nil))
	said := story.Say("the first row and column have a law of their own")
	f.Steps = []story.Step{story.Tell(story.Say("Cases"), said)}
	f.generated += 4 // to name the two edges is one idea
	return f, src.Fits(f)
}

// Tabled returns a source that holds every position which will be asked about as a table: by one short term of
// the position where that settles the value and shortens the table, and otherwise in full.
func Tabled(budget *work.Budget, src *Source) Formula {
	if f, ok := tabledByKey(budget, src); ok {
		return f
	}
	place := func(items []int64) (at int64) {
		for axis, x := range items {
			low, high := src.Shape.Range(axis)
			at = at*(high-low+1) + x - low
		}
		return at
	}
	values := slices.Repeat([]int64{Missing}, int(place(src.Shape.Max)+1))
	for _, sample := range src.All() {
		values[place(sample.Items)] = sample.Value
	}
	return Packed(src, values)
}

func tabledByKey(budget *work.Budget, src *Source) (Formula, bool) {
	if src.arity() < 2 {
		return Formula{}, false
	}
	var atoms []Atom
	for axis := range src.arity() {
		atoms = append(atoms, Atom{Formula: Formula{Body: src.variable(axis)}, Price: 1})
	}
	working := newWorkingSet(src)
	for _, key := range newPool(budget, src, working.targets(), working.terms(atoms), efforts[0].passes).keys {
		f := withAtoms(key.node, atoms)
		samples, ok := src.mergedBy(evaluator(f, src.Shape, false))
		if !ok {
			continue
		}
		byKey := func(a, b Sample) int { return slices.Compare(a.Items, b.Items) }
		low, high := slices.MinFunc(samples, byKey).Items[0], slices.MaxFunc(samples, byKey).Items[0]
		if 2*(high-low) < int64(src.Len()) {
			table := Tabled(budget, NewSource(oneNumber("key", low, high), false, samples))
			said := story.Say("the value depends only on %s = %s", "key", law.Simplify(f.Body))
			f.Steps = []story.Step{story.Tell(story.Say("Key"), said)}
			f.Body = f.Include(table, map[string]*law.Node{"key": f.Body})
			return f, true
		}
	}
	return Formula{}, false
}
