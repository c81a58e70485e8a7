package compile

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// A function that streams writes its moves to an output buffer, which the host empties now and then. A move is its
// parts and then a 0. A part is the address of its own end, and then its state. The memory holds, in this order,
// the header, the constants, the arguments, the output and the free memory.
const (
	doneWord   = iota // the end of the last whole move in the output
	resultWord        // the ending that moves returned, or the truth that valid did

	streamHeaderBytes = 2 * wordBytes
)

// A stream stages the writing of moves.
type stream struct {
	*stager
	entry      *entry
	start, end *ir.Expr // of the output
	cursor     ir.Var
	mark       ir.Var // the output is emptied after the move that passes this
}

// stream stages fn. Its parameters are the addresses of the arguments, the output, its mark, the free memory
// and the end of that, and the fuel.
func (c *stager) stream(fn *starlark.Function, e *entry, names []string) {
	input, output := c.newVar(), c.newVar()
	s := &stream{stager: c, entry: e, start: ir.Read(output), end: c.copyOf(ir.Read(c.heap))}
	s.cursor, s.mark = c.newVar(), c.newVar()
	c.main.Params = []ir.Var{input, output, s.mark, c.heap, c.heapEnd, c.fuel}
	c.set(s.cursor, s.start)
	for _, name := range names {
		c.name(name)
	}
	t := e.input
	if e.takesState {
		t = e.state
	}
	args := c.iterable(array{address: ir.Read(input), elem: t}.at(c, zero))
	c.callRules(fn, args, func(result value) {
		switch fn {
		case c.Valid:
			c.store(zero, ir.Int(resultWord), c.validity(result))
		case c.Start:
			s.move(result)
		case c.Flips:
			s.blocks(result)
		default:
			c.eachMove(result, func(ending *ir.Expr) { c.store(zero, ir.Int(resultWord), ending) }, s.move)
		}
	})
}

// callRules stages a call of one of the reserved functions.
func (c *stager) callRules(fn *starlark.Function, args form, use func(result value)) {
	c.line = int(fn.Position().Line)
	c.apply(c.closureOf(fn), arguments{node: (*syntax.Ident)(nil), positional: args}, use)
}

// eachMove stages what is to be done with the result of moves.
func (c *stager) eachMove(result value, end func(ending *ir.Expr), move func(value)) {
	if ending, ok := result.(scalar); ok && ending.kind == kindEnding {
		end(ending.word)
		return
	}
	c.walk(c.iterable(result), true, func(v value) {
		for _, l := range c.loops {
			l.emits = true
		}
		move(v)
	})
}

func integersType(n int) *typ {
	return &typ{kind: kindTuple, fixed: true, fields: slices.Repeat([]*typ{intType}, n)}
}

// inputType returns the type of the arguments of a function of a position, or of flips.
func inputType(source *Source, fn *starlark.Function) *typ {
	switch shape := source.Spec.Shape; {
	case fn != source.Flips:
		return positionType(shape)
	case shape.Kind == game.Grid:
		return integersType(2)
	}
	return integersType(1)
}

// positionType returns the type of the arguments of a function of a position.
func positionType(shape game.Shape) *typ {
	list := &typ{kind: kindTuple, elem: intType}
	switch shape.Kind {
	case game.Numbers:
		return integersType(len(shape.Names))
	case game.Grid:
		list = &typ{kind: kindTuple, elem: list}
	}
	return &typ{kind: kindTuple, fixed: true, fields: []*typ{list}}
}

func (s *stream) write(words ...*ir.Expr) {
	cursor := ir.Read(s.cursor)
	after := s.let(word(cursor, ir.Int(len(words))))
	s.require(after.AtMost(s.end), noRoom)
	for i, w := range words {
		s.store(cursor, ir.Int(i), w)
	}
	s.set(s.cursor, after)
}

func (s *stream) part(body func()) {
	head := s.copyOf(ir.Read(s.cursor))
	s.write(zero)
	body()
	s.store(head, zero, ir.Read(s.cursor))
}

func (s *stream) endMove() {
	s.write(zero)
	s.store(zero, ir.Int(doneWord), ir.Read(s.cursor))
	s.when(ir.Read(s.mark).Less(ir.Read(s.cursor)), func() {
		s.set(s.mark, s.host(hostFlush))
		s.require(zero.AtMost(ir.Read(s.mark)), stopped)
		s.set(s.cursor, s.start)
	})
}

func (s *stream) move(v value) {
	s.eachPart(v, func(part value) { s.part(func() { s.state(s.stateItems(part)) }) })
	s.endMove()
}

// stateItems returns the items of a state or a position. A scalar or a string stands for a tuple of one.
func (c *stager) stateItems(v value) form {
	if _, ok := v.(scalar); ok || isString(v) {
		return fixed{v}
	}
	return c.ordered(v)
}

func (s *stream) state(items form) {
	switch shape := s.Spec.Shape; {
	case s.Start != nil:
		least, most := builtin.Arity(s.Moves)
		n := s.let(s.counted(items, s.item))
		s.require(ir.Int(least).AtMost(n).And(n.AtMost(ir.Int(most))), Mistake)
		// A state of a type that cannot join the others is left to the interpreter when it comes back.
		s.nested(func() { s.widen(&s.entry.state, decoded(s.typeOf(tuple(items)))) })
	case shape.Kind == game.Numbers:
		var words []*ir.Expr
		for _, item := range s.exactly(items, len(shape.Names)) {
			words = append(words, s.notEscape(s.asInt(item), Overflow))
		}
		s.write(words...)
	case shape.Kind == game.Piles:
		s.each(items, func(pile value) { s.write(s.notEscape(s.asInt(pile), Overflow)) })
	case shape.Kind == game.Row:
		s.each(items, s.writeCoin)
	default:
		s.grid(items)
	}
}

func (s *stream) writeCoin(v value) { s.write(s.coin(v)) }

func (s *stream) grid(rows form) {
	cols := s.newRegister(ir.Int(-1))
	s.each(rows, func(row value) {
		n := s.let(s.counted(s.iterable(row), s.writeCoin))
		s.require(cols.peek().Less(zero).Or(cols.peek().Equals(n)), Mistake)
		cols.set(n)
	})
	s.write(cols.peek().Max(zero))
}

// item writes v as builtin.AppendItem would.
func (s *stream) item(v value) {
	header := func(tag builtin.Tag, size *ir.Expr) *ir.Expr {
		return size.Times(ir.Int(builtin.Header(0, 1))).Plus(ir.Int(int64(tag)))
	}
	x, ok := v.(scalar)
	switch {
	case isString(v):
		bytes := s.bytes(v)
		s.write(none.word, header(builtin.TagString, bytes.length(s.stager)))
		s.each(bytes, func(code value) { s.write(s.asInt(code)) })
	case !ok:
		head := s.copyOf(ir.Read(s.cursor))
		s.write(none.word, zero)
		s.store(head, one, header(builtin.TagTuple, s.counted(s.ordered(v), s.item)))
	case x.kind == kindInt:
		s.write(s.notEscape(x.word, Overflow))
	case x.kind == kindBool:
		s.write(none.word, header(builtin.TagBool, x.word))
	case x.kind.isOptional():
		s.write(x.word)
		s.when(x.word.Equals(none.word), func() { s.write(header(builtin.TagNone, zero)) })
	default:
		s.mistake()
	}
}

// decoded returns the type that a value of type t has when it comes back in a state: its lists are then tuples.
func decoded(t *typ) *typ {
	if t == nil || t.kind < kindTuple {
		return t
	}
	if t.class.isMutable() {
		return &typ{kind: kindTuple, elem: decoded(t.class.find().elem)}
	}
	plain := &typ{kind: kindTuple, fixed: t.fixed, elem: decoded(t.elem)}
	for _, field := range t.fields {
		plain.fields = append(plain.fields, decoded(field))
	}
	return plain
}

// cellsOfBlock returns the cells of one of the results of flips. An integer stands for a block of one.
func (c *stager) cellsOfBlock(block value) form {
	if _, ok := block.(scalar); ok {
		return fixed{block}
	}
	return c.iterable(block)
}

// blocks writes each block that flips returns as one part: the row and the column of each of its cells.
func (s *stream) blocks(result value) {
	if l, ok := s.iterable(result).(*lazy); ok && l.connected {
		panic(deadEnd(s.fault(Connected)))
	}
	s.eachMove(result, nil, func(block value) {
		cells := s.cellsOfBlock(block)
		s.part(func() {
			s.each(cells, func(cell value) { s.write(s.cellOf(cell, s.Spec.Shape.Kind == game.Grid)) })
		})
		s.endMove()
	})
}
