package amd64

import (
	"errors"
	"runtime"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

const (
	// MostPassed is the most parameters, or results, of a function in a Program.
	MostPassed = 128

	// StackForATick is the most bytes by which the stack grows for each tick of fuel. Nothing else checks it.
	StackForATick = 64

	// MostFrame is the most bytes by which it grows before the tick that pays for them.
	MostFrame = 256 << 10
)

// The slots of a thread, after those that pass values.
const (
	pausedSlot = MostPassed + iota
	goStackSlot
	stackSlot
	fuelSlot
	registerSlots
	threadSlots = registerSlots + len(allocatable)
)

// A Pause says why a thread has returned to Go. One above 0 is an ir.Fault.
type Pause int64

// The pauses that are no fault.
const (
	Finished Pause = -iota
	CallsHost
	NeedsFuel
)

// A Program is functions that may call each other and themselves, and touch any memory. Nothing checks an address.
type Program struct{ code, start uintptr }

// Available returns why no code can be run here, or nil.
func Available() error {
	if !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2 || !cpu.X86.HasPOPCNT || runtime.GOARCH != "amd64" {
		return errors.ErrUnsupported
	}
	return Denied()
}

// Link compiles main, which has no parameters, and all that it calls.
func Link(main *ir.Func) (*Program, error) {
	if err := Available(); err != nil {
		return nil, err
	}
	text, start, frame := link(main)
	if frame > MostFrame {
		return nil, errors.ErrUnsupported
	}
	code, release, err := makeExecutable(text)
	if err != nil {
		return nil, err
	}
	p := &Program{code, code + uintptr(start)}
	runtime.AddCleanup(p, func(release func()) { release() }, release)
	return p, nil
}

// A Thread is one run of a Program, on a stack that is not Go's. Go cannot interrupt it, so it must tick.
type Thread struct {
	program *Program
	all     []int64 // the slots, and then the memory
}

// NewThread returns a thread with a memory of that many words for Load and Store, all zero.
func (p *Program) NewThread(words int) *Thread { return &Thread{p, make([]int64, threadSlots+words)} }

// Words returns the memory.
func (t *Thread) Words() []int64 { return t.all[threadSlots:] }

func (t *Thread) slot(i int) *int64 { return &t.all[threadSlots-1-i] }

// Start goes back to the beginning, with no fuel, and with the stack below the given address.
func (t *Thread) Start(stack int64) {
	*t.slot(pausedSlot), *t.Stack(), *t.Fuel() = int64(t.program.start), stack, 0
}

// Resume runs to the next pause. After a fault, or the end, only Start may follow.
func (t *Thread) Resume() Pause {
	pause := enter(t.program.code, unsafe.SliceData(t.Words()))
	runtime.KeepAlive(t)
	return Pause(pause)
}

// Arg returns where an argument of a call of the host lies. The answer takes the place of the first.
func (t *Thread) Arg(i int) *int64 { return t.slot(i) }

// Fuel returns where the count of ticks lies that may still pass.
func (t *Thread) Fuel() *int64 { return t.slot(fuelSlot) }

// Stack returns where the stack pointer lies. Nothing else points into the stack, so that may be moved or copied.
func (t *Thread) Stack() *int64 { return t.slot(stackSlot) }

// CopyFrom gives t the registers and the memory of another thread of its program.
func (t *Thread) CopyFrom(other *Thread) { copy(t.all, other.all) }
