package whole

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

// A change is something that may be done to a field without changing the answer.
type change struct {
	suits func(problem.Type) bool
	// plain returns the same value for all those that differ only by such changes.
	plain func(t problem.Type, v problem.Value) problem.Value
	say   func(field string) story.Phrase
}

// The changes, of which the first that holds is told.
var (
	dropping = &change{
		func(problem.Type) bool { return true },
		leastLike,
		func(field string) story.Phrase { return story.Say("the values of %s do not matter", field) },
	}
	parity = &change{
		func(t problem.Type) bool { return t.Kind == problem.Int || isIntegers(t) },
		func(t problem.Type, v problem.Value) problem.Value {
			return eachInteger(t, v, func(x, least int64) int64 { return least + (x-least)&1 })
		},
		func(field string) story.Phrase { return story.Say("of %s, only the parity matters", field) },
	}
	ranking = &change{
		isIntegers,
		func(t problem.Type, v problem.Value) problem.Value {
			sorted := slices.Compact(slices.Sorted(slices.Values(integers(v))))
			return eachInteger(t, v, func(x, least int64) int64 { return least + int64(slices.Index(sorted, x)) })
		},
		func(field string) story.Phrase {
			return story.Say("of %s, only which items are greater matters", field)
		},
	}
	shifting = &change{
		isIntegers,
		func(t problem.Type, v problem.Value) problem.Value {
			lowest := slices.Min(append(integers(v), draft.LargestItem))
			return eachInteger(t, v, func(x, least int64) int64 { return least + x - lowest })
		},
		func(field string) story.Phrase {
			return story.Say("adding the same number to all of %s changes nothing", field)
		},
	}
	shuffling = &change{
		func(t problem.Type) bool {
			return t.Kind == problem.List && !t.Has(problem.Sorted) && !t.Has(problem.Graph)
		},
		func(t problem.Type, v problem.Value) problem.Value {
			return t.Make(slices.SortedFunc(slices.Values(problem.Items(v)), problem.Compare))
		},
		func(field string) story.Phrase { return story.Say("the order of %s does not matter", field) },
	}
	changes = []*change{dropping, shuffling, parity, ranking, shifting}
)

func isIntegers(t problem.Type) bool { return t.Kind == problem.List && t.Of[0].Kind == problem.Int }

func integers(v problem.Value) (values []int64) {
	for _, item := range problem.Items(v) {
		values = append(values, problem.Clamp(item))
	}
	return values
}

func eachInteger(t problem.Type, v problem.Value, f func(x, least int64) int64) problem.Value {
	const farthest = 1000 // a limit far below 0 would lead out of the brute force's reach
	if t.Kind == problem.Int {
		return problem.Number(f(problem.Clamp(v), max(problem.Clamp(t.Min), -farthest)))
	}
	var items []problem.Value
	for _, item := range problem.Items(v) {
		items = append(items, eachInteger(t.Of[0], item, f))
	}
	return t.Make(items)
}

// leastLike returns the least value of the same lengths.
func leastLike(t problem.Type, v problem.Value) problem.Value {
	switch t.Kind {
	case problem.Int:
		return t.Min
	case problem.Choice:
		return problem.OfWord(t.Words[0])
	}
	var items []problem.Value
	for i, item := range problem.Items(v) {
		if t.Kind == problem.List || i < len(t.Of) { // the count of columns may depend on the input
			item = leastLike(t.Item(i), item)
		}
		items = append(items, item)
	}
	return t.Make(items)
}

// A symmetry is a change of a field that has never changed the answer.
type symmetry struct {
	*change
	field int
}

func (s symmetry) apply(types []problem.Type, values []problem.Value) []problem.Value {
	values = slices.Clone(values)
	values[s.field] = s.plain(types[s.field], values[s.field])
	return values
}

func (p *Proposer) candidates() (all []symmetry) {
	for field, t := range p.input.Types {
		isLength := slices.ContainsFunc(p.input.Fields, func(f problem.Field) bool { return slices.Contains(f.Lengths, field) })
		for _, c := range changes {
			if c.suits(t) && !isLength {
				all = append(all, symmetry{c, field})
			}
		}
	}
	return all
}

// probeSymmetries tries each change on some samples, until one shows that it matters.
func (p *Proposer) probeSymmetries(b *work.Budget) {
	const trials = 60
	all := p.candidates()
	for i, s := range all {
		share := b.Share(b.Left() / int64(len(all)-i))
		for trial := 0; trial < trials && share.Err() == nil; trial++ {
			sample := p.samples[(2*trial+1)*len(p.samples)/(2*trials)]
			changed, err := p.table.Problem.Build(share, problem.Given(s.apply(p.input.Types, sample.Values)))
			if err != nil {
				continue
			}
			if answer, ok := p.table.Ask(share.Share(share.Left()/4), changed); ok && answer.String() != sample.Answer.String() {
				break
			}
		}
	}
}

// findSymmetries keeps the changes that no two samples refute, and that enough pairs of them could have.
// Each is made on top of those before it: where a promise ties two fields together, only one can be done without.
func (p *Proposer) findSymmetries() {
	const fewestPairs = 40
	p.sameness = nil
	clear(p.input.Unordered)
	clear(p.input.Ignored)
	reduced, classes := [][]problem.Value(nil), len(p.samples)
	for _, sample := range p.samples {
		reduced = append(reduced, sample.Values)
	}
next:
	for _, s := range p.candidates() {
		if p.input.Ignored[s.field] || p.broken[s] {
			continue
		}
		answers, pairs := map[string]string{}, map[string]int{}
		var further [][]problem.Value
		for i, sample := range p.samples {
			further = append(further, s.apply(p.input.Types, reduced[i]))
			key, answer := problem.Case{Values: further[i]}.Key(), sample.Answer.String()
			if earlier, met := answers[key]; !met {
				answers[key] = answer
			} else if pairs[answer]++; earlier != answer {
				p.broken[s] = true
				continue next
			}
		}
		if classes-len(answers) >= fewestPairs && len(pairs) > 1 {
			p.sameness, reduced, classes = append(p.sameness, s), further, len(answers)
			p.input.Ignored[s.field] = s.change == dropping
			p.input.Unordered[s.field] = p.input.Unordered[s.field] || s.change == shuffling
		}
	}
}
