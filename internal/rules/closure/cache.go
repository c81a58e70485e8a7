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

func (m *Machine) callCached(c *cached, args []value) value {
	if c.round != m.round {
		c.memory, c.round = m.recall(c.fn), m.round
	}
	m.usage.Lookups++
	if result, ok := c.memory.grid.get(args); ok {
		m.fuel -= 2
		return result
	}
	return m.lookUp(c.fn, c.memory, args)
}

func (m *Machine) lookUp(fn value, known *memory, args []value) value {
	m.words = m.words[:0]
	key := encoder{Machine: m}
	key.items(args, 0)
	m.spend(known.lookupTicks() + len(m.words))
	at := known.memo.Find(m.words)
	if mark := known.memo.Get(at); mark >= 0 {
		result := integer(int64(mark / 2))
		if mark%2 == 1 {
			result = known.others[mark/2]
		}
		m.fuel -= int64(known.grid.put(args, result, known.entries))
		return result
	}
	var s scope
	m.open(&s)
	size := len(m.words)
	if key.converted {
		args = m.decode(m.words, len(args))
	}
	result := m.remember(known, at, size, m.call(fn, args, nil))
	if known.key != "" {
		m.sweep(&s)
	}
	m.close(&s)
	return result
}

// remember stores a result, and returns it in a form that outlasts the scope of its call.
func (m *Machine) remember(known *memory, at table.Entry, size int, result value) value {
	const entryTicks = 16
	m.fuel -= entryTicks
	known.count(size)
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

// A grid is a dense table of the results that were asked for again, where the arguments are few and small.
// It starts afresh when it grows, and fills again from the memo.
type grid struct {
	sides []uint64
	cells []int64 // 0 where unknown; 2n + 1 for the integer n; 2 and 4 for False and True
}

// coordinate numbers False, True, -1, 0, 1 and so on. Other values get a huge number.
func coordinate(v value) uint64 {
	switch {
	case v.isInt() && v.n >= -1:
		return uint64(v.n) + 3
	case v.is(kindBool):
		return uint64(v.size())
	}
	return math.MaxUint64
}

func (g *grid) cell(args []value) *int64 {
	if len(args) != len(g.sides) || len(args) == 0 {
		return nil
	}
	var at uint64
	for i, side := range g.sides {
		x := coordinate(args[i])
		if x >= side {
			return nil
		}
		at = at*side + x
	}
	return &g.cells[at]
}

func (g *grid) get(args []value) (value, bool) {
	switch cell := g.cell(args); {
	case cell == nil || *cell == 0:
		return none, false
	case *cell&1 == 1:
		return integer(*cell >> 1), true
	default:
		return boolean(*cell == 4), true
	}
}

// put enters a result if that keeps the grid dense, for a memo of so many entries. It returns the ticks it took.
func (g *grid) put(args []value, result value, entries int64) (ticks int) {
	content := 2*result.n + 1
	if result.is(kindBool) {
		content = int64(2 + 2*result.size())
	} else if !result.isInt() || content>>1 != result.n {
		return 0
	}
	if g.cell(args) == nil {
		ticks = g.grow(args, entries)
	}
	if cell := g.cell(args); cell != nil {
		*cell = content
	}
	return ticks
}

func (g *grid) grow(args []value, entries int64) (ticks int) {
	const mostSides, cellsPerEntry, freeCells = 6, 8, 256
	if len(args) > mostSides || g.sides != nil && len(args) != len(g.sides) {
		return 0
	}
	var sides [mostSides]uint64
	copy(sides[:], g.sides)
	cells := 1.0
	for i, arg := range args {
		if x := min(coordinate(arg), math.MaxInt32); x >= sides[i] {
			sides[i] = max(x+1, sides[i]*3/2)
		}
		cells *= float64(sides[i])
	}
	if cells > float64(min(cellsPerEntry*entries+freeCells, math.MaxInt32-1)) {
		return 0
	}
	g.sides, g.cells = slices.Clone(sides[:len(args)]), make([]int64, int(cells))
	return 20 + len(g.cells)/4
}
