package closure

import (
	"math/bits"
	"slices"
	"sort"
	"strings"
)

// fresh returns a copy of the items of the first argument, if there is one.
func (m *Machine) fresh(args []value) ([]value, bool) {
	if len(args) == 0 {
		return nil, true
	}
	if items, ok := args[0].sequence(); ok {
		return m.clone(items), true
	}
	return m.itemsOf(args[0])
}

func toList(m *Machine, args []value, _ keywords) value {
	if items, ok := m.fresh(args); ok {
		return m.newList(items)
	}
	return declined
}

func toTuple(m *Machine, args []value, _ keywords) value {
	if items, ok := m.fresh(args); ok {
		return tuple(items)
	}
	return declined
}

func toSet(m *Machine, args []value, _ keywords) value {
	set := m.newDict(kindSet)
	if len(args) > 0 && update(m, set, args).missing() {
		return declined
	}
	return set
}

func toDict(m *Machine, args []value, _ keywords) value {
	if len(args) == 0 {
		return m.newDict(kindDict)
	} else if args[0].is(kindDict) {
		return m.copyOf(args[0])
	}
	return declined
}

// overItems returns a built-in that passes once over the items of its first argument.
func overItems(pass func(m *Machine, items, args []value) value) body {
	return func(m *Machine, args []value, _ keywords) value {
		items, ok := m.itemsOf(args[0])
		if !ok {
			return declined
		}
		m.spend(len(items))
		return pass(m, items, args)
	}
}

func total(name string) body {
	token := totals[name]
	return overItems(func(m *Machine, items, _ []value) value {
		total := integer(0)
		for _, item := range items {
			total = m.accumulate(operator{token: token, line: m.line}, total, item)
		}
		return total
	})
}

func quantifier(decides bool) body {
	return overItems(func(_ *Machine, items, _ []value) value {
		return boolean(slices.ContainsFunc(items, func(v value) bool { return v.truth() == decides }) == decides)
	})
}

func mex(m *Machine, args []value, _ keywords) value {
	items, ok := m.itemsOf(args[0])
	occurs := m.newBytes(len(items) + 1)
	clear(occurs)
	for _, item := range items {
		if ok = ok && item.isInt(); uint64(item.n) < uint64(len(items)) {
			occurs[item.n] = 1
		}
	}
	m.spend(len(items))
	if !ok {
		return declined
	}
	return integer(slices.Index(occurs, 0))
}

func count(m *Machine, args []value, _ keywords) value {
	x := args[1]
	if args[0].is(kindText) && x.is(kindText) {
		m.spend(2 + args[0].size()>>3)
		return integer(strings.Count(args[0].text(), x.text()))
	}
	items, ok := m.itemsOf(args[0])
	if !ok || len(items) > 0 && mixes(x, items[0]) {
		return declined
	}
	m.spend(len(items) / 2)
	found := 0
	for _, item := range items {
		if item == x || !(item.isInt() && x.isInt()) && m.same(item, x) {
			found++
		}
	}
	return integer(found)
}

// keysOf returns what a sort compares: the items, or the result of a function for each.
func (m *Machine) keysOf(items []value, key value) ([]value, bool) {
	switch key.kind() {
	case kindFunction, kindCached, kindBuiltin:
		line, keys := m.line, m.newItems(len(items))
		for i := range items {
			m.spend(callTicks)
			keys[i] = m.at(line).call(key, items[i:i+1], nil)
		}
		m.line = line
		return keys, true
	}
	return items, key.missing()
}

func extreme(wanted order) body {
	return func(m *Machine, args []value, named keywords) value {
		items := args
		if len(args) == 1 {
			items, _ = m.itemsOf(args[0])
		}
		lock(args[0], int32(howMany(len(args) == 1)))
		keys, ok := m.keysOf(items, named.option("key", nil, 0, unbound))
		lock(args[0], -int32(howMany(len(args) == 1)))
		if !ok || len(items) == 0 {
			return declined
		}
		m.spend(len(items))
		best := 0
		for i := 1; i < len(keys); i++ {
			if m.beats(keys[i], keys[best], wanted, m.line) {
				best = i
			}
		}
		return items[best]
	}
}

func sorted(m *Machine, args []value, named keywords) value {
	items, ok := m.fresh(args)
	key, reverse := named.option("key", args, 1, unbound), named.option("reverse", args, 2, boolean(false))
	if !ok || !reverse.is(kindBool) {
		return declined
	}
	m.spend(len(items) * bits.Len(uint(len(items))) * (1 + howMany(len(items) > mostByInsertion)) / 2)
	if key.missing() && sortInts(items) {
		if reverse.truth() {
			slices.Reverse(items)
		}
		return m.newList(items)
	}
	keys, ok := m.keysOf(items, key)
	if !ok {
		return declined
	}
	sort.Stable(&sorting{m, keys, items, !key.missing(), reverse.truth()})
	return m.newList(items)
}

// mostByInsertion is the longest list that is sorted by insertion. A state after a move is all but sorted already.
const mostByInsertion = 24

// sortInts sorts integers of 64 bits, and reports false for any other items.
func sortInts(items []value) bool {
	for _, item := range items {
		if !item.isInt() {
			return false
		}
	}
	if len(items) > mostByInsertion {
		numbers := make([]int64, len(items))
		for i := range items {
			numbers[i] = items[i].n
		}
		slices.Sort(numbers)
		for i := range items {
			items[i].n = numbers[i]
		}
		return true
	}
	for i := 1; i < len(items); i++ {
		n, at := items[i].n, i
		for ; at > 0 && items[at-1].n > n; at-- {
			items[at].n = items[at-1].n
		}
		items[at].n = n
	}
	return true
}

type sorting struct {
	m                *Machine
	keys, items      []value
	hasKeys, reverse bool
}

func (s *sorting) Len() int { return len(s.keys) }

func (s *sorting) Less(i, j int) bool {
	if s.reverse {
		i, j = j, i
	}
	s.m.spend(4)
	return s.m.precedes(s.keys[i], s.keys[j])
}

func (s *sorting) Swap(i, j int) {
	s.keys[i], s.keys[j] = s.keys[j], s.keys[i]
	if s.hasKeys {
		s.items[i], s.items[j] = s.items[j], s.items[i]
	}
}

func reversed(m *Machine, args []value, _ keywords) value {
	items, ok := m.fresh(args)
	if !ok {
		return declined
	}
	slices.Reverse(items)
	return m.newList(items)
}

func enumerate(m *Machine, args []value, named keywords) value {
	items, ok := m.fresh(args)
	first := named.option("", args, 1, integer(0))
	if !ok || !first.isInt() || first.n != int64(int32(first.n)) {
		return declined
	}
	for i, item := range items {
		m.spend(3)
		items[i] = m.newTuple(integer(first.n+int64(i)), item)
	}
	return m.newList(items)
}

func zip(m *Machine, args []value, _ keywords) value {
	columns, rows := m.newItems(len(args)), many
	for i, arg := range args {
		if arg.is(kindRange) && arg.length() > chunkItems*chunkItems {
			return declined // the interpreter takes no more of it than it needs
		}
		items, ok := m.itemsOf(arg)
		if !ok {
			return declined
		}
		columns[i], rows = tuple(items), min(rows, len(items))
	}
	tuples := m.newItems(rows)
	for at := range tuples {
		m.spend(1 + len(columns))
		row := m.newItems(len(columns))
		for i, column := range columns {
			row[i] = column.tuple()[at]
		}
		tuples[at] = tuple(row)
	}
	return m.newList(tuples)
}

func split(m *Machine, args []value, _ keywords) value {
	if slices.ContainsFunc(args, func(part value) bool { return part.is(kindSplit) }) {
		return declined
	}
	return m.newTuple(args...).as(kindSplit)
}

func replace(m *Machine, args []value, _ keywords) value {
	items, _ := m.fresh(args)
	at, ok := place(args[1], len(items))
	if !ok {
		return declined
	}
	items[at] = args[2]
	return tuple(items)
}

func without(m *Machine, args []value, _ keywords) value {
	items, _ := m.itemsOf(args[0])
	at, ok := place(args[1], len(items))
	if !ok {
		return declined
	}
	rest := m.newItems(len(items) - 1)
	copy(rest[copy(rest, items[:at]):], items[at+1:])
	return tuple(rest)
}

func neighbours(m *Machine, args []value, named keywords) value {
	n, directed := args[0], named.option("directed", args, 2, none).truth()
	edges, ok := args[1].sequence()
	if !ok || !n.isInt() || uint64(n.n) >= 1<<31 {
		return declined
	}
	m.reserve(float64(n.n) * 4 * valueBytes)
	m.spend(int(n.n) + 16*len(edges))
	leads := make([]list, n.n+1)
	for _, edge := range edges {
		ends, _ := edge.sequence()
		if len(ends) < 2 || !ends[0].isInt() || !ends[1].isInt() || max(uint64(ends[0].n), uint64(ends[1].n)) > uint64(n.n) {
			return declined
		}
		for from := range 2 - howMany(directed) {
			l := &leads[ends[from].n]
			l.items = append(l.items, ends[1-from])
		}
	}
	all := m.newItems(len(leads))
	for v := range all {
		all[v] = tuple(leads[v].items)
	}
	return tuple(all)
}
