package symbolic

import (
	"maps"
	"slices"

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
	return r.call(callee, arguments{r.values(r.newSequence(tuple, given)), named})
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

func (r *reader) callMethod(of value, name string, args arguments) value {
	k := r.kindOf(of)
	if isText(of) && slices.Contains([]string{"format", "join"}, name) {
		return text{}
	} else if len(args.named) > 0 || len(args.list) != 1 {
		return refuse("the method %s is not understood", name)
	}
	switch x := args.list[0]; {
	case k == list && name == "append", k == set && name == "add":
		r.extend(of.(*sequence), []item{{guard: r.True, value: x}})
	case k == list && name == "extend", k == set && name == "update":
		r.extend(of.(*sequence), r.items(x))
	case k == list && (name == "pop" || name == "remove"):
		return r.take(of, name == "pop", x)
	default:
		refuse("the method %s is not understood", name)
	}
	return none
}

// take removes the item at an index; or one that equals x, where the order of the rest is then no longer known.
func (r *reader) take(from value, byIndex bool, x value) value {
	s, items := r.edited(from)
	at := slices.IndexFunc(items, func(it item) bool { return it.value == x && r.isPlain(it) })
	if byIndex {
		at = r.locate(items, x)
	}
	if _, isNumber := x.(number); r.path != s.path || at < 0 || !byIndex && !isNumber {
		return refuse("a list cannot change here")
	}
	taken := items[at].value
	s.items = slices.Delete(items, at, at+1)
	if !byIndex {
		s.items, taken = loosened(s.items, anyOrder), none
	}
	return taken
}
