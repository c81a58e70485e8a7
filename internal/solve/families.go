package solve

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// The positions in the first level of a table: in all, of small boards, and of larger boards drawn at random.
const firstPositions, firstBoards, firstDrawn = 4000, 12_000, 300

// A family is a stream of positions of one proportion, smallest first. It may overwrite what it yields.
type family struct {
	positions iter.Seq[game.Position]
	count     int  // how many the first level takes
	random    bool // they come in no order, so one that is too much work is passed over
}

// familiesOf returns families of many proportions, so that no one of them can mislead.
func familiesOf(shape game.Shape, seed uint64) (families []family) {
	const mostPiles = 11
	if shape.IsBoard() {
		return []family{{everyBoard(shape), firstBoards, false}, {drawnBoards(shape, seed), firstDrawn, true}}
	}
	add := func(positions iter.Seq[game.Position]) { families = append(families, family{positions: positions}) }
	for count := 1; count <= min(shape.Count, mostPiles) && shape.Kind == game.Piles; count++ {
		add(everyList(shape, count))
	}
	if n := len(shape.Names); n > 0 {
		paces := func(axis int, own, others float64) []float64 {
			all := slices.Repeat([]float64{others}, n)
			all[axis] = own
			return all
		}
		add(growingBox(shape.Min, shape.Max, paces(0, 1, 1)))
		for axis := 0; axis < n && n > 1; axis++ {
			add(growingBox(shape.Min, shape.Max, paces(axis, 1, 0.5)))
			if n > 2 {
				add(growingBox(shape.Min, shape.Max, paces(axis, 0.35, 1)))
			}
		}
	}
	for i := range families {
		families[i].count = firstPositions / len(families)
	}
	return families
}

// everyPosition yields all the positions within the limits, valid or not.
func everyPosition(shape game.Shape) iter.Seq[game.Position] {
	if shape.IsBoard() {
		return everyBoard(shape)
	}
	return func(yield func(game.Position) bool) {
		if shape.Kind == game.Numbers {
			eachInBox(shape.Min, shape.Max, func(items []int64) bool { return yield(game.At(items...)) })
		}
		for count := 1; count <= shape.Count && shape.Kind == game.Piles; count++ {
			for p := range everyList(shape, count) {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// growingBox grows a box from its low corner, or both ways from 0 along an axis that reaches far below that.
// After t steps, a side has grown by t to the power of its pace.
func growingBox(low, high []int64, paces []float64) iter.Seq[game.Position] {
	return func(yield func(game.Position) bool) {
		bottom, top := slices.Clone(low), slices.Clone(low)
		for axis := range low {
			if low[axis] < -farFromZero {
				bottom[axis], top[axis] = 0, 0
			}
		}
		visit := func(items []int64) bool { return yield(game.At(items...)) }
		face := func(axis int, at int64) bool {
			from, to := slices.Clone(bottom), slices.Clone(top)
			from[axis], to[axis] = at, at
			return eachInBox(from, to, visit)
		}
		grown, more := make([]float64, len(low)), eachInBox(bottom, top, visit)
		for more {
			next, soonest := -1, math.Inf(1)
			for axis, pace := range paces {
				due := math.Pow(grown[axis]+1, 1/pace)
				if due < soonest && (top[axis] < high[axis] || bottom[axis] > low[axis]) {
					next, soonest = axis, due
				}
			}
			if next < 0 {
				return
			}
			grown[next]++
			if top[next] < high[next] {
				top[next]++
				more = face(next, top[next])
			}
			if more && bottom[next] > low[next] {
				bottom[next]--
				more = face(next, bottom[next])
			}
		}
	}
}

func nowhereLarger(a, b []int64) bool {
	for i := range a {
		if a[i] > b[i] {
			return false
		}
	}
	return true
}

// eachInBox visits the points of a box in dictionary order, and reports whether it came to their end.
func eachInBox(low, high []int64, visit func([]int64) bool) bool {
	items := slices.Clone(low)
	for visit(items) {
		i := len(items) - 1
		for ; i >= 0 && items[i] == high[i]; i-- {
			items[i] = low[i]
		}
		if i < 0 {
			return true
		}
		items[i]++
	}
	return false
}

// everyList yields so many piles, by their largest.
func everyList(shape game.Shape, count int) iter.Seq[game.Position] {
	low, high := slices.Repeat(shape.Min, count), slices.Repeat(shape.Max, count)
	if shape.Ordered {
		return growingBox(low, high, slices.Repeat([]float64{1}, count))
	}
	return func(yield func(game.Position) bool) {
		piles := slices.Clone(low)
		for yield(game.At(piles...)) {
			i := 0
			for ; i < count-1 && piles[i] == piles[i+1]; i++ {
				piles[i] = low[i]
			}
			if piles[i] == high[i] {
				return
			}
			piles[i]++
		}
	}
}

// sides returns the most rows and columns of a board.
func sides(shape game.Shape) (rows, cols int) {
	if shape.Kind == game.Row {
		return 1, int(shape.Max[0])
	}
	return int(shape.Max[0]), int(shape.Max[0])
}

// everyBoard yields the boards by their count of coins, and among equals the squarest first.
func everyBoard(shape game.Shape) iter.Seq[game.Position] {
	mostRows, mostCols := sides(shape)
	return func(yield func(game.Position) bool) {
		for cells := 1; cells <= mostRows*mostCols; cells++ {
			for short := int(math.Sqrt(float64(cells))); short >= 1; short-- {
				for _, rows := range slices.Compact([]int{short, cells / short}) {
					cols := cells / rows
					visit := func(coins []int64) bool { return yield(game.Position{Items: coins, Cols: cols}) }
					fits := cells%short == 0 && rows <= mostRows && cols <= mostCols
					if fits && !eachInBox(make([]int64, cells), slices.Repeat([]int64{1}, cells), visit) {
						return
					}
				}
			}
		}
	}
}

// drawnBoards yields boards of all proportions and densities. Some read the same backward, or have whole lines of
// one face: chance would never give those, and laws have their exceptions there.
func drawnBoards(shape game.Shape, seed uint64) iter.Seq[game.Position] {
	const mostCells, longestSide = 42, 28
	mostRows, mostCols := sides(shape)
	random := rand.New(rand.NewPCG(seed, 3))
	return func(yield func(game.Position) bool) {
		for {
			rows := 1 + random.IntN(min(mostRows, 2+random.IntN(longestSide/3)))
			cols := 1 + random.IntN(min(mostCols, mostCells/rows, longestSide))
			coins, density, kind := make([]int64, rows*cols), 1+random.Int64N(7), random.IntN(8)
			lines := random.Uint64()
			for i := range coins {
				coins[i] = (random.Int64N(8) + density) / 8
				if kind == 0 && 2*i >= len(coins) {
					coins[i] = coins[len(coins)-1-i]
				} else if kind <= 2 && rows > 1 && (lines>>(i/cols)|lines>>(32+i%cols))&1 == 1 {
					coins[i] = int64(kind % 2)
				}
			}
			if !yield(game.Position{Items: coins, Cols: cols}) {
				return
			}
		}
	}
}
