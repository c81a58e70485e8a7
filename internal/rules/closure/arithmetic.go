package closure

import (
	"math"
	"math/big"
	"math/bits"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/builtin"
)

const (
	divisionTicks = 2
	bigTicks      = 30 // for any operation past 64 bits, before its size counts
)

// An operator is an arithmetic one, at its place in the file.
type operator struct {
	token   syntax.Token
	inPlace bool // as in +=
	line    int
}

// arithmetic compiles an operation, with the path for integers of 64 bits written out for the commonest.
func (c *compiler) arithmetic(op operator, x operand, right syntax.Expr) expr {
	s := &site{m: c.m, x: x, operator: op}
	if op.token == syntax.SLASHSLASH || op.token == syntax.PERCENT {
		c.ticks += divisionTicks
	}
	if n, ok := smallLiteral(right); ok && n > 0 {
		if compiled := s.withLiteral(n); compiled != nil {
			return compiled
		}
	}
	s.y = c.operand(right)
	switch op.token {
	case syntax.PLUS:
		return func(f frame) value {
			a, b := s.x.get(f), s.y.get(f)
			if sum := a.n + b.n; a.isInt() && b.isInt() && (sum^a.n)&(sum^b.n) >= 0 {
				return integer(sum)
			}
			return s.calculate(a, b)
		}
	case syntax.MINUS:
		return func(f frame) value {
			a, b := s.x.get(f), s.y.get(f)
			if difference := a.n - b.n; a.isInt() && b.isInt() && (a.n^b.n)&(a.n^difference) >= 0 {
				return integer(difference)
			}
			return s.calculate(a, b)
		}
	case syntax.STAR:
		return func(f frame) value {
			a, b := s.x.get(f), s.y.get(f)
			if product, fits := builtin.Multiply(a.n, b.n); fits && a.isInt() && b.isInt() {
				return integer(product)
			}
			return s.calculate(a, b)
		}
	}
	return func(f frame) value {
		a, b := s.x.get(f), s.y.get(f)
		if n, fits := onWords(s.token, a.n, b.n); fits && a.isInt() && b.isInt() {
			return integer(n)
		}
		return s.calculate(a, b)
	}
}

// calculate stays a call, which keeps the frames of the closures small.
//
//go:noinline
func (s *site) calculate(a, b value) value { return s.m.calculate(s.operator, a, b) }

// withLiteral compiles an operation with a positive literal on the right, or returns nil.
func (s *site) withLiteral(n int64) expr {
	s.literal = n
	switch isPowerOfTwo := n&(n-1) == 0; {
	case s.token == syntax.PLUS:
		return func(f frame) value {
			a := s.x.get(f)
			if sum := a.n + s.literal; a.isInt() && sum > a.n {
				return integer(sum)
			}
			return s.calculate(a, integer(s.literal))
		}
	case s.token == syntax.MINUS:
		return func(f frame) value {
			a := s.x.get(f)
			if difference := a.n - s.literal; a.isInt() && difference < a.n {
				return integer(difference)
			}
			return s.calculate(a, integer(s.literal))
		}
	case s.token == syntax.PERCENT && isPowerOfTwo, s.token == syntax.SLASHSLASH && isPowerOfTwo:
		return func(f frame) value {
			switch a := s.x.get(f); {
			case !a.isInt():
				return s.calculate(a, integer(s.literal))
			case s.token == syntax.PERCENT:
				return integer(a.n & (s.literal - 1))
			default:
				return integer(a.n >> bits.TrailingZeros64(uint64(s.literal)))
			}
		}
	}
	return nil
}

// onWords works out an operation, if its operands and its result are ordinary integers of 64 bits.
func onWords(op syntax.Token, a, b int64) (int64, bool) {
	switch op {
	case syntax.PLUS:
		return a + b, (a+b^a)&(a+b^b) >= 0
	case syntax.PERCENT, syntax.SLASHSLASH:
		if b == 0 || a == math.MinInt64 {
			return 0, false
		}
		quotient, rest := floorDivide(a, b)
		if op == syntax.PERCENT {
			return rest, true
		}
		return quotient, true
	case syntax.AMP:
		return a & b, true
	case syntax.PIPE:
		return a | b, true
	case syntax.CIRCUMFLEX:
		return a ^ b, true
	case syntax.GTGT:
		return a >> uint64(b), uint64(b) <= math.MaxInt32
	case syntax.LTLT:
		return a << uint64(b), uint64(b) < 64 && a<<b>>b == a
	}
	return 0, false
}

func floorDivide(a, b int64) (quotient, rest int64) {
	if uint64(a|b)>>32 == 0 { // which many processors divide several times faster
		return int64(uint32(a) / uint32(b)), int64(uint32(a) % uint32(b))
	}
	quotient, rest = a/b, a%b
	if rest != 0 && rest^b < 0 {
		return quotient - 1, rest + b
	}
	return quotient, rest
}

// calculate works out an operation on any operands.
func (m *Machine) calculate(op operator, a, b value) value {
	m.line = op.line
	result := declined
	switch {
	case a.isNumber() && b.isNumber():
		result = m.onBig(op.token, a.big(), b.big())
	case op.token == syntax.PLUS && op.inPlace && a.is(kindList):
		if !m.extend(a, b).missing() {
			return a
		}
	case op.token == syntax.PLUS && a.kind() == b.kind():
		result = m.concatenate(a, b)
	case op.token == syntax.STAR && b.isInt():
		result = m.repeat(a, b.n)
	case op.token == syntax.STAR && a.isInt():
		result = m.repeat(b, a.n)
	case a.is(kindSet) && b.is(kindSet):
		result = m.onSets(op, a, b)
	}
	switch {
	case !result.missing():
		return result
	case op.inPlace:
		return m.slowChange("x "+op.token.String()+"= y; return x", a, b)
	}
	return m.slow("x "+op.token.String()+" y", a, b)
}

func (m *Machine) onBig(op syntax.Token, a, b *big.Int) value {
	long, short := max(len(a.Bits()), len(b.Bits())), min(len(a.Bits()), len(b.Bits()))
	m.spend(bigTicks + long)
	z := new(big.Int)
	switch op {
	case syntax.PLUS:
		return fromBig(z.Add(a, b))
	case syntax.MINUS:
		return fromBig(z.Sub(a, b))
	case syntax.AMP:
		return fromBig(z.And(a, b))
	case syntax.PIPE:
		return fromBig(z.Or(a, b))
	case syntax.CIRCUMFLEX:
		return fromBig(z.Xor(a, b))
	case syntax.STAR:
		m.spend(productTicks(long, short))
		return fromBig(z.Mul(a, b))
	case syntax.PERCENT, syntax.SLASHSLASH:
		if b.Sign() <= 0 {
			break // for others, Euclid's division rounds down
		}
		m.spend(bigTicks + 2*productTicks(long, short))
		if op == syntax.PERCENT {
			return fromBig(z.Mod(a, b))
		}
		return fromBig(z.Div(a, b))
	case syntax.LTLT, syntax.GTGT:
		const mostPlaces = 1 << 16
		if !b.IsUint64() || b.Uint64() > mostPlaces {
			break
		}
		if op == syntax.GTGT {
			return fromBig(z.Rsh(a, uint(b.Uint64())))
		}
		m.spend(int(b.Uint64() / 64))
		return fromBig(z.Lsh(a, uint(b.Uint64())))
	}
	return declined
}

// productTicks returns the price of multiplying numbers of so many words, by Karatsuba's method.
func productTicks(long, short int) int {
	const schoolbook = 40 // the words up to which math/big multiplies each by each
	if short <= schoolbook {
		return long * short / 2
	}
	return int(float64(long) * schoolbook / 2 * math.Pow(float64(short)/schoolbook, math.Log2(3)-1))
}

func (m *Machine) concatenate(a, b value) value {
	if a.is(kindText) {
		joined := m.newBytes(a.size() + b.size())
		copy(joined[copy(joined, a.text()):], b.text())
		return textOf(joined)
	}
	first, ok := a.sequence()
	if !ok {
		return declined
	}
	second, _ := b.sequence()
	joined := m.newItems(len(first) + len(second))
	copy(joined[copy(joined, first):], second)
	return m.like(a, joined)
}

// like returns items as a list if model is one, and otherwise as a tuple.
func (m *Machine) like(model value, items []value) value {
	if model.is(kindList) {
		return m.newList(items)
	}
	return tuple(items)
}

func (m *Machine) repeat(v value, times int64) value {
	items, isSequence := v.sequence()
	if !isSequence && !v.is(kindText) || times != int64(int32(times)) {
		return declined
	}
	count := int(max(times, 0))
	if isSequence {
		return m.like(v, fillWith(m.newItems(len(items)*count), items))
	}
	return textOf(fillWith(m.newBytes(v.size()*count), []byte(v.text())))
}

func fillWith[T any](room, pattern []T) []T {
	for done := copy(room, pattern); done < len(room); {
		done += copy(room[done:], room[:done])
	}
	return room
}

// onSets works out a union or a difference.
func (m *Machine) onSets(op operator, a, b value) value {
	if op.token != syntax.PIPE && op.token != syntax.MINUS || a == b || !m.takesAll(a.dict(), b.dict()) {
		return declined
	}
	if !op.inPlace {
		a = m.copyOf(a)
	}
	if !m.mayChange(a.guard()) {
		return declined
	}
	for e := range b.dict().all {
		if op.token == syntax.PIPE {
			m.put(a.dict(), e.key, none)
		} else if found := m.find(a.dict(), e.key); found != nil {
			a.dict().remove(found)
		}
	}
	return a
}
