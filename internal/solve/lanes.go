package solve

import (
	"iter"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A lane is an endless family of positions of one proportion, smallest first. It may overwrite what it yields.
type lane = iter.Seq[[]int64]

// lanesFor returns lanes of many proportions, so that no one of them can mislead.
func lanesFor(shape game.Shape) []lane {
	if shape.Kind == game.Piles {
		var lanes []lane
		for _, count := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11} {
			if count <= shape.Count {
				lanes = append(lanes, pilesLane(shape, count))
			}
		}
		return lanes
	}
	n := len(shape.Names)
	even := slices.Repeat([]float64{1}, n)
	lanes := []lane{boxLane(shape.Min, shape.Max, even)}
	for axis := 0; axis < n && n > 1; axis++ {
		long := slices.Repeat([]float64{0.5}, n)
		long[axis] = 1
		lanes = append(lanes, boxLane(shape.Min, shape.Max, long))
		if n > 2 {
			short := slices.Clone(even)
			short[axis] = 0.35
			lanes = append(lanes, boxLane(shape.Min, shape.Max, short))
		}
	}
	return lanes
}

// boxLane grows a box from its low corner. After t steps, a side has the length t to the power of its pace.
func boxLane(low, high []int64, paces []float64) lane {
	return func(yield func([]int64) bool) {
		top := slices.Clone(low)
		if !yield(slices.Clone(low)) {
			return
		}
		for t := 1.0; !slices.Equal(top, high); t++ {
			for axis, pace := range paces {
				if top[axis] == high[axis] || float64(top[axis]-low[axis]) >= math.Floor(math.Pow(t, pace)) {
					continue
				}
				top[axis]++
				face := slices.Clone(low)
				face[axis] = top[axis]
				if !eachInBox(face, top, yield) {
					return
				}
			}
		}
	}
}

func eachInBox(low, high []int64, yield func([]int64) bool) bool {
	items := slices.Clone(low)
	for yield(items) {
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

// pilesLane yields so many piles, by their largest.
func pilesLane(shape game.Shape, count int) lane {
	low, high := shape.Range(0)
	if shape.Ordered {
		return boxLane(slices.Repeat(shape.Min, count), slices.Repeat(shape.Max, count), slices.Repeat([]float64{1}, count))
	}
	return func(yield func([]int64) bool) {
		piles := slices.Repeat([]int64{low}, count)
		for yield(piles) {
			i := 0
			for ; i < count-1 && piles[i] == piles[i+1]; i++ {
				piles[i] = low
			}
			if piles[i] == high {
				return
			}
			piles[i]++
		}
	}
}
