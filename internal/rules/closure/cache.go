package closure

import (
	"math"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/table"
)

// A cached function remembers its results.
type cached struct {
	fn     value
	memory *memory
	round  int64 // for which memory was recalled
}

func cache(m *Machine, args []value, _ keywords) value {
	if k := args[0].kind(); k != kindFunction && k != kindCached && k != kindBuiltin {
		return declined
	}
	m.fuel -= 20
	return boxed(kindCached, &cached{fn: args[0]})
}

// results are those of a function. The memo gives twice a small natural result, or else an odd number for a place.
type results struct {
	memo   table.Memo
	others []value
	grid   grid
}

// A miss is a call whose result is being worked out.
type miss struct {
	scope
	known *memory
	entry table.Entry
	size  int // of its key
}

// callCached is on the stack once for each level of a deep recursion, and so leaves the work to others.
func (m *Machine) callCached(c *cached, args []value) value {
	var call miss
	result := m.lookUp(c, args, &call)
	if call.known == nil {
		return result
	}
	if c.fn.is(kindFunction) {
		fn := c.fn.function()
		f, position := m.frameFor(fn, fn.code, result.tuple(), nil)
		result = m.run(fn, fn.code, f, position)
	} else {
		result = m.call(c.fn, result.tuple(), nil)
	}
	return m.remember(&call, result)
}

// lookUp returns the result of a call. If that is unknown, it begins the miss, and returns a tuple of the arguments.
func (m *Machine) lookUp(c *cached, args []value, call *miss) value {
	if c.round != m.round {
		c.memory, c.round = m.recall(c.fn), m.round
	}
	m.words = m.words[:0]
	key, known := encoder{Machine: m}, c.memory
	key.items(args, 0)
	m.measureLookup(known, m.words, key.converted)
	m.spend(known.lookupTicks() + len(m.words))
	entry := known.memo.Find(m.words)
	if mark := known.memo.Get(entry); mark >= 0 {
		result := integer(int64(mark / 2))
		if mark%2 == 1 {
			result = known.others[mark/2]
		}
		m.fuel -= int64(known.grid.put(args, result, known.entries))
		return result
	}
	call.known, call.entry, call.size = known, entry, len(m.words)
	m.open(&call.scope)
	if key.converted {
		args = m.decode(m.words, len(args))
	}
	return tuple(args)
}

// remember ends a miss.
func (m *Machine) remember(call *miss, result value) value {
	call.known.count(call.size)
	result = m.store(call.known, call.entry, result)
	m.sweep(&call.scope)
	m.close(&call.scope)
	return result
}

// store enters a result, and returns it in a form that outlasts the scope of its call.
func (m *Machine) store(known *memory, at table.Entry, result value) value {
	const entryTicks = 16
	m.fuel -= entryTicks
	if known.memo.IsFull() {
		m.fail(m.outOfMemory())
	}
	if result.isInt() && uint64(result.n) < math.MaxInt32/2 {
		known.memo.Set(at, int32(2*result.n))
		return result
	}
	m.freeze(result)
	room := mostCopied
	if copied, ok := copyOut(result, &room); ok {
		result = copied
	} else {
		m.pin()
	}
	items := max(mostCopied-room, result.length())
	m.fuel -= int64(entryTicks * min(items, 2))
	known.items += int64(items)
	known.memo.Set(at, int32(2*len(known.others)+1))
	known.others = append(known.others, result)
	return result
}

// mostCopied is the size of the largest result that is copied out of the arena. A larger one stays, and keeps all
// that its call made from being reused.
const mostCopied = 64

// copyOut returns a copy of a frozen value, if it has no more items than there is room for.
func copyOut(v value, room *int) (value, bool) {
	if v.isScalar() {
		return v, true
	}
	items, isSequence := v.sequence()
	*room -= max(v.length(), 1)
	if *room < 0 || !isSequence && !v.is(kindText) {
		return v, false
	}
	if !isSequence {
		return text(strings.Clone(v.text())), true
	}
	items = slices.Clone(items)
	for i := range items {
		var ok bool
		if items[i], ok = copyOut(items[i], room); !ok {
			return v, false
		}
	}
	if v.is(kindList) {
		return boxed(kindList, &list{items, guard{born: math.MaxInt64, frozen: true}}), true
	}
	return tuple(items), true
}
