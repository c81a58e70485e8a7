package whole

import (
	"slices"

	"github.com/dabiao/dabiao/internal/find/features"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/work"
)

// obviousLaw is the cost of one test of a plain feature, with its two answers.
const obviousLaw = 6

// homelier returns a formula that says the same without tricks, if one is not much longer. The shortest formula may
// test "n is 1 or m is even" by some remainder of one by the other.
func (f *fitter) homelier(b *work.Budget, found *formula) *formula {
	const longer, plainAtoms = 6, 80
	if found.funcs != nil || found.Cost <= obviousLaw || f.items != nil {
		return found
	}
	f.dearest = found.Cost + longer
	atoms := distinct(slices.Concat(found.atoms, f.cheapest[:min(len(f.cheapest), plainAtoms)]))
	other, _ := f.over(b, homely, slices.DeleteFunc(atoms, atom.joinsTwo), atom.cost)
	if other == nil || other.Cost >= found.Cost && !f.agreeFarOut(b, found, other) {
		return found
	}
	other.Cost = min(other.Cost, found.Cost) // it is no likelier to fit by chance for being spelled out
	return other
}

// joinsTwo reports an atom that is arithmetic on two others, which a homely fit must pay for by itself.
func (a atom) joinsTwo() bool {
	_, x, _ := a.Sides()
	return x != nil
}

// agreeFarOut reports whether two formulas give the same on cases beyond the brute force's reach.
func (f *fitter) agreeFarOut(b *work.Budget, x, y *formula) bool {
	const draws = 60
	b = work.New(b.Context(), work.Unlimited) // the search has spent its own, and this is little
	var cases []problem.Case
	for _, size := range []inputs.Size{{Length: 4, Magnitude: 40}, {Length: 16, Magnitude: 5}, {Length: 16, Magnitude: 100}} {
		for range draws {
			if c, err := f.explorer.Source.Draw(b, size); err == nil {
				cases = append(cases, c)
			}
		}
	}
	batch := features.On(b, cases)
	values := func(of *formula) []int64 {
		all, _ := of.evaluate(b, of.Node(), of.columnsOn(batch), len(cases))
		return all
	}
	return slices.Equal(values(x), values(y))
}
