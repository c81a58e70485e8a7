package law

// A function is a compiled Func.
type function[T any] struct {
	frame int
	body  func(*machine[T]) T

	memo           Memo
	number, params int
}

// newCompiler compiles the Funcs of a law, and returns an empty scope that can call them.
func newCompiler[T any](l *Law, d *domain[T], frame *int) compiler[T] {
	funcs := map[string]*function[T]{}
	for i, f := range l.Funcs {
		funcs[f.Name] = &function[T]{memo: f.Memo, number: i, params: len(f.Params)}
	}
	for _, f := range l.Funcs {
		c := compiler[T]{domain: d, funcs: funcs, frame: &funcs[f.Name].frame}
		for _, param := range f.Params {
			c, _ = c.bind(param, Integer)
		}
		funcs[f.Name].body = c.tail(f.Name, f.Body)
	}
	return compiler[T]{domain: d, funcs: funcs, frame: frame}
}

// tail compiles an expression whose value the function called self returns.
func (c compiler[T]) tail(self string, n *Node) func(*machine[T]) T {
	switch {
	case n.Op == Let || n.Op == If:
		branch := func(inner compiler[T], n *Node) func(*machine[T]) T { return inner.tail(self, n) }
		return releasing(c, n, control(c, n, branch))
	case n.Op != Call || n.Name != self || c.funcs[self].memo != Afresh:
		return c.integer(n)
	}
	open, count, zero := c.arguments(n), len(n.Args), c.of(0)
	return func(m *machine[T]) T {
		start := open(m)
		for i := range count {
			m.slots[m.base+i].integer = m.slots[start+i].integer
		}
		m.top, m.again = start, true
		return zero
	}
}

// arguments returns a closure that opens a frame for a call, fills in the parameters, and says where it starts.
func (c compiler[T]) arguments(call *Node) func(*machine[T]) int {
	callee := c.funcs[call.Name]
	args := make([]operand[T], len(call.Args))
	for i, arg := range call.Args {
		args[i] = c.operand(arg)
	}
	return func(m *machine[T]) int {
		start := m.push(callee.frame)
		for i, arg := range args {
			x := arg.in(m)
			m.slots[start+i].integer = x
		}
		return start
	}
}

func (c compiler[T]) call(n *Node) func(*machine[T]) T {
	callee, open, zero := c.funcs[n.Name], c.arguments(n), c.of(0)
	if callee.memo != Afresh {
		return func(m *machine[T]) T { return c.recall(m, callee, open(m)) }
	}
	return func(m *machine[T]) T { return m.run(callee, open(m), zero) }
}

// run evaluates a function in the frame that begins at start, and closes that. Out of steps, it returns result.
func (m *machine[T]) run(f *function[T], start int, result T) T {
	caller := m.base
	m.base = start
	if m.depth++; m.depth > MaxDepth {
		m.fail(exhausted)
	}
	for m.spend(1) {
		if result = f.body(m); !m.again {
			break
		}
		m.again = false
	}
	m.depth--
	m.base, m.top = caller, start
	return result
}
