package aim

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// paletteSize is how many telling numbers a long list of piles draws on: each may cost a search for a prime.
const paletteSize = 32

// fresh returns a position that owes nothing to the law but its constants.
func (a *Aimer) fresh() game.Position {
	switch a.shape.Kind {
	case game.Numbers:
		return a.freshNumbers()
	case game.Piles:
		return a.freshPiles()
	}
	return a.freshBoard()
}

func (a *Aimer) freshNumbers() game.Position {
	n := len(a.shape.Names)
	p := game.Position{Items: make([]int64, n)}
	shrink := 0 // a common scale makes close numbers and small sums
	if n > 1 && a.oneIn(4) {
		shrink = int(a.logUniform(1, 62))
	}
	for i := range p.Items {
		low, high := a.limits(i)
		if small := high >> shrink; small > low+2 {
			high = small
		}
		p.Items[i] = a.number(low, high)
	}
	for n > 1 && a.random.IntN(5) < 2 {
		a.relate(p)
	}
	if n > 1 && a.oneIn(4) {
		a.order(p)
	}
	return p
}

// relate makes one item depend on others. A result that overflows is only another arbitrary number.
func (a *Aimer) relate(p game.Position) {
	n := len(p.Items)
	i := a.random.IntN(n)
	other := func() int64 { return p.Items[(i+1+a.random.IntN(n-1))%n] }
	x, y := other(), other()
	_, high := a.limits(i)
	room := a.logUniform(1, max(1, high/max(x, 1)))
	small := pick(a, []int64{2, 2, 3, a.constant()})
	related := pick(a, []int64{
		x, x, x * small, x / small, x * room, x*room + y, (x + y) * room, (x + 1) * room, x + y, x - y, x ^ y, x * y,
		x + a.constant(), grow(1, max(x, 2), a.logUniform(1, max(high, 1))), a.uniform(x/2, x),
	})
	a.put(p, i, related+a.jitter())
}

// order sorts the items, upward or downward, as far as their limits allow.
func (a *Aimer) order(p game.Position) {
	items := slices.Sorted(slices.Values(p.Items))
	if a.oneIn(2) {
		slices.Reverse(items)
	}
	for i, x := range items {
		a.put(p, i, x)
	}
}

// size returns a count of piles or the side of a board.
func (a *Aimer) size(most int) int {
	switch a.random.IntN(8) {
	case 0:
		return most
	case 1:
		return int(a.number(1, int64(most)))
	case 2, 3:
		return int(a.logUniform(1, int64(most)))
	case 4:
		return int(a.uniform(1, int64(min(most, 4))))
	}
	return int(a.uniform(1, int64(min(most, 12))))
}

func (a *Aimer) freshPiles() game.Position {
	p := game.Position{Items: make([]int64, a.size(a.mostItems()))}
	low, high := a.limits(0)
	if a.oneIn(3) && low >= 0 {
		high = max(a.logUniform(low, high), min(high, low+2))
	}
	usual, rare := a.pileSource(low, high, len(p.Items)), a.pileSource(low, high, len(p.Items))
	for i := range p.Items {
		p.Items[i] = usual(i)
	}
	for range pick(a, []int{0, 0, 0, 1, 1, 2, len(p.Items) / 2}) {
		i := a.index(p)
		p.Items[i] = rare(i)
	}
	for len(p.Items) > 1 && a.oneIn(5) {
		a.relate(p)
	}
	if a.oneIn(4) {
		a.spread(p)
	} else if a.sorts() || a.oneIn(6) {
		a.order(p)
	}
	return p
}

// pileSource returns one way to choose pile i of count.
func (a *Aimer) pileSource(low, high int64, count int) func(i int) int64 {
	within := func(x int64) int64 { return max(low, min(high, x)) }
	palette := make([]int64, min(count, paletteSize))
	for i := range palette {
		palette[i] = a.number(low, high)
	}
	base, step := palette[0], a.logUniform(1, 4)
	switch a.random.IntN(10) {
	case 0: // ones, or not much more
		return func(int) int64 { return within(max(low, 1) + a.uniform(0, step-1)) }
	case 1: // repeats
		return func(int) int64 { return pick(a, palette[:min(int(step), len(palette))]) }
	case 2: // close together
		return func(int) int64 { return within(base - a.uniform(0, step*int64(count))) }
	case 3: // evenly spaced
		return func(i int) int64 { return within(base - step*int64(i)) }
	case 4, 5: // of one parity, or one remainder
		modulus := pick(a, []int64{2, 2, 2, 3, a.constant()})
		return func(int) int64 {
			x := a.uniform(low, high)
			return within(x - (x-base)%modulus)
		}
	case 6:
		return func(int) int64 { return a.uniform(low, high) }
	}
	return func(i int) int64 {
		if i < len(palette) {
			return palette[i]
		}
		return within(a.logUniform(max(low, 0), max(high, 0)))
	}
}

// spread sorts the piles and makes them distinct, as far as there is room.
func (a *Aimer) spread(p game.Position) {
	slices.Sort(p.Items)
	for i := 1; i < len(p.Items); i++ {
		if p.Items[i] <= p.Items[i-1] && !a.put(p, i, p.Items[i-1]+1) {
			p.Items[i] = p.Items[i-1]
		}
	}
	for i := len(p.Items) - 2; i >= 0; i-- {
		a.put(p, i, min(p.Items[i], p.Items[i+1]-1))
	}
}

func (a *Aimer) freshBoard() game.Position {
	side := a.shape.Max[0]
	if a.bound.Item > 0 {
		side = min(side, a.bound.Item)
	}
	longest := int(min(side, int64(a.mostItems())))
	rows, cols := 1, a.size(longest)
	if a.shape.Kind == game.Grid {
		if rows = cols; !a.oneIn(3) {
			rows = a.size(longest)
		}
		if rows = min(rows, a.mostItems()/cols); a.oneIn(2) {
			rows, cols = cols, rows
		}
	}
	p := game.Position{Items: make([]int64, rows*cols), Cols: cols}
	a.scatter(p)
	if a.oneIn(4) {
		a.pattern(p)
	}
	return p
}

// scatter lays out the coins: a few, a density, or runs; of T among H or the reverse.
func (a *Aimer) scatter(p game.Position) {
	switch a.random.IntN(4) {
	case 0:
		for range a.logUniform(0, 6) {
			p.Items[a.cell(p)] = 1
		}
	case 1:
		coin, longest := a.uniform(0, 1), a.logUniform(1, int64(len(p.Items)))
		for i := 0; i < len(p.Items); coin ^= 1 {
			for end := min(len(p.Items), i+int(a.number(1, longest))); i < end; i++ {
				p.Items[i] = coin
			}
		}
	default:
		rarity := pick(a, []int{2, 2, 2, 4, 16})
		for i := range p.Items {
			if a.oneIn(rarity) {
				p.Items[i] = 1
			}
		}
	}
	if a.oneIn(6) {
		for i := range p.Items {
			p.Items[i] ^= 1
		}
	}
}

// cell chooses a coin by a telling row and column.
func (a *Aimer) cell(p game.Position) int {
	return int(a.number(0, int64(p.Rows()-1)))*p.Cols + int(a.number(0, int64(p.Cols-1)))
}
