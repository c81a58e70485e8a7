// Package counting finds the law of a problem that reads a few integers and prints counts or scores.
//
// A Proposer (counting.go) finds out what the output is a remainder by (modulus.go), asks for the cheapest cases first
// (gather.go), and reads their answers as a table (output.go) for package counts. Of its laws it takes those that
// stay right and fast at the limits (limits.go), unless a constant of the file has yet to matter (constants.go), and
// writes each as a draft (write.go). What the file does with its numbers is read from its syntax (uses.go).
package counting

import (
	"iter"
	"slices"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/find/counts"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// firstCases is how many round 0 asks for, if they are cheap. Each later round asks for four times as many.
	firstCases = 300
	// ampleCases are so many that a longer search is worth more than a few more of them.
	ampleCases = 100
	// fewestValues is as many different answers as a table of counts has at least. Fewer are labels.
	fewestValues = 4
	// leastSurprise is what a law must have predicted, in bits, to be worth a check; or, if that is more, this share
	// of its own length. The check has few more terms to offer, and cannot tell which of their digits a trend gives away.
	leastSurprise, ruleShare = 3, 5
	// forProbes is what round 0 may spend to run the file with another modulus or constant.
	forProbes = 400 * work.Millisecond
	// bitsPerNode turns the length of a law into the measure of other formulas.
	bitsPerNode = 4
)

// A Proposer looks for a law of counts.
type Proposer struct {
	file    *script.File
	table   *draft.Table
	modulus modulus
	axes    []inputs.Axis // the fields but the modulus

	gatherer *gatherer // nil until the first round
	declined bool
	offered  map[string]int    // the last round in which each draft was
	tooSlow  []string          // the first law that could not be made fast
	hidden   []*syntax.Literal // the constants that have not been seen to matter
	withheld bool              // a law waits for the first of them
}

// New returns a proposer for a file. If the table's answers come from another program, they are modulo given,
// unless that is 0.
func New(file *script.File, table *draft.Table, given int64) *Proposer {
	spec := file.Spec()
	p := &Proposer{file: file, table: table, modulus: modulus{value: given, field: noField, certain: true}, offered: map[string]int{}}
	p.declined = spec.Cases.Linked || len(spec.Fields) >= counts.MaxArity ||
		slices.ContainsFunc(spec.Fields, func(f problem.Field) bool { return f.Lengths != nil })
	if !p.declined && table.Problem == problem.Problem(file) {
		var understood bool
		p.modulus, understood = modulusOf(file)
		p.declined, p.hidden = !understood, usesIn(file).listed()
	}
	return p
}

// Propose implements draft.Proposer.
func (p *Proposer) Propose(b *work.Budget, round int) iter.Seq[draft.Draft] {
	return func(yield func(draft.Draft) bool) {
		if p.declined = p.declined || p.gatherer == nil && !p.begin(b); p.declined {
			return
		}
		share := b.Left() * 2 / 3
		if len(p.gatherer.Samples) >= ampleCases {
			share = b.Left() / 4
		}
		p.gatherer.gather(b.Share(share), min(firstCases<<(2*round), counts.MaxPoints))
		out, ok := p.read(p.gatherer.Samples)
		if !ok || p.gatherer.Err != nil {
			p.declined = true
			return
		}
		if out.isLabels() {
			return
		}
		probing := work.New(b.Context(), forProbes<<round) // a law may come just as the search has spent its own
		for c := range counts.Conjectures(b, out.table, min(round+1, counts.MaxDepth)) {
			if c.Surprise < min(max(leastSurprise, c.Rule/ruleShare), counts.AmpleBits) {
				continue
			}
			if d, ok := p.draftOf(probing, c, out, round); ok && !yield(d) {
				return
			}
		}
	}
}

// begin chooses the problem to ask, and reports whether its input is of integers.
func (p *Proposer) begin(b *work.Budget) bool {
	axes, err := inputs.New(p.table.Problem, 1).Axes(b)
	if err != nil || len(axes) != len(p.file.Spec().Fields) || slices.ContainsFunc(axes, func(a inputs.Axis) bool { return a.IsLength }) {
		return false
	}
	p.axes = slices.DeleteFunc(axes, func(a inputs.Axis) bool { return a.Field == p.modulus.field })
	asked := p.table.Problem
	if p.modulus.isReplaced() {
		if asked, err = p.file.Rewritten(replaced(p.file.Text, p.modulus.sites, counts.ExactPrime)); err != nil {
			return false
		}
	}
	p.gatherer = newGatherer(asked, p.axes, p.modulus.field)
	return len(p.axes) > 0
}

// draftOf writes a law as a draft, unless that is too slow or was offered in this round already.
func (p *Proposer) draftOf(b *work.Budget, c counts.Conjecture, out *output, round int) (draft.Draft, bool) {
	source, err := p.write(b, c.Law, out)
	if c.Law.Modulus = 0; err != nil {
		if p.tooSlow == nil && c.Surprise >= counts.AmpleBits {
			p.tooSlow = c.Law.Lines()
		}
		return draft.Draft{}, false
	}
	if last, known := p.offered[source]; known && last == round || !p.modulusHolds(b) || !p.constantsShow(b) {
		return draft.Draft{}, false
	}
	p.offered[source] = round
	d := draft.Draft{
		Source: source, Law: p.words(c.Law, out), Steps: append([]story.Step{p.tabulated()}, c.Steps...),
		Length: int(c.Bits / bitsPerNode),
	}
	for i, s := range p.gatherer.Samples {
		switch own, ok := p.reduced(s); {
		case ok && out.firstPoints[i] < c.Fitted:
			p.table.Add(own)
		case ok:
			d.Unseen = append(d.Unseen, own)
		}
	}
	return d, true
}

func (p *Proposer) tabulated() story.Step {
	step := story.Tell(story.Say("Table"), story.Say("the brute force answered the %s cheapest cases", len(p.gatherer.Samples)))
	if p.modulus.isReplaced() {
		step.Lines = append(step.Lines, story.Say("its modulus was set aside, to see the whole counts"))
	}
	return step
}

// Seen implements draft.Proposer.
func (p *Proposer) Seen() []story.Step {
	if p.withheld {
		return []story.Step{story.Tell(story.Say("Seen"),
			story.Say("A formula fits, but the %s in line %s has not yet changed any answer, so it may fail further on.",
				p.hidden[0].Raw, p.hidden[0].TokenPos.Line))}
	} else if p.tooSlow == nil {
		return nil
	}
	step := story.Tell(story.Say("Seen"), story.Say("This fits the table, but no way was found to work it out at the limits:"))
	for _, line := range p.tooSlow {
		step.Lines = append(step.Lines, story.Laws.Phrase(line))
	}
	return []story.Step{step}
}
