package decide

import (
	"cmp"
	"math"
	"slices"
)

const (
	// mostRules bounds a law. The longest in editorials come to about this.
	mostRules = 9
	// bitsPerMiss is what it takes to state a number that no likely leaf gives.
	bitsPerMiss = 4
	// testsPerUnit is how many tests one unit of work can find impure.
	testsPerUnit = 3
)

// A pass is one beam search. It is made unless a list that costs at most enough is known.
type pass struct {
	width  int
	pairs  bool // a rule may have two tests
	enough int
}

// Rules of two tests take more at a step, and would crowd plainer ones out of a beam, so those go first.
var passes = []pass{{1, false, 0}, {6, false, 8}, {1, true, 12}, {3, true, 16}, {9, true, 24}, {27, true, 40}}

// A search covers the samples rule by rule.
type search struct {
	*pool
	best, partial *chain // the cheapest whole list, and the best start of one
	expanded      map[expansion][]option
}

type expansion struct {
	left  set
	pairs bool
}

func (s *search) run() {
	s.partial, s.expanded = &chain{bits: math.Inf(1)}, map[expansion][]option{}
	for _, pass := range passes {
		beam := []*chain{{left: s.all}}
		for depth := 0; depth < mostRules && len(beam) > 0 && s.bound() > pass.enough; depth++ {
			var next []*chain
			for _, c := range beam {
				next = append(next, s.extend(c, pass.pairs)...)
			}
			if beam = bestChains(next, pass.width); len(beam) > 0 && beam[0].bits < s.partial.bits {
				s.partial = beam[0]
			}
		}
	}
}

func (s *search) bound() int {
	if s.best == nil {
		return s.Dearest + 1
	}
	return s.best.cost
}

// extend returns the promising chains with one more rule than c, and keeps any that is whole as the best.
func (s *search) extend(c *chain, pairs bool) (longer []*chain) {
	key := expansion{c.left, pairs}
	if _, known := s.expanded[key]; !known && c.cost+1 < s.bound() && s.budget.Err() == nil {
		s.expanded[key] = s.options(c.left, s.bound()-c.cost, len(c.rules), pairs)
	}
	for _, o := range s.expanded[key] {
		next := c.then(o.rule)
		next.bits = bitsPerCost*float64(next.cost) + o.bitsLeft
		if last := s.covering(&next.left); last == nil {
			longer = append(longer, next)
		} else if whole := next.finished(last).pruned(s.pool); whole.cost < s.bound() {
			s.best = whole
		}
	}
	return longer
}

// finished returns the chain with a last rule for all that it leaves.
func (c *chain) finished(last *leaf) *chain {
	if c.left == (set{}) {
		return c
	}
	return c.then(rule{leaf: last})
}

func bestChains(chains []*chain, width int) (best []*chain) {
	slices.SortStableFunc(chains, func(a, b *chain) int { return cmp.Compare(a.bits, b.bits) })
	for _, c := range chains {
		if len(best) < width && !slices.ContainsFunc(best, func(other *chain) bool { return other.left == c.left }) {
			best = append(best, c)
		}
	}
	return best
}

// An option is a rule that may come next, with the bits that it takes to state what it leaves.
type option struct {
	rule
	bitsLeft float64
}

// A ranking keeps the few choices with the fewest bits, one for each key.
type ranking[T any] struct {
	size    int
	choices []T
	bits    []float64
	keys    []uint64
}

func (r *ranking[T]) wants(bits float64) bool { return len(r.bits) < r.size || bits < r.bits[r.size-1] }

func (r *ranking[T]) offer(choice T, bits float64, key uint64) {
	drop := slices.Index(r.keys, key)
	if !r.wants(bits) || drop >= 0 && r.bits[drop] <= bits {
		return
	}
	if drop < 0 && len(r.bits) == r.size {
		drop = r.size - 1
	}
	if drop >= 0 {
		r.choices, r.bits = slices.Delete(r.choices, drop, drop+1), slices.Delete(r.bits, drop, drop+1)
		r.keys = slices.Delete(r.keys, drop, drop+1)
	}
	at := 0
	for at < len(r.bits) && r.bits[at] <= bits {
		at++
	}
	r.choices, r.bits = slices.Insert(r.choices, at, choice), slices.Insert(r.bits, at, bits)
	r.keys = slices.Insert(r.keys, at, key)
}

var xLogX = func() (table [MaxSamples + 1]float64) {
	for n := 1; n <= MaxSamples; n++ {
		table[n] = float64(n) * math.Log2(float64(n))
	}
	return table
}()
