package decide

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// dimensions is the size of a sketch, and one more than the terms that a fit may have.
	dimensions = 8
	// sketchedSamples are enough to rule out a chance fit, and few enough to miss some rare exceptions.
	sketchedSamples = 48
	// mostBasisTerms bounds the terms that a fit chooses from.
	mostBasisTerms = 2500
	tolerance      = 1e-9
)

// A sketch is a random linear image of a term's values on some samples, less its value on the first.
// Terms that are linearly dependent there, up to a constant, have dependent sketches.
type sketch [dimensions]float64

var mixing = func() (weights [sketchedSamples]sketch) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range weights {
		for j := range weights[i] {
			weights[i][j] = random.NormFloat64()
		}
	}
	return weights
}()

func sketchOf(values []int64, samples []int) (s sketch) {
	for i, sample := range samples[1:] {
		if x := float64(values[sample] - values[samples[0]]); x != 0 {
			for j, weight := range &mixing[i] {
				s[j] += weight * x
			}
		}
	}
	return s
}

func (s *sketch) dot(t *sketch) (sum float64) {
	for i, x := range s {
		sum += x * t[i]
	}
	return sum
}

// remove takes out of s its part along t, and returns how much of t that was.
func (s *sketch) remove(t *sketch) float64 {
	before, share := s.dot(s), s.dot(t)/t.dot(t)
	for i := range s {
		s[i] -= share * t[i]
	}
	if s.dot(s) < before*tolerance*tolerance {
		*s = sketch{}
	}
	return share
}

func (p *pool) chooseBasis() {
	most := min(mostBasisTerms, max(200, p.kept/4))
	for _, t := range slices.Concat(p.terms...) {
		if t.kind == ordinary && len(p.basis) < most {
			p.basis = append(p.basis, t)
		}
	}
}

// A fitter finds linear combinations on one set of samples.
type fitter struct {
	*pool
	samples  []int
	sketches []sketch // of the basis
}

func (p *pool) newFitter(samples *set) (f fitter, ok bool) {
	all := slices.Collect(samples.all())
	if len(all) < dimensions+2 {
		return fitter{}, false
	}
	f = fitter{pool: p, sketches: make([]sketch, len(p.basis))}
	for i := range min(len(all), sketchedSamples) {
		f.samples = append(f.samples, all[i*len(all)/min(len(all), sketchedSamples)])
	}
	for i, t := range p.basis {
		f.sketches[i] = sketchOf(t.values, f.samples)
	}
	return f, p.budget.Spend(int64(len(p.basis)*len(f.samples)/2)) == nil
}

// addLinearLeaves offers the combinations that give the target on some samples: of any two terms, or of two with
// one of so many cheap ones, or of the very cheapest together.
func (p *pool) addLinearLeaves(samples *set, thirds int) {
	f, ok := p.newFitter(samples)
	if !ok {
		return
	}
	target := sketchOf(p.Target, f.samples)
	if target == (sketch{}) {
		return
	}
	offer := func(terms ...int) bool {
		c, ok := f.solve(p.Target, terms)
		if !ok {
			return false
		}
		l := p.leafOf(c.cost(), func(i int) int64 { return div(c.at(i), c.denominator) - p.Target[i] })
		p.addLeaf(l, c.node)
		return samples.within(&l.right)
	}
	var cheapest []int
	for i := range min(len(p.basis), dimensions-1) {
		cheapest = append(cheapest, i)
	}
	found := offer(cheapest...)
	found = f.pairsFor(target, nil, offer) || found
	for third := 0; third < min(thirds, len(p.basis)) && !found; third++ {
		found = f.pairsFor(target, []int{third}, offer)
	}
}

// pairsFor offers the first few sets of one or two terms that, with the given ones, span the target.
// Once the target is taken out of every term, two such terms point the same way, which a hash finds.
func (f fitter) pairsFor(target sketch, given []int, offer func(terms ...int) bool) (found bool) {
	const mostOffers, mantissaDropped = 6, 26
	type direction struct {
		term  int
		share float64 // of the target in the term, to the same scale
	}
	for _, i := range given {
		if f.sketches[i] == (sketch{}) {
			return false
		}
		target.remove(&f.sketches[i])
	}
	if target == (sketch{}) || f.budget.Spend(int64(8*len(f.sketches))) != nil {
		return false
	}
	directions, offers := make(map[uint64]direction, len(f.sketches)), 0
	for i, s := range f.sketches {
		for _, j := range given {
			s.remove(&f.sketches[j])
		}
		if s == (sketch{}) {
			continue
		}
		terms, share := []int{i}, s.remove(&target)
		if s != (sketch{}) {
			key, here := math.Float64bits(s[0]/s[1])>>mantissaDropped, direction{i, share / s[1]}
			first, met := directions[key]
			if !met {
				directions[key] = here
			}
			if !met || math.Abs(first.share-here.share) < 1e-6*math.Abs(here.share) {
				continue
			}
			terms = []int{first.term, i}
		}
		found = offer(slices.Concat(given, terms)...) || found
		if offers++; offers == mostOffers {
			break
		}
	}
	return found
}

// addEquations makes a test of each proportion between two terms that holds on all of a class, and not elsewhere.
func (p *pool) addEquations() {
	const mostClasses, mostLeftSides = 3, 400
	for _, class := range p.leaves[:min(len(p.leaves), mostClasses)] {
		f, _ := p.newFitter(&class.right)
		for i := range min(len(f.sketches), mostLeftSides) {
			for j := 0; j < i && f.sketches[i] != (sketch{}); j++ {
				s := f.sketches[j]
				if s == (sketch{}) || s.remove(&f.sketches[i]) == 0 || s != (sketch{}) {
					continue
				}
				if c, ok := f.solve(p.basis[i].values, []int{j}); ok {
					p.addEquation(p.basis[i], c)
				}
				break
			}
		}
	}
}

func (p *pool) addEquation(t *term, c combination) {
	left, right := make([]int64, len(p.Target)), make([]int64, len(p.Target))
	for i := range left {
		left[i], right[i] = c.denominator*t.values[i], c.at(i)
	}
	cost, node := t.cost+c.cost()+1, times(c.denominator, t.node)
	c.denominator = 1
	p.compare(left, right, comparison{cost: cost, left: node, right: c.node()})
}

// solve finds the combination of some terms of the basis that gives the values on the fitter's samples.
func (f fitter) solve(values []int64, terms []int) (combination, bool) {
	const largestDenominator, largestFactor = 12, 100
	// Gram and Schmidt's method, keeping each orthogonal vector as a combination of the terms.
	var axes []sketch
	var makeups [][]float64
	rest, factors := sketchOf(values, f.samples), make([]float64, len(terms))
	for i, t := range terms {
		axis, makeup := f.sketches[t], make([]float64, len(terms))
		makeup[i] = 1
		for j := 0; j < len(axes) && axis != (sketch{}); j++ {
			addScaled(makeup, -axis.remove(&axes[j]), makeups[j])
		}
		if axis != (sketch{}) {
			axes, makeups = append(axes, axis), append(makeups, makeup)
			addScaled(factors, rest.remove(&axis), makeup)
		}
	}
	f.pass(2)
	for denominator := int64(1); denominator <= largestDenominator && rest == (sketch{}); denominator++ {
		c, whole := combination{denominator: denominator}, true
		for i, factor := range factors {
			scaled := factor * float64(denominator)
			whole = whole && math.Abs(scaled-math.Round(scaled)) < 1e-5 && math.Abs(scaled) <= largestFactor
			if math.Round(scaled) != 0 {
				c.terms, c.factors = append(c.terms, f.basis[terms[i]]), append(c.factors, int64(math.Round(scaled)))
			}
		}
		if whole && len(c.terms) > 0 {
			c.constant = denominator*values[f.samples[0]] - c.at(f.samples[0])
			return c, true
		}
	}
	return combination{}, false
}

func addScaled(sum []float64, factor float64, addend []float64) {
	for i, x := range addend {
		sum[i] += factor * x
	}
}
