package closure

import (
	"math"
	"math/big"
	"unsafe"

	"go.starlark.net/starlark"
)

// A value fits two registers. An integer of 64 bits is n, with no pointer. Any other has its kind in the top byte
// of n, and its length or other small content below that.
type value struct {
	p unsafe.Pointer
	n int64
}

type kind uint8

const (
	kindInt kind = iota
	kindBool
	kindNone
	kindEnding
	kindBig // *big.Int, past 64 bits. The kinds up to here hold nothing in the arena.

	kindText    // the first byte
	kindLetters // the same, from s.elems()
	kindTuple   // the first item
	kindSplit   // the same
	kindRange   // the first of start, stop and step
	kindList    // *list
	kindDict    // *dict
	kindSet     // *dict

	kindFunction // *function
	kindCached   // *cached
	kindBuiltin  // *bound
	kindForeign  // *starlark.Value, which never changes: a float, for one
	kindInternal // unbound, or a *cell

	kindShift = 56
	oneLetter = int64(kindText)<<kindShift | 1
)

// Values with no content point here, so as not to be integers.
var nothing, nowhere value

var (
	none    = tagged(kindNone, unsafe.Pointer(&nothing), 0)
	unbound = tagged(kindInternal, unsafe.Pointer(&nowhere), 0) // in a variable that is not yet assigned

	// declined is what a fast path gives for operands that it leaves to the interpreter.
	declined = unbound
)

func tagged(k kind, p unsafe.Pointer, size int) value {
	return value{p, int64(k)<<kindShift | int64(size)}
}
func boxed[T any](k kind, p *T) value  { return tagged(k, unsafe.Pointer(p), 0) }
func small(k kind, content int) value  { return tagged(k, unsafe.Pointer(&nothing), content) }
func integer[N int | int64](n N) value { return value{nil, int64(n)} }

func boolean(b bool) value {
	if b {
		return small(kindBool, 1)
	}
	return small(kindBool, 0)
}

// fromBig takes over n.
func fromBig(n *big.Int) value {
	if n.IsInt64() {
		return integer(n.Int64())
	}
	return boxed(kindBig, n)
}

func text(s string) value {
	if s == "" {
		return small(kindText, 0)
	}
	return tagged(kindText, unsafe.Pointer(unsafe.StringData(s)), len(s))
}

// textOf takes over bytes.
func textOf(bytes []byte) value { return text(unsafe.String(unsafe.SliceData(bytes), len(bytes))) }

// tuple takes over items.
func tuple(items []value) value {
	if len(items) == 0 {
		return small(kindTuple, 0)
	}
	return tagged(kindTuple, unsafe.Pointer(&items[0]), len(items))
}

func (v value) kind() kind {
	if v.p == nil {
		return kindInt
	}
	return kind(v.n >> kindShift)
}

func (v value) is(k kind) bool  { return v.p != nil && kind(v.n>>kindShift) == k }
func (v value) as(k kind) value { return tagged(k, v.p, v.size()) }
func (v value) isInt() bool     { return v.p == nil }
func (v value) isNumber() bool  { return v.p == nil || v.is(kindBig) }
func (v value) isScalar() bool  { return v.kind() <= kindBig }
func (v value) missing() bool   { return v.p == unsafe.Pointer(&nowhere) }
func (v value) size() int       { return int(v.n & (1<<kindShift - 1)) }

func (v value) text() string            { return unsafe.String((*byte)(v.p), v.size()) }
func (v value) tuple() []value          { return unsafe.Slice((*value)(v.p), v.size()) }
func (v value) list() *list             { return (*list)(v.p) }
func (v value) dict() *dict             { return (*dict)(v.p) }
func (v value) function() *function     { return (*function)(v.p) }
func (v value) cached() *cached         { return (*cached)(v.p) }
func (v value) builtin() *bound         { return (*bound)(v.p) }
func (v value) cell() *cell             { return (*cell)(v.p) }
func (v value) foreign() starlark.Value { return *(*starlark.Value)(v.p) }

// big returns a number, which the caller must not change.
func (v value) big() *big.Int {
	if v.isInt() {
		return big.NewInt(v.n)
	}
	return (*big.Int)(v.p)
}

// sequence returns the items of a tuple or a list, and no copy of them.
func (v value) sequence() ([]value, bool) {
	switch {
	case v.is(kindTuple):
		return v.tuple(), true
	case v.is(kindList):
		return v.list().items, true
	}
	return nil, false
}

// length returns what len gives, or -1.
func (v value) length() int {
	switch v.kind() {
	case kindText, kindTuple:
		return v.size()
	case kindList:
		return len(v.list().items)
	case kindDict, kindSet:
		return v.dict().count
	case kindRange:
		return int(v.span().count())
	}
	return -1
}

func (v value) truth() bool {
	switch v.kind() {
	case kindInt:
		return v.n != 0
	case kindBool, kindNone:
		return v.size() != 0
	case kindForeign:
		return bool(v.foreign().Truth())
	}
	return v.length() != 0
}

// A list is a sequence that can change.
type list struct {
	items []value
	guard
}

// A guard says whether a container may change, and what a change means for the arena.
type guard struct {
	born   int64 // by the arena's clock
	loops  int32 // that are running over it
	frozen bool
}

// A cell holds a variable that an inner function reads.
type cell struct {
	value
	born int64
}

// A span is a range.
type span struct{ start, stop, step int64 }

func (v value) span() span {
	parts := v.tuple()
	return span{parts[0].n, parts[1].n, parts[2].n}
}

// spanOf returns range(start, stop, step), if it is a plain one.
func spanOf(start, stop, step value) (span, bool) {
	const bound = math.MaxInt64 / 2 // so that no difference overflows
	plain := func(v value) bool { return v.isInt() && uint64(v.n+bound) <= 2*bound }
	return span{start.n, stop.n, step.n}, plain(start) && plain(stop) && plain(step) && step.n != 0
}

func (s span) count() int64 {
	switch {
	case s.step == 1:
		return max(s.stop-s.start, 0)
	case s.step > 0 && s.stop > s.start:
		return (s.stop-s.start-1)/s.step + 1
	case s.step < 0 && s.stop < s.start:
		return (s.start-s.stop-1)/-s.step + 1
	}
	return 0
}

// A frame holds the variables and the temporary values of one call. The compiler keeps every slot within it.
type frame struct{ first *value }

func frameOf(slots []value) frame { return frame{unsafe.SliceData(slots)} }

func (f frame) at(slot int) *value {
	return (*value)(unsafe.Add(unsafe.Pointer(f.first), slot*int(unsafe.Sizeof(value{}))))
}

func (f frame) slots(first, count int) []value { return unsafe.Slice(f.at(first), count) }
