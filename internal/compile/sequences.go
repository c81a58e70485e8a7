package compile

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/compile/ir"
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

// exactly returns the items of f, which must have n of them.
func (c *stager) exactly(f form, n int) []value {
	c.require(ir.Binary(ir.Equal, f.length(c), ir.Int(n)), Mistake)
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
		return ir.Binary(ir.Less, zero, f.length(c))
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
	return c.choose(ir.Binary(ir.Equal, i, ir.Int(last)),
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
	c.require(ir.Binary(ir.Unequal, s.step, zero), Mistake)
	upward := ir.Binary(ir.Less, zero, s.step)
	distance := c.arithmetic(ir.Sub, ir.Choose(upward, s.stop, s.start), ir.Choose(upward, s.start, s.stop))
	s.n = ir.Binary(ir.Max, distance, zero)
	if stride := c.absolute(s.step).Within(1, math.MaxInt64); !stride.Is(1) {
		s.n = c.let(ir.Binary(ir.Div, s.n.Minus(one), stride).Plus(one).Within(0, s.n.High))
	}
	return s
}

// A joined sequence is one after another.
type joined struct{ head, tail form }

func (j joined) length(c *stager) *ir.Expr {
	return c.arithmetic(ir.Add, j.head.length(c), j.tail.length(c))
}

func (j joined) at(c *stager, i *ir.Expr) value {
	i, n := c.let(i), c.let(j.head.length(c))
	return c.choose(ir.Binary(ir.Less, i, n),
		func() value { return j.head.at(c, i) },
		func() value { return j.tail.at(c, i.Minus(n).Within(0, math.MaxInt64)) })
}

func concatenate(head, tail form) form {
	a, headIsFixed := head.(fixed)
	b, tailIsFixed := tail.(fixed)
	switch {
	case headIsFixed && tailIsFixed:
		return fixed(slices.Concat(a, b))
	case headIsFixed && len(a) == 0:
		return tail
	case tailIsFixed && len(b) == 0:
		return head
	}
	return joined{head, tail}
}

// An either is one of two sequences.
type either struct {
	condition       *ir.Expr
	then, otherwise form
}

func (e either) length(c *stager) *ir.Expr {
	return c.asInt(c.choose(e.condition,
		func() value { return integer(e.then.length(c)) }, func() value { return integer(e.otherwise.length(c)) }))
}

func (e either) at(c *stager, i *ir.Expr) value {
	return c.choose(e.condition, func() value { return e.then.at(c, i) }, func() value { return e.otherwise.at(c, i) })
}

// eitherOf returns a view of whichever of a and b the condition picks, or nil where they are better merged.
func (c *stager) eitherOf(condition *ir.Expr, a, b value) value {
	x, xOK := a.(*sequence)
	y, yOK := b.(*sequence)
	if !xOK || !yOK || x.class.isMutable() || y.class.isMutable() || !x.kind.isOrdered() || !y.kind.isOrdered() {
		return nil
	}
	xs, xIsFixed := x.form.(fixed)
	ys, yIsFixed := y.form.(fixed)
	if xIsFixed && yIsFixed && len(xs) == len(ys) || x.kind == kindRange && y.kind == kindRange {
		return nil
	}
	s := &sequence{form: either{condition, x.form, y.form}}
	s.kind, s.class = c.joinKinds(x.kind, x.class, y.kind, y.class)
	return s
}

// A view has items that are worked out from their indexes.
type view struct {
	n    *ir.Expr
	item func(i *ir.Expr) value
}

func (v view) length(*stager) *ir.Expr        { return v.n }
func (v view) at(c *stager, i *ir.Expr) value { return v.item(c.let(i)) }

// newView returns a view, or where its items are few, the items themselves.
func (c *stager) newView(n *ir.Expr, item func(i *ir.Expr) value) form {
	if n.Op != ir.Const || n.Value > maxUnrolled/2 {
		return view{c.let(n), item}
	}
	items := make(fixed, n.Value)
	for i := range items {
		items[i] = item(ir.Int(i))
	}
	return items
}

// A mapped sequence has items that are worked out from those of another, and their indexes.
type mapped struct {
	source form
	item   func(i *ir.Expr, item value) value
}

func (m mapped) length(c *stager) *ir.Expr { return m.source.length(c) }

func (m mapped) at(c *stager, i *ir.Expr) value {
	i = c.let(i)
	return m.item(i, m.source.at(c, i))
}

func (c *stager) walkMapped(m mapped, body func(value)) {
	if items, ok := m.source.(fixed); ok {
		results := make(fixed, len(items))
		for i := range items {
			results[i] = m.at(c, ir.Int(i))
		}
		c.walkFixed(results, body)
	} else if isSized(m.source) {
		c.indexes(m.length(c), func(i *ir.Expr) { body(m.at(c, i)) })
	} else {
		index := c.newRegister(zero)
		c.each(m.source, func(item value) { body(m.item(index.next(), item)) })
	}
}

// A patched sequence is another with one item replaced.
type patched struct {
	base  form
	index *ir.Expr // -1 if none is replaced after all
	item  value
}

// change returns the index that p replaces, and by how much: what difference makes of it, or else 0.
func (p patched) change(c *stager, difference func(index *ir.Expr) *ir.Expr) (index, amount *ir.Expr) {
	index = c.let(ir.Binary(ir.Max, p.index, zero))
	return index, c.asInt(c.choose(ir.Binary(ir.Less, p.index, zero),
		func() value { return integer(zero) }, func() value { return integer(difference(index)) }))
}

func (p patched) length(c *stager) *ir.Expr { return p.base.length(c) }

func (p patched) at(c *stager, i *ir.Expr) value {
	i = c.let(i)
	old := p.base.at(c, i)
	return c.choose(ir.Binary(ir.Equal, i, p.index), func() value { return p.item }, func() value { return old })
}

// replaced returns f with item at i, where a negative i counts from the end.
func (c *stager) replaced(f form, i *ir.Expr, item value) form {
	i, item = c.position(i, f.length(c)), c.pin(item)
	if few, ok := f.(fixed); ok && i.Op == ir.Const {
		return slices.Concat(few[:i.Value], fixed{item}, few[i.Value+1:])
	}
	return patched{f, i, item}
}

// stretch returns the n items of f from index start, which must exist.
func (c *stager) stretch(f form, start, n *ir.Expr) form {
	start, n = c.let(start), c.let(n)
	switch f := f.(type) {
	case fixed:
		if start.Op == ir.Const && n.Op == ir.Const {
			return f[start.Value:][:n.Value]
		}
	case array:
		return array{address: c.let(f.item(start)), n: n, elem: f.elem}
	case bitRow:
		return c.cutBits(f, start, n)
	}
	return c.newView(n, func(i *ir.Expr) value { return f.at(c, start.Plus(i)) })
}
