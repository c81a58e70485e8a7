package law

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law/arith"
)

// items compiles a list. Nothing may change the result, which can be the position itself.
func (c compiler[T]) items(n *Node) func(*machine[T]) []T {
	switch n.Op {
	case Var:
		slot := c.slot(n.Name)
		return func(m *machine[T]) []T { return m.slots[m.base+slot].list }
	case Let, If:
		return control(c, n, compiler[T].items)
	case Range:
		return c.between(c.integer(n.Args[0]), c.integer(n.Args[1]))
	case Digits:
		return c.digits(c.integer(n.Args[0]), c.integer(n.Args[1]))
	case FibDigits:
		if run := shortcut[[]T](c, n, narrowFibDigits); run != nil {
			return run
		}
		return c.fibDigits(c.integer(n.Args[0]))
	case Exponents:
		return c.exponents(c.integer(n.Args[0]))
	case RunLengths:
		return c.runLengths(c.walked(n.Args[0]), c.integer(n.Args[1]))
	case Map, Filter:
		return c.comprehension(n)
	}
	source := c.walked(n.Args[0])
	return func(m *machine[T]) []T { return c.rearrange(n.Op, m.copyOf(source(m))) }
}

// walked compiles a list whose every item is visited, and so is paid for.
func (c compiler[T]) walked(n *Node) func(*machine[T]) []T {
	source := c.items(n)
	return func(m *machine[T]) []T {
		if list := source(m); m.spend(int64(len(list))) {
			return list
		}
		return nil
	}
}

// rearrange applies Sort, Reverse, Distinct or Tallies in place.
func (c compiler[T]) rearrange(op Op, list []T) []T {
	if op == Reverse {
		slices.Reverse(list)
		return list
	}
	c.sort(list)
	if op == Sort {
		return list
	}
	result, start := list[:0], 0
	for i, item := range list {
		if i+1 < len(list) && c.compare(item, list[i+1]) == 0 {
			continue
		}
		if op == Tallies {
			item = c.of(int64(i + 1 - start))
		}
		result, start = append(result, item), i+1
	}
	return result
}

func (c compiler[T]) between(from, to func(*machine[T]) T) func(*machine[T]) []T {
	add, sub, one := c.binary(Add), c.binary(Sub), c.of(1)
	return func(m *machine[T]) []T {
		next := from(m)
		length, _ := c.clamp(m.fitting(sub(to(m), next)))
		if length <= 0 || !m.spend(length) {
			return nil
		}
		list := m.room(int(length))
		for i := range list {
			list[i] = next
			next, _ = add(next, one)
		}
		return list
	}
}

func (c compiler[T]) digits(number, radix func(*machine[T]) T) func(*machine[T]) []T {
	abs, bitLen, div, mod, atLeast := c.unary(Abs), c.unary(BitLen), c.binary(Div), c.binary(Mod), c.binary(Max)
	zero, two := c.of(0), c.of(2)
	return func(m *machine[T]) []T {
		rest := m.fitting(abs(number(m)))
		base, _ := atLeast(radix(m), two)
		most, _ := c.clamp(m.fitting(bitLen(rest)))
		list, first := m.room(int(most)), most
		for c.compare(rest, zero) > 0 {
			first--
			list[first], _ = mod(rest, base)
			rest, _ = div(rest, base)
		}
		return list[first:]
	}
}

func (c compiler[T]) fibDigits(number func(*machine[T]) T) func(*machine[T]) []T {
	abs, add, sub, zero, one := c.unary(Abs), c.binary(Add), c.binary(Sub), c.of(0), c.of(1)
	return func(m *machine[T]) []T {
		rest := m.fitting(abs(number(m)))
		below, above, length := one, one, 0 // neighbouring Fibonacci numbers
		for ; m.fault == sound && c.compare(above, rest) <= 0; length++ {
			below, above = above, m.fitting(add(below, above))
		}
		list := m.room(length)
		for i := range list {
			list[i] = zero
			if c.compare(below, rest) <= 0 {
				list[i] = one
				rest, _ = sub(rest, below)
			}
			lower, _ := sub(above, below)
			below, above = lower, below
		}
		return list
	}
}

func (c compiler[T]) exponents(number func(*machine[T]) T) func(*machine[T]) []T {
	return func(m *machine[T]) []T {
		n, fits := c.clamp(number(m))
		if !fits {
			m.fail(overflowed)
		}
		var room [arith.MaxFactors]uint64
		factors := arith.AppendFactors(room[:0], arith.Magnitude(n))
		list := m.room(len(factors))
		for i, factor := range factors {
			list[i] = c.of(int64(factor))
		}
		return c.rearrange(Tallies, list)
	}
}

func (c compiler[T]) runLengths(source func(*machine[T]) []T, of func(*machine[T]) T) func(*machine[T]) []T {
	return func(m *machine[T]) []T {
		list, wanted := source(m), of(m)
		lengths, length := m.room((len(list) + 1) / 2)[:0], int64(0)
		for _, item := range list {
			if c.compare(item, wanted) == 0 {
				length++
			} else if length > 0 {
				lengths, length = append(lengths, c.of(length)), 0
			}
		}
		if length > 0 {
			lengths = append(lengths, c.of(length))
		}
		return lengths
	}
}

func (c compiler[T]) comprehension(n *Node) func(*machine[T]) []T {
	source := c.walked(n.Args[0])
	inner, slot := c.bind(n.Name, Integer)
	if n.Op == Map {
		body := inner.integer(n.Args[1])
		return func(m *machine[T]) []T {
			list := m.copyOf(source(m))
			for i, item := range list {
				m.slots[m.base+slot].integer = item
				list[i] = body(m)
			}
			return list
		}
	}
	keep := inner.truth(n.Args[1])
	return func(m *machine[T]) []T {
		list := source(m)
		kept := m.room(len(list))[:0]
		for _, item := range list {
			if m.slots[m.base+slot].integer = item; keep(m) {
				kept = append(kept, item)
			}
		}
		return kept
	}
}

// ofList compiles an operator that takes a list and gives an integer.
func (c compiler[T]) ofList(n *Node) func(*machine[T]) T {
	switch n.Op {
	case Len:
		source := c.items(n.Args[0])
		return func(m *machine[T]) T { return c.of(int64(len(source(m)))) }
	case Item:
		source, index, zero := c.items(n.Args[0]), c.integer(n.Args[1]), c.of(0)
		return func(m *machine[T]) T {
			list := source(m)
			if i, _ := c.clamp(index(m)); i >= 0 && i < int64(len(list)) {
				return list[i]
			}
			return zero
		}
	case First:
		return c.first(n)
	case Fold:
		return c.fold(n)
	}
	source, join, zero := c.walked(n.Args[0]), c.binary(operators[n.Op].reduces), c.of(0)
	return func(m *machine[T]) T {
		list, result := source(m), zero
		if len(list) > 0 && (n.Op == MinOf || n.Op == MaxOf) {
			result = list[0]
		}
		for _, item := range list {
			result = m.fitting(join(result, item))
		}
		return result
	}
}

func (c compiler[T]) first(n *Node) func(*machine[T]) T {
	inner, slot := c.bind(n.Name, Integer)
	source, holds := c.walked(n.Args[0]), inner.truth(n.Args[1])
	return func(m *machine[T]) T {
		list := source(m)
		for i, item := range list {
			if m.slots[m.base+slot].integer = item; holds(m) {
				return c.of(int64(i))
			}
		}
		return c.of(int64(len(list)))
	}
}

func (c compiler[T]) fold(n *Node) func(*machine[T]) T {
	inner, slot := c.bind(n.Name, Integer)
	inner, acc := inner.bind(n.Acc, Integer)
	source, initial, step := c.walked(n.Args[0]), c.integer(n.Args[1]), inner.integer(n.Args[2])
	return func(m *machine[T]) T {
		list, result := source(m), initial(m)
		for _, item := range list {
			m.slots[m.base+slot].integer, m.slots[m.base+acc].integer = item, result
			result = step(m)
		}
		return result
	}
}
