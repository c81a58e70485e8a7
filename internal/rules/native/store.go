package native

import (
	"bytes"
	"cmp"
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
	blocks            map[*address]block // by the field that points to each
	fingerprints      [2][]byte          // of the values that its function reads: from before the cases, and of one
	wasLeast, wasMost [mostSides]int64   // when the box was last widened
	settled           count              // the open states whose values are final

	// Results may be held after their table is emptied: to the end of the case, or for good if they came before the cases.
	results, retired, pinned []block
}

func newStore(t *thread, table *table) *store {
	return &store{
		table: table, memo: at[memo](addressOf(t.Words()) + address(table.place)), account: t.space.account,
		blocks: map[*address]block{},
	}
}

// replace points a field to a new block, and returns the old one for the caller to free.
func (s *store) replace(field *address, bytes int64) (old block) {
	old, fresh := s.blocks[field], s.newBlock(bytes)
	s.blocks[field], *field = fresh, addressOf(fresh)
	return old
}

// seal empties the table, unless some of the values that its function reads are the same as they were.
func (s *store) seal(fingerprint []byte, which int64) {
	if s.forgets || s.slots == 0 || !bytes.Equal(fingerprint, s.fingerprints[which]) || s.used.Load() > s.limit/2 {
		s.empty()
		s.emptyPool()
		s.fingerprints[which] = append(s.fingerprints[which][:0], fingerprint...)
	}
}

func (s *store) empty() {
	for _, b := range s.blocks {
		s.free(b)
	}
	clear(s.blocks)
	s.retired, s.results = append(s.retired, s.results...), nil
	*s.memo, s.settled = memo{function: s.memo.function, width: count(cmp.Or(s.cellBytes, 4))}, 0
	for i := range mostSides {
		s.least[i], s.most[i] = math.MaxInt64, math.MinInt64
	}
}

func (s *store) emptyPool() {
	s.free(s.replace(&s.slots, 8*firstSlots), s.replace(&s.pool.start, 4*firstBuffer))
	s.pool.used, s.pool.capacity, s.mask, s.spare = firstInPool, firstBuffer, firstSlots-1, firstSlots/2
	s.patience = max(s.patience, firstSlots)
}

func (s *store) endCase(wasSetup bool) {
	if wasSetup {
		s.pinned, s.results, s.retired = slices.Concat(s.pinned, s.results, s.retired), nil, nil
		s.kept, s.keptEnd = 0, 0
	}
	s.free(s.retired...)
	s.retired = nil
}

func (s *store) close() {
	s.empty()
	s.free(append(s.retired, s.pinned...)...)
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
