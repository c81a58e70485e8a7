package decide

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

// A leaf is an expression for the target, with the samples on which it is right, and those on which it is too large.
type leaf struct {
	right, over set
	cost        int
	node        *law.Node
}

// leafOf returns the leaf, still without its node, whose error has the sign of excess.
func (p *pool) leafOf(cost int, excess func(sample int) int64) leaf {
	l := leaf{cost: cost}
	for i := range p.Target {
		if e := excess(i); e == 0 {
			l.right.add(i)
		} else if e > 0 {
			l.over.add(i)
		}
	}
	return l
}

func (p *pool) addConstantLeaves() {
	const mostConstants = 12
	classes := map[int64]*set{}
	for i, value := range p.Target {
		if classes[value] == nil {
			classes[value] = new(set)
		}
		classes[value].add(i)
	}
	commonest := slices.SortedFunc(maps.Keys(classes), func(a, b int64) int {
		return cmp.Or(cmp.Compare(classes[b].count(), classes[a].count()), cmp.Compare(a, b))
	})
	for _, value := range commonest[:min(len(commonest), mostConstants)] {
		cost := 1
		if !p.Labels {
			cost = max(1, constantCost(value))
		}
		p.addLeaf(p.leafOf(cost, func(i int) int64 { return value - p.Target[i] }), func() *law.Node { return law.Int(value) })
	}
}

func constantCost(n int64) int { return (bits.Len64(uint64(max(n, -n))) + 1) / 2 }

// addTermLeaves offers a term as the target, as it is and with an offset.
func (p *pool) addTermLeaves(t *term) {
	if p.Labels || p.Homely && (t.kind == nimber || t.narrow()) {
		return
	}
	const leastShare = 16 // a term that is right on less of the samples is so by chance
	p.pass(1)
	var right [3]set
	for i, x := range t.values {
		if offset := p.Target[i] - x; -1 <= offset && offset <= 1 {
			right[offset+1].add(i)
		}
	}
	for _, offset := range []int64{0, 1, -1} {
		if right[offset+1].count()*leastShare > len(p.Target) || t.cost == 1 {
			l := p.leafOf(t.cost+constantCost(offset), func(i int) int64 { return t.values[i] + offset - p.Target[i] })
			p.addLeaf(l, func() *law.Node { return law.Plus(t.node, offset) })
		}
	}
}

func (p *pool) addLeaf(l leaf, build func() *law.Node) {
	hash := l.right.hash() + 3*l.over.hash()
	if known := p.seenLeaves[hash]; known == nil {
		l.node = build()
		p.leaves, p.seenLeaves[hash] = append(p.leaves, &l), &l
	} else if l.cost < known.cost {
		known.cost, known.node = l.cost, build()
	}
}

// covering returns the cheapest leaf that is right on all the samples, or nil.
func (p *pool) covering(samples *set) (best *leaf) {
	for _, l := range p.leaves {
		if (best == nil || l.cost < best.cost) && samples.within(&l.right) {
			best = l
		}
	}
	return best
}

// likelyLeaves returns a few leaves that between them are right on most of the samples, and the share of each.
func (p *pool) likelyLeaves(samples set) (leaves []*leaf, shares []set) {
	const most = 6
	for len(leaves) < most && samples != (set{}) {
		best, bestScore := (*leaf)(nil), 0.0
		for _, l := range p.leaves {
			right := l.right.common(&samples)
			if score := float64(right) - float64(l.cost); right > 0 && (best == nil || score > bestScore) {
				best, bestScore = l, score
			}
		}
		if best == nil {
			break
		}
		leaves, shares = append(leaves, best), append(shares, samples.and(&best.right))
		samples = samples.minus(&best.right)
	}
	p.budget.Spend(int64(len(p.leaves) * len(leaves)))
	return leaves, shares
}
