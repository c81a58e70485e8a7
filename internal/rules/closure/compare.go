package closure

import (
	"cmp"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// An order is the outcome of a comparison, as a bit.
type order uint8

const (
	less order = 1 << iota
	equal
	greater
	unequal // and in no order
	unsure  // the interpreter must say
)

// accepted holds the outcomes for which each comparison is true.
var accepted = map[syntax.Token]order{
	syntax.LT: less, syntax.LE: less | equal, syntax.GT: greater, syntax.GE: greater | equal,
	syntax.EQL: equal, syntax.NEQ: less | greater | unequal,
}

func isComparison(op syntax.Token) bool {
	return accepted[op] != 0 || op == syntax.IN || op == syntax.NOT_IN
}

func orderOf[N int | int64](a, b N) order {
	o := equal
	if a < b {
		o = less
	}
	if a > b {
		o = greater
	}
	return o
}

func (c *compiler) comparison(e *syntax.BinaryExpr) test {
	s := &site{m: c.m, x: c.operand(e.X), operator: operator{token: e.Op, line: int(e.OpPos.Line)}, accept: accepted[e.Op]}
	if n, ok := smallLiteral(e.Y); ok && s.accept != 0 {
		s.literal = n
		return func(f frame) bool {
			a := s.x.get(f)
			if a.isInt() {
				return orderOf(a.n, s.literal)&s.accept != 0
			}
			return s.satisfies(a, integer(s.literal))
		}
	}
	s.y = c.operand(e.Y)
	if s.accept == 0 {
		return func(f frame) bool {
			item, container := s.x.get(f), s.y.get(f)
			return s.m.at(s.line).contains(container, item) == (s.token == syntax.IN)
		}
	}
	return func(f frame) bool {
		a, b := s.x.get(f), s.y.get(f)
		if a.isInt() && b.isInt() {
			return orderOf(a.n, b.n)&s.accept != 0
		}
		return s.satisfies(a, b)
	}
}

func (s *site) satisfies(a, b value) bool {
	if a.n == b.n && a.n == oneLetter && a.p != nil && b.p != nil {
		return orderOf(int(a.text()[0]), int(b.text()[0]))&s.accept != 0
	}
	return s.m.at(s.line).satisfies(s.token, s.accept, a, b)
}

func (m *Machine) satisfies(op syntax.Token, accept order, a, b value) bool {
	ordered := op != syntax.EQL && op != syntax.NEQ
	o := m.compare(a, b, ordered, starlark.CompareLimit)
	if o == unsure {
		return m.slow("x "+op.String()+" y", a, b).truth()
	}
	return o&accept != 0
}

// compare looks at most depth levels into two values. It gives unequal only where no order is asked for.
func (m *Machine) compare(a, b value, ordered bool, depth int) order {
	m.fuel -= 2
	switch ka, kb := a.kind(), b.kind(); {
	case depth <= 1 || ka == kindForeign || kb == kindForeign:
	case ka == kindInt && kb == kindInt, ka == kindBool && kb == kindBool:
		return orderOf(a.n, b.n)
	case ka == kindText && kb == kindText:
		m.fuel -= int64(min(a.size(), b.size()) >> 5)
		return orderOf(strings.Compare(a.text(), b.text()), 0)
	case ka == kb && (ka == kindTuple || ka == kindList):
		xs, _ := a.sequence()
		ys, _ := b.sequence()
		return m.compareItems(xs, ys, ordered, depth)
	case a.isNumber() && b.isNumber():
		return orderOf(a.big().Cmp(b.big()), 0)
	case ordered || mixes(a, b):
	case ka != kb, ka == kindEnding && a != b:
		return unequal
	case ka == kindNone || ka == kindEnding:
		return equal
	}
	return unsure
}

func (m *Machine) compareItems(xs, ys []value, ordered bool, depth int) order {
	if !ordered && len(xs) != len(ys) {
		return unequal
	}
	for i, x := range xs[:min(len(xs), len(ys))] {
		o := equal
		if y := ys[i]; x.isInt() && y.isInt() {
			o = orderOf(x.n, y.n)
		} else if x != y || !x.isScalar() {
			m.spend(1)
			o = m.compare(x, y, ordered, depth-1)
		}
		if o != equal {
			m.fuel -= int64(i >> 1)
			return o
		}
	}
	m.fuel -= int64(len(xs) >> 1)
	return orderOf(len(xs), len(ys))
}

// mixes reports whether comparing two values may come to comparing a boolean with an integer.
func mixes(a, b value) bool { return a.p != b.p && mixesWithin(a, b, starlark.CompareLimit) }

func mixesWithin(a, b value, depth int) bool {
	items, _ := a.sequence()
	if others, _ := b.sequence(); len(items) == len(others) && depth > 0 {
		for i, item := range items {
			if other := others[i]; item.p != other.p && mixesWithin(item, other, depth-1) {
				return true
			}
		}
	}
	return a.is(kindBool) && b.isNumber() || b.is(kindBool) && a.isNumber()
}

// same is the equality by which containers find their items. It takes no offence at a boolean beside an integer.
func (m *Machine) same(a, b value) bool {
	o := m.compare(a, b, false, starlark.CompareLimit)
	if o != unsure {
		return o == equal
	}
	m.spend(bridgeTicks)
	same, err := starlark.Equal(m.toHost(a), m.toHost(b))
	if err != nil {
		m.fail(err)
	}
	return same
}

// precedes is the order of a sort.
func (m *Machine) precedes(a, b value) bool {
	if a.isInt() && b.isInt() {
		return a.n < b.n
	}
	return m.satisfies(syntax.LT, less, a, b)
}

func (m *Machine) contains(container, item value) bool {
	switch container.kind() {
	case kindTuple, kindList:
		if items, _ := container.sequence(); len(items) == 0 || !mixes(item, items[0]) {
			return m.search(items, item) >= 0
		}
	case kindDict, kindSet:
		if d := container.dict(); m.takes(d, item) {
			return m.find(d, item) != nil
		}
	case kindText:
		if item.is(kindText) {
			m.fuel -= int64(2 + container.size()>>4)
			return strings.Contains(container.text(), item.text())
		}
	case kindRange:
		if s := container.span(); item.isInt() {
			within := cmp.Compare(item.n, s.stop) == -cmp.Compare(s.step, 0) &&
				cmp.Compare(item.n, s.start) != -cmp.Compare(s.step, 0)
			return within && (item.n-s.start)%s.step == 0
		}
	}
	return m.slow("x in y", item, container).truth()
}

// search returns the first place of an item, or -1.
func (m *Machine) search(items []value, item value) int {
	for i, x := range items {
		if x.isInt() && item.isInt() && x.n != item.n {
			continue
		}
		if x == item || m.same(x, item) {
			m.fuel -= int64(2 + i>>1)
			return i
		}
	}
	m.fuel -= int64(2 + len(items)>>1)
	return -1
}
