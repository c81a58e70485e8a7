package find

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	maxKeys    = 2 // how many terms, or sets of features, that settle the value get a search of their own
	maxClasses = 5 // of pile sizes, whose counts become the numbers of a position
)

// throughKeys finds the value as a function of a few expressions, by the finders for numbers.
// They see a small dense table there, where the source may be a sparse one of many dimensions.
func throughKeys(budget *work.Budget, src *Source, keys []Atom, effort int) []Formula {
	values := make([]func(game.Position) (int64, bool), len(keys))
	for i, key := range keys {
		values[i] = evaluator(key.Formula, src.Shape, false)
	}
	samples, ok := src.mergedBy(values...)
	if !ok {
		return nil
	}
	var shape game.Shape
	var meanings []string
	variables := map[string]*law.Node{}
	for i, key := range keys {
		name, meaning := "key", key.name
		if len(keys) > 1 {
			name = fmt.Sprint("key", i+1)
		}
		if key.name != "" || key.Body.Op == law.Var {
			name = cmp.Or(key.name, key.Body.Name)
			meaning = name
		}
		byKey := func(a, b Sample) int { return cmp.Compare(a.Items[i], b.Items[i]) }
		low, high := slices.MinFunc(samples, byKey).Items[i], slices.MaxFunc(samples, byKey).Items[i]
		if high > 1 { // otherwise it is a truth, and its two cases may be taken apart
			high = unbounded
		}
		shape.Names, shape.Min, shape.Max = append(shape.Names, name), append(shape.Min, low), append(shape.Max, high)
		variables[name] = law.Variable(atomName(i))
		meanings = append(meanings, cmp.Or(meaning, name+" = "+law.Simplify(key.Body).String()))
	}
	byKeys := src.derive(shape, src.Truth, samples)
	byKeys.depth = max(byKeys.depth, maxDepth-len(keys))
	outer, ok := shortest(budget, byKeys, effort)
	if !ok || 2*outer.Cost() > len(samples)+obviousCost {
		return nil
	}
	phrase := story.Say("the value depends only on %s", strings.Join(meanings, ", "))
	f := Formula{Steps: []story.Step{story.Tell(story.Say("Key"), phrase)}}
	body := f.Include(outer, variables)
	return []Formula{f.overAtoms(body, keys)}
}

// mergedBy returns the values of s as a function of some keys, if they are one and the keys merge many positions.
func (s *Source) mergedBy(keys ...func(game.Position) (int64, bool)) ([]Sample, bool) {
	var samples []Sample
	values, image := map[uint64]int64{}, make([]int64, len(keys))
	for _, sample := range s.All() {
		for i, key := range keys {
			var ok bool
			if image[i], ok = key(sample.Position); !ok {
				return nil, false
			}
		}
		if value, seen := values[hashOf(image)]; seen && value != sample.Value || 2*len(samples) > s.Len() {
			return nil, false
		} else if !seen {
			values[hashOf(image)] = sample.Value
			samples = append(samples, Sample{game.At(slices.Clone(image)...), sample.Value})
		}
	}
	return samples, len(samples) > 0
}

// findPileClasses sorts the sizes of piles into classes whose members can stand in for each other.
// Where those are few, the counts of piles in each class are all that matters.
func findPileClasses(budget *work.Budget, src *Source, effort int) []Formula {
	low, high := src.Shape.Range(0)
	classes := src.pileClasses()
	if len(classes) == 0 || slices.Max(classes) >= min(maxClasses, int64(len(classes)/2)) {
		return nil
	}
	classOf, ok := shortest(budget, src.deriveLine(itemVar.Name, false, low, high, classes), 0)
	if !ok {
		return nil
	}
	var keys []Atom
	for class := range slices.Max(classes) + 1 {
		members := make([]int64, len(classes))
		for i := range members {
			if classes[i] == class {
				members[i] = 1
			}
		}
		key, ok := shortest(budget, src.deriveLine(itemVar.Name, true, low, high, members), 0)
		if !ok || key.Cost() > classOf.Cost()+2 {
			key, key.Body = classOf, by(law.Eq, classOf.Body, class)
		}
		key.Body, key.Steps = countWhere(pilesVar, key.Body), nil
		keys = append(keys, Atom{Formula: key})
	}
	return throughKeys(budget, src, keys, effort)
}

// pileClasses returns a class for each size from the least up, for as far as the samples can tell sizes apart.
func (s *Source) pileClasses() []int64 {
	const mostContexts, leastAgreement, longest = 400, 10, 200
	contexts := [][]int64{nil}
	for _, sample := range s.samples[:min(len(s.samples), mostContexts)] {
		contexts = append(contexts, sample.Items)
	}
	var classes []int64
	var futures [][]int64
	for x := s.Shape.Min[0]; len(classes) < longest && len(futures) <= maxClasses; x++ {
		future := make([]int64, len(contexts))
		for i, others := range contexts {
			piles := append([]int64{x}, others...)
			slices.Sort(piles)
			if value, known := s.At(game.At(piles...)); known {
				future[i] = value
			} else {
				future[i] = Missing
			}
		}
		class, agreement := sameFuture(futures, future)
		if class < 0 {
			class, futures = len(futures), append(futures, future)
		} else if agreement < leastAgreement || fitsAnother(futures[class+1:], future) {
			break
		}
		classes = append(classes, int64(class))
	}
	return classes
}

func fitsAnother(futures [][]int64, future []int64) bool {
	class, _ := sameFuture(futures, future)
	return class >= 0
}
