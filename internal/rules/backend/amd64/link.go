package amd64

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A linker writes the functions of a Program one after another. A function keeps its variables in registers and on
// the stack, and its caller saves those registers that it may overwrite.
type linker struct {
	code         []byte
	largestFrame int64
	pauseAt      int
	routines     map[*ir.Func]*routine
	calls        map[int]*routine // by where each ends
}

// A routine is a function as code.
type routine struct {
	start      int
	overwrites uint16 // a bit for each register
}

const (
	opcodeCall, opcodeReturn = 0xe8, 0xc3

	jumpThrough, popTo register = 4, 0
)

var indirectGroup, popGroup = opcode{bytes: "\xff"}, opcode{bytes: "\x8f"}

// link returns the code of main and all that it calls. Go enters it at 0, and main is called from start.
func link(main *ir.Func) (code []byte, start int, largestFrame int64) {
	l := &linker{routines: map[*ir.Func]*routine{}, calls: map[int]*routine{}}
	a := l.assembler(nil)
	a.switchStacks()
	l.code = a.code
	caller := &ir.Func{Body: []*ir.Stmt{{Verb: ir.Call, Func: main}, {Verb: ir.Bail}}}
	start = l.routine(caller).start
	for end, callee := range l.calls {
		binary.LittleEndian.PutUint32(l.code[end-4:], uint32(callee.start-end))
	}
	return l.code, start, l.largestFrame
}

func (l *linker) assembler(homes map[ir.Var]operand) *assembler {
	return &assembler{encoder{code: l.code, labels: map[int]int{}, jumps: map[int]int{}}, homes, l}
}

// switchStacks writes the way from Go to where the thread has paused, and the way back.
func (a *assembler) switchStacks() {
	exchange := func(op opcode) {
		for i, r := range allocatable {
			a.instruction(op, r, slot(registerSlots+i))
		}
		a.instruction(op, fuel, slot(fuelSlot))
		a.instruction(op, rsp, slot(stackSlot))
	}
	a.instruction(opStore64, rsp, slot(goStackSlot))
	exchange(opLoad64)
	a.instruction(indirectGroup, jumpThrough, slot(pausedSlot))

	a.link.pauseAt = len(a.code)
	a.instruction(popGroup, popTo, slot(pausedSlot))
	exchange(opStore64)
	a.instruction(opLoad64, rsp, slot(goStackSlot))
	a.bytes(opcodeReturn)
}

// pause returns to Go, which may come back with all registers as they are.
func (a *assembler) pause(why Pause) {
	a.constant(rax, int64(why))
	a.bytes(opcodeCall)
	a.int32(int64(a.link.pauseAt - len(a.code) - 4))
}

// routine compiles f, after those that it calls.
func (l *linker) routine(f *ir.Func) *routine {
	if r := l.routines[f]; r != nil {
		return r
	}
	r := &routine{overwrites: math.MaxUint16} // as far as a call within itself knows
	l.routines[f] = r
	flat, _ := flatten(f, math.MaxInt32)
	flat.add(step{op: opReturn})
	var overwrites uint16
	for _, s := range flat.steps {
		if s.op == opCall {
			overwrites |= l.routine(s.callee).overwrites
		}
	}
	inPlace := flat.leaveInMemory()
	homes, slots := allocate(flat, inPlace)
	for v, home := range homes {
		if home.inMemory {
			homes[v] = word(rsp, int(-home.offset/8)-1-variableSlots)
		} else {
			overwrites |= 1 << home.register
		}
	}
	maps.Copy(homes, inPlace)
	b := body{assembler: l.assembler(homes), flatFunc: flat, spilled: slots - variableSlots}
	b.align()
	r.start = len(b.code)
	l.code, r.overwrites = b.write(), overwrites
	return r
}

// A body is a routine that is being written.
type body struct {
	*assembler
	*flatFunc
	spilled int                // the words of the frame that hold variables; saved registers follow them
	saves   map[int][]register // by the step of the call
	refuels []int              // the labels from which it goes on after a pause for fuel, each after that of the pause
}

func (b *body) write() []byte {
	frame := ir.Int(8 * (b.spilled + b.findSaves()))
	b.link.largestFrame = max(b.link.largestFrame, frame.Value)
	b.arithmetic(subtract, rsp, frame)
	b.tick(ir.Int(1 + (frame.Value+8)/StackForATick))
	order := make([]int, len(b.steps))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(b.steps[i].rarity, b.steps[j].rarity) })
	for _, i := range straighten(b.steps, order) {
		switch s := b.steps[i]; s.op {
		case opCall:
			b.call(s.callee, b.saves[i])
		case opTick:
			b.tick(s.args[0])
		case opReturn:
			b.arithmetic(add, rsp, frame)
			b.assembler.bytes(opcodeReturn)
		case opTop: // most loops here are so short that to align them costs more than it gains
			b.assembler.labels[s.label] = len(b.code)
		default:
			b.step(s)
		}
	}
	b.writePauses()
	return b.resolve()
}

// findSaves fills in saves, and returns the most for one call.
func (b *body) findSaves() (most int) {
	b.saves = map[int][]register{}
	for _, l := range lifetimesOf(b.flatFunc) {
		home := b.homes[l.v]
		for i := l.start/2 + 1; !home.inMemory && 2*i < l.end; i++ {
			if s := &b.steps[i]; s.op == opCall && b.link.routines[s.callee].overwrites&(1<<home.register) != 0 {
				b.saves[i] = append(b.saves[i], home.register)
				most = max(most, len(b.saves[i]))
			}
		}
	}
	return most
}

func (b *body) call(callee *ir.Func, saved []register) {
	for i, r := range saved {
		b.instruction(opStore64, r, word(rsp, b.spilled+i))
	}
	b.assembler.bytes(opcodeCall)
	b.int32(0)
	b.link.calls[len(b.code)] = b.link.routines[callee]
	for i, r := range saved {
		b.instruction(opLoad64, r, word(rsp, b.spilled+i))
	}
}

func (b *body) tick(amount *ir.Expr) {
	empty, filled := b.newLabel(), b.newLabel()
	b.arithmetic(subtract, fuel, amount)
	b.jumpIf(less, empty)
	b.assembler.labels[filled], b.refuels = len(b.code), append(b.refuels, filled)
}

func (b *body) writePauses() {
	for _, filled := range b.refuels {
		b.assembler.labels[filled-1] = len(b.code)
		b.pause(NeedsFuel)
		b.jump(filled)
	}
	for _, label := range slices.Compact(slices.Sorted(maps.Values(b.jumps))) {
		if label <= giveUp {
			b.assembler.labels[label] = len(b.code)
			b.pause(Pause(giveUp - label))
		}
	}
}
