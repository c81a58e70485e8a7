package law

import (
	"slices"
	"sort"
)

// A compiler turns checked expressions into closures, within one scope.
type compiler[T any] struct {
	*domain[T]
	funcs map[string]*function[T]
	names []string // of the slots in scope
	types []Type
	frame *int // the most slots that any scope of this function needs
}

func (c compiler[T]) bind(name string, t Type) (inner compiler[T], slot int) {
	c.names, c.types = append(slices.Clip(c.names), name), append(slices.Clip(c.types), t)
	*c.frame = max(*c.frame, len(c.names))
	return c, len(c.names) - 1
}

func (c compiler[T]) slot(name string) int {
	slot := len(c.names) - 1
	for c.names[slot] != name {
		slot--
	}
	return slot
}

func (c compiler[T]) typeOf(n *Node) Type {
	return TypeOf(n, func(name string) Type { return c.types[c.slot(name)] })
}

// control compiles a Let or an If, whose result comes from compile.
func control[T, R any](
	c compiler[T], n *Node, compile func(compiler[T], *Node) func(*machine[T]) R,
) func(*machine[T]) R {
	if n.Op == Let {
		inner, store := c.store(n.Name, n.Args[0])
		body := compile(inner, n.Args[1])
		return func(m *machine[T]) R {
			store(m)
			return body(m)
		}
	}
	condition, then, otherwise := c.truth(n.Args[0]), compile(c, n.Args[1]), compile(c, n.Args[2])
	return func(m *machine[T]) R {
		if condition(m) {
			return then(m)
		}
		return otherwise(m)
	}
}

// store binds name to n. Each value is worked out before its slot is found, since a call may move the slots.
func (c compiler[T]) store(name string, n *Node) (compiler[T], func(*machine[T])) {
	inner, slot := c.bind(name, c.typeOf(n))
	switch inner.types[slot] {
	case Truth:
		truth := c.truth(n)
		return inner, func(m *machine[T]) { holds := truth(m); m.slots[m.base+slot].truth = holds }
	case List:
		list := c.items(n)
		return inner, func(m *machine[T]) { items := list(m); m.slots[m.base+slot].list = items }
	}
	integer := c.integer(n)
	return inner, func(m *machine[T]) { x := integer(m); m.slots[m.base+slot].integer = x }
}

// releasing frees the lists that were built for an integer or a truth value, once it is known.
func releasing[T, R any](c compiler[T], n *Node, run func(*machine[T]) R) func(*machine[T]) R {
	if n.Args[0].Op == Var || c.typeOf(n.Args[0]) != List {
		return run
	}
	return func(m *machine[T]) R {
		used := m.used
		result := run(m)
		m.used = used
		return result
	}
}

func (c compiler[T]) integer(n *Node) func(*machine[T]) T {
	if run := shortcut[T](c, n, narrowInteger); run != nil {
		return run
	}
	switch n.Op {
	case Const:
		constant := c.of(n.Int)
		return func(*machine[T]) T { return constant }
	case Var:
		slot := c.slot(n.Name)
		return func(m *machine[T]) T { return m.slots[m.base+slot].integer }
	case Let, If:
		return releasing(c, n, control(c, n, compiler[T].integer))
	case Call:
		return c.call(n)
	case Lookup, Rank:
		return c.tabled(n)
	case Recur:
		return c.recur(n)
	case PowMod:
		a, b, modulus := c.integer(n.Args[0]), c.integer(n.Args[1]), c.integer(n.Args[2])
		return func(m *machine[T]) T { return m.fitting(c.powMod(a(m), b(m), modulus(m))) }
	case Surd:
		a, b, root, d := c.integer(n.Args[0]), c.integer(n.Args[1]), c.integer(n.Args[2]), c.integer(n.Args[3])
		return func(m *machine[T]) T { return m.fitting(c.surd(a(m), b(m), root(m), d(m))) }
	}
	if operators[n.Op].takes[0] == List {
		return releasing(c, n, c.ofList(n))
	}
	return c.arithmetic(n)
}

func (m *machine[T]) fitting(result T, fits bool) T {
	if !fits {
		m.fail(overflowed)
	}
	return result
}

func (c compiler[T]) arithmetic(n *Node) func(*machine[T]) T {
	a := c.operand(n.Args[0])
	if len(n.Args) == 1 {
		apply := c.unary(n.Op)
		return func(m *machine[T]) T { return m.fitting(apply(a.in(m))) }
	}
	b, apply := c.operand(n.Args[1]), c.binary(n.Op)
	return func(m *machine[T]) T { return m.fitting(apply(a.in(m), b.in(m))) }
}

func (c compiler[T]) tabled(n *Node) func(*machine[T]) T {
	a, table := c.integer(n.Args[0]), n.Table
	if n.Op == Lookup {
		return func(m *machine[T]) T {
			index, _ := c.clamp(a(m))
			return c.of(table[max(0, min(index, int64(len(table)-1)))])
		}
	}
	return func(m *machine[T]) T {
		x, fits := c.clamp(a(m))
		if !fits && x < 0 {
			return c.of(0)
		}
		return c.of(int64(sort.Search(len(table), func(i int) bool { return table[i] > x })))
	}
}

func (c compiler[T]) truth(n *Node) func(*machine[T]) bool {
	switch n.Op {
	case Var:
		slot := c.slot(n.Name)
		return func(m *machine[T]) bool { return m.slots[m.base+slot].truth }
	case Let, If:
		return releasing(c, n, control(c, n, compiler[T].truth))
	case In:
		a := c.integer(n.Args[0])
		return func(m *machine[T]) bool {
			x, fits := c.clamp(a(m))
			_, found := slices.BinarySearch(n.Table, x)
			return fits && found
		}
	case Eq, Ne, Lt, Le:
		if run := shortcut[bool](c, n, narrowComparison); run != nil {
			return run
		}
		a, b, holds := c.integer(n.Args[0]), c.integer(n.Args[1]), orderings(n.Op)
		return func(m *machine[T]) bool { return holds[c.compare(a(m), b(m))+1] }
	case Not:
		a := c.truth(n.Args[0])
		return func(m *machine[T]) bool { return !a(m) }
	}
	a, b := c.truth(n.Args[0]), c.truth(n.Args[1])
	switch n.Op {
	case And:
		return func(m *machine[T]) bool { return a(m) && b(m) }
	case Or:
		return func(m *machine[T]) bool { return a(m) || b(m) }
	}
	return func(m *machine[T]) bool { return a(m) != b(m) }
}

// orderings returns whether a comparison holds when its left side is less, equal and greater.
func orderings(op Op) [3]bool { return [3]bool{op != Eq, op == Eq || op == Le, op == Ne} }
