package aim

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

var smallPrimes = []int64{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47}

// Mutate returns a copy of p with one change, within the shape's limits. Piles are left in their places, unsorted.
func (a *Aimer) Mutate(p game.Position) game.Position {
	a.bound, p = Bound{}, clone(p)
	switch kind := a.shape.Kind; {
	case kind != game.Numbers && a.oneIn(5):
		return a.resize(p, a.oneIn(2))
	case a.shape.IsBoard() && a.oneIn(4):
		a.fill(p, a.uniform(0, 1))
	case a.shape.IsBoard():
		p.Items[a.random.IntN(len(p.Items))] ^= 1
	case len(p.Items) > 1 && a.oneIn(3):
		a.changeSeveral(p)
	default:
		i := a.index(p)
		a.put(p, i, a.changed(p.Items[i], i))
	}
	return p
}

// Simplify returns a copy of p that is smaller or plainer in one way, though it may come out the same.
func (a *Aimer) Simplify(p game.Position) game.Position {
	a.bound, p = Bound{}, clone(p)
	if a.shape.Kind != game.Numbers && a.oneIn(3) {
		return a.resize(p, false)
	}
	if a.shape.IsBoard() {
		a.fill(p, 0)
		return p
	}
	shift, count := pick(a, []int{1, 1, 4, 12, 63}), pick(a, []int{1, 1, len(p.Items)})
	for k, from := 0, a.index(p); k < count; k++ {
		i := (from + k) % len(p.Items)
		low, high := a.limits(i)
		least := min(max(low, 0), high)
		a.put(p, i, least+(p.Items[i]-least)>>shift)
	}
	return p
}

// Losing returns a position made from p that the law does not take for a win, or else one that it tried.
func (a *Aimer) Losing(p game.Position) game.Position {
	a.bound, p = Bound{}, clone(p)
	if a.law == nil {
		return p
	}
	a.refuel(p)
	return a.toLoss(p)
}

// changed returns a number that is like x in size, in its digits or in its factors.
func (a *Aimer) changed(x int64, i int) int64 {
	low, high := a.limits(i)
	sign := pick(a, []int64{-1, 1})
	switch a.random.IntN(10) {
	case 0, 1:
		return x + sign*a.uniform(1, 2)
	case 2, 3:
		return x + sign*a.logUniform(1, max(x, -x, 16))
	case 4, 5:
		place := grow(1, 10, a.logUniform(1, max(x, 1)))
		return x + (a.uniform(0, 9)-x/place%10)*place
	case 6:
		return x ^ grow(1, 2, a.logUniform(1, max(x, high>>a.random.IntN(8), 1)))
	case 7:
		if prime := pick(a, smallPrimes); x <= high/prime && (x%prime != 0 || a.oneIn(2)) {
			return x * prime
		} else if x%prime == 0 {
			return x / prime
		}
		return x / 2
	case 8:
		return x + sign*a.constant()
	}
	return a.number(low, high)
}

// changeSeveral keeps a sum or a difference as it is, or makes items alike.
func (a *Aimer) changeSeveral(p game.Position) {
	i, j := a.index(p), a.index(p)
	step := a.changed(p.Items[i], i) - p.Items[i]
	switch a.random.IntN(5) {
	case 0:
		a.relate(p)
	case 1:
		for k := range p.Items {
			a.put(p, k, p.Items[k]+step)
		}
	case 2:
		for k := min(i, j); k <= max(i, j); k++ {
			a.put(p, k, p.Items[i])
		}
	default:
		if a.put(p, i, p.Items[i]+step) {
			a.put(p, j, p.Items[j]+pick(a, []int64{step, -step}))
		}
	}
}

// stretch returns the bounds of some places in a row, out of n.
func (a *Aimer) stretch(n int) (from, to int) {
	length := int(a.logUniform(1, int64(n)))
	from = pick(a, []int{0, n - length, a.random.IntN(n - length + 1), a.random.IntN(n - length + 1)})
	return from, from + length
}

// fill turns a rectangle of coins to one face.
func (a *Aimer) fill(p game.Position, face int64) {
	top, bottom := a.stretch(p.Rows())
	left, right := a.stretch(p.Cols)
	for r := top; r < bottom; r++ {
		for c := left; c < right; c++ {
			p.Items[r*p.Cols+c] = face
		}
	}
}

// resize repeats or drops a stretch of piles, of rows or of columns.
func (a *Aimer) resize(p game.Position, longer bool) game.Position {
	length, unit, byRows := len(p.Items), 1, a.shape.Kind == game.Grid && a.oneIn(2)
	if byRows {
		length, unit = p.Rows(), p.Cols
	} else if a.shape.IsBoard() {
		length = p.Cols
	}
	from, to := a.stretch(length)
	q := game.Position{Cols: p.Cols}
	for row := range slices.Chunk(p.Items, length*unit) {
		if longer {
			q.Items = append(append(q.Items, row[:to*unit]...), row[from*unit:]...)
		} else {
			q.Items = append(append(q.Items, row[:from*unit]...), row[to*unit:]...)
		}
	}
	if a.shape.IsBoard() && !byRows {
		q.Cols = len(q.Items) / p.Rows()
	}
	if !a.shape.Contains(q) {
		return p
	}
	return q
}

// pattern gives a board one of the regular forms that chance would never give, and on which laws have their
// exceptions: a palindrome, a repeated pattern, or whole rows and columns of one face.
func (a *Aimer) pattern(p game.Position) {
	n := len(p.Items)
	switch a.random.IntN(4) {
	case 0:
		for i := range n / 2 {
			p.Items[n-1-i] = p.Items[i]
		}
	case 1:
		for i, period := 0, 2+a.random.IntN(5); i+period < n; i++ {
			p.Items[i+period] = p.Items[i]
		}
	default:
		face, rows, cols := a.uniform(0, 1), a.random.Uint64(), a.random.Uint64()
		for i := range p.Items {
			if rows>>(i/p.Cols%64)&1 == 1 && p.Rows() > 1 || cols>>(i%p.Cols%64)&1 == 1 {
				p.Items[i] = face
			}
		}
	}
	if a.oneIn(3) {
		p.Items[a.random.IntN(n)] ^= 1
	}
}
