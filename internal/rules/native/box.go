package native

import "slices"

// A box may have this many bytes for each key: more while it is small, since cells are then cheaper than hashing.
const (
	bytesForAKey, bytesForAFirstKey = 96, 512
	smallBoxBytes                   = 96 << 20

	// farthest keeps the arithmetic on the sides of a box within 64 bits.
	farthest = 1 << 56
)

// A frame is where a box lies among the keys.
type frame struct{ low, side [mostSides]int64 }

// offset returns the place of a key's cell.
func (f *frame) offset(key []int64) (at int64) {
	for i, x := range key {
		at = at*f.side[i] + x - f.low[i]
	}
	return at
}

// eachPooled visits the keys outside the box, with their cells.
func (s *store) eachPooled(visit func(key []int64, cell []byte)) {
	head, sides := address(max(s.width, 4)), s.key.words
	for at := s.pool.start + 4*firstInPool; at < s.pool.start+4*address(s.pool.used); at += head + 8*address(sides) {
		visit(span[int64](at+head, sides), span[byte](at, s.width))
	}
}

// widenBox moves every key into a box that holds them all, unless too little of that would be filled. Either way,
// the lookups before the next try pay for this one.
func (s *store) widenBox() {
	least, most := slices.Repeat([]int64{farthest}, s.key.words), slices.Repeat([]int64{-farthest}, s.key.words)
	s.eachPooled(func(key []int64, _ []byte) {
		for i, x := range key {
			least[i], most[i] = min(least[i], max(x, -farthest)), max(most[i], min(x, farthest))
		}
	})
	s.patience = firstSlots + int64(s.pool.used)/4
	if s.pool.used == firstInPool || slices.Contains(least, -farthest) || slices.Contains(most, farthest) {
		return
	}
	keys := int64(s.keys)
	allowed := min(max(bytesForAKey*keys, min(bytesForAFirstKey*keys, smallBoxBytes)), (s.limit-s.used.Load())/2)
	for _, spare := range []int64{64, 16, 4, 0} {
		if wider, cells := s.frameAround(least, most, spare); cells*float64(s.width) <= float64(allowed) {
			s.moveInto(wider, int64(cells))
			return
		}
	}
}

// frameAround returns a frame around the box and some keys. Where those have passed a side, it has some times as far
// to spare, but at most doubles.
func (s *store) frameAround(least, most []int64, spare int64) (wider frame, cells float64) {
	cells = 1
	for i := range least {
		first, last := least[i], most[i]
		if low, side := s.low[i], s.side[i]; side > 0 {
			room := func(passed int64) int64 { return min(max(passed, 0)*spare, side) }
			first, last = min(first, low)-room(low-first), max(last, low+side-1)+room(last-low-side+1)
			if least[i] >= 0 { // keys that have come down toward 0 seldom pass it
				first = max(first, min(low, 0))
			}
		}
		wider.low[i], wider.side[i] = first, last-first+1
		cells *= float64(wider.side[i])
	}
	return wider, cells
}

func (s *store) moveInto(wider frame, cells int64) {
	width, last := int64(s.width), s.key.words-1
	box, old := s.newBlock(cells*width), s.blocks[&s.box]
	key := slices.Clone(s.low[:last+1])
	for rest := old; len(rest) > slack; rest = rest[s.side[last]*width:] { // a row at a time
		copy(box[wider.offset(key)*width:], rest[:s.side[last]*width])
		for i := last - 1; i >= 0; i-- {
			if key[i]++; key[i] < s.low[i]+s.side[i] {
				break
			}
			key[i] = s.low[i]
		}
	}
	s.free(old)
	s.eachPooled(func(key []int64, cell []byte) { copy(box[wider.offset(key)*width:], cell) })
	s.blocks[&s.box], s.box, s.low, s.side = box, addressOf(box), wider.low, wider.side
	s.patience = firstSlots + cells/64
	s.emptyPool()
}
