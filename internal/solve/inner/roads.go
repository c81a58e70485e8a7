package inner

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
	"github.com/dabiao/dabiao/internal/work"
)

// A road is one way to present a subject to a search.
type road interface {
	// search returns the draft of a checked law, or nil. The road ends with that, or where no greater budget would help.
	search(b *work.Budget, round int) (d *draft.Draft, ended bool)
	seen() []story.Step
	text() string // the file that is searched
}

// findRoads lists the roads in tiers. What the text of moves shows comes first, as it leaves a far smaller problem.
func (p *Proposer) findRoads(b *work.Budget) (tiers [][]road) {
	known := mapped(p.table.Samples, func(s draft.Sample) problem.Case { return s.Case })
	s := subjectOf(b, p.file, p.seed, known)
	if s == nil || s.adds() && s.misere() {
		return nil
	}
	if k, ok := s.asFlips(); ok {
		tiers = append(tiers, []road{p.ruled(s, k)})
	}
	if text := s.asSum(); text != "" {
		if sum := rewrittenSubject(s.problem, text, "moves"); sum != nil && sum.observe(b, p.seed, known) {
			sum.unsummed = s.problem
			tiers = append(tiers, p.roadsOf(sum))
		}
	}
	return append(tiers, p.roadsOf(s))
}

func (p *Proposer) ruled(s *subject, k sketch) road {
	return &ruled{subject: s, sketch: k, source: s.rules(k), seed: p.seed}
}

func (p *Proposer) roadsOf(s *subject) (roads []road) {
	if s.isGame() {
		roads = mapped(s.sketches(), func(k sketch) road { return p.ruled(s, k) })
	}
	sketched := len(roads) > 0
	if s.sharesATable() {
		roads = append(roads, tabulated{s})
	}
	if !s.isGame() && !s.result.flat() {
		return roads
	}
	values := s.byPlaces()
	if values == nil && !s.isWholeProblem() {
		values = s.byState()
	}
	for _, problem := range []*posed{values, s.byBestMove()} {
		if problem == nil {
			continue
		}
		n := &nested{subject: s, posed: problem, open: p.open}
		if sketched || problem.indirect {
			n.delay = 1
		}
		roads = append(roads, n)
	}
	return roads
}

// isWholeProblem reports whether a law of the subject would be no more than one of the whole output: the file asks
// once, about a state that holds the input as it is, and prints all that the answer says.
func (s *subject) isWholeProblem() bool {
	if !s.askedOnce() || s.adds() || !s.isGame() && s.result.kind != choice && !s.printsResult() {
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

// introduce tells which function was taken from the file, and how it was presented.
func (s *subject) introduce(how story.Phrase) story.Step {
	function := call(s.def.Name.Name, s.params)
	said := story.Say("the law is that of %s, and the rest of the file stays", function)
	if len(s.inputs) > 0 {
		said = story.Say("the law is that of %s, given %s, and the rest of the file stays", function, strings.Join(s.inputs, ", "))
	}
	lines := []story.Phrase{said, how}
	if s.unsummed != nil {
		lines = slices.Insert(lines, 0, story.Say("each move changes one item, so the game is the sum of a game for each"))
	}
	return story.Tell(story.Say("Within"), lines...)
}
