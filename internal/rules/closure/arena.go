package closure

import "math"

const (
	// chunkItems is the size of the pieces from which a slab hands out memory. A live value keeps its whole chunk
	// from Go's collector, so they are small.
	chunkItems = 1 << 10

	// mostInChunk is the longest list that a chunk takes. Go allocates longer ones.
	mostInChunk = chunkItems / 4

	valueBytes = 16
)

// A slab hands out memory in order, and takes back all that it gave after some point. It does not clear it.
type slab[T any] struct {
	chunk []T
	used  int
	base  int // the position of the chunk's first item
}

func (s *slab[T]) take(n int) []T {
	if s.used+n > len(s.chunk) {
		s.chunk, s.base, s.used = make([]T, max(n, chunkItems)), s.base+len(s.chunk), 0
	}
	s.used += n
	return s.chunk[s.used-n : s.used : s.used]
}

func (s *slab[T]) position() int        { return s.base + s.used }
func (s *slab[T]) release(position int) { s.used = max(position-s.base, 0) }

// An arena holds tuples, lists and strings. What was made within a scope is reused after it, unless some older
// container was changed meanwhile, and so may hold a part of it. All else is left to Go's collector.
type arena struct {
	values slab[value]
	lists  slab[list]
	bytes  slab[byte]

	made    int64 // counts allocations
	clock   int64 // counts scopes
	touched int64 // the earliest birth of a container that the innermost scope has changed
	era     int64 // the clock at the last Save
}

// A scope is a stretch of a run whose values are dead at its end, but for those that it put in older containers.
type scope struct {
	values, lists, bytes int
	made, began          int64
	touchedBefore        int64
}

func (a *arena) open(s *scope) {
	a.clock++
	s.values, s.lists, s.bytes = a.values.position(), a.lists.position(), a.bytes.position()
	s.made, s.began, s.touchedBefore = a.made, a.clock, a.touched
	a.touched = math.MaxInt64
}

// sweep takes back what it can of a scope, which then goes on.
func (a *arena) sweep(s *scope) {
	if a.made != s.made {
		a.reclaim(s)
	}
}

func (a *arena) reclaim(s *scope) {
	if a.touched < s.began {
		a.close(s)
		a.open(s)
		return
	}
	a.values.release(s.values)
	a.lists.release(s.lists)
	a.bytes.release(s.bytes)
	a.made = s.made
}

// close ends a scope, and leaves what it still holds to the one around it.
func (a *arena) close(s *scope) { a.touch(s.touchedBefore) }

// touch notes that a container born then has been given a value.
func (a *arena) touch(born int64) { a.touched = min(a.touched, born) }

// pin keeps all that the open scopes have made.
func (a *arena) pin() { a.touch(a.era) }

func (a *arena) beginEra() {
	a.clock++
	a.era, a.touched = a.clock, math.MaxInt64
}

func (a *arena) changedEarlierEra() bool { return a.touched < a.era }

// mayChange reports whether a container may be changed, and notes that it will be.
func (a *arena) mayChange(g *guard) bool {
	a.touch(g.born)
	return g.loops == 0 && !g.frozen
}

// newItems returns room for n values, all of which the caller must set.
func (m *Machine) newItems(n int) []value {
	m.fuel -= int64(n>>1 + 1)
	m.made++
	if n > mostInChunk {
		m.reserve(float64(n) * valueBytes)
		return make([]value, n)
	}
	return m.values.take(n)
}

func (m *Machine) newBytes(n int) []byte {
	m.fuel -= int64(n>>4 + 1)
	m.made++
	if n > mostInChunk {
		m.reserve(float64(n))
		return make([]byte, n)
	}
	return m.bytes.take(n)
}

func (m *Machine) clone(items []value) []value {
	copied := m.newItems(len(items))
	copy(copied, items)
	return copied
}

func (m *Machine) newTuple(items ...value) value { return tuple(m.clone(items)) }

// newList takes over items.
func (m *Machine) newList(items []value) value {
	m.made++
	l := &m.lists.take(1)[0]
	l.items, l.guard = items, guard{born: m.clock}
	return boxed(kindList, l)
}

func (m *Machine) newRange(s span) value {
	return m.newTuple(integer(s.start), integer(s.stop), integer(s.step)).as(kindRange)
}

// push appends to a list that may change.
func (m *Machine) push(l *list, v value) {
	if len(l.items) == cap(l.items) {
		m.grow(l, 1)
	}
	l.items = l.items[:len(l.items)+1]
	l.items[len(l.items)-1] = v
}

// grow makes room in a list for that many more items.
func (m *Machine) grow(l *list, more int) {
	const leastRoom = 8
	if needed := len(l.items) + more; needed > cap(l.items) {
		room := m.newItems(max(needed, 2*len(l.items), leastRoom))
		l.items = room[:copy(room, l.items)]
		m.touch(l.born)
	}
}
