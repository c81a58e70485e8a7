package closure

import (
	"hash/maphash"
	"math/big"

	"go.starlark.net/starlark"
)

const (
	hashTicks = 6

	// mostUnindexed is how many entries are quicker to scan than to index.
	mostUnindexed = 8
)

// A dict is a dict or a set: its entries in the order of their arrival, and an open-addressed index of them.
type dict struct {
	guard
	entries []entry // a removed one has an unbound key
	index   []int32 // 1 more than the place of an entry; 0 where empty
	count   int
	first   int // no entry before this one is left
}

type entry struct {
	key, value value
	hash       uint64
}

func (m *Machine) newDict(k kind) value {
	m.fuel -= 4 * hashTicks
	return boxed(k, &dict{guard: guard{born: m.clock}})
}

// guard returns the guard of a container, or nil.
func (v value) guard() *guard {
	switch v.kind() {
	case kindList:
		return &v.list().guard
	case kindDict, kindSet:
		return &v.dict().guard
	}
	return nil
}

func (d *dict) all(yield func(*entry) bool) {
	for i := d.first; i < len(d.entries); i++ {
		if e := &d.entries[i]; !e.key.missing() && !yield(e) {
			return
		}
	}
}

func (d *dict) clear() { *d = dict{guard: d.guard} }

func (d *dict) remove(e *entry) {
	e.key, e.value = unbound, none
	d.count--
	for d.first < len(d.entries) && d.entries[d.first].key.missing() {
		d.first++
	}
}

// takes reports whether a key is an ordinary one for d. The interpreter must see a boolean among integers,
// and what cannot be a key.
func (m *Machine) takes(d *dict, key value) bool {
	return m.isHashable(key) && (d.count == 0 || !mixes(key, d.entries[d.first].key))
}

func (m *Machine) isHashable(v value) bool {
	switch v.kind() {
	case kindTuple, kindSplit:
		m.spend(1)
		for _, item := range v.tuple() {
			if !item.isInt() && !m.isHashable(item) {
				return false
			}
		}
	case kindForeign:
		_, err := v.foreign().Hash()
		return err == nil
	case kindLetters, kindRange, kindList, kindDict, kindSet:
		return false
	}
	return true
}

var hashSeed = maphash.MakeSeed()

func scramble(h uint64) uint64 {
	h *= 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	return h ^ h>>32
}

func (m *Machine) hash(v value) uint64 {
	switch v.kind() {
	case kindText:
		m.fuel -= int64(v.size() >> 4)
		return maphash.String(hashSeed, v.text())
	case kindTuple, kindSplit:
		m.spend(v.size())
		h := uint64(v.size())
		for _, item := range v.tuple() {
			if item.isInt() {
				h = scramble(h + scramble(uint64(item.n)))
			} else {
				h = scramble(h + m.hash(item))
			}
		}
		return h
	case kindBig:
		var h uint64
		for _, word := range v.big().Bits() {
			h = scramble(h + uint64(word))
		}
		return h
	case kindForeign:
		if x, ok := v.foreign().(starlark.Float); ok && x == x && big.NewFloat(float64(x)).IsInt() {
			n, _ := big.NewFloat(float64(x)).Int(nil)
			return m.hash(fromBig(n)) // which it equals
		}
		h, _ := v.foreign().Hash()
		return scramble(uint64(h))
	}
	return scramble(uint64(v.n))
}

// find returns the entry of a key that hashes, or nil.
func (m *Machine) find(d *dict, key value) *entry { return m.findHashed(d, key, m.hash(key)) }

func (m *Machine) findHashed(d *dict, key value, hash uint64) *entry {
	m.fuel -= hashTicks
	if d.index == nil {
		for i := range d.entries {
			if e := &d.entries[i]; e.hash == hash && m.holds(e, key) {
				return e
			}
		}
		return nil
	}
	mask := uint64(len(d.index) - 1)
	for at := hash & mask; d.index[at] != 0; at = (at + 1) & mask {
		if e := &d.entries[d.index[at]-1]; e.hash == hash && m.holds(e, key) {
			return e
		}
	}
	return nil
}

func (m *Machine) holds(e *entry, key value) bool {
	return e.key == key || !e.key.missing() && m.same(e.key, key)
}

// put sets the value of a key that hashes, in a dict that may change.
func (m *Machine) put(d *dict, key, v value) {
	hash := m.hash(key)
	if e := m.findHashed(d, key, hash); e != nil {
		e.value = v
		return
	}
	if len(d.entries) == cap(d.entries) {
		m.rebuild(d)
	}
	d.entries = append(d.entries, entry{key, v, hash})
	d.count++
	d.enter(len(d.entries) - 1)
}

func (d *dict) enter(place int) {
	if d.index == nil {
		return
	}
	mask := uint64(len(d.index) - 1)
	at := d.entries[place].hash & mask
	for d.index[at] != 0 {
		at = (at + 1) & mask
	}
	d.index[at] = int32(place + 1)
}

// rebuild drops the removed entries, and makes room for as many again as are left.
func (m *Machine) rebuild(d *dict) {
	const entryBytes = 48
	room := mostUnindexed
	for room < 2*d.count {
		room *= 2
	}
	m.fuel -= int64(4 * room)
	m.reserve(float64(room) * entryBytes)
	entries := make([]entry, 0, room)
	for e := range d.all {
		entries = append(entries, *e)
	}
	d.entries, d.first, d.index = entries, 0, nil
	if room > mostUnindexed {
		d.index = make([]int32, 2*room)
	}
	for place := range entries {
		d.enter(place)
	}
}

// column returns a part of each entry.
func (m *Machine) column(d *dict, part func(*entry) value) []value {
	items := m.newItems(d.count)[:0]
	for e := range d.all {
		items = append(items, part(e))
	}
	return items
}

func keyOf(e *entry) value { return e.key }

func (m *Machine) takesAll(d, other *dict) bool {
	return other.count == 0 || m.takes(d, other.entries[other.first].key)
}

// copyOf returns a fresh dict or set like v.
func (m *Machine) copyOf(v value) value {
	copied := m.newDict(v.kind())
	d := copied.dict()
	d.entries, d.count = v.dict().entries, v.dict().count
	m.rebuild(d)
	return copied
}
