package closure

import (
	"errors"
	"fmt"
	"math/bits"
	"runtime"
	"runtime/metrics"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// A tick is the time of one node of the syntax tree, or of a pass over one item.
	ticksPerUnit = 2

	// tankTicks is the work between two looks at the budget: some 40 µs.
	tankTicks = 1 << 13

	// weighEvery is the work between two looks at the heap. It can fill a few MB.
	weighEvery = 1 << 18

	// mostTurns is the longest list that is run through without being built. One that long takes minutes.
	mostTurns = 1 << 33
)

// Usage is what a Machine's runs took. Its counts are the same on every computer.
type Usage struct {
	Steps      int64 // in units of work
	Lookups    int64 // the moves visited, and the calls of cached functions
	Hashed     int64 // those of them whose states are too scattered for an array
	States     int64 // the most that the searches and the cached functions of one case have held
	StateItems int64 // the words of 64 bits in those states, and in the remembered results
	Depth      int64 // the most calls within each other, or moves in a line of play
	Longest    int64 // the most items in one list, string, set or dict that was built
	Bits       int   // of the widest integer, but for a product whose remainder is taken at once
}

// A meter holds the limits of a run.
type meter struct {
	fuel    int64 // ticks that may pass before the next look at the limits
	line    int   // of the last operation that could fail
	depth   int   // of calls
	segment int   // the depth at which this goroutine took over
	nextHop int   // the depth at which another does

	budget    *work.Budget
	host      *builtin.Meter
	filled    int64 // the fuel at the last look
	unweighed int64 // ticks since the last look at the heap
	heap      int64 // its size at the first look; 0 before that
	usage     Usage
}

// A failure is the panic that ends a run.
type failure struct{ error }

func (m *meter) begin(b *work.Budget, host *builtin.Meter) {
	*m = meter{budget: b, host: host, usage: m.usage, nextHop: segmentCalls}
}

// Usage returns what the runs so far took. All but Steps and Lookups need Options.Measure.
func (m *Machine) Usage() Usage {
	usage := m.usage
	var states, items int64
	for _, known := range m.inUse {
		states, items = states+known.entries, items+known.items
	}
	usage.States, usage.StateItems = max(usage.States, states), max(usage.StateItems, items)
	return usage
}

// Settle has the budget pay for the work so far, and returns its error.
func (m *Machine) Settle() error {
	units := (m.filled - m.fuel + ticksPerUnit - 1) / ticksPerUnit
	m.usage.Steps += units
	m.unweighed += m.filled - m.fuel
	err := m.budget.Spend(units)
	m.filled = min(m.budget.Left(), tankTicks/ticksPerUnit) * ticksPerUnit
	m.fuel = m.filled
	return err
}

func (m *meter) ticksSpent() int64 { return m.usage.Steps*ticksPerUnit + m.filled - m.fuel }

func (m *Machine) spend(ticks int) {
	m.fuel -= int64(ticks)
	if m.fuel < 0 {
		m.refuel()
	}
}

func (m *Machine) refuel() {
	if err := m.Settle(); err != nil {
		m.fail(err)
	}
	if m.unweighed >= weighEvery {
		m.weigh(0)
	}
}

// foresee ends the run at once if a loop that cannot stop early has too many turns.
func (m *Machine) foresee(turns float64, ticksEach int) {
	if turns < tankTicks {
		return
	}
	if turns > mostTurns {
		m.fail(m.outOfMemory())
	}
	if turns*float64(ticksEach)/ticksPerUnit > float64(m.budget.Left()) {
		m.exhaust()
	}
}

// exhaust ends the run as if it had gone on until the budget was spent.
func (m *Machine) exhaust() {
	units := m.budget.Left() + 1
	m.usage.Steps += units
	m.fail(m.budget.Spend(units))
}

// reserve ends the run unless it may take that many more bytes.
func (m *Machine) reserve(bytes float64) {
	if bytes > float64(m.options.Memory) {
		m.fail(m.outOfMemory())
	}
	m.spend(0)
	if bytes > weighEvery*valueBytes {
		m.weigh(int64(bytes))
	}
}

// weigh checks how far the whole program's memory has grown, since Go keeps no account for a part of it.
func (m *Machine) weigh(more int64) {
	m.unweighed = 0
	held := heldBytes()
	if m.heap == 0 {
		m.heap = held
	}
	if held+more-m.heap <= m.options.Memory {
		return
	}
	runtime.GC()
	if heldBytes()+more-m.heap > m.options.Memory/16*15 { // with less room, a run would do little but collect
		m.fail(m.outOfMemory())
	}
}

func heldBytes() int64 {
	samples := [...]metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples[:])
	// A stack doubles when it is full, and the part that is never reached takes no real memory.
	return int64(samples[0].Value.Uint64() + samples[1].Value.Uint64()/3*2)
}

func (m *Machine) outOfMemory() error {
	limit := builtin.Limits{Memory: m.options.Memory}.OutOfMemory()
	if m.depth > segmentCalls {
		limit.What += fmt.Sprintf(", with calls nested %d deep (is the recursion endless?)", m.depth)
	}
	return limit
}

// observe notes the size of a value.
func (m *Machine) observe(v value) value {
	switch v.kind() {
	case kindInt:
		m.usage.Bits = max(m.usage.Bits, bits.Len64(uint64(max(v.n, -v.n))))
	case kindBig:
		m.usage.Bits = max(m.usage.Bits, v.big().BitLen())
	case kindText, kindTuple, kindList, kindDict, kindSet:
		m.usage.Longest = max(m.usage.Longest, int64(v.length()))
	}
	m.usage.Depth = max(m.usage.Depth, int64(m.depth))
	return v
}

// at says on which line the next operation stands.
func (m *Machine) at(line int) *Machine {
	m.line = line
	return m
}

func (m *Machine) fail(err error) { panic(failure{err}) }

func (m *Machine) failf(format string, args ...any) { m.fail(fmt.Errorf(format, args...)) }

// caught returns the error of a failure, given the result of recover. Other panics go on.
func caught(panicked any) error {
	failed, ok := panicked.(failure)
	if !ok && panicked != nil {
		panic(panicked)
	}
	return failed.error
}

// explain is deferred, to turn a failure into an error that names its line.
func (m *Machine) explain(result *error) {
	err := caught(recover())
	if err == nil {
		return
	}
	m.saved = nil // its lists may still be locked by loops
	switch limit, limited := errors.AsType[*game.LimitError](err); {
	case m.Settle() != nil:
		*result = m.budget.Err()
	case limited:
		*result = m.file.PlaceLimit(limit, m.line, "")
	default:
		*result = m.file.ExplainRun(m.host, err, m.line, "")
	}
}
