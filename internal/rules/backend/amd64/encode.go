package amd64

import "encoding/binary"

type register byte

const (
	rax, rcx, rdx register = 0, 1, 2
	rsp, fuel     register = 4, 5
	noIndex       register = 4  // what the encoding of an address has in place of rsp
	base          register = 15 // holds the address of the memory
)

// An operand is a register, or the memory at base + offset + (register << scale).
type operand struct {
	inMemory bool
	base     register
	register register
	scale    int
	offset   int64
}

func (r register) operand() operand { return operand{register: r} }

func slot(i int) operand { return word(base, -1-i) }

// word returns the word that lies i words from where a register points.
func word(from register, i int) operand {
	return operand{inMemory: true, base: from, register: noIndex, offset: 8 * int64(i)}
}

// A condition is the low four bits of a conditional instruction.
type condition byte

const overflow, below, equal, unequal, less, atMost condition = 0x0, 0x2, 0x4, 0x5, 0xc, 0xe

// These mark a condition on the AND of two operands, or on the bit of the first that the second names.
const ofAnd, ofBit condition = 0x10, 0x20

func (c condition) code() byte { return byte(c & 0xf) }

func (c condition) negated() condition { return c ^ 1 }

// An opcode is an instruction up to its operands: any prefix, whether it works on 64 bits, and its own bytes.
type opcode struct {
	prefix byte
	wide   bool
	bytes  string
}

func wide(bytes ...byte) opcode { return opcode{wide: true, bytes: string(bytes)} }

// Each of these takes a register, and a register or memory. In a group, the first is a number that picks the operation.
var (
	opLoad64, opStore64            = wide(0x8b), wide(0x89)
	opAddress, opTest, opTestBit   = wide(0x8d), wide(0x85), wide(0x0f, 0xa3)
	opMultiply, opMultiplyConstant = wide(0x0f, 0xaf), wide(0x69)

	arithmeticGroup, shiftGroup, divideGroup, constantGroup = wide(0x81), wide(0xc1), wide(0xf7), wide(0xc7)

	shortArithmeticGroup = wide(0x83)

	opOnes, opZeros        = opcode{0xf3, true, "\x0f\xb8"}, opcode{0xf3, true, "\x0f\xbc"}
	opToFloat, opFromFloat = opcode{0xf2, true, "\x0f\x2a"}, opcode{0xf2, true, "\x0f\x2c"}
	opRoot, opClearFloat   = opcode{0xf2, false, "\x0f\x51"}, opcode{bytes: "\x0f\x57"}

	signedLoads   = [...]opcode{1: wide(0x0f, 0xbe), 2: wide(0x0f, 0xbf), 4: wide(0x63), 8: opLoad64}
	unsignedLoads = [...]opcode{1: wide(0x0f, 0xb6), 2: wide(0x0f, 0xb7), 4: {bytes: "\x8b"}}
	peeks         = [...]opcode{1: unsignedLoads[1], 4: signedLoads[4], 8: opLoad64}
	stores        = [...]opcode{1: {bytes: "\x88"}, 2: {0x66, false, "\x89"}, 4: {bytes: "\x89"}, 8: opStore64}
)

// The operations of the groups.
const (
	add, or, and, subtract, xor, compare register = 0, 1, 4, 5, 6, 7
	shiftLeft, shiftRight                register = 4, 7
	negate, multiplyUnsigned             register = 3, 4
	divideUnsigned, divideSigned         register = 6, 7
)

// An encoder writes instructions.
type encoder struct {
	code   []byte
	labels map[int]int // where each is
	jumps  map[int]int // the label of each jump, by where that ends

	firstSlot int // of this code's frame, among those below the memory
}

func (e *encoder) bytes(bytes ...byte) { e.code = append(e.code, bytes...) }
func (e *encoder) int32(n int64)       { e.code = binary.LittleEndian.AppendUint32(e.code, uint32(n)) }

// highBits returns the fourth bits of the registers, as the prefixes REX and VEX hold them.
func highBits(r register, o operand) byte {
	if o.inMemory {
		return byte(r>>3<<2 | o.register>>3<<1 | o.base>>3)
	}
	return byte(r>>3<<2 | o.register>>3)
}

func (e *encoder) instruction(op opcode, r register, o operand) {
	if op.prefix != 0 {
		e.bytes(op.prefix)
	}
	rex := 0x40 | highBits(r, o)
	if op.wide {
		rex |= 8
	}
	e.code = append(append(e.code, rex), op.bytes...)
	e.operands(r, o)
}

func (e *encoder) operands(r register, o operand) {
	if !o.inMemory {
		e.bytes(0xc0 | byte(r&7<<3|o.register&7))
		return
	}
	if o.base == base && o.register == noIndex && o.offset < 0 {
		o.offset -= 8 * int64(e.firstSlot)
	}
	address := byte(o.scale<<6) | byte(o.register&7<<3|o.base&7)
	if o.offset == int64(int8(o.offset)) {
		e.bytes(0x44|byte(r&7<<3), address, byte(o.offset))
		return
	}
	e.bytes(0x84|byte(r&7<<3), address)
	e.int32(o.offset)
}

// shiftBy writes shlx or sarx: r = o shifted by count.
func (e *encoder) shiftBy(direction, r register, o operand, count register) {
	prefix := map[register]byte{shiftLeft: 1, shiftRight: 2}[direction]
	e.bytes(0xc4, ^highBits(r, o)<<5|2, 0x80|byte(^count&15<<3)|prefix, 0xf7)
	e.operands(r, o)
}

// constant sets r to n, and leaves the flags alone.
func (e *encoder) constant(r register, n int64) {
	if n == int64(uint32(n)) {
		e.bytes(0x40|byte(r>>3), 0xb8|byte(r&7))
		e.int32(n)
		return
	}
	e.bytes(0x48|byte(r>>3), 0xb8|byte(r&7))
	e.code = binary.LittleEndian.AppendUint64(e.code, uint64(n))
}

func (e *encoder) jump(label int)                   { e.jumpWith(label, 0xe9) }
func (e *encoder) jumpIf(test condition, label int) { e.jumpWith(label, 0x0f, 0x80|test.code()) }

func (e *encoder) jumpWith(label int, op ...byte) {
	e.bytes(op...)
	e.int32(0)
	e.jumps[len(e.code)] = label
}

// align pads the code to the start of a block that the processor fetches at once.
func (e *encoder) align() {
	const block = 32
	nops := [...]string{
		1: "\x90", "\x66\x90", "\x0f\x1f\x00", "\x0f\x1f\x40\x00", "\x0f\x1f\x44\x00\x00", "\x66\x0f\x1f\x44\x00\x00",
		"\x0f\x1f\x80\x00\x00\x00\x00", "\x0f\x1f\x84\x00\x00\x00\x00\x00",
	}
	for len(e.code)%block != 0 {
		e.code = append(e.code, nops[min(block-len(e.code)%block, len(nops)-1)]...)
	}
}

// leave returns status to Go.
func (e *encoder) leave(status int64) {
	e.constant(rax, status)
	e.bytes(0xc3)
}

// resolve fills in the jumps, and returns the code.
func (e *encoder) resolve() []byte {
	for end, label := range e.jumps {
		if _, placed := e.labels[label]; !placed {
			label = giveUp // whatever the fault
		}
		binary.LittleEndian.PutUint32(e.code[end-4:], uint32(e.labels[label]-end))
	}
	return e.code
}
