// Package whole finds the law of a problem's whole output, from cases and their answers alone.
//
// A Proposer (whole.go) gathers answers, and finds out what does not matter to them (symmetry.go). It takes the
// output apart into labels and numbers (output.go), and fits a formula over features of the input to each (fit.go),
// if need be through the few features that settle it (summary.go). write.go makes the draft, and story.go tells the way.
package whole

import (
	"iter"
	"slices"

	"github.com/dabiao/dabiao/internal/find/features"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// fewestSamples is too few to tell a law from chance.
	fewestSamples = 8
	// largestItem keeps the fit to numbers whose sums and products have room in 64 bits.
	largestItem = 1 << 31
	// mostItems keeps the fit to cases whose features are quickly worked out.
	mostItems = 400
)

// A Proposer looks for a law of the whole output.
type Proposer struct {
	header   string
	table    *draft.Table
	explorer *draft.Explorer
	input    features.Input

	round    int // the last for which answers were gathered
	refuted  int // how many counterexamples have been looked into
	samples  []draft.Sample
	sameness []symmetry
	fits     map[string]*fitter // by the part of the output
	settled  *summary           // of the part that has no law yet
}

// New returns a proposer whose drafts begin with header.
func New(header string, table *draft.Table, seed uint64) *Proposer {
	spec := table.Problem.Spec()
	p := &Proposer{header: header, table: table, explorer: draft.NewExplorer(table, seed), round: -1, fits: map[string]*fitter{}}
	p.input = features.Input{Fields: spec.Fields, Hints: hints(spec.Constants)}
	return p
}

// hints returns the largest few constants that the features and tests do not try by themselves.
func hints(constants []int64) []int64 {
	const most, largest = 3, 1000
	useful := slices.DeleteFunc(slices.Clone(constants), func(c int64) bool { return c < 3 || c > largest })
	return useful[max(0, len(useful)-most):]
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
		if d, err := p.write(b, output); err == nil {
			yield(d)
		}
	}
}

// gather adds answers to the table, and reports whether there are enough to fit.
func (p *Proposer) gather(b *work.Budget, round int) bool {
	fresh := round > p.round
	if p.round = round; fresh {
		p.explorer.Survey(b.Share(b.Left()*2/5), 1500<<round)
	}
	// One counterexample is easily explained away, so its neighbours join it.
	for ; p.refuted < len(p.table.Refuted); p.refuted++ {
		p.explorer.Around(b.Share(b.Left()/10), p.table.Refuted[p.refuted].Case)
	}
	if p.collect(); len(p.samples) < fewestSamples {
		return false
	}
	if fresh {
		largest := slices.MaxFunc(p.samples, func(a, b draft.Sample) int { return inputs.Compare(a.Case, b.Case) })
		p.input.Types, _ = inputs.Types(b, p.table.Problem, largest.Case) // only the budget can fail, as seen below
		p.probeSymmetries(b.Share(b.Left() / 10))
		p.collect()
	}
	p.findSymmetries()
	return len(p.input.Types) == len(p.input.Fields) && b.Err() == nil
}

// collect picks the samples that are small enough to fit to.
func (p *Proposer) collect() {
	p.samples = slices.DeleteFunc(slices.Clone(p.table.Samples), func(s draft.Sample) bool {
		items, largest := measure(s.Values)
		return items > mostItems || largest > largestItem
	})
}

// measure returns the count of integers and letters in some values, and the size of the largest integer.
func measure(values []problem.Value) (items int, largest int64) {
	for _, v := range values {
		switch v.Type() {
		case "int":
			n := problem.Clamp(v)
			items, largest = items+1, max(largest, n, -(n+1))
		case "string":
			items += len(problem.Word(v))
		default:
			inner, most := measure(problem.Items(v))
			items, largest = items+inner, max(largest, most)
		}
	}
	return items, largest
}
