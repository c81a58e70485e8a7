package find

import (
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

// A list is a list of numbers that a position gives, and that may play like piles.
type list struct {
	name string
	said []story.Phrase // empty where the law itself says it well
	node *law.Node
	// position returns a small position that gives the items. Only a list that a View goes through needs it.
	position func(items []int64) game.Position
}

// findInLists hands the lists that settle the value to the finders for piles: those of a board, or the exponents of a
// number's primes, or its digits.
func findInLists(budget *work.Budget, src *Source, effort int) []Formula {
	const fewestValues = 200 // a shorter table holds too few different lists
	const longestList = 64   // of a number
	if src.depth > 0 || src.Len() < fewestValues || src.first < 0 {
		return nil
	}
	if src.Shape.IsBoard() {
		lists, longest, effort := pileLists(src.Shape.Kind), src.Shape.Max[0], max(effort-1, 0)
		if found := src.throughLists(budget, lists, longest, false, effort); found != nil {
			return found
		}
		return src.throughLists(budget, lists, longest, true, effort)
	}
	n := src.variable(0)
	lists := []list{
		{name: "exponents", node: law.Apply(law.Exponents, n)}, {name: "decimal_digits", node: by(law.Digits, n, 10)},
	}
	return src.throughLists(budget, lists, longestList, false, effort)
}

// throughLists returns the formulas over the first list that settles the value, and that merges many positions.
func (s *Source) throughLists(budget *work.Budget, lists []list, longest int64, ordered bool, effort int) []Formula {
	shape := game.Shape{Kind: game.Piles, Min: []int64{0}, Max: []int64{longest}, Count: int(longest), Ordered: ordered}
	for _, l := range lists {
		if !ordered {
			l.node = law.Apply(law.Sort, l.node)
		}
		itemsOf := eachPile(shape).through(l).Splitter(s.Shape)
		samples, ok := s.mergedAt(func(p game.Position) []int64 {
			items, _ := itemsOf(nil, p)
			return items
		})
		if !ok || 3*len(samples) > 2*s.Len() {
			continue
		}
		found := Propose(budget, s.derive(shape, s.Truth, samples), effort)
		for i := range found {
			f := &found[i]
			body := law.Substitute(f.Body, map[string]*law.Node{law.PilesVar: law.Variable(l.name)})
			f.Body, f.Steps, f.generated = law.Bind(law.Let, l.name, l.node, body), nil, f.generated+l.node.Size()
			if l.said != nil {
				f.Steps = []story.Step{story.Tell(story.Say("Piles"), l.said...)}
			}
		}
		return found
	}
	return nil
}
