package compile

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A mutable sequence lies in a buffer, which all its aliases share.
type mutable struct {
	buffer
	class *class
	made  int // when, if a table is being staged and it is known which list this is; or else 0
}

// bornOf returns a time before which m was not made.
func (c *stager) bornOf(m mutable) int {
	if k := m.class.find(); k.pass != c.pass || c.inRecursion() {
		return 0
	}
	return max(m.class.find().born, m.made)
}

func (c *stager) newMutable(s *sequence) mutable {
	k, f := s.class.find(), s.form
	if c.widen(&k.elem, c.itemType(f)) {
		c.restart()
	}
	m := mutable{class: k}
	if c.noteCoins(k, coinCount(f)); k.plain {
		m.buffer = c.newBuffer(f, k.elem, k.stored, s.kind != kindList)
	} else {
		m.buffer = c.newCoins(f, k.stored)
	}
	if c.mode == sweeping {
		m.made = c.now()
	}
	return m
}

// stored returns the header of m, which is then noted to need one.
func (m mutable) stored(c *stager) *ir.Expr {
	if m.header == nil {
		m.class.find().stored = true
		c.restart()
	}
	return m.header
}

// items returns the contents, until the list next changes.
func (m mutable) items(c *stager) form {
	if m.holdsCoins() {
		return m.coins(c)
	}
	c.access(m, false)
	return m.buffer.items(c, m.class.find().elem)
}

func (m mutable) length(c *stager) *ir.Expr      { return m.items(c).length(c) }
func (m mutable) at(c *stager, i *ir.Expr) value { return m.items(c).at(c, i) }

// snapshot returns the contents for good. They need no copy if the list is done with changing, as a helper's result is.
func (m mutable) snapshot(c *stager) form {
	items, k := m.items(c), m.class.find()
	switch {
	case m.holdsCoins():
	case k.stored || k.changesLate:
		return c.copyToArray(items, k.elem)
	default:
		c.snapshots = append(c.snapshots, c.accesses[len(c.accesses)-1])
	}
	return items
}

// checkSnapshots notes the lists that may change after one that was no copy.
func (c *stager) checkSnapshots() {
	for _, read := range c.snapshots {
		if slices.ContainsFunc(c.accesses, func(a access) bool { return a.conflicts(read) }) {
			read.class.find().changesLate, c.stale = true, true
		}
	}
}

func (c *stager) walkMutable(m mutable, body func(value)) {
	items := m.items(c)
	c.count(zero, items.length(c), func(i *ir.Expr) {
		c.access(m, false)
		c.iterating = append(slices.Clip(c.iterating), m.class.find())
		body(items.at(c, i))
	})
}

// changing returns the buffer of s for a change, after which it may hold the given items.
func (c *stager) changing(s *sequence, items ...value) (buffer, *typ) {
	k := s.class.find()
	list := c.noteChange(s, items...)
	c.noteCoins(k, 0)
	list.born = c.bornOf(list)
	return list.buffer, k.elem
}

func (c *stager) noteChange(s *sequence, items ...value) mutable {
	k := s.class.find()
	list, ok := s.form.(mutable)
	if k.frozen {
		c.unsupported("a change to this list")
	} else if !ok {
		k.mutable, c.mutates = true, true
		c.restart()
	}
	for _, item := range items {
		if c.widen(&k.elem, c.typeOf(item)) {
			c.restart()
		}
	}
	c.access(list, true)
	if slices.Contains(c.iterating, k) {
		c.unsupported("a change to a list within a loop over it")
	}
	c.change(c.bornOf(list), k.elem.refers())
	return list
}

func (c *stager) push(s *sequence, item value) {
	b, elem := c.changing(s, item)
	b.add(c, item, elem)
}

func (c *stager) extend(s *sequence, items value) {
	c.changing(s)
	c.each(c.settled(items), func(item value) { c.push(s, item) })
}

func (c *stager) setItem(container, key, item value) {
	s := c.asSequence(container)
	if s.kind == kindDict {
		c.setEntry(s, key, item)
		return
	} else if s.kind != kindList {
		c.mistake()
	}
	c.overwrite(s, c.position(c.asInt(key), s.length(c)), item)
}

func (c *stager) overwrite(s *sequence, i *ir.Expr, item value) {
	if list, ok := s.form.(mutable); ok && list.holdsCoins() && isCoin(item) {
		c.noteChange(s).setCoins(c, patched{list.coins(c), i, item})
		return
	}
	b, elem := c.changing(s, item)
	b.items(c, elem).put(c, i, c.pack(item, elem))
}

// removeAt takes out item i, which must exist, and returns it.
func (c *stager) removeAt(s *sequence, i *ir.Expr) value {
	b, elem := c.changing(s)
	items := b.items(c, elem)
	item, last := items.at(c, i), c.let(items.n.Minus(one))
	c.count(i, last, func(j *ir.Expr) { items.put(c, j, items.words(c, j.Plus(one))) })
	b.set(c, lengthWord, last)
	c.reindex(s, zero)
	return item
}

func (c *stager) insert(s *sequence, i *ir.Expr, item value) {
	n := c.let(s.length(c))
	i = c.clamp(c.let(i), nil, zero, n, n)
	c.push(s, item)
	b, elem := c.changing(s)
	items := b.items(c, elem)
	words := items.words(c, n)
	c.count(zero, n.Minus(i), func(j *ir.Expr) { items.put(c, n.Minus(j), items.words(c, n.Minus(j).Minus(one))) })
	items.put(c, i, words)
}

// indexOf returns the index of the first item of f that equals x, and whether there is one.
func (c *stager) indexOf(f form, x value) (i, found *ir.Expr) {
	n, x := c.let(f.length(c)), c.pin(x)
	i = c.find(n, func(i *ir.Expr) *ir.Expr { return c.equal(f.at(c, i), x) })
	return i, i.Less(n)
}

func (c *stager) method(s *sequence, name string, args arguments) value {
	switch {
	case s.kind == kindString:
		return c.stringMethod(s, name, args)
	case s.class == nil:
		c.mistake()
	case name == "clear":
		c.bind(args, 0)
		b, _ := c.changing(s)
		b.set(c, lengthWord, zero)
		c.reindex(s, zero)
		return none
	case s.kind == kindDict:
		return c.dictMethod(s, name, args)
	}
	only := func() value { return c.pin(c.bind(args, 1, "")[0]) }
	switch isList := isList(s); {
	case name == "append" && isList:
		c.push(s, only())
	case name == "extend" && isList:
		c.extend(s, only())
	case name == "insert" && isList:
		given := c.bind(args, 2, "", "")
		c.insert(s, c.asInt(given[0]), given[1])
	case name == "pop" && !isList:
		c.bind(args, 0)
		return c.removeAt(s, c.below(zero, s.length(c)))
	case name == "pop":
		i := c.intOr(c.bind(args, 0, "")[0], -1)
		return c.removeAt(s, c.position(i, s.length(c)))
	case name == "index" && isList, name == "remove":
		i, found := c.placeOf(s, only())
		if c.require(found, Mistake); name == "index" {
			return integer(i)
		}
		c.removeAt(s, i)
	case name == "add" && !isList:
		c.include(s, c.hashable(only()))
	case name == "discard" && !isList:
		c.discard(s, only())
	case name == "update" && !isList:
		c.updateSet(s, syntax.PIPE_EQ, c.newSet(args.node, c.settled(only())))
	case setOperators[name] != 0 && !isList:
		return c.setMethod(s, setOperators[name], args)
	case !isList:
		return c.libraryMethod("set", s, name, args)
	default:
		c.unsupported("the method %s", name)
	}
	return none
}

// intOr returns an optional argument.
func (c *stager) intOr(v value, missing int64) *ir.Expr {
	if v == nil {
		return ir.Int(missing)
	}
	return c.let(c.asInt(v))
}
