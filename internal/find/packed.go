package find

import (
	"iter"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

// fewPositions is the longest list of positions that is written out number by number.
const fewPositions = 16

// Numbering returns the place that Packed gives each position, and the count of places, unless that is more than most.
// Numbers go in dictionary order. Piles and coins are the digits of their place.
func Numbering(shape game.Shape, most int64) (place func(game.Position) int64, places int64, ok bool) {
	items, side := int64(max(shape.Count, len(shape.Names))), min(shape.Max[0], 64)
	places = 1
	switch shape.Kind {
	case game.Row:
		items, places = side, 2
	case game.Grid:
		items, places = side*side, 2*side
	}
	for i := range int(items) {
		radix, _ := digitOf(shape, i)
		if radix <= 0 || places > most/radix {
			return nil, 0, false
		}
		places *= radix
	}
	return func(p game.Position) int64 {
		place := int64(min(p.Cols, 1)) // a leading 1 marks the length of a board
		for i, x := range p.Items {
			radix, shift := digitOf(shape, i)
			place = place*radix + x + shift
		}
		if shape.Kind == game.Grid {
			place += int64(p.Rows()-1) << (items + 1)
		}
		return place
	}, places, true
}

// digitOf returns the radix of an item, and what turns it into a digit. For piles, the digit 0 means no pile.
func digitOf(shape game.Shape, i int) (radix, shift int64) {
	if shape.IsBoard() {
		return 2, 0
	}
	low, high := shape.Range(i)
	if shape.Kind == game.Piles {
		low--
	}
	return high - low + 1, -low
}

// placeNode returns the expression for a position's place in the Numbering.
func placeNode(shape game.Shape) *law.Node {
	appended := func(place, item *law.Node, i int) *law.Node {
		radix, shift := digitOf(shape, i)
		return law.Apply(law.Add, by(law.Mul, place, radix), law.Plus(item, shift))
	}
	folded := func(first int64, items *law.Node) *law.Node {
		return law.Folded("place", law.Int(first), itemVar.Name, items, appended(law.Variable("place"), itemVar, 0))
	}
	switch shape.Kind {
	case game.Piles:
		return folded(0, pilesVar)
	case game.Row:
		return folded(1, boardVar)
	case game.Grid:
		return law.Apply(law.Add, folded(1, boardVar), linear(2<<(shape.Max[0]*shape.Max[0]), law.Plus(rowsVar, -1), 0))
	}
	place := law.Int(0)
	for axis, name := range shape.Names {
		place = appended(place, law.Variable(name), axis)
	}
	return place
}

// Packed returns the formula that looks a position up among all that are asked about, unless they need more than so
// many places. A value may be Missing.
func Packed(shape game.Shape, truth bool, most int64, all iter.Seq2[game.Position, int64]) (Formula, bool) {
	place, places, ok := Numbering(shape, most)
	if !ok {
		return Formula{}, false
	}
	values := slices.Repeat([]int64{Missing}, int(places))
	var members []int64
	for p, value := range all {
		values[place(p)] = value
		if truth && value == 1 && len(members) <= maxLandmarks && len(shape.Names) == 1 {
			members = append(members, p.Items[0])
		}
	}
	if truth && len(shape.Names) == 1 && len(members) <= maxLandmarks {
		slices.Sort(members)
		return Formula{Body: among(law.Variable(shape.Names[0]), members)}, true
	}
	table := law.Tabled(law.Lookup, placeNode(shape), fillHoles(values))
	return Formula{Body: (&Source{Truth: truth}).fromNumber(table)}.simplified(), true
}

// Keyed is Packed for a source that holds every position of several numbers, where one short term of those settles
// the value and shortens the table.
func Keyed(budget *work.Budget, src *Source) (Formula, bool) {
	var atoms []Atom
	for axis := range src.arity() {
		atoms = append(atoms, idea(1, src.variable(axis)))
	}
	working := newWorkingSet(src)
	for _, key := range newPool(budget, src, working.targets(), working.terms(atoms), efforts[0].passes).keys {
		f := withAtoms(key.node, atoms)
		samples, ok := src.mergedBy(evaluator(f, src.Shape, false))
		if !ok {
			continue
		}
		byKey := func(a, b Sample) int { return slices.Compare(a.Items, b.Items) }
		shape := oneNumber("key", slices.MinFunc(samples, byKey).Items[0], slices.MaxFunc(samples, byKey).Items[0])
		table, ok := Packed(shape, src.Truth, int64(src.Len()/2), func(yield func(game.Position, int64) bool) {
			for i := 0; i < len(samples) && yield(samples[i].Position, samples[i].Value); i++ {
			}
		})
		if ok {
			phrase := story.Say("the value depends only on %s", "key = "+law.Simplify(f.Body).String())
			f.Steps = []story.Step{story.Tell(story.Say("Key"), phrase)}
			f.Body = f.Include(table, map[string]*law.Node{"key": f.Body})
			return f, true
		}
	}
	return Formula{}, false
}

// findFewPositions finds a condition that holds at just a few positions, all far inside the table along every axis
// that the table does not cover.
func findFewPositions(_ *work.Budget, src *Source, _ int) []Formula {
	const farInside = 16
	var members [][]int64
	reach, farthest := make([]int64, src.arity()), make([]int64, src.arity())
	for _, sample := range src.samples {
		if sample.Value == 1 {
			members = append(members, sample.Items)
		}
		if !src.Truth || len(members) > fewPositions {
			return nil
		}
		for axis, x := range sample.Items {
			reach[axis] = max(reach[axis], x-src.Shape.Min[axis])
			farthest[axis] = max(farthest[axis], sample.Value*(x-src.Shape.Min[axis]))
		}
	}
	for axis := range reach {
		if src.Shape.Min[axis]+reach[axis] < src.Shape.Max[axis] && reach[axis]/farInside <= farthest[axis] {
			return nil
		}
	}
	f := Listed(src.Shape, members)
	f.generated = f.Cost() - 2*len(members)
	return []Formula{f}
}

// Listed returns the condition that a position of numbers is one of some. Where they are many,
// and the order of two or three numbers never matters, only the rising positions are listed.
func Listed(shape game.Shape, positions [][]int64) Formula {
	positions = slices.SortedFunc(slices.Values(positions), slices.Compare)
	place, _, numbered := Numbering(shape, math.MaxInt64)
	if len(positions) <= fewPositions || !numbered {
		condition, src := law.Bool(false), &Source{Shape: shape}
		for _, items := range positions {
			isIt := src.each(func(k int, x *law.Node) *law.Node { return by(law.Eq, x, items[k]) })
			condition = law.Apply(law.Or, condition, isIt)
		}
		return Formula{Body: condition}.simplified()
	}
	at := placeNode(shape)
	if n := len(shape.Names); (n == 2 || n == 3) && symmetric(shape, positions) {
		positions = slices.DeleteFunc(positions, func(items []int64) bool { return !slices.IsSorted(items) })
		sorted := map[string]*law.Node{}
		for axis, x := range inOrder(Variables(shape.Names)) {
			sorted[shape.Names[axis]] = x
		}
		at = law.Substitute(at, sorted)
	}
	places := make([]int64, len(positions))
	for i, items := range positions {
		places[i] = place(game.At(items...))
	}
	return Formula{Body: among(at, places)}.simplified()
}

// symmetric reports whether swapping any two neighbouring numbers keeps the limits, and a set of positions, as they are.
func symmetric(shape game.Shape, positions [][]int64) bool {
	for axis := range len(shape.Names) - 1 {
		if shape.Min[axis] != shape.Min[axis+1] || shape.Max[axis] != shape.Max[axis+1] {
			return false
		}
		for _, items := range positions {
			swapped := slices.Clone(items)
			slices.Reverse(swapped[axis : axis+2])
			if _, listed := slices.BinarySearchFunc(positions, swapped, slices.Compare); !listed {
				return false
			}
		}
	}
	return true
}
