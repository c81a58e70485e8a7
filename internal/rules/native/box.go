package native

import "slices"

// A box may have this many cells for each key: more while it is small, since cells are then cheaper than hashing.
const (
	cellsForAKey, cellsForAFirstKey = 8, 64
	smallBoxBytes                   = 64 << 20

	// farthest keeps the arithmetic on the sides of a box within 64 bits.
	farthest = 1 << 60
)

// eachKey visits the keys in the box and in the pool, with their cells.
func (s *store) eachKey(visit func(key []int64, cell []byte)) {
	sides, width := s.key.words, int64(s.width)
	key, empty := slices.Clone(s.low[:sides]), make([]byte, width)
	cells := s.blocks[&s.box]
	for at := int64(0); at < int64(len(cells)-slack); at += width {
		if cell := cells[at : at+width]; string(cell) != string(empty) {
			visit(key, cell)
		}
		for i := sides - 1; i >= 0; i-- {
			if key[i]++; key[i] < s.low[i]+s.side[i] {
				break
			}
			key[i] = s.low[i]
		}
	}
	head := address(max(width, 4))
	for at := s.pool.start + 4*firstInPool; at < s.pool.start+4*address(s.pool.used); at += head + 8*address(sides) {
		visit(span[int64](at+head, sides), span[byte](at, width))
	}
}

// widenBox moves every key into a box that holds them all, unless too little of that would be filled. Either way,
// the lookups before the next try pay for this one.
func (s *store) widenBox() {
	sides := s.key.words
	least, most := slices.Repeat([]int64{farthest}, sides), slices.Repeat([]int64{-farthest}, sides)
	keys := int64(0)
	s.eachKey(func(key []int64, _ []byte) {
		for i, x := range key {
			least[i], most[i] = min(least[i], max(x, -farthest)), max(most[i], min(x, farthest))
		}
		keys++
	})
	s.patience = firstSlots + keys + int64(len(s.blocks[&s.box])/s.width)/4
	allowed := max(cellsForAKey*keys*8/int64(s.width), min(cellsForAFirstKey*keys, smallBoxBytes/int64(s.width)))
	allowed = min(allowed, (s.limit-s.used.Load())/2/int64(s.width))
	for _, spare := range []float64{1, 0.5, 0.125, 0} {
		low, side, cells := s.boxAround(least, most, spare)
		if keys > 0 && cells <= float64(allowed) && !slices.Contains(least, -farthest) && !slices.Contains(most, farthest) {
			s.moveInto(low, side, int64(cells))
			return
		}
	}
}

// boxAround returns a box that has room to spare on each side where the keys have spread.
func (s *store) boxAround(least, most []int64, spare float64) (low, side [mostSides]int64, cells float64) {
	cells = 1
	for i := range least {
		room := int64(spare * float64(s.side[i]))
		first, last := least[i], most[i]
		if s.side[i] > 0 && spare > 0 {
			first, last = min(first, s.low[i]), max(last, s.low[i]+s.side[i]-1)
		}
		if first < s.low[i] && first >= 0 { // keys that have come down toward 0 seldom pass it
			first = max(first-room, 0)
		} else if first < s.low[i] {
			first -= room
		}
		if last >= s.low[i]+s.side[i] {
			last += room
		}
		low[i], side[i] = first, last-first+1
		cells *= float64(side[i])
	}
	return low, side, cells
}

func (s *store) moveInto(low, side [mostSides]int64, cells int64) {
	box := s.newBlock(cells * int64(s.width))
	s.eachKey(func(key []int64, cell []byte) {
		at := int64(0)
		for i, x := range key {
			at = at*side[i] + x - low[i]
		}
		copy(box[at*int64(s.width):], cell)
	})
	s.free(s.blocks[&s.box])
	s.blocks[&s.box], s.box, s.low, s.side = box, addressOf(box), low, side
	s.patience = firstSlots + cells/16
	s.emptyPool()
}
