// Package whole finds the law of a problem's whole output, from cases and their answers alone.
//
// A Proposer (whole.go) gathers answers, and finds out what does not matter to them (symmetry.go). It takes the
// output apart into labels and numbers (output.go), and fits a formula (formula.go) to each (fit.go). The formula is
// over the features of the input that are plain or telling (atoms.go, screen.go), or over the few that settle the
// answer (summary.go). homely.go rewords it, write.go makes the draft, and story.go tells the way.
package whole

import (
	"iter"
	"slices"

	"github.com/dabiao/dabiao/internal/find/features"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

// fewestSamples is too few to tell a law from chance.
const fewestSamples = 5

// A Proposer looks for a law of the whole output.
type Proposer struct {
	header   string
	table    *draft.Table
	explorer *draft.Explorer
	input    features.Input

	round     int // the last for which answers were gathered
	collected int // how many of the table's samples have been looked at
	refuted   int // how many counterexamples have been looked into
	samples   []draft.Sample
	keys      []string        // of the samples
	lengths   []int           // and how many items each has
	given     map[string]bool // the keys of the samples that some fit has been given
	sameness  []symmetry
	broken    map[symmetry]bool
	last      string             // the source of the last draft
	fits      map[string]*fitter // by the part of the output
	settled   *summary           // of the part that has no law yet
}

// New returns a proposer whose drafts begin with header.
func New(header string, table *draft.Table, seed uint64) *Proposer {
	return &Proposer{
		header: header, table: table, explorer: draft.NewExplorer(table, seed),
		round: -1, fits: map[string]*fitter{}, given: map[string]bool{}, broken: map[symmetry]bool{},
	}
}

// Propose implements draft.Proposer.
func (p *Proposer) Propose(b *work.Budget, round int) iter.Seq[draft.Draft] {
	return func(yield func(draft.Draft) bool) {
		if !p.gather(b, round) {
			return
		}
		output, ok := p.takeApart()
		if !ok {
			return
		}
		if slices.Contains(p.table.Dropped, p.last) {
			p.drop()
		}
		for i, part := range output.parts {
			if p.fits[part.name] == nil {
				p.fits[part.name] = &fitter{Proposer: p}
			}
			// Where there are several parts, most are plain, and they leave their share to the others.
			share := b.Left() / int64(min(2, len(output.parts)-i))
			if part.formula = p.fits[part.name].fit(b.Share(share), part); part.formula == nil {
				return
			}
		}
		d, err := p.write(b, output)
		if p.last = d.Source; err != nil {
			p.drop()
			return
		}
		d.Provisional = round == 0 && d.Length > draft.ShortLaw
		yield(d)
	}
}

func (p *Proposer) drop() {
	for _, f := range p.fits {
		f.drop()
	}
}

// gather adds answers to the table, and reports whether there are enough to fit.
func (p *Proposer) gather(b *work.Budget, round int) bool {
	fresh := round > p.round
	if p.round = round; fresh {
		p.explorer.Survey(b.Share(b.Left()*2/int64(5+round)), 1200<<round)
	}
	// One counterexample is easily explained away, so its neighbours join it.
	for ; p.refuted < len(p.table.Refuted); p.refuted++ {
		p.explorer.Around(b.Share(b.Left()/10), p.table.Refuted[p.refuted].Case)
	}
	if p.collect(); len(p.samples) < fewestSamples {
		return false
	}
	if fresh {
		input, ok := p.explorer.Input(b)
		if !ok {
			return false
		}
		p.input = input
		p.probeSymmetries(b.Share(b.Left() / 10))
		p.collect()
	}
	if fresh || len(p.sameness) > 0 {
		p.findSymmetries()
	}
	return len(p.input.Types) > 0 && len(p.input.Types) == len(p.input.Fields) && b.Err() == nil
}

// collect picks the samples that are small enough to fit to.
func (p *Proposer) collect() {
	named := p.table.Problem.Spec().Cases.Named
	for ; p.collected < len(p.table.Samples); p.collected++ {
		if s := p.table.Samples[p.collected]; draft.IsModest(s.Case) && (!named || s.Number == draft.CaseNumber) {
			items, _ := draft.Measure(s.Values)
			p.samples, p.keys, p.lengths = append(p.samples, s), append(p.keys, s.Key()), append(p.lengths, items)
		}
	}
}

// unseen returns the samples that had no part in finding the formulas of an output.
func (p *Proposer) unseen(o *output) (samples []draft.Sample) {
	for i, s := range p.samples {
		if !slices.ContainsFunc(o.parts, func(part *part) bool { return part.formula.given[p.keys[i]] }) {
			samples = append(samples, s)
		}
	}
	return samples
}
