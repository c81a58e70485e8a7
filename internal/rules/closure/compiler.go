package closure

import (
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// The forms of compiled code.
type (
	expr func(f frame) value
	test func(f frame) bool
	stmt func(f frame) flow
)

// A flow says how a statement ended.
type flow uint8

const (
	onward flow = iota
	continued
	broke
	returned // or, in a comprehension, no more items are wanted
)

// A compiler compiles one function, or the top level. A frame holds its variables, then the cells of the functions
// around it, then its result, and then temporary values.
type compiler struct {
	m      *Machine
	purity *purity
	locals []*resolve.Binding

	parameters int // how many of the locals
	result     int // the slot

	inUse, slots int // now, and at the most
	ticks        int // for the code compiled since the innermost loop began

	assigned variables // surely, at this point
	doubted  []int     // the variables that are read where they may not be assigned

	yields func(item expr) stmt // if set, takes each item of the list that the function returns
}

// variables is a set of the first 64 variables. The others count as never surely assigned.
type variables uint64

func newCompiler(m *Machine, p *purity, locals []*resolve.Binding, free int) *compiler {
	c := &compiler{m: m, purity: p, locals: locals, result: len(locals) + free}
	c.temporaries(c.result + 1)
	return c
}

// temporaries returns the first of n fresh slots, which last until the end of the statement or the expression.
func (c *compiler) temporaries(n int) int {
	c.inUse += n
	c.slots = max(c.slots, c.inUse+1) // so that even no slots begin within the frame
	return c.inUse - n
}

func (c *compiler) freeFrom(slot int) { c.inUse = slot }

// priced compiles code that is paid for each time it runs, apart from the code around it.
func priced[T any](c *compiler, compile func() T) (code T, ticks int) {
	around := c.ticks
	c.ticks = 1
	code = compile()
	ticks, c.ticks = c.ticks, around
	return code, ticks
}

func (c *compiler) metered(compile func() stmt) stmt {
	m := c.m
	body, ticks := priced(c, compile)
	return func(f frame) flow {
		m.spend(ticks)
		return body(f)
	}
}

// entry returns the code that readies a fresh frame, whose parameters are set.
func (c *compiler) entry() func(frame) {
	m, unset := c.m, c.doubted
	var cells []int
	for slot, binding := range c.locals {
		if binding.Scope == resolve.Cell {
			cells = append(cells, slot)
			if slot >= c.parameters {
				unset = append(unset, slot)
			}
		}
	}
	return func(f frame) {
		for _, slot := range unset {
			*f.at(slot) = unbound
		}
		for _, slot := range cells {
			*f.at(slot) = boxed(kindInternal, &cell{*f.at(slot), m.clock})
		}
	}
}

// slotOf returns the slot of a variable that is no global.
func (c *compiler) slotOf(binding *resolve.Binding) int {
	if binding.Scope == resolve.Free {
		return len(c.locals) + binding.Index
	}
	return binding.Index
}

// An operand is an expression that needs no call if it is a plain variable.
type operand struct {
	eval expr
	slot int
}

func (o *operand) get(f frame) value {
	if o.eval != nil {
		return o.eval(f)
	}
	return *f.at(o.slot)
}

// A site is an operation on two operands. Hot closures capture just a pointer to one, since Go copies every
// captured variable to the stack on each call.
type site struct {
	m    *Machine
	x, y operand
	operator
	literal int64 // in place of y
	accept  order // the outcomes for which a comparison holds
}

func (c *compiler) operand(e syntax.Expr) operand {
	if id, ok := unparen(e).(*syntax.Ident); ok {
		if binding := bindingOf(id); binding.Scope == resolve.Local && c.assigned>>binding.Index&1 != 0 {
			return c.plainVariable(binding.Index)
		}
	}
	return operand{eval: c.expr(e)}
}

// evaluate sets slots to the values of as many operands.
func evaluate(f frame, sources []operand, slots frame) {
	for i := range sources {
		*slots.at(i) = sources[i].get(f)
	}
}

func (c *compiler) plainVariable(slot int) operand {
	if c.m.options.Measure {
		return operand{eval: c.observed(func(f frame) value { return *f.at(slot) })}
	}
	return operand{slot: slot}
}

func (c *compiler) operands(list []syntax.Expr) []operand {
	compiled := make([]operand, len(list))
	for i, e := range list {
		compiled[i] = c.operand(e)
	}
	return compiled
}

func bindingOf(id *syntax.Ident) *resolve.Binding { return id.Binding.(*resolve.Binding) }

func lineOf(node syntax.Node) int { return int(syntax.Start(node).Line) }

func placeOf(at syntax.Position) int64 { return int64(at.Line)<<32 | int64(at.Col) }

func unparen(e syntax.Expr) syntax.Expr {
	if inner, ok := e.(*syntax.ParenExpr); ok {
		return unparen(inner.X)
	}
	return e
}

// plainCall returns the name and the arguments of a call of a built-in with neither names nor * among them.
func plainCall(e syntax.Expr) (name string, args []syntax.Expr) {
	if call, ok := unparen(e).(*syntax.CallExpr); ok && isPlain(call.Args) {
		return dialect.BuiltinCalled(call), call.Args
	}
	return "", nil
}

func isPlain(args []syntax.Expr) bool {
	for _, arg := range args {
		switch arg := arg.(type) {
		case *syntax.BinaryExpr:
			if arg.Op == syntax.EQ {
				return false
			}
		case *syntax.UnaryExpr:
			if arg.Op == syntax.STAR || arg.Op == syntax.STARSTAR {
				return false
			}
		}
	}
	return true
}
