package find

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
)

const (
	maxDegree    = 12 // with more, the denominators pass what a field reads back
	maxMonomials = 45 // degree 8 in two numbers
	// maxEquations is how many samples fix a polynomial: enough to span a triangle of that degree.
	maxEquations = 4 * maxMonomials
	// maxResidueClasses bounds the classes of residues that may each have their own polynomial.
	maxResidueClasses = 12
	// maxIrregular is how many first values of one number may be exceptions, as for boards too small for a pattern.
	maxIrregular = 4
)

// A polynomial is a sum of terms over a denominator.
type polynomial struct {
	terms       []monomial
	denominator int64
}

type monomial struct {
	coefficient int64
	powers      []int // of each number
}

// findPolynomial finds a polynomial, or one for each class of residues, exact or else modulo a prime.
func findPolynomial(src *Source, prime int64) (Formula, bool) {
	frames := []frame{{Source: src}}
	if src.arity() == 2 {
		frames = src.frames()
	}
	for period, classes := int64(1), int64(1); classes <= maxResidueClasses; period++ {
		for _, frame := range frames {
			for skipped := range min(len(src.line), maxIrregular) + 1 {
				f, ok := frame.byResidues(period, skipped, prime)
				if !ok {
					continue
				}
				if f.Body = law.Substitute(f.Body, frame.variables); skipped > 0 {
					f.Body = src.withExceptions(f, src.first+int64(skipped))
				}
				if f = f.simplified(); src.Fits(f) {
					return f, true
				}
			}
		}
		classes = intPower(period+1, src.arity())
	}
	return Formula{}, false
}

func intPower(base int64, exponent int) int64 {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(int64(exponent)), nil).Int64()
}

// byResidues fits a polynomial to each class of the numbers modulo period, leaving out the first few samples.
func (s *Source) byResidues(period int64, skipped int, prime int64) (f Formula, ok bool) {
	classes := s.classes(period, skipped, int(intPower(period, s.arity()))*maxEquations)
	step := story.Tell(story.Say("Polynomial"))
	for number, samples := range slices.Backward(classes) {
		p, ok := interpolate(samples, prime)
		if !ok {
			return f, false
		}
		body, said := p.expression(s, prime), story.Say("%s", p.words(s.Shape.Names))
		inClass := s.inClasses(period, []int64{int64(number)})
		if period > 1 {
			said = story.Say("%s where %s", p.words(s.Shape.Names), inClass)
		}
		if step.Lines = slices.Insert(step.Lines, 0, said); f.Body != nil {
			body = law.Apply(law.If, inClass, body, f.Body)
		}
		f.Body = body
	}
	f.Steps = []story.Step{step}
	return f, true
}

// interpolate returns the polynomial of least degree through the samples, if some of them only confirm it.
func interpolate(samples []Sample, prime int64) (polynomial, bool) {
	if len(samples) == 0 {
		return polynomial{}, false
	}
	f, terms := fieldOf(prime), monomials(len(samples[0].Items))
	rows := make([][]int64, len(samples))
	for i, sample := range samples {
		for _, term := range terms {
			value := int64(1)
			for k, power := range term.powers {
				for range power {
					value = f.mul(value, f.of(sample.Items[k]))
				}
			}
			rows[i] = append(rows[i], value)
		}
		rows[i] = append(rows[i], f.of(sample.Value))
	}
	solution, confirmed, ok := f.solve(rows)
	// Small integers often lie on a polynomial of one degree less than their count, so one witness is too few.
	if !ok || confirmed < max(2, len(rows)/3) {
		return polynomial{}, false
	}
	p := polynomial{denominator: commonDenominator(f, solution)}
	for i, term := range terms {
		if term.coefficient = f.signed(f.mul(solution[i], p.denominator)); term.coefficient != 0 {
			p.terms = append(p.terms, term)
		}
	}
	return p, true
}

// commonDenominator returns the least number that makes all the coefficients small integers, or else 1.
func commonDenominator(f field, coefficients []int64) int64 {
	common := int64(1)
	for _, coefficient := range coefficients {
		_, denominator := f.fraction(f.mul(coefficient, common))
		if common *= denominator; common > int64(f)/common {
			return 1
		}
	}
	return common
}

// monomials lists the products of so many numbers, by rising degree.
func monomials(arity int) []monomial {
	all := []monomial{{powers: make([]int, arity)}}
	for degree, from := 1, 0; degree <= maxDegree; degree++ {
		var next []monomial
		for _, lower := range all[from:] {
			for k := arity - 1; k >= 0; k-- {
				powers := slices.Clone(lower.powers)
				powers[k]++
				if next = append(next, monomial{powers: powers}); lower.powers[k] > 0 {
					break // so that each product is made in one way only
				}
			}
		}
		if len(all)+len(next) > maxMonomials {
			break
		}
		all, from = append(all, next...), len(all)
	}
	return all
}

func (p polynomial) expression(src *Source, prime int64) *law.Node {
	return by(law.Mod, by(law.Div, horner(src, p.terms, 0), p.denominator), prime)
}

// horner writes terms, whose powers of the numbers before number k are all accounted for, in Horner's form.
func horner(src *Source, terms []monomial, k int) *law.Node {
	if len(terms) == 0 {
		return law.Int(0)
	}
	if k == src.arity() {
		return law.Int(terms[0].coefficient)
	}
	sum := law.Int(0)
	for power := maxDegree; power >= 0; power-- {
		with := slices.DeleteFunc(slices.Clone(terms), func(term monomial) bool { return term.powers[k] != power })
		sum = law.Simplify(law.Apply(law.Add, law.Apply(law.Mul, sum, src.variable(k)), horner(src, with, k+1)))
	}
	return sum
}

// words writes p multiplied out, as in "(n^2 + n) / 2".
func (p polynomial) words(names []string) string {
	var text strings.Builder
	for _, term := range slices.Backward(p.terms) {
		var factors []string
		for k, power := range term.powers {
			if power == 1 {
				factors = append(factors, names[k])
			} else if power > 1 {
				factors = append(factors, fmt.Sprint(names[k], "^", power))
			}
		}
		if size := max(term.coefficient, -term.coefficient); size != 1 || factors == nil {
			factors = slices.Insert(factors, 0, fmt.Sprint(size))
		}
		text.WriteString(map[bool]string{true: " - ", false: " + "}[term.coefficient < 0] + strings.Join(factors, " "))
	}
	sum := strings.TrimPrefix(strings.TrimSpace(text.String()), "+ ")
	switch {
	case sum == "":
		return "0"
	case p.denominator == 1:
		return sum
	}
	return fmt.Sprintf("(%s) / %d", sum, p.denominator)
}
