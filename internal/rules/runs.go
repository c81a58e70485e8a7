package rules

import (
	"context"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// Runs implements game.Runner. Where the compiler finds no runs, each move is one.
func (g *ruleGame) Runs(ctx context.Context, s game.State, visit func(*game.Run) bool) (game.Ending, error) {
	if g.compiled != nil && g.compiled.Runs(s, visit) {
		return game.PlayOn, nil
	}
	run := &game.Run{Count: 1}
	return g.Moves(ctx, s, func(parts []game.State) bool {
		run.First = parts
		return visit(run)
	})
}

// Across implements game.Shifter.
func (g *ruleGame) Across(s game.State, least, most int64, visit func(*game.Run) bool) bool {
	return g.compiled != nil && g.compiled.Across(s, least, most, visit)
}
