package find

import (
	"cmp"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

// planeAtoms returns the linear form that is 0 wherever src is true, if there is just one. The search for expressions
// would not reach one with several coefficients, such as 2 * (a - b) + 9 * (c - d).
func planeAtoms(src *Source) []Atom {
	const largestCoefficient = 1 << 14 // times largestWorkingItem, and times itself, that is far from overflow
	if !src.Truth {
		return nil
	}
	// The forms that are 0 at the points so far, each with its constant last. A point that is new takes one away.
	forms := make([][]int64, src.arity()+1)
	for i := range forms {
		forms[i] = make([]int64, len(forms))
		forms[i][i] = 1
	}
	for _, sample := range src.samples[:min(len(src.samples), maxTestedSamples)] {
		if sample.Value == 1 && magnitude(sample.Items) <= largestWorkingItem {
			forms = vanishingAt(forms, sample.Items)
			forms = slices.DeleteFunc(forms, func(form []int64) bool { return magnitude(form) > largestCoefficient })
		}
	}
	if len(forms) != 1 {
		return nil
	}
	sum := law.Int(0)
	for axis, coefficient := range forms[0][:src.arity()] {
		sum = law.Apply(law.Add, sum, by(law.Mul, src.variable(axis), coefficient))
	}
	return []Atom{{Formula: Formula{Body: law.Simplify(law.Plus(sum, forms[0][src.arity()]))}, Price: 4}}
}

// vanishingAt returns a basis of those combinations of some forms that are 0 at a point, in lowest terms.
func vanishingAt(forms [][]int64, point []int64) (kept [][]int64) {
	var pivot []int64
	var pivotValue int64
	for _, form := range forms {
		value := form[len(point)]
		for i, x := range point {
			value += form[i] * x
		}
		if value != 0 && pivot == nil {
			pivot, pivotValue = form, value
			continue
		}
		if value != 0 {
			var divisor int64
			for i := range form {
				form[i] = form[i]*pivotValue - pivot[i]*value
				divisor, _ = law.Binary(law.Gcd)(divisor, form[i])
			}
			divisor *= int64(cmp.Compare(cmp.Or(form...), 0)) // so that the first coefficient is positive
			for i := range form {
				form[i] /= divisor
			}
		}
		kept = append(kept, form)
	}
	return kept
}
