package proof

import (
	"maps"
	"math/big"
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
	"github.com/dabiao/dabiao/internal/verify/proof/symbolic"
)

// mostConstantBits bounds the constants of a game that is proved for all sizes. It is read on numbers with three
// times as many bits, so nothing that the pool settles by their intervals depends on where those end.
const mostConstantBits = 70

var endless = new(big.Int).Lsh(big.NewInt(1), 3*mostConstantBits)

// forever says so if a law of one number, which is proved within the limits, holds for all greater numbers too.
//
// Let the law have a period, and let each move from n choose some t, compare only t and n - t with constants, and leave
// only those or n, plus constants. If n is large, so is t or n - t, and that can lend or borrow a period with no change
// in the guard or in any value. So n has the value of n less a period. That is the theorem of Guy and Smith, and where
// t is small, the repeated window.
func (c claim) forever(proved account) (said []story.Phrase) {
	const share = 8 // of the limit, from where on all that must hold, and which the period and the constants may take
	far := c.shape.Max[0] / share
	if len(c.shape.Names) > 1 || c.spec.HasStart || !c.spec.AllValid || far < max(c.shape.Min[0], 1) ||
		proved.decisive || !slices.Equal(proved.ranks, c.shape.Names) {
		return nil
	}
	_ = logic.Try(func() { // the proof within the limits stands in any case
		p := logic.NewPool(c.budget)
		n := p.Var(big.NewInt(far), endless)
		period, reading := periodOf(p, n, translate(p, c.law, []term{n}).terms()), c.moves(p, []term{n}, nil)
		terms := slices.Collect(maps.Values(reading.Endings))
		theorem := story.Say("It holds for every greater size too, since a window as long as the largest move repeats.")
		for _, m := range reading.Moves {
			if len(m.Vars) > 1 {
				return
			}
			terms = append(terms, m.Vars...)
			if len(m.Vars) == 1 && m.Vars[0].Hi.BitLen() > mostConstantBits {
				theorem = story.Say("It holds for every greater size too, by the theorem of Guy and Smith.")
			}
			for _, part := range m.Parts {
				if !isShift(part.State[0], n, 1) {
					return
				}
			}
		}
		reach := p.Add(period, reachOf(p, n, append(terms, termsOf(reading.Moves)...)))
		if len(reading.Faults) == 0 && reach.Within(0, far) && (c.whole || c.staysASum(p)) && p.Widest <= mostConstantBits {
			said = []story.Phrase{theorem}
		}
	})
	return said
}

// staysASum reports whether piles of any size are read as games of their own, and dropped only where they have no moves.
func (c claim) staysASum(p *logic.Pool) bool {
	between := func(lo, hi *big.Int) symbolic.Reading { return c.moves(p, []term{p.Var(lo, hi)}, nil) }
	least := new(big.Int).Neg(endless)
	all := between(least, endless)
	return len(all.Faults) == 0 &&
		(all.Drops == p.False || between(big.NewInt(1), endless).Drops == p.False && len(between(least, new(big.Int)).Moves) == 0)
}

// periodOf returns one for some terms, in which n must occur only within remainders by constants.
func periodOf(p *logic.Pool, n term, terms []term) term {
	period := p.True
	for _, t := range terms {
		switch {
		case t == n:
			logic.Stop("the law has no period")
		case t.Op == logic.Applied && t.Law == law.Mod && t.Args[1].IsConst() && isShift(t.Args[0], n, 1):
			period = lcm(p, period, t.Args[1])
		case t.Mentions(n):
			period = lcm(p, period, periodOf(p, n, t.Args))
		}
	}
	return period
}

func lcm(p *logic.Pool, a, b term) term { return p.Div(p.Mul(a, b), p.Apply(law.Gcd, a, b)) }

// isShift reports whether a term is a constant, plus perhaps a sign times one of n, t and n - t.
func isShift(sum, n term, sign int64) bool {
	_, coefs, vars := sum.Addends()
	for i, v := range vars {
		want := big.NewInt(sign)
		if v != n && slices.Contains(vars, n) {
			want.Neg(want)
		}
		if v.Op != logic.Var || coefs[i].Cmp(want) != 0 {
			return false
		}
	}
	return len(vars) < 2 || len(vars) == 2 && slices.Contains(vars, n)
}

// reachOf returns the largest constant in some conditions and parts, which must compare only shifts.
func reachOf(p *logic.Pool, n term, terms []term) term {
	reach := p.False
	note := func(constant *big.Int) { reach = p.Max(reach, p.Abs(p.Big(constant))) }
	logic.Walk(func(t term) {
		switch t.Op {
		case logic.And, logic.Not:
		case logic.AtMostZero, logic.IsZero:
			if !isShift(t.Args[0], n, 1) && !isShift(t.Args[0], n, -1) {
				logic.Stop("a move compares something else")
			}
		case logic.Sum:
			note(t.Const)
		case logic.Var:
			if t != n {
				note(t.Lo)
			}
			if t.Hi.BitLen() <= mostConstantBits {
				note(t.Hi)
			}
		default:
			logic.Stop("a move is not linear")
		}
	}, terms...)
	return reach
}
