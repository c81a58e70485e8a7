package compile

import (
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
)

// An input lays out the arguments of a function: first their words, then the arrays that those refer to.
type input struct {
	address int64
	words   []int64
	names   map[string]int64
	rest    game.State // what is still to be read
	text    []byte
}

// reserve adds n words, and returns the index of the first.
func (in *input) reserve(n int) int {
	first := len(in.words)
	in.words = slices.Grow(in.words, n)[:first+n]
	return first
}

// newArray writes at index at an array of n items of that width, and returns the index of the first item.
func (in *input) newArray(at, n, width int) int {
	first := in.reserve(n * width)
	in.words[at], in.words[at+1] = in.address+int64(first)*wordBytes, int64(n)
	return first
}

// set lays out s as the arguments of e, and reports whether it is of their type.
func (in *input) set(e *entry, s game.State) bool {
	if e.takesState {
		return in.setState(e.state, s)
	}
	return in.setPosition(e.input, s)
}

// setPosition lays out s as inputType says. It fails if s holds an integer past 64 bits.
func (in *input) setPosition(t *typ, s game.State) bool {
	in.words = in.words[:0]
	switch first := t.fields[0]; {
	case first == intType:
		in.words = append(in.words, s...)
	case first.elem == intType:
		in.newArray(in.reserve(2), len(s), 0)
		in.words = append(in.words, s...)
	default:
		coins, cols := s[:len(s)-1], int(s[len(s)-1])
		rows := len(coins) / max(cols, 1)
		at := in.newArray(in.reserve(2), rows, 2)
		for r := range rows {
			row := in.newArray(at+2*r, cols, 1)
			copy(in.words[row:], coins[r*cols:])
		}
	}
	return !slices.Contains(s, builtin.Escape)
}

// setState lays out the state of a game with start, and fails if that is not of type t.
func (in *input) setState(t *typ, s game.State) bool {
	in.words, in.rest = in.words[:0], s
	return t != nil && in.readItems(t, in.reserve(t.width()), builtin.CountItems(s))
}

// readItems reads n items as a tuple of type t, whose words go to index at.
func (in *input) readItems(t *typ, at, n int) bool {
	if t.fixed && len(t.fields) != n {
		return false
	} else if !t.fixed {
		at = in.newArray(at, n, t.elem.width())
	}
	for i := range n {
		item := t.elem
		if t.fixed {
			item = t.fields[i]
		}
		if item == nil || !in.readItem(item, at) {
			return false
		}
		at += item.width()
	}
	return true
}

func (in *input) readItem(t *typ, at int) bool {
	if first := in.rest[0]; first != builtin.Escape {
		in.rest = in.rest[1:]
		return (t.kind == kindInt || t.kind == kindMaybe) && in.put(at, first)
	}
	tag, size := builtin.ReadHeader(in.rest[1])
	in.rest = in.rest[2:]
	switch tag {
	case builtin.TagTuple:
		return t.kind == kindTuple && in.readItems(t, at, size)
	case builtin.TagBool:
		return t.kind == kindBool && in.put(at, int64(size))
	case builtin.TagNone:
		return (t.kind == kindNone || t.kind == kindMaybe) && in.put(at, builtin.Escape)
	case builtin.TagString:
		if t.kind == kindString {
			return in.readItems(t, at, size)
		}
		in.text = in.text[:0]
		for _, b := range in.rest[:size] {
			in.text = append(in.text, byte(b))
		}
		in.rest = in.rest[size:]
		address, known := in.names[string(in.text)]
		return t.kind == kindName && known && in.put(at, address)
	}
	return false
}

func (in *input) put(at int, w int64) bool {
	in.words[at] = w
	return true
}
