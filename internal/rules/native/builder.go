package native

import (
	"fmt"
	"math"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// A defect is the panic for something that has a type, and no machine code.
type defect string

// A builder writes the body of one ir.Func.
type builder struct {
	out      []*ir.Stmt
	ended    bool // nothing can follow out
	vars     ir.Var
	changing map[ir.Var]bool             // the variables that are set more than once
	heads    map[ir.Var]map[string]value // the fields of some lists, as they were read before a loop
	gathered gathering                   // the latest
	line     int                         // of the file, or 0 in a subroutine of the library
}

func (b *builder) emit(s *ir.Stmt) *ir.Stmt {
	b.out = append(b.out, s)
	return s
}

func (b *builder) nested(write func()) (body []*ir.Stmt, ended bool) {
	outer, hadEnded := b.out, b.ended
	b.out, b.ended = nil, false
	write()
	body, ended, b.out, b.ended = b.out, b.ended, outer, hadEnded
	return body, ended
}

func (b *builder) newVar() ir.Var {
	b.vars++
	return b.vars
}

func setting(v ir.Var, e *ir.Expr) *ir.Stmt {
	return &ir.Stmt{Verb: ir.Set, Var: v, Args: []*ir.Expr{e}}
}

// temp works out e now.
func (b *builder) temp(e *ir.Expr) *ir.Expr {
	return ir.Read(b.emit(setting(b.newVar(), e)).Var).Within(e.Low, e.High)
}

// atom returns e as a constant or a variable, which can be used many times.
func (b *builder) atom(e *ir.Expr) *ir.Expr {
	if e.Op == ir.Const || e.Op == ir.Ref {
		return e
	}
	return b.temp(e)
}

func (b *builder) atoms(v value) value { return value{v.shape, each(v.words, b.atom)} }

// fixed returns a value that stays as it is now.
func (b *builder) fixed(v value) value {
	return value{v.shape, each(v.words, func(e *ir.Expr) *ir.Expr {
		if e.Op == ir.Ref && b.changing[e.Var] {
			return b.temp(e)
		}
		return b.atom(e)
	})}
}

// fresh returns a value in new variables, which are yet to be set.
func (b *builder) fresh(s *shape, changing bool) value {
	words := make([]*ir.Expr, s.words)
	for i := range words {
		words[i] = ir.Read(b.newVar())
		b.changing[words[i].Var] = changing
	}
	return s.of(words...)
}

func varsOf(v value) []ir.Var { return each(v.words, func(e *ir.Expr) ir.Var { return e.Var }) }

// variable returns one that begins as v.
func (b *builder) variable(v value) value {
	made := b.fresh(v.shape, true)
	b.assign(made, v)
	return made
}

func (b *builder) assign(variable, v value) {
	mustBeAlike(variable.shape, v.shape)
	if len(v.words) > 1 {
		v = b.fixed(v)
	}
	for i, word := range v.words {
		b.emit(setting(variable.words[i].Var, word))
	}
}

// update assigns what compute gives. It saves a copy where that is the last thing made.
func (b *builder) update(variable value, compute func() value) {
	before := len(b.out)
	v := compute()
	if last := len(b.out) - 1; last >= before && v.scalar() && v.word().Op == ir.Ref && !b.changing[v.word().Var] &&
		b.out[last].Verb == ir.Set && b.out[last].Var == v.word().Var {
		b.out[last].Var = variable.word().Var
		return
	}
	b.assign(variable, v)
}

func mustBeAlike(a, b *shape) {
	if a.name != b.name && !(a.scalar() && b.scalar()) {
		panic(defect(fmt.Sprintf("%s meets %s", a.name, b.name)))
	}
}

// block writes statements that may leave to its end.
func (b *builder) block(write func(block *ir.Stmt)) {
	block := &ir.Stmt{Verb: ir.Block}
	block.Body, _ = b.nested(func() { write(block) })
	b.emit(block)
}

func leaving(block *ir.Stmt) *ir.Stmt { return &ir.Stmt{Verb: ir.Break, Target: block} }

func (b *builder) leave(block *ir.Stmt) {
	b.emit(leaving(block))
	b.ended = true
}

func (b *builder) fault() ir.Fault { return ir.Fault(b.line + 1) }

// check gives up unless a truth holds.
func (b *builder) check(holds *ir.Expr) {
	b.when(ir.Not(holds), func() { b.emit(&ir.Stmt{Verb: ir.Bail, Fault: b.fault()}) })
}

func (b *builder) when(holds *ir.Expr, then func()) { b.branch(holds, false, then, func() {}) }

// seldom writes code that is laid out of the way.
func (b *builder) seldom(write func()) {
	body, ended := b.nested(write)
	b.emit(&ir.Stmt{Verb: ir.If, Rare: true, Args: []*ir.Expr{ir.Int(1)}, Body: body})
	b.ended = b.ended || ended
}

// branch writes only the way that is taken, where that is known.
func (b *builder) branch(holds *ir.Expr, rare bool, yes, no func()) {
	switch {
	case holds.Op == ir.Const && holds.Value != 0:
		yes()
	case holds.Op == ir.Const:
		no()
	case rare || !b.thread(holds, yes, no):
		s := &ir.Stmt{Verb: ir.If, Args: []*ir.Expr{holds}, Rare: rare}
		b.ways(s, yes, no)
		b.emit(s)
	}
}

func (b *builder) ways(s *ir.Stmt, yes, no func()) {
	var yesEnded, noEnded bool
	s.Body, yesEnded = b.nested(yes)
	s.Else, noEnded = b.nested(no)
	b.ended = b.ended || yesEnded && noEnded
}

// A gathering is a block with several ways out, each of which gives a value.
type gathering struct {
	block  *ir.Stmt
	exits  []*ir.Stmt
	values []value
	result value
}

// gather returns the value that write gives, on whichever way.
func (b *builder) gather(write func(give func(value))) value {
	g := gathering{block: &ir.Stmt{Verb: ir.Block}}
	body, _ := b.nested(func() {
		give := func(v value) {
			g.exits, g.values = append(g.exits, b.emit(leaving(g.block))), append(g.values, v)
			b.ended = true
		}
		write(func(v value) {
			yes, no := func() { give(known(true)) }, func() { give(known(false)) }
			if !v.is(typed.Bool) || len(g.exits) == 0 || !b.thread(v.word(), yes, no) {
				give(v)
			}
		})
	})
	if last := len(body) - 1; len(g.exits) == 1 && body[last] == g.exits[0] {
		b.out = append(b.out, body[:last]...)
		return g.values[0]
	} else if len(g.exits) == 0 {
		panic(defect("no way gives a value"))
	}
	g.block.Body, g.result = body, b.fresh(g.values[0].shape, false)
	for i, exit := range g.exits {
		sets, _ := b.nested(func() {
			mustBeAlike(g.result.shape, g.values[i].shape)
			for j, word := range g.values[i].words {
				b.emit(setting(g.result.words[j].Var, word))
			}
		})
		if len(sets) > 0 {
			*exit = ir.Stmt{Verb: ir.Block, Body: append(sets, leaving(g.block))}
		}
	}
	b.emit(g.block)
	b.gathered = g
	return g.bounded()
}

func (g *gathering) bounded() value {
	words := slices.Clone(g.result.words)
	for i := range words {
		low, high := g.values[0].words[i].Low, g.values[0].words[i].High
		for _, v := range g.values {
			low, high = min(low, v.words[i].Low), max(high, v.words[i].High)
		}
		if words[i] = ir.Read(words[i].Var).Within(low, high); low == high {
			words[i] = ir.Int(low)
		}
	}
	return value{g.result.shape, words}
}

// thread branches on the truth that was just gathered, by leading each of its ways straight to yes or no.
func (b *builder) thread(holds *ir.Expr, yes, no func()) bool {
	g, last := b.gathered, len(b.out)-1
	negated := holds.Op == ir.Equal && holds.Args[1].Is(0)
	if negated {
		holds = holds.Args[0]
	}
	if last < 0 || b.out[last] != g.block || len(g.result.words) != 1 || holds.Var != g.result.word().Var {
		return false
	}
	toYes, toNo, end := &ir.Stmt{Verb: ir.Block, Body: []*ir.Stmt{g.block}}, &ir.Stmt{Verb: ir.Block}, &ir.Stmt{Verb: ir.Block}
	for i, exit := range g.exits {
		fails := g.values[i].word()
		if !negated {
			fails = ir.Not(fails)
		}
		exit.Body = []*ir.Stmt{exit.Body[0], {Verb: ir.If, Args: []*ir.Expr{fails}, Body: []*ir.Stmt{leaving(toNo)}}}
		if !fails.Is(1) {
			exit.Body = append(exit.Body, leaving(toYes))
		}
	}
	var written ir.Stmt
	b.ways(&written, yes, no)
	toNo.Body = slices.Concat([]*ir.Stmt{toYes}, written.Body, []*ir.Stmt{leaving(end)})
	end.Body = append([]*ir.Stmt{toNo}, written.Else...)
	b.out[last] = end
	return true
}

// choose returns what yes or no gives. It takes no branch if both are plain values.
func (b *builder) choose(holds *ir.Expr, yes, no func() value) value {
	if holds.Op == ir.Const {
		return map[bool]func() value{true: yes, false: no}[holds.Value != 0]()
	}
	var x, y value
	first, _ := b.nested(func() { x = yes() })
	second, _ := b.nested(func() { y = no() })
	if mustBeAlike(x.shape, y.shape); len(first)+len(second) == 0 {
		if len(x.words) != 1 {
			holds = b.atom(holds)
		}
		words := slices.Clone(x.words)
		for i := range words {
			words[i] = ir.Choose(holds, x.words[i], y.words[i])
		}
		return value{x.shape, words}
	}
	return b.gather(func(give func(value)) {
		way := func(body []*ir.Stmt, v value) func() {
			return func() {
				b.out = append(b.out, body...)
				give(v)
			}
		}
		b.branch(holds, false, way(first, x), way(second, y))
	})
}

// logical returns whether both truths hold, or for Either whether one does. It works out the second only if need be.
func (b *builder) logical(op ir.Op, first *ir.Expr, second func() *ir.Expr) value {
	decisive := ir.Bool(op == ir.Either)
	if first.Is(decisive.Value) {
		return truth(decisive)
	} else if first.Op == ir.Const {
		return truth(second())
	}
	var y *ir.Expr
	body, _ := b.nested(func() { y = second() })
	if len(body) == 0 {
		return truth(ir.Binary(op, first, y))
	}
	return b.gather(func(give func(value)) {
		b.when(map[bool]*ir.Expr{true: first, false: ir.Not(first)}[op == ir.Either], func() { give(truth(decisive)) })
		b.out = append(b.out, body...)
		give(truth(y))
	})
}

func (b *builder) tick() { b.emit(&ir.Stmt{Verb: ir.Tick, Args: []*ir.Expr{ir.Int(1)}}) }

// repeat writes a loop that only a jump ends.
func (b *builder) repeat(turn func()) {
	body, _ := b.nested(func() {
		b.tick()
		turn()
	})
	b.emit(&ir.Stmt{Verb: ir.Loop, Body: body})
}

// count writes a loop over the numbers from first up to, but not including, last.
func (b *builder) count(first, last *ir.Expr, turn func(i value)) {
	ends := b.fixed(tuple(integer(first), integer(last))).words
	loop := &ir.Stmt{Verb: ir.For, Var: b.newVar(), Args: ends}
	loop.Body, _ = b.nested(func() {
		b.tick()
		turn(integer(ir.Read(loop.Var).Within(ends[0].Low, max(ends[1].High, math.MinInt64+1)-1)))
	})
	b.emit(loop)
}
