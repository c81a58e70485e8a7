package decide

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

// A leaf is an expression for the target, with the samples on which it is right.
type leaf struct {
	right set
	cost  int
	node  *law.Node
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
		p.addLeaf(*classes[value], cost, func() *law.Node { return law.Int(value) })
	}
}

func constantCost(n int64) int { return (bits.Len64(uint64(max(n, -n))) + 1) / 2 }

// addTermLeaves offers a term as the target, as it is and with an offset.
func (p *pool) addTermLeaves(t *term) {
	if p.Labels {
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
			p.addLeaf(right[offset+1], t.cost+constantCost(offset), func() *law.Node { return law.Plus(t.node, offset) })
		}
	}
}

func (p *pool) addLeaf(right set, cost int, build func() *law.Node) {
	if known := p.seenLeaves[right.hash()]; known == nil {
		p.leaves = append(p.leaves, &leaf{right, cost, build()})
		p.seenLeaves[right.hash()] = p.leaves[len(p.leaves)-1]
	} else if cost < known.cost {
		known.cost, known.node = cost, build()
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
