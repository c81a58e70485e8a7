package solve

import (
	"context"
	"slices"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

var errBeyondView = &game.LimitError{What: "a position cannot be seen as parts"}

// A partGame is the game that one part plays under a view's hypothesis: its moves are those of a position that holds
// it alone, and each leads to the parts of what is left. Its table is far smaller than that of whole positions.
type partGame struct {
	whole   game.Game
	view    find.View
	spec    *game.Spec
	sudden  *law.Law     // which loses where play ends by WIN or LOSE whatever the parts; nil for nowhere
	flipper game.Flipper // where the parts are the coins of a game of flips

	split   func([]int64, game.Position) ([]int64, bool)
	ends    *law.Evaluator
	ration  int64 // the items that may yet be split
	numbers []int64
	parts   []game.State
}

func newPartGame(whole game.Game, view find.View, sudden *law.Law) *partGame {
	of := whole.Spec()
	spec := &game.Spec{Shape: view.Part, HasStart: of.HasStart, Constants: of.Constants, NoEndings: of.NoEndings}
	spec.AllValid = !of.Shape.IsBoard()
	return (&partGame{whole: whole, view: view, spec: spec, sudden: sudden}).Fork().(*partGame)
}

func (g *partGame) Fork() game.Game {
	fork := &partGame{whole: g.whole.Fork(), view: g.view, spec: g.spec, sudden: g.sudden, flipper: g.flipper}
	fork.split, fork.ration = g.view.Splitter(g.whole.Spec().Shape), work.Unlimited
	if g.sudden != nil {
		fork.ends, _ = law.Compile(g.sudden) // the finders have compiled it before
	}
	return fork
}

func (g *partGame) Spec() *game.Spec           { return g.spec }
func (g *partGame) Format(s game.State) string { return game.At(s...).String() }

func (g *partGame) isSudden(p game.Position) bool {
	return g.ends != nil && g.ends.Outcome(p) == game.Lose
}

// Valid is false for a part that is on no board, or only on boards that the rules are about to end.
func (g *partGame) Valid(p game.Position) (bool, error) {
	if g.spec.AllValid {
		return true, nil
	}
	alone, exists := g.view.Alone(p.Items)
	return exists && !g.isSudden(alone), nil
}

// Start goes by the game's own states where it has a start function, since those cannot be seen as parts.
func (g *partGame) Start(p game.Position) ([]game.State, error) {
	if g.spec.HasStart {
		return g.alone(p.Items)
	}
	return []game.State{slices.Clone(p.Items)}, nil
}

func (g *partGame) alone(part []int64) ([]game.State, error) {
	p, exists := g.view.Alone(part)
	if !exists {
		return nil, errBeyondView
	}
	return g.whole.Start(p)
}

func (g *partGame) Position(s game.State) (game.Position, bool) {
	return game.At(s...), !g.spec.HasStart
}

func (g *partGame) Moves(ctx context.Context, s game.State, visit func([]game.State) bool) (game.Ending, error) {
	if g.spec.HasStart {
		return g.whole.Moves(ctx, s, visit)
	}
	start, err := g.alone(s)
	if err != nil {
		return game.PlayOn, err
	}
	seen := true
	ending, err := g.whole.Moves(ctx, start[0], func(states []game.State) bool {
		g.numbers, g.parts = g.numbers[:0], g.parts[:0]
		for i := 0; i < len(states) && seen; i++ {
			p, ok := g.whole.Position(states[i])
			if ok && g.isSudden(p) {
				return true // nobody makes such a move while there is another
			}
			g.ration -= int64(len(p.Items))
			seen = ok && g.ration >= 0
			if seen {
				g.numbers, seen = g.split(g.numbers, p)
			}
		}
		for size, i := len(s), 0; i+size <= len(g.numbers); i += size {
			g.parts = append(g.parts, g.numbers[i:i+size])
		}
		// A move that leaves the part as it was belongs to some other part.
		return seen && (slices.Equal(g.numbers, s) || visit(g.parts))
	})
	if err == nil && !seen {
		err = errBeyondView
	}
	return ending, err
}

// Ration holds the rules to so many steps, and the splitting to as many items.
func (g *partGame) Ration(steps int64) (left int64) {
	left, g.ration = g.ration, steps
	if rationed, ok := g.whole.(game.Rationed); ok {
		left = min(left, rationed.Ration(steps))
	}
	return left
}

// Steps adds to the rules' own steps those of splitting what each move leaves.
func (g *partGame) Steps(ctx context.Context, s game.State, most int64) int64 {
	const stepsPerItem = 4
	pricer, isPricer := g.whole.(game.Pricer)
	if isPricer && g.spec.HasStart {
		return pricer.Steps(ctx, s, most)
	}
	p, exists := g.view.Alone(s)
	if !isPricer || !exists {
		return 0
	}
	moves, cost := price(ctx, anyPosition{g.whole, pricer}, p, most/stepsPerMove+1)
	return min(most, cost*stepsPerMove+(moves+1)*int64(len(p.Items)-1)*stepsPerItem)
}

// anyPosition is a game in which every position is valid.
type anyPosition struct {
	game.Game
	game.Pricer
}

func (anyPosition) Valid(game.Position) (bool, error) { return true, nil }

// A normalGame is a game played to the usual end: whoever cannot move loses, and the rules declare no result.
type normalGame struct {
	game.Game
	spec *game.Spec
}

func newNormalGame(g game.Game) normalGame {
	spec := *g.Spec()
	spec.Misere, spec.NoEndings = false, true
	return normalGame{g.Fork(), &spec}
}

func (g normalGame) Spec() *game.Spec { return g.spec }
func (g normalGame) Fork() game.Game  { return newNormalGame(g.Game) }

func (g normalGame) Moves(ctx context.Context, s game.State, visit func([]game.State) bool) (game.Ending, error) {
	_, err := g.Game.Moves(ctx, s, visit)
	return game.PlayOn, err
}

func (g normalGame) Steps(ctx context.Context, s game.State, most int64) int64 {
	if pricer, ok := g.Game.(game.Pricer); ok {
		return pricer.Steps(ctx, s, most)
	}
	return 0
}
