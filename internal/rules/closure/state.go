package closure

import (
	"math/big"

	"github.com/dabiao/dabiao/internal/rules/builtin"
)

// A state is a list of words, in which an integer from 0 up stands for itself. Any other item begins with a
// negative word, which holds its kind and its size:
//
//	(7, "ab", (1, -2))  →  7  header(text, 2) 'a'+256*'b'  header(tuple, 2) 1 header(int, 0) -2
const (
	kindBits    = 4
	bytesInWord = 7
)

func header(k kind, size int) int64 { return ^(int64(size)<<kindBits | int64(k)) }

// An encoder appends to Machine.words.
type encoder struct {
	*Machine
	converted bool // some item was a list or a range, and would be decoded as a tuple
}

func (e *encoder) items(items []value, depth int) {
	words := e.words
	for _, item := range items {
		if item.isInt() && item.n >= 0 {
			words = append(words, item.n)
			continue
		}
		e.words = words
		e.item(item, depth)
		words = e.words
	}
	e.words = words
	e.spend(1 + len(items))
	if len(words) > chunkItems*chunkItems { // a tuple may hold another one many times over
		e.reserve(float64(len(words)) * valueBytes)
	}
}

func (e *encoder) item(v value, depth int) {
	switch k := v.kind(); {
	case k == kindInt:
		e.words = append(e.words, header(k, 0), v.n)
	case k == kindBool || k == kindNone:
		e.words = append(e.words, header(k, v.size()))
	case k == kindText:
		e.bytes(k, v.text())
	case k == kindBig && int64(v.big().BitLen()) <= builtin.MostStateBits(e.options.Memory):
		e.bytes(k, string(append(v.big().Bytes(), byte(1+v.big().Sign()))))
	case (k == kindTuple || k == kindList || k == kindRange) && depth <= builtin.MaxNesting:
		items, _ := e.itemsOf(v)
		e.words = append(e.words, header(kindTuple, len(items)))
		e.converted = e.converted || k != kindTuple
		e.items(items, depth+1)
	case depth > builtin.MaxNesting:
		e.fail(builtin.ErrNesting)
	default:
		words, err := e.host.AppendItem(nil, e.toHost(v))
		if err != nil {
			e.fail(err)
		}
		e.converted = true
		e.item(e.fromHost(builtin.DecodeItems(words)[0]), depth)
	}
}

func (e *encoder) bytes(k kind, s string) {
	e.words = append(e.words, header(k, len(s)))
	e.fuel -= int64(2 + len(s)/2)
	for ; s != ""; s = s[min(len(s), bytesInWord):] {
		var word int64
		for i := range min(len(s), bytesInWord) {
			word |= int64(s[i]) << (8 * i)
		}
		e.words = append(e.words, word)
	}
}

// decode returns the items of a state that has at most that many.
func (m *Machine) decode(words []int64, most int) []value {
	items := m.newItems(min(most, len(words)))[:0]
	for len(words) > 0 {
		items = items[:len(items)+1]
		words = m.decodeInto(items[len(items)-1:], words)
	}
	return items
}

// decodeInto sets items from the first words, and returns the rest.
func (m *Machine) decodeInto(items []value, words []int64) []int64 {
	m.fuel -= int64(len(items))
	for i := range items {
		word := words[0]
		words = words[1:]
		if word >= 0 {
			items[i] = integer(word)
			continue
		}
		switch k, size := kind(^word&(1<<kindBits-1)), int(^word>>kindBits); k {
		case kindInt:
			items[i], words = integer(words[0]), words[1:]
		case kindTuple:
			inner := m.newItems(size)
			items[i], words = tuple(inner), m.decodeInto(inner, words)
		case kindText, kindBig:
			items[i], words = m.decodeBytes(k, size, words), words[(size+bytesInWord-1)/bytesInWord:]
		default:
			items[i] = small(k, size)
		}
	}
	return words
}

func (m *Machine) decodeBytes(k kind, size int, words []int64) value {
	bytes := m.newBytes(size)
	for i := range bytes {
		bytes[i] = byte(words[i/bytesInWord] >> (8 * (i % bytesInWord)))
	}
	m.fuel -= int64(size / 2)
	if k == kindText {
		return textOf(bytes)
	}
	n := new(big.Int).SetBytes(bytes[:size-1])
	if bytes[size-1] == 0 {
		n.Neg(n)
	}
	return fromBig(n)
}
