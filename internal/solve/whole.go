package solve

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// largestWhole is the most positions for which a table of everything is tried; few larger ones pack into 64 KB.
	largestWhole = 30_000_000
	// The work of that table, in moves, which is about a second; and that past which it is seldom done in time.
	cheapWhole, hopelessWhole = 200_000_000, 10_000_000_000
	// How many moves a table of compiled rules visits while a search visits one, and while a table of parts does.
	searchOverTable, partOverTable = 25, 3
	// What a table that was thought cheap may take: room for a line of play through all of it, and for states outside.
	bytesPerPosition, spareBytes = 128, 32 << 20
	// largestGrundyTable is the most positions whose Grundy values are packed where outcomes would do.
	largestGrundyTable = 50_000
)

func wholeSize(shape game.Shape) table.Size {
	if shape.Kind == game.Piles {
		return table.Size{int64(shape.Count), shape.Max[0]}
	}
	return shape.Max
}

// positionsIn counts the positions within the limits. For boards it may be up to twice too large.
func positionsIn(shape game.Shape) float64 {
	if shape.IsBoard() {
		rows, cols := sides(shape)
		return math.Exp2(float64(rows)*float64(cols) + 1)
	}
	return wholeSize(shape).Positions(shape)
}

// anywhere returns the items of some positions of numbers or piles, drawn evenly from within the limits.
func anywhere(shape game.Shape, count int) (all [][]int64) {
	random := rand.New(rand.NewPCG(1, 1))
	for range count {
		items := make([]int64, max(len(shape.Names), shape.Count))
		for i := range items {
			low, high := shape.Range(i)
			items[i] = low + random.Int64N(high-low+1)
		}
		if shape.Kind == game.Piles && !shape.Ordered {
			slices.Sort(items)
		}
		all = append(all, items)
	}
	return all
}

// needsSearch reports whether the positions within the limits make no dense table of their own.
func (s *search) needsSearch() bool {
	return s.spec.HasStart || s.spec.Shape.IsBoard() || slices.Max(s.spec.Shape.Min) > farFromZero
}

// wholeWork estimates the moves in the table of every position within the limits.
func (s *search) wholeWork() (moves float64) {
	const probes, perPosition, dearestProbe = 12, 10, 200_000
	positions := positionsIn(s.spec.Shape)
	if positions > largestWhole {
		return math.Inf(1)
	}
	if known, ok := s.fitters()[0].table.(*scatter); ok && !slices.Equal(known.shape.Min, s.spec.Shape.Min) {
		return math.Inf(1) // not even the least of them is within reach
	} else if ok && s.needsSearch() { // they are at least as dear as those so far
		return positions * float64(known.spent) / float64(len(known.known)+1) * searchOverTable
	}
	for _, items := range anywhere(s.spec.Shape, probes) {
		_, cost := price(s.budget.Context(), s.game, game.At(items...), min(int64(hopelessWhole/positions), dearestProbe))
		moves += positions / probes * float64(perPosition+cost)
	}
	if _, isPart := s.game.(*partGame); isPart {
		moves *= partOverTable
	}
	return moves
}

// tabulateAll returns the pass that values every position within the limits, if that takes at most so many moves.
func tabulateAll(most int64) pass {
	return func(s *search) (findings, error) {
		first, shape := s.fitters()[0], s.spec.Shape
		if cells, ok := first.table.(*coins); ok {
			return findings{}, s.tabulateCoins(cells, most)
		}
		if first.whole != nil || first.limit != nil || s.spec.HasStart && most <= cheapWhole {
			return findings{}, nil
		}
		moves := s.wholeWork()
		if moves > float64(most) {
			return findings{}, nil
		}
		if s.needsSearch() {
			return findings{}, s.searchAll(min(most, hopelessWhole) / searchOverTable)
		}
		tuning := s.options.tuning(2, s.outcomes != nil && positionsIn(shape) > largestGrundyTable)
		if most < hopelessWhole { // where play runs far out of the table, the estimate was void
			tuning.Memory = min(tuning.Memory, spareBytes+bytesPerPosition*int64(positionsIn(shape)))
		}
		filled, err := table.Fill(s.budget.Context(), s.game.Fork(), wholeSize(shape), tuning)
		if err != nil {
			return findings{}, unlessLimit(err)
		}
		s.budget.Spend(int64(moves) * work.Second / cheapWhole)
		first.whole = filled.All()
		if s.grundy != nil && filled.Summary().Grundy {
			s.grundy.whole = first.whole
		}
		return findings{}, nil
	}
}

// tabulatePart settles early for a table of every part. A wider search would cost more than a neater law is worth.
func (s *search) tabulatePart() (findings, error) {
	if part, ok := s.game.(*partGame); !ok || part.flipper != nil || s.grundy.whole != nil {
		return findings{}, nil
	}
	if _, err := tabulateAll(4 * cheapWhole)(s); err != nil {
		return findings{}, err
	}
	return s.packAll()
}

func (s *search) tabulateCoins(cells *coins, most int64) (err error) {
	if most > cheapWhole && !cells.clipped {
		err = unlessLimit(cells.grow(s.budget, min(most, hopelessWhole)/4))
	}
	if cells.complete() {
		s.grundy.whole = each(cells.known)
	}
	return err
}

// searchAll values the positions one by one. What it finishes, the search keeps for a later try.
func (s *search) searchAll(moves int64) error {
	f := s.fitters()[0]
	var all []valued
	until := f.search.Work() + moves
	for p := range everyPosition(s.spec.Shape) {
		if valid, err := s.game.Valid(p); err != nil {
			return unlessLimit(err)
		} else if !valid {
			continue
		}
		before := f.search.Work()
		value, err := f.search.ValueWithin(s.budget.Context(), p, max(1, until-before))
		err = cmp.Or(err, s.budget.Spend((f.search.Work()-before+1)*unitsPerSearchedMove))
		if err != nil || value == game.Unknown || before > until {
			return unlessLimit(err)
		}
		all = append(all, valued{game.Position{Items: slices.Clone(p.Items), Cols: p.Cols}, value})
	}
	f.whole = each(all)
	return nil
}

// packAll returns the table of everything as a law, if there is one and it fits a source file.
func (s *search) packAll() (findings, error) {
	for _, f := range slices.Backward(s.fitters()) {
		if f.whole == nil || slices.Contains(f.fits, "packed") {
			continue
		}
		f.fits = append(f.fits, "packed")
		candidate := &finding{grundy: f.grundy}
		formula, ok := packed(s.spec.Shape, f.whole, f.target())
		if !ok {
			continue
		}
		candidate.Formula = formula
		if _, isPart := s.game.(*partGame); isPart && len(s.spec.Shape.Names) > 1 {
			if keyed, ok := find.Keyed(s.budget, sourceOf(s.spec.Shape, kept(f.whole), f.target())); ok {
				candidate.Formula = keyed
			}
		}
		for _, value := range f.whole {
			if value == game.Draw {
				draws, _ := packed(s.spec.Shape, f.whole, is(game.Draw))
				candidate.draw = draws.Body
				break
			}
		}
		said := story.Say("no formula fits, but the limits are small enough for a table of every position")
		candidate.Steps = append(candidate.Steps, story.Tell(story.Say("Table"), said))
		if found, err := f.firstToPass(s.budget, 0, candidate); found != nil || err != nil {
			return only(found), err
		}
	}
	return findings{}, nil
}

// kept yields positions that are never overwritten.
func kept(all values) values {
	return func(yield func(game.Position, game.Value) bool) {
		all(func(p game.Position, value game.Value) bool { return yield(game.At(slices.Clone(p.Items)...), value) })
	}
}

func packed(shape game.Shape, all values, t target) (find.Formula, bool) {
	return find.Packed(shape, t.truth, largestWhole, func(yield func(game.Position, int64) bool) {
		all(func(p game.Position, value game.Value) bool { return yield(p, t.of(value)) })
	})
}
