package symbolic

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/law"
)

var arithmetic = map[syntax.Token]law.Op{
	syntax.PLUS: law.Add, syntax.MINUS: law.Sub, syntax.STAR: law.Mul, syntax.SLASHSLASH: law.Div, syntax.PERCENT: law.Mod,
	syntax.AMP: law.BitAnd, syntax.PIPE: law.BitOr, syntax.CIRCUMFLEX: law.BitXor, syntax.LTLT: law.Mul, syntax.GTGT: law.Div,
}

func (r *reader) unary(op syntax.Token, x value) value {
	if c, ok := x.(constant); ok && op == syntax.MINUS && c.Type() == "float" {
		return constant{-c.Value.(starlark.Float)}
	}
	switch op {
	case syntax.NOT:
		return truth{r.Not(r.test(x))}
	case syntax.PLUS:
		return number{r.number(x)}
	case syntax.MINUS:
		return number{r.Neg(r.number(x))}
	case syntax.TILDE:
		return number{r.Plus(r.Neg(r.number(x)), -1)}
	}
	return refuse("%v is not understood", op)
}

// withBoth is with for two values.
func (r *reader) withBoth(x, y value, f func(x, y value) value) value {
	return r.with(x, func(x value) value { return r.with(y, func(y value) value { return f(x, y) }) })
}

func (r *reader) binary(op syntax.Token, x, y value) value {
	if _, isArithmetic := arithmetic[op]; isArithmetic || op == syntax.SLASH {
		return r.roughly(func() value { return r.combine(op, x, y) })
	}
	return truth{r.test(r.roughly(func() value { return truth{r.compare(op, x, y)} }))}
}

func (r *reader) compare(op syntax.Token, x, y value) term {
	switch op {
	case syntax.EQL:
		return r.equal(x, y)
	case syntax.NEQ:
		return r.Not(r.equal(x, y))
	case syntax.LT:
		return r.less(x, y)
	case syntax.GT:
		return r.less(y, x)
	case syntax.LE:
		return r.Not(r.less(y, x))
	case syntax.GE:
		return r.Not(r.less(x, y))
	case syntax.IN:
		return r.contains(y, x)
	}
	return r.Not(r.contains(y, x))
}

func (r *reader) combine(op syntax.Token, x, y value) value {
	return r.withBoth(x, y, func(x, y value) value {
		a, isNumber := x.(number)
		b, bothNumbers := y.(number)
		switch kx, ky := r.kindOf(x), r.kindOf(y); {
		case isNumber && bothNumbers:
			return number{r.integers(op, a.Term, b.Term)}
		case op == syntax.PLUS && kx == ky && kx <= list, op == syntax.PIPE && kx == set && ky == set:
			return r.newSequence(kx, slices.Concat(r.items(x), r.items(y)))
		case op == syntax.STAR && kx <= list:
			return r.repeat(x, r.number(y))
		case op == syntax.STAR && ky <= list:
			return r.repeat(y, r.number(x))
		case op == syntax.PLUS && x == place{} && bothNumbers:
			return place{r.small(y)}
		}
		return refuse("%v is not understood on these values", op)
	})
}

func (r *reader) integers(op syntax.Token, a, b term) term {
	meaning, ok := arithmetic[op]
	switch {
	case !ok:
		refuse("%v is not understood on integers", op)
	case op == syntax.LTLT || op == syntax.GTGT:
		b = r.power(r.Int(2), b)
	case meaning == law.Div || meaning == law.Mod:
		r.fault(r.Eq(b, r.False), "a division by zero")
	}
	return r.Apply(meaning, a, b)
}

func (r *reader) power(base, exponent term) term {
	const mostExponent = 128
	if !exponent.Within(math.MinInt64, mostExponent) || !exponent.IsConst() && !base.IsConst() {
		refuse("a power is not understood")
	}
	r.fault(r.Lt(exponent, r.False), "an exponent is negative")
	if base.IsConst() {
		return r.Power(base.Const, exponent)
	}
	result := r.True
	for range exponent.Const.Int64() {
		result = r.Mul(result, base)
	}
	return result
}

func (r *reader) repeat(v value, times term) value {
	const mostCopies = 64
	if !times.Within(math.MinInt64, mostCopies) {
		return refuse("a list is repeated too often")
	}
	var copies []item
	for i := range times.Hi.Int64() {
		copies = append(copies, r.guarded(r.Lt(r.Int(i), times), r.counted(v))...)
	}
	return r.newSequence(r.kindOf(v), copies)
}

func (r *reader) equal(x, y value) term {
	return r.withBoth(x, y, func(x, y value) value {
		if same, ok := r.equalPlaces(x, y); ok {
			return truth{r.Bool(same)}
		}
		switch x := x.(type) {
		case number:
			if y, ok := y.(number); ok {
				return truth{r.Eq(x.Term, y.Term)}
			}
		case truth:
			if y, ok := y.(truth); ok {
				return truth{r.Either(x.Term, y.Term, r.Not(y.Term))}
			}
		case *sequence:
			if y, ok := y.(*sequence); ok && x.kind == y.kind && x.kind <= list {
				return truth{r.equalItems(x, y)}
			}
		}
		if isSymbol(x) && isKnown(y) || isSymbol(y) && isKnown(x) {
			return truth{r.Bool(x == y)}
		}
		return refuse("a comparison is not understood")
	}).(truth).Term
}

// isSymbol reports a value that equals only itself.
func isSymbol(v value) bool {
	c, ok := v.(constant)
	return ok && c.Type() != "float"
}

func isKnown(v value) bool {
	switch v := v.(type) {
	case number, truth, *piles:
		return true
	case *sequence:
		return v.kind != word
	}
	return isSymbol(v)
}

func (r *reader) equalItems(x, y *sequence) term {
	if len(r.items(y)) == 0 {
		return r.Not(r.test(x))
	}
	if len(r.items(x)) > 0 && x.extent != nil && x.extent == y.extent {
		return r.True
	}
	xs, ys := r.values(x), r.values(y)
	same := r.Bool(len(xs) == len(ys))
	for i := 0; same != r.False && i < len(xs); i++ {
		same = r.And(same, r.equal(xs[i], ys[i]))
	}
	return same
}

func (r *reader) less(x, y value) term {
	return r.withBoth(x, y, func(x, y value) value {
		if x == (pileCount{}) && r.small(y) <= 1 || y == (pileCount{}) && r.small(x) <= 0 { // there is a pile in hand
			return truth{r.Bool(y == pileCount{})}
		} else if k := r.kindOf(x); k > list || k != r.kindOf(y) {
			return truth{r.Lt(r.number(x), r.number(y))}
		}
		xs, ys := r.values(x), r.values(y)
		less := r.Bool(len(xs) < len(ys))
		for i := min(len(xs), len(ys)) - 1; i >= 0; i-- {
			less = r.Either(r.equal(xs[i], ys[i]), less, r.less(xs[i], ys[i]))
		}
		return truth{less}
	}).(truth).Term
}

func (r *reader) contains(collection, x value) term {
	if s, ok := collection.(span); ok && s.step == r.True {
		return r.Between(s.start, r.number(x), r.Plus(s.stop, -1))
	}
	return r.some(collection, func(v value) term { return r.equal(x, v) })
}
