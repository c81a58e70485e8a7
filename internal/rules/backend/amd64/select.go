package amd64

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// An assembler picks the instructions for steps.
type assembler struct {
	encoder
	homes map[ir.Var]operand
	link  *linker // of a Program
}

func assemble(f *flatFunc, homes map[ir.Var]operand, firstSlot int) []byte {
	a := &assembler{encoder{labels: map[int]int{}, jumps: map[int]int{}, firstSlot: firstSlot}, homes, nil}
	var rare []step
	for i, s := range f.steps {
		if s.rarity > 0 {
			rare = append(rare, s)
		} else if i+1 == len(f.steps) || f.steps[i+1].rarity == 0 { // and so is no jump over what is rare
			a.step(s)
		}
	}
	a.leave(finished)
	for _, s := range rare {
		a.step(s)
	}
	a.labels[giveUp] = len(a.code)
	a.leave(gaveUp)
	return a.resolve()
}

// move sets r to e, and leaves the flags alone.
func (a *assembler) move(r register, e *ir.Expr) {
	if e.Op == ir.Const {
		a.constant(r, e.Value)
	} else if home := a.homes[e.Var]; home != r.operand() {
		a.instruction(opLoad64, r, home)
	}
}

// place returns where e is, which for a constant is scratch.
func (a *assembler) place(e *ir.Expr, scratch register) operand {
	if e.Op == ir.Ref {
		return a.homes[e.Var]
	}
	a.move(scratch, e)
	return scratch.operand()
}

// inRegister returns a register that holds e, which is scratch unless e has its own.
func (a *assembler) inRegister(e *ir.Expr, scratch register) register {
	if at := a.place(e, scratch); !at.inMemory {
		return at.register
	}
	a.move(scratch, e)
	return scratch
}

func (a *assembler) step(s step) {
	switch s.op {
	case opTop:
		a.align()
		fallthrough
	case opLabel:
		a.labels[s.label] = len(a.code)
	case opJump:
		a.jump(s.label)
	case opBranch:
		a.compare(s)
		a.jumpIf(s.test, s.label)
	case opStore:
		a.instruction(stores[s.width], a.inRegister(s.args[1], rax), a.memory(s))
	case opPoke:
		a.instruction(stores[s.width], a.inRegister(s.args[2], rax), a.anywhere(s))
	default:
		// The result is made in its own register, unless the step still needs what is there.
		home, r := a.homes[s.result], rax
		if !home.inMemory {
			r = home.register
		}
		isThere := func(arg *ir.Expr) bool { return arg.Op == ir.Ref && a.homes[arg.Var] == home }
		if s.op == ir.Select && isThere(s.args[2]) { // which compares first, and then begins with its last argument
			s.test, s.args = s.test.negated(), []*ir.Expr{s.args[0], s.args[1], s.args[3], s.args[2]}
		} else if s.op != ir.Select && slices.ContainsFunc(s.args[min(1, len(s.args)):], isThere) {
			r = rax
		}
		if r = a.compute(r, s); r.operand() != home {
			a.instruction(opStore64, r, home)
		}
	}
}

var arithmetic = map[ir.Op]register{ir.Add: add, ir.Sub: subtract, ir.And: and, ir.Or: or, ir.Xor: xor}

// compute returns a register with the result of s, which is best r. No argument but the first is in r,
// or else it is a Select.
func (a *assembler) compute(r register, s step) register {
	switch s.op {
	case ir.Ref:
		return a.inRegister(s.args[0], r)
	case opParam:
		a.instruction(opLoad64, r, slot(s.label))
	case opCompare:
		a.compare(s)
		a.instruction(opcode{bytes: string([]byte{0x0f, 0x90 | s.test.code()})}, 0, rax.operand())
		a.instruction(unsignedLoads[1], r, rax.operand())
	case ir.Select:
		a.compare(s)
		a.move(r, s.args[3])
		a.instruction(wide(0x0f, 0x40|s.test.code()), r, a.place(s.args[2], rcx))
	case ir.Load:
		a.instruction(signedLoads[s.width], r, a.source(s))
	case ir.LoadRaw:
		a.instruction(unsignedLoads[s.width], r, a.source(s))
	case ir.Peek:
		a.instruction(peeks[s.width], r, a.anywhere(s))
	case ir.High:
		a.move(rax, s.args[0])
		a.instruction(divideGroup, multiplyUnsigned, a.place(s.args[1], rcx))
		return rdx
	case ir.Ones, ir.Zeros:
		a.instruction(map[ir.Op]opcode{ir.Ones: opOnes, ir.Zeros: opZeros}[s.op], r, a.place(s.args[0], rcx))
	case ir.Sqrt:
		const xmm0 register = 0
		a.instruction(opClearFloat, xmm0, xmm0.operand())
		a.instruction(opToFloat, xmm0, a.place(s.args[0], rcx))
		a.instruction(opRoot, xmm0, xmm0.operand())
		a.instruction(opFromFloat, r, xmm0.operand())
	case ir.Shl, ir.Shr:
		return a.shift(r, s)
	case ir.Div, ir.Mod, ir.Quotient:
		return a.divide(s)
	case ir.Host:
		a.callHost(s.args)
		a.instruction(opLoad64, r, slot(0))
	case ir.Mul:
		a.multiply(r, s)
	case opRow:
		a.instruction(opAddress, r, a.memory(s))
	case opSum:
		a.sum(r, s)
	default:
		if a.move(r, s.args[0]); s.loads {
			s.args = s.args[1:]
			a.instruction(wide(byte(arithmetic[s.op])<<3|3), r, a.source(s))
		} else {
			a.arithmetic(arithmetic[s.op], r, s.args[1])
		}
	}
	if s.checked {
		a.jumpIf(overflow, s.label)
	}
	return r
}

func (a *assembler) arithmetic(operation, r register, e *ir.Expr) {
	if e.Op == ir.Const && fits32(e.Value) {
		a.immediate(operation, r.operand(), e.Value)
	} else {
		a.instruction(wide(byte(operation)<<3|3), r, a.place(e, rcx))
	}
}

func (a *assembler) immediate(operation register, o operand, n int64) {
	if n == int64(int8(n)) {
		a.instruction(shortArithmeticGroup, operation, o)
		a.bytes(byte(n))
	} else {
		a.instruction(arithmeticGroup, operation, o)
		a.int32(n)
	}
}

func (a *assembler) sum(r register, s step) {
	x, y := s.args[0], s.args[1]
	inMemory := func(e *ir.Expr) bool { return e.Op == ir.Ref && a.homes[e.Var].inMemory }
	if s.location == (location{}) && (x.Op == ir.Const || a.homes[x.Var] == r.operand() || inMemory(x) || inMemory(y)) {
		a.move(r, x)
		a.arithmetic(add, r, y)
		return
	}
	s.args = []*ir.Expr{y, x}
	a.instruction(opAddress, r, a.anywhere(s))
}

// compare sets the flags for the test of s.
func (a *assembler) compare(s step) {
	const testConstant register = 0
	switch x, y := a.inRegister(s.args[0], rdx), s.args[1]; {
	case s.test&ofBit != 0:
		a.instruction(opTestBit, a.inRegister(y, rcx), x.operand())
	case s.test&ofAnd == 0:
		a.arithmetic(compare, x, y)
	case y.Op == ir.Const && fits32(y.Value):
		a.instruction(divideGroup, testConstant, x.operand())
		a.int32(y.Value)
	default:
		a.instruction(opTest, x, a.place(y, rcx))
	}
}

// source returns the place of a load.
func (a *assembler) source(s step) operand {
	if len(s.args) > 1 {
		return a.anywhere(s)
	}
	return a.memory(s)
}

// anywhere returns the place of a Peek or a Poke.
func (a *assembler) anywhere(s step) operand {
	at := a.memory(s)
	at.base = a.inRegister(s.args[1], rdx)
	return at
}

func (a *assembler) memory(s step) operand {
	at := operand{inMemory: true, base: base, register: noIndex, offset: s.offset}
	if index := s.args[0]; index.Op == ir.Const && fits32(s.offset+index.Value<<s.scale) {
		at.offset += index.Value << s.scale
	} else {
		at.register, at.scale = a.inRegister(index, rcx), s.scale
	}
	return at
}

func (a *assembler) multiply(r register, s step) {
	switch x, y := s.args[0], s.args[1]; {
	case y.Is(-1): // which overflows just where the product does
		a.move(r, x)
		a.instruction(divideGroup, negate, r.operand())
	case y.Is(2) && !s.checked:
		a.sum(r, step{args: []*ir.Expr{x, x}})
	case y.Op == ir.Const && y.Value > 0 && y.Value&(y.Value-1) == 0 && !s.checked:
		a.shift(r, step{op: ir.Shl, args: []*ir.Expr{x, ir.Int(bits.TrailingZeros64(uint64(y.Value)))}})
	case y.Op == ir.Const && fits32(y.Value):
		a.instruction(opMultiplyConstant, r, a.place(x, rcx))
		a.int32(y.Value)
	default:
		a.move(r, x)
		a.instruction(opMultiply, r, a.place(y, rcx))
	}
}

func (a *assembler) shift(r register, s step) register {
	x, places, direction := s.args[0], s.args[1], map[ir.Op]register{ir.Shl: shiftLeft, ir.Shr: shiftRight}[s.op]
	switch {
	case s.checked: // to shift back must give x
		count := a.inRegister(places, rcx)
		a.shiftBy(shiftLeft, rax, a.place(x, rax), count)
		a.shiftBy(shiftRight, rdx, rax.operand(), count)
		a.arithmetic(compare, rdx, x)
		a.jumpIf(unequal, s.label)
		return rax
	case places.Op == ir.Const:
		a.move(r, x)
		a.instruction(shiftGroup, direction, r.operand())
		a.bytes(byte(places.Value))
	default:
		a.shiftBy(direction, r, a.place(x, rdx), a.inRegister(places, rcx))
	}
	return r
}

func (a *assembler) divide(s step) register {
	x, y := s.args[0], s.args[1]
	a.move(rax, x)
	if s.op == ir.Quotient {
		a.bytes(0x48, 0x99) // spread the sign over rdx
		a.instruction(divideGroup, divideSigned, a.place(y, rcx))
		return rax
	}
	op := divideGroup
	op.wide = max(x.High, y.High) > math.MaxUint32
	a.constant(rdx, 0)
	a.instruction(op, divideUnsigned, a.place(y, rcx))
	return map[ir.Op]register{ir.Div: rax, ir.Mod: rdx}[s.op]
}

// callHost returns to Go, which answers and comes back.
func (a *assembler) callHost(args []*ir.Expr) {
	for i, arg := range args {
		a.instruction(opStore64, a.inRegister(arg, rax), slot(i))
	}
	if a.link != nil {
		a.pause(CallsHost)
		return
	}
	for i, r := range allocatable {
		a.instruction(opStore64, r, slot(savedSlot+i))
	}
	a.instruction(constantGroup, 0, slot(resumeSlot))
	a.int32(0)
	resume := len(a.code) - 4
	a.leave(callsHost)
	binary.LittleEndian.PutUint32(a.code[resume:], uint32(len(a.code)))
	for i, r := range allocatable {
		a.instruction(opLoad64, r, slot(savedSlot+i))
	}
}
