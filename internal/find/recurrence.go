package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	maxModulus = 12 // beyond the hints: rules seldom halve, third or group by more
	maxBase    = 40 // the most values that a recurrence may list before its cases take over
	// minInstances is how many numbers must obey a case. A case has a few parameters, so fewer would be chance.
	minInstances = 6
	// tailProbe is how many numbers a case is tried on before all the rest.
	tailProbe = 12
)

// A residueCase gives the value of n = modulus * q + r, for one r, from the number slope * q + offset:
// that number itself, or else a function of that number's value.
type residueCase struct {
	slope, offset int64
	recursive     bool
	scale, shift  int64   // the function is scale * value + shift,
	images        []int64 // unless it is this table
	from          int64   // the least n from which the case holds
}

// findRecurrence finds laws such as f(2q) = q, f(2q + 1) = f(q).
func findRecurrence(budget *work.Budget, src *Source, _ int) []Formula {
	if src.first < 0 || src.first > maxBase {
		return nil
	}
	var found []Formula
	for _, modulus := range src.moduli(maxModulus) {
		if modulus*minInstances > int64(len(src.line)) || len(found) == 2 || budget.Err() != nil {
			break
		}
		var cases []residueCase
		for r := range modulus {
			c, ok := src.caseFor(modulus, r)
			if !ok {
				break
			}
			cases = append(cases, c)
		}
		if int64(len(cases)) == modulus {
			found = append(found, recurrenceFormula(src, cases))
		}
	}
	return found
}

// moduli returns 2 to most, and then the hints of a size that suits a modulus or a base.
func (s *Source) moduli(most int64) []int64 {
	const largestHinted = 128
	var moduli []int64
	for m := int64(2); m <= largestHinted; m++ {
		if m <= most || slices.Contains(s.Hints, m) || slices.Contains(s.Hints, m-1) {
			moduli = append(moduli, m)
		}
	}
	return moduli
}

// caseFor returns the simplest case that gives the values of one residue.
func (s *Source) caseFor(modulus, r int64) (residueCase, bool) {
	top := floorDiv(s.End()-1-r, modulus)
	last, before := s.onLine(modulus*top+r), s.onLine(modulus*(top-1)+r)
	if last == Missing || before == Missing {
		return residueCase{}, false
	}
	direct := residueCase{slope: last - before, offset: last - (last-before)*top}
	if s.holds(&direct, modulus, r) {
		return direct, true
	}
	for _, plain := range []bool{true, false} {
		for slope := int64(1); slope < modulus; slope++ {
			for i := range 2*modulus + 3 {
				c := residueCase{slope: slope, offset: zigzag(i), recursive: true, scale: 1}
				if (plain || s.learnImages(&c, modulus, r)) && s.holds(&c, modulus, r) {
					return c, true
				}
			}
		}
	}
	return residueCase{}, false
}

// zigzag counts 0, -1, 1, -2, 2, …
func zigzag(i int64) int64 { return i>>1 ^ -(i & 1) }

// learnImages finds how the value of n follows from the value of the smaller number, if it does.
func (s *Source) learnImages(c *residueCase, modulus, r int64) bool {
	const largestTabled, enough = 7, 200
	var seen [][2]int64
	top := floorDiv(s.End()-1-r, modulus)
	for q := top; q > max(top/4, top-enough); q-- {
		pair := [2]int64{s.onLine(c.slope*q + c.offset), s.onLine(modulus*q + r)}
		if pair[0] == Missing || pair[1] == Missing {
			continue
		}
		i := slices.IndexFunc(seen, func(other [2]int64) bool { return other[0] == pair[0] })
		if i < 0 {
			seen = append(seen, pair)
		} else if seen[i] != pair {
			return false
		}
		if len(seen) > tailProbe {
			break
		}
	}
	if len(seen) < 2 {
		return false
	}
	c.scale = (seen[1][1] - seen[0][1]) / (seen[1][0] - seen[0][0])
	c.shift = seen[0][1] - c.scale*seen[0][0]
	if !slices.ContainsFunc(seen, func(pair [2]int64) bool { return c.apply(pair[0]) != pair[1] }) {
		return true
	}
	for _, pair := range seen {
		if pair[0] < 0 || pair[0] > largestTabled {
			return false
		}
		for int64(len(c.images)) <= pair[0] {
			c.images = append(c.images, Missing)
		}
		c.images[pair[0]] = pair[1]
	}
	c.images = fillHoles(c.images)
	return true
}

func (c *residueCase) apply(value int64) int64 {
	if c.images != nil {
		return c.images[max(0, min(value, int64(len(c.images)-1)))]
	}
	return c.scale*value + c.shift
}

// holds reports whether c gives all values of its residue but a few of the first, and records where it starts.
func (s *Source) holds(c *residueCase, modulus, r int64) bool {
	q, instances := floorDiv(s.End()-1-r, modulus), 0
	for ; modulus*q+r >= s.first; q-- {
		n, value := modulus*q+r, c.slope*q+c.offset
		if c.recursive {
			if value >= n || s.onLine(value) == Missing {
				break
			}
			value = c.apply(s.onLine(value))
		}
		if value != s.onLine(n) {
			break
		}
		instances++
	}
	c.from = max(s.first, modulus*q+r+1)
	return instances >= minInstances && c.from-s.first <= min(maxBase, int64(len(s.line)/3))
}

func recurrenceFormula(src *Source, cases []residueCase) Formula {
	const name = "f"
	n, modulus := src.variable(0), int64(len(cases))
	var bodies []*law.Node
	var residues [][]int64
	base := src.first
	for r, c := range cases {
		base = max(base, c.from)
		body := c.expression(name, n, modulus)
		i := slices.IndexFunc(bodies, func(other *law.Node) bool { return law.Equal(other, body) })
		if i < 0 {
			i, bodies, residues = len(bodies), append(bodies, body), append(residues, nil)
		}
		residues[i] = append(residues[i], int64(r))
	}
	body := bodies[len(bodies)-1]
	for i := len(bodies) - 2; i >= 0; i-- {
		body = law.Apply(law.If, among(by(law.Mod, n, modulus), residues[i]), bodies[i], body)
	}
	if base > src.first {
		start := (&Source{}).lookup(law.Plus(n, -src.first), src.line[:base-src.first])
		body = law.Apply(law.If, by(law.Lt, n, base), start, body)
	}
	said := story.Say("taken by %s modulo %s, each value follows from a smaller number", n, modulus)
	return Formula{
		Body:  src.fromNumber(law.Called(name, n)),
		Funcs: []*law.Func{{Name: name, Params: src.Shape.Names, Body: body}},
		Steps: []story.Step{story.Tell(story.Say("Recurrence"), said)},
	}
}

func (c *residueCase) expression(self string, n *law.Node, modulus int64) *law.Node {
	number := linear(c.slope, by(law.Div, n, modulus), c.offset)
	switch {
	case !c.recursive:
		return number
	case c.images != nil:
		return law.Tabled(law.Lookup, by(law.Min, law.Called(self, number), int64(len(c.images)-1)), c.images)
	}
	return linear(c.scale, law.Called(self, number), c.shift)
}
