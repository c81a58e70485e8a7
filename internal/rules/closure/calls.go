package closure

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// keywords are the arguments that a call gives by name.
type keywords []keyword

type keyword struct {
	name string
	value
}

// option returns an argument that may be given by name, or at a position, or not at all.
func (named keywords) option(name string, args []value, position int, omitted value) value {
	if position < len(args) {
		return args[position]
	}
	for _, k := range named {
		if k.name == name {
			return k.value
		}
	}
	return omitted
}

// arguments works out those of a call. They last until the call returns.
type arguments func(f frame) ([]value, keywords)

func (c *compiler) arguments(given []syntax.Expr) arguments {
	if isPlain(given) {
		first, sources := c.temporaries(len(given)), c.operands(given)
		return func(f frame) ([]value, keywords) {
			evaluate(f, sources, frame{f.at(first)})
			return f.slots(first, len(sources)), nil
		}
	}
	c.ticks += 8
	steps := make([]func(frame, *list, keywords) keywords, len(given))
	for i, arg := range given {
		steps[i] = c.argument(arg)
	}
	m := c.m
	return func(f frame) (_ []value, named keywords) {
		args := m.newList(nil).list()
		for _, step := range steps {
			named = step(f, args, named)
		}
		return args.items, named
	}
}

// argument compiles code that adds to the arguments of a call.
func (c *compiler) argument(arg syntax.Expr) func(f frame, args *list, named keywords) keywords {
	m, line := c.m, lineOf(arg)
	if pair, ok := arg.(*syntax.BinaryExpr); ok && pair.Op == syntax.EQ {
		name, source := pair.X.(*syntax.Ident).Name, c.expr(pair.Y)
		return func(f frame, _ *list, named keywords) keywords { return append(named, keyword{name, source(f)}) }
	}
	if isPlain([]syntax.Expr{arg}) {
		source := c.expr(arg)
		return func(f frame, args *list, named keywords) keywords {
			m.push(args, source(f))
			return named
		}
	}
	spread := arg.(*syntax.UnaryExpr)
	source := c.expr(spread.X)
	return func(f frame, args *list, named keywords) keywords {
		v := source(f)
		if spread.Op == syntax.STAR {
			items, ok := m.at(line).itemsOf(v)
			if !ok {
				m.slow("len(*x)", v)
			}
			m.pushAll(args, items)
			return named
		}
		for e := range m.at(line).slow("dict(**x)", v).dict().all {
			named = append(named, keyword{strings.Clone(e.key.text()), e.value})
		}
		return named
	}
}

func (c *compiler) call(e *syntax.CallExpr) expr {
	m, line := c.m, int(e.Lparen.Line)
	if name := dialect.BuiltinCalled(e); name != "" {
		if compiled := c.inline(e); compiled != nil {
			return compiled
		}
		if fn := m.predeclared(name); fn.is(kindBuiltin) {
			c.ticks += 3
			given, native := c.arguments(e.Args), fn.builtin()
			return func(f frame) value {
				args, named := given(f)
				return m.at(line).callBuiltin(native, args, named)
			}
		}
	}
	if dot, ok := e.Fn.(*syntax.DotExpr); ok {
		c.ticks += 3
		receiver, given, name, fast := c.operand(dot.X), c.arguments(e.Args), dot.Name.Name, methods[dot.Name.Name]
		return func(f frame) value {
			x := receiver.get(f)
			args, named := given(f)
			return m.at(line).callMethod(name, fast, x, args, named)
		}
	}
	callee := c.operand(e.Fn)
	if isPlain(e.Args) {
		return c.plainCall(callee, e.Args, line)
	}
	given := c.arguments(e.Args)
	return func(f frame) value {
		fn := callee.get(f)
		args, named := given(f)
		return m.at(line).call(fn, args, named)
	}
}

// A callSite is a call with neither names nor * among its arguments.
type callSite struct {
	m       *Machine
	callee  operand
	sources []operand
	first   int // of the slots for the arguments, unless they go straight into the new frame
	line    int
}

func (c *compiler) plainCall(callee operand, args []syntax.Expr, line int) expr {
	s := &callSite{m: c.m, callee: callee, first: c.temporaries(len(args)), line: line}
	s.sources = c.operands(args)
	c.ticks += 2
	return func(f frame) value {
		v := s.callee.get(f)
		if v.is(kindFunction) && v.function().fixed == len(s.sources) {
			fn, before := v.function(), s.m.frames.position()
			inner := frameOf(s.m.frames.take(fn.slots))
			evaluate(f, s.sources, inner)
			return s.m.run(fn, fn.code, inner, before)
		}
		evaluate(f, s.sources, frame{f.at(s.first)})
		args := f.slots(s.first, len(s.sources))
		if !v.is(kindCached) {
			return s.m.at(s.line).call(v, args, nil)
		}
		if c := v.cached(); c.round == s.m.round {
			if at := c.memory.grid.place(args); at >= 0 && c.memory.grid.cells[at] != 0 {
				s.m.usage.Lookups++
				return resultIn(c.memory.grid.cells[at])
			}
		}
		return s.m.at(s.line).callCached(v.cached(), args)
	}
}

// call calls any value.
func (m *Machine) call(fn value, args []value, named keywords) value {
	switch fn.kind() {
	case kindFunction:
		f, position := m.frameFor(fn.function(), fn.function().code, args, named)
		return m.run(fn.function(), fn.function().code, f, position)
	case kindCached:
		if named != nil {
			m.fail(builtin.ErrCachedByName)
		}
		return m.callCached(fn.cached(), args)
	case kindBuiltin:
		b := fn.builtin()
		if b.host == nil {
			return m.callMethod(b.name, methods[b.name], b.receiver, args, named)
		}
		return m.callBuiltin(b, args, named)
	}
	return m.slowCall(m.toHost(fn), args, named)
}

// A bound is a built-in function, or a method with its receiver.
type bound struct {
	name     string
	host     starlark.Value // the interpreter's function; nil for a method
	native   native
	receiver value
}

// predeclared returns the value of a built-in name.
func (m *Machine) predeclared(name string) value {
	host, ok := m.file.Names[name]
	if !ok {
		host = starlark.Universe[name]
	}
	if _, callable := host.(starlark.Callable); callable {
		return boxed(kindBuiltin, &bound{name: name, host: host, native: natives[name]})
	}
	return m.fromHost(host)
}

func (m *Machine) callBuiltin(b *bound, args []value, named keywords) value {
	if b.native.takes(args, named) {
		if result := b.native.body(m, args, named); !result.missing() {
			return result
		}
	}
	return m.slowCall(b.host, args, named)
}

func (m *Machine) callMethod(name string, fast method, x value, args []value, named keywords) value {
	if fast != nil && named == nil {
		if result := fast(m, x, args); !result.missing() {
			return result
		}
	}
	byName := m.newDict(kindDict)
	for _, k := range named {
		m.put(byName.dict(), text(k.name), k.value)
	}
	if slices.Contains(dialect.ChangingMethods, name) {
		return m.slowChange("return x."+name+"(*y, **z)", x, tuple(args), byName)
	}
	return m.slow("x."+name+"(*y, **z)", x, tuple(args), byName)
}

// attribute compiles a method that is not called at once, as in key = cost.get.
func (c *compiler) attribute(e *syntax.DotExpr) expr {
	m, receiver, name, line := c.m, c.expr(e.X), e.Name.Name, int(e.Dot.Line)
	return func(f frame) value {
		x := receiver(f)
		sample := x // an empty one has the same methods, and is quick to copy
		if x.is(kindList) {
			sample = m.newList(nil)
		} else if x.guard() != nil {
			sample = m.newDict(x.kind())
		}
		m.at(line).slow("x."+name, sample)
		return boxed(kindBuiltin, &bound{name: name, receiver: x})
	}
}
