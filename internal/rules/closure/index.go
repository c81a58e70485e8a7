package closure

import "go.starlark.net/syntax"

func (c *compiler) index(e *syntax.IndexExpr) expr {
	s := &site{m: c.m, x: c.operand(e.X), y: c.operand(e.Y), operator: operator{line: int(e.Lbrack.Line)}}
	return func(f frame) value {
		x, i := s.x.get(f), s.y.get(f)
		if x.p != nil && i.isInt() {
			switch k, at := kind(x.n>>kindShift), uint(i.n); {
			case k == kindTuple && at < uint(x.size()):
				return x.tuple()[at]
			case k == kindList && at < uint(len(x.list().items)):
				return x.list().items[at]
			case k == kindText && at < uint(x.size()):
				return text(x.text()[at : at+1])
			}
		}
		return s.m.index(x, i, s.line)
	}
}

// place returns the index from the front that i stands for among n items.
func place(i value, n int) (int, bool) {
	if i.n < 0 {
		i.n += int64(n)
	}
	return int(i.n), i.isInt() && i.n >= 0 && i.n < int64(n)
}

func (m *Machine) index(x, i value, line int) value {
	m.line = line
	switch x.kind() {
	case kindTuple, kindList:
		items, _ := x.sequence()
		if at, ok := place(i, len(items)); ok {
			return items[at]
		}
	case kindText:
		if at, ok := place(i, x.size()); ok {
			return text(x.text()[at : at+1])
		}
	case kindDict:
		if !m.takes(x.dict(), i) {
			break
		}
		if e := m.find(x.dict(), i); e != nil {
			return e.value
		}
	}
	return m.slow("x[y]", x, i)
}

func (m *Machine) setIndex(x, i, v value, line int) {
	m.line = line
	switch {
	case x.is(kindList):
		l := x.list()
		if at, ok := place(i, len(l.items)); ok && m.mayChange(&l.guard) {
			l.items[at] = v
			return
		}
	case x.is(kindDict):
		if d := x.dict(); m.takes(d, i) && m.mayChange(&d.guard) {
			m.put(d, i, v)
			return
		}
	}
	m.slowChange("x[y] = z", x, i, v)
}

func (c *compiler) slice(e *syntax.SliceExpr) expr {
	c.ticks += 4
	parts := []syntax.Expr{e.X, e.Lo, e.Hi, e.Step}
	m, first, line, sources := c.m, c.temporaries(len(parts)), int(e.Lbrack.Line), make([]operand, len(parts))
	for i, part := range parts {
		sources[i] = operand{slot: first + i} // which holds None
		if part != nil {
			sources[i] = c.operand(part)
		}
	}
	return func(f frame) value {
		given := f.slots(first, 4)
		given[1], given[2], given[3] = none, none, none
		evaluate(f, sources, frameOf(given))
		if sliced := m.at(line).slice(given[0], given[1], given[2], given[3]); !sliced.missing() {
			return sliced
		}
		return m.slow("x[y:z:w]", given...)
	}
}

// clamp returns the end of a slice of n items, from least to n + least.
func clamp(end value, n, omitted, least int) (int, bool) {
	if !end.isInt() {
		return omitted, end == none
	}
	at := int(end.n)
	if at < 0 {
		at += n
	}
	return min(max(at, least), n+least), end.n == int64(int32(end.n))
}

func (m *Machine) slice(x, low, high, by value) value {
	items, isSequence := x.sequence()
	if by == none {
		by = integer(1)
	}
	if !isSequence && !x.is(kindText) || !by.isInt() || by.n == 0 || by.n != int64(int32(by.n)) {
		return declined
	}
	n := x.length()
	first, last, least := 0, n, 0
	if by.n < 0 {
		first, last, least = n-1, -1, -1
	}
	from, fromOK := clamp(low, n, first, least)
	to, toOK := clamp(high, n, last, least)
	count, step := int(span{int64(from), int64(to), by.n}.count()), int(by.n)
	switch {
	case !fromOK || !toOK:
		return declined
	case step == 1 && x.is(kindText):
		return text(x.text()[from : from+count])
	case step == 1 && x.is(kindTuple):
		return tuple(items[from : from+count])
	case isSequence:
		picked := m.newItems(count)
		for i := range picked {
			picked[i] = items[from+i*step]
		}
		return m.like(x, picked)
	}
	picked := m.newBytes(count)
	for i := range picked {
		picked[i] = x.text()[from+i*step]
	}
	m.fuel -= int64(count >> 1)
	return textOf(picked)
}
