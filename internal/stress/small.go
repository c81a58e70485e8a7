package stress

import (
	"context"
	"iter"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// mostSmallPiles is where listing every position stops: by then a few thousand positions hold only tiny piles.
const mostSmallPiles = 8

// small returns every valid position up to some size, about that many at most, smallest first.
func (s *Source) small(ctx context.Context, most int) ([]Case, error) {
	var positions []game.Position
	for family := range s.families(most) {
		for items := range family.members {
			positions = append(positions, game.Position{Items: slices.Clone(items), Cols: family.cols})
		}
	}
	slices.SortStableFunc(positions, compareSizes)
	var cases []Case
	budget := s.search.Work() + smallWork
	for _, p := range positions {
		c, err := s.value(ctx, p, budget-s.search.Work())
		if err != nil {
			return nil, err
		}
		if c.Want != game.Unknown {
			cases = append(cases, c)
		}
	}
	return cases, nil
}

// A family is every list of items between two lists of bounds.
type family struct {
	low, high []int64
	sorted    bool
	cols      int
}

func (f family) members(yield func([]int64) bool) {
	items := make([]int64, len(f.low))
	var fill func(i int) bool
	fill = func(i int) bool {
		if i == len(items) {
			return yield(items)
		}
		from := f.low[i]
		if f.sorted && i > 0 {
			from = items[i-1]
		}
		for step := range f.high[i] - from + 1 {
			if items[i] = from + step; !fill(i + 1) {
				return false
			}
		}
		return true
	}
	fill(0)
}

func (f family) count() float64 {
	count := 1.0
	for i := range f.low {
		if values := float64(f.high[i] - f.low[i] + 1); f.sorted {
			count *= (values + float64(i)) / float64(i+1)
		} else {
			count *= values
		}
	}
	return count
}

func (s *Source) families(most int) iter.Seq[family] {
	return func(yield func(family) bool) {
		switch s.shape.Kind {
		case game.Numbers:
			yield(s.widest(len(s.shape.Names), most))
		case game.Piles:
			counts := min(s.shape.Count, mostSmallPiles)
			for count := 1; count <= counts && yield(s.widest(count, most/counts)); count++ {
			}
		default:
			s.boards(most, yield)
		}
	}
}

// widest returns the largest family of lists of that length, around 0 or at the limit nearest it, with at most
// that many members.
func (s *Source) widest(length, most int) family {
	within := func(reach int64) family {
		f := family{sorted: s.shape.Kind == game.Piles && !s.shape.Ordered}
		for i := range length {
			low, high := s.shape.Range(i)
			middle := max(low, min(high, 0))
			f.low = append(f.low, middle-int64(min(uint64(reach), uint64(middle-low))))
			f.high = append(f.high, middle+int64(min(uint64(reach), uint64(high-middle))))
		}
		return f
	}
	reach := int64(0)
	for reach < int64(most) && within(reach+1).count() <= float64(most) {
		reach++
	}
	return within(reach)
}

// boards yields each size of board in turn, for as long as all those with the same count of coins fit.
func (s *Source) boards(most int, yield func(family) bool) {
	side := int(min(s.shape.Max[0], int64(most)))
	for cells := 1; 1<<cells <= most; cells++ {
		var sizes []family
		for cols := 1; cols <= min(cells, side); cols++ {
			if rows := cells / cols; rows*cols == cells && rows <= side && (rows == 1 || s.shape.Kind == game.Grid) {
				heads, tails := make([]int64, cells), slices.Repeat([]int64{1}, cells)
				sizes = append(sizes, family{low: heads, high: tails, cols: cols})
			}
		}
		if most -= len(sizes) << cells; most < 0 {
			return
		}
		for _, f := range sizes {
			if !yield(f) {
				return
			}
		}
	}
}

// extremes returns the valid cases among the corners of the limits.
func (s *Source) extremes(ctx context.Context) ([]Case, error) {
	var cases []Case
	for _, p := range s.corners() {
		c, err := s.value(ctx, p, s.largeWork())
		if err != nil {
			return nil, err
		}
		if c.Want != game.Unknown {
			cases = append(cases, c)
		}
	}
	return cases, nil
}

// The corners of the limits are held in memory, so limits past these are not reached.
const mostCornerNumbers, mostCornerItems = 4, 4_000_000

func (s *Source) corners() (corners []game.Position) {
	low, high := s.shape.Range(0)
	switch s.shape.Kind {
	case game.Numbers:
		for lows := range 1 << min(len(s.shape.Names), mostCornerNumbers) {
			p := game.At(slices.Clone(s.shape.Max)...)
			for i := range p.Items {
				if lows>>i&1 == 1 {
					p.Items[i] = s.shape.Min[i]
				}
			}
			corners = append(corners, p)
		}
	case game.Piles:
		count := min(s.shape.Count, mostCornerItems)
		corners = []game.Position{game.At(slices.Repeat([]int64{high}, count)...), game.At(high),
			game.At(slices.Repeat([]int64{low}, count)...)}
	default:
		rows, cols := 1, int(min(high, mostCornerItems))
		if s.shape.Kind == game.Grid {
			rows = min(cols, mostCornerItems/cols)
		}
		for _, coin := range []int64{1, 0} {
			corners = append(corners, game.Position{Items: slices.Repeat([]int64{coin}, rows*cols), Cols: cols})
		}
	}
	return corners
}
