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

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
	"github.com/dabiao/dabiao/internal/work"
)

// A road is one way to present a subject to a search.
type road interface {
	// search returns a checked law, or nil. It is hopeless if no greater budget would find one.
	search(b *work.Budget, round int) (found *finding, hopeless bool)
	seen() []story.Step
	text() string // the file that is searched
}

// A Proposer looks for a law of the function inside a file.
type Proposer struct {
	file  *script.File
	table *draft.Table
	seed  uint64
	open  func(*script.File) Search

	observed int             // one more than the counterexamples that were known when the roads were found
	taken    map[string]bool // the roads that have ended
	drafts   []draft.Draft
	roads    []road // those that may yet lead to a law
	round    int    // the last in which they were searched
	next     int    // the first that has not been searched in that round
}

// New returns a proposer for a file whose answers are in table. Open begins the search for the law of another file.
func New(file *script.File, table *draft.Table, seed uint64, open func(*script.File) Search) *Proposer {
	return &Proposer{file: file, table: table, seed: seed, open: open, taken: map[string]bool{}}
}

// Propose implements draft.Proposer. A road ends with its first law, which has passed its own checks: if the draft
// is then refuted or too slow, the fault lies with the road.
func (p *Proposer) Propose(b *work.Budget, round int) iter.Seq[draft.Draft] {
	return func(yield func(draft.Draft) bool) {
		// A counterexample may show states that were not expected.
		if p.observed <= len(p.table.Refuted) {
			if p.roads, p.next = p.findRoads(b), 0; b.Err() == nil {
				p.observed = len(p.table.Refuted) + 1
			}
		}
		if round > p.round {
			p.round, p.next = round, 0
			// The check of a later round may reach what the last one lacked.
			if !all(p.drafts, yield) {
				return
			}
		}
		for p.next < len(p.roads) && b.Err() == nil {
			found, hopeless := p.roads[p.next].search(b.Share(b.Left()/int64(len(p.roads)-p.next)), round)
			if found == nil && !hopeless {
				p.next++
				continue
			}
			p.taken[p.roads[p.next].text()] = true
			if p.roads = slices.Delete(p.roads, p.next, p.next+1); found == nil {
				continue
			}
			d, err := found.draft()
			trace(err, d.Source)
			if err != nil {
				continue
			}
			if p.drafts = append(p.drafts, d); !yield(d) {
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

// findRoads lists the roads that have not been taken, the likeliest first.
func (p *Proposer) findRoads(b *work.Budget) (roads []road) {
	known := mapped(p.table.Samples, func(s draft.Sample) problem.Case { return s.Case })
	s := subjectOf(b, p.file, p.seed, known)
	if s == nil || s.adds() && s.misere() {
		return nil
	}
	if text := s.asSum(); text != "" {
		if sum := rewrittenSubject(s.problem, text, "moves"); sum != nil && sum.observe(b, p.seed, known) {
			roads = p.untaken(p.roadsOf(sum))
		}
	}
	if len(roads) == 0 {
		roads = p.untaken(p.roadsOf(s))
	}
	return roads
}

func (p *Proposer) roadsOf(s *subject) (roads []road) {
	if s.isGame() {
		roads = mapped(s.sketches(), func(k sketch) road { return &ruled{subject: s, sketch: k, seed: p.seed} })
	} else if !s.result.flat() {
		return nil
	}
	problems := []*posed{s.byPlaces(), nil, s.byBestMove()}
	if problems[0] == nil && !s.isWholeProblem() {
		problems[1] = s.byState()
	}
	for _, problem := range problems {
		if problem == nil {
			continue
		}
		n := &nested{subject: s, posed: problem, open: p.open}
		if len(roads) > 0 || problem.indirect {
			n.delay = 1
		}
		roads = append(roads, n)
	}
	return roads
}

func (p *Proposer) untaken(roads []road) []road {
	return slices.DeleteFunc(roads, func(r road) bool { return p.taken[r.text()] })
}

// isWholeProblem reports whether a law of the subject would be no more than one of the whole output: the file asks
// who wins, once, in a state that holds the input as it is.
func (s *subject) isWholeProblem() bool {
	if !s.askedOnce() || s.adds() {
		return false
	}
	if !s.isGame() && s.result.kind != choice && !s.printsResult() {
		return false
	}
	readings := s.readings()
	for field, f := range s.problem.Spec().Fields {
		if readings[field] == nil && !slices.Contains(s.inputs, f.Name) {
			return false
		}
	}
	return true
}

// printsResult reports whether the file prints the value of a cached function as it is.
func (s *subject) printsResult() bool {
	return slices.ContainsFunc(code.All[*syntax.CallExpr](s.file.Tree), func(question *syntax.CallExpr) bool {
		parent := s.file.Parent(question)
		if _, starred := parent.(*syntax.UnaryExpr); starred {
			parent = s.file.Parent(parent)
		}
		name, _ := code.Call(parent, "print")
		return s.isQuestion(question) && name != ""
	})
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
