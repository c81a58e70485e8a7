// Package find proposes formulas that fit a table of values. It sees values, never rules, and it decides nothing:
// a formula that fits is only a candidate.
//
// Propose runs every finder on a Source (source.go) and ranks the Formulas (formula.go) that come back.
//
//	period.go      periods, with exceptions or a constant step
//	recurrence.go  cases on a residue, each a line or a call on a smaller number
//	halving.go     the same for several numbers
//	automaton.go   automata over digits
//	landmarks.go   recurrences among the places where the value changes
//	surd.go        irrational slopes
//	lattice.go     periods along every axis
//	coordinates.go dropping, sorting and casing on coordinates
//	expression.go  expressions with cases, from terms.go, pool.go and cases.go, over the atoms of
//	               slices.go (what one coordinate does while the others stand still), features.go (of a list),
//	               plane.go (a linear equation) and selfcalls.go (the value of a smaller position)
//	keys.go        the value as a function of a few expressions
//	lists.go       the value as that of piles, such as the exponents of a number's primes
//	pairs.go       a value for each pile and for each two piles
//	views.go       ways to see a list of piles as independent parts
//	repair.go      guesses at how a formula goes on, past a change that lies beyond the table
//	packed.go      the table itself
//	algebra.go     for printed tables only: polynomials (polynomial.go) and linear recurrences (sequence.go),
//	               exact or modulo a prime (field.go)
//
// The finders compose: most reduce their source to a simpler one, and hand that back to the others.
package find

import (
	"cmp"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

// MaxEffort is the greatest effort. Each step up from 0 takes about eight times as long; 0 takes some 20 ms.
const MaxEffort = 3

const (
	// maxDepth bounds how often a source is reduced to another. No law that a person would accept nests deeper.
	maxDepth = 3
	// obviousCost is the cost of a formula so short that the search for a shorter one is not worth its time.
	obviousCost = 9
	// bitsPerNode is what one node of a formula must explain of the data, lest the formula merely restate it.
	bitsPerNode = 4
	// unitsPerSample is about what a finder spends on each sample, apart from any search of its own.
	unitsPerSample = 15
)

// A finder returns formulas that may fit the source.
type finder func(budget *work.Budget, src *Source, effort int) []Formula

// Propose returns formulas that fit every value of src and are far shorter than it, shortest first.
// The result depends only on src, effort and the units of the budget, unless the clock ends it.
func Propose(budget *work.Budget, src *Source, effort int) []Formula {
	information := src.information()
	return slices.DeleteFunc(fitting(budget, src, effort), func(f Formula) bool {
		return f.Cost() > obviousCost && float64(f.Cost()*bitsPerNode) > information
	})
}

// shortest returns the shortest formula that fits a source which some finder derived from its own.
func shortest(budget *work.Budget, src *Source, effort int) (Formula, bool) {
	if src.depth > maxDepth {
		return Formula{}, false
	}
	found := fitting(budget, src, effort)
	if len(found) == 0 {
		return Formula{}, false
	}
	return found[0], true
}

func fitting(budget *work.Budget, src *Source, effort int) []Formula {
	if src.Len() == 0 {
		return nil
	}
	if value, ok := src.constant(); ok {
		return []Formula{{Body: src.literal(value)}}
	}
	var found []Formula
	for _, find := range findersFor(src) {
		if budget.Err() != nil {
			break
		}
		if len(found) > 0 {
			if found[0].Cost() <= obviousCost {
				break
			}
			// Something fits already, so only a quick look for a shorter formula is worth while.
			if !src.bold {
				effort = min(effort, 1)
			}
		}
		budget.Spend(int64(src.Len()) * unitsPerSample)
		for _, formula := range find(budget, src, effort) {
			formula = formula.simplified()
			if !slices.ContainsFunc(found, formula.Equal) && src.Fits(formula) {
				found = append(found, formula)
			}
		}
		slices.SortStableFunc(found, func(a, b Formula) int { return cmp.Compare(a.Cost(), b.Cost()) })
	}
	return found
}

// findersFor lists the finders that suit src, quickest first.
func findersFor(src *Source) []finder {
	switch {
	case src.Shape.Kind == game.Piles:
		return []finder{findPileClasses, findPairTerms, findInFeatures, findKeyPairs}
	case src.arity() == 1:
		return []finder{findPeriod, findSurd, findRecurrence, findLandmarks, findAutomata, findPowers, findExpression, findInLists}
	}
	return []finder{
		findFewerCoordinates, findLattice, findSurd, findHalving, findAutomata, findPowers,
		findSorted, findExpression, findCaseByCase,
	}
}
