package decide

import (
	"cmp"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

// addExtremes offers the larger and the smaller of two leaves, where that is right on more of some samples than
// either. A score is mostly the best of a few outcomes, and the test that chooses among them is as long as they are.
func (p *pool) addExtremes(samples *set) {
	const rounds, partners, kept, unitsPerPair = 3, 200, 6, 3
	for round := 0; round < rounds && p.covering(samples) == nil && p.budget.Err() == nil; round++ {
		best := ranking[leaf]{size: kept}
		ranked := p.leavesByShare(samples)
		ranked = ranked[:min(len(ranked), partners)]
		for i, a := range ranked[:min(len(ranked), 2*kept)] {
			for _, b := range ranked[i+1:] {
				for k, joined := range []leaf{larger(a, b), smaller(a, b)} {
					if gain := joined.worth(samples) - max(a.worth(samples), b.worth(samples)); gain > 0 && best.wants(-joined.worth(samples)) {
						joined.node = law.Apply([]law.Op{law.Max, law.Min}[k], a.node, b.node)
						best.offer(joined, -joined.worth(samples), joined.right.hash())
					}
				}
			}
		}
		for _, l := range best.choices {
			p.addLeaf(l, func() *law.Node { return l.node })
		}
		p.budget.Spend(int64(4 * (len(p.leaves) + kept*len(ranked)) * unitsPerPair))
		if best.choices == nil {
			return
		}
	}
}

// worth returns the samples on which a leaf is right, less those that it takes to pay for it.
func (l *leaf) worth(samples *set) float64 {
	return float64(l.right.common(samples)) - bitsPerCost*float64(l.cost)
}

func (p *pool) leavesByShare(samples *set) []*leaf {
	worths := make(map[*leaf]float64, len(p.leaves))
	for _, l := range p.leaves {
		worths[l] = l.worth(samples)
	}
	return slices.SortedStableFunc(slices.Values(p.leaves), func(a, b *leaf) int { return cmp.Compare(worths[b], worths[a]) })
}

// larger and smaller return leaves that still lack their nodes.
func larger(a, b *leaf) leaf {
	over := a.over.or(&b.over)
	return leaf{right: a.right.or(&b.right).minus(&over), over: over, cost: a.cost + b.cost + 1}
}

func smaller(a, b *leaf) leaf {
	aAtLeast, bAtLeast, over := a.right.or(&a.over), b.right.or(&b.over), a.over.and(&b.over)
	return leaf{right: aAtLeast.and(&bAtLeast).minus(&over), over: over, cost: a.cost + b.cost + 1}
}
