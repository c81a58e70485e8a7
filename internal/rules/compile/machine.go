package compile

import (
	"errors"
	"os"

	"github.com/dabiao/dabiao/internal/rules/backend/amd64"
	"github.com/dabiao/dabiao/internal/rules/backend/wasm"
	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/ir/optimise"
)

// Setting names the environment variable that, set to portable, makes every processor run tables by WebAssembly.
const Setting = "DABIAO_MACHINE"

type machine interface {
	Run(host ir.Answerer, args ...int64) (ir.Fault, error)
}

// A space is the memory of the machines that work on one table. It has a lane for each.
type space struct {
	bytes, laneBytes int64
	lanes, taken     int
	shared           *amd64.Memory // nil under WebAssembly, where there is one lane
	words            []int64
}

// newSpace returns room in which to run functions like f: so many bytes before, at most so many lanes, and some after.
func newSpace(f *ir.Func, before, laneBytes int64, lanes int, after int64) *space {
	s, bytes := &space{laneBytes: laneBytes, lanes: 1, taken: 1}, before+after
	native := os.Getenv(Setting) != "portable" && amd64.Available() == nil
	ir.Walk(f.Body, func(stmt *ir.Stmt) { native = native && stmt.Verb != ir.Call })
	if native {
		s.lanes = max(min(lanes, int((wasm.MaxBytes-bytes)/laneBytes)), 1)
	}
	if s.bytes = bytes + int64(s.lanes)*laneBytes; native {
		s.shared = amd64.NewMemory(s.bytes, s.lanes)
		s.words = s.shared.Words()
	}
	return s
}

// install returns a machine for f, in place of any other in that lane. Under WebAssembly the words move.
func (s *space) install(lane int, f *ir.Func) (machine, error) {
	if s.bytes > wasm.MaxBytes {
		return nil, errors.ErrUnsupported
	}
	if f = optimise.Func(f, s.bytes); s.shared != nil {
		return s.shared.Machine(lane, f)
	}
	code, err := wasm.Compile(f)
	if err != nil {
		return nil, err
	}
	m, err := code.NewMachine(s.bytes)
	if err != nil {
		return nil, err
	}
	copy(m.Words(), s.words)
	s.words = m.Words()
	return m, nil
}
