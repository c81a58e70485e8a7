package rules

import (
	"context"
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
)

// StateNames implements game.Numbered, by the parameters of moves.
func (g *ruleGame) StateNames() (names []string) {
	for i := 0; g.moves != nil && i < g.moves.NumParams(); i++ {
		name, _ := g.moves.Param(i)
		names = append(names, name)
	}
	return names
}

// Numbers implements game.Numbered.
func (g *ruleGame) Numbers(s game.State) (numbers []int64, ok bool) {
	if !slices.Contains(s, builtin.Escape) {
		return s, g.moves != nil && len(s) == g.moves.NumParams()
	}
	for i := 0; i < len(s); i++ {
		number := s[i]
		if number == builtin.Escape {
			i++
			truths := []int64{builtin.Header(builtin.TagBool, 0), builtin.Header(builtin.TagBool, 1)}
			if number = int64(slices.Index(truths, s[i])); number < 0 {
				return nil, false
			}
		}
		numbers = append(numbers, number)
	}
	return numbers, g.moves != nil && len(numbers) == g.moves.NumParams()
}

// Steps implements game.Pricer.
func (g *ruleGame) Steps(ctx context.Context, s game.State, most int64) int64 {
	if g.moves == nil {
		return 0
	}
	const weight = 8 // of an interpreted step, against the limit
	meter := builtin.NewMeter(builtin.Limits{Steps: weight * most, Memory: g.limits.Memory})
	meter.Thread.Print = func(*starlark.Thread, string) {}
	args := builtin.DecodeItems(s)
	if g.start == nil {
		args = g.arguments(s)
	}
	// Running out of steps is an answer, and a mistake is for a real call to report.
	_, _ = (&interpreter{file: g.file, meter: meter}).eachMove(ctx, args, func([]game.State) bool { return true })
	return min(int64(meter.Thread.Steps), most)
}
