// Package inner finds the law of the game or the cached function inside a problem file, and writes the file with
// only that replaced. So prefixes, queries and counts of first moves are answered by the file's own code.
//
// A Proposer (inner.go) takes such a function for its subject (subject.go), and runs the file on cases of all
// proportions (observe.go) to see what it asks of it (watch.go). That gives the form of the state (form.go) and its
// range within the limits (extent.go). A game of numbers, piles or coins becomes a rule file (sketch.go,
// sketch_lists.go, carry.go) for package solve (engine.go). replace.go writes the draft, and package folds makes a
// law that is asked many times cheap.
package inner

import (
	"iter"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

// A road is one way to present a subject to a search.
type road interface {
	// search returns a checked law, or nil. It is hopeless if no greater budget would find one.
	search(b *work.Budget, round int) (found *finding, hopeless bool)
	seen() []story.Step
}

// A Proposer looks for a law of the function inside a file.
type Proposer struct {
	file  *script.File
	table *draft.Table
	seed  uint64

	observed bool
	roads    []road // those that may yet lead to a law
	round    int    // the last in which they were searched
	next     int    // the first that has not been searched in that round
}

// New returns a proposer for a file whose answers are in table.
func New(file *script.File, table *draft.Table, seed uint64) *Proposer {
	return &Proposer{file: file, table: table, seed: seed}
}

// Propose implements draft.Proposer. A road ends with its first law, which has passed its own checks: if the draft
// is then refuted or too slow, the fault lies with the road.
func (p *Proposer) Propose(b *work.Budget, round int) iter.Seq[draft.Draft] {
	return func(yield func(draft.Draft) bool) {
		if !p.observed {
			p.roads = p.findRoads(b)
			p.observed = b.Err() == nil
		}
		if round > p.round {
			p.round, p.next = round, 0
		}
		for p.next < len(p.roads) && b.Err() == nil {
			found, hopeless := p.roads[p.next].search(b.Share(b.Left()/int64(len(p.roads)-p.next)), round)
			if found == nil && !hopeless {
				p.next++
				continue
			}
			if p.roads = slices.Delete(p.roads, p.next, p.next+1); found == nil {
				continue
			}
			d, err := found.draft()
			trace(err, d.Source)
			if err == nil && !yield(d) {
				return
			}
		}
	}
}

// Seen implements draft.Proposer.
func (p *Proposer) Seen() []story.Step {
	if len(p.roads) == 0 {
		return nil
	}
	return p.roads[0].seen()
}

func (p *Proposer) findRoads(b *work.Budget) (roads []road) {
	s := newSubject(p.file, "moves")
	if !p.observe(b, s) || s.adds() && s.misere() {
		return nil
	}
	for _, k := range s.sketches() {
		roads = append(roads, &ruled{subject: s, sketch: k, seed: p.seed})
	}
	return roads
}

func (p *Proposer) observe(b *work.Budget, s *subject) bool {
	return s != nil && s.observe(b, p.seed, mapped(p.table.Samples, func(s draft.Sample) problem.Case { return s.Case }))
}

// introduce tells which function was taken from the file.
func (s *subject) introduce(lines ...story.Phrase) story.Step {
	said := story.Say("the law is that of %s, and the rest of the file stays", call(s.def.Name.Name, s.params))
	if len(s.inputs) > 0 {
		said = story.Say("the law is that of %s, given %s, and the rest of the file stays",
			call(s.def.Name.Name, s.params), strings.Join(s.inputs, ", "))
	}
	return story.Tell(story.Say("Within"), append([]story.Phrase{said}, lines...)...)
}
