package verify

import (
	"context"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

const (
	largestCount = 32 // the largest constant that is taken for a possible count of piles, too
	// pastChange is how far past the last change of a law the checks must go, lest the next lie just out of reach.
	pastChange = 20
)

// A demand is a size that the checks must have reached, in one dimension and for one of some sides of a tally.
type demand struct {
	sides     []int
	dimension int
	size      int64
	solid     bool // the size must be one at which search settles nearly everything, where search is all there is
	unmet     story.Phrase
}

// constantDemands asks for checks past the constants of the rules, for each outcome that the law gives out there.
func (t *trial) constantDemands(asked tally) []demand {
	var demands []demand
	for side, far := range asked.reach {
		for i, limit := range far {
			constant := t.largestConstant(math.MaxInt64)
			d := demand{sides: []int{side}, dimension: i, size: constant}
			switch {
			case t.spec.Shape.Kind == game.Piles && i == 1:
				constant = t.largestConstant(largestCount)
				d.size = constant + 1
			case constant > largestCount && !t.spec.Shape.IsBoard():
				d.size, d.solid = min(constant, limit/pastConstant)*pastConstant, true
			}
			d.size = min(d.size, limit/2)
			d.unmet = story.Say("no check reached the constant %s in the rules", constant)
			demands = append(demands, d)
		}
	}
	return demands
}

// changeDemands asks for checks well past the last number that a law of one number lists.
// A list that runs on beyond the checks comes from a rule of growth, and has no last change.
func (t *trial) changeDemands() []demand {
	if len(t.spec.Shape.Names) != 1 {
		return nil
	}
	var demands []demand
	t.Law.Walk(func(n *law.Node) {
		if n.Op != law.Rank && n.Op != law.In || n.Args[0].Op != law.Var || len(n.Table) == 0 {
			return
		}
		last := n.Table[len(n.Table)-1]
		if d := (demand{sides: []int{0, 1}, size: last}); t.meets(d) {
			d.size = min(last, t.topBound()/2/pastChange) * pastChange
			d.unmet = story.Say("it last changes at %s, and no check went far enough past that", last)
			demands = append(demands, d)
		}
	})
	return demands
}

func (t *trial) meets(d demand) bool {
	// Search gets lucky on some far positions, which says little about their neighbours.
	if d.solid && t.spec.HasStart && t.frontier < d.size {
		return false
	}
	return slices.ContainsFunc(d.sides, func(side int) bool {
		return max(t.exact.reach[side].at(d.dimension), t.local.reach[side].at(d.dimension)) >= d.size
	})
}

// pursue checks positions that would meet a demand, where the ladder did not happen to, with far more work for each.
func (t *trial) pursue(ctx context.Context, d demand) error {
	const draws, wanted = 400, 4
	if t.meets(d) || t.spec.HasStart {
		return nil
	}
	next, budget := t.draws(t.seed<<16+uint64(d.size)), int64(2*maxWorkPerLook)
	for draw, tried := 0, 0; draw < draws && tried < wanted && budget > 0 && len(t.refuted) == 0; draw++ {
		item, fewest := min(d.size, math.MaxInt64/2)*2, draw%2
		if t.spec.Shape.Kind == game.Piles && d.dimension == 1 {
			item, fewest = t.leastBound(), draw
		}
		p, ok := next(item, fewest)
		if !ok {
			continue
		}
		var size reach
		if size.add(t.spec.Shape, p); size[d.dimension] < d.size || !slices.Contains(d.sides, sideOf(t.claimed(p))) {
			continue
		}
		if t.isNew(p) {
			l, err := t.checkLocally(ctx, p, min(budget, maxWorkPerLook))
			if err != nil {
				return err
			}
			tried, budget = tried+1, budget-l.work
		}
	}
	return nil
}
