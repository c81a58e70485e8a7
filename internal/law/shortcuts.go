package law

import "slices"

// A call costs several times what an operator does, and in a browser ten times more. So a node reads the variables
// below it by itself, and on 64 bits the commonest nodes have their constants and operators written in.

// An operand is an integer that a node needs: the result of run, or where that is nil, a variable.
type operand[T any] struct {
	run  func(*machine[T]) T
	slot int
}

func (c compiler[T]) operand(n *Node) operand[T] {
	if n.Op == Var {
		return operand[T]{slot: c.slot(n.Name)}
	}
	return operand[T]{run: c.integer(n)}
}

func (o operand[T]) in(m *machine[T]) T {
	if o.run != nil {
		return o.run(m)
	}
	return m.slots[m.base+o.slot].integer
}

// shortcut returns what compile makes of n, if T is int64 and n is a node that it takes. Otherwise it returns nil.
func shortcut[R, T, F any](c compiler[T], n *Node, compile func(compiler[int64], *Node) F) func(*machine[T]) R {
	if c, isNarrow := any(c).(compiler[int64]); isNarrow {
		return any(compile(c, n)).(func(*machine[T]) R)
	}
	return nil
}

func narrowInteger(c compiler[int64], n *Node) func(*machine[int64]) int64 {
	switch {
	case Binary(n.Op) != nil:
		return narrowBinary(c, n)
	case n.Op == Lookup:
		index, table := c.operand(n.Args[0]), n.Table
		return func(m *machine[int64]) int64 { return table[max(0, min(index.in(m), int64(len(table)-1)))] }
	case n.Op == Item && n.Args[0].Op == Var:
		slot, index := c.slot(n.Args[0].Name), c.operand(n.Args[1])
		return func(m *machine[int64]) int64 {
			i := index.in(m)
			if list := m.slots[m.base+slot].list; uint64(i) < uint64(len(list)) {
				return list[i]
			}
			return 0
		}
	}
	return nil
}

func narrowBinary(c compiler[int64], n *Node) func(*machine[int64]) int64 {
	op, apply := n.Op, Binary(n.Op)
	left, right := c.operand(n.Args[0]), c.operand(n.Args[1])
	varies, constant := n.Args[1].Op != Const, n.Args[1].Int
	if op == Mod && !varies && constant > 0 && constant&(constant-1) == 0 {
		op, constant = BitAnd, constant-1
	}
	return func(m *machine[int64]) int64 {
		a, b := left.in(m), constant
		if varies {
			b = right.in(m)
		}
		switch op {
		case Add:
			return m.fitting(add(a, b))
		case Sub:
			return m.fitting(sub(a, b))
		case BitAnd:
			return a & b
		}
		return m.fitting(apply(a, b))
	}
}

func narrowComparison(c compiler[int64], n *Node) func(*machine[int64]) bool {
	left, right := c.operand(n.Args[0]), c.operand(n.Args[1])
	varies, constant, holds := n.Args[1].Op != Const, n.Args[1].Int, orderings(n.Op)
	return func(m *machine[int64]) bool {
		a, b := left.in(m), constant
		if varies {
			b = right.in(m)
		}
		switch {
		case a < b:
			return holds[0]
		case a == b:
			return holds[1]
		}
		return holds[2]
	}
}

func narrowFibDigits(c compiler[int64], n *Node) func(*machine[int64]) []int64 {
	number := c.operand(n.Args[0])
	return func(m *machine[int64]) []int64 {
		rest := uint64(max(0, m.fitting(abs(number.in(m)))))
		length, _ := slices.BinarySearch(fibonacci, rest+1)
		digits := m.room(length)
		for i := range digits {
			digits[i] = 0
			if term := fibonacci[length-1-i]; term <= rest {
				digits[i], rest = 1, rest-term
			}
		}
		return digits
	}
}
