package compile

import (
	"math"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A packing numbers the values of a type, as far as they have been seen to range, by keys from 0.
//
//	a scalar           how far it is above the least; None comes before all
//	a letter           its place among those that have been seen
//	a fixed sequence   its fields, as the digits of a number
//	another sequence   how far its length is above the least, and then some bits for each item, the first lowest
type packing struct {
	*typ
	number    int
	low, high int64 // of the scalar, or of the length
	open      bool  // no length has been seen yet
	frozen    bool  // a value out of the range is a mistake
	parts     []*packing
	letters   []int64 // not nil for the bytes of a string
}

// tooMany is a count of keys that is not worked with.
const tooMany = 1 << (mostBits - 1)

// A packer holds the packing of a game's states.
type packer struct {
	state *packing
	all   []*packing // by number
	names []string   // that a state may hold; their packing is of their places among the constants
}

func (p *packer) ofType(t *typ) *packing {
	made := &packing{typ: t, number: len(p.all)}
	p.all = append(p.all, made)
	switch {
	case t == nil:
	case t.kind == kindBool:
		made.high = 1
	case t.fixed:
		for _, field := range t.fields {
			made.parts = append(made.parts, p.ofType(field))
		}
	case !t.kind.isScalar():
		made.open, made.parts = true, []*packing{p.ofType(t.elem)}
	}
	for _, part := range made.parts {
		if t.kind == kindString {
			part.letters, part.open = []int64{}, true
		}
	}
	return made
}

// ofPositions returns the packing for a game whose states are its positions.
func (p *packer) ofPositions(shape game.Shape, layout game.Layout) *packing {
	t := positionType(shape)
	if shape.Kind != game.Numbers {
		t = t.fields[0]
	}
	state := p.ofType(t)
	if coin := p.all[len(p.all)-1]; shape.IsBoard() {
		coin.high, coin.frozen = 1, true
	}
	if shape.Kind == game.Grid { // so no grid has rows that differ in length
		row := state.parts[0]
		row.low, row.high, row.open, row.frozen = int64(layout.Cols), int64(layout.Cols), false, true
	}
	return state
}

// widen takes a value into the range of a packing, and reports whether a key still fits a word.
func (p *packer) widen(number, stray int64) bool {
	k := p.all[number]
	if k.frozen || stray < -tooMany || stray > tooMany {
		return false
	}
	switch room := (k.high - k.low + 1) / 2; {
	case k.letters != nil:
		k.letters, k.high, k.open = append(k.letters, stray), int64(len(k.letters)), false
	case k.open:
		k.low, k.high, k.open = stray, stray, false
	case !k.kind.isScalar():
		k.low, k.high = 0, max(k.high, stray)
	case stray < k.low:
		k.low = min(stray, 2*k.low)
	default:
		k.high = max(stray, k.high+room)
	}
	return p.state.keys() < tooMany
}

// keys returns how many there are, or else tooMany.
func (k *packing) keys() int64 {
	count := k.high - k.low + 1
	times := func(factor int64) {
		if count = min(count, tooMany/factor+1) * factor; count > tooMany {
			count = tooMany
		}
	}
	switch {
	case k.typ == nil:
	case k.kind == kindMaybe:
		count++
	case k.fixed:
		for _, field := range k.parts {
			times(field.keys())
		}
	case k.parts != nil:
		times(1 << min(k.itemBits()*min(k.high, mostBits), mostBits-1))
	}
	return min(count, tooMany)
}

func (k *packing) itemBits() int64 { return int64(bits.Len64(uint64(k.parts[0].keys() - 1))) }

func (k *packing) isRowOfCoins() bool {
	if k.typ == nil || k.fixed || k.parts == nil {
		return false
	}
	coin := k.parts[0]
	return coin.typ == intType && coin.letters == nil && coin.low == 0 && coin.high == 1
}

// columns returns the width of a grid of coins, or else 0.
func (k *packing) columns() int {
	if row := k.parts[0]; row.isRowOfCoins() && row.low == row.high {
		return int(row.low)
	}
	return 0
}

// digitOf returns how far n is above the least value of k, and gives up if it is out of the range.
func (s *sweeper) digitOf(k *packing, n *ir.Expr) *ir.Expr {
	n = s.let(n)
	digit := s.let(s.arithmetic(ir.Sub, n, ir.Int(k.low)))
	s.requireRange(k, ir.Binary(ir.Below, digit, ir.Int(k.high-k.low+1)), n)
	return digit.Within(0, k.high-k.low)
}

func (s *sweeper) requireRange(k *packing, holds, n *ir.Expr) {
	s.rarely(ir.Not(holds).Or(ir.Bool(k.open)), func() {
		s.setHeader(rangeWord, ir.Int(k.number))
		s.setHeader(strayWord, n)
		s.stopFor(needsRange)
	})
}

func (s *sweeper) encode(k *packing, v value) *ir.Expr {
	switch x, isScalar := v.(scalar); {
	case k.typ == nil:
		s.mistake()
	case k.kind == kindString:
		return s.encodeItems(k, s.bytes(v))
	case isScalar:
		return s.encodeScalar(k, x)
	case k.kind.isScalar():
		s.mistake()
	}
	return s.encodeItems(k, s.ordered(v))
}

func (s *sweeper) encodeItems(k *packing, f form) *ir.Expr {
	if k.fixed {
		key := zero
		for i, item := range s.exactly(f, len(k.parts)) {
			key = s.let(key.Times(ir.Int(k.parts[i].keys())).Plus(s.encode(k.parts[i], item)))
		}
		return key
	}
	items := s.packItems(k, f)
	all := int64(1) << (k.itemBits() * k.high)
	return s.digitOf(k, items.n).Times(ir.Int(all)).Plus(items.bits.Within(0, all-1))
}

func (s *sweeper) encodeScalar(k *packing, x scalar) *ir.Expr {
	switch {
	case k.kind == kindMaybe && x.kind.isOptional():
		return s.asInt(s.choose(ir.Bool(x.kind != kindInt).And(x.word.Equals(none.word)),
			func() value { return integer(zero) }, func() value { return integer(s.digitOf(k, x.word).Plus(one)) }))
	case k.kind != x.kind || x.kind == kindEnding:
		s.mistake()
	case k.kind == kindNone:
		return zero
	case k.kind == kindName:
		return s.digitOf(k, ir.Binary(ir.Div, x.word.Minus(ir.Int(s.plan.dataAt)), ir.Int(wordBytes)))
	case k.letters != nil:
		return s.encodeLetter(k, s.let(x.word.Within(0, math.MaxUint8)))
	}
	return s.digitOf(k, x.word)
}

func (s *sweeper) encodeLetter(k *packing, code *ir.Expr) *ir.Expr {
	places := slices.Repeat([]int64{-1}, math.MaxUint8+1)
	for i, letter := range k.letters {
		places[letter] = int64(i)
	}
	place := s.load(ir.Int(s.pool(places)), code)
	s.requireRange(k, zero.AtMost(place), code)
	return place.Within(0, k.high)
}

// A packedList is a sequence within a key.
type packedList struct {
	bits, n *ir.Expr
	packing *packing
	sweeper *sweeper
}

func (l packedList) length(*stager) *ir.Expr { return l.n }

func (l packedList) at(_ *stager, i *ir.Expr) value {
	return l.sweeper.decode(l.packing.parts[0], l.cut(i, one).bits)
}

func (l packedList) places(items *ir.Expr) *ir.Expr {
	return items.Within(0, l.packing.high).Times(ir.Int(l.packing.itemBits()))
}

func (l packedList) cut(start, n *ir.Expr) packedList {
	l.bits, l.n = l.sweeper.cutBits(bitRow{bits: l.bits}, l.places(start), l.places(n)).bits, n
	return l
}

// join returns l with some more items, and gives up if that is too long.
func (l packedList) join(bits, n *ir.Expr) packedList {
	s := l.sweeper
	n = s.let(l.n.Plus(n))
	s.requireRange(l.packing, n.AtMost(ir.Int(l.packing.high)), n)
	l.bits, l.n = s.let(ir.Binary(ir.Or, l.bits, shifted(bits, l.places(l.n)))), n.Within(0, l.packing.high)
	return l
}

// packItems returns the items of f as bits.
func (s *sweeper) packItems(k *packing, f form) packedList {
	empty := packedList{zero, zero, k, s}
	switch f := s.asCoins(f).(type) {
	case packedList:
		if f.packing == k {
			return f
		}
	case bitRow:
		if k.isRowOfCoins() {
			return empty.join(f.bits, f.n)
		}
	case bitGrid:
		if k.columns() == f.cols {
			return empty.join(f.bits, ir.Int(f.rows))
		}
	case joined:
		if isSized(f) {
			empty.join(zero, f.length(s.stager)) // so that the range learns of the whole
			tail := s.packItems(k, f.tail)
			return s.packItems(k, f.head).join(tail.bits, tail.n)
		}
	case patched:
		l := s.packItems(k, f.base)
		i, change := f.change(s.stager, func(i *ir.Expr) *ir.Expr {
			return l.cut(i, one).bits.Xor(s.encode(k.parts[0], f.item))
		})
		l.bits = s.let(l.bits.Xor(shifted(change, l.places(i))))
		return l
	}
	if isSized(f) {
		empty.join(zero, f.length(s.stager))
	}
	bits, n := s.newRegister(zero), s.newRegister(zero)
	sofar := func() packedList {
		return packedList{bits.get().Within(0, math.MaxInt64), n.get().Within(0, k.high), k, s}
	}
	s.each(f, func(item value) {
		longer := sofar().join(s.encode(k.parts[0], item), one)
		bits.set(longer.bits)
		n.set(longer.n)
	})
	return sofar()
}

func (s *sweeper) decode(k *packing, key *ir.Expr) value {
	if k.typ == nil {
		s.mistake()
	}
	key = s.let(key.Within(0, k.keys()-1))
	if len(k.letters) > 0 {
		return integer(s.load(ir.Int(s.pool(k.letters)), key).Within(0, math.MaxUint8))
	}
	switch n := key.Plus(ir.Int(k.low)); k.kind {
	case kindInt, kindBool:
		return scalar{k.kind, s.let(n)}
	case kindNone, kindEnding:
		return none
	case kindMaybe:
		return scalar{k.kind, s.let(ir.Choose(ir.Not(key), none.word, n.Minus(one)))}
	case kindName:
		return scalar{k.kind, s.let(word(ir.Int(s.plan.dataAt), n))}
	}
	if !k.fixed {
		return &sequence{kind: k.kind, form: s.decodeItems(k, key)}
	}
	items := make(fixed, len(k.parts))
	for i := len(items) - 1; i >= 0; i-- {
		radix := ir.Int(k.parts[i].keys())
		items[i], key = s.decode(k.parts[i], ir.Binary(ir.Mod, key, radix)), s.let(ir.Binary(ir.Div, key, radix))
	}
	return &sequence{kind: k.kind, form: items}
}

func (s *sweeper) decodeItems(k *packing, key *ir.Expr) form {
	all := ir.Int(int64(1) << (k.itemBits() * k.high))
	items, n := s.let(ir.Binary(ir.Mod, key, all)), s.let(ir.Binary(ir.Div, key, all).Plus(ir.Int(k.low)))
	switch {
	case k.isRowOfCoins():
		return bitRow{items, n}
	case k.columns() > 0 && k.low == k.high:
		return bitGrid{items, int(k.low), k.columns()}
	}
	return packedList{items, n, k, s}
}
