package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
)

// maxOrder bounds a linear recurrence. One far term costs its square, and counts of tilings seldom need more.
const maxOrder = 100

// findLinearRecurrence finds the shortest linear recurrence of one number, exact or else modulo a prime.
func findLinearRecurrence(src *Source, prime int64) (Formula, bool) {
	values := src.line
	if end := slices.Index(values, Missing); end >= 0 {
		values = values[:end]
	}
	f := fieldOf(prime)
	weights := f.shortestRecurrence(values[:min(len(values), 2*maxOrder+2)])
	order := len(weights)
	if order == 0 || order > maxOrder || 2*order > len(values) {
		return Formula{}, false
	}
	body := law.Recurrence(law.Plus(src.variable(0), -src.first), values[:order], weights, prime)
	matched := 0
	for term := range body.Terms() {
		if matched == len(src.line) || src.line[matched] != Missing && src.line[matched] != term {
			break
		}
		matched++
	}
	said := story.Say("each value follows from the %s before it", order)
	return Formula{Body: body, Steps: []story.Step{story.Tell(story.Say("Recurrence"), said)}}, matched == len(src.line)
}

// shortestRecurrence returns the weights of the shortest linear recurrence that gives the values, by the algorithm
// of Berlekamp and Massey.
func (f field) shortestRecurrence(values []int64) []int64 {
	// Each is a polynomial c with c[0] = 1, for which the sum of c[j] * values[i - j] should be 0.
	current, earlier := make([]int64, len(values)+1), make([]int64, len(values)+1)
	current[0], earlier[0] = 1, 1
	order, shift, earlierMiss := 0, 1, int64(1)
	for i := range values {
		miss := int64(0)
		for j := 0; j <= order; j++ {
			miss = f.of(miss + f.mul(current[j], f.of(values[i-j])))
		}
		if miss != 0 {
			before, scale := slices.Clone(current), f.mul(miss, f.inverse(earlierMiss))
			for j := shift; j < len(current); j++ {
				current[j] = f.lessProduct(current[j], scale, earlier[j-shift])
			}
			if 2*order <= i {
				order, earlier, earlierMiss, shift = i+1-order, before, miss, 0
			}
		}
		shift++
	}
	weights := make([]int64, order)
	for j := range weights {
		weights[j] = f.signed(f.of(-current[j+1]))
	}
	return weights
}
