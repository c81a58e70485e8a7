package law

import "github.com/dabiao/dabiao/internal/problem/game"

// CellNames returns the variables by which OverCoins names a cell of a board of that kind.
func CellNames(kind game.Kind) []string {
	if kind == game.Row {
		return []string{"i"}
	}
	return []string{"r", "c"}
}

// Coin returns the coin in a row and column of a grid: 1 for T, and 0 for H.
func Coin(row, col *Node) *Node {
	return Apply(Item, Variable(BoardVar), Apply(Add, Apply(Mul, row, Variable(ColsVar)), col))
}

// CellOf returns the row and column, where the arguments of an Item are those that Coin gives it.
func CellOf(list, index *Node) (row, col *Node, ok bool) {
	if index.Op != Add || index.Args[0].Op != Mul {
		return nil, nil, false
	}
	row, col = index.Args[0].Args[0], index.Args[1]
	return row, col, Equal(Coin(row, col), Apply(Item, list, index))
}

// OverCoins returns the SumOf or the XorOf of a term over the coins that show a face. The term sees the CellNames.
func OverCoins(total Op, kind game.Kind, face int64, term *Node) *Node {
	over := func(name string, coin *Node) *Node {
		cells := Bind(Filter, name, Apply(Range, Int(0), Variable(ColsVar)), Apply(Eq, coin, Int(face)))
		return Apply(total, Bind(Map, name, cells, term))
	}
	if kind == game.Row {
		return over("i", Apply(Item, Variable(BoardVar), Variable("i")))
	}
	row := over("c", Coin(Variable("r"), Variable("c")))
	return Apply(total, Bind(Map, "r", Apply(Range, Int(0), Variable(RowsVar)), row))
}

// OfOneCoin returns the law of the value of a cell, where l's Value is the XOR of such values over the T coins.
// Its positions are the row and the column of a cell, on a row of coins too.
func (l *Law) OfOneCoin() (*Law, bool) {
	term, names := l.Value, CellNames(l.Shape.Kind)
	for range names {
		if term == nil || term.Op != XorOf || term.Args[0].Op != Map {
			return nil, false
		}
		term = term.Args[0].Args[1]
	}
	last := l.Shape.Max[0] - 1
	shape := game.Shape{Names: []string{"r", names[len(names)-1]}, Min: []int64{0, 0}, Max: []int64{last, last}}
	cell := &Law{Shape: shape, Funcs: l.Funcs, Value: term}
	return cell, Equal(l.Value, OverCoins(XorOf, l.Shape.Kind, 1, term)) && cell.Check() == nil
}
