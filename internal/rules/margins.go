package rules

import (
	"context"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
)

// marginSteps cuts a call short, since most conditions have shown themselves within its first few hundred turns.
const marginSteps = 30_000

// Margins implements game.Comparer. It interprets the rules, whose guards see every comparison.
func (g *ruleGame) Margins(ctx context.Context, p game.Position) map[int]int64 {
	margins := map[int]int64{}
	if g.moves == nil {
		return margins
	}
	meter := builtin.NewMeter(builtin.Limits{Steps: marginSteps, Memory: g.limits.Memory})
	meter.Thread.Print = func(*starlark.Thread, string) {}
	meter.Compared = func(x, y starlark.Int) {
		at := meter.Thread.CallFrame(1).Pos
		place := int(at.Line)<<16 | int(at.Col)
		margin, fits := x.Sub(y).Int64()
		if closest, seen := margins[place]; fits && (!seen || max(margin, -margin) < max(closest, -closest)) {
			margins[place] = margin
		}
	}
	watched := interpreter{g.file, meter}
	args := g.arguments(g.stateOf(p))
	if g.start != nil {
		parts, err := watched.firstStates(args)
		if err != nil || len(parts) == 0 {
			return margins
		}
		args = builtin.DecodeItems(parts[0])
	}
	// Running out of steps is the usual end, and a mistake is for a real call to report.
	_, _ = watched.eachMove(ctx, args, func([]game.State) bool { return false })
	return margins
}
