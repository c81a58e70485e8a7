package compile

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

// maxInlining is the longest chain of calls that is staged. Only functions that make functions come near it.
const maxInlining = 64

// mostLevels is how deep a table writes out a recursion. That is enough to halve a number, or for Euclid's algorithm.
const mostLevels = 32

// A closure is a function of the file, with the values that it took from around it.
type closure struct {
	*resolve.Function
	made     *starlark.Function // if the top level made it
	captured map[*syntax.Ident]value
	defaults map[string]value
}

func (c *stager) closureOf(fn *starlark.Function) *closure {
	if c.closures[fn] == nil {
		c.closures[fn] = &closure{Function: builtin.Definition(c.Tree, fn), made: fn}
	}
	return c.closures[fn]
}

// newClosure stages a def, which has a name, or a lambda.
func (c *stager) newClosure(def *resolve.Function, name *syntax.Ident) *closure {
	fn := &closure{Function: def, captured: map[*syntax.Ident]value{}, defaults: map[string]value{}}
	for _, free := range def.FreeVars {
		if outer := c.scope.frame.variables[free.First]; name != nil && free.First == bindingOf(name) {
			fn.captured[free.First] = fn
		} else if c.inScope(outer) {
			fn.captured[free.First], outer.captured = c.read(free.First), true
		}
	}
	for _, param := range def.Params {
		if optional, ok := param.(*syntax.BinaryExpr); ok {
			fn.defaults[optional.X.(*syntax.Ident).Name] = c.pin(c.eval(optional.Y))
		}
	}
	return fn
}

// arguments are those of one call.
type arguments struct {
	node       syntax.Node // the call, for what it makes
	positional form
	named      map[string]value
}

func isPositional(arg syntax.Expr) bool {
	if spread, ok := arg.(*syntax.UnaryExpr); ok {
		return spread.Op != syntax.STAR && spread.Op != syntax.STARSTAR
	}
	named, ok := arg.(*syntax.BinaryExpr)
	return !ok || named.Op != syntax.EQ
}

func (c *stager) evalArguments(call *syntax.CallExpr) arguments {
	args := arguments{node: call, positional: fixed{}, named: map[string]value{}}
	for _, arg := range call.Args {
		if isPositional(arg) {
			args.positional = concatenate(args.positional, fixed{c.eval(arg)})
		} else if named, ok := arg.(*syntax.BinaryExpr); ok {
			args.named[named.X.(*syntax.Ident).Name] = c.eval(named.Y)
		} else if spread := arg.(*syntax.UnaryExpr); spread.Op == syntax.STAR {
			args.positional = concatenate(args.positional, c.settled(c.eval(spread.X)))
		} else {
			c.unsupported("** in a call")
		}
	}
	c.moveTo(call.Lparen)
	return args
}

// bind returns the argument for each name, or nil where there is none. The first few are required.
func (c *stager) bind(args arguments, required int, names ...string) []value {
	given, ok := args.positional.(fixed)
	if !ok {
		given = c.exactly(args.positional, max(len(names)-len(args.named), 0))
	}
	values := make([]value, len(names))
	if copy(values, given) < len(given) {
		c.mistake()
	}
	for name, v := range args.named {
		i := slices.Index(names, name)
		if i < len(given) {
			c.mistake()
		}
		values[i] = v
	}
	if slices.Contains(values[:required], nil) {
		c.mistake()
	}
	return values
}

func (c *stager) call(e *syntax.CallExpr, next func(value)) {
	if dot, ok := e.Fn.(*syntax.DotExpr); ok {
		next(c.method(c.asSequence(c.eval(dot.X)), dot.Name.Name, c.evalArguments(e)))
		return
	}
	c.apply(c.eval(e.Fn), c.evalArguments(e), next)
}

// A lateCall is one that is made where its result is used.
type lateCall struct{ syntax.Node }

// callLate returns the result of a helper that returns lists in several places, so that none of them need be built.
func (c *stager) callLate(e *syntax.CallExpr) value {
	callee, args, scope, line := c.eval(e.Fn), c.evalArguments(e), c.scope, c.line
	l := &lazy{costly: true}
	l.produce = func(final bool, yield func(value)) {
		c.inFrame(scope, func() {
			c.line = line
			c.apply(callee, args, func(result value) {
				if !isList(result) {
					l.build(c)
				} else if list, ok := c.iterable(result).(mutable); ok && c.bornOf(list) < l.born {
					l.build(c) // the result is another name for an older list, which may yet change
				}
				c.walk(c.iterable(result), final, yield)
			})
		})
	}
	return c.newSequence(lateCall{e}, kindList, l)
}

func isList(v value) bool {
	s, ok := v.(*sequence)
	return ok && s.kind == kindList
}

func (c *stager) apply(callee value, args arguments, next func(value)) {
	switch fn := callee.(type) {
	case primitive:
		if def := library()[string(fn)]; def != nil {
			c.apply(c.newClosure(def, nil), args, next)
		} else if primitives[fn] != nil {
			next(primitives[fn](c, args))
		} else {
			c.unsupported("the function %s", fn)
		}
	case *closure:
		c.enter(fn, c.siteOf(callKey{args.node, fn.Function}), c.parameters(fn, args), next)
	default:
		c.mistake()
	}
}

type callKey struct {
	node   syntax.Node
	callee *resolve.Function
}

// applyTo returns the result of a function that a built-in was given, such as a key.
func (c *stager) applyTo(node syntax.Node, fn value, args ...value) value {
	key := innerCall{node}
	return c.gather(c.siteOf(resultKey{key}), func(next func(value)) {
		c.apply(fn, arguments{node: key, positional: fixed(args)}, next)
	})
}

// An innerCall is a call that a built-in makes. What that call makes is not what the built-in does.
type innerCall struct{ syntax.Node }

// parameters returns a value for each parameter of fn, in the order of its local variables.
func (c *stager) parameters(fn *closure, args arguments) []value {
	if fn.HasKwargs || fn.NumKwonlyParams > 0 {
		c.unsupported("parameters that only a keyword can give")
	}
	var names []string
	for _, param := range fn.Params {
		if _, isRest := param.(*syntax.UnaryExpr); !isRest {
			names = append(names, fn.Locals[len(names)].First.Name)
		}
	}
	var rest []value
	if fn.HasVarargs {
		n, named := c.let(args.positional.length(c)), ir.Int(len(names))
		c.require(named.AtMost(n), Mistake)
		rest = []value{tuple(c.stretch(args.positional, named, n.Minus(named).Within(0, n.High)))}
		args.positional = c.stretch(args.positional, zero, named)
	}
	values := c.bind(args, 0, names...)
	for i, name := range names {
		if values[i] == nil && fn.made != nil {
			values[i] = c.constant(fn.made.ParamDefault(i), 0)
		} else if values[i] == nil {
			if values[i] = fn.defaults[name]; values[i] == nil {
				c.mistake()
			}
		}
	}
	return append(values, rest...)
}

// enter stages a call of fn. Its body goes in place of the call, unless it calls itself.
func (c *stager) enter(fn *closure, at *site, params []value, next func(value)) {
	depth, levels := 0, 0
	var outermost *frame
	for f := c.scope.frame; f != nil; f, depth = f.caller, depth+1 {
		if f.closure == fn {
			outermost, levels = f, levels+1
		}
	}
	switch writesOut := c.shallow && c.effort == efforts[0]; {
	case writesOut && levels > mostLevels:
		c.mistake()
	case writesOut && outermost != nil:
		c.inline(newFrame(fn, outermost.site, c.scope.frame), params, c.here(next))
	case outermost != nil && outermost.routine != nil:
		next(c.callRoutine(outermost.routine, params))
	case outermost != nil:
		outermost.site.recursive = true
		c.restart()
	case depth > maxInlining:
		c.unsupported("calls nested this deeply")
	case at.recursive:
		next(c.callRoutine(c.newRoutine(fn, at, params), params))
	default:
		c.inline(newFrame(fn, at, c.scope.frame), params, c.here(next))
	}
}

func (c *stager) inline(root *scope, params []value, next func(value)) {
	fn := root.frame.closure
	root.frame.result = next
	c.inFrame(root, func() {
		for i, free := range fn.FreeVars {
			v := fn.captured[free.First]
			if fn.made != nil {
				_, made := fn.made.FreeVar(i)
				v = c.constant(made, 0)
			}
			if v != nil {
				root.frame.variables[free.First] = &variable{value: v, scope: root}
			}
		}
		c.body(fn.Body, func() {
			for i, v := range params {
				c.declare(fn.Locals[i].First, v)
			}
		})
	})
}
