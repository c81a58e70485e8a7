package find

import (
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// A board is read as lists of numbers. What is known of piles then serves boards too: their features, their views and
// their finders.

var (
	boardVar         = law.Variable(law.BoardVar)
	rowsVar, colsVar = law.Variable(law.RowsVar), law.Variable(law.ColsVar)
	rowVar, colVar   = law.Variable("r"), law.Variable("c")
	faces            = []int64{1, 0} // T first: it is the one that most games turn
)

func faceLetter(face int64) string { return "HT"[face : face+1] }
func faceWord(face int64) string   { return []string{"head", "tail"}[face] }

func coinAt(index *law.Node) *law.Node { return law.Apply(law.Item, boardVar, index) }

func rowOf(coins []int64) game.Position { return game.Position{Items: coins, Cols: len(coins)} }

// fenced returns the row that holds runs of a face, with one other coin between each two.
func fenced(face int64) func(runs []int64) game.Position {
	return func(runs []int64) game.Position {
		var coins []int64
		for _, run := range runs {
			coins = append(append(coins, slices.Repeat([]int64{face}, int(run))...), 1-face)
		}
		return rowOf(coins[:len(coins)-1])
	}
}

func runsOf(face int64) list {
	return list{
		name: faceWord(face) + "_runs", node: by(law.RunLengths, boardVar, face), position: fenced(face),
		said: said(story.Say("each run of %s is a pile", faceLetter(face))),
	}
}

// gapsOf is runsOf, with 0 wherever two other coins meet, or one and an end.
func gapsOf(face int64) list {
	outside := law.Apply(law.Or, by(law.Lt, indexVar, 0), law.Apply(law.Eq, indexVar, colsVar))
	posts := law.Bind(law.Filter, indexVar.Name, law.Apply(law.Range, law.Int(-1), law.Plus(colsVar, 1)),
		law.Apply(law.Or, outside, by(law.Ne, coinAt(indexVar), face)))
	return list{
		name: faceWord(face) + "_gaps", node: differences(posts, -1), position: fenced(face),
		said: said(story.Say("the %s between each two %s, and at both ends, are a pile", faceLetter(face), faceLetter(1-face))),
	}
}

// differences returns each item of a list less the one before it, plus an offset.
func differences(items *law.Node, offset int64) *law.Node {
	return within(items, func(q *law.Node) *law.Node {
		rise := law.Apply(law.Sub, law.Apply(law.Item, q, indexVar), law.Apply(law.Item, q, law.Plus(indexVar, -1)))
		return each(indexVar, law.Apply(law.Range, law.Int(1), length(q)), law.Plus(rise, offset))
	})
}

// showing returns the indexes, in reading order, of the coins that show a face.
func showing(face int64) *law.Node {
	return law.Bind(law.Filter, indexVar.Name, indexes(boardVar), by(law.Eq, coinAt(indexVar), face))
}

func placesOf(face int64, fromRight bool) list {
	l := list{name: faceWord(face) + "_places", node: showing(face)}
	l.said = said(story.Say("the place of each %s is a pile", faceLetter(face)))
	if fromRight {
		l.name, l.node = l.name+"_back", each(indexVar, l.node, law.Apply(law.Sub, law.Plus(colsVar, -1), indexVar))
		l.said = said(story.Say("the place of each %s, counted from the right, is a pile", faceLetter(face)))
	}
	return l
}

// stretches returns the runs of neighbours that are equal, for a step of 0, or that alternate, for a step of 1.
func stretches(step int64) list {
	joints := each(indexVar, law.Apply(law.Range, law.Int(1), colsVar),
		law.Apply(law.BitXor, coinAt(law.Plus(indexVar, -1)), coinAt(indexVar)))
	phrases := said(story.Say("each run of x + 1 equal coins is a pile x"),
		story.Say("each stretch of x + 1 alternating coins is a pile x"))
	return list{
		name: []string{"repeats", "alternations"}[step], node: by(law.RunLengths, joints, step), said: phrases[step : step+1],
		position: func(piles []int64) game.Position {
			coins := make([]int64, piles[0]+1)
			for i := range coins {
				coins[i] = int64(i) & step
			}
			return rowOf(coins)
		},
	}
}

// lines returns the variable and the count of the rows of a grid, or of its columns, and the same for a cell of one.
func lines(columns bool) (line, count, cell, cells *law.Node) {
	if columns {
		return colVar, colsVar, rowVar, rowsVar
	}
	return rowVar, rowsVar, colVar, colsVar
}

func lineCounts(face int64, columns bool) list {
	line, count, cell, cells := lines(columns)
	shown := law.Bind(law.Filter, cell.Name, upTo(cells), by(law.Eq, law.Coin(rowVar, colVar), face))
	l := list{name: "row_" + faceWord(face) + "s", node: each(line, upTo(count), length(shown))}
	l.said = said(story.Say("the %s of each row are a pile", faceLetter(face)))
	if columns {
		l.name, l.said = "col_"+faceWord(face)+"s", said(story.Say("the %s of each column are a pile", faceLetter(face)))
	}
	return l
}

// pileLists returns the lists that may settle who wins on a kind of board.
func pileLists(kind game.Kind) (lists []list) {
	for _, face := range faces {
		if kind == game.Grid {
			lists = append(lists, lineCounts(face, false), lineCounts(face, true))
		} else {
			lists = append(lists, runsOf(face), placesOf(face, false), placesOf(face, true))
		}
	}
	return lists
}

// boardFeatures returns the features of the lists of a board. Where H and T may be swapped, it gives the smaller and
// the larger of each two that differ only in their face.
func boardFeatures(src *Source) []Atom {
	atoms := append([]Atom{idea(1, colsVar), idea(1, rowsVar)}, namedFeatures(0, "coins", boardVar)...)
	atoms = slices.DeleteFunc(atoms, func(a Atom) bool { return a.Body.Op == law.XorOf }) // "tails % 2" says it better
	opposite := coinAt(law.Apply(law.Sub, law.Plus(length(boardVar), -1), indexVar))
	unlike := law.Bind(law.Filter, indexVar.Name, indexes(boardVar), law.Apply(law.Lt, coinAt(indexVar), opposite))
	atoms = append(atoms, named(2, "unlike_mirror", length(unlike)))
	if src.Shape.Kind == game.Row {
		atoms = append(atoms, namedFeatures(2, "alternations", stretches(1).node)...)
	}
	tails, heads := faceFeatures(src.Shape.Kind, 1), faceFeatures(src.Shape.Kind, 0)
	if !src.ignoresFace() {
		return slices.Concat(tails[:1], heads[:1], atoms, tails[1:], heads[1:])
	}
	for i, tail := range tails {
		name := strings.Replace(tail.name, "tail", "face", 1)
		atoms = append(atoms, named(tail.Price, "less_"+name, law.Apply(law.Min, tail.Body, heads[i].Body)),
			named(tail.Price, "more_"+name, law.Apply(law.Max, tail.Body, heads[i].Body)))
	}
	return atoms
}

// faceFeatures returns the features of the coins that show a face, their count first.
func faceFeatures(kind game.Kind, face int64) []Atom {
	word := faceWord(face)
	atoms := []Atom{named(1, word+"s", countWhere(boardVar, by(law.Eq, itemVar, face)))}
	add := func(price int, l list) { atoms = append(atoms, namedFeatures(price, l.name, l.node)...) }
	if kind == game.Row {
		add(1, runsOf(face))
		add(1, placesOf(face, false))
		add(2, placesOf(face, true))
		add(2, list{name: word + "_spacings", node: differences(showing(face), 0)})
		return atoms
	}
	row, col := law.Apply(law.Div, indexVar, colsVar), law.Apply(law.Mod, indexVar, colsVar)
	add(1, lineCounts(face, false))
	add(1, lineCounts(face, true))
	add(2, list{name: word + "_rows", node: each(indexVar, showing(face), row)})
	add(2, list{name: word + "_cols", node: each(indexVar, showing(face), col)})
	add(1, list{name: word + "_diagonals", node: each(indexVar, showing(face), law.Apply(law.Add, row, col))})
	return atoms
}

// namedFeatures returns the named features of a list. The dearer the list, the fewer.
func namedFeatures(price int, name string, items *law.Node) (atoms []Atom) {
	const dearest = 5
	for _, feature := range listFeatures(law.Variable(name), true, nil) {
		if feature.name == "" || 2*price+feature.Price > dearest {
			continue
		}
		body := law.Bind(law.Let, name, items, feature.Body)
		if feature.Body.Uses(name) == 1 {
			body = law.Substitute(feature.Body, map[string]*law.Node{name: items})
		}
		atoms = append(atoms, named(price+feature.Price, feature.name+"_of_"+name, body))
	}
	return atoms
}

// ignoresFace reports whether turning over every coin never changes a known value.
func (s *Source) ignoresFace() bool {
	var turned game.Position
	for _, sample := range s.All() {
		turned.Items, turned.Cols = turned.Items[:0], sample.Cols
		for _, coin := range sample.Items {
			turned.Items = append(turned.Items, 1-coin)
		}
		if value, known := s.At(turned); known && value != sample.Value {
			return false
		}
	}
	return true
}
