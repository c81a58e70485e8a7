package closure

import (
	"slices"
	"strings"
)

// A method is the fast path of one, on any receiver. It may decline, before it has changed anything.
type method func(m *Machine, x value, args []value) value

var methods map[string]method

func init() { // a literal would refer to itself
	methods = map[string]method{
		"append": appendItem, "insert": insert, "pop": pop, "index": indexOf, "remove": remove(true), "clear": empty,
		"add": add, "discard": remove(false), "update": update, "get": get, "setdefault": setDefault,
		"extend": func(m *Machine, x value, args []value) value {
			if !x.is(kindList) || len(args) != 1 {
				return declined
			}
			return m.extend(x, args[0])
		},

		"keys":   listing(func(_ *Machine, e *entry) value { return e.key }),
		"values": listing(func(_ *Machine, e *entry) value { return e.value }),
		"items":  listing(func(m *Machine, e *entry) value { return m.newTuple(e.key, e.value) }),

		"elems": elems, "join": join,
		"count":      onTexts(func(s, part string) value { return integer(strings.Count(s, part)) }),
		"find":       onTexts(func(s, part string) value { return integer(strings.Index(s, part)) }),
		"rfind":      onTexts(func(s, part string) value { return integer(strings.LastIndex(s, part)) }),
		"startswith": onTexts(func(s, part string) value { return boolean(strings.HasPrefix(s, part)) }),
		"endswith":   onTexts(func(s, part string) value { return boolean(strings.HasSuffix(s, part)) }),
	}
}

// changes reports whether x is a container of that kind, which may change.
func (m *Machine) changes(x value, k kind) bool { return x.is(k) && m.mayChange(x.guard()) }

func appendItem(m *Machine, x value, args []value) value {
	if len(args) != 1 || !m.changes(x, kindList) {
		return declined
	}
	m.push(x.list(), args[0])
	return none
}

func (m *Machine) extend(x, more value) value {
	items, ok := m.itemsOf(more)
	if !ok || !m.changes(x, kindList) {
		return declined
	}
	m.pushAll(x.list(), items)
	return none
}

func (m *Machine) pushAll(l *list, items []value) {
	m.spend(len(items) / 2)
	m.grow(l, len(items))
	l.items = append(l.items, items...)
}

func insert(m *Machine, x value, args []value) value {
	if len(args) != 2 || !args[0].isInt() || !m.changes(x, kindList) {
		return declined
	}
	l := x.list()
	at, ok := clamp(args[0], len(l.items), 0, 0)
	if !ok {
		return declined
	}
	m.spend((len(l.items) - at) / 4)
	m.grow(l, 1)
	l.items = slices.Insert(l.items, at, args[1])
	return none
}

// takeOut removes an item of a list. From the front that is as quick as from the back, for the sake of queues.
func (m *Machine) takeOut(l *list, at int) value {
	item := l.items[at]
	if at == 0 {
		l.items = l.items[1:]
		return item
	}
	m.spend((len(l.items) - at) / 4)
	l.items = slices.Delete(l.items, at, at+1)
	return item
}

func pop(m *Machine, x value, args []value) value {
	switch {
	case len(args) <= 1 && m.changes(x, kindList):
		if at, ok := place(keywords(nil).option("", args, 0, integer(-1)), x.length()); ok {
			return m.takeOut(x.list(), at)
		}
	case len(args) == 0 && m.changes(x, kindSet) && x.length() > 0:
		d := x.dict()
		item := d.entries[d.first].key
		d.remove(&d.entries[d.first])
		return item
	case (len(args) == 1 || len(args) == 2) && m.changes(x, kindDict) && m.takes(x.dict(), args[0]):
		e := m.find(x.dict(), args[0])
		if e == nil {
			return keywords(nil).option("", args, 1, declined)
		}
		item := e.value
		x.dict().remove(e)
		return item
	}
	return declined
}

// placeIn returns the first place in a list of the only argument, or -1 if the interpreter must look.
func (m *Machine) placeIn(x value, args []value) int {
	if !x.is(kindList) || len(args) != 1 || x.length() == 0 || mixes(args[0], x.list().items[0]) {
		return -1
	}
	return m.search(x.list().items, args[0])
}

func indexOf(m *Machine, x value, args []value) value {
	if at := m.placeIn(x, args); at >= 0 {
		return integer(at)
	}
	return declined
}

func remove(mustExist bool) method {
	return func(m *Machine, x value, args []value) value {
		if at := m.placeIn(x, args); mustExist && at >= 0 && m.changes(x, kindList) {
			m.takeOut(x.list(), at)
			return none
		}
		if len(args) != 1 || !m.changes(x, kindSet) || !m.takes(x.dict(), args[0]) {
			return declined
		}
		if e := m.find(x.dict(), args[0]); e != nil {
			x.dict().remove(e)
		} else if mustExist {
			return declined
		}
		return none
	}
}

func empty(m *Machine, x value, args []value) value {
	switch {
	case len(args) > 0 || x.guard() == nil || !m.mayChange(x.guard()):
		return declined
	case x.is(kindList):
		x.list().items = nil
	default:
		x.dict().clear()
	}
	return none
}

func add(m *Machine, x value, args []value) value {
	if len(args) != 1 || !m.changes(x, kindSet) || !m.takes(x.dict(), args[0]) {
		return declined
	}
	m.put(x.dict(), args[0], none)
	return none
}

// update adds to a set. It may decline halfway, since adding an item twice does no harm.
func update(m *Machine, x value, args []value) value {
	if len(args) != 1 || !m.changes(x, kindSet) {
		return declined
	}
	items, ok := m.itemsOf(args[0])
	if !ok {
		return declined
	}
	for _, item := range items {
		if !m.takes(x.dict(), item) {
			return declined
		}
		m.spend(2)
		m.put(x.dict(), item, none)
	}
	return none
}

func get(m *Machine, x value, args []value) value {
	if !x.is(kindDict) || len(args) < 1 || len(args) > 2 || !m.takes(x.dict(), args[0]) {
		return declined
	}
	if e := m.find(x.dict(), args[0]); e != nil {
		return e.value
	}
	return keywords(nil).option("", args, 1, none)
}

func setDefault(m *Machine, x value, args []value) value {
	v := get(m, x, args)
	if v.missing() || m.find(x.dict(), args[0]) != nil {
		return v
	}
	if !m.changes(x, kindDict) {
		return declined
	}
	m.put(x.dict(), args[0], v)
	return v
}

func listing(part func(*Machine, *entry) value) method {
	return func(m *Machine, x value, args []value) value {
		if !x.is(kindDict) || len(args) > 0 {
			return declined
		}
		m.spend(2 * x.length())
		return m.newList(m.column(x.dict(), func(e *entry) value { return part(m, e) }))
	}
}

func elems(_ *Machine, x value, args []value) value {
	if !x.is(kindText) || len(args) > 0 {
		return declined
	}
	return x.as(kindLetters)
}

func join(m *Machine, x value, args []value) value {
	if !x.is(kindText) || len(args) != 1 {
		return declined
	}
	parts, ok := m.itemsOf(args[0])
	if !ok || slices.ContainsFunc(parts, func(part value) bool { return !part.is(kindText) }) {
		return declined
	}
	m.spend(2 * len(parts))
	size := x.size() * max(len(parts)-1, 0)
	for _, part := range parts {
		size += part.size()
	}
	joined := m.newBytes(size)[:0]
	for i, part := range parts {
		if i > 0 && x.size() > 0 {
			joined = append(joined, x.text()...)
		}
		joined = append(joined, part.text()...)
	}
	return textOf(joined)
}

func onTexts(body func(s, part string) value) method {
	return func(m *Machine, x value, args []value) value {
		if !x.is(kindText) || len(args) != 1 || !args[0].is(kindText) {
			return declined
		}
		m.spend(2 + x.size()>>4)
		return body(x.text(), args[0].text())
	}
}
