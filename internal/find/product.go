package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

// findProduct finds the values of two numbers as a function of the first joined to a function of the second, as in
// a game that is two games of rows played across each other.
func findProduct(budget *work.Budget, src *Source, effort int) []Formula {
	if src.arity() != 2 || src.Truth || src.depth > 0 {
		return nil
	}
	// The factors of a product are the two lines through the first value that is not 0.
	var pivot []int64
	for _, sample := range src.samples {
		if sample.Value != 0 && (pivot == nil || slices.Compare(sample.Items, pivot) < 0) {
			pivot = sample.Items
		}
	}
	for _, op := range []law.Op{law.NimMul, law.BitXor, law.Mul, law.Add} {
		through := pivot
		if op == law.BitXor || op == law.Add {
			through = src.Shape.Min
		}
		lines := [2]*Source{src.slice(1, through[1]), src.slice(0, through[0])}
		if src.isJoined(op, lines) {
			return src.joinFactors(budget, op, lines, effort)
		}
	}
	return nil
}

// isJoined reports whether op joins two lines into every other value, and those are many.
func (s *Source) isJoined(op law.Op, lines [2]*Source) bool {
	const leastJoined = 16
	joined := 0
	for _, sample := range s.samples {
		a, knowsA := lines[0].At(game.At(sample.Items[0]))
		b, knowsB := lines[1].At(game.At(sample.Items[1]))
		if value, _ := law.Binary(op)(a, b); knowsA && knowsB && value != sample.Value {
			return false
		}
		if a > 1 && b > 1 {
			joined++
		}
	}
	return joined >= leastJoined
}

func (s *Source) joinFactors(budget *work.Budget, op law.Op, lines [2]*Source, effort int) []Formula {
	var f Formula
	var sides []*law.Node
	var side PartValue
	for axis, line := range lines {
		if axis == 0 || !slices.Equal(line.line, lines[0].line) || line.first != lines[0].first {
			part, ok := line.formulaOrTable(budget, effort)
			if !ok {
				return nil
			}
			side = f.Function([]string{"f", "h"}[axis], line.Shape.Names, part)
		}
		sides = append(sides, side(s.variable(axis)))
	}
	joined := law.Apply(op, law.Variable("a"), law.Variable("b"))
	phrase := story.Say("a row's value a and a column's value b give the value of a cell, as %s", joined)
	f.Body, f.Steps = law.Apply(op, sides...), []story.Step{story.Tell(story.Say("Product"), phrase)}
	return []Formula{f}
}

// formulaOrTable returns the formula of one number. One that is known up to its limit needs none.
func (s *Source) formulaOrTable(budget *work.Budget, effort int) (Formula, bool) {
	if found := Propose(budget, s, effort); len(found) > 0 {
		return found[0], true
	}
	if s.first != s.Shape.Min[0] || s.End() <= s.Shape.Max[0] || slices.Contains(s.line, Missing) {
		return Formula{}, false
	}
	return Formula{Body: s.lookup(law.Plus(s.variable(0), -s.first), s.line)}, true
}

// findBorders splits a table on a border, where a number is at its least or two are equal, and finds a formula for
// each side. Moves are cut off there, so the law is often another.
func findBorders(budget *work.Budget, src *Source, effort int) []Formula {
	if src.depth > 0 || src.arity() > 3 {
		return nil
	}
	anyLeast := law.Bool(false)
	var borders []*law.Node
	for axis := range src.arity() {
		least := by(law.Eq, src.variable(axis), src.Shape.Min[axis])
		anyLeast, borders = law.Simplify(law.Apply(law.Or, anyLeast, least)), append(borders, least)
		for other := range axis {
			borders = append(borders, law.Apply(law.Eq, src.variable(other), src.variable(axis)))
		}
	}
	for _, border := range slices.Insert(borders, 0, anyLeast) {
		if f, ok := src.bothSides(budget, border, effort/2); ok {
			return []Formula{f}
		}
	}
	return nil
}

func (s *Source) bothSides(budget *work.Budget, border *law.Node, effort int) (f Formula, ok bool) {
	var sides [2][]Sample
	isOn := evaluator(Formula{Body: border}, s.Shape, true)
	for _, sample := range s.samples {
		on, _ := isOn(sample.Position)
		sides[on] = append(sides[on], sample)
	}
	var bodies [2]*law.Node
	for i, samples := range sides {
		if len(samples) < minSlices {
			return f, false
		}
		side := s.derive(s.Shape, s.Truth, samples)
		side.depth = maxDepth // only a plain formula is of use
		part, ok := shortest(budget, side, effort)
		if along, isLine := side.alongBorder(budget); i == 1 && isLine && (!ok || along.Cost() < part.Cost()) {
			part, ok = along, true
		}
		if !ok || 2*part.Cost() > len(samples) {
			return f, false
		}
		bodies[i] = f.Include(part, nil)
	}
	f.Body = choose(border, bodies[1], bodies[0])
	f.Steps = []story.Step{story.Tell(story.Say("Cases"), story.Say("the border where %s has a law of its own", border))}
	return f, true
}

// alongBorder finds the values as a function of the sum of the numbers, which on a border is how far along it they lie.
func (s *Source) alongBorder(budget *work.Budget) (Formula, bool) {
	sum := s.variable(0)
	for axis := 1; axis < s.arity(); axis++ {
		sum = law.Apply(law.Add, sum, s.variable(axis))
	}
	found := Expression(budget, s, []Atom{{Formula: Formula{Body: sum}, Price: 1}}, 0)
	if len(found) == 0 {
		return Formula{}, false
	}
	return found[0], true
}
