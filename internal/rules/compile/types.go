package compile

import "slices"

// A kind is what Starlark's type function would say of a value, as far as that is known.
type kind int8

const (
	kindInt kind = iota
	kindBool
	kindNone
	kindMaybe // an integer or None
	kindName  // a constant string (strings.go)
	kindEnding

	kindString
	kindTuple
	kindList
	kindRange
	kindMixed // a tuple, a list or a range
	kindSet
	kindDict  // its items are pairs of key and value
	kindElems // what that method makes of a string
	kindSplit // a move, as its parts
)

func (k kind) isScalar() bool   { return k < kindString }
func (k kind) isOrdered() bool  { return k >= kindTuple && k <= kindMixed }
func (k kind) isIndexed() bool  { return k == kindString || k.isOrdered() }
func (k kind) isOptional() bool { return k == kindInt || k == kindNone || k == kindMaybe }

// maxTypeDepth ends a type that would grow with every pass, like that of x after x = (x, 1) in a loop.
const maxTypeDepth = 6

// A typ says how a value is laid out in words. A nil type has no values.
//
//	a scalar           its word
//	a mutable list     the address of its buffer's header
//	a range            its start, step and length
//	a fixed sequence   its fields, one after another
//	another sequence   the address and the length of its array
type typ struct {
	kind   kind
	fixed  bool
	fields []*typ
	elem   *typ
	class  *class // of a list, a set or a dict
}

var scalarTypes = [...]*typ{
	{kind: kindInt}, {kind: kindBool}, {kind: kindNone}, {kind: kindMaybe}, {kind: kindName}, {kind: kindEnding},
}

var intType = scalarTypes[kindInt]

// A class is some lists that may end up in one variable. Either all of them are mutable, and lie in buffers with
// one type of item, or none is ever changed, and they are treated as values.
type class struct {
	parent      *class // the class that took this one in
	mutable     bool
	frozen      bool // it may not become mutable
	elem        *typ
	stored      bool // some list of it is kept in memory, or reached from a recursive function
	changesLate bool // some list of it changes after a snapshot
	coins       int  // the length of its lists, while they are kept as bits (coins.go)
	plain       bool // they cannot be

	born, pass int // when its first list was made
}

func (k *class) find() *class {
	for k.parent != nil {
		k = k.parent
	}
	return k
}

func (k *class) isMutable() bool { return k != nil && k.find().mutable }

func (t *typ) width() int {
	switch {
	case t == nil:
		return 0
	case t.kind.isScalar(), t.class.isMutable():
		return 1
	case t.kind == kindRange:
		return 3
	case !t.fixed:
		return 2
	}
	width := 0
	for _, field := range t.fields {
		width += field.width()
	}
	return width
}

// refers reports whether a value of the type holds an address in the free memory.
func (t *typ) refers() bool {
	if t == nil || t.kind.isScalar() || t.kind == kindRange {
		return false
	}
	return !t.fixed || t.class.isMutable() || slices.ContainsFunc(t.fields, (*typ).refers)
}

// isFlat reports whether values of the type compare as their words do.
func (t *typ) isFlat() bool {
	if t == nil {
		return false
	}
	return t.kind == kindInt || t.kind == kindBool ||
		t.kind <= kindTuple && t.fixed && !slices.ContainsFunc(t.fields, func(field *typ) bool {
			return !field.isFlat()
		})
}

// sameLayout reports whether the words of a value of type t are also its words in the wider type u.
func (t *typ) sameLayout(u *typ) bool {
	if t == nil || u == nil || t.class.isMutable() {
		return t == u || t != nil && u != nil && u.class.isMutable()
	}
	return t.kind == u.kind && t.fixed == u.fixed && slices.EqualFunc(t.fields, u.fields, (*typ).sameLayout) &&
		(t.elem == nil || t.elem.sameLayout(u.elem))
}

func (t *typ) depth() int {
	if t == nil {
		return 0
	}
	deepest := t.elem.depth()
	for _, field := range t.fields {
		deepest = max(deepest, field.depth())
	}
	return 1 + deepest
}

// widen makes *t hold the values of u as well, and reports whether it had to change.
func (c *stager) widen(t **typ, u *typ) bool {
	wider := c.join(*t, u)
	if wider == *t {
		return false
	}
	if wider.depth() > maxTypeDepth {
		c.unsupported("values nested this deeply")
	}
	*t, c.stale = wider, true
	return true
}

// join returns a type for the values of both a and b, which is a itself if that will do.
func (c *stager) join(a, b *typ) *typ {
	switch {
	case a == nil:
		return b
	case b == nil, a == b:
		return a
	case a.kind.isOptional() && b.kind.isOptional():
		return scalarTypes[kindMaybe]
	case a.kind == kindSplit || b.kind == kindSplit:
		a, b = asSplit(a), asSplit(b)
	case a.kind == kindName && b.kind == kindString:
		return stringType
	case a.kind == kindString && b.kind == kindName:
		b = stringType
	}
	joined := &typ{fixed: a.fixed && b.fixed && len(a.fields) == len(b.fields)}
	joined.kind, joined.class = c.joinKinds(a.kind, a.class, b.kind, b.class)
	if joined.class.isMutable() || joined.kind == kindRange {
		return a
	}
	if joined.fixed {
		for i, field := range a.fields {
			joined.fields = append(joined.fields, c.join(field, b.fields[i]))
		}
	} else {
		joined.elem = c.join(c.itemOf(a), c.itemOf(b))
	}
	if joined.kind == a.kind && joined.fixed == a.fixed && joined.elem == a.elem &&
		slices.Equal(joined.fields, a.fields) {
		return a
	}
	return joined
}

// asSplit returns the type of a move of type t, with a lone state taken as a split into one part.
func asSplit(t *typ) *typ {
	if t.kind == kindSplit {
		return t
	}
	return &typ{kind: kindSplit, fixed: true, fields: []*typ{t}}
}

func (c *stager) itemOf(t *typ) *typ {
	item := t.elem
	for _, field := range t.fields {
		item = c.join(item, field)
	}
	return item
}

// joinKinds returns the kind and the class of a sequence that may be either of two.
func (c *stager) joinKinds(a kind, aClass *class, b kind, bClass *class) (kind, *class) {
	switch {
	case a == b && aClass == nil:
		return a, nil
	case a == b:
		return a, c.unite(aClass, bClass)
	case !a.isOrdered() || !b.isOrdered():
		c.unsupported("a value that may be of different types")
	}
	for _, k := range []*class{aClass, bClass} {
		if k != nil {
			c.unite(&c.frozen, k) // the result is a copy, which would not see a change
		}
	}
	return kindMixed, nil
}

func (c *stager) unite(a, b *class) *class {
	a, b = a.find(), b.find()
	if a == b {
		return a
	}
	if (a.mutable || b.mutable) && (a.frozen || b.frozen) {
		c.unsupported("a list that is changed in some runs and not a list of its own in others")
	}
	b.parent, c.stale = a, true
	a.mutable, a.frozen = a.mutable || b.mutable, a.frozen || b.frozen
	a.plain, a.stored = a.plain || b.plain, a.stored || b.stored
	a.changesLate = a.changesLate || b.changesLate
	c.widen(&a.elem, b.elem)
	return a
}
