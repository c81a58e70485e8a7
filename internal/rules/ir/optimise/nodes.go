package optimise

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A node is a value. Most are pure: operations that wrap round and cannot fail, so that they may run anywhere.
// The others are pinned to a step: a load, a division, checked arithmetic, a call of the host, or the reading of a
// variable where several paths meet.
type node struct {
	key
	id    int
	born  int    // when the last pinned node beneath it was made
	terms []term // of a sum, beside its constant
	plus  int64

	step     *step    // that it is pinned to
	always   interval // bounds that hold wherever it has a value
	variable ir.Var   // that it is read from
	source   *source  // of what that variable then holds

	emitted
}

type key struct {
	op    ir.Op
	args  [3]*node
	value int64
}

func (n *node) isConstant() bool { return n.op == ir.Const }

func (w *walker) newNode(k key) *node {
	n := &node{key: k, id: len(w.nodes), always: everything}
	w.nodes = append(w.nodes, n)
	return n
}

// pure returns the node for an operation, as it stands.
func (w *walker) pure(op ir.Op, args ...*node) *node {
	k := key{op: op}
	copy(k.args[:], args)
	if w.known[k] == nil {
		w.known[k] = w.newNode(k)
		for _, arg := range args {
			w.known[k].born = max(w.known[k].born, arg.born)
		}
	}
	return w.known[k]
}

func (w *walker) constant(value int64) *node {
	k := key{op: ir.Const, value: value}
	if w.known[k] == nil {
		w.known[k] = w.newNode(k)
		w.known[k].always = interval{value, value}
	}
	return w.known[k]
}

// leaf returns a new value that nothing is known of but its bounds.
func (w *walker) leaf(within interval) *node {
	n := w.newNode(key{op: ir.Ref})
	n.born, n.always = w.now(), within
	return n
}

// pin returns a value that is worked out here and now, by the operation of e.
func (w *walker) pin(e *ir.Expr, within interval, args ...*node) *node {
	n := w.leaf(within)
	n.step = &step{pinned: n, args: w.operands(args...)}
	n.operation = e
	w.add(n.step)
	return n
}

// pinOnce is pin for arithmetic, whose result may be at hand like a content that nothing overwrites.
func (w *walker) pinOnce(e *ir.Expr, within interval, a, b *node) *node {
	result := access{address: w.pure(e.Op, a, b), area: math.MaxInt8}
	if w.recall(result) == nil {
		w.remember(result, w.pin(e, within, a, b))
	}
	return w.recall(result)
}

func (w *walker) operands(nodes ...*node) (operands []operand) {
	for _, n := range nodes {
		operands = append(operands, operand{n, w.bounds(n)})
	}
	return operands
}

// expr returns n as an expression, so that package ir can reason about it. Its variable is negative.
func (w *walker) expr(n *node) *ir.Expr {
	if n.isConstant() {
		return ir.Int(n.value)
	}
	within := w.bounds(n)
	return &ir.Expr{Op: ir.Ref, Var: ir.Var(-1 - n.id), Low: within.low, High: within.high}
}

// evaluate returns the node for e, and learns what e promises of it.
func (w *walker) evaluate(e *ir.Expr) *node {
	var n *node
	switch e.Op {
	case ir.Const:
		return w.constant(e.Value)
	case ir.Ref:
		n = w.read(e.Var)
	case ir.Select:
		n = w.choose(w.evaluate(e.Args[0]), e.Args[1], e.Args[2])
	case ir.Both, ir.Either:
		first := w.evaluate(e.Args[0])
		second, _ := w.supposing(first, e.Op == ir.Both, e.Args[1])
		n = w.binary(e.Op, first, second, 0)
	case ir.Load, ir.LoadRaw:
		n = w.load(e, w.address(e.Args[0]))
	case ir.Peek:
		n = w.peek(e)
	case ir.High:
		n = w.pure(e.Op, w.evaluateAll(e.Args)...)
	case ir.Host:
		n = w.pin(e, everything, w.evaluateAll(e.Args)...)
		w.forgetWhere(func(c content) bool { return c.area == ir.Heap || w.inProgram })
	case ir.Sqrt, ir.Ones, ir.Zeros:
		arg := w.evaluate(e.Args[0])
		n = w.learn(w.pure(e.Op, arg), boundsOf(ir.Unary(e.Op, w.expr(arg))))
	default:
		n = w.binary(e.Op, w.evaluate(e.Args[0]), w.evaluate(e.Args[1]), e.Fault)
	}
	return w.learn(n, boundsOf(e))
}

func (w *walker) evaluateAll(list []*ir.Expr) (nodes []*node) {
	for _, e := range list {
		nodes = append(nodes, w.evaluate(e))
	}
	return nodes
}

func (w *walker) choose(when *node, then, otherwise *ir.Expr) *node {
	if when.isConstant() && when.value != 0 {
		return w.evaluate(then)
	} else if when.isConstant() {
		return w.evaluate(otherwise)
	}
	a, first := w.supposing(when, true, then)
	b, second := w.supposing(when, false, otherwise)
	if a == b {
		return a
	}
	return w.learn(w.pure(ir.Select, when, a, b), first.hull(second))
}

// supposing evaluates e, which matters only where a condition has the given truth, but which runs in any case.
func (w *walker) supposing(condition *node, truth bool, e *ir.Expr) (*node, interval) {
	defer w.unlearn(len(w.learnt))
	if !mayTrap(e) {
		w.assume(condition, truth)
	}
	n := w.evaluate(e)
	return n, w.bounds(n)
}

func isDivision(op ir.Op) bool { return op == ir.Div || op == ir.Mod || op == ir.Quotient }

func mayTrap(e *ir.Expr) bool {
	return isDivision(e.Op) && e.Args[1].Op != ir.Const || slices.ContainsFunc(e.Args, mayTrap)
}

// binary returns an operation on two nodes, which gives up with fault, if that is not 0, where it overflows.
func (w *walker) binary(op ir.Op, a, b *node, fault ir.Fault) *node {
	const overflows = 1
	x, y := w.expr(a), w.expr(b)
	if op == ir.Quotient {
		return w.pin(&ir.Expr{Op: op}, everything, a, b)
	}
	e := ir.Checked(op, x, y, overflows)
	within := boundsOf(e)
	switch {
	case e.Op == ir.Const || e.Op == ir.Ref:
		return w.evaluate(e)
	case e.Fault != 0 && fault != 0:
		if w.catcher != nil && w.catcher.Fault == fault {
			w.breaks[w.catcher] = append(w.breaks[w.catcher], w.path)
		}
		return w.pinOnce(&ir.Expr{Op: op, Fault: fault}, within, a, b)
	case e.Fault != 0:
		within = everything
	case isDivision(op) && y.Op == ir.Const && y.Value&(y.Value-1) != 0 && y.Value > 0 &&
		(w.inProgram || boundsOf(x).hull(boundsOf(y)).isShort()):
		return w.learn(w.divideByConstant(op, division{a, y.Value}), within)
	case isDivision(op):
		if plain := ir.Divide(op, x, y, w.keep); plain != nil {
			return w.learn(w.evaluate(plain), within)
		}
		return w.pinOnce(&ir.Expr{Op: op}, within, a, b)
	}
	if e.Args[0] != x {
		a, b = b, a
	}
	return w.learn(w.simplest(op, a, b), within)
}

func (w *walker) keep(e *ir.Expr) *ir.Expr { return w.expr(w.evaluate(e)) }

// simplest returns a pure operation in its one form. If the order is free, only b can be a constant.
func (w *walker) simplest(op ir.Op, a, b *node) *node {
	switch {
	case op == ir.Add:
		return w.sum(a, 1, b)
	case op == ir.Sub && a == w.constant(1) && w.bounds(b) == (interval{0, 1}):
		return w.binary(ir.Xor, b, a, 0)
	case op == ir.Sub:
		return w.sum(a, -1, b)
	case op == ir.Mul && b.isConstant():
		return w.sum(w.constant(0), b.value, a)
	case op == ir.Mul && len(a.terms) == 1 && a.plus == 0 && a.op == ir.Mul:
		return w.sum(w.constant(0), a.terms[0].times, w.pure(op, a.args[0], b))
	case op >= ir.Less && op <= ir.Below:
		return w.compare(op, a, b)
	case b.isConstant():
		return w.withConstant(op, a, b.value)
	case op == ir.Xor:
		return w.xor(a, b)
	}
	return w.pure(op, a, b)
}

func (w *walker) xor(a, b *node) *node {
	if b.op == ir.Xor && b.args[1].isConstant() {
		a, b = b, a
	}
	switch {
	case a == b:
		return w.constant(0)
	case a.op == ir.Xor && a.args[1].isConstant():
		return w.binary(ir.Xor, w.binary(ir.Xor, a.args[0], b, 0), a.args[1], 0)
	case a.op == ir.And && b.op == ir.And && a.args[0] == b.args[0]:
		return w.binary(ir.And, a.args[0], w.binary(ir.Xor, a.args[1], b.args[1], 0), 0)
	}
	return w.pure(ir.Xor, a, b)
}

// withConstant gathers the constants among shifts and masks, so that a board that is cut into rows, changed and
// joined again is the board with some bits turned.
func (w *walker) withConstant(op ir.Op, a *node, k int64) *node {
	apply := func(op ir.Op, n *node, k int64) *node { return w.binary(op, n, w.constant(k), 0) }
	inner, j := a.args[0], a.args[1]
	if within := w.bounds(a); op == ir.And && (k == -1 || k&(k+1) == 0 && within.low >= 0 && within.high <= k) {
		return a
	} else if j == nil || !j.isConstant() {
		return w.pure(op, a, w.constant(k))
	}
	switch shifts := op == ir.Shl || op == ir.Shr; {
	case op == a.op && (op == ir.And || op == ir.Or || op == ir.Xor):
		return w.binary(op, inner, apply(op, j, k), 0)
	case op == ir.Shr && a.op == ir.Shr:
		return apply(op, inner, min(j.value+k, 63))
	case op == ir.Shl && a.op == ir.Shr && j.value == k:
		return apply(ir.And, inner, -1<<k)
	case shifts && (a.op == ir.And || a.op == ir.Xor), op == ir.And && a.op == ir.Xor:
		return w.binary(a.op, apply(op, inner, k), apply(op, j, k), 0)
	}
	return w.pure(op, a, w.constant(k))
}
