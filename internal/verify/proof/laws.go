package proof

import (
	"maps"
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
)

// A statement is a law in terms of some numbers. A term that the law does not give is nil.
type statement struct {
	value      term
	lose, draw term // which never both hold
	faults     term // where a function that calls itself might not end, or leave its intervals
}

func (s statement) terms() []term {
	if s.value == nil {
		return []term{s.lose, s.draw}
	}
	return []term{s.lose, s.draw, s.value}
}

// breaks returns the numbers around those at which the law changes its case, and their squares.
func (s statement) breaks() (breaks []*big.Int) {
	const mostStarts = 16
	around := func(start *big.Int) {
		for gap := range int64(4) {
			near := new(big.Int).Add(start, big.NewInt(1-gap))
			breaks = append(breaks, near, new(big.Int).Mul(near, near))
		}
	}
	logic.Walk(func(t term) {
		if t.Op == logic.AtMostZero && t.Args[0].Op == logic.Sum && len(t.Args[0].Args) == 1 {
			around(new(big.Int).Add(new(big.Int).Abs(t.Args[0].Const), big.NewInt(1)))
		}
		for i := 0; len(t.Starts) <= mostStarts && i < len(t.Starts) && !t.Args[0].IsSmall(); i++ {
			around(big.NewInt(t.Starts[i]))
		}
	}, s.terms()...)
	if breaks != nil {
		breaks = append(breaks, big.NewInt(1), big.NewInt(2))
	}
	slices.SortFunc(breaks, (*big.Int).Cmp)
	return breaks
}

// A translator turns the expressions of one law into terms.
type translator struct {
	*logic.Pool
	law    *law.Law
	faults term
}

// A scope is where an expression stands.
type scope struct {
	vars  map[string]term
	path  term
	depth int

	self    string // the recursive function that it is in
	current *logic.Function
}

func translate(p *logic.Pool, l *law.Law, numbers []term) statement {
	if len(numbers) != len(l.Shape.Names) || l.Check() != nil {
		logic.Stop("the law is of other numbers")
	}
	t, top := &translator{p, l, p.False}, scope{vars: map[string]term{}, path: p.True}
	for i, name := range l.Shape.Names {
		top.vars[name] = numbers[i]
	}
	s := statement{draw: p.False}
	if l.Value != nil {
		s.value = t.term(l.Value, top)
	}
	if l.Draw != nil {
		s.draw = p.Holds(t.term(l.Draw, top))
	}
	s.lose = p.And(p.Not(s.draw), p.Holds(t.term(l.Losing(), top)))
	s.faults = t.faults
	return s
}

func (t *translator) term(n *law.Node, in scope) term {
	switch n.Op {
	case law.Const:
		return t.Int(n.Int)
	case law.Var:
		return in.vars[n.Name]
	case law.Let:
		bound := t.term(n.Args[0], in)
		in.vars = maps.Clone(in.vars)
		in.vars[n.Name] = bound
		return t.term(n.Args[1], in)
	case law.If:
		return t.choice(n, in)
	case law.Len, law.SumOf:
		return t.ofDigits(n.Op, n.Args[0], in)
	}
	if _, gives := n.Op.Signature(); gives == law.List || n.Op.Binds() {
		logic.Stop("%v is beyond the prover", n.Op)
	}
	args := make([]term, len(n.Args))
	for i, arg := range n.Args {
		args[i] = t.term(arg, in)
	}
	if n.Op == law.Call {
		return t.call(t.law.Func(n.Name), args, in)
	}
	return t.apply(n, args)
}

func (t *translator) choice(n *law.Node, in scope) term {
	test := t.Holds(t.term(n.Args[0], in))
	branch := func(n *law.Node, where term) term {
		inner := in
		inner.path = t.And(in.path, where)
		if where == t.False {
			return t.False
		}
		return t.term(n, inner)
	}
	return t.If(test, branch(n.Args[1], test), branch(n.Args[2], t.Not(test)))
}

func (t *translator) apply(n *law.Node, args []term) term {
	a, b := args[0], args[len(args)-1]
	switch n.Op {
	case law.Eq:
		return t.Eq(a, b)
	case law.Ne:
		return t.Not(t.Eq(a, b))
	case law.Lt:
		return t.Lt(a, b)
	case law.Le:
		return t.Le(a, b)
	case law.And:
		return t.And(t.Holds(a), t.Holds(b))
	case law.Or:
		return t.Or(t.Holds(a), t.Holds(b))
	case law.Not:
		return t.Not(t.Holds(a))
	case law.Differ:
		return t.Either(t.Holds(a), t.Not(t.Holds(b)), t.Holds(b))
	case law.Lookup:
		return t.Lookup(a, n.Table)
	case law.Rank:
		counts := make([]int64, len(n.Table)+1)
		for i := range counts {
			counts[i] = int64(i)
		}
		return t.Steps(a, n.Table, counts)
	case law.In:
		return t.In(a, n.Table)
	case law.Surd:
		return t.surd(args[0], args[1], args[2], args[3])
	}
	if len(args) > 2 {
		logic.Stop("%v is beyond the prover", n.Op)
	}
	return t.Apply(n.Op, args...)
}

// ofDigits returns the count or the sum of a list, which must be the digits of a number.
func (t *translator) ofDigits(op law.Op, list *law.Node, in scope) term {
	switch isDigits := list.Op == law.Digits && list.Args[1].Op == law.Const && list.Args[1].Int >= 2; {
	case list.Op == law.FibDigits && op == law.SumOf:
		return t.FibOnes(t.term(list.Args[0], in))
	case list.Op == law.FibDigits:
		return t.Length(t.term(list.Args[0], in), 2, func(before, last *big.Int) *big.Int { return new(big.Int).Add(before, last) })
	case isDigits && op == law.Len:
		base := list.Args[1].Int
		return t.Length(t.term(list.Args[0], in), base, func(_, last *big.Int) *big.Int { return new(big.Int).Mul(last, big.NewInt(base)) })
	case isDigits && list.Args[1].Is(2):
		return t.Apply(law.Popcount, t.term(list.Args[0], in))
	}
	logic.Stop("%v of a list is beyond the prover", op)
	return nil
}

// surd is floor((a + b√c) / d), which for c = 5 is floor((a - b + 2bφ) / d).
func (t *translator) surd(a, b, c, d term) term {
	if c != t.Int(5) || !d.IsConst() || d.Lo.Sign() <= 0 {
		logic.Stop("only multiples of φ are within the prover's reach")
	}
	rest := t.Sub(a, b)
	if t.Mod(rest, t.Int(2)) == t.False && t.Mod(d, t.Int(2)) == t.False {
		return t.Div(t.Add(t.Div(rest, t.Int(2)), t.Golden(b)), t.Div(d, t.Int(2)))
	}
	return t.Div(t.Add(rest, t.Golden(t.Add(b, b))), d)
}

func (t *translator) call(f *law.Func, args []term, in scope) term {
	const mostDepth = 16
	recursive := false
	law.Walk(f.Body, func(n *law.Node) { recursive = recursive || n.Op == law.Call && n.Name == f.Name })
	switch {
	case in.depth == mostDepth:
		logic.Stop("functions call one another")
	case f.Name == in.self:
		fine := t.Lt(t.Add(args...), t.Add(in.current.Params...))
		for i, param := range in.current.Params {
			fine = t.And(fine, t.Between(t.Big(param.Lo), args[i], t.Big(param.Hi)))
		}
		t.faults = t.Or(t.faults, t.And(in.path, t.Not(fine)))
		return t.Call(in.current, args)
	case recursive:
		return t.Call(t.function(f, args, in.depth+1), args)
	}
	return t.body(f, args, scope{path: in.path, depth: in.depth + 1})
}

func (t *translator) body(f *law.Func, args []term, in scope) term {
	in.vars = map[string]term{}
	for i, name := range f.Params {
		in.vars[name] = args[i]
	}
	return t.term(f.Body, in)
}

// function guesses an interval for the result of a recursive function. Its faults show by induction that it is right.
func (t *translator) function(f *law.Func, args []term, depth int) *logic.Function {
	const guesses, ample = 4, 255
	var params []term
	for _, arg := range args {
		params = append(params, t.Var(t.Min(t.Big(arg.Lo), t.False).Lo, arg.Hi))
	}
	faults, lo, hi := t.faults, t.False, t.False
	for guess := 1; ; guess++ {
		if guess == guesses {
			hi = t.Max(hi, t.Int(ample))
		}
		t.faults = faults
		current := &logic.Function{Params: params, Result: t.Var(lo.Lo, hi.Lo)}
		current.Body = t.body(f, params, scope{path: t.True, depth: depth, self: f.Name, current: current})
		if within := t.Between(lo, current.Body, hi); within == t.True || guess == guesses {
			t.faults = t.Or(t.faults, t.Not(within))
			return current
		}
		lo, hi = t.Min(lo, t.Big(current.Body.Lo)), t.Max(hi, t.Big(current.Body.Hi))
	}
}
