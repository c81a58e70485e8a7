package counting

import (
	"errors"
	"maps"
	"math"

	"github.com/dabiao/dabiao/internal/find/counts"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/arith"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// mostFactorials is as far as factorials, inverses and inverse factorials fit a judge's memory together.
	mostFactorials = 1e7
	// mostSteps is as many as a loop may take, and fewFactors so many that a binomial needs no table.
	mostSteps, fewFactors = 2e8, 8
)

var (
	errTooLarge  = errors.New("the law needs too long a table or loop")
	errNoInverse = errors.New("the law divides by what may be a multiple of the modulus")
)

// needs is how large the parts of a law get within the limits. No check can see that far, so it is worked out.
type needs struct {
	law    *law.Law
	walked map[string]float64 // the sum of the arguments with which each function has been

	top, chosen, factorial, factored float64 // the greatest arguments of those operators
	cells, steps                     float64 // of the largest table, and the longest loop
	divisors                         []divisor
}

// A divisor is a factor by which a law divides, with the greatest values of its variables.
type divisor struct {
	*law.Node
	limits
}

type limits map[string]float64

func needsOf(l *law.Law) *needs {
	n, within := &needs{law: l, walked: map[string]float64{}}, limits{}
	for i, name := range l.Shape.Names {
		within[name] = float64(l.Shape.Max[i])
	}
	n.walk(l.Value, within)
	return n
}

// greatest bounds an expression whose parts are not negative.
func (within limits) greatest(n *law.Node) float64 {
	arg := func(i int) float64 { return within.greatest(n.Args[i]) }
	switch n.Op {
	case law.Const:
		return math.Abs(float64(n.Int))
	case law.Var:
		return within[n.Name]
	case law.Add, law.BitXor, law.BitOr:
		return arg(0) + arg(1)
	case law.Mul:
		return arg(0) * arg(1)
	case law.Pow:
		return math.Pow(arg(0), arg(1))
	case law.Sub, law.Max, law.Gcd:
		return max(arg(0), arg(1))
	case law.Min:
		return min(arg(0), arg(1))
	case law.Div:
		if term, _ := law.Offset(n.Args[1]); term.Op == law.Const || term.Op == law.Isqrt {
			return arg(0) / max(arg(1)-1, 1)
		}
		return arg(0)
	case law.Abs, law.Mod, law.LeastFactor, law.BitAnd:
		return arg(0)
	case law.Isqrt:
		return math.Sqrt(arg(0))
	}
	return math.Inf(1)
}

func (n *needs) walk(node *law.Node, within limits) {
	arg := func(i int) float64 { return within.greatest(node.Args[i]) }
	switch node.Op {
	case law.Comb:
		n.top, n.chosen = max(n.top, arg(0)), max(n.chosen, min(arg(0), arg(1)))
	case law.Factorial:
		n.factorial = max(n.factorial, arg(0))
	case law.LeastFactor:
		n.factored = max(n.factored, arg(0))
	case law.Over:
		n.divide(node.Args[1], within)
	case law.Map:
		end := within.greatest(node.Args[0].Args[1])
		within = maps.Clone(within)
		within[node.Name], n.steps = end, max(n.steps, end)
	case law.Call:
		n.call(node, within)
	}
	for _, arg := range node.Args {
		n.walk(arg, within)
	}
}

func (n *needs) call(call *law.Node, within limits) {
	const slack = 1.5 // a function that calls itself with a little more is not walked again
	f, inner, sum, cells := n.law.Func(call.Name), limits{}, 1.0, 1.0
	for i, param := range f.Params {
		inner[param] = within.greatest(call.Args[i])
		sum, cells = sum+inner[param], cells*inner[param]
	}
	if sum <= slack*n.walked[f.Name] {
		return
	}
	if f.Memo == law.Filled {
		n.cells = max(n.cells, cells)
	}
	n.walked[f.Name] = math.Inf(1)
	n.walk(f.Body, inner)
	n.walked[f.Name] = sum
}

func (n *needs) divide(by *law.Node, within limits) {
	switch by.Op {
	case law.Mul:
		n.divide(by.Args[0], within)
		n.divide(by.Args[1], within)
	case law.Pow:
		n.divide(by.Args[0], within)
	case law.Factorial, law.Comb: // their prime factors are no greater than that
		n.divisors = append(n.divisors, divisor{law.Apply(law.Abs, by.Args[0]), within})
	default:
		n.divisors = append(n.divisors, divisor{by, within})
	}
}

// ringFor returns the way to work out a law modulo m, which is at least least.
func (n *needs) ringFor(b *work.Budget, m *law.Node, least, most int64, prime bool) (law.Ring, error) {
	ring, smallest := law.Ring{Modulus: m, Binomials: law.ByAddition}, float64(least)
	ring.Prime = prime
	for _, d := range n.divisors {
		if d.greatest(d.Node) < smallest || m.Op == law.Const && d.avoids(b, m.Int) {
			continue
		}
		if ring.Prime = false; d.Op != law.Const { // a constant is divided out in a larger ring
			return ring, errNoInverse
		}
	}
	switch {
	case prime && n.top > 0 && n.chosen <= fewFactors && n.chosen < smallest:
		ring.Binomials = law.ByProduct
	case prime && n.top < smallest && n.top <= mostFactorials && n.factorial < smallest:
		ring.Binomials = law.ByFactorials
	case prime && most <= mostFactorials:
		ring.Binomials = law.ByDigits
	case prime && n.chosen < smallest && n.chosen <= mostFactorials:
		ring.Binomials = law.ByProduct
	case n.top*n.chosen <= counts.MaxCells:
	case n.top <= largestSieved:
		ring.Binomials = law.ByPrimes
	default:
		return ring, errTooLarge
	}
	if min(n.factorial, float64(most)) > counts.MaxCells {
		return ring, errTooLarge
	}
	return ring, nil
}

// avoids reports whether a divisor of one variable is a multiple of a prime only where it is 0.
func (d divisor) avoids(b *work.Budget, prime int64) bool {
	const unitsPerValue, firstRegular = 10, 20
	var names []string
	for name := range d.limits {
		if d.Uses(name) > 0 {
			names = append(names, name)
		}
	}
	if len(names) != 1 || d.Op == law.Abs || d.limits[names[0]] > mostFactorials || !arith.IsPrime(uint64(prime)) {
		return false
	}
	evaluator, err := law.Compile(&law.Law{Shape: game.Shape{Names: names}, Value: d.Node, Modulus: prime})
	if err != nil {
		return false
	}
	at := game.At(0)
	for at.Items[0] = firstRegular; at.Items[0] <= int64(d.limits[names[0]]); at.Items[0]++ {
		if value, _ := evaluator.Value(at); value == 0 {
			return false
		}
	}
	b.Spend(at.Items[0] * unitsPerValue)
	return true
}
