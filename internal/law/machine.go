package law

import (
	"cmp"
	"math"
	"math/big"
	"slices"
)

// The limits of one evaluation. A proposed law may recurse for ever, so past them the answer is unknown.
const (
	baseSteps    = 1 << 21 // calls and list items: enough for a recurrence of sqrt(10^12) steps
	stepsPerItem = 1 << 10 // more for each pile or coin: enough to walk the digits of each several times
	tableSteps   = 1 << 26 // more for a law that keeps results: a few tables of 10^6, and at most 512 MB

	// MaxDepth is the most calls that may be open at once. It fits the smallest stack that judges give, 1 MB.
	MaxDepth = 5000
)

// A fault is why an evaluation gave no answer.
type fault uint8

const (
	sound fault = iota
	overflowed
	exhausted
)

// A machine holds the memory of an evaluation over the integers T, and keeps it for the next.
type machine[T any] struct {
	slots     []slot[T] // the variables of every open call
	base, top int       // the frame of the innermost
	arena     []T       // the items of lists
	used      int
	steps     int64 // left to spend
	depth     int
	again     bool // a tail call has set new parameters
	fault     fault
	kept      []results[T] // by the number of the function; they outlast an evaluation
}

type slot[T any] struct {
	integer T
	truth   bool
	list    []T
}

// fail keeps the first fault, since all that follows is worked out from rubbish, and starves every loop.
func (m *machine[T]) fail(why fault) {
	if m.fault == sound {
		m.fault = why
	}
	m.steps = -1
}

func (m *machine[T]) spend(steps int64) bool {
	if steps > m.steps {
		m.fail(exhausted)
		return false
	}
	m.steps -= steps
	return true
}

// push opens a frame and returns where it starts.
func (m *machine[T]) push(size int) int {
	start := m.top
	m.top += size
	if m.top > len(m.slots) {
		m.slots = append(m.slots, make([]slot[T], m.top)...)
	}
	return start
}

// room returns space for a list. Lists in an outgrown arena stay where they are.
func (m *machine[T]) room(length int) []T {
	if m.used+length > len(m.arena) {
		m.arena = make([]T, 2*(m.used+length))
	}
	m.used += length
	return m.arena[m.used-length : m.used : m.used]
}

func (m *machine[T]) copyOf(list []T) []T {
	copied := m.room(len(list))
	copy(copied, list)
	return copied
}

// A domain is a kind of integer in which to evaluate: first int64, and after an overflow, *big.Int.
// Its operators return some integer even where they report false.
type domain[T any] struct {
	of      func(int64) T
	ofBig   func(*big.Int) (T, bool)
	list    func(m *machine[T], items []int64) []T
	clamp   func(T) (n int64, exact bool)
	compare func(a, b T) int
	sort    func([]T)
	unary   func(Op) func(T) (T, bool)
	binary  func(Op) func(a, b T) (T, bool)
	surd    func(a, b, c, d T) (T, bool)
	powMod  func(a, b, modulus T) (T, bool)
	words   func(T) int // of memory
}

var narrow = &domain[int64]{
	of:      func(n int64) int64 { return n },
	ofBig:   func(n *big.Int) (int64, bool) { return n.Int64(), n.IsInt64() },
	list:    func(_ *machine[int64], items []int64) []int64 { return items },
	clamp:   func(n int64) (int64, bool) { return n, true },
	compare: cmp.Compare[int64],
	sort:    slices.Sort[[]int64],
	unary:   Unary,
	binary:  Binary,
	surd:    surd,
	powMod:  powMod,
	words:   func(int64) int { return 1 },
}

var exact = &domain[*big.Int]{
	of:    bigInt,
	ofBig: reached,
	list: func(m *machine[*big.Int], items []int64) []*big.Int {
		list := m.room(len(items))
		for i, item := range items {
			list[i] = bigInt(item)
		}
		return list
	},
	clamp: func(n *big.Int) (int64, bool) {
		if n.IsInt64() {
			return n.Int64(), true
		}
		if n.Sign() < 0 {
			return math.MinInt64, false
		}
		return math.MaxInt64, false
	},
	compare: (*big.Int).Cmp,
	sort:    func(list []*big.Int) { slices.SortFunc(list, (*big.Int).Cmp) },
	unary: func(op Op) func(*big.Int) (*big.Int, bool) {
		return func(a *big.Int) (*big.Int, bool) { return reached(operators[op].exact1(a)) }
	},
	binary: func(op Op) func(a, b *big.Int) (*big.Int, bool) {
		return func(a, b *big.Int) (*big.Int, bool) { return reached(operators[op].exact2(a, b)) }
	},
	surd:   func(a, b, c, d *big.Int) (*big.Int, bool) { return reached(exactSurd(a, b, c, d)) },
	powMod: func(a, b, modulus *big.Int) (*big.Int, bool) { return reached(exactPowMod(a, b, modulus)) },
	words:  func(n *big.Int) int { return bigWords + len(n.Bits()) },
}

func reached(n *big.Int) (*big.Int, bool) {
	if n == nil {
		return bigOne, false
	}
	return n, true
}

// smallInts spares an allocation for each coin and index of a board.
var smallInts = func() (ints [256]*big.Int) {
	for i := range ints {
		ints[i] = big.NewInt(int64(i))
	}
	return ints
}()

func bigInt(n int64) *big.Int {
	if uint64(n) < uint64(len(smallInts)) {
		return smallInts[n]
	}
	return big.NewInt(n)
}
