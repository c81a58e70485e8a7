package rules

import (
	"context"

	"github.com/dabiao/dabiao/internal/game"
)

// A ruleGame plays by a rule file that defines moves.
type ruleGame struct {
	interpreter
}

func (f *file) newGame() game.Game {
	g := &ruleGame{interpreter: interpreter{f, f.newMeter()}}
	if f.flips != nil {
		return &flipGame{ruleGame: g}
	}
	return g
}

func (g *ruleGame) Spec() *game.Spec                            { return &g.spec }
func (g *ruleGame) Fork() game.Game                             { return g.newGame() }
func (g *ruleGame) Format(s game.State) string                  { return g.format(s) }
func (g *ruleGame) Position(s game.State) (game.Position, bool) { return g.positionOrNone(s) }

func (g *ruleGame) Valid(p game.Position) (bool, error) {
	if g.valid == nil {
		return true, nil
	}
	return g.isValid(g.stateOf(p))
}

func (g *ruleGame) Start(p game.Position) ([]game.State, error) {
	if g.start == nil {
		return []game.State{g.stateOf(p)}, nil
	}
	return g.firstStates(g.stateOf(p))
}

func (g *ruleGame) Moves(ctx context.Context, s game.State, visit func([]game.State) bool) (game.Ending, error) {
	return g.eachMove(ctx, s, 0, visit)
}
