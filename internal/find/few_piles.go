package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

// fewPiles is the greatest limit on their count under which each count may have a formula of its own.
const fewPiles = 4

// findCountByCount gives a formula to the most piles, and another to each lesser count that it gets wrong.
func findCountByCount(budget *work.Budget, src *Source, effort int) []Formula {
	if src.Shape.Count > fewPiles || src.depth > 0 {
		return nil
	}
	var f Formula
	var told []story.Step
	for count := src.Shape.Count; count > 0; count-- {
		others := func(s Sample) bool { return len(s.Items) != count }
		slice := src.derive(src.Shape, src.Truth, slices.DeleteFunc(slices.Clone(src.samples), others))
		if slice.Len() == 0 || f.Body != nil && slice.Fits(f) {
			continue
		}
		part, variables, ok := ofPiles(budget, slice, count, effort)
		if !ok {
			return nil
		}
		body := f.Include(part, variables)
		if f.Body != nil {
			body = choose(by(law.Eq, length(pilesVar), int64(count)), body, f.Body)
			told = []story.Step{story.Tell(story.Say("Cases"), story.Say("each count of piles has a law of its own"))}
		}
		f.Body = body
	}
	if f.Body == nil {
		return nil
	}
	f.Steps = append(told, f.Steps...)
	return []Formula{f}
}

// ofPiles returns the formula of a source whose positions all have so many piles, and what its variables stand for.
// One pile or two go to the finders of numbers, which know far more than those of lists.
func ofPiles(budget *work.Budget, src *Source, count, effort int) (f Formula, variables map[string]*law.Node, ok bool) {
	names := []string{"x", "y"}
	if count > len(names) {
		f, ok = shortest(budget, src, effort)
		return f, nil, ok
	}
	samples, variables := src.samples, map[string]*law.Node{}
	for i, name := range names[:count] {
		variables[name] = pile(law.Int(int64(i)))
	}
	for _, sample := range src.samples {
		if x, y := sample.Items[0], sample.Items[count-1]; !src.Shape.Ordered && x != y {
			samples = append(samples, Sample{game.At(y, x), sample.Value})
		}
	}
	f, ok = shortest(budget, src.derive(boxShape(src.Shape.Min[0], src.Shape.Max[0], names[:count]...), src.Truth, samples), effort)
	return f, variables, ok
}
