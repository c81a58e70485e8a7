package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// A View sees a list of piles as independent parts, each a tuple of numbers.
// It is a hypothesis: that the list's Grundy value is the XOR of one function of its parts.
type View struct {
	Part   game.Shape
	Said   story.Phrase
	Placed bool // the second number of a part is the count of piles that stand beside it when it is alone

	// Split appends the numbers of each part of some piles to parts, one part after another.
	// It fails where the piles cannot be seen in this way.
	Split func(parts, piles []int64) ([]int64, bool)
	// Alone returns piles in which no other part has a move.
	Alone func(part []int64) []int64
	// Total returns the XOR over the parts of a list of the value that an expression gives each.
	Total func(value func(part ...*law.Node) *law.Node) *law.Node
}

var pilesVar = law.Variable(law.PilesVar)

// Views returns the ways to see piles of some shape as parts, plainest first.
func Views(shape game.Shape) []View {
	views := []View{eachPile(shape)}
	if shape.Ordered {
		views = append(views, eachPair(shape))
		for _, idle := range slices.Compact([]int64{0, shape.Min[0]}) {
			views = append(views, eachPlace(shape, idle, false), eachPlace(shape, idle, true))
		}
	}
	for spacing := range int64(2) {
		for _, floor := range slices.Compact([]int64{shape.Min[0], 0, 1}) {
			if floor <= shape.Min[0] {
				gaps := eachGap(shape, floor, spacing, true)
				views = append(views, gaps, eachGap(shape, floor, spacing, false))
				if shape.Ordered {
					views = append(views, backward(gaps))
				}
			}
		}
	}
	return views
}

func partShape(names []string, low, high []int64) game.Shape {
	return game.Shape{Kind: game.Numbers, Names: names, Min: low, Max: high}
}

// overIndexes returns the XOR of an expression of indexVar, from 0 up to but without end.
func overIndexes(end, value *law.Node) *law.Node {
	return law.Apply(law.XorOf, law.Bind(law.Map, indexVar.Name, law.Apply(law.Range, law.Int(0), end), value))
}

func pile(index *law.Node) *law.Node { return law.Apply(law.Item, pilesVar, index) }

// countedBack returns the place of indexVar, counted from the last pile.
func countedBack() *law.Node { return law.Apply(law.Sub, law.Plus(length(pilesVar), -1), indexVar) }

func eachPile(shape game.Shape) View {
	return View{
		Part:  partShape([]string{"x"}, shape.Min, shape.Max),
		Said:  story.Say("each pile x is a game of its own"),
		Split: func(parts, piles []int64) ([]int64, bool) { return append(parts, piles...), true },
		Alone: slices.Clone[[]int64],
		Total: func(value func(...*law.Node) *law.Node) *law.Node {
			return law.Apply(law.XorOf, law.Bind(law.Map, itemVar.Name, pilesVar, value(itemVar)))
		},
	}
}

func eachPair(shape game.Shape) View {
	return View{
		Part:  partShape([]string{"x", "y"}, slices.Repeat(shape.Min, 2), slices.Repeat(shape.Max, 2)),
		Said:  story.Say("taken two by two, each pair of piles x, y is a game of its own"),
		Split: func(parts, piles []int64) ([]int64, bool) { return append(parts, piles...), len(piles)%2 == 0 },
		Alone: slices.Clone[[]int64],
		Total: func(value func(...*law.Node) *law.Node) *law.Node {
			first := linear(2, indexVar, 0)
			return overIndexes(by(law.Div, length(pilesVar), 2), value(pile(first), pile(law.Plus(first, 1))))
		},
	}
}

// eachPlace gives each pile a value that depends on its place too. A pile of the idle size counts for nothing.
func eachPlace(shape game.Shape, idle int64, fromLast bool) View {
	said, place := story.Say("each pile x at place i, from 0, is a game of its own"), indexVar
	if fromLast {
		said, place = story.Say("each pile x with i piles after it is a game of its own"), countedBack()
	}
	return View{
		Part:   partShape([]string{"x", "i"}, []int64{shape.Min[0], 0}, []int64{shape.Max[0], int64(shape.Count - 1)}),
		Said:   said,
		Placed: true,
		Split: func(parts, piles []int64) ([]int64, bool) {
			for i, x := range piles {
				if fromLast {
					i = len(piles) - 1 - i
				}
				if x != idle {
					parts = append(parts, x, int64(i))
				}
			}
			return parts, true
		},
		Alone: func(part []int64) []int64 {
			piles := append(slices.Repeat([]int64{idle}, int(part[1])), part[0])
			if fromLast {
				slices.Reverse(piles)
			}
			return piles
		},
		Total: func(value func(...*law.Node) *law.Node) *law.Node {
			return overIndexes(length(pilesVar), value(pile(indexVar), place))
		},
	}
}

// eachGap sees rising piles as men on a strip, who can go no lower than floor and no closer than spacing.
func eachGap(shape game.Shape, floor, spacing int64, fromLast bool) View {
	said, place := story.Say("the room x below each pile, with i piles below it, is a game of its own"), indexVar
	if fromLast {
		said, place = story.Say("the room x below each pile, with i piles above it, is a game of its own"), countedBack()
	}
	return View{
		Part:   partShape([]string{"x", "i"}, []int64{0, 0}, []int64{shape.Max[0] - floor, int64(shape.Count - 1)}),
		Said:   said,
		Placed: true,
		Split: func(parts, piles []int64) ([]int64, bool) {
			lowest := floor
			for i, x := range piles {
				if fromLast {
					i = len(piles) - 1 - i
				}
				if x < lowest {
					return parts, false
				}
				if x > lowest {
					parts = append(parts, x-lowest, int64(i))
				}
				lowest = x + spacing
			}
			return parts, true
		},
		Alone: func(part []int64) []int64 {
			piles := make([]int64, part[1]+1)
			for i := range piles {
				if piles[i] = floor + spacing*int64(i); fromLast || i == len(piles)-1 {
					piles[i] += part[0]
				}
			}
			return piles
		},
		Total: func(value func(...*law.Node) *law.Node) *law.Node {
			below := law.Plus(pile(law.Plus(indexVar, -1)), spacing)
			lowest := law.Apply(law.If, by(law.Eq, indexVar, 0), law.Int(floor), below)
			return overIndexes(length(pilesVar), value(law.Apply(law.Sub, pile(indexVar), lowest), place))
		},
	}
}

// backward returns a view of the piles read from the last to the first.
func backward(view View) View {
	reversed := func(piles []int64) []int64 {
		piles = slices.Clone(piles)
		slices.Reverse(piles)
		return piles
	}
	turned := view
	turned.Split = func(parts, piles []int64) ([]int64, bool) { return view.Split(parts, reversed(piles)) }
	turned.Alone = func(part []int64) []int64 { return reversed(view.Alone(part)) }
	turned.Total = func(value func(...*law.Node) *law.Node) *law.Node {
		total := law.Substitute(view.Total(value), map[string]*law.Node{law.PilesVar: listVar})
		return law.Bind(law.Let, listVar.Name, law.Apply(law.Reverse, pilesVar), total)
	}
	return turned
}
