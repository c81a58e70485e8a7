package find

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	minSlopeSamples = 10 // fewer fit some slope by chance
	maxCoefficient  = 40 // of the equation of a fixed slope
	// maxVarying bounds the coefficients of an equation that varies with a parameter, since there are six of them.
	maxVarying = 3
	// slopeProbe is how many samples screen a slope, in floating point. The exact formula then meets them all.
	slopeProbe = 400
)

// A slope is a root of a x² + b x + c, where each coefficient is constant + rate * k for a parameter k.
type slope struct {
	constant, rate [3]int64
	sign           int64 // of the square root
}

// A rise is a sample of floor(slope(k) * x).
type rise struct{ x, k, value int64 }

// findSurd finds floor(α x) for a quadratic irrational α, which may depend on a second coordinate.
// A set of such numbers is found through the count of its members up to x, which has that form too.
func findSurd(_ *work.Budget, src *Source, _ int) []Formula {
	switch {
	case src.Truth && src.arity() == 1:
		return findBeattySet(src)
	case src.arity() == 1:
		return alongAxes(src, fixedSlopes)
	}
	return alongAxes(src, varyingSlopes(false))
}

// findFraction finds floor(α x) where α is a fraction in a second coordinate, such as k / (k + 1).
func findFraction(_ *work.Budget, src *Source, _ int) []Formula {
	return alongAxes(src, varyingSlopes(true))
}

// alongAxes tries each coordinate as the x that a slope multiplies.
func alongAxes(src *Source, slopes func([]rise) []slope) []Formula {
	if src.Truth || src.arity() > 2 {
		return nil
	}
	for axis := range src.arity() {
		var rises []rise
		for _, sample := range src.All() {
			rises = append(rises, rise{sample.Items[axis], sample.Items[src.arity()-1-axis], sample.Value})
			if len(rises) == 100*slopeProbe {
				break
			}
		}
		k := src.variable(src.arity() - 1 - axis)
		if s, shift, offset, ok := fitSlope(src, rises, slopes); ok {
			body := law.Plus(s.times(law.Plus(src.variable(axis), shift), k), offset)
			return []Formula{{Body: body, Steps: s.steps(k)}}
		}
	}
	return nil
}

func findBeattySet(src *Source) []Formula {
	var counts []rise
	var count int64
	for i, value := range src.line[:min(len(src.line), 100*slopeProbe)] {
		if value == Missing {
			return nil
		}
		count += value
		counts = append(counts, rise{x: src.first + int64(i), value: count})
	}
	s, shift, _, ok := fitSlope(src, counts, fixedSlopes)
	if !ok {
		return nil
	}
	n := src.variable(0)
	body := law.Apply(law.Ne, s.times(law.Plus(n, shift), n), s.times(law.Plus(n, shift-1), n))
	return []Formula{{Body: body, Steps: s.steps(n)}}
}

// fitSlope returns the simplest slope for which every value is floor(slope * (x + shift)) + offset.
func fitSlope(src *Source, rises []rise, slopes func([]rise) []slope) (s slope, shift, offset int64, ok bool) {
	if len(rises) < src.enough(minSlopeSamples) {
		return s, 0, 0, false
	}
	stride := len(rises)/slopeProbe + 1
	for _, s := range slopes(rises) {
		for i := range int64(5) {
			shift := zigzag(i)
			offset := rises[0].value - s.estimate(rises[0], shift)
			j := len(rises) - 1
			for j >= 0 && s.estimate(rises[j], shift)+offset == rises[j].value {
				j -= stride
			}
			if j < 0 {
				return s, shift, offset, true
			}
		}
	}
	return s, 0, 0, false
}

// fixedSlopes lists the irrational slopes near the one from the first sample to the last, simplest first.
func fixedSlopes(rises []rise) []slope {
	first, last := rises[0], rises[len(rises)-1]
	span := float64(last.x - first.x)
	seen := float64(last.value-first.value) / span
	var slopes []slope
	for a := int64(1); a <= maxCoefficient; a++ {
		for b := int64(-maxCoefficient); b <= maxCoefficient; b++ {
			c := int64(math.Round(-seen * (float64(a)*seen + float64(b))))
			for _, sign := range []int64{1, -1} {
				s := slope{constant: [3]int64{a, b, c}, sign: sign}
				if !s.isRational() && math.Abs(s.at(0)-seen) <= 1/span {
					slopes = append(slopes, s)
				}
			}
		}
	}
	return simplestFirst(slopes)
}

// varyingSlopes lists the rational slopes with a parameter, or the others, that come close to the sample of greatest x.
func varyingSlopes(rational bool) func([]rise) []slope {
	const leeway = 4
	return func(rises []rise) (slopes []slope) {
		far := slices.MaxFunc(rises, func(a, b rise) int { return int(a.x - b.x) })
		for _, s := range allVaryingSlopes() {
			if math.Abs(s.at(far.k)*float64(far.x)-float64(far.value)) <= leeway && s.isRational() == rational {
				slopes = append(slopes, s)
			}
		}
		return slopes
	}
}

var allVaryingSlopes = sync.OnceValue(func() []slope {
	const side = 2*maxVarying + 1
	var slopes []slope
	for code := range int64(side * side * side * side * side * side) {
		s := slope{sign: 1}
		for i := range 3 {
			s.constant[i], s.rate[i] = zigzag(code%side), zigzag(code/side%side)
			code /= side * side
		}
		if s.constant[0] >= 0 && s.rate[0] >= 0 && s.constant[0]+s.rate[0] > 0 {
			slopes = append(slopes, s)
		}
	}
	return simplestFirst(slopes)
})

func simplestFirst(slopes []slope) []slope {
	height := func(s slope) (sum int) {
		for i := range 3 {
			sum += int(max(s.constant[i], -s.constant[i]) + 2*max(s.rate[i], -s.rate[i]))
		}
		return sum
	}
	slices.SortStableFunc(slopes, func(a, b slope) int { return height(a) - height(b) })
	return slopes
}

func (s slope) at(k int64) float64 {
	coefficient := func(i int) float64 { return float64(s.constant[i] + s.rate[i]*k) }
	a, b, c := coefficient(0), coefficient(1), coefficient(2)
	return (-b + float64(s.sign)*math.Sqrt(b*b-4*a*c)) / (2 * a)
}

func (s slope) estimate(r rise, shift int64) int64 {
	const roundoff = 1e-9 // which would put 3 * (1 / 3) below 1
	return int64(math.Floor(s.at(r.k)*float64(r.x+shift) + roundoff))
}

// discriminant returns the coefficients of k², of k and of 1 under the square root.
func (s slope) discriminant() (square, single, constant int64) {
	a, b := s.constant, s.rate
	return b[1]*b[1] - 4*b[0]*b[2], 2*a[1]*b[1] - 4*(a[0]*b[2]+b[0]*a[2]), a[1]*a[1] - 4*a[0]*a[2]
}

// root returns the square root of the discriminant as p * k + q, if it comes out even.
func (s slope) root() (p, q int64, even bool) {
	square, single, constant := s.discriminant()
	p, q = int64(math.Sqrt(float64(max(square, 0)))), int64(math.Sqrt(float64(max(constant, 0))))
	if single < 0 {
		q = -q
	}
	return p, q, p*p == square && 2*p*q == single && q*q == constant
}

func (s slope) isRational() bool {
	_, _, even := s.root()
	return even
}

// times returns floor(slope * x), exactly.
func (s slope) times(x, k *law.Node) *law.Node {
	if p, q, even := s.root(); even {
		above, below := [2]int64{s.sign*p - s.rate[1], s.sign*q - s.constant[1]}, [2]int64{2 * s.rate[0], 2 * s.constant[0]}
		var common int64
		for _, coefficient := range append(above[:], below[:]...) {
			common, _ = law.Binary(law.Gcd)(common, coefficient)
		}
		inK := func(c [2]int64) *law.Node { return linear(c[0]/common, k, c[1]/common) }
		return law.Apply(law.Div, law.Apply(law.Mul, x, inK(above)), inK(below))
	}
	square, single, constant := s.discriminant()
	discriminant := law.Plus(law.Apply(law.Mul, linear(square, k, single), k), constant)
	rational := law.Apply(law.Mul, linear(-s.rate[1], k, -s.constant[1]), x)
	twiceFirst := linear(2, linear(s.rate[0], k, s.constant[0]), 0)
	return law.Apply(law.Surd, rational, linear(s.sign, x, 0), discriminant, twiceFirst)
}

func (s slope) steps(k *law.Node) []story.Step {
	if s.isRational() {
		return nil
	}
	equation := ""
	for i, power := range []string{"x²", "x", ""} {
		sign, coefficient := " + ", linear(s.rate[i], k, s.constant[i])
		if coefficient.Op == law.Const && coefficient.Int < 0 {
			sign, coefficient = " - ", law.Int(-coefficient.Int)
		}
		switch {
		case coefficient.Is(0):
		case coefficient.Is(1) && power != "":
			equation += sign + power
		case coefficient.Op == law.Const:
			equation += sign + coefficient.String() + power
		default:
			equation += sign + "(" + coefficient.String() + ")" + power
		}
	}
	said := story.Say("an irrational number, a root of %s = 0", strings.TrimPrefix(equation, " + "))
	if s == (slope{constant: [3]int64{1, -1, -1}, sign: 1}) {
		said = story.Say("the golden ratio, (1 + sqrt(5)) / 2")
	}
	return []story.Step{story.Tell(story.Say("Slope"), said)}
}
