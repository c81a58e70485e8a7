package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

// StartingOver guesses that the values of one number, which follow a formula below some number beyond the table
// but have another value there, repeat from there on.
func StartingOver(src *Source, f Formula, at, value int64) Formula {
	n := src.variable(0)
	residue := by(law.Mod, n, at)
	again := Formula{Funcs: f.Funcs, generated: f.generated}
	again.Body = law.Substitute(f.Body, map[string]*law.Node{n.Name: residue})
	if first, ok := evaluator(f, src.Shape, src.Truth)(game.At(0)); !ok || first != value {
		again.Body = choose(by(law.Eq, residue, 0), src.literal(value), again.Body)
	}
	said := story.Say("against the rules, that first fails at %s = %s, where the values start over", n, at)
	again.Steps = append(slices.Clip(f.Steps), story.Tell(story.Say("Beyond"), said))
	return again.simplified()
}

// Ranges are values of one number that stay the same over ever longer stretches, and can be followed past the table.
type Ranges struct {
	src           *Source
	changes, runs []int64
}

// RangesOf returns the ranges of src, if it has only a few.
func RangesOf(src *Source) (*Ranges, bool) {
	changes, runs := src.runs()
	return &Ranges{src, changes, runs}, len(runs) > 0 && 4*len(changes) < len(src.line)
}

// Add starts a new range. It refuses one that comes close upon the last: those are lone exceptions,
// of which bisection would find only some.
func (r *Ranges) Add(at, value int64) bool {
	const crowded = 16
	if n := len(r.changes); n > 0 && at-r.changes[n-1] <= at/crowded || n == maxLandmarks {
		return false
	}
	r.changes, r.runs = append(r.changes, at), append(r.runs, value)
	return true
}

// Formula returns the ranges as they stand: the last never ends.
func (r *Ranges) Formula() Formula { return stepwise(r.src, r.changes, r.runs).simplified() }

// Formulas returns the ranges continued by their rule of growth, if they have one, and then as they stand.
func (r *Ranges) Formulas(budget *work.Budget) []Formula {
	formulas := []Formula{r.Formula()}
	if grown, ok := r.src.growingRanges(budget, r.changes, r.runs); ok {
		formulas = []Formula{grown.simplified(), formulas[0]}
	}
	said := story.Say("the changes past the table were found by bisection against the rules")
	for i := range formulas {
		formulas[i].Steps = append(formulas[i].Steps, story.Tell(story.Say("Beyond"), said))
	}
	return formulas
}
