package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/game"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/story"
)

// Repairs guesses how the values of one number go on, where a formula holds below some number beyond the table
// but gives way to another value there: either everything starts over, or a new range of one value begins.
func Repairs(src *Source, f Formula, at, value int64) []Formula {
	n := src.variable(0)
	var repairs []Formula
	if first, ok := evaluator(f, src.Shape, src.Truth)(game.At(0)); ok && first == value && f.changes == nil {
		again := Formula{Funcs: f.Funcs, generated: f.generated}
		again.Body = law.Substitute(f.Body, map[string]*law.Node{n.Name: by(law.Mod, n, at)})
		said := story.Say("against the rules, that first fails at %s = %s, where the values start over", n, at)
		again.Steps = append(slices.Clip(f.Steps), story.Tell(story.Say("Beyond"), said))
		repairs = append(repairs, again.simplified())
	}
	changes, runs := f.changes, f.runs
	if changes == nil {
		changes, runs = src.runs()
	}
	// Changes that come close together are lone exceptions. Bisection finds only some of those, so it must not try.
	crowded := len(changes) > 0 && at-changes[len(changes)-1] <= at/16
	if len(runs) > 0 && len(changes) < maxLandmarks && value != runs[len(runs)-1] && !crowded {
		longer := stepwise(src, append(slices.Clip(changes), at), append(slices.Clip(runs), value))
		said := story.Say("the changes past the table were found by bisection against the rules")
		longer.Steps = append(longer.Steps, story.Tell(story.Say("Beyond"), said))
		repairs = append(repairs, longer.simplified())
	}
	return repairs
}
