package compile

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A request is the first argument of a call out of the machine.
type request int64

// The requests, with their other arguments.
const (
	hostIsPrime  request = iota // n
	hostFactor                  // n; returns how many divisors it has
	hostDivisors                // address, to which to write them
	hostSort                    // address, items, words in an item, words in its key (negative to sort downward)
	hostDistinct                // address, items, words in an item; returns how many are left
	hostConnect                 // a name for the walk, address, count of cells; the last is the one to contain
	hostBlock                   // the name, address; writes the indexes of the next subset, and returns their count

	// These are for streams alone, and return a negative number to say stop.
	hostRefuel // what is left of the fuel; returns more
	hostFlush  // returns the next mark
	hostSteer  // the count of turns of a loop that begins
	hostTurn   // returns the next turn of the innermost such loop
)

func (c *stager) host(what request, args ...*ir.Expr) *ir.Expr {
	all := slices.Repeat([]*ir.Expr{zero}, ir.HostArgs)
	all[0] = ir.Int(int64(what))
	copy(all[1:], args)
	return c.let(&ir.Expr{Op: ir.Host, Args: all, Low: math.MinInt64, High: math.MaxInt64})
}

// A host does for a machine the work that is better done in Go.
type host struct {
	memory   []int64
	divisors []int64
	walks    map[int64]pulled[[]int]
}

// A pulled sequence gives its items on demand.
type pulled[T any] struct {
	next func() (T, bool)
	stop func()
}

func pull[T any](seq iter.Seq[T]) pulled[T] {
	next, stop := iter.Pull(seq)
	return pulled[T]{next, stop}
}

// at returns the memory from address on.
func (h *host) at(address int64) []int64 { return h.memory[address/wordBytes:] }

// Answer implements ir.Answerer.
func (h *host) Answer(args [ir.HostArgs]int64) int64 {
	switch request(args[0]) {
	case hostIsPrime:
		if builtin.IsPrime(args[1]) {
			return 1
		}
	case hostFactor:
		h.divisors = builtin.AppendDivisors(h.divisors[:0], args[1])
		return int64(len(h.divisors))
	case hostDivisors:
		copy(h.at(args[1]), h.divisors)
	case hostSort:
		sortItems(h.at(args[1])[:args[2]*args[3]], int(args[3]), int(args[4]))
	case hostDistinct:
		return distinctItems(h.at(args[1])[:args[2]*args[3]], int(args[3]))
	case hostConnect:
		h.connect(args[1], h.at(args[2])[:2*args[3]])
	case hostBlock:
		subset, _ := h.walks[args[1]].next()
		for i, index := range subset {
			h.at(args[2])[i] = int64(index)
		}
		return int64(len(subset))
	}
	return 0
}

func sortItems(words []int64, width, keyWidth int) {
	if width == 1 && keyWidth == 1 {
		slices.Sort(words)
		return
	} else if width == 0 {
		return
	}
	items, sign := slices.Collect(slices.Chunk(slices.Clone(words), width)), 1
	if keyWidth < 0 {
		keyWidth, sign = -keyWidth, -1
	}
	slices.SortStableFunc(items, func(a, b []int64) int { return sign * slices.Compare(a[:keyWidth], b[:keyWidth]) })
	for i, item := range items {
		copy(words[i*width:], item)
	}
}

func distinctItems(words []int64, width int) int64 {
	if width == 0 {
		return 1
	}
	slots, kept := make([]int32, 2<<bits.Len(uint(len(words)/width))), 0 // each is 0, or 1 more than an index
	for item := range slices.Chunk(words, width) {
		var hash int64
		for _, w := range item {
			hash = (hash + w) * hashFactor
		}
		i := int(uint64(hash) >> hashShift(int64(len(slots))))
		for slots[i] != 0 && !slices.Equal(words[int(slots[i]-1)*width:][:width], item) {
			i = (i + 1) & (len(slots) - 1)
		}
		if slots[i] == 0 {
			copy(words[kept*width:], item)
			kept++
			slots[i] = int32(kept)
		}
	}
	return int64(kept)
}

func (h *host) connect(name int64, pairs []int64) {
	var cells []game.Cell
	for pair := range slices.Chunk(pairs, 2) {
		cells = append(cells, game.Cell{Row: int(pair[0]), Col: int(pair[1])})
	}
	if old, ok := h.walks[name]; ok {
		old.stop()
	} else if h.walks == nil {
		h.walks = map[int64]pulled[[]int]{}
	}
	last := len(cells) - 1
	h.walks[name] = pull(func(yield func([]int) bool) { builtin.EachConnected(cells[:last], cells[last], yield) })
}

// endWalks releases the walks of a run that is over.
func (h *host) endWalks() {
	if h.walks != nil {
		for _, walk := range h.walks {
			walk.stop()
		}
		h.walks = nil
	}
}
