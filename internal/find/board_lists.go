package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

func boardLists(shape game.Shape) (lists []pileList) {
	if shape.Kind == game.Grid {
		for _, column := range []bool{false, true} {
			lists = append(lists, lineCounts(column))
		}
		return lists
	}
	for _, face := range faces {
		lists = append(lists, pileList{
			story.Say("who wins depends only on the lengths of the runs of %s", faceName(face)),
			by(law.RunLengths, boardVar, face), func(p game.Position) []int64 { return appendRuns(nil, p.Items, face) },
		})
		for _, from := range corners(game.Row) {
			lists = append(lists, pairedGaps(shape, face, from))
		}
	}
	return lists
}

// lineCounts is the count of T in each row of a grid, or in each column.
func lineCounts(column bool) pileList {
	coin := law.Coin(rowVar, colVar)
	list := pileList{
		said: story.Say("who wins depends only on the count of T in each row"),
		node: law.Bind(law.Map, rowVar.Name, upTo(rowsVar), sumOver(colVar.Name, upTo(colsVar), coin)),
		of: func(p game.Position) []int64 {
			counts := [2][]int64{make([]int64, p.Rows()), make([]int64, p.Cols)}
			for i, coin := range p.Items {
				counts[0][i/p.Cols] += coin
				counts[1][i%p.Cols] += coin
			}
			if column {
				return counts[1]
			}
			return counts[0]
		},
	}
	if column {
		list.said = story.Say("who wins depends only on the count of T in each column")
		list.node = law.Bind(law.Map, colVar.Name, upTo(colsVar), sumOver(rowVar.Name, upTo(rowsVar), coin))
	}
	return list
}

// overPairs takes the coins of a face for men that move toward a wall, pairs them off from the other end, and returns
// a term for each pair: of the gap inside it, and of whether its nearer man is only the wall.
func overPairs(face int64, wall Corner, term func(...*law.Node) *law.Node) *law.Node {
	men, k := law.Variable("men"), law.Variable("k")
	places := law.Bind(law.Map, indexVar.Name, placesOf(face), wall.cell(game.Row)[0])
	if wall.Right {
		places = law.Apply(law.Reverse, places)
	}
	lone := by(law.Eq, k, 0)
	nearer := law.Apply(law.If, lone, law.Int(-1), law.Apply(law.Item, men, law.Plus(k, -1)))
	gap := law.Plus(law.Apply(law.Sub, law.Apply(law.Item, men, k), nearer), -1)
	farther := law.Bind(law.Filter, k.Name, indexes(men), isOdd(law.Apply(law.Sub, length(men), k)))
	return law.Bind(law.Let, men.Name, places, law.Bind(law.Map, k.Name, farther, term(gap, asNumber(lone))))
}

// pairedView sees each pair of men as a part.
func pairedView(shape game.Shape, face int64, wall Corner) BoardView {
	men := CoinView(shape, face, wall)
	said := story.Say("with each %s as a man, paired off from the right, each pair has a value", faceName(face))
	if wall.Right {
		said = story.Say("with each %s as a man, paired off from the left, each pair has a value", faceName(face))
	}
	return BoardView{
		Said: said,
		Part: sortedShape(shape, "gap", 0, "lone", 2),
		Split: func(numbers []int64, p game.Position) []int64 {
			places := men.Split([]int64{-1}, p)
			slices.Sort(places)
			for k := 2 - (len(places)-1)%2; k < len(places); k += 2 {
				numbers = append(numbers, places[k]-places[k-1]-1, int64(max(2-k, 0)))
			}
			return numbers
		},
		Alone: func(part []int64) (game.Position, bool) {
			p, _ := men.Alone([]int64{part[0] + 1 - part[1]})
			if part[1] == 0 {
				p.Items[0], p.Items[p.Cols-1] = face, face
			}
			return p, int64(p.Cols) <= shape.Max[0]
		},
		Total: func(op law.Op, term func(...*law.Node) *law.Node) *law.Node {
			list := overPairs(face, wall, term)
			return list.With(list.Args[0], law.Apply(op, list.Args[1]))
		},
	}
}

func pairedGaps(shape game.Shape, face int64, wall Corner) pileList {
	view := pairedView(shape, face, wall)
	return pileList{
		said: story.Say("with each %s as a man, who wins depends only on the gaps inside pairs of men", faceName(face)),
		node: overPairs(face, wall, func(part ...*law.Node) *law.Node { return part[0] }),
		of: func(p game.Position) (gaps []int64) {
			for part := range slices.Chunk(view.Split(nil, p), 2) {
				gaps = append(gaps, part[0])
			}
			return gaps
		},
	}
}
