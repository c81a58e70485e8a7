package emit

import (
	"math/big"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/bounds"
)

// narrowBits is the most bits of magnitude that a 64-bit integer holds with either sign.
const narrowBits = 63

// explicit spells out the odd cases of n's operators wherever they can arise. Afterwards no divisor is 0, no index
// is outside its list, nothing that looks at digits or factors is given a negative number, and there is no Surd.
// Variables get back their names from before the analysis.
func explicit(a *bounds.Analysis, original *law.Node) *law.Node {
	n := original.With(original.Args...).MapArgs(func(arg *law.Node) *law.Node { return explicit(a, arg) })
	n.Name, n.Acc = bounds.Stem(n.Name), bounds.Stem(n.Acc)
	args := make([]spanned, len(n.Args))
	for i := range args {
		args[i] = spanned{n.Args[i], a.Span(original.Args[i])}
	}
	switch n.Op {
	case law.Div:
		return args[1].ifZero(law.Int(0), n)
	case law.Mod:
		return args[1].ifZero(n.Args[0], n)
	case law.Abs:
		return args[0].magnitude()
	case law.Min, law.Max:
		return explicitExtreme(n, args[0].span)
	case law.Pow2:
		return args[0].ifBelow(0, law.Int(0), n)
	case law.Isqrt, law.Ctz, law.Lowbit, law.BitLen, law.Popcount, law.Omega, law.Primes, law.LeastFactor,
		law.DigitSum, law.LowFib, law.FibDigits, law.Exponents:
		return n.With(args[0].magnitude())
	case law.PrimeCount:
		if size := args[0].magnitude(); !args[0].span.AtLeast(-law.MostCountedPrime) || !args[0].span.AtMost(law.MostCountedPrime) {
			return n.With(law.Apply(law.Min, size, law.Int(law.MostCountedPrime)))
		}
		return n.With(args[0].magnitude())
	case law.NimMul:
		return n.With(args[0].magnitude(), args[1].magnitude())
	case law.Digits:
		return n.With(args[0].magnitude(), args[1].atLeast(2).Node)
	case law.Surd:
		return explicitSurd(args[0], args[1], args[2], args[3])
	case law.Lookup, law.Rank, law.In:
		return explicitTable(n, args[0])
	case law.Item:
		return explicitItem(a, original, n)
	case law.Range:
		if max(args[0].span.Bits(), args[1].span.Bits()) > narrowBits {
			const step = "#i" // no variable that the ends could use has this name
			length := law.Apply(law.Max, law.Apply(law.Sub, n.Args[1], n.Args[0]), law.Int(0))
			item := law.Apply(law.Add, n.Args[0], law.Variable(step))
			return law.Bind(law.Map, step, n.With(law.Int(0), length), item)
		}
	}
	return n
}

func stems(names []string) []string {
	result := make([]string, len(names))
	for i, name := range names {
		result[i] = bounds.Stem(name)
	}
	return result
}

// A spanned is an integer with its span.
type spanned struct {
	*law.Node
	span bounds.Span
}

func (s spanned) ifZero(then, otherwise *law.Node) *law.Node {
	if !s.span.Contains(new(big.Int)) && !s.Is(0) {
		return otherwise
	}
	return law.Apply(law.If, law.Apply(law.Eq, s.Node, law.Int(0)), then, otherwise)
}

func (s spanned) ifBelow(k int64, then, otherwise *law.Node) *law.Node {
	switch {
	case s.span.AtLeast(k):
		return otherwise
	case s.span.Below(bounds.Between(k, k)):
		return then
	}
	return law.Apply(law.If, law.Apply(law.Lt, s.Node, law.Int(k)), then, otherwise)
}

func (s spanned) magnitude() *law.Node {
	if s.span.AtLeast(0) {
		return s.Node
	}
	return law.Apply(law.Abs, s.Node)
}

func (s spanned) atLeast(k int64) spanned {
	if !s.span.AtLeast(k) {
		s.Node = law.Apply(law.Max, s.Node, law.Int(k))
	}
	return s
}

func (s spanned) atMost(k int64) spanned {
	if !s.span.AtMost(k) {
		s.Node = law.Apply(law.Min, s.Node, law.Int(k))
	}
	return s
}

// explicitExtreme drops a Min or a Max with a constant that can never take effect.
func explicitExtreme(n *law.Node, a bounds.Span) *law.Node {
	b := n.Args[1]
	if b.Op == law.Const && (n.Op == law.Min && a.AtMost(b.Int) || n.Op == law.Max && a.AtLeast(b.Int)) {
		return n.Args[0]
	}
	return n
}

// explicitSurd rounds b*sqrt(c) down where d is positive and up where it is negative, which leaves the floor of
// the quotient as it is.
func explicitSurd(a, b, c, d spanned) *law.Node {
	square := law.Apply(law.Mul, law.Apply(law.Mul, b.magnitude(), b.magnitude()), c.magnitude())
	down := law.Apply(law.Isqrt, square)
	inexact := law.Apply(law.Lt, law.Apply(law.Mul, down, down), square)
	up := law.Apply(law.Add, down, law.Apply(law.If, inexact, law.Int(1), law.Int(0)))
	minus := func(n *law.Node) *law.Node { return law.Apply(law.Sub, law.Int(0), n) }
	root := d.ifBelow(0, b.ifBelow(0, minus(down), up), b.ifBelow(0, minus(up), down))
	return d.ifZero(law.Int(0), law.Apply(law.Div, law.Apply(law.Add, a.Node, root), d.Node))
}

func explicitTable(n *law.Node, x spanned) *law.Node {
	switch {
	case n.Op == law.Lookup:
		return n.With(x.atLeast(0).atMost(int64(len(n.Table) - 1)).Node)
	case len(n.Table) == 0:
		return n.With(law.Int(0))
	case x.span.Bits() <= narrowBits:
		return n
	}
	first, last := n.Table[0], n.Table[len(n.Table)-1]
	if n.Op == law.Rank {
		return x.ifBelow(first, law.Int(0), n.With(x.atMost(last).Node))
	}
	return x.ifBelow(first, law.Bool(false), law.Apply(law.And, law.Apply(law.Le, x.Node, law.Int(last)), n))
}

func explicitItem(a *bounds.Analysis, original, n *law.Node) *law.Node {
	list, index := original.Args[0], original.Args[1]
	inside := below(a, index, 0, law.Apply(law.Len, list)) || a.Span(index).Below(a.Length(list))
	if row, col, ok := law.CellOf(list, index); ok && a.Law.Shape.IsBoard() {
		inside = inside || below(a, row, 0, law.Variable(law.RowsVar)) && below(a, col, 0, law.Variable(law.ColsVar))
	}
	guard := law.Bool(true)
	if !inside {
		guard = law.Apply(law.Lt, n.Args[1], law.Apply(law.Len, n.Args[0]))
	}
	if !a.Span(index).AtLeast(0) {
		guard = law.Apply(law.And, guard, law.Apply(law.Le, law.Int(0), n.Args[1]))
	}
	return law.Apply(law.If, guard, n, law.Int(0))
}

// below reports whether n + k < limit follows from the form of n, as it does for the variable of a loop up to limit.
func below(a *bounds.Analysis, n *law.Node, k int64, limit *law.Node) bool {
	const farthest = 1 << 32 // keeps the sum of the offsets from overflowing
	term, more := law.Offset(a.Definition(n))
	if more > farthest || more < -farthest {
		return false
	}
	term, k = a.Definition(term), k+more
	switch binder := a.Binder(term.Name); {
	case law.Equal(term, limit):
		return k < 0
	case term.Op == law.Sub:
		return a.Span(term.Args[1]).AtLeast(0) && below(a, term.Args[0], k, limit)
	case term.Op != law.Var || binder == nil || binder.Name != term.Name:
		return false
	default:
		source := binder.Args[0]
		for source.Op == law.Filter || source.Op == law.Reverse {
			source = source.Args[0]
		}
		return source.Op == law.Range && below(a, source.Args[1], k-1, limit)
	}
}
