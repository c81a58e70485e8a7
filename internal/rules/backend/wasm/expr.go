package wasm

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// The operations that are one instruction.
var (
	plainOps = map[ir.Op]byte{
		ir.Add: opAdd, ir.Sub: opSub, ir.Quotient: opDiv, ir.Shl: opShl, ir.Shr: opShr,
		ir.Or: opOr, ir.Xor: opXor, ir.Ones: opPopcnt, ir.Zeros: opCtz,
	}
	comparisons = map[ir.Op]byte{ir.Less: opLt, ir.AtMost: opLe, ir.Equal: opEq, ir.Unequal: opNe, ir.Below: opLtU}
)

// constant writes n in signed LEB128, which is not Go's signed varint.
func (f *function) constant(n int64) {
	f.op(opConst)
	for ; n < -64 || n > 63; n >>= 7 {
		f.code = append(f.code, byte(n)|0x80)
	}
	f.code = append(f.code, byte(n)&0x7f)
}

// apply writes an instruction after its arguments.
func (f *function) apply(code byte, args ...*ir.Expr) {
	for _, arg := range args {
		f.expr(arg)
	}
	f.op(code)
}

// keep evaluates e once, and returns a cheap way to read it again.
func (f *function) keep(e *ir.Expr) *ir.Expr {
	if e.Op == ir.Const || e.Op == ir.Ref {
		return e
	}
	v := ir.Var(-1 - f.count)
	f.expr(e)
	f.op(opSet, f.local(v))
	return ir.Read(v).Within(e.Low, e.High)
}

func (f *function) expr(e *ir.Expr) {
	if e.Fault != 0 {
		f.checked(e)
		return
	}
	switch e.Op {
	case ir.Const:
		f.constant(e.Value)
	case ir.Ref:
		f.op(opGet, f.local(e.Var))
	case ir.Mul:
		if places, ok := exponent(e.Args[1]); ok {
			f.apply(opShl, e.Args[0], places)
		} else {
			f.apply(opMul, e.Args...)
		}
	case ir.And: // wazero 1.12 would compile a branch on 0 < x&y as one on x&y < 0, so it must not see the AND there
		f.apply(opAnd, e.Args...)
		f.apply(opOr, ir.Int(0))
	case ir.Div, ir.Mod:
		f.divide(e.Op, f.keep(e.Args[0]), f.keep(e.Args[1]))
	case ir.Min, ir.Max:
		a, b := f.keep(e.Args[0]), f.keep(e.Args[1])
		f.expr(a)
		f.expr(b)
		f.apply(map[ir.Op]byte{ir.Min: opLt, ir.Max: opGt}[e.Op], a, b)
		f.op(opSelect)
	case ir.Select:
		f.expr(e.Args[1])
		f.expr(e.Args[2])
		f.condition(e.Args[0])
		f.op(opSelect)
	case ir.Sqrt:
		f.apply(opFloat, e.Args[0])
		f.code = append(f.code, opFloatSqrt, opTruncate)
	case ir.Load:
		f.op(opLoad[e.Value], 0, f.address(e.Args[0]))
	case ir.LoadRaw:
		f.op(opLoadRaw[e.Value], 0, f.address(e.Args[0]))
	case ir.Host:
		f.apply(opCall, e.Args...)
		f.code = append(f.code, 0)
	case ir.Less, ir.AtMost, ir.Equal, ir.Unequal, ir.Below, ir.Both, ir.Either:
		f.condition(e)
		f.op(opWiden)
	default:
		f.apply(plainOps[e.Op], e.Args...)
	}
}

// condition writes whether e is not 0, in the 32 bits that branches take.
func (f *function) condition(e *ir.Expr) {
	switch code, compares := comparisons[e.Op]; {
	case e.Op == ir.Equal && e.Args[1].Is(0) && e.Args[0].Op == ir.Below:
		f.apply(opGeU, e.Args[0].Args...)
	case compares:
		f.apply(code, e.Args...)
	case e.Op == ir.Both, e.Op == ir.Either:
		f.condition(e.Args[0])
		f.condition(e.Args[1])
		f.op(map[ir.Op]byte{ir.Both: opBoth, ir.Either: opEither}[e.Op])
	default:
		f.apply(opNe, e, ir.Int(0))
	}
}

// address writes an address, less a constant that it returns for the instruction to add.
func (f *function) address(e *ir.Expr) (offset int) {
	if e.Op == ir.Add && e.Args[0].Low >= 0 && e.Args[1].Op == ir.Const && uint64(e.Args[1].Value) < MaxBytes {
		e, offset = e.Args[0], int(e.Args[1].Value)
	}
	return f.locate(e, offset)
}

// exponent returns k if e is the constant 2^k.
func exponent(e *ir.Expr) (*ir.Expr, bool) {
	n := uint64(e.Value)
	return ir.Int(bits.TrailingZeros64(n)), e.Op == ir.Const && e.Value > 0 && n&(n-1) == 0
}

func (f *function) divide(op ir.Op, a, b *ir.Expr) {
	if plain := ir.Divide(op, a, b, f.keep); plain != nil {
		f.expr(plain)
	} else {
		f.apply(map[ir.Op]byte{ir.Div: opDivU, ir.Mod: opRemU}[op], a, b)
	}
}

// checked writes arithmetic that gives up on overflow.
func (f *function) checked(e *ir.Expr) {
	a, b := f.keep(e.Args[0]), f.keep(e.Args[1])
	result := f.keep(&ir.Expr{Op: e.Op, Args: []*ir.Expr{a, b}, Low: math.MinInt64, High: math.MaxInt64})
	switch {
	case e.Op == ir.Shl:
		f.apply(opNe, ir.Binary(ir.Shr, result, b), a)
	case e.Op == ir.Mul && b.Op == ir.Const && b.Value > 0:
		most := math.MaxInt64 / b.Value
		f.apply(opGtU, a.Plus(ir.Int(most)), ir.Int(2*most))
	case e.Op == ir.Mul:
		// The product of floats is off by a few parts in 10^16, so this errs only on the side of giving up.
		const nearlyTooLarge = 9.2e18
		f.apply(opFloat, a)
		f.apply(opFloat, b)
		f.code = append(f.code, opFloatMul, opFloatAbs, opFloatConst)
		f.code = append(binary.LittleEndian.AppendUint64(f.code, math.Float64bits(nearlyTooLarge)), opFloatGe)
	case b.Low >= 0:
		f.apply(map[ir.Op]byte{ir.Add: opLt, ir.Sub: opGt}[e.Op], result, a)
	case e.Op == ir.Add: // the sum differs in sign from both terms
		f.apply(opLt, ir.Binary(ir.And, result.Xor(a), result.Xor(b)), ir.Int(0))
	default: // a differs in sign from both b and the difference
		f.apply(opLt, ir.Binary(ir.And, a.Xor(b), a.Xor(result)), ir.Int(0))
	}
	f.bailIf(e.Fault)
	f.expr(result)
}
