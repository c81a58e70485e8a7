package find

import (
	"github.com/dabiao/dabiao/internal/law"
)

// Packed returns the formula that looks a position of numbers up in the whole table. The values cover every
// position within the limits, with the last coordinate running fastest, and are Missing where none is asked for.
func Packed(src *Source, values []int64) Formula {
	place := law.Int(0)
	for axis := range src.arity() {
		low, high := src.Shape.Range(axis)
		place = law.Apply(law.Add, by(law.Mul, place, high-low+1), law.Plus(src.variable(axis), -low))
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
