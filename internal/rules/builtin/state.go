package builtin

import (
	"fmt"
	"math"
	"math/big"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// Escape begins any item of a state that is not a plain integer. A header follows it, and then the contents:
//
//	(7, "ab", (1, 2))  →  7  Escape Header(String, 2) 'a' 'b'  Escape Header(Tuple, 2) 1 2
const Escape = math.MinInt64

// A Tag is the kind of an escaped item.
type Tag int64

// The tags, with what the size in their header counts.
const (
	TagTuple    Tag = iota // items
	TagString              // bytes, one to a word
	TagBool                // nothing follows; the size is the value
	TagNone                // nothing follows
	TagPositive            // bytes of an integer past 64 bits, one to a word
	TagNegative            // the same, of its absolute value

	tagBits = 3
)

// MaxNesting bounds how deep tuples lie within a state. It is what stops a list that holds itself.
const MaxNesting = 1000

// ErrNesting says that a state passes MaxNesting.
var ErrNesting = fmt.Errorf("a state has tuples nested more than %d deep", MaxNesting)

// Header returns the word that follows an Escape.
func Header(tag Tag, size int) int64 { return int64(size)<<tagBits | int64(tag) }

// ReadHeader undoes Header.
func ReadHeader(word int64) (tag Tag, size int) {
	return Tag(word & (1<<tagBits - 1)), int(word >> tagBits)
}

// AppendItem appends the encoding of v to s. A list is encoded as the tuple of its items.
func (m *Meter) AppendItem(s game.State, v starlark.Value) (game.State, error) {
	return m.appendItem(s, v, 0)
}

func (m *Meter) appendItem(s game.State, v starlark.Value, depth int) (game.State, error) {
	switch v := v.(type) {
	case starlark.Int:
		if n, ok := v.Int64(); ok && n != Escape {
			return append(s, n), nil
		}
		return m.appendLarge(s, v.BigInt())
	case starlark.String:
		return appendBytes(s, TagString, []byte(v)), nil
	case starlark.Bool:
		if v {
			return append(s, Escape, Header(TagBool, 1)), nil
		}
		return append(s, Escape, Header(TagBool, 0)), nil
	case starlark.NoneType:
		return append(s, Escape, Header(TagNone, 0)), nil
	case starlark.Indexable:
		if depth > MaxNesting {
			return nil, ErrNesting
		}
		err := m.Charge(v.Len())
		s = append(s, Escape, Header(TagTuple, v.Len()))
		for i := 0; err == nil && i < v.Len(); i++ {
			s, err = m.appendItem(s, v.Index(i), depth+1)
		}
		return s, err
	case *starlark.Set:
		return nil, fmt.Errorf("a state cannot hold a set; write tuple(sorted(…))")
	case starlark.Float:
		return nil, fmt.Errorf("a state cannot hold the float %v; to divide, write //", v)
	}
	return nil, fmt.Errorf("a state holds integers, strings and tuples of these, and %v is none of them", v)
}

// MostStateBits returns the width of the widest integer in a state, for that many bytes of memory. A game whose
// numbers double for ever then ends while the states on its way still fit.
func MostStateBits(memory int64) int64 { return memory >> 16 }

func (m *Meter) appendLarge(s game.State, n *big.Int) (game.State, error) {
	if most := MostStateBits(m.limits.Memory); int64(n.BitLen()) > most {
		what := fmt.Sprintf("an integer of a state is past the limit of %d bits (is the game endless?)", most)
		m.Stop(&game.LimitError{What: what, Flag: "--memory"})
	}
	if n.Sign() < 0 {
		return appendBytes(s, TagNegative, n.Bytes()), m.err
	}
	return appendBytes(s, TagPositive, n.Bytes()), m.err
}

func appendBytes(s game.State, tag Tag, bytes []byte) game.State {
	s = append(s, Escape, Header(tag, len(bytes)))
	for _, b := range bytes {
		s = append(s, int64(b))
	}
	return s
}

// DecodeItems returns the items that AppendItem wrote into s.
func DecodeItems(s game.State) starlark.Tuple {
	items := make(starlark.Tuple, 0, len(s))
	for len(s) > 0 {
		var item starlark.Value
		item, s = decodeItem(s)
		items = append(items, item)
	}
	return items
}

func decodeItem(s game.State) (item starlark.Value, rest game.State) {
	if s[0] != Escape {
		return starlark.MakeInt64(s[0]), s[1:]
	}
	tag, size := ReadHeader(s[1])
	s = s[2:]
	switch tag {
	case TagBool:
		return starlark.Bool(size == 1), s
	case TagNone:
		return starlark.None, s
	case TagTuple:
		tuple := make(starlark.Tuple, size)
		for i := range tuple {
			tuple[i], s = decodeItem(s)
		}
		return tuple, s
	}
	bytes := make([]byte, size)
	for i := range bytes {
		bytes[i] = byte(s[i])
	}
	if tag == TagString {
		return starlark.String(bytes), s[size:]
	}
	n := new(big.Int).SetBytes(bytes)
	if tag == TagNegative {
		n.Neg(n)
	}
	return starlark.MakeBigInt(n), s[size:]
}

// CountItems returns how many items AppendItem wrote into s.
func CountItems(s game.State) int {
	count := 0
	for i := 0; i < len(s); i++ {
		if count++; s[i] != Escape {
			continue
		}
		i++
		switch tag, size := ReadHeader(s[i]); tag {
		case TagTuple:
			count -= size // its own items follow
		case TagString, TagPositive, TagNegative:
			i += size
		}
	}
	return count
}
