package program

import (
	"cmp"
	"slices"

	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

// walkBorders changes cases step by step until the draft changes its answer, and asks the brute force on both sides.
// It starts from each answer equally often, so that a rare one is confirmed as far out as a common one.
func (t *trial) walkBorders(b *work.Budget, count int) {
	const longest, unitsPerStep, casesPerWalk = 8, 500, 4
	e, classes, walks := t.explorer, byAnswer(t.explorer.Samples), 1+count/casesPerWalk
	each := max(16*b.Left()/int64(walks), b.Left()/8)
	for walk := 0; walk < walks && b.Err() == nil && len(classes) > 0; walk++ {
		class := classes[t.random.IntN(len(classes))]
		start := class[max(t.random.IntN(len(class)), t.random.IntN(len(class)))]
		at := start.Case
		for range longest {
			next, err := e.Source.Mutate(b, at)
			if next.Number = at.Number; err != nil || b.Spend(unitsPerStep) != nil {
				break
			}
			if answer, _ := t.predict(next); answer != start.Answer.String() {
				e.Try(b, next, each)
				break
			}
			at = next
		}
		e.Try(b, at, each)
	}
}

// byAnswer sorts samples into classes, each from small to large.
func byAnswer(samples []draft.Sample) (classes [][]draft.Sample) {
	places := map[string]int{}
	for _, s := range bySize(samples) {
		answer := s.Answer.String()
		if _, met := places[answer]; !met {
			places[answer], classes = len(classes), append(classes, nil)
		}
		classes[places[answer]] = append(classes[places[answer]], s)
	}
	return classes
}

// bySize returns the samples from small to large. Their size is their length times their largest integer.
func bySize(samples []draft.Sample) (sorted []draft.Sample) {
	sizes, order := make([]float64, len(samples)), make([]int, len(samples))
	for i, s := range samples {
		items, largest := draft.Measure(s.Values)
		sizes[i], order[i] = float64(items)*(1+float64(largest)), i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(sizes[i], sizes[j]) })
	for _, i := range order {
		sorted = append(sorted, samples[i])
	}
	return sorted
}
