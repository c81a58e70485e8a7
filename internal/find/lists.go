package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/arith"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

// A pileList is a list of numbers that a board or a number gives, and that may play like piles.
type pileList struct {
	said story.Phrase // empty where the law itself says it well
	node *law.Node
	of   func(game.Position) []int64
}

// findInLists finds the value of one number through the exponents of its primes, or its digits, in any order.
func findInLists(budget *work.Budget, src *Source, effort int) []Formula {
	const fewestValues = 200 // a shorter table holds too few different lists
	if src.depth > 0 || src.Len() < fewestValues || src.first < 0 {
		return nil
	}
	n := src.variable(0)
	exponents := pileList{node: law.Apply(law.Exponents, n), of: func(p game.Position) (exponents []int64) {
		factors := arith.AppendFactors(nil, arith.Magnitude(p.Items[0]))
		for i, factor := range factors {
			if i == 0 || factor != factors[i-1] {
				exponents = append(exponents, 0)
			}
			exponents[len(exponents)-1]++
		}
		return exponents
	}}
	digits := pileList{node: by(law.Digits, n, 10), of: func(p game.Position) (digits []int64) {
		for rest := p.Items[0]; rest > 0; rest /= 10 {
			digits = append(digits, rest%10)
		}
		return digits
	}}
	const longestList = 64
	return throughLists(budget, src, []pileList{exponents, digits}, game.Shape{Max: []int64{longestList}, Count: longestList}, effort)
}

// throughLists hands the first list that settles the value to the finders for piles. The limits are those of the
// piles, and say whether their order may matter.
func throughLists(budget *work.Budget, src *Source, lists []pileList, limits game.Shape, effort int) []Formula {
	for _, ordered := range slices.Compact([]bool{false, limits.Ordered}) {
		shape := game.Shape{Kind: game.Piles, Min: []int64{0}, Max: limits.Max, Count: limits.Count, Ordered: ordered}
		for _, list := range lists {
			piles, ok := list.source(src, shape)
			if !ok {
				continue
			}
			found := Propose(budget, piles, effort)
			if !ordered {
				list.node = law.Apply(law.Sort, list.node)
			}
			for i := range found {
				found[i].Body, found[i].Steps = law.Bind(law.Let, law.PilesVar, list.node, found[i].Body), nil
				if list.said.String() != "" {
					found[i].Steps = []story.Step{story.Tell(story.Say("Traits"), list.said)}
				}
				found[i].generated += list.node.Size()
			}
			return found
		}
	}
	return nil
}

// source returns the values as a function of the list, if they are one and the list merges many positions.
func (l pileList) source(src *Source, shape game.Shape) (*Source, bool) {
	samples, ok := src.mergedAt(func(p game.Position) []int64 {
		items := l.of(p)
		if !shape.Ordered {
			slices.Sort(items)
		}
		return items
	})
	return src.derive(shape, src.Truth, samples), ok && 2*len(samples) <= src.Len()
}
