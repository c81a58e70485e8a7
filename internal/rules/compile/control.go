package compile

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// shortLoop is the most turns of an innermost loop that are not worth counting as steps.
const shortLoop = 64

// mostOverpaid is the most turns that a loop may count as steps and then not take.
const mostOverpaid = 1 << 14

var zero, one = ir.Int(0), ir.Int(1)

func (c *stager) when(condition *ir.Expr, then func()) { c.branch(condition, then, func() {}) }

// rarely is when, for a condition that seldom holds.
func (c *stager) rarely(condition *ir.Expr, then func()) {
	first := len(c.block.statements)
	if c.when(condition, then); condition.Op != ir.Const {
		c.markRare(first)
	}
}

// markRare says that the branch which is that statement of the block, if there is one, is seldom taken.
func (c *stager) markRare(i int) {
	if i < len(c.block.statements) && c.block.statements[i].Verb == ir.If {
		c.block.statements[i].Rare = true
	}
}

func (c *stager) branch(condition *ir.Expr, then, otherwise func()) {
	switch {
	case condition.Is(1):
		then()
	case condition.Is(0):
		otherwise()
	default:
		c.emitIf(condition, c.nested(then), c.nested(otherwise))
	}
}

func (c *stager) emitIf(condition *ir.Expr, then, otherwise *block) {
	if len(then.statements)+len(otherwise.statements) > 0 {
		c.emit(&ir.Stmt{Verb: ir.If, Args: []*ir.Expr{condition}, Body: then.statements, Else: otherwise.statements})
	}
	c.block.ended = c.block.ended || then.ended && otherwise.ended
}

// require gives up unless condition holds.
func (c *stager) require(condition *ir.Expr, cause Cause) {
	c.when(ir.Not(condition), func() { panic(deadEnd(c.fault(cause))) })
}

// A label is the end of a stretch of statements.
type label struct {
	block *ir.Stmt
	born  int
	uses  int

	settles bool // a jump to it ends the work on a cell
}

// labelled stages body, which may jump to its own end.
func (c *stager) labelled(body func(end *label)) {
	if c.block.ended {
		c.mistake()
	}
	end, first := &label{block: &ir.Stmt{Verb: ir.Block}, born: c.now()}, len(c.block.statements)
	c.within(c.block, func() { body(end) })
	if end.uses == 0 {
		return
	}
	inside := c.block.statements[first:]
	if last := len(inside) - 1; last >= 0 && inside[last].Target == end.block {
		inside = inside[:last]
		end.uses--
	}
	if end.uses > 0 {
		end.block.Body = slices.Clone(inside)
		inside = []*ir.Stmt{end.block}
	}
	c.block.statements, c.block.ended = append(c.block.statements[:first], inside...), false
}

func (c *stager) jump(to *label) {
	if !c.block.ended {
		to.uses++
		for _, l := range c.loopsSince(to.born) {
			l.exits, l.breaks = true, l.breaks || !to.settles
		}
		c.emit(&ir.Stmt{Verb: ir.Break, Target: to.block})
	}
}

func (c *stager) jumpIf(condition *ir.Expr, to *label) { c.when(condition, func() { c.jump(to) }) }

// A loop records what its body was seen to do. A recursive function counts as one too.
type loop struct {
	born      int
	recursive bool
	allocates bool // takes memory
	keeps     bool // some of that memory outlives its turn
	carries   bool // a turn changes something that outlives it
	exits     bool // a turn may end the loop
	breaks    bool // and the work on its cell may then go on
	emits     bool // hands out moves
	nests     bool // holds another loop
}

func (c *stager) loopsSince(born int) []*loop {
	first := len(c.loops)
	for first > 0 && c.loops[first-1].born > born {
		first--
	}
	return c.loops[first:]
}

func (c *stager) inRecursion() bool {
	return slices.ContainsFunc(c.loops, func(l *loop) bool { return l.recursive })
}

// change records a write to something made at the time born, which may now refer to new memory.
func (c *stager) change(born int, refers bool) {
	for _, l := range c.loopsSince(born) {
		l.carries, l.keeps = true, l.keeps || refers
	}
}

// turn stages the body of a loop, which frees the memory that it takes if it can.
func (c *stager) turn(l *loop, body func()) *block {
	for _, outer := range c.loops {
		outer.nests = true
	}
	l.born = c.now()
	b := c.nested(func() {
		c.loops = append(slices.Clip(c.loops), l)
		body()
	})
	if l.allocates && !l.keeps && !l.recursive {
		before := c.copyOf(ir.Read(c.heap))
		c.within(b, func() { c.set(c.heap, before) })
	}
	return b
}

// watched returns body, made to record what it does as if it were that of the loop l.
func (c *stager) watched(l *loop, body func(value)) func(value) {
	return func(item value) {
		outer := c.loops
		l.born, c.loops = c.now(), append(slices.Clip(outer), l)
		body(item)
		c.loops = outer
	}
}

// forever stages a loop that runs until its body jumps out.
func (c *stager) forever(body func(done *label)) {
	c.labelled(func(done *label) {
		c.endless(c.turn(new(loop), func() {
			c.spend(one)
			body(done)
		}))
	})
}

func (c *stager) endless(body *block) {
	c.emit(&ir.Stmt{Verb: ir.Loop, Body: body.statements})
	c.block.ended = true
}

// count stages a loop from one number up to, but not including, another. Their difference must fit 64 bits.
func (c *stager) count(from, to *ir.Expr, body func(i *ir.Expr)) {
	c.countOrSeek(from, to, false, body)
}

// countOrSeek is count, but with steer it lets the host choose among turns that are independent and make moves.
func (c *stager) countOrSeek(from, to *ir.Expr, steer bool, body func(i *ir.Expr)) {
	if from.Low >= to.High {
		return
	}
	from, to = c.let(from), c.let(to)
	l, counter, turns := new(loop), c.newVar(), to.Minus(from).Max(zero)
	b := c.turn(l, func() { body(ir.Read(counter).Within(from.Low, to.High-1)) })
	if steer && l.emits && !l.carries && !l.exits {
		c.seek(counter, from, turns, b)
		return
	}
	// Paying for all turns at once is quicker, but only a loop that is sure to take them all can do it,
	// or one that pays too much just once for a cell.
	switch {
	case turns.High <= shortLoop && !l.nests:
	case l.breaks || l.exits && turns.High > mostOverpaid || l.emits && c.mode != sweeping:
		b.statements = append(c.nested(func() { c.spend(one) }).statements, b.statements...)
	default:
		c.spend(turns)
	}
	c.emit(&ir.Stmt{Verb: ir.For, Var: counter, Args: []*ir.Expr{from, to}, Body: b.statements})
}

func (c *stager) seek(counter ir.Var, from, turns *ir.Expr, body *block) {
	c.host(hostSteer, turns)
	c.labelled(func(done *label) {
		next := c.nested(func() {
			turn := c.host(hostTurn)
			c.jumpIf(turn.Less(zero), done)
			c.spend(one)
			c.set(counter, from.Plus(turn))
		})
		next.statements = append(next.statements, body.statements...)
		c.endless(next)
	})
}

// spend counts that many steps.
func (c *stager) spend(steps *ir.Expr) {
	if c.mode == outlining {
		return
	}
	fuel := ir.Read(c.fuel)
	c.set(c.fuel, fuel.Minus(steps))
	c.when(fuel.Less(zero), func() {
		if c.mode == sweeping {
			c.mistake()
		}
		c.set(c.fuel, c.host(hostRefuel, fuel))
		c.require(zero.AtMost(fuel), stopped)
	})
}

// A register is a variable of the compiler's own that changes within loops.
type register struct {
	c    *stager
	v    ir.Var
	born int
}

func (c *stager) newRegister(first *ir.Expr) register {
	r := register{c, c.newVar(), c.now()}
	r.set(first)
	return r
}

// peek returns the value for use in the very next statement.
func (r register) peek() *ir.Expr { return ir.Read(r.v) }

func (r register) get() *ir.Expr { return r.c.copyOf(r.peek()) }

func (r register) set(e *ir.Expr) {
	r.c.change(r.born, false)
	r.c.set(r.v, e)
}

// next returns the value, and adds 1 to it.
func (r register) next() *ir.Expr {
	old := r.get().Within(0, math.MaxInt64-1)
	r.set(old.Plus(one))
	return old
}
