package symbolic

import (
	"maps"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// arguments are those of a call.
type arguments struct {
	list  []value
	named map[string]value
}

func (r *reader) define(function *resolve.Function) *closure {
	f := &closure{Function: function, defaults: map[string]value{}, outer: r.frame}
	for _, param := range function.Params {
		if optional, ok := param.(*syntax.BinaryExpr); ok {
			f.defaults[optional.X.(*syntax.Ident).Name] = r.expr(optional.Y)
		}
	}
	return f
}

func (r *reader) callExpr(e *syntax.CallExpr) value {
	callee := r.expr(e.Fn)
	var given []item
	named := map[string]value{}
	for _, arg := range e.Args {
		pair, isPair := arg.(*syntax.BinaryExpr)
		spread, isUnary := arg.(*syntax.UnaryExpr)
		switch {
		case isPair && pair.Op == syntax.EQ:
			named[pair.X.(*syntax.Ident).Name] = r.expr(pair.Y)
		case isUnary && spread.Op == syntax.STAR:
			given = append(given, r.items(r.expr(spread.X))...)
		default:
			given = append(given, item{guard: r.True, value: r.expr(arg)})
		}
	}
	if callee == native("split") && len(named) == 0 { // which takes parts whose count is not known
		return r.newSequence(split, given)
	} else if callee == native("print") && r.isLoose() {
		return none
	}
	args := arguments{r.values(r.newSequence(tuple, given)), named}
	if name, ok := callee.(native); ok && isQuestion(name) && r.isLoose() {
		return r.question(name, e, args)
	}
	return r.call(callee, args)
}

func (r *reader) call(callee value, args arguments) value {
	return r.with(callee, func(callee value) value {
		switch f := callee.(type) {
		case *closure:
			return r.run(f, args)
		case native:
			return r.callBuiltin(string(f), args)
		case method:
			return r.with(f.of, func(of value) value { return r.callMethod(of, f.name, args) })
		}
		return refuse("a call is not understood")
	})
}

// bind returns a value for each name, or nil for one that is not given.
func (a arguments) bind(names ...string) []value {
	values, named := make([]value, len(names)), maps.Clone(a.named)
	for i := copy(values, a.list); i < len(names); i++ {
		values[i] = named[names[i]]
		delete(named, names[i])
	}
	if len(a.list) > len(names) || len(named) > 0 {
		refuse("the arguments of a call are not understood")
	}
	return values
}

func (r *reader) run(f *closure, args arguments) value {
	const mostDepth = 70
	if f.HasVarargs || f.HasKwargs || f.NumKwonlyParams > 0 || r.frame.depth == mostDepth {
		return refuse("a function takes any arguments, or its calls go too deep")
	}
	var names []string
	for _, param := range f.Locals[:len(f.Params)] {
		names = append(names, param.First.Name)
	}
	caller, called := r.frame, newFrame(r.Pool, f.outer, r.path)
	for i, v := range args.bind(names...) {
		if v == nil && f.defaults[names[i]] == nil {
			return refuse("an argument is missing")
		} else if v == nil {
			v = f.defaults[names[i]]
		}
		called.vars[f.Locals[i].First] = v
	}
	called.depth, r.frame = caller.depth+1, called
	r.block(f.Body)
	r.leave(none)
	r.frame, r.path = caller, called.path
	if called.result == nil {
		return r.refuseAgain()
	}
	return called.result
}
