// Package inner finds the law of the game or the cached function inside a problem file, and writes the file with
// only that replaced. So prefixes, queries and counts of first moves are answered by the file's own code.
//
// A Proposer (inner.go) takes such a function for its subject (subject.go). It runs the file (run.go) on cases of all
// proportions (observe.go) to see what is asked (watch.go), which gives the form of the state (form.go) and its range
// within the limits (extent.go), and what holds of its lists (lists.go).
// Then it takes some of these roads (roads.go):
//
//	engine.go  the game as a rule file for package solve: sketch*.go write it, and carry.go its moves;
//	           faithful.go and covered.go show that a proof of its law is one for the file
//	nested.go  a problem of its own, which asks for the value of a state (pose.go), for that of each vertex or
//	           place (places.go), or for the best move (best.go)
//	once.go    the search itself, with one table for all cases
//	parts.go   any of those for one item, where the game is a sum over the items of a list
//
// replace.go writes the draft, and package folds makes a law cheap that is asked many times. Package code edits text.
//
// A Recurrence (recurrence.go) holds a law of the whole output against one step of the same function (step.go). For
// that it tells the case from a state (inverse.go).
package inner

import (
	"iter"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

// A Proposer looks for a law of the function inside a file.
type Proposer struct {
	file  *script.File
	table *draft.Table
	seed  uint64
	open  func(*script.File) Search

	observed int             // one more than the counterexamples that were known when the roads were found
	tiers    [][]road        // the roads of a tier are taken together, once those before it have ended
	ended    map[string]bool // by the text of a road
	drafts   []draft.Draft
	round    int
	searched []road // in that round
}

// New returns a proposer for a file whose answers are in table. Open begins the search for the law of another file.
func New(file *script.File, table *draft.Table, seed uint64, open func(*script.File) Search) *Proposer {
	return &Proposer{file: file, table: table, seed: seed, open: open, ended: map[string]bool{}}
}

// Propose implements draft.Proposer. A road ends with its first law, which has passed its own checks: if the draft
// is then refuted or too slow, the fault lies with the road.
func (p *Proposer) Propose(b *work.Budget, round int) iter.Seq[draft.Draft] {
	return func(yield func(draft.Draft) bool) {
		// A counterexample may show states that were not expected.
		if p.observed <= len(p.table.Refuted) {
			p.tiers = p.findRoads(b)
		}
		if b.Err() != nil {
			return
		}
		p.observed = len(p.table.Refuted) + 1
		if round > p.round {
			p.round, p.searched = round, nil
			// The check of a later round may reach what the last one lacked.
			if !all(p.drafts, yield) {
				return
			}
		}
		for b.Err() == nil {
			waiting := slices.DeleteFunc(p.roads(), func(r road) bool { return slices.Contains(p.searched, r) })
			if len(waiting) == 0 {
				return
			}
			d, ended := waiting[0].search(b.Share(b.Left()/sharing(waiting)), round)
			p.searched, p.ended[waiting[0].text()] = append(p.searched, waiting[0]), ended
			if d == nil {
				continue
			}
			p.drafts = append(p.drafts, *d)
			if !yield(*d) {
				return
			}
		}
	}
}

// roads returns those of the first tier that has any left.
func (p *Proposer) roads() []road {
	for _, tier := range p.tiers {
		if left := slices.DeleteFunc(slices.Clone(tier), func(r road) bool { return p.ended[r.text()] }); len(left) > 0 {
			return left
		}
	}
	return nil
}

// sharing counts the roads that share a round's budget. A nested one has a lane, and so a budget, of its own.
func sharing(roads []road) (count int64) {
	for _, r := range roads {
		if _, ok := r.(*ruled); ok {
			count++
		}
	}
	return max(count, 1)
}

// Seen implements draft.Proposer.
func (p *Proposer) Seen() []story.Step {
	if roads := p.roads(); len(roads) > 0 {
		return roads[0].seen()
	}
	return nil
}
