package counts

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

// A product is being written. Its two sides are the numerator and the denominator.
type product struct {
	rows       []point
	factorials [2][]form
	forms      map[form]int64 // each with its exponent
	others     [2][]*law.Node
}

// productOf writes factors with those exponents in the form that needs the least: binomials rather than factorials,
// which no modulus can spoil, and plain factors rather than either.
func productOf(factors []factor, exponents []int64, rows []point) (f formula, ok bool) {
	const mostRepeats = 6
	p := product{rows: rows, forms: map[form]int64{}}
	var bases []form
	for j, exponent := range exponents {
		count := rationals.signed(exponent)
		switch own := factors[j]; {
		case count == 0:
			continue
		case own.exponent == nil && max(count, -count) > mostRepeats:
			return f, false
		case own.exponent == nil:
			side := count >> 63 & 1
			p.factorials[side] = append(p.factorials[side], slices.Repeat([]form{own.form}, int(max(count, -count)))...)
		case !slices.Contains(bases, own.form):
			bases = append(bases, own.form)
		}
		simple, _ := rationals.lift(exponent)
		f.bits += choiceBits + constantBits(simple.above*simple.below)
	}
	p.cancel()
	p.gatherBinomials()
	for _, base := range bases {
		if !p.addPower(base, factors, exponents) {
			return f, false
		}
	}
	f.body = p.node(factors)
	return f, true
}

// divide multiplies by the factorial of above over that of below, which differ only by a constant.
func (p *product) divide(above, below form, sign int64) {
	for plus := min(above.plus, below.plus) + 1; plus <= max(above.plus, below.plus); plus++ {
		p.forms[form{above.slope, plus}] += sign * ((above.plus-below.plus)>>63 | 1)
	}
}

func (p *product) cancel() {
	p.factorials[0] = slices.DeleteFunc(p.factorials[0], func(above form) bool {
		i := slices.IndexFunc(p.factorials[1], func(below form) bool { return below.slope == above.slope })
		if i >= 0 {
			p.divide(above, p.factorials[1][i], 1)
			p.factorials[1] = slices.Delete(p.factorials[1], i, i+1)
		}
		return i >= 0
	})
}

// gatherBinomials joins each factorial with two on the other side whose slopes add up to its own.
func (p *product) gatherBinomials() {
	for side, sign := range []int64{1, -1} {
		p.factorials[side] = slices.DeleteFunc(p.factorials[side], func(top form) bool {
			others := p.factorials[1-side]
			for i, chosen := range others {
				for j, rest := range others {
					gap := expr("A - B - C", top.node(), chosen.node(), rest.node())
					by := least(gap, p.rows)
					if i == j || by != -least(expr("-A", gap), p.rows) || rest.least(p.rows)+by < 0 {
						continue
					}
					p.others[side] = append(p.others[side], expr("comb(A, B)", top.node(), chosen.node()))
					p.divide(form{rest.slope, rest.plus + by}, rest, sign)
					p.factorials[1-side] = slices.Delete(slices.Delete(others, max(i, j), max(i, j)+1), min(i, j), min(i, j)+1)
					return true
				}
			}
			return false
		})
	}
}

// addPower multiplies by all the powers of one base, and reports whether their exponent can be written.
func (p *product) addPower(base form, factors []factor, exponents []int64) bool {
	terms, weights := []*law.Node{law.Int(1)}, []int64{rationals.of(p.forms[base])}
	delete(p.forms, base)
	for j, exponent := range exponents {
		if factors[j].form == base && factors[j].exponent != nil && factors[j].exponent.Is(1) {
			weights[0] = exponent
		} else if factors[j].form == base && factors[j].exponent != nil {
			terms, weights = append(terms, factors[j].exponent), append(weights, exponent)
		}
	}
	above, below, ok := rationals.integers(weights)
	side := 0
	if varying := append([]int64{0}, above[1:]...); slices.Max(varying) == 0 && (slices.Min(varying) < 0 || above[0] < 0) {
		side = 1
		for j := range above {
			above[j] = -above[j]
		}
	}
	exponent := law.Simplify(expr("A // B", sumOf(terms, above), below))
	if short := -least(exponent, p.rows); short > 0 && base.least(p.rows) == 1 && short == 1 {
		exponent = expr("max(A, 0)", exponent) // if that changes more than a power of 1, the product will not fit
	} else if short > 0 {
		exponent, p.others[1-side] = law.Plus(exponent, short), append(p.others[1-side], power(base.node(), short))
	}
	p.others[side] = append(p.others[side], law.Simplify(expr("pow(A, B)", base.node(), exponent)))
	return ok
}

// node returns the whole product. The factors give the order of its parts.
func (p *product) node(factors []factor) *law.Node {
	var forms []form
	for f := range p.forms {
		forms = append(forms, f)
	}
	place := func(f form) int {
		return 100*slices.IndexFunc(factors, func(other factor) bool { return other.slope == f.slope }) + int(f.plus)
	}
	slices.SortFunc(forms, func(a, b form) int { return place(a) - place(b) })
	sides := [2]*law.Node{law.Int(1), law.Int(1)}
	for side, sign := range []int64{1, -1} {
		for _, n := range p.others[side] {
			sides[side] = times(sides[side], n)
		}
		for _, f := range p.factorials[side] {
			sides[side] = times(sides[side], law.Apply(law.Factorial, f.node()))
		}
		for _, f := range forms {
			sides[side] = times(sides[side], power(f.node(), max(sign*p.forms[f], 0)))
		}
	}
	return law.Simplify(law.Apply(law.Over, sides[:]...))
}
