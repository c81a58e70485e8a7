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
)

// Many games on a strip are an octal game in disguise. Their own states may be too many for any table past 20 cells,
// where the octal game is tabulated into the millions.
const (
	longestMatch = 64 // numbers whose moves are compared
	matchWork    = 3_000_000
	matchShare   = 0.25 // of the remaining time, as is the next
	periodShare  = 0.1
	// matchOverReach is how many times the longest move, or any constant of the rules, the compared strips must reach.
	matchOverReach = 4
	shortestMatch  = 12
	longestCode    = 5 // digits
	latestFirst    = 5 // the first heaps are what rules out most codes at once
)

// unmasked returns the law of an octal game that plays like this game of one number, if there is one that passes.
func (h *hunter) unmasked(ctx context.Context, g game.Game, options Options) (*finding, error) {
	shape := h.spec.Shape
	if len(shape.Names) != 1 || shape.Min[0] < 0 || shape.Min[0] > latestFirst || verify.TheoremFor(g) != nil {
		return nil, nil
	}
	if err := h.grow(ctx, 0); err != nil {
		return nil, err
	}
	left := valuesLeft(ctx, g.Fork(), options)
	if len(left) < shortestMatch {
		return nil, nil
	}
	match, ok := octal.Matching(shape.Min[0], left, min(longestCode, len(left)/matchOverReach))
	if !ok {
		return nil, nil
	}
	last := shape.Min[0] + int64(len(left)) - 1
	counted, steady := movesGrowSteadily(ctx, g.Fork(), last)
	if !steady {
		return nil, nil
	}
	f, evidence := octalLaw(ctx, match, shape, options)
	if f == nil {
		return nil, nil
	}
	said := story.Say("up to %s = %s, its moves leave the same Grundy values as those of %s from a heap of %s",
		shape.Names[0], last, match.Code, law.Plus(law.Variable(shape.Names[0]), match.Shift).String())
	f.Steps = append([]story.Step{story.Tell(story.Say("Octal"), said)}, f.Steps...)
	if err := h.check(ctx, f, h.source(0, grundyNumber), 0); err != nil || f.report.Grade != verify.None {
		return f, err
	}
	// Where states explode, the match itself is all the evidence that there can be.
	unreached := func(constant int64) bool { return constant > last/matchOverReach }
	explodes := h.spec.HasStart && len(left) < longestMatch
	if len(f.report.Refuted) > 0 || !explodes || slices.ContainsFunc(h.spec.Constants, unreached) {
		return nil, nil
	}
	f.report = verify.Report{Grade: verify.Checked, Evidence: slices.Concat([]story.Phrase{
		story.Say("one short code gave the values after every first move, from %s positions", len(left)),
		story.Say("the count of moves grows as steadily as it should, out to %s = %s", shape.Names[0], counted),
		story.Say("For %s:", match.Code),
	}, evidence, []story.Phrase{story.Say("That the two games stay alike is not proved.")})}
	f.told = append(tabulated(h.survey, shape, 0, 0), f.Steps...)
	return f, nil
}

// valuesLeft returns the set of Grundy values that the moves from each number leave, as far as search goes.
func valuesLeft(ctx context.Context, g game.Game, options Options) (sets []uint64) {
	ctx, cancel := share(ctx, matchShare)
	defer cancel()
	search := table.NewSearch(g.Fork(), options.tuning(3, false))
	low, high := g.Spec().Shape.Range(0)
	for n := low; n <= high && len(sets) < longestMatch; n++ {
		start, err := g.Start(game.At(n))
		if err != nil || len(start) != 1 {
			break
		}
		left, plain := uint64(0), true
		ending, err := g.Moves(ctx, start[0], func(parts []game.State) bool {
			value, err := search.SumWithin(ctx, parts, max(1, matchWork-search.Work()))
			if plain = err == nil && (value.IsGrundy() && value < 64 || value == game.SuddenWin); plain && value.IsGrundy() {
				left |= 1 << value
			}
			return plain
		})
		if err != nil || ending != game.PlayOn || !plain {
			break
		}
		sets = append(sets, left)
	}
	return sets
}

// movesGrowSteadily reports whether the count of moves goes on rising along a line from some number on, as that of an
// octal game does, and how far it looked. That needs no search, so it meets the moves that only long strips allow.
func movesGrowSteadily(ctx context.Context, g game.Game, from int64) (reached int64, steady bool) {
	const everyUpTo, leastReach, farthest = 150, 1000, 4000
	ctx, cancel := share(ctx, periodShare)
	defer cancel()
	count := func(n int64) int64 { return countMoves(ctx, g, game.At(n), math.MaxInt64) }
	// Rules that list each split once gain a move only at every other number.
	before := [2]int64{count(from), count(from - 1)}
	rise, high := before[0]-count(from-2), g.Spec().Shape.Max[0]
	for reached = from; reached < min(high, farthest); {
		n := reached + 1
		if n > everyUpTo {
			n = min(n+n/8, high)
		}
		if got := count(n); got == math.MaxInt64 {
			break // out of time
		} else if got != before[(n-from)%2]+(n-from+1)/2*rise {
			return n, false
		}
		reached = n
	}
	return reached, reached >= min(high, leastReach)
}

// octalLaw returns the Grundy values of a match within some limits, by a proved period or else by a table.
func octalLaw(ctx context.Context, match octal.Match, shape game.Shape, options Options) (*finding, []story.Phrase) {
	heaps, err := octal.Parse(match.Code)
	if err != nil {
		return nil, nil
	}
	proving, cancel := share(ctx, periodShare)
	defer cancel()
	f, heap := &finding{grundy: true}, law.Plus(law.Variable(shape.Names[0]), match.Shift)
	if proved, _ := prove(proving, heaps, options); proved.grundy != nil {
		f.Body = f.Include(proved.grundy.Formula, map[string]*law.Node{heaps.Spec().Shape.Names[0]: heap})
		f.Steps = nil
		return f, proved.grundy.report.Evidence
	}
	low, high := shape.Range(0)
	if high > largestGrundyTable {
		return nil, nil
	}
	filled, err := table.Fill(ctx, heaps, table.Size{high + match.Shift}, options.tuning(3, false))
	if err != nil {
		return nil, nil
	}
	var values []int64
	for n := low; n <= high; n++ {
		values = append(values, grundyNumber(filled.At(game.At(n+match.Shift))))
	}
	if f.Formula = find.Packed(find.NewSource(shape, false, nil), values); !emit.Fits(f.law(shape)) {
		return nil, nil
	}
	return f, []story.Phrase{story.Say("the table covers all %s positions within the limits", len(values))}
}
