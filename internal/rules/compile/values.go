package compile

import (
	"math"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A value stands for a Starlark value: a scalar, a *sequence, a *closure or a primitive.
// Its expressions read only variables that do not change while it is in use.
type value any

// A scalar is a value of one word.
type scalar struct {
	kind kind
	word *ir.Expr
}

// none is None. No integer that shares a variable with it may have its word.
var none = scalar{kindNone, ir.Int(int64(builtin.Escape))}

func integer(e *ir.Expr) value { return scalar{kindInt, e} }
func boolean(e *ir.Expr) value { return scalar{kindBool, e} }

// A sequence is any value that has items.
type sequence struct {
	kind  kind
	class *class // of a list, a set or a dict
	form
}

func tuple(f form) *sequence { return &sequence{kind: kindTuple, form: f} }

// A primitive is the name of a built-in function.
type primitive string

func (c *stager) asInt(v value) *ir.Expr {
	s, ok := v.(scalar)
	if ok && s.kind == kindMaybe {
		return c.notEscape(s.word, Mistake)
	} else if !ok || s.kind != kindInt {
		c.mistake()
	}
	return s.word
}

// notEscape gives up on the one integer whose word means something else.
func (c *stager) notEscape(e *ir.Expr, cause Cause) *ir.Expr {
	e = c.let(e)
	c.require(e.Differs(none.word), cause)
	return e.Within(builtin.Escape+1, math.MaxInt64)
}

func (c *stager) asSequence(v value) *sequence {
	s, ok := c.spelled(v).(*sequence)
	if !ok || s.kind == kindSplit || s.kind == kindElems {
		c.mistake()
	}
	return s
}

// truth returns whether v counts as true.
func (c *stager) truth(v value) *ir.Expr {
	s, ok := v.(scalar)
	switch {
	case !ok:
		return c.hasItems(c.asSequence(v).form)
	case s.kind == kindName:
		return s.word.Differs(c.name("").word)
	case s.kind == kindNone || s.kind == kindMaybe:
		return ir.Binary(ir.And, s.word, ir.Int(int64(math.MaxInt64))).Differs(zero)
	}
	return s.word.Differs(zero)
}

// pin makes v cheap to use many times.
func (c *stager) pin(v value) value {
	if s, ok := v.(scalar); ok {
		return scalar{s.kind, c.let(s.word)}
	}
	return v
}

func (c *stager) typeOf(v value) *typ {
	if s, ok := v.(scalar); ok {
		return scalarTypes[s.kind]
	}
	s, ok := v.(*sequence)
	if !ok {
		c.unsupported("a function that is stored or chosen at run time")
	}
	t := &typ{kind: s.kind, class: s.class}
	if items, ok := s.form.(fixed); ok {
		t.fixed = true
		for _, item := range items {
			t.fields = append(t.fields, c.typeOf(item))
		}
	} else if !s.class.isMutable() {
		t.elem = c.itemType(s.form)
	}
	return t
}

// itemType returns a type for the items of f. It stages a loop over them to see, and throws that away.
func (c *stager) itemType(f form) *typ {
	if a, ok := f.(array); ok {
		return a.elem
	}
	var types []*typ
	accesses := len(c.accesses)
	c.nested(func() {
		c.probing = true
		c.each(f, func(item value) { types = append(types, c.typeOf(item)) })
	})
	c.accesses = c.accesses[:accesses]
	return c.itemOf(&typ{fields: types})
}

// pack returns the words of v, whose type t must hold it.
func (c *stager) pack(v value, t *typ) []*ir.Expr {
	if t == nil {
		c.mistake()
	} else if t.kind == kindString {
		v = c.spelled(v)
	}
	s, ok := v.(*sequence)
	if t.kind == kindSplit && (!ok || s.kind != kindSplit) {
		s, ok = &sequence{kind: kindSplit, form: fixed{v}}, true
	}
	if scalar, isScalar := v.(scalar); isScalar && scalar.kind == kindInt && t.kind == kindMaybe {
		return []*ir.Expr{c.notEscape(scalar.word, Overflow)}
	} else if isScalar && t.kind.isScalar() {
		return []*ir.Expr{scalar.word}
	} else if !ok || t.kind.isScalar() {
		c.mistake()
	}
	return c.packSequence(s.form, t)
}

func (c *stager) packSequence(f form, t *typ) []*ir.Expr {
	list, isList := f.(mutable)
	if isList != t.class.isMutable() {
		c.mistake() // this pass has only just learnt that the list is mutable
	}
	switch {
	case isList:
		return []*ir.Expr{list.stored(c)}
	case t.kind == kindRange:
		r := f.(span)
		return []*ir.Expr{r.start, r.step, r.n}
	case t.fixed:
		var words []*ir.Expr
		for i, item := range c.exactly(f, len(t.fields)) {
			words = append(words, c.pack(item, t.fields[i])...)
		}
		return words
	}
	a := c.toArray(f, t.elem)
	return []*ir.Expr{a.address, a.n}
}

// unpack undoes pack.
func (c *stager) unpack(t *typ, words []*ir.Expr) value {
	switch {
	case t == nil:
		c.mistake()
	case t.kind == kindBool:
		return boolean(words[0].Within(0, 1))
	case t.kind == kindNone:
		return none
	case t.kind.isScalar():
		return scalar{t.kind, words[0]}
	}
	s := &sequence{kind: t.kind, class: t.class}
	switch {
	case t.class.isMutable():
		s.form = mutable{buffer: buffer{header: words[0]}, class: t.class}
	case t.kind == kindRange:
		s.form = span{start: words[0], step: words[1], n: words[2].Within(0, math.MaxInt64)}
	case t.fixed:
		items := fixed{}
		for _, field := range t.fields {
			items, words = append(items, c.unpack(field, words[:field.width()])), words[field.width():]
		}
		s.form = items
	default:
		s.form = array{address: words[0], n: words[1].Within(0, maxItems), elem: t.elem}
	}
	return s
}

// choose returns the value of one of two branches.
func (c *stager) choose(condition *ir.Expr, then, otherwise func() value) value {
	if condition.Is(1) {
		return then()
	} else if condition.Is(0) {
		return otherwise()
	}
	var a, b value
	first, second := c.nested(func() { a = then() }), c.nested(func() { b = otherwise() })
	x, xIsScalar := a.(scalar)
	y, yIsScalar := b.(scalar)
	if xIsScalar && yIsScalar && x.kind == y.kind && len(first.statements)+len(second.statements) == 0 {
		return scalar{x.kind, ir.Choose(condition, x.word, y.word)}
	}
	var result value
	switch {
	case first.ended:
		result = b
	case second.ended:
		result = a
	default:
		if result = c.eitherOf(condition, a, b); result == nil {
			result = c.merge([]*block{first, second}, []value{a, b})
		}
	}
	if c.emitIf(condition, first, second); c.block.ended {
		c.mistake()
	}
	return result
}

// merge returns the value that whichever of the blocks has run came to.
func (c *stager) merge(blocks []*block, values []value) value {
	t := c.join(c.typeOf(values[0]), c.typeOf(values[1]))
	words := make([]*ir.Expr, t.width())
	for i := range words {
		words[i] = &ir.Expr{Op: ir.Ref, Var: c.newVar(), Low: math.MaxInt64, High: math.MinInt64}
	}
	for i, b := range blocks {
		c.within(b, func() {
			for j, w := range c.pack(values[i], t) {
				c.set(words[j].Var, w)
				words[j].Low, words[j].High = min(words[j].Low, w.Low), max(words[j].High, w.High)
			}
		})
	}
	return c.unpack(t, words)
}
