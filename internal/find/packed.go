package find

import (
	"github.com/dabiao/dabiao/internal/game"
	"github.com/dabiao/dabiao/internal/law"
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

// Packed returns the formula that looks a position up in the whole table. The values stand at the places of
// Numbering, and are Missing where no position is asked about.
func Packed(src *Source, values []int64) Formula {
	appended := func(place, item *law.Node, i int) *law.Node {
		radix, shift := digitOf(src.Shape, i)
		return law.Apply(law.Add, by(law.Mul, place, radix), law.Plus(item, shift))
	}
	place := law.Int(0)
	for axis := range src.arity() {
		place = appended(place, src.variable(axis), axis)
	}
	if src.Shape.Kind == game.Piles {
		place = law.Folded("place", place, itemVar.Name, pilesVar, appended(law.Variable("place"), itemVar, 0))
	}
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
	return Formula{Body: src.fromNumber(law.Tabled(law.Lookup, place, fillHoles(values)))}.simplified()
}
