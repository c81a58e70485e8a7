package solve

import (
	"context"

	"github.com/dabiao/dabiao/internal/game"
	"github.com/dabiao/dabiao/internal/verify"
)

// Solve has no finder to call yet, and so finds no law.
func Solve(context.Context, game.Game, Options) (*Result, error) {
	return &Result{Grade: verify.None}, nil
}
