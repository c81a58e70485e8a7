package compile

import (
	"math"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// maxUnrolled is the length of the longest sequence that is handled item by item, and not in a loop.
const maxUnrolled = 8

// A form is a way to get at the items of a sequence. Most forms are views of others, and take no memory.
type form interface {
	length(c *stager) *ir.Expr

	// at returns item i, which must exist.
	at(c *stager, i *ir.Expr) value
}

// each stages a loop over the items of f. It may call body any number of times, for different stretches of them.
func (c *stager) each(f form, body func(item value)) { c.walk(f, false, body) }

// walk is each. With final, the items are the result of the rules: nothing runs after, and repeats do no harm.
func (c *stager) walk(f form, final bool, body func(item value)) {
	switch f := f.(type) {
	case fixed:
		c.walkFixed(f, body)
	case span:
		c.walkSpan(f, body)
	case joined:
		c.walk(f.head, final, body)
		c.walk(f.tail, final, body)
	case either:
		c.branch(f.condition, func() { c.walk(f.then, final, body) }, func() { c.walk(f.otherwise, final, body) })
	case mapped:
		c.walkMapped(f, body)
	case rectangle:
		c.walkRectangle(f, body)
	case *lazy:
		c.force(f, final, body)
	case mutable:
		c.walkMutable(f, body)
	case array:
		c.countOrSeek(zero, f.n, c.mode == seeking, func(i *ir.Expr) { body(f.at(c, i)) })
	default:
		c.indexes(f.length(c), func(i *ir.Expr) { body(f.at(c, i)) })
	}
}

func (c *stager) unrolls(n *ir.Expr) bool { return n.Op == ir.Const && n.Value <= int64(c.unrolled) }

// indexes stages a loop from 0 up to n, or writes it out.
func (c *stager) indexes(n *ir.Expr, body func(i *ir.Expr)) {
	if !c.unrolls(n) {
		c.countOrSeek(zero, n, c.mode == seeking, body)
		return
	}
	for i := range n.Value {
		body(ir.Int(i))
	}
}

// isSized reports whether the length of f can be had without making its items.
func isSized(f form) bool {
	switch f := f.(type) {
	case joined:
		return isSized(f.head) && isSized(f.tail)
	case either:
		return isSized(f.then) && isSized(f.otherwise)
	case mapped:
		return isSized(f.source)
	case *lazy:
		return false
	}
	return true
}

// counted stages a loop over f, and returns how many items it had.
func (c *stager) counted(f form, body func(value)) *ir.Expr {
	if isSized(f) {
		c.each(f, body)
		return f.length(c)
	}
	count := c.newRegister(zero)
	c.each(f, func(item value) {
		count.next()
		body(item)
	})
	return count.get().Within(0, math.MaxInt64)
}

// exactly returns the items of f, which must have n of them.
func (c *stager) exactly(f form, n int) []value {
	c.require(f.length(c).Equals(ir.Int(n)), Mistake)
	items := make([]value, n)
	for i := range items {
		items[i] = f.at(c, ir.Int(i))
	}
	return items
}

// any returns whether test holds for some item of f, and stops at the first.
func (c *stager) any(f form, test func(item value) *ir.Expr) *ir.Expr {
	found := c.newRegister(one)
	c.labelled(func(done *label) {
		c.each(f, func(item value) { c.jumpIf(test(item), done) })
		found.set(zero)
	})
	return found.get().Within(0, 1)
}

func (c *stager) hasItems(f form) *ir.Expr {
	if isSized(f) {
		return zero.Less(f.length(c))
	}
	return c.any(f, func(value) *ir.Expr { return one })
}

// A fixed sequence has a length that is known now. Its items may be of different types.
type fixed []value

func (f fixed) length(*stager) *ir.Expr { return ir.Int(len(f)) }

func (f fixed) at(c *stager, i *ir.Expr) value {
	switch {
	case len(f) == 0 || i.Op == ir.Const && uint64(i.Value) >= uint64(len(f)):
		c.mistake()
	case len(f) == 1:
		return f[0]
	case i.Op == ir.Const:
		return f[i.Value]
	case len(f) > maxUnrolled/2:
		return c.toArray(f, c.itemOf(c.typeOf(tuple(f)))).at(c, i)
	}
	last := len(f) - 1
	return c.choose(i.Equals(ir.Int(last)),
		func() value { return f[last] }, func() value { return f[:last].at(c, i) })
}

func (c *stager) walkFixed(f fixed, body func(value)) {
	// Items of one type can go through memory, and then the body is staged only once.
	if len(f) > c.unrolled {
		var elem *typ
		if c.nested(func() { elem = c.itemOf(c.typeOf(tuple(f))) }); elem != nil && elem.kind != kindSplit {
			c.each(c.toArray(f, elem), body)
			return
		}
	}
	for _, item := range f {
		body(item)
	}
}

// A span is a range.
type span struct {
	start, step, n *ir.Expr
	stop           *ir.Expr // may be nil
}

func (s span) length(*stager) *ir.Expr { return s.n }

func (s span) at(_ *stager, i *ir.Expr) value {
	item := s.start.Plus(i.Times(s.step))
	if s.stop != nil {
		item = item.Within(min(s.start.Low, s.stop.Low), max(s.start.High, s.stop.High))
	}
	return integer(item)
}

func (c *stager) walkSpan(s span, body func(value)) {
	switch steer := c.mode == seeking; {
	case c.unrolls(s.n):
		c.indexes(s.n, func(i *ir.Expr) { body(s.at(c, i)) })
	case s.step.Is(1) && s.stop != nil:
		c.countOrSeek(s.start, s.stop, steer, func(i *ir.Expr) { body(integer(i)) })
	default:
		c.countOrSeek(zero, s.n, steer, func(i *ir.Expr) { body(s.at(c, i)) })
	}
}

func (c *stager) newSpan(start, stop, step *ir.Expr) span {
	s := span{start: c.let(start), stop: c.let(stop), step: c.let(step)}
	c.require(s.step.Differs(zero), Mistake)
	upward := zero.Less(s.step)
	distance := c.arithmetic(ir.Sub, ir.Choose(upward, s.stop, s.start), ir.Choose(upward, s.start, s.stop))
	s.n = distance.Max(zero)
	if stride := c.absolute(s.step).Within(1, math.MaxInt64); !stride.Is(1) {
		s.n = c.let(ir.Binary(ir.Div, s.n.Minus(one), stride).Plus(one).Within(0, s.n.High))
	}
	return s
}
