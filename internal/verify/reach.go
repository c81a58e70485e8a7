package verify

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

const (
	largestCount = 32 // the largest constant that is taken for a possible count of piles, too
	// pastChange is how far past the last change of a law the checks must go, lest the next lie just out of reach.
	pastChange = 20
)

// A reach is how far some positions go: in each number, or in the size and the count of piles, or in each side.
type reach []int64

func (r *reach) add(shape game.Shape, p game.Position) {
	sizes := p.Items
	if shape.Kind == game.Piles {
		sizes = []int64{slices.Max(p.Items), int64(len(p.Items))}
	}
	if shape.IsBoard() {
		sizes = []int64{int64(p.Rows()), int64(p.Cols)}
	}
	if *r == nil {
		*r = make(reach, len(sizes))
	}
	for i, size := range sizes {
		(*r)[i] = max((*r)[i], size, -size)
	}
}

func (r reach) at(i int) int64 {
	if r == nil {
		return 0
	}
	return r[i]
}

// The sides of a law. Far wins say nothing about far losses, so each side has its own account.
const losing, winning = 0, 1

func sideOf(value game.Value) int {
	if value.Outcome() == game.Win {
		return winning
	}
	return losing
}

// A tally counts positions, and keeps their reach, for each side.
type tally struct {
	counts [2]int
	reach  [2]reach

	hasDraws bool // among those of the losing side
}

func (t *tally) add(shape game.Shape, p game.Position, value game.Value) {
	t.counts[sideOf(value)]++
	t.reach[sideOf(value)].add(shape, p)
	t.hasDraws = t.hasDraws || value == game.Draw
}

func (t *tally) total() int { return t.counts[losing] + t.counts[winning] }

// A demand is a size that the checks must have reached, in one dimension and on one of some sides.
type demand struct {
	sides     []int
	dimension int
	size      int64
	solid     bool // the size must be one at which search settles nearly everything, where search is all there is
	unmet     story.Phrase
}

// constantDemands asks for checks past the constants of the rules, for each answer that the law gives out there.
// A constant may decide where a move leads without any condition that names it.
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
//
// A list that runs on beyond the checks comes from a rule of growth, and has no last change. But a constant of the
// rules acts again on the sizes that it has made, so such a rule can drift until about its cube. That matters in a
// game with start, where the last move can set the next.
func (t *trial) changeDemands() []demand {
	if len(t.spec.Shape.Names) != 1 {
		return nil
	}
	var demands []demand
	t.Law.Walk(func(n *law.Node) {
		if n.Op != law.Rank && n.Op != law.In || len(n.Table) == 0 {
			return
		}
		last := n.Table[len(n.Table)-1]
		switch d := (demand{sides: []int{losing, winning}, size: last}); {
		case !t.meets(d):
			cube := math.Pow(float64(t.largestConstant(math.MaxInt64)), 3)
			d.sides, d.size = []int{losing}, int64(min(cube, float64(t.topBound()/2)))
			d.unmet = story.Say("its rule of growth may drift until about %s, and no loss was confirmed so far out", d.size)
			if t.spec.HasStart {
				demands = append(demands, d)
			}
		case n.Args[0].Op == law.Var:
			d.size = min(last, t.topBound()/2/pastChange) * pastChange
			d.unmet = story.Say("it last changes at %s, and no check went far enough past that", last)
			demands = append(demands, d)
		}
	})
	return demands
}

func (t *trial) meets(d demand) bool {
	return slices.ContainsFunc(d.sides, func(side int) bool {
		// Search gets lucky on some far positions, which says little about their neighbours.
		lucky := d.solid && t.spec.HasStart && t.frontier < d.size
		return t.local.reach[side].at(d.dimension) >= d.size || !lucky && t.exact.reach[side].at(d.dimension) >= d.size
	})
}

// pursue checks positions that would meet a demand, where the ladder did not happen to, with far more work for each.
func (t *trial) pursue(d demand) {
	const draws, wanted = 400, 4
	if t.meets(d) || !t.asksRules() {
		return
	}
	tried := map[uint64]bool{} // here: the ladder may have tried each of a few rare losses, with less work
	for draw, within := 0, t.allowance(2*unitsPerPursuit); draw < draws && len(tried) < wanted && within(); draw++ {
		bound := aim.Bound{Item: min(d.size, math.MaxInt64/2) * 2, Count: t.countFor(draw % 2)}
		if t.spec.Shape.Kind == game.Piles && d.dimension == 1 {
			bound = aim.Bound{Item: t.leastBound(), Count: t.countFor(draw)}
		}
		p := t.draw(bound)
		var size reach
		size.add(t.spec.Shape, p)
		if size[d.dimension] >= d.size && slices.Contains(d.sides, sideOf(t.claimed(p))) && t.covers(p) && !tried[hash(p)] {
			tried[hash(p)] = true
			t.settle(p, unitsPerPursuit)
		}
	}
}
