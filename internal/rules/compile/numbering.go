package compile

import (
	"slices"
	"sort"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// The numberings here are those that game.Layout describes.

// digit returns how far number i of a position is above its least value, and gives up if it is out of the table.
func (s *sweeper) digit(v value, i int) *ir.Expr {
	x := s.let(s.asInt(v))
	if s.Low[i] != 0 {
		x = s.arithmetic(ir.Sub, x, ir.Int(s.Low[i]))
	}
	return s.below(x, s.radix(i))
}

func (s *sweeper) radix(i int) *ir.Expr { return ir.Int(s.High[i] - s.Low[i] + 1) }

type tupleNumbering struct {
	*sweeper
	numbers fixed
	terms   []*ir.Expr // what each of them adds to the cell
	strides []*ir.Expr
}

func (n *tupleNumbering) arguments(cell *ir.Expr) form {
	count := len(n.Low)
	n.numbers, n.terms, n.strides = make(fixed, count), make([]*ir.Expr, count), make([]*ir.Expr, count)
	stride := one
	for i := count - 1; i >= 0; i-- {
		digit := n.let(ir.Binary(ir.Mod, ir.Binary(ir.Div, cell, stride), n.radix(i)))
		n.numbers[i] = integer(n.let(digit.Plus(ir.Int(n.Low[i]))))
		n.terms[i], n.strides[i], stride = n.let(digit.Times(stride)), stride, stride.Times(n.radix(i))
	}
	return n.numbers
}

func (n *tupleNumbering) cellOf(items form) *ir.Expr {
	cell := zero
	for i, item := range n.exactly(items, len(n.numbers)) {
		if item == n.numbers[i] {
			cell = cell.Plus(n.terms[i])
		} else {
			cell = cell.Plus(n.digit(item, i).Times(n.strides[i]))
		}
	}
	return cell
}

func (*tupleNumbering) advance() {}

// A loneNumbering has the one position that a search is asked about.
type loneNumbering struct{ *sweeper }

func (n *loneNumbering) arguments(*ir.Expr) form {
	shape, numbers := n.Spec.Shape, slices.Clone(n.Only.Items)
	if shape.Kind == game.Piles && !shape.Ordered {
		slices.Sort(numbers)
	}
	var items, rows fixed
	for _, number := range numbers {
		items = append(items, integer(ir.Int(number)))
	}
	switch shape.Kind {
	case game.Numbers:
		return items
	case game.Grid:
		for row := range slices.Chunk(items, n.Only.Cols) {
			rows = append(rows, tuple(row))
		}
		return fixed{tuple(rows)}
	}
	return fixed{tuple(items)}
}

func (*loneNumbering) cellOf(form) *ir.Expr { return zero }
func (*loneNumbering) advance()             {}

type boardNumbering struct{ *sweeper }

func (n *boardNumbering) arguments(cell *ir.Expr) form {
	if n.Spec.Shape.Kind == game.Row {
		return fixed{tuple(bitRow{cell, ir.Int(n.Cols)})}
	}
	return fixed{tuple(bitGrid{cell, n.Rows, n.Cols})}
}

func (n *boardNumbering) cellOf(items form) *ir.Expr {
	var board bitRow
	if n.Spec.Shape.Kind == game.Row {
		board = n.rowBits(items)
	} else {
		board = n.gridBits(items, n.Cols)
	}
	n.require(board.n.Equals(ir.Int(max(n.Rows, 1)*n.Cols)), Mistake)
	return board.bits
}

func (*boardNumbering) advance() {}

// A pileOrder holds the tables that number lists of piles. A digit is a pile less the least pile.
type pileOrder struct {
	ordered    bool
	low, radix int64
	first      []int64 // the cell of the first list of each length, and then the count of cells

	// For sorted lists, terms[(i-1)*radix + d] is what digit d adds in place i, for i from 1. In place 0 it adds d.
	terms []int64

	// For ordered lists, powers[k] is radix to the power k.
	powers []int64
}

func newPileOrder(layout game.Layout, ordered bool) *pileOrder {
	o := &pileOrder{ordered: ordered, low: layout.Low[0], radix: layout.High[0] - layout.Low[0] + 1}
	o.first, o.powers = []int64{0, 1}, []int64{1}
	for i := range layout.Count {
		var lists int64 // of i+1 piles
		switch {
		case ordered || i == 0:
			lists = o.powers[i] * o.radix
			o.powers = append(o.powers, lists)
		default:
			for d := range o.radix { // C(d + i, i + 1) is the sum of C(e + i - 1, i) for e up to d
				lists += o.term(i-1, d)
				o.terms = append(o.terms, lists)
			}
			lists += o.first[i+1] - o.first[i]
		}
		o.first = append(o.first, o.first[i+1]+lists)
	}
	return o
}

func (o *pileOrder) term(i int, digit int64) int64 {
	if i == 0 {
		return digit
	}
	return o.terms[int64(i-1)*o.radix+digit]
}

func (o *pileOrder) countIn(cell int64) int {
	return sort.Search(len(o.first), func(i int) bool { return o.first[i] > cell }) - 1
}

// unrank writes the piles of a cell, and returns their count.
func (o *pileOrder) unrank(cell int64, piles []int64) int {
	count := o.countIn(cell)
	rank := cell - o.first[count]
	for i := count - 1; i >= 0; i-- {
		digit := rank % o.radix
		if o.ordered {
			rank /= o.radix
		} else {
			digit = int64(sort.Search(int(o.radix), func(d int) bool { return o.term(i, int64(d)) > rank }) - 1)
			rank -= o.term(i, digit)
		}
		piles[i] = o.low + digit
	}
	return count
}

type pileNumbering struct {
	*sweeper
	order                *pileOrder
	first, terms, powers *ir.Expr // the addresses of its tables
	piles                array    // of the current cell
	cell                 *ir.Expr
}

func newPileNumbering(s *sweeper, o *pileOrder, count *ir.Expr) numbering {
	return &pileNumbering{
		sweeper: s, order: o, first: ir.Int(s.pool(o.first)), terms: ir.Int(s.pool(o.terms)),
		powers: ir.Int(s.pool(o.powers)),
		piles:  array{address: ir.Int(s.pilesAt), n: count.Within(0, int64(s.Count)), elem: intType},
	}
}

// currentPiles is the form of the position whose moves are being staged.
type currentPiles struct{ *pileNumbering }

func (p currentPiles) length(*stager) *ir.Expr { return p.piles.n }

func (p currentPiles) at(c *stager, i *ir.Expr) value {
	return integer(c.loadFrom(pileArea, p.piles.address, i).Within(p.Low[0], p.High[0]))
}

func (n *pileNumbering) arguments(cell *ir.Expr) form {
	n.cell = cell
	return fixed{tuple(currentPiles{n})}
}

func (n *pileNumbering) cellOf(items form) *ir.Expr {
	if !n.order.ordered {
		return n.sortedCell(inAnyOrder(items))
	} else if isPatched(items) {
		return n.patchedCell(items)
	}
	rank, count := n.newRegister(zero), n.newRegister(zero)
	n.each(items, func(pile value) {
		n.below(count.next(), ir.Int(n.Count))
		rank.set(rank.peek().Times(n.radix(0)).Plus(n.digit(pile, 0)))
	})
	return n.load(n.first, count.peek().Within(0, int64(n.Count))).Plus(rank.get())
}

// isPatched reports whether f is the current position with some piles replaced.
func isPatched(f form) bool {
	if p, ok := f.(patched); ok {
		return isPatched(p.base)
	}
	_, ok := f.(currentPiles)
	return ok
}

func (n *pileNumbering) patchedCell(f form) *ir.Expr {
	p, ok := f.(patched)
	if !ok {
		return n.cell
	}
	_, change := p.change(n.stager, func(i *ir.Expr) *ir.Expr {
		stride := n.load(n.powers, n.piles.n.Minus(one).Minus(i).Within(0, int64(n.Count)))
		return n.digit(p.item, 0).Minus(n.digit(p.base.at(n.stager, i), 0)).Times(stride)
	})
	return n.let(n.patchedCell(p.base).Plus(change))
}

// sortedCell sorts the digits as they come, after a first word that is below them all.
func (n *pileNumbering) sortedCell(items form) *ir.Expr {
	if isSized(items) {
		if length := items.length(n.stager); length.Op == ir.Const && length.Value <= int64(min(n.Count, maxUnrolled)) {
			return n.sortedCellOfFew(n.exactly(items, int(length.Value)))
		}
	}
	room, count := n.allocate(one, n.Count+1), n.newRegister(zero)
	n.store(room, zero, zero)
	n.each(items, func(pile value) {
		digit, gap := n.digit(pile, 0), n.newRegister(n.below(count.next(), ir.Int(n.Count)))
		n.labelled(func(placed *label) {
			n.endless(n.nested(func() {
				at := gap.get().Within(0, int64(n.Count))
				before := n.load(room, at)
				n.jumpIf(before.AtMost(digit), placed)
				n.store(room, at.Plus(one), before)
				gap.set(at.Minus(one))
			}))
		})
		n.store(room, gap.peek().Within(0, int64(n.Count)).Plus(one), digit)
	})
	length := count.get().Within(0, int64(n.Count))
	cell := n.newRegister(n.load(n.first, length).Plus(ir.Choose(ir.Not(length), zero, n.load(room, one))))
	n.count(one, length, func(i *ir.Expr) {
		digit := n.load(room, i.Plus(one)).Within(0, n.order.radix-1)
		cell.set(cell.peek().Plus(n.load(n.terms, i.Minus(one).Times(n.radix(0)).Plus(digit))))
	})
	return cell.get()
}

func (n *pileNumbering) sortedCellOfFew(piles fixed) *ir.Expr {
	for i, pile := range piles {
		piles[i] = integer(n.digit(pile, 0))
	}
	cell := ir.Int(n.order.first[len(piles)])
	for i, digit := range n.sortFew(piles, false) {
		term := n.asInt(digit)
		if i > 0 {
			term = n.load(n.terms, term.Plus(ir.Int(int64(i-1)*n.order.radix)))
		}
		cell = cell.Plus(term)
	}
	return cell
}

// advance raises the pile that varies fastest among those that can rise, and lowers the faster ones to the least.
func (n *pileNumbering) advance() {
	last, high := n.piles.n.Minus(one), ir.Int(n.High[0])
	n.labelled(func(done *label) {
		n.count(zero, n.piles.n, func(i *ir.Expr) {
			most := high
			if n.order.ordered {
				i = n.let(last.Minus(i).Within(0, int64(n.Count)))
			} else {
				most = ir.Choose(i.Less(last), n.loadFrom(pileArea, n.piles.address, i.Plus(one)), high)
			}
			pile := n.loadFrom(pileArea, n.piles.address, i)
			n.when(pile.Less(most), func() {
				n.storeIn(pileArea, n.piles.address, i, pile.Plus(one))
				n.jump(done)
			})
			n.storeIn(pileArea, n.piles.address, i, ir.Int(n.Low[0]))
		})
	})
}
