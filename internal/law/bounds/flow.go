package bounds

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
)

// eval returns the value of n where the facts hold, and records it. Truth values are only visited.
func (a *Analysis) eval(n *law.Node, known *fact) value {
	a.visits++
	v := a.compute(n, known)
	if _, accumulates := n.Op.Reduces(); accumulates || n.Op == law.Fold {
		a.nodes[n] = a.nodes[n].join(v) // a fact about the result says nothing of the way there
	}
	if about := known.about(n); about != nil {
		v.Span = v.Span.meet(about.Span)
	}
	a.nodes[n] = a.nodes[n].join(v)
	return v
}

func (a *Analysis) bind(name string, v value, known *fact) *fact {
	a.variables[name] = a.variables[name].join(v)
	return known.and(law.Variable(name), v)
}

func (a *Analysis) compute(n *law.Node, known *fact) value {
	switch n.Op {
	case law.Const:
		return value{Span: Between(n.Int, n.Int)}
	case law.Var:
		return known.about(n).value
	case law.Let:
		return a.eval(n.Args[1], a.bind(n.Name, a.eval(n.Args[0], known), known))
	case law.If:
		return a.choice(n, known)
	case law.And, law.Or:
		a.split(n, known)
		return value{}
	case law.Map, law.Filter, law.First:
		return a.loop(n, known)
	case law.Fold:
		return value{Span: a.fold(n, known)}
	}
	args := make([]value, len(n.Args))
	for i, arg := range n.Args {
		args[i] = a.eval(arg, known)
	}
	return a.apply(n, args)
}

func (a *Analysis) choice(n *law.Node, known *fact) (result value) {
	sides := a.split(n.Args[0], known)
	for i, side := range sides {
		if side.reached {
			result = result.join(a.eval(n.Args[1+i], side.known))
		}
	}
	if !sides[0].reached && !sides[1].reached { // only behind a call that never returns
		result = a.eval(n.Args[1], known)
	}
	return result
}

func (a *Analysis) loop(n *law.Node, known *fact) value {
	list := a.eval(n.Args[0], known)
	inner, upToAll := a.bind(n.Name, value{Span: list.Span}, known), list.length.join(Between(0, 0))
	if n.Op == law.Map {
		return value{a.eval(n.Args[1], inner).Span, list.length}
	}
	kept := a.split(n.Args[1], inner)[0]
	switch {
	case n.Op == law.First:
		return value{Span: upToAll}
	case !kept.reached:
		return value{length: Between(0, 0)}
	}
	return value{kept.known.about(law.Variable(n.Name)).Span, upToAll}
}

func (a *Analysis) apply(n *law.Node, args []value) value {
	switch n.Op {
	case law.Range:
		from, to := args[0].Span, args[1].Span
		items := from.upward().meet(binary(law.Sub, to, Between(1, 1)).downward())
		return value{items, binary(law.Max, binary(law.Sub, to, from), Between(0, 0))}
	case law.Digits:
		digits := binary(law.Mod, nonNegative, binary(law.Max, args[1].Span, Between(2, 2)))
		return value{digits, Between(0, int64(args[0].Span.Bits()))}
	case law.Exponents:
		bits := int64(args[0].Span.Bits())
		return value{Between(1, bits), Between(0, bits)}
	case law.FibDigits:
		return value{Between(0, 1), Between(0, int64(args[0].Span.Bits())*3/2+1)}
	case law.Sort, law.Reverse:
		return args[0]
	case law.Distinct, law.Tallies, law.RunLengths:
		return regrouped(n.Op, args[0])
	}
	return value{Span: a.integer(n, args)}
}

func regrouped(op law.Op, list value) value {
	counts := list.length.downward().meet(positive)
	switch length := list.length.join(counts); op {
	case law.Distinct:
		return value{list.Span, length}
	case law.Tallies:
		return value{counts, length}
	}
	return value{counts, counts.join(Between(0, 0))}
}

func (a *Analysis) integer(n *law.Node, args []value) Span {
	nothing := Between(0, 0)
	switch n.Op {
	case law.Call:
		return a.call(a.Law.Func(n.Name), args)
	case law.Recur:
		if n.Int == 0 {
			return everything
		}
		return Between(0, n.Int-1)
	case law.Surd:
		return surd(args[0].Span, args[1].Span, args[2].Span, args[3].Span)
	case law.Lookup:
		if _, ok := a.tables[n]; !ok {
			a.tables[n] = Between(slices.Min(n.Table), slices.Max(n.Table))
		}
		return a.tables[n]
	case law.Rank:
		return Between(0, int64(len(n.Table)))
	case law.Len:
		return args[0].length
	case law.Item, law.MinOf, law.MaxOf:
		return args[0].Span.join(nothing)
	case law.SumOf:
		return binary(law.Mul, args[0].Span, args[0].length).join(nothing)
	case law.XorOf:
		return args[0].Span.filled()
	case law.GcdOf:
		return args[0].Span.magnitudes().join(nothing)
	}
	switch {
	case n.Op == law.Sub && args[0].Span.AtLeast(0) && partOf(a.Definition(n.Args[1]), n.Args[0]):
		return binary(n.Op, args[0].Span, args[1].Span).meet(nonNegative)
	case law.Binary(n.Op) != nil:
		return binary(n.Op, args[0].Span, args[1].Span)
	case law.Unary(n.Op) != nil:
		return unary(n.Op, args[0].Span)
	}
	return Span{}
}

// partOf reports whether part is at most whole by its form, given that whole is not negative.
// Spans alone would let x - x // 3 be negative.
func partOf(part, whole *law.Node) bool {
	if law.Equal(part, whole) {
		return true
	}
	switch part.Op {
	case law.Div, law.Mod, law.Lowbit, law.LowFib, law.Isqrt, law.DigitSum, law.Popcount, law.BitLen, law.Ctz:
		return law.Equal(part.Args[0], whole)
	case law.Min, law.BitAnd:
		return law.Equal(part.Args[0], whole) || law.Equal(part.Args[1], whole) ||
			part.Op == law.Min && law.Equal(law.Apply(law.Max, part.Args...), whole)
	}
	return false
}
