package proof

import (
	"errors"
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
	"github.com/dabiao/dabiao/internal/verify/proof/symbolic"
	"github.com/dabiao/dabiao/internal/work"
)

// A layout is a way to write the states of a game. None is unsound: a poor one only makes the prover give up.
type layout struct {
	box       []interval // of each number of a state
	fibonacci bool

	// The numbers that are split are written as a quotient and a remainder by the modulus:
	// a constant, plus multiples of numbers that no move changes.
	split    []bool
	constant *big.Int
	coefs    []*big.Int
}

type interval struct{ lo, hi *big.Int }

func (c claim) limits() (box []interval) {
	for i := range c.shape.Names {
		box = append(box, interval{big.NewInt(c.shape.Min[i]), big.NewInt(c.shape.Max[i])})
	}
	return box
}

// A sketch is a first reading of a claim, from which to choose layouts.
type sketch struct {
	pool   *logic.Pool
	box    []interval
	state  []term
	moving []bool
	terms  []term // all that the rules and the law are made of
}

func variables(p *logic.Pool, box []interval) (values []term) {
	for _, within := range box {
		values = append(values, p.Whole(within.lo, within.hi).Value)
	}
	return values
}

func (c claim) sketch(b *work.Budget) sketch {
	p := logic.NewPool(b)
	k := sketch{pool: p, box: c.limits()}
	k.state = variables(p, k.box)
	roots := translate(p, c.law, k.state).terms()
	var truths []bool
	if c.spec.HasStart {
		first := symbolic.Start(p, c.file, k.state)
		k.box, truths = hull(p, first), first.Truths
		if k.box == nil {
			logic.Stop("the first state is not understood")
		}
		k.state = variables(p, k.box)
		if c.law.States != nil {
			roots = append(roots, translate(p, c.law.States, k.state).terms()...)
		}
	}
	reading := c.moves(p, k.state, truths)
	k.moving = changed(reading.Moves, k.state)
	logic.Walk(func(t term) { k.terms = append(k.terms, t) }, append(roots, termsOf(reading.Moves)...)...)
	for i, within := range k.box {
		if k.moving[i] && within.lo.Sign() > 0 {
			k.box[i].lo = new(big.Int)
		}
	}
	return k
}

// hull returns intervals that hold the first states, and both values of any that is a truth value.
func hull(p *logic.Pool, first symbolic.Reading) (box []interval) {
	for i, isTruth := range first.Truths {
		var ends []*big.Int
		if isTruth {
			ends = append(ends, p.False.Const, p.True.Const)
		}
		for _, m := range first.Moves {
			for _, part := range m.Parts {
				ends = append(ends, part.State[i].Lo, part.State[i].Hi)
			}
		}
		if ends == nil {
			return nil
		}
		box = append(box, interval{slices.MinFunc(ends, (*big.Int).Cmp), slices.MaxFunc(ends, (*big.Int).Cmp)})
	}
	return box
}

// changed reports for each number of a state whether some move may leave it different.
func changed(moves []symbolic.Move, state []term) []bool {
	moving := make([]bool, len(state))
	for _, m := range moves {
		for _, part := range m.Parts {
			for i, t := range part.State {
				moving[i] = moving[i] || t != state[i]
			}
		}
	}
	return moving
}

func termsOf(moves []symbolic.Move) (terms []term) {
	for _, m := range moves {
		terms = append(terms, m.Guard)
		for _, part := range m.Parts {
			terms = append(append(terms, part.Guard), part.State...)
		}
	}
	return terms
}

// has reports whether some operator is applied to a number that is not small.
func (k sketch) has(ops ...law.Op) bool {
	return slices.ContainsFunc(k.terms, func(t term) bool {
		return t.Op == logic.Applied && slices.Contains(ops, t.Law) && !t.Args[0].IsSmall()
	})
}

func (k sketch) uses(op logic.Op) bool {
	return slices.ContainsFunc(k.terms, func(t term) bool { return t.Op == op })
}

// layouts lists those that may serve, the most promising first.
func (k sketch) layouts(hasStart bool) []layout {
	const cheapModulus = 32
	plain := layout{box: k.box, fibonacci: k.uses(logic.Golden) || k.uses(logic.FibOnes) || k.has(law.LowFib)}
	modulus, dividends := k.modulus(hasStart)
	if modulus == nil {
		return []layout{plain}
	}
	split := plain
	constant, coefs, vars := modulus.Addends()
	split.constant = constant
	for i, number := range k.state {
		coef := new(big.Int)
		if at := slices.Index(vars, number); at >= 0 {
			coef = coefs[at]
		}
		divided := k.moving[i] || slices.ContainsFunc(dividends, func(t term) bool { return t.Mentions(number) })
		split.coefs, split.split = append(split.coefs, coef), append(split.split, divided && coef.Sign() == 0 && !number.IsSmall())
	}
	looksAtDigits := plain.fibonacci || k.uses(logic.Call) || k.has(law.Div, law.BitAnd, law.BitOr, law.BitXor, law.Ctz, law.Lowbit, law.Popcount)
	switch {
	case !modulus.IsConst():
		return []layout{split}
	case looksAtDigits && modulus.Within(0, cheapModulus):
		return []layout{plain, split}
	}
	return []layout{split, plain}
}

// modulus returns one that serves for the divisions which would be dear in plain digits, and what those divide.
func (k sketch) modulus(constantOnly bool) (modulus term, dividends []term) {
	const smallDividend, mostCommon = 4096, 1 << 24
	for _, t := range k.terms {
		if t.Op != logic.Applied || t.Law != law.Mod && t.Law != law.Div {
			continue
		}
		a, m := t.Args[0], t.Args[1]
		switch _, _, vars := m.Addends(); {
		case !m.IsConst():
			if constantOnly || m.Lo.Sign() <= 0 || slices.ContainsFunc(vars, func(v term) bool { return !k.isParameter(v) }) {
				continue
			}
			modulus = m
		case a.Within(-smallDividend, smallDividend) || t.Law == law.Mod && m.IsPowerOfTwo() || t.Law == law.Div && m.IsSmall():
			continue
		case modulus == nil:
			modulus = m
		case modulus.IsConst():
			common := lcm(k.pool, modulus, m)
			modulus = k.pool.Max(modulus, m)
			if common.Within(0, mostCommon) {
				modulus = common
			}
		}
		dividends = append(dividends, a)
	}
	return modulus, dividends
}

func (k sketch) isParameter(v term) bool {
	at := slices.Index(k.state, v)
	return at >= 0 && !k.moving[at]
}

// fewCases returns the first parameter with few values by which something is multiplied or divided, or -1.
func (k sketch) fewCases() int {
	return slices.IndexFunc(k.state, func(v term) bool {
		return k.isParameter(v) && !v.IsConst() && v.IsSmall() && slices.ContainsFunc(k.terms, func(t term) bool {
			return t.Op == logic.Applied && !t.Args[len(t.Args)-1].IsConst() && t.Mentions(v) &&
				(t.Law == law.Mul || t.Law == law.Div || t.Law == law.Mod)
		})
	})
}

// prove tries each way in turn, until one proves the claim or refutes it.
func (c claim) prove(b *work.Budget) (proved account) {
	k := c.sketch(b)
	var ways []func(*work.Budget) account
	for _, l := range k.layouts(c.spec.HasStart) {
		ways = append(ways, func(b *work.Budget) account { return c.proveIn(b, l) })
	}
	if at := k.fewCases(); at >= 0 && !c.spec.HasStart {
		byCases := func(b *work.Budget) account { return c.proveCases(b, at) }
		multiplies := slices.ContainsFunc(k.terms, func(t term) bool { return t.Op == logic.Applied && t.Law == law.Mul })
		ways = append(ways, byCases)
		if multiplies {
			ways = ways[len(ways)-1:]
		}
	}
	for _, way := range ways[:len(ways)-1] {
		err := logic.Try(func() { proved = way(b.Share(b.Left() * 2 / 3)) })
		if _, refuted := errors.AsType[*Refutation](err); refuted {
			logic.Stop("%w", err)
		} else if err == nil {
			return proved
		}
	}
	return ways[len(ways)-1](b)
}

// proveCases proves the claim for each value of one number of a position.
func (c claim) proveCases(b *work.Budget, at int) (proved account) {
	const auditEvery = 32
	for n := c.shape.Min[at]; n <= c.shape.Max[at]; n++ {
		one := c.fixing(at, n)
		one.unaudited = c.unaudited || (c.shape.Max[at]-n)%auditEvery != 0
		proved.join(one.prove(b))
	}
	proved.cases = append(proved.cases, c.shape.Names[at])
	return proved
}

// fixing narrows the limits of one number to a single value.
func (c claim) fixing(at int, n int64) claim {
	c.shape.Min, c.shape.Max = slices.Clone(c.shape.Min), slices.Clone(c.shape.Max)
	c.shape.Min[at], c.shape.Max[at] = n, n
	return c
}
