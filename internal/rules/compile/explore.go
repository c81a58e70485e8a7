package compile

import (
	"context"
	"maps"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// An exploration is a depth-first search as machine code. A state is packed into a key (packing.go). Its value lies
// in a cell of the memo: that with the number of the key where keys are few, and otherwise one found by hashing.
// A state with moves to unknown cells puts those on a stack, and is scanned again when they are known.
//
// The memory holds the cells of the memo, any keys, the stack, and then a lane whose output is the values found.
type exploration struct {
	lane // of which the layout is the table's
	memo plan

	packer
	hashed              bool
	keysAt, stackAt     int64
	stackWords, allowed int64
}

const (
	inPlay = game.SuddenLose - 1 // marks a state that waits for its moves

	firstSlots, manySlots, firstStackWords = 1 << 12, 1 << 18, 1 << 16

	// Each key has a cell of its own if there are at most fewKeys, or keysForAPosition for each in the table.
	fewKeys, keysForAPosition = 1 << 26, 64

	scanSteps = 32 // what a scan counts as, beside its long loops
)

// NewExploration is that of game.Explorer.
func (p *Program) NewExploration(layout game.Layout, bytes int64) (game.Exploration, bool) {
	if p.source.Moves == nil {
		return nil, false
	}
	e := &exploration{lane: newLane(p.source, layout), hashed: true, stackWords: firstStackWords, allowed: bytes}
	e.memo = e.plan
	e.memo.Cells, e.memo.Width, e.memo.short = firstSlots, 1, true
	if p.source.Start == nil {
		e.state = e.ofPositions(p.source.Spec.Shape, layout)
	} else if moves, err := p.moves(); err == nil {
		e.state, e.names = e.ofType(moves.state), slices.Sorted(maps.Keys(moves.names))
	} else {
		return nil, false
	}
	// The first states after the last position show most of how far each item ranges, while starting again is cheap.
	for e.hasty = true; e.rebuild(); {
		if e.run(layout.Cells-1, layout.Cells); need(e.header()[needWord]) != needsRange {
			e.hasty = false
			return e, e.startAfresh()
		} else if !e.widen(e.header()[rangeWord], e.header()[strayWord]) {
			break
		}
	}
	return nil, false
}

// startAfresh chooses an empty memo that suits the keys.
func (e *exploration) startAfresh() bool {
	keys := e.state.keys()
	e.hashed = keys > min(max(fewKeys, keysForAPosition*e.Cells), e.allowed/2/int64(e.memo.Width))
	if e.memo.Cells = firstSlots; !e.hashed {
		e.memo.Cells = keys
	}
	return e.rebuild()
}

// rebuild makes new code, and new memory for it.
func (e *exploration) rebuild() bool {
	e.keysAt = (e.memo.tableBytes() + wordBytes - 1) / wordBytes * wordBytes
	if e.stackAt = e.keysAt; e.hashed {
		e.stackAt += wordBytes * e.memo.Cells
	}
	e.memo.place(e.stackAt + wordBytes*e.stackWords)
	table := e.Layout
	e.plan, e.space = e.memo, nil
	e.Layout = table
	return e.headerAt <= e.allowed && e.compile(1, e.stage)
}

func (e *exploration) Values(ctx context.Context, from int64, values []game.Value) (count int, err error) {
	for count < len(values) {
		if err := ctx.Err(); err != nil {
			return count, err
		}
		first := from + int64(count)
		stop, gaveUp := e.run(first, from+int64(len(values)))
		for _, v := range e.at(e.outputAt)[:stop-first] {
			values[count], count = game.Value(v), count+1
		}
		if gaveUp && !e.meet(need(e.header()[needWord])) {
			break
		}
	}
	return count, nil
}

// meet changes the plan to meet a need, and reports whether it could.
func (e *exploration) meet(n need) bool {
	old := *e
	switch n {
	case needsRange:
		return e.widen(e.header()[rangeWord], e.header()[strayWord]) && e.startAfresh()
	case needsWidth:
		e.memo.Width *= 2
	case needsStamps:
		e.memo.wide = true
	case needsRoom:
		e.memo.short = false
	case needsSlots:
		e.memo.Cells = max(2*e.memo.Cells, min(8*e.memo.Cells, manySlots))
	case needsStack:
		e.stackWords *= 8
	default:
		return false
	}
	if e.memo.Width > 4 || !e.rebuild() {
		return false
	}
	e.inherit(&old)
	return true
}

// inherit takes the values that an exploration with the same keys had finished.
func (e *exploration) inherit(old *exploration) {
	from, to := old.memoBytes(), e.memoBytes()
	oldWidth, width := int64(old.memo.Width), int64(e.memo.Width)
	for cell := range old.memo.Cells {
		var held int64
		for i := oldWidth - 1; i >= 0; i-- {
			held = held<<8 | int64(from[cell*oldWidth+i])
		}
		if held = held << (64 - 8*oldWidth) >> (64 - 8*oldWidth); held == 0 || held == int64(inPlay+1) {
			continue
		}
		if e.hashed {
			cell = e.insert(old.at(old.keysAt)[cell] - 1)
		}
		for i := range width {
			to[cell*width+i] = byte(held >> (8 * i))
		}
	}
}

func (e *exploration) memoBytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&e.memory[0])), e.memo.tableBytes())
}

// Keys that differ only in their lowest bits start from neighbouring slots, since play tends to meet them together.
// A probe moves on past those, by an odd step so as to reach every slot.
const (
	neighbourBits, probeStep = 3, 9
	hashFactor               = -0x61c8864680b583eb // 2^64 over the golden ratio
)

func hashShift(slots int64) int { return bits.LeadingZeros64(uint64(slots - 1)) }

// insert returns the slot for a new key. A slot holds its key plus 1.
func (e *exploration) insert(key int64) int64 {
	keys, mask := e.at(e.keysAt), e.memo.Cells-1
	slot := (key>>neighbourBits*hashFactor>>hashShift(e.memo.Cells) + key) & mask
	for keys[slot] != 0 {
		slot = (slot + probeStep) & mask
	}
	keys[slot] = key + 1
	e.header()[usedWord]++
	return slot
}

// An explorer stages an exploration. Its sweeper works on the memo, and it is that one's numbering.
type explorer struct {
	*sweeper
	e    *exploration
	top  register // the entries on the stack; each is a cell, and above 32 bits the top when its parent was scanned
	base *ir.Expr // the top before the scan in hand
}

func (e *exploration) stage(c *stager) {
	for _, name := range e.names {
		c.name(name)
	}
	table := c.newSweeper(e.plan, e.piles)
	x := &explorer{sweeper: &sweeper{stager: c, plan: e.memo}, e: e, top: c.newRegister(table.header(cursorWord))}
	x.numbering, x.onUnknown = x, x.push
	table.eachCell(func(pause *label) {
		c.forever(func(valued *label) {
			x.drain(pause)
			v := x.valueOfPosition(table.numbering.arguments(table.cell))
			c.when(ir.Not(x.top.peek()), func() {
				table.output(v)
				c.jump(valued)
			})
		})
		x.setHeader(cursorWord, zero)
	})
}

func (x *explorer) entry(i *ir.Expr) *ir.Expr {
	return x.loadFrom(stackArea, ir.Int(x.e.stackAt), i.Within(0, x.e.stackWords-1))
}

func (x *explorer) setEntry(i, entry *ir.Expr) {
	x.storeIn(stackArea, ir.Int(x.e.stackAt), i.Within(0, x.e.stackWords-1), entry)
}

func (x *explorer) push(cell *ir.Expr) {
	i := x.top.next()
	x.when(ir.Int(x.e.stackWords).AtMost(i), func() { x.stopFor(needsStack) })
	x.setEntry(i, x.base.Times(ir.Int(int64(1)<<32)).Plus(cell))
}

// valueOfPosition returns the sum of the parts with which play begins, unless it has to push some.
func (x *explorer) valueOfPosition(args form) *ir.Expr {
	sum, word := x.newRegister(zero), x.newRegister(zero) // the least value that is no Grundy number decides
	x.base = zero
	add := func(first value) {
		parts := x.newRegister(zero)
		x.eachPart(first, func(part value) {
			v := x.valueOfPart(part)
			sum.set(sum.peek().Xor(v))
			word.set(word.peek().Min(v))
			parts.next()
		})
		x.allowParts(parts.peek())
		x.require(ir.Bool(!x.outcomes).Or(parts.peek().Equals(one)), Mistake)
	}
	switch {
	case x.Start != nil:
		x.callRules(x.Start, args, add)
	case x.Spec.Shape.Kind == game.Numbers:
		add(tuple(args))
	default:
		add(args.at(x.stager, zero))
	}
	return x.let(ir.Choose(word.peek().Less(zero), word.peek(), sum.peek()))
}

// drain values all that is on the stack.
func (x *explorer) drain(pause *label) {
	x.forever(func(drained *label) {
		x.base = x.top.get().Within(0, x.e.stackWords)
		x.jumpIf(ir.Not(x.base), drained)
		x.when(x.isTired(), func() {
			x.setHeader(cursorWord, x.base)
			x.jump(pause)
		})
		below := x.base.Minus(one)
		entry := x.entry(below)
		x.cell = x.let(ir.Binary(ir.And, entry, ir.Int(int64(math.MaxUint32)))).Within(0, x.Cells-1)
		held := x.read(ir.Load, x.cell)
		x.branch(held.Differs(zero).And(held.Differs(valueOf(inPlay+1))), func() { x.top.set(below) }, func() {
			x.spend(ir.Int(scanSteps))
			x.write(valueOf(inPlay))
			x.evaluate(x.hasPushed, func(v *ir.Expr) {
				v = x.let(v)
				x.write(v)
				// Where only the outcome is asked, a loss settles the parent, whose other moves can go.
				loses := v.Equals(zero).Or(v.Equals(valueOf(game.Lose))).Or(v.Equals(valueOf(game.SuddenLose)))
				x.top.set(ir.Choose(ir.Bool(x.outcomes).And(loses), ir.Binary(ir.Shr, entry, ir.Int(32)), below))
			})
		})
	})
}

// hasPushed reports whether the scan in hand met unknown cells. Where one may settle it, the first goes on top.
func (x *explorer) hasPushed() *ir.Expr {
	top := x.top.get().Within(0, x.e.stackWords)
	x.when(ir.Bool(x.outcomes), func() {
		x.count(zero, ir.Binary(ir.Shr, top.Minus(x.base), one), func(i *ir.Expr) {
			low, high := x.base.Plus(i), top.Minus(one).Minus(i)
			a, b := x.entry(low), x.entry(high)
			x.setEntry(low, b)
			x.setEntry(high, a)
		})
	})
	return top.Differs(x.base)
}

func (x *explorer) arguments(cell *ir.Expr) form {
	key := cell
	if x.e.hashed {
		key = x.loadFrom(keyArea, ir.Int(x.e.keysAt), cell).Minus(one)
	}
	state := x.decode(x.e.state, key)
	if x.Start != nil || x.Spec.Shape.Kind == game.Numbers {
		return x.iterable(state)
	}
	return fixed{state}
}

func (x *explorer) cellOf(items form) *ir.Expr {
	if shape := x.Spec.Shape; x.Start == nil && shape.Kind == game.Piles && !shape.Ordered {
		piles := x.copyToArray(x.bounded(inAnyOrder(items), math.MinInt64, math.MaxInt64), intType)
		x.insertionSort(piles, x.less)
		items = piles
	}
	key := x.let(x.encode(x.e.state, tuple(items)))
	if !x.e.hashed {
		return key
	}
	keys, mask := ir.Int(x.e.keysAt), ir.Int(x.Cells-1)
	product := &ir.Expr{Op: ir.Mul, Low: math.MinInt64, High: math.MaxInt64,
		Args: []*ir.Expr{ir.Binary(ir.Shr, key, ir.Int(neighbourBits)), ir.Int(int64(hashFactor))}}
	slot := x.newRegister(ir.Binary(ir.And, ir.Binary(ir.Shr, product, ir.Int(hashShift(x.Cells))).Plus(key), mask))
	x.labelled(func(found *label) {
		x.endless(x.nested(func() {
			i := slot.get().Within(0, mask.Value)
			there := x.loadFrom(keyArea, keys, i)
			x.jumpIf(there.Equals(key.Plus(one)), found)
			x.when(ir.Not(there), func() {
				used := x.header(usedWord).Within(0, x.Cells)
				x.when(ir.Int(x.Cells/8*5).Less(used), func() { x.stopFor(needsSlots) })
				x.setHeader(usedWord, used.Plus(one))
				x.storeIn(keyArea, keys, i, key.Plus(one))
				x.jump(found)
			})
			slot.set(ir.Binary(ir.And, i.Plus(ir.Int(probeStep)), mask))
		}))
	})
	return slot.get().Within(0, mask.Value)
}

func (*explorer) advance() {}
