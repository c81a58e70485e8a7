package wasm

import (
	"encoding/binary"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A function is the code of an ir.Func, as it is being written.
type function struct {
	*module
	*ir.Func
	code   []byte
	locals map[ir.Var]int
	count  int        // of locals, parameters and scratch included
	open   []*ir.Stmt // a label for each block, loop and if around this place, the outermost first
}

func (m *module) encodeFunction(source *ir.Func) []byte {
	f := &function{module: m, Func: source, locals: map[ir.Var]int{}}
	for _, v := range slices.Concat(f.Params, m.inherited[source]) {
		f.local(v)
	}
	params := f.count
	f.statements(f.Body)
	f.constant(0)
	for _, v := range f.Results {
		f.op(opGet, f.local(v))
	}
	f.op(opEnd)
	return slices.Concat(binary.AppendUvarint([]byte{1}, uint64(f.count-params)), []byte{i64Type}, f.code)
}

func (f *function) op(code byte, immediates ...int) {
	f.code = append(f.code, code)
	for _, n := range immediates {
		f.code = binary.AppendUvarint(f.code, uint64(n))
	}
}

func (f *function) local(v ir.Var) int {
	if _, ok := f.locals[v]; !ok {
		f.locals[v] = f.scratch()
	}
	return f.locals[v]
}

func (f *function) scratch() int {
	f.count++
	return f.count - 1
}

// nest writes a block, a loop or an if around body.
func (f *function) nest(code byte, label *ir.Stmt, body func()) {
	f.code, f.open = append(f.code, code, noType), append(f.open, label)
	body()
	f.code, f.open = append(f.code, opEnd), f.open[:len(f.open)-1]
}

func (f *function) branch(code byte, label *ir.Stmt) {
	f.op(code, len(f.open)-1-slices.Index(f.open, label))
}

// returnFault returns the fault on the stack, with results that mean nothing.
func (f *function) returnFault() {
	for range f.Results {
		f.constant(0)
	}
	f.op(opReturn)
}

// bailIf gives up if the condition on the stack holds.
func (f *function) bailIf(fault ir.Fault) {
	f.nest(opIf, nil, func() { f.statement(&ir.Stmt{Verb: ir.Bail, Fault: fault}) })
}

func (f *function) statements(body []*ir.Stmt) {
	for _, s := range body {
		f.statement(s)
	}
}

func (f *function) statement(s *ir.Stmt) {
	switch s.Verb {
	case ir.Set:
		f.expr(s.Args[0])
		f.op(opSet, f.local(s.Var))
	case ir.Store:
		offset := f.address(s.Args[0])
		f.expr(s.Args[1])
		f.op(opStore[s.Width], 0, offset)
	case ir.If:
		f.ifElse(s)
	case ir.For:
		f.forLoop(s)
	case ir.Loop:
		f.nest(opLoop, s, func() {
			f.statements(s.Body)
			f.branch(opBr, s)
		})
	case ir.Block:
		f.nest(opBlock, s, func() { f.statements(s.Body) })
	case ir.Break:
		f.branch(opBr, s.Target)
	case ir.Bail:
		f.constant(int64(s.Fault))
		f.returnFault()
	case ir.Call:
		f.call(s)
	}
}

func (f *function) ifElse(s *ir.Stmt) {
	if len(s.Body) == 1 && len(s.Else) == 0 && s.Body[0].Target != nil {
		f.branchWhen(s.Args[0], s.Body[0].Target)
		return
	}
	otherwise := new(ir.Stmt)
	then := func() {
		f.branchWhen(ir.Not(s.Args[0]), otherwise)
		f.statements(s.Body)
	}
	if len(s.Else) == 0 {
		f.nest(opBlock, otherwise, then)
		return
	}
	f.nest(opBlock, s, func() {
		f.nest(opBlock, otherwise, func() {
			then()
			f.branch(opBr, s)
		})
		f.statements(s.Else)
	})
}

func (f *function) branchWhen(e *ir.Expr, label *ir.Stmt) {
	switch e.Op {
	case ir.Either:
		f.branchWhen(e.Args[0], label)
		f.branchWhen(e.Args[1], label)
	case ir.Both:
		fails := new(ir.Stmt)
		f.nest(opBlock, fails, func() {
			f.branchWhen(ir.Not(e.Args[0]), fails)
			f.branchWhen(e.Args[1], label)
		})
	default:
		f.condition(e)
		f.branch(opBrIf, label)
	}
}

// forLoop writes a For, with its test at the bottom.
func (f *function) forLoop(s *ir.Stmt) {
	counter, done := ir.Read(s.Var), new(ir.Stmt)
	f.statement(&ir.Stmt{Verb: ir.Set, Var: s.Var, Args: s.Args[:1]})
	f.nest(opBlock, done, func() {
		if s.Args[0].High >= s.Args[1].Low {
			f.branchWhen(s.Args[1].AtMost(counter), done)
		}
		f.nest(opLoop, s, func() {
			f.statements(s.Body)
			f.statement(&ir.Stmt{Verb: ir.Set, Var: s.Var, Args: []*ir.Expr{counter.Plus(ir.Int(1))}})
			f.branchWhen(counter.Less(s.Args[1]), s)
		})
	})
}

func (f *function) call(s *ir.Stmt) {
	for _, arg := range s.Args {
		f.expr(arg)
	}
	for _, v := range f.inherited[s.Func] {
		f.op(opGet, f.local(v))
	}
	f.op(opCall, 1+slices.Index(f.funcs, s.Func))
	for _, v := range slices.Backward(s.Results) {
		f.op(opSet, f.local(v))
	}
	fault := f.scratch()
	f.op(opTee, fault)
	f.op(opNarrow)
	f.nest(opIf, nil, func() {
		f.op(opGet, fault)
		f.returnFault()
	})
}
