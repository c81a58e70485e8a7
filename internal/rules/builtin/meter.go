package builtin

import (
	"context"
	"fmt"
	"math"
	"runtime/metrics"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

// Limits bound one call of a rule function, or the run of a file's top level.
type Limits struct {
	Steps  int64 // turns of a loop, calls, and items made
	Memory int64 // bytes
}

const (
	// UnitsPerStep is how many steps one step of the interpreter counts for. It is the slower by more than
	// that, and this way an endless loop stops within seconds however it runs.
	UnitsPerStep = 8

	// tick is the count of interpreted steps between two looks at the limits: some tenths of a millisecond.
	tick = 1 << 11

	// itemBytes is what an item of a list takes at the least, with the room that a list keeps for growth.
	itemBytes = 32

	// callBytes is the share of Limits.Memory that allows one more level of calls. It leaves room for a list
	// in each level.
	callBytes = 32 << 10

	meterKey = "meter"
)

// Holds reports whether the memory allows a list of that many items.
func (l Limits) Holds(items int64) bool { return items <= l.Memory/itemBytes }

// OutOfSteps returns the error for rules that used up their steps.
func (l Limits) OutOfSteps() *game.LimitError {
	return &game.LimitError{What: fmt.Sprintf("the rules ran past the limit of %d steps", l.Steps), Flag: "--steps"}
}

// OutOfMemory returns the error for rules that used up their memory.
func (l Limits) OutOfMemory() *game.LimitError {
	return &game.LimitError{
		What: fmt.Sprintf("the rules need more than the limit of %d MB of memory", l.Memory>>20),
		Flag: "--memory",
	}
}

// A Meter runs Starlark code within Limits and a context.
type Meter struct {
	Thread *starlark.Thread

	limits Limits
	ctx    context.Context
	heap   int64 // the size of the heap at the first tick; 0 before it
	err    error // why the run was stopped
}

// NewMeter returns a meter with a thread of its own.
func NewMeter(limits Limits) *Meter {
	m := &Meter{Thread: new(starlark.Thread), limits: limits}
	m.Thread.SetLocal(meterKey, m)
	m.Thread.OnMaxSteps = func(*starlark.Thread) { m.check() }
	return m
}

// MeterOf returns the meter that runs thread.
func MeterOf(thread *starlark.Thread) *Meter { return thread.Local(meterKey).(*Meter) }

// Reset begins a new run.
func (m *Meter) Reset(ctx context.Context) {
	m.ctx, m.heap, m.err = ctx, 0, nil
	m.Thread.Steps = 0
	m.Thread.SetMaxExecutionSteps(tick)
	m.Thread.Uncancel()
}

// Allow changes the limit on the steps of a run.
func (m *Meter) Allow(steps int64) { m.limits.Steps = steps }

// Left returns the steps that the run may still take, as Limits counts them.
func (m *Meter) Left() int64 { return max(m.limits.Steps-m.Used(), 0) }

// OutOfSteps returns the error for a run that has none left.
func (m *Meter) OutOfSteps() error { return m.limits.OutOfSteps() }

// Used returns the steps of the run so far, as Limits counts them.
func (m *Meter) Used() int64 { return int64(m.Thread.Steps) * UnitsPerStep }

// Err returns why the run was stopped, if it was: a *game.LimitError or the context's error.
func (m *Meter) Err() error { return m.err }

// Charge accounts for n items that are about to be made or visited.
func (m *Meter) Charge(n int) error {
	if !m.limits.Holds(int64(n)) {
		m.Stop(m.limits.OutOfMemory())
		return m.err
	}
	return m.Spend(float64(n))
}

// Spend accounts for work that takes about as long as that many interpreted steps.
func (m *Meter) Spend(steps float64) error {
	before := m.Thread.Steps
	m.Thread.Steps += uint64(min(steps, math.MaxInt64/2/UnitsPerStep))
	if m.Thread.Steps/tick != before/tick {
		m.check()
	}
	return m.err
}

// Items returns a copy of the items of xs and charges for them. It reports false if xs has no items to loop over.
func (m *Meter) Items(xs starlark.Value) (starlark.Tuple, bool, error) {
	iterable, ok := xs.(starlark.Iterable)
	if !ok {
		return nil, false, nil
	}
	n := max(starlark.Len(xs), 0)
	if err := m.Charge(n); err != nil {
		return nil, true, err
	}
	items := make(starlark.Tuple, 0, n)
	for x := range starlark.Elements(iterable) {
		items = append(items, x)
	}
	return items, true, nil
}

// CheckCalls returns an error if so many calls within each other pass the limit.
func (l Limits) CheckCalls(depth int) error {
	if deepest := l.Memory / callBytes; int64(depth) > deepest {
		return &game.LimitError{What: fmt.Sprintf("calls nest past the limit of %d levels", deepest), Flag: "--memory"}
	}
	return nil
}

func (m *Meter) check() {
	m.Thread.SetMaxExecutionSteps(m.Thread.Steps + tick)
	work.Unwind()
	heap := heapBytes()
	if m.heap == 0 {
		m.heap = heap
	}
	switch tooDeep := m.limits.CheckCalls(m.Thread.CallStackDepth()); {
	case m.ctx.Err() != nil:
		m.Stop(m.ctx.Err())
	case m.Thread.Steps > uint64(m.limits.Steps/UnitsPerStep):
		m.Stop(m.limits.OutOfSteps())
	case tooDeep != nil:
		m.Stop(tooDeep)
	case heap-m.heap > m.limits.Memory:
		m.Stop(m.limits.OutOfMemory())
	}
}

// Stop ends the run at a limit, or with the context's error.
func (m *Meter) Stop(err error) {
	if m.err == nil {
		m.err = err
		m.Thread.Cancel(err.Error())
	}
}

// heapBytes returns the size of the whole program's heap, since Starlark keeps no account of its own.
func heapBytes() int64 {
	sample := [1]metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample[:])
	return int64(sample[0].Value.Uint64())
}

// ProductSteps returns the cost of a multiplication whose result has that many bits, by Karatsuba's method.
func ProductSteps(bits float64) float64 {
	const wordProductsInAStep = 16
	return math.Pow(bits/64, math.Log2(3)) / wordProductsInAStep
}
