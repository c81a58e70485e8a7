package find

import (
	"context"
	"fmt"
	"slices"

	"github.com/dabiao/dabiao/internal/game"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/story"
)

const (
	// maxTestedSamples bounds the samples that a finder copies or draws from. Fits still meets them all.
	maxTestedSamples = 1 << 19
	// largestWorkingItem keeps far-off counterexamples out of the working samples, where they would rule out products.
	largestWorkingItem = 1 << 19
	// maxKeys is how many terms that settle the value get a search of their own.
	maxKeys = 2
)

// efforts gives, for each effort, the passes over the working samples that may go into terms, the visits that may
// go into cases, and how often the search starts again with the samples that its formula got wrong.
var efforts = [MaxEffort + 1]struct{ passes, visits, retries int }{
	{6_000, 60, 6}, {50_000, 120, 4}, {400_000, 250, 3}, {2_000_000, 500, 2},
}

// An Atom is an integer expression that others are built from. A plain variable has the price 1.
type Atom struct {
	Formula
	Price int
}

// findExpression searches the expressions over the coordinates of a position, and over what its slices suggest.
func findExpression(ctx context.Context, src *Source, effort int) []Formula {
	var atoms []Atom
	for i := range src.arity() {
		atoms = append(atoms, Atom{Formula{Body: src.variable(i)}, 1})
	}
	for i := range src.arity() {
		for _, n := range numberFeatures(src.variable(i)) {
			atoms = append(atoms, Atom{Formula{Body: n}, 3 + min(1, src.arity()-1)})
		}
	}
	if src.arity() > 1 {
		atoms = append(atoms, shiftedBitAtoms(src)...)
		atoms = append(atoms, sliceAtoms(ctx, src, effort)...)
	}
	return Expression(ctx, src, atoms, effort)
}

// shiftedBitAtoms combines the bits of two coordinates that count from 1, as if they counted from 0.
func shiftedBitAtoms(src *Source) []Atom {
	var atoms []Atom
	for j := range src.arity() {
		for i := range j {
			if src.Shape.Min[i] < 1 || src.Shape.Min[j] < 1 {
				continue
			}
			for _, op := range []law.Op{law.BitOr, law.BitAnd, law.BitXor, law.NimMul} {
				body := law.Apply(op, law.Plus(src.variable(i), -1), law.Plus(src.variable(j), -1))
				atoms = append(atoms, Atom{Formula{Body: body}, 4})
			}
		}
	}
	return atoms
}

// Expression searches for formulas with cases over some atoms, cheapest first, and returns those that fit src.
//
// It works on a few hundred samples at a time. A formula that fits those meets the rest,
// and the search starts again with the ones that it got wrong.
func Expression(ctx context.Context, src *Source, atoms []Atom, effort int) []Formula {
	if src.Len() == 0 {
		return nil
	}
	working := newWorkingSet(src)
	var tried []*law.Node
	levels := efforts[:effort+1]
	if src.bold { // in a small table, a lesser effort would stop at some long formula that fits by chance
		levels = levels[effort:]
	}
	for _, limits := range levels {
		for range limits.retries {
			pool := newPool(ctx, src, working.targets(), working.terms(atoms), limits.passes)
			var found []Formula
			added := 0
			if body := bestTree(ctx, pool, limits.visits); body != nil {
				f := withAtoms(body, atoms)
				if added = working.addMisfits(f); src.Fits(f) {
					found = append(found, f)
				}
			}
			if len(found) == 0 || found[0].Cost() > obviousCost {
				found = append(found, throughKeys(ctx, src, pool.keys, atoms, &tried)...)
			}
			if len(found) > 0 || ctx.Err() != nil {
				return found
			}
			if added == 0 {
				break
			}
		}
	}
	return nil
}

// terms evaluates the atoms on the working samples. Each stands in a term as a variable, until withAtoms.
func (w *workingSet) terms(atoms []Atom) []*term {
	var terms []*term
next:
	for i, atom := range atoms {
		t := &term{node: law.Variable(atomName(i)), cost: atom.Price}
		value := evaluator(atom.Formula, w.src.Shape, false)
		for _, sample := range w.samples {
			x, ok := value(sample.Position)
			if !ok {
				continue next
			}
			t.values = append(t.values, x)
		}
		terms = append(terms, t)
	}
	return terms
}

func atomName(i int) string { return fmt.Sprint("#", i) }

// withAtoms returns the formula in which the atoms stand in place of their variables.
func withAtoms(body *law.Node, atoms []Atom) Formula {
	var f Formula
	variables := map[string]*law.Node{}
	for i, atom := range atoms {
		if uses := body.Uses(atomName(i)); uses > 0 {
			variables[atomName(i)] = f.Include(atom.Formula, nil)
			f.generated += (uses - 1) * (atom.Body.Size() - 1) // to say a thing again costs little
		}
	}
	f.Body = law.Substitute(body, variables)
	return f
}

// throughKeys finds the value as a function of one term, by the finders for one number.
func throughKeys(ctx context.Context, src *Source, keys []*term, atoms []Atom, tried *[]*law.Node) []Formula {
	const name = "key"
	for _, key := range keys {
		if slices.ContainsFunc(*tried, func(n *law.Node) bool { return law.Equal(n, key.node) }) {
			continue
		}
		*tried = append(*tried, key.node)
		f := withAtoms(key.node, atoms)
		samples, ok := src.mergedBy(evaluator(f, src.Shape, false))
		if !ok {
			continue
		}
		low := slices.MinFunc(samples, func(a, b Sample) int { return slices.Compare(a.Items, b.Items) }).Items[0]
		byKey := src.derive(oneNumber(name, low, unbounded), src.Truth, samples)
		byKey.depth = max(byKey.depth, maxDepth-1)
		if outer, ok := shortest(ctx, byKey, 0); ok && 2*outer.Cost() <= len(samples)+obviousCost {
			said := story.Say("the value depends only on %s = %s", name, law.Simplify(f.Body))
			f.Steps = append(f.Steps, story.Tell(story.Say("Key"), said))
			f.Body = f.Include(outer, map[string]*law.Node{name: f.Body})
			return []Formula{f}
		}
	}
	return nil
}

// mergedBy returns the values of s as a function of a key, if they are one and the key merges many positions.
func (s *Source) mergedBy(key func(game.Position) (int64, bool)) ([]Sample, bool) {
	var samples []Sample
	values := map[int64]int64{}
	for _, sample := range s.All() {
		k, ok := key(sample.Position)
		if value, seen := values[k]; !ok || seen && value != sample.Value || 2*len(samples) > s.Len() {
			return nil, false
		} else if !seen {
			values[k] = sample.Value
			samples = append(samples, Sample{game.At(k), sample.Value})
		}
	}
	return samples, true
}
