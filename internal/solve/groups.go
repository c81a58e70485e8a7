package solve

import (
	"context"
	"iter"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	groupProbes     = 300 // positions whose moves are looked at
	groupProbeMoves = 200 // of each
)

// independentGroups returns the groups of coordinates that moves change together, each with the unchanging
// coordinates on which its moves depend. It looks at only some moves, so the groups are a hypothesis.
func independentGroups(ctx context.Context, g game.Game, table iter.Seq2[game.Position, game.Value]) [][]int {
	n := len(g.Spec().Shape.Names)
	if g.Spec().HasStart || n < 2 {
		return nil
	}
	probes := spread(itemsOf(table), groupProbes)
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
	var groups [][]int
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
			groups = append(groups, axes)
		}
	}
	return groups
}

func itemsOf(table iter.Seq2[game.Position, game.Value]) (items [][]int64) {
	for p := range table {
		items = append(items, slices.Clone(p.Items))
	}
	return items
}

// spread returns at most so many items, evenly spaced.
func spread[T any](items []T, most int) []T {
	var chosen []T
	for i := 0; i < len(items); i += len(items)/most + 1 {
		chosen = append(chosen, items[i])
	}
	return chosen
}

// plainMoves returns the first moves from a position of numbers, unless one of them is a split.
func plainMoves(ctx context.Context, g game.Game, from []int64, most int) (moves [][]int64, ok bool) {
	ok = true
	_, err := g.Moves(ctx, from, func(parts []game.State) bool {
		if ok = len(parts) == 1 && len(parts[0]) == len(from); ok {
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
