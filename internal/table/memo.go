package table

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A memo maps lists of integers to values: an open-addressed hash table over an arena of records.
// A record is a value of 4 bytes, then the count of items and the items as varints. So no key is a prefix of another.
type memo struct {
	slots []uint64 // 32 bits of hash, then a ref plus 1; 0 where empty
	used  int
	words int64 // the items of all the keys
	pages [][]byte
	held  int64 // bytes in the pages
	key   []byte
}

// A ref names a record: its page, then its offset there in units of recordAlign.
type ref uint32

const (
	recordAlign = 4
	offsetBits  = 16
	pageBytes   = recordAlign << offsetBits

	// mostMemoBytes keeps a memo's refs within 32 bits, even where its pages are half empty.
	mostMemoBytes = recordAlign << 30
)

// Keys that differ only in the lowest bits of their first item share a line of the processor's cache, since play tends
// to meet them together. A probe moves on to the next line, and by an odd step so as to reach every slot.
const slotsInLine, probeStep = 8, 9

// find returns the record of items, which it adds as Unknown if it is new.
func (m *memo) find(items []int64) ref {
	if m.used*4 >= len(m.slots)*3 {
		m.grow()
	}
	hash := m.encode(items)
	mask := uint64(len(m.slots) - 1)
	for i := hash & mask; ; i = (i + probeStep) & mask {
		slot := m.slots[i]
		if slot == 0 {
			r := m.add()
			m.words += int64(len(items))
			m.slots[i] = hash<<32 | uint64(r+1)
			return r
		}
		if r := ref(slot) - 1; slot>>32 == hash && bytes.HasPrefix(m.record(r)[4:], m.key) {
			return r
		}
	}
}

// encode sets the key to items, and returns 32 bits of hash.
func (m *memo) encode(items []int64) uint64 {
	const odd = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	key, hash := binary.AppendUvarint(m.key[:0], uint64(len(items))), uint64(len(items))*odd
	lane, kept := uint64(0), ^uint64(slotsInLine-1)
	for _, x := range items {
		if uint64(x) < 64 {
			key = append(key, byte(2*x))
		} else {
			key = binary.AppendVarint(key, x)
		}
		hash = (hash ^ hash>>29 + uint64(x)&kept) * odd
		lane, kept = lane|uint64(x)&^kept, math.MaxUint64
	}
	m.key = key
	return (hash^hash>>29)*odd>>32 ^ lane
}

// add appends a record for the key. One that is larger than a page gets a page to itself.
func (m *memo) add() ref {
	size := (4 + len(m.key) + recordAlign - 1) / recordAlign * recordAlign
	if len(m.pages) == 0 || len(m.pages[len(m.pages)-1])+size > cap(m.pages[len(m.pages)-1]) {
		capacity := max(size, min(int(m.held)+1024, pageBytes))
		m.pages = append(m.pages, make([]byte, 0, capacity))
		m.held += int64(capacity)
	}
	last := len(m.pages) - 1
	offset := len(m.pages[last])
	m.pages[last] = m.pages[last][:offset+size]
	copy(m.pages[last][offset+4:], m.key)
	m.used++
	return ref(last<<offsetBits | offset/recordAlign)
}

func (m *memo) grow() {
	old := m.slots
	m.slots = make([]uint64, max(2*len(old), 64))
	mask := uint64(len(m.slots) - 1)
	for _, slot := range old {
		if slot == 0 {
			continue
		}
		i := slot >> 32 & mask
		for m.slots[i] != 0 {
			i = (i + probeStep) & mask
		}
		m.slots[i] = slot
	}
}

func (m *memo) record(r ref) []byte { return m.pages[r>>offsetBits][r%(1<<offsetBits)*recordAlign:] }

func (m *memo) get(r ref) game.Value {
	return game.Value(int32(binary.LittleEndian.Uint32(m.record(r)))) - 1
}

func (m *memo) set(r ref, v game.Value) { binary.LittleEndian.PutUint32(m.record(r), uint32(v+1)) }

// items decodes the key of a record.
func (m *memo) items(r ref, scratch []int64) []int64 {
	key := m.record(r)[4:]
	count, n := binary.Uvarint(key)
	items := resized(scratch, int(count))
	for i := range items {
		key = key[n:]
		items[i], n = binary.Varint(key)
	}
	return items
}

// bytes returns the memory held, and that of the next slots once they are nearly due.
func (m *memo) bytes() int64 {
	slots := int64(len(m.slots)) * 8
	if m.used*10 >= len(m.slots)*7 {
		slots *= 3
	}
	return m.held + slots
}

// A Memo maps lists of integers to numbers from 0 up, in little memory. Its zero value is empty.
type Memo struct{ memo memo }

// An Entry is the place of a list in a Memo.
type Entry ref

// Find returns the entry of items, which it adds with a negative number if it is new.
func (m *Memo) Find(items []int64) Entry { return Entry(m.memo.find(items)) }

// Get returns the number of an entry.
func (m *Memo) Get(e Entry) int32 { return int32(m.memo.get(ref(e))) }

// Set changes the number of an entry.
func (m *Memo) Set(e Entry, n int32) { m.memo.set(ref(e), game.Value(n)) }

// IsFull reports whether no more entries may be added.
func (m *Memo) IsFull() bool { return m.memo.held > mostMemoBytes }
