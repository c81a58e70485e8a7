package amd64

import (
	"math/bits"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// programStatement flattens what only a Program may hold.
func (f *flatFunc) programStatement(s *ir.Stmt) {
	switch s.Verb {
	case ir.Poke:
		v := f.operand(s.Args[1])
		args, at := f.reach(s.Args[0], s.Width)
		f.add(step{op: opPoke, args: append(args, v), location: at})
	case ir.Tick:
		f.add(step{op: opTick, args: f.operands(s.Args...)})
	case ir.Call:
		for i, arg := range f.operands(s.Args...) {
			f.pass(i, arg)
		}
		f.add(step{op: opCall, callee: s.Func})
		for i, v := range s.Results {
			f.add(step{op: opParam, result: v, label: i})
		}
	}
}

// pass puts an argument or a result where opParam finds it.
func (f *flatFunc) pass(i int, e *ir.Expr) {
	f.add(step{op: opStore, args: []*ir.Expr{ir.Int(0), e}, location: location{offset: slot(i).offset, width: 8}})
}

// rarely flattens an If whose body may be moved out of the way.
func (f *flatFunc) rarely(when *ir.Expr, body, otherwise []*ir.Stmt) {
	aside, usual, end := f.newLabel(), f.newLabel(), f.newLabel()
	f.branchWhen(when, aside)
	f.add(step{op: opJump, label: usual})
	f.rarity++
	f.mark(aside)
	f.statements(body)
	f.add(step{op: opJump, label: end})
	f.rarity--
	f.mark(usual)
	f.statements(otherwise)
	f.mark(end)
}

// reach returns an address of the process as the processor takes it: an index and a base, and the rest.
func (f *flatFunc) reach(address *ir.Expr, width int) ([]*ir.Expr, location) {
	at, index := location{width: width}, ir.Int(0)
	for address.Op == ir.Add && address.Args[1].Op == ir.Const && fits32(at.offset+address.Args[1].Value) {
		address, at.offset = address.Args[0], at.offset+address.Args[1].Value
	}
	if address.Op == ir.Add {
		address, index = address.Args[0], address.Args[1]
	}
	if index.Op == ir.Mul && index.Args[1].Op == ir.Const {
		at.scale = min(bits.TrailingZeros64(uint64(index.Args[1].Value)), maxScale)
		index = index.Args[0].Times(ir.Int(index.Args[1].Value >> at.scale))
	}
	return f.operands(index, address), at
}
