//go:build !js

package wasm

import (
	"context"
	"encoding/binary"
	"errors"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

const pageBytes = 1 << 16

// engine is shared by all code. Its one import passes ir.Host on to the machine that is running.
var engine = sync.OnceValues(func() (wazero.Runtime, error) {
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		return nil, errors.New("this processor is big-endian")
	}
	ctx := context.Background()
	r := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithDebugInfoEnabled(false))
	words := slices.Repeat([]api.ValueType{api.ValueTypeI64}, ir.HostArgs)
	_, err := r.NewHostModuleBuilder(hostName).NewFunctionBuilder().
		WithGoFunction(api.GoFunc(callHost), words, words[:1]).Export(hostName).Instantiate(ctx)
	return r, err
})

// Code is a compiled function. It is released when nothing refers to it.
type Code struct {
	engine wazero.Runtime
	module wazero.CompiledModule
}

// Compile turns f into machine code.
func Compile(f *ir.Func) (*Code, error) {
	r, err := engine()
	if err != nil {
		return nil, err
	}
	module, err := r.CompileModule(context.Background(), encodeModule(f))
	if err != nil {
		return nil, err
	}
	code := &Code{r, module}
	runtime.AddCleanup(code, release, api.Closer(module))
	return code, nil
}

// release closes what wazero would otherwise keep for ever. It fails only for modules with files, and ours have none.
func release(closer api.Closer) { _ = closer.Close(context.Background()) }

// A Machine is Code with memory of its own, for one goroutine at a time. It is released when nothing refers to it.
type Machine struct {
	code   *Code
	memory api.Memory
	bytes  []byte
	caller *caller
	main   api.Function
	stack  []uint64
}

// NewMachine returns a machine with at least that many bytes of memory, all zero.
func (c *Code) NewMachine(bytes int64) (*Machine, error) {
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions().WithRandSource(noRandomness{})
	module, err := c.engine.InstantiateModule(context.Background(), c.module, config)
	if err != nil {
		return nil, err
	}
	m := &Machine{code: c, memory: module.Memory(), main: module.ExportedFunction(mainName)}
	m.caller = &caller{Context: context.Background()}
	runtime.AddCleanup(m, release, api.Closer(module))
	m.stack = make([]uint64, len(m.main.Definition().ParamTypes())+len(m.main.Definition().ResultTypes()))
	if !m.Grow(bytes) {
		return nil, errors.New("a machine cannot have that much memory")
	}
	return m, nil
}

// noRandomness spares each machine the seeding of a generator that it cannot reach.
type noRandomness struct{}

func (noRandomness) Read([]byte) (int, error) { return 0, errors.ErrUnsupported }

// Grow enlarges the memory to at least that many bytes, if it can. The memory may move.
func (m *Machine) Grow(bytes int64) bool {
	if missing := bytes - int64(len(m.bytes)); missing > 0 {
		if bytes > MaxBytes {
			return false
		}
		if _, ok := m.memory.Grow(uint32((missing + pageBytes - 1) / pageBytes)); !ok {
			return false
		}
		m.bytes, _ = m.memory.Read(0, m.memory.Size())
	}
	return true
}

// Words returns the memory as words of 8 bytes.
func (m *Machine) Words() []int64 {
	return unsafe.Slice((*int64)(unsafe.Pointer(unsafe.SliceData(m.bytes))), len(m.bytes)/8)
}

// A caller carries an ir.Answerer in a context, since that is what wazero hands from a call to its imports.
type caller struct {
	context.Context
	host ir.Answerer
}

func callHost(ctx context.Context, stack []uint64) {
	var args [ir.HostArgs]int64
	for i := range args {
		args[i] = int64(stack[i])
	}
	stack[0] = uint64(ctx.(*caller).host.Answer(args))
}

// Run calls the function, and returns the fault with which it gave up, or 0.
// An error means that the stack ran out, or that the host panicked.
func (m *Machine) Run(host ir.Answerer, args ...int64) (ir.Fault, error) {
	for i, arg := range args {
		m.stack[i] = uint64(arg)
	}
	m.caller.host = host
	err := m.main.CallWithStack(m.caller, m.stack)
	m.caller.host = nil // or wazero, which keeps the context, would keep the owner of m, and so m itself
	return ir.Fault(m.stack[0]), err
}

// memorySections returns the imports and the section that give a module its memory.
func memorySections() (imports [][]byte, own []byte) {
	return nil, section(memorySection, []byte{0, 0}) // no largest size, and no pages at first
}

// locate writes the address in the module's memory of e plus an offset, and returns what is left to add to it.
func (f *function) locate(e *ir.Expr, offset int) int {
	f.apply(opNarrow, e)
	return offset
}
