package words

import (
	"maps"
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/verify/proof/bdd"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
)

// A relation ties a term's helper to its variables. It always allows the true value, and if exact no other.
type relation struct {
	bdd.Node
	exact bool
}

var unknown = relation{Node: bdd.True}

// through turns a set over the helpers of some terms into one over their variables, in which it may hold.
func (s *Space) through(f bdd.Node, terms ...*logic.Term) relation {
	result := relation{f, true}
	for i, t := range terms {
		if t.Op != logic.Var && !t.IsConst() && !slices.Contains(terms[:i], t) {
			r := s.relation(t)
			result = relation{s.Project(result.Node, r.Node, s.helper(t)), result.exact && r.exact}
		}
	}
	return result
}

func (s *Space) relation(t *logic.Term) relation {
	r, ok := s.relations[t]
	if !ok {
		r = s.define(t, s.helper(t))
		if r == unknown {
			r.Node = s.byPieces(t, s.helper(t))
		}
		r.Node = s.And(r.Node, s.Range(s.helper(t)))
		s.relations[t] = r
	}
	return r
}

// stated returns the relation that a condition states, which only the true value meets.
func (s *Space) stated(condition *logic.Term) relation {
	set := s.Where(condition)
	return relation{set.May, set.Sure == set.May}
}

func (s *Space) is(v *logic.Term, n *big.Int) bdd.Node {
	return s.Where(s.pool.Eq(v, s.pool.Big(n))).May
}

// define returns the relation by which v is t.
func (s *Space) define(t, v *logic.Term) relation {
	p := s.pool
	switch t.Op {
	case logic.Sum:
		return s.stated(p.Eq(v, t))
	case logic.Choice:
		return s.stated(p.Either(t.Args[0], p.Eq(v, t.Args[1]), p.Eq(v, t.Args[2])))
	case logic.Steps:
		leaves := map[int64]bdd.Node{}
		return s.through(s.steps(s.wordFor(t.Args[0]), t.Starts, func(i int) bdd.Node {
			if _, ok := leaves[t.Values[i]]; !ok {
				leaves[t.Values[i]] = s.is(v, big.NewInt(t.Values[i]))
			}
			return leaves[t.Values[i]]
		}), t.Args[0])
	case logic.Golden:
		return s.golden(t.Args[0], v)
	case logic.FibOnes:
		if w := s.wordFor(t.Args[0]); w.fibonacci && w.offset.Sign() == 0 {
			return s.through(s.ofDigits(law.Popcount, w, v), t.Args[0])
		}
		return unknown
	case logic.Digit:
		return unknown
	case logic.Call:
		return s.call(t, v)
	}
	a, b := t.Args[0], t.Args[len(t.Args)-1]
	switch t.Law {
	case law.Mul, law.Div, law.Mod:
		return s.arithmetic(t, v)
	case law.BitAnd:
		return s.bitwise(v, a, b, s.And)
	case law.BitOr:
		return s.bitwise(v, a, b, s.Or)
	case law.BitXor:
		return s.bitwise(v, a, b, s.Xor)
	case law.Ctz, law.Lowbit, law.LowFib, law.Popcount:
		if w := s.wordFor(a); w.offset.Sign() == 0 && w.fibonacci == (t.Law == law.LowFib) {
			return s.through(s.ofDigits(t.Law, w, v), a)
		}
	case law.LeastFactor:
		return s.leastFactor(a, v)
	}
	return unknown
}

// onlyVariable returns that of a term which has just one and does not bind it, or nil.
func onlyVariable(t *logic.Term) *logic.Term {
	binds := false
	logic.Walk(func(t *logic.Term) { binds = binds || t.Op == logic.Exists }, t)
	if vars := t.Vars(); len(vars) == 1 && !binds {
		return vars[0]
	}
	return nil
}

// byPieces bounds a term of one variable by its interval on each piece. Each value of a small one is a piece.
func (s *Space) byPieces(t, v *logic.Term) bdd.Node {
	p, x := s.pool, onlyVariable(t)
	if x == nil {
		return bdd.True
	}
	bounded := bdd.False
	for lo := x.Lo; lo.Cmp(x.Hi) <= 0; {
		hi := x.Hi
		if at := slices.IndexFunc(s.Breaks, func(next *big.Int) bool { return next.Cmp(lo) > 0 }); x.IsSmall() {
			hi = lo
		} else if at >= 0 && s.Breaks[at].Cmp(hi) <= 0 {
			hi = new(big.Int).Sub(s.Breaks[at], big.NewInt(1))
		}
		piece := p.Substitute(t, []*logic.Term{x}, []*logic.Term{p.Whole(lo, hi).Value})
		within := p.And(p.Between(p.Big(lo), x, p.Big(hi)), p.Between(p.Big(piece.Lo), v, p.Big(piece.Hi)))
		lo, bounded = new(big.Int).Add(hi, big.NewInt(1)), s.Or(bounded, s.Where(within).May)
	}
	return bounded
}

func (s *Space) arithmetic(t, v *logic.Term) relation {
	const fewQuotients = 3
	p, a, b := s.pool, t.Args[0], t.Args[1]
	switch {
	case b.IsConst() && p.Sub(p.Div(p.Big(a.Hi), b), p.Div(p.Big(a.Lo), b)).Within(0, fewQuotients):
		cases := p.False
		for q := p.Div(p.Big(a.Lo), b); p.Le(p.Mul(q, b), a) != p.False; q = p.Plus(q, 1) {
			rest := p.Sub(a, p.Mul(q, b))
			value := map[law.Op]*logic.Term{law.Div: q, law.Mod: rest}[t.Law]
			cases = p.Or(cases, p.And(p.Between(p.False, rest, p.Plus(b, -1)), p.Eq(v, value)))
		}
		return s.stated(cases)
	case b.IsConst() && t.Law == law.Div:
		return s.stated(p.Between(p.Mul(b, v), a, p.Plus(p.Mul(b, p.Plus(v, 1)), -1)))
	case b.IsPowerOfTwo() && s.isBinary(a, v):
		return s.bitwise(v, a, p.Plus(b, -1), s.And)
	case b.IsConst():
		return s.stated(p.Eq(v, p.Sub(a, p.Mul(b, p.Div(a, b)))))
	case b == p.Modulus || a == p.Modulus && t.Law == law.Mul: // the pool has said all that is cheap to say
		return unknown
	case onlyVariable(t) != nil && onlyVariable(t).IsSmall(): // pieces are cheaper
		return unknown
	case t.Law == law.Mul && a.IsSmall():
		a, b = b, a
	case !b.IsSmall() && t.Law == law.Mod:
		return s.remainder(a, b, v)
	case !b.IsSmall():
		return unknown
	}
	cases := p.False
	for n := b.Lo.Int64(); n <= b.Hi.Int64(); n++ {
		cases = p.Or(cases, p.And(p.Eq(b, p.Int(n)), p.Eq(v, p.Apply(t.Law, a, p.Int(n)))))
	}
	return s.stated(cases)
}

func (s *Space) bitwise(v, a, b *logic.Term, op func(a, b bdd.Node) bdd.Node) relation {
	if !s.isBinary(v, a, b) {
		return unknown
	}
	all := bdd.True
	for place := range max(v.Magnitude().BitLen(), a.Magnitude().BitLen(), b.Magnitude().BitLen()) + 1 {
		all = s.Minus(all, s.Xor(s.bit(v, place), op(s.bit(a, place), s.bit(b, place))))
	}
	return s.through(all, a, b)
}

// ofDigits returns where v is the count of a word's digits that are 1, or the place or the weight of the lowest.
func (s *Space) ofDigits(op law.Op, w *word, v *logic.Term) bdd.Node {
	if op == law.Popcount {
		after := make([]bdd.Node, len(w.levels)+1) // by how many of the higher digits are 1
		for count := range after {
			after[count] = s.is(v, big.NewInt(int64(count)))
		}
		for _, level := range w.levels {
			for count := range len(after) - 1 {
				after[count] = s.If(s.Bit(level), after[count+1], after[count])
			}
			after = after[:len(after)-1]
		}
		return after[0]
	}
	set := s.is(v, new(big.Int))
	for place, level := range slices.Backward(w.levels) {
		value := w.weights[place]
		if op == law.Ctz {
			value = big.NewInt(int64(place))
		}
		set = s.If(s.Bit(level), s.is(v, value), set)
	}
	return set
}

// golden is GoldenShift.
func (s *Space) golden(a, v *logic.Term) relation {
	p := s.pool
	before := p.Var(new(big.Int), a.Hi)
	w := s.word(before)
	if !w.fibonacci {
		return unknown
	}
	s.Lemmas[GoldenShift] = true
	gap := linear{constant: big.NewInt(1)}
	gap.add(big.NewInt(1), &word{offset: w.offset, weights: w.weights[1:], levels: w.levels})
	gap.add(big.NewInt(-1), s.word(v))
	shifted := s.And(s.And(s.Range(before, v), s.atMostZero(gap)), s.atMostZero(gap.negated()))
	positive, zero := s.stated(p.Eq(p.Plus(before, 1), a)), s.stated(p.And(p.Eq(a, p.False), p.Eq(v, p.False)))
	return relation{s.Or(s.Project(shifted, positive.Node, before), zero.Node), positive.exact && zero.exact}
}

// remainder is Divisors. For positive a and m: a power of 2 divides a if it is at most the lowest bit of a.
// A divisor has no higher lowest bit than a, and is a power of 2 if a is one.
func (s *Space) remainder(a, m, v *logic.Term) relation {
	s.Lemmas[Divisors] = true
	p := s.pool
	given := func(a, b *logic.Term) *logic.Term { return p.Or(p.Not(a), b) }
	lowA, lowM, divides := p.Apply(law.Lowbit, a), p.Apply(law.Lowbit, m), p.Eq(v, p.False)
	facts := p.And(
		p.Between(p.False, v, p.Plus(m, -1)),
		given(p.Lt(a, m), p.Eq(v, a)),
		given(p.Between(m, a, p.Plus(p.Add(m, m), -1)), p.Eq(v, p.Sub(a, m))),
		given(p.Or(p.Eq(a, p.Add(m, m)), p.And(p.Eq(lowM, m), p.Le(m, lowA))), divides),
		given(divides, p.And(p.Le(lowM, lowA), given(p.Eq(lowA, a), p.Eq(lowM, m)))),
	)
	return relation{Node: s.Where(given(p.And(p.Lt(p.False, a), p.Lt(p.False, m)), facts)).May}
}

// leastFactor is SmallPrimes.
func (s *Space) leastFactor(a, v *logic.Term) relation {
	s.Lemmas[SmallPrimes] = true
	p := s.pool
	facts := p.Either(p.Lt(a, p.Int(7*7)), p.Eq(v, a), p.Between(p.Int(7), v, a))
	for _, prime := range []int64{5, 3, 2} {
		facts = p.Either(p.Eq(p.Mod(a, p.Int(prime)), p.False), p.Eq(v, p.Int(prime)), facts)
	}
	return relation{Node: s.Where(p.Either(p.Le(a, p.True), p.Eq(v, p.True), facts)).May}
}

// call looks a value up in the graph of a function.
func (s *Space) call(t, v *logic.Term) relation {
	p, f := s.pool, t.Func
	var params []*logic.Term
	inside := p.True
	for i, param := range f.Params {
		params = append(params, p.Var(param.Lo, param.Hi))
		inside = p.And(inside, p.Between(p.Big(param.Lo), t.Args[i], p.Big(param.Hi)))
	}
	graph := s.Moved(s.graph(f), append(slices.Clip(f.Params), f.Result), append(slices.Clip(params), v))
	passed := s.And(s.Range(params...), s.Where(p.Equal(params, t.Args)).May)
	return relation{Node: s.Or(s.Project(graph, passed, params...), s.Not(s.Where(inside).Sure))}
}

// graph begins by allowing any result, and narrows that by one level of calls at a time.
func (s *Space) graph(f *logic.Function) bdd.Node {
	const mostDepth = 200
	if graph, ok := s.graphs[f]; ok {
		return graph
	}
	calling := map[*logic.Term]bool{}
	var calls func(t *logic.Term) bool
	calls = func(t *logic.Term) bool {
		known, ok := calling[t]
		if !ok {
			known = t.Func == f || slices.ContainsFunc(t.Args, calls)
			calling[t] = known
		}
		return known
	}
	whole := s.And(s.Range(f.Params...), s.Range(f.Result))
	graph := whole
	for range mostDepth {
		s.graphs[f] = graph
		graph = s.And(whole, s.Where(s.pool.Eq(f.Result, f.Body)).May)
		s.pool.Spend(int64(len(s.sets) + len(s.relations)))
		maps.DeleteFunc(s.sets, func(t *logic.Term, _ Set) bool { return calls(t) })
		maps.DeleteFunc(s.relations, func(t *logic.Term, _ relation) bool { return calls(t) })
		if graph == s.graphs[f] {
			break
		}
	}
	return s.graphs[f]
}
