package find

import (
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// maxBasePositions is how many positions near the origin a recurrence of several numbers may list.
	maxBasePositions = 3
	// halvingSamples is how many samples a case is fitted to. The finished formula meets them all.
	halvingSamples = 2000
)

// A halvingCase gives the value of each position with one tuple of residues: scale * f(smaller) + shift, where each
// number of smaller is (number + rounding) // modulus.
type halvingCase struct {
	rounding     []int64
	scale, shift int64
	base         []Sample // the positions that it gets wrong
}

// findHalving is findRecurrence for several numbers: it finds laws such as f(2a, 2b) = f(a, b) + 1.
func findHalving(_ *work.Budget, src *Source, _ int) []Formula {
	if src.arity() > 3 || slices.Min(src.Shape.Min) < 0 {
		return nil
	}
	var found []Formula
	for modulus := int64(2); intPower(modulus, src.arity()) <= maxResidueClasses; modulus++ {
		if f, ok := src.halving(modulus); ok {
			found = append(found, f)
		}
	}
	return found
}

func (s *Source) halving(modulus int64) (Formula, bool) {
	const name = "f"
	var bodies []*law.Node
	var classes [][]int64
	var base []Sample
	recursive := false
	for class, samples := range s.classes(modulus, 0, halvingSamples) {
		c, ok := s.halvingCase(samples, modulus)
		if base = append(base, c.base...); !ok || len(base) > maxBasePositions {
			return Formula{}, false
		}
		body := law.Called(name)
		for k, rounding := range c.rounding {
			body.Args = append(body.Args, by(law.Div, law.Plus(s.variable(k), rounding), modulus))
		}
		body, recursive = linear(c.scale, body, c.shift), recursive || c.scale != 0
		i := slices.IndexFunc(bodies, func(other *law.Node) bool { return law.Equal(other, body) })
		if i < 0 {
			i, bodies, classes = len(bodies), append(bodies, body), append(classes, nil)
		}
		classes[i] = append(classes[i], int64(class))
	}
	commonest := slices.IndexFunc(classes, func(members []int64) bool {
		return !slices.ContainsFunc(classes, func(other []int64) bool { return len(other) > len(members) })
	})
	body, start := bodies[commonest], law.Called(name)
	for i := range bodies {
		if i != commonest {
			body = law.Apply(law.If, s.inClasses(modulus, classes[i]), bodies[i], body)
		}
	}
	for _, sample := range base {
		body = law.Apply(law.If, s.each(func(k int, x *law.Node) *law.Node { return by(law.Eq, x, sample.Items[k]) }),
			law.Int(sample.Value), body)
	}
	for k := range s.arity() {
		start.Args = append(start.Args, s.variable(k))
	}
	said := story.Say("taken by their numbers modulo %s, the values follow from smaller positions", modulus)
	return Formula{
		Body:  s.fromNumber(start),
		Funcs: []*law.Func{{Name: name, Params: s.Shape.Names, Body: body}},
		Steps: []story.Step{story.Tell(story.Say("Recurrence"), said)},
	}, recursive
}

// halvingCase returns the case with the fewest exceptions for the samples of one class.
func (s *Source) halvingCase(samples []Sample, modulus int64) (best halvingCase, ok bool) {
	if len(samples) < minInstances {
		return best, false
	}
	last := samples[len(samples)-1]
	consider := func(c halvingCase) {
		for _, sample := range samples {
			if smaller, known := s.halved(sample, c, modulus); !known || c.scale*smaller+c.shift != sample.Value {
				if c.base = append(c.base, sample); len(c.base) > maxBasePositions || s.reach(sample) > 2*modulus {
					return
				}
			}
		}
		if !ok || len(c.base) < len(best.base) {
			best, ok = c, true
		}
	}
	consider(halvingCase{shift: last.Value})
	for choice := range intPower(3, s.arity()) {
		c := halvingCase{scale: 1}
		for range s.arity() {
			c.rounding, choice = append(c.rounding, []int64{0, modulus - 1, -1}[choice%3]), choice/3
		}
		smaller, _ := s.halved(last, c, modulus)
		for _, c.scale = range []int64{1, -1, modulus} {
			c.shift = last.Value - c.scale*smaller
			consider(c)
		}
	}
	return best, ok
}

// halved returns the value of the position that c reduces a sample to.
func (s *Source) halved(sample Sample, c halvingCase, modulus int64) (int64, bool) {
	if c.scale == 0 {
		return 0, true
	}
	smaller := slices.Clone(sample.Items)
	for k, rounding := range c.rounding {
		smaller[k] = floorDiv(smaller[k]+rounding, modulus)
	}
	value, known := s.At(game.At(smaller...))
	return value, known && !slices.Equal(smaller, sample.Items)
}

// reach is how far the farthest number of a sample is from its least.
func (s *Source) reach(sample Sample) (reach int64) {
	for k, x := range sample.Items {
		reach = max(reach, x-s.Shape.Min[k])
	}
	return reach
}

// classes sorts the samples from one place up to another by the residues of their numbers, the first number highest.
func (s *Source) classes(modulus int64, from, to int) [][]Sample {
	classes := make([][]Sample, intPower(modulus, s.arity()))
	for i := from; i < min(s.Len(), to); i++ {
		if sample := s.sample(i); sample.Value != Missing {
			class := int64(0)
			for _, x := range sample.Items {
				class = class*modulus + floorMod(x, modulus)
			}
			classes[class] = append(classes[class], sample)
		}
	}
	return classes
}

// inClasses returns the condition that a position is in one of some classes.
func (s *Source) inClasses(modulus int64, classes []int64) *law.Node {
	condition := law.Bool(false)
	for _, class := range classes {
		condition = law.Apply(law.Or, condition, s.each(func(k int, x *law.Node) *law.Node {
			return by(law.Eq, by(law.Mod, x, modulus), class/intPower(modulus, s.arity()-1-k)%modulus)
		}))
	}
	return law.Simplify(condition)
}

// each returns the condition that a test holds for every number.
func (s *Source) each(test func(k int, x *law.Node) *law.Node) *law.Node {
	condition := test(0, s.variable(0))
	for k := 1; k < s.arity(); k++ {
		condition = law.Apply(law.And, condition, test(k, s.variable(k)))
	}
	return condition
}

// maxResidueClasses bounds the classes of residues that may each have their own rule.
const maxResidueClasses = 12

func intPower(base int64, exponent int) int64 {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(int64(exponent)), nil).Int64()
}
