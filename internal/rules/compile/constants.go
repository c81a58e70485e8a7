package compile

import (
	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// constant returns a value that the top level made.
func (c *stager) constant(v starlark.Value, depth int) value {
	switch v := v.(type) {
	case starlark.Int:
		n, fits := v.Int64()
		if !fits {
			panic(deadEnd(c.fault(Overflow)))
		}
		return integer(ir.Int(n))
	case starlark.Bool:
		return boolean(ir.Bool(bool(v)))
	case starlark.NoneType:
		return none
	case starlark.String:
		return c.constantString(string(v))
	case builtin.Ending:
		return scalar{kindEnding, ir.Int(int(v))}
	case *starlark.Builtin:
		if v.Receiver() == nil {
			return primitive(v.Name())
		}
	case *starlark.Function:
		return c.closureOf(v)
	case starlark.Iterable:
		if depth <= maxTypeDepth {
			return c.constantSequence(v, depth)
		}
	case nil:
		c.mistake()
	}
	c.unsupported("a value of type %s", v.Type())
	return nil
}

var sequenceKinds = map[string]kind{"tuple": kindTuple, "list": kindList, "set": kindSet, "dict": kindDict}

func (c *stager) constantSequence(v starlark.Iterable, depth int) value {
	if r, ok := v.(starlark.Indexable); ok && v.Type() == "range" {
		s := span{start: zero, step: one, n: ir.Int(r.Len())}
		if r.Len() > 0 {
			s.start = c.asInt(c.constant(r.Index(0), depth))
		}
		if r.Len() > 1 {
			s.step = c.arithmetic(ir.Sub, c.asInt(c.constant(r.Index(1), depth)), s.start)
		}
		return &sequence{kind: kindRange, form: s}
	}
	kind, ok := sequenceKinds[v.Type()]
	if !ok {
		c.unsupported("this %s", v.Type())
	}
	items := fixed{}
	for item := range starlark.Elements(v) {
		if dict, ok := v.(*starlark.Dict); ok {
			entry, _, _ := dict.Get(item) // a key of its own always hashes
			item = starlark.Tuple{item, entry}
		}
		items = append(items, c.constant(item, depth+1))
	}
	s := &sequence{kind: kind, form: items}
	if kind != kindTuple {
		s.class = &c.frozen
	}
	if len(items) > max(c.unrolled, maxUnrolled) {
		c.nested(func() { // if they are of one type
			a := c.toArray(items, c.itemOf(c.typeOf(s)))
			if keys := c.keys(s); kind >= kindSet {
				s.form = c.withIndex(a, keys)
			} else {
				s.form = a
			}
		})
	}
	return s
}
