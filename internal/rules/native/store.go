package native

import (
	"crypto/sha256"
	"math"
	"slices"
)

const (
	firstSlots  = 64
	firstBuffer = 256
	firstInPool = 2 // so that no slot in use is 0
	firstKept   = 4 << 10
)

// A store is the memory of one table.
type store struct {
	*table
	*memo
	*account
	holdings

	setup  [sha256.Size]byte // the digest of the values from before the cases that its function reads
	shelf  []shelved         // what it has held for other values, the latest last
	recurs bool              // some of those have come again

	// Results may be in use after their table is emptied: to the end of the case, or for good if they came before the cases.
	retired, pinned []block
}

// holdings are what the host has of a table, for given values of all that its function reads.
type holdings struct {
	digest            [sha256.Size]byte  // of those values
	blocks            map[*address]block // by the field that points to each
	results           []block
	wasLeast, wasMost [mostSides]int64 // when the box was last widened
	settled           count            // the open states whose values are final
}

func newStore(t *thread, table *table) *store {
	return &store{
		table: table, memo: at[memo](addressOf(t.Words()) + address(table.place)), account: t.space.account,
	}
}

// replace points a field to a new block, and returns the old one for the caller to free.
func (s *store) replace(field *address, bytes int64) (old block) {
	old, fresh := s.blocks[field], s.newBlock(bytes)
	s.shifts++
	s.blocks[field], *field = fresh, addressOf(fresh)
	return old
}

func (s *store) emptyPool() {
	s.free(s.replace(&s.slots, 8*firstSlots), s.replace(&s.pool.start, 4*firstBuffer))
	s.pool.used, s.pool.capacity, s.mask, s.spare = firstInPool, firstBuffer, firstSlots-1, firstSlots/2
	s.patience = max(s.patience, firstSlots)
}

// growBuffer makes the buffer at a place in the memory of the thread hold that many words.
func (t *thread) growBuffer(a args) int64 {
	b := at[buffer](addressOf(t.Words()) + address(a[0]))
	s := t.stores[slices.IndexFunc(t.tables, func(t *table) bool { return a[0] < t.place+bytesOf[memo]() })]
	capacity := max(a[1], int64(b.capacity)*3/2, firstBuffer)
	if capacity > math.MaxInt32 {
		panic(gaveUp{})
	}
	old := s.replace(&b.start, 4*capacity)
	for done := 0; done < len(old); done += commitStep {
		old.discard(done, done+copy(s.blocks[&b.start][done:], old[done:min(done+commitStep, len(old))]))
	}
	s.free(old)
	b.capacity = count(capacity)
	return 0
}

func (s *store) growSlots() {
	mask := 2*int64(s.mask) + 1
	old := s.replace(&s.slots, 8*(mask+1))
	slots := span[int64](s.slots, mask+1)
	for _, slot := range span[int64](addressOf(old), s.mask+1) {
		if slot != 0 {
			at := slot >> 32 & mask
			for slots[at] != 0 {
				at = (at + 1) & mask
			}
			slots[at] = slot
		}
	}
	s.free(old)
	s.mask, s.spare = count(mask), (s.mask+1)*5/8
}

func (s *store) growKept(bytes int64) int64 {
	bytes = max(bytes, firstKept<<min(len(s.results), 12))
	s.results = append(s.results, s.newBlock(bytes))
	s.kept = addressOf(s.results[len(s.results)-1])
	s.keptEnd = s.kept + address(bytes)
	return 0
}
