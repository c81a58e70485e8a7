package compile

import (
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A joined sequence is one after another.
type joined struct{ head, tail form }

func (j joined) length(c *stager) *ir.Expr {
	return c.arithmetic(ir.Add, j.head.length(c), j.tail.length(c))
}

func (j joined) at(c *stager, i *ir.Expr) value {
	i, n := c.let(i), c.let(j.head.length(c))
	return c.choose(i.Less(n),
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
	if !xOK || !yOK || x.class.isMutable() || y.class.isMutable() || !x.kind.isIndexed() || !y.kind.isIndexed() {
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
	index = c.let(p.index.Max(zero))
	return index, c.asInt(c.choose(p.index.Less(zero),
		func() value { return integer(zero) }, func() value { return integer(difference(index)) }))
}

func (p patched) length(c *stager) *ir.Expr { return p.base.length(c) }

func (p patched) at(c *stager, i *ir.Expr) value {
	i = c.let(i)
	old := p.base.at(c, i)
	return c.choose(i.Equals(p.index), func() value { return p.item }, func() value { return old })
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
	case packedList:
		return f.cut(start, n)
	}
	return c.newView(n, func(i *ir.Expr) value { return f.at(c, start.Plus(i)) })
}
