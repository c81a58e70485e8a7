package closure

import "go.starlark.net/syntax"

func (c *compiler) index(e *syntax.IndexExpr) expr {
	m, x, y, line := c.m, c.operand(e.X), c.operand(e.Y), int(e.Lbrack.Line)
	return func(f frame) value {
		container, i := x.get(f), y.get(f)
		if items, _ := container.sequence(); i.isInt() && uint64(i.n) < uint64(len(items)) {
			return items[i.n]
		}
		return m.index(container, i, line)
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
		if !x.dict().takes(i) {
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
		if d := x.dict(); d.takes(i) && m.mayChange(&d.guard) {
			m.put(d, i, v)
			return
		}
	}
	m.slowChange("x[y] = z", x, i, v)
}

func (c *compiler) slice(e *syntax.SliceExpr) expr {
	part := func(e syntax.Expr) operand {
		if e == nil {
			return operand{eval: constant(none)}
		}
		return c.operand(e)
	}
	c.ticks += 4
	m, x, low, high, step, line := c.m, c.operand(e.X), part(e.Lo), part(e.Hi), part(e.Step), int(e.Lbrack.Line)
	return func(f frame) value {
		v, from, to, by := x.get(f), low.get(f), high.get(f), step.get(f)
		if sliced := m.at(line).slice(v, from, to, by); !sliced.missing() {
			return sliced
		}
		return m.slow("x[y:z:w]", v, from, to, by)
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
