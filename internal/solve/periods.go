package solve

import (
	"context"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/octal"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// provePeriod grows the table of an octal or a subtraction game until a theorem makes its period certain.
func (s *search) provePeriod() (findings, error) {
	return provePeriod(s.budget, s.game, s.options, math.MaxInt64)
}

// provePeriod finds nothing for a game without such a theorem, or whose period does not show within so many heaps.
func provePeriod(budget *work.Budget, g game.Game, options Options, most int64) (findings, error) {
	const firstLength = 256
	theorem, shape := verify.TheoremFor(g), g.Spec().Shape
	heaps := &line{game: g.Fork(), options: options.tuning(1, false)}
	var grundy []int64
	for length := int64(firstLength); theorem != nil && length <= most; length += length / 4 {
		if err := heaps.extend(budget.Context(), length); err != nil {
			return findings{}, unlessLimit(err)
		}
		for n := int64(len(grundy)); n < length; n++ {
			grundy = append(grundy, int64(heaps.table.At(game.At(n))))
		}
		cycle, ok := find.LeastCycle(grundy)
		if proof, proved := theorem(grundy, cycle.Start, cycle.Period); ok && proved {
			f := &finding{Formula: find.Periodic(budget, find.NewLine(shape, false, 0, grundy), cycle), grundy: true, report: proof}
			f.told = append(tabulated(shape, heaps.level(len(heaps.lengths)-1), f.Period), f.Steps...)
			return findings{grundy: f, outcomes: &finding{Formula: losingHeaps(budget, shape, grundy, cycle), report: proof}}, budget.Err()
		}
	}
	return findings{}, nil
}

// losingHeaps returns the law of outcomes that follows from a proved cycle of Grundy values, and is often shorter.
func losingHeaps(budget *work.Budget, shape game.Shape, grundy []int64, cycle find.Cycle) find.Formula {
	// Two rounds of the cycle settle every later value, so a divisor of the period that fits them fits for ever.
	losing := make([]int64, cycle.Start+2*cycle.Period)
	for n := range losing {
		losing[n] = 1 - min(1, grundy[n])
	}
	for period := 1; period < cycle.Period; period++ {
		if cycle.Period%period == 0 && slices.Equal(losing[cycle.Start:len(losing)-period], losing[cycle.Start+period:]) {
			cycle.Period = period
		}
	}
	return find.Periodic(budget, find.NewLine(shape, true, 0, losing), cycle)
}

// Many games on a strip are an octal game in disguise. Their own states may be too many for any table past 20 cells,
// where the octal game is tabulated into the millions.
const (
	longestMatch = 64 // numbers whose moves are compared
	matchWork    = 8_000_000
	// matchOverReach is how many times the longest move the compared strips must reach.
	matchOverReach = 4
	shortestMatch  = 12
	longestCode    = 5 // digits
	latestFirst    = 5 // the first heaps are what rules out most codes at once
)

// matchOctal returns the pass that looks for an octal game that plays like this game of one number. Where states
// explode it goes first, since a fit would spend its work on checks that can reach nothing new.
func matchOctal(whereStatesExplode bool) pass {
	return func(s *search) (findings, error) {
		shape, ctx := s.spec.Shape, s.budget.Context()
		explodes := s.spec.HasStart && s.fitters()[0].count(0) < longestMatch
		if explodes != whereStatesExplode || s.grundy == nil || s.grundy.whole != nil || s.grundy.judge != nil ||
			len(shape.Names) != 1 || shape.Min[0] < 0 || shape.Min[0] > latestFirst || verify.TheoremFor(s.game) != nil {
			return findings{}, nil
		}
		left := valuesLeft(ctx, s.game, s.options)
		match, ok := octal.Matching(shape.Min[0], left, min(longestCode, len(left)/matchOverReach))
		if len(left) < shortestMatch || !ok {
			return findings{}, nil
		}
		last := shape.Min[0] + int64(len(left)) - 1
		f, evidence := s.octalLaw(match)
		if f == nil {
			return findings{}, nil
		}
		said := story.Say("up to %s = %s, its moves leave the same Grundy values as those of %s from a heap of %s",
			shape.Names[0], last, match.Code, law.Plus(law.Variable(shape.Names[0]), match.Shift).String())
		f.Steps = append([]story.Step{story.Tell(story.Say("Octal"), said)}, f.Steps...)
		f.match = &verify.Match{Code: match.Code, Compared: len(left), Explodes: len(left) < longestMatch, Evidence: evidence}
		if !explodes && shape.Max[0] <= largestGrundyTable { // the game's own table then proves the match
			if _, err := tabulateAll(4 * cheapWhole)(s); err != nil {
				return findings{}, err
			}
		}
		found, err := s.grundy.firstToPass(s.budget, 0, f)
		return only(found), err
	}
}

// valuesLeft returns the set of Grundy values that the moves from each number leave, as far as search goes.
func valuesLeft(ctx context.Context, g game.Game, options Options) (sets []uint64) {
	const steadyRise = 4 // numbers, each of which took more work than the last
	var costs []int64
	search := table.NewSearch(g.Fork(), options.tuning(3, false))
	low, high := g.Spec().Shape.Range(0)
	for n, spent := low, int64(0); n <= high && len(sets) < longestMatch; n++ {
		moves, cost := price(ctx, g, game.At(n), matchWork)
		rate, before := searchRate(moves, cost), search.Work()
		start, err := g.Start(game.At(n))
		if err != nil || len(start) != 1 {
			break
		}
		left, plain := uint64(0), true
		ending, err := g.Moves(ctx, start[0], func(parts []game.State) bool {
			value, err := search.SumWithin(ctx, parts, max(1, (matchWork-spent)/rate-(search.Work()-before)))
			plain = err == nil && (value.IsGrundy() && value < 64 || value == game.SuddenWin)
			if plain && value.IsGrundy() {
				left |= 1 << value
			}
			return plain
		})
		if err != nil || ending != game.PlayOn || !plain {
			break
		}
		took := rate * (search.Work() - before)
		sets, costs, spent = append(sets, left), append(costs, took), spent+took
		if took > matchWork-spent && slices.IsSorted(costs[max(0, len(costs)-steadyRise):]) {
			break // the next would use up the rest, and not come out
		}
	}
	return sets
}

// octalLaw returns the Grundy values of a match within the limits, by a proved period or else by a table.
func (s *search) octalLaw(match octal.Match) (*finding, []story.Phrase) {
	heaps, err := octal.Parse(match.Code)
	if err != nil {
		return nil, nil
	}
	shape, longestProof := s.spec.Shape, int64(1<<18)
	if shape.Max[0] <= largestGrundyTable {
		longestProof = 1 << 13
	}
	f, heap := &finding{grundy: true}, law.Plus(law.Variable(shape.Names[0]), match.Shift)
	if proved, _ := provePeriod(s.budget, heaps, s.options, longestProof); proved.grundy != nil {
		f.Body = f.Include(proved.grundy.Formula, map[string]*law.Node{heaps.Spec().Shape.Names[0]: heap})
		f.Steps = nil
		return f, proved.grundy.report.Evidence
	}
	if shape.Max[0] > largestGrundyTable {
		return nil, nil
	}
	filled, err := table.Fill(s.budget.Context(), heaps, table.Size{shape.Max[0] + match.Shift}, s.options.tuning(3, false))
	if err != nil {
		return nil, nil
	}
	var all []valued
	for n := shape.Min[0]; n <= shape.Max[0]; n++ {
		all = append(all, valued{game.At(n), filled.At(game.At(n + match.Shift))})
	}
	f.Formula, _ = packed(shape, each(all), grundyNumber)
	if !emit.Fits(f.law(shape)) {
		return nil, nil
	}
	return f, []story.Phrase{story.Say("the table covers all %s positions within the limits", len(all))}
}
