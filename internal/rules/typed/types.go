package typed

import (
	"slices"
	"strings"
)

// A Kind is the outermost form of a type.
type Kind int8

// The kinds.
const (
	Unknown Kind = iota // no value has reached here
	Void                // the result of a function that returns none
	Int
	Bool
	Str
	Ending
	Tuple // of a fixed length, with a type for each item
	List  // a list, a range, or a tuple of any length
	Set
	Dict
	Split
	Function // its parts are the parameters, then the result
	Any      // None, or values of several kinds, told apart as the program runs
)

// A Type is a kind with its parts. Types only widen, towards Any.
type Type struct {
	Kind  Kind
	items []Type  // of a Tuple, which is copied and so can be converted
	cells []*cell // of the others, which are shared, so that all who hold one must agree on its parts
}

// A cell holds the type of all that is ever put in one place. Cells that must agree are merged.
type cell struct {
	typ    Type
	merged *cell
}

func (c *cell) root() *cell {
	for c.merged != nil {
		c = c.merged
	}
	return c
}

func (c *cell) get() Type { return c.root().typ }

func holding(kind Kind, cells ...*cell) Type { return Type{Kind: kind, cells: cells} }

// Parts returns the types of the items of a tuple, of the item of a list, or of the key and the value of a dict.
func (t Type) Parts() []Type {
	parts := slices.Clone(t.items)
	for _, c := range t.cells {
		parts = append(parts, c.get())
	}
	return parts
}

// Holds reports whether t is of one of those kinds, or has a part that is.
func (t Type) Holds(kinds ...Kind) bool {
	return slices.Contains(kinds, t.Kind) || slices.ContainsFunc(t.Parts(), func(p Type) bool { return p.Holds(kinds...) })
}

// String describes the type for a person.
func (t Type) String() string {
	return strings.Split("value,None,integer,boolean,string,result of a game,tuple,list,set,dict,split,function,"+
		"value that may be None or of another type", ",")[t.Kind]
}

// deepest is how far types nest. What goes deeper, such as a tree of tuples, is Any.
const deepest = 7

func (t Type) deeperThan(depth int) bool {
	return depth < 0 || slices.ContainsFunc(t.Parts(), func(part Type) bool { return part.deeperThan(depth - 1) })
}

func (t Type) same(u Type) bool {
	return t.Kind == u.Kind && slices.EqualFunc(t.items, u.items, Type.same) &&
		slices.EqualFunc(t.cells, u.cells, func(a, b *cell) bool { return a.root() == b.root() })
}

// A lattice widens cells.
type lattice struct {
	changed bool
	settled bool // nothing widens any more
	clash   func(a, b Type)
}

var anyType = Type{Kind: Any}

// add widens c to hold t too.
func (l *lattice) add(c *cell, t Type) {
	if l.settled {
		return
	}
	before := c.get()
	joined := l.join(before, t)
	if !c.get().same(before) { // c is a part of itself
		joined = l.join(c.get(), joined)
	}
	if joined.deeperThan(deepest) {
		c.root().typ, l.changed = anyType, true
		l.loosen(joined)
	} else if !joined.same(c.get()) {
		c.root().typ, l.changed = joined, true
	}
}

func (l *lattice) merge(a, b *cell) {
	if a, b = a.root(), b.root(); a != b && !l.settled {
		b.merged, l.changed = a, true
		l.add(a, b.typ)
	}
}

// join returns a type that holds the values of both.
func (l *lattice) join(a, b Type) Type {
	if a.Kind > b.Kind {
		a, b = b, a
	}
	switch {
	case a.Kind == Unknown:
		return b
	case a.Kind == b.Kind && len(a.items) == len(b.items) && len(a.cells) == len(b.cells):
		joined := holding(a.Kind, a.cells...)
		for i := range a.items {
			joined.items = append(joined.items, l.join(a.items[i], b.items[i]))
		}
		for i := range a.cells {
			l.merge(a.cells[i], b.cells[i])
		}
		return joined
	case a.Kind == Tuple && b.Kind == Tuple:
		return l.join(a, l.join(b, holding(List, &cell{})))
	case a.Kind == Tuple && b.Kind == List:
		for _, item := range a.items {
			l.add(b.cells[0], item)
		}
		return b
	case b.Kind == Split:
		l.add(b.cells[0], a)
		return b
	case a.Kind == Split && b.Kind == Any:
		l.add(a.cells[0], b)
		return a
	case a.Kind > List && a.Kind < Any || b.Kind > List && b.Kind < Any:
		l.clash(a, b)
	}
	l.loosen(a)
	l.loosen(b)
	return anyType
}

// loosen prepares the values of a type for being held as Any, whose lists have items of Any.
func (l *lattice) loosen(t Type) {
	for _, item := range t.items {
		l.loosen(item)
	}
	if t.Kind > List && t.Kind < Any {
		l.clash(t, anyType)
	}
	for _, c := range t.cells {
		if held := c.get(); held.Kind != Any {
			c.root().typ, l.changed = anyType, true
			l.loosen(held)
		}
	}
}

// Convertible reports whether the runtime can make a value of one type from one of another.
func Convertible(from, to Type) bool {
	sources, targets := from.Parts(), to.Parts()
	all := func(types []Type, ok func(Type) bool) bool {
		return !slices.ContainsFunc(types, func(t Type) bool { return !ok(t) })
	}
	switch isAny := from.Kind == Any || from.Kind == Unknown; {
	case Equal(from, to):
		return true
	case to.Kind == Split && from.Kind != Split:
		return Convertible(from, targets[0])
	case isAny || to.Kind == Any || to.Kind == Unknown:
		return !from.Holds(Set, Dict, Split, Function) && !to.Holds(Set, Dict, Split, Function)
	case to.Kind == List && from.Kind == Tuple:
		return all(sources, func(t Type) bool { return Convertible(t, targets[0]) })
	case to.Kind == List && (from.Kind == List || from.Kind == Set || from.Kind == Dict), to.Kind == Split:
		return Convertible(sources[0], targets[0])
	case to.Kind == Tuple && from.Kind == List:
		return all(targets, func(t Type) bool { return Convertible(sources[0], t) })
	case to.Kind == Tuple && from.Kind == Tuple:
		return len(sources) >= len(targets) && slices.EqualFunc(sources[:len(targets)], targets, Convertible)
	}
	return false
}

// Equal reports whether two settled types have one form.
func Equal(a, b Type) bool {
	if a.Kind == Unknown || b.Kind == Unknown {
		return a.Kind == b.Kind || a.Kind == Any || b.Kind == Any
	}
	return a.Kind == b.Kind && slices.EqualFunc(a.Parts(), b.Parts(), Equal)
}
