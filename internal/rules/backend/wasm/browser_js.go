package wasm

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// The other side of these is site/src/engine/machines.ts. It names code and machines by handles, and 0 is a failure.

//go:wasmimport machines compile
func compileModule(bytes unsafe.Pointer, length uint32) uint32

//go:wasmimport machines instantiate
func instantiate(code uint32, machine unsafe.Pointer) uint32

//go:wasmimport machines release
func releaseHandle(handle uint32)

//go:wasmimport machines run
func runMain(machine uint32, a, b, c, d, e, f, g, h int64) int64

//go:wasmimport machines innermost
func innermost() uint32

//go:wasmimport machines abandon
func abandon()

// trapped is the result of a run that left its memory or its stack, or was abandoned.
const trapped = -1

// Code is a compiled function. It is released when nothing refers to it.
type Code struct{ handle uint32 }

// Compile turns f into machine code.
func Compile(f *ir.Func) (*Code, error) {
	module := encodeModule(f)
	code := &Code{compileModule(unsafe.Pointer(&module[0]), uint32(len(module)))}
	if code.handle == 0 {
		return nil, errors.New("the browser refuses the compiled rules")
	}
	runtime.AddCleanup(code, releaseHandle, code.handle)
	return code, nil
}

// A Machine is Code with memory of its own, for one goroutine at a time. It is released when nothing refers to it.
// Go can reach only its own memory, so the module imports that, and keeps to the slice words.
type Machine struct {
	base, size int64 // of words, in bytes; the module reads them

	words   []int64
	handle  uint32
	host    ir.Answerer
	failure error // the host's panic
}

// NewMachine returns a machine with at least that many bytes of memory, all zero.
func (c *Code) NewMachine(bytes int64) (*Machine, error) {
	defer runtime.KeepAlive(c)
	m := new(Machine)
	if m.Grow(bytes) {
		m.handle = instantiate(c.handle, unsafe.Pointer(m))
	}
	if m.handle == 0 {
		return nil, errors.New("a machine cannot have that much memory")
	}
	runtime.AddCleanup(m, releaseHandle, m.handle)
	return m, nil
}

// Grow enlarges the memory to at least that many bytes, if it can. The memory may move.
func (m *Machine) Grow(bytes int64) bool {
	const stepBytes = 1 << 16
	if bytes > m.size && bytes <= MaxBytes {
		m.size = (bytes + stepBytes - 1) / stepBytes * stepBytes
		words := make([]int64, m.size/8, m.size/8+1) // a word that begins at the last byte ends in the spare one
		copy(words, m.words)
		m.words, m.base = words, int64(uintptr(unsafe.Pointer(&words[0])))
	}
	return bytes <= m.size
}

// Words returns the memory as words of 8 bytes.
func (m *Machine) Words() []int64 { return m.words }

// waiting counts the goroutines that have an answer for their machine, and cannot yet give it.
var waiting int

// Run calls the function, and returns the fault with which it gave up, or 0.
// An error means that the stack ran out, or that the host panicked.
func (m *Machine) Run(host ir.Answerer, args ...int64) (ir.Fault, error) {
	var a [8]int64
	copy(a[:len(args)], args)
	m.host, m.failure = host, errTrapped
	fault := runMain(m.handle, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7])
	m.host = nil
	if waiting > 0 {
		runtime.Gosched()
	}
	if fault == trapped {
		return 0, m.failure
	}
	return ir.Fault(fault), nil
}

var errTrapped = errors.New("the compiled rules left their stack or their memory")

// answer is the modules' host. While it runs, another goroutine may begin a run of its own. All share the browser's
// one stack, so that run has to end before this one can go on.
//
//go:wasmexport answer
func answer(machine unsafe.Pointer, a, b, c, d, e int64) int64 {
	m := (*Machine)(machine)
	result, ok := m.ask([ir.HostArgs]int64{a, b, c, d, e})
	waiting++
	for innermost() != m.handle {
		runtime.Gosched()
	}
	waiting--
	if !ok {
		abandon()
	}
	return result
}

func (m *Machine) ask(args [ir.HostArgs]int64) (result int64, ok bool) {
	defer func() {
		if !ok {
			m.failure = fmt.Errorf("the host panicked: %v", recover())
		}
	}()
	return m.host.Answer(args), true
}

// memorySections returns the imports and the section that give a module its memory.
func memorySections() (imports [][]byte, own []byte) {
	const memoryKind, globalKind, i32Type = 2, 3, 0x7f
	return [][]byte{importOf("memory", memoryKind, 0, 0), importOf("machine", globalKind, i32Type, 0)}, nil
}

// locate writes the address in Go's memory of e plus an offset, and returns what is left to add to it.
// An address outside the machine's own ends the run.
func (f *function) locate(e *ir.Expr, offset int) int {
	const opGlobal = 0x23
	field := func(offset uintptr) {
		f.op(opGlobal, 0)
		f.op(opLoad[8], 0, int(offset))
	}
	address := f.local(0) // no variable has that number
	f.expr(e)
	f.constant(int64(offset))
	f.op(opAdd)
	f.op(opTee, address)
	field(unsafe.Offsetof(Machine{}.size))
	f.op(opGeU)
	f.bailIf(trapped)
	f.op(opGet, address)
	field(unsafe.Offsetof(Machine{}.base))
	f.op(opAdd)
	f.op(opNarrow)
	return 0
}
