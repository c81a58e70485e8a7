package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// boardViews returns the views of a shape of board, those with the fewest parts to value first.
func boardViews(shape game.Shape) (views []View) {
	corners := []corner{{}, {right: true}, {true, true}, {bottom: true}}
	if shape.Kind == game.Row {
		corners = corners[:2]
	}
	for _, face := range faces {
		for _, from := range corners {
			views = append(views, eachCoin(shape, face, from))
		}
	}
	for _, view := range rowViews(shape.Max[0]) {
		if shape.Kind == game.Row {
			views = append(views, view)
		} else {
			views = append(views, view.alongLines(false), view.alongLines(true))
		}
	}
	return append(views, eachSizedCoin(shape, 1), eachSizedCoin(shape, 0))
}

// rowViews returns the views of a row as piles.
func rowViews(cols int64) (views []View) {
	runs := game.Shape{Min: []int64{1}, Max: []int64{cols}}
	gaps := game.Shape{Min: []int64{0}, Max: []int64{cols}, Count: int(cols) + 1}
	for _, face := range faces {
		views = append(views, eachPile(runs).through(runsOf(face)), eachArc(cols, face))
	}
	views = append(views, eachPile(runs).through(stretches(0)), eachPile(runs).through(stretches(1)))
	for _, view := range []View{eachEnd(gaps), eachPlace(gaps, 0, true), eachPlace(gaps, 0, false)} {
		views = append(views, view.through(gapsOf(1)), view.through(gapsOf(0)))
	}
	return views
}

// alongLines returns v, a view of a row, as a view of every row of a grid, or of every column.
func (v View) alongLines(columns bool) View {
	line, count, cell, cells := lines(columns)
	total, alone, coins := v.Total, v.Alone, law.Variable("line")
	first := story.Say("each row is a game of its own")
	if columns {
		first = story.Say("each column is a game of its own")
	}
	v.Said = slices.Concat(said(first), v.Said)
	v.Total = func(value PartValue) *law.Node {
		ofLine := law.Substitute(total(value), map[string]*law.Node{law.BoardVar: coins, law.ColsVar: cells})
		ofLine = law.Bind(law.Let, coins.Name, each(cell, upTo(cells), law.Coin(rowVar, colVar)), ofLine)
		return law.Apply(law.XorOf, each(line, upTo(count), ofLine))
	}
	v.Alone = func(part []int64) (game.Position, bool) {
		p, ok := alone(part)
		if columns {
			p.Cols = min(p.Cols, 1)
		}
		return p, ok
	}
	return v
}

// eachArc joins the ends of a row. A run that goes all the way round is a part of another kind.
func eachArc(cols, face int64) View {
	cut := law.Variable("cut")
	turned := each(indexVar, upTo(colsVar), coinAt(law.Apply(law.Mod, law.Apply(law.Add, cut, indexVar), colsVar)))
	return View{
		Said: said(story.Say("with the row bent into a ring, each run of %s is a game of its own", faceLetter(face))),
		Part: sizeAnd(1, cols, "closed", 1),
		Total: func(value PartValue) *law.Node {
			open := law.Apply(law.XorOf, each(itemVar, by(law.RunLengths, turned, face), value(itemVar, law.Int(0))))
			return law.Bind(law.Let, cut.Name, law.Bind(law.First, itemVar.Name, boardVar, by(law.Ne, itemVar, face)),
				law.Apply(law.If, law.Apply(law.Eq, cut, colsVar), value(colsVar, law.Int(1)), open))
		},
		Alone: func(part []int64) (game.Position, bool) { return fenced(face)([]int64{part[0], 0}[:2-part[1]]), true },
	}
}

// A corner is where the rows and the columns of a board are counted from.
type corner struct{ bottom, right bool }

// CoinView is the view of the coin-turning theorem: each T is a part, named by its cell.
func CoinView(shape game.Shape) View {
	view := eachCoin(shape, 1, corner{})
	view.Said = said(story.Say("as in every game of flips, each %s has a value of its own", faceLetter(1)))
	return view
}

// eachCoin sees each coin that shows a face as a part.
func eachCoin(shape game.Shape, face int64, from corner) View {
	names, letter := law.CellNames(shape.Kind), faceLetter(face)
	cell := Variables(names)
	if from.bottom {
		cell[0] = law.Apply(law.Sub, law.Plus(rowsVar, -1), cell[0])
	}
	if last := len(cell) - 1; from.right {
		cell[last] = law.Apply(law.Sub, law.Plus(colsVar, -1), cell[last])
	}
	phrases := map[corner]story.Phrase{
		{}:             story.Say("each %s has a value that depends only on its place", letter),
		{right: true}:  story.Say("each %s has a value that depends only on its place, counted from the right", letter),
		{bottom: true}: story.Say("each %s has a value that depends only on its place, counted from the bottom", letter),
		{true, true}:   story.Say("each %s has a value that depends only on its place, counted from the last coin", letter),
	}
	return View{
		Said: said(phrases[from]), Part: boxShape(0, shape.Max[0]-1, names...),
		Total: func(value PartValue) *law.Node { return law.OverCoins(law.XorOf, shape.Kind, face, value(cell...)) },
		Alone: func(part []int64) (game.Position, bool) {
			at := game.CellAt(part)
			rows, cols := at.Row+1, at.Col+1
			if from.bottom {
				at.Row = 0
			}
			if from.right {
				at.Col = 0
			}
			return loneCoin(face, at, rows, cols)
		},
	}
}

// eachSizedCoin is eachCoin with the size of the board among the numbers of each part.
func eachSizedCoin(shape game.Shape, face int64) View {
	cell := law.CellNames(shape.Kind)
	n := len(cell)
	part := boxShape(0, shape.Max[0]-1, slices.Concat(cell, []string{"n", "m"}[:n])...)
	for axis := n; axis < 2*n; axis++ {
		part.Min[axis], part.Max[axis] = 1, shape.Max[0]
	}
	numbers := slices.Concat(Variables(cell), []*law.Node{rowsVar, colsVar}[2-n:])
	return View{
		Said:  said(story.Say("each %s has a value that depends on its place and on the size of the board", faceLetter(face))),
		Part:  part,
		Total: func(value PartValue) *law.Node { return law.OverCoins(law.XorOf, shape.Kind, face, value(numbers...)) },
		Alone: func(part []int64) (game.Position, bool) {
			size := game.CellAt(part[n:])
			return loneCoin(face, game.CellAt(part[:n]), max(size.Row, 1), size.Col)
		},
	}
}

// loneCoin returns the board of some size on which one coin shows a face, if that cell is on it.
func loneCoin(face int64, at game.Cell, rows, cols int) (game.Position, bool) {
	if at.Row >= rows || at.Col >= cols {
		return game.Position{}, false
	}
	p := game.Position{Items: slices.Repeat([]int64{1 - face}, rows*cols), Cols: cols}
	p.Items[at.Row*cols+at.Col] = face
	return p, true
}
