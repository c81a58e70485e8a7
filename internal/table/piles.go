package table

import (
	"iter"
	"slices"
	"sort"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// mostPiles bounds a table of piles, which is small even with very many piles if all are of one size.
const mostPiles = 1 << 12

// piles lays out lists of piles.
type piles struct {
	least, low, high int64
	ordered          bool
	first            []int64   // first[k] is the cell of the first list of k piles
	ranks            [][]int64 // for sorted lists, ranks[i-1][x] is C(x + i, i + 1)
}

func newPiles(shape game.Shape, low int64, size Size) *piles {
	l := &piles{least: shape.Min[0], low: low, high: size[1], ordered: shape.Ordered, first: []int64{0, 1}}
	sizes, lists := l.high-low+1, int64(1)
	for k := range size[0] {
		if l.ordered {
			lists *= sizes
		} else {
			lists = lists * (sizes + k) / (k + 1)
		}
		l.first = append(l.first, l.first[k+1]+lists)
		if !l.ordered && k > 0 {
			row := make([]int64, sizes)
			for x := int64(1); x < sizes; x++ {
				row[x] = row[x-1] + l.rank(int(k-1), x)
			}
			l.ranks = append(l.ranks, row)
		}
	}
	return l
}

// rank returns what pile i, of size low+x, adds to the rank of a sorted list.
func (l *piles) rank(i int, x int64) int64 {
	if i == 0 {
		return x
	}
	return l.ranks[i-1][x]
}

func (l *piles) describe() game.Layout {
	last := len(l.first) - 1
	return game.Layout{Low: []int64{l.low}, High: []int64{l.high}, Count: last - 1, Cells: l.first[last]}
}

func (l *piles) index(p game.Position) (int64, bool) {
	if len(p.Items) >= len(l.first)-1 {
		return 0, false
	}
	index, floor := int64(0), l.low
	for i, x := range p.Items {
		switch {
		case x < floor || x > l.high:
			return 0, false
		case l.ordered:
			index = index*(l.high-l.low+1) + x - l.low
		default:
			index, floor = index+l.rank(i, x-l.low), x
		}
	}
	return l.first[len(p.Items)] + index, true
}

func (l *piles) position(index int64, scratch []int64) game.Position {
	count := sort.Search(len(l.first), func(k int) bool { return l.first[k] > index }) - 1
	items, rest, sizes := resized(scratch, count), index-l.first[count], l.high-l.low+1
	for i := count - 1; i >= 0; i-- {
		x := rest
		if l.ordered {
			x, rest = rest%sizes, rest/sizes
		} else if i > 0 {
			above, _ := slices.BinarySearch(l.ranks[i-1], rest+1)
			x = int64(above - 1)
			rest -= l.rank(i, x)
		}
		items[i] = l.low + x
	}
	return game.At(items...)
}

func (l *piles) frontEnd(cell, least int64) int64 {
	items := l.position(cell, nil).Items
	count, stride := len(items), int64(1)
	if count < 2 || !l.ordered && items[count-1] == l.high {
		return l.first[count+1]
	} else if !l.ordered {
		return l.first[count] + l.rank(count-1, items[count-1]+1-l.low)
	}
	for i := 1; i < count && stride < least; i++ {
		stride *= l.high - l.low + 1
	}
	return l.first[count] + nextMultiple(cell-l.first[count], stride)
}

func (l *piles) runs(size Size) iter.Seq2[int64, int64] {
	return func(yield func(from, to int64) bool) {
		for count := 1; count <= int(size[0]); count++ {
			least := slices.Repeat([]int64{l.least}, count)
			if l.ordered && !yieldRows(l, least, slices.Repeat(size[1:], count), yield) ||
				!l.ordered && !l.yieldSorted(least, size[1], yield) {
				return
			}
		}
	}
}

// yieldSorted yields the sorted lists from items on, one run for each choice of all piles but the smallest.
func (l *piles) yieldSorted(items []int64, most int64, yield func(from, to int64) bool) bool {
	ceiling := func(i int) int64 {
		if i+1 < len(items) {
			return items[i+1]
		}
		return most
	}
	for {
		from, _ := l.index(game.At(items...))
		if !yield(from, from+ceiling(0)-l.least+1) {
			return false
		}
		i := 1
		for ; i < len(items) && items[i] == ceiling(i); i++ {
			items[i] = l.least
		}
		if i == len(items) {
			return true
		}
		items[i]++
	}
}

// inDictionaryOrder yields the cells of sorted lists one by one, in the order in which nested loops would print them.
func (l *piles) inDictionaryOrder(size Size) iter.Seq2[int64, int64] {
	return func(yield func(from, to int64) bool) {
		for count := 1; count <= int(size[0]); count++ {
			items := slices.Repeat([]int64{l.least}, count)
			for raised := count; raised > 0; {
				if cell, _ := l.index(game.At(items...)); !yield(cell, cell+1) {
					return
				}
				raised, _ = slices.BinarySearch(items, size[1])
				for i := count - 1; raised > 0 && i >= raised-1; i-- {
					items[i] = items[raised-1] + 1
				}
			}
		}
	}
}
