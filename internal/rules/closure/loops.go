package closure

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// A loop is a for statement, or a for clause of a comprehension.
type loop struct {
	*Machine
	line   int
	swept  bool      // a turn keeps nothing in variables, so each is a scope of the arena
	whole  bool      // it cannot stop early
	bounds []operand // the arguments of range, if that is what it runs over
	target target
	body   stmt
	ticks  int // for each turn
}

// loop compiles l over the items of source.
func (c *compiler) loop(l *loop, vars, source syntax.Expr, body func() stmt) stmt {
	l.Machine = c.m
	c.ticks += 3
	var counter syntax.Expr // the first name of a pair from enumerate, which is never made
	var index target
	var run stmt
	names := dialect.Unpacked(vars)
	switch name, args := plainCall(source); {
	case name == "range" && len(args) >= 1 && len(args) <= 3:
		run = c.overRange(l, args)
	case name == "enumerate" && len(args) == 1 && len(names) == 2:
		x := c.operand(args[0])
		run = func(f frame) flow { return l.numbered(f, x.get(f), index) }
		counter, vars = names[0], names[1]
	case enumerates(source):
		run = c.overTuples(l, unparen(source).(*syntax.CallExpr))
	default:
		x := c.operand(source)
		run = func(f frame) flow { return l.over(f, x.get(f)) }
	}
	before := c.assigned
	l.body, l.ticks = priced(c, func() stmt {
		if counter != nil {
			index = c.target(counter, l.line)
		}
		l.target = c.target(vars, l.line)
		return body()
	})
	c.assigned = before
	return run
}

// begin readies a loop of so many turns.
func (l *loop) begin(s *scope, turns float64) {
	l.Machine.line = l.line
	if l.whole {
		l.foresee(turns, l.ticks)
	}
	if l.swept {
		l.open(s)
	}
}

// turn runs the body on an item.
func (l *loop) turn(f frame, s *scope, item value) flow {
	l.spend(l.ticks)
	l.target.set(f, item)
	ended := l.body(f)
	if l.swept {
		l.sweep(s)
	}
	return ended
}

func (l *loop) end(s *scope, ended flow) flow {
	if l.swept {
		l.close(s)
	}
	return afterLoop(ended)
}

func (c *compiler) overRange(l *loop, args []syntax.Expr) stmt {
	l.bounds = c.operands(args)
	return func(f frame) flow {
		over, unusual := l.span(f)
		if over.step == 0 {
			return l.over(f, unusual)
		}
		return l.overSpan(f, over)
	}
}

// span works out the arguments of range. Where they make no plain span, it returns the interpreter's range.
func (l *loop) span(f frame) (span, value) {
	given := [3]value{integer(0), integer(0), integer(1)}
	used := given[howMany(len(l.bounds) == 1):][:len(l.bounds)]
	evaluate(f, l.bounds, frameOf(used))
	if s, ok := spanOf(given[0], given[1], given[2]); ok {
		return s, none
	}
	return span{}, l.at(l.line).slowCall(l.file.Names["range"], l.clone(used), nil)
}

// overSpan is the commonest loop, and so has its turns written out.
func (l *loop) overSpan(f frame, over span) (ended flow) {
	var s scope
	m, turns := l.Machine, over.count()
	l.begin(&s, float64(turns))
	for n := over.start; turns > 0 && ended < broke; turns, n = turns-1, n+over.step {
		m.spend(l.ticks)
		l.target.set(f, integer(n))
		ended = l.body(f)
		if l.swept {
			m.sweep(&s)
		}
	}
	return l.end(&s, ended)
}

func (l *loop) over(f frame, x value) (ended flow) {
	switch x.kind() {
	case kindRange:
		return l.overSpan(f, x.span())
	case kindForeign:
		if items, ok := x.foreign().(starlark.Iterable); ok {
			return l.overForeign(f, items)
		}
	}
	items, ok := l.at(l.line).itemsOf(x)
	if !ok {
		l.slow("[y for y in x]", x)
	}
	var s scope
	l.begin(&s, 0)
	lock(x, 1)
	for i := 0; i < len(items) && ended < broke; i++ {
		ended = l.turn(f, &s, items[i])
	}
	lock(x, -1)
	return l.end(&s, ended)
}

// lock counts the loops over a container, which must not change meanwhile.
func lock(x value, by int32) {
	if g := x.guard(); g != nil {
		g.loops += by
	}
}

func (l *loop) overForeign(f frame, items starlark.Iterable) (ended flow) {
	var s scope
	l.begin(&s, float64(starlark.Len(items)))
	iterator := items.Iterate()
	defer iterator.Done()
	for item := starlark.Value(nil); ended < broke && iterator.Next(&item); {
		ended = l.turn(f, &s, l.fromHost(item))
	}
	return l.end(&s, ended)
}

// numbered runs over enumerate(x).
func (l *loop) numbered(f frame, x value, index target) (ended flow) {
	items, ok := l.at(l.line).itemsOf(x)
	if !ok {
		l.slow("enumerate(x)", x)
	}
	if x.is(kindList) && !x.list().frozen {
		items = l.clone(items) // the body may change it
	}
	var s scope
	l.begin(&s, 0)
	for i := 0; i < len(items) && ended < broke; i++ {
		index.set(f, integer(i))
		ended = l.turn(f, &s, items[i])
	}
	return l.end(&s, ended)
}

// enumerates reports whether e is a call of permutations or one of its kin.
func enumerates(e syntax.Expr) bool { return generators[dialect.BuiltinCalled(unparen(e))] != nil }

func (c *compiler) overTuples(l *loop, call *syntax.CallExpr) stmt {
	name := dialect.BuiltinCalled(call)
	c.ticks += generatorTicks
	given, fn, begin := c.arguments(call.Args), c.m.predeclared(name).builtin(), generators[name]
	return func(f frame) (ended flow) {
		args, named := given(f)
		var g generator
		if fn.native.takes(args, named) {
			g = begin(l.at(l.line), args, named)
		}
		if g.next == nil {
			return l.over(f, l.at(l.line).slowCall(fn.host, args, named))
		}
		if g.count > mostTurns {
			l.fail(l.outOfMemory())
		}
		var s scope
		l.begin(&s, 0)
		return l.end(&s, l.enumerate(f, &s, g))
	}
}

// enumerate runs the turns, and ends the run early where the budget is too small for all. It takes a glimpse first,
// since that shows most mistakes. The turns cost about the same, unless a memory serves the later ones, so a sample
// tells more than their text does.
func (l *loop) enumerate(f frame, s *scope, g generator) (ended flow) {
	const glimpse, sampleShare, doubt = 64, 64, 3
	turns, began, lookups := int64(g.count), l.ticksSpent(), l.usage.Lookups
	sample := max(turns/sampleShare, glimpse)
	for done := int64(0); done < turns && ended < broke; done++ {
		if done == glimpse && l.whole {
			l.foresee(float64(turns-done), l.ticks)
		}
		if done == sample && l.whole && l.usage.Lookups == lookups {
			l.foresee(float64(turns-done), int((l.ticksSpent()-began)/done/doubt))
		}
		ended = l.turn(f, s, tuple(l.clone(g.next())))
	}
	return ended
}

// itemsOf returns what a loop over v gives, which the caller must not change, or false if it gives nothing.
func (m *Machine) itemsOf(v value) ([]value, bool) {
	switch v.kind() {
	case kindTuple:
		return v.tuple(), true
	case kindList:
		return v.list().items, true
	case kindDict, kindSet:
		return m.column(v.dict(), keyOf), true
	case kindRange:
		s := v.span()
		m.reserve(float64(s.count()) * valueBytes)
		items := m.newItems(int(s.count()))
		for i := range items {
			items[i] = integer(s.start + int64(i)*s.step)
		}
		return items, true
	case kindLetters:
		items := m.newItems(v.size())
		for i := range items {
			items[i] = text(v.text()[i : i+1])
		}
		return items, true
	case kindForeign:
		if _, ok := v.foreign().(starlark.Iterable); ok {
			return m.slow("tuple(x)", v).tuple(), true
		}
	}
	return nil, false
}
