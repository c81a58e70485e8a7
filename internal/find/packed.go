package find

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// Numbering returns the place that Packed gives each position of numbers or piles, and the count of places,
// unless that is more than most. Numbers go in dictionary order. Piles are the digits of their place.
func Numbering(shape game.Shape, most int64) (place func(game.Position) int64, places int64, ok bool) {
	places = 1
	for i := range max(shape.Count, len(shape.Names)) {
		radix, _ := digitOf(shape, i)
		if radix <= 0 || places > most/radix {
			return nil, 0, false
		}
		places *= radix
	}
	return func(p game.Position) (place int64) {
		for i, x := range p.Items {
			radix, shift := digitOf(shape, i)
			place = place*radix + x + shift
		}
		return place
	}, places, true
}

// digitOf returns the radix of an item, and what turns it into a digit. For piles, the digit 0 means no pile.
func digitOf(shape game.Shape, i int) (radix, shift int64) {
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
	place := law.Int(0)
	if shape.Kind == game.Piles {
		return law.Folded("place", place, itemVar.Name, pilesVar, appended(law.Variable("place"), itemVar, 0))
	}
	for axis, name := range shape.Names {
		place = appended(place, law.Variable(name), axis)
	}
	return place
}

// Packed returns the formula that looks a position up in the whole table. The values stand at the places of
// Numbering, and are Missing where no position is asked about.
func Packed(src *Source, values []int64) Formula {
	if src.arity() == 1 && src.Truth {
		var members []int64
		for i, value := range values {
			if value == 1 {
				members = append(members, src.Shape.Min[0]+int64(i))
			}
		}
		if len(members) <= maxLandmarks {
			return Formula{Body: among(src.variable(0), members)}
		}
	}
	return Formula{Body: src.fromNumber(law.Tabled(law.Lookup, placeNode(src.Shape), fillHoles(values)))}.simplified()
}

// Listed returns the condition that a position of numbers is one of some, which are in dictionary order.
// Where the order of two or three numbers never matters, only the rising positions are listed.
func Listed(shape game.Shape, positions [][]int64) Formula {
	place, _, _ := Numbering(shape, math.MaxInt64)
	at := placeNode(shape)
	if n := len(shape.Names); (n == 2 || n == 3) && symmetric(shape, positions) {
		positions = slices.DeleteFunc(slices.Clone(positions), func(items []int64) bool { return !slices.IsSorted(items) })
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
