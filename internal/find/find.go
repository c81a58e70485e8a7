// Package find proposes formulas that fit a table of values. It sees values, never rules, and it decides nothing:
// a formula that fits is only a candidate.
//
// Propose runs every finder on a Source (source.go) and ranks the Formulas (formula.go) that come back.
//
//	period.go      periods, with exceptions or a constant step
//	recurrence.go  cases on a residue, each a line or a call on a smaller number; halving.go for several numbers
//	automaton.go   automata over digits, coins and small piles
//	landmarks.go   the places where the value changes, and their rule of growth (growth.go)
//	surd.go        slopes: irrational ones, and fractions in a second coordinate
//	lattice.go     periods along every axis
//	coordinates.go dropping, sorting and casing on coordinates
//	product.go     a function of each of two numbers, joined; a formula for each side of a border
//	expression.go  expressions with cases (terms.go, pool.go, cases.go) on a few samples (working.go, bitset.go), over
//	               the atoms of slices.go (what one coordinate does while the others stand still), features.go,
//	               plane.go (a linear equation) and selfcalls.go (the value of a smaller position)
//	sufficient.go  the fewest features that settle the value, which keys.go makes the numbers of a new source
//	lists.go       the value as that of piles: the exponents of a number's primes, or a list of a board (board_lists.go)
//	few_piles.go   a formula for each count of piles, where those are few
//	pairs.go       a value for each pile and for each two piles
//	packed.go      a few positions, or the table itself
//	conjectures.go the same finders for a printed table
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
	// longestBoardLaw bounds a formula over the features of a board. Those are so many that a longer one fits anything.
	longestBoardLaw = 40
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
	usual, lastResorts := findersFor(src)
	for i, find := range slices.Concat(usual, lastResorts) {
		enough := obviousCost
		if i >= len(usual) {
			enough = 2 * obviousCost
		}
		if budget.Err() != nil || len(found) > 0 && found[0].Cost() <= enough {
			break
		}
		if len(found) > 0 && !src.bold { // only a quick look for a shorter formula is worth while
			effort = min(effort, 1)
		}
		budget.Spend(int64(src.Len()) * unitsPerSample)
		for _, formula := range find(budget, src, effort) {
			formula = formula.simplified()
			if src.Shape.IsBoard() && formula.States == 0 && formula.Cost() > longestBoardLaw || !src.Fits(formula) {
				continue
			}
			formula = src.plainer(formula)
			if !slices.ContainsFunc(found, formula.Equal) {
				found = append(found, formula)
			}
		}
		slices.SortStableFunc(found, func(a, b Formula) int { return cmp.Compare(a.Cost(), b.Cost()) })
	}
	return found
}

// findersFor lists the finders that suit src, quickest first, and those that are tried only where these leave no
// formula, or only a long one.
func findersFor(src *Source) (usual, lastResorts []finder) {
	switch {
	case src.Shape.IsBoard():
		return []finder{findSummary, findInFeatures, findInLists}, []finder{findReaders}
	case src.Shape.Kind == game.Piles:
		return []finder{findPileClasses, findPairTerms, findCountByCount, findInFeatures, findSummary}, []finder{findReaders}
	case src.arity() == 1:
		return []finder{
			findPeriod, findSurd, findRecurrence, findLandmarks, findAutomata, findPowers, findExpression, findInLists,
		}, nil
	}
	return []finder{
		findFewerCoordinates, findFewPositions, findLattice, findSurd, findHalving, findAutomata, findPowers,
		findProduct, findSorted, findExpression, findCaseByCase,
	}, []finder{findFraction, findBorders}
}
