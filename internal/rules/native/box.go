package native

import "slices"

// A box may have this many bytes for each key: more while it is small, since cells are then cheaper than hashing.
const (
	bytesForAKey, bytesForAFirstKey = 128, 512
	smallBoxBytes                   = 96 << 20

	// farthest keeps the arithmetic on the sides of a box within 64 bits.
	farthest = 1 << 56
)

func (s *shape) fitsBox() bool { return !s.points() && s.words > 0 && s.words <= mostSides }

// keyOffset returns the room for a cell in the pool.
func (t *table) keyOffset() int { return max(t.cellBytes, 4) }

// A frame is where a box lies among the keys.
type frame struct{ low, side [mostSides]int64 }

// offset returns the place of a key's cell.
func (f *frame) offset(key []int64) (at int64) {
	for i, x := range key {
		at = at*f.side[i] + x - f.low[i]
	}
	return at
}

func (f *frame) holds(key []int64) bool {
	for i, x := range key {
		if x < f.low[i] || x >= f.low[i]+f.side[i] {
			return false
		}
	}
	return true
}

// eachPooled visits the keys outside the box, with their cells.
func (s *store) eachPooled(visit func(key []int64, cell []byte)) {
	head, sides := address(s.keyOffset()), s.key.words
	for at := s.pool.start + 4*firstInPool; at < s.pool.start+4*address(s.pool.used); at += head + 8*address(sides) {
		visit(span[int64](at+head, sides), span[byte](at, s.cellBytes))
	}
}

// widenBox moves every key into a box that holds them all, unless too little of that would be filled. Either way,
// the lookups before the next try pay for this one.
func (s *store) widenBox() {
	s.patience = firstSlots + int64(s.keys)/16
	least, most := s.least[:s.key.words], s.most[:s.key.words]
	if s.pool.used == firstInPool || slices.Min(least) < -farthest || slices.Max(most) > farthest {
		return
	}
	keys := int64(s.keys)
	allowed := min(max(bytesForAKey*keys, min(bytesForAFirstKey*keys, smallBoxBytes)), (s.limit-s.used.Load())/2)
	for try, spare := range []int64{128, 128, 32, 8, 0} {
		var wider frame
		cells := 1.0
		for i := range least {
			wider.low[i], wider.side[i] = s.widerSide(i, spare, try == 0)
			cells *= float64(wider.side[i])
		}
		if cells*float64(s.cellBytes) <= float64(allowed) {
			s.moveInto(wider, int64(cells))
			s.wasLeast, s.wasMost = s.least, s.most
			return
		}
	}
}

// widerSide returns one side of a box for all keys. Where those have passed an end, it has some times as far to spare,
// but at most doubles; where they have stopped, it has nothing. Keys that come down toward 0 mostly get there.
func (s *store) widerSide(i int, spare int64, toZero bool) (low, side int64) {
	least, most, fresh := s.least[i], s.most[i], s.side[i] == 0
	margin := min((most-least)/32, 2) // for the keys at which a recursion ends
	room := func(passed int64) int64 {
		if passed <= 0 {
			return -passed
		}
		return min(passed*spare, s.side[i]) + margin
	}
	below, above := margin, margin
	if !fresh && least < s.wasLeast[i] {
		below = room(s.low[i] - least)
	}
	if !fresh && most > s.wasMost[i] {
		above = room(most - s.low[i] - s.side[i] + 1)
	}
	if least >= 0 && (below > least || toZero && (fresh || least < s.wasLeast[i])) {
		below = least + margin
	}
	return least - below, below + most - least + 1 + above
}

func (s *store) moveInto(wider frame, cells int64) {
	width, last := int64(s.cellBytes), s.key.words-1
	box, old := s.newBlock(cells*width), s.blocks[&s.box]
	key := slices.Clone(s.low[:last+1])
	for done, row := 0, int(s.side[last]*width); done < len(old)-slack; done += row {
		if key[last] = max(s.low[last], wider.low[last]); wider.holds(key) {
			end := min(s.low[last]+s.side[last], wider.low[last]+wider.side[last])
			cell := func(x int64) int { return done + int((x-s.low[last])*width) }
			copy(box[wider.offset(key)*width:], old[cell(key[last]):cell(max(end, key[last]))])
		}
		old.discard(done, done+row)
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
	s.patience = firstSlots + cells/256
	s.emptyPool()
}
