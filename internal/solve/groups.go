package solve

import (
	"context"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	groupProbes     = 300 // positions whose moves are looked at
	groupProbeMoves = 200 // of each
)

// independentAxes returns a view of each group of coordinates that moves change together, with the unchanging
// coordinates on which its moves depend, if there are several. It looks at only some moves, so they are a hypothesis.
func independentAxes(ctx context.Context, g game.Game, known values) [][]find.View {
	n := len(g.Spec().Shape.Names)
	if g.Spec().HasStart || n < 2 {
		return nil
	}
	probes := spread(known, groupProbes)
	group := make([]int, n) // of each coordinate, from 1; 0 for one that never changes
	for _, from := range probes {
		moves, ok := plainMoves(ctx, g, from, groupProbeMoves)
		if !ok {
			return nil
		}
		for _, to := range moves {
			joinChanged(group, from, to)
		}
	}
	var views []find.View
	for label := 1; label <= n; label++ {
		var moving []int
		for axis := range n {
			if group[axis] == label {
				moving = append(moving, axis)
			}
		}
		axes := slices.Clone(moving)
		for axis := 0; axis < n && moving != nil; axis++ {
			if group[axis] == 0 && steers(ctx, g, probes, axis, moving) {
				axes = append(axes, axis)
			}
		}
		if axes != nil {
			views = append(views, find.AxesView(g.Spec().Shape, axes))
		}
	}
	if len(views) < 2 {
		return nil
	}
	return [][]find.View{views}
}

// spread returns the items of at most so many positions, evenly spaced.
func spread(known values, most int) (chosen [][]int64) {
	var all [][]int64
	for p := range known {
		all = append(all, slices.Clone(p.Items))
	}
	for i := 0; i < len(all); i += len(all)/most + 1 {
		chosen = append(chosen, all[i])
	}
	return chosen
}

// plainMoves returns the first moves from a position of numbers, unless one of them is a split.
func plainMoves(ctx context.Context, g game.Game, from []int64, most int) (moves [][]int64, ok bool) {
	ok = true
	_, err := g.Moves(ctx, from, func(parts []game.State) bool {
		ok = len(parts) == 1 && len(parts[0]) == len(from)
		if ok {
			moves = append(moves, slices.Clone(parts[0]))
		}
		return ok && len(moves) < most
	})
	return moves, ok && err == nil
}

// joinChanged puts the coordinates that one move changes into one group.
func joinChanged(group []int, from, to []int64) {
	label := 0
	for axis := range group {
		if from[axis] == to[axis] {
			continue
		}
		if group[axis] == 0 {
			group[axis] = axis + 1
		}
		if label == 0 {
			label = group[axis]
		}
		for other, old := 0, group[axis]; other < len(group); other++ {
			if group[other] == old {
				group[other] = label
			}
		}
	}
}

// steers reports whether the moves of some coordinates change when another is set to its least value.
func steers(ctx context.Context, g game.Game, probes [][]int64, axis int, moving []int) bool {
	movesOf := func(from []int64) [][]int64 {
		all, _ := plainMoves(ctx, g, from, groupProbeMoves)
		var moves [][]int64
		for _, to := range all {
			if !slices.Equal(pick(to, moving), pick(from, moving)) {
				moves = append(moves, pick(to, moving))
			}
		}
		return moves
	}
	return slices.ContainsFunc(probes, func(from []int64) bool {
		least := slices.Clone(from)
		least[axis] = g.Spec().Shape.Min[axis]
		return !slices.EqualFunc(movesOf(from), movesOf(least), slices.Equal)
	})
}

func pick[T any](items []T, places []int) []T {
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = items[place]
	}
	return picked
}
