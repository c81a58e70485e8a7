package find

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// mostPilesAround is the longest list of piles that is built to hold one part.
const mostPilesAround = 3000

// A PartValue builds the value of a part from expressions for its numbers.
type PartValue = func(part ...*law.Node) *law.Node

// A View sees a position as independent parts, each a tuple of numbers.
// It is a hypothesis: that the position's Grundy value is the XOR of one function of its parts.
type View struct {
	Said []story.Phrase
	Part game.Shape
	// Total builds the XOR over the parts. That defines them: Splitter runs it.
	Total func(value PartValue) *law.Node
	// Alone returns a position that holds a part, and in which no other part has a move. Some parts have none.
	Alone func(part []int64) (game.Position, bool)

	idle []int64 // a part whose first number is among these counts for nothing
	bare bool    // the parts are the position's own numbers
}

// Splitter returns the function that appends to a list the numbers of each part of a position, one part after another.
// It serves one goroutine.
func (v View) Splitter(shape game.Shape) func(parts []int64, p game.Position) ([]int64, bool) {
	if v.bare {
		return func(parts []int64, p game.Position) ([]int64, bool) { return append(parts, p.Items...), true }
	}
	value := &law.Func{Name: "part", Params: v.Part.Names, Body: law.Int(0)}
	total := v.Total(func(part ...*law.Node) *law.Node {
		return law.Apply(law.If, among(part[0], v.idle), law.Int(0), law.Called(value.Name, part...))
	})
	split, err := law.Arguments(&law.Law{Shape: shape, Funcs: []*law.Func{value}, Value: law.Simplify(total)}, value.Name)
	if err != nil {
		panic(fmt.Sprintf("the view %s is malformed: %v", v.Said, err))
	}
	return split
}

// Features returns what a law may make of the parts' values under normal play, where the game ends otherwise.
func (v View) Features(part Formula) (atoms []Atom) {
	var f Formula
	part.Steps = nil
	value := f.PartValue(v.Part.Names, part)
	total := func(term func(value *law.Node) *law.Node) *law.Node {
		return v.Total(func(numbers ...*law.Node) *law.Node { return term(value(numbers...)) })
	}
	add := func(price int, name string, n *law.Node) {
		atom := named(price, name, law.Simplify(n))
		atom.Funcs = f.Funcs
		atom.generated = max(0, Formula{Body: atom.Body, Funcs: f.Funcs}.Cost()-price-1)
		atoms = append(atoms, atom)
	}
	above := func(least int64) *law.Node {
		return summed(total(func(value *law.Node) *law.Node { return asNumber(law.Apply(law.Lt, law.Int(least), value)) }))
	}
	add(1, "normal_value", v.Total(value))
	add(1, "live_parts", above(0))
	add(1, "large_parts", above(1))
	// Two parts whose values differ at most in the last bit all but cancel, and leave a game of parity.
	add(2, "unpaired_parts", law.Apply(law.Popcount, total(func(value *law.Node) *law.Node {
		return law.Apply(law.Pow2, law.Plus(by(law.Div, value, 2), -1))
	})))
	return atoms
}

// summed returns a total with sums in place of its XORs.
func summed(n *law.Node) *law.Node {
	n = n.MapArgs(summed)
	if n.Op == law.XorOf {
		return law.Apply(law.SumOf, n.Args...)
	}
	return n
}

// Views returns the ways to see piles or boards of some shape as parts, plainest first.
func Views(shape game.Shape) []View {
	if shape.IsBoard() {
		return boardViews(shape)
	}
	views := []View{eachPile(shape)}
	if shape.Ordered {
		views = append(views, eachPair(shape))
		for _, idle := range slices.Compact([]int64{0, shape.Min[0]}) {
			views = append(views, eachPlace(shape, idle, false), eachPlace(shape, idle, true))
		}
	}
	backward := list{name: listVar.Name, node: law.Apply(law.Reverse, pilesVar), position: reversed}
	for spacing := range int64(2) {
		for _, floor := range slices.Compact([]int64{shape.Min[0], 0, 1}) {
			if floor > shape.Min[0] {
				continue
			}
			gaps := eachGap(shape, floor, spacing, true)
			views = append(views, gaps, eachGap(shape, floor, spacing, false))
			if shape.Ordered {
				views = append(views, gaps.through(backward))
			}
		}
	}
	return views
}

// through returns v, a view of piles, as a view of the positions that give a list of those.
func (v View) through(l list) View {
	total, alone := v.Total, v.Alone
	v.bare = false
	v.Said = slices.Concat(l.said, v.Said)
	v.Total = func(value PartValue) *law.Node {
		named := map[string]*law.Node{law.PilesVar: law.Variable(l.name)}
		return law.Bind(law.Let, l.name, l.node, law.Substitute(total(value), named))
	}
	v.Alone = func(part []int64) (game.Position, bool) {
		piles, ok := alone(part)
		return l.position(piles.Items), ok
	}
	return v
}

func reversed(piles []int64) game.Position {
	piles = slices.Clone(piles)
	slices.Reverse(piles)
	return game.At(piles...)
}

func said(phrases ...story.Phrase) []story.Phrase { return phrases }

func asPiles(part []int64) (game.Position, bool) { return game.At(slices.Clone(part)...), true }

func pile(index *law.Node) *law.Node { return law.Apply(law.Item, pilesVar, index) }

// overIndexes returns the XOR of an expression of indexVar, from 0 up to but without end.
func overIndexes(end, value *law.Node) *law.Node {
	return law.Apply(law.XorOf, each(indexVar, upTo(end), value))
}

// countedBack returns the place of indexVar, counted from the last pile.
func countedBack() *law.Node { return law.Apply(law.Sub, law.Plus(length(pilesVar), -1), indexVar) }

// sizeAnd returns the shape of a part that is a size x, and a second number from 0 up to most.
func sizeAnd(low, high int64, second string, most int) game.Shape {
	return game.Shape{Names: []string{"x", second}, Min: []int64{low, 0}, Max: []int64{high, int64(most)}}
}

func eachPile(shape game.Shape) View {
	return View{
		Said:  said(story.Say("each pile x is a game of its own")),
		Part:  oneNumber("x", shape.Min[0], shape.Max[0]),
		Total: func(value PartValue) *law.Node { return law.Apply(law.XorOf, each(itemVar, pilesVar, value(itemVar))) },
		Alone: asPiles, bare: true,
	}
}

func eachPair(shape game.Shape) View {
	first := linear(2, indexVar, 0)
	return View{
		Said: said(story.Say("taken two by two, each pair of piles x, y is a game of its own")),
		Part: boxShape(shape.Min[0], shape.Max[0], "x", "y"),
		Total: func(value PartValue) *law.Node {
			return overIndexes(by(law.Div, length(pilesVar), 2), value(pile(first), pile(law.Plus(first, 1))))
		},
		Alone: asPiles,
	}
}

// eachPlace gives each pile a value that depends on its place too. A pile of the idle size counts for nothing.
func eachPlace(shape game.Shape, idle int64, fromLast bool) View {
	phrase, place := story.Say("each pile x at place i, from 0, is a game of its own"), indexVar
	if fromLast {
		phrase, place = story.Say("each pile x with i piles after it is a game of its own"), countedBack()
	}
	return View{
		Said: said(phrase), Part: sizeAnd(shape.Min[0], shape.Max[0], "i", shape.Count-1), idle: []int64{idle},
		Total: func(value PartValue) *law.Node { return overIndexes(length(pilesVar), value(pile(indexVar), place)) },
		Alone: func(part []int64) (game.Position, bool) {
			piles := append(slices.Repeat([]int64{idle}, int(min(part[1], mostPilesAround))), part[0])
			if fromLast {
				slices.Reverse(piles)
			}
			return game.At(piles...), part[1] <= mostPilesAround
		},
	}
}

// eachEnd gives each pile a value that depends on whether it is the first, and whether it is the last.
func eachEnd(shape game.Shape) View {
	sides := law.Apply(law.Add, by(law.Min, indexVar, 1), linear(2, by(law.Min, countedBack(), 1), 0))
	return View{
		Said: said(story.Say("each pile x is a game of its own, which differs for the first and the last")),
		Part: sizeAnd(shape.Min[0], shape.Max[0], "sides", 3), idle: []int64{0},
		Total: func(value PartValue) *law.Node { return overIndexes(length(pilesVar), value(pile(indexVar), sides)) },
		Alone: func(part []int64) (game.Position, bool) {
			return game.At(slices.Concat(make([]int64, part[1]%2), part[:1], make([]int64, part[1]/2))...), true
		},
	}
}

// eachGap sees rising piles as men on a strip, who can go no lower than floor and no closer than spacing.
func eachGap(shape game.Shape, floor, spacing int64, fromLast bool) View {
	phrase, place := story.Say("the room x below each pile, with i piles below it, is a game of its own"), indexVar
	if fromLast {
		phrase, place = story.Say("the room x below each pile, with i piles above it, is a game of its own"), countedBack()
	}
	lowest := law.Apply(law.If, by(law.Eq, indexVar, 0), law.Int(floor), law.Plus(pile(law.Plus(indexVar, -1)), spacing))
	return View{
		Said: said(phrase), Part: sizeAnd(0, shape.Max[0]-floor, "i", shape.Count-1), idle: []int64{0},
		Total: func(value PartValue) *law.Node {
			return overIndexes(length(pilesVar), value(law.Apply(law.Sub, pile(indexVar), lowest), place))
		},
		Alone: func(part []int64) (game.Position, bool) {
			piles := make([]int64, min(part[1], mostPilesAround)+1)
			for i := range piles {
				if piles[i] = floor + spacing*int64(i); fromLast || i == len(piles)-1 {
					piles[i] += part[0]
				}
			}
			return game.At(piles...), part[0] >= 0 && part[1] <= mostPilesAround
		},
	}
}

// AxesView sees some of the numbers of a position as one part. The others stand at their least.
func AxesView(shape game.Shape, axes []int) View {
	var part game.Shape
	for _, axis := range axes {
		part.Names = append(part.Names, shape.Names[axis])
		part.Min, part.Max = append(part.Min, shape.Min[axis]), append(part.Max, shape.Max[axis])
	}
	return View{
		Said:  said(story.Say("(%s) is a game of its own", strings.Join(part.Names, ", "))),
		Part:  part,
		Total: func(value PartValue) *law.Node { return value(Variables(part.Names)...) },
		Alone: func(numbers []int64) (game.Position, bool) {
			items := slices.Clone(shape.Min)
			for i, axis := range axes {
				items[axis] = numbers[i]
			}
			return game.At(items...), true
		},
	}
}
