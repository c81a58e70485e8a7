package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// A BoardView is a way to see a board as parts, each of which is a few numbers.
type BoardView struct {
	Said story.Phrase
	Part game.Shape

	// Split appends the numbers of each part of p.
	Split func(numbers []int64, p game.Position) []int64
	// Alone returns a small board that holds a part, beside none but simpler ones. Some parts are on no board.
	Alone func(part []int64) (game.Position, bool)
	// Total builds the SumOf or the XorOf of a term over the parts.
	Total func(op law.Op, term func(part ...*law.Node) *law.Node) *law.Node
}

var (
	boardVar = law.Variable(law.BoardVar)
	rowsVar  = law.Variable(law.RowsVar)
	colsVar  = law.Variable(law.ColsVar)
	faces    = []int64{1, 0} // T first: it is the one that most games turn
)

func faceName(face int64) string { return string("HT"[face]) }

// BoardViews returns the views of a shape of board, those with the fewest parts to value first.
func BoardViews(shape game.Shape) (views []BoardView) {
	add := func(view func(face int64) []BoardView) {
		for _, face := range faces {
			views = append(views, view(face)...)
		}
	}
	add(func(face int64) (views []BoardView) {
		for _, corner := range corners(shape.Kind) {
			views = append(views, CoinView(shape, face, corner))
		}
		return views
	})
	if shape.Kind == game.Row {
		views = append(views, runViews(shape)...)
	}
	add(func(face int64) []BoardView { return []BoardView{sizedCoinView(shape, face)} })
	if shape.Kind == game.Row {
		add(func(face int64) []BoardView {
			return []BoardView{pairView(shape, face, Corner{}), pairView(shape, face, Corner{Right: true})}
		})
	}
	return views
}

// A Corner is where the rows and the columns of a board are counted from.
type Corner struct{ Bottom, Right bool }

func corners(kind game.Kind) []Corner {
	if kind == game.Row {
		return []Corner{{}, {Right: true}}
	}
	return []Corner{{}, {true, true}, {Right: true}, {Bottom: true}}
}

// appendCell appends the place of coin i of p, as the CellNames of the kind.
func (c Corner) appendCell(numbers []int64, kind game.Kind, p game.Position, i int) []int64 {
	row, col := i/p.Cols, i%p.Cols
	if c.Bottom {
		row = p.Rows() - 1 - row
	}
	if c.Right {
		col = p.Cols - 1 - col
	}
	if kind == game.Grid {
		numbers = append(numbers, int64(row))
	}
	return append(numbers, int64(col))
}

// cell is appendCell as expressions.
func (c Corner) cell(kind game.Kind) (cell []*law.Node) {
	for _, name := range law.CellNames(kind) {
		cell = append(cell, law.Variable(name))
	}
	if c.Bottom {
		cell[0] = law.Apply(law.Sub, law.Plus(rowsVar, -1), cell[0])
	}
	if last := len(cell) - 1; c.Right {
		cell[last] = law.Apply(law.Sub, law.Plus(colsVar, -1), cell[last])
	}
	return cell
}

func (c Corner) said(face int64) story.Phrase {
	switch name := faceName(face); c {
	case Corner{}:
		return story.Say("each %s has a value that depends only on its place", name)
	case Corner{Right: true}:
		return story.Say("each %s has a value that depends only on its place, counted from the right", name)
	case Corner{Bottom: true}:
		return story.Say("each %s has a value that depends only on its place, counted from the bottom", name)
	default:
		return story.Say("each %s has a value that depends only on its place, counted from the last coin", name)
	}
}

// boxShape returns the shape of some numbers that share their limits.
func boxShape(low, high int64, names ...string) game.Shape {
	each := func(limit int64) []int64 { return slices.Repeat([]int64{limit}, len(names)) }
	return game.Shape{Names: names, Min: each(low), Max: each(high)}
}

// blank returns a board on which no coin shows the face.
func blank(rows, cols, face int64) game.Position {
	return game.Position{Items: slices.Repeat([]int64{1 - face}, int(rows*cols)), Cols: int(cols)}
}

// rowAndCol reads a cell of a row or of a grid.
func rowAndCol(cell []int64) (row, col int64) {
	if len(cell) == 1 {
		return 0, cell[0]
	}
	return cell[0], cell[1]
}

// CoinView sees each coin that shows a face as a part.
func CoinView(shape game.Shape, face int64, from Corner) BoardView {
	return BoardView{
		Said: from.said(face), Part: boxShape(0, shape.Max[0]-1, law.CellNames(shape.Kind)...),
		Split: func(numbers []int64, p game.Position) []int64 {
			for i, coin := range p.Items {
				if coin == face {
					numbers = from.appendCell(numbers, shape.Kind, p, i)
				}
			}
			return numbers
		},
		Alone: func(part []int64) (game.Position, bool) {
			row, col := rowAndCol(part)
			p := blank(row+1, col+1, face)
			at := from.appendCell(nil, game.Grid, p, len(p.Items)-1) // counting from a corner undoes itself
			p.Items[at[0]*(col+1)+at[1]] = face
			return p, true
		},
		Total: func(op law.Op, term func(...*law.Node) *law.Node) *law.Node {
			return law.OverCoins(op, shape.Kind, face, term(from.cell(shape.Kind)...))
		},
	}
}

// sizedCoinView is CoinView with the size of the board among the numbers of each part.
func sizedCoinView(shape game.Shape, face int64) BoardView {
	part, sides := boxShape(0, shape.Max[0]-1, law.CellNames(shape.Kind)...), []*law.Node{colsVar}
	sizes := boxShape(1, shape.Max[0], "n")
	if shape.Kind == game.Grid {
		sizes, sides = boxShape(1, shape.Max[0], "n", "m"), []*law.Node{rowsVar, colsVar}
	}
	part.Names = append(part.Names, sizes.Names...)
	part.Min, part.Max = append(part.Min, sizes.Min...), append(part.Max, sizes.Max...)
	return BoardView{
		Said: story.Say("each %s has a value that depends on its place and on the size of the board", faceName(face)),
		Part: part,
		Split: func(numbers []int64, p game.Position) []int64 {
			size := []int64{int64(p.Rows()), int64(p.Cols)}
			for i, coin := range p.Items {
				if coin == face {
					numbers = append(Corner{}.appendCell(numbers, shape.Kind, p, i), size[2-len(sides):]...)
				}
			}
			return numbers
		},
		Alone: func(part []int64) (game.Position, bool) {
			row, col := rowAndCol(part[:len(sides)])
			rows, cols := rowAndCol(part[len(sides):])
			if rows = max(rows, 1); row >= rows || col >= cols {
				return game.Position{}, false
			}
			p := blank(rows, cols, face)
			p.Items[row*cols+col] = face
			return p, true
		},
		Total: func(op law.Op, term func(...*law.Node) *law.Node) *law.Node {
			return law.OverCoins(op, shape.Kind, face, term(append(Corner{}.cell(shape.Kind), sides...)...))
		},
	}
}

// placesOf returns the indexes of the coins of a row that show a face.
func placesOf(face int64) *law.Node {
	return law.Bind(law.Filter, indexVar.Name, upTo(colsVar), by(law.Eq, law.Apply(law.Item, boardVar, indexVar), face))
}

func upTo(end *law.Node) *law.Node { return law.Apply(law.Range, law.Int(0), end) }

// pairView sees each two coins of a row that show a face as a part, and each one as a pair with itself.
func pairView(shape game.Shape, face int64, from Corner) BoardView {
	single := CoinView(shape, face, from)
	return BoardView{
		Said: story.Say("each %s has a value, and so has each pair of them", faceName(face)),
		Part: boxShape(0, shape.Max[0]-1, "i", "j"),
		Split: func(numbers []int64, p game.Position) []int64 {
			places := single.Split(nil, p)
			for k, i := range places {
				for _, j := range places[k:] {
					numbers = append(numbers, min(i, j), max(i, j))
				}
			}
			return numbers
		},
		Alone: func(part []int64) (game.Position, bool) {
			if part[0] > part[1] {
				return game.Position{}, false
			}
			p, _ := single.Alone(part[1:])
			p.Items[from.appendCell(nil, game.Row, p, int(part[0]))[0]] = face
			return p, true
		},
		Total: func(op law.Op, term func(...*law.Node) *law.Node) *law.Node {
			places, i, j := law.Variable("places"), law.Variable("i"), law.Variable("j")
			later := law.Bind(law.Filter, j.Name, places, law.Apply(law.Le, i, j))
			partners := law.Apply(op, law.Bind(law.Map, j.Name, later, term(i, j)))
			counted := law.Bind(law.Map, i.Name, placesOf(face), from.cell(game.Row)[0])
			return law.Bind(law.Let, places.Name, counted, law.Apply(op, law.Bind(law.Map, i.Name, places, partners)))
		},
	}
}
