package closure

import (
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	callTicks = 4

	// segmentCalls is how many calls within each other share the stack of one goroutine. Go ends the whole
	// program when one stack passes 1 GB, and copies a stack each time that it doubles.
	segmentCalls = 1 << 12
	segmentBytes = 512 * segmentCalls               // about the least that those take
	hopTicks     = 40 * ticksPerUnit * segmentCalls // to make and scan a stack takes longer than to run its calls

	// unwindCalls is how many calls within each other surely fit the stack of a browser.
	unwindCalls = 128
)

// A definition is a def or a lambda.
type definition struct {
	*resolve.Function
	*code
	positional int // how many parameters can be given by position
	fixed      int // the same if there are no others, and otherwise -1

	// These are made when they are first needed.
	mentions  *dialect.Mentions
	streaming *code // as moves, which hands each move to the search
	compile   func(yields func(item expr) stmt) *code
}

// Code is the compiled body of a function.
type code struct {
	body  expr
	slots int
	ticks int
}

// A function is a definition with the values that it took along.
type function struct {
	*definition
	defaults []value // for each parameter; unbound where it has none
	cells    []value
	frozen   bool
}

func (c *compiler) function(source *resolve.Function) expr {
	m, p := c.m, c.purity
	d := &definition{Function: source, fixed: -1}
	var defaults []expr
	starred := false
	for _, param := range source.Params {
		switch param := param.(type) {
		case *syntax.UnaryExpr:
			starred = true
			continue
		case *syntax.BinaryExpr:
			defaults = append(defaults, c.expr(param.Y))
		default:
			defaults = append(defaults, constant(unbound))
		}
		if !starred {
			d.positional++
		}
	}
	if !starred {
		d.fixed = d.positional
	}
	d.compile = func(yields func(item expr) stmt) *code {
		inner := newCompiler(m, p, source.Locals, len(source.FreeVars))
		inner.parameters, inner.yields = len(defaults)+howMany(source.HasVarargs, source.HasKwargs), yields
		inner.assigned = 1<<inner.parameters - 1
		return inner.body(source.Body)
	}
	d.code = d.compile(nil)
	m.definitions[placeOf(source.Pos)] = d
	var cells []int
	for _, binding := range source.FreeVars {
		cells = append(cells, c.slotOf(binding))
	}
	c.ticks += 30
	return func(f frame) value {
		fn := &function{definition: d, defaults: make([]value, len(defaults))}
		for i, given := range defaults {
			fn.defaults[i] = given(f)
		}
		for _, slot := range cells {
			fn.cells = append(fn.cells, *f.at(slot))
		}
		return boxed(kindFunction, fn)
	}
}

func howMany(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

func (c *compiler) body(stmts []syntax.Stmt) *code {
	body := c.resultOf(stmts)
	if len(c.doubted) > 0 || slices.ContainsFunc(c.locals, func(b *resolve.Binding) bool { return b.Scope == resolve.Cell }) {
		entry, rest := c.entry(), body
		body = func(f frame) value {
			entry(f)
			return rest(f)
		}
	}
	return &code{body: body, slots: c.slots, ticks: callTicks + c.ticks}
}

// resultOf compiles statements to the value that they return. Guards and a last return become one expression.
func (c *compiler) resultOf(stmts []syntax.Stmt) expr {
	if len(stmts) == 0 {
		return constant(none)
	}
	switch first := stmts[0].(type) {
	case *syntax.ReturnStmt:
		if first.Result != nil && c.yields == nil {
			return c.expr(first.Result)
		}
	case *syntax.IfStmt:
		if _, ends := first.True[len(first.True)-1].(*syntax.ReturnStmt); ends {
			holds := c.test(first.Cond)
			yes, no := arms(c,
				func() expr { return c.resultOf(first.True) },
				func() expr { return c.resultOf(slices.Concat(first.False, stmts[1:])) })
			return either(holds, yes, no)
		}
	}
	first, rest, slot := c.statement(stmts[0]), c.resultOf(stmts[1:]), c.result
	return func(f frame) value {
		if first(f) == returned {
			return *f.at(slot)
		}
		return rest(f)
	}
}

// run runs the code of a function on a frame that holds its arguments, and then releases the frames to a position.
func (m *Machine) run(fn *function, code *code, f frame, position int) (result value) {
	for i, shared := range fn.cells {
		*f.at(len(fn.Locals) + i) = shared
	}
	m.spend(code.ticks)
	m.depth++
	if m.depth%unwindCalls == 0 {
		work.Unwind()
	}
	if m.depth < m.nextHop {
		result = code.body(f)
	} else {
		result = m.hop(code, f)
	}
	m.depth--
	m.frames.release(position)
	return result
}

// hop runs code on a fresh stack.
func (m *Machine) hop(code *code, f frame) (result value) {
	if check := m.options.CheckCalls; check != nil && check(m.depth) != nil {
		m.fail(check(m.depth))
	}
	m.spend(hopTicks)
	m.weigh(0)
	start, done := m.segment, make(chan any)
	m.segment, m.nextHop = m.depth, m.depth+segmentCalls
	go func() {
		defer func() { done <- recover() }()
		growStack(segmentBytes)
		result = code.body(f)
	}()
	if panicked := <-done; panicked != nil {
		panic(panicked)
	}
	// The next hop lies deeper, so that a loop of calls at this depth does not make one for each.
	m.segment, m.nextHop = start, min(m.depth+segmentCalls/8, start+16*segmentCalls)
	return result
}

// growStack takes that much stack in a few large frames. Go moves a stack frame by frame each time that it doubles,
// and with the small frames of closures that takes longer than to run them.
//
//go:noinline
func growStack(bytes int) byte {
	var frame [64 << 10]byte
	if bytes > len(frame) {
		frame[0] = growStack(bytes - len(frame))
	}
	return frame[bytes%len(frame)]
}

// frameFor returns the frame for a call of a function, with its own code or another form of it.
func (m *Machine) frameFor(fn *function, code *code, args []value, named keywords) (f frame, position int) {
	position = m.frames.position()
	slots := m.frames.take(code.slots)
	if len(args) == fn.fixed && named == nil {
		copy(slots, args)
	} else {
		m.bindArguments(fn, slots, args, named)
	}
	return frameOf(slots), position
}

// bindArguments sets the parameters of a call that is not the plainest.
func (m *Machine) bindArguments(fn *function, slots, args []value, named keywords) {
	m.fuel -= int64(2 * len(fn.defaults))
	params, gathered := slots[:len(fn.defaults)], slots[len(fn.defaults):]
	given, fits := min(len(args), fn.positional), len(args) <= fn.positional || fn.HasVarargs
	fillWith(params, []value{unbound})
	copy(params, args[:given])
	if fn.HasVarargs {
		gathered[0], gathered = m.newTuple(args[given:]...), gathered[1:]
	}
	if fn.HasKwargs {
		gathered[0] = m.newDict(kindDict)
	}
	for _, k := range named {
		switch at := slices.IndexFunc(fn.Locals[:len(params)], func(b *resolve.Binding) bool { return b.First.Name == k.name }); {
		case at >= 0 && params[at].missing():
			params[at] = k.value
		case at < 0 && fn.HasKwargs && m.find(gathered[0].dict(), text(k.name)) == nil:
			m.put(gathered[0].dict(), text(k.name), k.value)
		default:
			fits = false
		}
	}
	for i := range params {
		if params[i].missing() {
			params[i] = fn.defaults[i]
		}
	}
	if !fits || slices.ContainsFunc(params, value.missing) {
		m.slowCall((&bridge{Machine: m}).call(operation(fn.stub()), []value{none}, nil), args, named)
	}
}

// stub returns statements that give the interpreter a function with the same name and parameters, and no body.
func (d *definition) stub() string {
	var params []string
	for _, param := range d.Params {
		switch param := param.(type) {
		case *syntax.Ident:
			params = append(params, param.Name)
		case *syntax.BinaryExpr:
			params = append(params, param.X.(*syntax.Ident).Name+" = 0")
		case *syntax.UnaryExpr:
			params = append(params, param.Op.String())
			if name, ok := param.X.(*syntax.Ident); ok {
				params[len(params)-1] += name.Name
			}
		}
	}
	if d.Name == "lambda" {
		return "return lambda " + strings.Join(params, ", ") + ": 0"
	}
	return "\n def " + d.Name + "(" + strings.Join(params, ", ") + "): pass\n return " + d.Name
}
