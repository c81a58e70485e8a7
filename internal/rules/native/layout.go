//lint:file-ignore U1000 Some fields are read only by the library.

package native

import (
	"math"
	"reflect"
	"strings"
	"unicode"
	"unsafe"
)

// These structs are shared by the host and the library, which writes kept_end for keptEnd. It knows that a count
// and an address are small, which saves checks for overflow.
type (
	count   int64
	address int64
)

const mostCount, mostAddress = 1 << 40, 1 << 56

// A machine begins the memory of a thread. The tables and the top-level variables follow it.
type machine struct {
	bottom, top, limit address // of the arena
	oldest             int64   // the least address of what has been made to point elsewhere, since the last watch
	number             int64   // of the case
	outermost          int64   // the top level has called a function, and no loop has been shared since
	reach              int64   // the most turns of one loop. Of more, the closures say at once that they are too many
	last               int64   // where the turns end that a thread has claimed
}

// A list is the head of a list, a tuple, a set or a dict.
type list struct {
	data        address
	count, room count
	flags       int64
}

// A dict is the head of a set or a dict.
type dict struct {
	list
	slots       address
	live, first count    // how many entries are not gone, and the first that may not be
	bits        [4]int64 // of a set that has no order: its members from -64 on, which count as live
}

// The flags of a list: its form, and what forbids a change. Each loop that goes through it adds locked.
const (
	listForm, tupleForm, viewForm = 0, 1, 2
	formBits                      = 3
	frozen, locked                = 4, 8
)

// A buffer is an array of 32-bit words that grows.
type buffer struct {
	start          address
	used, capacity count
}

// mostSides is the most integers in a key that can lie in a box.
const mostSides = 6

// A memo is what a table holds of a cached function or a game.
type memo struct {
	founded, sealed int64 // it has been held against the values from before the cases; against all

	box       address
	low, side [mostSides]int64
	patience  int64 // the lookups outside the box that may pass before the host tries to widen it

	keys        count
	least, most [mostSides]int64 // of all keys
	shifts      count            // how often cells have been moved

	pool        buffer
	slots       address // each is 0, or a hash above a place in the pool
	mask, spare count

	kept, keptEnd address // where the next result goes that does not fit a cell
	function      int64   // which value of cache the table serves, where that is called as the file runs
	calls         count   // of the function, within each other

	stack, open, edges buffer
	seen, misere       int64
	marks              address // of the state in hand, for the Grundy numbers of its moves
	markable           int64
}

// firstOpen is the cell of the first state that lies on a cycle.
const firstOpen = -2

// A field says where the library finds one of those fields.
type field struct {
	reflect.StructField
	low, high int64
}

func fieldsOf(structs ...any) map[string]field {
	fields := map[string]field{}
	for _, s := range structs {
		for _, f := range reflect.VisibleFields(reflect.TypeOf(s)) {
			found := field{f, math.MinInt64, math.MaxInt64}
			switch f.Type {
			case reflect.TypeFor[count]():
				found.low, found.high = 0, mostCount
			case reflect.TypeFor[address]():
				found.low, found.high = 0, mostAddress
			}
			fields[snakeCase(f.Name)] = found
		}
	}
	return fields
}

func snakeCase(name string) string {
	at := strings.IndexFunc(name, unicode.IsUpper)
	if at < 0 {
		return name
	}
	return name[:at] + "_" + strings.ToLower(name[at:])
}

var arenaFields, threadFields = fieldsOf(dict{}), fieldsOf(machine{}, memo{}, buffer{})

func bytesOf[T any]() int64 { return int64(reflect.TypeFor[T]().Size()) }

// at returns the value that lies at an address. Machine code hands those over as integers, which a build with -race
// would take for stray pointers. They lie in memory that their thread keeps alive, and that Go does not move.
//
//go:nocheckptr
func at[T any](place address) *T { return (*T)(unsafe.Add(nil, place)) }

// span returns the n values that lie from an address on.
func span[T any, N int | int64 | count](place address, n N) []T { return unsafe.Slice(at[T](place), n) }

func addressOf[T any](items []T) address {
	return address(uintptr(unsafe.Pointer(unsafe.SliceData(items))))
}
