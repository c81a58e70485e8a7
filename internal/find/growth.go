package find

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

const (
	// maxLandmarks bounds the list that a growth rule may produce. At 20 digits each, it still fits a source file.
	maxLandmarks = 2500
	// minConfirmations is how many landmarks a growth rule must predict, beyond those that fix its parameters.
	minConfirmations = 3
	maxLag           = 60 // how far back a rule may reach; "take up to k times the last move" needs about k log k
	maxRatioTerm     = 24 // the largest denominator of a ratio, beyond the hints
	growthCost       = 6  // what a rule costs, in nodes
)

// A growth gives each term of a sequence as (u * a[i - near] + v * a[i - far] + offset) // divisor.
type growth struct {
	u, v, offset, divisor int64
	near, far             int
}

func (g growth) term(terms []int64, i int) (int64, bool) {
	sum := new(big.Int).Mul(big.NewInt(g.u), big.NewInt(terms[i-g.near]))
	sum.Add(sum, new(big.Int).Mul(big.NewInt(g.v), big.NewInt(terms[i-g.far])))
	sum.Add(sum, big.NewInt(g.offset)).Div(sum, big.NewInt(g.divisor))
	return sum.Int64(), sum.IsInt64()
}

func (g growth) String() string {
	earlier := func(lag int) *law.Node { return law.Variable(fmt.Sprintf("a[i - %d]", lag)) }
	sum := linear(g.u, earlier(g.near), 0)
	if g.v > 0 {
		sum = law.Apply(law.Add, sum, linear(g.v, earlier(g.far), 0))
	} else if g.v < 0 {
		sum = law.Apply(law.Sub, sum, linear(-g.v, earlier(g.far), 0))
	}
	return "a[i] = " + law.Simplify(by(law.Div, law.Plus(sum, g.offset), g.divisor)).String()
}

// extend continues a rising sequence up to the limit of s, by a rule that gives all but its first few seeds.
func (s *Source) extend(known []int64) (all []int64, seeds int, rule growth, ok bool) {
	rule, seeds, ok = bestGrowth(known, s.moduli(maxRatioTerm), s.enough(minConfirmations))
	all = slices.Clone(known)
	for ok && len(all) <= maxLandmarks {
		next, fits := rule.term(all, len(all))
		if !fits || next > s.Shape.Max[0] {
			return all, seeds, rule, true
		}
		ok = next > all[len(all)-1]
		all = append(all, next)
	}
	return nil, 0, rule, false
}

// bestGrowth returns the rule that gives the most of the last terms, and how many first terms it leaves unexplained.
func bestGrowth(terms, divisors []int64, confirmations int) (best growth, seeds int, ok bool) {
	n, bestScore := len(terms), confirmations-1
	if n <= confirmations+1 || terms[n-1] > 1<<56 {
		return best, 0, false
	}
	consider := func(g growth, parameters int) {
		i := n - 1
		for i >= g.far && floorDiv(g.u*terms[i-g.near]+g.v*terms[i-g.far]+g.offset, g.divisor) == terms[i] {
			i--
		}
		if score := n - 1 - i - parameters; score > bestScore && 3*(n-1-i) >= n {
			best, seeds, ok, bestScore = g, i+1, true, score
		}
	}
	for near := 1; near < min((n+1)/2, maxModulus); near++ {
		u := (terms[n-1] - terms[n-1-near]) / max(1, terms[n-1-near]-terms[max(0, n-1-2*near)])
		if u > 1 && u < 1<<20 {
			consider(growth{u: u, offset: terms[n-1] - u*terms[n-1-near], divisor: 1, near: near, far: near}, 1)
		}
		for far := near + 1; far < min(n, maxLag); far++ {
			for u := int64(1); u <= 6; u++ {
				for v := int64(-3); v <= 3; v++ {
					if offset := terms[n-1] - u*terms[n-1-near] - v*terms[n-1-far]; v != 0 && max(offset, -offset) <= 9 {
						consider(growth{u: u, v: v, offset: offset, divisor: 1, near: near, far: far}, 2)
					}
				}
			}
		}
	}
	for _, divisor := range divisors {
		u := (terms[n-1]*divisor + terms[n-2]/2) / max(1, terms[n-2])
		for i := range 8 * divisor {
			if u > divisor && u < 1<<20 {
				consider(growth{u: u, offset: zigzag(i), divisor: divisor, near: 1, far: 1}, 2+bits.Len64(uint64(divisor)))
			}
		}
	}
	return best, seeds, ok
}
