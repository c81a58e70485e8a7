// Package amd64 runs an ir.Func as x86-64 code of its own making.
//
// It is for the loop over a table, where a move is a handful of instructions. Package wasm runs the same functions
// anywhere, but several times more slowly: it must take a branch to check each address, where this package knows from
// the bounds in the IR that most addresses need no check.
//
// flatten.go turns the function into steps of one operation each, fuse.go and rows.go save some of those,
// registers.go gives the busiest variables a register, and select.go picks the instructions, which encode.go writes.
//
// A Program (program.go) is several functions with a stack, as a problem file needs: calls.go and link.go add that.
package amd64

import (
	"errors"
	"runtime"
	"sync"
	"unsafe"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// The code keeps nothing on the stack. Its frame lies below its memory, so that one register points to both:
// word -1-i is slot i of the first machine. The first slots pass values to and from Go, and the others hold variables.
const (
	resumeSlot    = ir.HostArgs // where to go on after a call of the host; before it are the arguments
	savedSlot     = resumeSlot + 1
	variableSlots = savedSlot + len(allocatable)
)

// What the code returns.
const (
	finished = iota
	gaveUp
	callsHost
)

// frameSlots is the room for one frame.
const frameSlots = 1 << 13

// A Memory is what several machines may work on at once.
type Memory struct{ frames, words []int64 }

// NewMemory returns that many bytes, all zero, for a number of machines.
func NewMemory(bytes int64, machines int) *Memory {
	slots := machines * frameSlots
	all := make([]int64, int64(slots)+(bytes+7)/8)
	return &Memory{all[:slots], all[slots:]}
}

// Words returns the memory.
func (m *Memory) Words() []int64 { return m.words }

// A Machine is a compiled function with its memory, for one goroutine at a time.
type Machine struct {
	*Memory
	code  uintptr
	frame []int64
}

// Machine compiles f, which calls no other function, as the machine of that number, in place of any other.
// It fails where the processor or the system cannot run such code.
func (m *Memory) Machine(number int, f *ir.Func) (*Machine, error) {
	if err := Available(); err != nil {
		return nil, err
	}
	flat, ok := flatten(f, 8*int64(len(m.words)))
	if !ok {
		return nil, errors.ErrUnsupported
	}
	homes, slots := allocate(flat, nil)
	if slots > frameSlots {
		return nil, errors.ErrUnsupported
	}
	code, release, err := makeExecutable(assemble(flat, homes, number*frameSlots))
	if err != nil {
		return nil, err
	}
	machine := &Machine{m, code, m.frames[:len(m.frames)-number*frameSlots]}
	runtime.AddCleanup(machine, func(release func()) { release() }, release)
	return machine, nil
}

// Denied returns the system's reason for not running code that a program makes, or nil. It asks on any processor.
var Denied = sync.OnceValue(func() error {
	_, release, err := makeExecutable([]byte{0})
	if err == nil {
		release()
	}
	return err
})

func (m *Machine) slot(i int) *int64 { return &m.frame[len(m.frame)-1-i] }

// Run calls the function, which has at most ir.HostArgs parameters. It returns 1 for any fault, or else 0.
func (m *Machine) Run(host ir.Answerer, args ...int64) (ir.Fault, error) {
	defer runtime.KeepAlive(m)
	for i, arg := range args {
		*m.slot(i) = arg
	}
	for at := m.code; ; at = m.code + uintptr(*m.slot(resumeSlot)) {
		if status := enter(at, unsafe.SliceData(m.words)); status != callsHost {
			return ir.Fault(status), nil
		}
		var request [ir.HostArgs]int64
		for i := range request {
			request[i] = *m.slot(i)
		}
		*m.slot(0) = host.Answer(request)
	}
}
