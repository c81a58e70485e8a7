package stress

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/problem/aim"
	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	// shrinkTime bounds the search for a smaller failure. Each try at a solution that hangs takes its whole limit.
	shrinkTime = 8 * time.Second

	// shrinkDraws is how many numbers' worth of new cases are tried below a failure that has no failing neighbour.
	shrinkDraws = 20_000
)

// shrink returns the smallest failure that it can find, starting from one.
func (c *checker) shrink(ctx context.Context, failure *Failure) (*Failure, error) {
	hurried, cancel := context.WithTimeout(ctx, c.shrinkTime)
	defer cancel()
	for {
		smaller, err := c.smallerFailure(hurried, failure)
		if errors.Is(err, context.DeadlineExceeded) || smaller == nil && err == nil {
			return failure, c.confirm(ctx, failure)
		}
		if err != nil {
			return nil, err
		}
		failure = smaller
	}
}

func (c *checker) smallerFailure(ctx context.Context, failure *Failure) (*Failure, error) {
	if len(failure.Cases) > 1 {
		for from, to := range cuts(len(failure.Cases)) {
			fewer, _, err := c.run(ctx, slices.Delete(slices.Clone(failure.Cases), from, to))
			if fewer != nil || err != nil {
				return fewer, err
			}
		}
		return nil, nil
	}
	p := failure.Cases[0].Position
	for _, candidates := range []func(context.Context, game.Position) ([]Case, error){c.trimmings, c.samplesBelow} {
		cases, err := candidates(ctx, p)
		if err != nil {
			return nil, err
		}
		cases = slices.DeleteFunc(cases, func(c Case) bool { return compareSizes(c.Position, p) >= 0 })
		if smaller, err := c.firstFailure(ctx, cases); err != nil || smaller != nil && len(smaller.Cases) == 1 {
			return smaller, err
		}
	}
	return nil, nil
}

// samplesBelow draws new cases no larger than p. Where failures are sparse, no small change to one leads to another.
func (c *checker) samplesBelow(ctx context.Context, p game.Position) ([]Case, error) {
	bound := aim.Bound{Item: max(slices.Max(p.Items), -slices.Min(p.Items), 1), Count: len(p.Items)}
	if c.shape.IsBoard() {
		bound.Item = 0
	}
	return c.sample(ctx, bound, max(shrinkDraws/len(p.Items), batchCases))
}

// sample draws up to count different cases within a bound, smallest first.
func (s *Source) sample(ctx context.Context, bound aim.Bound, count int) ([]Case, error) {
	return gather(s.drawn(ctx, bound, count))
}

// trimmings returns the cases that one cut makes of p, smallest first.
func (c *checker) trimmings(ctx context.Context, p game.Position) ([]Case, error) {
	return gather(func(yield func(Case, error) bool) {
		for q := range c.trim(p) {
			if c.shape.Kind == game.Piles && !c.shape.Ordered {
				slices.Sort(q.Items)
			}
			trimmed, err := c.value(ctx, q, c.largeWork())
			if (trimmed.Want != game.Unknown || err != nil) && !yield(trimmed, err) {
				return
			}
		}
	})
}

// gather returns the different cases among the first of a stream, smallest first.
func gather(stream iter.Seq2[Case, error]) ([]Case, error) {
	var cases []Case
	items := 0
	for c, err := range stream {
		if err != nil {
			return nil, err
		}
		if cases, items = append(cases, c), items+len(c.Items); items > stageItems {
			break
		}
	}
	slices.SortStableFunc(cases, func(a, b Case) int {
		return cmp.Or(compareSizes(a.Position, b.Position), slices.Compare(a.Items, b.Items))
	})
	return slices.CompactFunc(cases, sameCase), nil
}

func sameCase(a, b Case) bool { return a.Cols == b.Cols && slices.Equal(a.Items, b.Items) }

// cuts yields the stretches of n things that may be taken away and leave some: halves, then quarters, and so on.
func cuts(n int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for length := n / 2; length >= 1; length /= 2 {
			for from := 0; from < n; from += length {
				if !yield(from, min(n, from+length)) {
					return
				}
			}
		}
	}
}

// trim yields positions like p but smaller, the boldest first.
func (s *Source) trim(p game.Position) iter.Seq[game.Position] {
	var kinds []iter.Seq[game.Position]
	switch s.shape.Kind {
	case game.Numbers:
		kinds = append(kinds, lowered(p))
	case game.Piles:
		kinds = append(kinds, withoutLines(p, len(p.Items), func(i int) int { return i }), lowered(p))
	default:
		kinds = append(kinds, withoutLines(p, p.Rows(), func(i int) int { return i / p.Cols }),
			withoutLines(p, p.Cols, func(i int) int { return i % p.Cols }), cleared(p))
	}
	return func(yield func(game.Position) bool) {
		for _, kind := range kinds {
			items := 0
			for q := range kind {
				if items += len(q.Items); !yield(q) {
					return
				} else if items > stageItems/len(kinds) {
					break
				}
			}
		}
	}
}

// withoutLines yields p without some of its count piles, rows or columns. Item i lies in line lineOf(i).
func withoutLines(p game.Position, count int, lineOf func(i int) int) iter.Seq[game.Position] {
	return func(yield func(game.Position) bool) {
		for from, to := range cuts(count) {
			q := game.Position{Cols: p.Cols}
			for i, x := range p.Items {
				if line := lineOf(i); line < from || line >= to {
					q.Items = append(q.Items, x)
				}
			}
			if p.Cols > 1 && lineOf(1) == 1 {
				q.Cols -= to - from
			}
			if !yield(q) {
				return
			}
		}
	}
}

// cleared yields p with stretches of its coins turned to H.
func cleared(p game.Position) iter.Seq[game.Position] {
	return func(yield func(game.Position) bool) {
		for from, to := range cuts(len(p.Items)) {
			if !slices.Contains(p.Items[from:to], 1) {
				continue
			}
			q := game.Position{Items: slices.Clone(p.Items), Cols: p.Cols}
			if clear(q.Items[from:to]); !yield(q) {
				return
			}
		}
	}
}

// lowered yields p with all its items, or one of them, nearer to 0: by all the way, by a half, a quarter, … and by 1.
func lowered(p game.Position) iter.Seq[game.Position] {
	return func(yield func(game.Position) bool) {
		for shift := range 63 {
			all := game.At(slices.Clone(p.Items)...)
			for i, x := range p.Items {
				one := game.At(slices.Clone(p.Items)...)
				one.Items[i] -= x / (1 << shift)
				if all.Items[i] = one.Items[i]; one.Items[i] != x && !yield(one) {
					return
				}
			}
			if !slices.Equal(all.Items, p.Items) && !yield(all) {
				return
			}
		}
	}
}
