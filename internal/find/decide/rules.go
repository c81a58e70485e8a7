package decide

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

// A literal is a test or its opposite.
type literal struct {
	*test
	wanted bool
}

func (l literal) among(samples set) set {
	if l.wanted {
		return samples.and(&l.holds)
	}
	return samples.minus(&l.holds)
}

// A rule gives a leaf where all its literals hold.
type rule struct {
	literals []literal
	leaf     *leaf
}

func (r rule) cost() int {
	cost := r.leaf.cost
	for _, l := range r.literals {
		cost += l.cost
	}
	return cost
}

func (r rule) among(samples set) set {
	for _, l := range r.literals {
		samples = l.among(samples)
	}
	return samples
}

// A chain is the start of a list: some rules, and the samples that they leave.
type chain struct {
	rules []rule
	left  set
	cost  int
	bits  float64 // what it takes to state the rules, and then the targets of the samples that are left
}

func (c *chain) then(r rule) *chain {
	taken := r.among(c.left)
	return &chain{rules: append(slices.Clip(c.rules), r), left: c.left.minus(&taken), cost: c.cost + r.cost()}
}

// follow returns the chain of those rules, or nil if one of them gives a wrong result.
func follow(p *pool, rules []rule) *chain {
	c := &chain{left: p.all}
	for _, r := range rules {
		if taken := r.among(c.left); !taken.within(&r.leaf.right) {
			return nil
		}
		c = c.then(r)
	}
	return c
}

// pruned returns a whole list without the rules and literals that it fits just as well without.
// A greedy search leaves those behind, and they are where a law is likeliest to be false.
func (c *chain) pruned(p *pool) *chain {
	for i, r := range c.rules[:len(c.rules)-1] {
		simpler := [][]rule{slices.Delete(slices.Clone(c.rules), i, i+1)}
		for j := range r.literals {
			if len(r.literals) > 1 {
				rules := slices.Clone(c.rules)
				rules[i].literals = slices.Delete(slices.Clone(r.literals), j, j+1)
				simpler = append(simpler, rules)
			}
		}
		for _, rules := range simpler {
			if shorter := follow(p, rules); shorter != nil {
				return shorter.pruned(p)
			}
		}
	}
	return c
}

// list writes the chain, with neighbouring rules of one result joined.
func (c *chain) list() List {
	list := List{Cost: c.cost}
	for i, r := range c.rules {
		var when *law.Node
		for _, l := range r.literals {
			when = joined(law.And, when, l.node(l.wanted))
		}
		if i > 0 && r.leaf == c.rules[i-1].leaf && when != nil {
			last := &list.Rules[len(list.Rules)-1]
			last.When = law.Apply(law.Or, last.When, when)
		} else {
			list.Rules = append(list.Rules, Rule{when, r.leaf.node})
		}
	}
	return list
}

func joined(op law.Op, first, second *law.Node) *law.Node {
	if first == nil {
		return second
	}
	return law.Apply(op, first, second)
}

// differing returns the test that an odd number of the given ones hold. Of parities, that is the parity of a sum.
func differing(tests ...*test) *test {
	const surcharge = 3 // "exactly one of" is hard to read
	a, b := tests[0], tests[1]
	if len(tests) > 2 {
		b = differing(tests[1:]...)
	}
	if a.modulus == 2 && b.modulus == 2 {
		remainder := law.Int(1 ^ a.right.Int ^ b.right.Int)
		return &test{a.holds.xor(&b.holds), &comparison{a.cost + b.cost, law.Eq, law.Apply(law.Add, a.left, b.left), remainder, 2}}
	}
	return &test{a.holds.xor(&b.holds), &comparison{a.cost + b.cost + surcharge, law.Differ, a.node(true), b.node(true), 0}}
}
