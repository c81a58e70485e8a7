package amd64_test

import (
	"runtime"
	"testing"
	"unsafe"

	"github.com/dabiao/dabiao/internal/rules/backend/amd64"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

func TestAProgramRecursesAndPauses(t *testing.T) {
	const n, a, b, result, tooLarge = 1, 2, 3, 4, 7
	set := func(v ir.Var, e *ir.Expr) *ir.Stmt { return &ir.Stmt{Verb: ir.Set, Var: v, Args: []*ir.Expr{e}} }
	ask := func(e *ir.Expr) *ir.Expr { return &ir.Expr{Op: ir.Host, Args: []*ir.Expr{e}} }
	fib := &ir.Func{Params: []ir.Var{n}, Results: []ir.Var{result}}
	call := func(v ir.Var, e *ir.Expr) *ir.Stmt {
		return &ir.Stmt{Verb: ir.Call, Func: fib, Args: []*ir.Expr{e}, Results: []ir.Var{v}}
	}
	fib.Body = []*ir.Stmt{{
		Verb: ir.If, Rare: true, Args: []*ir.Expr{ir.Read(n).Less(ir.Int(2))}, Body: []*ir.Stmt{set(result, ask(ir.Read(n)))},
		Else: []*ir.Stmt{
			call(a, ir.Read(n).Minus(ir.Int(1))), call(b, ir.Read(n).Minus(ir.Int(2))),
			set(result, ir.Checked(ir.Add, ir.Read(a), ir.Read(b), tooLarge)),
		},
	}}
	store := &ir.Stmt{Verb: ir.Store, Width: 8, Args: []*ir.Expr{ir.Int(0), ir.Read(a)}}
	program, err := amd64.Link(&ir.Func{Body: []*ir.Stmt{call(a, ir.Int(20)), store}})
	if err != nil {
		t.Skip(err)
	}
	stack, thread := make([]byte, 1<<20), program.NewThread(1)
	defer runtime.KeepAlive(stack)
	run := func(scale int64) (pause amd64.Pause) {
		thread.Start(int64(uintptr(unsafe.Pointer(&stack[len(stack)-8]))))
		for pause = thread.Resume(); pause < amd64.Finished; pause = thread.Resume() {
			if *thread.Fuel() = 3; pause == amd64.CallsHost {
				*thread.Arg(0) *= scale
			}
		}
		return pause
	}
	if pause := run(10); pause != amd64.Finished || thread.Words()[0] != 67650 {
		t.Errorf("got %d, after pause %d", thread.Words()[0], pause)
	}
	if pause := run(1 << 60); pause != tooLarge {
		t.Errorf("an overflow gave pause %d", pause)
	}
}
