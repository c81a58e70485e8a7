package rules

import (
	"context"
	"maps"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/compile"
	"github.com/dabiao/dabiao/internal/rules/cover"
)

// Ration implements game.Rationed.
func (g *ruleGame) Ration(steps int64) (left int64) {
	if g.ration == nil {
		g.ration = new(compile.Ration)
		if g.compiled != nil {
			g.compiled.Share(g.ration)
		}
	}
	left, g.ration.Left = g.ration.Left, steps
	return left
}

// Watch implements cover.Watchable.
func (g *ruleGame) Watch(ctx context.Context) (game.Game, *cover.Recorder, error) {
	const probeCost = 4 // the top level may take that many times the steps, now that it calls probes
	f, declared, err := parse(g.Name, []byte(g.Text), Options{
		Set: g.options.Set, Memory: g.limits.Memory, Steps: max(g.limits.Steps, probeCost*g.limits.Steps),
		Interpret: true, // closures are made from the tree without its probes
	})
	if err != nil {
		return nil, nil, err
	}
	recorder := cover.New(f.File, cover.Options{Rules: true})
	maps.Copy(f.Names, recorder.Probes())
	if err := f.run(ctx, declared, recorder.Rewrite); err != nil {
		return nil, nil, err
	}
	recorder.Take()
	return f.newGame(), recorder, nil
}
