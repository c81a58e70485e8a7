package solve

import (
	"context"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
)

// mostPilesAround is the longest list of piles that is built to hold one part.
const mostPilesAround = 3000

var errBeyondView = &game.LimitError{What: "a position cannot be seen as parts"}

// A partGame is the game that one part plays under a view's hypothesis: its moves are those of piles that hold it
// alone, and each leads to the parts of what is left. Its table is far smaller than that of the piles.
type partGame struct {
	piles game.Game
	view  find.View
	spec  *game.Spec

	numbers []int64
	parts   []game.State
}

func newPartGame(piles game.Game, view find.View) game.Game {
	whole := piles.Spec()
	spec := &game.Spec{
		Shape: view.Part, HasStart: whole.HasStart, Constants: whole.Constants, AllValid: true, NoEndings: whole.NoEndings,
	}
	return &partGame{piles: piles.Fork(), view: view, spec: spec}
}

func (g *partGame) Spec() *game.Spec { return g.spec }

func (g *partGame) Valid(game.Position) (bool, error) { return true, nil }

// Start goes by the piles' own states where they have a start function, since those cannot be seen as parts.
func (g *partGame) Start(p game.Position) ([]game.State, error) {
	if g.spec.HasStart {
		return g.piles.Start(game.At(g.view.Alone(p.Items)...))
	}
	return []game.State{slices.Clone(p.Items)}, nil
}

func (g *partGame) Position(s game.State) (game.Position, bool) {
	return game.At(s...), !g.spec.HasStart
}

func (g *partGame) Moves(ctx context.Context, s game.State, visit func([]game.State) bool) (game.Ending, error) {
	if g.spec.HasStart {
		return g.piles.Moves(ctx, s, visit)
	}
	if g.view.Placed && s[1] > mostPilesAround {
		return game.PlayOn, errBeyondView
	}
	start, err := g.piles.Start(game.At(g.view.Alone(s)...))
	if err != nil {
		return game.PlayOn, err
	}
	seen := true
	ending, err := g.piles.Moves(ctx, start[0], func(states []game.State) bool {
		g.numbers = g.numbers[:0]
		for i := 0; i < len(states) && seen; i++ {
			var p game.Position
			if p, seen = g.piles.Position(states[i]); seen {
				g.numbers, seen = g.view.Split(g.numbers, p.Items)
			}
		}
		g.parts = g.parts[:0]
		for size, i := len(s), 0; i+size <= len(g.numbers); i += size {
			g.parts = append(g.parts, g.numbers[i:i+size])
		}
		return seen && visit(g.parts)
	})
	if err == nil && !seen {
		err = errBeyondView
	}
	return ending, err
}

func (g *partGame) Format(s game.State) string { return game.At(s...).String() }

func (g *partGame) Fork() game.Game { return newPartGame(g.piles, g.view) }

// A groupGame is the game that some coordinates of a game of numbers play while the others stand still.
type groupGame struct {
	whole game.Game
	axes  []int
	rest  []int64 // a position, whose other coordinates are used
	spec  *game.Spec
}

func newGroupGame(whole game.Game, axes []int, rest []int64) game.Game {
	shape := whole.Spec().Shape
	spec := &game.Spec{Constants: whole.Spec().Constants, NoEndings: whole.Spec().NoEndings, Shape: game.Shape{
		Kind: game.Numbers, Names: pick(shape.Names, axes), Min: pick(shape.Min, axes), Max: pick(shape.Max, axes),
	}}
	return &groupGame{whole: whole.Fork(), axes: axes, rest: rest, spec: spec}
}

func pick[T any](items []T, places []int) []T {
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = items[place]
	}
	return picked
}

func (g *groupGame) embed(group []int64) []int64 {
	items := slices.Clone(g.rest)
	for i, axis := range g.axes {
		items[axis] = group[i]
	}
	return items
}

func (g *groupGame) Spec() *game.Spec { return g.spec }

func (g *groupGame) Valid(game.Position) (bool, error) { return true, nil }

func (g *groupGame) Start(p game.Position) ([]game.State, error) {
	return []game.State{slices.Clone(p.Items)}, nil
}

func (g *groupGame) Position(s game.State) (game.Position, bool) { return game.At(s...), true }

func (g *groupGame) Moves(ctx context.Context, s game.State, visit func([]game.State) bool) (game.Ending, error) {
	from, seen := g.embed(s), true
	to := []game.State{make(game.State, len(s))}
	ending, err := g.whole.Moves(ctx, from, func(parts []game.State) bool {
		if seen = len(parts) == 1 && len(parts[0]) == len(from); !seen {
			return false
		}
		for i, axis := range g.axes {
			to[0][i] = parts[0][axis]
		}
		return slices.Equal(to[0], s) || visit(to)
	})
	if err == nil && !seen {
		err = errBeyondView
	}
	return ending, err
}

func (g *groupGame) Format(s game.State) string { return game.At(s...).String() }

func (g *groupGame) Fork() game.Game { return newGroupGame(g.whole, g.axes, g.rest) }
