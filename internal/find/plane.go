package find

import (
	"math/big"

	"github.com/dabiao/dabiao/internal/law"
)

// planeAtoms returns the linear form that is 0 wherever src is true, if there is just one. The search for expressions
// would not reach one with several coefficients, such as 2 * (a - b) + 9 * (c - d).
func planeAtoms(src *Source) []Atom {
	const largestCoefficient = 1000
	if !src.Truth {
		return nil
	}
	// The forms that are 0 at the points so far, each with its constant last. A point that is new takes one away.
	forms := make([][]*big.Int, src.arity()+1)
	for i := range forms {
		for j := range forms {
			forms[i] = append(forms[i], big.NewInt(0))
			if i == j {
				forms[i][j].SetInt64(1)
			}
		}
	}
	for i, sample := range src.All() {
		if sample.Value == 1 {
			forms = vanishingAt(forms, sample.Items)
		}
		if len(forms) == 0 || i > maxTestedSamples {
			break
		}
	}
	if len(forms) != 1 {
		return nil
	}
	sum := law.Int(0)
	for axis, coefficient := range forms[0] {
		if coefficient.CmpAbs(big.NewInt(largestCoefficient)) > 0 {
			return nil
		}
		switch k := coefficient.Int64(); {
		case axis == src.arity():
			sum = law.Plus(sum, k)
		case k < 0:
			sum = law.Apply(law.Sub, sum, linear(-k, src.variable(axis), 0))
		default:
			sum = law.Apply(law.Add, sum, linear(k, src.variable(axis), 0))
		}
	}
	return []Atom{{Formula: Formula{Body: law.Simplify(sum)}, Price: 4}}
}

// vanishingAt returns a basis of those combinations of some forms that are 0 at a point.
func vanishingAt(forms [][]*big.Int, point []int64) (kept [][]*big.Int) {
	var pivot []*big.Int
	var pivotValue *big.Int
	for _, form := range forms {
		value := new(big.Int).Set(form[len(point)])
		for i, x := range point {
			value.Add(value, new(big.Int).Mul(form[i], big.NewInt(x)))
		}
		switch {
		case value.Sign() == 0:
			kept = append(kept, form)
		case pivot == nil:
			pivot, pivotValue = form, value
		default:
			for i, coefficient := range form {
				coefficient.Sub(coefficient.Mul(coefficient, pivotValue), new(big.Int).Mul(pivot[i], value))
			}
			kept = append(kept, inLowestTerms(form))
		}
	}
	return kept
}

// inLowestTerms divides a form by the gcd of its coefficients, and makes the first of them positive.
func inLowestTerms(form []*big.Int) []*big.Int {
	divisor, sign := new(big.Int), 0
	for _, coefficient := range form {
		if divisor.GCD(nil, nil, divisor, coefficient); sign == 0 {
			sign = coefficient.Sign()
		}
	}
	divisor.Mul(divisor, big.NewInt(int64(sign)))
	for _, coefficient := range form {
		coefficient.Quo(coefficient, divisor)
	}
	return form
}
