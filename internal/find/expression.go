package find

import (
	"fmt"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// maxTestedSamples bounds the samples that a finder copies or draws from. Fits still meets them all.
	maxTestedSamples = 1 << 19
	// largestWorkingItem keeps far-off counterexamples out of the working samples, where they would rule out products.
	largestWorkingItem = 1 << 19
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

	name  string                            // if it is not empty, a law defines the atom once and then uses this
	value func(game.Position) (int64, bool) // where the formula alone cannot be evaluated
}

// findExpression searches the expressions over the coordinates of a position, and over what its slices suggest.
func findExpression(budget *work.Budget, src *Source, effort int) []Formula {
	var atoms []Atom
	for i := range src.arity() {
		atoms = append(atoms, idea(1, src.variable(i)))
	}
	for i := range src.arity() {
		for _, n := range numberFeatures(src.variable(i)) {
			atoms = append(atoms, Atom{Formula: Formula{Body: n}, Price: 3 + min(1, src.arity()-1)})
		}
	}
	if src.arity() == 1 {
		atoms = append(atoms, lineAtoms(src)...)
	} else {
		atoms = slices.Concat(atoms, pairAtoms(src), totalAtoms(src), planeAtoms(src), selfCallAtoms(src),
			sliceAtoms(budget, src, effort))
	}
	return Expression(budget, src, atoms, effort)
}

// pairAtoms returns what laws often make of two coordinates, at less than the search would charge for it.
func pairAtoms(src *Source) []Atom {
	var atoms []Atom
	add := func(price int, op law.Op, x, y *law.Node) {
		atoms = append(atoms, Atom{Formula: Formula{Body: law.Apply(op, x, y)}, Price: price})
	}
	for j := range src.arity() {
		for i := range j {
			x, y := src.variable(i), src.variable(j)
			if src.depth == 0 {
				add(3, law.Gcd, x, y)
			}
			xx, yy := law.Apply(law.Mul, x, x), law.Apply(law.Mul, y, y)
			add(5, law.Div, xx, yy)
			add(5, law.Div, yy, xx)
			// Bits tend to matter as if the coordinates counted from 0.
			for _, op := range []law.Op{law.BitOr, law.BitAnd, law.BitXor, law.NimMul} {
				if src.Shape.Min[i] >= 1 && src.Shape.Min[j] >= 1 {
					add(4, op, law.Plus(x, -1), law.Plus(y, -1))
				}
			}
		}
	}
	return atoms
}

// Expression searches for formulas with cases over some atoms, cheapest first, and returns those that fit src.
//
// It works on a few hundred samples at a time. A formula that fits those meets the rest,
// and the search starts again with the ones that it got wrong.
func Expression(budget *work.Budget, src *Source, atoms []Atom, effort int) []Formula {
	if src.Len() == 0 {
		return nil
	}
	working := newWorkingSet(src)
	var tried []Formula
	levels := efforts[:effort+1]
	if src.bold { // in a small table, a lesser effort would stop at some long formula that fits by chance
		levels = levels[effort:]
	}
	for _, limits := range levels {
		for range limits.retries {
			budget.Spend(int64(len(atoms)*workingSize+src.Len()) * unitsPerSample)
			pool := newPool(budget, src, working.targets(), working.terms(atoms), limits.passes)
			var found []Formula
			added := 0
			if body := bestTree(budget, pool, limits.visits); body != nil {
				f := withAtoms(body, atoms).closed(src)
				if added = working.addMisfits(f); src.Fits(f) {
					found = append(found, pruned(src, body, atoms))
				}
			}
			for _, key := range pool.keys {
				formula := withAtoms(key.node, atoms)
				if len(found) > 0 && found[len(found)-1].Cost() <= obviousCost || slices.ContainsFunc(tried, formula.Equal) {
					continue
				}
				if tried = append(tried, formula); !formula.callsItself() {
					found = append(found, throughKeys(budget, src, []Atom{{Formula: formula}}, 0)...)
				}
			}
			if len(found) > 0 || budget.Err() != nil {
				return found
			}
			if added == 0 {
				break
			}
		}
	}
	return nil
}

// pruned returns the formula of a tree that fits src, without the cases that it fits just as well without.
// A greedy search leaves those behind, and they are where a law is likeliest to be false.
func pruned(src *Source, body *law.Node, atoms []Atom) Formula {
	for _, simpler := range rewritings(body, eitherCase) {
		if src.Fits(withAtoms(simpler, atoms).closed(src)) {
			return pruned(src, simpler, atoms)
		}
	}
	return withAtoms(body, atoms).closed(src)
}

// eitherCase returns the two cases among which n chooses, if it does.
func eitherCase(n *law.Node) []*law.Node {
	if n.Op != law.If && n.Op != law.And && n.Op != law.Or {
		return nil
	}
	return slices.Clone(n.Args[len(n.Args)-2:])
}

// terms evaluates the atoms on the working samples. Each stands in a term as a variable, until withAtoms.
func (w *workingSet) terms(atoms []Atom) []*term {
	var terms []*term
next:
	for i, atom := range atoms {
		t := &term{node: law.Variable(atomName(i)), cost: atom.Price}
		value := atom.value
		if value == nil {
			value = evaluator(atom.Formula, w.src.Shape, false)
		}
		for _, sample := range w.samples {
			x, ok := value(sample.Position)
			if !ok {
				continue next
			}
			t.values = append(t.values, x)
		}
		if max(slices.Max(t.values), -slices.Min(t.values)) > largestTerm {
			continue
		}
		t.narrow = slices.Max(t.values)-slices.Min(t.values) <= narrowRange
		terms = append(terms, t)
	}
	return terms
}

func atomName(i int) string { return fmt.Sprint("#", i) }

// withAtoms returns the formula in which the atoms stand in place of their variables.
func withAtoms(body *law.Node, atoms []Atom) Formula { return Formula{}.overAtoms(body, atoms) }

// overAtoms is withAtoms for a body that may call the functions of f.
func (f Formula) overAtoms(body *law.Node, atoms []Atom) Formula {
	variables := map[string]*law.Node{}
	var lets []*law.Node
	for i, atom := range atoms {
		uses := body.Uses(atomName(i))
		if uses == 0 {
			continue
		}
		n := f.Include(atom.Formula, nil)
		if atom.name == "" {
			f.generated += (uses - 1) * (atom.Body.Size() - 1) // to say a thing again costs little
		} else {
			lets, n = append(lets, law.Bind(law.Let, atom.name, n, nil)), law.Variable(atom.name)
			f.generated += 3 // nor does its definition
		}
		variables[atomName(i)] = n
	}
	f.Body = law.Substitute(body, variables)
	for _, let := range slices.Backward(lets) {
		f.Body = let.With(let.Args[0], f.Body)
	}
	return f
}
