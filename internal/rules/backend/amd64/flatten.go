package amd64

import (
	"math"
	"math/bits"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A step is one operation on constants and variables. Its op is that of an ir.Expr, or one of those below.
// Div and Mod have no signs, a Ref copies, and a Select and a comparison take the two values that they compare.
type step struct {
	op       ir.Op
	result   ir.Var
	args     []*ir.Expr
	checked  bool      // it gives up on overflow
	loads    bool      // its second operand is in memory, and the arguments after the first say where
	test     condition // of a branch, a Select, or a comparison
	label    int
	callee   *ir.Func
	rarity   int // how many rare branches lie around it
	location     // of a load or a store, whose first argument is the index
}

const (
	opLabel ir.Op = ir.Host + 1 + iota
	opTop         // the label at the top of a loop
	opJump
	opBranch
	opStore
	opCompare
	opSum // the first argument, plus the second as the index of a location
	opRow // the address in the process of a location
	opPoke
	opTick
	opCall
	opReturn
	opParam // takes the argument numbered label
)

// A location is width bytes at offset + (index << scale).
type location struct {
	offset       int64
	scale, width int
}

const maxScale = 3

// giveUp is the label of the code that does so. Those below it do the same, each for a fault of its own.
const giveUp = 0

func (f *flatFunc) labelOf(fault ir.Fault) int {
	if fault != 0 && f.catcher != nil && f.catcher.Fault == fault {
		return f.blocks[f.catcher]
	}
	return giveUp - int(fault)
}

// A flatFunc is a function as steps.
type flatFunc struct {
	steps []step
	loops [][2]int // the labels at the start and the end of each, the inner before the outer

	labels  int
	blocks  map[*ir.Stmt]int
	temps   ir.Var // counts down from 0
	bytes   int64  // of memory
	calls   bool
	rarity  int
	rows    *rows    // of the innermost loop in hand
	catcher *ir.Stmt // the innermost block with a fault
}

func flatten(source *ir.Func, bytes int64) (*flatFunc, bool) {
	f := &flatFunc{blocks: map[*ir.Stmt]int{}, bytes: bytes}
	for i, v := range source.Params {
		f.add(step{op: opParam, result: v, label: i})
	}
	f.statements(source.Body)
	for i, v := range source.Results {
		f.pass(i, ir.Read(v))
	}
	for f.dropUnused() {
	}
	f.fuse()
	return f, !f.calls
}

func (f *flatFunc) add(s step) {
	s.rarity = f.rarity
	f.steps = append(f.steps, s)
}

func (f *flatFunc) newLabel() int {
	f.labels++
	return f.labels
}

func (f *flatFunc) mark(label int) { f.add(step{op: opLabel, label: label}) }

func (f *flatFunc) statements(body []*ir.Stmt) {
	for _, s := range body {
		f.statement(s)
	}
}

// destination returns the label to which s goes, if that is all it does.
func (f *flatFunc) destination(s *ir.Stmt) (int, bool) {
	if s.Verb == ir.Bail {
		return f.labelOf(s.Fault), true
	}
	return f.blocks[s.Target], s.Verb == ir.Break
}

func (f *flatFunc) statement(s *ir.Stmt) {
	switch s.Verb {
	case ir.Set:
		f.compute(s.Var, s.Args[0])
	case ir.Store:
		v := f.operand(s.Args[1])
		index, at := f.locate(s.Args[0], s.Width)
		f.add(step{op: opStore, args: []*ir.Expr{f.operand(index), v}, location: at})
	case ir.If:
		f.ifElse(s)
	case ir.For, ir.Loop:
		f.loop(s)
	case ir.Block:
		outer := f.catcher
		if f.blocks[s] = f.newLabel(); s.Fault != 0 {
			f.catcher = s
		}
		f.statements(s.Body)
		f.catcher = outer
		f.mark(f.blocks[s])
	case ir.Break, ir.Bail:
		label, _ := f.destination(s)
		f.add(step{op: opJump, label: label})
	default:
		f.calls = true
		f.programStatement(s)
	}
}

func (f *flatFunc) ifElse(s *ir.Stmt) {
	if len(s.Body) == 1 {
		if label, ok := f.destination(s.Body[0]); ok {
			f.branchWhen(s.Args[0], label)
			f.statements(s.Else)
			return
		}
	}
	if s.Rare {
		f.rarely(s.Args[0], s.Body, s.Else)
		return
	}
	otherwise, end := f.newLabel(), f.newLabel()
	f.branchWhen(ir.Not(s.Args[0]), otherwise)
	if f.statements(s.Body); len(s.Else) > 0 {
		f.add(step{op: opJump, label: end})
	}
	f.mark(otherwise)
	f.statements(s.Else)
	f.mark(end)
}

func (f *flatFunc) loop(s *ir.Stmt) {
	top, end, again := f.newLabel(), f.newLabel(), ir.Int(1)
	if s.Verb == ir.For {
		again = ir.Read(s.Var).Less(s.Args[1])
		f.compute(s.Var, s.Args[0])
		f.branchWhen(s.Args[1].AtMost(s.Args[0]), end)
	}
	f.beginRows(s)
	f.add(step{op: opTop, label: top})
	if f.statements(s.Body); s.Verb == ir.For {
		f.compute(s.Var, ir.Read(s.Var).Plus(ir.Int(1)))
	}
	f.branchWhen(again, top)
	f.rows = nil
	f.mark(end)
	f.loops = append(f.loops, [2]int{top, end})
}

func (f *flatFunc) branchWhen(e *ir.Expr, label int) {
	switch e.Op {
	case ir.Const:
		if e.Value != 0 {
			f.add(step{op: opJump, label: label})
		}
	case ir.Either:
		f.branchWhen(e.Args[0], label)
		f.branchWhen(e.Args[1], label)
	case ir.Both:
		fails := f.newLabel()
		f.branchWhen(ir.Not(e.Args[0]), fails)
		f.branchWhen(e.Args[1], label)
		f.mark(fails)
	default:
		test, args := f.comparison(e)
		f.add(step{op: opBranch, test: test, args: args, label: label})
	}
}

var conditions = map[ir.Op]condition{
	ir.Less: less, ir.AtMost: atMost, ir.Equal: equal, ir.Unequal: unequal, ir.Below: below,
}

// comparison returns a test of two operands that holds where e is not 0.
func (f *flatFunc) comparison(e *ir.Expr) (condition, []*ir.Expr) {
	if e.Op == ir.Equal && e.Args[1].Is(0) {
		test, args := f.comparison(e.Args[0])
		return test.negated(), args
	} else if e.Op == ir.Unequal && e.Args[1].Is(0) {
		return f.comparison(e.Args[0])
	}
	if test, ok := conditions[e.Op]; ok {
		return test, f.operands(e.Args...)
	}
	if e.Op != ir.And {
		return unequal, f.operands(e, ir.Int(0))
	}
	x, mask := e.Args[0], e.Args[1]
	if x.Op != ir.Shr || !mask.Is(1) {
		return unequal | ofAnd, f.operands(x, mask)
	} else if place := x.Args[1]; place.Op == ir.Const && place.Value < 31 {
		return unequal | ofAnd, f.operands(x.Args[0], ir.Int(int64(1)<<place.Value))
	}
	return below | ofBit, f.operands(x.Args...)
}

// operand returns e as a constant or a variable.
func (f *flatFunc) operand(e *ir.Expr) *ir.Expr {
	if e.Op == ir.Const || e.Op == ir.Ref {
		return e
	}
	f.temps--
	v := f.temps
	f.compute(v, e)
	return ir.Read(v).Within(e.Low, e.High)
}

func (f *flatFunc) operands(list ...*ir.Expr) []*ir.Expr {
	operands := make([]*ir.Expr, len(list))
	for i, e := range list {
		operands[i] = f.operand(e)
	}
	return operands
}

func (f *flatFunc) compute(result ir.Var, e *ir.Expr) {
	s := step{op: e.Op, result: result, checked: e.Fault != 0, label: f.labelOf(e.Fault)}
	switch e.Op {
	case ir.Const, ir.Ref:
		s.op, s.args = ir.Ref, []*ir.Expr{e}
	case ir.Less, ir.AtMost, ir.Equal, ir.Unequal, ir.Below:
		s.op = opCompare
		s.test, s.args = f.comparison(e)
	case ir.Both, ir.Either:
		s.op, s.args = map[ir.Op]ir.Op{ir.Both: ir.And, ir.Either: ir.Or}[e.Op], f.operands(e.Args...)
	case ir.Min, ir.Max:
		s.op, s.test = ir.Select, map[ir.Op]condition{ir.Min: less, ir.Max: less.negated()}[e.Op]
		s.args = slices.Repeat(f.operands(e.Args...), 2)
	case ir.Select:
		choices := f.operands(e.Args[1:]...)
		s.test, s.args = f.comparison(e.Args[0])
		s.args = append(s.args, choices...)
	case ir.Div, ir.Mod:
		a, b := f.operand(e.Args[0]), f.operand(e.Args[1])
		if plain := ir.Divide(e.Op, a, b, f.operand); plain != nil {
			f.compute(result, plain)
			return
		}
		s.args = []*ir.Expr{a, b}
	case ir.Load, ir.LoadRaw:
		index, at := f.locate(e.Args[0], int(e.Value))
		s.args, s.location = f.indexFromRow(index, at.scale), at
	case ir.Peek:
		s.args, s.location = f.reach(e.Args[0], int(e.Value))
	case ir.Add:
		if s.checked {
			s.args = f.operands(e.Args...)
		} else {
			s.op = opSum
			s.args, s.location = f.sum(e)
		}
	case ir.And, ir.Or, ir.Xor, ir.Sub:
		s.args = f.inPlace(result, e)
	default:
		s.args = f.operands(e.Args...)
	}
	f.add(s)
}

// sum returns an addition in the form of an address, which a processor works out in one step.
func (f *flatFunc) sum(e *ir.Expr) (args []*ir.Expr, at location) {
	x, y := e.Args[0], e.Args[1]
	if y.Op == ir.Const && fits32(y.Value) && x.Op == ir.Add && x.Fault == 0 && x.Args[1].Op != ir.Const {
		at.offset, x, y = y.Value, x.Args[0], x.Args[1]
	}
	if y.Op == ir.Mul && y.Fault == 0 && (y.Args[1].Is(2) || y.Args[1].Is(4) || y.Args[1].Is(8)) {
		at.scale, y = bits.TrailingZeros64(uint64(y.Args[1].Value)), y.Args[0]
	}
	return f.operands(x, y), at
}

// locate returns an address as the processor takes it, and checks it unless its bounds lie within the memory.
func (f *flatFunc) locate(address *ir.Expr, width int) (index *ir.Expr, at location) {
	at.width = width
	if last := f.bytes - int64(width); address.Low < 0 || address.High > last {
		address = f.operand(address)
		f.branchWhen(ir.Not(ir.Binary(ir.Below, address, ir.Int(last+1))), giveUp)
		return address, at
	}
	for len(address.Args) == 2 && address.Args[1].Op == ir.Const && uint64(address.Args[1].Value) <= math.MaxInt32 {
		n := address.Args[1].Value
		if places := bits.TrailingZeros64(uint64(n)); address.Op == ir.Add && fits32(at.offset+n<<at.scale) {
			at.offset += n << at.scale
		} else if address.Op == ir.Mul && n == 1<<places && at.scale+places <= maxScale {
			at.scale += places
		} else {
			break
		}
		address = address.Args[0]
	}
	return address, at
}

func fits32(n int64) bool { return n >= math.MinInt32 && n <= math.MaxInt32 }

// dropUnused removes the steps whose results no other variable needs, and reports whether there were any.
func (f *flatFunc) dropUnused() bool {
	used := map[ir.Var]bool{}
	for _, s := range f.steps {
		for _, arg := range s.args {
			used[arg.Var] = used[arg.Var] || arg.Var != s.result || s.checked
		}
	}
	before := len(f.steps)
	f.steps = slices.DeleteFunc(f.steps, func(s step) bool {
		return s.result != 0 && !used[s.result] && !s.checked && s.op != ir.Host
	})
	return len(f.steps) < before
}
